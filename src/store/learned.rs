//! The files that `elements learn` writes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;

use super::files::write_atomically;
use super::format::{self, Stored};
use crate::lab::learn::{LatestStrengths, Strengths};

/// Writes strengths into a folder, under their fingerprint, and points `latest.json` at them. Returns their path.
pub fn store(folder: &Path, strengths: &Strengths) -> Result<PathBuf> {
    let name = format!("strengths-{}.json", strengths.fingerprint);
    let path = folder.join(&name);
    let latest_path = folder.join("latest.json");
    refuse_if_newer::<Strengths>(&path)?;
    refuse_if_newer::<LatestStrengths>(&latest_path)?;
    write_indented(&path, strengths)?;
    write_indented(&latest_path, &LatestStrengths { fingerprint: strengths.fingerprint, file: name })?;
    Ok(path)
}

/// A value as its file holds it.
pub fn document(value: &impl Stored) -> Result<Value> {
    Ok(serde_json::from_slice(&format::encode(value))?)
}

fn write_indented(path: &Path, value: &impl Stored) -> Result<()> {
    write_atomically(path, format!("{:#}\n", document(value)?).as_bytes())
}

/// A missing or damaged file may be replaced, since it can be learned again.
fn refuse_if_newer<T: Stored>(path: &Path) -> Result<()> {
    match format::read::<T>(path) {
        Err(fault) if format::is_newer(&fault) => Err(fault),
        _ => Ok(()),
    }
}
