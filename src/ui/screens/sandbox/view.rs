//! The sandbox's picture: the board between the selected unit and the traits, and its own keys below.

use super::{Focus, Sandbox};
use crate::combat::Hex;
use crate::rules::Element;
use crate::ui::canvas::{Canvas, below};
use crate::ui::coach;
use crate::ui::context::UiState;
use crate::ui::keymap::Act;
use crate::ui::layout::Layout;
use crate::ui::screens::drawing;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, ARROWS, Button, button};
use crate::ui::widgets::fight_view::FightView;
use crate::ui::widgets::panel::{Column, Panel};

pub fn draw(canvas: &mut Canvas<'_>, ui: &UiState, sandbox: &Sandbox) {
    let layout = Layout::new(canvas.area(), &ui.settings);
    let playback = sandbox.playback();
    let fight = playback.fight();
    let inspected = sandbox.editor.chosen();
    let selected = fight.unit_at(playback.seen(inspected));
    let fight_view =
        FightView { playback: &playback, fight: &fight, selected, overlay: sandbox.overlay, reduced_motion: true };

    let left = Column::new(layout.left, layout.framed);
    let panel = match selected {
        Some(id) => drawing::unit_panel(&playback.rules, &fight[id], inspected, &left),
        None => empty_hex(ui, inspected, left.width()),
    };
    left.finish(canvas, &panel);
    let mut right = Column::new(layout.right, layout.framed);
    right.add(canvas, &fight_view.traits(right.width(), true));
    drawing::add_augments(canvas, &mut right, &fight_view);

    let legend = fight_view.draw(canvas, &layout.grid);
    drawing::cursor(canvas, layout.grid.body(sandbox.editor.cursor), sandbox.editor.is_holding());
    let mut facts = vec![styled::bold(TextColour::Gold, "Sandbox"), fight_view.score()];
    facts.extend(sandbox.has_two_sides().then(|| coach::win_chance(sandbox.odds.get().map(|odds| odds.chance))));
    let facts: Vec<[StyledText; 2]> = facts.into_iter().map(drawing::unshortened).collect();
    bars::top(canvas, layout.top, &facts, &styled::dim(format!("dice {}", playback.setup.seed)));
    canvas.lines(below(layout.fight_log(), 1), &editing_keys(ui));

    let status = match (&sandbox.focus, &sandbox.search) {
        (Focus::Place(entry), _) => Some(entry.prompt()),
        (_, Some(search)) => Some(coach::progress("Searching", search.percent)),
        _ => legend.or_else(|| fight_view.terrain().describe(sandbox.editor.cursor, layout.message.width)),
    };
    bars::message(canvas, layout.message, ui, status);
    bars::keys(canvas, layout.keys, ui, &buttons(sandbox));
}

fn empty_hex(ui: &UiState, hex: Hex, width: u16) -> Panel {
    let lines = [
        styled::bold(TextColour::Key, ui.keymap.labels(&Act::SLOTS)).dim(" puts an avatar here."),
        ui.key(Act::Confirm).dim(" puts a copy of the last one."),
        styled::dim("The lower half is yours, and the upper theirs."),
    ];
    Panel::titled(styled::text(hex).dim(" empty"), styled::wrap_all(&lines, width))
}

/// The keys for which the key bar has no room.
fn editing_keys(ui: &UiState) -> Vec<StyledText> {
    let offer = |act: Act, words: StyledText| ui.key(act).text(" ").and(words);
    let elements =
        Act::SLOTS.into_iter().zip(Element::all()).map(|(act, element)| offer(act, styled::element(element)));
    let line = |label: &str, offers: &[(Act, &str)]| {
        let offers = offers.iter().map(|&(act, words)| offer(act, styled::text(words)));
        styled::dim(label).pad(14).and(styled::join(offers, "  "))
    };
    vec![
        styled::dim(" Add or drop").pad(14).and(styled::join(elements, "  ")),
        line(
            " This unit",
            &[(Act::Role, "role"), (Act::SwitchSide, "other side"), (Act::Sell, "remove"), (Act::Sheet, "sheet")],
        ),
        line(
            " The fight",
            &[
                (Act::Extras, "augments"),
                (Act::Reroll, "dice"),
                (Act::Clear, "clear half"),
                (Act::Code, "copy code"),
                (Act::EnterCode, "paste code"),
            ],
        ),
    ]
}

fn buttons(sandbox: &Sandbox) -> Vec<Button> {
    let confirm = match (sandbox.editor.held, sandbox.draft.unit_on(sandbox.editor.cursor)) {
        (Some(_), _) => "drop ",
        (None, Some(_)) => "move ",
        (None, None) => "place",
    };
    vec![
        button(ARROWS, "cursor").optional(),
        button(&[Act::Confirm], confirm),
        button(&[Act::Fight], "watch").enabled(sandbox.has_two_sides()),
        button(&[Act::Search], "best move").enabled(sandbox.has_two_sides()),
        button(&[Act::Overlay], "maps"),
        button(&[Act::Undo], "undo").enabled(sandbox.draft.can_undo()),
        button(&[Act::GoTo], "go to").optional(),
        button(&[Act::Back], "back"),
        button(&[Act::Help], "help"),
    ]
}
