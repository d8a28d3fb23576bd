//! A recorded game, browsed by round and player. Any of its fights opens in the debugger.

use std::sync::Arc;

use ratatui::layout::{Position, Rect};

use super::debugger::Debugger;
use super::{Flow, ReviewScreen, Screen, choosing, drawing};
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
    fn rerun_warning(&self, fight: &FightRecord) -> Option<StyledText> {
        let checksum = Fight::resolve(&self.replay.rules, &fight.code).add_to_checksum(Checksum::default());
        (checksum != fight.checksum).then(|| {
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
            styled::bold(drawing::verdict_colour(verdict), format!(" {verdict}"))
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

    fn round_line(&self, number: usize, round: &RoundRecord) -> StyledText {
        let Some((result, opponent)) = round.results[self.seat].zip(self.opponent(round)) else {
            return styled::dim(format!("{number:>2} out"));
        };
        let initial = styled::bold(drawing::verdict_colour(result.verdict), &result.verdict.title()[..1]);
        styled::text(format!("{number:>2} ")).and(initial).text(format!(" {opponent}"))
    }

    fn draw_rounds(&self, canvas: &mut Canvas<'_>, layout: &Layout) {
        let list = if layout.framed {
            drawing::section(canvas, layout.left, "ROUNDS")
        } else {
            canvas.line(layout.left, &styled::bold(TextColour::Dim, "ROUNDS"));
            below(layout.left, 1)
        };
        let numbered = (1..).zip(&self.replay.rounds);
        let lines: Vec<StyledText> = numbered.map(|(number, round)| self.round_line(number, round)).collect();
        self.rounds.draw(canvas, list, &lines);
    }

    /// Each player's final place, and their life after the selected round.
    fn players(&self, width: u16) -> Panel {
        let mut panel = Panel::new("FINAL, LIFE NOW", Vec::new());
        for seat in self.by_place() {
            let (marker, colour) = if seat == self.seat { ('»', TextColour::Gold) } else { (' ', TextColour::Text) };
            let placement = self.replay.players[seat].placement;
            let name = styled::coloured(colour, format!("{marker}{placement} {}", self.name(seat))).fit(width - 4);
            let life = styled::text(self.round().lives[seat].max(0));
            panel.push_target(name.spread(life, width), Target::Seat(seat));
        }
        panel
    }

    fn draw_top(&self, canvas: &mut Canvas<'_>, area: Rect, ui: &UiState) {
        let versus = match self.opponent(self.round()) {
            Some(opponent) => format!(" vs {opponent}"),
            None => ", out of the game".into(),
        };
        let facts = [
            styled::bold(TextColour::Gold, "Replay"),
            styled::bold(TextColour::Text, format!("Round {}", self.rounds.selected + 1)),
            styled::text(self.name(self.seat)).dim(versus),
        ];
        let seed = format!("seed {}", ui.host.seed_label(self.replay.seed, self.replay.options.daily.as_deref()));
        let with_mode = augments::mode_label(&self.replay.rules).map(|label| format!("{label}, {seed}"));
        let room = area.width.saturating_sub(facts.iter().map(|fact| fact.width() + 2).sum());
        let game = styled::first_fit(room, with_mode.into_iter().chain([seed]).map(styled::dim));
        bars::top(canvas, area, &facts.map(drawing::unshortened), &game);
    }
}

impl Screen for ReplayBrowser {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let layout = Layout::new(canvas.area(), &ui.settings);
        let fight = self.round().fight_of(self.seat);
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
        self.draw_rounds(canvas, &layout);
        let mut right = Column::new(layout.right, layout.framed);
        right.add(canvas, &self.players(right.width()));
        drawing::add_augments(canvas, &mut right, &fight_view);
        fight_view.draw(canvas, &layout.grid);
        self.draw_top(canvas, layout.top, ui);
        if let Some((fight, group)) = fight {
            canvas.lines(below(layout.fight_log(), 1), &self.summary(fight, group));
        }
        bars::message(canvas, layout.message, ui, fight.and_then(|(fight, _)| self.rerun_warning(fight)));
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
        match (act, self.round().fight_of(self.seat)) {
            (Act::Left | Act::Right | Act::Previous | Act::Next, _) => {
                self.seat = choosing::neighbour(&self.by_place(), Some(self.seat), act).unwrap_or(self.seat);
            }
            (Act::Confirm, Some((fight, group))) => {
                let opponent = self.opponent(self.round()).unwrap_or_default();
                let title = format!("Round {}: {} vs {opponent}", self.rounds.selected + 1, self.name(self.seat));
                let matchup = Matchup::new(&self.replay.rules, fight.code.clone(), group);
                return Flow::open(Debugger::new(title, matchup).with_caveat(self.rerun_warning(fight)));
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
