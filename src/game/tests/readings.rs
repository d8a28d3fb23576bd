//! Everything that a perk can change about a seat, measured in a game with round numbers.

use std::collections::BTreeMap;

use super::positions::me;
use crate::combat::Group;
use crate::game::shop::Rare;
use crate::game::{Card, Command, Game};
use crate::rules::{Avatar, Element, Role, Rules, Slug};

/// What a fortune is, and what interest without a limit would add to it.
const FORTUNE: i32 = 10_000;
pub const UNLIMITED_INTEREST: i32 = FORTUNE / 20 - 5;

/// A quantity that a text speaks of. Those that a text gives in percent are 100 without perks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SeatReading {
    Gold,
    Xp,
    OwnLife,
    Income,
    WinGold,
    LossGold,
    LifeLost,
    StreakGold,
    GoldPerInterest,
    InterestOnAFortune,
    XpPerRound,
    XpPrice,
    /// Of three upgrades in one round, together.
    UpgradeXp,
    UpgradeGold,
    FreeRerolls,
    RerollPrice,
    ElementPrice,
    NeutralCards,
    IgnoredElements,
    RareCards,
    RarePrice,
    Copies,
    MostStars,
    Places,
    AttunePrice,
    Attunements,
}

pub type SeatReadings = BTreeMap<SeatReading, i32>;

/// `base` with numbers that leave room for any perk to show in full.
pub fn with_round_numbers(base: &Rules) -> Rules {
    base.with_edit(|set| {
        set.game.starting_life = 1000;
        set.game.base_damage = vec![100];
        set.economy.income = 100;
        set.economy.streak_gold = vec![0, 100];
        set.economy.gold_per_interest = 20;
        set.economy.max_interest = 5;
        set.levels.xp_to_next = vec![1000];
        set.levels.xp_price = 100;
        set.shop.reroll_price = 100;
        set.shop.element_price = 100;
        set.upgrades.copies = [3, 3];
        set.attuning.price = 100;
    })
}

/// Of a seat that has just chosen these augments.
pub fn seat_readings(rules: &Rules, augments: &[Slug]) -> SeatReadings {
    let mut game = Game::new(rules.with_twist(None).clone(), 1);
    game.set(|seat| seat.gold = FORTUNE);
    game.set(|seat| seat.life = 500);
    augments.iter().for_each(|&augment| game.choose(augment));
    [holdings(&game), after_a_round(&game), shopping(&game), upgrading(&game)].into_iter().flatten().collect()
}

fn holdings(game: &Game) -> Vec<(SeatReading, i32)> {
    let seat = &game[me()];
    vec![
        (SeatReading::Gold, seat.gold),
        (SeatReading::Xp, seat.xp),
        (SeatReading::OwnLife, seat.life),
        (SeatReading::Places, seat.places() as i32),
        (SeatReading::AttunePrice, seat.attune_price(game.rules())),
        (SeatReading::Attunements, seat.attunements_left(game.rules(), game.round())),
    ]
}

fn after_a_round(game: &Game) -> Vec<(SeatReading, i32)> {
    let income = |gold: i32, winner: Option<Group>| game.clone().income_with(gold, winner);
    let base = income(0, None);
    let mut drawn = game.clone();
    drawn.finish_round(None);
    vec![
        (SeatReading::Income, base),
        (SeatReading::WinGold, income(0, Some(Group::A)) - base),
        (SeatReading::LossGold, income(0, Some(Group::B)) - base),
        (SeatReading::GoldPerInterest, (1..FORTUNE).find(|&gold| income(gold, None) > base).unwrap()),
        (SeatReading::InterestOnAFortune, income(FORTUNE, None) - base),
        (SeatReading::StreakGold, game[me()].streak_gold(game.rules(), 1)),
        (SeatReading::LifeLost, game[me()].life - drawn[me()].life),
        (SeatReading::XpPerRound, drawn[me()].xp - game[me()].xp),
    ]
}

fn shopping(game: &Game) -> Vec<(SeatReading, i32)> {
    let rules = game.rules();
    let seat = &game[me()];
    // In the next round, so that free rerolls which carried over would show.
    let mut later = game.clone();
    later.finish_round(None);
    let free_rerolls = (0..).find(|_| later.cost_of(Command::Reroll) > 0).unwrap();
    let neutral = |unlocked: usize| seat.neutral_millionths(rules, unlocked);
    let ignored = (1..=6).filter(|&unlocked| neutral(unlocked) == 1_000_000).count();
    let card = Card::new(Role::Tank, Some(Element::Fire));
    let rare = Some(Rare { elements: Avatar::new(Role::Tank, Element::Fire).elements, price: 100 });
    vec![
        (SeatReading::FreeRerolls, free_rerolls),
        (SeatReading::RerollPrice, later.cost_of(Command::Reroll)),
        (SeatReading::XpPrice, later.cost_of(Command::BuyXp)),
        (SeatReading::ElementPrice, seat.card_price(rules, card)),
        (SeatReading::RarePrice, seat.card_price(rules, Card { rare, ..card })),
        (SeatReading::RareCards, seat.rare_share(100)),
        (SeatReading::NeutralCards, neutral(0) as i32 / 10_000),
        (SeatReading::IgnoredElements, ignored as i32),
    ]
}

fn upgrading(game: &Game) -> Vec<(SeatReading, i32)> {
    let seat = &game[me()];
    let mut upgraded = game.clone();
    let payments = [(); 3].map(|()| upgraded.upgrade_and_sell());
    vec![
        (SeatReading::UpgradeGold, payments.iter().map(|payment| payment.0).sum()),
        (SeatReading::UpgradeXp, payments.iter().map(|payment| payment.1).sum()),
        (SeatReading::Copies, seat.copies_for(game.rules(), Avatar::new(Role::Tank, Element::Fire)).unwrap() as i32),
        (SeatReading::MostStars, seat.most_stars() as i32),
    ]
}
