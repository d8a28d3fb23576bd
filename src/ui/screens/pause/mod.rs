//! Pause and settings. Every change takes effect at once and is stored.

mod setting;

use ratatui::layout::{Position, Rect};

use super::{Flow, Question, Screen, choosing, drawing, help};
use crate::table::Name;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::keymap::{Act, Mode};
use crate::ui::online::OnlineRequest;
use crate::ui::request::Request;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{ARROWS, button};
use crate::ui::widgets::menu::{self, Menu};
use setting::Setting;

pub(super) use setting::next_clock;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Name,
    Setting(Setting),
    AskForPause,
    Resign,
    Help,
    Title,
    Quit,
}

#[derive(Default)]
pub struct Pause {
    menu: Menu,
    /// The name, while it is being typed.
    typing: Option<String>,
}

/// What the menu shows of an item.
struct Description {
    name: &'static str,
    /// None for an item that does something, rather than holding a value.
    value: Option<String>,
    /// Shown under the menu while the item is selected.
    note: &'static str,
}

impl Description {
    fn line(&self) -> StyledText {
        match &self.value {
            Some(value) => styled::text(self.name).pad(18).dim("‹ ").coloured(TextColour::Gold, value).dim(" ›"),
            None => styled::bold(TextColour::Text, self.name),
        }
    }
}

fn items(ui: &UiState, table: Option<TableView<'_>>) -> Vec<Item> {
    let mut items = vec![if table.is_some() { Item::Resume } else { Item::Name }];
    items.extend(Setting::offered(ui).into_iter().map(Item::Setting));
    let Some(table) = table else {
        items.push(Item::Resume);
        return items;
    };
    if table.place_of(table.seat).is_none() {
        items.extend(table.is_shared().then_some(Item::AskForPause));
        items.push(Item::Resign);
    }
    items.extend([Item::Help, Item::Title, Item::Quit]);
    items
}

fn wants_pause(table: Option<TableView<'_>>) -> bool {
    table.and_then(|table| table.person()).is_some_and(|person| person.wants_pause)
}

fn ask_to_resign(table: TableView<'_>) -> Question {
    let place = styled::ordinal(table.place_on_leaving(table.seat));
    let text = styled::text(format!("Your game would end here, in {place} place."));
    Question::new("Resign?", &[text]).answer("Play on", |_| Flow::Close).request("Resign", Request::Resign)
}

impl Pause {
    fn describe(&self, item: Item, ui: &UiState, table: Option<TableView<'_>>) -> Description {
        let action = |name: &'static str| Description { name, value: None, note: "" };
        match item {
            Item::Resume => action(if table.is_some() { "Resume" } else { "Back" }),
            Item::Name => {
                let name = self.typing.as_ref().map_or_else(|| ui.settings.name.to_string(), |name| format!("{name}_"));
                Description { name: "Name", value: Some(name), note: "Enter starts and ends typing." }
            }
            Item::Setting(setting) => setting.describe(ui, table),
            Item::AskForPause if wants_pause(table) => action("Stop asking for a pause"),
            Item::AskForPause => {
                Description { note: "The clock stops once everybody has asked.", ..action("Ask for a pause") }
            }
            Item::Resign => action("Resign"),
            Item::Help => action("Help"),
            Item::Title => action("Save and go to the title"),
            Item::Quit => action("Save and quit"),
        }
    }
}

impl Screen for Pause {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        let described: Vec<Description> =
            items(ui, table).into_iter().map(|item| self.describe(item, ui, table)).collect();
        let lines: Vec<StyledText> = described.iter().map(Description::line).collect();
        let title = match table {
            Some(table) if table.is_shared() && !table.is_paused() => "Settings: the game goes on",
            Some(_) => "Paused",
            None => "Settings",
        };
        let buttons =
            [button(ARROWS, "choose and change"), button(&[Act::Confirm], "go"), button(&[Act::Back], "back")];
        let area =
            menu::dialog(canvas, ui, styled::bold(TextColour::Text, title), (52, lines.len() as u16 + 2), &buttons);
        self.menu.draw(canvas, Rect { height: area.height - 1, ..area }, &lines);
        let note = described.get(self.menu.selected).map(|item| styled::dim(item.note));
        canvas.line(drawing::last_row(area), &drawing::latest_notice(ui).or(note).unwrap_or_default());
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        let Some(name) = &mut self.typing else {
            let pauses = context.ui.keymap.means(key, Act::Pause);
            return (pauses && context.table.is_some()).then_some(Flow::Close);
        };
        match key {
            Key::Char(letter) => return Some(self.paste(&letter.to_string(), context)),
            Key::Backspace => {
                name.pop();
            }
            Key::Enter => {
                context.change_settings(|settings| settings.name = name.clone().into());
                self.typing = None;
            }
            Key::Esc => self.typing = None,
            _ => {}
        }
        Some(Flow::Stay)
    }

    fn takes_any_letter(&self) -> bool {
        self.typing.is_some()
    }

    fn paste(&mut self, text: &str, _: &mut Context<'_>) -> Flow {
        let Some(name) = &mut self.typing else { return Flow::Stay };
        for letter in text.chars().filter(|&letter| Name::allows(letter)) {
            if usize::from(styled::text(format!("{name}{letter}")).width()) > Name::COLUMNS {
                break;
            }
            name.push(letter);
        }
        Flow::Stay
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let items = items(context.ui, context.table);
        self.typing = None;
        self.menu.handle_key(act, items.len());
        match (act, items[self.menu.selected]) {
            (Act::Back, _) | (Act::Confirm, Item::Resume) => return Flow::Close,
            (Act::Confirm, Item::Help) => return Flow::replace(help(context, Mode::Menu)),
            (Act::Confirm, Item::Title) => context.ask(Request::Leave),
            (Act::Confirm, Item::Quit) => context.ask(Request::Quit),
            (Act::Confirm, Item::Name) => self.typing = Some(String::new()),
            (Act::Confirm, Item::AskForPause) => {
                context.ask(Request::Online(OnlineRequest::WantPause(!wants_pause(context.table))));
                return Flow::Close;
            }
            (Act::Confirm, Item::Resign) => return context.table.map(ask_to_resign).map_or(Flow::Stay, Flow::open),
            (Act::Left | Act::Right | Act::Confirm, Item::Setting(setting)) => {
                setting.change(choosing::direction(act), context)
            }
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        match (self.menu.point(mouse, target), target) {
            // A right click on a line goes to its previous value.
            (Some(Act::Back), Some(Target::Row(_))) => self.act(Act::Left, context),
            (act, _) => act.map_or(Flow::Stay, |act| self.act(act, context)),
        }
    }
}
