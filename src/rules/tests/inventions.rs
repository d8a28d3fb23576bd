//! Augments, powers and twists that no shipped file has, from any mechanisms, counts and perks at their limits.

use indexmap::IndexMap;

use super::slug;
use crate::rules::augments::{Advice, Augment, LEAST_PERK, MOST_PERK, Perk, Tier};
use crate::rules::effects::{Count, FightEffect, HomeHex, MOST_EFFECTS, Mechanism, Power};
use crate::rules::{Dice, Named, RuleSet};

fn any<T: Named>(dice: &mut Dice) -> T {
    dice.pick(T::ALL).unwrap()
}

/// The highest with a chance of `high` percent, and else the lowest.
fn limit(dice: &mut Dice, high: i32, [lowest, highest]: [i32; 2]) -> i32 {
    if dice.chance(high) { highest } else { lowest }
}

fn effect(dice: &mut Dice, high: i32) -> FightEffect {
    let kind: Mechanism = any(dice);
    let fits = |count: &Count| {
        !(kind.is_fixed() && count.is_live()) && (kind.has_other_unit() || !count.is_about_other_unit())
    };
    let counts: Vec<Count> = Count::ALL.iter().copied().filter(fits).collect();
    let per = if dice.chance(50) { Count::Once } else { dice.pick(&counts).unwrap() };
    let when: IndexMap<_, _> =
        dice.pick(&counts).filter(|_| dice.chance(30)).map(|it| (it, [1, 1000])).into_iter().collect();
    let needs_hexes = per.needs_hexes() || when.keys().any(|count| count.needs_hexes());
    let hexes = if needs_hexes { HomeHex::ALL[14..].to_vec() } else { Vec::new() };
    FightEffect { kind, amount: limit(dice, high, [-90, 500]), per, roles: Vec::new(), mains: Vec::new(), when, hexes }
}

fn effects(dice: &mut Dice, high: i32) -> Vec<FightEffect> {
    (0..MOST_EFFECTS).map(|_| effect(dice, high)).collect()
}

/// Replaces all but a few augments, and may give a role a power and the first twist other effects and rocks.
pub fn invent(set: &mut RuleSet, dice: &mut Dice, high: i32) {
    let model = set.augments.list[0].clone();
    set.augments.list.retain(|_, _| dice.chance(10));
    for index in 0..12 {
        let augment = Augment {
            tier: any::<Tier>(dice),
            text: "Acts.".into(),
            perks: (0..8).map(|_| (any::<Perk>(dice), limit(dice, high, [LEAST_PERK, MOST_PERK]))).collect(),
            effects: effects(dice, high),
            advice: (0..2).map(|_| (any::<Advice>(dice), limit(dice, high, [0, 100]))).collect(),
            ..model.clone()
        };
        set.augments.list.insert(slug(&format!("invention_{index}")), augment);
    }
    if dice.chance(30) {
        let power = Power { name: "Power".into(), text: "Acts.".into(), effects: effects(dice, high) };
        set.roles[any(dice)].body.powers.push(power);
    }
    if dice.chance(50) {
        let twist = &mut set.twists.list[0];
        // Eight in a row, which is a wall if they take in a whole row.
        let first = dice.below(HomeHex::ALL.len() - 7);
        twist.text = "Acts.".into();
        twist.effects = effects(dice, high);
        twist.rocks = HomeHex::ALL[first..first + 8].to_vec();
    }
}
