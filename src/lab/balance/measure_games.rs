//! The rows that need whole games: how plans, styles and difficulties place.

use std::ops::Range;

use super::answers::Answers;
use super::arena::{Arena, Seeds};
use super::effort::{Workload, as_master};
use super::findings::{BalancedRange, Finding, Section, Unit};
use super::styles::{self, StylePlans};
use super::survey::{MIDDLE_ROUND, SeatSurvey, SurveyedGame, survey};
use super::{measure_attuning, measure_augments, measure_pace};
use crate::bot::Policy;
use crate::lab::places::MIDDLE_PLACE;
use crate::lab::simulation::Stopped;
use crate::lab::statistics::Figure;
use crate::rules::plan::{ElementCards, Plan};
use crate::rules::{Difficulty, Named, Role, Rules, Style};

const MASTER: Policy = Policy::Skilled(Difficulty::Master);
/// The kinds of plan that must all be worth playing, each with the style that stands for it.
const KINDS: [(&str, Style); 4] =
    [("Rush", Style::Reroller), ("Saving", Style::Saver), ("Levelling", Style::Leveller), ("Wide", Style::Collector)];

pub struct GameMeasurer<'a> {
    arena: Arena<'a>,
    /// Every row plays the same seeds, or as many of them as it needs, so that rows can be compared.
    slow_seeds: Range<u64>,
    fast_seeds: Range<u64>,
    /// Games of eight masters.
    master_games: Vec<SurveyedGame>,
    /// Games of eight masters without their look-ahead.
    blind_games: Vec<SurveyedGame>,
}

impl<'a> GameMeasurer<'a> {
    pub fn new(arena: Arena<'a>, workload: &Workload, seeds: &mut Seeds) -> Result<Self, Stopped> {
        arena.watcher.begin("Playing games between masters");
        let fast_seeds = seeds.take(workload.fast_games.max(workload.slow_games));
        let slow_seeds = fast_seeds.start..fast_seeds.start + workload.slow_games;
        // With augments these games must also tell apart the shares of the winners' shapes.
        let master_seeds = if arena.rules.has_augments() { slow_seeds.clone() } else { first_half(&slow_seeds) };
        let master_games = survey(arena, master_seeds, &[MASTER])?;
        let blind_rules = Rules::compile(styles::rules_without_look_ahead(arena.rules)).into();
        let blind_games = survey(Arena { rules: &blind_rules, ..arena }, fast_seeds.clone(), &[MASTER])?;
        Ok(Self { arena, slow_seeds, fast_seeds, master_games, blind_games })
    }

    pub fn into_master_games(self) -> Vec<SurveyedGame> {
        self.master_games
    }

    pub fn winners(&self) -> Section {
        measure_augments::winners(self.arena.rules, &self.master_games, &self.blind_games)
    }

    pub fn bosses(&self) -> Section {
        measure_augments::bosses(self.arena.rules, &self.blind_games, &self.master_games)
    }

    pub fn best_answers(&self, answers: &Answers) -> Result<Section, Stopped> {
        self.arena.watcher.begin("Measuring the best answers");
        let rows = vec![
            self.against_masters("The best recipe", answers.recipe.clone(), BalancedRange::at_least(5.3))?,
            self.against_masters(
                "The best plan",
                as_master(self.arena.rules, &answers.best),
                BalancedRange::at_least(4.0),
            )?,
        ];
        let method = "A recipe never looks at an opponent and never looks ahead. The best plan may be anything, and it looks \
            ahead as far as a master does. The control is an eighth master in the same seat.";
        Ok(Section { key: "answers", title: "The best answers to seven masters", method, rows })
    }

    /// For rules with augments.
    pub fn best_recipe(&self, recipe: Plan) -> Result<Section, Stopped> {
        self.arena.watcher.begin("Measuring the best recipe");
        let rows = vec![self.against_masters("The best recipe", recipe, BalancedRange::at_least(5.8))?];
        let method = "A recipe never looks ahead. It takes augments by the learned ranking, and then plays to them. Unless one \
            says so, it never looks at an opponent. The control is an eighth master in the same seat.";
        Ok(Section { key: "answers", title: "The best recipe against seven masters", method, rows })
    }

    fn against_masters(&self, name: &str, plan: Plan, target: BalancedRange) -> Result<Finding, Stopped> {
        let control = Figure::mean(self.master_games.iter().map(|game| f64::from(game.seats[0].place)));
        let place = self.arena.mean_place(self.slow_seeds.clone(), &Policy::following(plan), &MASTER)?;
        Ok(Finding::new(name, Unit::Place, place, control, target))
    }

    pub fn difficulties(&self) -> Result<Section, Stopped> {
        self.arena.watcher.begin("Measuring the difficulties");
        let mut rows = Vec::new();
        for pair in Difficulty::ALL.windows(2) {
            let [lower, higher] = [pair[0], pair[1]];
            let place_of = |difficulty: Difficulty| {
                let looks_ahead =
                    self.arena.rules.bots.difficulties[lower].rehearsals > 0 || difficulty == Difficulty::Master;
                let seeds = if looks_ahead { &self.slow_seeds } else { &self.fast_seeds };
                self.arena.mean_place(seeds.clone(), &Policy::Skilled(difficulty), &Policy::Skilled(lower))
            };
            let name = format!("{higher} against {}", lower.name());
            rows.push(Finding::new(
                name,
                Unit::Place,
                place_of(higher)?,
                place_of(lower)?,
                BalancedRange::between(2.0, 3.3),
            ));
        }
        let method =
            "One bot against seven of the difficulty below. The control is an eighth of those in the same seat.";
        Ok(Section { key: "difficulties", title: "Difficulties", method, rows })
    }

