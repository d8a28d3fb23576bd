//! A squad as a row of icons.

use ratatui::layout::Rect;

use super::icon::UnitIcon;
use crate::combat::Hex;
use crate::game::Lineup;
use crate::ui::canvas::Canvas;
use crate::ui::theme::Tint;

/// The icons are large if the area has three rows, and room for them all.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, squad: &Lineup, is_faded: impl Fn(Hex) -> bool) {
    let count = squad.len() as u16;
    let is_large = area.height > 2 && 12 * count <= area.width;
    let (width, height) = if is_large { (12, area.height) } else { (8, area.height.min(2)) };
    let start = area.x + area.width.saturating_sub(width * count) / 2;
    for (index, &(hex, fighter)) in (0..).zip(squad) {
        let body = Rect::new(start + index * width, area.y, width - 1, height);
        let faded = is_faded(hex);
        canvas.tint(body, if faded { Tint::Panel } else { Tint::Friend });
        UnitIcon { faded, ..UnitIcon::new(fighter, true) }.draw(canvas, body);
    }
}
