//! What one player has.

use arrayvec::ArrayVec;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::is_default;
use super::pairing::Opponent;
use super::perks::Perks;
use super::piece::{BENCH, Lineup, Piece, Place};
use super::result::RoundResult;
use super::seat_id::SEATS;
use super::shop::{CARDS, Card};
use crate::combat::{Hex, HexSet, MIDDLE_ACROSS, Traits};
use crate::rules::{Avatar, Element, Gold, LARGEST_SQUAD, Role, RuleSet, Rules, Slug};

/// How many boards a seat keeps from before its last fight.
const EARLIER_BOARDS: usize = 7;

/// An upgrade as the seat's history keeps it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastUpgrade {
    pub round: u32,
    pub before: Avatar,
    pub added: Element,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub life: i32,
    pub gold: Gold,
    pub level: usize,
    pub xp: i32,
    /// Wins in a row, or losses if negative.
    pub streak: i32,
    /// 1 to 8, once its game is over.
    pub placement: Option<u8>,
    pub unlocked: EnumMap<Element, bool>,
    /// Bench first, each part in the order of its places.
    pub pieces: ArrayVec<Piece, { BENCH + LARGEST_SQUAD }>,
    pub shop: [Option<Card>; CARDS],
    pub frozen: bool,
    /// Shops dealt this round. The next deal's dice follow from it.
    pub deals: u32,
    pub last_sale: Option<Piece>,
    /// Whom it fights this round.
    pub opponent: Opponent,
    /// How often it has met each seat. Its own entry counts ghosts.
    pub meetings: [u16; SEATS],
    /// Its board as it last fought.
    pub last_board: Lineup,
    /// Its boards in the rounds before that one, the oldest first.
    pub earlier_boards: Vec<Lineup>,
    /// The avatars that left the bench by themselves for the last fight.
    #[serde(rename = "drafted")]
    pub auto_fielded: Lineup,
    pub last_result: Option<RoundResult>,
    pub upgrades: Vec<PastUpgrade>,
    /// In the order in which it chose them. They are public.
    #[serde(default, skip_serializing_if = "is_default")]
    pub augments: Vec<Slug>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub perks: Perks,
    /// The augments that it has yet to choose among in this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offer: Vec<Slug>,
    /// How often it has asked for another offer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub redraws: u32,
    /// The free rerolls that it has left in this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub free_rerolls: i32,
    /// The round of each time that it has attuned an avatar.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attunements: Vec<u32>,
}

impl Seat {
    pub fn new(rules: &RuleSet) -> Self {
        Self {
            life: rules.game.starting_life,
            gold: rules.economy.starting_gold,
            level: rules.levels.first_level,
            xp: 0,
            streak: 0,
            placement: None,
            unlocked: EnumMap::default(),
            pieces: ArrayVec::new(),
            shop: [None; CARDS],
            frozen: false,
            deals: 0,
            last_sale: None,
            opponent: Opponent::Wilds,
            meetings: [0; SEATS],
            last_board: Lineup::new(),
            earlier_boards: Vec::new(),
            auto_fielded: Lineup::new(),
            last_result: None,
            upgrades: Vec::new(),
            augments: Vec::new(),
            perks: Perks::default(),
            offer: Vec::new(),
            redraws: 0,
            free_rerolls: 0,
            attunements: Vec::new(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.placement.is_none()
    }

    pub fn at(&self, place: Place) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.at == place)
    }

    pub fn bench(&self) -> &[Piece] {
        &self.pieces[..self.pieces.partition_point(|piece| !piece.at.is_board())]
    }

    pub fn board(&self) -> &[Piece] {
        &self.pieces[self.bench().len()..]
    }

    pub fn lineup(&self) -> Lineup {
        self.board().iter().filter_map(|piece| Some((piece.at.hex()?, piece.avatar.into()))).collect()
    }

    pub fn traits(&self) -> Traits {
        Traits::of(self.board().iter().map(|piece| piece.avatar))
    }

    pub fn unlocked_count(&self) -> usize {
        self.unlocked.values().filter(|&&unlocked| unlocked).count()
    }

    pub fn has_board_room(&self) -> bool {
        self.board().len() < self.places()
    }

    pub fn free_bench(&self) -> Option<Place> {
        // The bench is in order, so the first gap is where the pieces stop matching the places one for one.
        let filled = self.bench().iter().zip(Place::bench()).take_while(|&(piece, place)| piece.at == place).count();
        Place::bench().nth(filled)
    }

    /// A free hex that suits a role: tanks in front, healers behind them and archers behind those, from the middle out.
    pub fn sensible_hex(&self, rules: &Rules, role: Role) -> Option<Hex> {
        // In half hexes across the board.
        const COST_OF_A_ROW: u8 = 5;
        let row = match role {
            Role::Tank => 3,
            Role::Healer => 2,
            Role::Archer => 1,
        };
        let taken: HexSet = self.board().iter().filter_map(|piece| piece.at.hex()).collect();
        let distance_from_ideal =
            |hex: &Hex| hex.row().abs_diff(row) * COST_OF_A_ROW + hex.across().abs_diff(MIDDLE_ACROSS);
        (rules.home() - taken).iter().min_by_key(distance_from_ideal)
    }

    /// The bench avatar that would next fill a free squad place, and where: the strongest that unlocks nothing new,
    /// unless `may_unlock`.
    pub fn next_to_field(&self, rules: &Rules, may_unlock: bool) -> Option<(Place, Hex)> {
        let is_allowed = |piece: &&Piece| may_unlock || piece.avatar.elements().all(|element| self.unlocked[element]);
        let piece = self.bench().iter().rev().filter(is_allowed).max_by_key(|piece| piece.avatar.stars())?;
        self.has_board_room().then_some((piece.at, self.sensible_hex(rules, piece.avatar.role)?))
    }

    /// Makes its board public, as a fight does.
    pub(super) fn show_board(&mut self) {
        if !self.last_board.is_empty() {
            self.earlier_boards.push(self.last_board.clone());
        }
        if self.earlier_boards.len() > EARLIER_BOARDS {
            self.earlier_boards.remove(0);
        }
        self.last_board = self.lineup();
    }

    pub(super) fn take(&mut self, place: Place) -> Option<Piece> {
        let index = self.pieces.iter().position(|piece| piece.at == place)?;
        Some(self.pieces.remove(index))
    }

    /// Puts a piece on a free place. On the board it unlocks its elements.
    pub(super) fn put(&mut self, piece: Piece, at: Place) {
        self.pieces.insert(self.pieces.partition_point(|other| other.at < at), Piece { at, ..piece });
        if at.is_board() {
            for element in piece.avatar.elements() {
                self.unlocked[element] = true;
            }
        }
    }

    /// Puts a changed piece in the place of what it was.
    pub(super) fn replace(&mut self, changed: Piece) {
        self.take(changed.at);
        self.put(changed, changed.at);
    }

    /// Moves a piece, swapping it with any that is in the way.
    pub(super) fn move_piece(&mut self, from: Place, to: Place) {
        let moved = self.take(from);
        if let Some(displaced) = self.take(to) {
            self.put(displaced, from);
        }
        if let Some(moved) = moved {
            self.put(moved, to);
        }
    }

    pub(super) fn gain_xp(&mut self, rules: &RuleSet, xp: i32) {
        self.xp += xp;
        while let Some(needed) = rules.xp_to_next(self.level) {
            if self.xp < needed {
                return;
            }
            self.xp -= needed;
            self.level += 1;
        }
        self.xp = 0;
    }
}
