//! One planning phase by a plan: how much to spend, the shop, and then where to stand.

use super::budget::Budget;
use super::elements::{ElementPicker, Taste};
use super::forecast::forecast;
use super::rehearsal::Rehearsal;
use super::shopping::Shopper;
use super::sparring::{ROUT, Sparring, prepared_rivals, rival_boards};
use super::strategy::Strategist;
use super::{answering, arrange, builds, formation};
use crate::game::{Lineup, Opponent, SeatView, Turn};
use crate::rules::plan::Plan;
use crate::rules::{Dice, Element};

struct Planner<'a> {
    plan: &'a Plan,
    likes: [Element; 6],
    /// The boards that the opponent may field. It is empty if there is no looking ahead against it.
    enemies: Vec<Lineup>,
    dice: &'a mut Dice,
}

pub(super) fn play(turn: &mut Turn<'_>, plan: &Plan, likes: [Element; 6], dice: &mut Dice) {
    arrange::bench_the_auto_fielded(turn);
    let view = turn.view();
    let look_ahead = plan.look_ahead;
    let needs_forecast = has_rival(&view) && (look_ahead.spending_fights > 0 || look_ahead.formation_fights > 0);
    let enemies = if needs_forecast { forecast(&view, look_ahead.remembered_boards) } else { Vec::new() };
    let mut planner = Planner { plan, likes, enemies, dice };
    planner.shop(turn);
    planner.stand(turn);
}

/// Whether the next opponent is worth measuring a board against. The Wilds are not, and neither is an empty board.
fn has_rival(view: &SeatView<'_>) -> bool {
    view.me().opponent != Opponent::Wilds && !view.enemy_board().is_empty()
}

impl Planner<'_> {
    fn shop(&mut self, turn: &mut Turn<'_>) {
        let plan = self.plan;
        let view = turn.view();
        let dealt = builds::pick(&view, &plan.squad.builds, self.likes);
        let answers_the_table = plan.look_ahead.purchase_fights > 0;
        let first_element = dealt.and_then(|build| build.elements.first());
        if let Some(&element) = first_element.filter(|_| answers_the_table && view.round() == 1 && !has_rival(&view)) {
            return answering::open_with(turn, element);
        }

        let rivals = if answers_the_table { prepared_rivals(view.rules(), &rival_boards(&view)) } else { Vec::new() };
        let sparring = (!rivals.is_empty()).then(|| Sparring {
            rivals: &rivals,
            fights: plan.look_ahead.purchase_fights,
            head_start: ROUT * i64::from(view.rules().bots.stray_share) / 100,
            seed: self.dice.word(),
        });
        let answer = dealt
            .zip(sparring)
            .map(|(dealt, sparring)| answering::best_answer(&view, dealt, &plan.squad.builds, &sparring));
        let taste = Taste { build: answer.as_ref().or(dealt), likes: self.likes };
        let budget = if self.enemies.is_empty() || plan.look_ahead.spending_fights == 0 {
            Budget::of(&view, &plan.spending, plan.mistakes)
        } else {
            Strategist { view, plan, taste, enemies: &prepared_rivals(view.rules(), &self.enemies) }
                .best_budget(self.dice)
        };
        let picker = ElementPicker::new(&view, &plan.squad, taste, sparring.filter(|_| has_rival(&view)));
        Shopper::new(plan, budget, &picker, self.dice).shop(turn);
    }

    fn stand(&mut self, turn: &mut Turn<'_>) {
        let view = turn.view();
        let mut board = formation::planned(&view, &self.plan.formation, self.dice);
        if !self.enemies.is_empty() && self.plan.look_ahead.formation_fights > 0 {
            let mut rehearsal = Rehearsal::new(view.rules(), &self.enemies, self.dice);
            board = rehearsal.best_board(&view.me().lineup(), board, self.plan.look_ahead.formation_fights);
        }
        arrange::stand_as(turn, &board);
    }
}
