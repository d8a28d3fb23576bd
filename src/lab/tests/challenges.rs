//! Challenge codes: what they carry, and what is said of wrong ones.

use std::sync::Arc;

use crate::lab::challenge::{BadChallenge, Challenge, LONGEST_TEXT, checked_bytes, to_code};
use crate::rules::Difficulty::{Easy, Hard, Master, Normal};
use crate::rules::{Dice, GameMode, Purpose};
use crate::table::SendersGame;

fn challenge(mode: GameMode) -> Challenge {
    let lives = (0..24).map(|round| 100 - round * round / 5).collect();
    let rules = mode.rules().for_game(5);
    let bots = vec![Easy, Master, Normal, Hard, Hard, Easy, Master];
    Challenge { seed: 987_654_321, rules, bots, sender: SendersGame { placement: 3, lives } }
}

fn read(text: &str) -> Result<Challenge, BadChallenge> {
    Challenge::read(text, GameMode::rules)
}

#[test]
fn a_code_fits_a_line_and_gives_back_the_game_however_it_is_written() {
    for mode in [GameMode::Classic, GameMode::Augments] {
        let code = challenge(mode).to_string();
        assert!(code.len() <= 72, "{code}");
        let (head, tail) = code.split_at(20);
        let in_a_chat = format!("Elements: 3rd of 8\nelements play --challenge {code}\n");
        for text in
            [code.to_lowercase(), code.replace('0', "O").replace('1', "l"), format!("{head}\n {tail}"), in_a_chat]
        {
            assert_eq!(read(&text), Ok(challenge(mode)), "{text}");
        }
    }
}

#[test]
fn every_wrong_missing_or_swapped_letter_is_called_a_slip() {
    let code = challenge(GameMode::Classic).to_string().into_bytes();
    for index in 0..code.len() - 1 {
        let edited = |edit: &dyn Fn(&mut Vec<u8>)| {
            let mut copy = code.clone();
            edit(&mut copy);
            copy
        };
        let wrong = b"0AZ7".map(|letter| edited(&|code| code[index] = letter));
        let others = [edited(&|code| _ = code.remove(index)), edited(&|code| code.swap(index, index + 1))];
        for text in wrong.into_iter().chain(others).chain([code[..index].to_vec()]).filter(|text| *text != code) {
            assert_eq!(read(str::from_utf8(&text).unwrap()), Err(BadChallenge::Mistyped), "at {index}");
        }
    }
}

#[test]
fn a_code_from_other_numbers_or_other_bots_is_named_as_such() {
    let code = challenge(GameMode::Classic).to_string();
    let richer = |mode: GameMode| Arc::new(mode.rules().with_edit(|set| set.game.starting_life += 1));
    let other_bots = |mode: GameMode| Arc::new(mode.rules().with_edit(|set| set.bots.life_gold += 1));
    assert_eq!(Challenge::read(&code, richer), Err(BadChallenge::OtherRules));
    assert_eq!(Challenge::read(&code, other_bots), Err(BadChallenge::OtherRules));
}

#[test]
fn arbitrary_text_is_no_code() {
    let mut dice = Dice::new(1, Purpose::Search, [0; 3]);
    let letters: Vec<char> = "0123456789ABCDEFGHJKMNPQRSTVWXYZuU- \n\0é字".chars().collect();
    for _ in 0..2000 {
        let text: String = (0..dice.below(90)).filter_map(|_| dice.pick(&letters)).collect();
        assert_eq!(read(&text), Err(BadChallenge::Mistyped), "{text:?}");
    }
    let padded = "-".repeat(LONGEST_TEXT) + &challenge(GameMode::Classic).to_string();
    assert_eq!(read(&padded), Err(BadChallenge::Mistyped));
}

#[test]
fn arbitrary_bytes_under_a_right_tag_are_refused_or_are_a_game_that_gives_a_code_again() {
    let mut dice = Dice::new(1, Purpose::Search, [0; 3]);
    let sound = checked_bytes(&challenge(GameMode::Augments).to_string()).unwrap();
    let mut accepted = 0;
    for _ in 0..1000 {
        let mut bytes = sound.clone();
        for _ in 0..=dice.below(3) {
            let start = dice.below(bytes.len());
            let forged: Vec<u8> = (0..=dice.below(2)).map(|_| dice.below(256) as u8).collect();
            bytes.splice(start..=start, forged);
        }
        if let Ok(forgery) = read(&to_code(bytes)) {
            assert!((1..=8).contains(&forgery.sender.placement));
            assert_eq!(read(&forgery.to_string()), Ok(forgery));
            accepted += 1;
        }
    }
    assert!((100..900).contains(&accepted), "{accepted}");
}
