//! A puzzle's picture: the board between the selected unit and the moves, and the task below.

use ratatui::layout::Rect;

use super::PuzzleScreen;
use crate::lab::puzzles::{Attempt, whole_percent};
use crate::ui::canvas::Canvas;
use crate::ui::coach;
use crate::ui::context::UiState;
use crate::ui::keymap::Act;
use crate::ui::layout::Layout;
use crate::ui::playback::Playback;
use crate::ui::puzzles;
use crate::ui::screens::drawing;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, ARROWS, Button, button, toggle};
use crate::ui::widgets::fight_view::FightView;
use crate::ui::widgets::panel::{Column, Panel};

pub fn draw(canvas: &mut Canvas<'_>, ui: &UiState, screen: &PuzzleScreen) {
    let layout = Layout::new(canvas.area(), &ui.settings);
    let playback = Playback::paused(screen.position());
    let fight = playback.fight();
    let inspected = screen.editor.chosen();
    let selected = fight.unit_at(inspected);
    let fight_view =
        FightView { playback: &playback, fight: &fight, selected, overlay: screen.overlay, reduced_motion: true };

    let left = Column::new(layout.left, layout.framed);
    if let Some(id) = selected {
        let panel = drawing::unit_panel(&playback.rules, &fight[id], inspected, &left);
        left.finish(canvas, &panel);
    }
    let mut right = Column::new(layout.right, layout.framed);
    right.add(canvas, &moves(screen));
    right.add(canvas, &fight_view.traits(right.width(), true));
    drawing::add_augments(canvas, &mut right, &fight_view);

    let legend = fight_view.draw(canvas, &layout.grid);
    drawing::cursor(canvas, layout.grid.body(screen.editor.cursor), screen.editor.is_holding());
    let facts = [styled::bold(TextColour::Gold, &screen.listed().name), puzzles::task(screen.puzzle())];
    let was_solved = ui.host.progress.has_solved(screen.puzzle());
    let mark = styled::bold(TextColour::Good, if was_solved { "solved" } else { "" });
    bars::top(canvas, layout.top, &facts.map(drawing::unshortened), &mark);

    let area = layout.fight_log();
    let area = Rect { x: area.x + 1, width: area.width - 2, ..area };
    canvas.lines(area, &styled::wrap_all(&words(screen, ui), area.width));
    let ground = || fight_view.terrain().describe(screen.editor.cursor, layout.message.width);
    bars::message(canvas, layout.message, ui, screen.typing.map(|entry| entry.prompt()).or_else(ground).or(legend));
    bars::keys(canvas, layout.keys, ui, &buttons(screen));
}

fn odds(attempt: &Attempt) -> StyledText {
    let colour = if attempt.is_solution { TextColour::Good } else { TextColour::Text };
    styled::bold(colour, format!("{}%", whole_percent(attempt.odds.chance)))
}

/// Each move that has been made, with the odds after it, and a blank for each that is left.
fn moves(screen: &PuzzleScreen) -> Panel {
    let line = |number: usize| {
        let step = screen.steps.get(number);
        let Some((step, shift)) = step.and_then(|step| Some((step, step.moves.last()?))) else {
            return styled::dim(format!("{number}. __ __"));
        };
        let named = styled::dim(format!("{number}. ")).bold(TextColour::Gold, format!("{} {}  ", shift.from, shift.to));
        named.and(step.attempt.as_ref().map(odds).unwrap_or_default())
    };
    Panel::new("YOUR MOVES", (1..=screen.puzzle().moves()).map(line).collect())
}

/// What is said below the board.
fn words(screen: &PuzzleScreen, ui: &UiState) -> Vec<StyledText> {
    let lesson = screen.listed().lesson;
    let attempt = screen.step().attempt.as_ref().filter(|_| !screen.step().moves.is_empty());
    if let Some(attempt) = attempt.filter(|attempt| attempt.is_solution) {
        let headline = styled::bold(TextColour::Good, "Solved: ").and(odds(attempt)).text(". ");
        let evidence = attempt.evidence.map(coach::evidence).unwrap_or_default();
        return [headline.and(evidence)].into_iter().chain(lesson.map(|lesson| styled::text(&lesson.after))).collect();
    }
    let hint = screen.hints_given.checked_sub(1).map(|index| {
        let hints = puzzles::hints(screen.puzzle());
        styled::bold(TextColour::Gold, format!("Hint {} of {}. ", index + 1, hints.len())).and(hints[index].clone())
    });
    let teaching =
        lesson.map(|lesson| styled::bold(TextColour::Text, format!("{}. ", lesson.title)).text(&lesson.before));
    hint.or(teaching).into_iter().chain([state(screen, attempt, ui)]).collect()
}

fn state(screen: &PuzzleScreen, attempt: Option<&Attempt>, ui: &UiState) -> StyledText {
    let moves_left = screen.puzzle().moves() - screen.step().moves.len();
    match attempt {
        _ if screen.editor.is_holding() => {
            styled::dim("Choose a hex, and press ").and(ui.key(Act::Confirm)).dim(". Onto an avatar, the two swap.")
        }
        None => styled::dim("The lower half is yours. ").and(ui.key(Act::Confirm)).dim(" picks an avatar up."),
        Some(attempt) if moves_left > 0 => styled::text("That makes ")
            .and(odds(attempt))
            .text(format!(", with {} left.", styled::count(moves_left, "move"))),
        Some(attempt) if screen.puzzle().is_near_solution(&screen.step().moves) => {
            styled::text("That makes ").and(odds(attempt)).text(". You are close: a neighbouring hex does it.")
        }
        Some(attempt) if screen.puzzle().is_on_the_right_track(attempt) => {
            styled::text("That makes ").and(odds(attempt)).text(". The idea is right, but other hexes do it better.")
        }
        Some(attempt) => {
            let short = styled::text("That makes ").and(odds(attempt)).text(", which is not enough. ");
            short.and(ui.key(Act::Undo)).dim(" takes it back; ").and(ui.key(Act::Fight)).dim(" shows why.")
        }
    }
}

fn buttons(screen: &PuzzleScreen) -> Vec<Button> {
    let mut buttons = if screen.is_solved() {
        vec![
            button(&[Act::NextPuzzle], "next puzzle"),
            button(&[Act::Fight], "watch it now"),
            button(&[Act::Original], "watch it as it was"),
        ]
    } else {
        vec![
            button(ARROWS, "cursor").optional(),
            toggle(&[Act::Confirm], ["move", "drop"], screen.editor.is_holding()),
            button(&[Act::Undo], "undo").enabled(screen.steps.len() > 1),
            button(&[Act::Hint], "hint"),
            button(&[Act::Fight], "watch"),
            button(&[Act::Overlay], "maps").optional(),
            button(&[Act::NextPuzzle], "skip").optional(),
        ]
    };
    buttons.extend([button(&[Act::Back], "back"), button(&[Act::Help], "help")]);
    buttons
}
