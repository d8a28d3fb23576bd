//! What a game leaves behind: every accepted command, and each round's boards, results and checksum.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{GameOptions, Name, Table};
use crate::combat::{Fight, Group, Setup};
use crate::game::{Command, Game, GameEvent, Opponent, Phase, RoundResult, SEATS, SeatId};
use crate::rules::{Checksum, Difficulty, Element, Rules, Style, Tick};

/// Goes up whenever the same rules, seed and commands can give another game.
pub const ENGINE_REVISION: u32 = 1;

/// Commands that one seat gave in a row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    pub seat: SeatId,
    pub commands: Vec<Command>,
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
    fn settle(game: &mut Game, moves: Vec<Moves>, engine_revision: u32) -> (Self, Vec<GameEvent>) {
        let round = game.round();
        let fights: Vec<_> = (game.fights().iter())
            .map(|fight| FightRecord {
                home: fight.home,
                away: fight.away,
                code: fight.setup.clone(),
                winner: fight.outcome.winner,
                ticks: fight.outcome.ticks,
                checksum: fight.outcome.add_to_checksum(Checksum::default()),
            })
            .collect();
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
        match self.moves.last_mut() {
            _ if commands.is_empty() => {}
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: Name,
    /// None for a person.
    pub style: Option<Style>,
    /// Of a bot, if it differs from the game's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    pub placement: u8,
    /// The place that a person is credited with, if that is not their seat's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_place: Option<u8>,
}

/// A finished game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The revision under which the game ended. Each round has its own.
    pub engine_revision: u32,
    pub seed: u64,
    #[serde(rename = "terms")]
    pub options: GameOptions,
    /// Whose record this is.
    pub seat: SeatId,
    pub players: [Player; SEATS],
    pub rounds: Vec<Arc<RoundRecord>>,
    pub rules: Arc<Rules>,
}

/// The first place where a re-run leaves the record.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("round {round} differs: {what}")]
pub struct Divergence {
    pub round: usize,
    pub what: String,
}

impl Table {
    /// The record of a game that is over, for the person in `seat`.
    pub fn replay(&self, seat: SeatId) -> Replay {
        let player = |id: SeatId| {
            let occupant = &self.occupants[id];
            let seat = &self.game[id];
            let style = occupant.person.is_none().then_some(occupant.bot.style);
            let difficulty =
                Some(self.difficulty_of(id)).filter(|&own| style.is_some() && own != self.options.difficulty);
            let own_place = self.place_of(id).filter(|&place| Some(place) != seat.placement);
            Player {
                name: occupant.name.clone(),
                style,
                difficulty,
                placement: seat.placement.unwrap_or_default(),
                own_place,
            }
        };
        Replay {
            engine_revision: ENGINE_REVISION,
            seed: self.game.seed(),
            options: self.options.clone(),
            seat,
            players: SeatId::each(player),
            rounds: self.rounds().to_vec(),
            rules: Arc::clone(self.game.rules()),
        }
    }
}

impl Replay {
    /// Names the first inconsistency in a replay that was read from outside.
    pub fn audit(&self) -> Result<(), String> {
        if self.rounds.is_empty() { Err("it has no rounds".into()) } else { audit(&self.rounds) }
    }

    /// A revision other than this program's that had a part in the game up to `round`, and may explain a divergence.
    pub fn other_engine_revision(&self, round: usize) -> Option<u32> {
        // A round may have ended under the revision that the next one began under.
        let revisions = self.rounds.iter().map(|round| round.engine_revision).chain([self.engine_revision]);
        revisions.take(round + 1).find(|&revision| revision != ENGINE_REVISION)
    }

    /// Plays the recorded commands again, the bots' too, and compares every round.
    pub fn verify(&self) -> Result<(), Divergence> {
        let mut game = Game::new(Arc::clone(&self.rules), self.seed);
        for (round, recorded) in (1..).zip(&self.rounds) {
            let differs = |what: String| Err(Divergence { round, what });
            if game.phase() == Phase::Over {
                return differs("the game is already over".into());
            }
            for Moves { seat, commands } in &recorded.moves {
                if let Err(rejection) = commands.iter().try_for_each(|command| game.apply_quietly(*seat, command)) {
                    return differs(format!("a command of {} is refused: {rejection}", self.players[*seat].name));
                }
            }
            game.fight(Fight::resolve);
            let (rerun, _) = RoundRecord::settle(&mut game, recorded.moves.clone(), recorded.engine_revision);
            if let Some((fight, _)) = recorded.fights.iter().zip(&rerun.fights).find(|(then, now)| then != now) {
                return differs(format!("the fight of {} goes otherwise", self.players[fight.home].name));
            }
            if rerun != **recorded {
                return differs("its results or its checksum are not the recorded ones".into());
            }
        }
        let placed = SeatId::all().all(|seat| game[seat].placement == Some(self.players[seat].placement));
        if game.phase() == Phase::Over && placed {
            return Ok(());
        }
        Err(Divergence { round: self.rounds.len(), what: "the game does not end with the recorded places".into() })
    }
}
