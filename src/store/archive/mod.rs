//! The SQLite archive of finished games. Each game is one transaction, and several processes may write at once.

mod queries;
mod schema;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior, params};

pub use queries::ArchivedGame;

use super::files::create_folder_for;
use super::format;
use super::sqlite::{BUSY_TIMEOUT, error_code};
use crate::lab::summary::{Summary, write_board};
use crate::rules::{Named, Slug};
use schema::ARCHIVE;

pub struct Archive {
    connection: Connection,
    path: PathBuf,
}

/// What a played game has and a simulated one lacks.
pub struct FiledReplay {
    /// In UTC, as `2026-01-31T12:00:00Z`.
    pub finished_at: String,
    /// The name of its file among the replays.
    pub name: String,
}

/// Adds what to do about it, if the error is that of a damaged file.
pub fn with_remedy(error: anyhow::Error, remedy: &str) -> anyhow::Error {
    if format::is_damaged(&error) { anyhow!("{error:#}; {remedy}") } else { error }
}

/// Two processes that switch at once can be refused without any wait, so this tries again by itself.
fn switch_to_write_ahead_log(connection: &Connection) -> Result<()> {
    let deadline = Instant::now() + BUSY_TIMEOUT;
    while let Err(error) = connection.pragma_update(None, "journal_mode", "wal") {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || Instant::now() > deadline {
            return Err(error.into());
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}

fn connect_to_write(path: &Path) -> Result<Connection> {
    create_folder_for(path)?;
    let mut connection = ARCHIVE.connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    switch_to_write_ahead_log(&connection)?;
    connection.pragma_update(None, "synchronous", "normal")?;
    ARCHIVE.upgrade(&mut connection)?;
    Ok(connection)
}

/// Even to read, SQLite creates the files of its write-ahead log beside the archive. Where it cannot, and no log is
/// there already, the archive's own file holds every game and is read as it stands.
fn connect_to_read(path: &Path) -> Result<Connection> {
    let has_log = || Path::new(&format!("{}-wal", path.display())).exists();
    match ARCHIVE.connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE) {
        Err(error) if matches!(error_code(&error), Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen)) && !has_log() => {
            let escaped: String =
                path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
            let uri = format!("file:{escaped}?immutable=1");
            ARCHIVE.connect(Path::new(&uri), OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)
        }
        result => result,
    }
}

impl Archive {
    /// Opens an archive for writing. It is created or upgraded if need be.
    pub fn create(path: &Path) -> Result<Self> {
        let connection = connect_to_write(path).map_err(|error| ARCHIVE.explain(error, "open", path))?;
        Ok(Self { connection, path: path.into() })
    }

    /// Opens an archive for reading. It must exist, and it stays in its version.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            bail!("there is no archive at {}; `elements sim --db FILE` makes one", path.display());
        }
        let connection = connect_to_read(path).map_err(|error| ARCHIVE.explain(error, "open", path))?;
        Ok(Self { connection, path: path.into() })
    }

    /// Stores a game unless it is there already.
    pub fn store(&mut self, game: &Summary, replay: Option<&FiledReplay>) -> Result<()> {
        self.insert(game, replay).map_err(|error| ARCHIVE.explain(error.into(), "write to", &self.path))
    }

    fn insert(&mut self, game: &Summary, replay: Option<&FiledReplay>) -> rusqlite::Result<()> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let is_new = insert_game(&transaction, game, replay)?;
        if !is_new {
            return Ok(());
        }
        insert_seats(&transaction, game)?;
        transaction.commit()
    }
}

/// Says whether the game was new.
fn insert_game(connection: &Connection, game: &Summary, replay: Option<&FiledReplay>) -> rusqlite::Result<bool> {
    const INSERT_GAME: &str = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let options = game.options.as_ref();
    let inserted = connection.prepare_cached(INSERT_GAME)?.execute(params![
        game.id.to_string(),
        game.seed.to_string(),
        game.rules.to_string(),
        game.engine.name(),
        game.engine_revision,
        game.rounds(),
        game.subject.index() as u8,
        options.map(|options| options.difficulty.name()),
        options.and_then(|options| options.daily.as_deref()),
        replay.map(|replay| &replay.finished_at),
        replay.map(|replay| &replay.name),
        game.bot_revision,
        game.mode.name(),
        game.twist.as_ref().map(Slug::as_str),
    ])?;
    Ok(inserted > 0)
}

fn insert_seats(connection: &Connection, game: &Summary) -> rusqlite::Result<()> {
    const INSERT_SEAT: &str = "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let id = game.id.to_string();
    for (index, seat) in (0u8..).zip(&game.seats) {
        let policy = seat.bot.as_ref().map(|(policy, _)| policy.to_string());
        let style = seat.bot.as_ref().map(|(_, style)| style.name());
        let board = write_board(&seat.board);
        let augments = seat.augments.iter().map(Slug::as_str).collect::<Vec<_>>().join(", ");
        let row = params![id, index, seat.name, policy, style, seat.placement, seat.rounds, board, augments];
        connection.prepare_cached(INSERT_SEAT)?.execute(row)?;
    }
    Ok(())
}
