//! Choosing from a list with keys.

use crate::ui::keymap::Act;
use crate::ui::widgets::menu::Menu;

/// -1 for a key that goes back through a list, and 1 for any other.
pub fn direction(act: Act) -> isize {
    if matches!(act, Act::Left | Act::Up | Act::Previous | Act::Slower) { -1 } else { 1 }
}

/// The index that is so many steps away, in a list whose end joins its start.
pub fn step_index(index: usize, steps: isize, length: usize) -> usize {
    (index as isize + steps).rem_euclid(length.max(1) as isize) as usize
}

/// The item after `current`, or the one before it for a key that goes back. If `current` is not among the items, it is
/// the first or the last of them.
pub fn neighbour<T: Copy + PartialEq>(items: &[T], current: Option<T>, act: Act) -> Option<T> {
    let steps = direction(act);
    match items.iter().position(|&item| Some(item) == current) {
        Some(index) => Some(items[step_index(index, steps, items.len())]),
        None if steps < 0 => items.last().copied(),
        None => items.first().copied(),
    }
}

/// Whether a key chooses from a numbered list, either by number or by confirming the selection.
pub fn is_choice(act: Act) -> bool {
    act == Act::Confirm || act.slot().is_some()
}

/// The line of a numbered list that a key chooses. It may be past the end of the list.
pub fn chosen_line(act: Act, menu: Menu) -> Option<usize> {
    if act == Act::Confirm { Some(menu.selected) } else { act.slot() }
}
