//! Counts the keys of whole games. `cargo test key_count -- --nocapture` prints the figures.
//!
//! Two players make the same moves in the same game. One uses the shortcuts `0`, `9` and `Y`. The other takes the
//! fewest keys that the cards' digits, `X` and `U` allow, as somebody who knows the interface well would.

use super::player::{PLAIN, Player};
use crate::game::{Card, Piece, Place, Seat, SeatId, SeatView};
use crate::rules::{Difficulty, Element, Role, Rules};
use crate::table::{Clock, GameOptions, Person, Table};
use crate::ui::shortcuts::{self, Attention, Feeding};

const ELEMENTS: [Element; 3] = [Element::Earth, Element::Fire, Element::Wind];
const GAMES: u64 = 8;
/// With less gold, the player does not reroll.
const REROLL_FROM: i32 = 5;

/// A player who rolls down does so in one round out of so many, from the second of those on.
const SAVING_ROUNDS: u32 = 3;

/// What a player does with gold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Habit {
    /// Buys what the shop offers in every round, and levels with the rest.
    Levelling,
    /// Saves for some rounds, and then rerolls for upgrades until the gold is gone.
    RollingDown,
}

/// The keys of one round.
#[derive(Default, Clone, Copy)]
struct Count {
    short: usize,
    long: usize,
    rerolls: usize,
    upgrades: usize,
}

struct Pair {
    short: Player,
    long: Player,
    habit: Habit,
    count: Count,
}

fn digit(element: Element) -> usize {
    element as usize + 1
}

fn keys_in(script: &str) -> usize {
    script.replace("<Enter>", "e").replace("<Space>", "s").len()
}

fn purchase(card: Card, slot: usize, element: Element) -> String {
    if card.element.is_some() { slot.to_string() } else { format!("{slot}{}", digit(element)) }
}

impl Pair {
    fn new(seed: u64, habit: Habit) -> Self {
        let options = GameOptions::new(Difficulty::Normal, Clock::Off);
        let mut table = Table::new(Rules::shipped(), seed, options, vec![(Default::default(), Person::new(None))]);
        table.let_bots_plan();
        Self { short: Player::at(&table, PLAIN), long: Player::at(&table, PLAIN), habit, count: Count::default() }
    }

    fn press(&mut self, short: &str, long: &str) {
        self.short.keys(short);
        self.long.keys(long);
        self.count.short += keys_in(short);
        self.count.long += keys_in(long);
    }

    fn press_both(&mut self, keys: &str) {
        self.press(keys, keys);
    }

    fn upgrade(&mut self, piece: &Piece) {
        let element = digit(ELEMENTS.into_iter().find(|&element| !piece.avatar.has(element)).unwrap());
        if !self.long.keys("u").screen().contains(&format!(" on {} ", piece.at)) {
            // This look is free, and only the way to the avatar counts.
            self.long.keys("<Esc>");
            self.press("", &format!("g{}", piece.at));
            self.long.keys("u");
        }
        self.count.long += 1;
        let confirmations = if self.long.screen().contains("Consume") { 2 } else { 1 };
        let opening = if self.short.screen().contains("Add an element") { "" } else { "y" };
        self.press(&format!("{opening}{element}"), &format!("{element}{}", "<Enter>".repeat(confirmations)));
        self.count.upgrades += 1;
    }

