//! The benchmark's fixed workloads. Timing them is the caller's job.

use std::sync::Arc;

use super::coach::PlayedGame;
use crate::bot::Policy;
use crate::combat::{Fight, Group, Hex, HexSet, Setup};
use crate::game::{Lineup, Phase, SeatId};
use crate::rules::augments::Tier;
use crate::rules::{
    Avatar, Checksum, Dice, Difficulty, Element, LARGEST_SQUAD, MAX_STARS, Named, Purpose, Role, Rules, Slug,
};
use crate::table::{Clock, GameOptions, Table};

pub const LINE_UPS: u64 = 2000;

/// Nine avatars of any role, elements and stars, with the tanks on the front two rows and the others behind.
fn squad(dice: &mut Dice) -> Lineup {
    let mut free = HexSet::HOME;
    let mut recruit = || {
        let role = dice.pick(Role::ALL)?;
        let mut elements = Element::ALL.to_vec();
        dice.shuffle(&mut elements);
        let upgrades = dice.below(MAX_STARS);
        let mut avatar = Avatar::new(role, elements[0]);
        for &element in &elements[1..=upgrades] {
            avatar = avatar.upgraded(element)?;
        }
        let hexes: Vec<Hex> = free.iter().filter(|hex| (hex.row() >= 2) == (role == Role::Tank)).collect();
        let hex = dice.pick(&hexes)?;
        free = free.without(hex);
        Some((hex, avatar.into()))
    };
    (0..LARGEST_SQUAD).filter_map(|_| recruit()).collect()
}

/// Nine against nine.
pub fn line_ups() -> Vec<Setup> {
    let duel = |seed: u64| {
        let mut dice = Dice::new(seed, Purpose::Seating, [1, 0, 0]);
        Setup::duel(seed, squad(&mut dice), squad(&mut dice))
    };
    (0..LINE_UPS).map(duel).collect()
}

/// The same line-ups, each side with one augment of each tier, under a twist that has no rocks for a unit to start on.
pub fn line_ups_with_augments(rules: &Rules) -> Vec<Setup> {
    let twists: Vec<Slug> =
        rules.twists.list.iter().filter(|(_, twist)| twist.rocks.is_empty()).map(|(&key, _)| key).collect();
    let of_tier = |tier: &Tier| -> Vec<Slug> {
        rules.augments.list.iter().filter(|(_, augment)| augment.tier == *tier).map(|(&key, _)| key).collect()
    };
    let tiers: Vec<Vec<Slug>> = Tier::ALL.iter().map(of_tier).collect();
    let mut line_ups = line_ups();
    for setup in &mut line_ups {
        let mut dice = Dice::new(setup.seed, Purpose::Seating, [2, 0, 0]);
        setup.mode = rules.mode;
        setup.twist = dice.pick(&twists);
        for group in [Group::A, Group::B] {
            setup.augments[group] = tiers.iter().filter_map(|keys| dice.pick(keys)).collect();
        }
    }
    line_ups
}

/// A checksum of how these fights end, so that an optimisation cannot change a rule unseen.
pub fn signature(rules: &Rules, line_ups: &[Setup]) -> Checksum {
    line_ups.iter().fold(Checksum::default(), |sum, setup| Fight::resolve(rules, setup).add_to_checksum(sum))
}

/// Every fight in so many games of normal bots.
pub fn real_fights(rules: &Arc<Rules>, games: u64) -> Vec<Setup> {
    let normal = Policy::Skilled(Difficulty::Normal);
    let mut fights = Vec::new();
    for seed in 0..games {
        let mut table = Table::of_bots(Arc::clone(rules), seed, &normal, &[]);
        while table.game().phase() != Phase::Over {
            table.play_round(Fight::resolve);
            fights.extend(table.game().fights().iter().map(|fight| fight.setup.clone()));
        }
    }
    fights
}

/// A recorded game of hard bots, for its winner, who is in every round.
pub fn winners_game(rules: &Arc<Rules>) -> PlayedGame {
    let mut table = Table::new(Arc::clone(rules), 1, GameOptions::new(Difficulty::Hard, Clock::Off), Vec::new());
    while table.game().phase() != Phase::Over {
        table.play_round(Fight::resolve);
    }
    let winner = SeatId::all().find(|&seat| table.game()[seat].placement == Some(1));
    PlayedGame::of_table(&table, winner.unwrap_or(SeatId::wrapping(0)))
}
