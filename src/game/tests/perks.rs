//! What each perk does, with numbers of its own.

use serde_json::{Value, json};

use super::positions::{assert_share, me, patched_game, place};
use crate::combat::Group;
use crate::game::{Card, Command, Game, Rejection, SeatId};
use crate::rules::tests::slug;
use crate::rules::{Element, Gold, Role};

/// A game with 1000 gold and 60 life, whose first seat has just chosen an augment with each of these sets of perks.
fn with_augments(perks: &[Value]) -> Game {
    let augment = |perks: &Value| json!({ "name": "Gift", "tier": "minor", "text": "Pays.", "perks": perks });
    let list: serde_json::Map<_, _> =
        (0..).zip(perks).map(|(index, it)| (format!("gift_{index}"), augment(it))).collect();
    let rare = json!({
        "name": "Rare", "text": "Rare.", "stars": 2, "price": 10, "first_round": 1, "share": 10, "unlocked_elements": 0,
    });
    let mut game = patched_game(json!({
        "game": { "base_damage": [20], "damage_per_star": 0 },
        "economy": { "streak_gold": [0, 4] },
        "levels": { "xp_to_next": [50, 50] },
        "shop": { "reroll_price": 3, "element_price": 5, "rare_cards": { "rare": rare } },
        "attuning": { "per_round": 1, "price": 10 },
        "augments": { "list": list },
    }));
    game.set(|seat| seat.life = 60);
    for key in list.keys() {
        game.choose(slug(key));
    }
    game
}

fn with_perk(perk: &str, amount: i32) -> Game {
    with_augments(&[json!({ perk: amount })])
}

/// After a win, a loss and a draw against the Wilds, with no gold held.
fn incomes(game: &Game) -> [Gold; 3] {
    [Some(Group::A), Some(Group::B), None].map(|winner| game.clone().income_with(0, winner))
}

fn interest(game: &Game, gold: Gold) -> Gold {
    game.clone().income_with(gold, None) - 5
}

fn rare_shops(game: &mut Game) -> Vec<Option<Card>> {
    game.shops(2000).iter().map(|shop| shop.iter().copied().find(|card| card.rare.is_some())).collect()
}

fn price_of(game: &mut Game, card: Card) -> Gold {
    game.set(|seat| seat.shop[0] = Some(card));
    game.cost_of(Command::Buy { slot: 1, element: card.element.or(Some(Element::Fire)) })
}

#[test]
fn gold_xp_and_life_are_paid_once_and_to_the_chooser_alone() {
    let mut game = with_augments(&[json!({ "gold": 7, "xp": 53, "life": 11 })]);
    assert_eq!((game[me()].gold, game[me()].level, game[me()].xp, game[me()].life), (1007, 4, 3, 71));
    assert_eq!(game[SeatId::wrapping(1)].gold, game.rules().economy.starting_gold);
    assert_eq!((game.income_with(0, Some(Group::A)), game[me()].xp, game[me()].life), (6, 5, 71));
}

#[test]
fn life_stays_from_1_to_the_starting_life_and_gold_above_0() {
    assert_eq!([-25, -100, 90].map(|amount| with_perk("life", amount)[me()].life), [35, 1, 100]);
    assert_eq!(with_augments(&vec![json!({ "gold": -100 }); 11])[me()].gold, 0);
}

#[test]
fn income_win_gold_and_loss_gold_are_added_to_their_results() {
    assert_eq!(incomes(&with_perk("income", 3)), [9, 8, 8]);
    assert_eq!(incomes(&with_perk("income", -9)), [1, 0, 0]);
    assert_eq!(incomes(&with_perk("win_gold", 3)), [9, 5, 5]);
    assert_eq!(incomes(&with_perk("loss_gold", 3)), [6, 8, 5]);
}

#[test]
fn the_perks_of_several_augments_add_up_within_the_limits_of_one() {
    assert_eq!(incomes(&with_augments(&[json!({ "income": 4 }), json!({ "income": -1 })]))[2], 8);
    assert_eq!(incomes(&with_augments(&vec![json!({ "income": 700 }); 2]))[2], 1005);
}

#[test]
fn max_interest_and_gold_per_interest_move_the_cap_and_the_step() {
    assert_eq!([69, 70, 500].map(|gold| interest(&with_perk("max_interest", 2), gold)), [6, 7, 7]);
    assert_eq!([5, 6, 29, 500].map(|gold| interest(&with_perk("gold_per_interest", -4), gold)), [0, 1, 4, 5]);
    assert_eq!(interest(&with_perk("gold_per_interest", -100), 3), 3);
}

#[test]
fn streak_percent_raises_the_streaks_gold() {
    let mut game = with_perk("streak_percent", 50);
    game.pass_the_wilds();
    assert_eq!(incomes(&game), [12, 11, 5]);
}

#[test]
fn xp_per_round_and_xp_price_change_what_levels_take() {
    let mut game = with_augments(&[json!({ "xp_per_round": 3, "xp_price": -1 })]);
    game.finish_round(None);
    assert_eq!((game[me()].xp, game.cost_of(Command::BuyXp), game[me()].xp), (5, 3, 9));
}

#[test]
fn upgrade_gold_and_upgrade_xp_are_paid_for_the_first_upgrades_of_each_round() {
    let mut game = with_augments(&[json!({ "upgrade_gold": 9, "upgrade_xp": 3, "paid_upgrades": 2 })]);
    for _ in 0..2 {
        assert_eq!([(); 3].map(|()| game.upgrade_and_sell()), [(9, 3), (9, 3), (0, 0)]);
        game.finish_round(None);
    }
}

