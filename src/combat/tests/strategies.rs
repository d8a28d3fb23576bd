//! Random fighters and setups for property tests.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::combat::{Group, Hex, HexSet, Placement, Setup};
use crate::rules::{Avatar, Creature, Element, Fighter, GameMode, Named, Role, Slug};

fn fighter() -> impl Strategy<Value = Fighter> {
    let elements = subsequence(Element::ALL, 1..=3).prop_shuffle();
    let avatar = (select(Role::ALL), elements)
        .prop_map(|(role, elements)| Fighter::Avatar(Avatar { role, elements: elements.try_into().unwrap() }));
    prop_oneof![9 => avatar, 1 => select(&[Creature::WOLF, Creature::BOAR]).prop_map(Fighter::Wild)]
}

/// So many fighters, each on its own hex of `hexes`, in no order.
pub fn lineup(hexes: HexSet, size: RangeInclusive<usize>) -> impl Strategy<Value = Vec<(Hex, Fighter)>> {
    let fighters = prop::collection::vec(fighter(), *size.end());
    (subsequence(hexes.iter().collect::<Vec<_>>(), size).prop_shuffle(), fighters)
        .prop_map(|(hexes, fighters)| hexes.into_iter().zip(fighters).collect())
}

/// Two boards as a game would have them.
pub fn duel() -> impl Strategy<Value = Setup> {
    (any::<u64>(), lineup(HexSet::HOME, 1..=9), lineup(HexSet::HOME, 1..=9))
        .prop_map(|(seed, first, second)| Setup::duel(seed, first, second))
}

/// Two to four groups anywhere, up to a full board, with any alliances that leave a and b enemies.
pub fn brawl() -> impl Strategy<Value = Setup> {
    use Group::{A, B, C, D};
    let pairs = subsequence(vec![(A, C), (A, D), (B, C), (B, D), (C, D)], 0..=2);
    (any::<u64>(), 2..=4_usize, lineup(HexSet::ALL, 4..=56), pairs).prop_map(|(seed, groups, units, pairs)| {
        let place = |(&group, (hex, fighter)): (&Group, (Hex, Fighter))| Placement { group, hex, fighter };
        let units = Group::ALL[..groups].iter().cycle().zip(units).map(place).collect();
        let mut setup = Setup { seed, units, ..Setup::default() };
        for (first, second) in pairs.into_iter().filter(|&(_, second)| (second as usize) < groups) {
            setup.alliances.join(first, second);
        }
        setup
    })
}

pub fn any_setup() -> impl Strategy<Value = Setup> {
    prop_oneof![duel(), brawl()]
}

/// Any three to six shipped augments, whatever their prerequisites.
fn augments() -> impl Strategy<Value = Vec<Slug>> {
    let keys: Vec<Slug> = GameMode::Augments.rules().augments.list.keys().copied().collect();
    subsequence(keys, 3..=6).prop_shuffle()
}

/// Half of the setups stay in Classic. The others get a twist or none, augments for each group, and one kind of the
/// bosses' creatures in place of their boars. Whoever would stand on a rock is left out.
pub fn in_any_mode(setups: impl Strategy<Value = Setup>) -> impl Strategy<Value = Setup> {
    let rules = GameMode::Augments.rules();
    let twist = prop::option::weighted(0.9, select(rules.twists.list.keys().copied().collect::<Vec<_>>()));
    let creature = select(rules.wilds.creatures.keys().copied().collect::<Vec<_>>());
    let extras = prop::option::of((twist, creature, prop::collection::vec(augments(), Group::ALL.len())));
    (setups, extras).prop_map(move |(mut setup, extras)| {
        let Some((twist, creature, augments)) = extras else { return setup };
        setup.units.retain(|unit| !rules.under(twist).rocks().contains(unit.hex));
        for unit in setup.units.iter_mut().filter(|unit| unit.fighter == Fighter::Wild(Creature::BOAR)) {
            unit.fighter = Fighter::Wild(creature);
        }
        for (group, augments) in Group::all().zip(augments) {
            setup.augments[group] = augments;
        }
        Setup { mode: GameMode::Augments, twist, ..setup }
    })
}
