//! What moves in a fight: steps, shots, slashes, rings and flashes, all derived from the events near now.

use ratatui::layout::{Position, Rect};

use super::board::{self, HexBackgrounds};
use crate::combat::{Cause, Event, Fight, Hex, UnitId};
use crate::rules::Element;
use crate::table::Millis;
use crate::ui::canvas::Canvas;
use crate::ui::layout::{Grid, middle};
use crate::ui::narrate::fighter_colour;
use crate::ui::playback::{LocatedEvent, Playback};
use crate::ui::styled;
use crate::ui::theme::{TextColour, Tint};

/// A shot leaves this long before its event, so that it lands as the damage does.
const FLIGHT: Millis = 240;
const FLASH: Millis = 240;
const STRIDE: Millis = 240;
const LEAP: Millis = 480;
const FADE: Millis = 700;

pub struct Effects<'a> {
    pub playback: &'a Playback,
    pub fight: &'a Fight<'a>,
    pub grid: &'a Grid,
    /// Where each unit is drawn, by its index.
    bodies: Vec<Rect>,
}

fn between(from: Position, to: Position, done: Millis, whole: Millis) -> Position {
    let mix = |a: u16, b: u16| ((Millis::from(a) * (whole - done) + Millis::from(b) * done + whole / 2) / whole) as u16;
    Position::new(mix(from.x, to.x), mix(from.y, to.y))
}

impl<'a> Effects<'a> {
    /// With `glides`, a unit that has just moved is drawn on its way, unless it would cover another there.
    pub fn new(playback: &'a Playback, fight: &'a Fight<'a>, grid: &'a Grid, glides: bool) -> Self {
        let bodies = fight.units().map(|(_, unit)| grid.body(playback.seen(unit.hex))).collect();
        let mut effects = Self { playback, fight, grid, bodies };
        for (id, _) in fight.living().filter(|_| glides && !playback.paused) {
            let Some(body) = effects.on_its_way(id) else { continue };
            let mut others = fight.living().filter(|&(other, _)| other != id);
            if others.all(|(other, _)| !Grid::footprint(effects.body(other)).intersects(Grid::footprint(body))) {
                effects.bodies[id.index()] = body;
            }
        }
        effects
    }

    fn centre(&self, hex: Hex) -> Position {
        self.grid.centre(self.playback.seen(hex))
    }

    fn age(&self, located: &LocatedEvent) -> Millis {
        self.playback.millis().saturating_sub(located.millis())
    }

    pub fn recent(&self, span: Millis) -> &[LocatedEvent] {
        self.playback.around(span, 0)
    }

    pub fn body(&self, id: UnitId) -> Rect {
        self.bodies[id.index()]
    }

    /// Whether an area is clear of every living unit's label and bars.
    pub fn is_clear(&self, area: Rect) -> bool {
        self.fight.living().all(|(id, _)| !Grid::footprint(self.body(id)).intersects(area))
    }

    fn on_its_way(&self, id: UnitId) -> Option<Rect> {
        self.recent(LEAP).iter().find_map(|located| {
            let Event::Step { unit, from, .. } = located.event else { return None };
            let time = if located.is_leap() { LEAP } else { STRIDE };
            let age = Some(self.age(located)).filter(|&age| unit == id && age < time)?;
            let start = self.grid.body(self.playback.seen(from));
            let corner = between(start.as_position(), self.body(id).as_position(), age, time);
            Some(Rect::from((corner, start.as_size())))
        })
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

    /// Shots in flight, slashes, rings, the trails of leaps, and blasts. The units are drawn over them.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        self.draw_blows(canvas);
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

    fn draw_blows(&self, canvas: &mut Canvas<'_>) {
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
