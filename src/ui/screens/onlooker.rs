//! Watching a game without a seat: one player's fights, and between them the boards as they last fought.

use ratatui::layout::Position;

use super::{Flow, Screen, choosing, drawing, playback_controls};
use crate::combat::{Group, Setup, UnitId};
use crate::game::{Phase, SeatId};
use crate::lab::coach::Matchup;
use crate::table::{Millis, PublicGame};
use crate::ui::canvas::{Canvas, Target, centred};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::layout::Layout;
use crate::ui::narrate::Narrator;
use crate::ui::online::OnlineRequest;
use crate::ui::playback::Playback;
use crate::ui::request::Request;
use crate::ui::styled;
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, ARROWS, button};
use crate::ui::widgets::fight_view::FightView;
use crate::ui::widgets::overlay::Overlay;
use crate::ui::widgets::panel::{Column, Panel};
use crate::ui::widgets::sheet;

#[derive(Default)]
pub struct Onlooker {
    /// None until the game has arrived from the server. It then starts as the first seat with a person in it.
    followed: Option<SeatId>,
    /// The fight that is playing. It plays to its end, even if the players have skipped theirs.
    fight: Option<Playback>,
    /// The last round whose fight has been shown, so that none is shown twice.
    round_shown: u32,
    selected: Option<UnitId>,
}

fn watched(ui: &UiState) -> Option<&PublicGame> {
    ui.host.online.as_ref()?.watched.as_deref()
}

/// A seat's board against that of its next opponent, if that is a player.
fn last_boards(game: &PublicGame, followed: SeatId) -> Playback {
    let own = &game.seats[followed];
    let enemy = own.standing.opponent.owner().map(|seat| &game.seats[seat]);
    let augments = [own.augments.as_slice(), enemy.map_or(&[], |enemy| &enemy.augments)];
    let setup = Setup::duel(0, own.board.clone(), enemy.map(|enemy| enemy.board.clone()).unwrap_or_default());
    Playback::paused(Matchup::new(&game.rules, setup.in_game(&game.rules, augments), Group::A))
}

fn by_standing(game: &PublicGame) -> Vec<SeatId> {
    let mut seats: Vec<SeatId> = SeatId::all().collect();
    seats.sort_by_key(|&seat| (game.seats[seat].standing.placement, -game.seats[seat].standing.life));
    seats
}

fn players(game: &PublicGame, followed: SeatId, width: u16) -> Panel {
    let mut panel = Panel::new("PLAYERS", Vec::new());
    for seat in by_standing(game) {
        let standing = game.seats[seat].standing;
        let (marker, colour) = if seat == followed { ('»', TextColour::Friend) } else { (' ', TextColour::Text) };
        let score = standing.placement.map_or_else(|| standing.life.to_string(), styled::ordinal);
        let name = styled::coloured(colour, format!("{marker} {}", game.seats[seat].name)).fit(width - 4);
        panel.push_target(name.spread(styled::text(score), width), Target::Seat(seat));
    }
    panel
}

impl Onlooker {
    fn follow(&mut self, seat: SeatId) {
        *self = Self { followed: Some(seat), ..Self::default() };
    }

    fn stop_fight(&mut self) {
        self.fight = None;
        self.selected = None;
    }

    fn follow_next(&mut self, direction: Act, ui: &UiState) {
        let seats = watched(ui).map(by_standing).unwrap_or_default();
        if let Some(seat) = choosing::neighbour(&seats, self.followed, direction) {
            self.follow(seat);
        }
    }

