//! An attack's exact odds, worked out from the same [`AttackTerms`] that the engine rolls on.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;

use super::attack::{AttackTerms, D20, RollMode, Situation};
use super::fight::Fight;
use super::unit::UnitId;
use crate::rules::effects::Mechanism;
use crate::rules::schema::EffectKind;
use crate::rules::{Element, Points, Rules, named};

#[derive(Debug, Clone, PartialEq)]
pub struct Odds {
    pub hit_chance: f64,
    pub crit_chance: f64,
    /// Each possible damage with its chance, from the least. A miss is 0.
    pub damage: Vec<(Points, f64)>,
}

impl Odds {
    /// Chances are counted in whole ways and divided once, so that 0.75 is exactly 0.75.
    fn with_dice(terms: &AttackTerms, dice: &[u64]) -> Self {
        let faces = |counts: &dyn Fn(u8) -> bool| -> u64 {
            let ways = |face: u8| match terms.mode() {
                RollMode::Normal => D20,
                RollMode::Advantage => 2 * face - 1,
                RollMode::Disadvantage => 2 * (D20 - face) + 1,
            };
            (1..=D20).filter(|&face| counts(face)).map(|face| u64::from(ways(face))).sum()
        };
        let all = faces(&|_| true);
        let hits = faces(&|face| terms.hits(face));
        let crits = faces(&|face| terms.crits(face));
        let all_dice: u64 = dice.iter().sum();
        let mut outcomes = vec![(0, (all - hits) * all_dice)];
        for (crit, faces) in [(false, hits - crits), (true, crits)] {
            outcomes.extend((0..).zip(dice).map(|(sum, ways)| (terms.damage(sum, crit), faces * ways)));
        }
        outcomes.retain(|&(_, ways)| ways > 0);
        outcomes.sort_unstable();
        let chance =
            |same: &[(Points, u64)]| same.iter().map(|outcome| outcome.1).sum::<u64>() as f64 / (all * all_dice) as f64;
        Self {
            hit_chance: hits as f64 / all as f64,
            crit_chance: crits as f64 / all as f64,
            damage: outcomes.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, chance(same))).collect(),
        }
    }

    pub fn expected_damage(&self) -> f64 {
        self.damage.iter().map(|&(damage, chance)| f64::from(damage) * chance).sum()
    }
}

/// For each sum, the ways in which the damage dice can show it.
fn dice_ways(terms: &AttackTerms) -> Vec<u64> {
    let sides = usize::from(terms.dice_sides);
    (0..terms.dice_count).fold(vec![1], |ways: Vec<u64>, _| {
        (0..ways.len() + sides).map(|sum| ways[sum.saturating_sub(sides)..sum.min(ways.len())].iter().sum()).collect()
    })
}

/// An attack against a kind of target, before anything situational.
#[derive(Debug)]
pub struct BaseResolution {
    pub terms: AttackTerms,
    pub odds: Odds,
    dice: Vec<u64>,
}

/// An attack as it would be now: its base, with the effect layers on top.
#[derive(Debug)]
pub struct Resolution {
    pub base: Rc<BaseResolution>,
    pub terms: AttackTerms,
    pub odds: Odds,
}

/// The targets that share a base resolution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TargetKey {
    /// Every unit with this body, main element and stars whose AC is the usual one.
    Kind(u8, Option<Element>, usize),
    Individual(UnitId),
}

/// The base resolutions of one fight, built as they are asked for. Where units stand is no part of them.
#[derive(Debug, Default)]
pub struct Resolutions(BTreeMap<(UnitId, TargetKey), Rc<BaseResolution>>);

