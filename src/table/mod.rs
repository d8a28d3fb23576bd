//! A game, who sits in each of its seats, its clock and its record. A solo game is a table with one person in it.

mod attendance;
mod bot_turns;
mod clock;
mod name;
mod options;
mod phases;
mod places;
mod public;
mod record;
mod replay;
mod rewinding;
mod seating;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use bot_turns::{BotJob, BotJobId, BotPlans};
pub use clock::{Clock, Millis, until_next_second};
pub use name::Name;
pub use options::{GameOptions, SendersGame};
pub use places::MOST_ROUNDS_AWAY;
pub use public::PublicGame;
pub use record::{ENGINE_REVISION, FightRecord, GameRecord, RoundRecord};
pub use replay::Replay;
pub use rewinding::{Moment, games_as_planned};
pub use seating::{Occupant, PendingUpgrade, Person};

use crate::bot::{self, Policy};
use crate::game::{Command, EventKind, Game, GameEvent, Lineup, Phase, Rejection, SEATS, SeatId, SeatView, Turn};
use crate::rules::{Checksum, Difficulty, Rules};
use bot_turns::BotsDue;

const MOST_MOVES_IN_A_ROUND: usize = 500;

/// What a person can ask of a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SeatAction {
    Play(Command),
    /// Fill the squad and stand it as a normal bot would.
    Arrange,
    /// Stand the squad as this board does, as far as it has the same avatars.
    StandAs(Lineup),
    /// Done planning. The fight starts when everybody is.
    Ready,
    /// Done watching. The next round starts when everybody is.
    Watched,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Whoever starts a game that will be recorded gives it one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<Checksum>,
    game: Game,
    #[serde(rename = "terms")]
    options: GameOptions,
    #[serde(rename = "sitters")]
    occupants: [Occupant; SEATS],
    /// The time until the phase ends by itself. None if it never will.
    time_left: Option<Millis>,
    /// Left out of a file when there are none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bots_due: Option<BotsDue>,
    /// None for the games of a batch, which are never saved.
    record: Option<GameRecord>,
    /// While people are on their way to their seats, no phase ends.
    #[serde(skip)]
    pub awaits_arrivals: bool,
}

impl Table {
    /// A recorded game for up to eight people, who sit in the [seating order](Self::seating_order). It
    /// starts by [waiting for its bots](Self::waits_for_bots).
    pub fn new(rules: Arc<Rules>, seed: u64, options: GameOptions, people: Vec<(Name, Person)>) -> Self {
        let mut occupants = Occupant::deal(&rules, seed, &Policy::Skilled(options.difficulty));
        for (seat, (name, person)) in Self::seating_order(seed).zip(people) {
            let occupant = &mut occupants[seat];
            occupant.name = name;
            occupant.person = Some(person);
        }
        Self::open(Game::new(rules, seed), options, occupants, Some(GameRecord::default()))
    }

    /// An unrecorded game of bots. `policy` has the seat that the seed names, and those in `against` take the following
    /// seats in turn. With none there, `policy` has them all.
    pub fn of_bots(rules: Arc<Rules>, seed: u64, policy: &Policy, against: &[Policy]) -> Self {
        let mut occupants = Occupant::deal(&rules, seed, policy);
        for (seat, policy) in Self::seating_order(seed).skip(1).zip(against.iter().cycle()) {
            occupants[seat].bot.policy = policy.clone();
        }
        let options = GameOptions::new(Difficulty::Normal, Clock::Off);
        let mut table = Self::open(Game::new(rules, seed), options, occupants, None);
        table.let_bots_plan();
        table
    }

    fn open(game: Game, options: GameOptions, occupants: [Occupant; SEATS], record: Option<GameRecord>) -> Self {
        let mut table = Self {
            id: None,
            game,
            options,
            occupants,
            time_left: None,
            bots_due: None,
            record,
            awaits_arrivals: false,
        };
        table.begin_planning();
        table
    }

    pub fn with_id(self, id: u64) -> Self {
        Self { id: Some(Checksum(id)), ..self }
    }

    /// A new solo game with these bots, in the seats after the player's.
    pub fn with_bots(mut self, bots: &[Difficulty]) -> Self {
        for (seat, &difficulty) in Self::seating_order(self.game.seed()).skip(1).zip(bots) {
            self.occupants[seat].bot.policy = Policy::Skilled(difficulty);
        }
        let mut sorted = bots.to_vec();
        sorted.sort();
        if let Some(&median) = sorted.get(sorted.len() / 2) {
            self.options.difficulty = median;
        }
        self
    }

    /// What tells this game from any other. A game from the first release goes by its seed.
    pub fn id(&self) -> Checksum {
        self.id.unwrap_or_else(|| Checksum::of(&self.game.seed().to_le_bytes()))
    }

