//! The heat maps count what the ground does.

use super::stage::{hex, plain};
use crate::combat::{Fight, Setup};

#[test]
fn burning_and_healing_hexes_are_on_the_heat_maps_of_both_halves() {
    let on = |kind: &str, amount: i32, hex: &str| {
        serde_json::json!({
            "kind": kind, "amount": amount, "per": "once", "roles": [], "mains": [], "when": { "on_hexes": [1, 1] }, "hexes": [hex],
        })
    };
    let effects = [on("scorch", 4, "a1"), on("regenerate", 7, "b1")];
    let twist = serde_json::json!({ "name": "Ground", "text": "Hot.", "rules": {}, "effects": effects, "rocks": [] });
    let rules =
        plain(|set| set.twists.list.extend([("ground".parse().unwrap(), serde_json::from_value(twist).unwrap())]));
    let setup = Setup::read("twist: ground; a: d4 tank fire; b: d5 tank ice", Some(&rules)).unwrap();
    let fight = Fight::new(&rules, &setup);
    let subject = fight.unit_at(hex("d4")).unwrap();
    let hexes = ["a1", "g8", "b1", "f8", "c1"].map(hex);
    assert_eq!(hexes.map(|hex| fight.threat_map(subject).value(hex)), [40.0, 40.0, 0.0, 0.0, 0.0]);
    assert_eq!(hexes.map(|hex| fight.heal_map(subject).value(hex)), [0.0, 0.0, 70.0, 70.0, 0.0]);
}