impl Resolutions {
    pub fn base(&mut self, fight: &Fight<'_>, attacker: UnitId, target: UnitId) -> Rc<BaseResolution> {
        let unit = &fight[target];
        let terms = fight.base_terms(attacker, target);
        let own = (attacker, TargetKey::Individual(target));
        if self.0.get(&own).is_some_and(|kept| kept.terms.armour_class != terms.armour_class) {
            self.0.remove(&own);
        }
        let kind =
            TargetKey::Kind(unit.stats.body, unit.fighter.avatar().map(|avatar| avatar.main()), unit.fighter.stars());
        let usual = terms.armour_class == fight.rules().stats(unit.fighter).armour_class;
        let key = if usual { (attacker, kind) } else { own };
        Rc::clone(self.0.entry(key).or_insert_with(|| {
            let dice = dice_ways(&terms);
            Rc::new(BaseResolution { terms, odds: Odds::with_dice(&terms, &dice), dice })
        }))
    }

    pub fn resolve(&mut self, fight: &Fight<'_>, attacker: UnitId, target: UnitId) -> Resolution {
        let base = self.base(fight, attacker, target);
        let terms = AttackTerms { situation: fight.situation(attacker, target), ..base.terms };
        Resolution { odds: Odds::with_dice(&terms, &base.dice), terms, base }
    }
}

/// One part of an attack's [`Situation`], with a name to show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct AttackModifier {
    pub name: String,
    pub kind: ModifierKind,
    /// Of all its copies together; 0 for kinds that have none.
    pub amount: i32,
}

named!(ModifierKind, "kind of modifier" {
    Advantage = "advantage", Disadvantage = "disadvantage", AcBonus = "ac_bonus",
    AttackBonus = "attack_bonus", DamageBonus = "damage_bonus", Reaction = "reaction",
    // These three are already in the base terms.
    CritFaces = "crit_faces", CritDamage = "crit_damage", TraitStrength = "trait_strength",
});

impl From<EffectKind> for ModifierKind {
    fn from(kind: EffectKind) -> Self {
        match kind {
            EffectKind::Advantage => Self::Advantage,
            EffectKind::Disadvantage => Self::Disadvantage,
            EffectKind::AcBonus => Self::AcBonus,
            EffectKind::AttackBonus => Self::AttackBonus,
            EffectKind::DamageBonus => Self::DamageBonus,
            EffectKind::Reaction => Self::Reaction,
        }
    }
}

impl Situation {
    /// `rules` are those of the fight, with its twist.
    pub fn modifiers(&self, rules: &Rules) -> Vec<AttackModifier> {
        let modifier = |name: &str, kind: ModifierKind, amount: i32| AttackModifier { name: name.into(), kind, amount };
        let built_in = [
            (self.long_range, modifier("Long range", ModifierKind::Disadvantage, 0)),
            (self.target_stunned, modifier("Target stunned", ModifierKind::Advantage, 0)),
            (self.target_veiled, modifier("Target veiled", ModifierKind::Disadvantage, 0)),
            (self.overtime_percent > 0, modifier("Overtime", ModifierKind::DamageBonus, self.overtime_percent)),
        ];
        let layers = rules.layers().iter().zip(self.stacks).map(|(layer, copies)| {
            (copies > 0, modifier(rules.layer_name(layer), layer.kind.into(), layer.amount * i32::from(copies)))
        });
        let effects = self.effects.iter().filter(|&&(_, amount)| amount != 0).map(|&(id, amount)| {
            let effect = rules.effect(id);
            let kind = match effect.mechanism {
                Mechanism::Advantage => ModifierKind::Advantage,
                Mechanism::Armour => ModifierKind::AcBonus,
                Mechanism::AttackBonus => ModifierKind::AttackBonus,
                Mechanism::CritFaces => ModifierKind::CritFaces,
                Mechanism::CritDamage => ModifierKind::CritDamage,
                Mechanism::TraitStrength => ModifierKind::TraitStrength,
                _ => ModifierKind::DamageBonus,
            };
            modifier(
                rules.source_name(effect.source),
                kind,
                if effect.mechanism.has_amount() { amount.into() } else { 0 },
            )
        });
        let passive = built_in.into_iter().chain(layers).filter_map(|(applies, modifier)| applies.then_some(modifier));
        passive.chain(effects).collect()
    }
}
