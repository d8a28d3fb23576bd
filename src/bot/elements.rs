//! Which element a bot gives an avatar. Its plan has a leaning, which looking ahead can overturn.

use arrayvec::ArrayVec;
use enum_map::EnumMap;

use super::boards::leading_main;
use super::builds;
use super::sparring::Sparring;
use crate::combat::Hex;
use crate::game::{Lineup, Piece, Place, SeatView};
use crate::rules::plan::{Build, Squad};
use crate::rules::{Avatar, Element, MAX_STARS, Role};

/// A bot that looks ahead tries out so many upgrades at a time.
const MOST_UPGRADES_TRIED: usize = 6;

type ElementList = ArrayVec<Element, 6>;

/// The elements that a bot is after this round.
#[derive(Clone, Copy)]
pub(super) struct Taste<'a> {
    pub build: Option<&'a Build>,
    /// Every element, the best liked first. They count where the build says nothing.
    pub likes: [Element; 6],
}

pub(super) struct ElementPicker<'a> {
    squad: &'a Squad,
    build: Option<&'a Build>,
    /// Every element: the build's own first, then the bot's likes.
    order: ElementList,
    /// What beats the commonest main element of the next opponent.
    counter: Option<Element>,
    sparring: Option<Sparring<'a>>,
}

/// The elements that the plan allows for an avatar's first, second or third star.
struct Palette {
    /// Those that the squad uses already.
    in_use: ElementList,
    /// Those that it could take up, the best liked first. It is empty once the squad has as many as the plan wants.
    fresh: ElementList,
}

impl Palette {
    fn all(self) -> impl Iterator<Item = Element> {
        self.in_use.into_iter().chain(self.fresh)
    }
}

impl<'a> ElementPicker<'a> {
    pub fn new(view: &SeatView<'_>, squad: &'a Squad, taste: Taste<'a>, sparring: Option<Sparring<'a>>) -> Self {
        let Taste { build, likes } = taste;
        let mut order = ElementList::new();
        for &element in build.iter().flat_map(|build| &build.elements).chain(&likes) {
            if !order.contains(&element) {
                order.push(element);
            }
        }
        // A plan that has builds and does not counter never looks at an opponent's elements.
        let scouts = squad.counter_picks || build.is_none();
        let enemy = view.commonest_enemy_element().filter(|_| scouts);
        Self { squad, build, order, counter: enemy.map(|element| view.rules().counter_to(element)), sparring }
    }

    /// Whether it has looked at its opponent's elements.
    pub fn scouts(&self) -> bool {
        self.counter.is_some()
    }

    /// Whether this avatar will do for a place on the board, when the one that it would choose cannot be had.
    pub fn would_field(&self, view: &SeatView<'_>, avatar: Avatar) -> bool {
        self.planned_mains(view, avatar.role).contains(&avatar.main())
    }

    /// The build's main elements for a role, or else every one that the squad may use.
    fn planned_mains(&self, view: &SeatView<'_>, role: Role) -> ElementList {
        if self.squad.mains > 0 {
            return self.wanted_number_of_mains(view);
        }
        if let Some(build) = self.build.filter(|build| !build.mains[role].is_empty()) {
            return self.order.iter().copied().filter(|element| build.mains[role].contains(element)).collect();
        }
        let palette = self.palette(view, 1);
        palette.in_use.iter().chain(palette.fresh.first()).copied().collect()
    }

    /// As many main elements as the plan wants, beginning with those that the squad has.
    fn wanted_number_of_mains(&self, view: &SeatView<'_>) -> ElementList {
        let me = view.me();
        let leading = leading_main(me);
        let is_main = |element: Element| me.board().iter().any(|piece| piece.avatar.main() == element);
        let mut mains = self.order.clone();
        mains.sort_by_key(|&element| (Some(element) != leading, !is_main(element), !me.unlocked[element]));
        mains.truncate(self.squad.mains);
        mains
    }

    /// The main element that the plan alone would give a new member of the squad.
    fn leaning_for_main(&self, view: &SeatView<'_>, role: Role) -> Option<Element> {
        let is_stocked = |main: &Element| view.pool()[*main] > 0;
        let picks_counters = self.squad.counter_picks && self.squad.mains == 0;
        if picks_counters
            && let Some(counter) = self.counter.filter(is_stocked)
            && self.palette(view, 1).all().any(|allowed| allowed == counter)
        {
            return Some(counter);
        }
        let fielded = |main: Element| view.me().board().iter().filter(|piece| piece.avatar.main() == main).count();
        let planned = self.planned_mains(view, role).into_iter().filter(is_stocked);
        let rarest = planned.min_by_key(|&main| (fielded(main), Some(main) != self.counter));
        // With its own elements gone from the pool, any avatar is better than an empty place.
        rarest.or_else(|| self.order.iter().copied().find(is_stocked))
    }

