//! The single rows: the top bar, the message line and the key bar.

use ratatui::layout::Rect;

use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::UiState;
use crate::ui::keymap::Act;
use crate::ui::rich::{self, Rich};
use crate::ui::theme::{Ink, Tint};

/// Draws facts at the left and `right` at the right. Each fact has a long and a short wording, and they are
/// shortened from the last to the first until all fit.
pub fn top(canvas: &mut Canvas<'_>, area: Rect, facts: &[[Rich; 2]], right: &Rich) {
    let line = |long: usize, gap: &str| {
        rich::join(facts.iter().enumerate().map(|(index, fact)| fact[usize::from(index >= long)].clone()), gap)
    };
    let room = area.width.saturating_sub(right.width() + 1);
    let wordings = ["     ", "   "].into_iter().map(|gap| line(facts.len(), gap));
    let left = rich::first_fit(room, wordings.chain((0..=facts.len()).rev().map(|long| line(long, "  "))));
    canvas.clear(area, Tint::Panel);
    canvas.line(area, &left.fit(room).spread(right.clone(), area.width));
}

/// The newest messages that fit, or else `fallback`. A lasting warning always shows, if only in brief.
pub fn message(canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, fallback: Option<Rich>) {
    let current = &ui.notices.current;
    let newest = (0..current.len()).map(|skipped| rich::join(current[skipped..].iter().cloned(), " "));
    let line = match &ui.host.warning {
        Some(warning) if current.is_empty() => rich::bold(Ink::Bad, warning),
        Some(warning) => {
            let gist = rich::bold(Ink::Bad, format!("{}. ", warning.split([':', '.']).next().unwrap_or_default()));
            rich::first_fit(area.width, newest.map(|message| gist.clone().and(message)))
        }
        None if current.is_empty() => fallback.unwrap_or_default(),
        None => rich::first_fit(area.width, newest),
    };
    canvas.line(area, &line);
}

/// An entry of the key bar.
pub struct Button {
    acts: &'static [Act],
    label: String,
    enabled: bool,
    /// Whether it is left out on a narrow screen.
    optional: bool,
}

pub fn button(acts: &'static [Act], label: impl ToString) -> Button {
    Button { acts, label: label.to_string(), enabled: true, optional: false }
}

impl Button {
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }
}

pub const ARROWS: &[Act] = &[Act::Left, Act::Down, Act::Up, Act::Right];

/// Draws as many buttons as fit, dropping optional ones from the last to the first.
pub fn keys(canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, buttons: &[Button]) {
    const GAP: u16 = 2;
    let face = |button: &Button| {
        let keys = ui.keymap.labels(button.acts);
        match button.enabled {
            true => rich::bold(Ink::Key, keys).text(format!(" {}", button.label)),
            false => rich::dim(format!("{keys} {}", button.label)),
        }
    };
    let has_key = |button: &&Button| button.acts.iter().any(|&act| ui.keymap.has_key(act));
    let mut shown: Vec<(&Button, Rich)> = buttons.iter().filter(has_key).map(|button| (button, face(button))).collect();
    while shown.iter().map(|(_, face)| face.width() + GAP).sum::<u16>() > area.width + GAP {
        let Some(index) = shown.iter().rposition(|(button, _)| button.optional).or(shown.len().checked_sub(2)) else {
            break;
        };
        shown.remove(index);
    }
    canvas.clear(area, Tint::Panel);
    let mut x = area.x;
    for (button, face) in shown {
        canvas.put(x, area.y, &face);
        match *button.acts {
            [act] => canvas.claim(Rect::new(x, area.y, face.width(), 1), Target::Button(act)),
            [first, second] => {
                canvas.claim(Rect::new(x, area.y, face.width(), 1), Target::Button(second));
                canvas.claim(Rect::new(x, area.y, ui.key(first).width(), 1), Target::Button(first));
            }
            _ => {}
        }
        x += face.width() + GAP;
    }
}
