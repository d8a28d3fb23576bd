//! Positions under a small rule set of the tests' own, which no tuning of the shipped mode changes.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::combat::Fight;
use crate::game::{Perks, SeatId};
use crate::rules::{Difficulty, GameMode, Rules, Slug};
use crate::store::rule_file;
use crate::table::{Clock, GameOptions, Person, Table};
use crate::ui::tests::player::{PLAIN, Player, SEED, equip, me};

pub const SQUAD: &str = "d4 tank fire+ice, c2 archer fire, e2 archer water";

fn augments() -> Value {
    let minor = |name: &str, text: &str, key: &str, value: Value| json!({ "name": name, "tier": "minor", "text": text, key: value });
    let on_c2 = json!([{ "kind": "damage", "amount": 60, "when": { "on_hexes": [1, 1] }, "hexes": ["c2", "a1"] }]);
    let thrift = json!({ "free_rerolls": 1, "element_price": -1, "copies": -1, "places": 1, "most_stars": -1, "neutral_percent": -100 });
    json!({
        "vanguard": minor("Vanguard", "Tanks have {effects.0.amount}% more life.", "effects",
            json!([{ "kind": "life", "amount": 40, "roles": ["tank"] }])),
        "purse": minor("Purse", "Gain {perks.gold} gold, and lose {perks.income} income.", "perks", json!({ "gold": 15, "income": -1 })),
        "beacon": minor("Beacon", "Avatars on {effects.0.hexes} deal {effects.0.amount}% more.", "effects", on_c2),
        "choir": minor("Choir", "Healers heal more.", "effects", json!([{ "kind": "support", "amount": 50, "roles": ["healer"] }])),
        "thrift": minor("Thrift", "Everything comes cheaper.", "perks", thrift),
        "fireworks": minor("Fireworks", "Yours leap, get up once, and then explode.", "effects",
            json!([{ "kind": "leap" }, { "kind": "revive", "amount": 10 }, { "kind": "explode", "amount": 10 }])),
        "unity": { "name": "Unity", "tier": "major", "text": "One main element deals more.",
            "effects": [{ "kind": "damage", "amount": 20, "when": { "mains": [1, 1] } }] },
        "crown": {
            "name": "Crown", "tier": "grand", "text": "No third stars.", "perks": { "most_stars": -1 },
            "requires": { "level": 5, "one_of": ["purse"], "none_of": ["choir"] },
        },
    })
}

/// Offers come in rounds 1 and 4, and the boss in round 3.
pub fn rules(twist: Option<&str>) -> Arc<Rules> {
    let offer = |round: u32| json!({ "round": round, "tiers": { "minor": 1, "major": 0, "grand": 0 } });
    let ground =
        |kind: &str, hex: &str| json!({ "kind": kind, "amount": 5, "when": { "on_hexes": [1, 1] }, "hexes": [hex] });
    let patch = json!({
        "base": "classic",
        "mode": "augments",
        "augments": { "offers": [offer(1), offer(4)], "redraws": 1, "list": augments() },
        "attuning": { "per_round": 1, "price": 4, "price_step": 1 },
        "shop": { "rare_cards": { "hero": {
            "name": "Hero", "text": "{stars} stars.", "stars": 3, "price": 9, "first_round": 50, "share": 5, "unlocked_elements": 1,
        } } },
        "twists": { "list": { "quarry": {
            "name": "Quarry", "text": "A rock, a fire and a spring.", "rocks": ["b4"],
            "effects": [ground("scorch", "d4"), ground("regenerate", "f4")],
        } } },
        "wilds": {
            "creatures": { "ogre": {
                "life": 300, "armour_class": 10, "attack_bonus": 0, "dice_count": 1, "dice_sides": 4, "flat_damage": 1,
                "attack_ms": 1000, "range": 1, "long_range": 0, "passives": [],
                "powers": [{ "name": "Hide", "text": "Takes {effects.0.amount}% less.", "effects": [{ "kind": "damage_taken", "amount": -20 }] }],
            } },
            "bosses": { "ogre": {
                "name": "The Ogre", "text": "Hit it hard.", "round": 3, "reward_gold": 7,
                "creatures": [{ "creature": "ogre", "column": 3, "row": 4 }],
            } },
        },
    });
    Arc::clone(rule_file::from_document(patch).unwrap().with_twist(twist.map(key)))
}

pub fn key(name: &str) -> Slug {
    name.parse().unwrap()
}

pub fn new_game(rules: Arc<Rules>) -> Table {
    let options = GameOptions::new(Difficulty::Normal, Clock::Off);
    let mut table = Table::new(rules, SEED, options, vec![("You".to_owned().into(), Person::new(None))]);
    table.let_bots_plan();
    table
}

pub fn shipped_game() -> Table {
    new_game(GameMode::Augments.rules())
}

/// Replaces a seat's augments, and closes its offer.
pub fn grant(table: &mut Table, seat: SeatId, augments: &[&str]) {
    let rules = Arc::clone(table.game().rules());
    table.game_mut().edit(seat, |seat, _| {
        seat.augments = augments.iter().copied().map(key).collect();
        seat.perks = Perks::of(&rules, &seat.augments);
        seat.free_rerolls = 0;
        seat.offer.clear();
    });
}

/// Round 1 under the Quarry, with 20 gold and these augments. Every rival has the same squad, and Beacon.
pub fn holding(augments: &[&str]) -> Table {
    let mut table = new_game(rules(Some("quarry")));
    for rival in SeatId::all().filter(|&seat| seat != me()) {
        equip(&mut table, rival, "e4 tank wind+earth, d2 archer lightning, e2 archer earth");
        grant(&mut table, rival, &["beacon"]);
    }
    equip(&mut table, me(), SQUAD);
    grant(&mut table, me(), augments);
    table.game_mut().edit(me(), |seat, _| seat.gold = 20);
    table
}

pub fn offered(offer: &[&str]) -> Table {
    let mut table = holding(&[]);
    table.game_mut().edit(me(), |seat, _| seat.offer = offer.iter().copied().map(key).collect());
    table
}

pub fn boss_round() -> Table {
    let mut table = holding(&["vanguard"]);
    while table.game().round() < 3 {
        table.play_round(Fight::resolve);
    }
    table
}

pub fn player(table: &Table) -> Player {
    Player::at(table, PLAIN)
}
