//! Finds every mistake in a settings file, and says each in plain words.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::input::Key;
use super::keymap::{Act, Keymap};
use super::settings::Settings;
use crate::rules::{Named, Problems, UnknownName};

/// `defaults` has every setting, and shows what kind of value each takes.
pub fn check(fields: &Map<String, Value>, defaults: &Map<String, Value>) -> Result<(), Problems> {
    let mut problems = Problems::default();
    for (name, value) in fields {
        let Some(default) = defaults.get(name) else {
            problems.add(name, UnknownName::among("setting", name, defaults.keys().map(String::as_str)));
            continue;
        };
        if let ("keys", Value::Object(bindings)) = (name.as_str(), value) {
            check_keys(bindings, &mut problems);
        } else if let Some(message) = mistake(name, value, default) {
            problems.add(name, message);
        }
    }
    problems.into_result(())
}

fn mistake(name: &str, value: &Value, default: &Value) -> Option<String> {
    let message = match default {
        _ if name == "volume" && value.as_u64().is_none_or(|volume| volume > 100) => "the volume is 0 to 100",
        _ if name == "version" && !value.is_u64() => "expected a whole number, without quotes",
        Value::Bool(_) if !value.is_boolean() => "expected true or false, without quotes",
        Value::Number(_) if !value.is_number() => "expected a number, without quotes",
        Value::String(_) if !value.is_string() => "expected text in quotes",
        Value::Object(_) if !value.is_object() => "expected an object in { }",
        // The value is of the right kind, so the setting's own type can say what is wrong with it.
        _ => return serde_json::from_value::<Settings>(json!({ name: value })).err().map(|error| error.to_string()),
    };
    Some(message.to_owned())
}

/// Each binding is a list by now.
fn check_keys(bindings: &Map<String, Value>, problems: &mut Problems) {
    let mut own_keys = BTreeMap::new();
    for (name, list) in bindings {
        let path = format!("keys.{name}");
        let mut keys = Vec::new();
        for entry in list.as_array().into_iter().flatten() {
            match entry.as_str().map(str::parse::<Key>) {
                Some(Ok(key)) => keys.push(key),
                Some(Err(unknown)) => problems.add(&path, unknown),
                None => problems.add(&path, "expected a key in quotes"),
            }
        }
        match Act::parse(name) {
            Ok(act) => {
                own_keys.insert(act, keys);
            }
            Err(unknown) => problems.add(&path, unknown),
        }
    }
    if let Err(Problems(mut clashes)) = Keymap::with(&own_keys) {
        // An action whose only key is misspelt is not also reported as having none.
        clashes.retain(|clash| problems.0.iter().all(|reported| reported.path != clash.path));
        problems.0.extend(clashes);
    }
}
