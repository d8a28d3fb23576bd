//! The tables of the progress database. A profile is a player on a server, and is empty on somebody's own computer.

use crate::store::sqlite::Schema;

pub const PROGRESS: Schema =
    Schema { noun: "progress file", application_id: u32::from_be_bytes(*b"ElmP"), steps: STEPS };

const STEPS: &[&str] = &["CREATE TABLE results (
        profile TEXT NOT NULL,
        game TEXT NOT NULL,
        finished_at TEXT NOT NULL,
        seed TEXT NOT NULL,
        mode TEXT NOT NULL,
        difficulty TEXT NOT NULL,
        rank INTEGER,
        shared INTEGER NOT NULL,
        placement INTEGER NOT NULL,
        rounds INTEGER NOT NULL,
        rating_before INTEGER,
        rating_after INTEGER,
        UNIQUE (profile, game)
    );
    CREATE TABLE careers (
        profile TEXT NOT NULL,
        mode TEXT NOT NULL,
        name TEXT NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        places INTEGER NOT NULL,
        rating REAL NOT NULL,
        uncertainty REAL NOT NULL,
        rated_games INTEGER NOT NULL,
        last_imported TEXT,
        PRIMARY KEY (profile, mode)
    );
    CREATE TABLE dailies (
        profile TEXT NOT NULL,
        day TEXT NOT NULL,
        mode TEXT NOT NULL,
        name TEXT NOT NULL,
        attempts INTEGER NOT NULL,
        abandoned INTEGER NOT NULL DEFAULT 0,
        placement INTEGER,
        rounds INTEGER,
        life INTEGER,
        listed INTEGER NOT NULL DEFAULT 1,
        PRIMARY KEY (profile, day, mode)
    );
    CREATE INDEX dailies_by_day ON dailies (day, mode);
    CREATE TABLE solved (profile TEXT NOT NULL, puzzle TEXT NOT NULL, PRIMARY KEY (profile, puzzle));
    CREATE TABLE own_puzzles (profile TEXT NOT NULL, id TEXT NOT NULL, puzzle TEXT NOT NULL, UNIQUE (profile, id));
    CREATE TABLE names (profile TEXT PRIMARY KEY, name TEXT NOT NULL, likeness TEXT NOT NULL UNIQUE);
    CREATE TABLE links (key TEXT PRIMARY KEY, profile TEXT NOT NULL);
    CREATE TABLE bans (profile TEXT PRIMARY KEY);
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);"];
