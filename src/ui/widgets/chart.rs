//! Everybody's life, round by round.

use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas as Plot, Line};

use crate::ui::canvas::Canvas;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

pub struct Series {
    /// Its life at the start and after each round that it played.
    pub lives: Vec<i32>,
    pub colour: TextColour,
    /// Written where the line ends, so that colour is not needed to tell it from the others.
    pub label: String,
}

/// Later series are drawn over earlier ones.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, full: i32, series: &[Series]) {
    const AXIS: u16 = 4;
    let plot = Rect { x: area.x + AXIS + 1, width: area.width - AXIS - 2, height: area.height - 2, ..area };
    let rounds = series.iter().map(|series| series.lives.len() - 1).max().unwrap_or(0).max(1);
    let theme = canvas.theme;
    let lines = Plot::default()
        .marker(Marker::Braille)
        .background_color(theme.tint(Tint::Page))
        .x_bounds([0.0, rounds as f64])
        .y_bounds([0.0, full.into()])
        .paint(|context| {
            for Series { lives, colour, .. } in series {
                let point = |round: usize| (round as f64, f64::from(lives[round].clamp(0, full)));
                for round in 1..lives.len() {
                    let (x1, y1) = point(round - 1);
                    let (x2, y2) = point(round);
                    context.draw(&Line::new(x1, y1, x2, y2, theme.text_colour(*colour)));
                }
            }
        });
    lines.render(plot, canvas.buffer);

    let column = |round: usize| plot.x + (round * usize::from(plot.width - 1) / rounds) as u16;
    let row = |life: i32| plot.bottom() - 1 - (life.clamp(0, full) * i32::from(plot.height - 1) / full) as u16;
    for y in plot.top()..plot.bottom() {
        canvas.put(area.x + AXIS, y, &styled::coloured(TextColour::Line, '│'));
    }
    canvas.put(
        area.x + AXIS,
        plot.bottom(),
        &styled::coloured(TextColour::Line, format!("└{}", "─".repeat(plot.width.into()))),
    );
    for life in [0, full / 2, full] {
        canvas.put(area.x, row(life), &styled::dim(format!("{life:>4}")));
    }
    // Every fifth round is numbered, or fewer if the numbers would be less than five columns apart.
    let step = 5 * (rounds * 5 / usize::from(plot.width) / 5 + 1);
    canvas.put(area.x, area.bottom() - 1, &styled::dim("round"));
    for round in (step..=rounds).step_by(step) {
        canvas.put_around(column(round), area.bottom() - 1, &styled::dim(round));
    }
    let mut taken = Vec::new();
    for Series { lives, colour, label } in series.iter().rev() {
        let x = column(lives.len() - 1);
        let line_end = row(lives.last().copied().unwrap_or(full));
        // A label moves up past those that are already there.
        let y = (plot.top()..=line_end).rfind(|&y| !taken.contains(&(x, y))).unwrap_or(line_end);
        taken.push((x, y));
        canvas.put(x, y, &StyledText::default().bold(*colour, label));
    }
}
