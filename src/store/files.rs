//! Listing, replacing and renaming files so that a crash or a fault loses nothing.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

/// A folder's JSON files by name, without those that were put aside or are half written.
pub fn json_files(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut paths: Vec<PathBuf> = entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| name.ends_with(".json") && !name.contains(".damaged-"))
        .map(|name| folder.join(name))
        .collect();
    paths.sort();
    paths
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new("."))
}

pub(super) fn create_folder_for(file: &Path) -> io::Result<()> {
    fs::create_dir_all(folder_of(file))
}

pub(super) fn is_missing_or_empty(path: &Path) -> bool {
    !fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

/// Writes the whole file or leaves the old one, and syncs both file and folder. A link is followed, not replaced.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        create_folder_for(path)?;
        let mut file = AtomicWriteFile::open(fs::canonicalize(path).unwrap_or_else(|_| path.into()))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Renames `save.json` to the first free `save.damaged-N.json`.
pub fn put_aside(path: &Path) -> Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number: u32| path.with_extension(format!("damaged-{number}.{extension}")));
    let aside = names.find(|name| !name.exists()).context("no name is free")?;
    fs::rename(path, &aside)?;
    Ok(aside)
}
