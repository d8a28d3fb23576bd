//! The options that several subcommands share.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::twist::TwistChoice;
use crate::rules::{Difficulty, GameMode, Named, Rules, twists};
use crate::session::Launch;
use crate::store::rule_file;
use crate::table::{Clock, Name};
use crate::ui::settings::Colours;
use crate::ui::theme::{Display, Theme};
use crate::ui::{ChosenTwist, RuleChoice};

/// Parses one of an enum's names, and lists them in the help and the completions.
pub fn one_of<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|value| value.name())).try_map(|name| T::parse(&name))
}

/// Wrong usage that clap cannot see by itself.
pub fn misuse(message: &str) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}

#[derive(Args)]
pub struct RulesFile {
    /// Play by this rule file instead of the built-in rules
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

impl RulesFile {
    pub fn load(&self) -> Result<Arc<Rules>> {
        self.load_or(GameMode::Classic)
    }

    /// Without a file, the built-in rules of `mode`.
    pub fn load_or(&self, mode: GameMode) -> Result<Arc<Rules>> {
        Ok(self.read()?.unwrap_or_else(|| mode.rules()))
    }

    /// None without a file.
    pub fn read(&self) -> Result<Option<Arc<Rules>>> {
        self.rules.as_deref().map(|path| rule_file::read(path).map(Arc::new)).transpose()
    }
}

/// A shipped mode's rules, or a rule file's.
#[derive(Args)]
pub struct ModeRules {
    /// The mode whose built-in rules to use
    #[arg(long, default_value = "classic", value_parser = one_of::<GameMode>(), ignore_case = true)]
    mode: GameMode,
    #[command(flatten)]
    file: RulesFile,
}

impl ModeRules {
    /// A rule file outranks the mode.
    pub fn load(&self) -> Result<Arc<Rules>> {
        self.file.load_or(self.mode)
    }
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use; by default, one for each core. It does not change the result
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Threads {
    /// Does work whose parallel parts use these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0).into()).build()?;
        Ok(threads.install(work))
    }
}

#[derive(Args)]
pub struct Drawing {
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// The colours to draw with
    #[arg(long, value_name = "DEPTH", default_value = "auto", value_parser = one_of::<Colours>(), ignore_case = true)]
    color: Colours,
}

impl Drawing {
    pub fn display(&self) -> Display {
        Display { detected: Theme::detect(|name| std::env::var(name).ok()), colours: self.color, ascii: self.ascii }
    }
}

/// The options of a new game on a screen.
#[derive(Args)]
pub struct NewGame {
    /// The seed that decides the shops, the bots and the dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How well the bots play
    #[arg(long, value_parser = one_of::<Difficulty>(), ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// The time for planning each round
    #[arg(long, value_name = "SECONDS|off")]
    clock: Option<Clock>,
    /// Your name in the player list
    #[arg(long)]
    name: Option<Name>,
    #[command(flatten)]
    rules: ModeRules,
    #[command(flatten)]
    twist: TwistChoice,
    #[command(flatten)]
    drawing: Drawing,
}

impl NewGame {
    pub fn launch(self) -> Result<Launch> {
        let Self { seed, difficulty, clock, name, rules, twist, drawing } = self;
        let mut choice = RuleChoice { file: rules.file.read()?, mode: Some(rules.mode), twist: ChosenTwist::BySeed };
        let twisted = twist.apply(choice.rules(rules.mode))?;
        if twisted.twists.chosen.as_str() != twists::ANY {
            choice.twist = ChosenTwist::Fixed(twisted.twist_key());
        }
        Ok(Launch { seed, difficulty, clock, name, ..Launch::new(choice, drawing.display()) })
    }
}
