//! The title screen.

mod items;

use ratatui::layout::{Position, Rect};

use super::lobby::LobbyScreen;
use super::pause::Pause;
use super::ranks::RankedTables;
use super::{Flow, PuzzleList, Question, Sandbox, Screen, challenge, choosing, drawing, help, linking, new_game};
use crate::rules::{GameMode, Named};
use crate::ui::canvas::{Canvas, Target, below, centred, row};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::{Act, Mode};
use crate::ui::online::{OnlineRequest, OnlineStatus};
use crate::ui::ranks;
use crate::ui::request::{NewGameKind, Request};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, ARROWS, button};
use crate::ui::widgets::logo;
use crate::ui::widgets::menu::Menu;
use items::{Item, offers_modes};

#[derive(Default)]
pub struct Title {
    menu: Menu,
}

/// The ways to play that have no line of their own.
fn more(ui: &UiState) -> Question {
    let entry = |name: &str, purpose: &str| format!("{name:<12}{purpose}");
    let question = Question::new("More", &[])
        .answer(&entry("Practice", "See your odds, ask a master, take rounds back"), |context| {
            new_game::start(NewGameKind::Practice, context)
        })
        .answer(&entry("Sandbox", "Build any fight"), |context| Flow::replace(Sandbox::resumed(context.ui)))
        .answer(&entry("Challenge", "Play a friend's game, by its code"), |_| Flow::replace(challenge::dialog()));
    match ui.host.online.clone().filter(|online| online.key.is_some()) {
        Some(online) => question.answer(&entry("Your key", "See it, or link a second one"), move |_| {
            Flow::replace(linking::own_key(&online))
        }),
        None => question,
    }
}

fn choose_mode(mode: GameMode, context: &mut Context<'_>) {
    context.ui.host.rule_choice.mode = None;
    context.change_settings(|settings| settings.mode = mode);
}

/// Who the player is to the server.
fn identity(online: &OnlineStatus) -> StyledText {
    match &online.key {
        Some(fingerprint) => styled::dim(format!("Your key is {fingerprint}")),
        None => {
            let caveat = "You are a guest: nothing is kept. Connect with an SSH key to keep your games.";
            styled::coloured(TextColour::Warning, caveat)
        }
    }
}

impl Title {
    fn draw_logo_and_menu(&self, canvas: &mut Canvas<'_>, stage: Rect, ui: &UiState) {
        const MOTTO_ROWS: u16 = 2;
        /// A blank row, and the motto.
        const ROWS_ABOVE_MENU: u16 = 1 + MOTTO_ROWS;
        let items = items::offered(ui);
        // The twist's line is not counted, so that nothing moves when it comes and goes.
        let steady_items = items.iter().filter(|&&item| item != Item::Twist).count() as u16;
        let rows_below_logo = ROWS_ABOVE_MENU + steady_items;
        let scale = logo::scale(stage, rows_below_logo);
        let area = below(stage, stage.height.saturating_sub(logo::height(scale) + rows_below_logo) / 2);
        logo::draw(canvas, area, scale, &ui.rules().element_ring());

        let has_blank_row = logo::height(scale) + ROWS_ABOVE_MENU + items.len() as u16 <= area.height;
        let area = below(area, logo::height(scale) + u16::from(has_blank_row));
        let motto = styled::dim(items::motto(items.get(self.menu.selected).copied(), ui));
        for (index, line) in (0..MOTTO_ROWS).zip(motto.wrap(area.width - 4)) {
            canvas.centre(row(area, index), &line);
        }

        let list = centred(below(area, MOTTO_ROWS), 46, area.height - MOTTO_ROWS);
        let lines: Vec<StyledText> = items.iter().map(|&item| items::label(item, ui)).collect();
        self.menu.draw(canvas, list, &lines);
        if offers_modes(ui)
            && let Some(index) = items.iter().position(|&item| item == Item::NewGame)
            && let Some(shown_at) = index.checked_sub(self.menu.first_shown(list.height))
        {
            items::claim_modes(canvas, row(list, shown_at as u16), ui);
        }
    }
}

impl Screen for Title {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let screen = canvas.area();
        self.draw_logo_and_menu(canvas, Rect { height: screen.height - 2, ..screen }, ui);
        bars::message(canvas, drawing::message_row(screen), ui, ui.host.online.as_ref().map(identity));
        let mut buttons = vec![button(ARROWS, "choose"), button(&[Act::Confirm], "go")];
        buttons.extend(ui.host.online.is_some().then(|| button(&[Act::QuickPlay], "quick play with others")));
        buttons.extend([button(&[Act::Help], "help"), button(&[Act::Quit], "quit")]);
        bars::keys(canvas, drawing::last_row(screen), ui, &buttons);
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let items = items::offered(context.ui);
        self.menu.handle_key(act, items.len());
        let steps = choosing::direction(act);
        match (act, items[self.menu.selected]) {
            (Act::Left | Act::Right, Item::NewGame) if offers_modes(context.ui) => {
                choose_mode(context.ui.rules().mode.cycle(steps), context);
            }
            (Act::Left | Act::Right | Act::Confirm, Item::Twist) => {
                context.ui.host.rule_choice.cycle_twist(context.ui.settings.mode, steps);
            }
            (Act::Left | Act::Right | Act::Confirm, Item::Difficulty) => {
                context.change_settings(|settings| settings.difficulty = settings.difficulty.cycle(steps));
            }
            (Act::QuickPlay, _) if context.ui.host.online.is_some() => {
                let lobby = LobbyScreen::enter(context);
                context.ask(Request::Online(OnlineRequest::QuickPlay));
                return Flow::open(lobby);
            }
            (Act::Confirm, Item::Continue) => context.ask(Request::Continue),
            (Act::Confirm, Item::NewGame) => return new_game::start(NewGameKind::Ordinary, context),
            (Act::Confirm, Item::Daily) => return new_game::start(NewGameKind::Daily, context),
            (Act::Confirm, Item::Ranked) if !offers_modes(context.ui) => context.refuse(ranks::NOT_BY_RULE_FILE),
            (Act::Confirm, Item::Ranked) => return Flow::open(RankedTables::new(context.ui)),
            (Act::Confirm, Item::Puzzles) => return Flow::open(PuzzleList::default()),
            (Act::Confirm, Item::More) => return Flow::open(more(context.ui)),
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

    fn paste(&mut self, text: &str, _: &mut Context<'_>) -> Flow {
        Flow::open(challenge::dialog().holding(text))
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        if let (Mouse::Press, Some(Target::Page(index))) = (mouse, target) {
            choose_mode(GameMode::ALL[index], context);
            self.menu.selected = items::offered(context.ui).iter().position(|&item| item == Item::NewGame).unwrap_or(0);
        }
        self.menu.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }
}
