//! What effects add to an attack. Every attack asks, so the steady ones are summed before the fight.

use std::ops::Add;

use crate::combat::fight::Fight;
use crate::combat::grants::{Grant, LEAST_AMOUNT, MOST_AMOUNT, Mechanisms};
use crate::combat::unit::Unit;
use crate::rules::augments::MOST_AUGMENTS;
use crate::rules::effect_table::EffectId;
use crate::rules::effects::{MOST_EFFECTS, MOST_POWERS, Mechanism};

/// The mechanisms that work for the attacker, and those that work for its target.
pub(in crate::combat) const OFFENSIVE: Mechanisms =
    Mechanisms::of(&[Mechanism::Damage, Mechanism::AttackBonus, Mechanism::Advantage]);
pub(in crate::combat) const DEFENSIVE: Mechanisms = Mechanisms::of(&[Mechanism::DamageTaken, Mechanism::Armour]);
/// Fixed effects that are part of an attack's base terms. They are listed with its other effects.
const IN_BASE_TERMS: Mechanisms =
    Mechanisms::of(&[Mechanism::CritFaces, Mechanism::CritDamage, Mechanism::TraitStrength]);

/// The most effects that one attack lists by name.
const MOST_LISTED_EFFECTS: usize = 12;

/// The effects on one attack, each with its amount. Unused places have the amount 0.
pub type ListedEffects = [(EffectId, i16); MOST_LISTED_EFFECTS];

/// The sum of some effects on one attack.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::combat) struct EffectsOnAttack {
    pub attack_bonus: i32,
    pub armour_bonus: i32,
    pub damage_percent: i32,
    pub advantages: i32,
}

impl EffectsOnAttack {
    /// One effect alone. The processor cannot predict the mechanism, so this has no branch.
    #[inline]
    fn of(mechanism: Mechanism, amount: i32) -> Self {
        let amount_of = |wanted: &[Mechanism]| amount * i32::from(Mechanisms::of(wanted).has(mechanism));
        Self {
            attack_bonus: amount_of(&[Mechanism::AttackBonus]),
            armour_bonus: amount_of(&[Mechanism::Armour]),
            damage_percent: amount_of(&[Mechanism::Damage]) + amount_of(&[Mechanism::DamageTaken]),
            advantages: amount_of(&[Mechanism::Advantage]),
        }
    }
}

impl Add for EffectsOnAttack {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            attack_bonus: self.attack_bonus + other.attack_bonus,
            armour_bonus: self.armour_bonus + other.armour_bonus,
            damage_percent: self.damage_percent + other.damage_percent,
            advantages: self.advantages + other.advantages,
        }
    }
}

/// A unit's grants that work for it on one end of an attack.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::combat) struct AttackGrants {
    steady: EffectsOnAttack,
    /// One bit for each of the others, by its place among the unit's grants.
    live: u64,
}

const _: () = assert!((MOST_AUGMENTS + MOST_POWERS + 1) * MOST_EFFECTS <= 64, "a unit's grants must fit `live`");

impl AttackGrants {
    pub fn add(&mut self, place: usize, grant: &Grant) {
        if grant.is_steady {
            self.steady = self.steady + EffectsOnAttack::of(grant.mechanism, grant.amount);
        } else {
            self.live |= 1 << place;
        }
    }
}

impl Fight<'_> {
    #[inline]
    pub(in crate::combat) fn has_effects_on_damage(dealer: &Unit, target: &Unit) -> bool {
        dealer.grants.mechanisms.has(Mechanism::Damage) | target.grants.mechanisms.has(Mechanism::DamageTaken)
    }

    /// The percentage that effects add to damage that is not rolled.
    #[inline(never)]
    pub(in crate::combat) fn effects_on_damage(&self, dealer: &Unit, target: &Unit) -> i32 {
        self.effects_on_attack(dealer, target).damage_percent
    }

    #[inline(always)]
    pub(in crate::combat) fn effects_on_attack(&self, attacker: &Unit, target: &Unit) -> EffectsOnAttack {
        let offence = self.sum_now(&attacker.grants.offence, attacker, target);
        let defence = self.sum_now(&target.grants.defence, target, attacker);
        let sum = offence + defence;
        EffectsOnAttack { damage_percent: sum.damage_percent.clamp(LEAST_AMOUNT, MOST_AMOUNT), ..sum }
    }

    #[inline(always)]
    fn sum_now(&self, grants: &AttackGrants, unit: &Unit, other: &Unit) -> EffectsOnAttack {
        let mut sum = grants.steady;
        let mut live = grants.live;
        while live != 0 {
            let grant = &self.grants[usize::from(unit.grants.start) + live.trailing_zeros() as usize];
            let amount = grant.amount_at(self.times_now(grant, unit, Some(other)));
            sum = sum + EffectsOnAttack::of(grant.mechanism, amount);
            live &= live - 1;
        }
        sum
    }

    pub(in crate::combat) fn listed_effects(&self, attacker: &Unit, target: &Unit) -> ListedEffects {
        let mut listed = ListedEffects::default();
        let mut free = listed.iter_mut();
        let mut list = |index: usize, amount: i32| {
            if let Some(place) = free.next() {
                *place = (self.grants[index].effect, amount as i16);
            }
        };
        self.each_acting(attacker, IN_BASE_TERMS, None, &mut list);
        self.each_acting(attacker, OFFENSIVE, Some(target), &mut list);
        self.each_acting(target, DEFENSIVE, Some(attacker), &mut list);
        listed
    }
}
