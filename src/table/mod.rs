//! A game, who sits in each of its seats, its clock and its record. A solo game is a table with one person in it.

mod clock;
mod record;
mod seating;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use clock::{Clock, Millis, until_next_second};
pub use record::{ENGINE_REVISION, FightRecord, GameRecord, Replay, RoundRecord};
pub use seating::{Name, Occupant, PendingUpgrade, Person};

use crate::bot::{self, Bot, Policy};
use crate::combat::{Fight, Outcome, Setup};
use crate::game::{Command, Game, Phase, Rejection, SEATS, SeatId, SeatView, Turn};
use crate::rules::{Difficulty, Rules, TICK_MS};

/// How long a round lasts when no person is left in it.
const SPECTATED_ROUND: Millis = 3000;
/// What a shared game allows beyond its longest fight, for the last blow to fade.
const LAST_BLOW_FADE: Millis = 1500;

/// What a person can ask of a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SeatAction {
    Play(Command),
    /// Fill the squad and stand it as a normal bot would.
    Arrange,
    /// Done planning. The fight starts when everybody is.
    Ready,
    /// Done watching. The next round starts when everybody is.
    Watched,
}

/// What is fixed when a game starts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameOptions {
    pub difficulty: Difficulty,
    pub clock: Clock,
    /// The date, as `2026-01-31`, if this is the daily game.
    pub daily: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    game: Game,
    #[serde(rename = "terms")]
    options: GameOptions,
    #[serde(rename = "sitters")]
    occupants: [Occupant; SEATS],
    /// Until the phase ends by itself, if it will.
    time_left: Option<Millis>,
    /// Batches keep none.
    record: Option<GameRecord>,
}

impl Table {
    /// A recorded game for up to eight people. The first sits where the seed says, and the others follow.
    pub fn new(rules: Arc<Rules>, seed: u64, options: GameOptions, people: Vec<(Name, Person)>) -> Self {
        let mut occupants = Occupant::deal(&rules, seed, Policy::Skilled(options.difficulty));
        for (offset, (name, person)) in (0..SEATS as u64).zip(people) {
            let occupant = &mut occupants[SeatId::wrapping(seed % SEATS as u64 + offset)];
            (occupant.name, occupant.person) = (name, Some(person));
        }
        Self::open(Game::new(rules, seed), options, occupants, Some(GameRecord::default()))
    }

    /// An unrecorded game of bots: `policy` in the seat that the seed names, and `against` in the others.
    pub fn of_bots(rules: Arc<Rules>, seed: u64, policy: Policy, against: Policy) -> Self {
        let mut occupants = Occupant::deal(&rules, seed, against);
        occupants[SeatId::wrapping(seed)].bot.policy = policy;
        let options = GameOptions { difficulty: Difficulty::Normal, clock: Clock::Off, daily: None };
        Self::open(Game::new(rules, seed), options, occupants, None)
    }

    fn open(game: Game, options: GameOptions, occupants: [Occupant; SEATS], record: Option<GameRecord>) -> Self {
        let mut table = Self { game, options, occupants, time_left: None, record };
        table.begin_planning();
        table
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

    pub fn time_left(&self) -> Option<Millis> {
        self.time_left
    }

    pub fn rounds(&self) -> &[Arc<RoundRecord>] {
        self.record.as_ref().map_or(&[], |record| &record.rounds)
    }

    pub fn people(&self) -> impl Iterator<Item = (SeatId, &Person)> + Clone {
        SeatId::all().filter_map(|seat| Some((seat, self.occupants[seat].person.as_ref()?)))
    }

    pub fn is_shared(&self) -> bool {
        self.people().count() > 1
    }

    /// The game as the person in a seat sees it.
    pub fn view(&self, seat: SeatId) -> SeatView<'_> {
        self.game.view(seat, self.open_boards())
    }

    /// People see the boards of easy and normal bots as they stand.
    fn open_boards(&self) -> [bool; SEATS] {
        self.occupants
            .each_ref()
            .map(|occupant| occupant.person.is_none() && self.options.difficulty != Difficulty::Hard)
    }

    pub fn act(&mut self, seat: SeatId, action: SeatAction) -> Result<(), Rejection> {
        match action {
            SeatAction::Play(command) => return self.with_turn(seat, self.open_boards(), |turn| turn.apply(command)),
            SeatAction::Arrange => {
                self.game.check_turn(seat)?;
                self.with_turn(seat, self.open_boards(), bot::field_and_arrange);
                return Ok(());
            }
            SeatAction::Ready => self.game.check_turn(seat)?,
            SeatAction::Watched if self.game.phase() == Phase::Combat => {}
            SeatAction::Watched => return Err(Rejection::WrongPhase),
        }
        self.update_person(seat, |person| person.done = true);
        Ok(())
    }

    /// Changes what is noted about a person, and moves on if nobody is left to wait for.
    pub fn update_person(&mut self, seat: SeatId, change: impl FnOnce(&mut Person)) {
        if let Some(person) = &mut self.occupants[seat].person {
            change(person);
        }
        self.end_phase_if_ready();
    }

