//! The statistics of a batch. Only whole numbers are added up, so the order of the games makes no difference, and
//! nothing is kept of any one game.

use std::collections::BTreeMap;

use serde::Serialize;

use super::batch::Played;
use super::features::Feature;
use super::odds::Z95;
use crate::game::{SEATS, SeatId};
use crate::rules::{MAX_STARS, Named, Rules, Slug, Style, TICKS_PER_SECOND, ticks, twists};

/// How often each value was seen.
#[derive(Debug, Clone, Default, PartialEq)]
struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    fn add(&mut self, value: u32) {
        *self.0.entry(value).or_default() += 1;
    }

    fn total(&self) -> u64 {
        self.0.values().sum()
    }

    fn share(&self, counts: impl Fn(u32) -> bool) -> f64 {
        self.0.iter().filter(|&(&value, _)| counts(value)).map(|(_, count)| count).sum::<u64>() as f64
            / self.total().max(1) as f64
    }

    fn median(&self) -> f64 {
        let at = |rank: u64| {
            let mut seen = 0;
            for (&value, count) in &self.0 {
                seen += count;
                if rank < seen {
                    return value;
                }
            }
            0
        };
        f64::from(at(self.total().saturating_sub(1) / 2) + at(self.total() / 2)) / 2.0
    }
}

/// How often each place was taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Places(pub [u64; SEATS]);

impl Places {
    pub fn add(&mut self, placement: u8) {
        self.0[usize::from(placement).clamp(1, SEATS) - 1] += 1;
    }

    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    fn sum(&self, of: impl Fn(f64) -> f64) -> f64 {
        (1..).zip(self.0).map(|(place, count): (u8, _)| of(place.into()) * count as f64).sum()
    }

    pub fn mean(&self) -> f64 {
        self.sum(|place| place) / self.count().max(1) as f64
    }

    /// Half the width of the mean's 95% interval; 0 where there is too little to tell.
    pub fn ci95(&self) -> f64 {
        let (mean, count) = (self.mean(), self.count().max(2) as f64);
        Z95 * (self.sum(|place| (place - mean).powi(2)) / (count - 1.0) / count).sqrt()
    }

    fn row(&self, name: impl ToString) -> Row {
        Row {
            name: name.to_string(),
            boards: self.count(),
            mean_placement: self.mean(),
            placement_ci95: self.ci95(),
            wins: self.0[0],
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tallies {
    /// From the seat under test, round the table.
    from_subject: [Places; SEATS],
    seats: [Places; SEATS],
    styles: BTreeMap<Style, Places>,
    levels: BTreeMap<usize, Places>,
    features: BTreeMap<Feature, Places>,
    augments: BTreeMap<Slug, Places>,
    /// Of the seat under test, since all eight would always average the same.
    twists: BTreeMap<Option<Slug>, Places>,
    rounds: Histogram,
    fights: Histogram,
    pool_lows: Histogram,
    winners_stars: Histogram,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Row {
    pub name: String,
    pub boards: u64,
    pub mean_placement: f64,
    pub placement_ci95: f64,
    pub wins: u64,
}

/// The placements are those of the seat under test. The tables count all eight seats, but for that of twists.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Report {
    pub games: u64,
    pub mean_placement: f64,
    pub placement_ci95: f64,
    pub placements: [u64; SEATS],
    pub median_rounds: f64,
    pub median_fight_seconds: f64,
    pub time_limit_share: f64,
    pub pool_low_median: f64,
    pub pool_dry_share: f64,
    pub three_star_winner_share: f64,
    #[serde(flatten)]
    pub tables: BTreeMap<&'static str, Vec<Row>>,
}

impl Tallies {
    pub fn add(&mut self, rules: &Rules, played: &Played) {
        let summary = &played.summary;
        for (offset, places) in self.from_subject.iter_mut().enumerate() {
            places.add(summary.seats[summary.subject.after(offset)].placement);
        }
        for id in SeatId::all() {
            let seat = &summary.seats[id];
            self.seats[id].add(seat.placement);
            self.levels.entry(played.levels[id]).or_default().add(seat.placement);
            seat.bot.iter().for_each(|&(_, style)| self.styles.entry(style).or_default().add(seat.placement));
            let features = Feature::of(rules, &seat.board).into_iter();
            for feature in features.filter(|feature| !matches!(feature, Feature::Avatar(..) | Feature::Pair(..))) {
                self.features.entry(feature).or_default().add(seat.placement);
            }
            for &augment in &seat.augments {
                self.augments.entry(augment).or_default().add(seat.placement);
            }
            if seat.placement == 1 {
                self.winners_stars.add(seat.board.iter().map(|unit| unit.1.stars() as u32).max().unwrap_or(0));
            }
        }
        self.twists.entry(summary.twist).or_default().add(summary.seats[summary.subject].placement);
        self.rounds.add(summary.rounds());
        self.pool_lows.add(played.pool_low.into());
        played.fights.iter().for_each(|&length| self.fights.add(length));
    }

    /// A row for each policy, given the name of each seat's policy, from the seat under test round the table.
    pub fn by_policy(&self, names: impl Iterator<Item = String>) -> Vec<Row> {
        let mut by_name = BTreeMap::<String, Places>::new();
        for (places, name) in self.from_subject.iter().zip(names) {
            let total = by_name.entry(name).or_default();
            total.0 = std::array::from_fn(|place| total.0[place] + places.0[place]);
        }
        by_name.iter().map(|(name, places)| places.row(name)).collect()
    }

    pub fn report(&self, rules: &Rules) -> Report {
        let subject = self.from_subject[0];
        let mut tables =
            BTreeMap::from(["elements", "roles", "traits", "combinations"].map(|category| (category, Vec::new())));
        self.features
            .iter()
            .for_each(|(feature, places)| tables.entry(feature.category()).or_default().push(places.row(feature)));
        tables.insert("seats", (1..).zip(self.seats).map(|(seat, places): (u8, _)| places.row(seat)).collect());
        tables.insert("styles", self.styles.iter().map(|(style, places)| places.row(style.name())).collect());
        tables.insert("levels", self.levels.iter().map(|(level, places)| places.row(level)).collect());
        if !rules.augments.list.is_empty() {
            tables.insert("augments", self.augments.iter().map(|(augment, places)| places.row(augment)).collect());
        }
        if !rules.twists.list.is_empty() {
            let row = |(twist, places): (&Option<Slug>, &Places)| {
                places.row(twist.as_ref().map_or(twists::NONE, Slug::as_str))
            };
            tables.insert("twists", self.twists.iter().map(row).collect());
        }
        Report {
            games: subject.count(),
            mean_placement: subject.mean(),
            placement_ci95: subject.ci95(),
            placements: subject.0,
            median_rounds: self.rounds.median(),
            median_fight_seconds: self.fights.median() / f64::from(TICKS_PER_SECOND),
            time_limit_share: self.fights.share(|length| length >= ticks(rules.combat.limit_ms)),
            pool_low_median: self.pool_lows.median(),
            pool_dry_share: self.pool_lows.share(|low| low == 0),
            three_star_winner_share: self.winners_stars.share(|stars| stars == MAX_STARS as u32),
            tables,
        }
    }
}
