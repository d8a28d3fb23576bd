//! A game, who sits in each of its seats, its clock and its record. A solo game is a table with one person in it.

mod bot_turns;
mod clock;
mod options;
mod places;
mod public;
mod record;
mod rewinding;
mod seating;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use bot_turns::{BotJob, BotJobId, BotPlans};
pub use clock::{Clock, Millis, until_next_second};
pub use options::{GameOptions, SendersGame};
pub use places::MOST_ROUNDS_AWAY;
pub use public::PublicGame;
pub use record::{ENGINE_REVISION, FightRecord, GameRecord, Replay, RoundRecord};
pub use rewinding::{Moment, games_as_planned};
pub use seating::{Name, Occupant, PendingUpgrade, Person};

use crate::bot::{self, Policy};
use crate::combat::{Outcome, Setup};
use crate::game::{Command, EventKind, Game, GameEvent, Phase, Rejection, SEATS, SeatId, SeatView, Turn};
use crate::rules::{Checksum, Difficulty, Rules, TICK_MS};
use bot_turns::BotsDue;

const MOST_MOVES_IN_A_ROUND: usize = 500;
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
    /// Until the phase ends by itself, if it will.
    time_left: Option<Millis>,
    /// Left out of a file when there are none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bots_due: Option<BotsDue>,
    /// Batches keep none.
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
        for (offset, policy) in (1..SEATS).zip(against.iter().cycle()) {
            occupants[SeatId::wrapping(seed).after(offset)].bot.policy = policy.clone();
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
        self.options.difficulty = sorted.get(sorted.len() / 2).copied().unwrap_or(self.options.difficulty);
        self
    }

    /// What tells this game from any other. A game from the first release goes by its seed.
    pub fn id(&self) -> Checksum {
        self.id.unwrap_or_else(|| Checksum::of(&self.game.seed().to_le_bytes()))
    }

    /// That of a seat's bot, or of its person's stand-in.
    pub fn difficulty_of(&self, seat: SeatId) -> Difficulty {
        match self.occupants[seat].bot.policy {
            Policy::Skilled(difficulty) => difficulty,
            _ => self.options.difficulty,
        }
    }

    /// The seats that people get. The first is where the seed says, and the others follow.
    pub fn seating_order(seed: u64) -> impl Iterator<Item = SeatId> {
        (0..SEATS as u64).map(move |offset| SeatId::wrapping(seed % SEATS as u64 + offset))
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

    /// A shared game's clock is everybody's, and a practice game has none.
    pub fn has_fixed_clock(&self) -> bool {
        self.is_shared() || self.options.practice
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
        let before = self.game.progress(seat);
        self.with_turn(seat, self.open_boards(), bot::field_and_arrange);
        let mut events = vec![GameEvent { seat, kind: EventKind::Arranged }];
        events.extend(self.game.gains_since(before));
        events
    }

    /// Changes what is noted about a person, and ends the phase if nobody is left to wait for.
    pub fn update_person(&mut self, seat: SeatId, change: impl FnOnce(&mut Person)) -> Vec<GameEvent> {
        if let Some(person) = &mut self.occupants[seat].person {
            change(person);
        }
        self.end_phase_if_ready()
    }

    pub fn end_phase_if_ready(&mut self) -> Vec<GameEvent> {
        let is_ready = self.attended().next().is_some() && self.awaited().next().is_none();
        if is_ready && !self.awaits_arrivals { self.end_phase() } else { Vec::new() }
    }

    /// Notes a coming or going without ending the phase, since somebody who has dropped out may be back at once.
    pub fn set_present(&mut self, seat: SeatId, present: bool) {
        if let Some(person) = &mut self.occupants[seat].person {
            person.present = present && !person.has_resigned;
        }
    }

    /// The living seats whose people are here.
    fn attended(&self) -> impl Iterator<Item = (SeatId, &Person)> {
        self.people().filter(|&(seat, person)| person.present && self.game[seat].is_playing())
    }

    /// The people whom the phase still waits for.
    pub fn awaited(&self) -> impl Iterator<Item = SeatId> {
        self.attended().filter(|(_, person)| !person.done).map(|(seat, _)| seat)
    }

    /// The people whose agreement a pause still lacks.
    pub fn against_pause(&self) -> impl Iterator<Item = SeatId> {
        self.attended().filter(|(_, person)| !person.wants_pause).map(|(seat, _)| seat)
    }

    pub fn is_paused(&self) -> bool {
        self.attended().next().is_some() && self.against_pause().next().is_none()
    }

    pub fn is_clock_stopped(&self) -> bool {
        self.waits_for_bots() || self.awaits_arrivals || self.is_paused()
    }

    /// Moving is free, so without this limit one person could make the record grow without end.
    pub fn check_record_has_room(&self, seat: SeatId) -> Result<(), Rejection> {
        let given = self.record.as_ref().map_or(0, |record| record.commands_in_this_round(seat));
        if given < MOST_MOVES_IN_A_ROUND { Ok(()) } else { Err(Rejection::TooManyMoves(MOST_MOVES_IN_A_ROUND)) }
    }

    /// Lets time pass. If that ends the phase, it returns what came of that.
    pub fn advance(&mut self, elapsed: Millis) -> Option<Vec<GameEvent>> {
        if self.is_clock_stopped() {
            return None;
        }
        let left = self.time_left?.saturating_sub(elapsed);
        self.time_left = Some(left);
        (left == 0).then(|| self.end_phase())
    }

    /// Changes the clock of a solo game, and restarts it.
    pub fn set_clock(&mut self, clock: Clock) {
        self.options.clock = clock;
        self.restart_clock();
    }

    /// Ends the phase without waiting for any person. It does nothing while the table waits for bots.
    pub fn end_phase(&mut self) -> Vec<GameEvent> {
        if self.waits_for_bots() {
            return Vec::new();
        }
        match self.game.phase() {
            Phase::Planning => self.end_planning(),
            Phase::Combat => self.settle(),
            Phase::Over => Vec::new(),
        }
    }

    fn end_planning(&mut self) -> Vec<GameEvent> {
        let stand_ins = self.stand_ins();
        if !self.game.living().any(|seat| self.is_due(stand_ins, seat)) {
            return self.go_on_after(stand_ins);
        }
        self.bots_due = Some(stand_ins);
        self.time_left = None;
        Vec::new()
    }

    fn stand_ins(&self) -> BotsDue {
        let is_absent = |occupant: &Occupant| occupant.person.as_ref().is_some_and(|person| !person.present);
        BotsDue::StandIns { seats: self.occupants.each_ref().map(is_absent), watched: self.attended().next().is_some() }
    }

    /// Plays the rest of this round without waiting for anybody, and lets the next round's bots plan, on this thread.
    pub fn play_round(&mut self, engine: impl Fn(&Rules, &Setup) -> Outcome) {
        self.finish_round(engine);
        self.let_bots_plan();
    }

    /// The same, but it stops before the next round's bots plan.
    pub fn finish_round(&mut self, engine: impl Fn(&Rules, &Setup) -> Outcome) {
        if self.bots_due == Some(BotsDue::Players) {
            self.let_bots_plan();
        }
        if self.game.phase() == Phase::Planning {
            let stand_ins = self.bots_due.take().unwrap_or_else(|| self.stand_ins());
            self.plan_on_the_spot(stand_ins);
            self.count_rounds_away(stand_ins);
            self.fight(engine);
        }
        self.settle();
    }

    /// Plays every remaining round without waiting for anybody.
    #[cfg(test)]
    pub fn play_out(&mut self) {
        while self.game.phase() != Phase::Over {
            self.play_round(crate::combat::Fight::resolve);
        }
    }

    fn begin_planning(&mut self) {
        if self.game.living().any(|seat| self.is_due(BotsDue::Players, seat)) {
            self.bots_due = Some(BotsDue::Players);
        }
        self.begin_phase();
    }

    fn fight(&mut self, engine: impl Fn(&Rules, &Setup) -> Outcome) -> Vec<GameEvent> {
        let events = self.game.fight(engine);
        self.begin_phase();
        events
    }

    fn settle(&mut self) -> Vec<GameEvent> {
        if self.game.phase() != Phase::Combat {
            return Vec::new();
        }
        let events = match &mut self.record {
            Some(record) => record.settle(&mut self.game),
            None => self.game.settle(),
        };
        self.begin_planning();
        events
    }

    fn begin_phase(&mut self) {
        for person in self.occupants.iter_mut().filter_map(|occupant| occupant.person.as_mut()) {
            person.done = false;
            person.wants_pause = false;
        }
        self.restart_clock();
    }

    fn restart_clock(&mut self) {
        let spectated = !self.people().any(|(seat, _)| self.place_of(seat).is_none());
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

    /// Lets `play` give commands for a seat, and records those that are accepted.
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

    /// A table after an edit that no action could make, for tests that need a particular position.
    #[cfg(test)]
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
