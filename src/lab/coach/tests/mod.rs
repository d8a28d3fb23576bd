mod advice;
mod causes;
pub(super) mod games;
mod luck;
mod moves;

use std::sync::Arc;

use super::{FightReview, Matchup, unwatched};
use crate::combat::{Group, Hex, Setup};
use crate::rules::Rules;

fn hex(name: &str) -> Hex {
    name.parse().unwrap()
}

/// For group a.
fn matchup(rules: impl Into<Arc<Rules>>, code: &str) -> Matchup {
    let rules = rules.into();
    Matchup::new(&rules, Setup::read(code, Some(&rules)).unwrap(), Group::A)
}

fn review(matchup: &Matchup) -> FightReview {
    unwatched(|on_progress| FightReview::of(matchup, on_progress))
}
