//! Writing a setup as a fight code.

use std::fmt;

use super::NOBODY;
use crate::combat::setup::{Group, Setup};
use crate::rules::{GameMode, Named, Slug};

impl fmt::Display for Setup {
    /// One line, or with `{:#}` one line for each entry.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries = Vec::new();
        // A rule file can give Classic a twist or augments, and a code with those would pass for one of Augments.
        let has_extras = self.twist.is_some() || self.augments.values().any(|augments| !augments.is_empty());
        if self.mode != GameMode::Classic || has_extras {
            entries.push(format!("mode: {}", self.mode.name()));
        }
        entries.extend(self.twist.map(|twist| format!("twist: {twist}")));
        entries.push(format!("seed: {}", self.seed));
        let groups = self.written_groups();
        entries.extend(groups.iter().map(|&group| format!("{}: {}", group.name(), self.written_units(group))));
        for (index, &first) in groups.iter().enumerate() {
            let allies = groups[index + 1..].iter().filter(|&&second| !self.alliances.are_enemies(first, second));
            entries.extend(allies.map(|second| format!("allies: {}+{}", first.name(), second.name())));
        }
        for (group, augments) in self.augments.iter().filter(|(_, augments)| !augments.is_empty()) {
            let keys: Vec<&str> = augments.iter().map(Slug::as_str).collect();
            entries.push(format!("augments {}: {}", group.name(), keys.join(", ")));
        }
        formatter.write_str(&entries.join(if formatter.alternate() { "\n" } else { "; " }))
    }
}

impl Setup {
    fn written_units(&self, group: Group) -> String {
        let mut units: Vec<_> = self.group(group).collect();
        units.sort_by_key(|unit| unit.hex);
        let written: Vec<_> = units.iter().map(|unit| format!("{} {}", unit.hex, unit.fighter)).collect();
        if written.is_empty() { NOBODY.into() } else { written.join(", ") }
    }

    /// The groups that have a unit, an ally or an augment, and empty ones until two are enemies, as a valid code needs.
    fn written_groups(&self) -> Vec<Group> {
        let enemies = |first: Group, second: Group| self.alliances.are_enemies(first, second);
        let has_ally = |group: Group| Group::all().any(|other| other != group && !enemies(group, other));
        let (mut groups, spare): (Vec<Group>, Vec<Group>) = Group::all().partition(|&group| {
            has_ally(group) || self.group(group).next().is_some() || !self.augments[group].is_empty()
        });
        for group in spare {
            if !groups.iter().any(|&first| groups.iter().any(|&second| enemies(first, second))) {
                groups.push(group);
            }
        }
        groups.sort_unstable();
        groups
    }
}

impl From<Setup> for String {
    fn from(setup: Setup) -> Self {
        setup.to_string()
    }
}
