//! A fight's events in words.

use super::playback::LocatedEvent;
use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::combat::{Cause, Event, Fight, Group, Hex, RollMode, UnitId};
use crate::rules::effect_table::{EffectId, SourceId};
use crate::rules::{Combination, Fighter, Named, TICK_MS, Tick, WHOLE};

/// To a tenth: "8.4".
pub fn seconds(ticks: Tick) -> String {
    let tenths = ticks * TICK_MS / 100;
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// As [`seconds`], but never "0.0", which would read as no time at all or as before the fight.
pub fn nonzero_seconds(ticks: Tick) -> String {
    const TENTH: Tick = 100 / TICK_MS;
    seconds(ticks.max(TENTH))
}

/// To a hundredth, which tells each tick from the next: "8.45".
pub fn exact_seconds(ticks: Tick) -> String {
    let hundredths = ticks * TICK_MS / 10;
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

pub fn fighter_colour(fighter: Fighter) -> TextColour {
    fighter.avatar().map_or(TextColour::Text, |avatar| TextColour::Of(avatar.main()))
}

/// Whether counters change damage of this cause.
pub fn feels_counters(cause: Cause) -> bool {
    !matches!(cause, Cause::Thorns | Cause::Overheal | Cause::Explosion | Cause::Scorch)
}

fn damage_verb(cause: Cause) -> &'static str {
    match cause {
        Cause::Attack => "hits",
        Cause::Riposte => "ripostes",
        Cause::ExtraAttack => "again hits",
        Cause::Ability => "strikes",
        Cause::Splash => "splashes",
        Cause::Jump => "arcs to",
        Cause::Burn => "burns",
        Cause::Shock => "shocks",
        Cause::Thorns => "turns the blow back on",
        Cause::Overheal => "turns spare healing on",
        Cause::Explosion => "explodes, and hits",
        Cause::Scorch => "is scorched on",
    }
}

pub struct Narrator<'f> {
    /// The fight at any tick: only what never changes is read.
    pub fight: &'f Fight<'f>,
    /// The group that is called "your", and from whose end hexes are named. Without one, groups go by their letters.
    pub viewer: Option<Group>,
}

