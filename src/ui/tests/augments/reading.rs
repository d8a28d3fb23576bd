//! The overview, the codex, and the screens of finished games.

use insta::assert_snapshot;

use super::stage::{holding, key, new_game, player};
use crate::lab::history::{Entry, History};
use crate::rules::{GameMode, Rules};
use crate::ui::tests::debugger::looking_at;
use crate::ui::tests::player::{Player, equip, me};
use crate::ui::tests::records::replay_of;
use crate::ui::{ScreenToOpen, codex};

#[test]
fn one_key_shows_the_twist_the_boss_and_everybodys_augments_in_planning_and_in_a_fight() {
    let mut player = player(&holding(&["vanguard"]));
    assert_snapshot!("overview", player.keys("s").screen());
    player.keys("<Tab>").shows("Beacon. Avatars on c2, a1 deal 60% more.").keys("s").lacks("Rivals in full");
    player.keys("<Space> s").shows("Vanguard. Tanks have 40% more life.");
    Player::with("").keys("s").shows("This game has no augments.");
}

#[test]
fn the_codex_lists_augments_twists_bosses_rare_cards_and_attuning() {
    let mut player = player(&holding(&["purse"]));
    assert_snapshot!("codex_augments", player.keys("t hhh").screen());
    player.keys("l").shows("» Quarry").keys("l").shows("Ogre x1").shows("Takes 20% less.");
    player.keys("5 <End>").shows("It costs 4 gold, and 1 more").shows("3 stars. In 5% of shops from round 50.");
}

#[test]
fn the_codex_names_everything_that_is_shipped() {
    let rules = GameMode::Augments.rules();
    let lines = codex::pages(&rules, None).into_iter().flat_map(|page| page.lines);
    let text: String = lines.map(|line| line.to_string()).collect();
    let augments = rules.augments.list.values().map(|augment| augment.description());
    let twists = rules.twists.list.values().map(|twist| twist.description());
    let powers = rules.bodies().flat_map(|body| &body.powers).map(|power| power.description());
    for description in augments.chain(twists).chain(powers) {
        assert!(text.contains(&description), "{description}");
    }
    assert_eq!(codex::pages(&Rules::shipped(), None).len(), 6);
}

#[test]
fn the_end_screen_and_the_replay_name_the_twist_the_augments_and_the_boss() {
    let mut table = holding(&["vanguard"]);
    let replay = replay_of(table.clone());
    let mut browser = looking_at(ScreenToOpen::Replay(Box::new(replay)));
    browser.shows("Augments, Quarry, seed 7").shows("» Vanguard").shows("▄█▄").keys("jj").shows("You vs The Ogre");

    equip(&mut table, me(), "");
    table.game_mut().edit(me(), |seat, _| seat.life = 1);
    player(&table).keys("<Esc> <Space> <Enter>").shows("Augments, Quarry, normal bots").shows(" Vanguard ─");
}

#[test]
fn the_history_shows_each_games_mode_and_the_chosen_ones_twist_and_augments() {
    let entry = |mode: GameMode, twist: Option<&str>, augments: &[&str]| Entry {
        finished_at: "2026-01-31T12:00:00Z".into(),
        seed: 123_456_789,
        mode,
        twist: twist.map(key),
        difficulty: "normal".into(),
        daily: None,
        placement: 2,
        rounds: 24,
        board: "d4 tank fire+ice".into(),
        augments: augments.iter().copied().map(key).collect(),
        replay: None,
    };
    let games =
        vec![entry(GameMode::Augments, Some("quarry"), &["purse", "beacon"]), entry(GameMode::Classic, None, &[])];
    let mut player = looking_at(ScreenToOpen::History(History::new(games)));
    assert_snapshot!("history", player.screen());
    player.keys("j").lacks("quarry");
}

#[test]
fn where_elements_have_no_counters_no_screen_claims_one() {
    let mut player = player(&new_game(GameMode::Augments.rules().with_twist(Some(key("truce"))).clone()));
    player.keys("<Esc> <Esc> 1").shows("Choose an element").lacks("beats");
    player.keys("<Esc> t <Tab>").shows("These counters are off in this game.");
}
