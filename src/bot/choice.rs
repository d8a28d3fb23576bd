//! A bot's taste: which role its squad lacks, and which element it gives an avatar.

use arrayvec::ArrayVec;
use enum_map::EnumMap;

use super::foresight::{ROUT, Sparring};
use super::{Bot, Policy};
use crate::game::{Lineup, Piece, SeatView};
use crate::rules::{Avatar, Dice, Element, MAX_STARS, Role, Style};

/// The elements that a bot feeds its upgrades from. Any further favourite waits for a third star, which needs no food.
const CORE: usize = 3;
const WIDE: usize = 5;

pub(super) struct Taste {
    policy: Policy,
    style: Style,
    /// The elements that it would use, the best liked first.
    preferred: ArrayVec<Element, 6>,
    /// What beats the most common main element of the next opponent.
    counter: Option<Element>,
    sparring: Option<Sparring>,
}

impl Taste {
    pub fn new(bot: &Bot, view: &SeatView<'_>, dice: &mut Dice) -> Self {
        let (rules, mut preferred) = (view.rules(), ArrayVec::from(bot.likes));
        if let Policy::Mono(element) = bot.policy {
            preferred.sort_by_key(|&liked| liked != element);
        }
        preferred.truncate(match bot.policy {
            Policy::Narrow | Policy::Mono(_) => CORE,
            Policy::Wide => WIDE,
            _ => rules.bots.styles[bot.style].favourites,
        });
        let counter = view.commonest_enemy_element().map(|element| rules.counter_to(element));
        let sparring = Sparring::new(view, rules.bots.difficulties[bot.policy.difficulty()].estimates, dice);
        Self { policy: bot.policy, style: bot.style, preferred, counter, sparring }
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
    pub fn would_field(&self, main: Element) -> bool {
        match self.policy {
            Policy::Mono(element) => main == element,
            _ => self.preferred.contains(&main) || self.sparring.is_some(),
        }
    }

    /// The main element for a new member of the squad.
    pub fn main_element(&self, view: &SeatView<'_>, role: Role) -> Option<Element> {
        if let Policy::Mono(element) = self.policy {
            return Some(element);
        }
        let hex = view.me().sensible_hex(role)?;
        self.best(view, 1, |element| {
            Some(view.me().lineup().into_iter().chain([(hex, Avatar::new(role, element).into())]).collect())
        })
    }

    /// The element to add to a piece on the board.
    pub fn added_element(&self, view: &SeatView<'_>, piece: &Piece) -> Option<Element> {
        let board = |element: Element| {
            let after = piece.avatar.upgraded(element)?.into();
            Some(
                view.me()
                    .lineup()
                    .into_iter()
                    .map(|unit| if Some(unit.0) == piece.at.hex() { (unit.0, after) } else { unit })
                    .collect(),
            )
        };
        // With its own elements gone from the pool, any star is better than none, unless it has vowed otherwise.
        let stocked = || Element::all().find(|&element| view.pool()[element] > 0 && !piece.avatar.has(element));
        self.best(view, piece.avatar.stars() + 1, board).or_else(|| stocked().filter(|_| self.policy != Policy::Narrow))
    }

    /// The element for an avatar's `star`-th star. `board` gives the squad with it, or none if it is no option.
    fn best(&self, view: &SeatView<'_>, star: usize, board: impl Fn(Element) -> Option<Lineup>) -> Option<Element> {
        let (traits, rules) = (view.me().traits(), view.rules());
        let counter_picks = self.style == Style::Counter && star == 1;
        let usual = if star == MAX_STARS || counter_picks { &self.preferred[..] } else { &self.preferred[..CORE] };
        let options = usual.iter().rev().copied().chain(self.counter.filter(|_| self.sparring.is_some()));
        let options =
            options.filter(|&element| view.pool()[element] > 0).filter_map(|element| Some((element, board(element)?)));
        let Some(sparring) = &self.sparring else {
            let worth = |&(element, _): &(Element, Lineup)| {
                let (count, tier) = (traits.count(element), traits.tier(rules, element));
                let collects = (self.policy == Policy::Wide || self.style == Style::Collector) && star == MAX_STARS;
                let missing = collects && count < rules.combat.combination_avatars;
                let growing = tier < rules.combat.trait_tiers.len();
                (missing, Some(element) == self.counter, rules.trait_tier(count + 1) > tier, growing, count)
            };
            return options.max_by_key(worth).map(|(element, _)| element);
        };
        // The estimate sees one fight. It does not see that a stray element thins the shop, and needs food later.
        // Only a main element counters, and for that the counter is taken unless it is clearly worse.
        let price = |element: Element| {
            let stray = !usual.contains(&element);
            let burdens = match star == 1 && Some(element) == self.counter {
                true => -1,
                false => i64::from(stray && !view.me().unlocked[element]) + i64::from(stray && star < MAX_STARS),
            };
            burdens * ROUT * i64::from(rules.bots.stray_share) / 100
        };
        options
            .max_by_key(|(element, board)| sparring.weigh(rules, board) - price(*element))
            .map(|(element, _)| element)
    }
}
