//! Fight codes: a setup as text that a person can type, paste or keep in a file.
//!
//! ```text
//! seed: 7
//! a: d4 tank fire+wind, b2 archer water
//! b: d5 tank earth, c6 wolf
//! ```

use std::fmt;
use std::str::FromStr;

use super::hex::Hex;
use super::setup::{Group, Placement, Setup};
use crate::rules::{Named, UnknownName};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct BadCode {
    pub line: usize,
    pub message: String,
}

impl fmt::Display for Setup {
    /// One line, or with `{:#}` one line for each entry.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries = vec![format!("seed: {}", self.seed)];
        let groups = self.written_groups();
        for &group in &groups {
            let mut units: Vec<_> = self.group(group).collect();
            units.sort_by_key(|unit| unit.hex);
            let units: Vec<_> = units.iter().map(|unit| format!("{} {}", unit.hex, unit.fighter)).collect();
            entries.push(format!(
                "{}: {}",
                group.name(),
                if units.is_empty() { NOBODY.into() } else { units.join(", ") }
            ));
        }
        for (index, &first) in groups.iter().enumerate() {
            let allies = groups[index + 1..].iter().filter(|&&second| !self.alliances.are_enemies(first, second));
            entries.extend(allies.map(|second| format!("allies: {}+{}", first.name(), second.name())));
        }
        formatter.write_str(&entries.join(if formatter.alternate() { "\n" } else { "; " }))
    }
}

impl Setup {
    /// The groups that have a unit or an ally, and empty ones until two are enemies, as a valid code needs.
    fn written_groups(&self) -> Vec<Group> {
        let enemies = |first: Group, second: Group| self.alliances.are_enemies(first, second);
        let has_ally = |group: Group| Group::all().any(|other| other != group && !enemies(group, other));
        let (mut groups, spare): (Vec<Group>, Vec<Group>) =
            Group::all().partition(|&group| has_ally(group) || self.group(group).next().is_some());
        for group in spare {
            if !groups.iter().any(|&first| groups.iter().any(|&second| enemies(first, second))) {
                groups.push(group);
            }
        }
        groups.sort_unstable();
        groups
    }
}

/// A side that is empty on purpose, as when a player fields no avatar.
const NOBODY: &str = "nobody";

/// An entry that lists a group's units.
struct SideEntry {
    group: Group,
    line: usize,
    says_nobody: bool,
}

/// A code as far as it has been read.
#[derive(Default)]
struct CodeParser {
    setup: Setup,
    has_seed: bool,
    sides: Vec<SideEntry>,
    /// Each group that an alliance names, with its line.
    allied: Vec<(Group, usize)>,
    /// The group whose list a line without a label would continue.
    open: Option<Group>,
}

impl FromStr for Setup {
    type Err = BadCode;

    fn from_str(code: &str) -> Result<Self, BadCode> {
        let mut parser = CodeParser::default();
        let code = code.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
        let mut last_line = 1;
        for (line, text) in (1..).zip(code.lines()) {
            let entries = text.split('#').next().unwrap_or_default().split(';');
            for entry in entries.map(str::trim).filter(|entry| !entry.is_empty()) {
                parser.read_entry(entry, line).map_err(|message| BadCode { line, message })?;
                last_line = line;
            }
        }
        parser.finish(last_line)
    }
}

