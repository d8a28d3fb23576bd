//! Passives compiled into effect layers, and the sums of each body's own layers under all circumstances.

use enum_map::EnumMap;

use super::schema::{Condition, EffectKind, PassiveEffect};
use super::tables::BODIES;
use super::{RuleSet, Rules, Tick, ticks};

/// The most effects that all passives together may have.
pub const MAX_LAYERS: usize = 16;

/// What conditions can ask about an attack, for one of its two parties.
#[derive(Debug, Clone, Copy)]
pub struct Circumstances(u8);

impl Circumstances {
    const COUNT: usize = 16;

    #[inline]
    pub fn new(target_stunned: bool, target_slowed: bool, enemy_adjacent: bool, target_flanked: bool) -> Self {
        Self(
            u8::from(target_stunned)
                | u8::from(target_slowed) << 1
                | u8::from(enemy_adjacent) << 2
                | u8::from(target_flanked) << 3,
        )
    }

    fn meet(self, condition: Condition) -> bool {
        let any_of = |bits: u8| self.0 & bits != 0;
        match condition {
            Condition::Always => true,
            Condition::TargetStunned => any_of(0b0001),
            Condition::TargetSlowed => any_of(0b0010),
            Condition::TargetStunnedOrSlowed => any_of(0b0011),
            Condition::EnemyAdjacent => any_of(0b0100),
            Condition::AllyAdjacentToTarget => any_of(0b1000),
        }
    }
}

/// One effect of one passive, ready to be tested against an attack.
#[derive(Debug, Clone, Copy)]
pub struct EffectLayer {
    /// The body whose units own it.
    pub body: u8,
    /// Which of that body's passives it comes from.
    passive: u8,
    pub kind: EffectKind,
    pub condition: Condition,
    pub aura: u8,
    pub amount: i32,
    /// Whether it works for the target of an attack rather than for the attacker.
    pub defensive: bool,
    cooldown: Tick,
    /// One bit for each set of circumstances in which its condition holds.
    holds_in: u16,
}

impl EffectLayer {
    fn new(body: u8, passive: u8, effect: &PassiveEffect) -> Self {
        let met = (0..Circumstances::COUNT as u8).filter(|&bits| Circumstances(bits).meet(effect.condition));
        Self {
            body,
            passive,
            kind: effect.kind,
            condition: effect.condition,
            aura: effect.aura,
            amount: effect.amount,
            defensive: matches!(effect.kind, EffectKind::AcBonus | EffectKind::Reaction),
            cooldown: ticks(effect.cooldown_ms),
            holds_in: met.map(|bits| 1 << bits).sum(),
        }
    }

    #[inline]
    pub fn holds(&self, circumstances: Circumstances) -> bool {
        self.holds_in >> (circumstances.0 & 15) & 1 != 0
    }
}

/// The total effect of some layers. Bonuses add up; of the other kinds only the presence counts.
#[derive(Debug, Clone, Copy, Default)]
pub struct EffectTotals {
    pub sums: EnumMap<EffectKind, i32>,
    /// Of the slowest reaction.
    pub cooldown: Tick,
}

impl EffectTotals {
    #[inline]
    pub fn add(&mut self, layer: &EffectLayer, copies: i32) {
        let is_bonus = matches!(layer.kind, EffectKind::AcBonus | EffectKind::AttackBonus | EffectKind::DamageBonus);
        self.sums[layer.kind] += copies * if is_bonus { layer.amount } else { 1 };
        if layer.kind == EffectKind::Reaction && copies > 0 {
            self.cooldown = self.cooldown.max(layer.cooldown);
        }
    }
}

#[derive(Debug)]
pub(super) struct Layers {
    all: Vec<EffectLayer>,
    auras: Vec<EffectLayer>,
    own: [[EffectTotals; Circumstances::COUNT]; BODIES],
    /// The bodies that own a layer which asks whether the target is flanked.
    flankers: Vec<u8>,
}

impl Layers {
    pub(super) fn compile(set: &RuleSet) -> Self {
        let mut all = Vec::new();
        for (body_index, body) in (0..).zip(set.bodies()) {
            for (passive_index, passive) in (0..).zip(&body.passives) {
                all.extend(passive.effects.iter().map(|effect| EffectLayer::new(body_index, passive_index, effect)));
            }
        }
        let own = |body: usize, circumstances: Circumstances| {
            let mut totals = EffectTotals::default();
            let layers = all.iter().filter(|layer| layer.aura == 0 && usize::from(layer.body) == body);
            for layer in layers {
                totals.add(layer, layer.holds(circumstances).into());
            }
            totals
        };
        Self {
            own: std::array::from_fn(|body| std::array::from_fn(|bits| own(body, Circumstances(bits as u8)))),
            auras: all.iter().copied().filter(|layer| layer.aura > 0).collect(),
            flankers: all
                .iter()
                .filter(|layer| layer.condition == Condition::AllyAdjacentToTarget)
                .map(|layer| layer.body)
                .collect(),
            all,
        }
    }
}

impl Rules {
    pub fn layers(&self) -> &[EffectLayer] {
        &self.layers.all
    }

    #[inline]
    pub fn auras(&self) -> &[EffectLayer] {
        &self.layers.auras
    }

    /// The total of the attacker's own offensive layers and the target's own defensive ones. The attacker comes first.
    #[inline]
    pub fn own_effects(&self, bodies: [u8; 2], circumstances: [Circumstances; 2]) -> EffectTotals {
        let own = |party: usize| &self.layers.own[usize::from(bodies[party])][usize::from(circumstances[party].0 & 15)];
        let mut totals = *own(0);
        let defence = own(1);
        totals.sums[EffectKind::AcBonus] = defence.sums[EffectKind::AcBonus];
        totals.sums[EffectKind::Reaction] = defence.sums[EffectKind::Reaction];
        totals.cooldown = defence.cooldown;
        totals
    }

    /// Whether a body has a layer that asks about flanking. That condition is slow to test, so other fights skip it.
    pub fn cares_about_flanking(&self, body: u8) -> bool {
        self.layers.flankers.contains(&body)
    }

    /// The name of the passive that a layer comes from.
    pub fn layer_name(&self, layer: &EffectLayer) -> &str {
        self.bodies().nth(layer.body.into()).map_or("", |body| &body.passives[usize::from(layer.passive)].name)
    }
}