    fn draw_game(&self, canvas: &mut Canvas<'_>, ui: &UiState, layout: &Layout, game: &PublicGame, followed: SeatId) {
        let between_fights = self.fight.is_none().then(|| last_boards(game, followed));
        let Some(playback) = self.fight.as_ref().or(between_fights.as_ref()) else { return };
        let fight = playback.fight();
        let reduced_motion = ui.settings.reduced_motion || self.fight.is_none();
        let selected = self.selected;
        let view = FightView { playback, fight: &fight, selected, overlay: Overlay::Off, reduced_motion };
        let mut left = Column::new(layout.left, layout.framed);
        left.add(canvas, &view.traits(left.width(), true));
        drawing::add_augments(canvas, &mut left, &view);
        let mut right = Column::new(layout.right, layout.framed);
        right.add(canvas, &players(game, followed, right.width()));
        if let Some(id) = selected {
            right.add(canvas, &sheet::vitals(&fight, id, |hex| playback.seen(hex), right.width()));
        }
        view.draw(canvas, &layout.grid);

        let round = if self.fight.is_some() { self.round_shown } else { game.round };
        let facts = [
            styled::bold(TextColour::Gold, "Watching ").bold(TextColour::Friend, &game.seats[followed].name),
            styled::bold(TextColour::Text, format!("Round {round}")),
            view.score(),
        ];
        let state = match game.phase {
            _ if self.fight.is_some() => playback_controls::stopwatch(playback, &fight, ui),
            Phase::Planning => styled::dim("Planning"),
            Phase::Combat => styled::dim("Others are fighting"),
            Phase::Over => styled::dim("The game is over"),
        };
        bars::top(canvas, layout.top, &facts.map(drawing::unshortened), &state);
        let narrator = Narrator { fight: &fight, viewer: Some(playback.viewer) };
        let log = match self.fight {
            Some(_) => {
                view.log(&narrator, layout.fight_log().as_size(), false, |located| narrator.is_decisive(located))
            }
            None => vec![styled::dim(" These are the boards as they last fought, which is what a rival sees.")],
        };
        canvas.lines(layout.fight_log(), &log);
    }
}

impl Screen for Onlooker {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let layout = Layout::new(canvas.area(), &ui.settings);
        match watched(ui).zip(self.followed) {
            Some((game, followed)) => self.draw_game(canvas, ui, &layout, game, followed),
            None => {
                let area = centred(canvas.area(), canvas.area().width, 1);
                canvas.centre(area, &styled::text("That game has ended, or is no longer open to onlookers."));
            }
        }
        bars::message(canvas, layout.message, ui, None);
        let buttons = [
            button(&[Act::Next], "follow another"),
            button(ARROWS, "inspect").enabled(self.fight.is_some()),
            button(&[Act::Confirm], "skip").enabled(self.fight.is_some()),
            button(&[Act::Back], "back"),
        ];
        bars::keys(canvas, layout.keys, ui, &buttons);
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        match (act, &mut self.fight) {
            (Act::Back, _) => {
                context.ask(Request::Online(OnlineRequest::Watch(None)));
                return Flow::Close;
            }
            (Act::Next | Act::Previous, _) => self.follow_next(act, context.ui),
            (Act::Confirm, _) => self.stop_fight(),
            (_, Some(fight)) => return playback_controls::steer(act, fight, &mut self.selected, context),
            (_, None) => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, _: &mut Context<'_>) -> Flow {
        if let (Mouse::Press, Some(Target::Seat(seat))) = (mouse, target) {
            self.follow(seat);
        }
        Flow::Stay
    }

    fn advance(&mut self, elapsed: Millis, context: &mut Context<'_>) -> Flow {
        if let Some(fight) = &mut self.fight {
            fight.advance(elapsed, &context.ui.settings);
            if fight.is_finished() {
                self.stop_fight();
            }
        }
        Flow::Stay
    }

    fn wake_in(&self, ui: &UiState) -> Option<Millis> {
        self.fight.as_ref()?.wake_in(&ui.settings)
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        let Some(game) = watched(context.ui) else { return };
        self.followed = self.followed.or_else(|| game.people().next().map(|person| person.standing.seat));
        if self.fight.is_none()
            && self.round_shown < game.round_fought()
            && let Some((setup, group)) = self.followed.and_then(|seat| game.seats[seat].fight.clone())
        {
            self.round_shown = game.round_fought();
            self.fight = Some(Playback::new(game.rules.clone(), setup, group));
        }
    }
}
