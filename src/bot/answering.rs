//! Choosing a build that answers the table. A bot that looks ahead commits only to its tanks' element in round 1, and
//! picks the other two once it has seen its rivals.

use super::footing::Footing;
use super::sparring::{ROUT, Sparring, rival_boards};
use super::{builds, formation};
use crate::combat::{Group, HexSet, PreparedSquad};
use crate::game::{CARDS, Command, Lineup, Place, SeatId, SeatView, Turn};
use crate::rules::plan::Build;
use crate::rules::{Avatar, Element, Role, Rules};

/// Builds are compared as they would be late in a game: so many tanks and as many archers, all with three stars.
const AVATARS_PER_ROLE: usize = 3;
/// The tanks that it fields in round 1.
const OPENING_TANKS: usize = 2;

/// The tanks' main element, the archers', and a third.
type Triple = [Element; 3];

/// What a board gives away of its [`Triple`].
type Shown = [Option<Element>; 3];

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
/// `dealt` is its leaning, and `known` fills in what a rival has not shown yet.
pub(super) fn best_answer(view: &SeatView<'_>, dealt: &Build, known: &[Build], sparring: &Sparring<'_>) -> Build {
    let rules = view.rules();
    let own = shown_by(&view.me().lineup());
    let leaning = completed(own, dealt);
    let mut options = vec![leaning];
    for archer in Element::all().filter(|&main| builds::suits(known, Role::Archer, main) || own[1] == Some(main)) {
        for third in Element::all() {
            let option = [leaning[0], archer, third];
            let is_distinct = archer != leaning[0] && third != leaning[0] && third != archer;
            let is_allowed = own.iter().zip(option).all(|(shown, element)| shown.is_none_or(|shown| shown == element));
            let is_stocked = view.pool()[archer] > 0 && view.pool()[third] > 0;
            if is_distinct && is_allowed && is_stocked && option != leaning {
                options.push(option);
            }
        }
    }
    let guess = |(turn, (seat, board)): (usize, (SeatId, Lineup))| {
        let shown = shown_by(&board);
        let mut alike = known.iter().filter(|build| build.elements.first().copied() == shown[0]).cycle();
        let finished = finished_board(rules, completed(shown, alike.nth(turn).unwrap_or(dealt)));
        PreparedSquad::new(rules, Group::B, &finished, view.augments_of(seat))
    };
    let rivals: Vec<PreparedSquad> = rival_boards(view).enumerate().map(guess).collect();
    let boards: Vec<Lineup> = options.iter().map(|&option| finished_board(rules, option)).collect();
    // Rivals who planned earlier this round have not shown their archers yet, but the pool gives them away.
    let crowding = |option: usize| {
        let main = options[option][1];
        let usual = i64::from(rules.shop.pool_tokens);
        ROUT * i64::from(rules.bots.crowding_share) * (usual - i64::from(view.pool()[main])) / (100 * usual)
    };
    let best = Sparring { rivals: &rivals, ..*sparring }.best_at_a_cost(rules, &boards, crowding);
    let [tank, archer, third] = options[best];
    let mut build = Build { elements: vec![tank, archer, third], ..Build::default() };
    build.mains[Role::Tank] = vec![tank];
    build.mains[Role::Archer] = vec![archer];
    build
}

/// The tanks' commonest main, the archers' commonest other one, and the commonest element beside those two.
fn shown_by(board: &Lineup) -> Shown {
    let avatars = board.iter().filter_map(|unit| unit.1.avatar());
    let commonest = |taken: [Option<Element>; 2], counts: &dyn Fn(Avatar, Element) -> bool| {
        let count = |&element: &Element| avatars.clone().filter(|&avatar| counts(avatar, element)).count();
        Element::all().filter(|element| !taken.contains(&Some(*element)) && count(element) > 0).max_by_key(count)
    };
    let is_main_of =
        |role: Role| move |avatar: Avatar, element: Element| avatar.role == role && avatar.main() == element;
    let tank = commonest([None, None], &is_main_of(Role::Tank));
    let archer = commonest([tank, None], &is_main_of(Role::Archer));
    // Until there is an archer, the second element on the board stands for its main.
    let archer = archer.or_else(|| tank.and(commonest([tank, None], &Avatar::has)));
    let third = tank.and(commonest([tank, archer], &Avatar::has));
    [tank, archer, third]
}

/// What is shown, with its gaps filled from a build.
fn completed(mut shown: Shown, build: &Build) -> Triple {
    std::array::from_fn(|place| {
        let mut candidates = build.elements.iter().copied().chain(Element::all());
        let unused = candidates.find(|&element| !shown.contains(&Some(element)));
        *shown[place].get_or_insert(unused.unwrap_or(Element::Fire))
    })
}

fn finished_board(rules: &Rules, [tank, archer, third]: Triple) -> Lineup {
    let with_three_stars =
        |role: Role, main: Element, second: Element| Avatar::new(role, main).upgraded(second)?.upgraded(third);
    let pair = [with_three_stars(Role::Tank, tank, archer), with_three_stars(Role::Archer, archer, tank)];
    let avatars = pair.into_iter().flatten().cycle().take(2 * AVATARS_PER_ROLE);
    let squad: Lineup = HexSet::HOME.iter().zip(avatars.map(Into::into)).collect();
    formation::facing(&Footing::new(rules, &[]), &squad, &Lineup::new())
}
