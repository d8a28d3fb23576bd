//! A challenge: a finished solo game as a short code, by which somebody else can play the same game.

use std::fmt;
use std::sync::{Arc, LazyLock};

use data_encoding::{Encoding, Specification};
use serde::{Deserialize, Serialize};

use super::ranks::RIVALS;
use crate::bot::BOT_REVISION;
use crate::game::{SEATS, SeatId};
use crate::rules::{Checksum, Difficulty, GameMode, Named, Rules};
use crate::table::{ENGINE_REVISION, SendersGame, Table};

const VERSION: u8 = 1;
/// A code tells of so many rounds at most.
const MOST_ROUNDS: usize = 60;
/// Text that is longer than this is no code, however it is spaced.
pub const LONGEST_TEXT: usize = 1000;
const TAG_BYTES: usize = 3;

/// Crockford's base 32: either case, and letters that look like digits count as those.
static LETTERS: LazyLock<Encoding> = LazyLock::new(|| {
    let mut specification = Specification::new();
    specification.symbols = "0123456789ABCDEFGHJKMNPQRSTVWXYZ".into();
    specification.translate.from = "abcdefghjkmnpqrstvwxyzOoIiLl".into();
    specification.translate.to = "ABCDEFGHJKMNPQRSTVWXYZ001111".into();
    specification.ignore = "- \t\r\n`".into();
    specification.encoding().expect("32 different symbols")
});

#[derive(Debug, Clone, PartialEq)]
pub struct Challenge {
    pub seed: u64,
    /// With the game's twist.
    pub rules: Arc<Rules>,
    /// In the seats after the player's.
    pub bots: Vec<Difficulty>,
    pub sender: SendersGame,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BadChallenge {
    #[error("that challenge code is mistyped or cut short")]
    Mistyped,
    #[error("that challenge is from other rules or another version of Elements, so the game would not be the same")]
    OtherRules,
}

/// What a code holds between its version and its closing tag. The order of these fields never changes.
#[derive(Serialize, Deserialize)]
struct Contents {
    rules_tag: [u8; TAG_BYTES],
    seed: u64,
    mode: u8,
    /// 0 for none, and otherwise its place in the rules' list, from 1.
    twist: u16,
    /// Two bits for the difficulty of each.
    bots: u16,
    placement: u8,
    /// The life lost in each round.
    losses: Vec<i16>,
}

/// The few bytes that stand for a checksum in a code.
fn tag(checksum: Checksum) -> [u8; TAG_BYTES] {
    // The low bits of this checksum depend only on the low bits of each byte, so the high ones are folded in.
    let [first, second, third, ..] = (checksum.0 ^ checksum.0 >> 24 ^ checksum.0 >> 48).to_le_bytes();
    [first, second, third]
}

/// Of all that decides what a seed deals and how the bots play.
fn rules_tag(rules: &Rules) -> [u8; TAG_BYTES] {
    let bots = serde_json::to_vec(&rules.bots).unwrap_or_default();
    tag(rules.fingerprint().and(&bots).and_number(ENGINE_REVISION).and_number(BOT_REVISION))
}

impl Challenge {
    /// None for a game that nobody could repeat on equal terms, and for one that is not over.
    pub fn of(table: &Table, seat: SeatId) -> Option<Self> {
        let placement = table.place_of(seat).filter(|_| !table.is_shared() && !table.options().practice)?;
        let played = table.rounds().iter().filter(|round| round.results[seat].is_some());
        Some(Self {
            seed: table.game().seed(),
            rules: Arc::clone(table.game().rules()),
            bots: (1..SEATS).map(|offset| table.difficulty_of(seat.after(offset))).collect(),
            sender: SendersGame { placement, lives: played.map(|round| round.lives[seat]).take(MOST_ROUNDS).collect() },
        })
    }

    /// Reads a code, or text whose last word is one. `rules_of` gives the rules by which a mode is played here.
    pub fn read(text: &str, rules_of: impl Fn(GameMode) -> Arc<Rules>) -> Result<Self, BadChallenge> {
        let last_word = text.split_whitespace().next_back().unwrap_or_default();
        let bytes = checked_bytes(text).or_else(|| checked_bytes(last_word)).ok_or(BadChallenge::Mistyped)?;
        let [VERSION, body @ ..] = &bytes[..] else { return Err(BadChallenge::OtherRules) };
        let contents: Contents = postcard::from_bytes(body).map_err(|_| BadChallenge::Mistyped)?;
        if !(1..=SEATS).contains(&contents.placement.into()) || contents.losses.len() > MOST_ROUNDS {
            return Err(BadChallenge::Mistyped);
        }
        let rules = contents.rules(rules_of).ok_or(BadChallenge::OtherRules)?;
        let lives = contents.losses.iter().scan(rules.game.starting_life, |life, &loss| {
            *life -= i32::from(loss);
            Some(*life)
        });
        let bot = |index: usize| Difficulty::ALL[usize::from(contents.bots >> (2 * index) & 3)];
        let sender = SendersGame { placement: contents.placement, lives: lives.collect() };
        Ok(Self { seed: contents.seed, rules, bots: (0..RIVALS).map(bot).collect(), sender })
    }
}

/// A code's bytes without their tag, if that is right.
pub(super) fn checked_bytes(code: &str) -> Option<Vec<u8>> {
    let bytes = LETTERS.decode(code.as_bytes()).ok().filter(|_| code.len() <= LONGEST_TEXT)?;
    let (body, own_tag) = bytes.split_last_chunk::<TAG_BYTES>()?;
    (*own_tag == tag(Checksum::of(body))).then(|| body.to_vec())
}

/// The code for some bytes: they and their tag, as letters.
pub(super) fn to_code(mut bytes: Vec<u8>) -> String {
    bytes.extend(tag(Checksum::of(&bytes)));
    LETTERS.encode(&bytes)
}

impl Contents {
    fn rules(&self, rules_of: impl Fn(GameMode) -> Arc<Rules>) -> Option<Arc<Rules>> {
        let plain = rules_of(*GameMode::ALL.get(usize::from(self.mode))?);
        let twist = match usize::from(self.twist).checked_sub(1) {
            Some(index) => Some(*plain.twists.list.get_index(index)?.0),
            None => None,
        };
        let rules = if plain.twists.list.is_empty() { &plain } else { plain.with_twist(twist) };
        (rules_tag(rules) == self.rules_tag).then(|| Arc::clone(rules))
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = &self.rules;
        let twist = rules.twist_key().and_then(|key| rules.twists.list.get_index_of(&key));
        let lives = &self.sender.lives;
        let lives_before = std::iter::once(&rules.game.starting_life).chain(lives);
        let contents = Contents {
            rules_tag: rules_tag(rules),
            seed: self.seed,
            mode: rules.mode as u8,
            twist: twist.map_or(0, |index| index as u16 + 1),
            bots: self.bots.iter().rev().fold(0, |bits, &difficulty| bits << 2 | difficulty as u16),
            placement: self.sender.placement,
            losses: lives_before.zip(lives).map(|(before, after)| (before - after) as i16).collect(),
        };
        let bytes = postcard::to_extend(&contents, vec![VERSION]).map_err(|_| fmt::Error)?;
        formatter.write_str(&to_code(bytes))
    }
}
