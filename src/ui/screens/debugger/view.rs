//! The debugger's picture: the board, the selected unit's reasons on its left, and its last attack on the right.

use ratatui::layout::Rect;

use super::{Debugger, timeline};
use crate::combat::{AttackModifier, Event, Fight, UnitId};
use crate::rules::schema::Condition;
use crate::ui::canvas::{Canvas, below, row};
use crate::ui::coach::{self, Hexes};
use crate::ui::context::UiState;
use crate::ui::explain;
use crate::ui::keymap::Act;
use crate::ui::layout::{Layout, middle};
use crate::ui::narrate::{Narrator, exact_seconds};
use crate::ui::playback::Playback;
use crate::ui::screens::game::stopwatch;
use crate::ui::styled;
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, ARROWS, Button, button, toggle};
use crate::ui::widgets::fight_view::FightView;
use crate::ui::widgets::panel::{Column, Panel};
use crate::ui::widgets::{board, sheet};

pub fn draw(canvas: &mut Canvas<'_>, ui: &UiState, debugger: &Debugger) {
    let layout = Layout::new(canvas.area(), &ui.settings);
    let playback = &debugger.playback;
    let fight = playback.fight();
    let what_if = &debugger.what_if;
    let reduced_motion = ui.settings.reduced_motion || playback.tick() == 0;
    let fight_view =
        FightView { playback, fight: &fight, selected: debugger.selected, overlay: debugger.overlay, reduced_motion };
    let name = styled::bold(
        TextColour::Gold,
        if debugger.is_altered() || what_if.cursor.is_some() { "What if" } else { "Debugger" },
    );
    let title = styled::text(&debugger.title);
    let mut facts =
        vec![[name.clone(), name], [title.clone(), title.fit(18)], [fight_view.score(), fight_view.score()]];
    facts.extend(debugger.odds_line().map(|odds| [odds.clone(), odds]));
    facts.push([styled::dim(format!("tick {}", fight.tick())), styled::dim(format!("t{}", fight.tick()))]);

    let mut left = Column::new(layout.left, layout.framed);
    let mut right = Column::new(layout.right, layout.framed);
    let review = debugger.review().filter(|_| !debugger.is_altered());
    let mut findings = review.map(|review| coach::in_full(&debugger.real, review, Hexes::AsSeen)).unwrap_or_default();
    if review.is_some_and(|review| review.better_move.is_some()) {
        findings.insert(2, styled::dim("Press ").and(ui.key(Act::ShowMove)).dim(" to see."));
    }
    let findings = Panel::new("WHY YOU LOST", styled::wrap_all(&findings, right.width()));
    if let Some(id) = debugger.selected {
        left.add(canvas, &reasons(playback, &fight, id, left.width()));
        right.add(canvas, &last_attack(playback, &fight, id, right.width()));
    } else {
        left.add(canvas, &fight_view.traits(left.width(), layout.framed));
        if let Some(augments) = fight_view.augments(right.width()) {
            right.add(canvas, &augments);
        }
    }
    let damage_meter = fight_view.damage_meter(left.width(), canvas.theme.ascii);
    left.finish(canvas, &damage_meter);
    if !findings.lines.is_empty() && (debugger.selected.is_none() || findings.lines.len() <= right.rows().into()) {
        right.finish(canvas, &findings);
    } else if debugger.selected.is_none() {
        let advice =
            styled::dim("Select a unit with the arrows to see its target, path and last roll.").wrap(right.width());
        right.finish(canvas, &Panel::new("INSPECT", advice));
    }

    let legend = fight_view.draw(canvas, &layout.grid);
    bars::top(canvas, layout.top, &facts, &stopwatch(playback, ui, fight.overtime_percent() > 0));
    if let Some(hex) = what_if.vacated.filter(|_| !playback.has_begun()) {
        mark_vacated(canvas, layout.grid.body(hex), fight.unit_at(playback.seen(hex)).is_none());
    }
    if let Some(cursor) = what_if.cursor {
        board::bracket(
            canvas,
            layout.grid.body(cursor),
            if what_if.held.is_some() { ['{', '}'] } else { ['[', ']'] },
            TextColour::Gold,
        );
    }
    let fight_log = layout.fight_log();
    let narrator = Narrator { fight: &fight, viewer: Some(playback.viewer) };
    timeline::draw(canvas, row(fight_log, 0), &fight_view);
    let log = match what_if.cursor {
        Some(_) => vec![
            styled::text(" Move your avatars, then watch a typical fight. Only this copy changes."),
            styled::text(" ").and(debugger.odds_detail().unwrap_or_else(|| styled::dim("Working out the odds."))),
        ],
        None => fight_view.log(&narrator, fight_log.height - 1, true, debugger.event_filter()),
    };
    canvas.lines(below(fight_log, 1), &log);
    let searching = (what_if.search.as_ref())
        .map(|search| coach::progress("Searching", search.percent).text("  ").and(ui.key(Act::Back)).dim(" cancels"));
    let typical = debugger.is_altered().then(|| {
        let words = what_if.alternative.clone().unwrap_or_else(|| styled::dim("A typical fight of this line-up."));
        words.text(" ").and(ui.key(Act::Review)).dim(" goes back to the real one.")
    });
    let filter = debugger
        .selected
        .filter(|_| debugger.filtered)
        .map(|id| styled::dim("Only the events of: ").and(narrator.name(id)));
    let ground = match what_if.cursor {
        Some(cursor) => fight_view.terrain().describe(cursor, layout.message.width),
        None => fight_view.ground_under_selected(layout.message.width),
    };
    let message = searching.or(legend).or(filter).or_else(|| debugger.caveat.clone()).or(ground).or(typical);
    bars::message(canvas, layout.message, ui, message);
    bars::keys(canvas, layout.keys, ui, &buttons(debugger));
}

