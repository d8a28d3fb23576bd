//! A fight before its first tick, from a setup or from prepared squads.

use arrayvec::ArrayVec;
use enum_map::EnumMap;

use super::Fight;
use crate::combat::census::Census;
use crate::combat::effects::PULSING;
use crate::combat::grants::SquadEffects;
use crate::combat::hex::{Hex, HexSet};
use crate::combat::prepared::PreparedSquad;
use crate::combat::schedule::Schedule;
use crate::combat::setup::{Alliances, Group, Setup};
use crate::combat::traits::Bonuses;
use crate::combat::unit::Unit;
use crate::combat::unit_id::{MAX_UNITS, UnitId, UnitSet};
use crate::rules::effects::MOST_EFFECTS;
use crate::rules::{BODIES, Dice, Purpose, Rules};

impl<'r> Fight<'r> {
    pub fn new(rules: &'r Rules, setup: &Setup) -> Self {
        let rules = rules.under(setup.twist);
        Self::with_bonuses(rules, setup, &setup.bonuses(rules))
    }

    /// A fight whose groups have these bonuses, whatever their elements would give them.
    pub fn with_bonuses(rules: &'r Rules, setup: &Setup, bonuses: &EnumMap<Group, Bonuses>) -> Self {
        let rules = rules.under(setup.twist);
        if rules.has_effects() {
            return Self::with_effects(rules, setup, bonuses);
        }
        let unit = |index: usize| {
            let placement = &setup.units[index];
            Unit::new(placement, bonuses[placement.group].stats(rules, placement.fighter))
        };
        let hexes = setup.units.iter().map(|unit| unit.hex);
        Self::assemble(rules, setup.seed, setup.alliances, bonuses, hexes, unit)
    }

    #[inline(never)]
    fn with_effects(rules: &'r Rules, setup: &Setup, bonuses: &EnumMap<Group, Bonuses>) -> Self {
        let squad = |group: Group| {
            let fighters = setup.group(group).map(|placed| (placed.hex, placed.fighter));
            SquadEffects::new(rules, Census::of(group, bonuses[group], fighters), &setup.augments[group])
        };
        let mut squads = EnumMap::<Group, Option<SquadEffects>>::default();
        let mut grants = Vec::with_capacity(setup.units.len() * MOST_EFFECTS);
        let unit = |index: usize| {
            let placement = &setup.units[index];
            let mut unit = Unit::new(placement, bonuses[placement.group].stats(rules, placement.fighter));
            squads[unit.group].get_or_insert_with(|| squad(unit.group)).give_to(rules, &mut unit, &mut grants);
            unit
        };
        let hexes = setup.units.iter().map(|unit| unit.hex);
        let mut fight = Self::assemble(rules, setup.seed, setup.alliances, bonuses, hexes, unit);
        fight.grants = grants;
        fight
    }

    /// The same fight as that of [`Setup::duel`], for squads that have fought before or will again.
    pub fn between(rules: &'r Rules, seed: u64, first: &PreparedSquad, second: &PreparedSquad) -> Self {
        let mut bonuses = EnumMap::<Group, Bonuses>::default();
        let mut grants = Vec::with_capacity(first.grants.len() + second.grants.len());
        // Each unit, with where its squad's grants begin in the list of all.
        let mut units: ArrayVec<(&Unit, u16), MAX_UNITS> = ArrayVec::new();
        for squad in [first, second] {
            bonuses[squad.group] = squad.bonuses;
            units.extend(squad.units.iter().map(|unit| (unit, grants.len() as u16)));
            grants.extend_from_slice(&squad.grants);
        }
        let unit = |index: usize| {
            let (&(mut unit), offset) = units[index];
            unit.grants.start += offset;
            unit
        };
        let hexes = units.iter().map(|(unit, _)| unit.hex);
        let mut fight = Self::assemble(rules, seed, Alliances::default(), &bonuses, hexes, unit);
        fight.grants = grants;
        fight
    }

    /// `unit` gives the unit that stands on each of `hexes`, by its place in that list.
    #[inline]
    fn assemble(
        rules: &'r Rules,
        seed: u64,
        alliances: Alliances,
        bonuses: &EnumMap<Group, Bonuses>,
        hexes: impl Iterator<Item = Hex>,
        mut unit: impl FnMut(usize) -> Unit,
    ) -> Self {
        // Units are lined up by hex and then shuffled, so neither their order in the list nor their side counts.
        let mut listed_at = [0; 64];
        let mut taken = HexSet::EMPTY;
        for (index, hex) in (0u8..).zip(hexes) {
            listed_at[hex.index()] = index;
            taken = taken.with(hex);
        }
        let mut order: ArrayVec<u8, MAX_UNITS> = taken.iter().map(|hex| listed_at[hex.index()]).collect();
        let mut dice = Dice::new(seed, Purpose::Fight, [0; 3]);
        dice.shuffle(&mut order);

        let present = UnitSet::first(order.len());
        let mut fight = Self {
            rules,
            tick: 0,
            dice,
            schedule: Schedule::new(present),
            units: [Unit::vacant(rules); MAX_UNITS],
            unit_count: order.len(),
            occupants: [UnitId(0); 64],
            spots: [HexSet::EMPTY; MAX_UNITS],
            alliances,
            members: EnumMap::default(),
            combinations: bonuses.map(|_, bonuses| bonuses.combinations),
            occupied: HexSet::EMPTY,
            foes: EnumMap::default(),
            bodies: [HexSet::EMPTY; BODIES],
            present,
            dying: UnitSet::default(),
            burning: UnitSet::default(),
            blocked: UnitSet::default(),
            flanking_matters: false,
            decided: false,
            ground: HexSet::ALL - rules.rocks(),
            grants: Vec::new(),
            pulsing: UnitSet::default(),
        };
        for (id, &index) in present.zip(&order) {
            fight[id] = unit(index.into());
            let Unit { group, hex, .. } = fight[id];
            fight.put_on_board(id, hex);
            fight.members[group].insert(id);
            fight.pulsing.insert_if(fight[id].grants.mechanisms.meets(PULSING), id);
        }
        fight.flanking_matters =
            (0..).zip(fight.bodies).any(|(body, hexes)| !hexes.is_empty() && rules.cares_about_flanking(body));
        fight.decided = !fight.has_enemies();
        fight
    }
}
