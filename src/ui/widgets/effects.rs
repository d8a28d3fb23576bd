//! What moves in a fight: shots, slashes, rings, flashes and floating numbers, all derived from the events near now.

use ratatui::layout::{Position, Rect};

use super::board::{self, HexBackgrounds};
use crate::combat::{Cause, Event, Fight, Hex, UnitId};
use crate::rules::{Element, Named, Points, WHOLE};
use crate::table::Millis;
use crate::ui::canvas::Canvas;
use crate::ui::layout::{Grid, middle};
use crate::ui::narrate::fighter_colour;
use crate::ui::playback::{LocatedEvent, Playback};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

/// A shot leaves this long before its event, so that it lands as the damage does.
const FLIGHT: Millis = 240;
const FLASH: Millis = 240;
const STRIDE: Millis = 240;
const FADE: Millis = 700;
/// Numbers gather for this long, then rise a row.
const RISE: Millis = 400;

pub struct Effects<'a> {
    pub playback: &'a Playback,
    pub fight: &'a Fight<'a>,
    pub grid: &'a Grid,
}

/// What happened to one unit in one span of time.
#[derive(Default, Clone, Copy)]
struct Impact {
    damage: Points,
    healing: Points,
    crit: bool,
    counter: bool,
    missed: bool,
}

fn between(from: Position, to: Position, done: Millis, whole: Millis) -> Position {
    let mix = |a: u16, b: u16| ((Millis::from(a) * (whole - done) + Millis::from(b) * done + whole / 2) / whole) as u16;
    Position::new(mix(from.x, to.x), mix(from.y, to.y))
}

