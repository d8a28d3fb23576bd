//! The board: 7 columns by 8 rows of hexes, which fit one `u64`. Even rows sit half a hex to the right.

use std::fmt;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::{Rules, UnknownName};

pub const COLUMNS: u8 = 7;
pub const ROWS: u8 = 8;
/// The middle of the board, as [`Hex::across`] counts.
pub const MIDDLE_ACROSS: u8 = 7;
const HEXES: u8 = COLUMNS * ROWS;
/// The distance between opposite corners.
const DIAMETER: usize = 10;

const BOARD: u64 = (1 << HEXES) - 1;
/// Dividing by a run of n ones leaves every nth bit set.
const COLUMN_A: u64 = BOARD / 0x7f;
const COLUMN_G: u64 = COLUMN_A << 6;
const EVEN_ROWS: u64 = (BOARD / 0x3fff) * (0x7f << 7);

/// For each hex and radius, the hexes within it. The sizes are powers of two, so a mask replaces each bounds check.
static DISCS: [[HexSet; 16]; 64] = {
    let mut discs = [[HexSet::EMPTY; 16]; 64];
    let mut hex = 0;
    while hex < HEXES as usize {
        let mut disc = HexSet(1 << hex);
        let mut radius = 0;
        while radius < 16 {
            discs[hex][radius] = disc;
            disc = disc.grown();
            radius += 1;
        }
        hex += 1;
    }
    discs
};

/// A hex, written `a1` to `g8`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hex(u8);

impl Hex {
    /// `a1`.
    pub const CORNER: Self = Self(0);

    /// Column and row count from 0.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < COLUMNS && row < ROWS { Some(Self(row * COLUMNS + column)) } else { None }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        HexSet::ALL.iter()
    }

    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    pub const fn column(self) -> u8 {
        self.0 % COLUMNS
    }

    pub const fn row(self) -> u8 {
        self.0 / COLUMNS
    }

    /// Its place across the board, in half hexes.
    pub const fn across(self) -> u8 {
        self.column() * 2 + self.row() % 2
    }

    /// The same hex as seen from the other end: a half turn, which keeps every distance.
    pub const fn turned(self) -> Self {
        Self(HEXES - 1 - self.0)
    }

    pub const fn turned_if(self, turn: bool) -> Self {
        if turn { self.turned() } else { self }
    }

    /// The hexes within `radius`, this one included.
    #[inline]
    pub fn within(self, radius: u8) -> HexSet {
        DISCS[self.index()][usize::from(radius & 15)]
    }

    #[inline]
    pub fn neighbours(self) -> HexSet {
        self.within(1).without(self)
    }

    pub fn distance(self, other: Self) -> u8 {
        let rows = self.row().abs_diff(other.row());
        let halves = self.across().abs_diff(other.across());
        // Each step to another row also moves half a hex across.
        rows + halves.saturating_sub(rows) / 2
    }

    /// The members of `candidates` that are nearest to this hex. The hex itself counts as one of its neighbours.
    #[inline]
    pub fn nearest(self, candidates: HexSet) -> HexSet {
        // Counting needs no branch, so it is quicker than stopping at the first disc that is large enough.
        let discs = &DISCS[self.index()][1..=DIAMETER];
        let too_small = discs.iter().filter(|disc| !disc.meets(candidates)).count();
        discs.get(too_small).map_or(HexSet::EMPTY, |&disc| disc & candidates)
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", char::from(b'a' + self.column()), self.row() + 1)
    }
}

impl fmt::Debug for Hex {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl FromStr for Hex {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        let name = word.trim().to_ascii_lowercase();
        let suggestion = match *name.as_bytes() {
            [letter @ b'a'..=b'g', digit @ b'1'..=b'8'] => return Ok(Self((digit - b'1') * COLUMNS + (letter - b'a'))),
            // Off the board, or the wrong way round.
            [letter @ b'a'..=b'z', digit @ b'0'..=b'9'] | [digit @ b'0'..=b'9', letter @ b'a'..=b'z'] => {
                format!("{}{}", char::from(letter.min(b'g')), char::from(digit.clamp(b'1', b'8')))
            }
            _ => "d4".to_owned(),
        };
        Err(UnknownName::among("hex", word, [suggestion.as_str()]))
    }
}

