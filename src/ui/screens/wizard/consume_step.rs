//! The wizard's second step: which avatars the upgrade uses up.

use std::cmp::Ordering;

use ratatui::layout::Rect;

use super::Wizard;
use crate::game::{ConsumedPlaces, Piece, SeatView};
use crate::ui::canvas::Canvas;
use crate::ui::context::{Context, UiState};
use crate::ui::keymap::Act;
use crate::ui::screens::drawing;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

impl Wizard {
    /// Every avatar that the upgrade could consume.
    fn candidates<'g>(&self, view: &SeatView<'g>) -> Vec<&'g Piece> {
        let Some(piece) = view.me().at(self.pending.at) else { return Vec::new() };
        piece.avatar.elements().flat_map(|element| view.me().candidates(piece, element)).collect()
    }

    /// The avatars that the player has marked, or until then those that the game would choose.
    pub(super) fn consumed(&self, view: &SeatView<'_>) -> ConsumedPlaces {
        let default = || view.me().check_consumed(view.rules(), view.me().at(self.pending.at)?, None).ok();
        self.pending.consume.clone().or_else(default).unwrap_or_default()
    }

    /// Whether there are more candidates than needed, and it matters which of them go.
    pub(super) fn has_choice_of_consumed(&self, view: &SeatView<'_>) -> bool {
        let candidates = self.candidates(view);
        let needed = view.copies_for(self.pending.avatar).unwrap_or(0);
        self.pending.avatar.elements().any(|element| {
            let of_element = candidates.iter().copied().filter(|piece| piece.avatar.main() == element);
            let (fielded, benched): (Vec<&Piece>, Vec<&Piece>) = of_element.partition(|piece| piece.at.is_board());
            match benched.len().cmp(&needed) {
                // Nobody consumes their squad while the bench would do.
                Ordering::Equal => false,
                Ordering::Greater => benched.iter().any(|piece| piece.avatar != benched[0].avatar),
                Ordering::Less => benched.len() + fielded.len() > needed,
            }
        })
    }

    /// The menu's first line goes on to the review. Each of the others marks or spares a candidate.
    pub(super) fn choose_consumed(&mut self, act: Act, view: &SeatView<'_>, context: &mut Context<'_>) {
        let candidates = self.candidates(view);
        self.menu.handle_key(act, candidates.len() + 1);
        let toggled = match act {
            Act::Confirm if self.menu.selected == 0 => return self.go_on(view, context),
            Act::Confirm | Act::Left | Act::Right => self.menu.selected.checked_sub(1),
            _ => act.slot(),
        };
        let Some(piece) = toggled.and_then(|index| candidates.get(index)) else { return };
        let mut consumed = self.consumed(view);
        if let Some(index) = consumed.iter().position(|&place| place == piece.at) {
            consumed.remove(index);
        } else if !consumed.is_full() {
            consumed.push(piece.at);
        }
        self.pending.consume = Some(consumed);
    }

    pub(super) fn draw_consume_step(&self, canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, view: &SeatView<'_>) {
        let consumed = self.consumed(view);
        let candidates = self.candidates(view);
        let needed = view.copies_for(self.pending.avatar).unwrap_or(0);
        let counts = self.pending.avatar.elements().map(|element| {
            let of_element = candidates.iter().filter(|piece| piece.avatar.main() == element);
            let marked = of_element.filter(|piece| consumed.contains(&piece.at)).count();
            let colour = if marked == needed { TextColour::Good } else { TextColour::Warning };
            styled::element(element).coloured(colour, format!(" {marked}/{needed}"))
        });
        let mut lines = vec![styled::bold(TextColour::Text, "Go on with these: ").and(styled::join(counts, ", "))];
        for (index, piece) in candidates.iter().enumerate() {
            let key = Act::SLOTS.get(index).map(|&act| ui.key(act)).unwrap_or_default();
            let is_marked = consumed.contains(&piece.at);
            let mark = if is_marked { styled::bold(TextColour::Gold, "[x] ") } else { styled::dim("[ ] ") };
            lines.push(key.pad(2).and(mark).and(describe(piece, canvas.theme.ascii)));
        }
        self.menu.draw(canvas, area, &lines);
    }
}

/// The place of a fielded avatar is in the warning colour.
fn describe(piece: &Piece, ascii: bool) -> StyledText {
    let colour = if piece.at.is_board() { TextColour::Warning } else { TextColour::Dim };
    let name = drawing::own_label(piece.avatar, ascii).text(format!(" {}", piece.avatar.role));
    name.coloured(colour, format!(" {}", drawing::whereabouts(piece.at)))
}
