//! The screen of a game in progress. It follows the table from planning to the fight and back.

mod news;
mod planning;
mod planning_chores;
mod planning_keys;
mod planning_message;
mod planning_mouse;
mod planning_panels;
mod planning_view;
mod recap;
mod watching;

use ratatui::layout::Position;

use super::end::End;
use super::offer::OfferScreen;
use super::text_viewer::{Page, TextViewer};
use super::{Flow, SceneChange, Screen, codex, overview, wizard};
use crate::game::{GameEvent, Opponent, Phase, SeatId};
use crate::lab::jobs::Answer;
use crate::rules::Named;
use crate::table::Millis;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::jobs::Ticket;
use crate::ui::keymap::{Act, Mode};
use crate::ui::request::Sound;
use crate::ui::settings::BoardSize;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{Button, button};
use crate::ui::widgets::overlay::Overlay;
use crate::ui::{augments, layout, tips};
use planning::Planning;
pub(super) use recap::Recap;
use watching::Watching;
pub(super) use watching::{handle_key, open_sheet, stopwatch};

/// For this long after a fight has ended by itself, the keys that would have skipped it do nothing.
const AFTER_FIGHT: Millis = 1000;

#[derive(Default)]
pub struct GameScreen {
    /// The round and phase on show.
    scene: Option<(u32, Phase)>,
    planning: Planning,
    watching: Option<Watching>,
    overlay: Overlay,
    participation: Participation,
    /// The news of an augment that was chosen for the player. A skipped fight would hide it, so it is told again.
    unchosen_augment: Option<StyledText>,
    /// What is left of [`AFTER_FIGHT`].
    after_fight: Millis,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Participation {
    #[default]
    Playing,
    /// The end of the player's own game is on show, and stays while the others play on.
    AtEndScreen,
    Spectating,
}

impl GameScreen {
    fn enter_phase(&mut self, table: TableView<'_>, context: &mut Context<'_>) {
        context.ui.notices.current.clear();
        if table.view().phase() == Phase::Combat {
            self.planning.put_back();
            self.watching = Watching::start(table, self.planning.followed(table), context);
        } else {
            let ended_by_itself = self.watching.take().is_some_and(|watching| !watching.was_skipped);
            self.after_fight = if ended_by_itself { AFTER_FIGHT } else { 0 };
            if context.ui.settings.tips && tips::are_learned_as_round_opens(&table.view()) {
                context.change_settings(|settings| settings.tips = false);
            }
            let recap = if table.me().is_playing() { Recap::of_last_fight(context) } else { None };
            self.planning.begin_round(table, recap);
            context.ui.notices.current.extend(self.unchosen_augment.take());
        }
    }

    /// What opens by itself as planning begins: a new game's twist, an offer of augments, or an upgrade that the player
    /// left unfinished.
    fn planning_dialog(&self, table: TableView<'_>, context: &mut Context<'_>) -> Option<Box<dyn Screen>> {
        let is_new_game = table.view().round() == 1 && table.me().pieces.is_empty();
        if let Some(announcement) = overview::announce_twist(table.rules(), context.ui).filter(|_| is_new_game) {
            return Some(Box::new(announcement));
        }
        if !table.me().offer.is_empty() {
            return Some(Box::new(OfferScreen::unasked(self.planning.recap.as_ref().map(Recap::summary))));
        }
        let pending = table.person()?.pending_upgrade.as_ref()?;
        Some(Box::new(wizard::offer(context, pending)?))
    }

    /// What opens by itself as a phase begins.
    fn opening_dialog(&mut self, table: TableView<'_>, context: &mut Context<'_>) -> Option<Box<dyn Screen>> {
        let is_playing = table.me().is_playing();
        let has_just_ended = !is_playing && self.participation == Participation::Playing;
        match table.view().phase() {
            Phase::Combat => None,
            Phase::Planning if is_playing => self.planning_dialog(table, context),
            Phase::Planning if !has_just_ended => None,
            Phase::Planning | Phase::Over => {
                self.participation = Participation::AtEndScreen;
                Some(Box::new(End::default()))
            }
        }
    }

    fn was_meant_for_the_fight(&self, act: Act) -> bool {
        self.after_fight > 0 && self.watching.is_none() && matches!(act, Act::Confirm | Act::Fight | Act::SwapIn)
    }

