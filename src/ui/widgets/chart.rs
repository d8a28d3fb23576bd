//! Lines over time: everybody's life by round, or a rating by game.

use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas as Plot, Line};

use crate::ui::canvas::Canvas;
use crate::ui::styled;
use crate::ui::theme::{TextColour, Tint};

pub struct Series {
    /// At the start, and after each step.
    pub values: Vec<i32>,
    pub colour: TextColour,
    /// Written where the line ends, so that colour is not needed to tell it from the others.
    pub label: String,
    /// Whether each value gets a mark, by which the line can be followed through the others.
    pub is_marked: bool,
}

pub struct Axes {
    pub bottom: i32,
    pub top: i32,
    /// What is counted from left to right.
    pub step_name: &'static str,
}

/// The columns of the numbers at the left.
const NUMBER_WIDTH: u16 = 4;
/// Lines are drawn in Braille, which has so many dots in a cell.
const DOTS_ACROSS: u16 = 2;
const DOTS_DOWN: u16 = 4;

struct Chart<'a> {
    area: Rect,
    /// The part of the area inside the axes.
    plot: Rect,
    axes: &'a Axes,
    /// The steps of the longest series, and at least one.
    steps: usize,
}

/// Later series are drawn over earlier ones.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, axes: &Axes, series: &[Series]) {
    let plot =
        Rect { x: area.x + NUMBER_WIDTH + 1, width: area.width - NUMBER_WIDTH - 2, height: area.height - 2, ..area };
    let steps = series.iter().map(|series| series.values.len() - 1).max().unwrap_or(0).max(1);
    let chart = Chart { area, plot, axes, steps };
    chart.draw_lines(canvas, series);
    chart.draw_marks(canvas, series);
    chart.draw_axes(canvas);
    chart.draw_labels(canvas, series);
}

/// The cell that holds the dot at `share` of the way along so many cells.
fn cell_at(share: f64, cells: u16, dots_in_a_cell: u16) -> u16 {
    let last_dot = cells * dots_in_a_cell - 1;
    (share * f64::from(last_dot)).round() as u16 / dots_in_a_cell
}

impl Chart<'_> {
    fn column_of(&self, step: usize) -> u16 {
        self.plot.x + cell_at(step as f64 / self.steps as f64, self.plot.width, DOTS_ACROSS)
    }

    fn row_of(&self, value: i32) -> u16 {
        let Axes { bottom, top, .. } = *self.axes;
        let share_down = f64::from(top - value.clamp(bottom, top)) / f64::from(top - bottom);
        self.plot.y + cell_at(share_down, self.plot.height, DOTS_DOWN)
    }

    fn draw_lines(&self, canvas: &mut Canvas<'_>, series: &[Series]) {
        let Axes { bottom, top, .. } = *self.axes;
        let theme = canvas.theme;
        let lines = Plot::default()
            .marker(Marker::Braille)
            .background_color(theme.tint(Tint::Page))
            .x_bounds([0.0, self.steps as f64])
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
        lines.render(self.plot, canvas.buffer);
    }

    fn draw_marks(&self, canvas: &mut Canvas<'_>, series: &[Series]) {
        for Series { values, colour, .. } in series.iter().filter(|series| series.is_marked) {
            for (step, &value) in values.iter().enumerate() {
                canvas.put(self.column_of(step), self.row_of(value), &styled::bold(*colour, '•'));
            }
        }
    }

    fn draw_axes(&self, canvas: &mut Canvas<'_>) {
        let Self { area, plot, steps, .. } = *self;
        let Axes { bottom, top, step_name } = *self.axes;
        for y in plot.top()..plot.bottom() {
            canvas.put(plot.x - 1, y, &styled::coloured(TextColour::Line, '│'));
        }
        let base_line = format!("└{}", "─".repeat(plot.width.into()));
        canvas.put(plot.x - 1, plot.bottom(), &styled::coloured(TextColour::Line, base_line));
        for value in [bottom, bottom.midpoint(top), top] {
            canvas.put(area.x, self.row_of(value), &styled::dim(format!("{value:>4}")));
        }
        // Every fifth step is numbered, or fewer if the numbers would be less than five columns apart.
        let spacing = 5 * (steps / usize::from(plot.width) + 1);
        canvas.put(area.x, area.bottom() - 1, &styled::dim(step_name));
        for step in (spacing..=steps).step_by(spacing) {
            canvas.put_around(self.column_of(step), area.bottom() - 1, &styled::dim(step));
        }
    }

    /// Each label goes where its line ends, and moves up past those that it would cover or touch.
    fn draw_labels(&self, canvas: &mut Canvas<'_>, series: &[Series]) {
        let mut taken: Vec<(u16, u16)> = Vec::new();
        let mut lowest_first: Vec<&Series> = series.iter().rev().collect();
        lowest_first.sort_by_key(|series| series.values.last());
        for Series { values, colour, label, .. } in lowest_first {
            let last_step = values.len() - 1;
            let x = self.column_of(last_step);
            let line_end = self.row_of(values[last_step]);
            let is_clear = |&y: &u16| taken.iter().all(|&(column, row)| row != y || column.abs_diff(x) > 1);
            let y = (self.plot.top()..=line_end).rfind(is_clear).unwrap_or(line_end);
            taken.push((x, y));
            canvas.put(x, y, &styled::bold(*colour, label));
        }
    }
}
