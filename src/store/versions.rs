//! Every stored JSON format, and its steps from version to version. The databases' steps are in their `schema.rs`.
//!
//! A step that has been released is never changed. `docs/formats.md` says how to add one.

use serde_json::Value;

use super::chain::{Chain, Edit};
use super::format::Stored;
use super::progress::FirstLeaderboard;
use crate::lab::learn::{LatestStrengths, Strengths};
use crate::rules::schema;
use crate::table::{Replay, Table};
use crate::ui::settings;

/// Rule files, and the rules inside saves and replays.
pub const RULES: Chain = Chain(&[
    // To version 2.
    &[
        Edit::Add { path: "combinations.*.burn_damage", json: "0" },
        Edit::Add { path: "combinations.*.least_face", json: "0" },
        Edit::Add { path: "bots.life_gold", json: "40" },
        Edit::Add { path: "bots.loyalty_gold", json: "1" },
        Edit::Add { path: "bots.crowding_share", json: "100" },
        Edit::Add { path: "bots.builds", json: "[]" },
        Edit::Add { path: "bots.difficulties.*.spending_fights", json: "0" },
        Edit::Add { path: "bots.difficulties.*.remembered_boards", json: "0" },
        Edit::Add { path: "bots.difficulties.*.knows_builds", json: "false" },
        Edit::Add {
            path: "bots.difficulties.master",
            json: r#"{
                "savings": 0, "danger_life": 50, "last_saving_round": 7, "rerolls": 50, "overlook_share": 0,
                "level_delay": 2, "estimates": 40, "rehearsals": 480, "spending_fights": 18, "remembered_boards": 8,
                "knows_builds": true
            }"#,
        },
        Edit::Add { path: "mode", json: r#""classic""# },
        Edit::Add { path: "attuning", json: r#"{"per_round": 0, "price": 0, "price_step": 0}"# },
        Edit::Add { path: "augments", json: r#"{"offers": [], "redraws": 0, "list": {}}"# },
        Edit::Add { path: "twists", json: r#"{"chosen": "any", "list": {}}"# },
        Edit::Add { path: "shop.scarce_tokens", json: "{}" },
        Edit::Add { path: "shop.rare_cards", json: "{}" },
        Edit::Add { path: "roles.*.body.powers", json: "[]" },
        Edit::Add { path: "wilds.creatures.*.powers", json: "[]" },
        Edit::Add { path: "wilds.bosses", json: "{}" },
        Edit::Add { path: "bots.attune_share", json: "1" },
        Edit::Add { path: "bots.stray_element_gold", json: "3" },
        Edit::Add { path: "bots.opinions", json: r#"{"ratings": {}, "under_twists": {}, "leanings": {}}"# },
        Edit::Add { path: "bots.difficulties.*.augment_choice", json: r#""situation""# },
        Edit::Add { path: "bots.styles.*.core", json: "3" },
        Edit::Add { path: "bots.styles.*.third_element_round", json: "1" },
        // This plan adds nothing to what a version 1 style and difficulty say about savings and levels.
        Edit::Add {
            path: "bots.styles.*.spending",
            json: r#"{
                "savings": 0, "losing_savings_share": 100, "first_saving_round": 1, "last_saving_round": 100,
                "danger_life": 0, "buys_bargains": true, "level_rounds": [], "first_reroll_round": 1,
                "reroll_reserve": 4, "element_cards": "any", "freezes": false, "upgrade_order": "fewest_stars",
                "upgrade_role": "archer"
            }"#,
        },
        Edit::Add {
            path: "bots.styles.*.formation",
            json: r#"{
                "side": "facing", "grouping": "line",
                "posts": {"tank": {"column": 4, "row": 4}, "archer": {"column": 4, "row": 2}, "healer": {"column": 4, "row": 3}}
            }"#,
        },
    ],
]);
const _: () = assert!(RULES.current_version() == schema::VERSION as u64, "each version of the rules needs a step");

pub const PLAN: Chain = Chain(&[]);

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
            Edit::Add { path: "game.seats.*.earlier_boards", json: "[]" },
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

impl Stored for FirstLeaderboard {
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
