//! The lines of the title screen's menu, and the words that go with them.

use ratatui::layout::Rect;

use crate::lab::progress::{DailyRecord, FirstAttempt};
use crate::rules::{GameMode, Named};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::UiState;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::{augments, ranks};

const NAME_WIDTH: u16 = 15;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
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

/// The lines that the menu has now, from the top.
pub fn offered(ui: &UiState) -> Vec<Item> {
    use Item::*;
    let is_offered = |item: &Item| match item {
        Rejoin => ui.host.online.as_ref().is_some_and(|online| online.has_seat),
        Continue => ui.host.unfinished.is_some(),
        Twist => !ui.rules().twists.list.is_empty(),
        Together | Leaderboard => ui.host.online.is_some(),
        _ => true,
    };
    let games = [Rejoin, Continue, NewGame, Twist, Daily, Together, Difficulty];
    let others = [Settings, History, Leaderboard, Ranked, Puzzles, More, Help, Quit];
    games.into_iter().chain(others).filter(is_offered).collect()
}

pub fn label(item: Item, ui: &UiState) -> StyledText {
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

/// There is no choice of mode while a rule file is in use.
pub fn offers_modes(ui: &UiState) -> bool {
    ui.host.rule_choice.file.is_none()
}

fn mode_tab(mode: GameMode, ui: &UiState) -> StyledText {
    if mode == ui.rules().mode {
        styled::dim("‹ ").bold(TextColour::Gold, mode).dim(" ›")
    } else {
        styled::dim(format!("  {mode}  "))
    }
}

/// Makes each mode's name on the line of the new game answer to the mouse.
pub fn claim_modes(canvas: &mut Canvas<'_>, line: Rect, ui: &UiState) {
    let mut x = line.x + 2 + NAME_WIDTH;
    for (index, &mode) in GameMode::ALL.iter().enumerate() {
        let width = mode_tab(mode, ui).width();
        canvas.claim(Rect { x, width, ..line }, Target::Page(index));
        x += width;
    }
}

/// The words under the logo.
pub fn motto(selected: Option<Item>, ui: &UiState) -> String {
    let rules = ui.rules();
    let attempts = todays_game(ui).map_or(0, |record| record.attempts);
    match (selected, rules.twist()) {
        (Some(Item::Twist), Some((_, twist))) => twist.description(),
        (Some(Item::Twist), None) => "A twist is one rule for everybody. With \"any twist\", the seed picks it.".into(),
        (Some(Item::Daily), _) if attempts > 0 => {
            format!("This would be attempt {}. Only the first counts.", attempts.saturating_add(1))
        }
        (Some(Item::Daily), _) if !rules.twists.list.is_empty() => "Today's seed, with the day's twist.".into(),
        _ => {
            let message_of_the_day = ui.host.online.as_ref().and_then(|online| online.message_of_the_day.clone());
            message_of_the_day.unwrap_or_else(|| motto_of(rules.mode).into())
        }
    }
}

fn motto_of(mode: GameMode) -> &'static str {
    match mode {
        GameMode::Classic => "Eight players, six elements, one survivor.",
        GameMode::Augments => "Augments, a twist and bosses: no two games are alike.",
    }
}
