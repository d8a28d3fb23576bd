//! What a player has won with, and something that they have not.

use std::collections::BTreeSet;

use super::history::History;
use super::summary::read_board;
pub use super::triples::{Triple, all_triples};
use crate::bot::avatars_on;
use crate::combat::Traits;
use crate::game::Lineup;
use crate::rules::{Element, GameMode, Slug};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Wins {
    pub triples: BTreeSet<Triple>,
    pub twists: BTreeSet<Slug>,
    pub augments: BTreeSet<Slug>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Suggestion {
    Triple(Triple),
    Twist(Slug),
    Augment(Slug),
}

/// The three elements that most of a board's avatars have. None if it has fewer.
fn triple_of(board: &Lineup) -> Option<Triple> {
    let traits = Traits::of(avatars_on(board));
    let mut elements: Vec<Element> = Element::all().filter(|&element| traits.count(element) > 0).collect();
    elements.sort_by_key(|&element| std::cmp::Reverse(traits.count(element)));
    let mut triple = *elements.first_chunk::<3>()?;
    triple.sort();
    Some(triple)
}

impl Wins {
    pub fn of(history: &History) -> Self {
        let mut wins = Self::default();
        for game in history.games.iter().filter(|game| game.placement == 1) {
            wins.triples.extend(read_board(&game.board).as_ref().and_then(triple_of));
            wins.twists.extend(game.twist);
            wins.augments.extend(&game.augments);
        }
        wins
    }

    /// `turn` picks among what is missing, so that the suggestion changes from game to game. Augments come last, since
    /// nobody can choose to be offered one.
    pub fn suggestion(&self, mode: GameMode, turn: usize) -> Option<Suggestion> {
        let rules = GameMode::Augments.rules();
        let triples = all_triples().into_iter().filter(|triple| !self.triples.contains(triple));
        let twists = rules.twists.list.keys().filter(|&twist| !self.twists.contains(twist));
        let augments = rules.augments.list.keys().filter(|&augment| !self.augments.contains(augment));
        let mut kinds: [Vec<Suggestion>; 3] = [
            triples.map(Suggestion::Triple).collect(),
            twists.copied().map(Suggestion::Twist).collect(),
            augments.copied().map(Suggestion::Augment).collect(),
        ];
        if mode == GameMode::Augments {
            kinds.swap(0, 1);
        }
        kinds.iter().find(|missing| !missing.is_empty()).map(|missing| missing[turn % missing.len()])
    }
}
