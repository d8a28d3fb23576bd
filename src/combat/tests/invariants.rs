//! What holds in every fight under the shipped rules of either mode.

use proptest::prelude::*;

use super::strategies::{any_setup, in_any_mode, lineup};
use crate::combat::{Event, Fight, Group, Hex, HexSet, PreparedSquad, Setup, Status, TimedEvent, Unit};
use crate::rules::tests::seeded;
use crate::rules::{Fighter, GameMode, Tick, ticks};

/// Whether a unit has an enemy in range, or could walk to where it would. It shares no code with the engine's search.
fn can_reach_an_enemy(fight: &Fight<'_>, unit: &Unit) -> bool {
    let free = Hex::all().filter(|&hex| fight.unit_at(hex).is_none()).collect::<HexSet>() - fight.rules().rocks();
    let reached = (0..free.len()).fold(HexSet::of(unit.hex), |reached, _| reached | (reached.grown() & free));
    let mut enemies = fight.living().filter(|(_, other)| fight.are_enemies(unit.group, other.group));
    enemies.any(|(_, enemy)| enemy.hex.within(unit.stats.range).meets(reached))
}

/// The longest that a unit can rightly wait: its attack time or a step, under the strongest slow.
fn longest_wait(fight: &Fight<'_>, unit: &Unit) -> Tick {
    let rules = fight.rules();
    let slow =
        Tick::from(fight.units().map(|(_, unit)| unit.stats.slow_on_hit).fold(rules.forms.ice.slow_share, u8::max));
    unit.stats.attack_time.max(100 * ticks(rules.combat.step_ms)) / (100 - slow) + 3
}

/// The first unit that walks A-B-A-B-A with no attack or cast between.
fn pacer(events: &[TimedEvent]) -> Option<Vec<Hex>> {
    let mut trails = vec![Vec::new(); 64];
    for timed in events {
        match timed.event {
            Event::Attack { unit, .. } | Event::Cast { unit, .. } => trails[unit.index()].clear(),
            Event::Step { unit, from, to } => {
                let trail = &mut trails[unit.index()];
                trail.push(from);
                if trail.ends_with(&[to, from, to, from]) {
                    return Some(trail.clone());
                }
            }
            _ => {}
        }
    }
    None
}

/// A board against itself.
fn mirror_match() -> impl Strategy<Value = Setup> {
    let matches = in_any_mode(lineup(HexSet::HOME, 1..=9).prop_map(|board| Setup::duel(0, board.clone(), board)));
    matches.prop_map(|mut setup| {
        setup.augments[Group::B] = setup.augments[Group::A].clone();
        setup
    })
}

fn assert_is_even(mirrored: &Setup) {
    let rules = mirrored.mode.rules();
    let winners: Vec<Group> =
        (0..400).filter_map(|seed| Fight::resolve(&rules, &mirrored.with_seed(seed)).winner).collect();
    let lead: f64 = winners.iter().map(|&winner| if winner == Group::A { 1.0 } else { -1.0 }).sum();
    // By Hoeffding's bound, a fair board leads by 4.5 standard deviations less than once in 12,000 line-ups.
    assert!(lead.abs() <= 4.5 * (winners.len() as f64).sqrt(), "a leads by {lead} in {mirrored}");
}

fn duel_that_may_lack_a_side() -> impl Strategy<Value = Setup> {
    let boards = (any::<u64>(), lineup(HexSet::HOME, 0..=9), lineup(HexSet::HOME, 0..=9));
    in_any_mode(boards.prop_map(|(seed, first, second)| Setup::duel(seed, first, second)))
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn neither_side_of_the_board_has_an_advantage(mirrored in mirror_match()) {
        assert_is_even(&mirrored);
    }
}

