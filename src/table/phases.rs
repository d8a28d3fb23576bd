//! From planning to the fight, and from the fight to the next round.

use super::bot_turns::BotsDue;
use super::{Occupant, Table};
use crate::combat::{Outcome, Setup};
use crate::game::{GameEvent, Phase};
use crate::rules::Rules;

impl Table {
    /// Ends the phase without waiting for any person. It does nothing while the table waits for bots.
    pub fn end_phase(&mut self) -> Vec<GameEvent> {
        if self.waits_for_bots() {
            return Vec::new();
        }
        match self.game.phase() {
            Phase::Planning => self.end_planning(),
            Phase::Combat => self.settle(),
            Phase::Over => Vec::new(),
        }
    }

    fn end_planning(&mut self) -> Vec<GameEvent> {
        let stand_ins = self.stand_ins();
        if !self.game.living().any(|seat| self.is_due(stand_ins, seat)) {
            return self.go_on_after(stand_ins);
        }
        self.bots_due = Some(stand_ins);
        self.time_left = None;
        Vec::new()
    }

    fn stand_ins(&self) -> BotsDue {
        let is_absent = |occupant: &Occupant| occupant.person.as_ref().is_some_and(|person| !person.present);
        BotsDue::StandIns { seats: self.occupants.each_ref().map(is_absent), watched: self.is_attended() }
    }

    /// Plays the rest of this round without waiting for anybody, and lets the next round's bots plan, on this thread.
    pub fn play_round(&mut self, engine: impl Fn(&Rules, &Setup) -> Outcome) {
        self.finish_round(engine);
        self.let_bots_plan();
    }

    /// Like [`Self::play_round`], but it stops before the next round's bots plan.
    pub fn finish_round(&mut self, engine: impl Fn(&Rules, &Setup) -> Outcome) {
        if self.bots_due == Some(BotsDue::Players) {
            self.let_bots_plan();
        }
        if self.game.phase() == Phase::Planning {
            let stand_ins = self.bots_due.take().unwrap_or_else(|| self.stand_ins());
            self.plan_on_the_spot(stand_ins);
            self.count_rounds_away(stand_ins);
            self.fight(engine);
        }
        self.settle();
    }

    /// Plays every remaining round without waiting for anybody.
    #[cfg(test)]
    pub fn play_out(&mut self) {
        while self.game.phase() != Phase::Over {
            self.play_round(crate::combat::Fight::resolve);
        }
    }

    pub(super) fn begin_planning(&mut self) {
        if self.game.living().any(|seat| self.is_due(BotsDue::Players, seat)) {
            self.bots_due = Some(BotsDue::Players);
        }
        self.begin_phase();
    }

    pub(super) fn fight(&mut self, engine: impl Fn(&Rules, &Setup) -> Outcome) -> Vec<GameEvent> {
        let events = self.game.fight(engine);
        self.begin_phase();
        events
    }

    pub(super) fn settle(&mut self) -> Vec<GameEvent> {
        if self.game.phase() != Phase::Combat {
            return Vec::new();
        }
        let events = match &mut self.record {
            Some(record) => record.settle(&mut self.game),
            None => self.game.settle(),
        };
        self.begin_planning();
        events
    }

    fn begin_phase(&mut self) {
        for person in self.occupants.iter_mut().filter_map(|occupant| occupant.person.as_mut()) {
            person.done = false;
            person.wants_pause = false;
        }
        self.restart_clock();
    }
}
