//! The title screen.

use ratatui::layout::{Position, Rect};

use super::challenge::ChallengeEntry;
use super::lobby::LobbyScreen;
use super::pause::Pause;
use super::ranks::RankedTables;
use super::{Flow, PuzzleList, Question, Sandbox, Screen, help, linking};
use crate::lab::progress::{DailyRecord, FirstAttempt};
use crate::rules::{GameMode, Named};
use crate::ui::canvas::{Canvas, Target, below, centred, row};
use crate::ui::context::{Context, TableView, UiState, Unfinished};
use crate::ui::input::Mouse;
use crate::ui::keymap::{Act, Mode};
use crate::ui::online::OnlineRequest;
use crate::ui::request::{NewGameKind, Request};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, ARROWS, button};
use crate::ui::widgets::logo;
use crate::ui::widgets::menu::Menu;
use crate::ui::{augments, ranks};

const NAME_WIDTH: u16 = 15;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Rejoin,
    Continue,
    NewGame,
    Twist,
    Daily,
    Together,
    Leaderboard,
    Difficulty,
    Settings,
    History,
    Ranked,
    Puzzles,
    More,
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
        Twist => !ui.rules().twists.list.is_empty(),
        Together | Leaderboard => ui.host.online.is_some(),
        _ => true,
    };
    let games = [Rejoin, Continue, NewGame, Twist, Daily, Together, Difficulty];
    let others = [Settings, History, Leaderboard, Ranked, Puzzles, More, Help, Quit];
    games.into_iter().chain(others).filter(offered).collect()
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
        Item::NewGame if offers_modes(ui) => {
            ("New game", styled::join(GameMode::ALL.iter().map(|&mode| mode_tab(mode, ui)), ""))
        }
        Item::NewGame => ("New game", styled::dim("against seven bots")),
        Item::Twist => {
            ("Twist", styled::dim("‹ ").text(augments::twist_label(&ui.rules()).unwrap_or_default()).dim(" ›"))
        }
        Item::Daily => ("Daily game", daily_state(ui)),
        Item::Difficulty => ("Difficulty", styled::dim("‹ ").text(ui.settings.difficulty).dim(" ›")),
        Item::Settings => ("Settings", StyledText::default()),
        Item::History => ("History", styled::dim("results and replays")),
        Item::Ranked => {
            let progress = &ui.host.progress;
            let rating = ranks::rating(progress.ratings[ui.rules().mode]);
            ("Ranked", styled::dim(format!("table {}, rating {rating}", progress.highest_open_rank())))
        }
        Item::Puzzles => match ui.host.progress.solved.len() {
            0 => ("Puzzles", styled::dim("learn where to stand")),
            solved => ("Puzzles", styled::dim(format!("{solved} solved"))),
        },
        Item::More => ("More", styled::dim("Practice, Sandbox, Challenge")),
        Item::Help => ("How to play", StyledText::default()),
        Item::Quit => ("Quit", StyledText::default()),
    };
    styled::text(name).pad(NAME_WIDTH).and(detail)
}

fn todays_game(ui: &UiState) -> Option<DailyRecord> {
    ui.host.progress.daily(ui.host.today, ui.rules().mode)
}

/// How today's first attempt went, and the streak.
fn daily_state(ui: &UiState) -> StyledText {
    let streak = ui.host.progress.streak(ui.host.today);
    let today = match todays_game(ui).map(|record| record.first) {
        None if streak == 0 => return styled::dim("one seed for all, today"),
        None => styled::dim("not played yet"),
        Some(FirstAttempt::Playing) => styled::dim("begun"),
        Some(FirstAttempt::Abandoned) => styled::dim("given up"),
        Some(FirstAttempt::Finished { placement, .. }) => {
            styled::bold(TextColour::Gold, styled::ordinal(placement)).dim(" today")
        }
    };
    if streak > 0 { today.dim(format!(", streak {streak}")) } else { today }
}

/// The ways to play that have no line of their own.
fn more(ui: &UiState) -> Question {
    let entry = |name: &str, purpose: &str| format!("{name:<12}{purpose}");
    let question = Question::new("More", &[])
        .answer(&entry("Practice", "See your odds, ask a master, take rounds back"), |context| {
            start_game(NewGameKind::Practice, context)
        })
        .answer(&entry("Sandbox", "Build any fight"), |context| Flow::Replace(Box::new(Sandbox::resumed(context.ui))))
        .answer(&entry("Challenge", "Play a friend's game, by its code"), |_| {
            Flow::Replace(Box::new(ChallengeEntry::default()))
        });
    match ui.host.online.clone().filter(|online| online.key.is_some()) {
        Some(online) => question.answer(&entry("Your key", "See it, or link a second one"), move |_| {
            Flow::Replace(Box::new(linking::own_key(&online)))
        }),
        None => question,
    }
}

/// A rule file outranks the modes.
fn offers_modes(ui: &UiState) -> bool {
    ui.host.rule_choice.file.is_none()
}

fn mode_tab(mode: GameMode, ui: &UiState) -> StyledText {
    if mode == ui.rules().mode {
        styled::dim("‹ ").bold(TextColour::Gold, mode).dim(" ›")
    } else {
        styled::dim(format!("  {mode}  "))
    }
}

fn choose_mode(mode: GameMode, context: &mut Context<'_>) {
    context.ui.host.rule_choice.mode = None;
    context.change_settings(|settings| settings.mode = mode);
}

