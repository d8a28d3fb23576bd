//! What a player has chosen. The file is meant for editing by hand, so every field is optional.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::input::Key;
use super::keymap::Act;
use super::settings_check;
use crate::rules::{Difficulty, GameMode, Problems, document, named};
use crate::table::{Clock, Name};

/// The version of the settings' format. Each version after the first has a step in `store/versions.rs`.
pub const VERSION: u64 = 1;

named!(Colours, "theme" { Auto = "auto", TrueColour = "truecolor", Indexed = "256", Basic = "16", None = "none" });
named!(Background, "background" { Auto = "auto", Dark = "dark", Light = "light" });
named!(Palette, "palette" { Standard = "standard", RedGreen = "red_green" });
named!(Glyphs, "glyph set" { Auto = "auto", Unicode = "unicode", Ascii = "ascii" });
named!(BoardSize, "board size" { Auto = "auto", Small = "small", Medium = "medium", Large = "large" });

/// How fast a fight plays, from a quarter to eight times. It is written as that multiple.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Speed {
    pub quarters: u64,
}

impl Speed {
    const QUARTERS: [u64; 6] = [1, 2, 4, 8, 16, 32];

    /// The next slower speed if `steps` is negative, and otherwise the next faster.
    pub fn stepped(self, steps: isize) -> Self {
        let [slowest, .., fastest] = Self::QUARTERS;
        let quarters = if steps < 0 { self.quarters / 2 } else { self.quarters * 2 };
        Self { quarters: quarters.clamp(slowest, fastest) }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "x{}", f64::from(*self))
    }
}

impl From<Speed> for f64 {
    fn from(speed: Speed) -> Self {
        speed.quarters as f64 / 4.0
    }
}

impl TryFrom<f64> for Speed {
    type Error = &'static str;

    fn try_from(multiple: f64) -> Result<Self, Self::Error> {
        let mut speeds = Self::QUARTERS.into_iter().map(|quarters| Self { quarters });
        speeds.find(|&speed| f64::from(speed) == multiple).ok_or("the speed is 0.25, 0.5, 1, 2, 4 or 8")
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u64,
    pub name: Name,
    pub mode: GameMode,
    pub difficulty: Difficulty,
    /// None for the rule set's own.
    pub clock: Option<Clock>,
    pub theme: Colours,
    pub background: Background,
    pub palette: Palette,
    pub glyphs: Glyphs,
    pub board: BoardSize,
    pub turned: bool,
    pub speed: Speed,
    pub reduced_motion: bool,
    pub mouse: bool,
    /// The game switches them off once the player has done all that they teach.
    pub tips: bool,
    /// Whether others on a server may watch the player's games.
    pub onlookers: bool,
    /// From 0, which is silent, to 100.
    pub volume: u8,
    pub keys: BTreeMap<Act, Vec<Key>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: Name::default(),
            mode: GameMode::Classic,
            difficulty: Difficulty::Normal,
            clock: None,
            theme: Colours::Auto,
            background: Background::Auto,
            palette: Palette::Standard,
            glyphs: Glyphs::Auto,
            board: BoardSize::Auto,
            turned: false,
            speed: Speed { quarters: 4 },
            reduced_motion: false,
            mouse: true,
            tips: true,
            onlookers: false,
            volume: 0,
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Reads settings of the current version. `store` turns older versions into that.
    pub fn from_value(file: Value) -> Result<Self, Problems> {
        let Value::Object(mut fields) = file else { return Err(Problems::one("", "expected an object in { }")) };
        let defaults = Self::default().fields();
        // Null stands for the default.
        fields.retain(|name, value| !(value.is_null() && defaults.contains_key(name)));
        expand_shorthands(&mut fields);
        settings_check::check(&fields, &defaults)?;
        let mut settings: Self = document::read(fields.into())?;
        settings.version = VERSION;
        Ok(settings)
    }

    fn fields(&self) -> Map<String, Value> {
        match serde_json::json!(self) {
            Value::Object(fields) => fields,
            _ => Map::new(),
        }
    }

    /// The name and the new value of each field that differs from `before`.
    pub fn changes_from(&self, before: &Self) -> Vec<(String, Value)> {
        let before = before.fields();
        self.fields().into_iter().filter(|(name, value)| before.get(name) != Some(value)).collect()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("settings have only string keys") + "\n"
    }
}

/// People write one key without a list, and the theme 256 or the key 7 without quotes.
fn expand_shorthands(fields: &mut Map<String, Value>) {
    if let Some(theme) = fields.get_mut("theme") {
        *theme = quote_number(theme.take());
    }
    if let Some(Value::Object(bindings)) = fields.get_mut("keys") {
        for keys in bindings.values_mut() {
            let list = match keys.take() {
                Value::Array(list) => list,
                one => vec![one],
            };
            *keys = list.into_iter().map(quote_number).collect();
        }
    }
}

fn quote_number(value: Value) -> Value {
    if value.is_number() { value.to_string().into() } else { value }
}