#[test]
fn free_rerolls_start_at_once_and_do_not_carry_over() {
    let mut game = with_perk("free_rerolls", 2);
    assert_eq!(game.cost_of(Command::Reroll), 0);
    game.finish_round(None);
    game.set(|seat| seat.gold = 3);
    assert_eq!([(); 3].map(|()| game.cost_of(Command::Reroll)), [0, 0, 3]);
}

#[test]
fn reroll_price_and_element_price_change_their_own_prices() {
    let prices = |perk: &str| {
        let mut game = with_perk(perk, 2);
        let [element, neutral] = [Some(Element::Ice), None].map(|it| price_of(&mut game, Card::new(Role::Tank, it)));
        [game.cost_of(Command::Reroll), element, neutral]
    };
    assert_eq!(["reroll_price", "element_price"].map(prices), [[5, 5, 1], [3, 7, 1]]);
}

#[test]
fn no_perk_makes_a_card_a_reroll_or_xp_free() {
    let perks = json!({ "reroll_price": -100, "element_price": -100, "xp_price": -100, "rare_price_percent": -100 });
    let mut game = with_augments(&[perks]);
    let rare = rare_shops(&mut game).into_iter().flatten().next().unwrap();
    let cards = [rare, Card::new(Role::Tank, Some(Element::Ice))].map(|card| price_of(&mut game, card));
    assert_eq!((cards, [Command::Reroll, Command::BuyXp].map(|command| game.cost_of(command))), ([1, 1], [1, 1]));
}

#[test]
fn neutral_percent_and_ignored_elements_change_the_chance_of_a_neutral_card() {
    for (perk, amount, chance) in [
        ("neutral_percent", -100, 0.0),
        ("neutral_percent", 100, 2.0 * 0.75 * 0.75 * 0.75),
        ("neutral_percent", 1000, 1.0),
        ("ignored_elements", 2, 0.75),
        ("ignored_elements", 5, 1.0),
    ] {
        let mut game = with_perk(perk, amount);
        game.set(|seat| seat.unlocked.values_mut().take(3).for_each(|unlocked| *unlocked = true));
        let cards: Vec<Card> = game.shops(1000).into_iter().flatten().filter(|card| card.rare.is_none()).collect();
        assert_share(&cards, |card| card.element.is_none(), chance);
    }
}

#[test]
fn rare_percent_and_rare_price_percent_change_how_often_rare_cards_come_and_what_they_cost() {
    let mut game = with_augments(&[json!({ "rare_percent": 200, "rare_price_percent": -30 })]);
    let shops = rare_shops(&mut game);
    assert_share(&shops, Option::is_some, 0.3);
    assert_eq!(price_of(&mut game, shops.into_iter().flatten().next().unwrap()), 7);
}

#[test]
fn copies_changes_what_an_upgrade_consumes_from_1_to_4() {
    let consumed = |amount: i32| {
        let mut game = with_perk("copies", amount);
        game.stock(&[Element::Fire; 9]);
        game.promote(place("bench1"), Element::Ice).unwrap();
        9 - game.roster().len()
    };
    assert_eq!([-9, -1, 1, 9].map(consumed), [1, 1, 3, 4]);
}

#[test]
fn most_stars_refuses_the_upgrade_beyond_it() {
    let mut game = with_perk("most_stars", -1);
    game.stock(&[Element::Fire; 3]);
    assert_eq!(game.promote(place("bench1"), Element::Ice), Ok(()));
    game.stock(&[[Element::Fire; 3], [Element::Ice; 3]].concat());
    assert_eq!(game.promote(place("bench1"), Element::Wind), Err(Rejection::StarLimit(2)));
}

#[test]
fn places_lets_more_avatars_fight_up_to_nine() {
    let fielded = |amount: i32| {
        let mut game = with_perk("places", amount);
        game.field(Role::Tank, Element::Fire, "a1");
        game.stock(&[Element::Fire; 9]);
        game.finish_round(None);
        let one_more = Command::Move { from: game[me()].bench()[0].at, to: place("g1") };
        assert_eq!(game.order(one_more), Err(Rejection::BoardFull(game[me()].board().len())));
        game[me()].last_board.len()
    };
    assert_eq!([2, 50].map(fielded), [5, 9]);
}

#[test]
fn life_loss_percent_changes_what_a_loss_costs_but_leaves_at_least_1() {
    let lost = |amount: i32, winner: Group| {
        let mut game = with_perk("life_loss_percent", amount);
        game.finish_round(Some(winner));
        assert_eq!(game[me()].last_result.unwrap().damage_taken, 60 - game[me()].life);
        60 - game[me()].life
    };
    assert_eq!([-25, 50, -100].map(|amount| lost(amount, Group::B)), [15, 30, 1]);
    assert_eq!(lost(50, Group::A), 0);
}

#[test]
fn attune_price_percent_and_attunements_change_the_price_and_the_limit() {
    let mut game = with_augments(&[json!({ "attune_price_percent": -40, "attunements": 2 })]);
    game.stock(&[Element::Fire; 3]);
    game.promote(place("bench1"), Element::Ice).unwrap();
    let attune = |element: Element| Command::Attune { at: place("bench1"), element };
    assert_eq!([Element::Ice, Element::Fire, Element::Ice].map(|element| game.cost_of(attune(element))), [6; 3]);
    assert_eq!(game.order(attune(Element::Fire)), Err(Rejection::AttunedAlready));
}
