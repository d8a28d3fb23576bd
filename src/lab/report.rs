//! The statistics of a batch. Only whole numbers are added up, so the order of the games makes no difference, and
//! nothing is kept of any one game.

use std::collections::BTreeMap;

use serde::Serialize;

use super::batch::Played;
use super::features::Feature;
use super::places::Places;
use super::statistics::Histogram;
use crate::game::{SEATS, SeatId};
use crate::rules::{MAX_STARS, Named, Rules, Slug, Style, TICKS_PER_SECOND, ticks, twists};

/// The counts so far, from which a [`Report`] is made.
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

impl Row {
    fn new(name: impl ToString, places: &Places) -> Self {
        Self {
            name: name.to_string(),
            boards: places.count(),
            mean_placement: places.mean(),
            placement_ci95: places.ci95(),
            wins: places.wins(),
        }
    }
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
            if let Some((_, style)) = seat.bot {
                self.styles.entry(style).or_default().add(seat.placement);
            }
            let features = Feature::of(rules, &seat.board).into_iter();
            for feature in features.filter(|feature| !matches!(feature, Feature::Avatar(..) | Feature::Pair(..))) {
                self.features.entry(feature).or_default().add(seat.placement);
            }
            for &augment in &seat.augments {
                self.augments.entry(augment).or_default().add(seat.placement);
            }
            if seat.placement == 1 {
                let most_stars = seat.board.iter().map(|(_, fighter)| fighter.stars()).max().unwrap_or(0);
                self.winners_stars.add(most_stars as u32);
            }
        }
        self.twists.entry(summary.twist).or_default().add(summary.seats[summary.subject].placement);
        self.rounds.add(summary.rounds());
        self.pool_lows.add(played.pool_low.into());
        for &length in &played.fights {
            self.fights.add(length);
        }
    }

    /// A row for each policy, given the name of each seat's policy, from the seat under test round the table.
    pub fn by_policy(&self, names: impl Iterator<Item = String>) -> Vec<Row> {
        let mut by_name = BTreeMap::<String, Places>::new();
        for (places, name) in self.from_subject.iter().zip(names) {
            *by_name.entry(name).or_default() += *places;
        }
        by_name.iter().map(|(name, places)| Row::new(name, places)).collect()
    }

    pub fn report(&self, rules: &Rules) -> Report {
        let subject = self.from_subject[0];
        let mut tables =
            BTreeMap::from(["elements", "roles", "traits", "combinations"].map(|category| (category, Vec::new())));
        for (feature, places) in &self.features {
            tables.entry(feature.category()).or_default().push(Row::new(feature, places));
        }
        tables.insert("seats", (1..).zip(&self.seats).map(|(seat, places): (u8, _)| Row::new(seat, places)).collect());
        tables.insert("styles", self.styles.iter().map(|(style, places)| Row::new(style.name(), places)).collect());
        tables.insert("levels", self.levels.iter().map(|(level, places)| Row::new(level, places)).collect());
        if !rules.augments.list.is_empty() {
            tables
                .insert("augments", self.augments.iter().map(|(augment, places)| Row::new(augment, places)).collect());
        }
        if !rules.twists.list.is_empty() {
            let row = |(twist, places): (&Option<Slug>, &Places)| {
                Row::new(twist.as_ref().map_or(twists::NONE, Slug::as_str), places)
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
