//! The planning phase. This file has its state: the cursor, the avatar in hand, whom the player scouts, and the timers.

mod actions;
mod boards;
mod key_bar;
mod message;
mod mouse;
mod panels;
mod sheets;
mod shortcuts;
mod view;

use ratatui::layout::Position;

use super::news::own_events;
use super::recap::Recap;
use crate::game::{EventKind, GameEvent, Piece, Place, SeatId};
use crate::lab::jobs::Answer;
use crate::table::{Millis, until_next_second};
use crate::ui::board_editor::BoardEditor;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::jobs::{LiveOdds, Ticket};
use crate::ui::place_entry::PlaceEntry;
use crate::ui::shortcuts::Attention;
use crate::ui::styled::StyledText;
use crate::ui::widgets::overlay::Overlay;

/// A shorter wait for the bots is not mentioned, so that the top bar does not flicker.
const NOTICEABLE_WAIT: Millis = 300;

pub struct Planning {
    editor: BoardEditor<Place>,
    /// Where the mouse button went down on an avatar.
    grabbed: Option<Place>,
    /// Where the pointer has dragged the avatar in hand.
    dragged: Option<Position>,
    hover: Option<Target>,
    scouted: Option<SeatId>,
    typed_place: Option<PlaceEntry>,
    /// In a practice game, the odds of the two boards on show.
    odds: LiveOdds,
    /// How long the last sale can still be undone.
    undo_left: Millis,
    recap: Option<Recap>,
    /// Whether the recap is shown in full, as it is until the first key of a round.
    shows_recap: bool,
    /// Whether the player has put the cursor where it is, in this round.
    cursor_is_deliberate: bool,
    /// The avatar that the player has chosen and bought for. That choice lasts into later rounds, until it is upgraded.
    being_built: Option<Piece>,
    /// The avatar for which the buy-all key has just asked for cards, until the game reports them.
    pub(super) bought_for: Option<Place>,
    /// Where an avatar is going after the field-or-bench key, until the game reports the move.
    toggled_to: Option<Place>,
    /// How long the table has been waiting for bots. None while it is not.
    waited_for_bots: Option<Millis>,
}

impl Default for Planning {
    fn default() -> Self {
        Self {
            editor: BoardEditor::at(Place::Bench(0)),
            grabbed: None,
            dragged: None,
            hover: None,
            scouted: None,
            typed_place: None,
            odds: LiveOdds::default(),
            undo_left: 0,
            recap: None,
            shows_recap: false,
            cursor_is_deliberate: false,
            being_built: None,
            bought_for: None,
            toggled_to: None,
            waited_for_bots: None,
        }
    }
}

impl Planning {
    pub fn begin_round(&mut self, table: TableView<'_>, recap: Option<Recap>) {
        let is_playing = table.me().is_playing();
        // Scouting ends with the round, but a spectator goes on following a player who is still in the game.
        let scouted = self.scouted.filter(|&seat| !is_playing && table.view().standing(seat).placement.is_none());
        let shows_recap = recap.is_some() && is_playing;
        let is_under_cursor = |piece: &Piece| table.me().at(self.editor.cursor) == Some(piece);
        let being_built = self.being_built.filter(|piece| self.cursor_is_deliberate && is_under_cursor(piece));
        *self = Self {
            being_built,
            cursor_is_deliberate: being_built.is_some(),
            editor: BoardEditor::at(self.editor.cursor),
            waited_for_bots: self.waited_for_bots,
            scouted,
            shows_recap,
            recap,
            ..Self::default()
        };
    }

    pub fn put_back(&mut self) {
        self.editor.let_go();
        self.grabbed = None;
        self.dragged = None;
        self.typed_place = None;
    }

    fn select(&mut self, place: Place) {
        self.editor.cursor = place;
        self.cursor_is_deliberate = true;
    }

    fn attention(&self) -> Attention {
        Attention { place: self.editor.chosen(), is_deliberate: self.cursor_is_deliberate || self.editor.is_holding() }
    }

    /// Moves the cursor and sets the timers for what has happened at the table.
    pub fn follow(&mut self, events: &[GameEvent], table: TableView<'_>) {
        self.waited_for_bots = table.waits_for_bots().then(|| self.waited_for_bots.unwrap_or(0));
        let toggled_to = self.toggled_to.take();
        let keeps_cursor = self.bought_for.take().is_some();
        for kind in own_events(events, table) {
            match kind {
                EventKind::Bought { at, .. } if !keeps_cursor => self.go_to_new_avatar(at),
                EventKind::Sold { .. } => self.undo_left = Millis::from(table.rules().game.undo_seconds) * 1000,
                EventKind::SaleUndone { at, .. } => {
                    self.undo_left = 0;
                    self.go_to_new_avatar(at);
                }
                EventKind::Moved { to, .. } if toggled_to == Some(to) => {
                    // With more to field, the cursor waits on the next one, so that the key can be pressed again.
                    let can_field_more = to.is_board() && table.me().has_board_room();
                    self.editor.cursor = match table.me().bench().last() {
                        Some(next) if can_field_more => next.at,
                        _ => to,
                    };
                }
                _ => {}
            }
            if matches!(kind, EventKind::Moved { .. } | EventKind::Arranged) {
                self.follow_avatar_being_built(table, kind == EventKind::Arranged);
            }
        }
        self.being_built = self.being_built.filter(|piece| table.me().pieces.contains(piece));
    }

    fn follow_avatar_being_built(&mut self, table: TableView<'_>, takes_cursor_along: bool) {
        let Some(before) = self.being_built else { return };
        let alike = table.me().board().iter().filter(|piece| piece.avatar == before.avatar);
        self.being_built = alike.min_by_key(|piece| piece.at != before.at).copied();
        if let Some(now) = self.being_built.filter(|_| takes_cursor_along && self.editor.cursor == before.at) {
            self.editor.cursor = now.at;
        }
    }

    fn go_to_new_avatar(&mut self, place: Place) {
        self.editor = BoardEditor::at(place);
        self.cursor_is_deliberate = false;
    }

    /// Whether the bots have been planning for long enough to say so.
    fn bots_are_slow(&self) -> bool {
        self.waited_for_bots.is_some_and(|waited| waited >= NOTICEABLE_WAIT)
    }

    /// Whether Esc has nothing here to cancel.
    pub fn is_idle(&self) -> bool {
        !self.editor.is_holding() && self.scouted.is_none()
    }

    pub fn advance(&mut self, elapsed: Millis) {
        self.undo_left = self.undo_left.saturating_sub(elapsed);
        self.waited_for_bots = self.waited_for_bots.map(|waited| waited.saturating_add(elapsed));
    }

    pub fn wake_in(&self) -> Option<Millis> {
        let undo_countdown = (self.undo_left > 0).then(|| until_next_second(self.undo_left));
        let bot_notice = self.waited_for_bots.filter(|_| !self.bots_are_slow()).map(|waited| NOTICEABLE_WAIT - waited);
        undo_countdown.into_iter().chain(bot_notice).min()
    }

    /// How the last fight went, in one line.
    pub fn last_result(&self) -> Option<StyledText> {
        self.recap.as_ref().map(Recap::summary)
    }

    pub fn answer(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) {
        self.odds.take(ticket, answer);
        if let Some(recap) = &mut self.recap
            && let Some(verdict) = recap.take_answer(ticket, answer, context)
        {
            context.note_under(recap.round(), verdict);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: TableView<'_>, overlay: Overlay) {
        view::draw(canvas, ui, table, self, overlay);
    }
}
