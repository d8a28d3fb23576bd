//! The history's page with each mode's rating, game by game.

use ratatui::layout::Rect;

use crate::lab::progress::Progress;
use crate::lab::ranks::Ranks;
use crate::rules::{GameMode, Named};
use crate::ui::canvas::{Canvas, below, centred, row};
use crate::ui::screens::drawing;
use crate::ui::theme::TextColour;
use crate::ui::widgets::chart::{self, Axes, Series};
use crate::ui::{ranks, styled};

/// The chart's top and bottom are multiples of this.
const ROUNDING: i32 = 100;

fn colour(mode: GameMode) -> TextColour {
    if mode == GameMode::Classic { TextColour::Friend } else { TextColour::Gold }
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, progress: &Progress) {
    let inside = drawing::section(canvas, area, "RATING BY GAME");
    for (index, &mode) in (0..).zip(GameMode::ALL) {
        let bots =
            Ranks::shipped().bots[mode].iter().map(|(difficulty, points)| format!("{} {points}", difficulty.name()));
        let own = styled::bold(colour(mode), format!("{mode:<10}{}", ranks::rating(progress.ratings[mode])));
        canvas.line(row(inside, index), &own.pad(19).dim(format!("Bots: {}", bots.collect::<Vec<_>>().join(", "))));
    }
    let curve = |&mode: &GameMode| Series {
        values: progress.rating_curve(mode),
        colour: colour(mode),
        label: mode.title()[..1].into(),
        is_marked: false,
    };
    let series: Vec<Series> = GameMode::ALL.iter().map(curve).filter(|series| !series.values.is_empty()).collect();
    let points = || series.iter().flat_map(|series| &series.values).map(|points| points.clamp(&-999, &9000));
    let Some((lowest, highest)) = points().min().zip(points().max()) else {
        return canvas.centre(centred(inside, inside.width, 1), &styled::dim("No rated game yet."));
    };
    let bottom = lowest.div_euclid(ROUNDING) * ROUNDING;
    let top = (highest.div_euclid(ROUNDING) + 1) * ROUNDING;
    chart::draw(canvas, below(inside, 3), &Axes { bottom, top, step_name: "game" }, &series);
}