/// Makes each mode's name on the line of the new game answer to the mouse.
fn claim_modes(canvas: &mut Canvas<'_>, line: Rect, ui: &UiState) {
    let mut x = line.x + 2 + NAME_WIDTH;
    for (index, &mode) in GameMode::ALL.iter().enumerate() {
        let width = mode_tab(mode, ui).width();
        canvas.claim(Rect { x, width, ..line }, Target::Page(index));
        x += width;
    }
}

/// The words under the logo.
fn motto(selected: Option<Item>, ui: &UiState) -> String {
    let rules = ui.rules();
    let attempts = todays_game(ui).map_or(0, |record| record.attempts);
    match (selected, rules.twist()) {
        (Some(Item::Twist), Some((_, twist))) => twist.description(),
        (Some(Item::Twist), None) => "A twist is one rule for everybody. With \"any twist\", the seed picks it.".into(),
        (Some(Item::Daily), _) if attempts > 0 => {
            format!("This would be attempt {}. Only the first counts.", attempts.saturating_add(1))
        }
        (Some(Item::Daily), _) if !rules.twists.list.is_empty() => "Today's seed, with the day's twist.".into(),
        _ if let Some(message) = ui.host.online.as_ref().and_then(|online| online.message_of_the_day.clone()) => {
            message
        }
        _ if rules.mode == GameMode::Augments => "Augments, a twist and bosses: no two games are alike.".into(),
        _ => "Eight players, six elements, one survivor.".into(),
    }
}

pub fn ask_to_replace(unfinished: Option<Unfinished>, kind: NewGameKind) -> Question {
    let fate = |game: Unfinished| {
        let loss = format!("Your unfinished game, in round {} with {} life, would be lost.", game.round, game.life);
        let count = game.place_if_replaced.map(|place| format!(" It would count as {} place.", styled::ordinal(place)));
        loss + &count.unwrap_or_default()
    };
    let text = unfinished.map(fate);
    let question = Question::new("Start a new game?", &[styled::text(text.unwrap_or_default())]);
    question.answer("Keep my game", |_| Flow::Close).answer("Replace it", move |context| {
        context.ask(Request::NewGame(kind.clone()));
        Flow::Close
    })
}

pub(super) fn start_game(kind: NewGameKind, context: &mut Context<'_>) -> Flow {
    if context.ui.host.unfinished.is_some() {
        return Flow::open(ask_to_replace(context.ui.host.unfinished, kind));
    }
    context.ask(Request::NewGame(kind));
    Flow::Stay
}

impl Screen for Title {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let screen = canvas.area();
        let rules = ui.rules();
        let items = items(ui);
        let lines: Vec<StyledText> = items.iter().map(|&item| label(item, ui)).collect();
        let stage = Rect { height: screen.height - 2, ..screen };
        // The twist's line is left out of these sums, so that nothing moves when it comes and goes.
        let rows = items.iter().filter(|&&item| item != Item::Twist).count() as u16 + 3;
        let scale = logo::scale(stage, rows);
        let area = below(stage, stage.height.saturating_sub(logo::height(scale) + rows) / 2);
        logo::draw(canvas, area, scale, &rules.element_ring());
        let is_crowded = logo::height(scale) + 3 + lines.len() as u16 > area.height;
        let area = below(area, logo::height(scale) + u16::from(!is_crowded));
        let motto = styled::dim(motto(items.get(self.menu.selected).copied(), ui));
        for (index, line) in (0..2).zip(motto.wrap(area.width - 4)) {
            canvas.centre(row(area, index), &line);
        }
        let list = centred(below(area, 2), 46, area.height - 2);
        self.menu.draw(canvas, list, &lines);
        let new_game = items.iter().position(|&item| item == Item::NewGame).filter(|_| offers_modes(ui));
        if let Some(index) = new_game.and_then(|index| index.checked_sub(self.menu.first_shown(list.height))) {
            claim_modes(canvas, row(list, index as u16), ui);
        }
        let identity = ui.host.online.as_ref().map(|online| match &online.key {
            Some(fingerprint) => styled::dim(format!("Your key is {fingerprint}")),
            None => {
                let caveat = "You are a guest: nothing is kept. Connect with an SSH key to keep your games.";
                styled::coloured(TextColour::Warning, caveat)
            }
        });
        bars::message(canvas, row(screen, screen.height - 2), ui, identity);
        let mut buttons = vec![button(ARROWS, "choose"), button(&[Act::Confirm], "go")];
        buttons.extend(ui.host.online.is_some().then(|| button(&[Act::QuickPlay], "quick play with others")));
        buttons.extend([button(&[Act::Help], "help"), button(&[Act::Quit], "quit")]);
        bars::keys(canvas, row(screen, screen.height - 1), ui, &buttons);
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let items = items(context.ui);
        self.menu.handle_key(act, items.len());
        let steps = if act == Act::Left { -1 } else { 1 };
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
            (Act::Confirm, Item::NewGame) => return start_game(NewGameKind::Ordinary, context),
            (Act::Confirm, Item::Daily) => return start_game(NewGameKind::Daily, context),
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
        Flow::open(ChallengeEntry::holding(text))
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        if let (Mouse::Press, Some(Target::Page(index))) = (mouse, target) {
            choose_mode(GameMode::ALL[index], context);
            self.menu.selected = items(context.ui).iter().position(|&item| item == Item::NewGame).unwrap_or(0);
        }
        self.menu.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }
}
