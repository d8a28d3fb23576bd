//! What commands and rounds say that they did.

use super::positions::{me, place, rich_game, won_by};
use crate::combat::Group;
use crate::game::{Command, EventKind, Game, GameEvent, SeatId, Verdict};
use crate::rules::{Avatar, Element, Role, Rules};

fn own(events: Vec<GameEvent>) -> Vec<EventKind> {
    events.into_iter().filter(|event| event.seat == me()).map(|event| event.kind).collect()
}

fn events_of(game: &mut Game, command: Command) -> Vec<EventKind> {
    own(game.apply(me(), &command).unwrap())
}

#[test]
fn fielding_tells_of_an_unlock_and_of_a_trait_tier_once_each() {
    let mut game = rich_game(Rules::edited(|set| set.levels.first_level = 3));
    let needed = game.rules().combat.trait_tiers[0];
    let mut gains = Vec::new();
    for hex in ["a1", "b1", "c1"] {
        let from = game.recruit(Role::Tank, Element::Fire);
        let to = place(hex);
        let events = events_of(&mut game, Command::Move { from, to });
        assert_eq!(events[0], EventKind::Moved { from, to });
        gains.extend_from_slice(&events[1..]);
    }
    let tier = EventKind::TraitTierReached { element: Element::Fire, count: needed, tier: 1 };
    assert_eq!(gains, [EventKind::Unlocked(Element::Fire), tier]);
}

#[test]
fn a_sale_and_its_undoing_name_the_avatar_and_its_place() {
    let mut game = rich_game(Rules::shipped());
    let at = game.recruit(Role::Archer, Element::Ice);
    let avatar = Avatar::new(Role::Archer, Element::Ice);
    let refund = game.rules().shop.neutral_price;
    assert_eq!(events_of(&mut game, Command::Sell { at }), [EventKind::Sold { at, avatar, refund }]);
    assert_eq!(events_of(&mut game, Command::UndoSell), [EventKind::SaleUndone { at, avatar }]);
}

#[test]
fn the_start_of_a_fight_tells_who_left_the_bench_and_what_that_unlocked() {
    let mut game = rich_game(Rules::shipped());
    game.recruit(Role::Tank, Element::Wind);
    let events = own(game.fight(won_by(None)));
    let fielded =
        EventKind::AutoFielded { at: game[me()].board()[0].at, avatar: Avatar::new(Role::Tank, Element::Wind) };
    assert_eq!(events, [fielded, EventKind::Unlocked(Element::Wind)]);
}

#[test]
fn everybody_sees_results_and_eliminations_and_nobody_sees_the_commands_of_another() {
    let mut game = rich_game(Rules::shipped());
    game.set(|seat| seat.life = 1);
    let mut events = game.apply(me(), &Command::Reroll).unwrap();
    events.extend(game.fight(won_by(Some(Group::B))));
    events.extend(game.settle());
    let result = game[me()].last_result.unwrap();
    assert_eq!(result.verdict, Verdict::Loss);

    let seen_by = |viewer| own(events.iter().copied().filter(|event| event.is_visible_to(viewer)).collect());
    let public = [EventKind::RoundEnded(result), EventKind::Eliminated { placement: 8 }];
    assert_eq!(seen_by(Some(me())), [EventKind::Rerolled, public[0], public[1]]);
    assert_eq!(seen_by(Some(SeatId::wrapping(1))), public);
    assert_eq!(seen_by(None), public);
}
