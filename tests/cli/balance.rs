//! `elements balance` and `elements fit`, as far as they go before Ctrl-C. `lab` tests whole runs at a smaller size.

use std::process::{Command, Output, Stdio};

use serde_json::Value;

use crate::support::pty::Terminal;
use crate::support::waiting::eventually;
use crate::support::{Home, assert_contains, succeeds};
use crate::tools::{json_of, words};

/// Runs a command until the folder `found` exists, which it makes once it is ready for signals.
fn interrupted(home: &Home, command: &str) -> Output {
    let child = home.command(&words(command)).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| home.path("found").exists().then_some(())).unwrap();
    succeeds(Command::new("/bin/sh").args(["-c", &format!("kill -s INT {}", child.id())]));
    child.wait_with_output().unwrap()
}

#[test]
fn ctrl_c_ends_a_search_with_a_report_that_says_so() {
    let home = Home::new();
    let output = interrupted(&home, "balance --mode classic --effort full --seed 9 --jobs 1 --out found --json");
    assert!(output.status.success());
    assert_contains(&String::from_utf8_lossy(&output.stderr), "interrupted");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&report["interrupted"], &report["effort"], &report["seed"]), (&true.into(), &"full".into(), &9.into()));

    let page = interrupted(&Home::new(), "balance --jobs 1 --out found").stdout;
    assert_contains(&String::from_utf8_lossy(&page), "The run was interrupted");
}

#[test]
fn a_fit_shows_its_progress_and_on_ctrl_c_prints_a_whole_rule_set() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &["fit", "--jobs", "1"]);
    terminal.wait_for("Fitting traits and combinations").send("\x03");
    terminal.wait_for("\"twists\": {");
}

#[test]
fn mining_a_pack_that_is_stopped_says_so_and_prints_no_pack() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &words("puzzle --generate 5000 --pack --jobs 1"));
    terminal.wait_for("Puzzles checked").send("\x03").wait_for("interrupted before the pack was complete");
    assert!(!terminal.exit().success());
}

#[test]
fn a_calibration_that_is_stopped_says_so_and_prints_whole_ranks() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &words("ranks --calibrate 100000 --mode augments --jobs 1"));
    terminal.wait_for("Augments games").send("\x03");
    terminal.wait_for("]\n  }\n}");
    assert!(terminal.exit().success());
}

#[test]
fn many_fights_show_their_progress_and_on_ctrl_c_report_those_that_are_finished() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &["fight", "a: d4 tank fire; b: d5 wolf", "--runs", "100000000"]);
    terminal.wait_for("/100000000 fights").send("\x03");
    terminal.wait_for("interrupted after").wait_for("a wins");
    assert!(terminal.exit().success());
}

#[test]
fn wrong_usage_and_a_folder_that_cannot_be_made_are_refused_before_the_search() {
    let home = Home::new();
    assert_contains(&home.fails(2, &words("balance --effort ful")), "full");
    assert_contains(&home.fails(2, &words("balance --mode arcade")), "classic");
    home.write("taken", "");
    assert_contains(&home.fails(1, &words("balance --out taken/found")), "cannot create taken/found");
}

#[test]
fn the_balance_pages_are_about_the_shipped_rules() {
    let home = Home::new();
    let classic_page = include_str!("../../docs/balance.md");
    let augments_page = include_str!("../../docs/balance-augments.md");
    for (mode, page) in [("classic", classic_page), ("augments", augments_page)] {
        home.write("rules.json", home.run(&["rules", "--mode", mode, "--json"]));
        let fingerprint = json_of(&home, &words("rules --check rules.json"))["fingerprint"].take();
        assert_contains(page, fingerprint.as_str().unwrap());
    }
}
