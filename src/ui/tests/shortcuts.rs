//! The keys that choose their own avatar or cards do what the message line says.

use super::player::{PLAIN, Player, equip, me, position};
use crate::game::{Card, Seat};
use crate::rules::{Difficulty, Element, Named, Role, Rules};
use crate::table::{Clock, GameOptions, Name, Person, Table};

const SQUAD: &str = "c4 tank earth, d2 archer fire+wind, e2 archer ice";

/// `shop` is a list such as "fire any ice".
fn shopping(avatars: &str, shop: &str, edit: impl FnOnce(&mut Seat)) -> Player {
    let mut table = position(avatars);
    table.game_mut().edit(me(), |seat, _| {
        seat.shop = [None; 5];
        for (slot, word) in shop.split(' ').enumerate() {
            seat.shop[slot] = Some(Card { role: Role::Tank, element: Element::parse(word).ok(), rare: None });
        }
        edit(seat);
    });
    Player::at(&table, PLAIN)
}

/// Round 1, before the bots have planned.
fn under(rules: Rules) -> Table {
    let options = GameOptions::new(Difficulty::Normal, Clock::Off);
    Table::new(rules.into(), 7, options, vec![(Name::default(), Person::new(None))])
}

fn bench(player: &mut Player) -> Vec<Element> {
    player.saved_seat().bench().iter().map(|piece| piece.avatar.main()).collect()
}

#[test]
fn zero_buys_for_the_avatar_that_the_shop_brings_nearest_and_no_more_than_it_needs() {
    let mut player = shopping(SQUAD, "fire earth any earth water", |_| ());
    player.shows("0 buys 2 cards and upgrades c4, for 3 gold.").keys("0").shows("Add an element").shows("Gold 17");
    player.keys("<Esc>").shows("Y or U upgrades c4.");
    assert_eq!(bench(&mut player), [Element::Earth; 2]);
}

#[test]
fn of_two_upgrades_that_the_shop_allows_zero_takes_the_one_that_needs_fewer_cards() {
    for (spare, upgraded) in [("earth", "c4"), ("ice", "e2")] {
        let mut player = shopping(&format!("{SQUAD}, bench1 tank {spare}"), "any any any", |_| ());
        player.shows(&format!("0 buys 1 card and upgrades {upgraded}"));
    }
}

#[test]
fn zero_goes_on_to_the_upgrade_once_the_avatar_has_all_its_cards() {
    let mut player = shopping(SQUAD, "earth any", |_| ());
    assert!(player.keys("0 1").shows("Upgraded").saved_avatars().ends_with("c4 tank earth+fire"));
    shopping(SQUAD, "earth", |_| ()).keys("0").shows("Bought").lacks("Add an element");
}

#[test]
fn the_cards_that_zero_would_buy_name_the_avatar_that_it_buys_for() {
    let mut player = shopping(SQUAD, "any", |_| ());
    player.shows("that upgrade e2").shows("e2 needs 2 Ice");
    player.keys("gd2").shows("that upgrade d2").shows("d2 needs 3 Fi");
    let mut player = shopping("c4 tank fire, d2 archer fire+wind, e2 archer ice", "any", |_| ());
    player.keys("gd2 1").shows("Choose an element").lacks("c4 needs");
}

#[test]
fn at_one_price_zero_leaves_the_neutral_card_in_the_shop() {
    let mut table = under(Rules::shipped().with_edit(|set| set.shop.element_price = set.shop.neutral_price));
    equip(&mut table, me(), "c4 tank earth, bench1 tank earth");
    let [neutral, earth] = [None, Some(Element::Earth)].map(|element| Card { role: Role::Tank, element, rare: None });
    table.game_mut().edit(me(), |seat, _| seat.shop = [Some(neutral), Some(earth), None, None, None]);
    table.let_bots_plan();
    assert_eq!(Player::at(&table, PLAIN).keys("0").table().game()[me()].shop[..2], [Some(neutral), None]);
}

#[test]
fn zero_says_for_whom_it_has_bought_and_what_is_still_missing() {
    let mut player = shopping(SQUAD, "fire wind fire", |_| ());
    player.keys("0").shows("Bought 3 cards for d2. Its upgrade still needs 1 Fire, 2 Wind.");
}

#[test]
fn with_nothing_to_buy_zero_starts_a_fielded_avatars_upgrade_but_not_a_benched_ones() {
    let with_spares = |element: &str| {
        let spares: String = (1..=3).map(|place| format!(", bench{place} tank {element}")).collect();
        shopping(&format!("{SQUAD}{spares}"), "lightning", |_| ())
    };
    assert!(with_spares("earth").keys("0 1").saved_avatars().ends_with("c4 tank earth+fire"));
    with_spares("earth").keys("gd2 0").shows("No card that you can afford").lacks("Add an element");
    with_spares("water").keys("0").shows("No card that you can afford").lacks("Add an element");
}

