//! One seat in a position of the test's choosing, with a plan to play it by.

use std::sync::Arc;

use serde_json::Value;

use crate::bot::{Bot, Policy};
use crate::combat::Setup;
use crate::game::{Command, Game, Lineup, Opponent, SEATS, Seat, SeatId, SeatView, Turn};
use crate::rules::plan::Plan;
use crate::rules::tests::patched;
use crate::rules::{Gold, Rules};
use crate::store::plan_file;

pub fn me() -> SeatId {
    SeatId::wrapping(0)
}

pub fn rival() -> SeatId {
    SeatId::wrapping(1)
}

/// A board as one group of a fight code.
pub fn lineup(units: &str) -> Lineup {
    let setup: Setup = format!("a: {units}; b: nobody").parse().unwrap();
    setup.units.iter().map(|unit| (unit.hex, unit.fighter)).collect()
}

/// The plain plan with these changes.
pub fn plan(changes: Value) -> Plan {
    plan_file::from_document(changes).unwrap()
}

#[derive(Clone)]
pub struct Stage {
    pub game: Game,
    seed: u64,
}

impl Stage {
    /// Round 1, under rules in which savings need no time to build up.
    pub fn new(seed: u64, gold: Gold) -> Self {
        let mut game = Game::new(Arc::new(Rules::edited(|set| set.bots.savings_per_round = 100)), seed);
        game.edit(me(), |seat, _| seat.gold = gold);
        Self { game, seed }
    }

    /// Round 1, under Classic's rules with a patch.
    pub fn patched(patch: Value, gold: Gold) -> Self {
        let mut game = Game::new(Arc::new(patched(&Rules::shipped(), patch).unwrap()), 1);
        game.edit(me(), |seat, _| seat.gold = gold);
        Self { game, seed: 1 }
    }

    pub fn with_board(mut self, units: &str) -> Self {
        self.game.equip(me(), units);
        self
    }

    /// Against a rival who has fought with these boards, the oldest first.
    pub fn against(mut self, boards: &[&str]) -> Self {
        self.game.edit(me(), |seat, _| seat.opponent = Opponent::Player(rival()));
        self.game.edit(rival(), |seat, _| {
            seat.earlier_boards = boards.iter().map(|board| lineup(board)).collect();
            seat.last_board = seat.earlier_boards.pop().unwrap();
        });
        self
    }

    pub fn me(&self) -> &Seat {
        &self.game[me()]
    }

    pub fn view(&self) -> SeatView<'_> {
        self.game.view(me(), [false; SEATS])
    }

    pub fn bot(&self, policy: &Policy) -> Bot {
        Bot::deal(self.seed, policy)[0].clone()
    }

    /// Lets a bot plan, and returns its commands.
    pub fn play(&mut self, policy: &Policy) -> Vec<Command> {
        let mut commands = Vec::new();
        self.bot(policy).plan(&mut Turn::new(&mut self.game, me(), [false; SEATS], Some(&mut commands)), self.seed);
        commands
    }

    pub fn follow(&mut self, plan: &Plan) -> Vec<Command> {
        self.play(&Policy::Plan(Arc::new(plan.clone())))
    }
}
