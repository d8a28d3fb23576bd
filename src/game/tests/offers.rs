//! Offers of augments: what they hold, redrawing, choosing, and not choosing.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::positions::{assert_share, me, patched_game, won_by};
use crate::bot::{Bot, Policy};
use crate::combat::Group;
use crate::game::{Command, EventKind, Game, GameEvent, Rejection, SEATS, Seat, SeatId, Turn};
use crate::rules::augments::Tier;
use crate::rules::tests::{seeded, slug};
use crate::rules::{Difficulty, Element, GameMode, Role, Rules, Slug, document};

/// A minor augment that pays 1 gold, unless `changes` say otherwise.
fn augment(changes: Value) -> Value {
    let mut augment = json!({ "name": "Gift", "tier": "minor", "text": "Pays.", "perks": { "gold": 1 } });
    document::merge(&mut augment, changes);
    augment
}

/// With minor offers in rounds 2 and 3, and one redraw.
fn game_with(list: Value, ratings: Value) -> Game {
    let offers = [2, 3].map(|round| json!({ "round": round, "tiers": { "minor": 1, "major": 0, "grand": 0 } }));
    patched_game(json!({
        "augments": { "offers": offers, "redraws": 1, "list": list },
        "bots": { "opinions": { "ratings": ratings } },
    }))
}

/// The first offer among so many augments that are alike.
fn offer_among(count: usize) -> Game {
    let list: Value = (0..count).map(|index| (format!("gift_{index}"), augment(json!({})))).collect();
    let mut game = game_with(list, json!({}));
    game.finish_round(None);
    game
}

/// Whether `special` is offered in round 3 to a seat that has taken `owned` in round 2, and has been prepared.
fn is_offered(requires: Value, owned: &str, prepare: impl FnOnce(&mut Game)) -> bool {
    let list = json!({
        "special": augment(json!({ "requires": requires })),
        "plain": augment(json!({ "tier": "major" })),
        "other": augment(json!({ "tier": "major" })),
        "jealous": augment(json!({ "tier": "major", "requires": { "none_of": ["special"] } })),
    });
    let mut game = game_with(list, json!({}));
    game.finish_round(None);
    game.choose(slug(owned));
    prepare(&mut game);
    game.finish_round(None);
    game[me()].offer == [slug("special")]
}

#[test]
fn each_prerequisite_keeps_an_augment_from_those_who_do_not_meet_it() {
    let owning = |requires: Value, owned: &str| is_offered(requires, owned, |_| {});
    assert_eq!(["plain", "special", "jealous"].map(|owned| owning(json!({}), owned)), [true, false, false]);
    assert_eq!(["plain", "other"].map(|owned| owning(json!({ "one_of": ["plain", "jealous"] }), owned)), [true, false]);
    assert_eq!(["plain", "other"].map(|owned| owning(json!({ "none_of": ["plain"] }), owned)), [false, true]);
    assert_eq!([2, 3].map(|round| owning(json!({ "last_round": round }), "plain")), [false, true]);
    let at_level =
        |level: usize| is_offered(json!({ "level": 7 }), "plain", |game| game.set(|seat| seat.level = level));
    assert_eq!([6, 7].map(at_level), [false, true]);
    let with_pair = |second: Element| {
        is_offered(json!({ "trait_tier": 1 }), "plain", |game| {
            game.field(Role::Tank, Element::Fire, "a1");
            game.field(Role::Tank, second, "b1");
        })
    };
    assert_eq!([Element::Ice, Element::Fire].map(with_pair), [false, true]);
}

#[test]
fn the_tier_follows_its_weights() {
    let offers = json!([{ "round": 1, "tiers": { "minor": 1, "major": 0, "grand": 3 } }]);
    let rules = Arc::clone(patched_game(json!({ "augments": { "offers": offers } })).rules());
    let tiers: Vec<Tier> = (0..1000).map(|seed| Game::new(Arc::clone(&rules), seed).offered_tier().unwrap()).collect();
    for (tier, chance) in [(Tier::Minor, 0.25), (Tier::Major, 0.0), (Tier::Grand, 0.75)] {
        assert_share(&tiers, |&drawn| drawn == tier, chance);
    }
}

#[test]
fn choosing_takes_one_ends_the_offer_and_is_public() {
    let mut game = offer_among(9);
    let augment = game[me()].offer[1];
    for slot in [0, 4] {
        assert_eq!(game.order(Command::ChooseAugment { slot }), Err(Rejection::NoSuchAugment(3)));
    }
    let events = game.apply(me(), &Command::ChooseAugment { slot: 2 }).unwrap();
    assert_eq!(events, [GameEvent { seat: me(), kind: EventKind::AugmentChosen { augment, by_default: false } }]);
    assert!(events[0].is_visible_to(None));
    assert_eq!(game.view(me().after(1), [false; SEATS]).augments_of(me()), [augment]);
    for command in [Command::ChooseAugment { slot: 1 }, Command::RedrawAugments] {
        assert_eq!(game.order(command), Err(Rejection::NoOffer));
    }
}

#[test]
fn a_redraw_brings_three_others_once_in_a_game_and_leaves_the_other_seats_alone() {
    let mut game = offer_among(9);
    let before = game.clone();
    game.order(Command::RedrawAugments).unwrap();
    assert_eq!(game[me()].offer.iter().chain(&before[me()].offer).collect::<BTreeSet<_>>().len(), 6);
    assert!(SeatId::all().skip(1).all(|seat| game[seat] == before[seat]));
    assert_eq!(game.order(Command::RedrawAugments), Err(Rejection::NoRedraw));
    game.finish_round(None);
    assert_eq!(game.order(Command::RedrawAugments), Err(Rejection::NoRedraw));
}

