//! The slow work that the interface asks for. A session runs it on another thread.

use std::ops::ControlFlow;

use super::coach::{
    Advice, BetterMove, FightReview, GameReview, Matchup, Odds, OnProgress, PlayedGame, Shift, search_thoroughly,
};
use super::puzzles::{Attempt, Puzzle, make_puzzle};
use crate::game::SeatId;
use crate::table::Table;

#[derive(Debug, Clone, PartialEq)]
pub enum Job {
    Odds(Matchup),
    BestMove(Matchup),
    Verdict(Matchup),
    GameReview(PlayedGame),
    Advice(Box<Table>, SeatId),
    /// Judge these moves.
    Attempt(Puzzle, Vec<Shift>),
    /// See whether a lost fight is a puzzle of one move.
    Puzzle(Matchup),
    #[cfg(test)]
    Panic,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    /// Any number of these come before the one answer that ends a job.
    Progress {
        percent: usize,
    },
    Odds(Odds),
    /// None if nothing beats standing still.
    BestMove(Option<BetterMove>),
    Verdict(Box<FightReview>),
    GameReview(GameReview),
    Advice(Box<Advice>),
    Attempt(Attempt),
    Puzzle(Option<Puzzle>),
}

impl Job {
    /// Whether it may take more than a few hundredths of a second.
    pub fn is_long(&self) -> bool {
        matches!(self, Self::BestMove(_) | Self::Verdict(_) | Self::GameReview(_) | Self::Puzzle(_))
    }

    /// Whether a player waits for it and watches a progress bar.
    pub fn shows_progress(&self) -> bool {
        matches!(self, Self::BestMove(_) | Self::GameReview(_))
    }

    pub fn run(&self, on_progress: OnProgress<'_>) -> ControlFlow<(), Answer> {
        ControlFlow::Continue(match self {
            Self::Odds(matchup) => Answer::Odds(matchup.odds()),
            Self::BestMove(matchup) => Answer::BestMove(search_thoroughly(matchup, on_progress)?),
            Self::Verdict(matchup) => Answer::Verdict(Box::new(FightReview::of(matchup, on_progress)?)),
            Self::GameReview(game) => Answer::GameReview(GameReview::of(game, on_progress)?),
            Self::Advice(table, seat) => Answer::Advice(Box::new(Advice::for_seat(table, *seat))),
            Self::Attempt(puzzle, moves) => Answer::Attempt(puzzle.judge(moves)),
            Self::Puzzle(lost) => Answer::Puzzle(make_puzzle(lost, 1, on_progress)?),
            #[cfg(test)]
            Self::Panic => panic!("on purpose"),
        })
    }
}
