//! What moves in a fight: shots, slashes, rings, flashes and floating numbers, all derived from the events near now.

use ratatui::layout::{Position, Rect};

use super::board::{self, HexBackgrounds};
use crate::combat::{Cause, Event, Fight, Hex, UnitId};
use crate::rules::{Element, Named, Points, WHOLE};
use crate::table::Millis;
use crate::ui::canvas::Canvas;
use crate::ui::layout::{Grid, middle};
use crate::ui::narrate::{feels_counters, fighter_colour};
use crate::ui::playback::{LocatedEvent, Playback};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

/// A shot leaves this long before its event, so that it lands as the damage does.
const FLIGHT: Millis = 240;
const FLASH: Millis = 240;
const STRIDE: Millis = 240;
const LEAP: Millis = 480;
/// How long the name of an augment, the twist or a power stays over a unit.
const CAPTION: Millis = 1000;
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
        let stride = self.recent(LEAP).iter().find_map(|located| match located.event {
            Event::Step { unit, from, .. } if unit == id && !self.playback.paused => {
                let time = if located.is_leap() { LEAP } else { STRIDE };
                (self.age(located) < time).then(|| (from, self.age(located), time))
            }
            _ => None,
        });
        let Some((from, age, time)) = stride else { return body };
        let start = self.grid.body(self.playback.seen(from));
        Rect::from((between(start.as_position(), body.as_position(), age, time), body.as_size()))
    }

    /// The units that have just fallen. With each comes whether it has already faded to a mark.
    pub fn fading(&self) -> impl Iterator<Item = (UnitId, bool)> {
        self.recent(FADE).iter().filter_map(|located| match located.event {
            Event::Death { unit } => Some((unit, self.age(located) > FADE / 2)),
            _ => None,
        })
    }

    /// Lights the hexes that an ability or an effect has just touched.
    pub fn flash(&self, backgrounds: &mut HexBackgrounds) {
        for located in self.recent(FLASH) {
            let (unit, _) = located.event.parties();
            let own = self.fight[unit].fighter.avatar().map_or(Element::Earth, |avatar| avatar.main());
            let tint = match located.event {
                Event::Damage { cause: Cause::Ability | Cause::Splash, .. } => Tint::Flash(own),
                Event::Damage { cause: Cause::Jump | Cause::Shock, .. } => Tint::Flash(Element::Lightning),
                Event::Damage { cause: Cause::Explosion | Cause::Scorch, .. } => Tint::Flash(Element::Fire),
                Event::Damage { cause: Cause::Thorns | Cause::Overheal, .. } | Event::Power { .. } => Tint::Marked,
                Event::Heal { .. } | Event::Revive { .. } => Tint::Healing,
                _ => continue,
            };
            backgrounds.tint(self.playback.seen(located.at), tint);
        }
    }

    /// What passes under the units: shots in flight, the trails of leaps, and blasts.
    pub fn draw_below(&self, canvas: &mut Canvas<'_>) {
        for located in self.recent(LEAP) {
            match located.event {
                Event::Step { from, to, .. } if located.is_leap() => {
                    self.draw_trail(canvas, from, to, self.age(located))
                }
                Event::Damage { cause: Cause::Explosion, .. } => self.draw_blast(canvas, located.from),
                _ => {}
            }
        }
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

    fn draw_trail(&self, canvas: &mut Canvas<'_>, from: Hex, to: Hex, age: Millis) {
        const DOTS: usize = 8;
        for done in (0..=age).step_by(LEAP as usize / DOTS) {
            let spot = between(self.centre(from), self.centre(to), done, LEAP);
            canvas.put(spot.x, spot.y, &styled::bold(TextColour::Gold, '•'));
        }
    }

    /// Sparks on the edges of a hex.
    fn draw_blast(&self, canvas: &mut Canvas<'_>, hex: Hex) {
        let body = self.grid.body(self.playback.seen(hex));
        let fire = TextColour::Of(Element::Fire);
        canvas.put_around(middle(body).x, body.y - 1, &styled::bold(fire, "╲ │ ╱"));
        canvas.put_around(middle(body).x, body.bottom(), &styled::bold(fire, "╱ │ ╲"));
        board::bracket(canvas, body, ['*', '*'], fire);
    }

    /// Names each effect as it first acts for a side, and tells of each revival. A caption that would cover another
    /// moves away from the middle of the board.
    fn captions(&self, canvas: &mut Canvas<'_>) {
        let board = self.grid.area;
        let mut taken: Vec<Rect> = Vec::new();
        for located in self.recent(CAPTION) {
            let caption = match located.event {
                Event::Power { source, is_first: true, .. } => {
                    styled::bold(TextColour::Gold, format!(" {} ", self.fight.rules().source_name(source)))
                }
                Event::Revive { .. } => styled::bold(TextColour::Good, " ↑ gets up "),
                _ => continue,
            };
            let body = self.body(located.event.parties().0);
            let width = caption.width().min(board.width);
            let x = middle(body).x.saturating_sub(width / 2).clamp(board.x, board.right() - width);
            let above = (board.y..body.y).rev();
            let under = body.bottom()..board.bottom();
            let rows: Vec<u16> =
                if body.y < middle(board).y { above.chain(under).collect() } else { under.chain(above).collect() };
            let covers = |spot: Rect| {
                taken.iter().any(|other| other.intersects(spot))
                    || self.fight.living().any(|(id, _)| self.body(id).intersects(spot))
            };
            let Some(spot) = rows.into_iter().map(|y| Rect::new(x, y, width, 1)).find(|&spot| !covers(spot)) else {
                continue;
            };
            canvas.line(spot, &caption);
            canvas.tint(spot, Tint::Marked);
            taken.push(spot);
        }
    }

    /// What shows over the units: slashes, rings, the names of combinations and effects, and numbers.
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
                Event::Power { .. } => board::bracket(canvas, self.body(unit), ['◆', '◆'], TextColour::Gold),
                Event::Revive { .. } => board::bracket(canvas, self.body(unit), ['↑', '↑'], TextColour::Good),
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
        self.captions(canvas);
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
                Event::Damage { amount, crit, cause, .. } => {
                    impact.damage = impact.damage.saturating_add(amount);
                    impact.crit |= crit;
                    impact.counter |= feels_counters(cause)
                        && self.playback.rules.counter(&self.fight[unit].stats, &self.fight[target].stats) > WHOLE;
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
