//! Fight codes on their way in: as an argument, a file or standard input, and when they are wrong.

use std::fs::File;

use crate::support::{Home, as_people_save, assert_contains, succeeds};

const CODE: &str = "seed: 7\na: d4 tank fire+wind, b2 archer water\nb: d5 tank earth, f8 healer ice, c6 wolf\n";

#[test]
fn a_code_gives_the_same_fight_however_it_is_typed_saved_or_piped() {
    let home = Home::new();
    let expected = home.run(&["fight", CODE, "--trace"]);
    let untidy = "# caf\u{e9}\n\n SEED : 7 ; B:\tC6  Wolf,\n f8 healer ICE, d5\u{a0}tank earth,\nA: b2 archer water, d4 tank Fire + Wind # mine";
    assert_eq!(home.run(&["fight", untidy, "--trace"]), expected);
    for bytes in as_people_save(CODE).into_iter().chain([untidy.into()]) {
        home.write("my fight.txt", bytes);
        assert_eq!(home.run(&["fight", "my fight.txt", "--trace"]), expected);
        let file = File::open(home.path("my fight.txt")).unwrap();
        assert_eq!(succeeds(home.command(&["fight", "-", "--trace"]).stdin(file)), expected);
    }
}

#[test]
fn a_bad_code_gets_its_file_line_word_and_nearest_valid_word_from_every_command() {
    let home = Home::new();
    let cases: [(&str, &[&str]); 7] = [
        ("b: d5 tnak fire", &["\"tnak\"", "\"tank\""]),
        ("b: d5 tank fier", &["\"fier\"", "\"fire\""]),
        ("b: d9 wolf", &["\"d9\"", "did you mean"]),
        ("alies: a+b", &["\"alies\"", "\"allies\""]),
        ("b: d4 wolf", &["\"d4\" holds two units", "nearest free hex"]),
        ("b: d5 tank fire+ice+wind+earth", &["earth"]),
        ("b:", &["side \"b\" is empty"]),
    ];
    for (line, parts) in cases {
        home.write("bad.txt", format!("a: d4 tank fire\r\n\r\n{line}\r\n"));
        for command in
            [&["fight"][..], &["heatmap", "--unit", "d4"], &["explain", "--attacker", "d4", "--target", "d5"]]
        {
            let message = home.fails(1, &[command, &["bad.txt"]].concat());
            ["bad.txt: line 3"].iter().chain(parts).for_each(|part| assert_contains(&message, part));
        }
    }
}

#[test]
fn a_code_may_have_64_kib_and_no_more() {
    let home = Home::new();
    let padded = |length: usize| CODE.to_owned() + &"#".repeat(length - CODE.len());
    home.write("full.txt", padded(65_536));
    assert_eq!(home.run(&["fight", "full.txt"]), home.run(&["fight", CODE]));
    home.write("over.txt", padded(65_537));
    assert_contains(&home.fails(1, &["fight", "over.txt"]), "64 KiB");
    assert_contains(&home.fails(1, &["fight", &padded(65_537)]), "64 KiB");
    let piped = home.command(&["fight", "-"]).stdin(File::open(home.path("over.txt")).unwrap()).output().unwrap();
    assert_contains(&String::from_utf8_lossy(&piped.stderr), "64 KiB");
}

#[test]
fn a_file_that_is_missing_is_named_as_a_file() {
    let home = Home::new();
    for name in ["lost.txt", "my lost fight.txt"] {
        assert_contains(&home.fails(1, &["fight", name]), &format!("cannot read {name}"));
    }
    assert_contains(&home.fails(1, &["fight", "d4 tank fire"]), "needs a label");
}
