//! What a player has chosen. The file is meant for editing by hand, so every field is optional.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::input::Key;
use super::keymap::{Act, Keymap};
use crate::rules::{Difficulty, Problems, UnknownName, document, named};
use crate::table::{Clock, Name};

const VERSION: u64 = 1;

named!(Colours, "theme" { Auto = "auto", TrueColour = "truecolor", Indexed = "256", Basic = "16", None = "none" });
named!(Background, "background" { Auto = "auto", Dark = "dark", Light = "light" });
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

    pub fn stepped(self, steps: isize) -> Self {
        Self { quarters: if steps < 0 { self.quarters / 2 } else { self.quarters * 2 }.clamp(1, 32) }
    }
}

impl std::fmt::Display for Speed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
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
    pub difficulty: Difficulty,
    /// None for the rule set's own.
    pub clock: Option<Clock>,
    pub theme: Colours,
    pub background: Background,
    pub glyphs: Glyphs,
    pub board: BoardSize,
    pub turned: bool,
    pub speed: Speed,
    pub reduced_motion: bool,
    pub mouse: bool,
    /// From 0, which is silent, to 100.
    pub volume: u8,
    pub keys: BTreeMap<Act, Vec<Key>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: Name::default(),
            difficulty: Difficulty::Normal,
            clock: None,
            theme: Colours::Auto,
            background: Background::Auto,
            glyphs: Glyphs::Auto,
            board: BoardSize::Auto,
            turned: false,
            speed: Speed { quarters: 4 },
            reduced_motion: false,
            mouse: true,
            volume: 0,
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn from_json(text: &str) -> Result<Self, Problems> {
        let mut value = document::parse(if text.trim().is_empty() { "{}" } else { text })?;
        let Value::Object(fields) = &mut value else { return Err(Problems::one("", "expected an object in { }")) };
        if let Some(version) = fields.get("version").and_then(Value::as_u64).filter(|&version| version > VERSION) {
            return Err(Problems::one("version", format!("{version} is from a newer version of Elements")));
        }
        let Ok(Value::Object(known)) = serde_json::to_value(Self::default()) else { return Ok(Self::default()) };
        if let Some(key) = fields.keys().find(|&key| !known.contains_key(key)) {
            return Err(Problems::one(key, UnknownName::among("setting", key, known.keys().map(String::as_str))));
        }
        fields.retain(|_, value| !value.is_null());
        fields.get_mut("theme").into_iter().for_each(quote_number);
        for keys in fields.get_mut("keys").and_then(Value::as_object_mut).into_iter().flat_map(|keys| keys.values_mut())
        {
            if !keys.is_array() {
                *keys = vec![keys.take()].into();
            }
            keys.as_array_mut().into_iter().flatten().for_each(quote_number);
        }
        let settings: Self = document::read(value)?;
        if settings.volume > 100 {
            return Err(Problems::one("volume", "the volume is 0 to 100"));
        }
        Keymap::with(&settings.keys)?;
        Ok(settings)
    }

    /// These settings, with each field in which `after` differs from `before` taken from `after`.
    pub fn with_changes(self, before: &Self, after: &Self) -> Self {
        let [mut merged, before, after] = [&self, before, after].map(|settings| serde_json::json!(settings));
        for (key, value) in after.as_object().into_iter().flatten().filter(|&(key, value)| before[key] != *value) {
            merged[key] = value.clone();
        }
        serde_json::from_value(merged).unwrap_or(self)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("settings have only string keys") + "\n"
    }
}

/// People write the theme 256 and the key 7 without quotes.
fn quote_number(value: &mut Value) {
    if value.is_number() {
        *value = value.to_string().into();
    }
}
