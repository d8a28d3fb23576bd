//! `fight --watch`, `replay` and `history`, in a pseudo-terminal and on a game that was really played.

use std::io::{BufReader, Read, Write};
use std::sync::mpsc;
use std::{fs, thread};

use base64::prelude::{BASE64_STANDARD, Engine};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use serde_json::{Value, json};

use crate::support::pty::Terminal;
use crate::support::waiting::eventually;
use crate::support::{BINARY, Home, assert_contains};
use crate::tools::{edit_rules, json_of};

const CODE: &str = "seed: 7; a: b2 archer water, d4 tank fire; b: d5 tank earth, c6 wolf";

/// A folder with one finished game, which was lost by doing nothing, and the path of its replay.
pub fn after_a_game() -> (Home, String) {
    let home = Home::new();
    edit_rules(&home, |rules| rules["game"]["starting_life"] = 25.into());
    let mut terminal = Terminal::open(&home, &["play", "--seed", "7", "--clock", "off", "--rules", "my.json"]);
    let is_over = |terminal: &Terminal| terminal.text().contains("STANDINGS");
    terminal.wait_for("? help");
    for round in 2.. {
        let names = [format!("Round {round} "), format!("R{round} ")];
        terminal.send(" \r").wait_until("the next round", |terminal| {
            is_over(terminal) || names.iter().any(|name| terminal.text().starts_with(name))
        });
        if is_over(&terminal) {
            break;
        }
    }
    terminal.quit_after("");
    let replay = fs::read_dir(home.path("replays")).unwrap().next().unwrap().unwrap();
    (home, format!("replays/{}", replay.file_name().to_str().unwrap()))
}

/// The bytes that reach a terminal, which an emulator would swallow, when `keys` are pressed between two words.
fn raw_output(home: &Home, arguments: &[&str], first: &str, keys: &str, last: &str) -> String {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(BINARY);
    command.args(arguments);
    command.env_clear();
    command.env("TERM", "xterm-256color");
    command.env("ELEMENTS_HOME", home.root());
    command.cwd(home.root());
    let mut child = pair.slave.spawn_command(command).unwrap();
    let (reader, mut writer) = (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
    let ((sender, inbox), mut bytes) = (mpsc::channel(), Vec::new());
    thread::spawn(move || BufReader::new(reader).bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte)));
    let mut wait_for = |word: &str| {
        eventually(|| {
            bytes.extend(inbox.try_iter());
            Some(String::from_utf8_lossy(&bytes).into_owned()).filter(|output| output.contains(word))
        })
    };
    let output = wait_for(first).and_then(|_| writer.write_all(keys.as_bytes()).ok()).and_then(|()| wait_for(last));
    child.kill().unwrap();
    child.wait().unwrap();
    output.unwrap_or_else(|| panic!("waited in vain: {}", String::from_utf8_lossy(&bytes)))
}

#[test]
fn a_watched_fight_steps_plays_works_out_odds_and_restores_the_terminal() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &["fight", CODE, "--watch"]);
    terminal.wait_for("Debugger").send("xxx").wait_for("0.15 s").send("w").wait_for("over 300 fights");
    terminal.send(" ").wait_until("it to play", |terminal| !terminal.text().contains("Paused")).quit_after("");
    assert!(terminal.is_restored() && !home.path("save.json").exists());
}

#[test]
fn y_sends_the_code_to_the_clipboard_with_osc_52() {
    let home = Home::new();
    let output = raw_output(&home, &["fight", CODE, "--watch"], "Debugger", "y", "\x07");
    let payload = output.split_once("\x1b]52;c;").unwrap().1.split_once('\x07').unwrap().0;
    let copied = String::from_utf8(BASE64_STANDARD.decode(payload).unwrap()).unwrap();
    assert_eq!(home.run(&["fight", &copied, "--trace"]), home.run(&["fight", CODE, "--trace"]));
}

#[test]
fn the_last_game_is_browsed_and_the_titles_history_leads_to_it() {
    let (home, _) = after_a_game();
    let mut terminal = Terminal::open(&home, &["replay"]);
    terminal.wait_for("Replay").wait_for("seed 7").send("j").wait_for("Round 2").send("\r").wait_for("Debugger");
    terminal.quit_after("");
    assert!(terminal.is_restored());
    let mut terminal = Terminal::open(&home, &[]);
    terminal.wait_for("New game").send("jjjj\r").wait_for("Mean place").send("\r").wait_for("ROUNDS").quit_after("");
}

#[test]
fn history_lists_the_game_with_its_statistics() {
    let (home, replay) = after_a_game();
    let history = json_of(&home, &["history"]);
    let (game, all) = (&history["games"][0], &history["statistics"]);
    assert_eq!(json!([game["seed"], game["placement"], game["difficulty"]]), json!([7, 8, "normal"]));
    assert_eq!(json!([all["games"], all["mean_placement"], all["best_placement"]]), json!([1, 8.0, 8]));
    assert_eq!(game["replay"], replay["replays/".len()..]);
    assert_contains(&home.run(&["history"]), "8.00   8th");
}

#[test]
fn verify_passes_an_honest_record_and_names_what_is_wrong_with_any_other() {
    let (home, replay) = after_a_game();
    assert_contains(&home.run(&["replay", "--verify"]), "rounds play as recorded");
    let fault = |edit: &dyn Fn(&mut Value)| {
        let mut record = home.json(&replay);
        edit(&mut record);
        home.write("other.json", record.to_string());
        home.fails(1, &["replay", "other.json", "--verify"])
    };
    let tamper = |record: &mut Value| (2..4).for_each(|round| record["rounds"][round]["fights"][0]["ticks"] = 1.into());
    assert_contains(&fault(&tamper), "other.json: round 3 differs");
    let older = |record: &mut Value| {
        tamper(record);
        record["rounds"][1]["engine_revision"] = 0.into();
    };
    assert_contains(&fault(&older), "from engine revision 0");
    assert_contains(&fault(&|record| record["version"] = 99.into()), "newer version");
    assert_contains(&fault(&|record| record["rounds"] = json!([])), "damaged");
}

#[test]
fn without_a_record_replay_says_how_to_make_one() {
    assert_contains(&Home::new().fails(1, &["replay"]), "elements play");
}

#[test]
fn a_piped_code_is_watched_with_keys_from_the_terminal() {
    let home = Home::new();
    home.write("code.txt", CODE);
    let mut terminal = Terminal::shell(&home, r#"cat code.txt | "$0" fight - --watch"#);
    terminal.wait_for("Debugger").send("xxx").wait_for("0.15 s").quit_after("");
    assert!(terminal.is_restored());
}
