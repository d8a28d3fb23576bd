//! `review`, `sandbox` and `play --practice`.

use serde_json::{Value, json};

use crate::reviewing::after_a_game;
use crate::support::pty::Terminal;
use crate::support::{Home, assert_contains};
use crate::tools::json_of;

const LOST: &str = include_str!("../../docs/examples/lost.txt");

fn share_won(home: &Home, code: &str) -> f64 {
    let odds = json_of(home, &["fight", code, "--runs", "1000", "--seed", "900000"]);
    odds["wins"]["a"].as_f64().unwrap() / 1000.0
}

#[track_caller]
fn assert_near(stated: &Value, measured: f64) {
    assert!((stated.as_f64().unwrap() - measured).abs() < 0.08, "{stated} against {measured}");
}

#[test]
fn a_reviews_odds_and_its_move_hold_on_other_dice() {
    let home = Home::new();
    let review = json_of(&home, &["review", LOST]);
    assert_eq!(review["verdict"], "misplaced");
    assert_near(&review["odds"], share_won(&home, LOST));
    let [from, to] = ["from", "to"].map(|end| review["best_move"][end].as_str().unwrap());
    assert_near(&review["best_move"]["odds"], share_won(&home, &LOST.replace(&format!("{from} "), &format!("{to} "))));
    assert_contains(&home.run(&["review", LOST]), &format!("With {from} to {to} it wins"));
}

#[test]
fn each_side_has_its_own_verdict_and_causes() {
    let home = Home::new();
    let code = "a: d4 tank fire; b: d5 tank fire, e5 tank fire";
    let cause = &json_of(&home, &["review", code])["causes"][0];
    assert_eq!(json!([cause["kind"], cause["text"]]), json!(["missing_avatar", "They field 1 more avatar"]));
    assert_near(&cause["odds_without"], 0.5);
    let expected = json!({ "side": "b", "odds": 1.0, "verdict": "won", "best_move": null, "causes": [] });
    assert_eq!(json_of(&home, &["review", code, "--side", "b"]), expected);
}

#[test]
fn a_review_of_nothing_is_refused() {
    let home = Home::new();
    assert_contains(&home.fails(2, &["review"]), "required");
    assert_contains(&home.fails(1, &["review", LOST, "--side", "c"]), "no group c");
    assert_contains(&home.fails(1, &["review", "--game"]), "elements play");
}

#[test]
fn the_last_game_is_reviewed_by_command_and_from_the_history() {
    let (home, replay) = after_a_game();
    let review = json_of(&home, &["review", "--game"]);
    assert_eq!(review, json_of(&home, &["review", "--game", &replay]));
    let rounds = review["rounds"].as_array().unwrap();
    assert_eq!(json!(rounds.len()), json_of(&home, &["history"])["games"][0]["rounds"]);
    assert!(rounds.iter().all(|round| round["verdict"] == "outmatched" && round["odds"] == 0.0));
    assert_eq!(review["decisions"].as_array().unwrap().len(), 3);
    assert_contains(&home.run(&["review", "--game"]), "What cost most");

    let mut terminal = Terminal::open(&home, &[]);
    terminal.wait_for("New game").send("jjjj\r").wait_for("Mean place").send("g").wait_for("WHAT COST MOST");
    terminal.send("\r").wait_for("Instead: ").quit_after("");
}

#[test]
fn the_sandbox_opens_empty_or_with_a_code() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &["sandbox"]);
    terminal.wait_for("0 v 0").send("1gd5123").wait_for("Win 0%").quit_after("");
    assert!(terminal.is_restored() && !home.path("save.json").exists());
    Terminal::open(&home, &["sandbox", LOST]).wait_for("4 v 4").send("s").wait_for("best single move").quit_after("");
    assert_contains(&home.fails(1, &["sandbox", "a: d4 wulf"]), "wolf");
}

#[test]
fn a_practice_game_shows_odds_and_continues_as_one() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &["play", "--practice", "--seed", "7"]);
    terminal.wait_for("Win 0%").send("11w").wait_for("Win 100%").quit_after("");
    Terminal::open(&home, &["play", "--continue"]).wait_for("Practice").wait_for("Win 100%").quit_after("");
}
