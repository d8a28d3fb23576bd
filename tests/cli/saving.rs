//! Nothing is lost: not to a kill, a full disk, a damaged file or a second copy.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

use crate::support::pty::Terminal;
use crate::support::waiting::eventually;
use crate::support::{Home, assert_contains};

/// Seed 7 puts the player in the last seat.
fn seat(save: &mut Value) -> &mut Value {
    &mut save["game"]["seats"][7]
}

fn avatars(home: &Home) -> usize {
    seat(&mut home.json("save.json"))["pieces"].as_array().unwrap().len()
}

/// A folder whose save and previous save both hold two avatars in round 2.
fn played() -> Home {
    let home = Home::new();
    Terminal::new_game(&home).quit_after("11w22w \r");
    Terminal::resume(&home).quit_after("f");
    fs::copy(home.path("save.json"), home.path("copy")).unwrap();
    fs::rename(home.path("copy"), home.path("save.previous.json")).unwrap();
    home
}

/// The words inside a notice, wherever its lines break.
fn prose(terminal: &Terminal) -> String {
    let text = terminal.text();
    let inside = text.lines().map(|line| line.chars().skip(7).take(66).collect::<String>());
    inside.collect::<Vec<String>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn after_sigkill_at_200_seeded_moments_the_save_always_loads_and_never_goes_back() {
    const MOVES: [&str; 8] = ["d", "f", "x", "1\r", "2\r", "a", "w", "e"];
    // Each game is short enough that nobody can be out of it.
    for game in 0..20 {
        let (home, mut dice, mut reached) = (Home::new(), ChaCha8Rng::seed_from_u64(game), 1);
        Terminal::new_game(&home).quit_after("11w");
        for kill in 0..10 {
            let mut terminal = Terminal::resume(&home);
            let moves: String = (0..6).map(|_| MOVES[dice.next_u32() as usize % MOVES.len()]).collect();
            terminal.send(&moves).send(["", " ", "", " \r", ""][kill % 5]);
            // This pause only chooses the moment.
            std::thread::sleep(Duration::from_micros(dice.next_u64() % 8000));
            assert!(terminal.signal("KILL").exit().signal().is_some());
            let round = home.json("save.json")["game"]["round"].as_u64().unwrap();
            assert!(round >= reached, "game {game}, kill {kill}");
            reached = round;
        }
        Terminal::resume(&home).quit_after("");
        let mut names: Vec<_> = fs::read_dir(home.root()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        names.retain(|name| name.to_string_lossy().contains("save"));
        names.sort();
        assert_eq!(names, ["save.json", "save.previous.json"], "game {game} leaves nothing damaged or half written");
    }
}

#[test]
fn a_command_reaches_the_disk_without_waiting_for_another() {
    let home = Home::new();
    let mut terminal = Terminal::new_game(&home);
    terminal.send("1122").wait_until("the save", |_| home.path("save.json").exists() && avatars(&home) == 2);
    terminal.signal("KILL").exit();
    Terminal::resume(&home).wait_for("BENCH 2/9");
}

#[test]
fn sighup_sigterm_and_a_closed_terminal_lose_nothing_and_end_the_process() {
    for way_out in [Some("HUP"), Some("TERM"), None] {
        let home = Home::new();
        let mut terminal = Terminal::new_game(&home);
        terminal.send("o112233").wait_for("BENCH 3/9");
        let status = match way_out {
            Some(signal) => terminal.signal(signal).exit(),
            None => terminal.hang_up().exit(),
        };
        assert!(status.success(), "{way_out:?}: {status}");
        assert_eq!((avatars(&home), &home.json("settings.json")["turned"]), (3, &Value::Bool(true)), "{way_out:?}");
    }
}

/// Runs a line of shell under which nothing can be written.
fn assert_play_goes_on_unsaved(home: &Home, line: &str) {
    let saved = home.read("save.json");
    let mut terminal = Terminal::shell(home, line);
    terminal
        .wait_for("Round 2 ")
        .send("f")
        .wait_for("Not saved")
        .send(" \r")
        .wait_for("Round 3 ")
        .wait_for("Not saved");
    terminal.quit_after("");
    assert_contains(&terminal.text(), "Not saved");
    assert!(home.read("save.json") == saved);
}

#[test]
fn on_a_full_disk_play_goes_on_with_a_warning_and_the_save_stays_whole() {
    // The first write races with start-up, so one try would prove little.
    let home = played();
    for _ in 0..10 {
        assert_play_goes_on_unsaved(&home, r#"ulimit -f 1 && exec "$0" play --continue"#);
    }
}

#[test]
fn in_a_read_only_folder_play_goes_on_with_a_warning_and_the_save_stays_whole() {
    let home = played();
    fs::set_permissions(home.root(), Permissions::from_mode(0o555)).unwrap();
    // Root ignores permissions unless it gives up that right.
    let is_root = fs::write(home.path("probe"), "").is_ok();
    let prefix = if is_root { "setpriv --bounding-set=-dac_override --inh-caps=-dac_override" } else { "" };
    assert_play_goes_on_unsaved(&home, &format!(r#"exec {prefix} "$0" play --continue"#));
    fs::set_permissions(home.root(), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn the_warning_ends_and_the_game_is_saved_once_the_folder_can_be_written() {
    let home = Home::new();
    home.write("blocked", "a file where the folder should be");
    let mut terminal = Terminal::shell(&home, r#"ELEMENTS_HOME=blocked exec "$0" play --clock off"#);
    terminal.wait_for("Not saved");
    fs::remove_file(home.path("blocked")).unwrap();
    terminal.send("11").wait_for("Bought").quit_after("");
    assert_eq!(home.json("blocked/save.json")["game"]["round"], 1);
}

#[test]
fn a_damaged_save_is_named_and_kept_aside_and_the_previous_one_is_offered() {
    let home = played();
    let good = home.read("save.json");
    let edited = |edit: fn(&mut Value)| {
        let mut save: Value = serde_json::from_str(&good).unwrap();
        edit(&mut save);
        save.to_string().into_bytes()
    };
    let cases: [(Vec<u8>, &str); 7] = [
        (good.as_bytes()[..good.len() / 2].into(), "EOF"),
        (Vec::new(), "EOF"),
        (vec![0; 4096], "damaged"),
        (b"{\"version\": 1, \xff".into(), "not UTF-8"),
        (edited(|save| seat(save)["gold"] = "lots".into()), "gold"),
        (edited(|save| save["game"]["pool"]["fire"] = 1000.into()), "the pool does not add up"),
        (edited(|save| seat(save)["pieces"][1]["at"] = seat(save)["pieces"][0]["at"].clone()), "two avatars on"),
    ];
    for (number, (damaged, cause)) in (1..).zip(cases) {
        home.write("save.json", &damaged);
        let mut terminal = Terminal::open(&home, &["play", "--continue"]);
        terminal.wait_for("The save cannot be used").wait_for("Esc close");
        assert_contains(&prose(&terminal), cause);
        assert_contains(&prose(&terminal), "previous good save, from round 2");
        terminal.send("\r").wait_for("» Continue").send("\r").wait_for("Round 2 ").quit_after("");
        assert!(fs::read(home.path(&format!("save.damaged-{number}.json"))).unwrap() == damaged, "{cause}");
        assert!(home.read("save.json") == good, "{cause}");
    }
}

#[test]
fn with_no_good_save_to_offer_a_new_game_is_still_saved() {
    let home = Home::new();
    home.write("save.json", "{");
    let mut terminal = Terminal::open(&home, &["play", "--seed", "7", "--clock", "off"]);
    terminal.wait_for("no earlier save").quit_after("\r11");
    assert_eq!((avatars(&home), home.read("save.damaged-1.json")), (1, "{".into()));
}

#[test]
fn a_save_from_a_newer_version_is_refused_and_left_untouched() {
    let (home, newer) = (Home::new(), r#"{"format": "elements-save", "version": 999, "unheard_of": []}"#);
    home.write("save.json", newer);
    let mut terminal = Terminal::open(&home, &["play", "--clock", "off"]);
    terminal.wait_for("The save cannot be used").wait_for("Esc close");
    assert_contains(&prose(&terminal), "newer version");
    terminal.send("\r11").wait_for("BENCH 1/9").wait_for("Not saved");
    terminal.send(&format!("e{}", " \r".repeat(40))).wait_for("STANDINGS").quit_after("");
    assert_eq!(home.read("save.json"), newer);
}

#[test]
fn mistaken_settings_are_named_and_survive_a_change_in_the_game() {
    let (home, mistaken) = (Home::new(), r#"{"volume": 40, "keys": {"reroll": "e"}}"#);
    home.write("settings.json", mistaken);
    let mut terminal = Terminal::open(&home, &["play", "--seed", "7", "--clock", "off"]);
    terminal.wait_for("The settings have a mistake").wait_for("Esc close");
    assert_contains(&prose(&terminal), r#""reroll" and "sell""#);
    terminal.quit_after("\ro11");
    assert_eq!((home.read("settings.json"), avatars(&home)), (mistaken.into(), 1));
}

#[test]
fn a_second_copy_says_so_and_cannot_overwrite_the_first_ones_save() {
    let home = Home::new();
    let mut first = Terminal::new_game(&home);
    first.send("11");
    eventually(|| (home.path("save.json").exists() && avatars(&home) == 1).then_some(())).unwrap();
    let saved = home.read("save.json");

    let mut second = Terminal::open(&home, &["play", "--seed", "8", "--clock", "off"]);
    second.wait_for("another copy of Elements").send(&" \r".repeat(40)).wait_for("STANDINGS").quit_after("");
    let mut third = Terminal::open(&home, &["play", "--continue"]);
    assert_eq!(third.exit().exit_code(), 1);
    assert_contains(&third.text(), "another copy of Elements");
    assert!(home.read("save.json") == saved);

    first.quit_after("22");
    assert_eq!(avatars(&home), 2);
}
