//! Choosing a build that answers the table. A bot that looks ahead commits only to its tanks' element in round 1, and
//! picks the other two once it has seen its rivals.

use super::boards::avatars_on;
use super::sparring::{FULL_MARGIN, Sparring, rival_boards};
use super::{builds, formation};
use crate::combat::{Group, HexSet, PreparedSquad};
use crate::game::{CARDS, Command, Lineup, Place, SeatView, Turn};
use crate::rules::plan::Build;
use crate::rules::{Avatar, Element, Role, Rules};

/// Builds are compared as they would be late in a game: so many tanks and as many archers, all with three stars.
const AVATARS_PER_ROLE: usize = 3;
/// The tanks that it fields in round 1.
const OPENING_TANKS: usize = 2;

/// The three elements of a build.
#[derive(Clone, Copy, PartialEq)]
struct BuildElements {
    tank_main: Element,
    archer_main: Element,
    third: Element,
}

/// Those of them that a board has given away so far.
#[derive(Clone, Copy)]
struct ShownElements {
    tank_main: Option<Element>,
    archer_main: Option<Element>,
    third: Option<Element>,
}

/// Buys the whole shop as one element and fields the tanks, so that every other element stays locked.
pub(super) fn open_with(turn: &mut Turn<'_>, element: Element) {
    for slot in 1..=CARDS {
        turn.attempt(Command::Buy { slot, element: Some(element) });
    }
    for _ in 0..OPENING_TANKS {
        let me = turn.view().me();
        let tank = me.bench().iter().find(|piece| piece.avatar.role == Role::Tank);
        if let (Some(tank), Some(hex)) = (tank, me.sensible_hex(turn.view().rules(), Role::Tank)) {
            turn.attempt(Command::Move { from: tank.at, to: Place::Board(hex) });
        }
    }
}

/// Of the builds that the bot's board still allows, the one that does best against those that its rivals seem to have.
/// It leans to `dealt`, and the `known` builds fill in what a rival has not shown yet.
pub(super) fn best_answer(view: &SeatView<'_>, dealt: &Build, known: &[Build], sparring: &Sparring<'_>) -> Build {
    let rules = view.rules();
    let options = options(view, dealt, known);
    let boards: Vec<Lineup> = options.iter().map(|option| option.finished_board(rules)).collect();
    let rivals = finished_rivals(view, dealt, known);
    let cost = |index: usize| crowding_cost(view, options[index].archer_main);
    let best = Sparring { rivals: &rivals, ..*sparring }.best_at_a_cost(rules, &boards, cost);
    options[best].into_build()
}

/// The bot's leaning, and then every other build with the same tanks that its board and the pool allow.
fn options(view: &SeatView<'_>, dealt: &Build, known: &[Build]) -> Vec<BuildElements> {
    let shown = ShownElements::of(&view.me().lineup());
    let leaning = shown.completed_from(dealt);
    let tank_main = leaning.tank_main;
    let suits_archers = |&main: &Element| builds::suits(known, Role::Archer, main) || shown.archer_main == Some(main);
    let mut options = vec![leaning];
    for archer_main in Element::all().filter(suits_archers) {
        for third in Element::all() {
            let option = BuildElements { tank_main, archer_main, third };
            let is_distinct = archer_main != tank_main && third != tank_main && third != archer_main;
            let is_stocked = view.pool()[archer_main] > 0 && view.pool()[third] > 0;
            if is_distinct && is_stocked && shown.allows(option) && option != leaning {
                options.push(option);
            }
        }
    }
    options
}

/// Each rival as it might be late in the game. Rivals with the same tanks are given different builds, if there are any.
fn finished_rivals(view: &SeatView<'_>, dealt: &Build, known: &[Build]) -> Vec<PreparedSquad> {
    let rules = view.rules();
    let mut rivals = Vec::new();
    for (index, (seat, board)) in rival_boards(view).enumerate() {
        let shown = ShownElements::of(&board);
        let with_same_tanks = known.iter().filter(|build| build.elements.first().copied() == shown.tank_main);
        let guess = with_same_tanks.cycle().nth(index).unwrap_or(dealt);
        let finished = shown.completed_from(guess).finished_board(rules);
        rivals.push(PreparedSquad::new(rules, Group::B, &finished, view.augments_of(seat)));
    }
    rivals
}

