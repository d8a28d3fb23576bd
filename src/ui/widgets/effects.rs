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
/// How long a slash, a ring or a lit hex shows.
const FLASH: Millis = 240;
/// How long a step to the next hex takes.
const STRIDE: Millis = 240;
const LEAP: Millis = 480;
/// How long a fallen unit stays on the board.
const FADE: Millis = 700;

pub struct Effects<'a> {
    pub playback: &'a Playback,
    pub fight: &'a Fight<'a>,
    pub grid: &'a Grid,
    /// Where each unit is drawn, by its index.
    bodies: Vec<Rect>,
}

/// A unit that has just fallen.
pub struct Fading {
    pub id: UnitId,
    /// Whether it has already faded to a mark.
    pub is_only_a_mark: bool,
}

/// The cell that is reached when `done` of the `whole` way is behind.
fn between(from: Position, to: Position, done: Millis, whole: Millis) -> Position {
    let mix = |a: u16, b: u16| ((Millis::from(a) * (whole - done) + Millis::from(b) * done + whole / 2) / whole) as u16;
    Position::new(mix(from.x, to.x), mix(from.y, to.y))
}

impl<'a> Effects<'a> {
    /// With `glides`, a unit that has just moved is drawn on its way, unless it would cover another there.
    pub fn new(playback: &'a Playback, fight: &'a Fight<'a>, grid: &'a Grid, glides: bool) -> Self {
        let bodies = fight.units().map(|(_, unit)| grid.body(playback.seen(unit.hex))).collect();
        let mut effects = Self { playback, fight, grid, bodies };
        if glides && !playback.paused {
            effects.put_movers_on_their_way();
        }
        effects
    }

    fn put_movers_on_their_way(&mut self) {
        let fight = self.fight;
        for (id, _) in fight.living() {
            let Some(body) = self.on_its_way(id) else { continue };
            let mut others = fight.living().filter(|&(other, _)| other != id);
            if others.all(|(other, _)| !Grid::footprint(self.body(other)).intersects(Grid::footprint(body))) {
                self.bodies[id.index()] = body;
            }
        }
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

    /// Whether an area is clear of the label and bars of every unit that is drawn.
    pub fn is_clear(&self, area: Rect) -> bool {
        let fallen = self.fading().filter(|fading| !fading.is_only_a_mark).map(|fading| fading.id);
        self.fight.living().map(|(id, _)| id).chain(fallen).all(|id| !Grid::footprint(self.body(id)).intersects(area))
    }

    /// Where a unit is drawn if it is in the middle of a step or a leap.
    fn on_its_way(&self, id: UnitId) -> Option<Rect> {
        self.recent(LEAP).iter().find_map(|located| {
            let Event::Step { unit, from, .. } = located.event else { return None };
            let time = if located.is_leap() { LEAP } else { STRIDE };
            let age = self.age(located);
            if unit != id || age >= time {
                return None;
            }
            let start = self.grid.body(self.playback.seen(from));
            let corner = between(start.as_position(), self.body(id).as_position(), age, time);
            Some(Rect::from((corner, start.as_size())))
        })
    }

    pub fn fading(&self) -> impl Iterator<Item = Fading> {
        self.recent(FADE).iter().filter_map(|located| match located.event {
            Event::Death { unit } => Some(Fading { id: unit, is_only_a_mark: self.age(located) > FADE / 2 }),
            _ => None,
        })
    }

    /// Lights the hexes that an ability or an effect has just touched.
    pub fn flash(&self, backgrounds: &mut HexBackgrounds) {
        for located in self.recent(FLASH) {
            let (unit, _) = located.event.parties();
            let element = self.fight[unit].fighter.avatar().map_or(Element::Earth, |avatar| avatar.main());
            let tint = match located.event {
                Event::Damage { cause: Cause::Ability | Cause::Splash, .. } => Tint::Flash(element),
                Event::Damage { cause: Cause::Jump | Cause::Shock, .. } => Tint::Flash(Element::Lightning),
                Event::Damage { cause: Cause::Explosion | Cause::Scorch, .. } => Tint::Flash(Element::Fire),
                Event::Damage { cause: Cause::Thorns | Cause::Overheal, .. } | Event::SourceActs { .. } => Tint::Marked,
                Event::Heal { .. } | Event::Revive { .. } => Tint::Healing,
                _ => continue,
            };
            backgrounds.tint(self.playback.seen(located.at), tint);
        }
    }

    /// Shots in flight, slashes, rings, the trails of leaps, and blasts. The units are drawn over them.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        self.draw_slashes_and_rings(canvas);
        for located in self.recent(LEAP) {
            match located.event {
                Event::Step { from, to, .. } if located.is_leap() => {
                    self.draw_trail(canvas, from, to, self.age(located))
                }
                Event::Damage { cause: Cause::Explosion, .. } => self.draw_blast(canvas, located.from),
                _ => {}
            }
        }
        self.draw_shots(canvas);
    }

    /// The shots that are about to land.
    fn draw_shots(&self, canvas: &mut Canvas<'_>) {
        let now = self.playback.millis();
        let coming = self.playback.around(0, FLIGHT - 1);
        for located in coming.iter().filter(|located| located.from.distance(located.at) > 1) {
            let from = self.centre(located.from);
            let to = self.centre(located.at);
            let (shooter, _) = located.event.parties();
            let fighter = self.fight[shooter].fighter;
            let shot = match located.event {
                Event::Attack { .. } => styled::bold(fighter_colour(fighter), streak(from, to)),
                Event::Damage { cause: Cause::Ability, .. } => styled::bold(fighter_colour(fighter), '◆'),
                Event::Heal { .. } => styled::bold(TextColour::Good, '+'),
                _ => continue,
            };
            let time_to_land = located.millis() - now;
            let spot = between(from, to, FLIGHT - time_to_land, FLIGHT);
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

    /// A slash between neighbours who trade blows, and a ring round each unit that casts, heals or is shielded.
    fn draw_slashes_and_rings(&self, canvas: &mut Canvas<'_>) {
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
                Event::SourceActs { .. } => board::bracket(canvas, self.body(unit), ['◆', '◆'], TextColour::Gold),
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
