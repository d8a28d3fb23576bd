//! The scenarios of the twists. Each tries out the rules that its text names, and gives the cases of its effects.

use std::sync::Arc;

use super::{ALL, Case, TRIO, Text, assert_cases, assert_one_scenario_each, listed, on_each};
use crate::combat::tests::readings::{Position, Reading, measurable};
use crate::combat::tests::stage::{Stage, hex};
use crate::combat::{Fight, Hex, HexSet, Setup, Traits};
use crate::game::tests::positions::{assert_share, me, rich_game};
use crate::game::{Card, Command, Game, Place, Rejection, SeatId};
use crate::rules::tests::{pointers, slug};
use crate::rules::{Avatar, Element, GameMode, Named, Role, Rules, ticks};

/// The parts of a patch that a text gives in words. Its scenario checks them, and the text must quote all else.
const IN_WORDS: [(&str, &str); 2] = [("backwards", "rules.elements."), ("truce", "rules.combat.element_counter_share")];

/// What the counters make of an attack, in percent.
fn counter(rules: &Rules, attacker: &str, target: &str) -> i32 {
    let mut setup = Setup::read(&format!("a: a1 {attacker}; b: a8 {target}"), Some(rules)).unwrap();
    setup.twist = rules.twist_key();
    let stage = Stage::of(rules, &setup, &[]);
    stage.fight.base_terms(stage.id("a1"), stage.id("a8")).counter / 100
}

fn tank_pairs() -> impl Iterator<Item = [String; 2]> {
    let pairs = Element::all().flat_map(|first| Element::all().map(move |second| [first, second]));
    pairs.map(|pair| pair.map(|element| format!("tank {}", element.name())))
}

fn new_game(rules: &Arc<Rules>) -> Game {
    Game::new(Arc::clone(rules), 1)
}

fn cost(rules: &Arc<Rules>, command: Command) -> i32 {
    rich_game(Arc::clone(rules)).cost_of(command)
}

fn on_both_halves(hexes: &[Hex]) -> HexSet {
    hexes.iter().flat_map(|&hex| [hex, hex.turned()]).collect()
}

/// With avatars or creatures on every hex but the foe's, only those on the marked hexes of either half change.
fn marked_hexes(it: &Text, reading: Reading) -> Vec<Case> {
    let marked = on_both_halves(&it.hexes("effects.0.hexes"));
    let foe = (HexSet::ALL - marked).iter().next().unwrap();
    let case = |fighter: &str| {
        let position = Position::of(on_each(HexSet::ALL.without(foe).iter(), fighter)).against(format!("{foe} boar"));
        position.changes(&[(&listed(marked.iter(), " "), reading, it.amount(0))])
    };
    ["tank fire", "archer ice", "healer wind", "wolf"].map(case).into()
}

/// The rocks are where the text says, on both halves, and an avatar can be put anywhere else.
fn assert_rocks(it: &Text, rules: &Arc<Rules>) {
    let rocks = on_both_halves(&it.hexes("rocks"));
    assert_eq!(rules.rocks(), rocks);
    let mut game = rich_game(Arc::clone(rules));
    let from = game.recruit(Role::Tank, Element::Fire);
    for hex in HexSet::HOME.iter() {
        let to = Place::Board(hex);
        assert_eq!(
            game.check(me(), &Command::Move { from, to }).err(),
            rocks.contains(hex).then_some(Rejection::Rock(to))
        );
    }
}

