//! Reading a fight code, and saying what is wrong with one.

use std::str::FromStr;

use super::NOBODY;
use crate::combat::hex::{Hex, HexSet};
use crate::combat::setup::{Group, Placement, Setup};
use crate::rules::augments::MOST_AUGMENTS;
use crate::rules::{Creature, Fighter, GameMode, Named, Rules, Slug, UnknownName, quotable, twists};

/// What is suggested for a misspelt label.
const LABELS: [&str; 9] = ["a", "b", "c", "d", "seed", "allies", "mode", "twist", "augments a"];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct BadCode {
    pub line: usize,
    pub message: String,
}

/// An entry that lists a group's units.
struct SideEntry {
    group: Group,
    line: usize,
    says_nobody: bool,
}

/// A code as far as it has been read.
#[derive(Default)]
struct CodeParser<'r> {
    /// What its names must be in. Without rules, any name will do.
    rules: Option<&'r Rules>,
    setup: Setup,
    /// The labels so far that may come only once.
    given_once: Vec<String>,
    sides: Vec<SideEntry>,
    /// Each group that an alliance or a list of augments names, with its line.
    mentioned: Vec<(Group, usize)>,
    last_alliance_line: Option<usize>,
    /// The group whose list a line without a label would continue.
    open_side: Option<Group>,
}

/// A part of a code, between line breaks or semicolons.
struct Statement {
    line: usize,
    text: String,
}

impl Statement {
    /// Its label, in lower case and with single spaces, and the rest of it.
    fn labelled(&self) -> Option<(String, &str)> {
        let (label, rest) = self.text.split_once(':')?;
        let label = label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        Some((label, rest.trim().trim_end_matches(',').trim_end()))
    }
}

fn entries(code: &str) -> Vec<Statement> {
    let code = code.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    let mut entries = Vec::new();
    for (line, text) in (1..).zip(code.lines()) {
        let before_comment = text.split('#').next().unwrap_or_default();
        let texts = before_comment.split(';').map(str::trim).filter(|text| !text.is_empty());
        entries.extend(texts.map(|text| Statement { line, text: text.to_owned() }));
    }
    entries
}

fn value_of<'a>(entries: &'a [Statement], wanted: &str) -> Option<&'a str> {
    entries.iter().filter_map(Statement::labelled).find(|(label, _)| label == wanted).map(|(_, rest)| rest)
}

impl Setup {
    /// The mode that a code names. One that names none is in Classic, unless it has a twist or augments.
    pub fn mode_of(code: &str) -> GameMode {
        let entries = entries(code);
        let mut labels = entries.iter().filter_map(Statement::labelled);
        let needs_augments = labels.any(|(label, _)| label == "twist" || label.starts_with("augments"));
        let named = value_of(&entries, "mode").and_then(|name| name.parse().ok());
        named.unwrap_or(if needs_augments { GameMode::Augments } else { GameMode::Classic })
    }

    /// Reads a code. With `rules`, its creatures, augments and twist must be theirs.
    pub fn read(code: &str, rules: Option<&Rules>) -> Result<Self, BadCode> {
        let entries = entries(code);
        let twist = value_of(&entries, "twist").and_then(|word| word.parse().ok());
        let mut parser = CodeParser { rules: rules.map(|rules| rules.under(twist)), ..CodeParser::default() };
        parser.setup.mode = Self::mode_of(code);
        for entry in &entries {
            parser.read_entry(entry).map_err(|message| BadCode { line: entry.line, message })?;
        }
        parser.finish(entries.last().map_or(1, |entry| entry.line))
    }
}

impl FromStr for Setup {
    type Err = BadCode;

    /// Reads a code for the shipped rules of its mode.
    fn from_str(code: &str) -> Result<Self, BadCode> {
        Self::read(code, Some(&Self::mode_of(code).rules()))
    }
}

/// A stored code may be for any rules.
impl TryFrom<String> for Setup {
    type Error = BadCode;

    fn try_from(code: String) -> Result<Self, BadCode> {
        Self::read(&code, None)
    }
}

