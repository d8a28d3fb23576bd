//! A fight's events in words.

use super::playback::Beat;
use super::rich::{self, Rich};
use super::theme::Ink;
use crate::combat::{Cause, Event, Fight, Group, Hex, RollMode, UnitId};
use crate::rules::{Fighter, Named, TICK_MS, Tick, WHOLE};

/// "8.4", or with `exact`, "8.45".
pub fn seconds(ticks: Tick, exact: bool) -> String {
    let hundredths = ticks * TICK_MS / 10;
    if exact {
        format!("{}.{:02}", hundredths / 100, hundredths % 100)
    } else {
        format!("{}.{}", hundredths / 100, hundredths / 10 % 10)
    }
}

pub fn fighter_ink(fighter: Fighter) -> Ink {
    fighter.avatar().map_or(Ink::Text, |avatar| Ink::Of(avatar.main()))
}

pub struct Narrator<'f> {
    /// The fight at any tick: only what never changes is read.
    pub fight: &'f Fight<'f>,
    /// Who says "your" and "their", and from whose end hexes are named. None names groups by their letters.
    pub viewer: Option<Group>,
}

impl Narrator<'_> {
    fn hex(&self, hex: Hex) -> Hex {
        hex.turned_if(self.viewer.is_some_and(Group::faces_down))
    }

    /// "Your Fire archer", "b's wolf".
    pub fn name(&self, id: UnitId) -> Rich {
        let unit = &self.fight[id];
        let owner = match self.viewer {
            Some(viewer) if viewer == unit.group => rich::ink(Ink::Friend, "Your "),
            Some(_) => rich::ink(Ink::Foe, "Their "),
            None => rich::text(format!("{}'s ", unit.group.name())),
        };
        owner.ink(fighter_ink(unit.fighter), unit.fighter.short_name())
    }

    /// Whether an event matters enough to be told while the fight runs.
    pub fn is_notable(beat: &Beat) -> bool {
        matches!(beat.event, Event::Cast { .. } | Event::Death { .. } | Event::Damage { crit: true, .. })
    }

    pub fn tell(&self, beat: &Beat) -> Rich {
        let rules = self.fight.rules();
        let (id, target) = beat.event.parties();
        let from = self.hex(beat.from);
        let at = self.hex(beat.at);
        let whom = if target == Some(id) { "itself".to_owned() } else { at.to_string() };
        let actor = self.name(id);
        let placed = || self.name(id).dim(format!(" on {from}"));
        match beat.event {
            Event::Step { from, .. } => actor.text(format!(" steps from {} to {at}.", self.hex(from))),
            Event::Blocked { .. } => placed().text(" has no way to an enemy."),
            Event::Stranded { .. } => placed().text(" has nobody wounded in reach."),
            Event::Attack { terms, roll, .. } => {
                let dice = match terms.mode() {
                    RollMode::Normal => roll.face.to_string(),
                    mode => format!("{} ({})", roll.face, mode.name()),
                };
                let verb = if terms.hits(roll.face) { "attacks" } else { "misses" };
                placed().text(format!(" {verb} {at}")).dim(format!(": rolls {dice}, needs {}.", terms.needs()))
            }
            Event::Cast { .. } => {
                let ability = self.fight[id].fighter.avatar().map_or("", |avatar| rules.ability_name(avatar));
                placed().text(" casts ").bold(fighter_ink(self.fight[id].fighter), ability).text(format!(" on {whom}."))
            }
            Event::Damage { target, cause, amount, absorbed, crit, .. } => {
                let verb = match cause {
                    _ if crit => "crits",
                    Cause::Attack => "hits",
                    Cause::Riposte => "ripostes",
                    Cause::ExtraAttack => "again hits",
                    Cause::Ability => "strikes",
                    Cause::Splash => "splashes",
                    Cause::Jump => "arcs to",
                    Cause::Burn => "burns",
                    Cause::Shock => "shocks",
                };
                let shielded = (absorbed > 0).then(|| format!("{absorbed} to its shield"));
                let notes: Vec<String> = self.counter_note(id, target).into_iter().chain(shielded).collect();
                let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
                actor
                    .text(format!(" {verb} {at} for "))
                    .bold(if crit { Ink::Gold } else { Ink::Text }, amount)
                    .dim(notes)
                    .text(".")
            }
            Event::Heal { amount, .. } => actor.text(format!(" heals {whom} for ")).bold(Ink::Good, amount).text("."),
            Event::Shield { amount, .. } => {
                actor.text(format!(" shields {whom} for ")).bold(Ink::Shield, amount).text(".")
            }
            Event::Mana { amount, .. } => {
                actor.text(format!(" gives {whom} ")).ink(Ink::Mana, format!("{amount} mana")).text(".")
            }
            Event::Status { status, ticks, .. } => {
                actor.text(format!(" leaves {whom} {} for {} s.", status.name(), seconds(ticks, false)))
            }
            Event::Cleanse { .. } => actor.text(format!(" cleanses {whom}.")),
            Event::Combination { combination, .. } => {
                placed().text(" sets off ").bold(Ink::Gold, combination).text(".")
            }
            Event::Death { .. } => actor.bold(Ink::Text, " falls").text(format!(" on {at}.")),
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
        (rules.counter(&attacker.stats, &target.stats) > WHOLE).then(|| match by_element {
            101.. => format!("{} beats {}", winner.main(), loser.main()),
            _ => format!("{} beats {}", winner.role, loser.role),
        })
    }
}
