//! Which effects of augments, the twist and creatures' powers each unit gets as a fight begins, and what the fixed
//! ones do to its numbers.

use std::ops::Range;

use enum_map::EnumMap;

use super::census::Census;
use super::effects::{AttackGrants, DEFENSIVE, OFFENSIVE};
use super::hex::{Hex, HexSet};
use super::setup::Group;
use super::unit::Unit;
use crate::rules::augments::MOST_AUGMENTS;
use crate::rules::effect_table::{Clause, CompiledEffect, EffectId};
use crate::rules::effects::{MOST_EFFECTS, Mechanism};
use crate::rules::{Fighter, Points, Rules, Slug};

/// However a rule file stacks its effects, no amount goes beyond these. Within them no arithmetic overflows.
pub(super) const LEAST_AMOUNT: i32 = -90;
pub(super) const MOST_AMOUNT: i32 = 1000;

/// An effect that one unit has.
#[derive(Debug, Clone, Copy)]
pub(super) struct Grant {
    pub effect: EffectId,
    pub mechanism: Mechanism,
    /// Already multiplied by its count, unless that is a live one. An effect that has no amount counts as 1.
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

impl Grant {
    #[inline]
    pub fn amount_at(&self, times: i32) -> i32 {
        (self.amount * times).clamp(LEAST_AMOUNT, MOST_AMOUNT)
    }
}

/// Where a unit's grants are in the fight's list, and which mechanisms are among them.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Grants {
    pub mechanisms: Mechanisms,
    pub start: u16,
    pub len: u16,
    /// Those that work for it when it attacks, and when it is attacked.
    pub offence: AttackGrants,
    pub defence: AttackGrants,
}

impl Grants {
    /// `own` are a unit's grants, which are from `start` on in the list.
    fn of(own: &[Grant], start: usize) -> Self {
        let mut grants = Self { start: start as u16, len: own.len() as u16, ..Self::default() };
        for (place, grant) in own.iter().enumerate() {
            grants.mechanisms.insert(grant.mechanism);
            if OFFENSIVE.has(grant.mechanism) {
                grants.offence.add(place, grant);
            } else if DEFENSIVE.has(grant.mechanism) {
                grants.defence.add(place, grant);
            }
        }
        grants
    }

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

    fn insert(&mut self, mechanism: Mechanism) {
        self.0 |= 1 << mechanism as u32;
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
    #[inline(always)]
    pub(super) fn grant(&self, rules: &Rules, id: EffectId, hex: Hex, fighter: Fighter) -> Option<Grant> {
        let effect = rules.effect(id);
        if !effect.is_for(fighter) {
            return None;
        }
        let hexes = effect.hexes_for(self.group);
        let factor = |clause: &Clause| clause.factor(self.count(clause.count, hex, fighter, hexes).unwrap_or(0));
        let times: i32 = effect.fixed_clauses.iter().map(factor).product();
        let mechanism = effect.mechanism;
        let amount = (effect.amount * times).clamp(LEAST_AMOUNT, MOST_AMOUNT);
        (times > 0).then_some(Grant {
            effect: id,
            mechanism,
            amount: if mechanism.has_amount() { amount } else { 1 },
            hexes,
            is_steady: effect.live_clauses.is_empty(),
            is_spent: false,
            is_announced: false,
        })
    }
}

/// The effects that a whole squad shares, with the census that decides what each comes to.
pub(super) struct SquadEffects {
    census: Census,
    shared: Vec<EffectId>,
}

impl SquadEffects {
    pub fn new(rules: &Rules, census: Census, augments: &[Slug]) -> Self {
        let mut shared = Vec::with_capacity(MOST_AUGMENTS * MOST_EFFECTS);
        shared.extend(squad_effects(rules, augments));
        Self { census, shared }
    }

    /// Gives a unit these effects and those of its body, by adding them to `grants`,
    /// and changes its numbers by those that act as the fight begins.
    pub fn give_to(&self, rules: &Rules, unit: &mut Unit, grants: &mut Vec<Grant>) {
        let start = grants.len();
        for id in self.shared.iter().copied().chain(rules.effects_of_body(unit.stats.body)) {
            grants.extend(self.census.grant(rules, id, unit.hex, unit.fighter));
        }
        let own = &grants[start..];
        unit.grants = Grants::of(own, start);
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
            *stats = self.census.bonuses.strengthened_stats(rules, unit.fighter, totals[Mechanism::TraitStrength]);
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
