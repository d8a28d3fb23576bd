//! The passives of a rule set, compiled into one table, with the sum of each body's own under all circumstances.

use super::schema::{Condition, EffectKind, PassiveEffect};
use super::tables::BODIES;
use super::{RuleSet, Rules, Tick, ticks};

/// The most effects that all passives together may have.
pub const MOST_PASSIVE_EFFECTS: usize = 16;

/// What conditions can ask about an attack, for one of its two parties.
#[derive(Debug, Clone, Copy)]
pub struct Circumstances {
    pub target_stunned: bool,
    pub target_slowed: bool,
    pub enemy_adjacent: bool,
    pub target_flanked: bool,
}

impl Circumstances {
    const COUNT: usize = 16;

    fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(|index| Self {
            target_stunned: index & 1 != 0,
            target_slowed: index & 2 != 0,
            enemy_adjacent: index & 4 != 0,
            target_flanked: index & 8 != 0,
        })
    }

    /// Its place in a table, which is below [`Self::COUNT`].
    #[inline]
    fn index(self) -> usize {
        usize::from(self.target_stunned)
            | usize::from(self.target_slowed) << 1
            | usize::from(self.enemy_adjacent) << 2
            | usize::from(self.target_flanked) << 3
    }

    fn meet(self, condition: Condition) -> bool {
        match condition {
            Condition::Always => true,
            Condition::TargetStunned => self.target_stunned,
            Condition::TargetSlowed => self.target_slowed,
            Condition::TargetStunnedOrSlowed => self.target_stunned || self.target_slowed,
            Condition::EnemyAdjacent => self.enemy_adjacent,
            Condition::AllyAdjacentToTarget => self.target_flanked,
        }
    }
}

/// One effect of one passive, ready to be tested against an attack.
#[derive(Debug, Clone, Copy)]
pub struct CompiledPassiveEffect {
    /// The body whose units own it.
    pub body: u8,
    /// Which of that body's passives it comes from.
    passive_index: u8,
    pub kind: EffectKind,
    pub condition: Condition,
    pub aura: u8,
    pub amount: i32,
    /// Whether it works for the target of an attack rather than for the attacker.
    pub defensive: bool,
    /// What one copy gives to the attacker and to the target. One of the two is nothing.
    offence: Offence,
    defence: Defence,
    /// One bit for each set of circumstances in which its condition holds.
    holds_in: u16,
}

impl CompiledPassiveEffect {
    fn new(body: u8, passive_index: u8, effect: &PassiveEffect) -> Self {
        let met = Circumstances::all().filter(|circumstances| circumstances.meet(effect.condition));
        let mut offence = Offence::default();
        let mut defence = Defence::default();
        match effect.kind {
            EffectKind::AttackBonus => offence.attack_bonus = effect.amount,
            EffectKind::DamageBonus => offence.damage_percent = effect.amount,
            EffectKind::Advantage => offence.advantages = 1,
            EffectKind::Disadvantage => offence.disadvantages = 1,
            EffectKind::AcBonus => defence.armour_bonus = effect.amount,
            EffectKind::Reaction => {
                defence.reactions = 1;
                defence.cooldown = ticks(effect.cooldown_ms);
            }
        }
        Self {
            body,
            passive_index,
            kind: effect.kind,
            condition: effect.condition,
            aura: effect.aura,
            amount: effect.amount,
            defensive: matches!(effect.kind, EffectKind::AcBonus | EffectKind::Reaction),
            offence,
            defence,
            holds_in: met.map(|circumstances| 1 << circumstances.index()).sum(),
        }
    }

    #[inline]
    pub fn holds(&self, circumstances: Circumstances) -> bool {
        self.holds_in >> circumstances.index() & 1 != 0
    }
}

/// The total effect of some passives on an attacker.
#[derive(Debug, Clone, Copy, Default)]
pub struct Offence {
    pub attack_bonus: i32,
    pub damage_percent: i32,
    pub advantages: i32,
    pub disadvantages: i32,
}

impl Offence {
    #[inline]
    pub fn add(&mut self, passive: &CompiledPassiveEffect, copies: i32) {
        self.attack_bonus += copies * passive.offence.attack_bonus;
        self.damage_percent += copies * passive.offence.damage_percent;
        self.advantages += copies * passive.offence.advantages;
        self.disadvantages += copies * passive.offence.disadvantages;
    }
}