    /// The difficulty of a seat's bot, or of its person's stand-in.
    pub fn difficulty_of(&self, seat: SeatId) -> Difficulty {
        match self.occupants[seat].bot.policy {
            Policy::Skilled(difficulty) => difficulty,
            _ => self.options.difficulty,
        }
    }

    /// The seats that people get. The first is where the seed says, and the others follow.
    pub fn seating_order(seed: u64) -> impl Iterator<Item = SeatId> {
        SeatId::wrapping(seed).round_the_table()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn options(&self) -> &GameOptions {
        &self.options
    }

    pub fn occupant(&self, seat: SeatId) -> &Occupant {
        &self.occupants[seat]
    }

    pub fn rounds(&self) -> &[Arc<RoundRecord>] {
        self.record.as_ref().map_or(&[], |record| &record.rounds)
    }

    pub fn people(&self) -> impl Iterator<Item = (SeatId, &Person)> + Clone {
        SeatId::all().filter_map(|seat| Some((seat, self.occupants[seat].person.as_ref()?)))
    }

    pub fn is_shared(&self) -> bool {
        self.options.from_lobby || self.people().count() > 1
    }

    /// The game as the person in a seat sees it.
    pub fn view(&self, seat: SeatId) -> SeatView<'_> {
        self.game.view(seat, self.open_boards())
    }

    /// People see the boards of easy and normal bots as they stand.
    pub fn open_boards(&self) -> [bool; SEATS] {
        SeatId::each(|seat| self.occupants[seat].person.is_none() && self.difficulty_of(seat) < Difficulty::Hard)
    }

    /// Does what a person asks and says what came of it, or changes nothing.
    pub fn act(&mut self, seat: SeatId, action: SeatAction) -> Result<Vec<GameEvent>, Rejection> {
        if action != SeatAction::Watched {
            self.game.check_turn(seat)?;
        }
        if self.waits_for_bots() {
            return Err(Rejection::WrongPhase);
        }
        match action {
            SeatAction::Play(command) => self.play(seat, command),
            SeatAction::Arrange => Ok(self.arrange(seat)),
            SeatAction::StandAs(board) => {
                self.with_turn(seat, self.open_boards(), |turn| bot::stand_as(turn, &board));
                Ok(Vec::new())
            }
            SeatAction::Watched if self.game.phase() != Phase::Combat => Err(Rejection::WrongPhase),
            SeatAction::Ready | SeatAction::Watched => Ok(self.update_person(seat, |person| person.done = true)),
        }
    }

    fn play(&mut self, seat: SeatId, command: Command) -> Result<Vec<GameEvent>, Rejection> {
        let events = self.game.apply(seat, &command)?;
        if let Some(record) = &mut self.record {
            record.note(seat, vec![command]);
        }
        Ok(events)
    }

    fn arrange(&mut self, seat: SeatId) -> Vec<GameEvent> {
        let before = self.game.milestones(seat);
        self.with_turn(seat, self.open_boards(), bot::field_and_arrange);
        let mut events = vec![GameEvent { seat, kind: EventKind::Arranged }];
        events.extend(self.game.gains_since(before));
        events
    }

    /// Moving is free, so without this limit one person could make the record grow without end.
    pub fn check_record_has_room(&self, seat: SeatId) -> Result<(), Rejection> {
        let given = self.record.as_ref().map_or(0, |record| record.commands_in_this_round(seat));
        if given < MOST_MOVES_IN_A_ROUND { Ok(()) } else { Err(Rejection::TooManyMoves(MOST_MOVES_IN_A_ROUND)) }
    }

    /// Lets `play` give commands for a seat, and records those that are accepted.
    fn with_turn(&mut self, seat: SeatId, open_boards: [bool; SEATS], play: impl FnOnce(&mut Turn<'_>)) {
        let mut accepted = Vec::new();
        let log = self.record.is_some().then_some(&mut accepted);
        play(&mut Turn::new(&mut self.game, seat, open_boards, log));
        if let Some(record) = &mut self.record {
            record.note(seat, accepted);
        }
    }

    /// Names the first inconsistency in a table that was read from outside.
    pub fn audit(&self) -> Result<(), String> {
        self.game.audit()?;
        let settled = self.game.round() as usize - usize::from(self.game.phase() != Phase::Over);
        if self.people().next().is_none() {
            return Err("nobody is seated".into());
        }
        if self.rounds().len() != settled {
            return Err("the record does not match the round".into());
        }
        if self.waits_for_bots() && self.game.phase() != Phase::Planning {
            return Err("bots are due to plan outside planning".into());
        }
        record::audit(self.rounds())
    }

    /// Allows an edit that no action could make, for tests that need a particular position.
    #[cfg(test)]
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
