//! What can be counted about a squad before its fight begins, which decides the effects that its units get.

use enum_map::EnumMap;

use super::hex::{Hex, HexSet};
use super::setup::Group;
use super::traits::{Bonuses, Traits};
use crate::rules::effect_table::{Clause, EffectId};
use crate::rules::effects::Count;
use crate::rules::{Avatar, Combination, Element, Fighter, MAX_STARS, Role, Rules, Slug};

/// A squad as the fight begins, which is what the fixed counts ask about.
pub(super) struct Census {
    pub group: Group,
    hexes: HexSet,
    /// For each number of stars from 1, where those avatars stand.
    by_stars: [HexSet; MAX_STARS],
    roles: EnumMap<Role, i32>,
    mains: EnumMap<Element, bool>,
    traits: Traits,
    pub bonuses: Bonuses,
}

impl Census {
    pub fn of(group: Group, bonuses: Bonuses, squad: impl Iterator<Item = (Hex, Fighter)>) -> Self {
        let mut census = Self {
            group,
            hexes: HexSet::EMPTY,
            by_stars: Default::default(),
            roles: EnumMap::default(),
            mains: EnumMap::default(),
            traits: Traits::default(),
            bonuses,
        };
        for (hex, fighter) in squad {
            census.hexes |= HexSet::of(hex);
            if let Some(avatar) = fighter.avatar() {
                census.by_stars[avatar.stars() - 1] |= HexSet::of(hex);
                census.roles[avatar.role] += 1;
                census.mains[avatar.main()] = true;
                census.traits.add(avatar);
            }
        }
        census
    }

    /// For a board as its owner sees it.
    fn of_board(rules: &Rules, board: &[(Hex, Fighter)]) -> Self {
        Self::of(Group::A, Bonuses::of_board(rules, board), board.iter().copied())
    }

    /// A count for the unit that starts on `hex`. None for one that only the fight can tell.
    #[inline(never)]
    pub fn count(&self, count: Count, hex: Hex, fighter: Fighter, marked: HexSet) -> Option<i32> {
        Some(match count {
            Count::Once => 1,
            Count::Stars => fighter.avatar().map_or(0, Avatar::stars) as i32,
            Count::Rank => self.rank_of(hex),
            Count::StartsOnHexes | Count::OnHexes => marked.contains(hex).into(),
            Count::StartingNeighbours | Count::AdjacentAllies => (hex.neighbours() & self.hexes).len() as i32,
            Count::Avatars => self.roles.values().sum(),
            Count::Tanks => self.roles[Role::Tank],
            Count::Archers => self.roles[Role::Archer],
            Count::Healers => self.roles[Role::Healer],
            Count::ThreeStars => self.by_stars[MAX_STARS - 1].len() as i32,
            Count::Mains => self.mains.values().filter(|&&is_main| is_main).count() as i32,
            Count::Traits => self.bonuses.tiers.values().filter(|&&tier| tier > 0).count() as i32,
            Count::LargestTrait => Element::all().map(|element| self.traits.count(element)).max().unwrap_or(0).into(),
            Count::Combinations => self.bonuses.combinations.values().filter(|&&has| has).count() as i32,
            _ => return None,
        })
    }

    /// Whether the squad has no way to make a count about an enemy anything but 0.
    fn rules_out(&self, rules: &Rules, count: Count) -> bool {
        let has = |combination: Combination| self.bonuses.combinations[combination];
        match count {
            Count::OtherBurning => {
                !(self.mains[Element::Fire] || has(Combination::Firestorm) || has(Combination::Magma))
            }
            Count::OtherHindered => {
                !(self.mains[Element::Earth] || self.mains[Element::Ice] || self.bonuses.tiers[Element::Ice] > 0)
            }
            Count::OtherCounters | Count::OtherIsCountered => rules.combat.element_counter_share == 0,
            _ => false,
        }
    }

    /// An avatar's place from 1, by most stars and then by furthest forward. 0 for a creature.
    fn rank_of(&self, hex: Hex) -> i32 {
        let front_first = self.group.facing().opposite();
        let mut ranked = self.by_stars.iter().rev().flat_map(|hexes| hexes.seen_from(front_first));
        ranked.position(|other| other == hex).map_or(0, |index| index as i32 + 1)
    }
}

/// The avatars of a board that an augment would help as they stand. What only a fight can tell is taken to happen, if
/// the squad has the means.
pub fn helped_by(rules: &Rules, augment: Slug, board: &[(Hex, Fighter)]) -> HexSet {
    let census = Census::of_board(rules, board);
    let helps = |id: EffectId, hex: Hex, fighter: Fighter| {
        let effect = rules.effect(id);
        let Some(grant) = census.grant(rules, id, hex, fighter) else { return false };
        let count = |count: Count| {
            if census.rules_out(rules, count) { Some(0) } else { census.count(count, hex, fighter, grant.hexes) }
        };
        let holds = |clause: &Clause| count(clause.count).is_none_or(|now| clause.allows(now));
        effect.live_clauses.iter().all(holds) && effect.is_helpful()
    };
    let helped =
        board.iter().filter(|&&(hex, fighter)| rules.effects_of_augment(augment).any(|id| helps(id, hex, fighter)));
    helped.map(|&(hex, _)| hex).collect()
}

/// Something that an augment asks of a squad, and that the squad does not meet.
#[derive(Debug, Clone, Copy)]
pub struct Shortfall {
    pub clause: Clause,
    /// The squad's own count.
    pub counted: i32,
}

/// The first condition on the whole squad that keeps an effect of an augment from acting.
pub fn shortfall(rules: &Rules, augment: Slug, board: &[(Hex, Fighter)]) -> Option<Shortfall> {
    let &(hex, fighter) = board.first()?;
    let census = Census::of_board(rules, board);
    let clauses = rules.effects_of_augment(augment).flat_map(|id| rules.effect(id).clauses());
    clauses.filter(|clause| clause.count.is_about_squad()).find_map(|clause| {
        let counted = census.count(clause.count, hex, fighter, HexSet::EMPTY)?;
        (!clause.allows(counted)).then_some(Shortfall { clause, counted })
    })
}
