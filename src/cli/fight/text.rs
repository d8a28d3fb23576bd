//! A fight, its events and its odds as lines of text.

use std::fmt::Display;

use crate::combat::{Engine, Group, Outcome, Setup, UnitReport};
use crate::lab::odds::Tally;
use crate::rules::Named;
use crate::ui::LocatedEvent;
use crate::ui::narrate::{Narrator, exact_seconds};

pub fn event(narrator: &Narrator<'_>, located: &LocatedEvent) -> String {
    format!("{:>4} {:>6} s  {}", located.tick, exact_seconds(located.tick), narrator.tell(located))
}

pub fn outcome(outcome: &Outcome, engine: Engine) -> Vec<String> {
    let result = outcome.winner.map_or("A draw".into(), |group| format!("{} wins", group.name()));
    let mut lines = vec![
        format!("{result} after {} ticks ({} s).", outcome.ticks, exact_seconds(outcome.ticks)),
        format!("{:>40}{}", "life", totals(["dealt", "taken", "healed"], engine)),
    ];
    lines.extend(outcome.units.iter().map(|report| unit(report, engine)));
    lines
}

fn unit(report: &UnitReport, engine: Engine) -> String {
    let life = if report.life > 0 { report.life.to_string() } else { "fell".into() };
    let totals = totals([report.totals.dealt, report.totals.taken, report.totals.healed], engine);
    format!("{}  {} {:<28}{life:>6}{totals}", report.group.name(), report.start, report.fighter.to_string())
}

/// The columns that only the full engine can fill.
fn totals(cells: [impl Display; 3], engine: Engine) -> String {
    match engine {
        Engine::Full => cells.map(|cell| format!("{cell:>8}")).concat(),
        Engine::Quick => String::new(),
    }
}

pub fn odds(setup: &Setup, tally: &Tally) -> Vec<String> {
    let heading =
        format!("{} fights from seed {}, of {:.0} ticks on average", tally.runs, setup.seed, tally.mean_ticks());
    let mut lines = vec![heading];
    for group in setup.groups() {
        // A side has one line, under its first group.
        let side: Vec<Group> = side(setup, group).collect();
        if side.first() == Some(&group) || tally.wins[group] > 0 {
            let names: Vec<&str> = side.into_iter().map(Group::name).collect();
            let label = format!("{} wins", names.join("+"));
            let wins = tally.wins[group];
            let chance = tally.chance(group) * 100.0;
            let [low, high] = tally.interval(group).map(|share| share * 100.0);
            lines.push(format!("{label:<10}{wins:>9}  {chance:5.1}%  (95% interval {low:.1}% to {high:.1}%)"));
        }
    }
    lines.push(format!("draws{:>14}", tally.draws()));
    lines
}

/// The groups that have the same enemies as this one, and so share its wins.
fn side(setup: &Setup, group: Group) -> impl Iterator<Item = Group> {
    let enemies = move |group: Group| setup.groups().filter(move |&other| setup.alliances.are_enemies(group, other));
    setup.groups().filter(move |&other| enemies(other).eq(enemies(group)))
}