#[test]
fn with_few_augments_an_offer_is_shorter_and_the_redraw_is_not_wasted() {
    let mut game = offer_among(2);
    assert_eq!(game.order(Command::RedrawAugments), Err(Rejection::NothingToRedraw));
    assert_eq!((game[me()].offer.len(), game[me()].redraws_left(game.rules())), (2, 1));
}

#[test]
fn who_does_not_choose_gets_the_best_rated_that_helps_the_board_in_time_for_the_fight_and_is_told() {
    let for_role = |role: &str| {
        augment(json!({ "perks": { "gold": null }, "effects": [{ "kind": "life", "amount": 10, "roles": [role] }] }))
    };
    let list = json!({ "bows": for_role("archer"), "shields": for_role("tank"), "coin": augment(json!({})) });
    for (role, expected) in [(Role::Archer, "bows"), (Role::Tank, "shields"), (Role::Healer, "coin")] {
        let mut game = game_with(list.clone(), json!({ "bows": 30, "shields": 20, "coin": 10 }));
        game.field(role, Element::Fire, "d4");
        game.finish_round(None);
        let augment = slug(expected);
        let told = GameEvent { seat: me(), kind: EventKind::AugmentChosen { augment, by_default: true } };
        assert!(game.fight(won_by(None)).contains(&told), "{role}");
        assert_eq!(game.fight_of(me()).unwrap().0.setup.augments[Group::A], [augment]);
    }
}

#[test]
fn a_level_that_the_default_augment_brings_is_told_too() {
    let mut game = game_with(json!({ "lesson": augment(json!({ "perks": { "xp": 1000 } })) }), json!({}));
    game.finish_round(None);
    assert!(game.fight(won_by(None)).contains(&GameEvent { seat: me(), kind: EventKind::LevelReached(9) }));
}

/// What is wrong with offering an augment to a seat. It shares no code with the game's own check.
fn objection(rules: &Rules, round: u32, seat: &Seat, key: Slug) -> Option<&'static str> {
    let requires = &rules.augments.list[&key].requires;
    let carriers = |element: Element| seat.board().iter().filter(|piece| piece.avatar.has(element)).count();
    let carriers_needed = requires.trait_tier.checked_sub(1).map_or(0, |tier| rules.combat.trait_tiers[tier].into());
    let clashes =
        |own: &Slug| requires.none_of.contains(own) || rules.augments.list[own].requires.none_of.contains(&key);
    let objections = [
        (seat.augments.contains(&key), "it has it"),
        (seat.level < requires.level, "its level"),
        (round > requires.last_round, "the round"),
        (Element::all().all(|element| carriers(element) < carriers_needed), "its traits"),
        (!requires.one_of.is_empty() && !seat.augments.iter().any(|own| requires.one_of.contains(own)), "one_of"),
        (seat.augments.iter().any(clashes), "none_of"),
    ];
    objections.into_iter().find(|objection| objection.0).map(|objection| objection.1)
}

#[track_caller]
fn assert_sound_offer(game: &Game, id: SeatId) {
    let offer = &game[id].offer;
    assert_eq!(offer.iter().collect::<BTreeSet<_>>().len(), 3, "{offer:?}");
    for &key in offer {
        assert_eq!(Some(game.rules().augments.list[&key].tier), game.offered_tier(), "{key}");
        assert_eq!(objection(game.rules(), game.round(), &game[id], key), None, "{key}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_shipped_offer_and_redraw_has_three_of_the_rounds_tier_and_breaks_no_prerequisite(seed: u64) {
        let mut game = Game::new(GameMode::Augments.rules(), seed);
        let rounds: Vec<u32> = game.rules().augments.offers.iter().map(|offer| offer.round).collect();
        let bots = Bot::deal(seed, &Policy::Skilled(Difficulty::Easy));
        for round in 1..=*rounds.last().unwrap() {
            for id in SeatId::all() {
                if rounds.contains(&round) {
                    assert_sound_offer(&game, id);
                    let mut redrawn = game.clone();
                    redrawn.edit(id, |seat, _| seat.redraws = 0);
                    redrawn.apply(id, &Command::RedrawAugments).unwrap();
                    assert_sound_offer(&redrawn, id);
                } else {
                    prop_assert!(game[id].offer.is_empty());
                }
                bots[id].plan(&mut Turn::new(&mut game, id, [false; SEATS], None), seed);
                game.edit(id, |seat, _| seat.life = 50);
            }
            game.finish_round(None);
        }
        prop_assert!(SeatId::all().all(|id| game[id].augments.len() == rounds.len()));
    }
}

#[test]
fn an_augment_is_not_offered_if_rocks_cover_all_its_hexes() {
    let is_offered = |hexes: Value| {
        let effect = json!({ "kind": "damage", "amount": 10, "when": { "on_hexes": [1, 1] }, "hexes": hexes });
        let mut game = patched_game(json!({
            "augments": {
                "offers": [{ "round": 2, "tiers": { "minor": 1, "major": 0, "grand": 0 } }],
                "list": { "perch": augment(json!({ "effects": [effect] })) },
            },
            "twists": { "list": { "stone": { "name": "Stone", "text": "A rock.", "rocks": ["d2"] } } },
        }));
        game.finish_round(None);
        !game[me()].offer.is_empty()
    };
    assert_eq!([json!(["d2"]), json!(["d2", "e2"])].map(is_offered), [false, true]);
}
