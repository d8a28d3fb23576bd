//! How a session is asked to begin.

use crate::rules::Difficulty;
use crate::table::{Clock, Name};
use crate::ui::theme::Display;
use crate::ui::{NewGameKind, RuleChoice, ScreenToOpen};

/// What the command line says about new games. It outranks the settings, and is never stored in them.
#[derive(Debug, Clone)]
pub struct Launch {
    pub rule_choice: RuleChoice,
    pub display: Display,
    /// The seed of the first new game.
    pub seed: Option<u64>,
    pub difficulty: Option<Difficulty>,
    pub clock: Option<Clock>,
    pub name: Option<Name>,
    /// Whether later games take the following seeds rather than fresh ones.
    pub counts_seeds: bool,
}

impl Launch {
    /// Leaves everything else to the settings.
    pub fn new(rules: impl Into<RuleChoice>, display: Display) -> Self {
        Self {
            rule_choice: rules.into(),
            display,
            seed: None,
            difficulty: None,
            clock: None,
            name: None,
            counts_seeds: false,
        }
    }
}

pub enum Start {
    Title,
    New(NewGameKind),
    Continue,
    /// One screen by itself, with no game.
    Show(Box<ScreenToOpen>),
}
