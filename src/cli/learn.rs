//! `elements learn`.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::options::RulesFile;
use super::output;
use crate::lab::learn::{Learner, Strength, Strengths};
use crate::rules::{Checksum, Rules};
use crate::store::archive::{Archive, ArchivedGame, with_remedy};
use crate::store::folder::Folder;
use crate::store::{learned, rule_file};

/// Learn how strong each avatar, trait and combination is from archived end boards
#[derive(Args)]
#[command(
    after_help = "Example:\n  elements sim --games 5000 --db games.db\n  elements learn --db games.db --out learned"
)]
pub struct Learn {
    /// An archive to read, and may be repeated; by default, that of your own games
    #[arg(long, value_name = "FILE")]
    db: Vec<PathBuf>,
    /// Where to write the result; by default, "learned" among your stored files
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesFile,
}

impl Learn {
    pub fn run(self) -> Result<()> {
        let rules = self.rules.load()?;
        let archives = if self.db.is_empty() { vec![Folder::of_user()?.archive_path()] } else { self.db };
        let strengths = learn(&rules, &archives)?;
        if strengths.boards == 0 {
            let fault = format!("no board is from the rules {}", strengths.fingerprint);
            bail!("{fault}. {} Name the games' rule file with --rules.", describe_drift(&strengths));
        }
        let folder = match self.out {
            Some(folder) => folder,
            None => Folder::of_user()?.path("learned"),
        };
        let path = learned::store(&folder, &strengths)?;
        if self.json {
            return output::json(&learned::document(&strengths)?);
        }
        let mut lines = describe(&strengths);
        lines.extend([String::new(), format!("Written to {}", path.display())]);
        output::lines(lines)
    }
}

/// A game counts once, even if it is in several archives or was archived by several versions.
fn learn(rules: &Rules, archives: &[PathBuf]) -> Result<Strengths> {
    let current = rules.fingerprint().to_string();
    let same_rules: Vec<String> = rule_file::archived_fingerprints(rules).iter().map(Checksum::to_string).collect();
    let mut learner = Learner::new(rules);
    let mut counted: HashSet<Checksum> = HashSet::new();
    let mut count = |game: &ArchivedGame| {
        let fingerprint = if same_rules.contains(&game.rules) { &current } else { &game.rules };
        if counted.insert(game.outcome.and(fingerprint.as_bytes())) {
            for (placement, board) in &game.seats {
                learner.add(fingerprint, *placement, board);
            }
        }
    };
    for path in archives {
        let read = Archive::open(path).and_then(|archive| archive.each_game(&mut count));
        read.map_err(|error| with_remedy(error, "name other archives with --db"))?;
    }
    Ok(learner.finish())
}

fn describe(strengths: &Strengths) -> Vec<String> {
    let Strengths { boards, fingerprint, .. } = strengths;
    let mut lines = vec![format!("{boards} boards under the rules {fingerprint}. {}", describe_drift(strengths))];
    for (category, entries) in &strengths.strengths {
        lines.push(String::new());
        lines.push(format!("{category:<24}{:>11}{:>9}{:>8}{:>10}", "multiplier", "boards", "place", "adjusted"));
        lines.extend(entries.iter().map(describe_entry));
    }
    lines
}

fn describe_entry(entry: &Strength) -> String {
    let Strength { name, multiplier, samples, mean_placement, adjusted_placement } = entry;
    let tier = entry.tier();
    format!("  {tier} {name:<20}{multiplier:>11.3}{samples:>9}{mean_placement:>8.2}{adjusted_placement:>10.2}")
}

fn describe_drift(strengths: &Strengths) -> String {
    let drift = strengths.drift;
    format!("Left out as drift: {} from other rules, {} with unknown names.", drift.other_rules, drift.unknown_names)
}
