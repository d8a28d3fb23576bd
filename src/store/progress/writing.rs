//! What is written to the progress database.

use anyhow::Result;
use rusqlite::{Connection, params};

use super::ProgressFile;
use super::reading::career_of;
use crate::lab::day::Day;
use crate::lab::leaderboard::Career;
use crate::lab::progress::{Achievement, Finish, FirstAttempt, MOST_OWN_PUZZLES};
use crate::lab::puzzles::Puzzle;
use crate::lab::ranks::Rating;
use crate::rules::{GameMode, Named};
use crate::table::Name;

impl ProgressFile {
    /// A result that is there already changes nothing, so recording one can always be tried again.
    pub fn add(&self, profile: &str, achievement: &Achievement) -> Result<()> {
        self.write(|connection| match achievement {
            Achievement::Solved(id) => {
                connection.execute("INSERT OR IGNORE INTO solved VALUES (?, ?)", [profile, &id.to_string()])?;
                Ok(())
            }
            Achievement::NewPuzzle(puzzle) => add_puzzle(connection, profile, puzzle),
            Achievement::DailyBegun { day, mode, name } => begin_daily(connection, profile, *day, *mode, name),
            Achievement::Finished(finish) => add_result(connection, profile, finish),
        })
    }
}

fn add_puzzle(connection: &Connection, profile: &str, puzzle: &Puzzle) -> Result<()> {
    let row = [profile, &puzzle.id().to_string(), &serde_json::to_string(puzzle)?];
    connection.execute("INSERT OR IGNORE INTO own_puzzles VALUES (?, ?, ?)", row)?;
    let drop_the_oldest = "DELETE FROM own_puzzles WHERE rowid IN
        (SELECT rowid FROM own_puzzles WHERE profile = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
    connection.execute(drop_the_oldest, params![profile, MOST_OWN_PUZZLES as u32])?;
    Ok(())
}

fn begin_daily(connection: &Connection, profile: &str, day: Day, mode: GameMode, name: &Name) -> Result<()> {
    let begin = "INSERT INTO dailies (profile, day, mode, name, attempts) VALUES (?, ?, ?, ?, 1)
        ON CONFLICT DO UPDATE SET attempts = attempts + 1";
    connection.execute(begin, [profile, &day.to_string(), mode.name(), name.as_str()])?;
    Ok(())
}

pub(super) fn end_daily(
    connection: &Connection,
    profile: &str,
    day: Day,
    mode: GameMode,
    name: &Name,
    ending: FirstAttempt,
) -> Result<()> {
    let (placement, rounds, life) = match ending {
        FirstAttempt::Finished { placement, rounds, life } => (Some(placement), Some(rounds), Some(life)),
        FirstAttempt::Playing | FirstAttempt::Abandoned => (None, None, None),
    };
    let end = "INSERT INTO dailies VALUES (?1, ?2, ?3, ?4, 1, ?5, ?6, ?7, ?8, 1)
        ON CONFLICT DO UPDATE SET abandoned = ?5, placement = ?6, rounds = ?7, life = ?8
        WHERE placement IS NULL AND NOT abandoned";
    let is_abandoned = ending == FirstAttempt::Abandoned;
    let row = params![profile, day.to_string(), mode.name(), name.as_str(), is_abandoned, placement, rounds, life];
    connection.execute(end, row)?;
    Ok(())
}

pub(super) fn put_career(
    connection: &Connection,
    profile: &str,
    mode: GameMode,
    name: &Name,
    career: Career,
) -> Result<()> {
    let Career { rating, games, wins, places } = career;
    let put = "INSERT INTO careers VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, NULL) ON CONFLICT DO UPDATE
        SET name = ?3, games = ?4, wins = ?5, places = ?6, rating = ?7, uncertainty = ?8, rated_games = ?9";
    let row = params![
        profile,
        mode.name(),
        name.as_str(),
        games,
        wins,
        places,
        rating.points,
        rating.uncertainty,
        rating.games
    ];
    connection.execute(put, row)?;
    Ok(())
}

/// The first release knew a game by its seed and length, and may have counted one whose file it had no time to remove.
fn is_recorded(connection: &Connection, profile: &str, finish: &Finish) -> rusqlite::Result<bool> {
    let result = &finish.result;
    let query = "SELECT EXISTS (SELECT * FROM results WHERE profile = ?1 AND game = ?2)
        OR EXISTS (SELECT * FROM careers WHERE profile = ?1 AND last_imported = ?3)";
    let values = [profile, &result.game.to_string(), &format!("{} {}", result.seed, result.rounds)];
    connection.query_row(query, values, |row| row.get(0))
}

fn career_after(before: Career, placement: u8, rating: Rating) -> Career {
    Career {
        rating,
        games: before.games.saturating_add(1),
        wins: before.wins.saturating_add((placement == 1).into()),
        places: before.places.saturating_add(placement.into()),
    }
}

fn add_result(connection: &Connection, profile: &str, finish: &Finish) -> Result<()> {
    if is_recorded(connection, profile, finish)? {
        return Ok(());
    }
    let result = &finish.result;
    let before = career_of(connection, profile, result.mode)?;
    let rating_of = |rival: &str| career_of(connection, rival, result.mode).unwrap_or_default().rating;
    let rating = finish.rate(before.rating, rating_of);
    if let Some(rating) = rating {
        let career = career_after(before, result.placement, rating);
        put_career(connection, profile, result.mode, &finish.name, career)?;
    }
    if let Some((day, ending)) = finish.first_attempt() {
        end_daily(connection, profile, day, result.mode, &finish.name, ending)?;
    }
    let row = params![
        profile,
        result.game.to_string(),
        result.finished_at,
        result.seed.to_string(),
        result.mode.name(),
        result.difficulty.name(),
        result.rank,
        result.is_shared,
        result.placement,
        result.rounds,
        rating.map(|_| before.rating.rounded()),
        rating.map(|rating| rating.rounded()),
    ];
    connection.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
    Ok(())
}
