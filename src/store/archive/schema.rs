//! The archive's tables, and their steps from version to version. The version is SQLite's `user_version`.

use anyhow::{Result, bail};
use rusqlite::{Connection, TransactionBehavior};

use crate::store::chain::Newer;
use crate::store::format::Unreadable;

/// "Elem": marks the file as ours.
const APPLICATION_ID: u32 = 0x456c_656d;

/// The first step makes version 1 of an empty file. A step that has been released is never changed.
///
/// Reading does not upgrade an archive, so a query that reads a later column must allow for its absence.
const STEPS: &[&str] = &[
    // A seed is text because SQLite has no unsigned 64-bit type.
    "CREATE TABLE games (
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
    ) WITHOUT ROWID;",
    // To version 2.
    "ALTER TABLE games ADD COLUMN bot_revision INTEGER;
    UPDATE games SET bot_revision = 1 WHERE finished_at IS NULL;
    ALTER TABLE games ADD COLUMN mode TEXT NOT NULL DEFAULT 'classic';
    ALTER TABLE games ADD COLUMN twist TEXT;
    ALTER TABLE seats ADD COLUMN augments TEXT NOT NULL DEFAULT '';",
];

/// Each seat with its game, for a query's `FROM`. Version 1 gets the values that its upgrade would give it.
pub fn seats_with_games(version: usize) -> &'static str {
    match version {
        1 => "seats JOIN games ON id = game JOIN (SELECT 'classic' AS mode, NULL AS twist, '' AS augments)",
        _ => "seats JOIN games ON id = game",
    }
}

/// The archive's version, which is 0 for an empty file. This only reads, so a file that is refused is also untouched.
pub fn version(connection: &Connection) -> Result<usize> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
        FROM pragma_application_id, pragma_user_version";
    let (application, version, tables): (i64, u32, u32) = connection.query_row(query, [], |row| row.try_into())?;
    if application == 0 && version == 0 && tables == 0 {
        return Ok(0);
    }
    if application != i64::from(APPLICATION_ID) {
        bail!("it is some other program's database");
    }
    match version as usize {
        0 => Err(Unreadable::Damaged("it has no version".into()).into()),
        known if known <= STEPS.len() => Ok(known),
        _ => Err(Unreadable::Newer(Newer(version.into())).into()),
    }
}

/// Runs the steps that the archive lacks, all or none.
pub fn upgrade(connection: &mut Connection) -> Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let missing = &STEPS[version(&transaction)?..];
    if !missing.is_empty() {
        transaction.execute_batch(&missing.concat())?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", STEPS.len() as u32)?;
    }
    Ok(transaction.commit()?)
}
