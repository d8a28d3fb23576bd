//! A server's leaderboards: one over all games, and one for each day's seed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::SeatId;
use crate::table::{Name, Table};

const DAYS_KEPT: usize = 31;

/// How one person's game ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finish {
    pub name: Name,
    pub seed: u64,
    pub daily: Option<String>,
    pub placement: u8,
    pub rounds: u32,
    pub life: i32,
}

impl Finish {
    /// None while the seat still plays.
    pub fn of(table: &Table, id: SeatId) -> Option<Self> {
        let seat = &table.game()[id];
        Some(Self {
            name: table.occupant(id).name.clone(),
            seed: table.game().seed(),
            daily: table.options().daily.clone(),
            placement: seat.placement?,
            rounds: seat.last_result?.round,
            life: seat.life,
        })
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Career {
    pub name: Name,
    pub games: u32,
    pub wins: u32,
    /// The sum of its places.
    pub places: u32,
    /// The last game's seed and rounds. A game that is finished again after a crash counts once.
    last: (u64, u32),
}

impl Career {
    pub fn mean_place(&self) -> f64 {
        f64::from(self.places) / f64::from(self.games.max(1))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attempt {
    Playing,
    /// Another game replaced it before it ended.
    Abandoned,
    Finished {
        placement: u8,
        rounds: u32,
        life: i32,
    },
}

/// Careers are keyed by a player's identity, and daily attempts by date and then identity.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leaderboard {
    careers: BTreeMap<String, Career>,
    days: BTreeMap<String, BTreeMap<String, (Name, Attempt)>>,
}

/// Both tables in order, the best first. Each line says whether it is the viewer's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rankings {
    pub careers: Vec<(bool, Career)>,
    pub date: String,
    pub daily: Vec<(bool, Name, Attempt)>,
}

impl Leaderboard {
    /// An attempt counts from its start, so that giving up a bad one gains nothing.
    pub fn begin_daily(&mut self, identity: &str, name: Name, date: &str) {
        self.abandon_daily(identity);
        self.days.entry(date.into()).or_default().entry(identity.into()).or_insert((name, Attempt::Playing));
        while self.days.len() > DAYS_KEPT {
            self.days.pop_first();
        }
    }

    /// Closes any attempt that is under way, because another game has replaced it.
    pub fn abandon_daily(&mut self, identity: &str) {
        for day in self.days.values_mut() {
            if let Some((_, attempt @ Attempt::Playing)) = day.get_mut(identity) {
                *attempt = Attempt::Abandoned;
            }
        }
    }

    pub fn finish(&mut self, identity: &str, finish: Finish) {
        let Finish { name, seed, daily, placement, rounds, life } = finish;
        let attempt = daily.and_then(|date| self.days.get_mut(&date)?.get_mut(identity));
        if let Some((_, attempt @ Attempt::Playing)) = attempt {
            *attempt = Attempt::Finished { placement, rounds, life };
        }
        let career = self.careers.entry(identity.into()).or_default();
        if career.last != (seed, rounds) {
            career.name = name;
            career.games = career.games.saturating_add(1);
            career.wins = career.wins.saturating_add((placement == 1).into());
            career.places = career.places.saturating_add(placement.into());
            career.last = (seed, rounds);
        }
    }

    /// Careers rank by wins, then mean place. Daily games rank by place, then life left, then rounds survived.
    pub fn rankings(&self, viewer: Option<&str>, date: &str) -> Rankings {
        let mut careers: Vec<_> =
            self.careers.iter().map(|(identity, career)| (Some(identity.as_str()) == viewer, career.clone())).collect();
        careers.sort_by(|(_, a), (_, b)| b.wins.cmp(&a.wins).then(a.mean_place().total_cmp(&b.mean_place())));
        let attempts = self.days.get(date).into_iter().flatten();
        let mut daily: Vec<_> = attempts
            .map(|(identity, (name, attempt))| (Some(identity.as_str()) == viewer, name.clone(), *attempt))
            .collect();
        daily.sort_by_key(|&(.., attempt)| match attempt {
            Attempt::Finished { placement, rounds, life } => (placement, -life.max(0), u32::MAX - rounds),
            Attempt::Playing => (u8::MAX, 0, 0),
            Attempt::Abandoned => (u8::MAX, 1, 0),
        });
        Rankings { careers, date: date.into(), daily }
    }
}