    pub fn end_phase_if_ready(&mut self) {
        if self.attended().next().is_some() && self.awaited().next().is_none() {
            self.end_phase();
        }
    }

    /// Notes a coming or going without ending the phase, since somebody who has dropped out may be back at once.
    pub fn set_present(&mut self, seat: SeatId, present: bool) {
        self.occupants[seat].person.iter_mut().for_each(|person| person.present = present);
    }

    /// The living seats whose people are here.
    fn attended(&self) -> impl Iterator<Item = (SeatId, &Person)> {
        self.people().filter(|&(seat, person)| person.present && self.game[seat].is_playing())
    }

    /// The people whom the phase still waits for.
    pub fn awaited(&self) -> impl Iterator<Item = SeatId> {
        self.attended().filter(|(_, person)| !person.done).map(|(seat, _)| seat)
    }

    /// Lets time pass, and says whether that ended the phase.
    pub fn advance(&mut self, elapsed: Millis) -> bool {
        self.time_left = self.time_left.map(|left| left.saturating_sub(elapsed));
        let ended = self.time_left == Some(0);
        if ended {
            self.end_phase();
        }
        ended
    }

    /// Changes the clock of a solo game, and restarts it.
    pub fn set_clock(&mut self, clock: Clock) {
        self.options.clock = clock;
        self.restart_clock();
    }

    fn end_phase(&mut self) {
        match self.game.phase() {
            Phase::Planning if self.attended().next().is_none() => self.play_round(Fight::resolve),
            Phase::Planning => self.fight(Fight::resolve),
            Phase::Combat => self.settle(),
            Phase::Over => {}
        }
    }

    /// Plays the rest of this round without waiting for anybody.
    pub fn play_round(&mut self, engine: impl Fn(&Rules, &Setup) -> Outcome) {
        if self.game.phase() == Phase::Planning {
            self.fight(engine);
        }
        self.settle();
    }

    /// Plays every remaining round without waiting for anybody.
    pub fn play_out(&mut self) {
        while self.game.phase() != Phase::Over {
            self.play_round(Fight::resolve);
        }
    }

    fn begin_planning(&mut self) {
        self.let_bots_plan(|occupant| occupant.person.is_none());
        self.begin_phase();
    }

    /// A stand-in plans last, so that its person has the whole phase in which to return.
    fn fight(&mut self, engine: impl Fn(&Rules, &Setup) -> Outcome) {
        self.let_bots_plan(|occupant| occupant.person.as_ref().is_some_and(|person| !person.present));
        self.game.fight(engine);
        self.begin_phase();
    }

    fn settle(&mut self) {
        if self.game.phase() != Phase::Combat {
            return;
        }
        match &mut self.record {
            Some(record) => record.settle(&mut self.game),
            None => self.game.settle(),
        }
        self.begin_planning();
    }

    fn begin_phase(&mut self) {
        self.occupants
            .iter_mut()
            .filter_map(|occupant| occupant.person.as_mut())
            .for_each(|person| person.done = false);
        self.restart_clock();
    }

    fn restart_clock(&mut self) {
        let spectated = !self.people().any(|(seat, _)| self.game[seat].is_playing());
        let longest_fight = self.game.fights().iter().map(|fight| fight.outcome.ticks).max().unwrap_or(0);
        self.time_left = match self.game.phase() {
            Phase::Planning if spectated => Some(SPECTATED_ROUND),
            Phase::Planning => self.options.clock.millis(),
            Phase::Combat if self.is_shared() => {
                Some(Millis::from(longest_fight) * Millis::from(TICK_MS) + LAST_BLOW_FADE)
            }
            Phase::Combat | Phase::Over => None,
        };
    }

    /// The first to plan changes each round, so that no seat always has first call on the pool.
    fn let_bots_plan(&mut self, is_due: impl Fn(&Occupant) -> bool) {
        let (seed, round) = (self.game.seed(), u64::from(self.game.round()));
        for seat in (0..SEATS as u64).map(|offset| SeatId::wrapping(round + offset)) {
            if is_due(&self.occupants[seat]) && self.game.check_turn(seat).is_ok() {
                let bot: Bot = self.occupants[seat].bot;
                self.with_turn(seat, [false; SEATS], |turn| bot.plan(turn, seed));
            }
        }
    }

    fn with_turn<T>(&mut self, seat: SeatId, open: [bool; SEATS], play: impl FnOnce(&mut Turn<'_>) -> T) -> T {
        let mut accepted = Vec::new();
        let result = play(&mut Turn::new(&mut self.game, seat, open, self.record.is_some().then_some(&mut accepted)));
        if let Some(record) = &mut self.record {
            record.note(seat, accepted);
        }
        result
    }

    /// Names the first inconsistency in a table that was read from outside.
    pub fn audit(&self) -> Result<(), String> {
        self.game.audit()?;
        let settled = self.game.round() as usize - usize::from(self.game.phase() != Phase::Over);
        match () {
            () if self.people().next().is_none() => Err("nobody is seated".into()),
            () if self.rounds().len() != settled => Err("the record does not match the round".into()),
            () => record::audit(self.rounds()),
        }
    }

    /// A table after an edit that no action could make, for tests that need a particular position.
    #[cfg(test)]
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
