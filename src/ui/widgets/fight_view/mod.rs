//! A fight on the board, with the panels that explain it.

mod panels;
mod selection;

use std::cmp::Ordering;

use ratatui::layout::Rect;

pub use selection::unit_towards;

use super::board::{self, HexBackgrounds};
use super::effects::{Effects, Fading};
use super::floaters;
use super::icon::{Badge, UnitIcon};
use super::overlay::{Overlay, OverlayView};
use super::terrain::Terrain;
use crate::combat::{Fight, Group, Hex, Unit, UnitId};
use crate::game::Place;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::layout::{Grid, middle};
use crate::ui::playback::Playback;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// One moment of a fight, as its viewer sees it.
pub struct FightView<'a> {
    pub playback: &'a Playback,
    pub fight: &'a Fight<'a>,
    pub selected: Option<UnitId>,
    pub overlay: Overlay,
    /// Whether to draw only how things stand, without anything that moves or flashes.
    pub reduced_motion: bool,
}

impl FightView<'_> {
    pub fn is_own(&self, group: Group) -> bool {
        !self.fight.are_enemies(self.playback.viewer, group)
    }

    pub fn icon(&self, unit: &Unit) -> UnitIcon {
        let badge = unit.statuses(self.fight.tick()).next().map(|(status, _)| Badge::Status(status));
        UnitIcon { badge, ..UnitIcon::new(unit.fighter, self.is_own(unit.group)) }
    }

    pub fn terrain(&self) -> Terrain<'_> {
        Terrain::of(self.fight.rules(), &self.playback.setup, self.playback.viewer)
    }

    /// What is special about the hex that the selected unit stands on.
    pub fn ground_under_selected(&self, width: u16) -> Option<StyledText> {
        let unit = &self.fight[self.selected?];
        self.terrain().describe(self.playback.seen(unit.hex), width)
    }

    /// Draws the board and returns the overlay's legend.
    pub fn draw(&self, canvas: &mut Canvas<'_>, grid: &Grid) -> Option<StyledText> {
        let playback = self.playback;
        let fight = self.fight;
        let effects = Effects::new(playback, fight, grid, !self.reduced_motion);
        let mut backgrounds = HexBackgrounds::default();
        let overlay_view =
            OverlayView { overlay: self.overlay, fight, selected: self.selected, viewer: playback.viewer };
        let legend = overlay_view.lay_on(&mut backgrounds);
        self.terrain().lay_on(&mut backgrounds, self.overlay != Overlay::Off);
        let is_animated = !self.reduced_motion && self.overlay == Overlay::Off;
        if is_animated {
            effects.flash(&mut backgrounds);
        }
        for (_, unit) in fight.living() {
            backgrounds.occupy(grid, playback.seen(unit.hex), self.icon(unit).side_tint());
        }
        board::draw(canvas, grid, &backgrounds);
        if !self.reduced_motion {
            self.draw_fallen(canvas, &effects);
        }
        if is_animated {
            if !grid.is_small() {
                for (id, _) in fight.living() {
                    self.draw_facing(canvas, grid, id, effects.body(id));
                }
            }
            effects.draw(canvas);
            floaters::draw(canvas, &effects);
        }
        self.draw_living(canvas, &effects);
        overlay_view.annotate(canvas, grid);
        if let Some(id) = self.selected.filter(|&id| fight[id].is_alive()) {
            board::bracket(canvas, effects.body(id), ['[', ']'], TextColour::Gold);
        }
        legend
    }

    fn draw_living(&self, canvas: &mut Canvas<'_>, effects: &Effects<'_>) {
        let mana_at = (!self.reduced_motion).then_some(self.fight.tick());
        for (id, unit) in self.fight.living() {
            let body = effects.body(id);
            if self.playback.has_begun() {
                self.icon(unit).draw_fighting(canvas, body, unit, mana_at);
            } else {
                self.icon(unit).draw_standing(canvas, body);
            }
            canvas.claim(body, Target::Place(Place::Board(self.playback.seen(unit.hex))));
        }
    }

    /// A fallen unit fades to a cross, unless another has taken its hex.
    fn draw_fallen(&self, canvas: &mut Canvas<'_>, effects: &Effects<'_>) {
        for Fading { id, is_only_a_mark } in effects.fading() {
            let unit = &self.fight[id];
            if self.fight.unit_at(unit.hex).is_some() {
                continue;
            }
            let body = effects.body(id);
            if is_only_a_mark {
                canvas.put_around(middle(body).x, middle(body).y, &styled::dim('×'));
            } else {
                UnitIcon { faded: true, badge: None, ..self.icon(unit) }.draw(canvas, body);
            }
        }
    }

    /// A mark on the edge of its hex that a unit faces.
    fn draw_facing(&self, canvas: &mut Canvas<'_>, grid: &Grid, id: UnitId, body: Rect) {
        let Some(aim) = self.fight.aim(id) else { return };
        let spot = |hex: Hex| grid.centre(self.playback.seen(hex));
        let from = spot(self.fight[id].hex);
        let to = spot(self.fight[aim.target].hex);
        let ([up, level, down], x) =
            if to.x < from.x { (['⌜', '‹', '⌞'], body.x - 1) } else { (['⌝', '›', '⌟'], body.right()) };
        let (glyph, y) = match to.y.cmp(&from.y) {
            Ordering::Less => (up, body.y),
            Ordering::Equal => (level, middle(body).y),
            Ordering::Greater => (down, body.bottom() - 1),
        };
        let colour = TextColour::of_side(self.is_own(self.fight[id].group));
        canvas.put(x, y, &styled::coloured(colour, glyph));
    }
}
