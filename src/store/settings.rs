//! The settings file. People edit it too, so the game changes single values in it and leaves the rest as it is.

use anyhow::{Result, anyhow};
use jsonc_parser::cst::{CstInputValue, CstRootNode};
use serde_json::Value;

use super::files::write_atomically;
use super::folder::Folder;
use super::{text, versions};
use crate::rules::{Problems, document};
use crate::ui::settings::Settings;

pub fn from_json(text: &str) -> Result<Settings, Problems> {
    let mut file = document::parse(text)?;
    if file.is_object() && file["version"].is_null() {
        file["version"] = 1.into();
    }
    versions::SETTINGS.upgrade(&mut file).map_err(|newer| Problems::one("version", newer))?;
    Settings::from_value(file)
}

impl Folder {
    pub fn load_settings(&self) -> Result<Settings> {
        self.read_settings().map(|(settings, _)| settings)
    }

    /// The settings, and the text of their file. A missing file counts as an empty one.
    fn read_settings(&self) -> Result<(Settings, String)> {
        let path = self.settings_path();
        let text = if path.exists() { text::read_file(&path, text::DOCUMENT_LIMIT)? } else { String::new() };
        let settings = from_json(&text).map_err(|problems| anyhow!("{}: {problems}", path.display()))?;
        Ok((settings, text))
    }

    /// Stores what differs between `before` and `after`, and keeps comments and whatever has been edited by hand
    /// meanwhile. A file that does not load is left alone.
    pub fn store_settings(&self, before: &Settings, after: &Settings) -> Result<()> {
        let (stored, mut text) = self.read_settings()?;
        if text.trim().is_empty() {
            // A new file lists every setting, to show what can be edited.
            text = stored.to_json();
        }
        let edited = with_values(&text, after.changes_from(before))?;
        write_atomically(&self.settings_path(), edited.as_bytes())
    }
}

/// The text of a JSON object with some of its values set.
fn with_values(text: &str, values: Vec<(String, Value)>) -> Result<String> {
    let root = CstRootNode::parse(text, &document::SYNTAX)?;
    let object = root.object_value_or_set();
    for (key, value) in values {
        let is_key = |name: String| document::normal_key(&name) == key;
        match object.properties().into_iter().find(|property| property.decoded_name().is_some_and(is_key)) {
            Some(property) => property.set_value(to_syntax(value)),
            None => {
                object.append(&key, to_syntax(value));
            }
        }
    }
    Ok(root.to_string())
}

fn to_syntax(value: Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(boolean) => CstInputValue::Bool(boolean),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text),
        Value::Array(entries) => CstInputValue::Array(entries.into_iter().map(to_syntax).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.into_iter().map(|(key, value)| (key, to_syntax(value))).collect())
        }
    }
}
