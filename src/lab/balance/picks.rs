//! Augments chosen at random, and the places that followed. Chance alone decides who takes which of an offer, so a
//! difference in place is the augment's doing.

use std::ops::Range;
use std::sync::Arc;

use enum_map::EnumMap;

use super::arena::{Arena, Stopped, following};
use super::styles;
use crate::bot::{self, Factors, Policy};
use crate::combat::Fight;
use crate::game::{Phase, SEATS, SeatId};
use crate::rules::augments::Tier;
use crate::rules::plan::AugmentChoice;
use crate::rules::{Dice, Named, Purpose, RuleSet, Slug, Style};
use crate::table::Table;

/// One seat's choice from one offer.
pub struct Pick {
    pub round: u32,
    pub tier: Tier,
    pub offer: Vec<Slug>,
    pub taken: Slug,
    /// The seat's situation with regard to the augment that it took.
    pub factors: Factors,
    pub twist: Option<Slug>,
    pub place: u8,
}

/// The plans of the rule set's masters, without their look-ahead, choosing augments in this way.
pub fn choosers(rules: &RuleSet, choice: AugmentChoice) -> EnumMap<Style, Policy> {
    styles::present_plans(rules).map(|_, mut plan| {
        plan.mistakes.augment_choice = choice;
        following(plan)
    })
}

/// A style for each seat.
pub fn deal_styles(seed: u64) -> [Style; SEATS] {
    let mut dice = Dice::new(seed, Purpose::Search, [0; 3]);
    std::array::from_fn(|_| Style::ALL[dice.below(Style::ALL.len())])
}

/// Every pick in games between such bots that choose at random.
pub fn random_picks(arena: Arena<'_>, seeds: Range<u64>) -> Result<Vec<Pick>, Stopped> {
    let policies = choosers(arena.rules, AugmentChoice::Random);
    let play = |seed: u64| {
        let seating = deal_styles(seed).map(|style| policies[style].clone());
        picks_at(Table::of_bots(Arc::clone(arena.rules), seed, &seating[0], &seating[1..]))
    };
    Ok(arena.each(seeds, play)?.into_iter().flatten().collect())
}

/// An offer in round 1 is taken before anybody could look, and is left out.
fn picks_at(mut table: Table) -> Vec<Pick> {
    let mut picks: Vec<(SeatId, Pick)> = Vec::new();
    while table.game().phase() != Phase::Over {
        table.finish_round(Fight::resolve);
        let before = table.game().offered_tier().map(|tier| (tier, table.game().clone()));
        table.let_bots_plan();
        let Some((tier, before)) = before else { continue };
        for seat in before.living().filter(|&seat| !before[seat].offer.is_empty()) {
            let Policy::Plan(plan) = &table.occupant(seat).bot.policy else { continue };
            let Some(&taken) = table.game()[seat].augments.last() else { continue };
            let factors = bot::factors(&before.view(seat, [false; SEATS]), plan, taken);
            let twist = before.rules().twist_key();
            picks.push((
                seat,
                Pick {
                    round: before.round(),
                    tier,
                    offer: before[seat].offer.clone(),
                    taken,
                    factors,
                    twist,
                    place: 0,
                },
            ));
        }
    }
    picks
        .into_iter()
        .map(|(seat, pick)| Pick { place: table.game()[seat].placement.unwrap_or_default(), ..pick })
        .collect()
}
