//! The title screen.

use ratatui::layout::{Position, Rect};

use super::lobby::LobbyScreen;
use super::pause::Pause;
use super::{Flow, Question, Screen, help};
use crate::rules::Named;
use crate::ui::canvas::{Canvas, Target, below, centred, row};
use crate::ui::context::{Context, TableView, UiState, Unfinished};
use crate::ui::input::Mouse;
use crate::ui::keymap::{Act, Mode};
use crate::ui::online::OnlineRequest;
use crate::ui::request::Request;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, ARROWS, button};
use crate::ui::widgets::logo;
use crate::ui::widgets::menu::Menu;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Rejoin,
    Continue,
    NewGame,
    Daily,
    Together,
    Leaderboard,
    Difficulty,
    Settings,
    History,
    Help,
    Quit,
}

#[derive(Default)]
pub struct Title {
    menu: Menu,
}

fn items(ui: &UiState) -> Vec<Item> {
    use Item::*;
    let offered = |item: &Item| match item {
        Rejoin => ui.host.online.as_ref().is_some_and(|online| online.has_seat),
        Continue => ui.host.unfinished.is_some(),
        Together | Leaderboard => ui.host.online.is_some(),
        _ => true,
    };
    [Rejoin, Continue, NewGame, Daily, Together, Difficulty, Settings, History, Leaderboard, Help, Quit]
        .into_iter()
        .filter(offered)
        .collect()
}

fn label(item: Item, ui: &UiState) -> StyledText {
    let (name, detail) = match item {
        Item::Continue => {
            let game = ui.host.unfinished.map(|game| format!("round {}, {} life", game.round, game.life));
            ("Continue", styled::dim(game.unwrap_or_default()))
        }
        Item::Rejoin => ("Rejoin", styled::dim("a bot holds your seat")),
        Item::Together => ("Play together", styled::dim("with others here")),
        Item::Leaderboard => ("Leaderboard", StyledText::default()),
        Item::NewGame => ("New game", styled::dim("against seven bots")),
        Item::Daily => ("Daily game", styled::dim("one seed for all, today")),
        Item::Difficulty => ("Difficulty", styled::dim("‹ ").text(ui.settings.difficulty).dim(" ›")),
        Item::Settings => ("Settings", StyledText::default()),
        Item::History => ("History", styled::dim("results and replays")),
        Item::Help => ("How to play", StyledText::default()),
        Item::Quit => ("Quit", StyledText::default()),
    };
    styled::text(name).pad(15).and(detail)
}

pub fn ask_to_replace(unfinished: Option<Unfinished>, daily: bool) -> Question {
    let text = unfinished
        .map(|game| format!("Your unfinished game, in round {} with {} life, would be lost.", game.round, game.life));
    let question = Question::new("Start a new game?", &[styled::text(text.unwrap_or_default())]);
    question.answer("Keep my game", |_| Flow::Close).answer("Replace it", move |context| {
        context.ask(Request::NewGame { daily });
        Flow::Close
    })
}

impl Screen for Title {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let screen = canvas.area();
        let lines: Vec<StyledText> = items(ui).into_iter().map(|item| label(item, ui)).collect();
        let stage = Rect { height: screen.height - 2, ..screen };
        let scale = logo::scale(stage, lines.len() as u16 + 3);
        let area = centred(stage, stage.width, logo::height(scale) + 3 + lines.len() as u16);
        logo::draw(canvas, area, scale, &ui.host.rules.element_ring());
        let area = below(area, logo::height(scale) + 1);
        canvas.centre(row(area, 0), &styled::dim("Eight players, six elements, one survivor."));
        self.menu.draw(canvas, centred(below(area, 2), 42, area.height), &lines);
        let guest = ui.host.online.as_ref().filter(|online| online.guest);
        let caveat = guest.map(|_| {
            styled::coloured(
                TextColour::Warning,
                "You are a guest: nothing is kept. Connect with an SSH key to keep your games.",
            )
        });
        bars::message(canvas, row(screen, screen.height - 2), ui, caveat);
        let buttons = [
            button(ARROWS, "choose"),
            button(&[Act::Confirm], "go"),
            button(&[Act::Help], "help"),
            button(&[Act::Quit], "quit"),
        ];
        bars::keys(canvas, row(screen, screen.height - 1), ui, &buttons);
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let items = items(context.ui);
        self.menu.handle_key(act, items.len());
        match (act, items[self.menu.selected]) {
            (Act::Left | Act::Right | Act::Confirm, Item::Difficulty) => {
                let steps = if act == Act::Left { -1 } else { 1 };
                context.change_settings(|settings| settings.difficulty = settings.difficulty.cycle(steps));
            }
            (Act::Confirm, Item::Continue) => context.ask(Request::Continue),
            (Act::Confirm, item @ (Item::NewGame | Item::Daily)) => match context.ui.host.unfinished {
                None => context.ask(Request::NewGame { daily: item == Item::Daily }),
                unfinished => return Flow::open(ask_to_replace(unfinished, item == Item::Daily)),
            },
            (Act::Confirm, Item::Settings) => return Flow::open(Pause::default()),
            (Act::Confirm, Item::History) => context.ask(Request::ShowHistory),
            (Act::Confirm, Item::Rejoin) => context.ask(Request::Online(OnlineRequest::Rejoin)),
            (Act::Confirm, Item::Together) => return Flow::open(LobbyScreen::enter(context)),
            (Act::Confirm, Item::Leaderboard) => context.ask(Request::Online(OnlineRequest::Leaderboard)),
            (Act::Confirm, Item::Help) => return Flow::open(help(context, Mode::Menu)),
            (Act::Confirm, Item::Quit) => context.ask(Request::Quit),
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        self.menu.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }
}
