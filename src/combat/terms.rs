//! The terms of one attack, and what dice make of them. The engine rolls on these, and every display reads the same.

use std::hint::select_unpredictable;

use super::effects::ListedEffects;
use crate::rules::{MOST_PASSIVE_EFFECTS, Points, RandomWord, Tick, WHOLE, named};

pub const D20: u8 = 20;
/// No single hit does more, whatever a rule file multiplies together.
pub(super) const MAX_DAMAGE: i64 = 10_000_000;

named!(RollMode, "roll" { Normal = "normal", Advantage = "advantage", Disadvantage = "disadvantage" });

/// Everything that decides one attack, short of the dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AttackTerms {
    pub attack_bonus: i32,
    pub armour_class: i32,
    pub dice_count: u8,
    pub dice_sides: u8,
    pub flat_damage: Points,
    /// Stars, profile and trait, in parts of [`WHOLE`].
    pub damage_scale: i32,
    /// Both counters, in parts of [`WHOLE`].
    pub counter: i32,
    pub crit_from: u8,
    /// In percent.
    pub crit_scale: i32,
    pub situation: Situation,
}

/// What positions, statuses, passives and overtime add to an attack's base terms.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Situation {
    pub attack_bonus: i32,
    pub armour_bonus: i32,
    pub damage_percent: i32,
    pub overtime_percent: i32,
    pub advantage: bool,
    pub disadvantage: bool,
    pub long_range: bool,
    pub target_stunned: bool,
    pub target_veiled: bool,
    /// For each compiled passive of the rules, how many copies apply.
    pub stacks: [u8; MOST_PASSIVE_EFFECTS],
    /// What augments, the twist and creatures' powers have added to the above, and to the base terms.
    pub effects: ListedEffects,
    /// The cooldown of the reaction that a miss would draw.
    pub reaction: Option<Tick>,
}

/// The dice of one attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Roll {
    /// The d20 that counts.
    pub face: u8,
    /// The other d20, which matters only with advantage or disadvantage.
    pub spare: u8,
    /// The sum of the damage dice.
    pub dice: Points,
}

impl AttackTerms {
    #[inline]
    pub fn mode(&self) -> RollMode {
        match (self.situation.advantage, self.situation.disadvantage) {
            (true, false) => RollMode::Advantage,
            (false, true) => RollMode::Disadvantage,
            _ => RollMode::Normal,
        }
    }

    /// The lowest face that hits. A 1 always misses and a 20 always hits.
    #[inline]
    pub fn needs(&self) -> u8 {
        let armour = self.armour_class + self.situation.armour_bonus;
        (armour - self.attack_bonus - self.situation.attack_bonus).clamp(2, D20.into()) as u8
    }

    #[inline]
    pub fn hits(&self, face: u8) -> bool {
        face >= self.needs()
    }

    #[inline]
    pub fn crits(&self, face: u8) -> bool {
        self.hits(face) & (face >= self.crit_from)
    }

    /// The damage of a hit with this sum on the damage dice.
    #[inline]
    pub fn damage(&self, dice: Points, crit: bool) -> Points {
        let whole = WHOLE as u64;
        let scale = self.damage_scale as u64 * self.counter as u64 / whole;
        let bonuses = (100 + self.situation.damage_percent) as u64 * (100 + self.situation.overtime_percent) as u64;
        let scale = (scale * bonuses / whole).min(u32::MAX.into());
        let crit_scale = if crit { self.crit_scale as u64 } else { 100 };
        // Adding half of the divisor rounds to the nearest point.
        let damage = ((dice + self.flat_damage) as u64 * (scale * crit_scale) + whole * 50) / (whole * 100);
        damage.min(MAX_DAMAGE as u64) as Points
    }

    #[inline]
    pub(super) fn roll(&self, mut word: RandomWord) -> Roll {
        let first = word.die(D20);
        let second = word.die(D20);
        let Situation { advantage, disadvantage, .. } = self.situation;
        // The processor cannot predict which die counts, so this has no branch.
        let second_counts = (advantage != disadvantage) & ((second > first) == advantage);
        let (face, spare) = select_unpredictable(second_counts, (second, first), (first, second));
        let mut dice = 0;
        for _ in 0..self.dice_count {
            dice += Points::from(word.die(self.dice_sides));
        }
        Roll { face, spare, dice }
    }
}
