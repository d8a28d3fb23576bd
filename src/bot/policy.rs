//! The ways in which a seat can be played without a person.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::plan::Plan;
use crate::rules::{Checksum, Difficulty, Element, Named, UnknownName};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Policy {
    /// Does nothing.
    Afk,
    /// Takes any legal action.
    Random,
    /// Saves to full interest, then spends.
    Econ,
    Skilled(Difficulty),
    /// A normal bot whose every fielded avatar has this main element.
    Mono(Element),
    /// A normal bot with three elements in all.
    Narrow,
    /// A normal bot with five or more.
    Wide,
    /// Follows a plan from a file or a search. Only simulated games have these, and no save does.
    Plan(Arc<Plan>),
}

impl Policy {
    pub fn following(plan: Plan) -> Self {
        Self::Plan(Arc::new(plan))
    }

    /// Every policy that has a name.
    pub fn all() -> impl Iterator<Item = Self> {
        let skilled = Difficulty::ALL.iter().copied().map(Self::Skilled);
        let plain = [Self::Afk, Self::Random, Self::Econ].into_iter().chain(skilled);
        plain.chain(Element::all().map(Self::Mono)).chain([Self::Narrow, Self::Wide])
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Afk => "afk",
            Self::Random => "random",
            Self::Econ => "econ",
            Self::Skilled(difficulty) => difficulty.name(),
            Self::Mono(element) => return write!(formatter, "mono:{}", element.name()),
            Self::Narrow => "narrow",
            Self::Wide => "wide",
            // A plan goes by what it says, since two files of one name may differ.
            Self::Plan(plan) => {
                let json = serde_json::to_vec(plan).map_err(|_| fmt::Error)?;
                return write!(formatter, "plan:{}", Checksum::of(&json));
            }
        })
    }
}

impl FromStr for Policy {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        let names: Vec<String> = Self::all().map(String::from).collect();
        let found = Self::all().zip(&names).find(|(_, name)| name.eq_ignore_ascii_case(word.trim()));
        found
            .map(|(policy, _)| policy)
            .ok_or_else(|| UnknownName::among("policy", word, names.iter().map(String::as_str)))
    }
}

crate::rules::stored_as_text!(Policy);
