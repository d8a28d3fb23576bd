//! The options that several subcommands share.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::rules::{Difficulty, Named, Rules};
use crate::session::Launch;
use crate::store::rule_file;
use crate::table::{Clock, Name};
use crate::ui::settings::Colours;
use crate::ui::theme::{Display, Theme};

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
        match &self.rules {
            Some(path) => rule_file::read(path).map(Arc::new),
            None => Ok(Rules::shipped()),
        }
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
    rules: RulesFile,
    #[command(flatten)]
    drawing: Drawing,
}

impl NewGame {
    pub fn launch(self) -> Result<Launch> {
        let Self { seed, difficulty, clock, name, rules, drawing } = self;
        Ok(Launch { seed, difficulty, clock, name, ..Launch::new(rules.load()?, drawing.display()) })
    }
}