#[test]
fn what_an_upgrade_gains_does_not_push_it_off_the_message_line() {
    shopping(SQUAD, "earth any", |_| ()).keys("0 1").shows("(Earth + Fire). Fire trait for 2: ");
    let mut player = shopping(SQUAD, "ice ice", |_| ());
    player.keys("0 5").shows("Upgraded ▲Ic★1 to ▲Ic★2 (Ice + Earth). Gained: Earth trait for 2. M explains.");
    player.keys("m").shows("Earth trait for 2: ");
}

#[test]
fn gains_whose_names_overflow_the_line_are_counted() {
    let bench = "bench1 tank fire+wind+earth, bench2 archer fire+wind+earth";
    shopping(bench, "any", |_| ()).keys("a").shows(" things. M explains.").lacks("…");
}

#[test]
fn the_prompt_for_a_bench_avatars_upgrade_says_whose_spares_it_would_use() {
    let spares = |element: &str| (1..=3).map(|place| format!(", bench{place} tank {element}")).collect::<String>();
    let with_spares = |element: &str, shop: &str| shopping(&format!("{SQUAD}{}", spares(element)), shop, |_| ());
    with_spares("fire", "water").shows("upgrades the benched ■Fi★1, but uses up spares that d2 needs.");
    with_spares("fire", "wind wind wind").shows("0 buys 3 cards and upgrades d2").lacks("benched");
    with_spares("water", "ice").shows("upgrades the benched ■Wa★1.");
}

#[test]
fn on_the_bench_the_avatar_with_most_stars_comes_first() {
    let with_spares = |elements: &[&str]| {
        let spares: String =
            (2..).zip(elements).map(|(place, element)| format!(", bench{place} tank {element}")).collect();
        shopping(&format!("{SQUAD}, bench1 archer water+lightning{spares}"), "fire", |seat| seat.gold = 0)
    };
    with_spares(&["water"; 3]).shows("upgrades the benched ■Wa★1, but uses up spares that ▲Wa★2 needs.");
    with_spares(&["water", "lightning"].repeat(3)).keys("g2 e z").shows("upgrades the benched ▲Wa★2.");
}

#[test]
fn a_place_that_stays_empty_for_fear_of_a_new_element_is_explained() {
    let warning = "A place is empty. ▲Fi★2 has a new element, so only W fields it.";
    let mut player = Player::with("c4 tank earth, bench1 archer fire+wind");
    player.shows(warning).keys("a").shows("Arranged.").shows(warning).keys("g1 w").lacks(warning);
    Player::with("c4 tank earth, bench1 archer earth").lacks("new element");
}

#[test]
fn a_card_of_an_element_that_has_run_out_says_so_and_promises_no_upgrade() {
    let rules = Rules::shipped().with_edit(|set| set.shop.scarce_tokens = [(Element::Earth, 1)].into());
    let mut table = under(rules);
    equip(&mut table, me(), "c4 tank earth");
    let card = Card { role: Role::Tank, element: Some(Element::Earth), rare: None };
    table.game_mut().edit(me(), |seat, _| seat.shop = [Some(card); 5]);
    table.let_bots_plan();
    Player::at(&table, PLAIN).shows("none left").lacks("c4 needs");
}

#[test]
fn zero_keeps_to_the_avatar_that_the_player_has_chosen() {
    let mut player = shopping(SQUAD, "fire earth any fire fire", |_| ());
    player.keys("gd2").shows("0 buys 4 of the 6 cards that upgrade d2").keys("0").shows("d2 Archer");
    player.keys("0").shows("No card that you can afford");
    assert_eq!(bench(&mut player), [Element::Fire, Element::Wind, Element::Fire, Element::Fire]);
}

#[test]
fn zero_stops_at_the_gold_the_bench_and_the_pool() {
    let mut poor = shopping(SQUAD, "fire fire any", |seat| seat.gold = 3);
    assert_eq!(bench(poor.keys("gd2 0").shows("Gold 0")), [Element::Fire, Element::Wind]);

    let spares: Vec<String> = (1..=8).map(|place| format!("bench{place} tank water")).collect();
    let mut crowded = shopping(&format!("{SQUAD}, {}", spares.join(", ")), "fire fire fire", |_| ());
    crowded.keys("gd2 0").shows("BENCH 9/9").shows("Gold 18").keys("0").shows("The bench is full");

    shopping(SQUAD, "earth", |_| ()).keys("0 0").shows("The shop is sold out.");
    shopping("c4 tank earth+fire+ice", "earth", |_| ()).keys("0").shows("none needs another card.");
    Player::with("").keys("0").shows("you have none").shows("Gold 20");
}

#[test]
fn y_asks_only_for_the_element() {
    let mut player = Player::with("bench1 tank fire, bench2 healer fire, bench3 archer fire, d2 archer fire");
    player.keys("y").shows("It uses up ■Fi★1 ●Fi★1").keys("1").shows("already").keys("3").shows("Upgraded");
    assert_eq!(player.saved_avatars(), "bench3 archer fire, d2 archer fire+wind");
}

