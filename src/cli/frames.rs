//! `elements frames`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use ratatui::layout::Size;

use super::options::NewGame;
use super::output;
use crate::session::{Session, Start};
use crate::store::text::{self, MIB};
use crate::terminal::picture;
use crate::terminal::script::{self, Script};
use crate::ui::NewGameKind;
use crate::ui::settings::Colours;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Ansi,
    Svg,
}

/// Print the real interface after a key script, on virtual time; no stored file is touched
#[derive(Args)]
#[command(after_help = "\
In a script, plain characters are keys and white space is ignored. The rest is in angle brackets:
  <Enter> <Esc> <Space> <Tab> <S-Tab> <Up> <Down> <Left> <Right> <C-c>
  <wait 1500> <click 30,10> <rclick 30,10> <hover 30,10> <drag 30,10 36,10> <size 120x36> <snap>

Example:
  elements frames --seed 7 --keys '1 1 w 2 <Enter> w <Space> <wait 4000>'")]
pub struct Frames {
    /// The screen's columns and rows
    #[arg(long, default_value = "80x24", value_parser = script::parse_size)]
    size: Size,
    /// The keys to press. With --seed they start in round 1, and without it on the title screen
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true)]
    keys: Option<Script>,
    /// Read the script from a file
    #[arg(long, value_name = "FILE", conflicts_with = "keys")]
    keys_file: Option<PathBuf>,
    /// How each frame is printed
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    game: NewGame,
}

impl Frames {
    pub fn run(self) -> Result<()> {
        let script = match &self.keys_file {
            Some(path) => text::read_file(path, MIB)?.parse().with_context(|| path.display().to_string())?,
            None => self.keys.unwrap_or_default(),
        };
        let start = if self.game.seed.is_some() { Start::New(NewGameKind::Ordinary) } else { Start::Title };
        let mut launch = self.game.launch()?;
        launch.seed = launch.seed.or(Some(1));
        launch.counts_seeds = true;
        let display = &mut launch.display;
        match self.format {
            // A coloured board is drawn in tiles, which plain text would not show.
            Format::Text => display.colours = Colours::None,
            Format::Svg if display.detected.colours != Colours::None => display.detected.colours = Colours::TrueColour,
            Format::Svg | Format::Ansi => {}
        }
        let light = display.detected.light;
        let mut session = Session::new(launch, self.size);
        session.start(start)?;
        script.run(&mut session, |frame| {
            output::write(match self.format {
                Format::Text => picture::text(frame),
                Format::Ansi => picture::ansi(frame),
                Format::Svg => picture::svg(frame, light),
            })
        })
    }
}
