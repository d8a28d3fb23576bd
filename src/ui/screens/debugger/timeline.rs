//! The fight as one row: deaths and casts along it, and a mark for now.

use ratatui::layout::Rect;

use crate::combat::Event;
use crate::rules::Tick;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::narrate::seconds;
use crate::ui::rich;
use crate::ui::theme::Ink;
use crate::ui::widgets::arena::Arena;

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, arena: &Arena<'_>) {
    let playback = arena.playback;
    let last = arena.playback.outcome.ticks;
    let end = rich::dim(format!(" {} s", seconds(last, false)));
    let track = Rect { x: area.x + 1, width: area.width - end.width() - 2, ..area };
    let span = Tick::from(track.width - 1);
    let column = |tick: Tick| track.x + (tick * span / last.max(1)) as u16;
    let now = column(playback.tick());
    for x in track.left()..track.right() {
        canvas.put(x, area.y, &if x < now { rich::ink(Ink::Key, '━') } else { rich::ink(Ink::Line, '─') });
        canvas.claim(Rect::new(x, area.y, 1, 1), Target::Moment((Tick::from(x - track.x) * last).div_ceil(span)));
    }
    for deaths in [false, true] {
        for beat in &playback.beats {
            let own = arena.is_own(arena.fight[beat.event.parties().0].group);
            let mark = match beat.event {
                Event::Cast { .. } if !deaths => rich::ink(Ink::Mana, '·'),
                Event::Death { .. } if deaths && own => rich::bold(Ink::Friend, 'X'),
                Event::Death { .. } if deaths => rich::bold(Ink::Foe, 'x'),
                _ => continue,
            };
            canvas.put(column(beat.tick), area.y, &mark);
        }
    }
    canvas.put(now, area.y, &rich::bold(Ink::Gold, '█'));
    canvas.put(track.right(), area.y, &end);
}
