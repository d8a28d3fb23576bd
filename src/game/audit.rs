//! Checks that a game read from outside is one that play could have reached, so that nothing later can trip on it.

use super::piece::{BENCH, Piece};
use super::{Card, Game, Opponent, Perks, Phase, SEATS, SeatId};
use crate::combat::HexSet;
use crate::rules::augments::OFFERED;
use crate::rules::{Element, Named, Slug};

/// Far beyond any game, and far below any overflow.
const LARGEST: i32 = 10_000_000;
const LAST_ROUND: u32 = 10_000;

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

impl Game {
    /// Names the first inconsistency, if there is one.
    pub fn audit(&self) -> Result<(), String> {
        ensure((1..=LAST_ROUND).contains(&self.round), || format!("round {} is impossible", self.round))?;
        for id in SeatId::all() {
            self.audit_seat(id).map_err(|fault| format!("seat {}: {fault}", id.index() + 1))?;
        }
        for element in Element::all() {
            let pieces = self.seats.iter().flat_map(|seat| &seat.pieces);
            let total =
                pieces.map(|piece| u32::from(piece.tokens[element])).sum::<u32>() + u32::from(self.pool[element]);
            let expected = u32::from(self.rules.pool_tokens(element));
            ensure(total == expected, || {
                format!("the pool does not add up: {total} {} tokens instead of {expected}", element.name())
            })?;
        }
        let living = self.living().count();
        let mut places: Vec<usize> = self.seats.iter().filter_map(|seat| seat.placement.map(usize::from)).collect();
        places.sort_unstable();
        let placed = places.into_iter().eq(living + 1..=SEATS);
        ensure(placed && living != 1 && (living == 0) == (self.phase == Phase::Over), || {
            "the places do not add up".into()
        })?;
        let fought = |seat: SeatId| self.fights.iter().filter(|fight| fight.group_of(seat).is_some()).count();
        let one_each = SeatId::all().all(|seat| fought(seat) == usize::from(self[seat].is_playing()));
        ensure(self.phase != Phase::Combat || one_each, || "the round's fights do not match its players".into())
    }

    fn audit_augments(&self, id: SeatId) -> Result<(), String> {
        let seat = &self[id];
        let keys: Vec<Slug> = seat.augments.iter().chain(&seat.offer).copied().collect();
        for (index, key) in keys.iter().enumerate() {
            self.rules.find_augment(key.as_str()).map_err(|unknown| unknown.to_string())?;
            ensure(!keys[..index].contains(key), || format!("it has the augment \"{key}\" twice"))?;
        }
        let offers_so_far = self.rules.augments.offers.iter().filter(|offer| offer.round <= self.round).count();
        let picks = seat.augments.len() + usize::from(!seat.offer.is_empty());
        ensure(picks <= offers_so_far && seat.offer.len() <= OFFERED, || "it has too many augments".into())?;
        ensure(seat.perks == Perks::of(&self.rules, &seat.augments), || {
            "its perks are not those of its augments".into()
        })?;
        let counters = [seat.free_rerolls.into(), seat.redraws.into(), seat.attunements.len() as i64];
        ensure(counters.iter().all(|count| (0..=100_000).contains(count)), || "its counters are impossible".into())?;
        let is_sound = |card: &Card| {
            card.rare.is_none_or(|rare| {
                (1..=100).contains(&rare.price) && card.element == rare.elements.as_slice().first().copied()
            })
        };
        ensure(seat.shop.iter().flatten().all(is_sound), || "its rare card is impossible".into())
    }

    fn audit_seat(&self, id: SeatId) -> Result<(), String> {
        let seat = &self[id];
        let rules = &self.rules;
        let in_range = |name: &str, value: i32, least: i32| {
            ensure((least..=LARGEST).contains(&value), || format!("{name} {value} is impossible"))
        };
        in_range("gold", seat.gold, 0)?;
        in_range("XP", seat.xp, 0)?;
        in_range("streak", seat.streak, -LARGEST)?;
        in_range("life", seat.life, if seat.is_playing() { 1 } else { -LARGEST })?;
        let counted = seat.deals <= LARGEST as u32 && seat.meetings.iter().all(|&count| u32::from(count) <= self.round);
        ensure(counted && seat.life <= rules.game.starting_life, || "its life or counters are impossible".into())?;
        self.audit_augments(id)?;
        let levels = rules.levels.first_level..=rules.max_level();
        ensure(levels.contains(&seat.level), || format!("level {} is impossible", seat.level))?;

        for (index, piece) in seat.pieces.iter().enumerate() {
            ensure(seat.pieces[..index].iter().all(|other| other.at != piece.at), || {
                format!("two avatars on {}", piece.at)
            })?;
        }
        ensure(seat.pieces.is_sorted_by_key(|piece| piece.at), || "its avatars are out of order".into())?;
        ensure(seat.board().len() <= seat.places() && seat.bench().len() <= BENCH, || "too many avatars".into())?;
        for Piece { at, avatar, paid, tokens } in seat.pieces.iter().chain(&seat.last_sale) {
            ensure(at.is_home(), || format!("an avatar stands on {at}, outside its half"))?;
            ensure(at.hex().is_none_or(|hex| rules.home().contains(hex)), || {
                format!("an avatar stands on the rock on {at}")
            })?;
            in_range("price", *paid, 0)?;
            let most = if avatar.stars() == 1 { 1 } else { 2 * BENCH as u16 };
            let held = |element: Element| if avatar.has(element) { 1..=most } else { 0..=0 };
            let fits = Element::all().all(|element| held(element).contains(&tokens[element]));
            ensure(fits, || format!("the avatar on {at} holds the wrong tokens"))?;
        }
        let hexes: HexSet = seat.last_board.iter().map(|&(hex, _)| hex).collect();
        ensure((hexes & HexSet::HOME).len() == seat.last_board.len(), || "its last board is impossible".into())?;

        let paired = match seat.opponent {
            opponent if rules.is_wild_round(self.round) => opponent == Opponent::Wilds,
            Opponent::Wilds => false,
            Opponent::Player(other) => {
                other != id && self[other].is_playing() && self[other].opponent == Opponent::Player(id)
            }
            Opponent::Ghost(owner) => owner != id && self[owner].is_playing(),
        };
        ensure(paired || !seat.is_playing(), || "its pairing is impossible".into())
    }
}
