//! The screen of a game in progress. It follows the lobby from planning to the fight and back.

mod news;
mod planning;
mod planning_mouse;
mod planning_panels;
mod planning_view;
mod recap;
mod watching;

use ratatui::layout::Position;

use super::end::End;
use super::reader::{Page, Reader};
use super::{Change, Flow, Screen, codex, wizard};
use crate::game::Phase;
use crate::rules::Named;
use crate::table::Millis;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::desk::{Context, Desk, TableView};
use crate::ui::input::{Key, Mouse};
use crate::ui::keymap::{Act, Mode};
use crate::ui::layout;
use crate::ui::request::Cue;
use crate::ui::rich::{self, Rich};
use crate::ui::settings::BoardSize;
use crate::ui::theme::Ink;
use crate::ui::widgets::overlay::Overlay;
use news::Known;
use planning::Planning;
use recap::Recap;
use watching::Watching;
pub(super) use watching::{steer, stopwatch};

#[derive(Default)]
pub struct GameScreen {
    /// The round and phase on show.
    scene: Option<(u32, Phase)>,
    known: Option<Known>,
    planning: Planning,
    watching: Option<Watching>,
    overlay: Overlay,
    fate: Fate,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Fate {
    #[default]
    Playing,
    /// The end of the player's own game is on show, and stays while the others play on.
    Told,
    Spectating,
}

impl GameScreen {
    fn enter_scene(&mut self, table: TableView<'_>, context: &mut Context<'_>) -> Option<Box<dyn Screen>> {
        let (view, resumed) = (table.view(), self.scene.is_none());
        self.scene = Some((view.round(), view.phase()));
        context.desk.notices.current.clear();
        if view.phase() == Phase::Combat {
            self.planning.put_back();
            self.watching = Watching::start(table, self.planning.followed(table), context);
            return None;
        }
        self.watching = None;
        self.planning.begin_round(table, Recap::of(table));
        if !resumed {
            news::tell_round(table, context);
        }
        if view.phase() == Phase::Over || (!table.me().is_playing() && self.fate == Fate::Playing) {
            self.fate = Fate::Told;
            return Some(Box::new(End));
        }
        let pending =
            table.person().and_then(|person| person.pending_upgrade.as_ref()).filter(|_| table.me().is_playing())?;
        Some(Box::new(wizard::offer(context, pending)?))
    }

    /// The keys that planning and the fight share.
    fn act_anywhere(&mut self, act: Act, table: TableView<'_>, context: &mut Context<'_>) -> Option<Flow> {
        match act {
            Act::Codex => return Some(Flow::open(codex::reader(&table.view()))),
            Act::Log => return Some(Flow::open(log(table, context.desk))),
            Act::Overlay => self.overlay = self.overlay.cycle(1),
            Act::Turn | Act::BoardSize => change_view(act, context),
            _ => return None,
        }
        Some(Flow::Stay)
    }
}

/// Turns the board round, or goes to the next size that fits.
pub(super) fn change_view(act: Act, context: &mut Context<'_>) {
    if act == Act::Turn {
        return context.change_settings(|settings| settings.turned ^= true);
    }
    let (shown, _) = layout::board_size(context.desk.size, context.desk.settings.board);
    resize_board(if shown == BoardSize::Small { BoardSize::Auto } else { shown.cycle(-1) }, context);
}

/// Makes the wheel change the board's size, and says whether it did.
pub(super) fn wheel(mouse: Mouse, context: &mut Context<'_>) -> bool {
    let (shown, _) = layout::board_size(context.desk.size, context.desk.settings.board);
    match mouse {
        Mouse::WheelUp => resize_board(shown.cycle(1), context),
        Mouse::WheelDown => resize_board(shown.cycle(-1).max(BoardSize::Small), context),
        _ => return false,
    }
    true
}

fn resize_board(wanted: BoardSize, context: &mut Context<'_>) {
    let size_of = |wanted: BoardSize| layout::board_size(context.desk.size, wanted).0;
    let (shown, largest) = (size_of(wanted), size_of(BoardSize::Auto));
    // The largest that fits is stored as "auto", so that it grows with the terminal.
    context.change_settings(|settings| settings.board = if shown == largest { BoardSize::Auto } else { shown });
    let limit =
        if shown == largest && shown != BoardSize::Large { " A larger one needs a larger terminal." } else { "" };
    context.hint(rich::text(format!("Board: {}.", shown.name())).dim(limit));
}

fn log(table: TableView<'_>, desk: &Desk) -> Reader {
    let stamp = |round: u32| rich::dim(format!("Round {round}")).column(10);
    let or_nothing = |lines: Vec<Rich>| if lines.is_empty() { vec![rich::dim("Nothing yet.")] } else { lines };
    let messages = desk.notices.log.iter().map(|(round, message)| stamp(*round).and(message.clone()));
    let upgrades = table.me().upgrades.iter().map(|upgrade| {
        let before = format!("{} {} gained ", upgrade.before.element_list(), upgrade.before.role.name());
        stamp(upgrade.round).text(before).and(rich::element(upgrade.added)).text(".")
    });
    let pages = vec![
        Page::new("Messages", or_nothing(messages.collect())),
        Page::new("Upgrades", or_nothing(upgrades.collect())),
    ];
    Reader::new(Act::Log, rich::bold(Ink::Text, "Log"), pages).at_end()
}

/// "Round 7", and the opponent.
fn round_facts(table: TableView<'_>, opponent: crate::game::Opponent) -> [[Rich; 2]; 2] {
    let (round, name) = (table.view().round(), rich::bold(Ink::Foe, table.opponent_name(opponent)));
    [
        [rich::bold(Ink::Text, format!("Round {round}")), rich::bold(Ink::Text, format!("R{round}"))],
        [rich::dim("vs ").and(name.clone()), rich::dim("vs ").and(name.fit(13))],
    ]
}

/// Whom a player who is done is waiting for.
fn waiting_for(table: TableView<'_>) -> Option<Rich> {
    let names: Vec<&str> = table.lobby.awaited().map(|seat| table.name(seat)).collect();
    let done = table.person().is_some_and(|person| person.done) && !names.is_empty();
    done.then(|| {
        rich::dim(if names.len() > 3 {
            format!("Waiting for {} players.", names.len())
        } else {
            format!("Waiting for {}.", names.join(", "))
        })
    })
}

impl Screen for GameScreen {
    fn mode(&self) -> Mode {
        if self.watching.is_some() { Mode::Fight } else { Mode::Planning }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, desk: &Desk, table: Option<TableView<'_>>) {
        match (table, &self.watching) {
            (Some(table), Some(watching)) => watching.draw(canvas, desk, table, self.overlay),
            (Some(table), None) => planning_view::draw(canvas, desk, table, &self.planning, self.overlay),
            (None, _) => {}
        }
    }

