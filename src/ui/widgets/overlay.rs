//! Maps laid over the board. Each has a legend, and reads as characters with or without colour.

use super::board::{HexBackgrounds, column_letter};
use super::effects::streak;
use crate::combat::{Action, Fight, Group, HeatMap, Hex, HexSet, Unit, UnitId};
use crate::rules::named;
use crate::ui::canvas::Canvas;
use crate::ui::layout::{Grid, middle};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{HOTTEST, TextColour, Tint};

named!(
    #[derive(Default)]
    Overlay, "overlay" { #[default] Off = "off", Range = "range", Threat = "threat", Healing = "healing", Targets = "targets" }
);

/// From the faintest band of a heat map to the strongest.
pub const RAMP: [char; HOTTEST as usize + 1] = [':', '+', '*', '#', '@'];

/// A fight under an overlay, from one side's end of the board.
pub struct OverlayView<'a> {
    pub overlay: Overlay,
    pub fight: &'a Fight<'a>,
    pub selected: Option<UnitId>,
    pub viewer: Group,
}

impl OverlayView<'_> {
    fn seen(&self, hex: Hex) -> Hex {
        hex.turned_if(self.viewer.faces_down())
    }

    /// Whom the map is for: the selected unit, or else the viewer's frailest.
    fn subject(&self) -> Option<UnitId> {
        let frailest =
            || self.fight.living().min_by_key(|(_, unit)| (unit.group != self.viewer, unit.stats.life, unit.start));
        self.selected.filter(|&id| self.fight[id].is_alive()).or_else(|| frailest().map(|(id, _)| id))
    }

    /// Lays the overlay on the board, under the units, and returns its legend.
    pub fn lay_on(&self, backgrounds: &mut HexBackgrounds) -> Option<StyledText> {
        if self.overlay == Overlay::Off {
            return None;
        }
        let Some(id) = self.subject() else { return Some(styled::dim("The overlay needs a unit on the board.")) };
        let name = |map: &str| styled::bold(TextColour::Text, format!("{map} {}  ", self.seen(self.fight[id].hex)));
        Some(match self.overlay {
            Overlay::Threat => {
                let map = self.fight.threat_map(id);
                name("Threat to").and(self.heat(backgrounds, id, &map, Tint::Heat, "damage"))
            }
            Overlay::Healing => {
                let map = self.fight.heal_map(id);
                name("Healing for").and(self.heat(backgrounds, id, &map, Tint::HealingHeat, "life"))
            }
            Overlay::Targets => styled::bold(TextColour::Text, "Targets  ").and(self.path(backgrounds, id)),
            Overlay::Range | Overlay::Off => name("Range of").and(self.range(backgrounds, &self.fight[id])),
        })
    }

    /// Numbers the steps of a unit's path if any unit is selected, and returns the legend.
    fn path(&self, backgrounds: &mut HexBackgrounds, subject: UnitId) -> StyledText {
        let aim = self.selected.and_then(|_| self.fight.aim(subject));
        let path = aim.map(|aim| aim.path).unwrap_or_default();
        for (step, hex) in (1_u8..).zip(path) {
            backgrounds.tint(self.seen(hex), Tint::Reach);
            backgrounds.mark(self.seen(hex), styled::coloured(TextColour::Warning, format!("•{step}")));
        }
        styled::text("→d5 is whom that unit goes for; ")
            .coloured(TextColour::Warning, "•1")
            .text(" is the selected one's path")
    }

    /// Marks the hexes that a unit can attack or heal, and returns the legend.
    fn range(&self, backgrounds: &mut HexBackgrounds, unit: &Unit) -> StyledText {
        let mut legend = Vec::new();
        for zone in zones(unit) {
            let mark = styled::coloured(zone.colour, zone.mark);
            for hex in zone.hexes.iter().map(|hex| self.seen(hex)) {
                backgrounds.tint(hex, zone.tint);
                backgrounds.mark(hex, mark.clone());
            }
            legend.push(mark.text(format!(" {}", zone.meaning)));
        }
        styled::join(legend, "  ")
    }

    /// Marks each hex with its value in a map, and returns the legend. `quantity` is what the map counts per second.
    fn heat(
        &self,
        backgrounds: &mut HexBackgrounds,
        subject: UnitId,
        map: &HeatMap,
        tint: fn(u8) -> Tint,
        quantity: &str,
    ) -> StyledText {
        for hex in Hex::all() {
            if let Some(band) = map.band(hex, RAMP.len()) {
                backgrounds.tint(self.seen(hex), tint(band as u8));
                backgrounds.mark(self.seen(hex), styled::text(format!("{}{:.0}", RAMP[band], map.value(hex))));
            }
        }
        if map.peak() == 0.0 {
            return styled::dim("None anywhere.");
        }
        let here = self.fight[subject].hex;
        let source = match map.largest(here) {
            Some((id, _)) => format!(", most from {}", self.seen(self.fight[id].hex)),
            None => String::new(),
        };
        let scale = format!("{quantity}/s from {} (low) to {} ({:.0}). ", RAMP[0], RAMP[RAMP.len() - 1], map.peak());
        styled::dim(scale).text(format!("Here {:.0}{source}", map.value(here)))
    }

    /// Draws what goes over the units.
    pub fn annotate(&self, canvas: &mut Canvas<'_>, grid: &Grid) {
        if self.overlay != Overlay::Targets {
            return;
        }
        for (id, unit) in self.fight.living() {
            let hex = self.seen(unit.hex);
            let body = grid.body(hex);
            let colour = TextColour::of_side(!self.fight.are_enemies(self.viewer, unit.group));
            let label = match self.fight.aim(id) {
                Some(aim) => {
                    let spot = self.seen(self.fight[aim.target].hex);
                    format!(" {}{spot} ", streak(middle(body), grid.centre(spot)))
                }
                None => "stuck".to_owned(),
            };
            canvas.put_around(middle(body).x, body.bottom(), &styled::bold(colour, label));
            // In the bottom row the label covers its column's letter. A small hex has no room to write that again.
            if hex.turned_if(grid.turned).row() == 0 && !grid.is_small() {
                canvas.put(middle(body).x - 3, body.bottom(), &styled::dim(column_letter(hex)));
            }
        }
    }
}

