//! An attack's situation as a list of named modifiers, for displays.

use serde::Serialize;

use super::terms::Situation;
use crate::rules::effects::Mechanism;
use crate::rules::schema::EffectKind;
use crate::rules::{Rules, named};

/// One part of an attack's [`Situation`], with a name to show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct AttackModifier {
    pub name: String,
    pub kind: ModifierKind,
    /// The sum over all its copies. It is 0 for a kind that has no amount.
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

impl ModifierKind {
    /// For the mechanisms that bear on an attack.
    fn of_mechanism(mechanism: Mechanism) -> Self {
        match mechanism {
            Mechanism::Advantage => Self::Advantage,
            Mechanism::Armour => Self::AcBonus,
            Mechanism::AttackBonus => Self::AttackBonus,
            Mechanism::CritFaces => Self::CritFaces,
            Mechanism::CritDamage => Self::CritDamage,
            Mechanism::TraitStrength => Self::TraitStrength,
            _ => Self::DamageBonus,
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
        let passives = rules.passive_effects().iter().zip(self.stacks).map(|(passive, copies)| {
            (copies > 0, modifier(rules.passive_name(passive), passive.kind.into(), passive.amount * i32::from(copies)))
        });
        let effects = self.effects.iter().filter(|&&(_, amount)| amount != 0).map(|&(id, amount)| {
            let effect = rules.effect(id);
            let shown = if effect.mechanism.has_amount() { amount.into() } else { 0 };
            modifier(rules.source_name(effect.source), ModifierKind::of_mechanism(effect.mechanism), shown)
        });
        let conditional = built_in.into_iter().chain(passives);
        let applying = conditional.filter_map(|(applies, modifier)| applies.then_some(modifier));
        applying.chain(effects).collect()
    }
}
