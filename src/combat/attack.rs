//! An attack in a fight: working out its [`AttackTerms`], rolling on them, and what follows.

use super::effects::{EffectsOnAttack, ListedEffects};
use super::event::{Cause, Event, Sink, Status};
use super::fight::Fight;
use super::terms::{AttackTerms, Situation};
use super::unit::Unit;
use super::unit_id::UnitId;
use crate::rules::schema::EffectKind;
use crate::rules::{
    Circumstances, Combination, CompiledPassiveEffect, Defence, MOST_PASSIVE_EFFECTS, Offence, RandomWord,
    TICKS_PER_SECOND, Tick, ticks,
};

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

    /// Range, statuses, overtime and every passive, as they bear on this attack now.
    pub fn situation(&self, attacker: UnitId, target: UnitId) -> Situation {
        let mut situation = self.situation_without_stacks::<true>(attacker, target);
        let attacker = &self[attacker];
        let target = &self[target];
        situation.effects = self.listed_effects(attacker, target);
        let [of_attacker, of_target] = self.circumstances(attacker, target);
        for (passive, stacks) in self.rules.passive_effects().iter().zip(&mut situation.stacks) {
            let (bearer, circumstances) = if passive.defensive { (target, of_target) } else { (attacker, of_attacker) };
            let is_idle_reaction = passive.kind == EffectKind::Reaction && situation.reaction.is_none();
            if passive.holds(circumstances) && !is_idle_reaction {
                *stacks = self.copies_on(passive, bearer) as u8;
            }
        }
        situation
    }

    /// The situation without its `stacks` and `effects`, which only displays need.
    #[inline(always)]
    fn situation_without_stacks<const EFFECTS: bool>(&self, attacker: UnitId, target: UnitId) -> Situation {
        let attacker = &self[attacker];
        let target = &self[target];
        let [of_attacker, of_target] = self.circumstances(attacker, target);
        let offence = self.offence(attacker, of_attacker);
        let defence = self.defence(target, of_target);
        // The processor cannot predict these conditions, so `&` and `|` combine them without a branch.
        let long_range =
            (attacker.stats.range > attacker.stats.normal_range) & !attacker.in_normal_range.contains(target.hex);
        let target_stunned = target.is(Status::Stunned, self.tick);
        let target_veiled = target.is(Status::Veiled, self.tick);
        let reacts = (defence.reactions > 0) & self.can_react(target, attacker);
        let effects = if EFFECTS { self.effects_on_attack(attacker, target) } else { EffectsOnAttack::default() };
        Situation {
            attack_bonus: offence.attack_bonus + effects.attack_bonus,
            armour_bonus: defence.armour_bonus + effects.armour_bonus,
            damage_percent: offence.damage_percent + effects.damage_percent,
            overtime_percent: self.overtime_percent(),
            advantage: target_stunned | (offence.advantages > 0) | (effects.advantages > 0),
            disadvantage: long_range | target_veiled | (offence.disadvantages > 0),
            long_range,
            target_stunned,
            target_veiled,
            stacks: [0; MOST_PASSIVE_EFFECTS],
            effects: ListedEffects::default(),
            reaction: reacts.then_some(defence.cooldown),
        }
    }

    #[inline]
    fn offence(&self, attacker: &Unit, circumstances: Circumstances) -> Offence {
        let mut offence = self.rules.own_offence(attacker.stats.body, circumstances);
        for passive in self.rules.offensive_auras() {
            offence.add(passive, self.auras_on(passive, attacker) * i32::from(passive.holds(circumstances)));
        }
        offence
    }

    #[inline]
    fn defence(&self, target: &Unit, circumstances: Circumstances) -> Defence {
        let mut defence = self.rules.own_defence(target.stats.body, circumstances);
        for passive in self.rules.defensive_auras() {
            defence.add(passive, self.auras_on(passive, target) * i32::from(passive.holds(circumstances)));
        }
        defence
    }

    /// How many copies of a passive apply to a unit: its own, or one for each ally whose aura reaches it.
    #[inline]
    pub fn copies_on(&self, passive: &CompiledPassiveEffect, bearer: &Unit) -> i32 {
        if passive.aura == 0 { (bearer.stats.body == passive.body).into() } else { self.auras_on(passive, bearer) }
    }

    #[inline]
    fn auras_on(&self, passive: &CompiledPassiveEffect, bearer: &Unit) -> i32 {
        let owners = self.bodies[usize::from(passive.body)] - self.foes[bearer.group];
        (owners & bearer.hex.within(passive.aura + bearer.stats.extra_aura_range)).without(bearer.hex).len() as i32
    }

    /// The attacker's circumstances, and then the target's.
    #[inline]
    fn circumstances(&self, attacker: &Unit, target: &Unit) -> [Circumstances; 2] {
        let target_stunned = target.is(Status::Stunned, self.tick);
        let target_slowed = target.is(Status::Slowed, self.tick);
        let target_flanked = self.flanking_matters && self.is_flanked(target, attacker);
        [attacker, target].map(|unit| {
            let enemy_adjacent = unit.hex.within(1).meets(self.foes[unit.group]);
            Circumstances { target_stunned, target_slowed, enemy_adjacent, target_flanked }
        })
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
    pub(super) fn attack<const EFFECTS: bool, S: Sink>(&mut self, attacker: UnitId, sink: &mut S) {
        let Some(target) = self[attacker].target() else { return };
        let mana = self.rules.combat.attack_mana;
        self[attacker].gain_mana(mana);
        match self.roll_attack::<EFFECTS, S>(attacker, target, Cause::Attack, sink) {
            AttackResult::Crit { face } if self[target].is_alive() => {
                self.ignite_by(Combination::Firestorm, attacker, target, sink);
                let is_high_enough = face >= self.rules.combinations[Combination::StormFront].least_face;
                if is_high_enough && self.use_combination(attacker, Combination::StormFront, sink) {
                    self.follow_up::<EFFECTS, S>(attacker, target, Cause::ExtraAttack, sink);
                }
            }
            AttackResult::Miss { reaction: Some(cooldown) } => {
                self[target].react_at = self.tick + cooldown;
                self.follow_up::<EFFECTS, S>(target, attacker, Cause::Riposte, sink);
            }
            _ => {}
        }
    }

    /// An extra attack or a riposte. They are rare, so they share one copy of [`Self::roll_attack`].
    #[inline(never)]
    fn follow_up<const EFFECTS: bool, S: Sink>(
        &mut self,
        attacker: UnitId,
        target: UnitId,
        cause: Cause,
        sink: &mut S,
    ) {
        self.roll_attack::<EFFECTS, S>(attacker, target, cause, sink);
    }

    #[inline(always)]
    fn roll_attack<const EFFECTS: bool, S: Sink>(
        &mut self,
        attacker: UnitId,
        target: UnitId,
        cause: Cause,
        sink: &mut S,
    ) -> AttackResult {
        let situation = if S::LISTENS {
            self.situation(attacker, target)
        } else {
            self.situation_without_stacks::<EFFECTS>(attacker, target)
        };
        let terms = AttackTerms { situation, ..self.base_terms(attacker, target) };
        let roll = terms.roll(RandomWord(self.dice.word()));
        if S::LISTENS {
            self.announce_effects_on_attack(attacker, target, sink);
        }
        sink.emit(self.tick, Event::Attack { unit: attacker, target, cause, terms, roll });
        if !terms.hits(roll.face) {
            return AttackResult::Miss { reaction: terms.situation.reaction };
        }
        let crit = terms.crits(roll.face);
        let damage = terms.damage(roll.dice, crit);
        self.deal_damage(attacker, target, cause, damage, crit, sink);
        if EFFECTS && self.has_effects_after_hit(attacker, target) {
            self.after_hit(attacker, target, damage, sink);
        }
        let slow_on_hit = self[attacker].stats.slow_on_hit;
        self.slow_if(slow_on_hit > 0, attacker, target, slow_on_hit, ticks(self.rules.combat.chill_ms), sink);
        if crit { AttackResult::Crit { face: roll.face } } else { AttackResult::Hit }
    }
}

enum AttackResult {
    Miss { reaction: Option<Tick> },
    Hit,
    Crit { face: u8 },
}