type Scenario = (&'static str, fn(&Text, &Arc<Rules>) -> Vec<Case>);

const SCENARIOS: &[Scenario] = &[
    ("backwards", |_, rules| {
        for [first, second] in tank_pairs() {
            assert_eq!(counter(rules, &first, &second), counter(rules.under(None), &second, &first));
        }
        Vec::new()
    }),
    ("old_feuds", |it, rules| {
        let share = it.number("rules.combat.element_counter_share");
        assert_eq!(counter(rules, "tank water", "tank fire"), 100 + share);
        assert_eq!(counter(rules, "tank fire", "tank water"), 100 - share);
        assert_eq!(new_game(rules)[me()].attunements_left(rules, 1), it.number("rules.attuning.per_round"));
        Vec::new()
    }),
    ("truce", |it, rules| {
        assert!(tank_pairs().all(|[first, second]| counter(rules, &first, &second) == 100));
        assert_eq!(counter(rules, "tank fire", "archer fire"), 100 + it.number("rules.combat.role_counter_share"));
        Vec::new()
    }),
    ("dying_embers", |it, rules| {
        let scarce = it.number("rules.shop.scarce_tokens.fire");
        let tokens = |element| if element == Element::Fire { scarce } else { rules.shop.pool_tokens.into() };
        assert!(new_game(rules).pool().iter().all(|(element, &held)| i32::from(held) == tokens(element)));
        let squad = Position::of("a1 tank fire, c1 archer fire+ice, e1 healer fire, g1 tank ice+fire");
        vec![squad.changes(&[("a1 c1 e1", Reading::Dealt, it.amount(0))])]
    }),
    ("inheritance", |it, rules| {
        assert!(SeatId::all().all(|seat| new_game(rules)[seat].gold == it.number("rules.economy.starting_gold")));
        Vec::new()
    }),
    ("thin_ice", |it, rules| {
        assert!(SeatId::all().all(|seat| new_game(rules)[seat].life == it.number("rules.game.starting_life")));
        Vec::new()
    }),
    ("empty_shelves", |it, rules| {
        assert_eq!(cost(rules, Command::Reroll), it.number("rules.shop.reroll_price"));
        assert_eq!(cost(rules, Command::BuyXp), it.number("rules.levels.xp_price"));
        Vec::new()
    }),
    ("market_day", |it, rules| {
        assert_eq!(cost(rules, Command::Reroll), it.number("rules.shop.reroll_price"));
        Vec::new()
    }),
    ("travellers", |it, rules| {
        let mut game = Game::new(rules.with_edit(|set| set.augments.offers.clear()).into(), 1);
        while rules.shop.rare_cards.values().any(|kind| kind.first_round > game.round()) {
            game.finish_round(None);
        }
        let shops = game.shops(4000);
        for key in ["stranger", "legend"] {
            let kind = &rules.shop.rare_cards[&slug(key)];
            let is_of_kind = |card: &Card| {
                card.rare.is_some_and(|it| (it.elements.as_slice().len(), it.price) == (kind.stars, kind.price))
            };
            let share = it.number(&format!("rules.shop.rare_cards.{key}.share"));
            assert_share(&shops, |shop| shop.iter().any(is_of_kind), f64::from(share) / 100.0);
        }
        Vec::new()
    }),
    ("small_circles", |it, rules| {
        let needed: [usize; 3] = serde_json::from_value(it.value("rules.combat.trait_tiers").clone()).unwrap();
        let tier_of = |count| Traits::of(vec![Avatar::new(Role::Tank, Element::Ice); count]).tier(rules, Element::Ice);
        assert_eq!((needed.map(|count| tier_of(count - 1)), needed.map(tier_of)), ([0, 1, 2], [1, 2, 3]));
        Vec::new()
    }),
    ("short_tempers", |it, rules| {
        let start = ticks(it.number("rules.combat.overtime_ms") as u32);
        let mut stage = Stage::new(rules, "twist: short_tempers; a: a1 wolf; b: a8 wolf", &[]);
        let mut is_overtime_at = |tick| {
            stage.play(tick);
            stage.fight.overtime_percent() > 0
        };
        assert_eq!([start - 1, start].map(&mut is_overtime_at), [false, true]);
        vec![Position::of(TRIO).changes(&[(ALL, Reading::Mana, it.amount(0))])]
    }),
    ("standing_stones", |it, rules| {
        assert_rocks(it, rules);
        Vec::new()
    }),
    ("mountain_pass", |it, rules| {
        assert_rocks(it, rules);
        let open: Vec<Hex> = rules.home().iter().filter(|hex| hex.row() == 3).collect();
        assert!(open.contains(&hex("d4")) && open.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
        let duel = Setup::read("twist: mountain_pass; a: a1 tank fire; b: a8 wolf", Some(rules)).unwrap();
        assert!(Fight::resolve(rules, &duel).units.iter().all(|unit| unit.totals.taken > 0));
        Vec::new()
    }),
    ("lava_rift", |it, _| marked_hexes(it, Reading::Scorching)),
    ("hot_springs", |it, _| marked_hexes(it, Reading::Regeneration)),
];

#[test]
fn each_twist_does_what_its_text_says() {
    let shipped = GameMode::Augments.rules();
    assert_one_scenario_each(shipped.twists.list.keys(), SCENARIOS);
    let for_fights = measurable(&shipped);
    for &(key, scenario) in SCENARIOS {
        let twist = slug(key);
        let cases = scenario(&Text::of(&shipped.twists.list[&twist]), shipped.with_twist(Some(twist)));
        assert_cases(key, cases, [&for_fights, for_fights.under(Some(twist))], &[]);
    }
}

#[test]
fn no_twist_changes_a_rule_or_has_rocks_that_its_text_leaves_out() {
    for (key, twist) in &GameMode::Augments.rules().twists.list {
        let text = Text::of(twist);
        assert_eq!(text.quotes("rocks"), !twist.rocks.is_empty(), "{key}");
        let patch = &text.0["rules"];
        let is_in_list = |pointer: &str| patch.pointer(pointer.rsplit_once('/').unwrap().0).unwrap().is_array();
        let is_change = |pointer: &String| !patch.pointer(pointer).unwrap().is_object() && !is_in_list(pointer);
        for pointer in pointers(patch).into_iter().map(|(pointer, _)| pointer).filter(is_change) {
            let path = format!("rules{}", pointer.replace('/', "."));
            let is_in_words = IN_WORDS.iter().any(|&(owner, part)| owner == key.as_str() && path.starts_with(part));
            assert!(text.quotes(&path) || is_in_words, "{key} changes {path}");
        }
    }
}