/// Where a moved avatar came from.
fn mark_vacated(canvas: &mut Canvas<'_>, body: Rect, is_empty: bool) {
    board::bracket(canvas, body, ['(', ')'], TextColour::Gold);
    if is_empty {
        canvas.put_around(middle(body).x, middle(body).y, &styled::bold(TextColour::Gold, "from"));
    }
}

/// A unit's state, with why it has its target, its path, and the effect layers that lie on it.
fn reasons(playback: &Playback, fight: &Fight<'_>, id: UnitId, width: u16) -> Panel {
    let mut panel = sheet::vitals(fight, id, |hex| playback.seen(hex), width);
    if !fight[id].is_alive() {
        return panel;
    }
    let aim = fight.aim(id);
    let rules = fight.rules();
    panel.lines.push(styled::dim(aim.as_ref().map_or("No way to anyone", |aim| explain::target_reason(aim.reason))));
    if let Some(aim) = aim.as_ref().filter(|aim| !aim.path.is_empty()) {
        let steps = styled::join(aim.path.iter().map(|&hex| styled::text(playback.seen(hex))), " ");
        panel.lines.extend(styled::dim("Path").column(5).and(steps).wrap(width));
    }
    // A conditional layer is active if it would count in an attack on the target now.
    let attack = aim.map(|aim| fight.situation(id, aim.target)).unwrap_or_default();
    for (layer, stacks) in rules.layers().iter().zip(attack.stacks) {
        let copies = fight.copies_on(layer, &fight[id]);
        if copies > 0 && (layer.condition == Condition::Always || stacks > 0) {
            let effect = AttackModifier {
                name: rules.layer_name(layer).into(),
                kind: layer.kind.into(),
                amount: layer.amount * copies,
            };
            panel.lines.push(explain::effect_line(&effect, width));
        }
    }
    panel.lines.extend(sheet::sources(fight, id));
    panel
}

fn last_attack(playback: &Playback, fight: &Fight<'_>, id: UnitId, width: u16) -> Panel {
    let lines = playback.past().iter().rev().find_map(|located| match located.event {
        Event::Attack { unit, target, terms, roll, .. } if unit == id => {
            let when =
                styled::dim("On ").text(playback.seen(located.at)).dim(format!(", {} s", exact_seconds(located.tick)));
            Some([vec![when], explain::rolled(fight, unit, target, (&terms, roll), width)].concat())
        }
        _ => None,
    });
    Panel::new("LAST ATTACK", lines.unwrap_or_else(|| vec![styled::dim("none yet")]))
}

fn buttons(debugger: &Debugger) -> Vec<Button> {
    let back = button(&[Act::Back], "back");
    let help = button(&[Act::Help], "help");
    if debugger.what_if.cursor.is_some() {
        return vec![
            button(ARROWS, "move").optional(),
            toggle(&[Act::Confirm], ["pick up", "put down"], debugger.what_if.held.is_some()),
            button(&[Act::Fight], "fight"),
            button(&[Act::Search], "best move"),
            button(&[Act::Review], "reset").enabled(debugger.is_altered()),
            button(&[Act::Overlay], "overlay").optional(),
            back,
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
        back,
        help,
    ]
}
