//! The source's layers: each imports only from those below it, and the lower ones are pure.

use std::fs;
use std::path::{Path, PathBuf};

/// From the top down.
const LAYERS: [&str; 13] =
    ["cli", "server", "terminal", "api", "session", "store", "ui", "lab", "table", "bot", "game", "combat", "rules"];

/// The first layer in which something is forbidden, and the paths and words that would be it.
const FORBIDDEN: [(&str, &[&str]); 3] = [
    (
        "ui",
        &["std::io", "std::fs", "std::net", "std::env", "std::process", "std::os", "crossterm", "termina", "rusqlite"],
    ),
    ("ui", &["print", "println", "eprint", "eprintln", "dbg", "Instant", "SystemTime", "sleep", "rand", "tokio"]),
    ("lobby", &["HashMap", "HashSet"]),
];

fn rank(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|&listed| listed == layer)
}

/// Words and single marks, without comments or the insides of strings.
fn tokens(source: &str) -> Vec<&str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        let through = |start: usize, end: &str| rest[start..].find(end).map_or(rest.len(), |at| start + at + end.len());
        let length = match first {
            '/' if rest.starts_with("//") => through(0, "\n"),
            'r' if rest.starts_with("r#\"") => through(3, "\"#"),
            'r' if rest.starts_with("r\"") => through(2, "\""),
            '\'' if rest.starts_with("'\"'") => 3,
            '"' => {
                let mut escaped = false;
                let closes = |letter: char| {
                    let closes = letter == '"' && !escaped;
                    escaped = letter == '\\' && !escaped;
                    closes
                };
                rest[1..].find(closes).map_or(rest.len(), |at| at + 2)
            }
            _ => {
                let length = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()).max(first.len_utf8());
                tokens.extend((first != ':').then_some(&rest[..length]));
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The name that follows a path's root, or each that does in a `{..}` group.
fn children<'a>(after_root: &[&'a str]) -> Vec<&'a str> {
    let (mut names, mut depth) = (Vec::new(), 0);
    for pair in after_root.windows(2) {
        depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        match (depth, pair[0]) {
            (..=0, last) => return [names, vec![last]].concat(),
            (1, "{" | ",") => names.push(pair[1]),
            _ => {}
        }
    }
    names
}

/// What a file at this path under `src` must not do, and does.
fn offences(path: &Path, source: &str) -> Vec<String> {
    let parts: Vec<&str> = path.iter().map(|part| part.to_str().unwrap().trim_end_matches(".rs")).collect();
    let Some(own) = rank(parts[0]) else { return vec![format!("{} is in no layer", parts[0])] };
    // A rule set's own tests have to play whole games by it.
    if parts.contains(&"tests") {
        return Vec::new();
    }
    let (tokens, mut offences) = (tokens(source), Vec::new());
    for (index, &token) in tokens.iter().enumerate() {
        // A layer's name after `super` can only be that layer, unless it is a namesake further in.
        let depth = parts.len() - usize::from(parts.ends_with(&["mod"]));
        let climbs_out = tokens[..=index].iter().rev().take_while(|&&token| token == "super").count() >= depth;
        let names =
            if token == "crate" || token == "std" || climbs_out { children(&tokens[index + 1..]) } else { Vec::new() };
        let above = names.iter().filter(|name| token != "std" && rank(name).is_some_and(|rank| rank < own));
        offences.extend(above.map(|name| format!("imports {name}")));
        let uses = names.iter().map(|name| format!("{token}::{name}")).chain([token.to_owned()]);
        let is_forbidden = |used: &String| {
            FORBIDDEN.iter().any(|(first, words)| Some(own) >= rank(first) && words.contains(&used.as_str()))
        };
        offences.extend(uses.filter(is_forbidden).map(|used| format!("uses {used}")));
    }
    offences
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn no_module_imports_from_above_and_the_lower_layers_are_pure() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files: Vec<PathBuf> = sources(&root).into_iter().filter(|path| *path != root.join("main.rs")).collect();
    assert!(files.len() > LAYERS.len());
    let mut faults = Vec::new();
    for file in files {
        let found = offences(file.strip_prefix(&root).unwrap(), &fs::read_to_string(&file).unwrap());
        faults.extend(found.into_iter().map(|offence| format!("{} {offence}", file.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_check_finds_each_kind_of_offence() {
    let cases = [
        ("game/seat.rs", "use crate::ui::App;", "imports ui"),
        ("game/seat.rs", "use crate::{rules::{Rules, Dice}, bot::Bot};", "imports bot"),
        ("rules/mod.rs", "fn f() { super::combat::run(); }", "imports combat"),
        ("ui/app.rs", "use super::super::host::Session;", "imports host"),
        ("bot/mod.rs", "let quote = ('\"', \"\\\\\", r\"\\\"); crate::lobby::f();", "imports lobby"),
        ("ui/app.rs", "use std::{fmt, fs::File};", "uses std::fs"),
        ("lab/batch.rs", "let start = Instant::now();", "uses Instant"),
        ("combat/fight.rs", "println!(\"x\");", "uses println"),
        ("lobby/mod.rs", "use std::collections::HashMap;", "uses HashMap"),
        ("extra.rs", "", "extra is in no layer"),
    ];
    for (path, source, offence) in cases {
        assert_eq!(offences(Path::new(path), source), [offence], "{source}");
    }
}

#[test]
fn the_check_allows_what_the_layers_allow() {
    let cases = [
        ("rules/tests/extremes.rs", "use crate::lobby::Lobby;"),
        ("host/folder.rs", "use std::fs; use crate::ui::App;"),
        ("ui/screens/mod.rs", "use super::host; use std::collections::HashMap;"),
        ("game/seat.rs", "// crate::ui\nconst TEXT: &str = \"an \\\"Instant\\\" in std::fs\"; pub(crate) fn ui() {}"),
    ];
    for (path, source) in cases {
        assert_eq!(offences(Path::new(path), source), [""; 0], "{source}");
    }
}
