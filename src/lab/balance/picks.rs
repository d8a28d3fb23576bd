//! Augments chosen at random, and the places that followed. Chance alone decides who takes which of an offer, so a
//! difference in place is the augment's doing.

use std::ops::Range;

use enum_map::EnumMap;

use super::arena::Arena;
use super::styles;
use crate::bot::{self, Factors, Policy};
use crate::combat::Fight;
use crate::game::{Phase, SEATS, SeatId};
use crate::lab::simulation::{Stopped, search_dice, table_of};
use crate::rules::augments::Tier;
use crate::rules::plan::AugmentChoice;
use crate::rules::{Named, RuleSet, Slug, Style};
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
        Policy::following(plan)
    })
}

/// A style for each seat.
pub fn deal_styles(seed: u64) -> [Style; SEATS] {
    let mut dice = search_dice(seed);
    std::array::from_fn(|_| Style::ALL[dice.below(Style::ALL.len())])
}

/// Every pick in games between such bots that choose at random.
pub fn random_picks(arena: Arena<'_>, seeds: Range<u64>) -> Result<Vec<Pick>, Stopped> {
    let policies = choosers(arena.rules, AugmentChoice::Random);
    let play = |seed: u64| {
        let seating = deal_styles(seed).map(|style| policies[style].clone());
        picks_at(table_of(arena.rules, seed, &seating))
    };
    Ok(arena.each(seeds, play)?.into_iter().flatten().collect())
}

/// The bots have chosen from any offer of round 1 by the time that their table is made, so that one is left out.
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
            let pick = Pick {
                round: before.round(),
                tier,
                offer: before[seat].offer.clone(),
                taken,
                factors,
                twist: before.rules().twist_key(),
                place: 0,
            };
            picks.push((seat, pick));
        }
    }
    let with_place =
        |(seat, pick): (SeatId, Pick)| Pick { place: table.game()[seat].placement.unwrap_or_default(), ..pick };
    picks.into_iter().map(with_place).collect()
}
