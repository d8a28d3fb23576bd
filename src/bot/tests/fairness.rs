//! Difficulty changes how bots play, never what they are given or what they can see.

use super::stage::{Stage, lineup, me, rival};
use crate::bot::Policy;
use crate::game::{Command, SeatId};
use crate::rules::{Difficulty, Element, Named};

fn stage(seed: u64) -> Stage {
    Stage::new(seed, 25)
        .with_board("d4 tank earth, d2 archer fire")
        .against(&["c4 tank ice+fire, d4 tank ice, d1 archer fire"])
}

#[test]
fn no_difficulty_gets_more_than_its_commands_would_give_a_person() {
    for &difficulty in Difficulty::ALL {
        let mut planned = stage(1);
        let mut replayed = planned.game.clone();
        let commands = planned.play(&Policy::Skilled(difficulty));
        assert!(!commands.is_empty());
        for command in &commands {
            replayed.apply(me(), command).unwrap();
        }
        assert!(replayed == planned.game, "{difficulty}");
    }
}

#[test]
fn a_master_plays_the_same_whatever_its_rival_has_hidden() {
    let master = Policy::Skilled(Difficulty::Master);
    for seed in 0..4 {
        let mut secretive = stage(seed);
        secretive.game.apply(rival(), &Command::Buy { slot: 1, element: Some(Element::Water) }).unwrap();
        let to = "g1".parse().unwrap();
        secretive.game.apply(rival(), &Command::Move { from: "bench1".parse().unwrap(), to }).unwrap();
        secretive.game.edit(rival(), |seat, pool| {
            (seat.gold, seat.level, seat.shop) = (99, 9, [None; 5]);
            pool[Element::Water] += 1;
        });
        assert_eq!(secretive.play(&master), stage(seed).play(&master));
    }
}

#[test]
fn an_imagined_game_has_other_shops_and_nothing_hidden() {
    let mut stage = stage(1);
    stage.game.edit(rival(), |seat, _| seat.gold = 77);
    let imagined = stage.view().imagine(2);
    assert_eq!((&imagined[me()], imagined.pool()), (stage.me(), stage.game.pool()));
    assert_eq!(imagined[rival()].last_board, lineup("c4 tank ice+fire, d4 tank ice, d1 archer fire"));
    assert!(imagined[rival()].gold != 77 && SeatId::all().skip(1).all(|seat| imagined[seat].shop == [None; 5]));

    let next_shops = [imagined, stage.game].map(|mut game| {
        game.apply(me(), &Command::Reroll).unwrap();
        game[me()].shop
    });
    assert_ne!(next_shops[0], next_shops[1]);
}
