//! Every stored JSON format, and its steps from version to version. The archive's steps are in `archive/schema.rs`.
//!
//! A step that has been released is never changed. `docs/formats.md` says how to add one.

use serde_json::Value;

use super::chain::{Chain, Edit};
use super::format::Stored;
use crate::lab::leaderboard::Leaderboard;
use crate::lab::learn::{LatestStrengths, Strengths};
use crate::rules::schema;
use crate::table::{Replay, Table};
use crate::ui::settings;

/// Rule files, and the rules inside saves and replays.
pub const RULES: Chain = Chain(&[]);
const _: () = assert!(RULES.current_version() == schema::VERSION as u64, "each version of the rules needs a step");

pub const SETTINGS: Chain = Chain(&[]);
const _: () = assert!(SETTINGS.current_version() == settings::VERSION, "each version of the settings needs a step");

/// A solo game's save, or a server's shared game.
impl Stored for Table {
    const FORMAT: &'static str = "elements-save";
    const RULES_AT: Option<&'static str> = Some("/game/rules");
    const CHAIN: Chain = Chain(&[
        // To version 2.
        &[
            Edit::Add { path: "record.engine_revision", json: "1" },
            Edit::Add { path: "record.rounds.*.engine_revision", json: "1" },
        ],
    ]);

    fn audit(&self) -> Result<(), String> {
        Table::audit(self)
    }
}

impl Stored for Replay {
    const FORMAT: &'static str = "elements-replay";
    const RULES_AT: Option<&'static str> = Some("/rules");
    const CHAIN: Chain = Chain(&[
        // To version 2.
        &[Edit::Custom(copy_engine_revision_to_rounds)],
    ]);

    fn audit(&self) -> Result<(), String> {
        Replay::audit(self)
    }
}

fn copy_engine_revision_to_rounds(replay: &mut Value) {
    let revision = replay["engine_revision"].clone();
    let Some(Value::Array(rounds)) = replay.get_mut("rounds") else { return };
    for round in rounds.iter_mut().filter_map(Value::as_object_mut) {
        round.insert("engine_revision".into(), revision.clone());
    }
}

impl Stored for Leaderboard {
    const FORMAT: &'static str = "elements-leaderboard";
    const CHAIN: Chain = Chain(&[]);
}

impl Stored for Strengths {
    const FORMAT: &'static str = "elements-strengths";
    const CHAIN: Chain = Chain(&[]);
}

impl Stored for LatestStrengths {
    const FORMAT: &'static str = "elements-strengths-pointer";
    const CHAIN: Chain = Chain(&[]);
}
