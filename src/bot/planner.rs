//! One planning phase by a plan: how much to spend, the shop, and then where to stand.

use super::budget::Budget;
use super::elements::ElementPicker;
use super::forecast::forecast;
use super::rehearsal::Rehearsal;
use super::shopping::Shopper;
use super::sparring::{ROUT, Sparring, rival_boards};
use super::strategy::Strategist;
use super::{arrange, formation};
use crate::game::{Lineup, Opponent, Turn};
use crate::rules::plan::{LookAhead, Plan};
use crate::rules::{Dice, Element};

struct Planner<'a> {
    plan: &'a Plan,
    likes: [Element; 6],
    look_ahead: LookAhead,
    /// The boards that the opponent may field. It is empty if the plan does not look ahead.
    enemies: Vec<Lineup>,
    dice: &'a mut Dice,
}

pub(super) fn play(turn: &mut Turn<'_>, plan: &Plan, likes: [Element; 6], dice: &mut Dice) {
    let view = turn.view();
    // The Wilds are no measure of a board, and neither is an empty one.
    let has_rival = view.me().opponent != Opponent::Wilds && !view.enemy_board().is_empty();
    let look_ahead = if has_rival { plan.look_ahead } else { LookAhead::default() };
    let needs_forecast = look_ahead.spending_fights > 0 || look_ahead.formation_fights > 0;
    let enemies = if needs_forecast { forecast(&view, look_ahead.remembered_boards) } else { Vec::new() };
    let mut planner = Planner { plan, likes, look_ahead, enemies, dice };
    planner.shop(turn);
    planner.stand(turn);
}

impl Planner<'_> {
    fn shop(&mut self, turn: &mut Turn<'_>) {
        let Self { plan, likes, look_ahead, .. } = *self;
        let view = turn.view();
        let budget = if look_ahead.spending_fights > 0 {
            Strategist { view, plan, likes, enemies: &self.enemies }.best_budget(self.dice)
        } else {
            Budget::of(&view, &plan.spending, plan.mistakes)
        };
        let rivals = if look_ahead.purchase_fights > 0 { rival_boards(&view) } else { Vec::new() };
        let sparring = (!rivals.is_empty()).then(|| Sparring {
            rivals: &rivals,
            fights: look_ahead.purchase_fights,
            head_start: ROUT * i64::from(view.rules().bots.stray_share) / 100,
            seed: self.dice.word(),
        });
        let picker = ElementPicker::new(&view, &plan.squad, likes, sparring);
        Shopper::new(plan, budget, &picker, self.dice).shop(turn);
    }

    fn stand(&mut self, turn: &mut Turn<'_>) {
        let view = turn.view();
        let mut board = formation::planned(&view, &self.plan.formation, self.dice);
        if self.look_ahead.formation_fights > 0 {
            let mut rehearsal = Rehearsal { rules: view.rules(), enemies: &self.enemies, dice: self.dice };
            board = rehearsal.best_board(&view.me().lineup(), board, self.look_ahead.formation_fights);
        }
        arrange::stand_as(turn, &board);
    }
}
