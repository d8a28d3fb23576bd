//! The fight code that `fight` and the commands like it start from.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;

use super::options::RulesFile;
use crate::combat::{Group, Setup};
use crate::lab::coach::Matchup;
use crate::rules::Rules;
use crate::store::text::{self, KIB};
use crate::ui::fight_code;

const LIMIT: usize = 64 * KIB;

#[derive(Args)]
pub struct Code {
    /// A fight code, such as "a: d4 tank fire; b: d5 wolf"; the path of a file that holds one; or - for standard input
    code: String,
    /// The dice, in place of the code's own seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesFile,
}

impl Code {
    pub fn load(&self) -> Result<(Arc<Rules>, Setup)> {
        let (rules, mut setup) = CodeSource::read(&self.code)?.parse(&self.rules)?;
        setup.seed = self.seed.unwrap_or(setup.seed);
        Ok((rules, setup))
    }
}

/// A code's text, and what to call it in an error.
pub struct CodeSource {
    name: String,
    text: String,
}

impl CodeSource {
    /// `argument` is a code, a path, or - for standard input.
    pub fn read(argument: &str) -> Result<Self> {
        let (name, text) = match Path::new(argument) {
            _ if argument == "-" => {
                ("standard input", text::read(std::io::stdin(), LIMIT).context("cannot read the fight code")?)
            }
            path if path.exists() || looks_like_a_path(argument) => (argument, text::read_file(path, LIMIT)?),
            _ => ("fight code", text::read(argument.as_bytes(), LIMIT).context("cannot read the fight code")?),
        };
        Ok(Self { name: name.into(), text })
    }

    fn parse(&self, rules: &RulesFile) -> Result<(Arc<Rules>, Setup)> {
        let rules = rules.load_or(Setup::mode_of(&self.text))?;
        let setup = Setup::read(&self.text, Some(&rules)).context(self.name.clone())?;
        Ok((rules, setup))
    }

    /// For group a, unless the code's comment calls another the player's.
    pub fn matchup(&self, rules: &RulesFile) -> Result<Matchup> {
        let (rules, setup) = self.parse(rules)?;
        Ok(Matchup::new(&rules, setup, fight_code::side_of(&self.text).unwrap_or(Group::A)))
    }
}

/// Decides whether a missing file or a mistaken code is reported. Every code has a colon, and most have a space.
fn looks_like_a_path(text: &str) -> bool {
    (1..=LIMIT).contains(&text.len()) && !text.contains(':') && (!text.contains(' ') || text.contains(['.', '/']))
}
