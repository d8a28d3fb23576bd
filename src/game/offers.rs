//! Offers of augments: who may be offered what, and what choosing one does.

use super::event::{EventKind, GameEvent};
use super::perks::Perks;
use super::{Game, SEATS, Seat, SeatId};
use crate::combat::helped_by;
use crate::rules::augments::{Augment, OFFERED, Perk, Tier};
use crate::rules::effects::FightEffect;
use crate::rules::{Dice, Element, Named, Purpose, RuleSet, Rules, Slug};

impl Seat {
    /// Whether it meets an augment's prerequisites in this round, does not have it, and could stand on its hexes.
    fn qualifies_for(&self, rules: &RuleSet, round: u32, key: Slug, augment: &Augment) -> bool {
        let requires = &augment.requires;
        let has = |other: &Slug| self.augments.contains(other);
        let has_tier = || {
            let traits = self.traits();
            Element::all().any(|element| traits.tier(rules, element) >= requires.trait_tier)
        };
        let rocks = rules.twist().map_or([].as_slice(), |(_, twist)| &twist.rocks);
        let is_under_rocks =
            |effect: &FightEffect| !effect.hexes.is_empty() && effect.hexes.iter().all(|hex| rocks.contains(hex));
        !has(&key)
            && !augment.effects.iter().any(is_under_rocks)
            && self.level >= requires.level
            && round <= requires.last_round
            && (requires.one_of.is_empty() || requires.one_of.iter().any(has))
            && !requires.none_of.iter().any(has)
            && !rules.augments_of(&self.augments).any(|own| own.requires.none_of.contains(&key))
            && (requires.trait_tier == 0 || has_tier())
    }

    /// Whether an augment would do nothing for the board as it stands.
    pub fn has_no_use_for(&self, rules: &Rules, key: Slug) -> bool {
        let has_perks = rules.augments.list.get(&key).is_some_and(|augment| !augment.perks.is_empty());
        !has_perks && helped_by(rules, key, &self.lineup()).is_empty()
    }

    pub fn redraws_left(&self, rules: &RuleSet) -> u32 {
        rules.augments.redraws.saturating_sub(self.redraws)
    }

    /// What it gets if the fight starts before it has chosen: the best rated of those that it has a use for.
    pub fn default_augment(&self, rules: &Rules) -> Option<Slug> {
        let merit =
            |&key: &Slug| (!self.has_no_use_for(rules, key), rules.bots.opinions.rating(key, rules.twist_key()));
        self.offer.iter().copied().rev().max_by_key(merit)
    }

    /// Takes an augment, and is paid what it pays at once.
    pub(super) fn gain_augment(&mut self, rules: &RuleSet, key: Slug) {
        self.offer.clear();
        self.augments.push(key);
        self.perks = Perks::of(rules, &self.augments);
        let gained = Perks::of(rules, &[key]);
        self.gold = (self.gold + gained.get(Perk::Gold)).max(0);
        self.life = (self.life + gained.get(Perk::Life)).clamp(1, rules.game.starting_life);
        self.free_rerolls = (self.free_rerolls + gained.get(Perk::FreeRerolls)).max(0);
        self.gain_xp(rules, gained.get(Perk::Xp).max(0));
    }
}

impl Game {
    /// The tier of this round's offers, if it has any.
    pub fn offered_tier(&self) -> Option<Tier> {
        let offer = self.rules.augments.offers.iter().find(|offer| offer.round == self.round)?;
        let weights = offer.tiers.map(|_, weight| weight as usize);
        // The tier is the same for everybody, so its dice are those of a seat that does not exist.
        let mut dice = Dice::new(self.seed, Purpose::Augments, [self.round, SEATS as u32, 0]);
        dice.weighted(weights.as_slice()).map(|index| Tier::ALL[index])
    }

    /// The augments that a new offer could hold. It repeats none of the present one.
    pub(super) fn augments_to_offer(&self, id: SeatId) -> Vec<Slug> {
        let seat = &self[id];
        let Some(tier) = self.offered_tier() else { return Vec::new() };
        let fits = |&(key, augment): &(&Slug, &Augment)| {
            augment.tier == tier
                && !seat.offer.contains(key)
                && seat.qualifies_for(&self.rules, self.round, *key, augment)
        };
        self.rules.augments.list.iter().filter(fits).map(|(&key, _)| key).collect()
    }

    pub(super) fn offer_augments(&mut self, id: SeatId) {
        let mut offer = self.augments_to_offer(id);
        if !offer.is_empty() {
            let mut dice = Dice::new(self.seed, Purpose::Augments, [self.round, id.index() as u32, self[id].redraws]);
            dice.shuffle(&mut offer);
            offer.truncate(OFFERED);
        }
        self.seats[id].offer = offer;
    }

    /// Chooses an augment for a seat that has left its offer open.
    pub(super) fn choose_by_default(&mut self, id: SeatId, events: &mut Vec<GameEvent>) {
        let Some(augment) = self[id].default_augment(&self.rules) else { return };
        let before = self.milestones(id);
        self.seats[id].gain_augment(&self.rules, augment);
        events.push(GameEvent { seat: id, kind: EventKind::AugmentChosen { augment, by_default: true } });
        events.extend(self.gains_since(before));
    }
}
