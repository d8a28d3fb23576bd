//! The example bots of the docs, which also prove that `elements api` answers each line as it comes.

use std::collections::BTreeSet;
use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{BINARY, Home};

/// What an example prints, or None where there is no Python.
fn run_example(name: &str, arguments: &[&str]) -> Option<String> {
    let home = Home::new();
    let script = format!("{}/docs/examples/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut command = Command::new("python3");
    command.args(["-B", &script, BINARY]).args(arguments).env("ELEMENTS_HOME", home.root());
    let output = match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            // Unlike `eprintln!`, this is not captured, so it shows although the test passes.
            std::io::stderr().write_all(format!("skipped {name}: there is no python3\n").as_bytes()).unwrap();
            return None;
        }
        output => output.unwrap(),
    };
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8(output.stdout).unwrap())
}

/// The one JSON document that a command prints for this input.
fn json_from(arguments: &[&str], input: &str) -> Value {
    let home = Home::new();
    let mut command = Command::new(BINARY);
    command.args(arguments).env("ELEMENTS_HOME", home.root()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn the_python_bot_plays_a_whole_game_of_either_mode_and_prints_its_placement() {
    for arguments in [&[][..], &["1", "augments"]] {
        let Some(printed) = run_example("bot.py", arguments) else { return };
        assert!((1..=8).any(|place| printed.trim_end() == format!("Placement: {place}")), "{printed}");
    }
}

#[test]
fn four_python_bots_at_one_table_end_in_four_places() {
    let Some(printed) = run_example("table.py", &[]) else { return };
    let place = |(seat, line): (usize, &str)| line.strip_prefix(&format!("Seat {seat}: "))?.parse::<u8>().ok();
    let places: BTreeSet<u8> = printed.lines().enumerate().filter_map(place).collect();
    assert_eq!(places.len(), 4, "{printed}");
}

#[test]
fn the_api_gives_the_same_rules_and_odds_as_the_commands() {
    assert_eq!(json_from(&["api"], r#"{"op":"rules"}"#)["rules"], json_from(&["rules", "--json"], ""));

    let code = "seed: 3; a: d4 tank fire; b: d5 tank fire; c: a8 wolf";
    let mut expected = json_from(&["fight", code, "--runs", "30", "--json"], "");
    expected["ok"] = true.into();
    assert_eq!(json_from(&["api"], &json!({ "op": "odds", "code": code, "runs": 30 }).to_string()), expected);
}
