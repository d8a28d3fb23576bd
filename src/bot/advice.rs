//! Playing to augments: how their advice changes a plan, and how far a squad is from following it.

use std::borrow::Cow;

use super::boards::{distinct_mains, leading_main};
use super::needs::wanted_roles;
use crate::game::{Seat, SeatView};
use crate::rules::augments::{Advice, Augment};
use crate::rules::plan::{Plan, Spending, Squad};
use crate::rules::{Avatar, MAX_STARS, RuleSet};

/// The size of the squad that most games end with.
const FINAL_SQUAD: usize = 8;

/// A plan with the advice of the seat's augments. Where two disagree, the later one wins.
pub(super) fn advised<'p>(view: &SeatView<'_>, plan: &'p Plan) -> Cow<'p, Plan> {
    let mut plan = Cow::Borrowed(plan);
    for (&advice, &amount) in view.rules().augments_of(&view.me().augments).flat_map(|augment| &augment.advice) {
        let plan = plan.to_mut();
        advise_squad(&mut plan.squad, advice, amount as usize);
        advise_spending(&mut plan.spending, view.rules(), advice, amount);
    }
    plan
}

fn advise_squad(squad: &mut Squad, advice: Advice, amount: usize) {
    match advice {
        Advice::TankShare => {
            squad.tank_share = amount;
            squad.healer_share = squad.healer_share.min(100 - amount);
        }
        Advice::HealerShare => {
            squad.healer_share = amount;
            squad.tank_share = squad.tank_share.min(100 - amount);
        }
        Advice::Width => {
            squad.width = amount.clamp(3, 6);
            squad.core = squad.core.min(squad.width);
        }
        Advice::Mains => {
            squad.mains = amount.min(6);
            squad.width = squad.width.max(squad.mains);
        }
        Advice::MostStars => squad.most_stars = amount.clamp(1, MAX_STARS),
        Advice::Counters => squad.counter_picks = amount > 0,
        Advice::Savings | Advice::SavingRounds | Advice::LevelLead => {}
    }
}

fn advise_spending(spending: &mut Spending, rules: &RuleSet, advice: Advice, amount: i32) {
    match advice {
        Advice::Savings => {
            spending.savings = amount;
            spending.losing_savings_share = 100;
            spending.first_saving_round = 1;
            spending.danger_life = spending.danger_life.min(rules.game.starting_life / 2);
        }
        Advice::SavingRounds => spending.last_saving_round = amount,
        Advice::LevelLead => {
            spending.level_rounds = spending.level_rounds(rules).iter().map(|round| round - amount).collect()
        }
        Advice::TankShare
        | Advice::HealerShare
        | Advice::Width
        | Advice::Mains
        | Advice::MostStars
        | Advice::Counters => {}
    }
}

/// How many upgraded avatars stand in the way of an augment's advice. One-star avatars are easily replaced.
pub(super) fn misfits(view: &SeatView<'_>, plan: &Plan, augment: &Augment) -> usize {
    let me = view.me();
    let mut squad = Squad { builds: Vec::new(), ..plan.squad };
    for (&advice, &amount) in &augment.advice {
        advise_squad(&mut squad, advice, amount as usize);
    }
    let advises = |advice: Advice| augment.advice.contains_key(&advice);
    let mut misfits = 0;
    if advises(Advice::MostStars) {
        misfits += upgraded_avatars(me).filter(|avatar| avatar.stars() > squad.most_stars).count();
    }
    if advises(Advice::TankShare) || advises(Advice::HealerShare) {
        misfits += misfits_by_role(me, &squad);
    }
    if advises(Advice::Mains) {
        misfits += misfits_by_main(me, &squad);
    }
    if advises(Advice::Width) {
        misfits += misfits_by_width(me, &squad);
    }
    misfits
}

fn upgraded_avatars(seat: &Seat) -> impl Iterator<Item = Avatar> + Clone {
    seat.board().iter().map(|piece| piece.avatar).filter(|avatar| avatar.stars() > 1)
}

/// The upgraded avatars for whose role a full squad would have no place.
fn misfits_by_role(seat: &Seat, squad: &Squad) -> usize {
    let mut places_left = wanted_roles(squad, FINAL_SQUAD);
    for avatar in upgraded_avatars(seat) {
        places_left[avatar.role] -= 1;
    }
    places_left.values().map(|&left| (-left).max(0) as usize).sum()
}

/// For one main element, the upgrades and attunements that it would take. For several, those that the squad would lack
/// even if every second newcomer brought another.
fn misfits_by_main(seat: &Seat, squad: &Squad) -> usize {
    if squad.mains == 1 {
        let Some(main) = leading_main(seat) else { return 0 };
        let steps_to_main = |avatar: Avatar| usize::from(!avatar.has(main)) + usize::from(avatar.main() != main);
        return upgraded_avatars(seat).map(steps_to_main).sum();
    }
    let open_places = FINAL_SQUAD.saturating_sub(upgraded_avatars(seat).count());
    squad.mains.saturating_sub(distinct_mains(upgraded_avatars(seat)) + open_places / 2)
}

/// A three-star avatar can take no other element. Each counts a third for every element too many or too few.
fn misfits_by_width(seat: &Seat, squad: &Squad) -> usize {
    let finished = upgraded_avatars(seat).filter(|avatar| avatar.stars() == MAX_STARS).count();
    let elements_off = squad.width.abs_diff(seat.unlocked_count().max(3));
    (finished * elements_off).div_ceil(3)
}
