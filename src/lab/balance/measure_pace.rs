//! The rows about how a game runs: how long it and its fights last, and how low the pool gets.

use super::findings::{BalancedRange, Finding, Section, Unit};
use super::survey::{Duel, SurveyedGame, duels_of};
use crate::bot::{self, Footing};
use crate::combat::{Fight, Group, Setup};
use crate::lab::statistics::Figure;
use crate::rules::{Rules, TICKS_PER_SECOND, Tick, ticks};

/// A death by this tick counts as early.
const EARLY: Tick = 2 * TICKS_PER_SECOND;

/// `games` are those of masters, and `control` those of masters without their look-ahead.
pub fn pace(rules: &Rules, games: &[SurveyedGame], control: &[SurveyedGame]) -> Section {
    let row = |name: &str, unit: Unit, target: BalancedRange, measure: &dyn Fn(&[SurveyedGame]) -> Figure| {
        Finding::new(name, unit, measure(games), measure(control), target)
    };
    let limit = ticks(rules.combat.limit_ms);
    let rows = vec![
        row("Median game", Unit::Rounds, BalancedRange::between(18.0, 28.0), &|games| {
            Figure::median(games.iter().map(|game| f64::from(game.rounds)))
        }),
        row("Median fight between players", Unit::Seconds, BalancedRange::between(10.0, 20.0), &|games| {
            Figure::median(duels_of(games).map(|duel| f64::from(duel.ticks) / f64::from(TICKS_PER_SECOND)))
        }),
        row("A death within 2 s, front rows facing", Unit::Percent, BalancedRange::at_most(5.0), &|games| {
            share_by_game(games, |duel| has_early_death(rules, duel))
        }),
        row("Fights that reach the time limit", Unit::Percent, BalancedRange::at_most(2.0), &|games| {
            share_by_game(games, |duel| duel.ticks >= limit)
        }),
        row("The scarcest element's low point, median", Unit::Tokens, BalancedRange::between(10.0, 40.0), &|games| {
            Figure::median(games.iter().map(|game| f64::from(game.pool_low)))
        }),
        row("Games in which an element runs dry", Unit::Percent, BalancedRange::at_most(10.0), &|games| {
            Figure::percent(games.iter().map(|game| game.pool_low == 0))
        }),
    ];
    let method = "The same games and control. For early deaths, each fight is played again with both squads' tanks on the \
        front row, facing each other.";
    Section { key: "pace", title: "The shape of a game", method, rows }
}

/// The fights of one game are not independent, so each game gives one value.
fn share_by_game(games: &[SurveyedGame], counts: impl Fn(&Duel) -> bool) -> Figure {
    Figure::mean(games.iter().map(|game| Figure::percent(game.fights.iter().map(&counts)).value))
}

fn has_early_death(rules: &Rules, duel: &Duel) -> bool {
    let rules = rules.under(duel.setup.twist);
    let [first, second] = &duel.boards;
    let augments = [Group::A, Group::B].map(|group| duel.setup.augments[group].as_slice());
    let [first_footing, second_footing] = augments.map(|augments| Footing::new(rules, augments));
    let second = bot::facing(&second_footing, second, first);
    let first = bot::facing(&first_footing, first, &second);
    let setup = Setup::duel(duel.setup.seed, first, second).in_game(rules, augments);
    Fight::at(rules, &setup, EARLY).living().count() < setup.units.len()
}