#[test]
fn no_twist_favours_a_side_of_the_board() {
    let rules = GameMode::Augments.rules();
    let own: Setup = "a: c4 tank earth, d4 tank ice, d3 healer water, b1 archer fire; b: nobody".parse().unwrap();
    let board = || own.units.iter().map(|unit| (unit.hex, unit.fighter));
    for &twist in rules.twists.list.keys() {
        let mut mirrored = Setup { mode: GameMode::Augments, twist: Some(twist), ..Setup::duel(0, board(), board()) };
        mirrored.units.retain(|unit| !rules.under(Some(twist)).rocks().contains(unit.hex));
        assert_is_even(&mirrored);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_order_in_which_units_are_listed_has_no_effect(
        (setup, units) in in_any_mode(any_setup())
            .prop_flat_map(|setup| (Just(setup.clone()), Just(setup.units).prop_shuffle()))
    ) {
        let rules = setup.mode.rules();
        let relisted = Setup { units, ..setup.clone() };
        prop_assert!(Fight::record(&rules, &setup) == Fight::record(&rules, &relisted), "{setup}");
    }

    #[test]
    fn prepared_squads_fight_as_their_setup_does(setup in duel_that_may_lack_a_side()) {
        let rules = setup.mode.rules();
        let twisted = rules.under(setup.twist);
        let [first, second] = [Group::A, Group::B].map(|group| {
            let board: Vec<(Hex, Fighter)> =
                setup.group(group).map(|unit| (unit.hex.turned_if(group.faces_down()), unit.fighter)).collect();
            PreparedSquad::new(twisted, group, &board, &setup.augments[group])
        });
        prop_assert_eq!(Fight::between(twisted, setup.seed, &first, &second).finish(), Fight::resolve(&rules, &setup));
    }

    #[test]
    fn no_unit_idles_while_it_could_reach_an_enemy_and_no_two_share_a_hex(setup in in_any_mode(any_setup())) {
        let rules = setup.mode.rules();
        let mut fight = Fight::new(&rules, &setup);
        let mut waited = [0; 64];
        for tick in 1..=Fight::resolve(&rules, &setup).ticks {
            let mut events: Vec<TimedEvent> = Vec::new();
            fight.run_to(tick, &mut events);
            for timed in events {
                if let Event::Step { unit, .. } | Event::Attack { unit, .. } | Event::Cast { unit, .. } = timed.event {
                    waited[unit.index()] = 0;
                }
            }
            let hexes: HexSet = fight.living().map(|(_, unit)| unit.hex).collect();
            prop_assert_eq!(hexes.len(), fight.living().count(), "a shared hex at {} in {}", tick, setup);
            prop_assert!(!hexes.meets(fight.rules().rocks()), "a unit on a rock at {tick} in {setup}");
            for (id, unit) in fight.living().filter(|(_, unit)| !unit.is(Status::Stunned, tick)) {
                let waited = &mut waited[id.index()];
                *waited = if can_reach_an_enemy(&fight, unit) { *waited + 1 } else { 0 };
                prop_assert!(*waited <= longest_wait(&fight, unit), "{} idles at {tick} in {setup}", unit.start);
            }
        }
    }

    #[test]
    fn a_stepped_fight_a_finished_one_and_a_silent_one_agree(setup in in_any_mode(any_setup())) {
        let rules = setup.mode.rules();
        let (outcome, events) = Fight::record(&rules, &setup);
        let mut stepped = Fight::new(&rules, &setup);
        let mut seen = Vec::new();
        for _ in 0..=outcome.ticks {
            stepped.run_to(stepped.tick() + 1, &mut seen);
        }
        prop_assert!(seen == events, "{setup}");
        prop_assert_eq!(&stepped.outcome(), &outcome);
        prop_assert_eq!(Fight::resolve(&rules, &setup), outcome);
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn no_unit_paces_between_two_hexes(setup in in_any_mode(any_setup())) {
        prop_assert_eq!(pacer(&Fight::record(&setup.mode.rules(), &setup).1), None, "{}", setup);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_fight_ends_at_the_limit_or_when_no_enemies_are_left(setup in in_any_mode(any_setup())) {
        let rules = setup.mode.rules();
        let fight = Fight::at(&rules, &setup, Tick::MAX);
        let limit = ticks(rules.combat.limit_ms);
        let groups = || fight.living().map(|(_, unit)| unit.group);
        let contested = groups().any(|first| groups().any(|second| fight.are_enemies(first, second)));
        prop_assert!(if contested { fight.tick() == limit } else { fight.tick() <= limit }, "{setup}");
    }
}