    /// The keys that planning and the fight share.
    fn act_anywhere(&mut self, act: Act, table: TableView<'_>, context: &mut Context<'_>) -> Option<Flow> {
        match act {
            Act::Codex => return Some(Flow::open(codex::viewer(&table.view()))),
            Act::Log => return Some(Flow::open(log(table, context.ui))),
            Act::Overview if augments::are_in(table.rules()) => return Some(Flow::open(overview::viewer(table))),
            Act::Overview => context.refuse("This game has no augments."),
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
        return context.change_settings(|settings| settings.turned = !settings.turned);
    }
    let (shown, _) = layout::board_size(context.ui.size, context.ui.settings.board);
    resize_board(if shown == BoardSize::Small { BoardSize::Auto } else { shown.cycle(-1) }, context);
}

/// Makes the wheel change the board's size, and says whether it did.
pub(super) fn wheel(mouse: Mouse, context: &mut Context<'_>) -> bool {
    let (shown, _) = layout::board_size(context.ui.size, context.ui.settings.board);
    match mouse {
        Mouse::WheelUp => resize_board(shown.cycle(1), context),
        Mouse::WheelDown => resize_board(shown.cycle(-1).max(BoardSize::Small), context),
        _ => return false,
    }
    true
}

fn resize_board(wanted: BoardSize, context: &mut Context<'_>) {
    let size_of = |wanted: BoardSize| layout::board_size(context.ui.size, wanted).0;
    let shown = size_of(wanted);
    let largest = size_of(BoardSize::Auto);
    // The largest that fits is stored as "auto", so that it grows with the terminal.
    context.change_settings(|settings| settings.board = if shown == largest { BoardSize::Auto } else { shown });
    let limit =
        if shown == largest && shown != BoardSize::Large { " A larger one needs a larger terminal." } else { "" };
    context.hint(styled::text(format!("Board: {}.", shown.name())).dim(limit));
}

fn log(table: TableView<'_>, ui: &UiState) -> TextViewer {
    let stamp = |round: u32| styled::dim(format!("Round {round}")).column(10);
    let or_nothing = |lines: Vec<StyledText>| if lines.is_empty() { vec![styled::dim("Nothing yet.")] } else { lines };
    let messages = ui.notices.log.iter().map(|(round, message)| stamp(*round).and(message.clone()));
    let upgrades = table.me().upgrades.iter().map(|upgrade| {
        let before = format!("{} {} gained ", upgrade.before.element_list(), upgrade.before.role.name());
        stamp(upgrade.round).text(before).and(styled::element(upgrade.added)).text(".")
    });
    let pages = vec![
        Page::new("Messages", or_nothing(messages.collect())),
        Page::new("Upgrades", or_nothing(upgrades.collect())),
    ];
    TextViewer::new(Act::Log, styled::bold(TextColour::Text, "Log"), pages).at_end()
}

/// "Round 7", and the opponent.
fn round_facts(table: TableView<'_>, opponent: Opponent) -> [[StyledText; 2]; 2] {
    let round = table.view().round();
    let number = styled::bold(TextColour::Text, format!("Round {round}"));
    let number = if table.options().practice {
        let mark = styled::bold(TextColour::Gold, "Practice ");
        [mark.clone().and(number), mark.bold(TextColour::Text, round)]
    } else {
        [number.clone(), number]
    };
    let name = styled::bold(TextColour::Foe, table.opponent_name(opponent, round));
    [number, [styled::dim("vs ").and(name.clone()), styled::dim("vs ").and(name.fit(13))]]
}

fn overview_button(table: TableView<'_>) -> Option<Button> {
    augments::are_in(table.rules()).then(|| button(&[Act::Overview], "augments").optional())
}

/// What a shared game is waiting for: people who are not back, agreement to a pause, or those who are not done.
fn waiting_for(table: TableView<'_>) -> Option<StyledText> {
    let listed = |seats: Vec<SeatId>| match seats.len() {
        0..=3 => seats.into_iter().map(|seat| table.name(seat)).collect::<Vec<_>>().join(", "),
        count => format!("{count} players"),
    };
    let asking: Vec<SeatId> = table.people().filter(|(_, person)| person.wants_pause).map(|(seat, _)| seat).collect();
    let person = table.person()?;
    let words = if table.awaits_arrivals {
        "Waiting for the others to arrive.".into()
    } else if table.is_paused() {
        "Paused by all. The menu ends it, and so does the fight.".into()
    } else if person.wants_pause {
        format!("A pause also needs {}.", listed(table.against_pause().collect()))
    } else if !asking.is_empty() {
        format!("A pause is asked for by {}. Agree in the menu.", listed(asking))
    } else if person.done && table.awaited().next().is_some() {
        return Some(styled::dim(format!("Waiting for {}.", listed(table.awaited().collect()))));
    } else {
        return None;
    };
    Some(styled::coloured(TextColour::Warning, words))
}

impl Screen for GameScreen {
    fn mode(&self) -> Mode {
        if self.watching.is_some() { Mode::Fight } else { Mode::Planning }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        match (table, &self.watching) {
            (Some(table), Some(watching)) => watching.draw(canvas, ui, table, self.overlay),
            (Some(table), None) => planning_view::draw(canvas, ui, table, &self.planning, self.overlay),
            (None, _) => {}
        }
    }

