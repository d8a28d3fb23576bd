//! An attack: its terms, the effect layers on top of them, and the roll. Displays read the same [`AttackTerms`].

use std::hint::select_unpredictable;

use super::effects::{Edge, ListedEffects};
use super::event::{Cause, Event, Sink, Status};
use super::fight::Fight;
use super::unit::{Unit, UnitId};
use crate::rules::schema::EffectKind;
use crate::rules::{
    Circumstances, Combination, Defence, EffectLayer, MAX_LAYERS, Offence, Points, RandomWord, TICKS_PER_SECOND, WHOLE,
    named, ticks,
};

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
    /// For each effect layer of the rules, how many copies apply.
    pub stacks: [u8; MAX_LAYERS],
    /// What augments, the twist and creatures' powers have added to the above, and to the base terms.
    pub effects: ListedEffects,
    /// The cooldown of the reaction that a miss would draw.
    pub reaction: Option<u32>,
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
    fn roll(&self, mut word: RandomWord) -> Roll {
        let first = word.die(D20);
        let second = word.die(D20);
        let Situation { advantage, disadvantage, .. } = self.situation;
        let second_counts = (advantage != disadvantage) & ((second > first) == advantage);
        let (face, spare) = select_unpredictable(second_counts, (second, first), (first, second));
        Roll { face, spare, dice: (0..self.dice_count).map(|_| Points::from(word.die(self.dice_sides))).sum() }
    }
}

