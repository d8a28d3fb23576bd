//! The scenarios of the bosses. Each is one kind of creature, whose power has the text with the numbers.

use super::{ALL, Case, Text, assert_cases, assert_one_scenario_each, on_each};
use crate::combat::tests::readings::Reading::*;
use crate::combat::tests::readings::{Position, measurable};
use crate::combat::tests::stage::hex;
use crate::combat::{Group, Hex};
use crate::game::Game;
use crate::game::tests::positions::me;
use crate::rules::schema::Body;
use crate::rules::tests::slug;
use crate::rules::{Fighter, GameMode};

type Scenario = (&'static str, fn(&Text, &Body) -> Vec<Case>);

const SCENARIOS: &[Scenario] = &[
    ("brood", |_, _| vec![Position::of("a1 spider, d4 spider").changes(&[(ALL, Leaps, 1)])]),
    ("bridge_troll", |it, _| {
        let least = it.number("effects.0.when.distance.0") as u8;
        let foe = hex("g8");
        let at = |distance: u8| Hex::all().find(|hex| hex.distance(foe) == distance).unwrap();
        let trolls = Position::of(on_each([least - 1, least, 10].map(at), "troll")).against("g8 archer fire");
        vec![trolls.changes(&[(&format!("{} {}", at(least), at(10)), Taken, -it.amount(0))])]
    }),
    ("red_drake", |it, _| vec![Position::of("d2 drake").changes(&[(ALL, Splash, it.amount(0))])]),
    ("marsh_lights", |it, _| vec![Position::of("d4 wisp, a1 wisp").changes(&[("d4", Explosion, it.amount(0))])]),
    ("night_hunt", |it, _| {
        assert_eq!(it.number("effects.1.when.other_adjacent_allies.1"), 1, "the boss's advice asks for two allies");
        let hunting = |enemies: &str| Position::of("a1 shade").against(enemies);
        let straggler = [(ALL, Leaps, 1), (ALL, Dealt, it.amount(1))];
        vec![
            hunting("d6 boar").changes(&straggler),
            hunting("d6 boar, c6 boar").changes(&straggler),
            hunting("d6 boar, c6 boar, e6 boar").changes(&[(ALL, Leaps, 1)]),
        ]
    }),
    ("hydra", |it, body| {
        assert_eq!(body.range, 2, "the boss's advice speaks of two hexes");
        vec![Position::of("d4 hydra").changes(&[(ALL, AimsAtWeakest, 1), (ALL, Revival, it.amount(1))])]
    }),
];

#[test]
fn each_boss_does_what_its_text_says_and_nothing_else() {
    let shipped = GameMode::Augments.rules();
    assert_one_scenario_each(shipped.wilds.bosses.keys(), SCENARIOS);
    let powerless = measurable(&shipped);
    for &(key, scenario) in SCENARIOS {
        let creatures = &shipped.wilds.bosses[&slug(key)].creatures;
        let creature = creatures[0].creature;
        assert!(creatures.iter().all(|placed| placed.creature == creature), "{key}");
        let body = &shipped.wilds.creatures[&creature];
        let empowered = powerless.with_edit(|set| set.wilds.creatures[&creature].powers = body.powers.clone());
        assert_cases(key, scenario(&Text::of(&body.powers[0]), body), [&powerless, &empowered], &[]);
    }
}

#[test]
fn each_boss_comes_in_its_round_with_its_creatures_and_pays_its_reward() {
    let shipped = GameMode::Augments.rules();
    let rules = shipped.with_twist(None);
    for (key, boss) in &rules.wilds.bosses {
        let mut games = (0..100).map(|seed| Game::new(rules.clone(), seed));
        let mut game = games.find(|game| game.boss_of(boss.round) == Some(boss)).unwrap();
        while game.round() < boss.round {
            game.finish_round(None);
        }
        game.set(|seat| seat.perks = Default::default());
        assert_eq!(
            game.income_with(0, Some(Group::A)),
            rules.economy.income + rules.economy.win_gold + boss.reward_gold
        );
        let met = game.fight_of(me()).unwrap().0.setup.group(Group::B).map(|unit| {
            let hex = unit.hex.turned();
            (unit.fighter, hex.column() + 1, hex.row() + 1)
        });
        assert!(met.eq(boss.creatures.iter().map(|it| (Fighter::Wild(it.creature), it.column, it.row))), "{key}");
    }
}
