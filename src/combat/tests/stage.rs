//! A fight with inert dummies, rules that retuning cannot move, and events as short sentences.

use std::collections::BTreeSet;

use crate::combat::{AttackTerms, Cause, Event, Fight, Hex, Roll, Setup, Timed, Unit, UnitId};
use crate::rules::schema::{Body, Profile};
use crate::rules::{Named, Points, Role, RuleSet, Rules, Tick};

/// Everybody has 1000 life and hits for 100 once a second on anything but a 1. There are no crits, passives, profiles,
/// traits, counters or combinations until `edit` brings them back.
pub fn plain(edit: impl FnOnce(&mut RuleSet)) -> Rules {
    Rules::edited(|set| {
        for (role, range, long_range) in [(Role::Tank, 1, 0), (Role::Archer, 3, 5), (Role::Healer, 2, 0)] {
            let role = &mut set.roles[role];
            (role.body, role.ability_range, role.mana_to_cast) = (plain_body(range, long_range), range, 1000);
        }
        set.wilds.creatures.values_mut().for_each(|body| *body = plain_body(1, 0));
        for element in set.elements.values_mut() {
            element.team_trait.amounts = [0; 3];
            element.profile = Profile {
                text: "nothing".into(),
                damage_percent: 0,
                life_percent: 0,
                mana_percent: 0,
                speed_percent: 0,
                crit_faces: 0,
                armour_bonus: 0,
            };
        }
        set.upgrades.star_scale = [100, 200, 300];
        pin_combat(set);
        pin_abilities(set);
        edit(set);
    })
}

fn plain_body(range: u8, long_range: u8) -> Body {
    Body {
        life: 1000,
        armour_class: 0,
        attack_bonus: 0,
        dice_count: 1,
        dice_sides: 1,
        flat_damage: 99,
        attack_ms: 1000,
        range,
        long_range,
        passives: Vec::new(),
    }
}

fn pin_combat(set: &mut RuleSet) {
    let combat = &mut set.combat;
    (combat.step_ms, combat.burn_pulse_ms, combat.chill_ms) = (500, 1000, 2000);
    (combat.crit_faces, combat.crit_scale, combat.repeated_stun_share) = (0, 200, 50);
    (combat.element_counter_share, combat.role_counter_share, combat.combination_avatars) = (0, 0, 9);
    (combat.attack_mana, combat.hurt_mana) = (0, 0);
    (combat.overtime_ms, combat.limit_ms) = (300_000, 300_000);
}

fn pin_abilities(set: &mut RuleSet) {
    let (abilities, forms) = (&mut set.abilities, &mut set.forms);
    let (tank, archer, healer) = (&mut abilities.tank, &mut abilities.archer, &mut abilities.healer);
    (tank.shield_power, tank.strike_damage, tank.ally_shield_power) = (100, 50, 30);
    (tank.ally_radius, tank.taunt_radius, tank.taunt_ms) = (1, 2, 3000);
    (archer.shot_damage, archer.splash_radius, archer.splash_damage, archer.second_shot_damage) = (150, 1, 40, 60);
    (healer.heal_power, healer.group_heal_power, healer.excess_shield_share) = (200, 70, 50);
    (forms.fire.radius, forms.fire.blast_damage, forms.fire.burn_damage, forms.fire.burn_ms) = (1, 20, 10, 3000);
    (forms.water.radius, forms.water.mana) = (2, 15);
    (forms.wind.radius, forms.wind.haste_percent, forms.wind.haste_ms) = (2, 100, 3000);
    (forms.lightning.radius, forms.lightning.jumps, forms.lightning.jump_damage) = (2, 2, 55);
    (forms.earth.radius, forms.earth.stun_ms) = (1, 2000);
    (forms.ice.radius, forms.ice.slow_share, forms.ice.slow_ms) = (1, 50, 3000);
}

/// Brings back the shipped passives of every role and creature.
pub fn restore_passives(set: &mut RuleSet) {
    let shipped = Rules::shipped();
    set.roles.iter_mut().for_each(|(role, rules)| rules.body.passives = shipped.roles[role].body.passives.clone());
    for (creature, body) in &mut set.wilds.creatures {
        body.passives = shipped.wilds.creatures[creature].passives.clone();
    }
}

pub fn hex(name: &str) -> Hex {
    name.parse().unwrap()
}

pub fn setup(code: &str) -> Setup {
    code.parse().unwrap()
}

