//! The sandbox's lists of each side's augments and of the twists.

use ratatui::layout::Rect;

use super::draft::{Draft, Objection};
use crate::combat::Group;
use crate::rules::{Named, Slug, named};
use crate::ui::augments;
use crate::ui::canvas::{Canvas, Target, below, row};
use crate::ui::context::UiState;
use crate::ui::keymap::Act;
use crate::ui::screens::{choosing, drawing};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, ARROWS, button};
use crate::ui::widgets::menu;

const COLUMNS: usize = 4;
const ROWS: usize = 13;
const DESCRIPTION_ROWS: u16 = 3;

named!(
    #[derive(Default)]
    Page, "page" { #[default] YourAugments = "your_augments", TheirAugments = "their_augments", Twist = "twist" }
);

#[derive(Debug, Clone, Copy, Default)]
pub struct Extras {
    page: Page,
    selected: usize,
}

struct Extra {
    key: Slug,
    name: StyledText,
    description: String,
    is_on: bool,
}

impl Extras {
    /// None on the page of twists.
    fn group(self, draft: &Draft) -> Option<Group> {
        match self.page {
            Page::YourAugments => Some(draft.matchup.side),
            Page::TheirAugments => Some(draft.rival()),
            Page::Twist => None,
        }
    }

    /// By name.
    fn entries(self, draft: &Draft) -> Vec<Extra> {
        let rules = draft.rules_with_extras();
        let setup = &draft.matchup.setup;
        let mut entries = Vec::new();
        if let Some(group) = self.group(draft) {
            for (&key, augment) in &rules.augments.list {
                let is_on = setup.augments[group].contains(&key);
                entries.push(Extra { key, name: augments::name(augment), description: augment.description(), is_on });
            }
        } else {
            for (&key, twist) in &rules.twists.list {
                let is_on = setup.twist == Some(key);
                entries.push(Extra { key, name: augments::twist_name(twist), description: twist.description(), is_on });
            }
        }
        entries.sort_by_key(|entry| entry.name.to_string());
        entries
    }

    pub fn act(&mut self, act: Act, draft: &mut Draft) -> Result<(), Objection> {
        let entries = self.entries(draft);
        let moved = match act {
            Act::Next | Act::Previous => {
                *self = Self { page: self.page.cycle(choosing::direction(act)), selected: 0 };
                None
            }
            Act::Confirm => {
                return match (entries.get(self.selected), self.group(draft)) {
                    (Some(entry), Some(group)) => draft.toggle_augment(group, entry.key),
                    (Some(entry), None) => draft.toggle_twist(entry.key),
                    (None, _) => Ok(()),
                };
            }
            Act::Left => self.selected.checked_sub(1),
            Act::Right => Some(self.selected + 1),
            Act::Up => self.selected.checked_sub(COLUMNS),
            Act::Down => Some(self.selected + COLUMNS),
            Act::Start | Act::PageUp => Some(0),
            Act::End | Act::PageDown => entries.len().checked_sub(1),
            _ => None,
        };
        self.selected = moved.filter(|&index| index < entries.len()).unwrap_or(self.selected);
        Ok(())
    }

    pub fn click(&mut self, target: Option<Target>, draft: &mut Draft) -> Result<(), Objection> {
        match target {
            Some(Target::Page(index)) => *self = Self { page: Page::ALL[index], selected: 0 },
            Some(Target::Row(index)) => {
                self.selected = index;
                return self.act(Act::Confirm, draft);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn draw(self, canvas: &mut Canvas<'_>, ui: &UiState, draft: &Draft) {
        let buttons = [
            button(ARROWS, "choose"),
            button(&[Act::Confirm], "on or off"),
            button(&[Act::Next], "next page"),
            button(&[Act::Back], "done"),
        ];
        let title = styled::bold(TextColour::Text, "Augments and twist");
        let area = menu::dialog(canvas, ui, title, (menu::WIDE, 1 + ROWS as u16 + DESCRIPTION_ROWS), &buttons);
        menu::tabs(canvas, row(area, 0), Page::ALL.iter().map(|page| page.title()), self.page as usize);

        let entries = self.entries(draft);
        let width = area.width / COLUMNS as u16;
        let first = (self.selected / COLUMNS + 1).saturating_sub(ROWS) * COLUMNS;
        for (index, entry) in entries.iter().enumerate().skip(first).take(ROWS * COLUMNS) {
            let place = index - first;
            let line = row(area, 1 + (place / COLUMNS) as u16);
            let cell = Rect { x: line.x + (place % COLUMNS) as u16 * width, width, ..line };
            let pointer = styled::bold(TextColour::Key, if index == self.selected { '»' } else { ' ' });
            let tick = styled::bold(TextColour::Good, if entry.is_on { "+ " } else { "  " });
            canvas.line(cell, &pointer.and(tick).and(entry.name.fit(width - 3)));
            if index == self.selected {
                canvas.restyle(cell, canvas.theme.selection());
            }
            canvas.claim(cell, Target::Row(index));
        }
        if first + ROWS * COLUMNS < entries.len() {
            drawing::more_below(canvas, area);
        }
        let description = entries.get(self.selected).map_or("These rules have none.", |entry| &entry.description);
        canvas.lines(below(area, 1 + ROWS as u16), &styled::text(description).wrap(area.width));
        bars::message(canvas, drawing::message_row(canvas.area()), ui, None);
    }
}
