//! Why some moves win. The opening of the fight is counted before and after them, and each idea has a count that it
//! must change by much. Moves that change none of them win by a lucky order of events, which teaches nothing.

use super::{Matchup, Shift};
use crate::combat::{Cause, Event, Fight, Hex, HexSet, TimedEvent, Unit};
use crate::rules::{Role, TICKS_PER_SECOND, Tick, named};

/// Later events say more about who is winning than about where anybody stood.
pub const OPENING_SECONDS: u32 = 8;
/// An opening is the mean of so many fights.
const FIGHTS: u64 = 20;
const FIGHT_WEIGHT: f64 = 1.0 / FIGHTS as f64;
/// A unit with no ally this near stands alone.
const NEAR_HEXES: u8 = 2;
/// The outer two columns on either side.
pub const WINGS: [[u8; 2]; 2] = [[0, 1], [5, 6]];

named!(Idea, "theme" {
    Shield = "shield", Counter = "counter", Healer = "healer", Splash = "splash", Bait = "bait", Flank = "flank",
});

impl Idea {
    /// The longest solution that a player can reason out. A longer one could only be guessed. Chains of moves need an
    /// idea that turns on who is nearest to whom, which the board shows.
    pub fn most_moves(self) -> usize {
        match self {
            Self::Counter | Self::Healer | Self::Splash => 1,
            Self::Shield => 2,
            Self::Bait | Self::Flank => 3,
        }
    }
}

/// An idea's count in a typical opening.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Evidence {
    pub idea: Idea,
    pub before: u32,
    pub after: u32,
}

/// The means over several openings.
#[derive(Debug, Default)]
struct Opening {
    damage_taken: f64,
    taken_by_archers: f64,
    /// From enemies whose element beats their victim's.
    taken_from_counters: f64,
    /// From splashes and burns, which hit those who stand together.
    taken_from_splash: f64,
    healing: f64,
    /// How often a healer was ready and could reach nobody.
    healer_stranded: f64,
    dealt_to_back_line: f64,
    /// When the first of the squad falls, even if that is after the opening.
    first_loss_seconds: f64,
}

pub fn role_of(unit: &Unit) -> Option<Role> {
    unit.fighter.avatar().map(|avatar| avatar.role)
}

impl Opening {
    fn of(matchup: &Matchup) -> Self {
        let mut opening = Self::default();
        for seed in 0..FIGHTS {
            let mut fight = Fight::new(&matchup.rules, &matchup.setup.with_seed(seed));
            let mut events: Vec<TimedEvent> = Vec::new();
            fight.run_to(Tick::MAX, &mut events);
            for timed in events.iter().take_while(|timed| timed.tick <= OPENING_SECONDS * TICKS_PER_SECOND) {
                opening.add(matchup, &fight, timed.event);
            }
            let is_loss = |timed: &&TimedEvent| match timed.event {
                Event::Death { unit } => !matchup.is_enemy(fight[unit].group),
                _ => false,
            };
            let first_loss = events.iter().find(is_loss).map_or(fight.tick(), |timed| timed.tick);
            opening.first_loss_seconds += f64::from(first_loss) / f64::from(TICKS_PER_SECOND) * FIGHT_WEIGHT;
        }
        opening
    }

    fn add(&mut self, matchup: &Matchup, fight: &Fight<'_>, event: Event) {
        let is_own = |unit: &Unit| !matchup.is_enemy(unit.group);
        match event {
            Event::Damage { unit, target, cause, amount, .. } => {
                let amount = f64::from(amount) * FIGHT_WEIGHT;
                let victim = &fight[target];
                if is_own(victim) {
                    let (percent_by_element, _) = matchup.rules.counter_scales(fight[unit].fighter, victim.fighter);
                    self.add_harm(victim, cause, percent_by_element > 100, amount);
                } else if role_of(victim).is_some_and(|role| role != Role::Tank) {
                    self.dealt_to_back_line += amount;
                }
            }
            Event::Heal { unit, amount, .. } if is_own(&fight[unit]) => {
                self.healing += f64::from(amount) * FIGHT_WEIGHT
            }
            Event::Stranded { unit } if is_own(&fight[unit]) => self.healer_stranded += FIGHT_WEIGHT,
            _ => {}
        }
    }

