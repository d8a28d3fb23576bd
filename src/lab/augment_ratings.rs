//! Ratings of augments and twists, from the places of those who played with them.
//!
//! Only survivors get a third augment, so raw places would flatter whatever is offered late. An augment's peers are
//! instead the augments of its tier that were taken at the same offer of the same game, and its gain is how much better
//! it placed than they did. That also allows for a twist under which fewer players live to see an offer.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::learn::{PRIOR_BOARDS, Strength};
use super::places::Places;
use crate::rules::augments::Tier;
use crate::rules::{RuleSet, Slug, twists};

/// Gains are added up in whole parts of a place, so that the order of the games makes no difference. Every number of
/// peers from 1 to 8 divides this.
const PARTS: i64 = 840;
/// The standard deviation of a place that is drawn from 1 to 8.
const PLACE_DEVIATION: f64 = 2.3;
/// How many standard errors make a difference under a twist clear. There are about a thousand pairs of an augment and a
/// twist, and chance takes one in two thousand this far.
const CLEAR_ERRORS: f64 = 3.5;
/// A clear difference is still shrunk, as if the twist had made none to so many more players.
const PRIOR_UNDER_TWIST: f64 = 200.0;
/// In hundredths of a place.
const MOST_RATING: f64 = 700.0;

/// How a seat's game ended, and its augments in the order chosen.
#[derive(Debug, Clone, Copy)]
pub struct AugmentedSeat<'a> {
    pub placement: u8,
    pub augments: &'a [Slug],
}

/// In hundredths of a place gained, as `bots.opinions` has them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AugmentRatings {
    pub ratings: IndexMap<Slug, i32>,
    /// By twist and then by augment, what the twist adds to the rating. It holds only what is clear.
    pub under_twists: IndexMap<Slug, IndexMap<Slug, i32>>,
}

/// The results of those who took an augment.
#[derive(Debug, Clone, Copy, Default)]
struct Picks {
    places: Places,
    gained_parts: i64,
}

impl Picks {
    fn add(&mut self, placement: u8, gained_parts: i64) {
        self.places.add(placement);
        self.gained_parts += gained_parts;
    }

    fn count(&self) -> f64 {
        self.places.count() as f64
    }

    /// In places.
    fn mean_gain(&self) -> f64 {
        self.gained_parts as f64 / PARTS as f64 / self.count()
    }

    /// A gain of these picks in hundredths of a place, as if there were `prior` more picks that gained nothing.
    fn shrunk(&self, gain: f64, prior: f64) -> i32 {
        let hundredths = 100.0 * gain * self.count() / (self.count() + prior);
        hundredths.clamp(-MOST_RATING, MOST_RATING).round() as i32
    }

    /// How much more these picks gained than `all`, of which they are a part, unless chance could explain it.
    fn clear_difference_from(&self, all: &Self) -> Option<i32> {
        let difference = self.mean_gain() - all.mean_gain();
        let standard_error = PLACE_DEVIATION * (1.0 / self.count() - 1.0 / all.count()).sqrt();
        (difference.abs() > CLEAR_ERRORS * standard_error).then(|| self.shrunk(difference, PRIOR_UNDER_TWIST))
    }
}

pub struct AugmentLearner<'r> {
    rules: &'r RuleSet,
    augments: BTreeMap<Slug, Picks>,
    /// By twist and augment.
    under_twists: BTreeMap<(Slug, Slug), Picks>,
    /// The subject's places under each twist, and under none.
    twists: BTreeMap<Option<Slug>, Places>,
}

impl<'r> AugmentLearner<'r> {
    pub fn new(rules: &'r RuleSet) -> Self {
        Self { rules, augments: BTreeMap::new(), under_twists: BTreeMap::new(), twists: BTreeMap::new() }
    }

    /// `subject_placement` is that of the player, or of the policy under test.
    pub fn add_game(&mut self, twist: Option<Slug>, subject_placement: u8, seats: &[AugmentedSeat<'_>]) {
        if !self.rules.twists.list.is_empty() {
            self.twists.entry(twist).or_default().add(subject_placement);
        }
        for peers in self.peer_groups(seats).values() {
            let sum_of_places: i64 = peers.iter().map(|&(_, placement)| i64::from(placement)).sum();
            let usual_parts = PARTS * sum_of_places / peers.len() as i64;
            for &(augment, placement) in peers {
                let gained_parts = usual_parts - PARTS * i64::from(placement);
                self.augments.entry(augment).or_default().add(placement, gained_parts);
                if let Some(twist) = twist {
                    self.under_twists.entry((twist, augment)).or_default().add(placement, gained_parts);
                }
            }
        }
    }

    /// By offer and tier, each augment that was taken, with its taker's place.
    fn peer_groups(&self, seats: &[AugmentedSeat<'_>]) -> BTreeMap<(usize, Tier), Vec<(Slug, u8)>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for seat in seats {
            for (offer, &key) in seat.augments.iter().enumerate() {
                if let Some(augment) = self.rules.augments.list.get(&key) {
                    groups.entry((offer, augment.tier)).or_default().push((key, seat.placement));
                }
            }
        }
        groups
    }

    /// The categories that have an entry, before they are ranked.
    pub fn categories(&self) -> impl Iterator<Item = (String, Vec<Strength>)> {
        let categories = [("augments", self.augment_strengths()), ("twists", self.twist_strengths())];
        categories.into_iter().filter(|(_, entries)| !entries.is_empty()).map(|(name, entries)| (name.into(), entries))
    }

    fn augment_strengths(&self) -> Vec<Strength> {
        let strength = |(key, picks): (&Slug, &Picks)| unranked(key.as_str(), &picks.places, picks.mean_gain());
        self.augments.iter().map(strength).collect()
    }

    fn twist_strengths(&self) -> Vec<Strength> {
        let games: f64 = self.twists.values().map(|places| places.count() as f64).sum();
        let sum_of_places: f64 = self.twists.values().map(|places| places.count() as f64 * places.mean()).sum();
        let strength = |(twist, places): (&Option<Slug>, &Places)| {
            let name = twist.as_ref().map_or(twists::NONE, Slug::as_str);
            unranked(name, places, sum_of_places / games - places.mean())
        };
        self.twists.iter().map(strength).collect()
    }

    /// None if nobody took an augment.
    pub fn ratings(&self) -> Option<AugmentRatings> {
        let mut learned = AugmentRatings::default();
        for (&augment, picks) in &self.augments {
            learned.ratings.insert(augment, picks.shrunk(picks.mean_gain(), PRIOR_BOARDS));
        }
        for (&(twist, augment), picks) in &self.under_twists {
            if let Some(difference) = picks.clear_difference_from(&self.augments[&augment]) {
                learned.under_twists.entry(twist).or_default().insert(augment, difference);
            }
        }
        (!learned.ratings.is_empty()).then_some(learned)
    }
}

fn unranked(name: &str, places: &Places, gain: f64) -> Strength {
    Strength::unranked(name.into(), places.count(), places.mean(), gain)
}