    fn could_play(&self, act: Act) -> bool {
        self.watching.is_none() && Planning::could_play(act) && !self.was_meant_for_the_fight(act)
    }

    fn sync(&mut self, events: &[GameEvent], context: &mut Context<'_>) -> SceneChange {
        let Some(table) = context.table else { return SceneChange::None };
        let phase = table.view().phase();
        let scene = Some((table.view().round(), phase));
        let is_new_phase = self.scene != scene;
        // A game that has just been opened does not tell what happened before.
        let events = if self.scene.is_some() { events } else { &[] };
        self.scene = scene;

        self.planning.follow(events, table);
        if is_new_phase {
            self.enter_phase(table, context);
        }
        news::tell_outcomes(events, table, context);
        let keeps_end_screen = self.participation == Participation::AtEndScreen && phase != Phase::Over;
        let change = if is_new_phase && !keeps_end_screen {
            SceneChange::NewPhase(self.opening_dialog(table, context))
        } else {
            SceneChange::None
        };
        if let Some(message) = news::unchosen_augment(events, table) {
            context.say(message.clone());
            self.unchosen_augment = Some(message).filter(|_| phase == Phase::Combat);
        }
        news::tell_gains(events, table, context);
        change
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        if self.watching.is_none() {
            self.planning.follow_odds(context);
        }
    }

    fn answer(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) {
        self.planning.odds.take(ticket, answer);
        if let Some(verdict) = self.planning.recap.as_mut().and_then(|recap| recap.take(ticket, answer, context)) {
            context.note(verdict);
        }
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        if context.ui.keymap.act(self.mode(), key).is_some_and(|act| self.was_meant_for_the_fight(act)) {
            context.hint(styled::text("The fight had just ended, so that key did nothing."));
            return Some(Flow::Stay);
        }
        // Any other key shows that the player has seen the new round.
        self.after_fight = 0;
        let is_taken = self.watching.is_none() && self.planning.type_key(key, context);
        is_taken.then_some(Flow::Stay)
    }

    fn unbound(&mut self, key: Key, context: &mut Context<'_>) -> Flow {
        let key_for = |act: Act| context.ui.key(act);
        let advice = match context.ui.keymap.act(Mode::Planning, key) {
            Some(Act::Fight) => key_for(Act::Confirm).dim(" skips to the result."),
            Some(_) => {
                styled::dim("That must wait for the next round. ").and(key_for(Act::Confirm)).dim(" skips to it.")
            }
            None => context.ui.unbound_key_hint(key),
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
        if wheel(mouse, context) {
            return Flow::Stay;
        }
        let Some(table) = context.table else { return Flow::Stay };
        match &mut self.watching {
            Some(watching) => {
                watching.point(mouse, target);
                Flow::Stay
            }
            None => self.planning.point(mouse, at, target, table, context),
        }
    }

    fn advance(&mut self, elapsed: Millis, context: &mut Context<'_>) -> Flow {
        /// How long before the end of planning the warning sounds.
        const HURRY: Millis = 5000;
        // Time only reaches the screen on top, so the end screen has been closed.
        if self.participation == Participation::AtEndScreen {
            self.participation = Participation::Spectating;
        }
        if let Some(watching) = &mut self.watching {
            watching.advance(elapsed, context);
            return Flow::Stay;
        }
        self.after_fight = self.after_fight.saturating_sub(elapsed);
        self.planning.advance(elapsed);
        if let Some(table) = context.table
            && table.me().is_playing()
            && !table.waits_for_bots()
            && table.time_left().is_some_and(|left| left > HURRY && left <= HURRY + elapsed)
        {
            context.sound(Sound::Hurry);
        }
        Flow::Stay
    }

    fn wake_in(&self, ui: &UiState) -> Option<Millis> {
        self.watching.as_ref().map_or_else(|| self.planning.wake_in(), |watching| watching.wake_in(ui))
    }
}