    /// Takes one step of planning, and says whether there was one to take.
    fn step(&mut self, view: &SeatView<'_>) -> bool {
        let me = view.me();
        let rules = view.rules();
        let attention = Attention { place: Place::Bench(0), is_deliberate: false };
        let wanted_level = (4 + view.round() as usize / 4).min(rules.max_level());
        let is_levelling = self.habit == Habit::Levelling && me.level < wanted_level;
        let is_saving = self.habit == Habit::RollingDown
            && view.round() > SAVING_ROUNDS
            && !view.round().is_multiple_of(SAVING_ROUNDS);
        if let Some(piece) = shortcuts::fielded_and_fed(view, attention) {
            self.upgrade(piece);
        } else if me.next_to_field(rules, me.board().is_empty()).is_some() {
            self.press_both("a");
        } else if me.has_board_room() && !me.bench().is_empty() {
            // It is of a new element, which A does not field. The cursor is on it since its purchase.
            self.press_both("w");
        } else if let Some(keys) = recruit(rules, me).filter(|_| me.has_board_room()) {
            self.press_both(&keys);
        } else if is_saving {
            return false;
        } else if let Some(feeding) = Feeding::of_avatar_being_built(view, attention) {
            let each = feeding.cards.iter().map(|&(slot, element)| purchase(me.shop[slot - 1].unwrap(), slot, element));
            self.press("0", &each.collect::<String>());
        } else if is_levelling && me.affords_next_level(rules) {
            self.press("9", &"x".repeat(me.purchases_to_level_up(rules).unwrap() as usize));
        } else if is_levelling && me.gold >= me.xp_price(rules) {
            self.press_both("x");
        } else if !is_levelling
            && me.gold >= REROLL_FROM
            && me.board().iter().any(|piece| view.missing_copies(piece) > 0)
        {
            self.press_both("d");
            self.count.rerolls += 1;
        } else {
            return false;
        }
        true
    }
}

/// The keys that buy a tank or an archer for an empty place.
fn recruit(rules: &Rules, me: &Seat) -> Option<String> {
    (1..).zip(me.shop).find_map(|(slot, card)| {
        let card = card.filter(|&card| me.card_price(rules, card) <= me.gold)?;
        let element = if card.role == Role::Archer { Element::Fire } else { Element::Earth };
        let is_wanted = card.element.is_none_or(|own| own == element) && me.free_bench().is_some();
        is_wanted.then(|| purchase(card, slot, element))
    })
}

fn play(seed: u64, habit: Habit) -> Vec<Count> {
    let seat = SeatId::wrapping(seed);
    let mut pair = Pair::new(seed, habit);
    let mut rounds = Vec::new();
    loop {
        let table = pair.short.table();
        assert_eq!(table.game(), pair.long.table().game(), "both must play the same game");
        if !table.game()[seat].is_playing() {
            return rounds;
        }
        assert!(pair.count.long < 500, "the player is stuck in\n{}", pair.short.screen());
        if !pair.step(&table.view(seat)) {
            pair.press_both("<Space><Enter>");
            rounds.push(std::mem::take(&mut pair.count));
        }
    }
}

/// The least, the median and the most.
fn spread(values: impl Iterator<Item = usize>) -> [usize; 3] {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    [0, values.len() / 2, values.len().saturating_sub(1)].map(|index| values.get(index).copied().unwrap_or(0))
}

/// Prints a habit's figures. Returns the keys of its longest round with rerolls and upgrades, and of its mean game.
fn measure(habit: Habit) -> (usize, usize) {
    let games: Vec<Vec<Count>> = (1..=GAMES).map(|seed| play(seed, habit)).collect();
    let rounds = || games.iter().flatten();
    let busy = || rounds().filter(|round| round.rerolls > 0 && round.upgrades > 0);
    let short: usize = rounds().map(|round| round.short).sum();
    let long: usize = rounds().map(|round| round.long).sum();
    let [_, _, most] = spread(busy().map(|round| round.short));
    println!("{habit:?}. A game: {} keys, or {} without shortcuts.", short / games.len(), long / games.len());
    println!(
        "A round (least, median, most): {:?}, or {:?}.",
        spread(rounds().map(|round| round.short)),
        spread(rounds().map(|round| round.long))
    );
    println!(
        "With rerolls and upgrades, {} rounds: {:?}, or {:?}.",
        busy().count(),
        spread(busy().map(|round| round.short)),
        spread(busy().map(|round| round.long))
    );
    (most, short / games.len())
}

#[test]
fn the_keys_for_chores_keep_rounds_short() {
    // Each limit is half of the keys that a game with that habit takes in the first release.
    for (habit, limit) in [(Habit::Levelling, 104), (Habit::RollingDown, 81)] {
        let (longest_round, game) = measure(habit);
        assert!(longest_round <= 20 && game <= limit, "{habit:?}: {longest_round} keys in a round, {game} in a game");
    }
}
