//! The debugger's picture: the board, the timeline and the log below it, and the three bars.

use ratatui::layout::Rect;

use super::{Debugger, columns, timeline};
use crate::ui::canvas::{Canvas, below, row};
use crate::ui::coach;
use crate::ui::context::{TableView, UiState};
use crate::ui::keymap::{Act, Mode};
use crate::ui::layout::{Layout, middle};
use crate::ui::narrate::Narrator;
use crate::ui::screens::{drawing, playback_controls};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, ARROWS, Button, button, toggle};
use crate::ui::widgets::board;
use crate::ui::widgets::fight_view::FightView;

pub fn draw(canvas: &mut Canvas<'_>, ui: &UiState, debugger: &Debugger, table: Option<TableView<'_>>) {
    let layout = Layout::new(canvas.area(), &ui.settings);
    let playback = &debugger.playback;
    let fight = playback.fight();
    let reduced_motion = ui.settings.reduced_motion || playback.tick() == 0;
    let fight_view =
        FightView { playback, fight: &fight, selected: debugger.selected, overlay: debugger.overlay, reduced_motion };
    let narrator = Narrator { fight: &fight, viewer: Some(playback.viewer) };

    columns::draw_left(canvas, &layout, &fight_view);
    columns::draw_right(canvas, &layout, ui, debugger, &fight_view);
    let legend = fight_view.draw(canvas, &layout.grid);
    bars::top(canvas, layout.top, &facts(debugger, &fight_view), &playback_controls::stopwatch(playback, &fight, ui));
    let what_if = &debugger.what_if;
    if let Some(hex) = what_if.vacated.filter(|_| !playback.has_begun()) {
        mark_vacated(canvas, layout.grid.body(hex), fight.unit_at(playback.seen(hex)).is_none());
    }
    if let Some(editor) = what_if.editor {
        drawing::cursor(canvas, layout.grid.body(editor.cursor), editor.is_holding());
    }

    let fight_log = layout.fight_log();
    timeline::draw(canvas, row(fight_log, 0), &fight_view);
    let log_area = below(fight_log, 1);
    let log = match what_if.editor {
        Some(_) => what_if_notes(ui, debugger, table, log_area),
        None if !playback.has_begun() => explanation(debugger, log_area.width),
        None => fight_view.log(&narrator, log_area.as_size(), true, debugger.event_filter()),
    };
    canvas.lines(log_area, &log);

    let ground = match what_if.editor {
        Some(editor) => fight_view.terrain().describe(editor.cursor, layout.message.width),
        None => fight_view.ground_under_selected(layout.message.width),
    };
    let message = search_progress(debugger, ui)
        .or(legend)
        .or_else(|| filter_note(debugger, &narrator))
        .or_else(|| debugger.caveat.clone())
        .or(ground)
        .or_else(|| altered_note(debugger, ui));
    bars::message(canvas, layout.message, ui, message);
    bars::keys(canvas, layout.keys, ui, &buttons(debugger));
}

fn explanation(debugger: &Debugger, width: u16) -> Vec<StyledText> {
    StyledText::default().column(1).and(debugger.what_if.explanation.clone().unwrap_or_default()).wrap(width)
}

/// What to do, the odds, and why the last move helps. The odds, which the top bar has too, give way if room is short.
fn what_if_notes(ui: &UiState, debugger: &Debugger, table: Option<TableView<'_>>, area: Rect) -> Vec<StyledText> {
    let advice = what_if_advice(ui, table.is_some_and(|table| debugger.can_adopt_at(table)));
    let odds = styled::text(" ").and(debugger.odds_detail().unwrap_or_else(|| styled::dim("Working out the odds.")));
    let explanation = explanation(debugger, area.width);
    let has_room_for_odds = explanation.len() + 2 <= area.height.into();
    [advice].into_iter().chain(has_room_for_odds.then_some(odds)).chain(explanation).collect()
}

fn what_if_advice(ui: &UiState, can_adopt: bool) -> StyledText {
    if !can_adopt || !ui.keymap.has_key_in(Mode::Debugger, Act::Arrange) {
        return styled::text(" Move your avatars, then watch a typical fight. Only this copy changes.");
    }
    let advice = styled::text(" Move your avatars in this copy. ");
    advice.and(ui.key(Act::Arrange)).text(" stands your real squad the same way.")
}

