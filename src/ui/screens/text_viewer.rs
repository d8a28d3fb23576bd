//! A dialog of pages to read and scroll: help, the codex, the log, a unit's sheet.

use ratatui::layout::{Position, Size};

use super::{Flow, Screen, choosing, drawing};
use crate::ui::canvas::{Canvas, Target, below, row};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::widgets::bars::button;
use crate::ui::widgets::menu;

pub struct Page {
    pub title: String,
    pub lines: Vec<StyledText>,
}

impl Page {
    pub fn new(title: &str, lines: Vec<StyledText>) -> Self {
        Self { title: title.into(), lines }
    }
}

pub struct TextViewer {
    title: StyledText,
    pages: Vec<Page>,
    page: usize,
    /// The first line on show. It may be too large, and is limited when it is used.
    scroll: usize,
    /// The key that opened it also closes it.
    opener: Act,
}

impl TextViewer {
    pub fn new(opener: Act, title: StyledText, pages: Vec<Page>) -> Self {
        Self { title, pages, page: 0, scroll: 0, opener }
    }

    pub fn at_page(self, page: usize) -> Self {
        Self { page, ..self }
    }

    pub fn at_end(self) -> Self {
        Self { scroll: usize::MAX, ..self }
    }

    fn turn_to(&mut self, page: usize) {
        self.page = page;
        self.scroll = 0;
    }

    fn tab_rows(&self) -> u16 {
        if self.pages.len() > 1 { 2 } else { 0 }
    }

    /// The size of the text, and the page wrapped to it. Every page gets the height of the longest.
    fn measure(&self, screen: Size) -> (Size, Vec<StyledText>) {
        let width = (screen.width - 6).clamp(menu::WIDE, 96);
        let mut pages: Vec<Vec<StyledText>> =
            self.pages.iter().map(|page| styled::wrap_all(&page.lines, width)).collect();
        let longest = pages.iter().map(Vec::len).max().unwrap_or(0);
        let height = longest.min(usize::from(screen.height - 4 - self.tab_rows())).max(1) as u16;
        (Size::new(width, height), pages.swap_remove(self.page))
    }
}

impl Screen for TextViewer {
    fn is_dialog(&self) -> bool {
        true
    }

    fn is_help(&self) -> bool {
        self.opener == Act::Help
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let (size, lines) = self.measure(ui.size);
        let last = lines.len().saturating_sub(size.height.into());
        let mut buttons = vec![button(&[Act::Back], "close")];
        buttons.extend((self.pages.len() > 1).then(|| button(&[Act::Next], "next page")));
        buttons.extend((last > 0).then(|| button(&[Act::Up, Act::Down], "scroll")));
        let area = menu::dialog(canvas, ui, self.title.clone(), (size.width, size.height + self.tab_rows()), &buttons);
        if self.tab_rows() > 0 {
            menu::tabs(canvas, row(area, 0), self.pages.iter().map(|page| page.title.clone()), self.page);
        }
        let first = self.scroll.min(last);
        canvas.lines(below(area, self.tab_rows()), &lines[first..]);
        if first > 0 {
            drawing::more_above(canvas, area);
        }
        if first < last {
            drawing::more_below(canvas, area);
        }
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        context.ui.keymap.means(key, self.opener).then_some(Flow::Close)
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let (size, lines) = self.measure(context.ui.size);
        let height = usize::from(size.height);
        let pages = self.pages.len();
        let last = lines.len().saturating_sub(height);
        let first = self.scroll.min(last);
        self.scroll = first;
        match act {
            Act::Back | Act::Confirm => return Flow::Close,
            Act::Left | Act::Right | Act::Previous | Act::Next => {
                self.turn_to(choosing::step_index(self.page, choosing::direction(act), pages));
            }
            Act::Up => self.scroll = first.saturating_sub(1),
            Act::Down => self.scroll = first + 1,
            Act::PageUp => self.scroll = first.saturating_sub(height),
            Act::PageDown => self.scroll = first + height,
            Act::Start => self.scroll = 0,
            Act::End => self.scroll = last,
            _ => {
                if let Some(page) = act.slot().filter(|&page| page < pages) {
                    self.turn_to(page);
                }
            }
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        match (mouse, target) {
            (Mouse::Press, Some(Target::Page(page))) => self.turn_to(page),
            (Mouse::Press | Mouse::RightPress, _) => return Flow::Close,
            (Mouse::WheelUp, _) => return self.act(Act::Up, context),
            (Mouse::WheelDown, _) => return self.act(Act::Down, context),
            _ => {}
        }
        Flow::Stay
    }
}
