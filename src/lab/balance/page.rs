//! The findings as a page of Markdown, which reads well in a terminal too.

use super::findings::{BalancedRange, Finding, Findings, Section, Standing, Unit};
use super::plan_text::{describe_build, describe_plan};
use crate::lab::statistics::Figure;
use crate::rules::plan::Build;
use crate::rules::{GameMode, Named, RuleSet};

const WIDTH: usize = 120;

pub fn page(findings: &Findings, rules: &RuleSet) -> String {
    let mut blocks = vec![match rules.mode {
        GameMode::Classic => "# Balance".to_owned(),
        mode => format!("# Balance of {mode}"),
    }];
    blocks.extend(introduction(findings, rules.mode).iter().map(|paragraph| wrapped(paragraph)));
    blocks.extend(["## Dominant or useless".to_owned(), misses(findings)]);
    for section in &findings.sections {
        blocks.extend([format!("## {}", section.title), wrapped(section.method), rows(section)]);
    }
    if !findings.plans.is_empty() {
        blocks.extend(["## The plans that were found".to_owned(), wrapped(&search_method(findings))]);
        let plans = findings.plans.iter().map(|named| vec![named.name.to_owned(), describe_plan(&named.plan, rules)]);
        blocks.push(table(&["Plan", "In brief"], plans.collect()));
    }
    if let Some(adopted) = &findings.adopted {
        blocks.push(builds(&adopted.bots.builds));
    }
    blocks.join("\n\n") + "\n"
}

fn introduction(findings: &Findings, mode: GameMode) -> Vec<String> {
    let mode = if mode == GameMode::Classic { String::new() } else { format!(" --mode {}", mode.name()) };
    let Findings { effort, seed, fingerprint, .. } = findings;
    let mut paragraphs = vec![
        format!(
            "This page is the output of `elements balance{mode} --effort {} --seed {seed}` for the rules {fingerprint}. The same \
             command gives the same figures on any machine. It first searches for the best plans, and then measures on seeds \
             that the search never saw.",
            effort.name()
        ),
        "A place is from 1, the winner, to 8, so equal players average 4.5. Each figure has its 95% interval. A result is \
         \"within noise\" when that interval reaches across the edge of its target."
            .to_owned(),
    ];
    if findings.look_ahead_share < 100 {
        paragraphs.push(format!(
            "To be quick, the bots kept only {}% of their look-ahead. That flatters the best answers and narrows the steps between \
             the difficulties, so confirm those rows with `--effort full`.",
            findings.look_ahead_share
        ));
    }
    if findings.interrupted {
        paragraphs.push("The run was interrupted, so the page holds only what was finished.".to_owned());
    }
    paragraphs
}

fn search_method(findings: &Findings) -> String {
    let mut text =
        "Each style's plan is the best answer to a table of all the plans so far. The answers join the table, and the \
        search repeats until they gain little."
            .to_owned();
    if !findings.gains.is_empty() {
        let gains: Vec<String> = findings.gains.iter().map(|gain| format!("{gain:.2}")).collect();
        text += &format!(" The largest gain in each pass, in places: {}.", gains.join(", "));
    }
    text
}

fn misses(findings: &Findings) -> String {
    let mut lines = Vec::new();
    for section in &findings.sections {
        for row in section.rows.iter().filter(|row| row.is_missed()) {
            let measured = figure(row.measured, row.unit);
            let target = target(row.target, row.unit);
            let result = result(row);
            lines.push(format!("- {}. {}: {measured}, for a target of {target}; {result}.", section.title, row.name));
        }
    }
    if lines.is_empty() { "Nothing that was measured is outside its target.".to_owned() } else { lines.join("\n") }
}

fn rows(section: &Section) -> String {
    let has_targets = section.rows.iter().any(|row| row.standing != Standing::NoTarget);
    let has_notes = section.rows.iter().any(|row| row.note.is_some());
    let mut heading = vec!["", "Measured", "Samples", "Control"];
    if has_targets {
        heading.extend(["Target", "Result"]);
    }
    if has_notes {
        heading.push("How it played, on average");
    }
    let cells = |row: &Finding| {
        let mut cells = vec![row.name.clone(), figure(row.measured, row.unit)];
        cells.extend([row.measured.samples.to_string(), figure(row.control, row.unit)]);
        if has_targets {
            cells.extend([target(row.target, row.unit), result(row)]);
        }
        cells.extend(row.note.clone());
        cells
    };
    table(&heading, section.rows.iter().map(cells).collect())
}

fn suffix(unit: Unit) -> &'static str {
    match unit {
        Unit::Place | Unit::Points | Unit::Gain | Unit::Shapes => "",
        Unit::Percent => "%",
        Unit::Rounds => " rounds",
        Unit::Seconds => " s",
        Unit::Tokens => " tokens",
    }
}

fn figure(figure: Figure, unit: Unit) -> String {
    let digits = match unit {
        Unit::Place | Unit::Gain => 2,
        Unit::Percent | Unit::Points | Unit::Seconds => 1,
        Unit::Rounds | Unit::Tokens | Unit::Shapes => 0,
    };
    format!("{:.digits$} +/- {:.digits$}{}", figure.value, figure.ci95, suffix(unit))
}

fn target(target: BalancedRange, unit: Unit) -> String {
    let suffix = suffix(unit);
    match (target.least, target.most) {
        (Some(least), Some(most)) => format!("{least} to {most}{suffix}"),
        (Some(least), None) if unit == Unit::Place => format!("{least} or worse"),
        (Some(least), None) => format!("{least}{suffix} or more"),
        (None, Some(most)) => format!("under {most}{suffix}"),
        (None, None) => String::new(),
    }
}

fn result(row: &Finding) -> String {
    let word = match (row.standing, row.unit) {
        (Standing::NoTarget, _) => "",
        (Standing::Met, _) => "met",
        (Standing::TooLow, Unit::Place) | (Standing::TooHigh, Unit::Points | Unit::Gain) => "too strong",
        (Standing::TooHigh, Unit::Place) | (Standing::TooLow, Unit::Points | Unit::Gain) => "too weak",
        (Standing::TooLow, _) => "too low",
        (Standing::TooHigh, _) => "too high",
    };
    if row.is_clear { word.to_owned() } else { format!("{word}, within noise") }
}

/// Each build once, with its share of the list.
fn builds(builds: &[Build]) -> String {
    let mut rows = Vec::new();
    for (index, build) in builds.iter().enumerate().filter(|&(index, build)| !builds[..index].contains(build)) {
        let count = builds[index..].iter().filter(|&other| other == build).count();
        rows.push(vec![describe_build(build), format!("{}%", 100 * count / builds.len())]);
    }
    table(&["The builds that placed best", "Share"], rows)
}

/// Every column but the last is padded to line up.
fn table(heading: &[&str], rows: Vec<Vec<String>>) -> String {
    let mut lines = vec![heading.iter().map(|&cell| cell.to_owned()).collect::<Vec<_>>()];
    lines.extend(rows);
    let width_of = |column: usize| lines.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0);
    let mut widths: Vec<usize> = (0..heading.len() - 1).map(width_of).collect();
    widths.push(0);
    lines.insert(1, widths.iter().map(|&width| "-".repeat(width.max(3))).collect());
    let line = |cells: &Vec<String>| {
        let padded: Vec<String> = cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        format!("| {} |", padded.join(" | "))
    };
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn wrapped(text: &str) -> String {
    textwrap::fill(text, WIDTH)
}
