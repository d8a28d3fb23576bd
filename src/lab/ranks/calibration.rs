//! Rating the bots by games among them, and choosing tables whose strengths rise in even steps.

use enum_map::EnumMap;

use super::rating::{self, Rating};
use super::{BotMix, RIVALS, Ranks};
use crate::bot::Policy;
use crate::combat::Fight;
use crate::game::{Phase, SEATS, SeatId};
use crate::lab::simulation::{Stopped, Watcher, in_parallel, search_dice, table_of};
use crate::rules::{Difficulty, GameMode, Named};

const NORMAL_POINTS: f64 = 1000.0;

/// The difficulties at one table, from the winner down.
pub(super) type Standings = [Difficulty; SEATS];

/// A game with two bots of each difficulty.
fn play(mode: GameMode, seed: u64) -> Standings {
    let mut seated = [Difficulty::ALL, Difficulty::ALL].concat();
    search_dice(seed).shuffle(&mut seated);
    let policies: Vec<Policy> = seated.iter().copied().map(Policy::Skilled).collect();
    let mut table = table_of(&mode.rules(), seed, &policies);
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

/// Tables in rising order, and how far their steps are from equal.
struct Ladder {
    tables: Vec<BotMix>,
    cost: f64,
}

impl Ladder {
    fn top(&self) -> BotMix {
        self.tables[self.tables.len() - 1]
    }
}

/// The ladder from seven easy bots to seven masters whose steps are nearest to equal.
pub(super) fn even_tables(count: usize, ratings: &EnumMap<Difficulty, i32>) -> Vec<BotMix> {
    /// Each pair of bots that are two difficulties apart costs as much as a step that is off by this many points.
    const SPREAD_COST: f64 = 12.0;
    let even_step = f64::from(ratings[Difficulty::Master] - ratings[Difficulty::Easy]) / (count - 1) as f64;
    let cost = |from: BotMix, to: BotMix| {
        let [easy, normal, hard, master] = to.0;
        let spread = (easy.min(hard) + normal.min(master)) as f64;
        (to.mean_points(ratings) - from.mean_points(ratings) - even_step).powi(2) + spread * SPREAD_COST.powi(2)
    };
    // The cheapest ladder so far to each table.
    let mut ladders = vec![Ladder { tables: vec![BotMix([RIVALS, 0, 0, 0])], cost: 0.0 }];
    for _ in 1..count {
        let cheapest_to = |mix: BotMix| {
            let extended = ladders.iter().map(|ladder| Ladder {
                tables: [&ladder.tables[..], &[mix]].concat(),
                cost: ladder.cost + cost(ladder.top(), mix),
            });
            extended.min_by(|first, second| first.cost.total_cmp(&second.cost))
        };
        ladders = mixes().into_iter().filter_map(cheapest_to).collect();
    }
    let to_masters = ladders.into_iter().find(|ladder| ladder.top() == BotMix([0, 0, 0, RIVALS]));
    to_masters.map(|ladder| ladder.tables).unwrap_or_default()
}

/// Measures a mode's ratings and tables again, in so many games.
pub fn calibrate(
    ranks: &mut Ranks,
    mode: GameMode,
    games: u64,
    first_seed: u64,
    watcher: &dyn Watcher,
) -> Result<(), Stopped> {
    watcher.begin(&format!("{mode} games"));
    let played = in_parallel(watcher, 0..games, |game| play(mode, first_seed.wrapping_add(game)))?;
    ranks.bots[mode] = fit_ratings(&played);
    ranks.tables[mode] = even_tables(ranks.highest().into(), &ranks.bots[mode]);
    Ok(())
}
