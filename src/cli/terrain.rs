//! The rocks and marked hexes on a printed board.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::json_names::json_name;
use crate::combat::{Fight, Hex, HexSet, Setup, UnitId, squad_effects};

const ROCK: char = 'R';
const MARK: char = '>';

pub struct Terrain {
    rocks: HexSet,
    /// By the name of the augment, twist or power that marks them.
    marked: BTreeMap<String, HexSet>,
}

impl Terrain {
    /// With the marked hexes that matter to one unit.
    pub fn for_unit(fight: &Fight<'_>, setup: &Setup, id: UnitId) -> Self {
        let rules = fight.rules();
        let unit = &fight[id];
        let effects = squad_effects(rules, &setup.augments[unit.group]).chain(rules.effects_of_body(unit.stats.body));
        let mut marked = BTreeMap::<String, HexSet>::new();
        for effect in effects.map(|effect| rules.effect(effect)) {
            let hexes = effect.hexes_for(unit.group);
            if effect.is_for(unit.fighter) && !hexes.is_empty() {
                *marked.entry(rules.source_name(effect.source).into()).or_default() |= hexes;
            }
        }
        Self { rocks: rules.rocks(), marked }
    }

    /// The two characters of a hex that would otherwise show `glyph`.
    pub fn cell(&self, hex: Hex, glyph: char) -> [char; 2] {
        let is_marked = self.marked.values().any(|hexes| hexes.contains(hex));
        [if is_marked { MARK } else { ' ' }, if self.rocks.contains(hex) { ROCK } else { glyph }]
    }

    pub fn legend(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.rocks.is_empty() {
            lines.push(format!("{ROCK}  a rock, which nobody can enter"));
        }
        for (name, &hexes) in &self.marked {
            lines.push(format!("{MARK}  marked by {name}: {}", names(hexes).join(", ")));
        }
        lines
    }

    /// Adds `rocks` and `marked` to a JSON object, unless the board is plain.
    pub fn add_to(&self, fields: &mut Value) {
        if !self.rocks.is_empty() || !self.marked.is_empty() {
            fields["rocks"] = json!(names(self.rocks));
            fields["marked"] = self.marked.iter().map(|(name, &hexes)| (json_name(name), names(hexes))).collect();
        }
    }
}

fn names(hexes: HexSet) -> Vec<String> {
    hexes.iter().map(|hex| hex.to_string()).collect()
}
