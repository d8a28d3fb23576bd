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

/// Whether its rules are those that the game ships for its mode, so that its code alone is enough to fight it again.
pub(super) fn has_shipped_rules(matchup: &Matchup) -> bool {
    matchup.rules.fingerprint() == matchup.setup.mode.rules().fingerprint()
}

fn comment(matchup: &Matchup) -> String {
    let side = matchup.side.name();
    if has_shipped_rules(matchup) {
        format!("{OWN_SIDE}{side}")
    } else {
        format!("{OWN_SIDE}{side}, under the rules {}", matchup.rules.fingerprint())
    }
}

/// The side that a copied code's comment names.
pub fn side_of(code: &str) -> Option<Group> {
    let (_, after_comment) = code.split_once(OWN_SIDE)?;
    Group::parse(after_comment.get(..1)?).ok()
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