impl Fight<'_> {
    /// An attack's terms before anything situational.
    #[inline]
    pub fn base_terms(&self, attacker: UnitId, target: UnitId) -> AttackTerms {
        let stats = &self[attacker].stats;
        let target = &self[target];
        AttackTerms {
            attack_bonus: stats.attack_bonus,
            armour_class: target.armour_class(self.tick),
            dice_count: stats.dice_count,
            dice_sides: stats.dice_sides,
            flat_damage: stats.flat_damage,
            damage_scale: stats.damage_scale,
            counter: self.rules.counter(stats, &target.stats),
            crit_from: stats.crit_from,
            crit_scale: stats.crit_scale,
            situation: Situation::default(),
        }
    }

    /// Range, statuses, overtime and every effect layer, as they bear on this attack now.
    pub fn situation(&self, attacker: UnitId, target: UnitId) -> Situation {
        let mut situation = self.situation_without_stacks(attacker, target);
        let parties = [&self[attacker], &self[target]];
        situation.effects = self.listed_effects(parties[0], parties[1]);
        let circumstances = self.circumstances(parties);
        for (layer, stacks) in self.rules.layers().iter().zip(&mut situation.stacks) {
            let party = usize::from(layer.defensive);
            let applies = layer.holds(circumstances[party])
                && (layer.kind != EffectKind::Reaction || situation.reaction.is_some());
            *stacks = if applies { self.copies_on(layer, parties[party]) as u8 } else { 0 };
        }
        situation
    }

    /// The situation without its `stacks` and `effects`, which only displays need.
    #[inline(always)]
    fn situation_without_stacks(&self, attacker: UnitId, target: UnitId) -> Situation {
        let parties @ [attacker, target] = [&self[attacker], &self[target]];
        let [of_attacker, of_target] = self.circumstances(parties);
        let offence = self.offence(attacker, of_attacker);
        let defence = self.defence(target, of_target);
        // The processor cannot predict these conditions, so `&` and `|` combine them without a branch.
        let long_range =
            (attacker.stats.range > attacker.stats.normal_range) & !attacker.in_normal_range.contains(target.hex);
        let target_stunned = target.is(Status::Stunned, self.tick);
        let target_veiled = target.is(Status::Veiled, self.tick);
        let reacts = (defence.reactions > 0) & self.can_react(target, attacker);
        let edge = if Self::has_edge(attacker, target) { self.edge(attacker, target) } else { Edge::default() };
        Situation {
            attack_bonus: offence.attack_bonus + edge.attack_bonus,
            armour_bonus: defence.armour_bonus + edge.armour_bonus,
            damage_percent: offence.damage_percent + edge.damage_percent,
            overtime_percent: self.overtime_percent(),
            advantage: target_stunned | (offence.advantages > 0) | edge.advantage,
            disadvantage: long_range | target_veiled | (offence.disadvantages > 0),
            long_range,
            target_stunned,
            target_veiled,
            stacks: [0; MAX_LAYERS],
            effects: ListedEffects::default(),
            reaction: reacts.then_some(defence.cooldown),
        }
    }

    #[inline]
    fn offence(&self, attacker: &Unit, circumstances: Circumstances) -> Offence {
        let mut offence = self.rules.own_offence(attacker.stats.body, circumstances);
        for layer in self.rules.offensive_auras() {
            offence.add(layer, self.auras_on(layer, attacker) * i32::from(layer.holds(circumstances)));
        }
        offence
    }

    #[inline]
    fn defence(&self, target: &Unit, circumstances: Circumstances) -> Defence {
        let mut defence = self.rules.own_defence(target.stats.body, circumstances);
        for layer in self.rules.defensive_auras() {
            defence.add(layer, self.auras_on(layer, target) * i32::from(layer.holds(circumstances)));
        }
        defence
    }

    /// How many copies of a layer apply to a unit: its own, or one for each ally whose aura reaches it.
    #[inline]
    pub fn copies_on(&self, layer: &EffectLayer, bearer: &Unit) -> i32 {
        if layer.aura == 0 { (bearer.stats.body == layer.body).into() } else { self.auras_on(layer, bearer) }
    }

    #[inline]
    fn auras_on(&self, layer: &EffectLayer, bearer: &Unit) -> i32 {
        let owners = self.bodies[usize::from(layer.body)] - self.foes[bearer.group];
        (owners & bearer.hex.within(layer.aura + bearer.stats.extra_aura_range)).without(bearer.hex).len() as i32
    }

    #[inline]
    fn circumstances(&self, parties @ [attacker, target]: [&Unit; 2]) -> [Circumstances; 2] {
        let stunned = target.is(Status::Stunned, self.tick);
        let slowed = target.is(Status::Slowed, self.tick);
        let flanked = self.flanking_matters && self.is_flanked(target, attacker);
        parties
            .map(|unit| Circumstances::new(stunned, slowed, unit.hex.within(1).meets(self.foes[unit.group]), flanked))
    }

    #[inline(never)]
    fn is_flanked(&self, target: &Unit, attacker: &Unit) -> bool {
        let allies = (self.friends(attacker.group) & target.hex.neighbours()).without(attacker.hex);
        allies.iter().any(|hex| !self[self.occupant(hex)].is(Status::Stunned, self.tick))
    }

    #[inline]
    fn can_react(&self, defender: &Unit, attacker: &Unit) -> bool {
        (attacker.stats.range == 1)
            & defender.hex.within(1).contains(attacker.hex)
            & (defender.react_at <= self.tick)
            & !defender.is(Status::Stunned, self.tick)
    }

    /// The extra damage of overtime, which grows each second. 0 before it.
    #[inline]
    pub fn overtime_percent(&self) -> i32 {
        let combat = &self.rules.combat;
        let Some(ticks_over) = self.tick.checked_sub(ticks(combat.overtime_ms)) else { return 0 };
        let seconds_begun = (ticks_over / TICKS_PER_SECOND + 1) as i32;
        seconds_begun * combat.overtime_percent_per_second
    }

    /// A unit's turn spent on attacking its target, with the extra attack or riposte that may follow.
    #[inline]
    pub(super) fn attack<S: Sink>(&mut self, attacker: UnitId, sink: &mut S) {
        let Some(target) = self[attacker].target() else { return };
        let mana = self.rules.combat.attack_mana;
        self[attacker].gain_mana(mana);
        match self.roll_attack(attacker, target, Cause::Attack, sink) {
            AttackResult::Crit { face } if self[target].is_alive() => {
                self.ignite_by(Combination::Firestorm, attacker, target, sink);
                let is_high_enough = face >= self.rules.combinations[Combination::StormFront].least_face;
                if is_high_enough && self.trigger(attacker, Combination::StormFront, sink) {
                    self.follow_up(attacker, target, Cause::ExtraAttack, sink);
                }
            }
            AttackResult::Miss { reaction: Some(cooldown) } => {
                self[target].react_at = self.tick + cooldown;
                self.follow_up(target, attacker, Cause::Riposte, sink);
            }
            _ => {}
        }
    }

    /// An extra attack or a riposte. They are rare, so they share one copy of [`Self::roll_attack`].
    #[inline(never)]
    fn follow_up<S: Sink>(&mut self, attacker: UnitId, target: UnitId, cause: Cause, sink: &mut S) {
        self.roll_attack(attacker, target, cause, sink);
    }

    #[inline(always)]
    fn roll_attack<S: Sink>(&mut self, attacker: UnitId, target: UnitId, cause: Cause, sink: &mut S) -> AttackResult {
        let situation =
            if S::LISTENS { self.situation(attacker, target) } else { self.situation_without_stacks(attacker, target) };
        let terms = AttackTerms { situation, ..self.base_terms(attacker, target) };
        let roll = terms.roll(RandomWord(self.dice.word()));
        if S::LISTENS {
            self.announce_edge(attacker, target, true, sink);
        }
        sink.emit(self.tick, Event::Attack { unit: attacker, target, cause, terms, roll });
        if !terms.hits(roll.face) {
            return AttackResult::Miss { reaction: terms.situation.reaction };
        }
        let crit = terms.crits(roll.face);
        let damage = terms.damage(roll.dice, crit);
        self.deal_damage(attacker, target, cause, damage, crit, sink);
        if self.has_effects_after_hit(attacker, target) {
            self.after_hit(attacker, target, damage, sink);
        }
        let slow_on_hit = self[attacker].stats.slow_on_hit;
        self.slow_if(slow_on_hit > 0, attacker, target, slow_on_hit, ticks(self.rules.combat.chill_ms), sink);
        if crit { AttackResult::Crit { face: roll.face } } else { AttackResult::Hit }
    }
}

enum AttackResult {
    Miss { reaction: Option<u32> },
    Hit,
    Crit { face: u8 },
}
