//! The creatures that everybody fights: those of the opening rounds, and the bosses.

use super::Game;
use super::piece::Lineup;
use crate::combat::{Hex, HexSet};
use crate::rules::schema::{Boss, PlacedCreature};
use crate::rules::{Dice, Fighter, Purpose, Rules};

impl Game {
    /// The boss of a round. The seed picks one of those that the rules give it.
    pub fn boss_of(&self, round: u32) -> Option<&Boss> {
        let mut bosses = self.rules.wilds.bosses.values().filter(|boss| boss.round == round);
        let count = Some(bosses.clone().count()).filter(|&count| count > 0)?;
        bosses.nth(Dice::new(self.seed, Purpose::Boss, [round, 0, 0]).below(count))
    }

    /// This round's creatures, as their own side would see them.
    pub(super) fn wilds(&self) -> Lineup {
        let opening = self.rules.wilds.rounds.get(self.round as usize - 1);
        let creatures = opening.or_else(|| self.boss_of(self.round).map(|boss| &boss.creatures));
        creatures.map_or_else(Lineup::new, |creatures| lineup_of(&self.rules, creatures))
    }
}

/// Creatures on their hexes. One whose hex is a rock takes the nearest that is free.
fn lineup_of(rules: &Rules, creatures: &[PlacedCreature]) -> Lineup {
    let own_hex = |placed: &PlacedCreature| Hex::new(placed.column - 1, placed.row - 1);
    let mut free = rules.home() - creatures.iter().filter_map(own_hex).collect::<HexSet>();
    let place = |placed: &PlacedCreature| {
        let own = own_hex(placed)?;
        let hex = if rules.home().contains(own) { own } else { own.nearest(free).iter().next()? };
        free = free.without(hex);
        Some((hex, Fighter::Wild(placed.creature)))
    };
    creatures.iter().filter_map(place).collect()
}
