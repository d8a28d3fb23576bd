//! Going back in a game. The record holds every command, so any earlier moment can be reached by playing up to it.

use std::sync::Arc;

use super::{GameRecord, RoundRecord, Table};
use crate::combat::Fight;
use crate::game::Game;
use crate::rules::Rules;

/// A moment that a practice game can go back to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    StartOf(u32),
    /// With all of that round's planning done.
    BeforeFightOf(u32),
}

/// Plays a round's commands and fights, and returns the game as it was between the two. None if the round no longer
/// goes as it was recorded.
fn play_again(game: &mut Game, round: &RoundRecord) -> Option<Game> {
    for moves in &round.moves {
        moves.apply_to(game).ok()?;
    }
    let planned = game.clone();
    game.fight(Fight::resolve);
    let fights = game.fights().iter().map(|fight| (&fight.setup, fight.outcome.winner));
    let is_as_recorded = fights.eq(round.fights.iter().map(|fight| (&fight.code, fight.winner)));
    game.settle();
    is_as_recorded.then_some(planned)
}

/// The game as each round's planning ended, for as long as the rounds go as they were recorded.
pub fn games_as_planned(rules: &Arc<Rules>, seed: u64, rounds: &[Arc<RoundRecord>]) -> impl Iterator<Item = Game> {
    let mut game = Game::new(Arc::clone(rules), seed);
    rounds.iter().map_while(move |round| play_again(&mut game, round)).fuse()
}

impl Table {
    /// The table as it was at a moment. Shops and dice follow from the seed, so they come again as they did. None if the
    /// moment is still to come, or if the record no longer leads to it.
    pub fn taken_back_to(&self, moment: Moment) -> Option<Self> {
        let (Moment::StartOf(round) | Moment::BeforeFightOf(round)) = moment;
        let (earlier, later) = self.rounds().split_at_checked((round as usize).checked_sub(1)?)?;
        let mut game = Game::new(Arc::clone(self.game.rules()), self.game.seed());
        for round in earlier {
            play_again(&mut game, round)?;
        }
        let mut occupants = self.occupants.clone();
        for person in occupants.iter_mut().filter_map(|occupant| occupant.person.as_mut()) {
            person.pending_upgrade = None;
        }
        let mut record = GameRecord::default();
        record.rounds = earlier.to_vec();
        if moment == Moment::StartOf(round) {
            return Some(Self::open(game, self.options.clone(), occupants, Some(record)));
        }
        let repeated = later.first()?;
        for moves in &repeated.moves {
            record.note(moves.seat, moves.commands.clone());
        }
        let planned = play_again(&mut game, repeated)?;
        let mut table = Self::open(planned, self.options.clone(), occupants, Some(record));
        // The bots' commands were among those played again.
        table.bots_due = None;
        Some(table)
    }
}
