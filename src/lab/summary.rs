//! A finished game in brief: what the archive keeps of it.

use crate::bot::Policy;
use crate::combat::{Engine, Group, Hex, Setup};
use crate::game::{Lineup, SEATS, SeatId};
use crate::rules::{Checksum, GameMode, Slug, Style};
use crate::table::{GameOptions, Replay};

#[derive(Debug, Clone, PartialEq)]
pub struct SeatSummary {
    pub name: String,
    /// None for a person.
    pub bot: Option<(Policy, Style)>,
    pub placement: u8,
    /// The rounds that it played.
    pub rounds: u32,
    /// As it last fought.
    pub board: Lineup,
    /// In the order chosen.
    pub augments: Vec<Slug>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    /// The same for the same game, wherever and however often it is played.
    pub id: Checksum,
    pub seed: u64,
    pub rules: Checksum,
    pub mode: GameMode,
    pub twist: Option<Slug>,
    pub engine: Engine,
    pub engine_revision: u32,
    /// None for a played game, whose replay holds every command of its bots.
    pub bot_revision: Option<u32>,
    /// None for a simulated game.
    pub options: Option<GameOptions>,
    /// The player's seat, or that of the policy under test.
    pub subject: SeatId,
    pub seats: [SeatSummary; SEATS],
}

impl Summary {
    pub fn rounds(&self) -> u32 {
        self.seats.iter().map(|seat| seat.rounds).max().unwrap_or(0)
    }

    pub fn of(replay: &Replay) -> Self {
        let summarise = |seat: SeatId| {
            let player = &replay.players[seat];
            let difficulty = player.difficulty.unwrap_or(replay.options.difficulty);
            let fights = replay.rounds.iter().filter_map(|round| round.fight_of(seat));
            let last_fight = fights.clone().next_back();
            SeatSummary {
                name: player.name.to_string(),
                bot: player.style.map(|style| (Policy::Skilled(difficulty), style)),
                placement: player.own_place.unwrap_or(player.placement),
                rounds: fights.count() as u32,
                board: last_fight.map(|(fight, group)| board_of(&fight.code, group)).unwrap_or_default(),
                augments: last_fight.map(|(fight, group)| fight.code.augments[group].clone()).unwrap_or_default(),
            }
        };
        Self {
            id: played_game_id(replay),
            seed: replay.seed,
            rules: replay.rules.fingerprint(),
            mode: replay.rules.mode,
            twist: replay.rules.twist_key(),
            engine: Engine::Full,
            engine_revision: replay.engine_revision,
            bot_revision: None,
            options: Some(replay.options.clone()),
            subject: replay.seat,
            seats: SeatId::each(summarise),
        }
    }
}

/// Archives hold these ids, so the way in which one is computed can never change.
fn played_game_id(replay: &Replay) -> Checksum {
    let rounds: String = replay.rounds.iter().map(|round| round.checksum.to_string()).collect();
    Checksum::of(rounds.as_bytes()).and(&replay.seed.to_le_bytes()).and_number(replay.seat.index() as u8)
}

/// A group's units as their owner saw them. An edited replay may hold more than a line-up can.
pub(super) fn board_of(fight: &Setup, group: Group) -> Lineup {
    let units = fight.group(group).map(|unit| (unit.hex.turned_if(group.faces_down()), unit.fighter));
    units.take(Lineup::new().capacity()).collect()
}

/// A board as one group of a fight code: `d2 archer water, d4 tank fire+wind`.
pub fn write_board(board: &Lineup) -> String {
    let mut board = board.clone();
    board.sort_unstable();
    board.iter().map(|(hex, fighter)| format!("{hex} {fighter}")).collect::<Vec<_>>().join(", ")
}

/// None if it holds a name that this version does not know.
pub fn read_board(text: &str) -> Option<Lineup> {
    let mut board = Lineup::new();
    for unit in text.split(',').map(str::trim).filter(|unit| !unit.is_empty()) {
        let (hex, fighter) = unit.split_once(' ')?;
        board.try_push((hex.parse::<Hex>().ok()?, fighter.parse().ok()?)).ok()?;
    }
    Some(board)
}
