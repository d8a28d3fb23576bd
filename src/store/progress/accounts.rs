//! What only a server keeps in the progress database.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};

use super::ProgressFile;
use super::reading::rows;
use crate::table::Name;

fn owner_of(connection: &Connection, name: &Name) -> rusqlite::Result<Option<String>> {
    connection.query_row("SELECT profile FROM names WHERE likeness = ?", [name.likeness()], |row| row.get(0)).optional()
}

/// The nearest name to `wanted` that looks like no other profile's, and like none of `reserved`.
fn free_name(connection: &Connection, profile: Option<&str>, wanted: &Name, reserved: &[Name]) -> Name {
    wanted.first_free(|name| {
        let owner = owner_of(connection, name).unwrap_or_default();
        owner.is_some_and(|owner| Some(owner.as_str()) != profile)
            || reserved.iter().any(|other| other.likeness() == name.likeness())
    })
}

pub(super) fn claim_name(connection: &Connection, profile: &str, wanted: &Name, reserved: &[Name]) -> Result<Name> {
    let name = free_name(connection, Some(profile), wanted, reserved);
    let claim = "INSERT INTO names VALUES (?1, ?2, ?3) ON CONFLICT (profile) DO UPDATE SET name = ?2, likeness = ?3
        WHERE name != ?2";
    connection.execute(claim, [profile, name.as_str(), &name.likeness()])?;
    Ok(name)
}

impl ProgressFile {
    /// The secret behind the daily seeds. `fresh` becomes it if there is none yet.
    pub fn daily_secret(&self, fresh: u64) -> Result<u64> {
        self.write(|connection| {
            connection.execute("INSERT OR IGNORE INTO facts VALUES ('daily secret', ?)", [fresh.to_string()])?;
            let query = "SELECT value FROM facts WHERE name = 'daily secret'";
            Ok(connection.query_row(query, [], |row| row.get::<_, String>(0))?.parse()?)
        })
    }

    /// The name by which others know somebody. A profile keeps it until it takes another, and a guest keeps none.
    pub fn public_name(&self, profile: Option<&str>, wanted: &Name, reserved: &[Name]) -> Result<Name> {
        match profile {
            Some(profile) => self.write(|connection| claim_name(connection, profile, wanted, reserved)),
            None => self.read(|connection| Ok(free_name(connection, None, wanted, reserved))),
        }
    }

    pub fn profile_named(&self, name: &Name) -> Result<Option<String>> {
        self.read(|connection| Ok(owner_of(connection, name)?))
    }

    /// By profile.
    pub fn names(&self) -> Result<BTreeMap<String, String>> {
        self.pairs("SELECT profile, name FROM names")
    }

    /// The profile of each key that is linked to another's.
    pub fn links(&self) -> Result<BTreeMap<String, String>> {
        self.pairs("SELECT key, profile FROM links")
    }

    fn pairs(&self, query: &str) -> Result<BTreeMap<String, String>> {
        self.read(|connection| rows(connection, query, [], |row| Ok((row.get(0)?, row.get(1)?))))
            .map(BTreeMap::from_iter)
    }

    pub fn link(&self, key: &str, profile: &str) -> Result<()> {
        self.execute(&["INSERT OR REPLACE INTO links VALUES (?, ?)"], &[key, profile]).map(drop)
    }

    pub fn unlink(&self, key: &str) -> Result<()> {
        self.execute(&["DELETE FROM links WHERE key = ?"], &[key]).map(drop)
    }

    pub fn bans(&self) -> Result<BTreeSet<String>> {
        self.read(|connection| rows(connection, "SELECT profile FROM bans", [], |row| Ok(row.get(0)?)))
            .map(BTreeSet::from_iter)
    }

    pub fn set_banned(&self, profile: &str, is_banned: bool) -> Result<()> {
        let change =
            if is_banned { "INSERT OR IGNORE INTO bans VALUES (?)" } else { "DELETE FROM bans WHERE profile = ?" };
        self.execute(&[change], &[profile]).map(drop)
    }

    /// Takes a profile off every leaderboard, and says whether it was on one. Its results stay, so none counts again.
    pub fn unrank(&self, profile: &str) -> Result<bool> {
        let changes =
            ["DELETE FROM careers WHERE profile = ?", "UPDATE dailies SET listed = 0 WHERE profile = ? AND listed"];
        Ok(self.execute(&changes, &[profile])? > 0)
    }

    /// Removes all that is kept of a profile, except a ban.
    pub fn forget(&self, profile: &str) -> Result<()> {
        let tables = ["results", "careers", "dailies", "solved", "own_puzzles", "names", "links"];
        let changes = tables.map(|table| format!("DELETE FROM {table} WHERE profile = ?"));
        self.execute(&changes.each_ref().map(String::as_str), &[profile]).map(drop)
    }

    /// Runs statements that all take the same values, and returns how many rows they changed.
    fn execute(&self, statements: &[&str], values: &[&str]) -> Result<usize> {
        let execute = |connection: &Connection, statement: &str| {
            connection.execute(statement, rusqlite::params_from_iter(values))
        };
        self.write(|connection| statements.iter().map(|statement| Ok(execute(connection, statement)?)).sum())
    }
}
