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
        let count = bosses.clone().count();
        if count == 0 {
            return None;
        }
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
    let mut lineup = Lineup::new();
    for placed in creatures {
        let Some(own) = own_hex(placed) else { continue };
        let hex = if rules.home().contains(own) { Some(own) } else { own.nearest(free).iter().next() };
        if let Some(hex) = hex {
            free = free.without(hex);
            lineup.push((hex, Fighter::Wild(placed.creature)));
        }
    }
    lineup
}
