//! Bots arrange against their next opponent.

use crate::bot::arrange::{Stance, formation};
use crate::combat::{Hex, Setup};
use crate::game::Lineup;
use crate::rules::{Role, Rules};

const SQUAD: &str = "a1 tank fire, b1 tank ice, c1 healer wind, d1 archer fire, e1 archer ice";
/// Boards as their owner sees them, so column a is on the bot's right.
const ARCHERS_RIGHT: &str = "a1 archer fire, b1 archer fire, f4 tank ice, g4 tank ice";
const ARCHERS_LEFT: &str = "f1 archer fire, g1 archer fire, a4 tank ice, b4 tank ice";

fn lineup(units: &str) -> Lineup {
    let setup: Setup = format!("a: {units}; b: nobody").parse().unwrap();
    setup.units.iter().map(|unit| (unit.hex, unit.fighter)).collect()
}

fn hexes(role: Role, enemies: &str) -> Vec<Hex> {
    let formation = formation(&Rules::shipped(), &lineup(SQUAD), &lineup(enemies), Stance::against(&lineup(enemies)));
    formation.iter().filter(|unit| unit.1.avatar().unwrap().role == role).map(|unit| unit.0).collect()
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
