//! Choosing an augment: its learned rating, moved by how well it suits the bot's squad, its gold and the round.

use enum_map::EnumMap;

use super::advice;
use super::boards::distinct_mains;
use crate::combat::helped_by;
use crate::game::{Command, SEATS, SeatId, SeatView, Turn};
use crate::rules::augments::{Advice, Augment};
use crate::rules::opinions::Factor;
use crate::rules::plan::{AugmentChoice, Plan};
use crate::rules::{Dice, Role, Slug};

/// A seat's situation with regard to one augment. Each factor is in hundredths of its unit.
pub type Factors = EnumMap<Factor, i32>;

/// A bot redraws when the best on offer is below this percentile of what it could be offered. The best of three new ones
/// passes the 79th half the time. Before the last offer the redraw is worth keeping, so the bar is lower.
const LAST_REDRAW_PERCENTILE: usize = 75;
const EARLY_REDRAW_PERCENTILE: usize = 55;

pub(super) fn choose(turn: &mut Turn<'_>, plan: &Plan, dice: &mut Dice) {
    if turn.view().me().offer.is_empty() {
        return;
    }
    if plan.mistakes.augment_choice == AugmentChoice::Random {
        let slot = 1 + dice.below(turn.view().me().offer.len());
        turn.attempt(Command::ChooseAugment { slot });
        return;
    }
    if is_worth_redrawing(&turn.view(), plan) {
        turn.attempt(Command::RedrawAugments);
    }
    let view = turn.view();
    let best = (1..).zip(&view.me().offer).max_by_key(|&(_, &key)| worth(&view, plan, key));
    if let Some((slot, _)) = best {
        turn.attempt(Command::ChooseAugment { slot });
    }
}

fn is_worth_redrawing(view: &SeatView<'_>, plan: &Plan) -> bool {
    if !view.allows(&Command::RedrawAugments) {
        return false;
    }
    let best = view.me().offer.iter().map(|&key| worth(view, plan, key)).max();
    let mut others: Vec<i32> = view.other_augments().into_iter().map(|key| worth(view, plan, key)).collect();
    others.sort_unstable();
    let is_last_offer = view.rules().augments.offers.last().is_some_and(|offer| offer.round == view.round());
    let percentile = if is_last_offer { LAST_REDRAW_PERCENTILE } else { EARLY_REDRAW_PERCENTILE };
    let bar = others.get(others.len() * percentile / 100).copied();
    best < bar
}

/// How much better the bot expects to place with an augment, in hundredths of a place.
fn worth(view: &SeatView<'_>, plan: &Plan, key: Slug) -> i32 {
    let rules = view.rules();
    let opinions = &rules.bots.opinions;
    if plan.mistakes.augment_choice == AugmentChoice::Ranking {
        return opinions.rating(key, None);
    }
    let factors = factors(view, plan, key);
    let leaning = match opinions.leanings.get(&key) {
        Some(weights) => weights.iter().map(|(&factor, weight)| weight * factors[factor]).sum::<i32>() / 100,
        // Of an augment that a rule file has added, it knows only whether it suits the squad.
        None => (factors[Factor::Reach] - factors[Factor::Misfit] - factors[Factor::Clash] - 50) / 2,
    };
    opinions.rating(key, rules.twist_key()) + leaning
}

/// The situation of a seat that thinks of taking an augment.
pub fn factors(view: &SeatView<'_>, plan: &Plan, key: Slug) -> Factors {
    let rules = view.rules();
    let me = view.me();
    let Some(augment) = rules.augments.list.get(&key) else { return Factors::default() };
    let owned = rules.augments_of(&me.augments);
    let avatars = me.board().iter().map(|piece| piece.avatar);
    let share_of_squad = |count: usize| (100 * count / me.board().len().max(1)) as i32;
    let share_of_role = |role: Role| share_of_squad(avatars.clone().filter(|avatar| avatar.role == role).count());
    let agreements_with_owned = || owned.clone().flat_map(|own| agreements(own, augment));
    let lives = SeatId::all().map(|seat| view.standing(seat).life.max(0));
    let mean_life = lives.sum::<i32>() / SEATS as i32;
    Factors::from_fn(|factor| match factor {
        Factor::Always => 100,
        Factor::Round => 10 * view.round().min(20) as i32,
        Factor::Reach => share_of_squad(helped_by(rules, key, &me.lineup()).len()),
        Factor::Misfit => 25 * advice::misfits(view, plan, augment) as i32,
        Factor::Clash => 100 * i32::from(agreements_with_owned().any(|agrees| !agrees)),
        Factor::Accord => 100 * i32::from(agreements_with_owned().any(|agrees| agrees)),
        Factor::Lead => 400 * (me.life - mean_life) / rules.game.starting_life,
        Factor::Gold => 4 * me.gold.min(50),
        Factor::Places => 25 * (me.places() - rules.levels.first_level) as i32,
        Factor::Tanks => share_of_role(Role::Tank),
        Factor::Healers => share_of_role(Role::Healer),
        Factor::Elements => 33 * me.unlocked_count() as i32,
        Factor::Mains => 33 * distinct_mains(avatars.clone()) as i32,
        Factor::Economy => 100 * owned.clone().filter(|own| own.effects.is_empty()).count() as i32,
    })
}

/// For each matter on which both augments advise, whether they agree.
fn agreements(first: &Augment, second: &Augment) -> impl Iterator<Item = bool> {
    first.advice.iter().filter_map(|(advice, amount)| {
        let leeway = match advice {
            Advice::TankShare | Advice::HealerShare => 15,
            Advice::Width | Advice::Mains => 1,
            Advice::MostStars | Advice::Counters => 0,
            Advice::Savings | Advice::SavingRounds | Advice::LevelLead => u32::MAX,
        };
        Some(amount.abs_diff(*second.advice.get(advice)?) <= leeway)
    })
}
