//! Results on standard output. Unlike `println!`, these return an error on a closed pipe instead of panicking.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use crate::ui::styled::StyledText;
use crate::ui::theme;

pub fn write(text: impl Display) -> Result<()> {
    let mut output = io::stdout().lock();
    write!(output, "{text}")?;
    Ok(output.flush()?)
}

pub fn lines<T: Display>(lines: impl IntoIterator<Item = T>) -> Result<()> {
    write(lines.into_iter().map(|line| line.to_string().trim_end().to_owned() + "\n").collect::<String>())
}

pub fn json(document: &impl Serialize) -> Result<()> {
    lines([serde_json::to_string_pretty(document)?])
}

/// The interface's own wording, in ASCII.
pub fn plain(text: &[StyledText]) -> Result<()> {
    lines(text.iter().map(|line| line.to_string().chars().map(theme::to_ascii).collect::<String>()))
}
