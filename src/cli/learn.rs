//! `elements learn`.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::options::ModeRules;
use super::output;
use crate::lab::augment_ratings::{AugmentRatings, AugmentedSeat};
use crate::lab::learn::{Learner, Strength, Strengths};
use crate::rules::{Checksum, RuleSet, Rules};
use crate::store::archive::{Archive, ArchivedGame, with_remedy};
use crate::store::folder::Folder;
use crate::store::{learned, rule_file};

/// Learn how strong each avatar, trait, combination, augment and twist is from archived games
#[derive(Args)]
#[command(after_help = "Examples:
  elements sim --games 5000 --db games.db
  elements learn --db games.db --out learned

  elements sim --mode augments --games 5000 --db games.db
  elements learn --mode augments --db games.db --into-rules > my.json")]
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
    /// Write no file, and print the whole rule set with the learned ratings of augments as the bots' opinions
    #[arg(long, conflicts_with = "out")]
    into_rules: bool,
    #[command(flatten)]
    rules: ModeRules,
}

impl Learn {
    pub fn run(self) -> Result<()> {
        let rules = self.rules.load()?;
        let archives = if self.db.is_empty() { vec![Folder::of_user()?.archive_path()] } else { self.db };
        let strengths = learn(&rules, &archives)?;
        if strengths.boards == 0 {
            let fault = format!("no board is from the rules {}", strengths.fingerprint);
            bail!("{fault}. {} Name the games' --mode, or their rule file with --rules.", describe_drift(&strengths));
        }
        if self.into_rules {
            return output::json(&with_opinions(&rules, strengths.opinions.unwrap_or_default()));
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
            add_game(&mut learner, fingerprint, game);
        }
    };
    for path in archives {
        let read = Archive::open(path).and_then(|archive| archive.each_game(&mut count));
        read.map_err(|error| with_remedy(error, "name other archives with --db"))?;
    }
    Ok(learner.finish())
}

fn add_game(learner: &mut Learner<'_>, fingerprint: &str, game: &ArchivedGame) {
    let mut seats = Vec::new();
    for seat in &game.seats {
        learner.add(fingerprint, seat.placement, &seat.board);
        seats.push(AugmentedSeat { placement: seat.placement, augments: &seat.augments });
    }
    learner.add_augments(fingerprint, game.twist, game.subject, &seats);
}

fn with_opinions(rules: &Rules, learned: AugmentRatings) -> RuleSet {
    let mut set = rules.as_written().clone();
    set.bots.opinions.ratings = learned.ratings;
    set.bots.opinions.under_twists = learned.under_twists;
    set
}

fn describe(strengths: &Strengths) -> Vec<String> {
    let Strengths { boards, fingerprint, .. } = strengths;
    let mut lines = vec![format!("{boards} boards under the rules {fingerprint}. {}", describe_drift(strengths))];
    for (category, entries) in &strengths.strengths {
        lines.push(String::new());
        lines.push(format!("{category:<24}{:>11}{:>9}{:>8}{:>10}", "multiplier", "boards", "place", "adjusted"));
        lines.extend(entries.iter().map(describe_entry));
    }
    if let Some(opinions) = &strengths.opinions {
        lines.push(String::new());
        lines.extend(describe_under_twists(opinions));
    }
    lines
}

fn describe_under_twists(opinions: &AugmentRatings) -> Vec<String> {
    if opinions.under_twists.is_empty() {
        return vec!["No augment does clearly better or worse under one twist.".into()];
    }
    let mut lines = vec![format!("{:<49}{:>13}", "augments under a twist", "places gained")];
    for (twist, augments) in &opinions.under_twists {
        for (augment, &hundredths) in augments {
            lines.push(format!("  {:<52}{:>+8.2}", format!("{augment} under {twist}"), f64::from(hundredths) / 100.0));
        }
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