/// For the top bar, each in a long and a short wording.
fn facts(debugger: &Debugger, fight_view: &FightView<'_>) -> Vec<[StyledText; 2]> {
    let is_what_if = debugger.is_altered() || debugger.what_if.editor.is_some();
    let name = match (is_what_if, debugger.is_puzzle) {
        (true, _) => "What if",
        (false, true) => "Watching",
        (false, false) => "Debugger",
    };
    let name = styled::bold(TextColour::Gold, name);
    let title = styled::text(&debugger.title);
    let tick = fight_view.fight.tick();
    let mut facts =
        vec![drawing::unshortened(name), [title.clone(), title.fit(18)], drawing::unshortened(fight_view.score())];
    facts.extend(debugger.odds_line().map(drawing::unshortened));
    facts.push([styled::dim(format!("tick {tick}")), styled::dim(format!("t{tick}"))]);
    facts
}

fn search_progress(debugger: &Debugger, ui: &UiState) -> Option<StyledText> {
    let search = debugger.what_if.search.as_ref()?;
    Some(coach::progress("Searching", search.percent).text("  ").and(ui.key(Act::Back)).dim(" cancels"))
}

fn filter_note(debugger: &Debugger, narrator: &Narrator<'_>) -> Option<StyledText> {
    let id = debugger.selected.filter(|_| debugger.filtered)?;
    Some(styled::dim("Only the events of: ").and(narrator.name(id)))
}

/// Says so if the fight on show is not the real one.
fn altered_note(debugger: &Debugger, ui: &UiState) -> Option<StyledText> {
    debugger.is_altered().then(|| {
        let words =
            debugger.what_if.alternative.clone().unwrap_or_else(|| styled::dim("A typical fight of this line-up."));
        let with_key = |rest: &str| words.clone().text(" ").and(ui.key(Act::Review)).dim(rest);
        styled::first_fit(ui.size.width, [" goes back to the real one.", " undoes it."].map(with_key))
    })
}

/// Where a moved avatar came from.
fn mark_vacated(canvas: &mut Canvas<'_>, body: Rect, is_empty: bool) {
    if is_empty {
        canvas.put_around(middle(body).x, middle(body).y, &styled::bold(TextColour::Gold, "from"));
    } else {
        board::bracket(canvas, body, ['(', ')'], TextColour::Gold);
    }
}

fn buttons(debugger: &Debugger) -> Vec<Button> {
    let help = button(&[Act::Help], "help");
    if let Some(editor) = debugger.what_if.editor {
        return vec![
            button(ARROWS, "move").optional(),
            toggle(&[Act::Confirm], ["pick up", "put down"], editor.is_holding()),
            button(&[Act::Fight], "fight"),
            button(&[Act::Search], "best move"),
            button(&[Act::Review], "reset").enabled(debugger.is_altered()),
            button(&[Act::Overlay], "overlay").optional(),
            button(&[Act::Back], if debugger.what_if.closes_on_back { "back" } else { "done" }),
            help,
        ];
    }
    vec![
        toggle(&[Act::Fight], ["pause", "play"], debugger.playback.paused),
        button(&[Act::EventBack, Act::EventOn], "event"),
        button(&[Act::Explain], "why"),
        button(&[Act::WhatIf], "what if").enabled(!debugger.is_puzzle),
        button(&[Act::Search], "best move").enabled(!debugger.is_puzzle),
        button(&[Act::Sandbox], "sandbox").optional(),
        button(&[Act::Overlay], "overlay").optional(),
        button(&[Act::TickBack, Act::TickOn], "tick").optional(),
        button(&[Act::NextDeath], "death").optional(),
        button(&[Act::NextCast], "cast").optional(),
        button(&[Act::Filter], "filter").enabled(debugger.selected.is_some()).optional(),
        button(&[Act::Code], "code").optional(),
        button(ARROWS, "select").optional(),
        button(&[Act::Back], "back"),
        help,
    ]
}
