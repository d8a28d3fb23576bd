//! `elements rules`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::ModeRules;
use super::output;
use crate::store::rule_file;
use crate::ui::codex;
use crate::ui::styled::{self, StyledText};

const WIDTH: u16 = 100;

/// Print the rule set, or check a rule file
#[derive(Args)]
#[command(after_help = r#"Examples:
  elements rules --json > my.json
  elements rules --check my.json
  elements play --rules my.json

A rule file may hold only what it changes:
  { "base": "classic", "economy": { "income": 6 } }"#)]
pub struct Rules {
    /// Print the JSON that --rules accepts
    #[arg(long)]
    json: bool,
    /// Report every problem in a rule file
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    check: Option<PathBuf>,
    #[command(flatten)]
    rules: ModeRules,
}

impl Rules {
    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.check {
            let fingerprint = rule_file::read(path)?.fingerprint();
            if self.json {
                return output::json(&serde_json::json!({ "valid": true, "fingerprint": fingerprint }));
            }
            return output::lines([format!("{} is valid. Its fingerprint is {fingerprint}.", path.display())]);
        }
        let rules = self.rules.load()?;
        if self.json {
            return output::json(&rules);
        }
        let pages = codex::pages(&rules, None).into_iter().map(|page| {
            let heading = [styled::text(&page.title), styled::text("=".repeat(page.title.len()))];
            [&heading[..], &styled::wrap_all(&page.lines, WIDTH), &[StyledText::default()]].concat()
        });
        output::plain(&pages.flatten().collect::<Vec<_>>())
    }
}
