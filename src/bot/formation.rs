//! Formations: where a squad stands when nothing is tried out first.

use arrayvec::ArrayVec;
use enum_map::EnumMap;

use super::boards::{hexes_of, role_of, taken_hexes};
use super::footing::Footing;
use crate::combat::{Action, COLUMNS, Hex, MIDDLE_ACROSS, Reach};
use crate::game::{Lineup, SeatView};
use crate::rules::plan::{Formation, Grouping, Post, Side};
use crate::rules::{Dice, Fighter, LARGEST_SQUAD, Role, Rules};

const MIDDLE: i32 = MIDDLE_ACROSS as i32;
const FRONT_ROW: i32 = 3;

/// The squad as a plan's formation has it this round.
pub(super) fn planned(view: &SeatView<'_>, formation: &Formation, dice: &mut Dice) -> Lineup {
    let squad = view.me().lineup();
    let footing = Footing::of(view, view.seat());
    let is_mirrored = match formation.side {
        Side::Facing => return facing(&footing, &squad, &view.enemy_board()),
        Side::Fixed => false,
        Side::Alternating => view.round().is_multiple_of(2),
        Side::Random => dice.chance(50),
    };
    let posts = formation.posts.map(|_, post| if is_mirrored { post.mirrored() } else { post });
    gathered(&footing, &squad, formation.grouping, &posts)
}

impl Post {
    fn mirrored(self) -> Self {
        Self { column: COLUMNS + 1 - self.column, ..self }
    }
}

/// A squad with each role gathered round its post.
pub(super) fn gathered(
    footing: &Footing<'_>,
    squad: &Lineup,
    grouping: Grouping,
    posts: &EnumMap<Role, Post>,
) -> Lineup {
    place_in_turn(footing, squad, [Role::Archer, Role::Tank, Role::Healer], |fighter, placed| {
        let post = posts[role_of(fighter)];
        let post_row = i32::from(post.row) - 1;
        let post_across = 2 * (i32::from(post.column) - 1) + post_row % 2;
        let taken = taken_hexes(placed);
        move |hex: Hex| {
            let rows = (i32::from(hex.row()) - post_row).abs();
            let aside = (i32::from(hex.across()) - post_across).abs();
            match grouping {
                Grouping::Huddle => 3 * rows * rows + aside * aside,
                Grouping::Line => 8 * rows + aside,
                Grouping::Spread => 6 * rows + aside + 5 * (hex.neighbours() & taken).len() as i32,
            }
        }
    })
}

/// Tanks on the front row before the enemy's archers, healers behind them, and archers away from the enemy's tanks.
pub fn facing(footing: &Footing<'_>, squad: &Lineup, enemies: &Lineup) -> Lineup {
    // The tanks go two thirds of the way, so that the other flank does not lie open.
    let centre = centre_of(enemies, Role::Archer).map_or(MIDDLE, |archers| (2 * archers + MIDDLE + 1) / 3);
    let danger = centre_of(enemies, Role::Tank).unwrap_or(MIDDLE);
    place_in_turn(footing, squad, [Role::Tank, Role::Healer, Role::Archer], |fighter, placed| {
        let tanks = hexes_of(placed, Role::Tank);
        move |hex: Hex| {
            let rows_back = FRONT_ROW - i32::from(hex.row());
            let across = i32::from(hex.across());
            let aside = (across - centre).abs();
            match role_of(fighter) {
                Role::Tank => 8 * rows_back + aside,
                Role::Archer => 8 * (rows_back - 2).abs() + 2 * aside - (across - danger).abs(),
                Role::Healer => {
                    let reach = Reach::new(Action::Ability, fighter, footing.rules.stats(fighter), hex).in_range();
                    8 * (rows_back - 1).abs() + aside + 4 * (tanks - reach).len() as i32
                }
            }
        }
    })
}

/// A squad with its tanks in front of the middle, as it would stand with no augments and no enemy to face.
pub fn centred(rules: &Rules, squad: &Lineup) -> Lineup {
    facing(&Footing::new(rules, &[]), squad, &Lineup::new())
}

/// Role by role, and the strongest first, each avatar takes the free hex that costs it least.
fn place_in_turn<Cost: Fn(Hex) -> i32>(
    footing: &Footing<'_>,
    squad: &Lineup,
    roles: [Role; 3],
    cost_for: impl Fn(Fighter, &Lineup) -> Cost,
) -> Lineup {
    let mut order: ArrayVec<Fighter, LARGEST_SQUAD> = squad.iter().map(|unit| unit.1).collect();
    order.sort_unstable_by_key(|&fighter| {
        let turn = roles.iter().position(|&role| role == role_of(fighter));
        (turn, std::cmp::Reverse(fighter.stars()), fighter)
    });
    let best_hex = |fighter: Fighter, others: &Lineup| {
        let cost = cost_for(fighter, others);
        let free = footing.rules.home() - taken_hexes(others);
        free.iter().min_by_key(|&hex| cost(hex) - footing.gain(others, hex, fighter))
    };
    let mut placed = Lineup::new();
    for fighter in order {
        let Some(hex) = best_hex(fighter, &placed) else { break };
        placed.push((hex, fighter));
    }
    if footing.counts_neighbours() {
        choose_again(&mut placed, best_hex);
    }
    placed
}

/// Each avatar chooses its hex again, now that it can see where all the others stand.
fn choose_again(placed: &mut Lineup, best_hex: impl Fn(Fighter, &Lineup) -> Option<Hex>) {
    for index in 0..placed.len() {
        let (old_hex, fighter) = placed.remove(index);
        let new_hex = best_hex(fighter, placed).unwrap_or(old_hex);
        placed.insert(index, (new_hex, fighter));
    }
}

/// A board with left and right exchanged. An avatar that would land on a rock stays.
pub(super) fn mirrored(rules: &Rules, board: &Lineup) -> Lineup {
    let mirror = |hex: Hex| {
        Hex::new(COLUMNS - 1 - hex.column(), hex.row()).filter(|&other| rules.home().contains(other)).unwrap_or(hex)
    };
    board.iter().map(|&(hex, fighter)| (mirror(hex), fighter)).collect()
}

/// Where one role of the enemy stands across the board, as this side sees it.
fn centre_of(enemies: &Lineup, role: Role) -> Option<i32> {
    let hexes = hexes_of(enemies, role);
    let sum: i32 = hexes.iter().map(|hex| i32::from(hex.turned().across())).sum();
    sum.checked_div(hexes.len() as i32)
}
