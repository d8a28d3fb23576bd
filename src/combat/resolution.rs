//! An attack's exact odds, worked out from the same [`AttackTerms`] that the engine rolls on.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::fight::Fight;
use super::terms::{AttackTerms, D20, RollMode};
use super::unit_id::UnitId;
use crate::rules::{Avatar, Element, Points};

#[derive(Debug, Clone, PartialEq)]
pub struct AttackOdds {
    pub hit_chance: f64,
    pub crit_chance: f64,
    /// Each possible damage with its chance, from the least. A miss is 0.
    pub damage: Vec<(Points, f64)>,
}

impl AttackOdds {
    /// Chances are counted in whole ways and divided once, so that 0.75 is exactly 0.75.
    fn with_dice(terms: &AttackTerms, dice: &[u64]) -> Self {
        let all = d20_ways(terms.mode(), |_| true);
        let hits = d20_ways(terms.mode(), |face| terms.hits(face));
        let crits = d20_ways(terms.mode(), |face| terms.crits(face));
        let all_dice: u64 = dice.iter().sum();
        let mut outcomes = vec![(0, (all - hits) * all_dice)];
        for (crit, faces) in [(false, hits - crits), (true, crits)] {
            outcomes.extend((0..).zip(dice).map(|(sum, ways)| (terms.damage(sum, crit), faces * ways)));
        }
        outcomes.retain(|&(_, ways)| ways > 0);
        outcomes.sort_unstable();
        let with_chance = |same_damage: &[(Points, u64)]| {
            let (damage, _) = same_damage[0];
            let ways: u64 = same_damage.iter().map(|&(_, ways)| ways).sum();
            (damage, ways as f64 / (all * all_dice) as f64)
        };
        Self {
            hit_chance: terms.hit_chance(),
            crit_chance: terms.crit_chance(),
            damage: outcomes.chunk_by(|(first, _), (second, _)| first == second).map(with_chance).collect(),
        }
    }

    pub fn expected_damage(&self) -> f64 {
        self.damage.iter().map(|&(damage, chance)| f64::from(damage) * chance).sum()
    }
}

impl AttackTerms {
    pub fn hit_chance(&self) -> f64 {
        d20_chance(self.mode(), |face| self.hits(face))
    }

    pub fn crit_chance(&self) -> f64 {
        d20_chance(self.mode(), |face| self.crits(face))
    }
}

fn d20_chance(mode: RollMode, is_wanted: impl Fn(u8) -> bool) -> f64 {
    d20_ways(mode, is_wanted) as f64 / d20_ways(mode, |_| true) as f64
}

/// In how many of the 400 ways in which two d20s can fall the face that counts is a wanted one.
fn d20_ways(mode: RollMode, is_wanted: impl Fn(u8) -> bool) -> u64 {
    let ways = |face: u8| match mode {
        RollMode::Normal => D20,
        RollMode::Advantage => 2 * face - 1,
        RollMode::Disadvantage => 2 * (D20 - face) + 1,
    };
    (1..=D20).filter(|&face| is_wanted(face)).map(|face| u64::from(ways(face))).sum()
}

/// For each sum, the ways in which the damage dice can show it.
fn dice_ways(terms: &AttackTerms) -> Vec<u64> {
    let sides = usize::from(terms.dice_sides);
    let mut ways = vec![1];
    for _ in 0..terms.dice_count {
        // One more die reaches a sum from any of the `sides` sums below it.
        let ways_to = |sum: usize| ways[sum.saturating_sub(sides)..sum.min(ways.len())].iter().sum();
        ways = (0..ways.len() + sides).map(ways_to).collect::<Vec<u64>>();
    }
    ways
}

/// An attack against a kind of target, before anything situational.
#[derive(Debug)]
pub struct BaseResolution {
    pub terms: AttackTerms,
    pub odds: AttackOdds,
    dice: Vec<u64>,
}

/// An attack as it would be now: its base, with passives and effects on top.
#[derive(Debug)]
pub struct Resolution {
    pub base: Rc<BaseResolution>,
    pub terms: AttackTerms,
    pub odds: AttackOdds,
}

/// The targets that share a base resolution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TargetKey {
    /// Every unit with this body, main element and stars whose AC is the usual one.
    Kind {
        body: u8,
        main: Option<Element>,
        stars: usize,
    },
    Individual(UnitId),
}

/// The base resolutions of one fight, built as they are asked for. Where units stand is no part of them.
#[derive(Debug, Default)]
pub struct Resolutions(BTreeMap<(UnitId, TargetKey), Rc<BaseResolution>>);

impl Resolutions {
    pub fn base(&mut self, fight: &Fight<'_>, attacker: UnitId, target: UnitId) -> Rc<BaseResolution> {
        let unit = &fight[target];
        let terms = fight.base_terms(attacker, target);
        let own = (attacker, TargetKey::Individual(target));
        if self.0.get(&own).is_some_and(|kept| kept.terms.armour_class != terms.armour_class) {
            self.0.remove(&own);
        }
        let main = unit.fighter.avatar().map(Avatar::main);
        let kind = TargetKey::Kind { body: unit.stats.body, main, stars: unit.fighter.stars() };
        let has_usual_armour = terms.armour_class == fight.rules().stats(unit.fighter).armour_class;
        let key = if has_usual_armour { (attacker, kind) } else { own };
        Rc::clone(self.0.entry(key).or_insert_with(|| {
            let dice = dice_ways(&terms);
            Rc::new(BaseResolution { terms, odds: AttackOdds::with_dice(&terms, &dice), dice })
        }))
    }

    pub fn resolve(&mut self, fight: &Fight<'_>, attacker: UnitId, target: UnitId) -> Resolution {
        let base = self.base(fight, attacker, target);
        let terms = AttackTerms { situation: fight.situation(attacker, target), ..base.terms };
        Resolution { odds: AttackOdds::with_dice(&terms, &base.dice), terms, base }
    }
}
