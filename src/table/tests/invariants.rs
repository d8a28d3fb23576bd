//! What holds for whole games.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::tables::{played, text_of};
use crate::bot::Policy;
use crate::combat::Fight;
use crate::game::{Phase, SEATS, SeatId};
use crate::rules::tests::seeded;
use crate::rules::{Difficulty, Rules};
use crate::store::format::decode;
use crate::table::{SeatAction, Table};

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
    #![proptest_config(seeded(20))]

    #[test]
    fn every_game_ends_with_places_1_to_8(
        seed: u64,
        policy in select(Policy::all().collect::<Vec<_>>()),
        against in select(vec![Policy::Afk, Policy::Random, Policy::Skilled(Difficulty::Easy)]),
    ) {
        let mut table = Table::of_bots(Rules::shipped(), seed, &policy, &[against]);
        (0..200).for_each(|_| table.play_round(Fight::resolve));
        let mut places: Vec<u8> = SeatId::all().filter_map(|seat| table.game()[seat].placement).collect();
        places.sort_unstable();
        prop_assert_eq!((table.game().phase(), places), (Phase::Over, (1..=8).collect()));
    }

    #[test]
    fn saving_and_loading_at_any_point_gives_the_same_future(
        seed: u64,
        rounds in 0..30_usize,
        before in prop::collection::vec(any::<Index>(), 0..12),
        after in prop::collection::vec(any::<Index>(), 12),
    ) {
        let mut kept = played(seed, rounds);
        let seat = SeatId::wrapping(seed);
        before.iter().for_each(|&choice| act_at_random(&mut kept, seat, choice));
        let mut loaded: Table = decode(&text_of(&kept)).unwrap();
        prop_assert!(loaded == kept);
        for table in [&mut kept, &mut loaded] {
            after.iter().for_each(|&choice| act_at_random(table, seat, choice));
            table.play_out();
        }
        prop_assert!(text_of(&loaded) == text_of(&kept));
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
        for policy in [Policy::Afk, Policy::Skilled(Difficulty::Easy)] {
            let mut means = [0.0; SEATS];
            for seed in (u64::from(first_seed)..).take(GAMES as usize) {
                let mut table = Table::of_bots(Rules::shipped(), seed, &policy, &[]);
                table.play_out();
                for seat in SeatId::all() {
                    means[seat] += f64::from(table.game()[seat].placement.unwrap()) / f64::from(GAMES);
                }
            }
            prop_assert!(means.iter().all(|mean| (mean - 4.5).abs() < bound), "{policy}: {means:?}");
        }
    }
}
