//! The command line: one module for each subcommand.

mod admin;
mod api;
mod balance;
mod bench;
mod code;
mod completions;
mod explain;
mod fight;
mod fit;
mod frames;
mod heatmap;
mod history;
mod inspection;
mod json_names;
mod learn;
mod manual;
mod options;
mod output;
mod play;
mod policies;
mod progress_line;
mod puzzle;
mod ranks;
mod replay;
mod review;
mod rules;
mod sandbox;
mod serve;
mod sim;
mod terrain;
mod twist;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::session::{Launch, Start};
use crate::terminal::local;
use crate::ui::RuleChoice;
use options::{Drawing, RulesFile};

const EXAMPLES: &str = "\
Examples:
  elements                                       The title screen
  elements play --seed 7 --clock off             Straight into a game
  elements play --mode augments                  With augments, a twist and bosses
  elements puzzle                                The next puzzle
  elements frames --seed 7 --keys '1 1 w'        Print the screen after some keys
  elements fight 'a: d4 tank fire; b: d5 wolf'   One fight
  elements review --game                         What your last game turned on
  elements sim --games 1000                      Games between bots
  elements serve                                 Host the game over SSH
  elements rules --json > my.json                A rule file to edit, for --rules
  elements balance --rules my.json               What is dominant or useless under it";

#[derive(Parser)]
#[command(name = "elements", version, about, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    rules: RulesFile,
    #[command(flatten)]
    drawing: Drawing,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Frames(frames::Frames),
    Fight(fight::Fight),
    Heatmap(heatmap::Heatmap),
    Explain(explain::Explain),
    Review(review::Review),
    Sandbox(sandbox::Sandbox),
    Puzzle(puzzle::Puzzles),
    Ranks(ranks::RankedTables),
    Replay(replay::Replay),
    History(history::History),
    Sim(sim::Sim),
    Balance(balance::Balance),
    Fit(fit::Fit),
    Learn(learn::Learn),
    Rules(rules::Rules),
    Api(api::Api),
    Bench(bench::Bench),
    Serve(serve::Serve),
    Admin(admin::Admin),
    Completions(completions::Completions),
    Manual(manual::Manual),
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            None => {
                let rules = RuleChoice { file: self.rules.read()?, ..RuleChoice::default() };
                local::run(Launch::new(rules, self.drawing.display()), Start::Title)
            }
            Some(Command::Play(command)) => command.run(),
            Some(Command::Frames(command)) => command.run(),
            Some(Command::Fight(command)) => command.run(),
            Some(Command::Heatmap(command)) => command.run(),
            Some(Command::Explain(command)) => command.run(),
            Some(Command::Review(command)) => command.run(),
            Some(Command::Sandbox(command)) => command.run(),
            Some(Command::Puzzle(command)) => command.run(),
            Some(Command::Ranks(command)) => command.run(),
            Some(Command::Replay(command)) => command.run(),
            Some(Command::History(command)) => command.run(),
            Some(Command::Sim(command)) => command.run(),
            Some(Command::Balance(command)) => command.run(),
            Some(Command::Fit(command)) => command.run(),
            Some(Command::Learn(command)) => command.run(),
            Some(Command::Api(command)) => command.run(),
            Some(Command::Bench(command)) => command.run(),
            Some(Command::Serve(command)) => command.run(),
            Some(Command::Admin(command)) => command.run(),
            Some(Command::Rules(command)) => command.run(),
            Some(Command::Completions(command)) => command.run(),
            Some(Command::Manual(command)) => command.run(),
        }
    }
}
