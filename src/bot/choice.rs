//! A bot's taste: which role its squad lacks, and which element it gives an avatar.

use arrayvec::ArrayVec;
use enum_map::EnumMap;

use super::{Bot, Policy};
use crate::game::{Piece, SeatView};
use crate::rules::{Avatar, Difficulty, Element, Named, Role, Style};

/// A normal bot under the `wide` policy spreads over this many elements.
const WIDE: usize = 5;
const NARROW: usize = 3;

pub(super) struct Taste {
    policy: Policy,
    style: Style,
    /// The elements that it would use, the best liked first.
    preferred: ArrayVec<Element, 6>,
    /// What beats the most common main element of the next opponent.
    counter: Option<Element>,
}

impl Taste {
    pub fn new(bot: &Bot, view: &SeatView<'_>) -> Self {
        let mut preferred = ArrayVec::from(bot.likes);
        if let Policy::Mono(element) = bot.policy {
            preferred.sort_by_key(|&liked| liked != element);
        }
        preferred.truncate(match bot.policy {
            Policy::Narrow | Policy::Mono(_) => NARROW,
            Policy::Wide => WIDE,
            _ => view.rules().bots.styles[bot.style].favourites,
        });
        let counter = view.commonest_enemy_element().map(|element| view.rules().counter_to(element));
        Self { policy: bot.policy, style: bot.style, preferred, counter }
    }

    /// How many more of each role a full squad should have; negative for too many.
    pub fn lacking(&self, view: &SeatView<'_>) -> EnumMap<Role, i32> {
        let (style, size) = (&view.rules().bots.styles[self.style], view.me().level);
        let share = |percent: usize| ((size * percent + 50) / 100) as i32;
        let (tanks, healers) = (share(style.tank_share), share(style.healer_share));
        let mut lacking = EnumMap::from_array([tanks, size as i32 - tanks - healers, healers]);
        view.me().board().iter().for_each(|piece| lacking[piece.avatar.role] -= 1);
        lacking
    }

    /// Whether it would stand a one-star avatar of this element on its board.
    pub fn would_field(&self, view: &SeatView<'_>, main: Element) -> bool {
        match self.policy {
            Policy::Mono(element) => main == element,
            _ => self.preferred.contains(&main) || view.me().unlocked[main],
        }
    }

    /// The main element for a new member of the squad.
    pub fn main_element(&self, view: &SeatView<'_>) -> Option<Element> {
        match self.policy {
            Policy::Mono(element) => Some(element),
            _ => self.best(view, |_| true),
        }
    }

    /// The element to add to a piece.
    pub fn added_element(&self, view: &SeatView<'_>, piece: &Piece) -> Option<Element> {
        self.best(view, |element| !Avatar::has(piece.avatar, element))
    }

    /// The counter to the next opponent if it is an option, else whatever does most for its traits.
    fn best(&self, view: &SeatView<'_>, allowed: impl Fn(Element) -> bool) -> Option<Element> {
        let open = |element: Element| allowed(element) && view.pool()[element] > 0;
        let strays = self.policy == Policy::Skilled(Difficulty::Hard);
        let spreads = self.policy == Policy::Wide || self.style == Style::Collector;
        let (traits, rules) = (view.me().traits(), view.rules());
        let untried = |element: Element| spreads && traits.count(element) == 0 && self.preferred.contains(&element);
        let worth = |element: Element| {
            let count = traits.count(element);
            let reaches_tier = rules.trait_tier(count + 1) > rules.trait_tier(count);
            let growing = rules.trait_tier(count) < rules.combat.trait_tiers.len();
            let depth = if spreads { -i32::from(count) } else { i32::from(count) };
            (untried(element), Some(element) == self.counter, reaches_tier, growing, depth)
        };
        let options = self.preferred.iter().rev().copied().chain(self.counter.filter(|_| strays));
        let fallback = || Element::ALL.iter().copied().find(|&element| open(element) && self.policy != Policy::Narrow);
        options.filter(|&element| open(element)).max_by_key(|&element| worth(element)).or_else(fallback)
    }
}