/// The selected avatar's reach, in faint marks. It tints nothing, since it changes with every cursor key. Long
/// range is marked only where the enemy starts.
pub fn reach(backgrounds: &mut HexBackgrounds, unit: &Unit) {
    let own_half = if HexSet::HOME.contains(unit.hex) { HexSet::HOME } else { HexSet::ALL - HexSet::HOME };
    for zone in zones(unit) {
        let marked = if zone.tint == Tint::LongReach { zone.hexes - own_half } else { zone.hexes };
        for hex in marked.iter() {
            backgrounds.mark(hex, styled::coloured(zone.colour, zone.faint_mark));
        }
    }
}

/// The hexes that a unit reaches in one way.
struct Zone {
    hexes: HexSet,
    tint: Tint,
    colour: TextColour,
    mark: char,
    faint_mark: char,
    meaning: String,
}

/// A later zone lies over an earlier one.
fn zones(unit: &Unit) -> Vec<Zone> {
    let attack = unit.reach(Action::Attack);
    let ability = unit.reach(Action::Ability);
    let mut zones = vec![Zone {
        hexes: attack.in_normal_range().without(unit.hex),
        tint: Tint::Reach,
        colour: TextColour::Warning,
        mark: '#',
        faint_mark: '•',
        meaning: format!("attacks within {}", attack.normal_range),
    }];
    if attack.range > attack.normal_range {
        zones.push(Zone {
            hexes: attack.in_range() - attack.in_normal_range(),
            tint: Tint::LongReach,
            colour: TextColour::Warning,
            mark: 'o',
            faint_mark: '·',
            meaning: format!("within {}, at disadvantage", attack.range),
        });
    }
    if ability.heals() {
        zones.push(Zone {
            hexes: ability.in_range().without(unit.hex),
            tint: Tint::Healing,
            colour: TextColour::Good,
            mark: '+',
            faint_mark: '+',
            meaning: format!("heals within {}", ability.range),
        });
    }
    zones
}
