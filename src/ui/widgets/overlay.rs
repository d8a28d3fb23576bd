//! Maps laid over the board. Each reads as characters, with or without colour.

use super::board::Floor;
use crate::combat::{Action, Fight, Group, Hex, Unit, UnitId};
use crate::rules::named;
use crate::ui::canvas::Canvas;
use crate::ui::layout::Grid;
use crate::ui::rich::{self, Rich};
use crate::ui::theme::{Ink, Tint};

named!(#[derive(Default)] Overlay, "overlay" { #[default] Off = "off", Range = "range" });

impl Overlay {
    /// Whether it tints every hex, those under units too.
    pub fn is_map(self) -> bool {
        self != Self::Off
    }

    /// Lays the overlay for `subject` on the floor, as `viewer` sees the board, and returns its legend.
    pub fn spread(self, floor: &mut Floor, fight: &Fight<'_>, subject: Option<UnitId>, viewer: Group) -> Option<Rich> {
        let unit = &fight[subject?];
        self.is_map().then(|| range(floor, unit, |hex| hex.turned_if(viewer.faces_down()), ['#', 'o', '+']))
    }

    pub fn annotate(self, _: &mut Canvas<'_>, _: &Grid, _: &Fight<'_>, _: Option<UnitId>, _: Group) {}
}

/// The selected avatar's reach, quietly: orange for its attack, green for its healing.
pub fn reach(floor: &mut Floor, unit: &Unit) {
    range(floor, unit, |hex| hex, ['•', '·', '+']);
}

fn range(floor: &mut Floor, unit: &Unit, seen: impl Fn(Hex) -> Hex, [near, far, heal]: [char; 3]) -> Rich {
    let (attack, ability) = (unit.layer(Action::Attack), unit.layer(Action::Ability));
    let zones = [
        (attack.range > attack.normal_range, attack.in_range(), Tint::LongReach, rich::ink(Ink::Warning, far)),
        (true, attack.in_normal_range(), Tint::Reach, rich::ink(Ink::Warning, near)),
        (ability.heals(), ability.in_range(), Tint::Healing, rich::ink(Ink::Good, heal)),
    ];
    for (_, hexes, tint, mark) in zones.iter().filter(|zone| zone.0) {
        for hex in hexes.without(unit.hex).iter().map(&seen) {
            floor.tint(hex, *tint);
            floor.mark(hex, mark.clone());
        }
    }
    let keys = [
        format!(" long range {}, at disadvantage", attack.range),
        format!(" attacks within {}", attack.normal_range),
        format!(" heals within {}", ability.range),
    ];
    let legend =
        [1, 0, 2].into_iter().filter(|&zone| zones[zone].0).map(|zone| zones[zone].3.clone().text(&keys[zone]));
    rich::bold(Ink::Text, format!("Range of {}  ", seen(unit.hex))).and(rich::join(legend, "  "))
}
