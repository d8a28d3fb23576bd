//! Augments, twists and powers in a fight, and in the debugger.

use std::sync::Arc;

use insta::assert_snapshot;

use super::stage::rules;
use crate::combat::{Fight, Group, Setup};
use crate::rules::{GameMode, Rules};
use crate::ui::narrate::Narrator;
use crate::ui::tests::debugger::looking_at;
use crate::ui::tests::player::Player;
use crate::ui::{LocatedEvent, ScreenToOpen};

const CODE: &str = "twist: quarry; a: c2 archer fire, d4 tank fire; b: d5 tank water+ice+earth, f8 ogre; \
                    augments a: fireworks, beacon; augments b: beacon";

/// The rules have no twist in force, as when a code is given on the command line.
fn debugging(rules: Arc<Rules>, code: &str) -> Player {
    let setup = Setup::read(code, Some(&rules)).unwrap();
    looking_at(ScreenToOpen::Fight { rules, setup })
}

#[test]
fn the_log_has_a_sentence_for_each_kind_of_effect() {
    let rules = rules(None);
    let setup = Setup::read(CODE, Some(&rules)).unwrap();
    let fight = Fight::new(&rules, &setup);
    let narrator = Narrator { fight: &fight, viewer: Some(Group::A) };
    let events = LocatedEvent::locate(&fight, &Fight::record(&rules, &setup).1);
    let log: String = events.iter().map(|located| format!("{}\n", narrator.tell(located))).collect();
    for sentence in [
        "Your Fire archer on c2 draws on Beacon.",
        "Your Fire tank leaps from d4 to ",
        "Their Water tank on d5 feels the twist, Quarry.",
        "Their Water tank is scorched on d5 for ",
        " uses Hide.",
        " gets up again with ",
        " explodes, and hits ",
    ] {
        assert!(log.contains(sentence), "no {sentence:?} in\n{log}");
    }
}

#[test]
fn an_effect_is_named_on_the_board_as_it_first_acts_and_a_leap_leaves_a_trail() {
    let mut player = debugging(rules(None), CODE);
    let captions = |player: &Player| {
        let on_board = |line: &str| line.chars().skip(18).take(46).collect::<String>();
        player.screen().lines().take(18).map(on_board).filter(|line| line.contains("Fireworks")).count()
    };
    player.keys("<Tab> <Space> <wait 1200>");
    assert_eq!(captions(&player), 0);
    assert_snapshot!("leap", player.keys("<wait 600>").screen());
    assert_eq!(captions(&player), 1);
    assert!(player.screen().matches('•').count() > 1);
    assert_eq!(captions(player.keys("<wait 1000>")), 0);
}

#[test]
fn the_debugger_lists_a_units_effects_and_names_them_among_the_terms_of_its_roll() {
    let mut player =
        debugging(rules(None), &CODE.replace("fireworks, ", "").replace("c2 archer fire", "c2 archer fire+wind"));
    player.shows("» Beacon").shows("× Beacon").shows("Twist: Quarry");
    assert_snapshot!(
        "debugger",
        player.keys("<PageDown> <PageDown> <Tab>").shows("◆ Beacon").shows("Beacon +60%").screen()
    );
    player.keys("<Home> w").keys("l").lacks("Your Beacon").keys("kk hh").shows("b4 Quarry: A rock.");
}

#[test]
fn only_rules_that_are_not_shipped_are_called_out_on_the_code_page() {
    let code = "mode: augments; a: d4 tank fire; b: d5 wolf";
    debugging(GameMode::Augments.rules(), code).keys("y").shows("mode: augments").lacks("under the rules");
    debugging(rules(None), code).keys("y").shows("under the rules");
}
