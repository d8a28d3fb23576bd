//! The words and numbers that float over a fight. Each takes free cells near its unit, or is left out.

use ratatui::layout::Rect;

use super::board;
use super::effects::Effects;
use crate::combat::{Event, UnitId};
use crate::rules::{Points, WHOLE};
use crate::table::Millis;
use crate::ui::canvas::Canvas;
use crate::ui::layout::middle;
use crate::ui::narrate::feels_counters;
use crate::ui::playback::LocatedEvent;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

/// How long the name of an augment, the twist, a power or a combination stays.
const CAPTION_TIME: Millis = 1000;
/// What happens to a unit within this span adds up to one number.
const SPAN: Millis = 640;

/// What happened to one unit in one span of time.
#[derive(Default, Clone, Copy)]
struct Impact {
    damage: Points,
    healing: Points,
    crit: bool,
    counter: bool,
    missed: bool,
}

impl Impact {
    fn text(self) -> StyledText {
        let marks = format!("{}{}", if self.crit { "!" } else { "" }, if self.counter { "▲" } else { "" });
        if self.healing > 0 && self.healing >= self.damage {
            styled::bold(TextColour::Good, format!("+{}", self.healing))
        } else if self.damage > 0 && self.crit {
            styled::bold(TextColour::Gold, format!("{}{marks}", self.damage))
        } else if self.damage > 0 {
            styled::text(format!("{}{marks}", self.damage))
        } else if self.missed {
            styled::dim("miss")
        } else {
            StyledText::default()
        }
    }
}

struct Floaters<'a> {
    effects: &'a Effects<'a>,
    /// The cells of the board's coordinates, and of the floaters that have been drawn.
    taken: Vec<Rect>,
}

pub fn draw(canvas: &mut Canvas<'_>, effects: &Effects<'_>) {
    let coordinates = board::coordinates(effects.grid).into_iter().map(|(spot, _)| Rect::new(spot.x, spot.y, 1, 1));
    let mut floaters = Floaters { effects, taken: coordinates.collect() };
    floaters.draw_captions(canvas);
    floaters.draw_numbers(canvas);
}

impl Floaters<'_> {
    /// Takes the first of these spots that is on the board and covers nothing. It never touches what is taken, or a
    /// unit's label, with which it would read as one word.
    fn take(&mut self, mut spots: impl Iterator<Item = Rect>) -> Option<Rect> {
        let board = self.effects.grid.area;
        let spot = spots.find(|&spot| {
            let with_margins = Rect { x: spot.x.saturating_sub(1), width: spot.width + 2, ..spot };
            let touches_another = self.taken.iter().any(|other| other.intersects(with_margins));
            board.intersection(spot) == spot && self.effects.is_clear(with_margins) && !touches_another
        })?;
        self.taken.push(spot);
        Some(spot)
    }

    /// A caption moves away from the middle of the board until it finds room.
    fn draw_captions(&mut self, canvas: &mut Canvas<'_>) {
        let board = self.effects.grid.area;
        for located in self.effects.recent(CAPTION_TIME) {
            let Some(caption) = self.caption(located) else { continue };
            let (actor, _) = located.event.parties();
            let body = self.effects.body(actor);
            let width = caption.width().min(board.width);
            let x = middle(body).x.saturating_sub(width / 2).clamp(board.x, board.right() - width);
            let above = (board.y + 1..body.y).rev();
            let under = body.bottom()..board.bottom();
            let rows: Vec<u16> =
                if body.y < middle(board).y { above.chain(under).collect() } else { under.chain(above).collect() };
            if let Some(spot) = self.take(rows.into_iter().map(|y| Rect::new(x, y, width, 1))) {
                canvas.fill(spot, Tint::Marked);
                canvas.line(spot, &caption);
            }
        }
    }

    /// The name of an effect or a combination as it first acts for a side, or the news of a revival.
    fn caption(&self, located: &LocatedEvent) -> Option<StyledText> {
        let name = match located.event {
            Event::SourceActs { source, is_first: true, .. } => {
                self.effects.fight.rules().source_name(source).to_owned()
            }
            Event::Combination { combination, .. } if located.is_first_of_its_kind => combination.to_string(),
            Event::Revive { .. } => return Some(styled::bold(TextColour::Good, " ↑ gets up ")),
            _ => return None,
        };
        Some(styled::bold(TextColour::Gold, format!(" {name} ")))
    }

    /// Each number goes above its unit, or else beside or below it. The largest choose first.
    fn draw_numbers(&mut self, canvas: &mut Canvas<'_>) {
        let mut impacts = self.impacts();
        impacts.sort_by_key(|(_, impact)| std::cmp::Reverse(impact.damage.max(impact.healing)));
        for (id, impact) in impacts {
            let number = impact.text();
            if number.is_empty() {
                continue;
            }
            let width = number.width();
            let body = self.effects.body(id);
            let x = middle(body).x.saturating_sub(width / 2);
            let corners = [
                (x, body.y - 1),
                (body.right() + 1, body.y),
                (body.x.saturating_sub(width + 1), body.y),
                (x, body.bottom() + 1),
            ];
            let spots = corners.into_iter().map(|(x, y)| Rect::new(x, y, width, 1));
            if let Some(spot) = self.take(spots) {
                canvas.line(spot, &number);
            }
        }
    }

    /// What has happened to each unit. A number stays for a whole span after its first blow, and grows meanwhile.
    fn impacts(&self) -> Vec<(UnitId, Impact)> {
        let Effects { playback, fight, .. } = self.effects;
        let mut impacts: Vec<(UnitId, Impact)> = fight.units().map(|(id, _)| (id, Impact::default())).collect();
        let mut span_ends: Vec<Millis> = vec![0; impacts.len()];
        for located in playback.past() {
            let (unit, Some(target)) = located.event.parties() else { continue };
            if !matches!(located.event, Event::Attack { .. } | Event::Heal { .. } | Event::Damage { .. }) {
                continue;
            }
            let span_end = &mut span_ends[target.index()];
            if located.millis() >= *span_end {
                *span_end = located.millis() + SPAN;
            }
            if *span_end <= playback.millis() {
                continue;
            }
            let (_, impact) = &mut impacts[target.index()];
            match located.event {
                Event::Attack { terms, roll, .. } => impact.missed |= !terms.hits(roll.face),
                Event::Heal { amount, .. } => impact.healing = impact.healing.saturating_add(amount),
                Event::Damage { amount, crit, cause, .. } => {
                    let is_counter = playback.rules.counter(&fight[unit].stats, &fight[target].stats) > WHOLE;
                    impact.damage = impact.damage.saturating_add(amount);
                    impact.crit |= crit;
                    impact.counter |= is_counter && feels_counters(cause);
                }
                _ => {}
            }
        }
        impacts
    }
}
