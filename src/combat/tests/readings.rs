//! Everything that an effect can change about the units of a position, measured by trying it out.

use std::collections::BTreeMap;

use super::stage::{Stage, hex, plain_over};
use crate::combat::{Action, AttackTerms, Cause, Event, Fight, Group, Hex, Setup, TargetReason, TimedEvent, UnitId};
use crate::rules::{Element, Points, Rules, Slug, TICKS_PER_SECOND, Tick};

/// A quantity that a text speaks of. Its change is in the text's own unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    // These change by a percentage of what they were.
    Life,
    Dealt,
    Taken,
    Speed,
    Healing,
    ManaGain,
    // These are percentages of something else, and change by points.
    Shield,
    Mana,
    CritDamage,
    WaterTrait,
    Lifesteal,
    Thorns,
    Splash,
    Overheal,
    Explosion,
    Revival,
    Regeneration,
    Scorching,
    // These are plain numbers, and a yes is 1.
    Reach,
    AuraReach,
    CritFaces,
    ToHit,
    Armour,
    Advantage,
    AimsAtWeakest,
    Leaps,
}

/// What has happened before the readings are taken.
#[derive(Debug, Clone, Copy)]
pub enum Given {
    FoeBurns,
    FoeIsSlowed,
    FoeIsStunned,
    /// In percent.
    FoeHasLife(i32),
    Seconds(u32),
    Fallen(&'static str),
}

/// A squad and its enemies, as a fight code lists them. Attacks are tried on and by the first enemy, the foe.
#[derive(Debug, Clone)]
pub struct Position {
    squad: String,
    enemies: String,
    given: Vec<Given>,
}

/// By the hex on which a unit of the squad starts.
pub type Readings = BTreeMap<(Hex, Reading), i32>;

/// Plain rules with the counters, traits and combinations that conditions ask about, and numbers that are large enough
/// to show a single percent.
pub fn measurable(base: &Rules) -> Rules {
    plain_over(base, |set| {
        for body in set.roles.values_mut().map(|role| &mut role.body).chain(set.wilds.creatures.values_mut()) {
            body.life = 20_000;
            body.flat_damage = 999;
            body.attack_ms = 10_000;
        }
        set.combat.element_counter_share = 20;
        set.combat.trait_tiers = [2, 4, 6];
        set.combat.combination_avatars = 2;
        set.elements[Element::Water].team_trait.amounts = [100; 3];
    })
}

/// The readings that differ, each with its change.
pub fn changes(before: &Readings, after: &Readings) -> Readings {
    let change = |(&key @ (_, reading), &old): (&(Hex, Reading), &i32)| {
        let new = after[&key];
        (key, if reading <= Reading::ManaGain && new != old { percent(new, old) - 100 } else { new - old })
    };
    before.iter().map(change).filter(|&(_, change)| change != 0).collect()
}

impl Position {
    /// Against two boars, of which the foe stands beside c4 and d4.
    pub fn of(squad: impl Into<String>) -> Self {
        Self { squad: squad.into(), enemies: "d5 boar, d6 boar".into(), given: Vec::new() }
    }

    pub fn against(self, enemies: impl Into<String>) -> Self {
        Self { enemies: enemies.into(), ..self }
    }

    pub fn given(mut self, given: Given) -> Self {
        self.given.push(given);
        self
    }

    /// With the squad as group a, or turned round as group b. The hexes are named alike either way.
    pub fn readings(&self, rules: &Rules, side: Group, augments: &[Slug]) -> Readings {
        let seen = |hex: Hex| hex.turned_if(side.faces_down());
        let mut setup = Setup::read(&format!("b: {}; a: {}", self.enemies, self.squad), None).unwrap();
        for unit in &mut setup.units {
            unit.hex = seen(unit.hex);
            unit.group = if unit.group == side { Group::A } else { Group::B };
        }
        setup.twist = rules.twist_key();
        setup.augments[side] = augments.to_vec();
        let mut stage = Stage::of(rules, &setup, &[]);
        let foe = stage.fight.unit_at(setup.units[0].hex).unwrap();
        for &given in &self.given {
            let now = stage.fight.tick();
            match given {
                Given::FoeBurns => stage.fight[foe].burning_until = Tick::MAX,
                Given::FoeIsSlowed => stage.fight[foe].slowed_until = Tick::MAX,
                Given::FoeIsStunned => stage.fight[foe].stunned_until = Tick::MAX,
                Given::FoeHasLife(share) => stage.fight[foe].life = stage.fight[foe].stats.life * share / 100,
                Given::Seconds(seconds) => drop(stage.play(seconds * TICKS_PER_SECOND)),
                Given::Fallen(name) => drop(stage.fell(&seen(hex(name)).to_string()).play(now + 1)),
            }
        }
        let mut readings = Readings::new();
        for (id, unit) in stage.fight.living().filter(|(_, unit)| unit.group == side) {
            let trial = Trial { fight: &stage.fight, unit: id, foe };
            let all = [trial.numbers(), trial.attacking(), trial.attacked(), trial.falling(), trial.pulsing()].concat();
            readings.extend(all.into_iter().map(|(reading, value)| ((seen(unit.start), reading), value)));
        }
        readings
    }
}

/// To the nearest whole percent.
fn percent(part: i32, whole: i32) -> i32 {
    ((200 * i64::from(part) + i64::from(whole)) / (2 * i64::from(whole))) as i32
}

/// The first amount that `pick` finds among events, or 0.
fn first(events: &[TimedEvent], pick: impl Fn(Event) -> Option<i32>) -> i32 {
    events.iter().find_map(|timed| pick(timed.event)).unwrap_or(0)
}

fn damage_by(events: &[TimedEvent], wanted: Cause) -> Points {
    first(events, |event| match event {
        Event::Damage { cause, amount, .. } if cause == wanted => Some(amount),
        _ => None,
    })
}

fn healing(events: &[TimedEvent]) -> Points {
    first(events, |event| if let Event::Heal { amount, .. } = event { Some(amount) } else { None })
}

/// One unit of a fight, on copies of which things are tried.
struct Trial<'f> {
    fight: &'f Fight<'f>,
    unit: UnitId,
    foe: UnitId,
}