/// Units are named by the hexes on which they start.
pub struct Stage<'r> {
    pub fight: Fight<'r>,
    pub events: Vec<Timed>,
}

impl<'r> Stage<'r> {
    /// Only the `actors` ever take a turn.
    pub fn new(rules: &'r Rules, code: &str, actors: &[&str]) -> Self {
        let mut fight = Fight::new(rules, &setup(code));
        let is_actor = |unit: &Unit| actors.iter().any(|name| hex(name) == unit.start);
        let dummies: Vec<UnitId> = fight.units().filter(|(_, unit)| !is_actor(unit)).map(|(id, _)| id).collect();
        for dummy in dummies {
            fight.schedule.cancel(dummy);
        }
        Self { fight, events: Vec::new() }
    }

    pub fn id(&self, name: &str) -> UnitId {
        self.fight.units().find(|(_, unit)| unit.start == hex(name)).unwrap().0
    }

    pub fn unit(&mut self, name: &str) -> &mut Unit {
        let id = self.id(name);
        &mut self.fight[id]
    }

    pub fn charge(&mut self, name: &str) -> &mut Self {
        let unit = self.unit(name);
        unit.mana_base = unit.stats.mana_to_cast;
        self
    }

    pub fn hurt(&mut self, name: &str, amount: Points) -> &mut Self {
        self.unit(name).life -= amount;
        self
    }

    /// Gives a dummy enough life to be hit for as long as a test likes.
    pub fn fortify(&mut self, name: &str) -> &mut Self {
        let unit = self.unit(name);
        (unit.life, unit.stats.life) = (1_000_000, 1_000_000);
        self
    }

    /// Plays up to a tick, and tells what happened on the way.
    pub fn play(&mut self, last: Tick) -> Vec<String> {
        let known = self.events.len();
        self.fight.run_to(last, &mut self.events);
        self.events[known..].iter().map(|timed| self.tell(timed.event)).collect()
    }

    /// The ticks so far of the events whose sentences start with `words`.
    pub fn ticks_of(&self, words: &str) -> Vec<Tick> {
        self.events.iter().filter(|timed| self.tell(timed.event).starts_with(words)).map(|timed| timed.tick).collect()
    }

    /// Every attack roll so far.
    pub fn attacks(&self) -> Vec<(AttackTerms, Roll)> {
        let attack = |timed: &Timed| match timed.event {
            Event::Attack { terms, roll, .. } => Some((terms, roll)),
            _ => None,
        };
        self.events.iter().filter_map(attack).collect()
    }

    /// The terms of the first attack, which is made on the first tick.
    pub fn first_terms(&mut self) -> AttackTerms {
        self.play(1);
        self.attacks()[0].0
    }

    /// The different amounts that attacks deal up to a tick, from the smallest.
    pub fn blows(&mut self, last: Tick) -> Vec<Points> {
        self.play(last);
        let blow = |timed: &Timed| match timed.event {
            Event::Damage { cause: Cause::Attack, amount, .. } => Some(amount),
            _ => None,
        };
        self.events.iter().filter_map(blow).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn tell(&self, event: Event) -> String {
        let (unit, target) = event.parties();
        let (unit, target) = (self.fight[unit].start, self.fight[target.unwrap_or(unit)].start);
        match event {
            Event::Step { to, .. } => format!("{unit} steps to {to}"),
            Event::Blocked { .. } => format!("{unit} is blocked"),
            Event::Attack { cause, .. } => format!("{unit} rolls {} at {target}", cause.name()),
            Event::Cast { .. } => format!("{unit} casts at {target}"),
            Event::Stranded { .. } => format!("{unit} is stranded"),
            Event::Damage { cause, amount, .. } => format!("{unit} deals {target} {amount} by {}", cause.name()),
            Event::Heal { amount, .. } => format!("{unit} heals {target} {amount}"),
            Event::Shield { amount, .. } => format!("{unit} shields {target} {amount}"),
            Event::Mana { amount, .. } => format!("{unit} gives {target} {amount} mana"),
            Event::Status { status, ticks, .. } => format!("{unit} leaves {target} {} {ticks}", status.name()),
            Event::Cleanse { .. } => format!("{unit} cleanses {target}"),
            Event::Combination { combination, .. } => format!("{unit} invokes {}", combination.name()),
            Event::Death { .. } => format!("{unit} dies"),
        }
    }
}
