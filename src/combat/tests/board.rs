//! Hex geometry and the reach of actions.

use super::stage::{Stage, hex, plain};
use crate::combat::{Action, Hex, HexSet};

#[test]
fn a_player_arranges_on_the_28_hexes_of_rows_1_to_4() {
    assert_eq!((Hex::all().count(), HexSet::HOME.len()), (56, 28));
    assert!(HexSet::HOME.iter().all(|hex| hex.row() < 4));
}

#[test]
fn even_rows_sit_half_a_hex_to_the_right() {
    assert_eq!(hex("d4").neighbours(), ["c4", "e4", "d3", "e3", "d5", "e5"].map(hex).into_iter().collect());
}

#[test]
fn the_opponents_board_is_turned_and_keeps_every_distance() {
    assert_eq!(hex("a1").turned(), hex("g8"));
    for (from, to) in Hex::all().flat_map(|from| Hex::all().map(move |to| (from, to))) {
        let distance = from.distance(to);
        assert_eq!(from.turned().distance(to.turned()), distance);
        assert_eq!((0..16).find(|&radius| from.within(radius).contains(to)), Some(distance));
        assert_eq!(from.nearest(HexSet::of(to)), HexSet::of(to));
    }
}

#[test]
fn a_reach_knows_its_ranges_and_follows_its_unit() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: a1 archer ice, a2 healer ice; b: g1 wolf", &["a1"]);
    stage.play(1);
    let reach = stage.unit("a1").reach(Action::Attack);
    assert_eq!((reach.in_normal_range(), reach.in_range()), (hex("b1").within(3), hex("b1").within(5)));
    assert!(!reach.heals() && stage.unit("a2").reach(Action::Ability).heals());
}
