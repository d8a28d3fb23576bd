//! The single rows: the top bar, the message line and the key bar.

use std::fmt::Display;

use compact_str::{CompactString, ToCompactString};
use ratatui::layout::Rect;

use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::UiState;
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

/// Draws facts at the left and `right` at the right. Each fact has a long and a short wording, and they are
/// shortened from the last to the first until all fit.
pub fn top(canvas: &mut Canvas<'_>, area: Rect, facts: &[[StyledText; 2]], right: &StyledText) {
    let line = |long_facts: usize, gap: &str| {
        let long = facts[..long_facts].iter().map(|[long, _]| long.clone());
        let short = facts[long_facts..].iter().map(|[_, short]| short.clone());
        styled::join(long.chain(short), gap)
    };
    let room = area.width.saturating_sub(right.width() + 1);
    let widely_spaced = ["     ", "   "].into_iter().map(|gap| line(facts.len(), gap));
    let shortened = (0..=facts.len()).rev().map(|long_facts| line(long_facts, "  "));
    let left = styled::first_fit(room, widely_spaced.chain(shortened));
    canvas.clear(area, Tint::Panel);
    canvas.line(area, &left.fit(room).spread(right.clone(), area.width));
}

/// The newest messages that fit, or else `fallback`. A lasting warning always shows, if only in brief. Returns the
/// columns that it took.
pub fn message(canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, fallback: Option<StyledText>) -> u16 {
    let current = &ui.notices.current;
    let newest = (0..current.len()).map(|skipped| styled::join(current[skipped..].iter().cloned(), " "));
    let line = match &ui.host.warning {
        Some(warning) if current.is_empty() => styled::bold(TextColour::Bad, warning),
        Some(warning) => {
            let first_clause = warning.split([':', '.']).next().unwrap_or_default();
            let gist = styled::bold(TextColour::Bad, format!("{first_clause}. "));
            styled::first_fit(area.width, newest.map(|message| gist.clone().and(message)))
        }
        None if current.is_empty() => fallback.unwrap_or_default(),
        None => styled::first_fit(area.width, newest),
    };
    canvas.line(area, &line);
    line.width()
}

/// A sentence of the message line.
pub struct Prompt {
    pub text: StyledText,
    /// What a click on it does.
    pub act: Option<Act>,
}

/// The newest messages, and after them each of the `prompts` that still fits. Of several for one action, only the first
/// that fits is shown.
pub fn message_and_prompts(canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, prompts: &[Prompt]) {
    let used = message(canvas, area, ui, None);
    let mut x = area.x + used + u16::from(used > 0);
    let mut offered: Vec<Act> = Vec::new();
    for Prompt { text, act } in prompts {
        let is_alone = x == area.x;
        let is_repeat = act.is_some_and(|act| offered.contains(&act));
        if !is_repeat && (is_alone || x + text.width() <= area.right()) {
            let spot = Rect { x, width: text.width(), ..area }.intersection(area);
            canvas.line(spot, text);
            if let Some(act) = *act {
                canvas.claim(spot, Target::Button(act));
                offered.push(act);
            }
            x = spot.right() + 1;
        }
    }
}

/// An entry of the key bar.
pub struct Button {
    acts: &'static [Act],
    label: CompactString,
    enabled: bool,
    /// Whether it is left out on a narrow screen.
    optional: bool,
}

pub fn button(acts: &'static [Act], label: impl Display) -> Button {
    Button { acts, label: label.to_compact_string(), enabled: true, optional: false }
}

/// An entry with the second of two labels if `is_on`. It is as wide with either, so the entries after it stay in place.
pub fn toggle(acts: &'static [Act], [off, on]: [&str; 2], is_on: bool) -> Button {
    let width = off.len().max(on.len());
    button(acts, format_args!("{:width$}", if is_on { on } else { off }))
}

impl Button {
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    /// Its keys and its label.
    fn face(&self, ui: &UiState) -> StyledText {
        let keys = ui.keymap.labels(self.acts);
        if self.enabled {
            styled::bold(TextColour::Key, keys).text(" ").text(&self.label)
        } else {
            styled::dim(keys).dim(" ").dim(&self.label)
        }
    }

    /// Of two acts, a click on the first one's key means that one, and a click anywhere else the second.
    fn claim(&self, canvas: &mut Canvas<'_>, area: Rect, ui: &UiState) {
        match *self.acts {
            [act] => canvas.claim(area, Target::Button(act)),
            [first, second] => {
                canvas.claim(area, Target::Button(second));
                canvas.claim(Rect { width: ui.key(first).width(), ..area }, Target::Button(first));
            }
            _ => {}
        }
    }
}

pub const ARROWS: &[Act] = &[Act::Left, Act::Down, Act::Up, Act::Right];

/// Draws as many buttons as fit, dropping optional ones from the last to the first.
pub fn keys(canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, buttons: &[Button]) {
    const GAP: u16 = 2;
    let has_key = |button: &&Button| button.acts.iter().any(|&act| ui.keymap.has_key(act));
    let mut shown: Vec<(&Button, StyledText)> =
        buttons.iter().filter(has_key).map(|button| (button, button.face(ui))).collect();
    while shown.iter().map(|(_, face)| face.width() + GAP).sum::<u16>() > area.width + GAP {
        let last_optional = shown.iter().rposition(|(button, _)| button.optional);
        // The last button, which is usually the help, always stays.
        let last_but_one = shown.len().checked_sub(2);
        let Some(index) = last_optional.or(last_but_one) else { break };
        shown.remove(index);
    }
    canvas.clear(area, Tint::Panel);
    let mut x = area.x;
    for (button, face) in shown {
        canvas.put(x, area.y, &face);
        button.claim(canvas, Rect::new(x, area.y, face.width(), 1), ui);
        x += face.width() + GAP;
    }
}
