//! Abilities: what each role casts at each star, and the form that its main element adds.

use super::event::{Cause, Event, Sink, Status};
use super::fight::Fight;
use super::hex::HexSet;
use super::reach::Action;
use super::unit::Unit;
use super::unit_id::UnitId;
use crate::rules::effects::Mechanism;
use crate::rules::{Combination, Element, Points, Role, ticks};

impl Fight<'_> {
    /// Casts a unit's ability, and says whether there was anybody to cast it at.
    #[inline(never)]
    pub(super) fn cast<S: Sink>(&mut self, caster: UnitId, sink: &mut S) -> bool {
        let Some(avatar) = self[caster].fighter.avatar() else { return false };
        let unit = &self[caster];
        let foe = unit.target().or_else(|| self.nearest_of(caster, unit.hex, self.foes[unit.group]));
        let Some(foe) = foe else { return false };
        let target = match avatar.role {
            // The patient may have been healed or killed earlier in this tick. Then the healer keeps its mana.
            Role::Healer => match self.most_wounded(caster, self[caster].reach(Action::Ability).in_range()) {
                Some(patient) => patient,
                None => return false,
            },
            Role::Tank | Role::Archer => foe,
        };
        let now = self.tick;
        self[caster].empty_mana(now);
        sink.emit(self.tick, Event::Cast { unit: caster, target });
        match avatar.role {
            Role::Tank => self.cast_as_tank(caster, target, avatar.stars(), sink),
            Role::Archer => self.cast_as_archer(caster, target, avatar.stars(), sink),
            Role::Healer => self.cast_as_healer(caster, target, avatar.stars(), sink),
        }
        self.add_form(caster, foe, avatar.main(), sink);
        self.ignite_by(Combination::Magma, caster, foe, sink);
        if self.use_combination(caster, Combination::Steam, sink) {
            self[caster].veiled_until = self.tick + ticks(self.rules.combinations[Combination::Steam].duration_ms);
            self.emit_status(caster, caster, Status::Veiled, sink);
        }
        true
    }

    fn cast_as_tank<S: Sink>(&mut self, caster: UnitId, target: UnitId, stars: usize, sink: &mut S) {
        let ability = &self.rules.abilities.tank;
        let Unit { stats, hex, .. } = self[caster];
        self.shield(caster, caster, stats.power(ability.shield_power), sink);
        self.deal_ability_damage(caster, target, Cause::Ability, ability.strike_damage, sink);
        if stars >= 2 {
            let allies = self.allies_within(caster, ability.ally_radius).without(hex);
            self.for_each_living(caster, allies, |fight, ally| {
                fight.shield(caster, ally, stats.power(ability.ally_shield_power), sink);
            });
        }
        if stars >= 3 {
            self.for_each_living(caster, self.foes_around(caster, caster, ability.taunt_radius), |fight, foe| {
                fight[foe].target = caster;
                fight[foe].taunted_until = fight.tick + ticks(ability.taunt_ms);
                fight.emit_status(caster, foe, Status::Taunted, sink);
            });
        }
    }

    fn cast_as_archer<S: Sink>(&mut self, caster: UnitId, target: UnitId, stars: usize, sink: &mut S) {
        let ability = &self.rules.abilities.archer;
        self.deal_ability_damage(caster, target, Cause::Ability, ability.shot_damage, sink);
        if stars >= 2 {
            let around = self.foes_around(caster, target, ability.splash_radius).without(self[target].hex);
            self.for_each_living(caster, around, |fight, foe| {
                fight.deal_ability_damage(caster, foe, Cause::Splash, ability.splash_damage, sink)
            });
        }
        if stars >= 3 {
            let in_range = self[caster].reach(Action::Attack).in_range() & self.foes[self[caster].group];
            if let Some(weakest) = self.living_on(caster, in_range).min_by_key(|&foe| self[foe].life) {
                self.deal_ability_damage(caster, weakest, Cause::Ability, ability.second_shot_damage, sink);
            }
        }
    }

    fn cast_as_healer<S: Sink>(&mut self, caster: UnitId, patient: UnitId, stars: usize, sink: &mut S) {
        let ability = &self.rules.abilities.healer;
        let stats = self[caster].stats;
        let treated =
            if stars >= 2 { self.allies_within(caster, stats.ability_range) } else { HexSet::of(self[patient].hex) };
        let mut total_excess: Points = 0;
        self.for_each_living(caster, treated, |fight, ally| {
            let power = if ally == patient { ability.heal_power } else { ability.group_heal_power };
            let excess = fight.heal(caster, ally, stats.power(power), sink);
            total_excess += excess;
            if stars >= 3 {
                fight.cleanse(caster, ally, sink);
                fight.shield(caster, ally, excess * ability.excess_shield_share / 100, sink);
            }
        });
        if self[caster].grants.mechanisms.has(Mechanism::Overheal) && total_excess > 0 {
            self.after_overheal(caster, total_excess, sink);
        }
    }

    fn add_form<S: Sink>(&mut self, caster: UnitId, target: UnitId, element: Element, sink: &mut S) {
        let forms = &self.rules.forms;
        let now = self.tick;
        match element {
            Element::Fire => {
                let burn = self[caster].stats.damage(forms.fire.burn_damage);
                self.for_each_living(caster, self.foes_around(caster, target, forms.fire.radius), |fight, foe| {
                    if foe != target {
                        fight.deal_ability_damage(caster, foe, Cause::Splash, forms.fire.blast_damage, sink);
                    }
                    fight.ignite(caster, foe, burn, now + ticks(forms.fire.burn_ms), sink);
                });
            }
            Element::Water => {
                let allies = self.allies_within(caster, forms.water.radius).without(self[caster].hex);
                self.for_each_living(caster, allies, |fight, ally| {
                    fight[ally].gain_mana(forms.water.mana);
                    sink.emit(now, Event::Mana { unit: caster, target: ally, amount: forms.water.mana });
                });
            }
            Element::Wind => {
                self.for_each_living(caster, self.allies_within(caster, forms.wind.radius), |fight, ally| {
                    fight[ally].hastened_until = now + ticks(forms.wind.haste_ms);
                    fight.emit_status(caster, ally, Status::Hastened, sink);
                })
            }
            Element::Lightning => {
                let mut last = target;
                let mut struck = HexSet::of(self[target].hex);
                for _ in 0..forms.lightning.jumps {
                    let fresh = self.foes_around(caster, last, forms.lightning.radius) - struck;
                    let Some(next) = self.nearest_of(caster, self[last].hex, fresh) else { break };
                    self.deal_ability_damage(caster, next, Cause::Jump, forms.lightning.jump_damage, sink);
                    last = next;
                    struck = struck.with(self[next].hex);
                }
            }
            Element::Earth => {
                let struck = self.foes_around(caster, target, forms.earth.radius);
                self.for_each_living(caster, struck, |fight, foe| {
                    fight.stun(caster, foe, ticks(forms.earth.stun_ms), sink);
                })
            }
            Element::Ice => {
                let struck = self.foes_around(caster, target, forms.ice.radius);
                self.for_each_living(caster, struck, |fight, foe| {
                    fight.slow(caster, foe, forms.ice.slow_share, ticks(forms.ice.slow_ms), sink);
                })
            }
        }
    }

    /// An ability's damage, which always lands. With Frost it also stuns a slowed target.
    fn deal_ability_damage<S: Sink>(
        &mut self,
        caster: UnitId,
        target: UnitId,
        cause: Cause,
        base: Points,
        sink: &mut S,
    ) {
        self.deal_unrolled_damage(caster, target, cause, self[caster].stats.damage(base), sink);
        if self[target].is(Status::Slowed, self.tick) && self.use_combination(caster, Combination::Frost, sink) {
            self.stun(caster, target, ticks(self.rules.combinations[Combination::Frost].duration_ms), sink);
        }
    }

    /// Whether a living ally of `healer` on `hexes` lacks life.
    #[inline]
    pub(super) fn has_patient(&self, healer: UnitId, hexes: HexSet) -> bool {
        let mut allies = (hexes & self.friends(self[healer].group)).iter().map(|hex| &self[self.occupant(hex)]);
        allies.any(|ally| ally.is_alive() && ally.missing_life() > 0)
    }

    /// The ally of `healer` on `hexes` that lacks the most life, if any lacks some.
    fn most_wounded(&self, healer: UnitId, hexes: HexSet) -> Option<UnitId> {
        let allies = self.living_on(healer, hexes & self.friends(self[healer].group));
        allies.max_by_key(|&ally| self[ally].missing_life()).filter(|&ally| self[ally].missing_life() > 0)
    }

    #[inline]
    fn allies_within(&self, unit: UnitId, radius: u8) -> HexSet {
        self[unit].hex.within(radius) & self.friends(self[unit].group)
    }

    #[inline]
    fn foes_around(&self, caster: UnitId, centre: UnitId, radius: u8) -> HexSet {
        self[centre].hex.within(radius) & self.foes[self[caster].group]
    }

    /// The living units on occupied `hexes`, from back to front as `viewer` faces, so that both ends play alike.
    #[inline]
    pub(super) fn living_on(&self, viewer: UnitId, hexes: HexSet) -> impl Iterator<Item = UnitId> {
        hexes.seen_from(self[viewer].group.facing()).map(|hex| self.occupant(hex)).filter(|&unit| self[unit].is_alive())
    }

    /// Like [`Self::living_on`], for an effect that changes the fight.
    #[inline]
    pub(super) fn for_each_living(&mut self, viewer: UnitId, hexes: HexSet, mut effect: impl FnMut(&mut Self, UnitId)) {
        for hex in hexes.seen_from(self[viewer].group.facing()) {
            let unit = self.occupant(hex);
            if self[unit].is_alive() {
                effect(self, unit);
            }
        }
    }
}
