//! A unit boiled down to two numbers: the damage that it deals, and the damage that it can take.

use crate::combat::fight::Fight;
use crate::combat::terms::D20;
use crate::combat::traits::Traits;
use crate::combat::unit::Unit;
use crate::rules::effects::Mechanism;
use crate::rules::{Avatar, Fighter, Rules, Stats, TICKS_PER_SECOND};

/// Far above any real offence or defence, and low enough that no product overflows.
const CEILING: i64 = 1 << 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct UnitRating {
    /// Damage a second.
    pub offence: i64,
    /// Effective life.
    pub defence: i64,
}

impl UnitRating {
    /// A unit's offence before counters, and its defence. AC lengthens life, so offence counts every attack as a hit.
    pub(super) fn of(rules: &Rules, traits: &Traits, fighter: Fighter, stats: &Stats) -> Self {
        let cast = rules.cast_worth(fighter);
        let attack_time = i64::from(stats.attack_time.max(100));
        let turns_in_1000_seconds = 100_000 * i64::from(TICKS_PER_SECOND) / attack_time;
        let mana_per_turn =
            i64::from(cast.mana_per_turn * stats.mana_scale) + i64::from(stats.mana_flow) * attack_time / 100;
        let casts_in_1000_turns = 1000 * mana_per_turn / (mana_per_turn + i64::from(stats.mana_to_cast));

        let per_attack = worth_of_attack(stats);
        let per_cast = i64::from(stats.damage(cast.damage)) + per_attack * i64::from(cast.attacks_won) / 100;
        let per_turn = ((1000 - casts_in_1000_turns) * per_attack + casts_in_1000_turns * per_cast.min(CEILING)) / 1000;
        let offence = (per_turn * turns_in_1000_seconds / 1000).min(CEILING);
        let correction = fighter.avatar().map_or(0, |avatar| fitted_correction(rules, traits, avatar));
        let corrected_offence = offence * i64::from((100 + correction).max(1)) / 100;

        let support_in_1000_seconds =
            i64::from(stats.power(cast.support)) * casts_in_1000_turns * turns_in_1000_seconds / 1000;
        let support = support_in_1000_seconds * i64::from(rules.estimate.horizon_ms) / 1_000_000;
        let defence = effective_life(rules, fighter, stats, support);
        Self { offence: corrected_offence.min(CEILING), defence: defence.clamp(1, CEILING) }
    }

    /// With the effects on damage dealt and taken that act for a unit as the fight begins.
    pub(super) fn with_effects(self, opening: &Fight<'_>, unit: &Unit) -> Self {
        let dealt = opening.total_now(unit, Mechanism::Damage);
        let taken = opening.total_now(unit, Mechanism::DamageTaken);
        Self {
            offence: (self.offence * i64::from(100 + dealt) / 100).min(CEILING),
            defence: (self.defence * 100 / i64::from(100 + taken)).clamp(1, CEILING),
        }
    }

    pub(super) fn with_offence_scaled(self, millionths: i32) -> Self {
        Self { offence: (self.offence * i64::from(millionths) / 1_000_000).min(CEILING), ..self }
    }
}

/// The mean damage of a hit, with crits. A slow counts as that much more damage.
fn worth_of_attack(stats: &Stats) -> i64 {
    // Each of these is in percent, summed over the faces of the d20.
    let plain = 100 * i64::from(D20);
    let crits = i64::from(D20 + 1 - stats.crit_from) * i64::from(stats.crit_scale - 100);
    let slows = i64::from(D20) * i64::from(stats.slow_on_hit);
    i64::from(stats.mean_hit()) * (plain + crits + slows) / plain
}

/// Life, shield and the `support` of its own casts, stretched by the attacks that miss.
fn effective_life(rules: &Rules, fighter: Fighter, stats: &Stats, support: i64) -> i64 {
    let faces = i32::from(D20);
    let faces_that_hit = (faces + 1 - stats.armour_class + rules.estimate.attack_bonus).clamp(1, faces - 1);
    let toughness = 100 + fighter.avatar().map_or(0, |avatar| rules.estimate.defence_percent[avatar.role]);
    let life = i64::from(stats.life + stats.starting_shield) + support;
    life * i64::from(faces * toughness) / i64::from(faces_that_hit * 100)
}

/// The percentage on an avatar's offence that brings the estimate close to the full engine.
fn fitted_correction(rules: &Rules, traits: &Traits, avatar: Avatar) -> i32 {
    let model = &rules.estimate;
    let for_traits: i32 =
        avatar.elements().map(|element| traits.tier(rules, element) as i32 * model.tier_percent[element]).sum();
    model.role_percent[avatar.role]
        + model.star_percent[avatar.stars() - 1]
        + model.main_percent[avatar.main()]
        + for_traits
}
