//! The review of one player's whole game: each round's odds, their luck, and the decisions that cost most.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::decisions::{Decision, PlayedRound};
use super::{FightReview, Judgement, Matchup, OnProgress, Suspect};
use crate::game::{RoundResult, SEATS, SeatId};
use crate::rules::Rules;
use crate::table::{Name, Replay, RoundRecord, Table, games_as_planned};

const MOST_DECISIONS: usize = 3;
/// A cause is a pattern once it is behind so many losses.
const LEAST_RECURRENCES: usize = 3;

/// The rounds that a game has had, and the seat to review.
#[derive(Debug, Clone, PartialEq)]
pub struct PlayedGame {
    pub rules: Arc<Rules>,
    pub seed: u64,
    pub seat: SeatId,
    pub names: [Name; SEATS],
    rounds: Vec<Arc<RoundRecord>>,
}

impl PlayedGame {
    pub fn of_table(table: &Table, seat: SeatId) -> Self {
        Self {
            rules: Arc::clone(table.game().rules()),
            seed: table.game().seed(),
            seat,
            names: SeatId::each(|seat| table.occupant(seat).name.clone()),
            rounds: table.rounds().to_vec(),
        }
    }

    pub fn of_replay(replay: &Replay, seat: SeatId) -> Self {
        Self {
            rules: Arc::clone(&replay.rules),
            seed: replay.seed,
            seat,
            names: SeatId::each(|seat| replay.players[seat].name.clone()),
            rounds: replay.rounds.clone(),
        }
    }

    /// The seat's fights, up to the last round that it was in.
    fn fights(&self) -> Vec<(RoundResult, Matchup)> {
        let fight_in = |round: &Arc<RoundRecord>| {
            let (fight, group) = round.fight_of(self.seat)?;
            Some((round.results[self.seat]?, Matchup::new(&self.rules, fight.code.clone(), group)))
        };
        self.rounds.iter().map_while(fight_in).collect()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct RoundReview {
    pub result: RoundResult,
    pub matchup: Matchup,
    pub fight: FightReview,
    /// A round that was won has none: it cost nothing, whatever else could have been done in it.
    pub decision: Option<Decision>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct GameReview {
    pub rounds: Vec<RoundReview>,
}

/// An advantage of the enemies that was the weightiest cause of several losses.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RecurringCause {
    pub suspect: Suspect,
    pub rounds: Vec<u32>,
    /// What those rounds cost in all.
    pub life: i32,
}

impl GameReview {
    pub fn of(game: &PlayedGame, on_progress: OnProgress<'_>) -> ControlFlow<(), Self> {
        /// The share of a round's work that goes into its fight's review.
        const FIGHT: f64 = 0.8;
        let fights = game.fights();
        let count = fights.len() as f64;
        let mut planned_games = games_as_planned(&game.rules, game.seed, &game.rounds);
        let mut rounds = Vec::new();
        for (done, (result, matchup)) in fights.into_iter().enumerate() {
            let mut on_round = |share: f64| on_progress((done as f64 + share) / count);
            let fight = FightReview::of(&matchup, &mut |share| on_round(share * FIGHT))?;
            let planned = planned_games.next();
            let situation =
                PlayedRound { round: result.round, seat: game.seat, fought: &matchup, planned: planned.as_ref() };
            let decision = match fight.judgement {
                Judgement::Won => None,
                _ => situation.costliest(fight.better_move, &mut |share| on_round(FIGHT + share * (1.0 - FIGHT)))?,
            };
            rounds.push(RoundReview { result, matchup, fight, decision });
        }
        ControlFlow::Continue(Self { rounds })
    }

    pub fn wins(&self) -> usize {
        self.rounds.iter().filter(|round| round.fight.judgement == Judgement::Won).count()
    }

    /// The wins that average dice would have given.
    pub fn expected_wins(&self) -> f64 {
        self.rounds.iter().map(|round| round.fight.chance.share()).sum()
    }

    /// By how many wins the dice usually miss the expected ones: one standard deviation.
    pub fn usual_luck(&self) -> f64 {
        let chances = self.rounds.iter().map(|round| round.fight.chance.share());
        chances.map(|chance| chance * (1.0 - chance)).sum::<f64>().sqrt()
    }

    /// The one that cost the most life. It points to a fault in the plan, which no change in one round would mend.
    pub fn recurring_cause(&self) -> Option<RecurringCause> {
        let blame = |round: &RoundReview| {
            let cause = round.fight.causes.first().filter(|cause| cause.together_with.is_none())?;
            (round.fight.judgement != Judgement::Won).then_some((cause.suspect, round.result))
        };
        let losses = self.rounds.iter().filter_map(blame);
        let tally = |(suspect, _): (Suspect, RoundResult)| {
            let alike = losses.clone().filter(|&(other, _)| suspect.is_like(other));
            let rounds = alike.clone().map(|(_, result)| result.round).collect();
            RecurringCause { suspect, rounds, life: alike.map(|(_, result)| result.damage_taken).sum() }
        };
        let recurring = losses.clone().map(tally).filter(|cause| cause.rounds.len() >= LEAST_RECURRENCES);
        recurring.max_by_key(|cause| cause.life)
    }

    /// The costliest first.
    pub fn costliest_decisions(&self) -> Vec<(&RoundReview, &Decision)> {
        let mut decisions: Vec<_> =
            self.rounds.iter().filter_map(|round| Some((round, round.decision.as_ref()?))).collect();
        decisions.sort_by(|(_, first), (_, second)| second.life.total_cmp(&first.life));
        decisions.truncate(MOST_DECISIONS);
        decisions
    }
}
