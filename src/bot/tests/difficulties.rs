//! Difficulty changes how bots play, never what they are given.

use crate::bot::{Bot, Policy};
use crate::game::{Command, Game, SEATS, SeatId, Turn};
use crate::rules::{Difficulty, Gold, Named, Rules};

/// A first planning phase with so much gold: the game before it, the game after it, and the commands between.
fn plan(difficulty: Difficulty, seed: u64, gold: Gold) -> (Game, Game, Vec<Command>) {
    let (mut before, me, mut commands) = (Game::new(Rules::shipped(), seed), SeatId::wrapping(0), Vec::new());
    before.edit(me, |seat, _| seat.gold = gold);
    let mut after = before.clone();
    let bot = Bot::deal(seed, Policy::Skilled(difficulty))[0];
    bot.plan(&mut Turn::new(&mut after, me, [false; SEATS], Some(&mut commands)), seed);
    (before, after, commands)
}

#[test]
fn no_difficulty_gets_more_than_its_commands_would_give_a_person() {
    for &difficulty in Difficulty::ALL {
        let (mut game, planned, commands) = plan(difficulty, 1, 60);
        assert!(!commands.is_empty());
        commands.iter().for_each(|command| game.apply_quietly(SeatId::wrapping(0), command).unwrap());
        assert!(game == planned, "{difficulty}");
    }
}

#[test]
fn a_bot_keeps_the_savings_that_its_difficulty_sets() {
    let kept = |difficulty: Difficulty, savings: Gold| {
        let rules = Rules::edited(|set| {
            set.bots.savings_per_round = 100;
            set.bots.difficulties[difficulty].savings = savings;
            set.bots.styles.values_mut().for_each(|style| style.extra_savings = 0);
        });
        let (mut game, me) = (Game::new(rules.into(), 1), SeatId::wrapping(0));
        game.edit(me, |seat, _| seat.gold = 70);
        Bot::deal(1, Policy::Skilled(difficulty))[0].plan(&mut Turn::new(&mut game, me, [false; SEATS], None), 1);
        game[me].gold
    };
    for &difficulty in Difficulty::ALL {
        assert!(kept(difficulty, 50) >= 40 && kept(difficulty, 0) < 20, "{difficulty}");
    }
}

#[test]
fn hard_bots_hunt_more_than_easy_ones() {
    let rerolls = |difficulty: Difficulty| {
        (0..12).flat_map(|seed| plan(difficulty, seed, 200).2).filter(|command| *command == Command::Reroll).count()
    };
    assert!(rerolls(Difficulty::Hard) > rerolls(Difficulty::Easy));
}
