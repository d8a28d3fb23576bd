//! Preferred elements and the counter pick.

use std::collections::BTreeSet;

use crate::bot::{Bot, Policy};
use crate::game::{Command, Game, Opponent, SEATS, SeatId, Turn};
use crate::rules::{Avatar, Difficulty, Element, Role, Rules};

const SEEDS: u64 = 24;

fn bot(seed: u64, difficulty: Difficulty) -> Bot {
    Bot::deal(seed, Policy::Skilled(difficulty))[0]
}

/// The elements that a bot fields when it starts with one avatar and gold enough to upgrade, against an opponent who
/// last fought with only `enemy`.
fn picks(bot: Bot, seed: u64, enemy: Option<Element>) -> Vec<Element> {
    let (mut game, me, other) = (Game::new(Rules::shipped(), seed), SeatId::wrapping(0), SeatId::wrapping(1));
    game.edit(me, |seat, _| seat.gold = 60);
    game.apply(me, &Command::Buy { slot: 1, element: Some(bot.likes[0]) }).unwrap();
    if let Some(enemy) = enemy {
        let board = ["c4", "d4", "e4"].map(|hex| (hex.parse().unwrap(), Avatar::new(Role::Tank, enemy).into()));
        game.edit(me, |seat, _| seat.opponent = Opponent::Player(other));
        game.edit(other, |seat, _| seat.last_board = board.into_iter().collect());
    }
    bot.plan(&mut Turn::new(&mut game, me, [false; SEATS], None), seed);
    game[me].board().iter().flat_map(|piece| piece.avatar.elements()).collect()
}

/// In how many seeds a bot fields the element that it likes least, when that element beats its opponent's.
fn reluctant_picks(difficulty: Difficulty) -> u64 {
    let rules = Rules::shipped();
    let counters = |&seed: &u64| {
        let bot = bot(seed, difficulty);
        picks(bot, seed, Some(rules.elements[bot.likes[5]].beats)).contains(&bot.likes[5])
    };
    (0..SEEDS).filter(counters).count() as u64
}

#[test]
fn styles_and_preferences_are_dealt_by_the_seed() {
    let (rules, deal) = (Rules::shipped(), |seed: u64| Bot::deal(seed, Policy::Afk));
    assert_eq!(deal(1), deal(1));
    assert_ne!(deal(1).map(|bot| bot.likes), deal(2).map(|bot| bot.likes));
    assert_eq!(deal(1)[..7].iter().map(|bot| &rules.bots.styles[bot.style].name).collect::<BTreeSet<_>>().len(), 7);
}

#[test]
fn a_bot_fields_its_preferred_elements() {
    for seed in 0..SEEDS {
        let bot = bot(seed, Difficulty::Normal);
        let preferred = &bot.likes[..Rules::shipped().bots.styles[bot.style].favourites];
        let picks = picks(bot, seed, None);
        assert!(!picks.is_empty() && picks.iter().all(|pick| preferred.contains(pick)), "{picks:?} by {bot:?}");
    }
}

#[test]
fn a_bot_chooses_the_element_that_beats_its_next_opponents_most_common() {
    let rules = Rules::shipped();
    let (mut against_prey, mut otherwise) = (0, 0);
    for seed in 0..SEEDS {
        let bot = bot(seed, Difficulty::Normal);
        let copies = |enemy: Option<Element>| picks(bot, seed, enemy).iter().filter(|&&it| it == bot.likes[2]).count();
        against_prey += copies(Some(rules.elements[bot.likes[2]].beats));
        otherwise += copies(None);
    }
    assert!(against_prey > otherwise + SEEDS as usize / 2, "{against_prey} against {otherwise}");
}

#[test]
fn only_hard_bots_counter_outside_their_preferences() {
    assert!(reluctant_picks(Difficulty::Hard) > SEEDS / 2);
    assert!(reluctant_picks(Difficulty::Normal) < SEEDS / 4);
}
