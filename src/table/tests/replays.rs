//! A finished game's record plays back, and shows where it was changed.

use std::sync::Arc;

use super::tables::{played, seat, text_of};
use crate::game::Command;
use crate::store::format::decode;
use crate::table::{Replay, RoundRecord};

fn replay() -> Replay {
    let mut table = played(3, 8);
    table.play_out();
    table.replay(seat(3))
}

#[test]
fn a_replay_verifies_before_and_after_it_is_stored() {
    let replay = replay();
    assert_eq!(replay.verify(), Ok(()));
    assert_eq!(decode::<Replay>(&text_of(&replay)).unwrap().verify(), Ok(()));
}

#[test]
fn verifying_names_the_first_round_that_differs() {
    let honest = replay();
    let tamperings: [fn(&mut RoundRecord); 5] = [
        |round| round.lives[0] += 1,
        |round| round.fights[0].ticks += 1,
        |round| round.fights[0].code.seed += 1,
        |round| round.moves.clear(),
        |round| round.moves[0].commands.push(Command::Buy { slot: 9, element: None }),
    ];
    for tamper in tamperings {
        let mut replay = honest.clone();
        for index in [3, 5] {
            tamper(Arc::make_mut(&mut replay.rounds[index]));
        }
        assert_eq!(replay.verify().unwrap_err().round, 4);
    }
}

#[test]
fn a_replay_with_another_seed_length_or_places_does_not_verify() {
    let honest = replay();
    let mut replays = [(); 4].map(|()| honest.clone());
    let last = honest.rounds.len();
    replays[0].seed += 1;
    replays[1].rounds.pop();
    replays[2].players[0].placement += 1;
    replays[3].rounds.push(Arc::new(RoundRecord { moves: Vec::new(), ..(*honest.rounds[last - 1]).clone() }));
    assert_eq!(replays.map(|replay| replay.verify().err().map(|it| it.round)), [1, last - 1, last, last + 1].map(Some));
}
