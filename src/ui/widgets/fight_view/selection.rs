//! Choosing a unit in a fight with the arrow keys.

use crate::combat::{Unit, UnitId};
use crate::ui::keymap::Act;
use crate::ui::playback::Playback;

/// The living unit that an arrow key leads to from the selected one. If none is selected, it is the viewer's foremost.
pub fn unit_towards(playback: &Playback, selected: Option<UnitId>, direction: Act, turned: bool) -> Option<UnitId> {
    let fight = playback.fight();
    let Some(current) = selected else {
        let foremost = fight.living().max_by_key(|(_, unit)| (unit.group == playback.viewer, playback.seen(unit.hex)));
        return foremost.map(|(id, _)| id);
    };
    // Both count in halves of a hex.
    let spot = |unit: &Unit| {
        let shown = playback.seen(unit.hex).turned_if(turned);
        (i32::from(shown.across()), 2 * i32::from(shown.row()))
    };
    let (x, y) = spot(&fight[current]);
    let others = fight.living().filter(|&(id, _)| id != current);
    let ahead = others.filter_map(|(id, unit)| {
        let (unit_x, unit_y) = spot(unit);
        let across = unit_x - x;
        let up = unit_y - y;
        let (along, aside) = match direction {
            Act::Left => (-across, up),
            Act::Right => (across, up),
            Act::Up => (up, across),
            _ => (-up, across),
        };
        // The nearest wins, and distance to the side counts double.
        (along > 0).then_some((along + 2 * aside.abs(), aside, id))
    });
    ahead.min().map(|(.., id)| id).or(selected)
}
