//! Maps laid over the board. Each has a legend, and reads as characters with or without colour.

use super::board::Floor;
use super::effects::streak;
use crate::combat::{Action, Fight, Group, HeatMap, Hex, Unit, UnitId};
use crate::rules::named;
use crate::ui::canvas::Canvas;
use crate::ui::layout::{Grid, middle};
use crate::ui::rich::{self, Rich};
use crate::ui::theme::{HOTTEST, Ink, Tint};

named!(
    #[derive(Default)]
    Overlay, "overlay" { #[default] Off = "off", Range = "range", Threat = "threat", Healing = "healing", Targets = "targets" }
);

/// From the faintest band of a heat map to the strongest.
pub const RAMP: [char; HOTTEST as usize + 1] = [':', '+', '*', '#', '@'];

/// A fight under an overlay, from one side's end of the board.
pub struct Lens<'a> {
    pub overlay: Overlay,
    pub fight: &'a Fight<'a>,
    pub selected: Option<UnitId>,
    pub viewer: Group,
}

impl Overlay {
    /// Whether it tints hexes, those under units too.
    pub fn is_map(self) -> bool {
        matches!(self, Self::Range | Self::Threat | Self::Healing)
    }
}

impl Lens<'_> {
    fn seen(&self, hex: Hex) -> Hex {
        hex.turned_if(self.viewer.faces_down())
    }

    /// Whom the map is for: the selected unit, or else the viewer's frailest.
    fn subject(&self) -> Option<UnitId> {
        let frailest =
            || self.fight.living().min_by_key(|(_, unit)| (unit.group != self.viewer, unit.stats.life, unit.start));
        self.selected.filter(|&id| self.fight[id].is_alive()).or_else(|| frailest().map(|(id, _)| id))
    }

    /// Lays the overlay on the floor, and returns its legend.
    pub fn spread(&self, floor: &mut Floor) -> Option<Rich> {
        let subject = (self.overlay != Overlay::Off).then(|| self.subject())?;
        let Some(id) = subject else { return Some(rich::dim("The overlay needs a unit on the board.")) };
        let name = |map: &str| rich::bold(Ink::Text, format!("{map} {}  ", self.seen(self.fight[id].hex)));
        Some(match self.overlay {
            Overlay::Threat => {
                name("Threat to").and(self.heat(floor, id, &self.fight.threat_map(id), Tint::Heat, "damage"))
            }
            Overlay::Healing => {
                name("Healing for").and(self.heat(floor, id, &self.fight.heal_map(id), Tint::Balm, "life"))
            }
            Overlay::Targets => {
                for (step, hex) in
                    (1..).zip(self.selected.and_then(|_| self.fight.aim(id)).into_iter().flat_map(|aim| aim.path))
                {
                    floor.tint(self.seen(hex), Tint::Reach);
                    floor.mark(self.seen(hex), rich::ink(Ink::Warning, format!("•{}", step as u8)));
                }
                rich::bold(Ink::Text, "Targets  ")
                    .text("→d5 is whom that unit goes for; ")
                    .ink(Ink::Warning, "•1")
                    .text(" is the selected one's path")
            }
            Overlay::Range | Overlay::Off => {
                name("Range of").and(range(floor, &self.fight[id], |hex| self.seen(hex), ['#', 'o', '+']))
            }
        })
    }

    fn heat(&self, floor: &mut Floor, subject: UnitId, map: &HeatMap, tint: fn(u8) -> Tint, unit: &str) -> Rich {
        for hex in Hex::all() {
            if let Some(band) = map.band(hex, RAMP.len()) {
                floor.tint(self.seen(hex), tint(band as u8));
                floor.mark(self.seen(hex), rich::text(format!("{}{:.0}", RAMP[band], map.value(hex))));
            }
        }
        if map.peak() == 0.0 {
            return rich::dim("None anywhere.");
        }
        let here = self.fight[subject].hex;
        let source = map
            .largest(here)
            .map_or_else(String::new, |(id, _)| format!(", most from {}", self.seen(self.fight[id].hex)));
        let scale = format!("{unit}/s from {} (low) to {} ({:.0}). ", RAMP[0], RAMP[RAMP.len() - 1], map.peak());
        rich::dim(scale).text(format!("Here {:.0}{source}", map.value(here)))
    }

    /// Draws what goes over the units.
    pub fn annotate(&self, canvas: &mut Canvas<'_>, grid: &Grid) {
        for (id, unit) in self.fight.living().filter(|_| self.overlay == Overlay::Targets) {
            let body = grid.body(self.seen(unit.hex));
            let ink = if self.fight.are_enemies(self.viewer, unit.group) { Ink::Foe } else { Ink::Friend };
            let label = self.fight.aim(id).map_or_else(
                || "stuck".to_owned(),
                |aim| {
                    let spot = self.seen(self.fight[aim.target].hex);
                    format!(" {}{spot} ", streak(middle(body), grid.centre(spot)))
                },
            );
            canvas.put_around(middle(body).x, body.bottom(), &rich::bold(ink, label));
        }
    }
}

/// The selected avatar's reach, quietly: orange for its attack, green for its healing.
pub fn reach(floor: &mut Floor, unit: &Unit) {
    range(floor, unit, |hex| hex, ['•', '·', '+']);
}

fn range(floor: &mut Floor, unit: &Unit, seen: impl Fn(Hex) -> Hex, [near, far, heal]: [char; 3]) -> Rich {
    let attack = unit.layer(Action::Attack);
    let ability = unit.layer(Action::Ability);
    let mut legend = Vec::new();
    let mut zone = |hexes: crate::combat::HexSet, tint: Tint, mark: Rich, meaning: String| {
        for hex in hexes.without(unit.hex).iter().map(&seen) {
            floor.tint(hex, tint);
            floor.mark(hex, mark.clone());
        }
        legend.push(mark.text(meaning));
    };
    zone(
        attack.in_normal_range(),
        Tint::Reach,
        rich::ink(Ink::Warning, near),
        format!(" attacks within {}", attack.normal_range),
    );
    if attack.range > attack.normal_range {
        let meaning = format!(" within {}, at disadvantage", attack.range);
        zone(attack.in_range() - attack.in_normal_range(), Tint::LongReach, rich::ink(Ink::Warning, far), meaning);
    }
    if ability.heals() {
        zone(ability.in_range(), Tint::Healing, rich::ink(Ink::Good, heal), format!(" heals within {}", ability.range));
    }
    rich::join(legend, "  ")
}
