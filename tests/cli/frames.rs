//! Every screen, through `elements frames`.

use insta::assert_snapshot;

use crate::support::{Home, as_people_save, assert_contains, succeeds};

const SQUAD: &str = "11 w 21 w 35 w 42";
const FIGHT: &str = "11 w 21 w 35 w 42 <Space> <wait 1200>";

/// Each screen's name, the keys that lead to it, and words that prove that they did. No seed means the title screen.
fn screens() -> Vec<(&'static str, Option<&'static str>, String, &'static str)> {
    let title = |name, keys: &str, proof| (name, None, keys.to_owned(), proof);
    let game = |name, keys: &str, proof| (name, Some("7"), keys.to_owned(), proof);
    vec![
        title("title", "", "New game"),
        title("settings", "jjj <Enter>", "Reduced motion"),
        title("how_to_play", "?", "Basics"),
        title("replace_game", "<Enter> p kk <Enter> j <Enter>", "would be lost"),
        title("sandbox", "kkk <Enter> j <Enter> 1 2 gd5 5 r", "Sandbox"),
        title("practice", "kkk <Enter> <Enter> 11 w", "Win 100%"),
        title("more", "kkk <Enter>", "Challenge"),
        title("ranks", "jjjjj <Enter>", "Ranked tables"),
        title("puzzles", "jjjjjj <Enter>", "Tanks go first"),
        title("puzzle", "jjjjjj <Enter> <Enter>", "YOUR MOVES"),
        game("planning", &format!("{SQUAD} gd2"), "BENCH 1/9"),
        game("element_dialog", "11 w 2", "Choose an element"),
        game("wizard_element", "11 w 21 31 41 u", "[1 Element]"),
        game("wizard_consume", "11 w 21 31 41 u 3", "[2 Consume]"),
        game("wizard_review", "11 w 21 31 41 u 3 <Enter>", "[3 Review]"),
        game("scouting", &format!("{SQUAD} <Tab>"), "THEIR TRAITS"),
        game("sheet", &format!("{SQUAD} i"), "Strong against"),
        game("codex", "t", "Combinations"),
        game("log", &format!("{SQUAD} m"), "Messages"),
        game("help", "11 ?", "Reroll the shop"),
        game("beginners_help", "?", "[Basics]"),
        game("pause", "p", "Paused"),
        game("fight", FIGHT, "Enter skip"),
        game("recap", &format!("{FIGHT} <Enter>"), "Left standing"),
        game("spectating", &format!("{} s", defeat()), "Spectating"),
        game("end", &defeat(), "STANDINGS"),
        game("game_review", &format!("{} g", defeat()), "WHAT COST MOST"),
        game("sharing", &format!("{} y", defeat()), "--challenge"),
        game("too_small", "<size 40x8>", "needs 80x23"),
    ]
}

/// One avatar, and then no more moves: no rule set lets that win.
fn defeat() -> String {
    format!("11 w {}", "<Space><Enter>".repeat(60))
}

fn frames(seed: Option<&str>, keys: &str, options: &[&str], environment: &[(&str, &str)]) -> String {
    let home = Home::new();
    let mut command = home.command(&["frames", "--keys", keys]);
    command.args(seed.into_iter().flat_map(|seed| ["--seed", seed])).args(options).envs(environment.iter().copied());
    succeeds(&mut command)
}

/// The parameters of each style sequence.
fn styles(ansi: &str) -> Vec<&str> {
    ansi.split("\x1b[").skip(1).map(|rest| rest.split_once('m').unwrap().0).collect()
}

#[test]
fn every_screen_at_80x24() {
    for (name, seed, keys, proof) in screens() {
        let frame = frames(seed, &keys, &[], &[]);
        assert_contains(&frame, proof);
        assert_snapshot!(name, frame);
    }
}

#[test]
fn planning_fight_and_end_at_larger_sizes() {
    for (name, seed, keys, proof) in
        screens().into_iter().filter(|screen| ["planning", "fight", "end"].contains(&screen.0))
    {
        for (size, rows) in [("120x36", 36), ("200x60", 60)] {
            let frame = frames(seed, &keys, &["--size", size], &[]);
            assert_contains(&frame, proof);
            assert_eq!(frame.lines().count(), rows);
            assert_snapshot!(format!("{name}_{size}"), frame);
        }
    }
}

#[test]
fn planning_and_fight_in_ascii() {
    assert_snapshot!("planning_ascii", frames(Some("7"), &format!("{SQUAD} gd2"), &["--ascii"], &[]));
    assert_snapshot!("fight_ascii", frames(Some("7"), FIGHT, &["--ascii"], &[]));
}

#[test]
fn with_ascii_every_byte_is_ascii_on_every_screen_in_every_format() {
    for (name, seed, keys, _) in screens() {
        let keys = format!("{keys} <snap> <size 120x36> <snap> <size 200x60>");
        for format in ["text", "ansi", "svg"] {
            let output = frames(seed, &keys, &["--ascii", "--format", format, "--name", "Zoë 字"], &[]);
            assert!(output.is_ascii(), "{name} as {format}");
        }
    }
}

#[test]
fn every_glyph_has_an_ascii_stand_in() {
    for (name, seed, keys, _) in screens() {
        let keys = format!("{keys} <snap> <size 120x36> <snap> <size 200x60>");
        let [unicode, ascii] = [&[][..], &["--ascii"]].map(|options| frames(seed, &keys, options, &[]));
        assert_eq!(ascii.matches('?').count(), unicode.matches('?').count(), "{name}:\n{ascii}");
    }
}

