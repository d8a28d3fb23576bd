//! What a squad gains from its mix of elements: trait tiers and combinations.

use enum_map::EnumMap;

use super::hex::Hex;
use crate::rules::schema::{STRONGEST_SLOW, STRONGEST_TRAIT};
use crate::rules::{Avatar, Combination, Element, Fighter, Named, RuleSet, Rules, Stats, TICKS_PER_SECOND};

/// For each element, how many of a squad's avatars carry it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Traits(EnumMap<Element, u8>);

impl Traits {
    pub fn of(avatars: impl IntoIterator<Item = Avatar>) -> Self {
        let mut traits = Self::default();
        for avatar in avatars {
            traits.add(avatar);
        }
        traits
    }

    #[inline]
    pub fn add(&mut self, avatar: Avatar) {
        for (element, count) in &mut self.0 {
            *count += u8::from(avatar.has(element));
        }
    }

    pub fn count(&self, element: Element) -> u8 {
        self.0[element]
    }

    /// 0 for none, else 1 to 3.
    #[inline]
    pub fn tier(&self, rules: &RuleSet, element: Element) -> usize {
        rules.trait_tier(self.0[element])
    }

    #[inline]
    pub fn has(&self, rules: &RuleSet, combination: Combination) -> bool {
        rules.combinations[combination]
            .elements
            .iter()
            .all(|&element| self.0[element] >= rules.combat.combination_avatars)
    }

    pub fn combinations(self, rules: &RuleSet) -> impl Iterator<Item = Combination> {
        Combination::ALL.iter().copied().filter(move |&combination| self.has(rules, combination))
    }

    #[inline]
    pub fn bonuses(&self, rules: &RuleSet) -> Bonuses {
        Bonuses {
            tiers: self.0.map(|_, count| rules.trait_tier(count) as u8),
            combinations: EnumMap::from_fn(|combination| self.has(rules, combination)),
        }
    }

    pub fn stats(&self, rules: &Rules, fighter: Fighter) -> Stats {
        self.bonuses(rules).stats(rules, fighter)
    }
}

/// The trait tiers and combinations that a squad has earned.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bonuses {
    /// 0 for none, else 1 to 3.
    pub tiers: EnumMap<Element, u8>,
    pub combinations: EnumMap<Combination, bool>,
}

impl Bonuses {
    pub(super) fn of_board(rules: &RuleSet, board: &[(Hex, Fighter)]) -> Self {
        Traits::of(board.iter().filter_map(|(_, fighter)| fighter.avatar())).bonuses(rules)
    }

    /// A member's numbers with the traits that it carries.
    #[inline]
    pub fn stats(&self, rules: &Rules, fighter: Fighter) -> Stats {
        self.stats_with(rules, fighter, |_, amount| amount)
    }

    /// The same, with every trait so many percent stronger.
    pub(super) fn strengthened_stats(&self, rules: &Rules, fighter: Fighter, percent: i32) -> Stats {
        self.stats_with(rules, fighter, |element, amount| {
            let strongest = if element == Element::Ice { STRONGEST_SLOW } else { STRONGEST_TRAIT };
            (amount * (100 + percent) / 100).min(strongest)
        })
    }

    #[inline]
    fn stats_with(&self, rules: &Rules, fighter: Fighter, changed: impl Fn(Element, i32) -> i32) -> Stats {
        let mut stats = *rules.stats(fighter);
        let Some(avatar) = fighter.avatar() else { return stats };
        // A trait that it lacks counts as 0, which changes nothing and is quicker than a branch.
        let amount = |element: Element| {
            let [first, second, third] = rules.elements[element].team_trait.amounts;
            let at_tier = [0, first, second, third][usize::from(self.tiers[element])];
            changed(element, at_tier) * i32::from(avatar.has(element))
        };
        stats.damage_scale = stats.damage_scale * (100 + amount(Element::Fire)) / 100;
        stats.mana_flow = amount(Element::Water) * stats.mana_scale / TICKS_PER_SECOND as i32;
        stats.attack_time = stats.attack_time * 100 / (100 + amount(Element::Wind)) as u32;
        stats.crit_scale += amount(Element::Lightning);
        stats.starting_shield = (stats.life * amount(Element::Earth) / 100).min(stats.life);
        stats.slow_on_hit = amount(Element::Ice) as u8;
        stats
    }
}
