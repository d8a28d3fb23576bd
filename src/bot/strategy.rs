//! Choosing how to spend a round's gold, by playing each way out in an imagined game and fighting with the result.

use super::budget::Budget;
use super::elements::{ElementPicker, Taste};
use super::footing::Footing;
use super::formation;
use super::shopping::Shopper;
use super::sparring::{self, FULL_MARGIN};
use crate::combat::{Fight, Group, Outcome, PreparedSquad};
use crate::game::{Game, Lineup, SEATS, SeatView, Turn, Verdict};
use crate::rules::plan::{Plan, Spending};
use crate::rules::{Dice, Difficulty, Purpose, Style};

/// Worth is counted in hundredths of a piece of gold.
const GOLD: i64 = 100;
/// Each way to spend is played out with so many different runs of shops.
const FUTURES: u32 = 3;
/// The styles whose plans a bot may borrow for a round: upgrades at once, saving, and levels.
const BORROWED_STYLES: [Style; 3] = [Style::Reroller, Style::Saver, Style::Leveller];

pub(super) struct Strategist<'a> {
    pub view: SeatView<'a>,
    pub plan: &'a Plan,
    pub taste: Taste<'a>,
    /// The boards that the next opponent may field.
    pub enemies: &'a [PreparedSquad],
}

impl Strategist<'_> {
    /// The plan's own budget, unless another is clearly better for this shop and this opponent.
    pub fn best_budget(&self, dice: &mut Dice) -> Budget {
        let budgets = self.budgets();
        let footing = Footing::of(&self.view, self.view.seat());
        let mut worths = vec![0; budgets.len()];
        worths[0] = i64::from(self.view.rules().bots.loyalty_gold) * GOLD * i64::from(FUTURES);
        for _ in 0..FUTURES {
            let seed = dice.word();
            // Several budgets often lead to the same board, which then fights only once.
            let mut fought: Vec<(Lineup, i64)> = Vec::new();
            for (budget, worth) in budgets.iter().zip(&mut worths) {
                let game = self.play_ahead(*budget, seed);
                let me = &game[self.view.seat()];
                let board = formation::facing(&footing, &me.lineup(), &self.view.enemy_board());
                let known = fought.iter().find(|(other, _)| *other == board).map(|&(_, worth)| worth);
                let of_fights = known.unwrap_or_else(|| self.worth_of_fights(&game, &board, seed));
                *worth += of_fights + i64::from(me.interest(self.view.rules())) * GOLD;
                fought.push((board, of_fights));
            }
        }
        // Of equal budgets, the first wins.
        let best = (0..budgets.len()).rev().max_by_key(|&index| worths[index]);
        budgets[best.unwrap_or(0)]
    }

    /// Its own budget first. Then those of other plans, a level at once, rerolls with everything, and keeping its interest.
    fn budgets(&self) -> Vec<Budget> {
        let rules = self.view.rules();
        let me = self.view.me();
        let budget_of = |spending: &Spending| Budget::of(&self.view, spending, self.plan.mistakes);
        let own = budget_of(&self.plan.spending);
        let mut others =
            BORROWED_STYLES.map(|style| budget_of(&Spending::of(rules, style, Difficulty::Master))).to_vec();
        let rerolls = self.plan.mistakes.most_rerolls;
        if me.affords_next_level(self.view.rules()) {
            others.push(Budget { savings: 0, level: me.level + 1, rerolls: 0 });
        }
        others.push(Budget { savings: 0, level: me.level, rerolls });
        others.push(Budget { savings: me.interest(rules) * me.gold_per_interest(rules), ..own });
        let mut budgets = vec![own];
        for other in others {
            if !budgets.contains(&other) {
                budgets.push(other);
            }
        }
        budgets
    }

    fn play_ahead(&self, budget: Budget, seed: u64) -> Game {
        let mut game = self.view.imagine(seed);
        let picker = ElementPicker::new(&self.view, &self.plan.squad, self.taste, None);
        let mut dice = Dice::new(seed, Purpose::Bot, [0; 3]);
        let mut turn = Turn::new(&mut game, self.view.seat(), [false; SEATS], None);
        Shopper::new(self.plan, budget, &picker, &mut dice).shop(&mut turn);
        game
    }

    fn worth_of_fights(&self, game: &Game, board: &Lineup, seed: u64) -> i64 {
        let fights = (self.plan.look_ahead.spending_fights / FUTURES).max(1);
        let rules = self.view.rules();
        let squad = PreparedSquad::new(rules, Group::A, board, &self.view.me().augments);
        let mut sum = 0;
        for (number, enemy) in (0..fights).zip(self.enemies.iter().cycle()) {
            let outcome = Fight::between(rules, seed.wrapping_add(number.into()), &squad, enemy).finish();
            sum += self.worth_of_outcome(game, &outcome);
        }
        sum / i64::from(fights)
    }

    /// The gold that a fight would pay, less the life that it would cost. Life is dearer the less is left.
    fn worth_of_outcome(&self, game: &Game, outcome: &Outcome) -> i64 {
        let rules = self.view.rules();
        let me = self.view.me();
        let verdict = Verdict::of(outcome.winner, Group::A);
        let extra_gold = match self.view.boss() {
            Some(boss) if verdict == Verdict::Win => boss.reward_gold,
            Some(_) => 0,
            None => me.streak_gold(rules, verdict.streak_after(me.streak)),
        };
        let gold = me.gold_for(rules, verdict) + extra_gold;
        let damage = me.life_lost_to(game.damage_for(outcome, Group::A)).min(me.life);
        let life = i64::from(rules.bots.life_gold) * GOLD * i64::from(damage) / i64::from(me.life);
        // The opponent will have grown since it was last seen, so a win with more to spare is worth more.
        let to_spare = sparring::margin(rules, outcome) * GOLD / FULL_MARGIN;
        i64::from(gold) * GOLD - life + to_spare
    }
}
