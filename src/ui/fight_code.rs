//! A fight's code as a player copies it, with a comment that says which side is theirs.

use super::context::Context;
use super::keymap::Act;
use super::request::Request;
use super::screens::{Page, TextViewer};
use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::combat::Group;
use crate::lab::coach::Matchup;
use crate::rules::Named;

const OWN_SIDE: &str = "# you are group ";

fn comment(matchup: &Matchup) -> String {
    let fingerprint = matchup.rules.fingerprint();
    let is_shipped = fingerprint == matchup.setup.mode.rules().fingerprint();
    let own_rules = if is_shipped { String::new() } else { format!(", under the rules {fingerprint}") };
    format!("{OWN_SIDE}{}{own_rules}", matchup.side.name())
}

/// The side that a copied code's comment names.
pub fn side_of(code: &str) -> Option<Group> {
    Group::parse(code.split_once(OWN_SIDE)?.1.get(..1)?).ok()
}

/// The code to read, with an empty line after it.
pub fn lines(matchup: &Matchup) -> Vec<StyledText> {
    let code = format!("{:#}", matchup.setup);
    code.lines().map(styled::text).chain([styled::dim(comment(matchup)), StyledText::default()]).collect()
}

/// Puts the code on the clipboard, and returns the line that says so.
pub fn send_to_clipboard(matchup: &Matchup, context: &mut Context<'_>) -> StyledText {
    context.ask(Request::Copy(format!("{} {}", matchup.setup, comment(matchup))));
    clipboard_note()
}

pub fn clipboard_note() -> StyledText {
    let words = "Sent to your clipboard, if the terminal allows it; tmux needs `set -g set-clipboard on`.";
    styled::coloured(TextColour::Good, words)
}

/// Copies the code, and shows it for terminals that have no clipboard.
pub fn copy(matchup: &Matchup, context: &mut Context<'_>) -> TextViewer {
    let mut lines = lines(matchup);
    lines.push(send_to_clipboard(matchup, context));
    TextViewer::new(Act::Code, styled::bold(TextColour::Text, "Fight code"), vec![Page::new("Code", lines)])
}