crate::rules::stored_as_text!(Hex);

/// The way that a group looks along the board. Ties break relative to it, so both ends play alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Facing {
    Up,
    Down,
}

impl Facing {
    #[inline]
    pub fn opposite(self) -> Self {
        if self == Self::Up { Self::Down } else { Self::Up }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct HexSet(u64);

impl HexSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(BOARD);
    /// Rows 1 to 4, where a player arranges.
    pub const HOME: Self = Self((1 << (HEXES / 2)) - 1);

    #[inline]
    pub const fn of(hex: Hex) -> Self {
        Self(1 << hex.index())
    }

    /// From one bit for each hex of the home half, as the rules keep them.
    #[inline]
    pub const fn of_home_bits(bits: u32) -> Self {
        Self(bits as u64 & Self::HOME.0)
    }

    /// The same hexes as seen from the other end.
    #[inline]
    pub const fn turned(self) -> Self {
        Self(self.0.reverse_bits() >> (u64::BITS - HEXES as u32))
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub const fn contains(self, hex: Hex) -> bool {
        self.0 >> hex.index() & 1 != 0
    }

    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn with(self, hex: Hex) -> Self {
        Self(self.0 | Self::of(hex).0)
    }

    #[inline]
    pub const fn without(self, hex: Hex) -> Self {
        Self(self.0 & !Self::of(hex).0)
    }

    /// These hexes and their neighbours.
    #[inline]
    pub const fn grown(self) -> Self {
        let left = (self.0 & !COLUMN_A) >> 1;
        let right = (self.0 & !COLUMN_G) << 1;
        // In the rows above and below, a hex touches its own column and the one to which its row is shifted.
        let slanted = self.0 | (left & !EVEN_ROWS) | (right & EVEN_ROWS);
        Self((self.0 | left | right | slanted << COLUMNS | slanted >> COLUMNS) & BOARD)
    }

    /// The hexes within `radius` of any of these.
    #[inline]
    pub fn grown_by(self, radius: u8) -> Self {
        (0..radius).fold(self, |set, _| set.grown())
    }

    /// The member furthest back, and there furthest left, for one who faces this way.
    #[inline]
    pub fn rearmost(self, facing: Facing) -> Option<Hex> {
        let index = select_unpredictable(facing == Facing::Up, self.0.trailing_zeros(), (self.0 | 1).ilog2());
        (!self.is_empty()).then_some(Hex(index as u8))
    }

    /// The member furthest ahead, and there furthest right.
    #[inline]
    pub fn foremost(self, facing: Facing) -> Option<Hex> {
        self.rearmost(facing.opposite())
    }

    /// The members from back to front.
    #[inline]
    pub fn seen_from(mut self, facing: Facing) -> impl Iterator<Item = Hex> + Clone {
        std::iter::from_fn(move || {
            let hex = self.rearmost(facing)?;
            self = self.without(hex);
            Some(hex)
        })
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Hex> + Clone {
        self.seen_from(Facing::Up)
    }
}

impl BitAnd for HexSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for HexSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for HexSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for HexSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Hex> for HexSet {
    fn from_iter<I: IntoIterator<Item = Hex>>(hexes: I) -> Self {
        hexes.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl Rules {
    /// The hexes that nobody can enter, on both halves.
    #[inline]
    pub fn rocks(&self) -> HexSet {
        let home = HexSet::of_home_bits(self.rock_bits());
        home | home.turned()
    }

    /// The hexes on which a player may stand an avatar.
    #[inline]
    pub fn home(&self) -> HexSet {
        HexSet::HOME - HexSet::of_home_bits(self.rock_bits())
    }
}
