//! Where a squad stands without trying it first.

use serde_json::json;

use super::stage::{Stage, lineup, plan};
use crate::bot::{Footing, facing};
use crate::combat::Hex;
use crate::game::Lineup;
use crate::rules::tests::slug;
use crate::rules::{GameMode, Role, Rules};

const SQUAD: &str = "a1 tank fire, b1 tank ice, c1 healer wind, d1 archer fire, e1 archer ice";
/// Boards as their owner sees them, so column a is on the bot's right.
const ARCHERS_RIGHT: &str = "a1 archer fire, b1 archer fire, f4 tank ice, g4 tank ice";
const ARCHERS_LEFT: &str = "f1 archer fire, g1 archer fire, a4 tank ice, b4 tank ice";

fn hexes_of(board: &Lineup, role: Role) -> Vec<Hex> {
    board.iter().filter(|unit| unit.1.avatar().unwrap().role == role).map(|unit| unit.0).collect()
}

fn hexes(role: Role, enemies: &str) -> Vec<Hex> {
    hexes_of(&facing(&Footing::new(&Rules::shipped(), &[]), &lineup(SQUAD), &lineup(enemies)), role)
}

fn rightness(role: Role, enemies: &str) -> u8 {
    hexes(role, enemies).iter().map(|hex| hex.across()).sum()
}

#[test]
fn tanks_stand_before_the_opponents_archers() {
    assert!(rightness(Role::Tank, ARCHERS_RIGHT) > rightness(Role::Tank, ARCHERS_LEFT));
}

#[test]
fn archers_stand_away_from_the_opponents_tanks() {
    let (tanks_left, tanks_right) = ("d1 archer fire, g4 tank ice", "d1 archer fire, a4 tank ice");
    assert!(rightness(Role::Archer, tanks_left) > rightness(Role::Archer, tanks_right));
}

#[test]
fn healers_stand_within_two_hexes_behind_their_tanks() {
    for enemies in [ARCHERS_LEFT, ARCHERS_RIGHT, "nobody"] {
        let (healer, tanks) = (hexes(Role::Healer, enemies)[0], hexes(Role::Tank, enemies));
        assert!(tanks.iter().any(|tank| healer.distance(*tank) <= 2 && healer.row() < tank.row()), "{enemies}");
    }
}

fn archers_by(side: &str, grouping: &str, seed: u64) -> String {
    let mut stage = Stage::new(seed, 0).with_board(SQUAD);
    let posts = json!({ "archer": { "column": 1, "row": 1 } });
    stage.follow(&plan(json!({ "formation": { "side": side, "grouping": grouping, "posts": posts } })));
    format!("{:?}", hexes_of(&stage.me().lineup(), Role::Archer))
}

#[test]
fn a_role_gathers_round_its_post() {
    assert_eq!(archers_by("fixed", "line", 1), "[a1, b1]");
    assert_eq!(archers_by("fixed", "spread", 1), "[a1, c1]");
}

#[test]
fn a_random_side_is_now_one_and_now_the_other() {
    let mut seen: Vec<String> = (0..12).map(|seed| archers_by("random", "line", seed)).collect();
    seen.sort();
    seen.dedup();
    assert_eq!(seen, ["[a1, b1]", "[f1, g1]"]);
}

#[test]
fn under_an_augment_for_pairs_four_tanks_and_four_archers_stand_in_pairs() {
    let rules = GameMode::Augments.rules();
    let tanks = "a1 tank fire, b1 tank fire, c1 tank fire, d1 tank fire";
    let squad = lineup(&format!("{tanks}, a2 archer ice, b2 archer ice, c2 archer ice, d2 archer ice"));
    for enemies in [ARCHERS_LEFT, ARCHERS_RIGHT, SQUAD] {
        let board = facing(&Footing::new(&rules, &[slug("partners")]), &squad, &lineup(enemies));
        for (hex, _) in &board {
            let neighbours = board.iter().filter(|(other, _)| hex.neighbours().contains(*other));
            assert_eq!(neighbours.count(), 1, "{hex} in {board:?}");
        }
    }
}
