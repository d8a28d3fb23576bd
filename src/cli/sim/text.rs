//! The report of a batch of games as lines of text.

use crate::lab::report::{Report, Row};
use crate::ui::styled;

const BAR_WIDTH: u16 = 40;
const LEAST_NAME_WIDTH: usize = 16;

/// The key of each table that a report may have, and its title.
const TABLES: [(&str, &str); 9] = [
    ("elements", "Leading element"),
    ("roles", "Leading role"),
    ("traits", "Trait and tier"),
    ("combinations", "Combination"),
    ("styles", "Style"),
    ("levels", "Final level"),
    ("policies", "Policy"),
    ("augments", "Augment"),
    ("twists", "Twist, tested seat"),
];

/// Each part comes after an empty line.
pub fn report(report: &Report) -> Vec<String> {
    let mut parts = vec![places(report), course_of_the_games(report)];
    for (key, title) in TABLES {
        parts.extend(report.tables.get(key).map(|rows| table(title, rows)));
    }
    parts.into_iter().flat_map(|part| [vec![String::new()], part].concat()).collect()
}

fn places(report: &Report) -> Vec<String> {
    let mut lines = vec![format!("Mean place {:.2} +/- {:.2} (95%)", report.mean_placement, report.placement_ci95)];
    let most = report.placements.into_iter().max().unwrap_or(0);
    for (place, count) in (1..).zip(report.placements) {
        let bar = "#".repeat(styled::cells(count as i64, most as i64, BAR_WIDTH));
        lines.push(format!("  {} {count:>7} {bar}", styled::ordinal(place)));
    }
    lines
}

fn course_of_the_games(report: &Report) -> Vec<String> {
    let at_time_limit = report.time_limit_share * 100.0;
    let run_dry = report.pool_dry_share * 100.0;
    let with_three_stars = report.three_star_winner_share * 100.0;
    vec![
        format!("Median game     {} rounds", report.median_rounds),
        format!("Median fight    {} s; {at_time_limit:.1}% reach the time limit", report.median_fight_seconds),
        format!("Scarcest token  bottoms out at {}; runs dry in {run_dry:.1}% of games", report.pool_low_median),
        format!("Winners         {with_three_stars:.1}% field a three-star avatar"),
    ]
}

fn table(title: &str, rows: &[Row]) -> Vec<String> {
    let width = rows.iter().map(|row| row.name.len()).fold(LEAST_NAME_WIDTH, usize::max);
    let title_width = width + 2;
    let mut lines = vec![format!("{title:<title_width$}{:>9}{:>12}{:>16}", "boards", "mean place", "wins")];
    for Row { name, boards, mean_placement, placement_ci95, wins, .. } in rows {
        lines.push(format!("  {name:<width$}{boards:>9}{mean_placement:>12.2} +/- {placement_ci95:.2}{wins:>7}"));
    }
    lines
}
