//! A recorded game, browsed by round and player. Any of its fights opens in the debugger.

use std::sync::Arc;

use ratatui::layout::Position;

use super::debugger::Debugger;
use super::{Flow, ReviewScreen, Screen};
use crate::combat::{Fight, Group};
use crate::game::{Command, Game, SeatId, Verdict};
use crate::lab::coach::{Matchup, PlayedGame};
use crate::rules::{Checksum, Named};
use crate::table::{FightRecord, Replay, RoundRecord};
use crate::ui::augments;
use crate::ui::canvas::{Canvas, Target, below};
use crate::ui::context::{self, Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::layout::Layout;
use crate::ui::narrate::seconds;
use crate::ui::playback::Playback;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, button};
use crate::ui::widgets::fight_view::FightView;
use crate::ui::widgets::menu::Menu;
use crate::ui::widgets::overlay::Overlay;
use crate::ui::widgets::panel::{Column, Panel};

pub struct ReplayBrowser {
    replay: Replay,
    /// The game as it began, which knows its bosses.
    start: Game,
    rounds: Menu,
    seat: SeatId,
}

fn verdict_colour(verdict: Verdict) -> TextColour {
    [TextColour::Good, TextColour::Bad, TextColour::Warning][verdict as usize]
}

impl ReplayBrowser {
    pub fn new(replay: Replay) -> Self {
        Self {
            seat: replay.seat,
            start: Game::new(Arc::clone(&replay.rules), replay.seed),
            replay,
            rounds: Menu::default(),
        }
    }

    fn round(&self) -> &RoundRecord {
        &self.replay.rounds[self.rounds.selected]
    }

    fn name(&self, seat: SeatId) -> &str {
        self.replay.players[seat].name.as_str()
    }

    fn opponent(&self, round: &RoundRecord) -> Option<String> {
        let result = round.results[self.seat]?;
        Some(context::opponent_name(result.opponent, self.start.boss_of(result.round), |seat| self.name(seat)))
    }

    fn by_place(&self) -> Vec<SeatId> {
        let mut seats: Vec<SeatId> = SeatId::all().collect();
        seats.sort_by_key(|&seat| self.replay.players[seat].placement);
        seats
    }

    /// The warning for a fight that today's engine no longer plays as it was recorded.
    fn difference(&self, fight: &FightRecord) -> Option<StyledText> {
        let same =
            Fight::resolve(&self.replay.rules, &fight.code).add_to_checksum(Checksum::default()) == fight.checksum;
        (!same).then(|| {
            styled::bold(TextColour::Warning, "Re-run by this version, this fight differs from the recorded one.")
        })
    }

    fn summary(&self, fight: &FightRecord, group: Group) -> Vec<StyledText> {
        let round = self.round();
        let verdict = Verdict::of(fight.winner, group);
        let commands = round.moves.iter().filter(|moves| moves.seat == self.seat).flat_map(|moves| &moves.commands);
        let count = |noun: &str, wanted: fn(&Command) -> bool| {
            styled::count(commands.clone().filter(|command| wanted(command)).count(), noun)
        };
        let damage = round.results[self.seat].map_or(0, |result| result.damage_taken);
        vec![
            styled::bold(verdict_colour(verdict), format!(" {verdict}"))
                .text(format!(" after {} s: {damage} life lost.", seconds(fight.ticks))),
            styled::dim(format!(
                " Planning: {}, {}, {}, {}.",
                count("card", |command| matches!(command, Command::Buy { .. })),
                count("reroll", |command| *command == Command::Reroll),
                count("upgrade", |command| matches!(command, Command::Upgrade { .. })),
                count("XP purchase", |command| *command == Command::BuyXp),
            )),
        ]
    }

