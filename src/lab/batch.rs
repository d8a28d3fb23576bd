//! Whole games between bots.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::summary::{SeatSummary, Summary};
use crate::bot::{BOT_REVISION, Policy};
use crate::combat::Engine;
use crate::game::{Phase, SEATS, SeatId};
use crate::rules::{Checksum, Named, Rules, Tick};
use crate::table::{ENGINE_REVISION, Table};

/// One seat plays `policy`, and seven play `against`.
#[derive(Debug, Clone)]
pub struct Batch {
    pub rules: Arc<Rules>,
    pub policy: Policy,
    /// They take the other seats in turn.
    pub against: Vec<Policy>,
    pub engine: Engine,
}

/// A game's summary, and what else a report wants to know of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Played {
    pub summary: Summary,
    pub levels: [usize; SEATS],
    /// The length of every fight between players.
    pub fights: Vec<Tick>,
    /// The fewest tokens that any element had when a round's planning was over.
    pub pool_low: u16,
}

impl Batch {
    pub fn play(&self, seed: u64) -> Played {
        let mut table = Table::of_bots(Arc::clone(&self.rules), seed, &self.policy, &self.against);
        let mut fights = Vec::new();
        let mut pool_low = u16::MAX;
        while table.game().phase() != Phase::Over {
            pool_low = table.game().pool().values().copied().fold(pool_low, u16::min);
            table.play_round(|rules, setup| self.engine.resolve(rules, setup));
            let between_players = table.game().fights().iter().filter(|fight| fight.away.owner().is_some());
            fights.extend(between_players.map(|fight| fight.outcome.ticks));
        }
        let levels = SeatId::each(|seat| table.game()[seat].level);
        Played { summary: self.summary_of(&table), levels, fights, pool_low }
    }

    fn summary_of(&self, table: &Table) -> Summary {
        let seed = table.game().seed();
        let summarise = |id: SeatId| {
            let seat = &table.game()[id];
            let occupant = table.occupant(id);
            SeatSummary {
                name: occupant.name.to_string(),
                bot: Some((occupant.bot.policy.clone(), occupant.bot.style)),
                placement: seat.placement.unwrap_or_default(),
                rounds: seat.last_result.map_or(0, |result| result.round),
                board: seat.last_board.clone(),
                augments: seat.augments.clone(),
            }
        };
        Summary {
            id: self.game_id(seed),
            seed,
            rules: self.rules.fingerprint(),
            mode: self.rules.mode,
            twist: table.game().rules().twist_key(),
            engine: self.engine,
            engine_revision: ENGINE_REVISION,
            bot_revision: Some(BOT_REVISION),
            options: None,
            subject: SeatId::wrapping(seed),
            seats: SeatId::each(summarise),
        }
    }

    /// A checksum of all that decides a game. The fingerprint would not do, as it leaves out the bots' numbers.
    fn game_id(&self, seed: u64) -> Checksum {
        let rules = self.rules.checksum();
        let engine = self.engine.name();
        let against = self.against.iter().map(Policy::to_string).collect::<Vec<_>>().join(",");
        let inputs = format!("{rules} {ENGINE_REVISION} {engine} {} {against} {seed} {BOT_REVISION}", self.policy);
        Checksum::of(inputs.as_bytes())
    }

    /// Plays `games` seeds from `first` on the current thread pool, and hands them to `take` in order of seed. Only a
    /// few hundred are held at once. Once `go_on` says no, the games under way finish and no more start.
    pub fn run<E>(
        &self,
        first: u64,
        games: u64,
        go_on: impl Fn() -> bool + Sync,
        mut take: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        let chunk = 128 * rayon::current_num_threads();
        for start in (0..games).step_by(chunk) {
            // Each game takes the next seed as it starts, so that a batch that is stopped leaves no gap in its seeds.
            let next = AtomicU64::new(first.wrapping_add(start));
            let play = |_| go_on().then(|| self.play(next.fetch_add(1, Ordering::Relaxed)));
            let size = chunk.min(usize::try_from(games - start).unwrap_or(chunk));
            let mut played: Vec<Played> = (0..size).into_par_iter().with_max_len(1).filter_map(play).collect();
            played.sort_by_cached_key(|game| game.summary.seed.wrapping_sub(first));
            let interrupted = played.len() < size;
            played.into_iter().try_for_each(&mut take)?;
            if interrupted {
                break;
            }
        }
        Ok(())
    }
}
