//! Which rules a new game gets: a rule file's or a mode's, and with which twist.

use std::sync::Arc;

use crate::game::Game;
use crate::rules::{GameMode, Rules, Slug};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ChosenTwist {
    /// The twist that the game's seed picks, unless a rule file has fixed one.
    #[default]
    BySeed,
    /// This twist, or none.
    Fixed(Option<Slug>),
}

/// What has been chosen for this sitting. None of it is stored.
#[derive(Debug, Clone, Default)]
pub struct RuleChoice {
    /// A rule file's rules, which outrank any mode.
    pub file: Option<Arc<Rules>>,
    /// It outranks the mode in the settings, which the methods here call the usual one.
    pub mode: Option<GameMode>,
    pub twist: ChosenTwist,
}

impl From<Arc<Rules>> for RuleChoice {
    fn from(rules: Arc<Rules>) -> Self {
        Self { file: Some(rules), ..Self::default() }
    }
}

impl RuleChoice {
    pub fn rules(&self, usual: GameMode) -> Arc<Rules> {
        let rules = self.rules_of(self.mode.unwrap_or(usual));
        match self.twist {
            ChosenTwist::Fixed(twist) if !rules.twists.list.is_empty() => Arc::clone(rules.with_twist(twist)),
            _ => rules,
        }
    }

    /// The daily game is the same for everybody, so its seed picks its twist.
    pub fn daily_rules(&self, usual: GameMode) -> Arc<Rules> {
        Self { twist: ChosenTwist::BySeed, ..self.clone() }.rules(usual)
    }

    /// The rules by which a mode is played here, before any twist.
    pub fn rules_of(&self, mode: GameMode) -> Arc<Rules> {
        self.file.clone().unwrap_or_else(|| mode.rules())
    }

    /// Goes so many steps along the list of choices: the seed's twist, none, and then each twist.
    pub fn cycle_twist(&mut self, usual: GameMode, steps: isize) {
        let mut choices = vec![ChosenTwist::BySeed, ChosenTwist::Fixed(None)];
        choices.extend(self.rules(usual).twists.list.keys().map(|&key| ChosenTwist::Fixed(Some(key))));
        let index = choices.iter().position(|&choice| choice == self.twist).unwrap_or(0);
        self.twist = choices[(index as isize + steps).rem_euclid(choices.len() as isize) as usize];
    }

    /// Becomes the choice that led to a game, which may have been started in another sitting. A save does not say how
    /// its twist was chosen, so one that its seed would not have picked counts as fixed.
    pub fn adopt(&mut self, game: &Game) {
        let mode = game.rules().mode;
        let twist = game.rules().twist_key();
        self.mode = Some(mode);
        for candidate in [self.twist, ChosenTwist::BySeed, ChosenTwist::Fixed(twist)] {
            self.twist = candidate;
            if self.rules(mode).for_game(game.seed()).twist_key() == twist {
                return;
            }
        }
    }
}
