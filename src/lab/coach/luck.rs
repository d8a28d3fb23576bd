//! How the dice fell in one fight, beside how they fall on average.

use super::matchup::Matchup;
use crate::combat::{AttackTerms, Event, Fight, TimedEvent};
use crate::rules::Tick;

/// The attack rolls of one side.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rolls {
    pub attacks: usize,
    /// The crits are among them.
    pub hits: usize,
    pub crits: usize,
    /// What the same attacks give on average.
    pub expected_hits: f64,
    pub expected_crits: f64,
}

impl Rolls {
    fn add(&mut self, terms: &AttackTerms, face: u8) {
        self.attacks += 1;
        self.hits += usize::from(terms.hits(face));
        self.crits += usize::from(terms.crits(face));
        self.expected_hits += terms.hit_chance();
        self.expected_crits += terms.crit_chance();
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Luck {
    pub own: Rolls,
    pub enemy: Rolls,
}

impl Luck {
    /// On the fight's own dice.
    pub fn of(matchup: &Matchup) -> Self {
        let mut fight = Fight::new(&matchup.rules, &matchup.setup);
        let mut events: Vec<TimedEvent> = Vec::new();
        fight.run_to(Tick::MAX, &mut events);
        let mut luck = Self::default();
        for timed in events {
            if let Event::Attack { unit, terms, roll, .. } = timed.event {
                let rolls = if matchup.is_enemy(fight[unit].group) { &mut luck.enemy } else { &mut luck.own };
                rolls.add(&terms, roll.face);
            }
        }
        luck
    }
}