impl CodeParser<'_> {
    fn read_entry(&mut self, entry: &Statement) -> Result<(), String> {
        let Some((label, rest)) = entry.labelled() else { return self.continue_side(&entry.text) };
        self.open_side = None;
        if ["seed", "mode", "twist"].contains(&label.as_str()) {
            if self.given_once.contains(&label) {
                return Err(format!("\"{label}\" is given twice"));
            }
            self.given_once.push(label.clone());
        }
        if let Some(group) = label.strip_prefix("augments") {
            return self.read_augments(group, rest, entry.line);
        }
        match label.as_str() {
            "mode" => self.setup.mode = GameMode::parse(rest).map_err(in_words)?,
            "twist" => self.setup.twist = self.parse_twist(rest)?,
            "seed" => self.setup.seed = parse_seed(rest)?,
            "allies" => rest.split(',').try_for_each(|alliance| self.read_alliance(alliance, entry.line))?,
            _ => self.read_side(&label, rest, entry.line)?,
        }
        Ok(())
    }

    fn parse_twist(&self, word: &str) -> Result<Option<Slug>, String> {
        match self.rules {
            Some(rules) => rules.find_twist(word).map_err(in_words),
            None if word.eq_ignore_ascii_case(twists::NONE) => Ok(None),
            None => word.parse().map(Some).map_err(in_words),
        }
    }

    fn read_side(&mut self, label: &str, list: &str, line: usize) -> Result<(), String> {
        let group = Group::parse(label).map_err(|_| in_words(UnknownName::among("label", label, LABELS)))?;
        let says_nobody = list.eq_ignore_ascii_case(NOBODY);
        self.sides.push(SideEntry { group, line, says_nobody });
        self.open_side = Some(group);
        if says_nobody { Ok(()) } else { self.read_units(group, list) }
    }

    /// An entry without a label goes on with the units of the side before it.
    fn continue_side(&mut self, text: &str) -> Result<(), String> {
        let starts_with_hex = text.split_whitespace().next().is_some_and(|word| word.parse::<Hex>().is_ok());
        match self.open_side {
            Some(group) if starts_with_hex => self.read_units(group, text),
            _ => Err(format!("{} needs a label and a colon, as in \"a: d4 tank fire\"", quoted(text))),
        }
    }

    fn read_alliance(&mut self, alliance: &str, line: usize) -> Result<(), String> {
        let groups: Vec<Group> = alliance.split('+').map(Group::parse).collect::<Result<_, _>>().map_err(in_words)?;
        if groups.iter().all(|&group| group == groups[0]) {
            return Err(format!("the alliance {} needs two groups, as in \"a+c\"", quoted(alliance.trim())));
        }
        self.last_alliance_line = Some(line);
        for &group in &groups {
            for &other in groups.iter().filter(|&&other| other != group) {
                self.setup.alliances.join(group, other);
            }
            self.mentioned.push((group, line));
        }
        Ok(())
    }

    fn read_augments(&mut self, group: &str, list: &str, line: usize) -> Result<(), String> {
        let group = Group::parse(group).map_err(|_| "\"augments\" needs a side, as in \"augments a: elbow_room\"")?;
        self.mentioned.push((group, line));
        for word in list.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            let key = match self.rules {
                Some(rules) => rules.find_augment(word).map_err(in_words)?,
                None => word.parse().map_err(in_words)?,
            };
            let augments = &mut self.setup.augments[group];
            if augments.contains(&key) {
                return Err(format!("side \"{}\" has \"{key}\" twice", group.name()));
            }
            if augments.len() == MOST_AUGMENTS {
                return Err(format!("a side has at most {MOST_AUGMENTS} augments"));
            }
            augments.push(key);
        }
        Ok(())
    }

    fn read_units(&mut self, group: Group, list: &str) -> Result<(), String> {
        let creatures: Option<Vec<Creature>> = self.rules.map(|rules| rules.wilds.creatures.keys().copied().collect());
        let rocks = self.rules.map_or(HexSet::EMPTY, Rules::rocks);
        for unit in list.split(',').map(str::trim).filter(|unit| !unit.is_empty()) {
            let (hex, fighter) = unit.split_once(char::is_whitespace).unwrap_or((unit, ""));
            let hex: Hex = hex.parse().map_err(in_words)?;
            if fighter.is_empty() {
                return Err(format!("\"{hex}\" needs a role and an element, as in \"{hex} tank fire\""));
            }
            let fighter = Fighter::parse(fighter, creatures.as_deref()).map_err(in_words)?;
            let taken = self.setup.units.iter().map(|other| other.hex).collect::<HexSet>() | rocks;
            if taken.contains(hex) {
                let free = hex.nearest(HexSet::ALL - taken).iter().next();
                let hint = free.map_or_else(String::new, |free| format!("; the nearest free hex is \"{free}\""));
                let fault = if rocks.contains(hex) { "is a rock" } else { "holds two units" };
                return Err(format!("\"{hex}\" {fault}{hint}"));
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
        if let Some(&(group, line)) = self.mentioned.iter().find(|&&(group, _)| !declared(group)) {
            return fault(line, empty(group));
        }
        let sides = || Group::all().filter(|&group| declared(group));
        if sides().count() < 2 {
            return fault(last_line, empty(if declared(Group::A) { Group::B } else { Group::A }));
        }
        if !sides().any(|first| sides().any(|second| self.setup.alliances.are_enemies(first, second))) {
            let line = self.last_alliance_line.unwrap_or(last_line);
            return fault(line, "\"allies\" joins every group, so nobody is left to fight".into());
        }
        Ok(self.setup)
    }
}

fn parse_seed(word: &str) -> Result<u64, String> {
    word.parse().map_err(|_| format!("the seed {} is not a whole number from 0 to {}", quoted(word), u64::MAX))
}

fn in_words(error: impl ToString) -> String {
    error.to_string()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", quotable(text))
}
