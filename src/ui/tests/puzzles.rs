//! Solving puzzles from the screen.

use insta::assert_snapshot;

use super::debugger::{copied, looking_at};
use super::player::{PLAIN, Player, equip, me, position};
use crate::combat::{Fight, Group};
use crate::lab::coach::Shift;
use crate::lab::puzzles::{Lesson, Pack, Puzzle};
use crate::rules::Rules;
use crate::ui::ScreenToOpen;

fn puzzle(index: usize) -> &'static Puzzle {
    &Pack::shipped().puzzles[index]
}

fn keys_for(moves: &[Shift]) -> String {
    moves.iter().map(|shift| format!("g{} <Enter> g{} <Enter> ", shift.from, shift.to)).collect()
}

fn solving(index: usize) -> Player {
    let mut player = looking_at(ScreenToOpen::Puzzle(index));
    player.keys("<size 80x23>");
    player
}

#[test]
fn the_course_is_solved_in_order_and_each_lesson_fits_the_smallest_screen() {
    let mut player = solving(0);
    let last_word = |text: &str| text.split(' ').next_back().unwrap().to_owned();
    for (index, lesson) in Lesson::all().iter().enumerate() {
        player.shows(&lesson.title).shows(&last_word(&lesson.before)).shows("picks an avatar up");
        player.keys(&keys_for(&puzzle(index).solution)).shows("Solved: ").shows(&last_word(&lesson.after));
        if index == 0 {
            assert_snapshot!("solved", player.screen());
        }
        player.keys("n");
    }
    player.shows("Puzzle 11").keys("<Esc>").shows("10 solved");
}

#[test]
fn a_long_list_shows_in_which_direction_it_goes_on() {
    let mut player = solving(0);
    player.keys("<Esc>").shows("[Course]").lacks("↑").lacks("↓");
    player.keys("<Tab> <Tab>").shows("[Shield]").lacks("↑").shows("↓");
    player.keys("<End>").shows("↑").lacks("↓");
}

#[test]
fn a_move_that_fails_says_so_can_be_changed_or_taken_back_and_is_the_only_one() {
    let start = puzzle(0).matchup();
    let [solution] = puzzle(0).solution[..] else { panic!() };
    let is_poor = |shift: &Shift| {
        shift.from == solution.from
            && shift.to.distance(solution.to) > 1
            && start.own_units().all(|unit| unit.hex != shift.to)
            && !puzzle(0).judge(&[*shift]).is_solution
    };
    let poor = start.shifts().into_iter().find(is_poor).unwrap();
    let other = start.own_units().find(|unit| unit.hex != poor.from).unwrap().hex;
    let mut player = solving(0);
    player.keys("z").shows("made no move").keys(&keys_for(&[poor])).shows("not enough");
    player.keys(&keys_for(&[Shift { from: other, to: poor.from }])).shows("no move left");
    player.keys(&keys_for(&[Shift { from: poor.to, to: solution.to }])).shows("Solved: ");
    player.keys("z").shows("1. __ __").keys("gd8 <Enter>").shows("one of your avatars");
    player.keys(&format!("g{} <Enter> gd8 <Enter>", solution.from)).shows("cannot start on d8");
}

#[test]
fn a_failing_move_beside_the_solution_is_called_close() {
    let near_miss = |index: usize| {
        let [solution] = puzzle(index).solution[..] else { return None };
        let is_beside = |shift: &Shift| shift.from == solution.from && shift.to.distance(solution.to) == 1;
        let mut beside = puzzle(index).matchup().shifts().into_iter().filter(is_beside);
        beside.find(|&shift| !puzzle(index).judge(&[shift]).is_solution).map(|shift| (index, shift))
    };
    let (index, shift) = (0..Lesson::all().len()).find_map(near_miss).unwrap();
    solving(index).keys(&keys_for(&[shift])).shows("You are close").lacks("Solved");
}

#[test]
fn hints_go_from_the_idea_to_the_avatar_to_the_move() {
    let index = Pack::shipped().puzzles.len() - 1;
    let solution = &puzzle(index).solution;
    let mut player = solving(index);
    player.lacks("Hint").keys("t").shows("Hint 1 of 7").keys("t").shows(&format!(" on {}.", solution[0].from));
    player.keys("ttttttt").shows("Hint 7 of 7").shows(&format!("{}.", solution[2].to));
}

#[test]
fn both_fights_can_be_watched_and_the_coach_gives_nothing_away() {
    let winner = |player: &mut Player| Fight::resolve(&Rules::shipped(), &copied(player)).winner;
    let mut player = solving(0);
    player.keys("<Space>").shows("As it was").lacks("WHY YOU LOST").keys("s").shows("1. __ __");
    assert_eq!(winner(player.keys(&keys_for(&puzzle(0).solution)).keys("<Space>")), Some(Group::A));
    assert_eq!(winner(player.keys("<Esc> r")), Some(Group::B));
}

#[test]
fn a_loss_that_qualifies_becomes_a_puzzle_and_both_it_and_its_solving_are_stored() {
    let board = |group: Group| {
        let units = puzzle(0).code.group(group);
        units
            .map(|unit| format!("{} {}", unit.hex.turned_if(group.faces_down()), unit.fighter))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let mut table = position("d4 tank earth+ice, d3 archer fire+wind");
    for _ in 0..2 {
        table.play_round(Fight::resolve);
    }
    let rival = table.game()[me()].opponent.owner().unwrap();
    equip(&mut table, rival, &board(Group::B));
    equip(&mut table, me(), &board(Group::A));
    let mut player = Player::at(&table, PLAIN).coached();
    player.keys("<Space> <Enter>").shows("kept as a puzzle").restart();
    let mut player = player.coached();
    player.keys("p kk <Enter> kkkk <Enter> <S-Tab>").shows("Your loss 1").keys("<Enter>");
    player.keys(&keys_for(&puzzle(0).solution)).shows("Solved: ").restart();
    player.keys("p kk <Enter>").shows("1 solved");
}

#[test]
fn a_puzzle_that_is_left_unsolved_keeps_its_moves() {
    let index = Pack::shipped().puzzles.iter().position(|puzzle| puzzle.moves() == 2).unwrap();
    let (first, second) = puzzle(index).solution.split_at(1);
    let mut player = solving(index);
    player.keys(&keys_for(first)).lacks("Solved: ").keys("<Esc>");
    player.keys(&"<Down>".repeat(index)).keys("<Enter>").shows(&format!("Puzzle {}", index + 1));
    player.keys(&keys_for(second)).shows("Solved: ");
}
