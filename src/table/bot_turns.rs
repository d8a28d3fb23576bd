//! The bots' turns, which are played either on the spot or as a job on a copy of the game. Bots plan in a fixed order
//! and on dice of their own, so both ways give the same game.

use serde::{Deserialize, Serialize};

use super::Table;
use crate::bot::Bot;
use crate::combat::Fight;
use crate::game::{Command, Game, GameEvent, Phase, SEATS, SeatId, Turn};

/// Bots see every other board as it last fought.
const NO_OPEN_BOARDS: [bool; SEATS] = [false; SEATS];

/// The bots that must plan before anything else happens at a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BotsDue {
    /// Those with a seat of their own, as a round opens.
    Players,
    /// Those that play for the absent, as planning ends. They come last, so that a person has the whole phase in which
    /// to return. The fight follows, and is settled at once unless it is `watched`.
    StandIns { seats: [bool; SEATS], watched: bool },
}

/// Tells the jobs of one table apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BotJobId {
    round: u32,
    due: BotsDue,
}

/// The planning of some bots, with all that it needs. It can run on any thread.
pub struct BotJob {
    id: BotJobId,
    game: Game,
    bots: [Option<Bot>; SEATS],
}

/// The commands that a job's bots gave, in order.
pub struct BotPlans {
    id: BotJobId,
    commands: Vec<(SeatId, Vec<Command>)>,
}

/// The first to plan changes each round, so that no seat always has first call on the pool.
fn planning_order(round: u32) -> impl Iterator<Item = SeatId> {
    SeatId::wrapping(round.into()).round_the_table()
}

impl BotJob {
    pub fn run(mut self) -> BotPlans {
        if self.game.phase() == Phase::Combat {
            self.game.settle();
        }
        let seed = self.game.seed();
        let mut commands = Vec::new();
        for seat in planning_order(self.game.round()) {
            if let Some(bot) = &self.bots[seat]
                && self.game.check_turn(seat).is_ok()
            {
                let mut given = Vec::new();
                bot.plan(&mut Turn::new(&mut self.game, seat, NO_OPEN_BOARDS, Some(&mut given)), seed);
                commands.push((seat, given));
            }
        }
        BotPlans { id: self.id, commands }
    }
}

impl Table {
    /// Whether the table waits for bots. Meanwhile its clock stands still and it takes no action.
    pub fn waits_for_bots(&self) -> bool {
        self.bots_due.is_some()
    }

    /// The job that the table waits for. During a fight it is the next round's, since the result is already decided.
    pub fn next_bot_job_id(&self) -> Option<BotJobId> {
        let round = self.game.round();
        match self.game.phase() {
            Phase::Combat => Some(BotJobId { round: round + 1, due: BotsDue::Players }),
            Phase::Planning | Phase::Over => self.bots_due.map(|due| BotJobId { round, due }),
        }
    }

    /// The job that [`Self::next_bot_job_id`] names.
    pub fn next_bot_job(&self) -> Option<BotJob> {
        let id = self.next_bot_job_id()?;
        let bots = SeatId::each(|seat| self.is_due(id.due, seat).then(|| self.occupants[seat].bot.clone()));
        Some(BotJob { id, game: self.game.clone(), bots })
    }

    pub fn waits_for(&self, job: BotJobId) -> bool {
        self.waits_for_bots() && self.next_bot_job_id() == Some(job)
    }

    /// Gives the bots' commands to the game, and goes on. Plans that the table is not waiting for change nothing.
    pub fn apply_bot_plans(&mut self, plans: BotPlans) -> Vec<GameEvent> {
        if !self.waits_for(plans.id) {
            return Vec::new();
        }
        for (seat, commands) in plans.commands {
            self.with_turn(seat, NO_OPEN_BOARDS, |turn| {
                for command in commands {
                    turn.attempt(command);
                }
            });
        }
        self.go_on_after(plans.id.due)
    }

    /// Lets the bots plan on this thread, until the table waits for none.
    pub fn let_bots_plan(&mut self) -> Vec<GameEvent> {
        let mut events = Vec::new();
        while let Some(due) = self.bots_due {
            self.plan_on_the_spot(due);
            events.extend(self.go_on_after(due));
        }
        events
    }

    pub(super) fn plan_on_the_spot(&mut self, due: BotsDue) {
        let seed = self.game.seed();
        for seat in planning_order(self.game.round()) {
            if self.is_due(due, seat) && self.game.check_turn(seat).is_ok() {
                let bot = self.occupants[seat].bot.clone();
                self.with_turn(seat, NO_OPEN_BOARDS, |turn| bot.plan(turn, seed));
            }
        }
    }

    pub(super) fn is_due(&self, due: BotsDue, seat: SeatId) -> bool {
        match due {
            BotsDue::Players => self.occupants[seat].person.is_none(),
            BotsDue::StandIns { seats, .. } => seats[seat],
        }
    }

    /// Does what was waiting for these bots.
    pub(super) fn go_on_after(&mut self, planned: BotsDue) -> Vec<GameEvent> {
        self.bots_due = None;
        let BotsDue::StandIns { watched, .. } = planned else { return Vec::new() };
        self.count_rounds_away(planned);
        let mut events = self.fight(Fight::resolve);
        if !watched {
            events.extend(self.settle());
        }
        events
    }
}
