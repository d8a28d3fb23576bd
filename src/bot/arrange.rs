//! Where a bot stands its squad: tanks before the enemy's archers, archers away from its tanks, healers behind their own.

use arrayvec::ArrayVec;

use crate::combat::{Action, ActionLayer, Hex, HexSet};
use crate::game::{BENCH, Command, Lineup, Place, Turn};
use crate::rules::{Fighter, Role, Rules};

/// Across the middle of the board, in half hexes.
const MIDDLE: i32 = 7;
const FRONT_ROW: i32 = 3;

/// Where a formation's tanks stand. The rest of it follows from them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stance {
    /// In half hexes from the left.
    across: i32,
    row: i32,
}

impl Stance {
    /// On the front row, before the enemy's archers, though not so far out that the other flank lies open.
    pub fn against(enemies: &Lineup) -> Self {
        Self {
            across: centre_of(enemies, Role::Archer).map_or(MIDDLE, |archers| (2 * archers + MIDDLE + 1) / 3),
            row: FRONT_ROW,
        }
    }

    /// What a bot that rehearses tries besides: from flank to flank, forward or drawn back.
    pub fn repertoire() -> impl Iterator<Item = Self> {
        [FRONT_ROW, FRONT_ROW - 1, FRONT_ROW - 2]
            .into_iter()
            .flat_map(|row| [MIDDLE, 2, 11].map(|across| Self { across, row }))
    }
}

/// Fills the squad from the bench as the start of a fight would, then arranges it.
pub fn field_and_arrange(turn: &mut Turn<'_>) {
    let was_empty = turn.view().me().board().is_empty();
    while let Some((from, hex)) = turn.view().me().next_to_field(was_empty) {
        if !turn.attempt(Command::Move { from, to: Place::Board(hex) }) {
            break;
        }
    }
    arrange(turn);
}

pub fn arrange(turn: &mut Turn<'_>) {
    let view = turn.view();
    let enemies = view.enemy_board();
    let formation = formation(view.rules(), &view.me().lineup(), &enemies, Stance::against(&enemies));
    take_formation(turn, &formation);
}

/// Moves the squad until it stands as `formation` does.
pub(super) fn take_formation(turn: &mut Turn<'_>, formation: &Lineup) {
    for &(hex, fighter) in formation {
        let standing = turn.view().me().lineup();
        let misplaced = |unit: &&(Hex, Fighter)| unit.1 == fighter && !formation.contains(unit);
        if let Some(&(from, _)) = standing.iter().find(misplaced).filter(|_| !standing.contains(&(hex, fighter))) {
            turn.attempt(Command::Move { from: Place::Board(from), to: Place::Board(hex) });
        }
    }
}

fn role_of(fighter: Fighter) -> Role {
    fighter.avatar().map_or(Role::Tank, |avatar| avatar.role)
}

/// Where one role of the enemy stands across the board, as this side sees it.
fn centre_of(enemies: &Lineup, role: Role) -> Option<i32> {
    let across =
        || enemies.iter().filter(|unit| role_of(unit.1) == role).map(|unit| i32::from(unit.0.turned().across()));
    across().sum::<i32>().checked_div(across().count() as i32)
}

/// The squad on new hexes. Each avatar, the strongest first, takes the free hex that suits its role best.
pub(super) fn formation(rules: &Rules, squad: &Lineup, enemies: &Lineup, stance: Stance) -> Lineup {
    let danger = centre_of(enemies, Role::Tank).unwrap_or(MIDDLE);
    let mut order: ArrayVec<Fighter, BENCH> = squad.iter().map(|unit| unit.1).collect();
    order.sort_unstable_by_key(|&fighter| {
        let role = role_of(fighter);
        (role != Role::Tank, role != Role::Healer, std::cmp::Reverse(fighter.stars()), fighter)
    });
    let (mut free, mut tanks) = (HexSet::HOME, HexSet::EMPTY);
    let mut formation = Lineup::new();
    for fighter in order {
        let awkwardness = |&hex: &Hex| {
            let (row, across) = (i32::from(hex.row()), i32::from(hex.across()));
            let aside = (across - stance.across).abs();
            match role_of(fighter) {
                Role::Tank => 8 * (stance.row - row).abs() + aside,
                Role::Archer => 8 * ((stance.row - 2).max(0) - row).abs() + 2 * aside - (across - danger).abs(),
                Role::Healer => {
                    let reach = ActionLayer::new(Action::Ability, fighter, rules.stats(fighter), hex).in_range();
                    8 * (stance.row - 1 - row).abs() + aside + 4 * (tanks - reach).len() as i32
                }
            }
        };
        let Some(hex) = free.iter().min_by_key(awkwardness) else { break };
        free = free.without(hex);
        tanks = if role_of(fighter) == Role::Tank { tanks.with(hex) } else { tanks };
        formation.push((hex, fighter));
    }
    formation
}