/// The total effect of some passives on the target of an attack.
#[derive(Debug, Clone, Copy, Default)]
pub struct Defence {
    pub armour_bonus: i32,
    pub reactions: i32,
    /// The longest cooldown among those reactions.
    pub cooldown: Tick,
}

impl Defence {
    #[inline]
    pub fn add(&mut self, passive: &CompiledPassiveEffect, copies: i32) {
        self.armour_bonus += copies * passive.defence.armour_bonus;
        if passive.defence.reactions > 0 && copies > 0 {
            self.reactions += copies;
            self.cooldown = self.cooldown.max(passive.defence.cooldown);
        }
    }
}

/// For each body and each set of circumstances, the total of that body's own passives.
type OwnTotals<T> = [[T; Circumstances::COUNT]; BODIES];

fn tabulate_own<T: Copy + Default>(
    passives: &[CompiledPassiveEffect],
    add: fn(&mut T, &CompiledPassiveEffect, i32),
) -> OwnTotals<T> {
    let mut totals = [[T::default(); Circumstances::COUNT]; BODIES];
    for passive in passives.iter().filter(|passive| passive.aura == 0) {
        for circumstances in Circumstances::all().filter(|&circumstances| passive.holds(circumstances)) {
            add(&mut totals[usize::from(passive.body)][circumstances.index()], passive, 1);
        }
    }
    totals
}

#[derive(Debug)]
pub(super) struct PassiveTable {
    all: Vec<CompiledPassiveEffect>,
    offensive_auras: Vec<CompiledPassiveEffect>,
    defensive_auras: Vec<CompiledPassiveEffect>,
    own_offence: OwnTotals<Offence>,
    own_defence: OwnTotals<Defence>,
    /// The bodies that own a passive which asks whether the target is flanked.
    flankers: Vec<u8>,
}

impl PassiveTable {
    pub(super) fn compile(set: &RuleSet) -> Self {
        let mut all = Vec::new();
        for (body_index, body) in (0..).zip(set.bodies()) {
            for (passive_index, passive) in (0..).zip(&body.passives) {
                all.extend(
                    passive.effects.iter().map(|effect| CompiledPassiveEffect::new(body_index, passive_index, effect)),
                );
            }
        }
        let auras = all.iter().copied().filter(|passive| passive.aura > 0);
        let (defensive_auras, offensive_auras) = auras.partition(|passive| passive.defensive);
        let asking_about_flanks = all.iter().filter(|passive| passive.condition == Condition::AllyAdjacentToTarget);
        Self {
            own_offence: tabulate_own(&all, Offence::add),
            own_defence: tabulate_own(&all, Defence::add),
            offensive_auras,
            defensive_auras,
            flankers: asking_about_flanks.map(|passive| passive.body).collect(),
            all,
        }
    }
}

impl Rules {
    pub fn passive_effects(&self) -> &[CompiledPassiveEffect] {
        &self.passive_table.all
    }

    #[inline]
    pub fn offensive_auras(&self) -> &[CompiledPassiveEffect] {
        &self.passive_table.offensive_auras
    }

    #[inline]
    pub fn defensive_auras(&self) -> &[CompiledPassiveEffect] {
        &self.passive_table.defensive_auras
    }

    /// The total of a body's own passives when it attacks.
    #[inline]
    pub fn own_offence(&self, body: u8, circumstances: Circumstances) -> Offence {
        self.passive_table.own_offence[usize::from(body)][circumstances.index()]
    }

    /// The total of a body's own passives when it is attacked.
    #[inline]
    pub fn own_defence(&self, body: u8, circumstances: Circumstances) -> Defence {
        self.passive_table.own_defence[usize::from(body)][circumstances.index()]
    }

    /// Whether a body has a passive that asks about flanking. That condition is slow to test, so other fights skip it.
    pub fn cares_about_flanking(&self, body: u8) -> bool {
        self.passive_table.flankers.contains(&body)
    }

    pub fn passive_name(&self, passive: &CompiledPassiveEffect) -> &str {
        let body = self.bodies().nth(passive.body.into());
        body.map_or("", |body| &body.passives[usize::from(passive.passive_index)].name)
    }
}
