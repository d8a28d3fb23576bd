//! Folders, people's text files, SQLite, and the upgrade chain of each stored format.

pub mod archive;
pub mod chain;
pub mod files;
pub mod folder;
pub mod format;
pub mod learned;
pub mod plan_file;
pub mod progress;
mod replays;
pub mod rule_file;
pub mod saves;
pub mod settings;
pub mod sqlite;
pub mod text;
pub mod time;
mod versions;

#[cfg(test)]
pub mod tests;
