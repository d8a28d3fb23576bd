//! `elements review`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::code::CodeSource;
use super::options::{RulesFile, one_of};
use super::{output, replay};
use crate::combat::Group;
use crate::lab::coach::{
    Cause, Decision, FightReview, GameReview, Matchup, PlayedGame, RoundReview, Suspect, unwatched,
};
use crate::rules::Named;
use crate::ui::coach::{self, Hexes};
use crate::ui::styled::{self, StyledText};

/// Judge a fight or a whole game, by fighting it again
#[derive(Args)]
#[command(after_help = "Examples:
  elements review lost.txt
  elements review 'a: d4 tank fire; b: d5 tank water' --side a --json
  elements review --game")]
pub struct Review {
    /// A fight code, the path of a file that holds one, or - for standard input. With --game, a replay's path
    #[arg(required_unless_present = "game")]
    code: Option<String>,
    /// Review every round of a recorded game; by default, of your last
    #[arg(long, conflicts_with_all = ["side", "seed", "rules"])]
    game: bool,
    /// The group to judge; by default a, or the one that a copied code calls yours
    #[arg(long, value_parser = one_of::<Group>(), ignore_case = true)]
    side: Option<Group>,
    /// The dice, in place of the code's own seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesFile,
}

impl Review {
    pub fn run(self) -> Result<()> {
        match &self.code {
            Some(code) if !self.game => self.review_fight(code),
            path => self.review_game(path.as_ref().map(PathBuf::from)),
        }
    }

    fn review_fight(&self, code: &str) -> Result<()> {
        let mut matchup = CodeSource::read(code)?.matchup(&self.rules)?;
        matchup.side = self.side.unwrap_or(matchup.side);
        matchup.setup.seed = self.seed.unwrap_or(matchup.setup.seed);
        // A side that lost by fielding nobody is still a or b.
        if matchup.side > Group::B && matchup.own_units().next().is_none() {
            bail!("this fight has no group {}", matchup.side.name());
        }
        let review = unwatched(|on_progress| FightReview::of(&matchup, on_progress));
        if self.json {
            return output::json(&fight_json(&matchup, &review));
        }
        output::plain(&coach::in_full(&matchup, &review, Hexes::AsInTheCode))
    }

    fn review_game(&self, path: Option<PathBuf>) -> Result<()> {
        let (_, replay) = replay::read(path)?;
        let game = PlayedGame::of_replay(&replay, replay.seat);
        let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{wide_bar} {percent}%")?);
        let review = unwatched(|_| {
            GameReview::of(&game, &mut |share| {
                bar.set_position((share * 100.0) as u64);
                ControlFlow::Continue(())
            })
        });
        bar.finish_and_clear();
        let opponents = coach::opponents(&game, &review);
        if self.json {
            output::json(&game_json(&review, &opponents))
        } else {
            output::plain(&game_text(&review, &opponents))
        }
    }
}

fn fight_json(matchup: &Matchup, review: &FightReview) -> Value {
    let cause = |cause: &Cause| {
        json!({
            "kind": cause.suspect.kind(),
            "together_with": cause.together_with.map(Suspect::kind),
            "text": coach::advantages(&matchup.rules, cause),
            "odds_without": cause.chance_without.share(),
        })
    };
    let best_move = review
        .better_move
        .map(|better| json!({ "from": better.shift.from, "to": better.shift.to, "odds": better.chance.share() }));
    json!({
        "side": matchup.side,
        "odds": review.chance.share(),
        "verdict": review.judgement,
        "best_move": best_move,
        "causes": review.causes.iter().map(cause).collect::<Vec<_>>(),
    })
}

fn game_json(review: &GameReview, opponents: &[String]) -> Value {
    let round = |(round, opponent): (&RoundReview, &String)| {
        let mut entry = fight_json(&round.matchup, &round.fight);
        entry["round"] = json!(round.result.round);
        entry["opponent"] = json!(opponent);
        entry["result"] = json!(round.result.verdict);
        entry["code"] = json!(round.matchup.setup);
        entry
    };
    let decision = |(round, decision): (&RoundReview, &Decision)| {
        json!({
            "round": round.result.round,
            "kind": decision.alternative.kind(),
            "text": coach::alternative(round, decision).to_string(),
            "odds": decision.chance.share(),
            "life": decision.life,
            "code": decision.matchup.setup,
        })
    };
    json!({
        "wins": review.wins(),
        "expected_wins": review.expected_wins(),
        "decisions": review.costliest_decisions().into_iter().map(decision).collect::<Vec<_>>(),
        "rounds": review.rounds.iter().zip(opponents).map(round).collect::<Vec<_>>(),
    })
}

fn game_text(review: &GameReview, opponents: &[String]) -> Vec<StyledText> {
    let mut lines = Vec::new();
    for (round, opponent) in review.rounds.iter().zip(opponents) {
        lines.push(coach::round(round, opponent));
        let findings = coach::in_full(&round.matchup, &round.fight, Hexes::AsSeen).into_iter().skip(1);
        let is_lost = round.result.damage_taken > 0;
        lines.extend(findings.filter(|_| is_lost).map(|line| styled::text("").pad(10).and(line)));
    }
    lines.extend([StyledText::default(), coach::luck(review)]);
    let decisions = review.costliest_decisions();
    if !decisions.is_empty() {
        lines.extend([StyledText::default(), styled::text("What cost most, with hindsight:")]);
    }
    lines.extend(decisions.into_iter().map(|(round, decision)| coach::decision(round, decision)));
    lines.extend(coach::recurring_cause(review));
    lines
}
