//! A fighting unit's life and mana, in the room that its hex has for them.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::combat::Unit;
use crate::rules::Tick;
use crate::ui::canvas::Canvas;
use crate::ui::layout::middle;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// Life to half a cell, with any shield after it in a stroke of its own.
pub fn life_bar(unit: &Unit, own: bool, width: u16) -> StyledText {
    let whole = i64::from(unit.stats.life.max(unit.life + unit.shield));
    let shield = styled::cells(unit.shield.into(), whole, width).min(usize::from(width) - 1);
    let room = usize::from(width) - shield;
    let halves = styled::cells(unit.life.into(), whole, 2 * width).min(2 * room);
    let life = "━".repeat(halves / 2) + &"╸".repeat(halves % 2);
    styled::coloured(if own { TextColour::Good } else { TextColour::Bad }, life)
        .coloured(TextColour::Shield, "═".repeat(shield))
        .coloured(TextColour::Line, "╌".repeat(room - halves.div_ceil(2)))
}

pub fn draw_mana(canvas: &mut Canvas<'_>, body: Rect, unit: &Unit, tick: Tick) {
    let x = middle(body).x;
    let filled_of =
        |steps: u16| (i64::from(unit.mana(tick)) * i64::from(steps) / i64::from(unit.stats.mana_to_cast)) as u16;
    match body.height {
        // With one row there is only the life bar to underline.
        0 | 1 => {
            let bar_width = body.width - 1;
            let underline = Rect::new(body.x, body.bottom(), filled_of(bar_width).min(bar_width), 1);
            canvas.restyle(underline, Style::new().add_modifier(Modifier::UNDERLINED));
        }
        2 => canvas.put(body.right() - 1, body.y + 1, &mana_cell(filled_of(8))),
        3 => {
            let eighths = filled_of(16);
            canvas.put(x - 4, body.y, &mana_cell(eighths.saturating_sub(8)));
            canvas.put(x - 4, body.y + 1, &mana_cell(eighths));
        }
        4.. => canvas.put_around(x, body.bottom(), &styled::bar(TextColour::Mana, filled_of(5).into(), 5, 5)),
    }
}

/// One cell, filled from the bottom up.
fn mana_cell(eighths: u16) -> StyledText {
    let glyph = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][usize::from(eighths.min(8))];
    styled::coloured(TextColour::Mana, glyph)
}
