//! A finished game as a file, and the check that it still plays as it was recorded.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::record::{self, ENGINE_REVISION, RoundRecord};
use super::{GameOptions, Name, Table};
use crate::combat::Fight;
use crate::game::{Game, Phase, SEATS, SeatId};
use crate::rules::{Difficulty, Rules, Style};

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
            let is_bot = occupant.person.is_none();
            let style = is_bot.then_some(occupant.bot.style);
            let own_difficulty = self.difficulty_of(id);
            let difficulty = (is_bot && own_difficulty != self.options.difficulty).then_some(own_difficulty);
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
        if self.rounds.is_empty() { Err("it has no rounds".into()) } else { record::audit(&self.rounds) }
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
            for moves in &recorded.moves {
                if let Err(rejection) = moves.apply_to(&mut game) {
                    return differs(format!("a command of {} is refused: {rejection}", self.players[moves.seat].name));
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
