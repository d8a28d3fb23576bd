//! The archive's tables, and their steps from version to version.

use crate::store::sqlite::Schema;

pub const ARCHIVE: Schema = Schema { noun: "archive", application_id: u32::from_be_bytes(*b"Elem"), steps: STEPS };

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
