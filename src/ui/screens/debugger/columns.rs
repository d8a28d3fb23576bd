//! The debugger's side columns. With a unit selected, they show why it acts as it does, and its last attack.

use super::Debugger;
use crate::combat::{AttackModifier, Event, Fight, UnitId};
use crate::rules::schema::Condition;
use crate::ui::canvas::Canvas;
use crate::ui::coach::{self, Hexes};
use crate::ui::context::UiState;
use crate::ui::keymap::Act;
use crate::ui::layout::Layout;
use crate::ui::narrate::exact_seconds;
use crate::ui::playback::Playback;
use crate::ui::screens::drawing;
use crate::ui::widgets::fight_view::FightView;
use crate::ui::widgets::panel::{Column, Panel};
use crate::ui::widgets::sheet;
use crate::ui::{explain, styled};

pub fn draw_left(canvas: &mut Canvas<'_>, layout: &Layout, fight_view: &FightView<'_>) {
    let mut column = Column::new(layout.left, layout.framed);
    let panel = match fight_view.selected {
        Some(id) => reasons(fight_view.playback, fight_view.fight, id, column.width()),
        None => fight_view.traits(column.width(), layout.framed),
    };
    column.add(canvas, &panel);
    let damage_meter = fight_view.damage_meter(column.width(), canvas.theme.ascii);
    column.finish_with_ranking(canvas, damage_meter);
}

pub fn draw_right(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    ui: &UiState,
    debugger: &Debugger,
    fight_view: &FightView<'_>,
) {
    let mut column = Column::new(layout.right, layout.framed);
    let width = column.width();
    let why_lost = why_you_lost(debugger, ui, width);
    if let Some(id) = fight_view.selected {
        column.add(canvas, &last_attack(fight_view.playback, fight_view.fight, id, width));
        if let Some(panel) = why_lost.filter(|panel| panel.lines.len() <= column.rows().into()) {
            column.finish(canvas, &panel);
        }
    } else {
        drawing::add_augments(canvas, &mut column, fight_view);
        let advice = styled::dim("Select a unit with the arrows to see its target, path and last roll.");
        column.finish(canvas, &why_lost.unwrap_or_else(|| Panel::new("INSPECT", advice.wrap(width))));
    }
}

/// The coach's findings, while the real fight is on show.
fn why_you_lost(debugger: &Debugger, ui: &UiState, width: u16) -> Option<Panel> {
    /// The line after the verdict and the better move.
    const AFTER_THE_MOVE: usize = 2;
    let review = debugger.review().filter(|_| !debugger.is_altered())?;
    let mut lines = coach::in_full(&debugger.real, review, Hexes::AsSeen);
    if review.better_move.is_some() {
        lines.insert(AFTER_THE_MOVE, styled::dim("Press ").and(ui.key(Act::ShowMove)).dim(" to see."));
    }
    Some(Panel::new("WHY YOU LOST", styled::wrap_all(&lines, width)))
}

/// A unit's state, with why it has its target, its path, and the passives that apply to it.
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
    // A conditional passive is active if it would count in an attack on the target now.
    let attack = aim.map(|aim| fight.situation(id, aim.target)).unwrap_or_default();
    for (passive, stacks) in rules.passive_effects().iter().zip(attack.stacks) {
        let copies = fight.copies_on(passive, &fight[id]);
        if copies > 0 && (passive.condition == Condition::Always || stacks > 0) {
            let effect = AttackModifier {
                name: rules.passive_name(passive).into(),
                kind: passive.kind.into(),
                amount: passive.amount * copies,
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
