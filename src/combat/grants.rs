//! Which effects of augments, the twist and creatures' powers each unit gets as a fight begins, and what the fixed
//! ones do to its numbers.

use std::ops::Range;

use enum_map::EnumMap;

use super::census::Census;
use super::hex::{Hex, HexSet};
use super::setup::Group;
use super::unit::Unit;
use crate::rules::effects::{Count, Mechanism};
use crate::rules::powers::{CompiledEffect, EffectId};
use crate::rules::{Fighter, Points, Rules, Slug};

/// However a rule file stacks its effects, no amount goes beyond these. Within them no arithmetic overflows.
pub(super) const LEAST_AMOUNT: i32 = -90;
pub(super) const MOST_AMOUNT: i32 = 1000;

/// An effect that one unit has.
#[derive(Debug, Clone, Copy)]
pub(super) struct Grant {
    pub effect: EffectId,
    pub mechanism: Mechanism,
    /// Already multiplied by its count, unless that is a live one.
    pub amount: i32,
    /// Its hexes, as they lie for this unit's side.
    pub hexes: HexSet,
    /// Whether it always acts with its whole amount, so that nothing need be counted.
    pub is_steady: bool,
    /// Whether an effect that acts once has done so.
    pub is_spent: bool,
    /// Whether an event has named its source for this unit.
    pub is_announced: bool,
}

/// Where a unit's grants are in the fight's list, and which mechanisms are among them.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Grants {
    pub mechanisms: Mechanisms,
    pub start: u16,
    pub len: u16,
}

impl Grants {
    #[inline]
    pub fn indices(self) -> Range<usize> {
        usize::from(self.start)..usize::from(self.start + self.len)
    }
}

/// One bit for each mechanism.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Mechanisms(u32);

impl Mechanisms {
    pub const fn of(mechanisms: &[Mechanism]) -> Self {
        match mechanisms {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn has(self, mechanism: Mechanism) -> bool {
        self.0 >> mechanism as u32 & 1 != 0
    }
}

/// So many percent of a number, without overflow.
pub(super) fn percent_of(number: i32, percent: i32) -> i32 {
    (i64::from(number) * i64::from(percent) / 100).clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl CompiledEffect {
    /// Its hexes for a side.
    pub fn hexes_for(&self, group: Group) -> HexSet {
        let home = HexSet::of_home_bits(self.hexes);
        match (self.is_on_both_halves, group.faces_down()) {
            (true, _) => home | home.turned(),
            (false, true) => home.turned(),
            (false, false) => home,
        }
    }
}

impl Census {
    /// The effect as this unit gets it. None if it is not for the unit, or comes to nothing.
    pub(super) fn grant(&self, rules: &Rules, id: EffectId, hex: Hex, fighter: Fighter) -> Option<Grant> {
        let effect = rules.effect(id);
        if !effect.is_for(fighter) {
            return None;
        }
        let hexes = effect.hexes_for(self.group);
        let count = |count: Count| self.count(count, hex, fighter, hexes).unwrap_or(0);
        let times = if effect.per.is_live() { 1 } else { count(effect.per) };
        let holds = times > 0 && effect.fixed_bounds.iter().all(|(asked, bounds)| bounds.contains(&count(*asked)));
        let amount = (effect.amount * times).clamp(LEAST_AMOUNT, MOST_AMOUNT);
        let mechanism = effect.mechanism;
        let is_steady = mechanism.has_amount() && !effect.per.is_live() && effect.live_bounds.is_empty();
        holds.then_some(Grant { effect: id, mechanism, amount, hexes, is_steady, is_spent: false, is_announced: false })
    }

    /// Gives a unit the `shared` effects and those of its body, by adding them to `grants`,
    /// and changes its numbers by those that act as the fight begins.
    pub fn grant_effects(&self, rules: &Rules, unit: &mut Unit, shared: &[EffectId], grants: &mut Vec<Grant>) {
        let start = grants.len();
        let effects = shared.iter().copied().chain(rules.effects_of_body(unit.stats.body));
        grants.extend(effects.filter_map(|id| self.grant(rules, id, unit.hex, unit.fighter)));
        let own = &grants[start..];
        let mechanisms = Mechanisms(own.iter().fold(0, |bits, grant| bits | 1 << grant.mechanism as u32));
        unit.grants = Grants { mechanisms, start: start as u16, len: own.len() as u16 };
        if own.iter().any(|grant| grant.mechanism.is_fixed()) {
            let mut totals = EnumMap::<Mechanism, i32>::default();
            for grant in own {
                totals[grant.mechanism] = (totals[grant.mechanism] + grant.amount).clamp(LEAST_AMOUNT, MOST_AMOUNT);
            }
            self.change_numbers(rules, unit, &totals);
        }
    }

    fn change_numbers(&self, rules: &Rules, unit: &mut Unit, totals: &EnumMap<Mechanism, i32>) {
        const MOST_LIFE: Points = 2_000_000;
        const FURTHEST: i32 = 10;
        let raised = |value: i32, by: Mechanism| percent_of(value, 100 + totals[by]);
        let further = |range: u8| (i32::from(range) + totals[Mechanism::Range]).clamp(1, FURTHEST) as u8;
        let stats = &mut unit.stats;
        if totals[Mechanism::TraitStrength] != 0 {
            *stats = self.bonuses.strengthened_stats(rules, unit.fighter, totals[Mechanism::TraitStrength]);
        }
        stats.life = raised(stats.life, Mechanism::Life).clamp(1, MOST_LIFE);
        let shield =
            raised(stats.starting_shield, Mechanism::Life) + percent_of(stats.life, totals[Mechanism::StartingShield]);
        stats.starting_shield = shield.clamp(0, stats.life);
        stats.attack_time = stats.attack_time * 100 / (100 + totals[Mechanism::AttackSpeed]) as u32;
        stats.power_scale = raised(stats.power_scale, Mechanism::Support);
        stats.mana_scale = raised(stats.mana_scale, Mechanism::ManaGain);
        stats.mana_flow = raised(stats.mana_flow, Mechanism::ManaGain);
        stats.crit_from = (i32::from(stats.crit_from) - totals[Mechanism::CritFaces]).clamp(2, 21) as u8;
        stats.crit_scale = (stats.crit_scale + totals[Mechanism::CritDamage]).max(100);
        stats.normal_range = further(stats.normal_range);
        stats.range = further(stats.range);
        stats.extra_aura_range = totals[Mechanism::AuraRange].clamp(0, 5) as u8;
        if unit.fighter.avatar().is_some() {
            stats.ability_range = further(stats.ability_range);
            unit.mana_base = percent_of(stats.mana_to_cast, totals[Mechanism::StartingMana].clamp(0, 100));
        }
        unit.life = stats.life;
        unit.shield = stats.starting_shield;
    }
}

/// The effects that a whole squad has: those of its augments, and the twist's.
pub fn squad_effects(rules: &Rules, augments: &[Slug]) -> impl Iterator<Item = EffectId> {
    augments.iter().flat_map(|&key| rules.effects_of_augment(key)).chain(rules.effects_of_twist())
}
