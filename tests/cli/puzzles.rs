//! `puzzle`, `ranks`, and `play` with a rank or a challenge.

use serde_json::{Value, json};

use crate::support::pty::Terminal;
use crate::support::{Home, assert_contains};
use crate::tools::json_of;

fn keys_for(puzzle: &Value) -> String {
    let keys = |shift: &Value| format!("g{}\rg{}\r", shift["from"].as_str().unwrap(), shift["to"].as_str().unwrap());
    puzzle["solution"].as_array().unwrap().iter().map(keys).collect()
}

#[test]
fn a_solved_puzzle_is_listed_as_such_and_the_next_one_opens() {
    let home = Home::new();
    let first = &json_of(&home, &["puzzle", "--list", "--solutions"])["puzzles"][0];
    assert_eq!(json!([first["number"], first["side"], first["moves"], first["solved"]]), json!([1, "a", 1, false]));
    Terminal::open(&home, &["puzzle"]).wait_for("Puzzle 1 ").send(&keys_for(first)).wait_for("Solved").quit_after("");
    let listed = &json_of(&home, &["puzzle", "--list"])["puzzles"];
    assert_eq!(
        json!([listed[0]["solved"], listed[1]["solved"], listed[0].get("solution")]),
        json!([true, false, null])
    );
    Terminal::open(&home, &["puzzle"]).wait_for("Puzzle 2 ").quit_after("");
    Terminal::open(&home, &["puzzle", "200"]).wait_for("Puzzle 200 ").quit_after("");
    Terminal::open(&home, &["puzzle", "--daily"]).wait_for("YOUR MOVES").quit_after("");
    assert_contains(&home.fails(1, &["puzzle", "0"]), "they go from 1 to");
}

#[test]
fn a_mined_puzzle_is_lost_as_it_stands_and_is_the_same_on_any_number_of_threads() {
    let home = Home::new();
    let mine = |jobs: &str| json_of(&home, &["puzzle", "--generate", "1", "--seed", "4", "--jobs", jobs]);
    let mined = mine("1");
    assert_eq!(mined, mine("2"));
    let odds = json_of(&home, &["fight", mined["puzzles"][0]["code"].as_str().unwrap(), "--runs", "500"]);
    assert!(odds["wins"]["a"].as_u64().unwrap() <= 150, "{odds}");
}

#[test]
fn only_the_first_table_is_open_to_a_new_player() {
    let home = Home::new();
    let ranks = json_of(&home, &["ranks"]);
    let open: Vec<&Value> = ranks["tables"].as_array().unwrap().iter().filter(|table| table["open"] == true).collect();
    assert_eq!(json!([open.len(), open[0]["bots"][6], ranks["rated_games"]]), json!([1, "easy", 0]));
    assert_contains(&home.fails(2, &["play", "--rank", "11"]), "1..=10");
    let mut refused = Terminal::open(&home, &["play", "--rank", "2"]);
    assert!(!refused.exit().success() && refused.text().contains("Table 2 is not open yet"));
    Terminal::open(&home, &["play", "--rank", "1"]).wait_for("Round 1").quit_after("");
    assert_eq!(home.json("save.json")["terms"]["rank"], 1);
}

#[test]
fn a_challenge_from_an_end_screen_starts_that_game_and_a_wrong_one_is_named() {
    let home = Home::new();
    let end =
        home.run(&["frames", "--seed", "31", "--difficulty", "easy", "--keys", &("<Space><Enter>".repeat(30) + "y")]);
    let code =
        end.lines().skip_while(|line| !line.contains("--challenge")).nth(1).unwrap().split_whitespace().nth(1).unwrap();
    Terminal::open(&home, &["play", "--challenge", code]).wait_for("Sender").quit_after("");
    let save = home.json("save.json");
    assert_eq!(json!([save["game"]["seed"], save["terms"]["difficulty"]]), json!([31, "easy"]));
    assert_contains(&home.fails(1, &["play", "--challenge", &code[1..]]), "mistyped");
    home.write("rich.json", r#"{"base": "classic", "economy": {"income": 6}}"#);
    assert_contains(&home.fails(1, &["play", "--challenge", code, "--rules", "rich.json"]), "other rules");
}
