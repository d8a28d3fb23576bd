//! The unlocks, trait tiers, combinations and levels that a change to a seat has brought.

use enum_map::EnumMap;

use super::event::{EventKind, GameEvent};
use super::{Game, SeatId};
use crate::combat::Traits;
use crate::rules::Element;

/// What one seat has reached. It is noted before a change, so that the gains can be told afterwards.
#[derive(Debug, Clone, Copy)]
pub struct Milestones {
    seat: SeatId,
    traits: Traits,
    unlocked: EnumMap<Element, bool>,
    level: usize,
}

impl Game {
    pub fn milestones(&self, id: SeatId) -> Milestones {
        let seat = &self[id];
        Milestones { seat: id, traits: seat.traits(), unlocked: seat.unlocked, level: seat.level }
    }

    /// What a seat has now that it did not have `before`. Losses are not events.
    pub fn gains_since(&self, before: Milestones) -> impl Iterator<Item = GameEvent> {
        let rules = &self.rules;
        let now = self.milestones(before.seat);
        let unlocks = Element::all()
            .filter(move |&element| now.unlocked[element] && !before.unlocked[element])
            .map(EventKind::Unlocked);
        let tiers = Element::all().filter_map(move |element| {
            let tier = now.traits.tier(rules, element);
            let reached = EventKind::TraitTierReached { element, count: now.traits.count(element), tier };
            (tier > before.traits.tier(rules, element)).then_some(reached)
        });
        let combinations = now
            .traits
            .combinations(rules)
            .filter(move |&combination| !before.traits.has(rules, combination))
            .map(EventKind::CombinationFormed);
        let level = (now.level > before.level).then_some(EventKind::LevelReached(now.level));
        unlocks.chain(tiers).chain(combinations).chain(level).map(move |kind| GameEvent { seat: before.seat, kind })
    }
}
