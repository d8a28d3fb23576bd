//! The rows about augments: what winners look like, what each augment is worth, and what choosing well is worth.

use std::ops::Range;

use super::arena::{Arena, mean_places_in_turn};
use super::findings::{BalancedRange, Finding, Section, Unit};
use super::picks::{Pick, choosers, deal_styles, random_picks};
use super::shapes::{Shape, has_three_top_traits};
use super::survey::SurveyedGame;
use crate::game::{Lineup, SEATS};
use crate::lab::simulation::Stopped;
use crate::lab::statistics::Figure;
use crate::rules::augments::Augment;
use crate::rules::plan::AugmentChoice;
use crate::rules::schema::Boss;
use crate::rules::{Named, RuleSet, Slug};

/// A shape counts if it wins so many percent of the games.
const COMMON_SHAPE: f64 = 5.0;

/// `games` are those of masters, and `control` those of masters without their look-ahead.
pub fn winners(rules: &RuleSet, games: &[SurveyedGame], control: &[SurveyedGame]) -> Section {
    let top_traits_share = |games: &[SurveyedGame]| winners_share(games, |board| has_three_top_traits(rules, board));
    let shape_share =
        |games: &[SurveyedGame], shape: Shape| winners_share(games, |board| Shape::of(rules, board) == Some(shape));
    let common =
        |games: &[SurveyedGame]| common_shapes(Shape::ALL.iter().map(|&shape| shape_share(games, shape)).collect());

    let name = "Winners with three top traits, in any shape";
    let mut rows = vec![Finding::new(
        name,
        Unit::Percent,
        top_traits_share(games),
        top_traits_share(control),
        BalancedRange::at_most(50.0),
    )];
    let name = format!("Shapes that each win {COMMON_SHAPE}% or more");
    rows.push(Finding::new(name, Unit::Shapes, common(games), common(control), BalancedRange::at_least(6.0)));
    for &shape in Shape::ALL {
        let name = shape.description();
        rows.push(Finding::new(
            name,
            Unit::Percent,
            shape_share(games, shape),
            shape_share(control, shape),
            BalancedRange::NONE,
        ));
    }
    let method = "The winners' last boards in games of eight masters. A board has the first of the shapes that fits it, or \
        none. The control is the same bots without look-ahead.";
    Section { key: "winners", title: "What winners look like", method, rows }
}

/// How many of the games were won by a board that passes a test, in percent.
fn winners_share(games: &[SurveyedGame], passes: impl Fn(&Lineup) -> bool) -> Figure {
    Figure::percent(games.iter().map(|game| passes(game.winning_board())))
}

/// How many of the shapes' shares are common. The interval reaches as far as that count would go if every share were
/// at the top of its own interval, or every one at the bottom.
fn common_shapes(shares: Vec<Figure>) -> Figure {
    let count =
        |lean: f64| shares.iter().filter(|share| share.value + lean * share.ci95 >= COMMON_SHAPE).count() as f64;
    let value = count(0.0);
    let samples = shares.iter().map(|share| share.samples).max().unwrap_or(0);
    Figure { value, ci95: f64::max(value - count(-1.0), count(1.0) - value), samples }
}

/// `blind` are games of masters without their look-ahead, and `rehearsed` games of masters with it.
pub fn bosses(rules: &RuleSet, blind: &[SurveyedGame], rehearsed: &[SurveyedGame]) -> Section {
    let row = |boss: &Boss| {
        let win_rate = |games: &[SurveyedGame]| {
            let meetings = games.iter().flat_map(|game| &game.bosses).filter(|meeting| meeting.name == boss.name);
            Figure::mean(meetings.map(|meeting| meeting.percent_won))
        };
        let name = format!("{}, round {}", boss.name, boss.round);
        Finding::new(name, Unit::Percent, win_rate(blind), win_rate(rehearsed), BalancedRange::between(50.0, 90.0))
    };
    let method = "How many masters without look-ahead beat each, in the formation that they always have. The control is real \
        masters, who try out formations against it.";
    Section { key: "bosses", title: "Bosses", method, rows: rules.wilds.bosses.values().map(row).collect() }
}

