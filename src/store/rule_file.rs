//! Rule files: whole rule sets and patches over a mode, in any version up to the current one.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::chain::Chain;
use super::{text, versions};
use crate::rules::fingerprint::fingerprint;
use crate::rules::shape::{Shape, Shaped};
use crate::rules::{Checksum, GameMode, Named, Problems, RuleSet, Rules, Slug, UnknownName, document};

/// The fingerprint that version 1 gave the rules that it shipped with.
const FIRST_SHIPPED_RULES_THEN: Checksum = Checksum(0x002c_d5a3_7313_3e80);
/// The fingerprint that the same rules have now.
const FIRST_SHIPPED_RULES_NOW: Checksum = Checksum(0x8569_f0c1_b138_aea7);

/// The parts of a rule set whose entries a patch can add, or remove with null.
const NAMED_ENTRIES: [&str; 5] = ["augments.list", "twists.list", "wilds.bosses", "wilds.creatures", "shop.rare_cards"];

pub fn read(path: &Path) -> Result<Rules> {
    text::read_document(path, from_document)
}

pub fn from_document(mut file: Value) -> Result<Rules, Problems> {
    let mut problems = Problems::default();
    if let Some(base) = file.as_object_mut().and_then(|fields| fields.shift_remove("base")) {
        file = lay_over_base(file, &base, versions::RULES, &mut problems)?;
    } else {
        if file.is_object() && file.get("version").is_none() {
            problems.add("version", r#"this key is missing; a file that holds only changes needs "base": "classic""#);
            file["version"] = 1.into();
        }
        versions::RULES.upgrade(&mut file).map_err(|newer| Problems::one("version", newer))?;
    }
    match Rules::from_value(file) {
        Ok(rules) => problems.into_result(rules),
        Err(more) => Err(Problems([problems.0, more.0].concat())),
    }
}

/// The whole rule set that a patch stands for.
pub(super) fn lay_over_base(
    mut patch: Value,
    base: &Value,
    chain: Chain,
    problems: &mut Problems,
) -> Result<Value, Problems> {
    // A step adds only what is missing, so a patch that names no version can go through all of them.
    if patch.get("version").is_none() {
        patch["version"] = 1.into();
    }
    chain.upgrade_patch(&mut patch).map_err(|newer| Problems::one("version", newer))?;
    let mode = match base.as_str() {
        Some(name) => GameMode::parse(name).map_err(|unknown| unknown.to_string()),
        None => Err("expected the name of a mode in quotes".to_owned()),
    };
    // With an unknown base, the rest of the file is still checked.
    let mut whole = mode.as_ref().map_or(GameMode::Classic, |&mode| mode).document().clone();
    match mode {
        Ok(_) => NAMED_ENTRIES.into_iter().for_each(|path| match_names(&mut patch, &whole, path, problems)),
        Err(message) => problems.add("base", message),
    }
    document::merge(&mut whole, patch);
    Ok(whole)
}

/// Spells the name of each of a patch's entries under `path` as the base does, and reports a null that would remove nothing.
fn match_names(patch: &mut Value, base: &Value, path: &str, problems: &mut Problems) {
    let pointer = format!("/{}", path.replace('.', "/"));
    let Some(Value::Object(changes)) = patch.pointer_mut(&pointer) else { return };
    let Some(Value::Object(entries)) = base.pointer(&pointer) else { return };
    for (written, change) in std::mem::take(changes) {
        let name = written.parse::<Slug>().map_or(written, |slug| slug.to_string());
        let path = format!("{path}.{name}");
        if change.is_null() && !entries.contains_key(&name) {
            let unknown = UnknownName::among("name", &name, entries.keys().map(String::as_str));
            problems.add(&path, format!("there is nothing to remove: {unknown}"));
        }
        if changes.insert(name, change).is_some() {
            problems.add(&path, "this name is given twice");
        }
    }
}

/// Every fingerprint under which an archive may hold games of these rules.
pub fn archived_fingerprints(rules: &Rules) -> Vec<Checksum> {
    let mut fingerprints = vec![rules.fingerprint()];
    fingerprints.extend(version_1_fingerprint(&rules.to_value(), versions::RULES, &RuleSet::shape(())));
    // The shipped rules are known, so their games count even after a name or a bot's number has changed.
    if rules.fingerprint() == FIRST_SHIPPED_RULES_NOW {
        fingerprints.push(FIRST_SHIPPED_RULES_THEN);
    }
    fingerprints
}

/// Version 1 took the checksum of the whole rule set, with its keys in the schema's order. None if version 1 could not
/// play these rules, because a later key is not at its neutral value.
pub(super) fn version_1_fingerprint(rules: &Value, chain: Chain, shape: &Shape) -> Option<Checksum> {
    let version_1 = chain.without_additions(rules.clone());
    let mut upgraded = version_1.clone();
    chain.upgrade(&mut upgraded).ok()?;
    let plays_the_same = fingerprint(&upgraded, shape) == fingerprint(rules, shape);
    plays_the_same.then(|| Checksum::of(version_1.to_string().as_bytes()))
}
