//! Playing to augments: how their advice changes a plan, and how far a squad is from following it.

use std::borrow::Cow;

use enum_map::EnumMap;

use super::needs::wanted_roles;
use crate::game::{Seat, SeatView};
use crate::rules::augments::{Advice, Augment};
use crate::rules::plan::{Plan, Spending, Squad};
use crate::rules::{Avatar, Element, MAX_STARS, RuleSet};

/// The squad that most games end with.
const FINAL_SQUAD: usize = 8;

/// A plan with the advice of the seat's augments. Where two disagree, the later one wins.
pub(super) fn advised<'p>(view: &SeatView<'_>, plan: &'p Plan) -> Cow<'p, Plan> {
    let mut plan = Cow::Borrowed(plan);
    for (&advice, &amount) in view.rules().augments_of(&view.me().augments).flat_map(|augment| &augment.advice) {
        let plan = plan.to_mut();
        reshape(&mut plan.squad, advice, amount as usize);
        respend(&mut plan.spending, view.rules(), advice, amount);
    }
    plan
}

fn reshape(squad: &mut Squad, advice: Advice, amount: usize) {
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

fn respend(spending: &mut Spending, rules: &RuleSet, advice: Advice, amount: i32) {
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
        _ => {}
    }
}

/// The main element that a squad has put most stars into.
pub(super) fn leading_main(seat: &Seat) -> Option<Element> {
    let stars_of = |main: Element| -> usize {
        seat.board().iter().filter(|piece| piece.avatar.main() == main).map(|piece| piece.avatar.stars()).sum()
    };
    Element::all().filter(|&main| stars_of(main) > 0).max_by_key(|&main| stars_of(main))
}

pub(super) fn distinct_mains(avatars: impl Iterator<Item = Avatar> + Clone) -> usize {
    Element::all().filter(|&main| avatars.clone().any(|avatar| avatar.main() == main)).count()
}

/// How many upgraded avatars stand in the way of an augment's advice. One-star avatars are easily replaced.
pub(super) fn misfits(view: &SeatView<'_>, plan: &Plan, augment: &Augment) -> usize {
    let me = view.me();
    let upgraded = me.board().iter().map(|piece| piece.avatar).filter(|avatar| avatar.stars() > 1);
    let mut squad = Squad { builds: Vec::new(), ..plan.squad };
    for (&advice, &amount) in &augment.advice {
        reshape(&mut squad, advice, amount as usize);
    }
    let asks = |advice: Advice| augment.advice.contains_key(&advice);
    let mut misfits =
        upgraded.clone().filter(|avatar| asks(Advice::MostStars) && avatar.stars() > squad.most_stars).count();
    if asks(Advice::TankShare) || asks(Advice::HealerShare) {
        let mut fielded = EnumMap::<_, i32>::default();
        for avatar in upgraded.clone() {
            fielded[avatar.role] += 1;
        }
        let wanted = wanted_roles(&squad, FINAL_SQUAD);
        misfits += fielded.iter().map(|(role, count)| (count - wanted[role]).max(0) as usize).sum::<usize>();
    }
    if asks(Advice::Mains) && squad.mains == 1 {
        let main = leading_main(me);
        let steps =
            |avatar: Avatar| main.map_or(0, |main| usize::from(avatar.main() != main) + usize::from(!avatar.has(main)));
        misfits += upgraded.clone().map(steps).sum::<usize>();
    } else if asks(Advice::Mains) {
        let open_places = FINAL_SQUAD.saturating_sub(upgraded.clone().count());
        misfits += squad.mains.saturating_sub(distinct_mains(upgraded.clone()) + open_places / 2);
    }
    if asks(Advice::Width) {
        let finished = upgraded.filter(|avatar| avatar.stars() == MAX_STARS).count();
        misfits += (finished * squad.width.abs_diff(me.unlocked_count().max(3))).div_ceil(3);
    }
    misfits
}