pub fn choosing(arena: Arena<'_>, seeds: Range<u64>) -> Result<Section, Stopped> {
    arena.watcher.begin("Measuring the ways to choose augments");
    let by_situation = choosers(arena.rules, AugmentChoice::Situation);
    let gain_over = |other: AugmentChoice| {
        let halves = [&by_situation, &choosers(arena.rules, other)];
        let play = |seed: u64| {
            let styles = deal_styles(seed);
            let seating: [_; SEATS] = std::array::from_fn(|seat| halves[seat % 2][styles[seat]].clone());
            let [own_place, other_place] = mean_places_in_turn(&arena.places(seed, &seating, &[]));
            other_place - own_place
        };
        Ok(Figure::mean(arena.each(seeds.clone(), play)?))
    };
    let control = gain_over(AugmentChoice::Situation)?;
    let over_random = gain_over(AugmentChoice::Random)?;
    let over_ranking = gain_over(AugmentChoice::Ranking)?;
    let rows = vec![
        Finding::new("Over choosing at random", Unit::Gain, over_random, control, BalancedRange::at_least(0.5)),
        Finding::new("Over a fixed ranking", Unit::Gain, over_ranking, control, BalancedRange::at_least(0.2)),
    ];
    let method = "The places that four seats gain over the other four by choosing by the situation. The fixed ranking is the \
        learned one, and it redraws too. All play the masters' plans without look-ahead, and all play to what they have \
        chosen. In the control all eight choose by the situation.";
    Ok(Section { key: "choosing", title: "Choosing augments", method, rows })
}

pub fn augments(arena: Arena<'_>, seeds: Range<u64>) -> Result<Section, Stopped> {
    arena.watcher.begin("Measuring each augment");
    let picks = random_picks(arena, seeds)?;
    let mut listed: Vec<(&Slug, &Augment)> = arena.rules.augments.list.iter().collect();
    listed.sort_by_key(|(_, augment)| augment.tier);
    let rows =
        listed.into_iter().filter_map(|(&key, augment)| augment_row(arena.rules, &picks, key, augment)).collect();
    let method = "The places that an augment gains over the rest of its tier, in the first round in which it is often offered. \
        Bots choose at random and then play to it, by the masters' plans without look-ahead. Those who took it are compared \
        with those who were offered it and took another. The control compares the latter with those who were not offered it, \
        and so shows what its prerequisites are worth.";
    Ok(Section { key: "augments", title: "Each augment", method, rows })
}

/// None if it was never offered.
fn augment_row(rules: &RuleSet, picks: &[Pick], key: Slug, augment: &Augment) -> Option<Finding> {
    let offers_in = |round: u32| picks.iter().filter(|pick| pick.round == round && pick.offer.contains(&key)).count();
    let rounds = rules.augments.offers.iter().map(|offer| offer.round);
    let most = rounds.clone().map(offers_in).max().filter(|&most| most > 0)?;
    let round = rounds.clone().find(|&round| 2 * offers_in(round) >= most)?;
    let peers = picks.iter().filter(|pick| pick.round == round && pick.tier == augment.tier);
    let place_of = |counts: &dyn Fn(&Pick) -> bool| {
        Figure::mean(peers.clone().filter(|pick| counts(pick)).map(|pick| pick.place.into()))
    };
    let took = place_of(&|pick| pick.taken == key);
    let passed = place_of(&|pick| pick.taken != key && pick.offer.contains(&key));
    let not_offered = place_of(&|pick| !pick.offer.contains(&key));
    // In a tier of three, everybody is offered all.
    let control = if not_offered.samples == 0 { Figure::default() } else { not_offered.minus(passed) };
    let name = format!("{}, {}, round {round}", augment.name, augment.tier.name());
    Some(Finding::new(name, Unit::Gain, passed.minus(took), control, BalancedRange::between(-0.5, 0.5)))
}
