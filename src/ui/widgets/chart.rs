//! Lines over time: everybody's life by round, or a rating by game.

use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas as Plot, Line};

use crate::ui::canvas::Canvas;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

pub struct Series {
    /// At the start, and after each step.
    pub values: Vec<i32>,
    pub colour: TextColour,
    /// Written where the line ends, so that colour is not needed to tell it from the others.
    pub label: String,
}

pub struct Axes {
    pub bottom: i32,
    pub top: i32,
    /// What is counted from left to right.
    pub step_name: &'static str,
}

/// Later series are drawn over earlier ones.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, axes: &Axes, series: &[Series]) {
    const AXIS: u16 = 4;
    let Axes { bottom, top, step_name } = *axes;
    let plot = Rect { x: area.x + AXIS + 1, width: area.width - AXIS - 2, height: area.height - 2, ..area };
    let steps = series.iter().map(|series| series.values.len() - 1).max().unwrap_or(0).max(1);
    let theme = canvas.theme;
    let lines = Plot::default()
        .marker(Marker::Braille)
        .background_color(theme.tint(Tint::Page))
        .x_bounds([0.0, steps as f64])
        .y_bounds([bottom.into(), top.into()])
        .paint(|context| {
            for Series { values, colour, .. } in series {
                let point = |step: usize| (step as f64, f64::from(values[step].clamp(bottom, top)));
                for step in 1..values.len() {
                    let (x1, y1) = point(step - 1);
                    let (x2, y2) = point(step);
                    context.draw(&Line::new(x1, y1, x2, y2, theme.text_colour(*colour)));
                }
            }
        });
    lines.render(plot, canvas.buffer);

    let column = |step: usize| plot.x + (step * usize::from(plot.width - 1) / steps) as u16;
    let row = |value: i32| {
        plot.bottom() - 1 - ((value.clamp(bottom, top) - bottom) * i32::from(plot.height - 1) / (top - bottom)) as u16
    };
    for y in plot.top()..plot.bottom() {
        canvas.put(area.x + AXIS, y, &styled::coloured(TextColour::Line, '│'));
    }
    canvas.put(
        area.x + AXIS,
        plot.bottom(),
        &styled::coloured(TextColour::Line, format!("└{}", "─".repeat(plot.width.into()))),
    );
    for value in [bottom, bottom.midpoint(top), top] {
        canvas.put(area.x, row(value), &styled::dim(format!("{value:>4}")));
    }
    // Every fifth step is numbered, or fewer if the numbers would be less than five columns apart.
    let spacing = 5 * (steps * 5 / usize::from(plot.width) / 5 + 1);
    canvas.put(area.x, area.bottom() - 1, &styled::dim(step_name));
    for step in (spacing..=steps).step_by(spacing) {
        canvas.put_around(column(step), area.bottom() - 1, &styled::dim(step));
    }
    let mut taken = Vec::new();
    for Series { values, colour, label } in series.iter().rev() {
        let x = column(values.len() - 1);
        let line_end = row(values.last().copied().unwrap_or(top));
        // A label moves up past those that are already there.
        let y = (plot.top()..=line_end).rfind(|&y| !taken.contains(&(x, y))).unwrap_or(line_end);
        taken.push((x, y));
        canvas.put(x, y, &StyledText::default().bold(*colour, label));
    }
}
