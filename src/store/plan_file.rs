//! Plan files. Each holds only what differs from the plain plan in `data/plan.json`.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::{files, text, versions};
use crate::rules::plan::{Build, Plan};
use crate::rules::{Problems, check, document};

/// Plan files rely on these values, so they never change.
const PLAIN_PLAN: &str = include_str!("../../data/plan.json");

pub fn read(path: &Path) -> Result<Plan> {
    text::read_document(path, from_document)
}

pub fn from_document(mut file: Value) -> Result<Plan, Problems> {
    versions::PLAN.upgrade_patch(&mut file).map_err(|newer| Problems::one("version", newer))?;
    let version = file.as_object_mut().and_then(|fields| fields.shift_remove("version"));
    let current = versions::PLAN.current_version();
    if version.is_some_and(|version| version != current) {
        return Err(Problems::one("version", format!("expected {current}, or no version at all")));
    }
    let plain: Value = serde_json::from_str(PLAIN_PLAN).expect("the plain plan is JSON");
    let mut whole = plain.clone();
    document::merge(&mut whole, file);
    for build in whole.pointer_mut("/squad/builds").and_then(Value::as_array_mut).into_iter().flatten() {
        let given = std::mem::replace(build, json!(Build::default()));
        document::merge(build, given);
    }
    // The plain plan leaves out the optional keys, and what stands in for a faulty value must have them all.
    let sound = json!(check::read(plain, &Value::Null, check_relations)?);
    check::read(whole, &sound, check_relations)
}

fn check_relations(plan: &Plan, problems: &mut Problems) {
    if plan.squad.tank_share + plan.squad.healer_share > 100 {
        problems.add("squad.healer_share", "tanks and healers come to more than 100");
    }
    if plan.squad.core > plan.squad.width {
        problems.add("squad.core", "the core is part of the width, so it cannot be larger");
    }
}

pub fn write(path: &Path, plan: &Plan) -> Result<()> {
    let mut file = json!({ "version": versions::PLAN.current_version() });
    document::merge(&mut file, json!(plan));
    files::write_atomically(path, format!("{file:#}\n").as_bytes())
}
