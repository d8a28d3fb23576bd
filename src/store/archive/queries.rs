//! What is read from the archive. These queries work on every version of it.

use std::path::Path;

use anyhow::Result;
use rusqlite::{Params, Row};

use super::schema::{self, ARCHIVE};
use super::{Archive, with_remedy};
use crate::lab::history::{Entry, History};
use crate::rules::{Checksum, Slug};

/// A game as learning needs it.
#[derive(Debug, Default)]
pub struct ArchivedGame {
    id: String,
    /// The fingerprint of its rules.
    pub rules: String,
    /// Of its seed, its engine, who played and how each of them ended. Unlike an id, this is the same for the same
    /// game whichever version archived it.
    pub outcome: Checksum,
    pub twist: Option<Slug>,
    /// The index of the player's seat, or of that of the policy under test.
    pub subject: usize,
    pub seats: Vec<ArchivedSeat>,
}

#[derive(Debug)]
pub struct ArchivedSeat {
    pub placement: u8,
    /// As it last fought.
    pub board: String,
    /// In the order chosen.
    pub augments: Vec<Slug>,
}

fn twist_of(row: &Row<'_>) -> Result<Option<Slug>> {
    Ok(row.get_ref("twist")?.as_str_or_null()?.map(str::parse).transpose()?)
}

fn augments_of(row: &Row<'_>) -> Result<Vec<Slug>> {
    let keys = row.get_ref("augments")?.as_str()?.split_terminator(',');
    Ok(keys.map(str::parse).collect::<Result<_, _>>()?)
}

fn game_without_seats(row: &Row<'_>) -> Result<ArchivedGame> {
    Ok(ArchivedGame {
        id: row.get("id")?,
        rules: row.get("rules")?,
        twist: twist_of(row)?,
        subject: row.get::<_, u8>("subject")?.into(),
        ..ArchivedGame::default()
    })
}

fn seat_of(row: &Row<'_>) -> Result<ArchivedSeat> {
    Ok(ArchivedSeat { placement: row.get("placement")?, board: row.get("board")?, augments: augments_of(row)? })
}

fn entry_of(row: &Row<'_>) -> Result<Entry> {
    Ok(Entry {
        finished_at: row.get("finished_at")?,
        seed: row.get::<_, String>("seed")?.parse()?,
        mode: row.get::<_, String>("mode")?.parse()?,
        twist: twist_of(row)?,
        difficulty: row.get("difficulty")?,
        daily: row.get("daily")?,
        placement: row.get("placement")?,
        rounds: row.get("rounds")?,
        board: row.get("board")?,
        augments: augments_of(row)?,
        replay: row.get("replay")?,
    })
}

impl Archive {
    /// In `query`, `{seats_with_games}` stands for those two tables, joined.
    fn each_row(&self, query: &str, values: impl Params, visit: impl FnMut(&Row<'_>) -> Result<()>) -> Result<()> {
        let read = || match ARCHIVE.version(&self.connection)? {
            0 => Ok(()),
            version => {
                let query = query.replace("{seats_with_games}", schema::seats_with_games(version));
                self.connection.prepare(&query)?.query_and_then(values, visit)?.collect()
            }
        };
        read().map_err(|error| ARCHIVE.explain(error, "read", &self.path))
    }

    pub fn each_game(&self, mut visit: impl FnMut(&ArchivedGame)) -> Result<()> {
        let query = "SELECT id, rules, placement, board, subject, twist, augments,
                concat_ws(' ', seed, engine, subject, policy, placement, seats.rounds, board, twist) AS outcome
            FROM {seats_with_games} ORDER BY game, seat";
        let mut game = ArchivedGame::default();
        self.each_row(query, [], |row| {
            let id = row.get_ref("id")?.as_str()?;
            if id != game.id {
                if !game.seats.is_empty() {
                    visit(&game);
                }
                game = game_without_seats(row)?;
            }
            game.seats.push(seat_of(row)?);
            game.outcome = game.outcome.and(row.get_ref("outcome")?.as_bytes()?);
            Ok(())
        })?;
        if !game.seats.is_empty() {
            visit(&game);
        }
        Ok(())
    }

    /// The name of a played game's replay, if the game is here.
    pub fn replay_of(&self, id: Checksum) -> Result<Option<String>> {
        let mut name = None;
        self.each_row("SELECT replay FROM games WHERE id = ?", [id.to_string()], |row| {
            name = row.get(0)?;
            Ok(())
        })?;
        Ok(name)
    }

    /// The played games. A folder that has no archive yet has an empty history.
    pub fn history(path: &Path) -> Result<History> {
        if !path.exists() {
            return Ok(History::new(Vec::new()));
        }
        let games = Self::open(path).and_then(|archive| archive.played_games());
        let remedy = "it will be rebuilt from your replays when your next game ends";
        games.map(History::new).map_err(|error| with_remedy(error, remedy))
    }

    fn played_games(&self) -> Result<Vec<Entry>> {
        let query = "SELECT finished_at, seed, difficulty, daily, placement, seats.rounds AS rounds, board,
                replay, mode, twist, augments
            FROM {seats_with_games}
            WHERE seat = subject AND finished_at IS NOT NULL ORDER BY finished_at DESC, id";
        let mut games = Vec::new();
        self.each_row(query, [], |row| {
            games.push(entry_of(row)?);
            Ok(())
        })?;
        Ok(games)
    }
}
