//! What goes on in games between bots: how long they last, how the plans differ, and the fights that they bring.

use std::ops::Range;

use super::arena::Arena;
use crate::bot::{Policy, avatars_on};
use crate::combat::{Fight, Group, Setup};
use crate::game::{Game, Lineup, Phase, SEATS, SeatId};
use crate::lab::simulation::{Stopped, table_of};
use crate::lab::statistics::Figure;
use crate::rules::{Element, Gold, Role, Style, Tick};
use crate::table::Table;

/// The round in which plans are compared. By then they have parted ways, and nearly everybody is still in.
pub const MIDDLE_ROUND: u32 = 10;

pub struct SurveyedGame {
    pub rounds: u32,
    /// The fewest tokens that any element had.
    pub pool_low: u16,
    pub fights: Vec<Duel>,
    pub bosses: Vec<BossRound>,
    /// Round the table, from the seat that has the first policy.
    pub seats: [SeatSurvey; SEATS],
}

impl SurveyedGame {
    pub fn winning_board(&self) -> &Lineup {
        &self.seats.iter().min_by_key(|seat| seat.place).unwrap_or(&self.seats[0]).board
    }
}

/// A boss that came, and how many of the seats beat it.
pub struct BossRound {
    pub name: String,
    pub percent_won: f64,
}

/// A fight between players, with each board as its owner sees it.
pub struct Duel {
    pub boards: [Lineup; 2],
    pub setup: Setup,
    pub ticks: Tick,
}

#[derive(Debug, Clone)]
pub struct SeatSurvey {
    pub style: Style,
    pub place: u8,
    /// The most gold that it held when its planning was over.
    pub most_kept: Gold,
    /// In the [`MIDDLE_ROUND`], or in its last if it fell earlier.
    pub level: usize,
    /// Its board as it last fought.
    pub board: Lineup,
}

impl SeatSurvey {
    pub fn count(&self, role: Role) -> usize {
        avatars_on(&self.board).filter(|avatar| avatar.role == role).count()
    }

    pub fn elements(&self) -> usize {
        Element::all().filter(|&element| avatars_on(&self.board).any(|avatar| avatar.has(element))).count()
    }
}

/// Whole games, in which the policies take the seats in turn.
pub fn survey(arena: Arena<'_>, seeds: Range<u64>, policies: &[Policy]) -> Result<Vec<SurveyedGame>, Stopped> {
    let seating: Vec<Policy> = policies.iter().cycle().take(SEATS).cloned().collect();
    arena.each(seeds, |seed| play(table_of(arena.rules, seed, &seating)))
}

/// Every fight between players.
pub fn duels_of(games: &[SurveyedGame]) -> impl Iterator<Item = &Duel> {
    games.iter().flat_map(|game| &game.fights)
}

/// Every board that fought another player's.
pub fn boards_of(games: &[SurveyedGame]) -> Vec<Lineup> {
    let boards = duels_of(games).flat_map(|duel| duel.boards.clone());
    boards.filter(|board| !board.is_empty()).collect()
}

fn play(mut table: Table) -> SurveyedGame {
    let mut pool_low = u16::MAX;
    let mut fights = Vec::new();
    let mut bosses = Vec::new();
    let mut most_kept = [0; SEATS];
    let mut levels = [0; SEATS];
    while table.game().phase() != Phase::Over {
        let game = table.game();
        pool_low = game.pool().values().copied().fold(pool_low, u16::min);
        for seat in game.living() {
            most_kept[seat] = game[seat].gold.max(most_kept[seat]);
            if game.round() <= MIDDLE_ROUND {
                levels[seat] = game[seat].level;
            }
        }
        let boss = game.boss_of(game.round()).map(|boss| boss.name.clone());
        table.play_round(Fight::resolve);
        let wins = table.game().fights().iter().map(|fight| fight.outcome.winner == Some(Group::A));
        bosses.extend(boss.map(|name| BossRound { name, percent_won: Figure::percent(wins).value }));
        fights.extend(latest_duels(table.game()));
    }
    let game = table.game();
    let seats = std::array::from_fn(|offset| {
        let seat = SeatId::wrapping(game.seed()).after(offset);
        let place = game[seat].placement.unwrap_or_default();
        SeatSurvey {
            style: table.occupant(seat).bot.style,
            place,
            most_kept: most_kept[seat],
            level: levels[seat],
            board: game[seat].last_board.clone(),
        }
    });
    SurveyedGame { rounds: game.round(), pool_low, fights, bosses, seats }
}

/// The last round's fights between players.
fn latest_duels(game: &Game) -> impl Iterator<Item = Duel> {
    game.fights().iter().filter_map(|fight| {
        let boards = [fight.home, fight.away.owner()?].map(|seat| game[seat].last_board.clone());
        Some(Duel { boards, setup: fight.setup.clone(), ticks: fight.outcome.ticks })
    })
}
