//! What holds for whole games, in Classic and under any mix of augments, twists and bosses.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::tables::{played_under, text_of};
use crate::bot::Policy;
use crate::combat::Fight;
use crate::game::{Phase, SEATS, SeatId};
use crate::rules::Difficulty;
use crate::rules::tests::{Mix, any_mix, seeded};
use crate::store::format::decode;
use crate::table::{Replay, SeatAction, Table};

/// One step of a person who plays at random, and now and then ends the phase.
fn act_at_random(table: &mut Table, seat: SeatId, choice: Index) {
    let legal = table.view(seat).legal();
    let action = match table.game().phase() {
        _ if !table.game()[seat].is_playing() => return table.play_round(Fight::resolve),
        Phase::Planning if !choice.index(1000).is_multiple_of(5) => SeatAction::Play(choice.get(&legal).clone()),
        Phase::Planning => SeatAction::Ready,
        Phase::Combat | Phase::Over => SeatAction::Watched,
    };
    table.act(seat, action).unwrap();
    table.let_bots_plan();
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_living_seat_has_one_fight_and_one_result_a_round_until_the_places_are_1_to_8(
        mix in any_mix(),
        seed: u64,
        policy in select(Policy::all().collect::<Vec<_>>()),
        against in select(vec![Policy::Afk, Policy::Random, Policy::Skilled(Difficulty::Easy)]),
    ) {
        let mut table = Table::of_bots(mix.rules(), seed, &policy, &[against]);
        for round in 1..=200 {
            let living: Vec<SeatId> = table.game().living().collect();
            table.play_round(Fight::resolve);
            let game = table.game();
            prop_assert_eq!(game.audit(), Ok(()));
            for seat in living {
                prop_assert_eq!(game.fights().iter().filter(|fight| fight.group_of(seat).is_some()).count(), 1);
                prop_assert_eq!(game[seat].last_result.map(|result| result.round), Some(round));
            }
        }
        let mut places: Vec<u8> = SeatId::all().filter_map(|seat| table.game()[seat].placement).collect();
        places.sort_unstable();
        prop_assert_eq!((table.game().phase(), places), (Phase::Over, (1..=8).collect()));
    }

    #[test]
    fn saving_and_loading_at_any_point_gives_the_same_future_and_a_replay_that_verifies(
        mix in any_mix(),
        seed: u64,
        rounds in prop_oneof![0..6_usize, 0..30_usize, 0..30_usize],
        before in prop::collection::vec(any::<Index>(), 0..12),
        after in prop::collection::vec(any::<Index>(), 12),
    ) {
        let mut kept = played_under(mix.rules(), seed, rounds);
        let seat = SeatId::wrapping(seed);
        before.iter().for_each(|&choice| act_at_random(&mut kept, seat, choice));
        let mut loaded: Table = decode(&text_of(&kept)).unwrap();
        prop_assert!(loaded == kept);
        for table in [&mut kept, &mut loaded] {
            after.iter().for_each(|&choice| act_at_random(table, seat, choice));
            table.play_out();
        }
        prop_assert!(text_of(&loaded) == text_of(&kept));
        prop_assert_eq!(decode::<Replay>(&text_of(&kept.replay(seat))).unwrap().verify(), Ok(()));
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    /// Idle players all fall together, so their places show the tie-break alone.
    #[test]
    fn no_seat_has_an_advantage(first_seed: u32) {
        const GAMES: u32 = 400;
        // A fair place is uniform on 1 to 8, with variance 63/12.
        let bound = 4.0 * (63.0 / 12.0 / f64::from(GAMES)).sqrt();
        let policies = [Policy::Afk, Policy::Skilled(Difficulty::Easy)];
        let seeds = || u64::from(first_seed)..;
        let classic = vec![Mix::Classic.rules()];
        let mixes: Vec<_> = seeds().take(40).map(|seed| Mix::Augments(seed).rules()).collect();
        for (policy, rule_sets) in policies.iter().flat_map(|policy| [(policy, &classic), (policy, &mixes)]) {
            let mut means = [0.0; SEATS];
            for (seed, rules) in seeds().zip(rule_sets.iter().cycle()).take(GAMES as usize) {
                let mut table = Table::of_bots(rules.clone(), seed, policy, &[]);
                table.play_out();
                for seat in SeatId::all() {
                    means[seat] += f64::from(table.game()[seat].placement.unwrap()) / f64::from(GAMES);
                }
            }
            prop_assert!(means.iter().all(|mean| (mean - 4.5).abs() < bound), "{policy} in {}: {means:?}", rule_sets[0].mode);
        }
    }
}
