//! One planning phase by a plan: an augment, how much to spend, the shop, and then where to stand.

use super::budget::Budget;
use super::elements::{ElementPicker, Taste};
use super::forecast::forecast;
use super::rehearsal::Rehearsal;
use super::shopping::Shopper;
use super::sparring::{Sparring, margin_of_percent, prepared_rivals};
use super::strategy::Strategist;
use super::{advice, answering, arrange, attuning, builds, choosing, formation};
use crate::combat::{Group, PreparedSquad};
use crate::game::{Lineup, Opponent, SeatView, Turn};
use crate::rules::plan::{Attunes, Plan};
use crate::rules::{Dice, Element};

struct Planner<'a> {
    plan: &'a Plan,
    likes: [Element; 6],
    /// The boards that the opponent may field. It is empty if there is no looking ahead against it.
    enemy_boards: Vec<Lineup>,
    /// The same, ready to fight.
    enemies: Vec<PreparedSquad>,
    dice: &'a mut Dice,
}

pub(super) fn play(turn: &mut Turn<'_>, plan: &Plan, likes: [Element; 6], dice: &mut Dice) {
    choosing::choose(turn, plan, dice);
    arrange::bench_the_auto_fielded(turn);
    let view = turn.view();
    let plan = &*advice::advised(&view, plan);
    let look_ahead = plan.look_ahead;
    let looks_ahead = look_ahead.spending_fights > 0 || look_ahead.formation_fights > 0;
    let needs_forecast = looks_ahead && faces_rival_or_boss(&view);
    let enemy_boards = if needs_forecast { forecast(&view, look_ahead.remembered_boards) } else { Vec::new() };
    let prepare = |board: &Lineup| PreparedSquad::new(view.rules(), Group::B, board, view.enemy_augments());
    let enemies = enemy_boards.iter().map(prepare).collect();
    let mut planner = Planner { plan, likes, enemy_boards, enemies, dice };
    planner.shop(turn);
    planner.stand(turn);
}

/// Whether the next opponent is a player with a board to measure one's own against.
fn has_rival(view: &SeatView<'_>) -> bool {
    view.me().opponent != Opponent::Wilds && !view.enemy_board().is_empty()
}

/// Whether this round's fight is worth looking ahead to.
fn faces_rival_or_boss(view: &SeatView<'_>) -> bool {
    has_rival(view) || view.boss().is_some()
}

impl Planner<'_> {
    fn shop(&mut self, turn: &mut Turn<'_>) {
        let plan = self.plan;
        attuning::attune_to_plan(turn, plan);
        let view = turn.view();
        let dealt = builds::pick(&view, &plan.squad.builds, self.likes);
        let answers_the_table = plan.look_ahead.purchase_fights > 0;
        let is_opening_blind = view.round() == 1 && !has_rival(&view);
        if answers_the_table
            && is_opening_blind
            && let Some(&tank_main) = dealt.and_then(|build| build.elements.first())
        {
            return answering::open_with(turn, tank_main);
        }

        let rivals = if answers_the_table { prepared_rivals(&view) } else { Vec::new() };
        let augments = view.me().augments.clone();
        let sparring = (!rivals.is_empty()).then(|| Sparring {
            rivals: &rivals,
            augments: &augments,
            fights: plan.look_ahead.purchase_fights,
            head_start: margin_of_percent(view.rules().bots.stray_share),
            seed: self.dice.word(),
        });
        let answer = match (dealt, &sparring) {
            (Some(dealt), Some(sparring)) => Some(answering::best_answer(&view, dealt, &plan.squad.builds, sparring)),
            _ => None,
        };
        let taste = Taste { build: answer.as_ref().or(dealt), likes: self.likes };
        let sparring = sparring.filter(|_| faces_rival_or_boss(&view));
        match (plan.squad.attunes, &sparring) {
            (Attunes::Always, _) if plan.squad.mains == 0 => attuning::attune_to_counter(turn, 0),
            (Attunes::Always | Attunes::WhenUseful, Some(sparring)) => {
                let savings = Budget::of(&view, &plan.spending, plan.mistakes).savings;
                attuning::attune_by_sparring(turn, sparring, savings);
            }
            _ => {}
        }
        self.spend(turn, taste, sparring);
    }

    /// Settles on a budget, and spends it.
    fn spend(&mut self, turn: &mut Turn<'_>, taste: Taste<'_>, sparring: Option<Sparring<'_>>) {
        let plan = self.plan;
        let view = turn.view();
        let budget = if self.enemies.is_empty() || plan.look_ahead.spending_fights == 0 {
            Budget::of(&view, &plan.spending, plan.mistakes)
        } else {
            Strategist { view, plan, taste, enemies: &self.enemies }.best_budget(self.dice)
        };
        let picker = ElementPicker::new(&view, &plan.squad, taste, sparring);
        Shopper::new(plan, budget, &picker, self.dice).shop(turn);
        let may_counter = plan.squad.attunes != Attunes::Never && plan.squad.mains == 0;
        if may_counter && sparring.is_none() && picker.scouts() {
            let gold_to_keep = budget.savings + turn.view().rules().economy.gold_per_interest;
            attuning::attune_to_counter(turn, gold_to_keep);
        }
    }

    fn stand(&mut self, turn: &mut Turn<'_>) {
        let view = turn.view();
        let mut board = formation::planned(&view, &self.plan.formation, self.dice);
        let fights = self.plan.look_ahead.formation_fights;
        if let Some(likeliest) = self.enemy_boards.first().filter(|_| fights > 0) {
            let mut rehearsal = Rehearsal { view, enemies: &self.enemies, likeliest, dice: self.dice };
            board = rehearsal.best_board(&view.me().lineup(), board, fights);
        }
        arrange::stand_as(turn, &board);
    }
}
