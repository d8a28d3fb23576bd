//! The pictures of units on large hexes, five columns by two rows.

use crate::rules::{Avatar, Creature, Element, Fighter, Role};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// An avatar's emblem is its role's shape in stripes of its elements. `own` fills the shape.
pub fn of(fighter: Fighter, own: bool, ascii: bool) -> [StyledText; 2] {
    match fighter {
        Fighter::Avatar(avatar) => role_shape(avatar.role, own, ascii).map(|row| striped(row, avatar)),
        Fighter::Wild(creature) => creature_shape(creature).map(|row| styled::bold(TextColour::Text, row)),
    }
}

/// The main element fills the middle, the second has the left column, and the last has the right.
fn striped(row: &str, avatar: Avatar) -> StyledText {
    let elements: Vec<Element> = avatar.elements().collect();
    let main = avatar.main();
    let last = elements[elements.len() - 1];
    let second = elements.get(1).copied().unwrap_or(last);
    let stripes = row.chars().zip([second, main, main, main, last]);
    styled::join(stripes.map(|(glyph, element)| styled::coloured(TextColour::Of(element), glyph)), "")
}

fn role_shape(role: Role, own: bool, ascii: bool) -> [&'static str; 2] {
    match (role, own, ascii) {
        (Role::Tank, true, false) => ["█████", "▜███▛"],
        (Role::Tank, false, false) => ["█▀▀▀█", "▜▄▄▄▛"],
        (Role::Archer, true, false) => [" ▗█▖ ", "▗███▖"],
        (Role::Archer, false, false) => [" ▗▀▖ ", "▗▙▄▟▖"],
        (Role::Healer, true, false) => ["▗███▖", "▝███▘"],
        (Role::Healer, false, false) => ["▗▀▀▀▖", "▝▄▄▄▘"],
        (Role::Tank, true, true) => ["[TTT]", "[TTT]"],
        (Role::Tank, false, true) => ["[ t ]", "[___]"],
        (Role::Archer, true, true) => [r" /A\ ", r"/AAA\"],
        (Role::Archer, false, true) => [r" /a\ ", r"/___\"],
        (Role::Healer, true, true) => ["(HHH)", "(HHH)"],
        (Role::Healer, false, true) => ["( h )", "(___)"],
    }
}

/// A creature that has no picture of its own gets a beast's head.
fn creature_shape(creature: Creature) -> [&'static str; 2] {
    match creature.as_str() {
        "spider" => [r"\(_)/", r"/(:)\"],
        "troll" => ["(o_o)", r"/###\"],
        "drake" => [r"/|^|\", r"\(V)/"],
        "wisp" => [r" \|/ ", "-(*)-"],
        "shade" => ["(o o)", r"/vVv\"],
        "hydra" => ["S S S", r" \|/ "],
        _ => [r"/\_/\", r"\o.o/"],
    }
}