impl CodeParser {
    fn read_entry(&mut self, entry: &str, line: usize) -> Result<(), String> {
        let Some((label, rest)) = entry.split_once(':') else {
            let starts_with_hex = entry.split_whitespace().next().is_some_and(|word| word.parse::<Hex>().is_ok());
            return match self.open {
                Some(group) if starts_with_hex => self.read_units(group, entry),
                _ => Err(format!("{} needs a label and a colon, as in \"a: d4 tank fire\"", quoted(entry))),
            };
        };
        let label = label.trim().to_lowercase();
        let rest = rest.trim().trim_end_matches(',').trim_end();
        self.open = None;
        match label.as_str() {
            "seed" if self.has_seed => return Err("\"seed\" is given twice".into()),
            "seed" => {
                let wrong = |_| format!("the seed {} is not a whole number from 0 to {}", quoted(rest), u64::MAX);
                self.setup.seed = rest.parse().map_err(wrong)?;
                self.has_seed = true;
            }
            "allies" => rest.split(',').try_for_each(|alliance| self.read_alliance(alliance, line))?,
            _ => {
                let labels = ["a", "b", "c", "d", "seed", "allies"];
                let group =
                    Group::parse(&label).map_err(|_| UnknownName::among("label", &label, labels).to_string())?;
                let nobody = rest.eq_ignore_ascii_case(NOBODY);
                self.sides.push(SideEntry { group, line, says_nobody: nobody });
                self.open = Some(group);
                self.read_units(group, if nobody { "" } else { rest })?;
            }
        }
        Ok(())
    }

    fn read_alliance(&mut self, alliance: &str, line: usize) -> Result<(), String> {
        let groups: Vec<Group> =
            alliance.split('+').map(Group::parse).collect::<Result<_, _>>().map_err(|e| e.to_string())?;
        if groups.iter().all(|&group| group == groups[0]) {
            return Err(format!("the alliance {} needs two groups, as in \"a+c\"", quoted(alliance.trim())));
        }
        for &group in &groups {
            for &other in groups.iter().filter(|&&other| other != group) {
                self.setup.alliances.join(group, other);
            }
            self.allied.push((group, line));
        }
        Ok(())
    }

    fn read_units(&mut self, group: Group, list: &str) -> Result<(), String> {
        for unit in list.split(',').map(str::trim).filter(|unit| !unit.is_empty()) {
            let (hex, fighter) = unit.split_once(char::is_whitespace).unwrap_or((unit, ""));
            let hex: Hex = hex.parse().map_err(|error: UnknownName| error.to_string())?;
            if fighter.is_empty() {
                return Err(format!("\"{hex}\" needs a role and an element, as in \"{hex} tank fire\""));
            }
            let fighter = fighter.parse().map_err(|error| format!("{error}"))?;
            if self.setup.units.iter().any(|other| other.hex == hex) {
                let taken = self.setup.units.iter().map(|other| other.hex).collect();
                let free = hex.nearest(super::HexSet::ALL - taken).iter().next();
                let hint = free.map_or_else(String::new, |free| format!("; the nearest free hex is \"{free}\""));
                return Err(format!("\"{hex}\" holds two units{hint}"));
            }
            self.setup.units.push(Placement { group, hex, fighter });
        }
        Ok(())
    }

    fn finish(self, last_line: usize) -> Result<Setup, BadCode> {
        let fault = |line: usize, message: String| Err(BadCode { line, message });
        let declared = |group: Group| self.sides.iter().any(|side| side.group == group);
        let empty = |group: Group| {
            let name = group.name();
            format!("side \"{name}\" is empty; give it a unit, as in \"{name}: d5 tank fire\"")
        };
        let lacks_units = |side: &&SideEntry| !side.says_nobody && self.setup.group(side.group).next().is_none();
        if let Some(side) = self.sides.iter().find(lacks_units) {
            return fault(side.line, empty(side.group));
        }
        if let Some(&(group, line)) = self.allied.iter().find(|&&(group, _)| !declared(group)) {
            return fault(line, empty(group));
        }
        let sides = || Group::all().filter(|&group| declared(group));
        if sides().count() < 2 {
            return fault(last_line, empty(if declared(Group::A) { Group::B } else { Group::A }));
        }
        if !sides().any(|first| sides().any(|second| self.setup.alliances.are_enemies(first, second))) {
            let line = self.allied.last().map_or(last_line, |&(_, line)| line);
            return fault(line, "\"allies\" joins every group, so nobody is left to fight".into());
        }
        Ok(self.setup)
    }
}

/// Somebody's words, made safe and short for a message.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.chars().take(40).collect::<String>().replace(char::is_control, "?"))
}

crate::rules::stored_as_text!(Setup);
