//! A fight with inert dummies, rules that retuning cannot move, and events as short sentences.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::combat::{AttackTerms, Cause, Event, Fight, Hex, Roll, Setup, TimedEvent, Unit, UnitId};
use crate::rules::schema::{Body, Condition, EffectKind, ElementProfile, Passive, PassiveEffect};
use crate::rules::tests::patched;
use crate::rules::{Named, Points, Role, RuleSet, Rules, Tick};

/// Everybody has 1000 life and hits for 100 once a second on anything but a 1. There are no crits, passives, profiles,
/// traits, counters or combinations until `edit` brings them back.
pub fn plain(edit: impl FnOnce(&mut RuleSet)) -> Rules {
    plain_over(&Rules::shipped(), edit)
}

/// [`plain`] rules with one augment, `gift`, which has these effects.
pub fn gifted(effects: Value, edit: impl FnOnce(&mut RuleSet)) -> Rules {
    with_gift(&plain(edit), effects)
}

pub fn with_gift(rules: &Rules, effects: Value) -> Rules {
    let gift = json!({ "name": "Gift", "tier": "minor", "text": "Acts.", "effects": effects });
    patched(rules, json!({ "augments": { "list": { "gift": gift } } })).unwrap()
}

/// [`plain`] rules with the augments, twists and creatures of `base`.
pub fn plain_over(base: &Rules, edit: impl FnOnce(&mut RuleSet)) -> Rules {
    base.with_edit(|set| {
        for (role, range, long_range) in [(Role::Tank, 1, 0), (Role::Archer, 3, 5), (Role::Healer, 2, 0)] {
            let role = &mut set.roles[role];
            role.body = plain_body(range, long_range);
            role.ability_range = range;
            role.mana_to_cast = 1000;
        }
        for body in set.wilds.creatures.values_mut() {
            *body = plain_body(1, 0);
        }
        for element in set.elements.values_mut() {
            element.team_trait.amounts = [0; 3];
            element.profile = ElementProfile {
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
        powers: Vec::new(),
    }
}

fn pin_combat(set: &mut RuleSet) {
    let combat = &mut set.combat;
    combat.step_ms = 500;
    combat.burn_pulse_ms = 1000;
    combat.chill_ms = 2000;
    combat.crit_faces = 0;
    combat.crit_scale = 200;
    combat.repeated_stun_share = 50;
    combat.element_counter_share = 0;
    combat.role_counter_share = 0;
    combat.combination_avatars = 9;
    combat.attack_mana = 0;
    combat.hurt_mana = 0;
    combat.overtime_ms = 300_000;
    combat.limit_ms = 300_000;
}

fn pin_abilities(set: &mut RuleSet) {
    let abilities = &mut set.abilities;
    let forms = &mut set.forms;
    let tank = &mut abilities.tank;
    let archer = &mut abilities.archer;
    let healer = &mut abilities.healer;
    tank.shield_power = 100;
    tank.strike_damage = 50;
    tank.ally_shield_power = 30;
    tank.ally_radius = 1;
    tank.taunt_radius = 2;
    tank.taunt_ms = 3000;
    archer.shot_damage = 150;
    archer.splash_radius = 1;
    archer.splash_damage = 40;
    archer.second_shot_damage = 60;
    healer.heal_power = 200;
    healer.group_heal_power = 70;
    healer.excess_shield_share = 50;
    forms.fire.radius = 1;
    forms.fire.blast_damage = 20;
    forms.fire.burn_damage = 10;
    forms.fire.burn_ms = 3000;
    forms.water.radius = 2;
    forms.water.mana = 15;
    forms.wind.radius = 2;
    forms.wind.haste_percent = 100;
    forms.wind.haste_ms = 3000;
    forms.lightning.radius = 2;
    forms.lightning.jumps = 2;
    forms.lightning.jump_damage = 55;
    forms.earth.radius = 1;
    forms.earth.stun_ms = 2000;
    forms.ice.radius = 1;
    forms.ice.slow_share = 50;
    forms.ice.slow_ms = 3000;
}

/// Brings back the shipped passives of every role and creature.
pub fn restore_passives(set: &mut RuleSet) {
    let shipped = Rules::shipped();
    for (role, rules) in &mut set.roles {
        rules.body.passives = shipped.roles[role].body.passives.clone();
    }
    for (creature, body) in &mut set.wilds.creatures {
        body.passives = shipped.wilds.creatures[creature].passives.clone();
    }
}

pub fn passive(kind: EffectKind, amount: i32, aura: u8) -> Passive {
    let effect =
        PassiveEffect { text: "Acts.".into(), kind, amount, aura, condition: Condition::Always, cooldown_ms: 0 };
    Passive { name: format!("{kind:?}"), effects: vec![effect] }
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
    pub events: Vec<TimedEvent>,
}

impl<'r> Stage<'r> {
    /// Only the `actors` ever take a turn.
    pub fn new(rules: &'r Rules, code: &str, actors: &[&str]) -> Self {
        Self::of(rules, &Setup::read(code, Some(rules)).unwrap(), actors)
    }

    /// The same, and side a has the augment of [`gifted`] rules.
    pub fn with_gift(rules: &'r Rules, code: &str, actors: &[&str]) -> Self {
        Self::new(rules, &format!("{code}; augments a: gift"), actors)
    }

    pub fn of(rules: &'r Rules, setup: &Setup, actors: &[&str]) -> Self {
        let mut fight = Fight::new(rules, setup);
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

    /// Takes all of a unit's life. It leaves the board with the next tick.
    pub fn fell(&mut self, name: &str) -> &mut Self {
        let id = self.id(name);
        self.fight[id].life = 0;
        self.fight.dying.insert(id);
        self
    }

    /// Gives a dummy enough life to be hit for as long as a test likes.
    pub fn fortify(&mut self, name: &str) -> &mut Self {
        let unit = self.unit(name);
        unit.life = 1_000_000;
        unit.stats.life = 1_000_000;
        self
    }

    /// Plays up to a tick, and tells what happened on the way.
    pub fn play(&mut self, last: Tick) -> Vec<String> {
        let known = self.events.len();
        self.fight.run_to(last, &mut self.events);
        self.events[known..].iter().map(|timed| self.tell(timed.event)).collect()
    }

    /// Plays up to the next tick on which an attack hits, and tells what happened from that hit on.
    pub fn next_hit(&mut self) -> Vec<String> {
        let now = self.fight.tick();
        let from_hit = |told: Vec<String>| told.into_iter().skip_while(|it| !it.ends_with("by attack")).collect();
        (now + 1..now + 200).map(|tick| from_hit(self.play(tick))).find(|told: &Vec<String>| !told.is_empty()).unwrap()
    }

    /// The ticks so far of the events whose sentences start with `words`.
    pub fn ticks_of(&self, words: &str) -> Vec<Tick> {
        self.events.iter().filter(|timed| self.tell(timed.event).starts_with(words)).map(|timed| timed.tick).collect()
    }

    /// Every attack roll so far.
    pub fn attacks(&self) -> Vec<(AttackTerms, Roll)> {
        let attack = |timed: &TimedEvent| match timed.event {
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
        let blow = |timed: &TimedEvent| match timed.event {
            Event::Damage { cause: Cause::Attack, amount, .. } => Some(amount),
            _ => None,
        };
        self.events.iter().filter_map(blow).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn tell(&self, event: Event) -> String {
        let (unit, target) = event.parties();
        let target = self.fight[target.unwrap_or(unit)].start;
        let unit = self.fight[unit].start;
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
            Event::SourceActs { source, .. } => format!("{unit} uses {}", self.fight.rules().source_name(source)),
            Event::Revive { life, .. } => format!("{unit} revives with {life}"),
            Event::Death { .. } => format!("{unit} dies"),
        }
    }
}
