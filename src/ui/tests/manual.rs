//! The manual's generated tables are current. `UPDATE_DOCS=1 cargo test manual` rewrites them.

use std::path::Path;

use crate::rules::{Named, Rules};
use crate::ui::codex;
use crate::ui::keymap::{self, Keymap, Mode};
use crate::ui::styled::StyledText;

const START: &str = "<!-- generated -->\n";
const END: &str = "<!-- end -->";

#[track_caller]
fn assert_current(page: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
    let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (before, rest) = text.split_once(START).unwrap();
    let (written, after) = rest.split_once(END).unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, [before, START, generated, END, after].concat()).unwrap();
    }
    assert_eq!(written, generated, "docs/{page} is out of date; run UPDATE_DOCS=1 cargo test manual");
}

/// A run of labelled lines becomes a table, and any other line a paragraph.
fn markdown(lines: &[StyledText]) -> String {
    let block = |run: &[StyledText]| match run[0].columns() {
        Some(_) => {
            let rows =
                run.iter().filter_map(StyledText::columns).map(|(label, rest)| format!("| {label} | {rest} |\n"));
            format!("| | |\n| --- | --- |\n{}\n", rows.collect::<String>())
        }
        None => run.iter().filter(|line| !line.is_empty()).map(|line| format!("{line}\n\n")).collect(),
    };
    lines.chunk_by(|a, b| a.columns().is_some() == b.columns().is_some()).map(block).collect()
}

#[test]
fn the_rules_page_has_the_shipped_numbers() {
    let pages = codex::pages(&Rules::shipped(), None).into_iter();
    assert_current(
        "rules.md",
        &pages.map(|page| format!("### {}\n\n{}", page.title, markdown(&page.lines))).collect::<String>(),
    );
}

#[test]
fn the_playing_page_has_every_key() {
    let table = |&mode: &Mode| {
        let rows = keymap::help(mode).into_iter().map(|line| {
            let names: Vec<&str> = line.acts.iter().map(|act| act.name()).collect();
            format!("| `{}` | {} | {} |\n", Keymap::default().all_labels(&line.acts), line.text, names.join(", "))
        });
        format!(
            "### {mode}\n\n| Key | Does | Name in the settings |\n| --- | --- | --- |\n{}\n",
            rows.collect::<String>()
        )
    };
    assert_current("keys.md", &Mode::ALL.iter().map(table).collect::<String>());
}
