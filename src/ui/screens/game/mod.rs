//! The screen of a game in progress. It follows the table from planning to the fight and back.

mod gains;
mod log;
mod news;
mod planning;
mod recap;
mod status;
mod watching;

use ratatui::layout::Position;

use super::end::End;
use super::offer::OfferScreen;
use super::{Flow, SceneChange, Screen, board_controls, codex, overview, wizard};
use crate::game::{GameEvent, Phase};
use crate::lab::jobs::Answer;
use crate::rules::Named;
use crate::table::Millis;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::jobs::Ticket;
use crate::ui::keymap::{Act, Mode};
use crate::ui::request::Sound;
use crate::ui::styled::{self, StyledText};
use crate::ui::widgets::overlay::Overlay;
use crate::ui::{augments, tips};
use planning::Planning;
use watching::Watching;

pub(super) use recap::Recap;

/// For this long after a fight has ended by itself, the keys that would have skipped it do nothing.
const AFTER_FIGHT: Millis = 1000;

#[derive(Default)]
pub struct GameScreen {
    /// The round and phase on show. None until the first sync.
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
            let last_fight = self.watching.take();
            let ended_by_itself = last_fight.is_some_and(|fight| !fight.was_skipped);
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
            return Some(Box::new(OfferScreen::unasked(self.planning.last_result())));
        }
        let pending = table.person()?.pending_upgrade.as_ref()?;
        Some(Box::new(wizard::offer_to_resume(context, pending)?))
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

    /// The keys that planning and the fight share. None for any other key.
    fn act_in_either_phase(&mut self, act: Act, table: TableView<'_>, context: &mut Context<'_>) -> Option<Flow> {
        match act {
            Act::Codex => return Some(Flow::open(codex::viewer(table.rules(), Some(&table.view())))),
            Act::Log => return Some(Flow::open(log::viewer(table, context.ui))),
            Act::Overview if augments::are_in(table.rules()) => return Some(Flow::open(overview::viewer(table))),
            Act::Overview => context.refuse("This game has no augments."),
            Act::Overlay => self.overlay = self.overlay.cycle(1),
            Act::Turn => board_controls::turn(context),
            Act::BoardSize => board_controls::next_size(context),
            _ => return None,
        }
        Some(Flow::Stay)
    }
}

impl Screen for GameScreen {
    fn mode(&self) -> Mode {
        if self.watching.is_some() { Mode::Fight } else { Mode::Planning }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        match (table, &self.watching) {
            (Some(table), Some(watching)) => watching.draw(canvas, ui, table, self.overlay),
            (Some(table), None) => self.planning.draw(canvas, ui, table, self.overlay),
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

        let bought_for = self.planning.bought_for;
        self.planning.follow(events, table);
        if is_new_phase {
            self.enter_phase(table, context);
        }
        news::tell_purchases(events, bought_for, table, context);
        news::tell_outcomes(events, table, context);
        let keeps_end_screen = self.participation == Participation::AtEndScreen && phase != Phase::Over;
        let change = if is_new_phase && !keeps_end_screen {
            SceneChange::NewPhase(self.opening_dialog(table, context))
        } else {
            SceneChange::None
        };
        if let Some(message) = news::unchosen_augment(events, table) {
            context.say(message.clone());
            self.unchosen_augment = (phase == Phase::Combat).then_some(message);
        }
        gains::announce(events, table, context);
        change
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        if self.watching.is_none() {
            self.planning.follow_odds(context);
        }
    }

    fn answer(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) {
        self.planning.answer(ticket, answer, context);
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
        if let Some(flow) = self.act_in_either_phase(act, table, context) {
            return flow;
        }
        // Esc switches the overlay off only when it has nothing else to cancel.
        let is_idle = self.watching.as_ref().map_or_else(|| self.planning.is_idle(), Watching::is_idle);
        if act == Act::Back && is_idle {
            self.overlay = Overlay::Off;
        }
        match &mut self.watching {
            Some(watching) => watching.act(act, context),
            None => self.planning.act(act, table, context),
        }
    }

    fn point(&mut self, mouse: Mouse, at: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        if matches!(mouse, Mouse::WheelUp | Mouse::WheelDown) {
            board_controls::resize_by_wheel(mouse, context);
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
