//! `elements puzzle`.

use anyhow::{Result, anyhow, bail};
use clap::{ArgGroup, Args};
use serde_json::{Value, json};

use super::options::{Drawing, Threads};
use super::output;
use super::progress_line::{self, ProgressLine};
use crate::combat::Group;
use crate::lab::progress::Progress;
use crate::lab::puzzles::{self, Pack, Puzzle};
use crate::session::seeds::today;
use crate::session::{Launch, Start};
use crate::store::folder::Folder;
use crate::store::progress::OWN_PROFILE;
use crate::terminal::local;
use crate::ui::{self, RuleChoice, ScreenToOpen};

/// Solve a puzzle: turn a lost fight into a win in one to three moves
#[derive(Args)]
#[command(group = ArgGroup::new("job").args(["number", "daily", "list", "generate"]))]
#[command(group = ArgGroup::new("printing").args(["list", "generate"]))]
#[command(after_help = "Examples:
  elements puzzle
  elements puzzle --daily
  elements puzzle --list --json --solutions
  elements puzzle --generate 5 --seed 900")]
pub struct Puzzles {
    /// By default, the first that you have not solved
    number: Option<usize>,
    /// Today's puzzle
    #[arg(long)]
    daily: bool,
    /// List the puzzles
    #[arg(long)]
    list: bool,
    /// List their solutions too
    #[arg(long, requires = "printing")]
    solutions: bool,
    /// Mine so many new ones from games between bots, and print them with their solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    generate: Option<u16>,
    /// The seed of the first game to mine
    #[arg(long, value_name = "N", requires = "generate")]
    seed: Option<u64>,
    /// Print a whole pack to ship, which keeps the present puzzles that still hold
    #[arg(long, requires = "generate")]
    pack: bool,
    /// Print one JSON document
    #[arg(long, requires = "printing")]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    drawing: Drawing,
}

/// The seeds from 0 on gave the shipped pack.
const FIRST_UNUSED_SEED: u64 = 1_000_000;

fn own_progress() -> Result<Progress> {
    Folder::of_user()?.progress_file().load(OWN_PROFILE)
}

impl Puzzles {
    pub fn run(self) -> Result<()> {
        if let Some(count) = self.generate {
            return self.mine(count.into());
        }
        let pack = &Pack::shipped().puzzles;
        if self.list {
            return self.print(pack, &own_progress()?);
        }
        let index = match self.number {
            Some(number) if (1..=pack.len()).contains(&number) => number - 1,
            Some(number) => bail!("there is no puzzle {number}; they go from 1 to {}", pack.len()),
            None if self.daily => Pack::shipped().index_for(today()),
            None => {
                // The screen itself says what is wrong with the progress, and mends it.
                let progress = own_progress().unwrap_or_default();
                pack.iter().position(|puzzle| !progress.has_solved(puzzle)).unwrap_or(0)
            }
        };
        let launch = Launch::new(RuleChoice::default(), self.drawing.display());
        local::run(launch, Start::Show(Box::new(ScreenToOpen::Puzzle(index))))
    }

    fn mine(&self, count: usize) -> Result<()> {
        let line = ProgressLine::of_stages()?;
        if self.pack {
            let pack = self.threads.run(|| puzzles::mine_pack(count, self.seed.unwrap_or(0), &line))?;
            line.finish();
            if line.was_stopped() {
                bail!("interrupted before the pack was complete");
            }
            return output::write(pack.map_err(|fault| anyhow!(fault))?.to_json()?);
        }
        let found = self.threads.run(|| puzzles::mine(count, self.seed.unwrap_or(FIRST_UNUSED_SEED), &line))?;
        line.finish();
        if found.len() < count {
            progress_line::tell_interrupted(&format!("after {} of {count} puzzles", found.len()));
        }
        self.print(&found, &Progress::default())
    }

    fn print(&self, puzzles: &[Puzzle], progress: &Progress) -> Result<()> {
        let shows_solution = self.solutions || self.generate.is_some();
        let entries = (1..).zip(puzzles).map(|(number, puzzle)| ListEntry {
            number,
            puzzle,
            is_solved: progress.has_solved(puzzle),
            shows_solution,
        });
        if self.json {
            output::json(&json!({ "puzzles": entries.map(ListEntry::into_json).collect::<Value>() }))
        } else {
            output::lines(entries.map(ListEntry::into_text))
        }
    }
}

struct ListEntry<'a> {
    number: usize,
    puzzle: &'a Puzzle,
    is_solved: bool,
    shows_solution: bool,
}

impl ListEntry<'_> {
    fn into_json(self) -> Value {
        let puzzle = self.puzzle;
        let mut entry = json!({
            "number": self.number,
            "code": puzzle.code,
            "side": Group::A,
            "moves": puzzle.moves(),
            "odds": puzzle.odds as f64 / 100.0,
            "target": puzzle.target as f64 / 100.0,
            "theme": puzzle.theme,
            "solved": self.is_solved,
        });
        if self.shows_solution {
            entry["solution"] = json!(puzzle.solution);
        }
        entry
    }

    fn into_text(self) -> String {
        let puzzle = self.puzzle;
        let idea = ui::puzzles::idea(puzzle.theme);
        let mut text = format!("{:>3}  {idea:<26}{}", self.number, ui::puzzles::task(puzzle));
        if self.is_solved {
            text += " Solved.";
        }
        if self.shows_solution {
            let moves: Vec<String> =
                puzzle.solution.iter().map(|shift| format!("{} to {}", shift.from, shift.to)).collect();
            text += &format!("\n     {}\n     {}", puzzle.code, moves.join(", "));
        }
        text
    }
}
