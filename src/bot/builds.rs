//! Which of a plan's builds a bot goes for.

use std::cmp::Reverse;

use crate::game::SeatView;
use crate::rules::plan::Build;
use crate::rules::{Element, RandomWord, Role};

/// Before anything is fielded, a bot weighs so many builds. More would send all bots after the same few.
const BUILDS_PER_HAND: usize = 4;

/// The build that fits the board best. While several fit equally, the bot's likes deal it a few of them, and it takes
/// the one whose elements its rivals have left most of in the pool.
pub(super) fn pick<'a>(view: &SeatView<'_>, builds: &'a [Build], likes: [Element; 6]) -> Option<&'a Build> {
    let likes_as_number = likes.iter().fold(0, |number, &element| 6 * number + element as u64);
    let first = RandomWord::scrambled(likes_as_number).below(builds.len() as u32) as usize;
    let dealt = builds.iter().cycle().skip(first).take(builds.len());
    let best = dealt.enumerate().min_by_key(|&(position, build)| {
        let hand = position / BUILDS_PER_HAND;
        // Upgrades consume cards of a build's first two elements.
        let stock: u32 = build.elements.iter().take(2).map(|&element| u32::from(view.pool()[element])).sum();
        (misfits(view, build), hand, Reverse(stock))
    });
    best.map(|(_, build)| build)
}

/// Whether a main element is worth trying out for a role. It is not if every build names other mains for that role.
pub(super) fn suits(builds: &[Build], role: Role, main: Element) -> bool {
    let allows = |build: &Build| build.mains[role].is_empty() || build.mains[role].contains(&main);
    builds.is_empty() || builds.iter().any(allows)
}

/// The unlocked elements and the fielded mains that are no part of a build.
fn misfits(view: &SeatView<'_>, build: &Build) -> usize {
    let me = view.me();
    let strays = Element::all().filter(|element| me.unlocked[*element] && !build.elements.contains(element));
    let wrong_mains = me.board().iter().filter(|piece| !build.mains[piece.avatar.role].contains(&piece.avatar.main()));
    2 * strays.count() + wrong_mains.count()
}
