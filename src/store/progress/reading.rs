//! What is read from the progress database.

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, Params, Row};

use super::ProgressFile;
use crate::lab::day::Day;
use crate::lab::leaderboard::{Career, Line, Rankings};
use crate::lab::progress::{DailyRecord, FirstAttempt, GameResult, Progress};
use crate::lab::puzzles::Puzzle;
use crate::lab::ranks::Rating;
use crate::rules::{GameMode, Named};
use crate::store::format::Unreadable;

/// A row that does not hold what it should counts as damage.
pub(super) fn rows<T>(
    connection: &Connection,
    query: &str,
    values: impl Params,
    read: impl Fn(&Row<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let read = |row: &Row<'_>| read(row).map_err(|cause| Unreadable::Damaged(cause.to_string()).into());
    connection.prepare(query)?.query_and_then(values, read)?.collect()
}

fn text_in(row: &Row<'_>, column: &str) -> rusqlite::Result<String> {
    row.get(column)
}

fn career(row: &Row<'_>) -> rusqlite::Result<Career> {
    let rating =
        Rating { points: row.get("rating")?, uncertainty: row.get("uncertainty")?, games: row.get("rated_games")? };
    Ok(Career { rating, games: row.get("games")?, wins: row.get("wins")?, places: row.get("places")? })
}

pub(super) fn career_of(connection: &Connection, profile: &str, mode: GameMode) -> rusqlite::Result<Career> {
    let query = "SELECT * FROM careers WHERE profile = ? AND mode = ?";
    Ok(connection.query_row(query, [profile, mode.name()], career).optional()?.unwrap_or_default())
}

fn first_attempt(row: &Row<'_>) -> rusqlite::Result<FirstAttempt> {
    Ok(match row.get("placement")? {
        Some(placement) => FirstAttempt::Finished { placement, rounds: row.get("rounds")?, life: row.get("life")? },
        None if row.get("abandoned")? => FirstAttempt::Abandoned,
        None => FirstAttempt::Playing,
    })
}

fn result(row: &Row<'_>) -> Result<GameResult> {
    let before: Option<i32> = row.get("rating_before")?;
    Ok(GameResult {
        game: text_in(row, "game")?.try_into()?,
        finished_at: row.get("finished_at")?,
        seed: text_in(row, "seed")?.parse()?,
        mode: text_in(row, "mode")?.parse()?,
        difficulty: text_in(row, "difficulty")?.parse()?,
        rank: row.get("rank")?,
        is_shared: row.get("shared")?,
        placement: row.get("placement")?,
        rounds: row.get("rounds")?,
        rating: before.zip(row.get("rating_after")?).map(<[i32; 2]>::from),
    })
}

fn progress(connection: &Connection, profile: &str) -> Result<Progress> {
    let select_from = |table: &str| format!("SELECT * FROM {table} WHERE profile = ? ORDER BY rowid");
    let daily = |row: &Row<'_>| {
        let record = DailyRecord { attempts: row.get("attempts")?, first: first_attempt(row)? };
        Ok(((text_in(row, "day")?.parse()?, text_in(row, "mode")?.parse()?), record))
    };
    let solved = rows(connection, &select_from("solved"), [profile], |row| Ok(text_in(row, "puzzle")?.try_into()?))?;
    let puzzles = rows(connection, &select_from("own_puzzles"), [profile], |row| Ok(text_in(row, "puzzle")?))?;
    let puzzles = puzzles.iter().filter_map(|json| serde_json::from_str(json).ok());
    let mut progress = Progress {
        results: rows(connection, &select_from("results"), [profile], result)?,
        dailies: rows(connection, &select_from("dailies"), [profile], daily)?.into_iter().collect(),
        solved: solved.into_iter().collect(),
        own_puzzles: puzzles.filter(Puzzle::is_playable).collect(),
        ..Progress::default()
    };
    for (mode, rating) in &mut progress.ratings {
        *rating = career_of(connection, profile, mode)?.rating;
    }
    Ok(progress)
}

fn line<T>(row: &Row<'_>, viewer: Option<&str>, figures: T) -> Result<Line<T>> {
    let name = text_in(row, "known_as").or_else(|_| text_in(row, "name"))?;
    Ok(Line { is_viewer: Some(text_in(row, "profile")?.as_str()) == viewer, name: name.into(), figures })
}

impl ProgressFile {
    pub fn load(&self, profile: &str) -> Result<Progress> {
        self.read(|connection| progress(connection, profile))
    }

    pub fn rankings(&self, viewer: Option<&str>, mode: GameMode, day: Day) -> Result<Rankings> {
        let (careers, daily) = self.read(|connection| {
            let careers = "SELECT careers.*, names.name AS known_as FROM careers LEFT JOIN names USING (profile)
                WHERE mode = ? ORDER BY careers.rowid";
            let daily = "SELECT dailies.*, names.name AS known_as FROM dailies LEFT JOIN names USING (profile)
                WHERE mode = ? AND day = ? AND listed ORDER BY dailies.rowid";
            Ok((
                rows(connection, careers, [mode.name()], |row| line(row, viewer, career(row)?))?,
                rows(connection, daily, [mode.name(), &day.to_string()], |row| line(row, viewer, first_attempt(row)?))?,
            ))
        })?;
        Ok(Rankings { mode, careers, day, daily }.sorted())
    }
}
