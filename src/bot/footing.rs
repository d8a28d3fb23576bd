//! What a squad's augments and the twist make of each hex, for formations that are not tried out first.

use super::boards::{role_of, taken_hexes};
use crate::combat::{Group, Hex, HexSet, ROWS, squad_effects};
use crate::game::{Lineup, SeatId, SeatView};
use crate::rules::effect_table::CompiledEffect;
use crate::rules::effects::Count;
use crate::rules::{Fighter, Role, Rules, Slug};

/// What it is worth to a role to stand where an effect acts. Standing one row out of place costs 8 in a formation, so
/// an archer will leave its row for an effect, and a tank or a healer will not.
fn worth_to(role: Role) -> i32 {
    match role {
        Role::Tank | Role::Healer => 7,
        Role::Archer => 20,
    }
}

/// Values the hexes of one squad's half by the effects that act there.
pub struct Footing<'r> {
    pub rules: &'r Rules,
    /// Those of the squad's effects that depend on where it stands.
    effects: Vec<&'r CompiledEffect>,
}

impl<'r> Footing<'r> {
    pub fn new(rules: &'r Rules, augments: &[Slug]) -> Self {
        let is_about_position =
            |effect: &&CompiledEffect| effect.clauses().any(|clause| clause.count.is_about_position());
        let effects = squad_effects(rules, augments).map(|id| rules.effect(id)).filter(is_about_position).collect();
        Self { rules, effects }
    }

    /// For a seat's squad, with the augments that it has.
    pub(super) fn of(view: &SeatView<'r>, seat: SeatId) -> Self {
        Self::new(view.rules(), view.augments_of(seat))
    }

    /// Whether what a hex is worth depends on who stands beside it.
    pub(super) fn counts_neighbours(&self) -> bool {
        let is_of_neighbours = |count: Count| matches!(count, Count::StartingNeighbours | Count::AdjacentAllies);
        self.effects.iter().flat_map(|effect| effect.clauses()).any(|clause| is_of_neighbours(clause.count))
    }

    /// What a squad that stands as `placed` so far gains if one more avatar takes a hex.
    #[inline]
    pub fn gain(&self, placed: &Lineup, hex: Hex, fighter: Fighter) -> i32 {
        if self.effects.is_empty() {
            return 0;
        }
        let taken = taken_hexes(placed);
        let neighbours = placed.iter().filter(|&&(near, _)| hex.neighbours().contains(near));
        let change =
            |&(near, other): &(Hex, Fighter)| self.worth(taken.with(hex), near, other) - self.worth(taken, near, other);
        // A neighbour's loss counts double. Otherwise joining a pair would be as good as starting the next one.
        let weighted = |change: i32| if change < 0 { 2 * change } else { change };
        self.worth(taken, hex, fighter) + neighbours.map(change).map(weighted).sum::<i32>()
    }

    /// What the effects are worth to one avatar on `hex`, while its allies stand on the `taken` hexes.
    fn worth(&self, taken: HexSet, hex: Hex, fighter: Fighter) -> i32 {
        let is_tank = role_of(fighter) == Role::Tank;
        let is_in_front = hex.row() + 1 == ROWS / 2;
        // No effect makes up for the danger of the front row to an archer or a healer.
        if is_in_front && !is_tank {
            return 0;
        }
        // A tank behind the front row walks off its hex at once.
        let stays = is_in_front || !is_tank;
        let worth_of = |effect: &&CompiledEffect| {
            let is_marked = effect.hexes_for(Group::A).contains(hex);
            let count = |count: Count| match count {
                Count::StartsOnHexes => Some(i32::from(is_marked)),
                Count::OnHexes => Some(i32::from(is_marked && stays)),
                Count::StartingNeighbours | Count::AdjacentAllies => Some((hex.neighbours() & taken).len() as i32),
                _ => None,
            };
            let holds = effect.clauses().all(|clause| count(clause.count).is_none_or(|now| clause.allows(now)));
            let whole = worth_to(role_of(fighter));
            let worth = count(effect.per).map_or(whole, |times| times * whole / 4) * i32::from(holds);
            if effect.is_helpful() { worth } else { -worth }
        };
        self.effects.iter().filter(|effect| effect.is_for(fighter)).map(worth_of).sum()
    }
}