    /// The main element for a new member of the squad.
    pub fn main_element(&self, view: &SeatView<'_>, role: Role) -> Option<Element> {
        let leaning = self.leaning_for_main(view, role)?;
        let Some(sparring) = self.sparring.filter(|_| self.squad.mains == 0) else { return Some(leaning) };
        let is_worth_trying = |main: Element| view.pool()[main] > 0 && builds::suits(&self.squad.builds, role, main);
        // A main that counters the rivals is worth buying cards for, so it may be any element that the squad can have.
        let others = self.palette(view, MAX_STARS).all().filter(|&main| main != leaning && is_worth_trying(main));
        let options: ElementList = [leaning].into_iter().chain(others).collect();
        let hex = view.me().sensible_hex(view.rules(), role)?;
        let board_with = |&main: &Element| {
            let mut lineup = view.me().lineup();
            lineup.push((hex, Avatar::new(role, main).into()));
            lineup
        };
        let boards: Vec<Lineup> = options.iter().map(board_with).collect();
        Some(options[sparring.best(view.rules(), &boards)])
    }

    /// The avatar to upgrade and the element to add, given that the plan would upgrade `piece`.
    pub fn upgrade(&self, view: &SeatView<'_>, piece: &Piece) -> Option<(Place, Element)> {
        let ranked = self.added_elements(view, piece.avatar);
        // An avatar can be attuned to the squad's one main element only if it carries that.
        if let Some(main) = leading_main(view.me()).filter(|main| self.squad.mains == 1 && ranked.contains(main)) {
            return Some((piece.at, main));
        }
        let leaning = *ranked.first()?;
        let Some(sparring) = &self.sparring else { return Some((piece.at, leaning)) };
        // On one avatar alone, a new element does nothing that a fight could show.
        if view.me().traits().count(leaning) == 0 {
            return Some((piece.at, leaning));
        }
        let mut options: Vec<(Piece, Element)> = ranked.iter().map(|&element| (*piece, element)).collect();
        for other in view.me().board() {
            let is_listed = options.iter().any(|(listed, _)| listed.avatar == other.avatar);
            if !is_listed && other.avatar.stars() == piece.avatar.stars() && view.is_fed_by_bench(other) {
                options.extend(self.added_elements(view, other.avatar).first().map(|&element| (*other, element)));
            }
        }
        options.truncate(MOST_UPGRADES_TRIED);
        let board_with = |&(piece, element): &(Piece, Element)| upgraded(view.me().lineup(), piece.at.hex(), element);
        let boards: Vec<Lineup> = options.iter().map(board_with).collect();
        let (piece, element) = options[sparring.best(view.rules(), &boards)];
        Some((piece.at, element))
    }

    /// The elements that it would add to an avatar, its leaning first.
    fn added_elements(&self, view: &SeatView<'_>, avatar: Avatar) -> ElementList {
        let rules = view.rules();
        let traits = view.me().traits();
        let fits = |element: &Element| view.pool()[*element] > 0 && !avatar.has(*element);
        let Palette { mut in_use, mut fresh } = self.palette(view, avatar.stars() + 1);
        in_use.retain(|element| fits(element));
        fresh.retain(|element| fits(element));
        // An element that only one avatar carries gives nothing, so it gets a second before another is taken up.
        let is_alone = |&element: &Element| traits.count(element) < rules.combat.combination_avatars;
        if !fresh.is_empty() && !in_use.iter().any(is_alone) {
            return fresh;
        }
        in_use.sort_by_key(|&element| {
            let tier = traits.tier(rules, element);
            let gains_tier = rules.trait_tier(traits.count(element) + 1) > tier;
            let can_grow = tier < rules.combat.trait_tiers.len();
            std::cmp::Reverse((is_alone(&element), gains_tier, can_grow, traits.count(element)))
        });
        if in_use.is_empty() {
            // With its own elements gone from the pool, any star is better than none.
            in_use.extend(self.order.iter().copied().find(fits));
        }
        in_use
    }

    fn palette(&self, view: &SeatView<'_>, star: usize) -> Palette {
        // An avatar's first two elements are what its upgrades consume. The third needs no cards.
        let is_last_star = star == MAX_STARS;
        let stars_counted = if is_last_star { MAX_STARS } else { 2 };
        let most_elements = if is_last_star {
            self.squad.width
        } else if (view.round() as i32) < self.squad.third_element_round {
            2
        } else {
            self.squad.core
        };
        let mut is_used = EnumMap::<Element, bool>::default();
        for piece in view.me().board() {
            for element in piece.avatar.elements().take(stars_counted) {
                is_used[element] = true;
            }
        }
        let in_use: ElementList = self.order.iter().copied().filter(|&element| is_used[element]).collect();
        let mut fresh: ElementList = self.order.iter().copied().filter(|&element| !is_used[element]).collect();
        let unlocked = view.me().unlocked;
        let may_unlock = view.me().unlocked_count() < self.squad.width;
        fresh.retain(|&mut element| in_use.len() < most_elements && (may_unlock || unlocked[element]));
        fresh.sort_by_key(|&element| !unlocked[element]);
        Palette { in_use, fresh }
    }
}

/// A board whose avatar on `hex` has one more star.
fn upgraded(mut board: Lineup, hex: Option<Hex>, element: Element) -> Lineup {
    for (_, fighter) in board.iter_mut().filter(|unit| Some(unit.0) == hex) {
        if let Some(avatar) = fighter.avatar().and_then(|avatar| avatar.upgraded(element)) {
            *fighter = avatar.into();
        }
    }
    board
}
