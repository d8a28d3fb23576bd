//! Puzzles in words, and the search for them among a player's own losses.

use super::context::Context;
use super::jobs::{Claim, Ticket};
use super::request::Request;
use super::styled::{self, StyledText};
use super::theme::TextColour;
use super::{coach, fight_code};
use crate::lab::coach::{FightReview, Idea, Matchup};
use crate::lab::jobs::{Answer, Job};
use crate::lab::progress::Achievement;
use crate::lab::puzzles::{Puzzle, could_be_a_puzzle};

pub fn idea(idea: Idea) -> &'static str {
    match idea {
        Idea::Shield => "Shield the archer",
        Idea::Counter => "Dodge a counter",
        Idea::Healer => "Keep the healer in reach",
        Idea::Splash => "Spread against splash",
        Idea::Bait => "Bait",
        Idea::Flank => "Flank",
    }
}

fn advice(idea: Idea) -> &'static str {
    match idea {
        Idea::Shield => {
            "They get at your archers too soon. Move an archer away or a tank forward, so that a tank is their nearest enemy."
        }
        Idea::Counter => "One of yours is being hit by the element that it fears. Give that enemy another target.",
        Idea::Healer => "Your healer cannot reach whoever is being hit. Bring them within two hexes.",
        Idea::Splash => "Their abilities hit their target's neighbours too. Part those who stand together.",
        Idea::Bait => "Stand one avatar far from the others, so that it draws some enemies away.",
        Idea::Flank => "Their archers or healers are open from one side. Get at them from that wing.",
    }
}

/// "This fight is 4%. Reach 70% in two moves."
pub fn task(puzzle: &Puzzle) -> StyledText {
    let moves = ["one move", "two moves", "three moves"][puzzle.moves() - 1];
    let odds = styled::text("This fight is ").bold(TextColour::Bad, format!("{}%", puzzle.odds));
    odds.text(". Reach ").bold(TextColour::Good, format!("{}%", puzzle.target)).text(format!(" in {moves}."))
}

/// The idea, and then for each move of the solution, who moves and where.
pub fn hints(puzzle: &Puzzle) -> Vec<StyledText> {
    let mut hints = vec![styled::text(advice(puzzle.theme))];
    let mut made = Vec::new();
    for (count, &shift) in puzzle.solution.iter().enumerate() {
        let position = puzzle.matchup().after(&puzzle.solution[..count]);
        let mover = position.own_units().find(|unit| unit.hex == shift.from).map(|unit| unit.fighter.short_name());
        let who = styled::text(format!("{} on ", mover.unwrap_or_default())).bold(TextColour::Gold, shift.from);
        let so_far =
            if made.is_empty() { styled::text("Move") } else { styled::join(made.clone(), ", ").text(". Then move") };
        hints.push(so_far.text(" the ").and(who).text("."));
        made.push(coach::shift(&position, shift, shift));
        hints.push(styled::join(made.clone(), ", ").text("."));
    }
    hints
}

/// Starts a search if a verdict is promising. A puzzle keeps only its code, so it must be from the shipped rules.
pub(super) fn search_loss(lost: &Matchup, review: &FightReview, context: &mut Context<'_>) {
    if could_be_a_puzzle(review) && fight_code::has_shipped_rules(lost) {
        let claim = Claim::start(Job::Puzzle(lost.clone()), context);
        context.ui.puzzle_searches.push(claim);
    }
}

pub(super) fn take_search_result(ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) {
    let Answer::Puzzle(found) = answer else { return };
    context.ui.puzzle_searches.retain(|claim| !claim.is_for(ticket));
    if let Some(puzzle) = found {
        context.ask(Request::Record(Achievement::NewPuzzle(puzzle.clone())));
        context.say(styled::dim("That loss is kept as a puzzle."));
    }
}
