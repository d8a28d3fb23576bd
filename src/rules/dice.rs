//! Dice that give the same results on every machine and in every version.
//!
//! Only raw ChaCha words come from a crate: ranges and shuffles are ours, because `rand` may change its own.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// What a stream is for. Streams never share words, so one player's rerolls cannot change another's dice.
#[derive(Debug, Clone, Copy)]
pub enum Purpose {
    Seating = 1,
    Pairing = 2,
    Shop = 3,
    FightSeed = 4,
    Fight = 5,
    Ranking = 6,
    Bot = 7,
    Search = 8,
    Twist = 9,
    Augments = 10,
    Boss = 11,
    RareCard = 12,
}

#[derive(Debug, Clone)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The stream for a seed and purpose at a point of the game: a round, a seat and a count within the round.
    pub fn new(seed: u64, purpose: Purpose, [round, seat, count]: [u32; 3]) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        for (bytes, word) in key[8..].chunks_exact_mut(4).zip([purpose as u32, round, seat, count]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        RandomWord(self.word()).below(bound as u32) as usize
    }

    pub fn chance(&mut self, percent: i32) -> bool {
        (self.below(100) as i32) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// An index of `weights`, each as likely as its weight. None if they are all 0.
    pub fn weighted(&mut self, weights: &[usize]) -> Option<usize> {
        let ticket = self.below(weights.iter().sum());
        owner_of_ticket(weights.iter().copied().enumerate(), ticket)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // For a list of up to 256 items, six draws use at most 48 of a word's bits.
        const DRAWS_PER_WORD: usize = 6;
        let mut word = RandomWord(0);
        for (draw, last) in (1..items.len()).rev().enumerate() {
            if draw % DRAWS_PER_WORD == 0 {
                word = RandomWord(self.word());
            }
            items.swap(last, word.below(last as u32 + 1) as usize);
        }
    }
}

/// Who wins a raffle. Each entry holds so many tickets, numbered in turn from 0. None if `ticket` is beyond them all.
pub fn owner_of_ticket<T>(entries: impl IntoIterator<Item = (T, usize)>, ticket: usize) -> Option<T> {
    let mut counted = 0;
    for (owner, tickets) in entries {
        counted += tickets;
        if ticket < counted {
            return Some(owner);
        }
    }
    None
}

/// 64 random bits, from which several dice are rolled. The word is read as a fraction: multiplied by a die's sides, its
/// whole part is the roll and the rest is kept for the next die. Any outcome's chance is off by less than the product
/// of the dice's sides over 2^64, which is negligible for the few dice of an attack.
#[derive(Debug, Clone, Copy)]
pub struct RandomWord(pub u64);

impl RandomWord {
    /// A word that looks random however alike the seeds are: the finaliser of SplitMix64.
    pub fn scrambled(seed: u64) -> Self {
        let mut word = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(word ^ word >> 31)
    }

    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        let product = u128::from(self.0) * u128::from(bound);
        self.0 = product as u64;
        (product >> 64) as u32
    }

    /// A roll from 1 to `sides`.
    #[inline]
    pub fn die(&mut self, sides: u8) -> u8 {
        self.below(sides.into()) as u8 + 1
    }
}