/// The margin that it is worth to keep out of an element that others are buying. Rivals who planned earlier this round
/// have not shown their archers yet, but the pool gives them away.
fn crowding_cost(view: &SeatView<'_>, archer_main: Element) -> i64 {
    let rules = view.rules();
    let usual_tokens = i64::from(rules.shop.pool_tokens);
    let missing_tokens = usual_tokens - i64::from(view.pool()[archer_main]);
    FULL_MARGIN * i64::from(rules.bots.crowding_share) * missing_tokens / (100 * usual_tokens)
}

impl ShownElements {
    /// The tanks' commonest main, the archers' commonest other one, and the commonest element beside those two.
    fn of(board: &Lineup) -> Self {
        let commonest = |taken: &[Option<Element>], counts: &dyn Fn(Avatar, Element) -> bool| {
            let count = |&element: &Element| avatars_on(board).filter(|&avatar| counts(avatar, element)).count();
            Element::all().filter(|element| !taken.contains(&Some(*element)) && count(element) > 0).max_by_key(count)
        };
        let is_main_of =
            |role: Role| move |avatar: Avatar, element: Element| avatar.role == role && avatar.main() == element;
        let tank_main = commonest(&[], &is_main_of(Role::Tank));
        let archer_main = commonest(&[tank_main], &is_main_of(Role::Archer));
        if tank_main.is_none() {
            return Self { tank_main, archer_main, third: None };
        }
        // Until there is an archer, the second element on the board stands for its main.
        let archer_main = archer_main.or_else(|| commonest(&[tank_main], &Avatar::has));
        let third = commonest(&[tank_main, archer_main], &Avatar::has);
        Self { tank_main, archer_main, third }
    }

    fn allows(self, build: BuildElements) -> bool {
        self.tank_main.is_none_or(|shown| shown == build.tank_main)
            && self.archer_main.is_none_or(|shown| shown == build.archer_main)
            && self.third.is_none_or(|shown| shown == build.third)
    }

    /// Each gap is filled with the first element of a build that is still unused.
    fn completed_from(self, build: &Build) -> BuildElements {
        let mut used = vec![self.tank_main, self.archer_main, self.third];
        let mut take_unused = || {
            let mut candidates = build.elements.iter().copied().chain(Element::all());
            let unused = candidates.find(|&element| !used.contains(&Some(element)));
            used.push(unused);
            unused.expect("there are more than three elements")
        };
        let tank_main = self.tank_main.unwrap_or_else(&mut take_unused);
        let archer_main = self.archer_main.unwrap_or_else(&mut take_unused);
        let third = self.third.unwrap_or_else(&mut take_unused);
        BuildElements { tank_main, archer_main, third }
    }
}

impl BuildElements {
    fn finished_board(self, rules: &Rules) -> Lineup {
        let with_three_stars =
            |role: Role, main: Element, second: Element| Avatar::new(role, main).upgraded(second)?.upgraded(self.third);
        let tank = with_three_stars(Role::Tank, self.tank_main, self.archer_main);
        let archer = with_three_stars(Role::Archer, self.archer_main, self.tank_main);
        let avatars = [tank, archer].into_iter().flatten().cycle().take(2 * AVATARS_PER_ROLE);
        let squad: Lineup = HexSet::HOME.iter().zip(avatars.map(Into::into)).collect();
        formation::centred(rules, &squad)
    }

    fn into_build(self) -> Build {
        let mut build = Build { elements: vec![self.tank_main, self.archer_main, self.third], ..Build::default() };
        build.mains[Role::Tank] = vec![self.tank_main];
        build.mains[Role::Archer] = vec![self.archer_main];
        build
    }
}
