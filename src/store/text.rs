//! The one place that reads people's files: bounded in size, in whatever encoding their editor or shell chose.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use crate::rules::{Problems, document};
use crate::ui::styled;

pub const KIB: usize = 1024;
pub const MIB: usize = 1024 * KIB;
/// The largest JSON file that a person may give.
pub const DOCUMENT_LIMIT: usize = MIB;

#[derive(Debug, thiserror::Error)]
#[error("{0}; save the file as UTF-8")]
pub struct NotText(String);

/// Reads a person's JSON file through `validate`. The error names the file and lists every problem.
pub fn read_document<T>(path: &Path, validate: impl FnOnce(Value) -> Result<T, Problems>) -> Result<T> {
    let text = read_file(path, DOCUMENT_LIMIT)?;
    ensure!(!text.trim().is_empty(), "{} is empty", path.display());
    document::parse(&text).and_then(validate).map_err(|problems| {
        let listed = problems.to_string().replace('\n', "\n  ");
        anyhow!("{} has {}:\n  {listed}", path.display(), styled::count(problems.0.len(), "problem"))
    })
}

pub fn read_file(path: &Path, limit: usize) -> Result<String> {
    let file = File::open(path).map_err(anyhow::Error::from);
    file.and_then(|file| read(file, limit)).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads at most `limit` bytes, and refuses at once if there are more.
pub fn read(source: impl Read, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len(), limit)?;
    decode(&bytes)
}

fn check_size(size: usize, limit: usize) -> Result<()> {
    match limit {
        _ if size <= limit => Ok(()),
        MIB.. => bail!("it is larger than the limit of {} MiB", limit / MIB),
        _ => bail!("it is larger than the limit of {} KiB", limit / KIB),
    }
}

/// UTF-8 or UTF-16, with or without a byte-order mark. Line ends become `\n`, and no-break spaces plain ones.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let line = bytes[..error.utf8_error().valid_up_to()].iter().filter(|&&byte| byte == b'\n').count() + 1;
            NotText(format!("line {line} is not UTF-8 text"))
        })?,
    };
    // Old Windows tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, NotText> {
    let (pairs, rest) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    let text = String::from_utf16(&units).ok().filter(|_| rest.is_empty());
    text.ok_or_else(|| NotText("it is neither UTF-8 nor whole UTF-16 text".into()))
}
