//! What a squad and its upgrades still need from the shop.

use enum_map::{EnumMap, enum_map};

use crate::game::{Piece, SeatView};
use crate::rules::plan::{Plan, Spending, Squad, UpgradeOrder};
use crate::rules::{Element, Role};

/// One-star avatars, by element.
pub(super) type Copies = EnumMap<Element, usize>;

pub(super) struct Needs {
    /// The avatar to upgrade next.
    pub next: Piece,
    /// What that upgrade lacks.
    pub urgent: Copies,
    /// What the bench holds beyond that upgrade.
    pub surplus: Copies,
    /// The most that any upgrade after it would lack.
    pub later: Copies,
}

impl Needs {
    /// None when the whole squad has all the stars that it wants.
    pub fn of(view: &SeatView<'_>, plan: &Plan) -> Option<Self> {
        let held = bench_copies(view);
        let can_grow =
            |piece: &&Piece| piece.avatar.stars() < plan.squad.most_stars && view.copies_for(piece.avatar).is_some();
        let unfinished = view.me().board().iter().filter(can_grow);
        let lacking_roles = lacking_roles(view, &plan.squad);
        let rank =
            |piece: &&Piece| (is_stopgap(piece, &lacking_roles), UpgradeRank::of(view, &plan.spending, piece, &held));
        let next = *unfinished.clone().min_by_key(rank)?;
        let wanted = copies_wanted(view, &next);
        let surplus = Copies::from_fn(|element| held[element].saturating_sub(wanted[element]));
        let mut later = Copies::default();
        for piece in unfinished.filter(|piece| piece.at != next.at) {
            for (element, copies) in copies_wanted(view, piece) {
                later[element] = later[element].max(copies.saturating_sub(surplus[element]));
            }
        }
        Some(Self { next, urgent: lacking(&wanted, &held), surplus, later })
    }

    pub fn urgent_total(&self) -> usize {
        self.urgent.values().sum()
    }
}

/// How many of each role a plan wants in a squad of this size.
pub(super) fn wanted_roles(squad: &Squad, size: usize) -> EnumMap<Role, i32> {
    let share_of_squad = |share: usize| ((size * share + 50) / 100) as i32;
    let tanks = share_of_squad(squad.tank_share);
    let healers = share_of_squad(squad.healer_share);
    enum_map! { Role::Tank => tanks, Role::Archer => size as i32 - tanks - healers, Role::Healer => healers }
}

/// How many more of each role a full squad should have; negative for too many.
pub(super) fn lacking_roles(view: &SeatView<'_>, squad: &Squad) -> EnumMap<Role, i32> {
    let mut lacking = wanted_roles(squad, view.me().places());
    for piece in view.me().board() {
        lacking[piece.avatar.role] -= 1;
    }
    lacking
}

/// Whether an avatar only holds a place until the shop offers the right role. One that is upgraded stays.
pub(super) fn is_stopgap(piece: &Piece, lacking_roles: &EnumMap<Role, i32>) -> bool {
    piece.avatar.stars() == 1 && lacking_roles[piece.avatar.role] < 0
}

/// An avatar's place in the queue for upgrades. The fields are compared in order, and the lowest goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct UpgradeRank {
    lacks_cards: bool,
    /// Whether the pool has too few tokens left for the cards that it lacks.
    is_starved: bool,
    by_stars: isize,
    by_cards_and_role: usize,
}

impl UpgradeRank {
    fn of(view: &SeatView<'_>, spending: &Spending, piece: &Piece, held: &Copies) -> Self {
        let lacks = lacking(&copies_wanted(view, piece), held);
        let missing: usize = lacks.values().sum();
        let stars = piece.avatar.stars() as isize;
        // The favoured role goes first unless another is at least two cards nearer.
        let by_role = if piece.avatar.role == spending.upgrade_role { 0 } else { 3 };
        Self {
            lacks_cards: missing > 0,
            is_starved: lacks.iter().any(|(element, &lack)| lack > view.pool()[element].into()),
            by_stars: match spending.upgrade_order {
                UpgradeOrder::FewestStars => stars,
                UpgradeOrder::MostStars => -stars,
                UpgradeOrder::Nearest => 0,
            },
            by_cards_and_role: 2 * missing + by_role,
        }
    }
}

fn bench_copies(view: &SeatView<'_>) -> Copies {
    let mut copies = Copies::default();
    for piece in view.me().bench().iter().filter(|piece| piece.avatar.stars() == 1) {
        copies[piece.avatar.main()] += 1;
    }
    copies
}

fn copies_wanted(view: &SeatView<'_>, piece: &Piece) -> Copies {
    let mut wanted = Copies::default();
    for element in piece.avatar.elements() {
        wanted[element] = view.copies_for(piece.avatar).unwrap_or(0);
    }
    wanted
}

fn lacking(wanted: &Copies, held: &Copies) -> Copies {
    Copies::from_fn(|element| wanted[element].saturating_sub(held[element]))
}
