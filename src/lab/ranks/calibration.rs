//! Rating the bots by games among them, and choosing tables whose strengths rise in even steps.

use enum_map::EnumMap;
use rayon::prelude::*;

use super::rating::{self, Rating};
use super::{BotMix, RIVALS, Ranks};
use crate::bot::Policy;
use crate::combat::Fight;
use crate::game::{Phase, SEATS, SeatId};
use crate::lab::balance::arena::{Stopped, Watcher};
use crate::rules::{Dice, Difficulty, GameMode, Named, Purpose};
use crate::table::Table;

const NORMAL_POINTS: f64 = 1000.0;

/// The difficulties at one table, from the winner down.
pub(super) type Standings = [Difficulty; SEATS];

/// A game with two bots of each difficulty.
fn play(mode: GameMode, seed: u64) -> Standings {
    let mut seated = [Difficulty::ALL, Difficulty::ALL].concat();
    Dice::new(seed, Purpose::Search, [0; 3]).shuffle(&mut seated);
    let policies: Vec<Policy> = seated.iter().copied().map(Policy::Skilled).collect();
    let mut table = Table::of_bots(mode.rules(), seed, &policies[0], &policies[1..]);
    while table.game().phase() != Phase::Over {
        table.play_round(Fight::resolve);
    }
    let mut seats = SeatId::each(|seat| seat);
    seats.sort_by_key(|&seat| table.game()[seat].placement);
    seats.map(|seat| table.difficulty_of(seat))
}

/// The ratings that these games, taken together, would leave as they are.
pub(super) fn fit_ratings(games: &[Standings]) -> EnumMap<Difficulty, i32> {
    const PASSES: usize = 400;
    const STEP: f64 = 4.0;
    let mut points: EnumMap<Difficulty, f64> = EnumMap::from_fn(|_| NORMAL_POINTS);
    for _ in 0..PASSES {
        let mut gains = EnumMap::<Difficulty, f64>::default();
        for standings in games {
            let after = rating::after_game(&standings.map(|difficulty| Rating::settled(points[difficulty])));
            for (&difficulty, rating) in standings.iter().zip(after) {
                gains[difficulty] += (rating.points - points[difficulty]) / games.len() as f64;
            }
        }
        points = points.map(|difficulty, points| points + STEP * gains[difficulty]);
    }
    points.map(|_, own| (own - points[Difficulty::Normal] + NORMAL_POINTS).round() as i32)
}

/// Every table that has at most three difficulties, all next to each other.
fn mixes() -> Vec<BotMix> {
    let mut mixes = Vec::new();
    for weakest in 0..=RIVALS {
        for middle in 0..=RIVALS - weakest {
            let strongest = RIVALS - weakest - middle;
            if middle == 0 && weakest > 0 && strongest > 0 {
                continue;
            }
            mixes.extend([BotMix([weakest, middle, strongest, 0]), BotMix([0, weakest, middle, strongest])]);
        }
    }
    mixes
}

/// The way from seven easy bots to seven masters whose steps are nearest to equal.
pub(super) fn even_tables(count: usize, ratings: &EnumMap<Difficulty, i32>) -> Vec<BotMix> {
    /// Each pair of bots that are two difficulties apart costs as much as a step that is off by this many points.
    const SPREAD_COST: f64 = 12.0;
    let even_step = f64::from(ratings[Difficulty::Master] - ratings[Difficulty::Easy]) / (count - 1) as f64;
    let cost = |from: BotMix, to: BotMix| {
        let [easy, normal, hard, master] = to.0;
        let spread = (easy.min(hard) + normal.min(master)) as f64;
        (to.mean_points(ratings) - from.mean_points(ratings) - even_step).powi(2) + spread * SPREAD_COST.powi(2)
    };
    // The cheapest way so far to each table.
    let mut ways: Vec<(f64, Vec<BotMix>)> = vec![(0.0, vec![BotMix([RIVALS, 0, 0, 0])])];
    for _ in 1..count {
        let cheapest_to = |mix: BotMix| {
            let longer =
                ways.iter().map(|(so_far, way)| (so_far + cost(way[way.len() - 1], mix), [&way[..], &[mix]].concat()));
            longer.min_by(|first, second| first.0.total_cmp(&second.0))
        };
        ways = mixes().into_iter().filter_map(cheapest_to).collect();
    }
    let mut ways = ways.into_iter().map(|(_, way)| way);
    ways.find(|way| way.last() == Some(&BotMix([0, 0, 0, RIVALS]))).unwrap_or_default()
}

/// The shipped ranks, with the bots' ratings and the tables measured again in so many games of each mode.
pub fn calibrate(games: u64, first_seed: u64, watcher: &dyn Watcher) -> Result<Ranks, Stopped> {
    let mut ranks = Ranks::shipped().clone();
    for &mode in GameMode::ALL {
        watcher.begin(&format!("{mode} games"));
        let play = |game: u64| watcher.go_on().then(|| play(mode, first_seed.wrapping_add(game)));
        let played: Option<Vec<Standings>> = (0..games).into_par_iter().map(play).collect();
        ranks.bots[mode] = fit_ratings(&played.ok_or(Stopped)?);
        ranks.tables[mode] = even_tables(ranks.highest().into(), &ranks.bots[mode]);
    }
    Ok(ranks)
}