#[test]
fn y_never_uses_up_the_squad_and_esc_leaves_it_without_a_trace() {
    let table = position("bench1 tank water, d2 archer water, d3 healer water");
    assert_eq!(Player::at(&table, PLAIN).keys("y").shows("would use up fielded avatars").restart(), table);
    let table = position("bench1 tank water, bench2 tank water, d2 archer water");
    assert_eq!(Player::at(&table, PLAIN).keys("y <Esc>").lacks("uses up").restart(), table);
}

#[test]
fn u_upgrades_the_avatar_that_the_message_names() {
    let mut player = Player::with("");
    player.keys("15 25 35 45 55 a <Space> <Enter>");
    let screen = player.screen();
    let named = &screen.split("or U upgrades ").nth(1).unwrap()[..2];
    player.keys("u").shows(&format!(" on {named} "));
    player.keys("<Esc> g5").shows("U would upgrade the benched ■Ea★1, but use up fielded avatars.");
    player.keys("u").shows("■Ea★1 on the bench ");
}

#[test]
fn after_arranging_a_better_avatar_on_the_bench_is_offered_and_one_key_swaps_it_in() {
    let mut player = Player::with("bench1 tank earth+ice, c2 archer earth, d2 archer earth, d3 healer earth");
    player.keys("a").shows("Arranged. = swaps in ■Ea★2 from the bench for").shows("BENCH 1/9");
    let avatars = player.keys("=").shows("takes the place of").lacks("swaps in").saved_avatars();
    assert!(avatars.starts_with("bench1 archer earth, ") && avatars.ends_with("d4 tank earth+ice"), "{avatars}");
}

#[test]
fn no_swap_is_offered_that_costs_stars_or_the_only_tank() {
    let squads = [
        "bench1 tank earth, c2 archer earth+ice, d2 archer earth+ice, d3 healer earth+ice",
        "bench1 archer earth+ice, d4 tank fire, d2 archer earth+ice, d3 healer earth+ice",
    ];
    for squad in squads {
        assert_eq!(Player::with(squad).lacks("swaps in").keys("=").shows("no swap").restart(), position(squad));
    }
}

#[test]
fn the_log_lists_a_result_under_the_round_that_it_ended() {
    Player::with(SQUAD).keys("<Space> <Enter> m").shows("Round 1   You beat");
}

#[test]
fn nine_buys_a_whole_level_or_nothing() {
    let at_level_five = |gold: i32| {
        let squad = format!("{SQUAD}, b2 archer ice, f2 archer ice");
        shopping(&squad, "water", |seat| (seat.gold, seat.xp) = (gold, 3))
    };
    let mut player = at_level_five(12);
    let seat = player.shows("Key 9 buys level 6, for 12 gold.").keys("9").saved_seat();
    assert_eq!((seat.level, seat.xp, seat.gold), (6, 1, 0));

    let mut player = at_level_five(11);
    let seat = player.lacks("Key 9").keys("9").shows("Level 6 costs 12 gold, and you have 11.").saved_seat();
    assert_eq!((seat.level, seat.xp, seat.gold), (5, 3, 11));
}

#[test]
fn zero_is_offered_in_brief_beside_a_long_message() {
    let mut player = shopping(SQUAD, "earth", |_| ());
    player.shows("that upgrade c4").lacks("buys for c4");
    player.keys("f").shows("these cards stay for the next round. Key 0 buys for c4.");
}

#[test]
fn the_sheet_calls_an_avatar_ready_only_if_the_bench_has_its_spares() {
    let mut player = Player::with("c4 tank earth, d4 tank earth, bench1 healer earth");
    player.keys("gc4 i").shows("The bench still lacks 1 Earth.").lacks("ready");
    Player::with("c4 tank earth, bench1 healer earth, bench2 tank earth").keys("gc4 i").shows("It is ready");
}

#[test]
fn every_card_that_would_serve_the_chosen_avatar_names_it_even_if_it_is_one_too_many() {
    let squad = "c4 tank earth, d4 tank earth, e4 tank earth, bench1 tank earth";
    let mut player = shopping(squad, "earth any earth", |_| ());
    player.keys("gd4").shows("upgrades d4").lacks("upgrades c4").lacks("upgrades e4");
}

#[test]
fn a_chosen_avatar_stays_chosen_in_the_next_round_only_if_zero_has_bought_for_it() {
    let next_round = |keys: &str| shopping(SQUAD, "fire", |_| ()).keys(keys).keys("<Space> <Enter>").screen();
    assert!(next_round("gd2 0").contains("cards that upgrade d2"));
    assert!(!next_round("gd2").contains("cards that upgrade d2"));
}

#[test]
fn the_avatar_being_built_stays_chosen_wherever_it_is_moved() {
    let squad = "c4 tank earth, a4 archer fire+wind, e2 archer ice";
    for (moves, hex) in [("a", "d2"), ("<Enter> gb1 <Enter>", "b1")] {
        let mut player = shopping(squad, "fire", |_| ());
        player.keys("ga4 0").keys(moves).keys("<Space> <Enter>").shows(&format!("cards that upgrade {hex}"));
    }
}
