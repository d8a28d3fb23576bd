//! The fight as one row: deaths and casts along it, and a mark for now.

use ratatui::layout::Rect;

use crate::combat::Event;
use crate::rules::Tick;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::narrate::seconds;
use crate::ui::styled;
use crate::ui::theme::TextColour;
use crate::ui::widgets::fight_view::FightView;

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, fight_view: &FightView<'_>) {
    let playback = fight_view.playback;
    let last = playback.outcome.ticks;
    let end = styled::dim(format!(" {} s", seconds(last)));
    let track = Rect { x: area.x + 1, width: area.width - end.width() - 2, ..area };
    let span = Tick::from(track.width - 1);
    let column = |tick: Tick| track.x + (tick * span / last.max(1)) as u16;
    let now = column(playback.tick());
    for x in track.left()..track.right() {
        let stretch =
            if x < now { styled::coloured(TextColour::Key, '━') } else { styled::coloured(TextColour::Line, '─') };
        canvas.put(x, area.y, &stretch);
        let first_tick = (Tick::from(x - track.x) * last).div_ceil(span);
        canvas.claim(Rect::new(x, area.y, 1, 1), Target::Moment(first_tick));
    }
    for located in playback.events.iter().filter(|located| matches!(located.event, Event::Cast { .. })) {
        canvas.put(column(located.tick), area.y, &styled::coloured(TextColour::Mana, '·'));
    }
    // Deaths come second, so that no cast hides one.
    for located in &playback.events {
        if let Event::Death { unit } = located.event {
            let is_own = fight_view.is_own(fight_view.fight[unit].group);
            let mark = if is_own { styled::bold(TextColour::Friend, 'X') } else { styled::bold(TextColour::Foe, 'x') };
            canvas.put(column(located.tick), area.y, &mark);
        }
    }
    canvas.put(now, area.y, &styled::bold(TextColour::Gold, '█'));
    canvas.put(track.right(), area.y, &end);
}