impl<'f> Trial<'f> {
    /// A copy in which the unit has lost half of its life, so that healing shows.
    fn wounded(&self) -> Fight<'f> {
        let mut fight = self.fight.clone();
        fight[self.unit].life /= 2;
        fight
    }

    /// The terms of an attack, and its events when it hits without a crit.
    fn hit(mut fight: Fight<'_>, attacker: UnitId, target: UnitId) -> (AttackTerms, Vec<TimedEvent>) {
        let terms = AttackTerms { situation: fight.situation(attacker, target), ..fight.base_terms(attacker, target) };
        fight[attacker].target = target;
        fight[attacker].stats.crit_from = 21;
        let mut events = Vec::new();
        while damage_by(&events, Cause::Attack) == 0 {
            fight.attack::<true, _>(attacker, &mut events);
        }
        (terms, events)
    }

    fn numbers(&self) -> Vec<(Reading, i32)> {
        let unit = &self.fight[self.unit];
        let stats = unit.stats;
        let ability = unit.reach(Action::Ability);
        let reach = if ability.heals() { ability.range } else { unit.reach(Action::Attack).normal_range };
        let aims_at_weakest = self.fight.aim(self.unit).is_some_and(|aim| aim.reason == TargetReason::Weakest);
        let mut events = Vec::new();
        if ability.heals() {
            self.fight.clone().after_overheal(self.unit, 1000, &mut events);
        }
        vec![
            (Reading::Life, stats.life),
            (Reading::Speed, (100_000_000 / self.fight.attack_time(self.unit)) as i32),
            (Reading::Healing, stats.power(1000)),
            (Reading::ManaGain, stats.mana_scale),
            (Reading::Shield, percent(unit.shield, stats.life)),
            (Reading::Mana, percent(unit.mana(0), stats.mana_to_cast)),
            (Reading::WaterTrait, stats.mana_flow * TICKS_PER_SECOND as i32 / stats.mana_scale.max(1)),
            (Reading::Reach, reach.into()),
            (Reading::AuraReach, stats.extra_aura_range.into()),
            (Reading::AimsAtWeakest, aims_at_weakest.into()),
            (Reading::Overheal, percent(damage_by(&events, Cause::Overheal), 1000)),
        ]
    }

    fn attacking(&self) -> Vec<(Reading, i32)> {
        let (terms, events) = Self::hit(self.fight.clone(), self.unit, self.foe);
        let damage = damage_by(&events, Cause::Attack);
        let (_, when_wounded) = Self::hit(self.wounded(), self.unit, self.foe);
        vec![
            (Reading::Dealt, damage),
            (Reading::Splash, percent(damage_by(&events, Cause::Splash), damage)),
            (Reading::Lifesteal, percent(healing(&when_wounded), damage_by(&when_wounded, Cause::Attack))),
            (Reading::ToHit, terms.attack_bonus + terms.situation.attack_bonus),
            (Reading::Advantage, terms.situation.advantage.into()),
            (Reading::CritFaces, 21 - i32::from(terms.crit_from)),
            (Reading::CritDamage, terms.crit_scale),
        ]
    }

    fn attacked(&self) -> Vec<(Reading, i32)> {
        let (terms, events) = Self::hit(self.fight.clone(), self.foe, self.unit);
        let damage = damage_by(&events, Cause::Attack);
        vec![
            (Reading::Taken, damage),
            (Reading::Thorns, percent(damage_by(&events, Cause::Thorns), damage)),
            (Reading::Armour, terms.armour_class + terms.situation.armour_bonus),
        ]
    }

    fn falling(&self) -> Vec<(Reading, i32)> {
        let mut fight = self.fight.clone();
        let mut events = Vec::new();
        fight[self.unit].life = 0;
        fight.dying.insert(self.unit);
        fight.revive_and_explode(&mut events);
        let full_life = fight[self.unit].stats.life;
        vec![
            (Reading::Explosion, percent(damage_by(&events, Cause::Explosion), full_life)),
            (Reading::Revival, percent(fight[self.unit].life, full_life)),
        ]
    }

    fn pulsing(&self) -> Vec<(Reading, i32)> {
        let mut fight = self.wounded();
        let mut events: Vec<TimedEvent> = Vec::new();
        fight.run_to(fight.tick() + TICKS_PER_SECOND, &mut events);
        events.retain(|timed| timed.event.parties().0 == self.unit);
        let unit = &fight[self.unit];
        vec![
            (Reading::Regeneration, percent(healing(&events), unit.stats.life)),
            (Reading::Scorching, percent(damage_by(&events, Cause::Scorch), unit.stats.life)),
            (Reading::Leaps, (unit.hex != unit.start).into()),
        ]
    }
}
