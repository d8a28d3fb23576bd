//! `leaderboard.json`, in which the first release kept a server's careers and daily results. It had only Classic.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::ProgressFile;
use super::accounts::claim_name;
use super::writing::{end_daily, put_career};
use crate::lab::leaderboard::Career;
use crate::lab::progress::FirstAttempt;
use crate::rules::GameMode;
use crate::table::Name;

#[derive(Serialize, Deserialize)]
struct FirstCareer {
    name: Name,
    games: u32,
    wins: u32,
    places: u32,
    /// The last game's seed and rounds.
    last: (u64, u32),
}

/// Careers are keyed by profile, and daily attempts by date and then profile.
#[derive(Serialize, Deserialize)]
pub struct FirstLeaderboard {
    careers: BTreeMap<String, FirstCareer>,
    days: BTreeMap<String, BTreeMap<String, (Name, FirstAttempt)>>,
}

impl ProgressFile {
    pub fn has_imported(&self) -> Result<bool> {
        let query = "SELECT EXISTS (SELECT * FROM facts WHERE name = 'imported')";
        self.read(|connection| Ok(connection.query_row(query, [], |row| row.get(0))?))
    }

    /// Takes over everything in it. Those careers have no rating yet.
    pub fn import(&self, leaderboard: &FirstLeaderboard, reserved_names: &[Name]) -> Result<()> {
        self.write(|connection| {
            connection.execute("INSERT INTO facts VALUES ('imported', 'leaderboard.json')", [])?;
            for (profile, FirstCareer { name, games, wins, places, last: (seed, rounds) }) in &leaderboard.careers {
                let career = Career { games: *games, wins: *wins, places: *places, ..Career::default() };
                claim_name(connection, profile, name, reserved_names)?;
                put_career(connection, profile, GameMode::Classic, name, career)?;
                let note_last = "UPDATE careers SET last_imported = ? WHERE profile = ?";
                connection.execute(note_last, [&format!("{seed} {rounds}"), profile])?;
            }
            for (date, attempts) in &leaderboard.days {
                for (profile, (name, attempt)) in attempts {
                    end_daily(connection, profile, date.parse()?, GameMode::Classic, name, *attempt)?;
                }
            }
            Ok(())
        })
    }
}
