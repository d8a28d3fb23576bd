//! Exit statuses and streams, which every command treats alike.

use std::process::Stdio;

use crate::support::{Home, assert_contains};

#[test]
fn wrong_usage_exits_with_2_and_names_the_cause() {
    let cases: [(&[&str], &str); 11] = [
        (&["fly"], "fly"),
        (&["play", "--mode", "arena"], "classic, augments"),
        (&["play", "--daily", "--mode", "augments", "--twist", "none"], "the day's twist"),
        (&["frames", "--twist", "backwards"], "--mode augments has twists"),
        (&["frames", "--mode", "augments", "--twist", "sideways"], "unknown twist \"sideways\""),
        (&["play", "--seed", "x"], "--seed"),
        (&["play", "--daily", "--seed", "1"], "--daily"),
        (&["play", "--difficulty", "brutal"], "easy, normal, hard"),
        (&["frames", "--clock", "0"], "\"off\""),
        (&["frames", "--size", "65535x65535"], "at most"),
        (&["frames", "--keys", "1 <Entr>"], "column 3"),
    ];
    for (arguments, cause) in cases {
        assert_contains(&Home::new().fails(2, arguments), cause);
    }
}

#[test]
fn any_other_failure_exits_with_1_and_one_line() {
    let cases: [(&[&str], &str); 4] = [
        (&["frames", "--keys-file", "missing.txt"], "missing.txt"),
        (&["frames", "--rules", "missing.json"], "missing.json"),
        (&["play"], "needs a terminal"),
        (&[], "needs a terminal"),
    ];
    for (arguments, cause) in cases {
        let message = Home::new().fails(1, arguments);
        assert_contains(&message, cause);
        assert!(message.starts_with("elements: ") && message.lines().count() == 1, "{message}");
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    for arguments in [&["frames"][..], &["rules"], &["rules", "--json"], &["completions", "bash"], &["--help"]] {
        let (home, (reader, writer)) = (Home::new(), std::io::pipe().unwrap());
        drop(reader);
        let output = home.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let (home, full) = (Home::new(), std::fs::File::options().write(true).open("/dev/full").unwrap());
    let output = home.command(&["rules", "--json"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_contains(&String::from_utf8_lossy(&output.stderr), "No space left");
}

#[test]
fn version_help_and_completions_go_to_standard_output() {
    let home = Home::new();
    assert_eq!(home.run(&["--version"]), format!("elements {}\n", env!("CARGO_PKG_VERSION")));
    assert_contains(&home.run(&["--help"]), "Examples:");
    for shell in ["bash", "zsh", "fish"] {
        assert_contains(&home.run(&["completions", shell]), "frames");
    }
}

#[test]
fn a_manual_that_cannot_be_written_is_a_failure() {
    let home = Home::new();
    home.write("taken", "");
    assert_contains(&home.fails(1, &["manual", "taken"]), "cannot write the manual to taken");
}