    fn draw_lists(&self, canvas: &mut Canvas<'_>, layout: &Layout, fight_view: &FightView<'_>) {
        let line =
            |(number, round): (usize, &Arc<RoundRecord>)| match round.results[self.seat].zip(self.opponent(round)) {
                Some((result, opponent)) => styled::text(format!("{number:>2} "))
                    .bold(verdict_colour(result.verdict), &result.verdict.title()[..1])
                    .text(format!(" {opponent}")),
                None => styled::dim(format!("{number:>2} out")),
            };
        let title = styled::bold(TextColour::Dim, "ROUNDS");
        let list =
            if layout.framed { canvas.frame(layout.left, &title, TextColour::Line) } else { below(layout.left, 1) };
        if !layout.framed {
            canvas.line(layout.left, &title);
        }
        self.rounds.draw(canvas, list, &(1..).zip(&self.replay.rounds).map(line).collect::<Vec<_>>());
        let mut right = Column::new(layout.right, layout.framed);
        let mut players = Panel::new("FINAL, LIFE NOW", Vec::new());
        for seat in self.by_place() {
            let (marker, colour) = if seat == self.seat { ('»', TextColour::Gold) } else { (' ', TextColour::Text) };
            let name = styled::coloured(
                colour,
                format!("{marker}{} {}", self.replay.players[seat].placement, self.name(seat)),
            )
            .fit(right.width() - 4);
            players.push_target(
                name.spread(styled::text(self.round().lives[seat].max(0)), right.width()),
                Target::Seat(seat),
            );
        }
        right.add(canvas, &players);
        if let Some(augments) = fight_view.augments(right.width()) {
            right.add(canvas, &augments);
        }
    }
}

impl Screen for ReplayBrowser {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let layout = Layout::new(canvas.area(), &ui.settings);
        let fight = self.round().fight_of(self.seat);
        let versus = self
            .opponent(self.round())
            .map_or_else(|| ", out of the game".into(), |opponent| format!(" vs {opponent}"));
        let facts = [
            styled::bold(TextColour::Gold, "Replay"),
            styled::bold(TextColour::Text, format!("Round {}", self.rounds.selected + 1)),
            styled::text(self.name(self.seat)).dim(versus),
        ];
        let seed = format!("seed {}", ui.host.seed_label(self.replay.seed, self.replay.options.daily.as_deref()));
        let with_mode = augments::mode_label(&self.replay.rules).map(|label| format!("{label}, {seed}"));
        let room = layout.top.width.saturating_sub(facts.iter().map(|fact| fact.width() + 2).sum());
        let game = styled::first_fit(room, with_mode.into_iter().chain([seed]).map(styled::dim));
        let rules = &self.replay.rules;
        let matchup = fight.map(|(fight, group)| Matchup::new(rules, fight.code.clone(), group));
        let playback = Playback::paused(matchup.unwrap_or_else(|| Matchup::empty(rules)));
        let at_start = playback.fight();
        let fight_view = FightView {
            playback: &playback,
            fight: &at_start,
            selected: None,
            overlay: Overlay::Off,
            reduced_motion: true,
        };
        self.draw_lists(canvas, &layout, &fight_view);
        fight_view.draw(canvas, &layout.grid);
        bars::top(canvas, layout.top, &facts.map(|fact| [fact.clone(), fact]), &game);
        canvas.lines(
            below(layout.fight_log(), 1),
            &fight.map(|(fight, group)| self.summary(fight, group)).unwrap_or_default(),
        );
        bars::message(canvas, layout.message, ui, fight.and_then(|(fight, _)| self.difference(fight)));
        let buttons = [
            button(&[Act::Up, Act::Down], "round"),
            button(&[Act::Left, Act::Right], "player"),
            button(&[Act::Confirm], "open the fight").enabled(fight.is_some()),
            button(&[Act::GameReview], "review the game"),
            button(&[Act::Back], "back"),
        ];
        bars::keys(canvas, layout.keys, ui, &buttons);
    }

    fn act(&mut self, act: Act, _: &mut Context<'_>) -> Flow {
        self.rounds.handle_key(act, self.replay.rounds.len());
        let seats = self.by_place();
        let place = seats.iter().position(|&seat| seat == self.seat).unwrap_or(0);
        match (act, self.round().fight_of(self.seat)) {
            (Act::Right | Act::Next, _) => self.seat = seats[(place + 1) % seats.len()],
            (Act::Left | Act::Previous, _) => self.seat = seats[(place + seats.len() - 1) % seats.len()],
            (Act::Confirm, Some((fight, group))) => {
                let opponent = self.opponent(self.round()).unwrap_or_default();
                let title = format!("Round {}: {} vs {opponent}", self.rounds.selected + 1, self.name(self.seat));
                return Flow::open(
                    Debugger::new(title, Matchup::new(&self.replay.rules, fight.code.clone(), group))
                        .with_caveat(self.difference(fight)),
                );
            }
            (Act::GameReview, _) => {
                return Flow::open(ReviewScreen::new(PlayedGame::of_replay(&self.replay, self.seat)));
            }
            (Act::Back, _) => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        if let (Mouse::Press, Some(Target::Seat(seat))) = (mouse, target) {
            self.seat = seat;
        }
        self.rounds.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }
}
