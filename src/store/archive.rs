//! The SQLite archive of finished games. Each game is one transaction, and several processes may write at once.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior, params};

use crate::lab::history::{Entry, History};
use crate::lab::summary::{Summary, write_board};
use crate::rules::Named;
use crate::table::format::Unreadable;

const VERSION: u32 = 1;
/// "Elem": marks the file as ours.
const APPLICATION: u32 = 0x456c_656d;
/// How long to wait for another writer.
const PATIENCE: Duration = Duration::from_secs(30);

/// A seed is text because SQLite has no unsigned 64-bit type.
const SCHEMA: &str = "
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        seed TEXT NOT NULL,
        rules TEXT NOT NULL,
        engine TEXT NOT NULL,
        engine_revision INTEGER NOT NULL,
        rounds INTEGER NOT NULL,
        subject INTEGER NOT NULL,
        difficulty TEXT,
        daily TEXT,
        finished_at TEXT,
        replay TEXT
    ) WITHOUT ROWID;
    CREATE TABLE seats (
        game TEXT NOT NULL REFERENCES games (id),
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        policy TEXT,
        style TEXT,
        placement INTEGER NOT NULL,
        rounds INTEGER NOT NULL,
        board TEXT NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;";

pub struct Archive {
    connection: Connection,
    path: PathBuf,
}

/// Whether an error means that the file is beyond use, rather than busy, newer or out of reach.
pub fn is_damaged(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Unreadable::Damaged(_)))
}

/// Adds what to do about it, if the error is that of a damaged file.
pub fn with_remedy(error: anyhow::Error, remedy: &str) -> anyhow::Error {
    if is_damaged(&error) { anyhow!("{error:#}; {remedy}") } else { error }
}

/// Names the file, and says SQLite's complaint once: its error has itself as its cause.
fn fault(error: anyhow::Error, verb: &str, path: &Path) -> anyhow::Error {
    let plain = match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Unreadable::Damaged(error.to_string()).into(),
        Some(_) => anyhow!("{error}"),
        None => error,
    };
    plain.context(format!("cannot {verb} the archive {}", path.display()))
}

/// Whether the tables exist. It only reads, so that a file that is refused is also untouched.
fn has_schema(connection: &Connection) -> Result<bool> {
    let facts = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version";
    match connection
        .query_row(facts, [], |row| Ok((row.get::<_, i64>(0)?, row.get::<_, u32>(1)?, row.get::<_, u32>(2)?)))?
    {
        (0, 0, 0) => Ok(false),
        (application, ..) if application != i64::from(APPLICATION) => bail!("it is some other program's database"),
        (_, version, _) if version > VERSION => Err(Unreadable::Newer(version.into()).into()),
        _ => Ok(true),
    }
}

impl Archive {
    /// Opens an archive for writing, and creates it if need be.
    pub fn create(path: &Path) -> Result<Self> {
        Self::connect(path, OpenFlags::SQLITE_OPEN_CREATE, |connection| {
            has_schema(connection)?;
            // Two processes that switch to the write-ahead log at once can be refused without any wait.
            let deadline = Instant::now() + PATIENCE;
            while let Err(error) = connection.pragma_update(None, "journal_mode", "wal") {
                if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || Instant::now() > deadline {
                    return Err(error.into());
                }
                std::thread::sleep(Duration::from_millis(10));
            }
            connection.pragma_update(None, "synchronous", "normal")?;
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if !has_schema(&transaction)? {
                transaction.execute_batch(&format!(
                    "{SCHEMA} PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION};"
                ))?;
            }
            Ok(transaction.commit()?)
        })
    }

    /// Opens an archive that must exist.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            bail!("there is no archive at {}; `elements sim --db FILE` makes one", path.display());
        }
        Self::connect(path, OpenFlags::empty(), |connection| has_schema(connection).map(drop))
    }

    fn connect(path: &Path, flags: OpenFlags, prepare: impl FnOnce(&mut Connection) -> Result<()>) -> Result<Self> {
        let connect = || {
            if flags.contains(OpenFlags::SQLITE_OPEN_CREATE) {
                std::fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
            }
            let mut connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            connection.busy_timeout(PATIENCE)?;
            prepare(&mut connection)?;
            anyhow::Ok(Self { connection, path: path.into() })
        };
        connect().map_err(|error| fault(error, "open", path))
    }

    /// Stores a game unless it is there already. A played one comes with when it ended and its replay's file name.
    pub fn store(&mut self, game: &Summary, played: Option<(&str, &str)>) -> Result<()> {
        let mut store = || {
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let (id, terms) = (game.id.to_string(), game.terms.as_ref());
            let is_new = transaction
                .prepare_cached("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
                .execute(params![
                    id,
                    game.seed.to_string(),
                    game.rules.to_string(),
                    game.engine.name(),
                    game.engine_revision,
                    game.rounds(),
                    game.subject.index() as u8,
                    terms.map(|terms| terms.difficulty.name()),
                    terms.and_then(|terms| terms.daily.as_deref()),
                    played.map(|played| played.0),
                    played.map(|played| played.1),
                ])?
                > 0;
            for (index, seat) in (0u8..).zip(&game.seats).filter(|_| is_new) {
                let (policy, style) = seat.bot.map(|(policy, style)| (policy.to_string(), style.name())).unzip();
                let row =
                    params![id, index, seat.name, policy, style, seat.placement, seat.rounds, write_board(&seat.board)];
                transaction.prepare_cached("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?.execute(row)?;
            }
            transaction.commit()
        };
        store().map_err(|error| fault(error.into(), "write to", &self.path))
    }

    /// Calls `visit` with each row of a query.
    fn each_row(&self, query: &str, mut visit: impl FnMut(&rusqlite::Row<'_>) -> Result<()>) -> Result<()> {
        let mut read = || {
            if has_schema(&self.connection)? {
                self.connection.prepare(query)?.query_and_then([], &mut visit)?.collect::<Result<()>>()?;
            }
            anyhow::Ok(())
        };
        read().map_err(|error| fault(error, "read", &self.path))
    }

    /// Every seat of every game, game by game: the game's id, its rules' fingerprint, the place and the end board.
    pub fn each_board(&self, mut visit: impl FnMut(&str, &str, u8, &str)) -> Result<()> {
        let query = "SELECT id, rules, placement, board FROM seats JOIN games ON id = game ORDER BY game, seat";
        self.each_row(query, |row| {
            let text = |column: usize| anyhow::Ok(row.get_ref(column)?.as_str()?);
            visit(text(0)?, text(1)?, row.get(2)?, text(3)?);
            Ok(())
        })
    }

    /// The played games. A folder that has no archive yet has an empty history.
    pub fn history(path: &Path) -> Result<History> {
        let query = "SELECT finished_at, seed, difficulty, daily, placement, seats.rounds, board, replay
            FROM games JOIN seats ON game = id AND seat = subject WHERE finished_at IS NOT NULL ORDER BY finished_at DESC, id";
        let mut games = Vec::new();
        let read = |archive: Self| {
            archive.each_row(query, |row| {
                games.push(Entry {
                    finished_at: row.get(0)?,
                    seed: row.get::<_, String>(1)?.parse()?,
                    difficulty: row.get(2)?,
                    daily: row.get(3)?,
                    placement: row.get(4)?,
                    rounds: row.get(5)?,
                    board: row.get(6)?,
                    replay: row.get(7)?,
                });
                Ok(())
            })
        };
        if path.exists() {
            let remedy = "it will be rebuilt from your replays when your next game ends";
            Self::open(path).and_then(read).map_err(|error| with_remedy(error, remedy))?;
        }
        Ok(History::new(games))
    }
}