    fn sync(&mut self, context: &mut Context<'_>) -> Change {
        let Some(table) = context.table else { return Change::Minor };
        let is_new = self.scene != Some((table.view().round(), table.view().phase()));
        let keeps_dialogs = self.fate == Fate::Told && table.view().phase() != Phase::Over;
        let change = match is_new.then(|| self.enter_scene(table, context)) {
            Some(dialog) if !keeps_dialogs => Change::Scene(dialog),
            _ => Change::Minor,
        };
        if let Some(before) = self.known.replace(Known::of(table.me())) {
            before.announce_changes(table, context);
            if let Some(place) = before.newcomer(table.me()) {
                self.planning.greet(place);
            }
        }
        change
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        self.watching.is_none().then(|| self.planning.type_key(key, context))?.then_some(Flow::Stay)
    }

    fn unbound(&mut self, key: Key, context: &mut Context<'_>) -> Flow {
        let key_for = |act: Act| context.desk.key(act);
        let advice = match context.desk.keymap.act(Mode::Planning, key) {
            Some(Act::Fight) => key_for(Act::Confirm).dim(" skips to the result."),
            Some(_) => rich::dim("That must wait for the next round. ").and(key_for(Act::Confirm)).dim(" skips to it."),
            None => context.desk.idle_key(key),
        };
        context.hint(advice);
        Flow::Stay
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let Some(table) = context.table else { return Flow::Stay };
        if let Some(flow) = self.act_anywhere(act, table, context) {
            return flow;
        }
        let overlay_only = self.watching.as_ref().map_or_else(|| self.planning.is_idle(), Watching::is_idle);
        if act == Act::Back && overlay_only {
            self.overlay = Overlay::Off;
        }
        match &mut self.watching {
            Some(watching) => watching.act(act, table, context),
            None => self.planning.act(act, table, context),
        }
    }

    fn point(&mut self, mouse: Mouse, at: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        match (context.table.filter(|_| !wheel(mouse, context)), &mut self.watching) {
            (Some(_), Some(watching)) => watching.point(mouse, target),
            (Some(table), None) => return self.planning.point(mouse, at, target, table, context),
            (None, _) => {}
        }
        Flow::Stay
    }

    fn advance(&mut self, elapsed: Millis, context: &mut Context<'_>) -> Flow {
        const HURRY: Millis = 5000;
        // Time only reaches the screen on top, so the end has been dismissed.
        self.fate = if self.fate == Fate::Told { Fate::Spectating } else { self.fate };
        match &mut self.watching {
            Some(watching) => watching.advance(elapsed, context),
            None => {
                self.planning.advance(elapsed);
                let left =
                    context.table.filter(|table| table.me().is_playing()).and_then(|table| table.lobby.time_left());
                if left.is_some_and(|left| left > HURRY && left <= HURRY + elapsed) {
                    context.sound(Cue::Hurry);
                }
            }
        }
        Flow::Stay
    }

    fn wake_in(&self, desk: &Desk) -> Option<Millis> {
        self.watching.as_ref().map_or_else(|| self.planning.wake_in(), |watching| watching.wake_in(desk))
    }
}
