//! `elements learn`.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Value, json};

use super::options::RulesFile;
use super::output;
use crate::lab::learn::{Learner, Strength, Strengths};
use crate::store::archive::{Archive, with_remedy};
use crate::store::folder::{self, Folder};
use crate::table::format::{self, Stored};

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
        let (mut learner, mut earlier) = (Learner::new(&rules), HashSet::new());
        for (index, path) in archives.iter().enumerate() {
            // A game that several archives hold counts once.
            let mut here = HashSet::new();
            let visit = |game: &str, fingerprint: &str, placement: u8, board: &str| {
                if !earlier.contains(game) {
                    learner.add(fingerprint, placement, board);
                    here.extend((index + 1 < archives.len()).then(|| game.to_owned()));
                }
            };
            let read = Archive::open(path).and_then(|archive| archive.each_board(visit));
            read.map_err(|error| with_remedy(error, "name other archives with --db"))?;
            earlier.extend(here);
        }
        let learned = learner.finish();
        if learned.boards == 0 {
            bail!(
                "no board is from the rules {}. {} Name the games' rule file with --rules.",
                learned.fingerprint,
                drift(&learned)
            );
        }
        let out = self.out.map_or_else(|| Folder::of_user().map(|folder| folder.path("learned")), Ok)?;
        let name = format!("strengths-{}.json", learned.fingerprint);
        let artefact: Value = serde_json::from_slice(&format::encode(&learned))?;
        let pointer = json!({ "format": "elements-strengths-pointer", "version": Strengths::VERSION, "fingerprint": learned.fingerprint, "file": name });
        for (name, document) in [(name.as_str(), &artefact), ("latest.json", &pointer)] {
            folder::write_atomically(&out.join(name), format!("{document:#}\n").as_bytes())?;
        }
        if self.json {
            return output::json(&artefact);
        }
        let mut lines =
            vec![format!("{} boards under the rules {}. {}", learned.boards, learned.fingerprint, drift(&learned))];
        for (category, entries) in &learned.strengths {
            lines.extend([
                String::new(),
                format!("{category:<24}{:>11}{:>9}{:>8}{:>10}", "multiplier", "boards", "place", "adjusted"),
            ]);
            lines.extend(entries.iter().map(|entry| {
                let Strength { name, multiplier, samples, mean_placement, adjusted_placement } = entry;
                format!(
                    "  {} {name:<20}{multiplier:>11.3}{samples:>9}{mean_placement:>8.2}{adjusted_placement:>10.2}",
                    entry.tier()
                )
            }));
        }
        output::lines(lines.into_iter().chain([String::new(), format!("Written to {}", out.join(name).display())]))
    }
}

fn drift(learned: &Strengths) -> String {
    format!(
        "Left out as drift: {} from other rules, {} with unknown names.",
        learned.drift.other_rules, learned.drift.unknown_names
    )
}