    pub fn kinds_of_plan(&self, plans: &StylePlans) -> Result<Section, Stopped> {
        self.arena.watcher.begin("Measuring the kinds of plan");
        let with_look_ahead = KINDS.map(|(_, style)| {
            let mut plan = as_master(self.arena.rules, &plans[style]);
            // Otherwise each would borrow the others' ways to spend, and the kinds would blur.
            plan.look_ahead.spending_fights = 0;
            Policy::following(plan)
        });
        let games = survey(self.arena, self.slow_seeds.clone(), &with_look_ahead)?;
        let without_look_ahead = KINDS.map(|(_, style)| Policy::following(plans[style].clone()));
        let blind = survey(self.arena, self.fast_seeds.clone(), &without_look_ahead)?;
        let row = |(first, (name, _)): (usize, &(&str, Style))| {
            let has_plan = |offset: usize, _: &SeatSurvey| offset % KINDS.len() == first;
            let leeway = if self.arena.rules.has_augments() { 0.4 } else { 0.5 };
            let target = BalancedRange::between(MIDDLE_PLACE - leeway, MIDDLE_PLACE + leeway);
            Finding::new(name, Unit::Place, mean_place(&games, has_plan), mean_place(&blind, has_plan), target)
                .with_note(habits(&games, has_plan))
        };
        let rows = KINDS.iter().enumerate().map(row).collect();
        let method = "The best plan of each kind takes two seats of one table. It looks ahead as a master does, but always \
            spends in its own way. A rush plan saves nothing and buys little XP. A saving plan keeps at least 60% of the \
            most gold that earns interest, and a little less after a loss. It saves at least until round 12, unless it \
            loses over half its life. A levelling plan buys XP to reach each level at least twice as fast. A wide plan \
            uses five or six elements. The control is the same table without look-ahead.";
        Ok(Section { key: "kinds", title: "Kinds of plan", method, rows })
    }

    pub fn attuning(&self) -> Result<Section, Stopped> {
        measure_attuning::attuning(self.arena, self.slow_seeds.clone())
    }

    pub fn element_cards(&self, answers: &Answers) -> Result<Section, Stopped> {
        self.arena.watcher.begin("Measuring element cards");
        let refusing = &answers.neutral_only;
        let mut buying = refusing.clone();
        buying.spending.element_cards = ElementCards::Next;
        let place_beside = |other: &Plan| {
            let policies = [refusing, other].map(|plan| Policy::following(styles::without_look_ahead(plan)));
            let games = survey(self.arena, self.fast_seeds.clone(), &policies)?;
            Ok(mean_place(&games, |offset, _| offset % 2 == 0))
        };
        let name = "The best plan that refuses them";
        let measured = place_beside(&buying)?;
        let control = place_beside(refusing)?;
        let rows = vec![Finding::new(name, Unit::Place, measured, control, BalancedRange::at_least(MIDDLE_PLACE))];
        let method = "Four seats play the best plan that buys only neutral cards. The other four play the same plan, but also \
            buy the element cards that their next upgrade lacks. Nobody looks ahead. In the control all eight refuse.";
        Ok(Section { key: "element_cards", title: "Element cards", method, rows })
    }

    pub fn styles(&self) -> Section {
        let row = |&style: &Style| {
            let has_style = |_: usize, seat: &SeatSurvey| seat.style == style;
            let name = format!("{}, the {}", self.arena.rules.bots.styles[style].name, style.name());
            let measured = mean_place(&self.master_games, has_style);
            let control = mean_place(&self.blind_games, has_style);
            Finding::new(name, Unit::Place, measured, control, BalancedRange::NONE)
                .with_note(habits(&self.master_games, has_style))
        };
        let method = "Games of eight masters. The control is the same bots without look-ahead.";
        Section { key: "styles", title: "The masters' styles", method, rows: Style::ALL.iter().map(row).collect() }
    }

    pub fn pace(&self) -> Section {
        measure_pace::pace(self.arena.rules, &self.master_games, &self.blind_games)
    }
}

fn first_half(seeds: &Range<u64>) -> Range<u64> {
    seeds.start..seeds.start + (seeds.end - seeds.start).div_ceil(2)
}

/// The mean of a value over the seats that `counts` picks by their offset and their record. Each game gives one value.
fn mean_over(
    games: &[SurveyedGame],
    counts: impl Fn(usize, &SeatSurvey) -> bool,
    value: impl Fn(&SeatSurvey) -> f64,
) -> Figure {
    let in_game = |game: &SurveyedGame| {
        let seats = game.seats.iter().enumerate().filter(|&(offset, seat)| counts(offset, seat));
        Figure::mean(seats.map(|(_, seat)| value(seat))).value
    };
    Figure::mean(games.iter().map(in_game))
}

fn mean_place(games: &[SurveyedGame], counts: impl Fn(usize, &SeatSurvey) -> bool) -> Figure {
    mean_over(games, counts, |seat| seat.place.into())
}

/// How some seats played, which shows whether plans of different names really differ.
fn habits(games: &[SurveyedGame], counts: impl Fn(usize, &SeatSurvey) -> bool + Copy) -> String {
    let mean = |value: fn(&SeatSurvey) -> f64| mean_over(games, counts, value).value;
    format!(
        "Kept up to {:.0} gold; level {:.1} in round {MIDDLE_ROUND}; ended with {:.1} elements, {:.1} tanks, {:.1} archers, {:.1} healers",
        mean(|seat| seat.most_kept.into()),
        mean(|seat| seat.level as f64),
        mean(|seat| seat.elements() as f64),
        mean(|seat| seat.count(Role::Tank) as f64),
        mean(|seat| seat.count(Role::Archer) as f64),
        mean(|seat| seat.count(Role::Healer) as f64),
    )
}
