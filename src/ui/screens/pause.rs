//! Pause and settings. Every change takes effect at once and is stored.

use ratatui::layout::{Position, Rect};

use super::{Flow, Question, Screen, help};
use crate::rules::Named;
use crate::table::{Clock, Name};
use crate::ui::canvas::{Canvas, Target, row};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::keymap::{Act, Mode};
use crate::ui::online::OnlineRequest;
use crate::ui::request::{Request, Sound};
use crate::ui::settings::Colours;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{ARROWS, button};
use crate::ui::widgets::menu::{self, Menu};

const CLOCKS: [Clock; 7] = [
    Clock::Seconds(15),
    Clock::Seconds(20),
    Clock::Seconds(30),
    Clock::Seconds(45),
    Clock::Seconds(60),
    Clock::Seconds(120),
    Clock::Off,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Name,
    Clock,
    Speed,
    Motion,
    Board,
    Turned,
    Theme,
    Background,
    Palette,
    Glyphs,
    Mouse,
    Tips,
    Volume,
    Onlookers,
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

fn items(ui: &UiState, table: Option<TableView<'_>>) -> Vec<Item> {
    use Item::*;
    let mut items = vec![if table.is_some() { Resume } else { Name }];
    items.extend([Clock, Speed, Motion, Board, Turned, Theme, Background, Glyphs, Mouse, Volume, Palette, Tips]);
    items.extend(ui.host.online.is_some().then_some(Onlookers));
    let Some(table) = table else { return [items, vec![Resume]].concat() };
    if table.place_of(table.seat).is_none() {
        items.extend(table.is_shared().then_some(AskForPause));
        items.push(Resign);
    }
    [items, vec![Help, Title, Quit]].concat()
}

pub(super) fn next_clock(clock: Clock, steps: isize) -> Clock {
    let index = CLOCKS.iter().position(|&listed| listed == clock).unwrap_or(0);
    CLOCKS[(index as isize + steps).rem_euclid(CLOCKS.len() as isize) as usize]
}

fn wants_pause(table: Option<TableView<'_>>) -> bool {
    table.and_then(|table| table.person()).is_some_and(|person| person.wants_pause)
}

fn ask_to_resign(table: TableView<'_>) -> Question {
    let place = styled::ordinal(table.place_on_leaving(table.seat));
    let text = styled::text(format!("Your game would end here, in {place} place."));
    Question::new("Resign?", &[text]).answer("Play on", |_| Flow::Close).answer("Resign", |context| {
        context.ask(Request::Resign);
        Flow::Close
    })
}

fn clock(ui: &UiState, table: Option<TableView<'_>>) -> Clock {
    table.map_or_else(|| ui.clock(), |table| table.options().clock)
}

impl Pause {
    /// An item's name, its value if it has one, and what it is for.
    fn describe(
        &self,
        item: Item,
        ui: &UiState,
        table: Option<TableView<'_>>,
    ) -> (&'static str, Option<String>, &'static str) {
        let settings = &ui.settings;
        let switch = |on: bool| Some(if on { "on" } else { "off" }.to_owned());
        let depth = |colours: Colours| match colours {
            Colours::TrueColour => "true colour".to_owned(),
            Colours::Indexed | Colours::Basic => format!("{} colours", colours.name()),
            Colours::Auto | Colours::None => colours.name().to_owned(),
        };
        match item {
            Item::Resume => (if table.is_some() { "Resume" } else { "Back" }, None, ""),
            Item::Name => {
                let name = self.typing.as_ref().map_or_else(|| settings.name.to_string(), |name| format!("{name}_"));
                ("Name", Some(name), "Enter starts and ends typing.")
            }
            Item::Clock => ("Clock", Some(clock(ui, table).to_string()), "The time for planning each round."),
            Item::Speed => {
                ("Fight speed", Some(settings.speed.to_string()), "Only the playback: results are the same.")
            }
            Item::Motion => ("Reduced motion", switch(settings.reduced_motion), "Calm fights, for slow links."),
            Item::Board => (
                "Board size",
                Some(settings.board.name().into()),
                "A size that does not fit gives way to one that does.",
            ),
            Item::Turned => ("Board turned", switch(settings.turned), "Puts your half at the top."),
            Item::Theme if settings.theme == Colours::Auto => (
                "Colours",
                Some(format!("auto: {}", depth(ui.theme().colours))),
                "256 colours or more draw filled tiles.",
            ),
            Item::Theme => ("Colours", Some(depth(ui.theme().colours)), "256 colours or more draw filled tiles."),
            Item::Background => ("Background", Some(settings.background.name().into()), "Dark or light."),
            Item::Palette => {
                ("Palette", Some(settings.palette.name().replace('_', "-")), "Red-green suits that colour blindness.")
            }
            Item::Tips => ("Tips", switch(settings.tips), "First steps, in the opening rounds."),
            Item::Glyphs => ("Glyphs", Some(settings.glyphs.name().into()), "Choose ascii if rows do not line up."),
            Item::Mouse => ("Mouse", switch(settings.mouse), "Off leaves text selection to the terminal."),
            Item::Volume if settings.volume == 0 => {
                ("Sound", switch(false), "Without an audio player, the terminal's bell.")
            }
            Item::Volume => {
                ("Sound", Some(format!("{}%", settings.volume)), "Without an audio player, the terminal's bell.")
            }
            Item::Onlookers => {
                ("Onlookers", switch(settings.onlookers), "Others here may watch, and see what a rival sees.")
            }
            Item::AskForPause if wants_pause(table) => ("Stop asking for a pause", None, ""),
            Item::AskForPause => ("Ask for a pause", None, "The clock stops once everybody has asked."),
            Item::Resign => ("Resign", None, ""),
            Item::Help => ("Help", None, ""),
            Item::Title => ("Save and go to the title", None, ""),
            Item::Quit => ("Save and quit", None, ""),
        }
    }

    fn change(item: Item, steps: isize, context: &mut Context<'_>) {
        const VOLUME_STEP: isize = 20;
        if item == Item::Clock && context.table.is_some_and(|table| table.has_fixed_clock()) {
            return context.refuse("This game's clock cannot be changed.");
        }
        let next_clock = next_clock(clock(context.ui, context.table), steps);
        match item {
            Item::Clock => context.ask(Request::SetClock(next_clock)),
            Item::Theme => context.ui.display.colours = Colours::Auto,
            Item::Glyphs => context.ui.display.ascii = false,
            _ => {}
        }
        context.change_settings(|settings| match item {
            Item::Clock => settings.clock = Some(next_clock),
            Item::Speed => settings.speed = settings.speed.stepped(steps),
            Item::Motion => settings.reduced_motion = !settings.reduced_motion,
            Item::Board => settings.board = settings.board.cycle(steps),
            Item::Turned => settings.turned = !settings.turned,
            Item::Theme => settings.theme = settings.theme.cycle(steps),
            Item::Background => settings.background = settings.background.cycle(steps),
            Item::Glyphs => settings.glyphs = settings.glyphs.cycle(steps),
            Item::Palette => settings.palette = settings.palette.cycle(steps),
            Item::Tips => settings.tips = !settings.tips,
            Item::Mouse => settings.mouse = !settings.mouse,
            Item::Volume => settings.volume = (isize::from(settings.volume) + steps * VOLUME_STEP).clamp(0, 100) as u8,
            Item::Onlookers => settings.onlookers = !settings.onlookers,
            _ => {}
        });
        if item == Item::Volume {
            context.sound(Sound::Announcement);
        }
    }
}

impl Screen for Pause {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        let described: Vec<_> = items(ui, table).into_iter().map(|item| self.describe(item, ui, table)).collect();
        let line = |(name, value, _): &(&str, Option<String>, &str)| match value {
            Some(value) => styled::text(name).pad(18).dim("‹ ").coloured(TextColour::Gold, value).dim(" ›"),
            None => styled::bold(TextColour::Text, name),
        };
        let lines: Vec<StyledText> = described.iter().map(line).collect();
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
        let note = ui
            .notices
            .current
            .last()
            .cloned()
            .or_else(|| described.get(self.menu.selected).map(|item| styled::dim(item.2)));
        canvas.line(row(area, area.height - 1), &note.unwrap_or_default());
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        let Some(name) = &mut self.typing else {
            let pauses = context.ui.keymap.means(key, Act::Pause);
            return (pauses && context.table.is_some()).then_some(Flow::Close);
        };
        match key {
            Key::Char(letter) => return Some(self.paste(letter.encode_utf8(&mut [0; 4]), context)),
            Key::Backspace => {
                name.pop();
            }
            Key::Enter => {
                context.change_settings(|settings| settings.name = std::mem::take(name).into());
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
            (Act::Confirm, Item::Help) => return Flow::Replace(Box::new(help(context, Mode::Menu))),
            (Act::Confirm, Item::Title) => context.ask(Request::Leave),
            (Act::Confirm, Item::Quit) => context.ask(Request::Quit),
            (Act::Confirm, Item::Name) => self.typing = Some(String::new()),
            (Act::Confirm, Item::AskForPause) => {
                context.ask(Request::Online(OnlineRequest::WantPause(!wants_pause(context.table))));
                return Flow::Close;
            }
            (Act::Confirm, Item::Resign) => return context.table.map(ask_to_resign).map_or(Flow::Stay, Flow::open),
            (
                _,
                Item::Resume | Item::Name | Item::AskForPause | Item::Resign | Item::Help | Item::Title | Item::Quit,
            ) => {}
            (Act::Left, item) => Self::change(item, -1, context),
            (Act::Right | Act::Confirm, item) => Self::change(item, 1, context),
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        match (self.menu.point(mouse, target), target) {
            (Some(Act::Back), Some(Target::Row(_))) => self.act(Act::Left, context),
            (act, _) => act.map_or(Flow::Stay, |act| self.act(act, context)),
        }
    }
}
