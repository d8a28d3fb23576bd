use super::matchup;
use crate::lab::coach::{Luck, Rolls};
use crate::rules::Rules;

const TWO_AGAINST_ONE: &str = "a: d4 tank fire, d2 archer lightning; b: d5 tank ice";

/// The own side's rolls on many dice.
fn own_rolls() -> Vec<Rolls> {
    let first = matchup(Rules::shipped(), TWO_AGAINST_ONE);
    let on_dice = |seed: u64| first.with_setup(first.setup.with_seed(seed));
    (0..500).map(|seed| Luck::of(&on_dice(seed)).own).collect()
}

#[test]
fn over_many_fights_the_dice_give_the_stated_average() {
    let fights = own_rolls();
    let total = |count: fn(&Rolls) -> f64| fights.iter().map(count).sum::<f64>();
    let hit_ratio = total(|rolls| rolls.hits as f64) / total(|rolls| rolls.expected_hits);
    let crit_ratio = total(|rolls| rolls.crits as f64) / total(|rolls| rolls.expected_crits);
    assert!((0.97..1.03).contains(&hit_ratio), "{hit_ratio}");
    assert!((0.93..1.07).contains(&crit_ratio), "{crit_ratio}");
}

#[test]
fn each_side_has_its_own_rolls() {
    let luck = Luck::of(&matchup(Rules::shipped(), TWO_AGAINST_ONE));
    assert!(luck.own.attacks > luck.enemy.attacks && luck.enemy.attacks > 0, "{luck:?}");
}