impl Narrator<'_> {
    fn seen(&self, hex: Hex) -> Hex {
        hex.turned_if(self.viewer.is_some_and(Group::faces_down))
    }

    /// "Your Fire archer", "b's wolf".
    pub fn name(&self, id: UnitId) -> StyledText {
        let unit = &self.fight[id];
        let owner = match self.viewer {
            Some(viewer) if viewer == unit.group => styled::coloured(TextColour::Friend, "Your "),
            Some(_) => styled::coloured(TextColour::Foe, "Their "),
            None => styled::text(format!("{}'s ", unit.group.name())),
        };
        owner.coloured(fighter_colour(unit.fighter), unit.fighter.short_name())
    }

    /// Whether an event helps to decide the fight, and so is told while it runs.
    pub fn is_decisive(&self, located: &LocatedEvent) -> bool {
        match located.event {
            Event::Damage { target, amount, .. } | Event::Heal { target, amount, .. } => {
                let third_of_its_life = self.fight[target].stats.life / 3;
                amount >= third_of_its_life
            }
            Event::Death { .. } | Event::Revive { .. } | Event::SourceActs { is_first: true, .. } => true,
            _ => located.is_leap() || located.is_first_of_its_kind,
        }
    }

    pub fn tell(&self, located: &LocatedEvent) -> StyledText {
        let rules = self.fight.rules();
        let (id, target) = located.event.parties();
        let from = self.seen(located.from);
        let at = self.seen(located.at);
        let whom = if target == Some(id) { "itself".to_owned() } else { at.to_string() };
        let actor = self.name(id);
        let actor_on_hex = || self.name(id).dim(format!(" on {from}"));
        match located.event {
            Event::Step { from, .. } => {
                let verb = if located.is_leap() { "leaps" } else { "steps" };
                actor.text(format!(" {verb} from {} to {at}.", self.seen(from)))
            }
            Event::Blocked { .. } => actor_on_hex().text(" has no way to an enemy."),
            Event::Stranded { .. } => actor_on_hex().text(" has nobody wounded in reach."),
            Event::Attack { terms, roll, .. } => {
                let dice = match terms.mode() {
                    RollMode::Normal => roll.face.to_string(),
                    mode => format!("{} ({})", roll.face, mode.name()),
                };
                let verb = if terms.hits(roll.face) { "attacks" } else { "misses" };
                actor_on_hex().text(format!(" {verb} {at}")).dim(format!(": rolls {dice}, needs {}.", terms.needs()))
            }
            Event::Cast { .. } => {
                let fighter = self.fight[id].fighter;
                let ability = fighter.avatar().map_or("", |avatar| rules.ability_name(avatar));
                actor_on_hex().text(" casts ").bold(fighter_colour(fighter), ability).text(format!(" on {whom}."))
            }
            Event::Damage { target, cause, amount, absorbed, crit, .. } => {
                let verb = if crit { "crits" } else { damage_verb(cause) };
                let shielded = (absorbed > 0).then(|| format!("{absorbed} to its shield"));
                let counter = self.counter_note(id, target).filter(|_| feels_counters(cause));
                let notes: Vec<String> = counter.into_iter().chain(shielded).collect();
                let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
                let colour = if crit { TextColour::Gold } else { TextColour::Text };
                let dealer = if target == id { actor } else { actor_on_hex() };
                dealer.text(format!(" {verb} {at} for ")).bold(colour, amount).dim(notes).text(".")
            }
            Event::Heal { amount, .. } => {
                actor_on_hex().text(format!(" heals {whom} for ")).bold(TextColour::Good, amount).text(".")
            }
            Event::Shield { amount, .. } => {
                actor.text(format!(" shields {whom} for ")).bold(TextColour::Shield, amount).text(".")
            }
            Event::Mana { amount, .. } => {
                actor.text(format!(" gives {whom} ")).coloured(TextColour::Mana, format!("{amount} mana")).text(".")
            }
            Event::Status { status, ticks, .. } => {
                actor.text(format!(" leaves {whom} {} for {} s.", status.name(), nonzero_seconds(ticks)))
            }
            Event::Cleanse { .. } => actor.text(format!(" cleanses {whom}.")),
            Event::Combination { combination, .. } => {
                let trigger = if combination == Combination::MagnetStorm { " loses its shield and" } else { "" };
                actor_on_hex().text(format!("{trigger} sets off ")).bold(TextColour::Gold, combination).text(".")
            }
            Event::SourceActs { source, .. } => actor_on_hex()
                .text(self.source_verb(id, source))
                .bold(TextColour::Gold, rules.source_name(source))
                .text("."),
            Event::Revive { life, .. } => {
                actor_on_hex().text(" gets up again with ").bold(TextColour::Good, life).text(" life.")
            }
            Event::Death { .. } => actor.bold(TextColour::Text, " falls").text(format!(" on {at}.")),
        }
    }

    /// What a unit does with a power of its own, with the twist, or with an augment.
    fn source_verb(&self, id: UnitId, source: SourceId) -> &'static str {
        let rules = self.fight.rules();
        let is_of_source = |effect: EffectId| rules.effect(effect).source == source;
        if rules.effects_of_body(self.fight[id].stats.body).any(is_of_source) {
            " uses "
        } else if rules.effects_of_twist().any(is_of_source) {
            " feels the twist, "
        } else {
            " draws on "
        }
    }

    /// "Fire beats Ice", when the attacker has the better of the counters.
    fn counter_note(&self, attacker: UnitId, target: UnitId) -> Option<String> {
        let attacker = &self.fight[attacker];
        let target = &self.fight[target];
        let rules = self.fight.rules();
        let (by_element, _) = rules.counter_scales(attacker.fighter, target.fighter);
        let winner = attacker.fighter.avatar()?;
        let loser = target.fighter.avatar()?;
        if rules.counter(&attacker.stats, &target.stats) <= WHOLE {
            None
        } else if by_element > 100 {
            Some(format!("{} beats {}", winner.main(), loser.main()))
        } else {
            Some(format!("{} beats {}", winner.role, loser.role))
        }
    }
}