#[test]
fn a_locale_that_is_not_utf_8_selects_ascii() {
    assert!(frames(None, "", &[], &[("LANG", "en_GB.ISO-8859-1")]).is_ascii());
    assert!(frames(None, "", &[], &[("LANG", "en_GB.UTF-8"), ("LC_ALL", "C")]).is_ascii());
    assert!(!frames(None, "", &[], &[("LANG", "en_GB.utf8")]).is_ascii());
}

#[test]
fn without_colour_no_screen_has_a_colour_code() {
    for (name, seed, keys, _) in screens() {
        let output = frames(seed, &keys, &["--format", "ansi"], &[("NO_COLOR", "1"), ("COLORTERM", "truecolor")]);
        let codes: Vec<&str> = styles(&output).into_iter().flat_map(|style| style.split(';')).collect();
        assert!(codes.contains(&"1"), "{name} keeps its bold");
        assert!(codes.iter().all(|code| ["0", "1", "4", "22", "24"].contains(code)), "{name}: {codes:?}");
    }
}

#[test]
fn the_environment_chooses_the_colours_and_the_option_overrides_it() {
    let ansi = |depth: &str, environment: &[(&str, &str)]| {
        frames(Some("7"), "", &["--format", "ansi", "--color", depth], environment)
    };
    let cases = [
        ("truecolor", "COLORTERM", "24bit"),
        ("256", "TERM", "xterm-256color"),
        ("16", "TERM", "xterm"),
        ("none", "NO_COLOR", "1"),
    ];
    for (depth, name, value) in cases {
        assert_eq!(ansi("auto", &[(name, value)]), ansi(depth, &[("NO_COLOR", "1")]), "{depth}");
    }
}

#[test]
fn colours_and_styles_at_each_depth() {
    let themes = [("truecolor", "15;0"), ("256", "15;0"), ("16", "15;0"), ("none", "15;0"), ("truecolor", "0;15")];
    for (depth, background) in themes {
        let options = ["--format", "ansi", "--color", depth];
        let frame = frames(Some("7"), &format!("{SQUAD} gd2"), &options, &[("COLORFGBG", background)]);
        let rows: Vec<&str> = frame.lines().collect();
        // The top bar, the row with the cursor, the bench and the shop's first row, with one run of a style to a line.
        let runs = [0, 14, 18, 19]
            .map(|row| rows[row].replace("\x1b[", "\n  ␛[").lines().map(|run| format!("{run}¦\n")).collect::<String>());
        let shade = if background == "0;15" { "light" } else { "dark" };
        assert_snapshot!(format!("styles_{depth}_{shade}"), runs.concat());
    }
}

#[test]
fn svg_escapes_what_xml_reserves() {
    let svg = frames(Some("7"), "", &["--format", "svg", "--name", "<&>"], &[]);
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    [">&lt;<", ">&amp;<", ">&gt;<"].iter().for_each(|entity| assert_contains(&svg, entity));
}

#[test]
fn each_snap_prints_a_frame_before_the_last() {
    let frame = |keys: &str| frames(Some("7"), keys, &[], &[]);
    assert_eq!(frame("<snap> d <snap> f"), [frame(""), frame("d"), frame("df")].concat());
}

#[test]
fn a_script_file_gives_the_same_frames_however_it_was_saved() {
    let (home, script) = (Home::new(), "1 1 w\n<SPACE>\n  <wait 2000>\n");
    for file in as_people_save(script) {
        home.write("keys.txt", file);
        assert_eq!(
            home.run(&["frames", "--seed", "7", "--keys-file", "keys.txt"]),
            frames(Some("7"), script, &[], &[])
        );
    }
}

#[test]
fn frames_neither_reads_nor_writes_stored_files() {
    let home = Home::new();
    home.write("settings.json", r#"{"glyphs": "ascii"}"#);
    let keys = format!("o {}", defeat());
    assert_eq!(home.run(&["frames", "--seed", "7", "--keys", &keys]), frames(Some("7"), &keys, &[], &[]));
    assert_eq!(std::fs::read_dir(home.root()).unwrap().count(), 1);
    assert_eq!(home.read("settings.json"), r#"{"glyphs": "ascii"}"#);
}

#[test]
fn the_mode_and_the_twist_come_from_the_command_line_and_a_rule_file_outranks_the_mode() {
    let home = Home::new();
    let frames = |options: &[&str]| home.run(&[&["frames", "--seed", "7"], options].concat());
    assert!(frames(&["--mode", "augments"]).contains("This game's twist"));
    let without_twist = frames(&["--mode", "augments", "--twist", "none", "--keys", "s"]);
    assert!(without_twist.contains("[This game]") && !without_twist.contains("This game's twist"));

    home.write(
        "own.json",
        r#"{ "base": "augments", "twists": { "list": { "calm": { "name": "Calm", "text": "Nothing." } } } }"#,
    );
    assert!(frames(&["--rules", "own.json", "--twist", "calm"]).contains("CALM"));
    home.write("classic.json", r#"{ "base": "classic" }"#);
    assert_eq!(frames(&["--mode", "augments", "--rules", "classic.json", "--twist", "none"]), frames(&[]));
}
