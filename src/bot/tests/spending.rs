//! Each part of a plan's spending does what it says.

use serde_json::{Value, json};

use super::stage::{Stage, me, plan};
use crate::bot::Policy;
use crate::game::{Card, Command};
use crate::rules::plan::Plan;
use crate::rules::{Difficulty, Element, Gold, Named, Role, Rules, Style};

const SQUAD: &str = "c4 tank earth+fire, d4 tank earth, d2 archer fire";

/// A plan that wants two tanks and an archer, so that no avatar of these tests is of an unwanted role.
fn spending(changes: Value) -> Plan {
    plan(json!({ "spending": changes, "squad": { "tank_share": 67, "healer_share": 0 } }))
}

fn gold_left(life: i32, changes: Value) -> Gold {
    let mut stage = Stage::new(1, 60).with_board(SQUAD);
    stage.game.edit(me(), |seat, _| seat.life = life);
    stage.follow(&spending(changes));
    stage.me().gold
}

#[test]
fn savings_are_kept_until_life_is_in_danger() {
    let saving = json!({ "savings": 40, "danger_life": 30, "buys_bargains": false });
    assert!((40..45).contains(&gold_left(31, saving.clone())));
    assert!(gold_left(30, saving) < 10);
    assert!(gold_left(100, json!({ "savings": 40, "first_saving_round": 2 })) < 10);
}

#[test]
fn bargains_are_bought_even_from_savings() {
    let bought = |buys_bargains: bool| {
        let mut stage = Stage::new(1, 20).with_board(SQUAD);
        stage.follow(&spending(json!({ "savings": 50, "buys_bargains": buys_bargains })));
        20 - stage.me().gold
    };
    assert_eq!((bought(true), bought(false)), (5, 0));
}

#[test]
fn a_level_that_is_due_comes_before_rerolls() {
    let mut eager = Stage::new(1, 20).with_board(SQUAD);
    let commands = eager.follow(&spending(json!({ "level_rounds": [1, 1, 50] })));
    assert_eq!(eager.me().level, 5);
    assert_eq!(commands[0], Command::BuyXp);

    let mut patient = Stage::new(1, 20).with_board(SQUAD);
    let commands = patient.follow(&spending(json!({ "level_rounds": [50] })));
    assert!(commands.contains(&Command::Reroll) && !commands.contains(&Command::BuyXp));
}

#[test]
fn element_cards_are_bought_as_the_plan_allows() {
    // The next upgrade is the Earth tank's second star. Only a later one needs Fire.
    let bought = |rule: &str| {
        let mut stage = Stage::new(1, 4).with_board("c4 tank fire+earth, d4 tank earth, d2 archer fire+earth");
        let card = |element: Element| Some(Card::new(Role::Tank, Some(element)));
        stage.game.edit(me(), |seat, _| seat.shop = [card(Element::Earth), card(Element::Fire), None, None, None]);
        stage.follow(&spending(json!({ "element_cards": rule, "first_reroll_round": 9 })));
        stage.me().bench().iter().map(|piece| piece.avatar.main()).collect::<Vec<_>>()
    };
    assert_eq!(bought("never"), []);
    assert_eq!(bought("next"), [Element::Earth]);
    assert_eq!(bought("any"), [Element::Earth, Element::Fire]);
}

#[test]
fn the_upgrade_order_says_who_is_fed_first() {
    let first_upgraded = |changes: Value| {
        let commands = Stage::new(1, 40).with_board(SQUAD).follow(&spending(changes));
        commands.into_iter().find_map(|command| match command {
            Command::Upgrade { at, .. } => Some(at.to_string()),
            _ => None,
        })
    };
    assert_eq!(first_upgraded(json!({ "upgrade_role": "archer" })).unwrap(), "d2");
    assert_eq!(first_upgraded(json!({ "upgrade_role": "tank" })).unwrap(), "d4");

    let bought_for = |order: &str| {
        let mut stage = Stage::new(1, 1).with_board("c4 tank earth+wind, d4 tank fire, d2 archer fire");
        stage.follow(&spending(json!({ "upgrade_order": order })));
        stage.me().bench()[0].avatar.main()
    };
    assert_eq!(bought_for("fewest_stars"), Element::Fire);
    assert!([Element::Earth, Element::Wind].contains(&bought_for("most_stars")));
}

#[test]
fn neutral_cards_that_it_cannot_pay_for_are_frozen() {
    for freezes in [false, true] {
        let mut stage = Stage::new(1, 1).with_board(SQUAD);
        stage.follow(&spending(json!({ "freezes": freezes })));
        assert_eq!(stage.me().frozen, freezes);
    }
}

#[test]
fn mistakes_cost_cards_and_rerolls() {
    let count = |mistakes: Value, counts: fn(&Command) -> bool| {
        let commands = Stage::new(1, 30).with_board(SQUAD).follow(&plan(json!({ "mistakes": mistakes })));
        commands.iter().filter(|command| counts(command)).count()
    };
    assert_eq!(count(json!({ "most_rerolls": 2 }), |command| *command == Command::Reroll), 2);
    assert_eq!(count(json!({ "overlook_share": 100 }), |command| matches!(command, Command::Buy { .. })), 0);
}

#[test]
fn a_difficulty_and_a_style_lean_on_the_styles_plan() {
    let rules = Rules::edited(|set| {
        let easy = &mut set.bots.difficulties[Difficulty::Easy];
        (easy.savings, easy.level_delay, easy.rerolls) = (7, 3, 4);
        let saver = &mut set.bots.styles[Style::Saver];
        (saver.extra_savings, saver.level_lead, saver.reroll_scale) = (2, 1, 50);
        (saver.spending.savings, saver.spending.level_rounds) = (30, vec![3, 6]);
    });
    let plan = Plan::of(&rules, Style::Saver, Difficulty::Easy);
    assert_eq!((plan.spending.savings, plan.spending.level_rounds, plan.mistakes.most_rerolls), (39, vec![5, 8], 2));
}

#[test]
fn every_difficulty_fills_its_squad_by_the_first_fight_with_a_player() {
    for &difficulty in Difficulty::ALL {
        let mut stage = Stage::new(3, 12).against(&["d4 tank ice"]);
        stage.play(&Policy::Skilled(difficulty));
        assert!(!stage.me().has_board_room(), "{difficulty}");
    }
}

#[test]
fn an_avatar_of_an_unwanted_role_is_not_given_a_star() {
    let upgraded = |healer_share: usize| {
        let mut stage = Stage::new(1, 2).with_board("d4 tank earth+fire, d3 healer fire, d2 archer fire");
        let card = Some(Card::new(Role::Healer, None));
        stage.game.edit(me(), |seat, _| seat.shop = [card, card, None, None, None]);
        let squad = json!({ "tank_share": 33, "healer_share": healer_share });
        stage.follow(&plan(json!({ "squad": squad, "spending": { "upgrade_role": "healer" } })));
        stage.me().upgrades.iter().map(|upgrade| upgrade.before.role).collect::<Vec<_>>()
    };
    assert_eq!(upgraded(33), [Role::Healer]);
    assert_eq!(upgraded(0), [Role::Archer]);
}
