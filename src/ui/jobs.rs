//! Slow work as a screen sees it. The screen keeps a [`Claim`] for as long as it wants the answer.

use std::sync::{Arc, Weak};

use super::context::Context;
use super::request::Request;
use crate::lab::coach::{FightReview, Matchup, Odds};
use crate::lab::jobs::{Answer, Job};

/// Dropping it cancels the job.
#[derive(Debug, Default)]
pub struct Claim(Arc<()>);

/// It goes with a job, and comes back with each of its answers.
#[derive(Debug, Clone)]
pub struct Ticket(Weak<()>);

impl Claim {
    pub fn start(job: Job, context: &mut Context<'_>) -> Self {
        let claim = Self::default();
        context.ask(Request::Job(claim.ticket(), Box::new(job)));
        claim
    }

    pub fn ticket(&self) -> Ticket {
        Ticket(Arc::downgrade(&self.0))
    }

    pub fn is_for(&self, ticket: &Ticket) -> bool {
        self.ticket() == *ticket
    }
}

impl Ticket {
    pub fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl PartialEq for Ticket {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// A job whose progress is on show.
pub struct Running {
    claim: Claim,
    pub percent: usize,
}

impl Running {
    pub fn start(job: Job, context: &mut Context<'_>) -> Self {
        Self { claim: Claim::start(job, context), percent: 0 }
    }

    /// Notes any progress, and says whether the answer is this job's last.
    pub fn is_ended_by(&mut self, ticket: &Ticket, answer: &Answer) -> bool {
        match answer {
            _ if !self.claim.is_for(ticket) => false,
            Answer::Progress { percent } => {
                self.percent = *percent;
                false
            }
            _ => true,
        }
    }
}

/// The odds of a matchup that keeps changing.
#[derive(Default)]
pub struct LiveOdds {
    asked: Option<(Matchup, Claim)>,
    odds: Option<Odds>,
}

impl LiveOdds {
    /// Asks for the odds again if the matchup has changed, which cancels the job for the old one.
    pub fn follow(&mut self, matchup: Matchup, context: &mut Context<'_>) {
        if self.asked.as_ref().is_none_or(|(asked, _)| *asked != matchup) {
            let claim = Claim::start(Job::Odds(matchup.clone()), context);
            self.asked = Some((matchup, claim));
            self.odds = None;
        }
    }

    /// Says whether the answer was for these odds.
    pub fn take(&mut self, ticket: &Ticket, answer: &Answer) -> bool {
        let is_own = self.asked.as_ref().is_some_and(|(_, claim)| claim.is_for(ticket));
        if let (true, Answer::Odds(odds)) = (is_own, answer) {
            self.odds = Some(*odds);
        }
        is_own
    }

    /// None until the latest matchup's are known.
    pub fn get(&self) -> Option<Odds> {
        self.odds
    }
}

/// The coach's verdict on a fight that was not won.
pub enum AwaitedVerdict {
    Asked(Claim),
    Given(FightReview),
}

impl AwaitedVerdict {
    /// None for a fight that was won.
    pub fn ask(matchup: &Matchup, context: &mut Context<'_>) -> Option<Self> {
        if matchup.is_won() {
            return None;
        }
        Some(Self::Asked(Claim::start(Job::Verdict(matchup.clone()), context)))
    }

    /// Says whether the answer was this verdict.
    pub fn take(&mut self, ticket: &Ticket, answer: &Answer) -> bool {
        match (&*self, answer) {
            (Self::Asked(claim), Answer::Verdict(review)) if claim.is_for(ticket) => {
                *self = Self::Given(FightReview::clone(review));
                true
            }
            _ => false,
        }
    }

    pub fn get(&self) -> Option<&FightReview> {
        match self {
            Self::Asked(_) => None,
            Self::Given(review) => Some(review),
        }
    }
}
