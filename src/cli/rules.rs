//! `elements rules`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::RulesFile;
use super::output;
use crate::store::rule_file;
use crate::ui::codex;
use crate::ui::rich::{self, Rich};

const WIDTH: u16 = 100;

/// Print the rule set, or check a rule file
#[derive(Args)]
#[command(
    after_help = "Examples:\n  elements rules --json > my.json\n  elements rules --check my.json\n  elements play --rules my.json"
)]
pub struct Rules {
    /// Print the JSON that --rules accepts
    #[arg(long)]
    json: bool,
    /// Report every problem in a rule file
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    check: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesFile,
}

impl Rules {
    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.check {
            let fingerprint = rule_file::read(path)?.fingerprint();
            return match self.json {
                true => output::json(&serde_json::json!({ "valid": true, "fingerprint": fingerprint })),
                false => output::lines([format!("{} is valid. Its fingerprint is {fingerprint}.", path.display())]),
            };
        }
        let rules = self.rules.load()?;
        if self.json {
            return output::json(&rules);
        }
        let pages = codex::pages(&rules, None).into_iter().map(|page| {
            let heading = [rich::text(&page.title), rich::text("=".repeat(page.title.len()))];
            [&heading[..], &rich::wrap_all(&page.lines, WIDTH), &[Rich::default()]].concat()
        });
        output::plain(&pages.flatten().collect::<Vec<_>>())
    }
}
