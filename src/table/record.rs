//! What a game leaves behind: every accepted command, and each round's boards, results and checksum.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::combat::{Group, Setup};
use crate::game::{Command, Game, GameEvent, Opponent, Rejection, RoundFight, RoundResult, SEATS, SeatId};
use crate::rules::{Checksum, Element, Tick};

/// Goes up whenever the same rules, seed and commands can give another game.
pub const ENGINE_REVISION: u32 = 1;

/// Commands that one seat gave in a row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    pub seat: SeatId,
    pub commands: Vec<Command>,
}

impl Moves {
    /// Gives the commands again, up to the first that is refused.
    pub(super) fn apply_to(&self, game: &mut Game) -> Result<(), Rejection> {
        self.commands.iter().try_for_each(|command| game.apply_quietly(self.seat, command))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FightRecord {
    pub home: SeatId,
    pub away: Opponent,
    /// Both boards and the dice, as a fight code.
    pub code: Setup,
    pub winner: Option<Group>,
    pub ticks: Tick,
    /// Of the whole outcome, to tell whether a re-run is the same fight.
    pub checksum: Checksum,
}

impl FightRecord {
    fn of(fight: &RoundFight) -> Self {
        Self {
            home: fight.home,
            away: fight.away,
            code: fight.setup.clone(),
            winner: fight.outcome.winner,
            ticks: fight.outcome.ticks,
            checksum: fight.outcome.add_to_checksum(Checksum::default()),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RoundRecord {
    /// The revision under which the round began.
    pub engine_revision: u32,
    pub moves: Vec<Moves>,
    pub fights: Vec<FightRecord>,
    /// None for a seat that was already out.
    pub results: [Option<RoundResult>; SEATS],
    /// Each seat's life after the round.
    pub lives: [i32; SEATS],
    /// Of the fights, and of the pool and each seat's life, gold, level and XP after them.
    pub checksum: Checksum,
}

impl RoundRecord {
    /// The fight that a seat was in, and its group there.
    pub fn fight_of(&self, seat: SeatId) -> Option<(&FightRecord, Group)> {
        self.fights.iter().find_map(|fight| Some((fight, fight.away.group_of(fight.home, seat)?)))
    }

    /// Settles a game's round and writes it down.
    pub(super) fn settle(game: &mut Game, moves: Vec<Moves>, engine_revision: u32) -> (Self, Vec<GameEvent>) {
        let round = game.round();
        let fights = game.fights().iter().map(FightRecord::of).collect();
        let checksum = game.fights().iter().fold(Checksum::default(), |sum, fight| fight.outcome.add_to_checksum(sum));
        let events = game.settle();
        let seats = SeatId::each(|seat| &game[seat]);
        let numbers = seats.iter().flat_map(|seat| [seat.life, seat.gold, seat.level as i32, seat.xp]);
        let numbers = numbers.chain(Element::all().map(|element| game.pool()[element].into()));
        let record = Self {
            engine_revision,
            moves,
            fights,
            results: seats.map(|seat| seat.last_result.filter(|result| result.round == round)),
            lives: seats.map(|seat| seat.life),
            checksum: numbers.fold(checksum, Checksum::and_number),
        };
        (record, events)
    }
}

/// A game's record so far. Finished rounds are shared, so a snapshot for saving costs little.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    pub(super) rounds: Vec<Arc<RoundRecord>>,
    /// The commands of the round under way.
    moves: Vec<Moves>,
    /// The revision under which the round under way began.
    engine_revision: u32,
}

impl Default for GameRecord {
    fn default() -> Self {
        Self { rounds: Vec::new(), moves: Vec::new(), engine_revision: ENGINE_REVISION }
    }
}

impl GameRecord {
    pub(super) fn note(&mut self, seat: SeatId, commands: Vec<Command>) {
        if commands.is_empty() {
            return;
        }
        match self.moves.last_mut() {
            Some(last) if last.seat == seat => last.commands.extend(commands),
            _ => self.moves.push(Moves { seat, commands }),
        }
    }

    pub(super) fn commands_in_this_round(&self, seat: SeatId) -> usize {
        self.moves.iter().filter(|moves| moves.seat == seat).map(|moves| moves.commands.len()).sum()
    }

    pub(super) fn settle(&mut self, game: &mut Game) -> Vec<GameEvent> {
        let moves = std::mem::take(&mut self.moves);
        let (round, events) = RoundRecord::settle(game, moves, self.engine_revision);
        self.rounds.push(Arc::new(round));
        self.engine_revision = ENGINE_REVISION;
        events
    }
}

/// Checks the numbers that screens add up and draw.
pub(super) fn audit(rounds: &[Arc<RoundRecord>]) -> Result<(), String> {
    const PLAUSIBLE: std::ops::RangeInclusive<i32> = -10_000..=10_000;
    let plausible = |round: &Arc<RoundRecord>| {
        let results = round.results.iter().flatten().flat_map(|result| [result.damage_taken, result.income]);
        results.chain(round.lives).all(|number| PLAUSIBLE.contains(&number))
    };
    match rounds.iter().position(|round| !plausible(round)) {
        Some(index) => Err(format!("the record of round {} holds an impossible number", index + 1)),
        None => Ok(()),
    }
}
