//! Checks that a game read from outside is one that play could have reached, so that nothing later can trip on it.

use super::piece::{BENCH, Piece};
use super::{Card, Game, Opponent, Perks, Phase, SEATS, Seat, SeatId};
use crate::combat::HexSet;
use crate::rules::augments::OFFERED;
use crate::rules::{Element, Named, Rules, Slug};

/// These limits are far beyond any game, and far below any overflow.
const LARGEST: i32 = 10_000_000;
const LARGEST_COUNTER: i64 = 100_000;
const LAST_ROUND: u32 = 10_000;
const MOST_TOKENS_OF_AN_ELEMENT: u16 = 2 * BENCH as u16;

/// The arguments after the condition are those of `format!`, and describe the fault.
macro_rules! ensure {
    ($holds:expr, $($fault:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($fault)+));
        }
    };
}

impl Game {
    /// Names the first inconsistency, if there is one.
    pub fn audit(&self) -> Result<(), String> {
        ensure!((1..=LAST_ROUND).contains(&self.round), "round {} is impossible", self.round);
        for id in SeatId::all() {
            self.audit_seat(id).map_err(|fault| format!("seat {}: {fault}", id.index() + 1))?;
        }
        self.audit_pool()?;
        ensure!(self.places_add_up(), "the places do not add up");
        let fights_match = self.phase != Phase::Combat || self.has_one_fight_for_each_player();
        ensure!(fights_match, "the round's fights do not match its players");
        Ok(())
    }

    fn audit_pool(&self) -> Result<(), String> {
        for element in Element::all() {
            let pieces = self.seats.iter().flat_map(|seat| &seat.pieces);
            let held: u32 = pieces.map(|piece| u32::from(piece.tokens[element])).sum();
            let total = held + u32::from(self.pool[element]);
            let expected = u32::from(self.rules.pool_tokens(element));
            let name = element.name();
            ensure!(total == expected, "the pool does not add up: {total} {name} tokens instead of {expected}");
        }
        Ok(())
    }

    /// The places are given from the last upwards, and the last seat alive gets the first as the game ends.
    fn places_add_up(&self) -> bool {
        let living = self.living().count();
        let mut places: Vec<usize> = self.seats.iter().filter_map(|seat| seat.placement.map(usize::from)).collect();
        places.sort_unstable();
        let fits_phase = if self.phase == Phase::Over { living == 0 } else { living > 1 };
        fits_phase && places.into_iter().eq(living + 1..=SEATS)
    }

    fn has_one_fight_for_each_player(&self) -> bool {
        let fights_of = |seat: SeatId| self.fights.iter().filter(|fight| fight.group_of(seat).is_some()).count();
        SeatId::all().all(|seat| fights_of(seat) == usize::from(self[seat].is_playing()))
    }

    fn audit_seat(&self, id: SeatId) -> Result<(), String> {
        let seat = &self[id];
        self.audit_numbers(seat)?;
        self.audit_augments(seat)?;
        ensure!(seat.shop.iter().flatten().all(is_possible_card), "its rare card is impossible");
        let levels = self.rules.levels.first_level..=self.rules.max_level();
        ensure!(levels.contains(&seat.level), "level {} is impossible", seat.level);
        audit_pieces(&self.rules, seat)?;
        let last_hexes: HexSet = seat.last_board.iter().map(|&(hex, _)| hex).collect();
        ensure!((last_hexes & HexSet::HOME).len() == seat.last_board.len(), "its last board is impossible");
        ensure!(!seat.is_playing() || self.has_possible_opponent(id), "its pairing is impossible");
        Ok(())
    }

    fn audit_numbers(&self, seat: &Seat) -> Result<(), String> {
        audit_number("gold", seat.gold, 0)?;
        audit_number("XP", seat.xp, 0)?;
        audit_number("streak", seat.streak, -LARGEST)?;
        audit_number("life", seat.life, if seat.is_playing() { 1 } else { -LARGEST })?;
        let are_possible = seat.life <= self.rules.game.starting_life
            && seat.deals <= LARGEST as u32
            && seat.meetings.iter().all(|&count| u32::from(count) <= self.round);
        ensure!(are_possible, "its life or counters are impossible");
        Ok(())
    }

    fn audit_augments(&self, seat: &Seat) -> Result<(), String> {
        let keys: Vec<Slug> = seat.augments.iter().chain(&seat.offer).copied().collect();
        for (index, key) in keys.iter().enumerate() {
            self.rules.find_augment(key.as_str()).map_err(|unknown| unknown.to_string())?;
            ensure!(!keys[..index].contains(key), "it has the augment \"{key}\" twice");
        }
        let offers_so_far = self.rules.augments.offers.iter().filter(|offer| offer.round <= self.round).count();
        let picks = seat.augments.len() + usize::from(!seat.offer.is_empty());
        ensure!(picks <= offers_so_far && seat.offer.len() <= OFFERED, "it has too many augments");
        ensure!(seat.perks == Perks::of(&self.rules, &seat.augments), "its perks are not those of its augments");
        let counters = [seat.free_rerolls.into(), seat.redraws.into(), seat.attunements.len() as i64];
        ensure!(counters.iter().all(|count| (0..=LARGEST_COUNTER).contains(count)), "its counters are impossible");
        Ok(())
    }

    fn has_possible_opponent(&self, id: SeatId) -> bool {
        let opponent = self[id].opponent;
        if self.rules.is_wild_round(self.round) {
            return opponent == Opponent::Wilds;
        }
        let is_rival = |other: SeatId| other != id && self[other].is_playing();
        match opponent {
            Opponent::Wilds => false,
            Opponent::Player(other) => is_rival(other) && self[other].opponent == Opponent::Player(id),
            Opponent::Ghost(owner) => is_rival(owner),
        }
    }
}

fn audit_number(name: &str, value: i32, least: i32) -> Result<(), String> {
    ensure!((least..=LARGEST).contains(&value), "{name} {value} is impossible");
    Ok(())
}

fn is_possible_card(card: &Card) -> bool {
    let Some(rare) = card.rare else { return true };
    (1..=100).contains(&rare.price) && card.element == rare.elements.as_slice().first().copied()
}

fn audit_pieces(rules: &Rules, seat: &Seat) -> Result<(), String> {
    for (index, piece) in seat.pieces.iter().enumerate() {
        ensure!(seat.pieces[..index].iter().all(|other| other.at != piece.at), "two avatars on {}", piece.at);
    }
    ensure!(seat.pieces.is_sorted_by_key(|piece| piece.at), "its avatars are out of order");
    ensure!(seat.board().len() <= seat.places() && seat.bench().len() <= BENCH, "too many avatars");
    for piece in seat.pieces.iter().chain(&seat.last_sale) {
        let at = piece.at;
        ensure!(at.is_home(), "an avatar stands on {at}, outside its half");
        ensure!(!at.is_rock(rules), "an avatar stands on the rock on {at}");
        audit_number("price", piece.paid, 0)?;
        ensure!(has_possible_tokens(piece), "the avatar on {at} holds the wrong tokens");
    }
    Ok(())
}

/// A piece holds tokens of each of its elements, and of no other.
fn has_possible_tokens(piece: &Piece) -> bool {
    let most = if piece.avatar.stars() == 1 { 1 } else { MOST_TOKENS_OF_AN_ELEMENT };
    let possible = |element: Element| if piece.avatar.has(element) { 1..=most } else { 0..=0 };
    Element::all().all(|element| possible(element).contains(&piece.tokens[element]))
}
