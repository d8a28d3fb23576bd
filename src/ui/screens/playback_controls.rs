//! What every screen that plays a fight has: the keys that steer it, its stopwatch, and the sheets of its units.

use super::{Flow, Page, TextViewer, choosing};
use crate::combat::{Fight, Hex, UnitId};
use crate::ui::context::{Context, UiState};
use crate::ui::keymap::Act;
use crate::ui::narrate;
use crate::ui::playback::{LocatedEvent, Playback};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::{fight_view, sheet};

/// Pauses, steps, changes the speed, selects a unit or opens its sheet. Any other key does nothing.
pub fn steer(act: Act, playback: &mut Playback, selected: &mut Option<UnitId>, context: &mut Context<'_>) -> Flow {
    match act {
        Act::Pause => playback.paused = !playback.paused,
        Act::EventBack | Act::EventOn => {
            playback.step(act, LocatedEvent::is_stop);
        }
        Act::Slower | Act::Faster => {
            context.change_settings(|settings| settings.speed = settings.speed.stepped(choosing::direction(act)));
        }
        Act::Left | Act::Right | Act::Up | Act::Down => {
            *selected = fight_view::unit_towards(playback, *selected, act, context.ui.settings.turned);
        }
        Act::Sheet => {
            if let Some(id) = selected.or_else(|| fight_view::unit_towards(playback, None, act, false)) {
                return Flow::open(unit_sheet(playback, id));
            }
        }
        _ => {}
    }
    Flow::Stay
}

/// Opens the sheet of the unit under a cursor, or says that there is none.
pub fn open_sheet(playback: &Playback, cursor: Hex, context: &mut Context<'_>) -> Flow {
    let Some(id) = playback.fight().unit_at(playback.seen(cursor)) else {
        context.refuse("Move the cursor onto a unit first.");
        return Flow::Stay;
    };
    Flow::open(unit_sheet(playback, id))
}

fn unit_sheet(playback: &Playback, id: UnitId) -> TextViewer {
    let fight = playback.fight();
    let unit = &fight[id];
    let mut lines = sheet::full(&playback.rules, unit.fighter, &unit.stats);
    lines.extend(sheet::sources_entry(&fight, id));
    let vitals = sheet::vitals(&fight, id, |hex| playback.seen(hex), 0).lines;
    // An avatar's first line is its elements, which the sheet already has.
    let repeated = usize::from(unit.fighter.avatar().is_some());
    let state = styled::join(vitals.into_iter().skip(repeated), ", ");
    lines.push(sheet::entry("Now").and(state));
    let title = sheet::title(unit.fighter).text(format!(" on {}", playback.seen(unit.hex)));
    TextViewer::new(Act::Sheet, title, vec![Page::new("Sheet", lines)])
}

/// "8.4 s  x1", with overtime and pause.
pub fn stopwatch(playback: &Playback, fight: &Fight<'_>, ui: &UiState) -> StyledText {
    let state = if playback.paused {
        styled::bold(TextColour::Gold, "Paused ")
    } else if fight.overtime_percent() > 0 {
        styled::bold(TextColour::Bad, "Overtime ")
    } else {
        styled::dim("Fight ")
    };
    let seconds = if playback.paused { narrate::exact_seconds } else { narrate::seconds };
    state.text(format!("{:>4} s", seconds(playback.tick()))).dim(format!("  {}", ui.settings.speed))
}
