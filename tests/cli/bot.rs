//! The example bot of the docs, which also proves that `elements api` answers each line as it comes.

use std::io::{ErrorKind, Write};
use std::process::Command;

use crate::support::{BINARY, Home};

#[test]
fn the_python_bot_plays_a_whole_game_and_prints_its_placement() {
    let (home, script) = (Home::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/bot.py"));
    let output = match Command::new("python3").args([script, BINARY]).env("ELEMENTS_HOME", home.root()).output() {
        // Unlike `eprintln!`, this is not captured, so it shows although the test passes.
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return writeln!(std::io::stderr(), "skipped the example bot: there is no python3").unwrap();
        }
        output => output.unwrap(),
    };
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!((1..=8).any(|place| printed.trim_end() == format!("Placement: {place}")), "{printed}");
}