    fn add_harm(&mut self, victim: &Unit, cause: Cause, is_counter: bool, amount: f64) {
        let only_if = |counts: bool| if counts { amount } else { 0.0 };
        self.damage_taken += amount;
        self.taken_by_archers += only_if(role_of(victim) == Some(Role::Archer));
        self.taken_from_counters += only_if(is_counter);
        self.taken_from_splash += only_if(matches!(cause, Cause::Splash | Cause::Shock | Cause::Burn));
    }
}

pub fn stands_alone(hex: Hex, squad: HexSet) -> bool {
    (hex.within(NEAR_HEXES) & squad).len() == 1
}

fn touching_pairs(hexes: HexSet) -> usize {
    hexes.iter().map(|hex| (hex.neighbours() & hexes).len()).sum::<usize>() / 2
}

/// An idea that the moves may have carried out.
struct Candidate {
    idea: Idea,
    /// Before and after the moves.
    counts: [f64; 2],
    /// How far the count has moved the right way, as a multiple of the least that would matter.
    strength: f64,
}

/// The ideas that some moves carry out, the strongest first.
pub fn evidence(start: &Matchup, moves: &[Shift]) -> Vec<Evidence> {
    /// A count must change by this factor, and by its idea's share of all the damage that the squad took.
    const FACTOR: f64 = 1.6;
    /// Bait must put off the first loss by this factor.
    const DELAY: f64 = 1.2;
    let end = start.after(moves);
    let before = Opening::of(start);
    let after = Opening::of(&end);
    let squad = end.own_hexes();
    let gap = |high: f64, low: f64, share: f64| {
        if high >= FACTOR * low { (high - low) / (share * before.damage_taken) } else { 0.0 }
    };
    let falling = |idea: Idea, count: fn(&Opening) -> f64, share: f64| Candidate {
        idea,
        counts: [count(&before), count(&after)],
        strength: gap(count(&before), count(&after), share),
    };
    let rising = |idea: Idea, count: fn(&Opening) -> f64, share: f64| Candidate {
        idea,
        counts: [count(&before), count(&after)],
        strength: gap(count(&after), count(&before), share),
    };

    let was_out_of_reach = before.healer_stranded > after.healer_stranded;
    let has_spread = touching_pairs(squad) < touching_pairs(start.own_hexes());
    let has_gone_wide = moves.iter().any(|shift| WINGS.as_flattened().contains(&shift.to.column()));
    let has_gone_alone = moves.iter().any(|shift| stands_alone(shift.to, squad));
    let first_loss = [before.first_loss_seconds, after.first_loss_seconds];
    let delay = (first_loss[1] / first_loss[0] - 1.0) / (DELAY - 1.0);
    let candidates = [
        was_out_of_reach.then(|| rising(Idea::Healer, |opening| opening.healing, 0.05)),
        Some(falling(Idea::Shield, |opening| opening.taken_by_archers, 0.12)),
        Some(falling(Idea::Counter, |opening| opening.taken_from_counters, 0.17)),
        has_gone_wide.then(|| rising(Idea::Flank, |opening| opening.dealt_to_back_line, 0.2)),
        has_spread.then(|| falling(Idea::Splash, |opening| opening.taken_from_splash, 0.06)),
        has_gone_alone.then_some(Candidate { idea: Idea::Bait, counts: first_loss, strength: delay }),
    ];
    let mut candidates: Vec<Candidate> =
        candidates.into_iter().flatten().filter(|candidate| candidate.strength >= 1.0).collect();
    candidates.sort_by(|first, second| second.strength.total_cmp(&first.strength));
    let evidence = |candidate: Candidate| {
        let [before, after] = candidate.counts.map(|count| count.round() as u32);
        Evidence { idea: candidate.idea, before, after }
    };
    candidates.into_iter().map(evidence).collect()
}