impl Effects<'_> {
    fn centre(&self, hex: Hex) -> Position {
        self.grid.centre(self.playback.seen(hex))
    }

    fn age(&self, located: &LocatedEvent) -> Millis {
        self.playback.millis().saturating_sub(located.millis())
    }

    fn recent(&self, span: Millis) -> &[LocatedEvent] {
        self.playback.around(span, 0)
    }

    /// Where a unit is drawn: on its hex, or on the way there.
    pub fn body(&self, id: UnitId) -> Rect {
        let body = self.grid.body(self.playback.seen(self.fight[id].hex));
        let stride = self.recent(STRIDE).iter().find_map(|located| match located.event {
            Event::Step { unit, from, .. } if unit == id && !self.playback.paused => Some((from, self.age(located))),
            _ => None,
        });
        let Some((from, age)) = stride else { return body };
        let start = self.grid.body(self.playback.seen(from));
        Rect::from((between(start.as_position(), body.as_position(), age, STRIDE), body.as_size()))
    }

    /// The units that have just fallen. With each comes whether it has already faded to a mark.
    pub fn fading(&self) -> impl Iterator<Item = (UnitId, bool)> {
        self.recent(FADE).iter().filter_map(|located| match located.event {
            Event::Death { unit } => Some((unit, self.age(located) > FADE / 2)),
            _ => None,
        })
    }

    /// Lights the hexes that an ability has just struck.
    pub fn flash(&self, backgrounds: &mut HexBackgrounds) {
        for located in self.recent(FLASH) {
            let (unit, _) = located.event.parties();
            let own = self.fight[unit].fighter.avatar().map_or(Element::Earth, |avatar| avatar.main());
            let tint = match located.event {
                Event::Damage { cause: Cause::Ability | Cause::Splash, .. } => Tint::Flash(own),
                Event::Damage { cause: Cause::Jump | Cause::Shock, .. } => Tint::Flash(Element::Lightning),
                Event::Heal { .. } => Tint::Healing,
                _ => continue,
            };
            backgrounds.tint(self.playback.seen(located.at), tint);
        }
    }

    /// What passes under the units: shots in flight.
    pub fn draw_below(&self, canvas: &mut Canvas<'_>) {
        let now = self.playback.millis();
        for located in
            self.playback.around(0, FLIGHT - 1).iter().filter(|located| located.from.distance(located.at) > 1)
        {
            let from = self.centre(located.from);
            let to = self.centre(located.at);
            let fighter = self.fight[located.event.parties().0].fighter;
            let shot = match located.event {
                Event::Attack { .. } => styled::bold(fighter_colour(fighter), streak(from, to)),
                Event::Damage { cause: Cause::Ability, .. } => styled::bold(fighter_colour(fighter), '◆'),
                Event::Heal { .. } => styled::bold(TextColour::Good, '+'),
                _ => continue,
            };
            let spot = between(from, to, FLIGHT - (located.millis() - now), FLIGHT);
            canvas.put(spot.x, spot.y, &shot);
        }
    }

    /// What shows over the units: slashes, rings, the names of combinations, and numbers.
    pub fn draw_above(&self, canvas: &mut Canvas<'_>) {
        for located in self.recent(FLASH) {
            let (unit, _) = located.event.parties();
            let from = self.centre(located.from);
            let to = self.centre(located.at);
            match located.event {
                Event::Attack { .. } if located.from.distance(located.at) == 1 => {
                    let spot = between(from, to, 1, 2);
                    let slash = if self.age(located) < FLASH / 2 { '╱' } else { '╲' };
                    canvas.put(spot.x, spot.y, &styled::bold(TextColour::Text, slash));
                }
                Event::Shield { target, .. } => {
                    board::bracket(canvas, self.body(target), ['(', ')'], TextColour::Shield)
                }
                Event::Heal { .. } => board::bracket(canvas, self.body(unit), ['(', ')'], TextColour::Good),
                Event::Cast { .. } => {
                    board::bracket(canvas, self.body(unit), ['«', '»'], fighter_colour(self.fight[unit].fighter))
                }
                _ => {}
            }
        }
        let combination = self.recent(RISE).iter().rev().find_map(|located| match located.event {
            Event::Combination { unit, combination } => Some((self.body(unit), combination)),
            _ => None,
        });
        if let Some((body, combination)) = combination.filter(|(body, _)| body.height > 1) {
            canvas.put_around(
                middle(body).x,
                body.bottom() - 1,
                &styled::bold(TextColour::Gold, format!("{:^1$}", combination.title(), usize::from(body.width.min(9)))),
            );
        }
        self.numbers(canvas, 1);
        self.numbers(canvas, 0);
    }

    /// Damage and healing, summed over spans of [`RISE`]. `risen` is 0 for the current span, and 1 for the one
    /// before, which is drawn a row higher.
    fn numbers(&self, canvas: &mut Canvas<'_>, risen: u16) {
        let Some(span) = (self.playback.millis() / RISE).checked_sub(risen.into()) else { return };
        let mut impacts = vec![Impact::default(); self.fight.units().count()];
        for located in self.recent(RISE * 2).iter().filter(|located| located.millis() / RISE == span) {
            let (unit, Some(target)) = located.event.parties() else { continue };
            let impact = &mut impacts[target.index()];
            match located.event {
                Event::Attack { terms, roll, .. } => impact.missed |= !terms.hits(roll.face),
                Event::Heal { amount, .. } => impact.healing = impact.healing.saturating_add(amount),
                Event::Damage { amount, crit, .. } => {
                    impact.damage = impact.damage.saturating_add(amount);
                    impact.crit |= crit;
                    impact.counter |=
                        self.playback.rules.counter(&self.fight[unit].stats, &self.fight[target].stats) > WHOLE;
                }
                _ => {}
            }
        }
        for ((id, _), impact) in self.fight.units().zip(impacts) {
            let body = self.body(id);
            let number = if risen > 0 { impact.text().faded(TextColour::Dim) } else { impact.text() };
            let Some(y) = body.y.checked_sub(1 + risen).filter(|&y| y >= self.grid.area.y && !number.is_empty()) else {
                continue;
            };
            let spot = Rect::new(middle(body).x.saturating_sub(number.width() / 2), y, number.width(), 1);
            // A number stops showing when it would cover another unit.
            if risen == 0 || self.fight.living().all(|(other, _)| !self.body(other).intersects(spot)) {
                canvas.line(spot, &number);
            }
        }
    }
}

impl Impact {
    fn text(self) -> StyledText {
        let marks = format!("{}{}", if self.crit { "!" } else { "" }, if self.counter { "▲" } else { "" });
        if self.healing > 0 && self.healing >= self.damage {
            styled::bold(TextColour::Good, format!("+{}", self.healing))
        } else if self.damage > 0 {
            styled::bold(if self.crit { TextColour::Gold } else { TextColour::Text }, format!("{}{marks}", self.damage))
        } else if self.missed {
            styled::dim("miss")
        } else {
            StyledText::default()
        }
    }
}

/// A stroke that leans the way of a shot. Cells are about twice as high as they are wide.
pub fn streak(from: Position, to: Position) -> char {
    let across = i32::from(to.x) - i32::from(from.x);
    let down = 2 * (i32::from(to.y) - i32::from(from.y));
    if across.abs() > 2 * down.abs() {
        if across > 0 { '→' } else { '←' }
    } else if down.abs() > 2 * across.abs() {
        if down > 0 { '↓' } else { '↑' }
    } else if (across > 0) == (down > 0) {
        '╲'
    } else {
        '╱'
    }
}
