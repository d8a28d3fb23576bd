//! Checks a document against its [`Shape`], and reports every problem with its JSON path.
//!
//! Each faulty value is reported and then replaced by a valid one. The document can then still be read into its
//! struct, so that the checks between values run too and one pass finds everything.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::shape::{RuleKey, Shape, Shaped, Text};
use super::{Problems, UnknownName, describe, document, nearest, slug};

/// Reads a whole document into a struct of [`sections!`](super::shape::sections).
///
/// `fallback` is a valid document, whose values stand in for faulty ones. `check_relations` adds the problems that lie
/// between values.
pub fn read<T: Shaped + DeserializeOwned>(
    mut document: Value,
    fallback: &Value,
    check_relations: impl FnOnce(&T, &mut Problems),
) -> Result<T, Problems> {
    let mut problems = Problems::default();
    check(&mut document, &T::shape(()), fallback, "", &mut problems);
    let read: T = document::read(document)?;
    check_relations(&read, &mut problems);
    problems.into_result(read)
}

/// Reports what is wrong in `value`, and leaves it valid. `fallback` is null where the valid document has no such value.
pub fn check(value: &mut Value, shape: &Shape, fallback: &Value, path: &str, problems: &mut Problems) {
    if let Some(message) = fault(value, shape) {
        problems.add(path, message);
        *value = replacement(shape, fallback);
        return;
    }
    match (value, shape) {
        (Value::Object(object), Shape::Object(keys)) => check_object(object, keys, fallback, path, problems),
        (Value::Object(entries), Shape::Map { key, each, .. }) => {
            check_map(entries, key, each, fallback, path, problems)
        }
        (Value::Array(entries), Shape::List { each, .. }) => {
            for (index, entry) in entries.iter_mut().enumerate() {
                check(entry, each, &fallback[index], &format!("{path}[{index}]"), problems);
            }
        }
        _ => {}
    }
}

/// What is wrong with the value itself, without looking inside it.
fn fault(value: &Value, shape: &Shape) -> Option<String> {
    match (shape, value) {
        (Shape::Number(range), Value::Number(number)) => {
            let fits = number.as_i64().is_some_and(|number| range.contains(&number));
            (!fits).then(|| format!("{number} is not a whole number from {} to {}", range.start(), range.end()))
        }
        (Shape::Text(kind), Value::String(text)) => {
            let most = kind.most_characters();
            let fits = (1..=most).contains(&text.chars().count()) && !text.contains(char::is_control);
            (!fits).then(|| format!("needs 1 to {most} characters on one line"))
        }
        (Shape::Choice { noun, names }, Value::String(word)) => {
            let is_known = names.iter().any(|name| name.eq_ignore_ascii_case(word.trim()));
            (!is_known).then(|| UnknownName::among(noun, word, names.iter().copied()).to_string())
        }
        (Shape::List { length, .. }, Value::Array(entries)) => {
            let fits = length.contains(&entries.len());
            (!fits).then(|| format!("this list has {} entries; it needs {}", entries.len(), describe_length(length)))
        }
        (Shape::Slug { longest }, Value::String(word)) => {
            slug::normalised(word, *longest).err().map(|bad| bad.to_string())
        }
        (Shape::Map { most, .. }, Value::Object(entries)) => {
            (entries.len() > *most).then(|| format!("this has {} entries; {most} is the most", entries.len()))
        }
        (Shape::Object(_) | Shape::Patch, Value::Object(_)) | (Shape::Boolean, Value::Bool(_)) => None,
        (Shape::Number(_), _) => Some("expected a number, without quotes".into()),
        (Shape::Boolean, _) => Some("expected true or false, without quotes".into()),
        (Shape::Text(_) | Shape::Choice { .. } | Shape::Slug { .. }, _) => Some("expected text in quotes".into()),
        (Shape::List { .. }, _) => Some("expected a list in [ ]".into()),
        (Shape::Object(_) | Shape::Map { .. } | Shape::Patch, _) => Some("expected an object in { }".into()),
    }
}

fn describe_length(length: &RangeInclusive<usize>) -> String {
    match (*length.start(), *length.end()) {
        (least, usize::MAX) => format!("at least {least}"),
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    }
}

/// The fallback value if there is one, or else the least that the shape allows.
fn replacement(shape: &Shape, fallback: &Value) -> Value {
    if !fallback.is_null() {
        return fallback.clone();
    }
    match shape {
        Shape::Number(range) => (*range.start()).into(),
        Shape::Boolean => false.into(),
        Shape::Text(_) => "?".into(),
        Shape::Slug { .. } => "unnamed".into(),
        Shape::Map { .. } | Shape::Patch => Map::new().into(),
        Shape::Choice { names, .. } => names[0].into(),
        Shape::List { length, each } => vec![replacement(each, fallback); *length.start()].into(),
        Shape::Object(keys) => keys.iter().map(|key| (key.name, replacement(&key.shape, fallback))).collect(),
    }
}

fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

fn check_object(
    object: &mut Map<String, Value>,
    keys: &[RuleKey],
    fallback: &Value,
    path: &str,
    problems: &mut Problems,
) {
    for key in keys.iter().filter(|key| key.is_optional) {
        object.entry(key.name).or_insert_with(|| key.neutral.clone().unwrap_or_default());
    }
    check_key_names(object, keys, path, problems);
    object.retain(|name, _| keys.iter().any(|key| key.name == name));
    for key in keys {
        if let Some(value) = object.get_mut(key.name) {
            check(value, &key.shape, &fallback[key.name], &join(path, key.name), problems);
        } else {
            object.insert(key.name.into(), replacement(&key.shape, &fallback[key.name]));
        }
    }
    for key in keys {
        check_placeholders(&object[key.name], &key.shape, object, &join(path, key.name), problems);
    }
}

/// An entry that is null is taken out, which is how a patch removes one from its base.
fn check_map(
    entries: &mut Map<String, Value>,
    key: &Shape,
    each: &Shape,
    fallback: &Value,
    path: &str,
    problems: &mut Problems,
) {
    entries.retain(|name, entry| {
        let path = join(path, name);
        if let Some(message) = fault(&name.as_str().into(), key) {
            problems.add(path, message);
            return false;
        }
        if entry.is_null() {
            return false;
        }
        check(entry, each, &fallback[name], &path, problems);
        true
    });
}

/// A misspelt key is one problem: the key that was probably meant is not also reported as missing.
fn check_key_names(object: &Map<String, Value>, keys: &[RuleKey], path: &str, problems: &mut Problems) {
    let known: Vec<&str> = keys.iter().map(|key| key.name).collect();
    let mut missing: Vec<&str> = known.iter().copied().filter(|&name| !object.contains_key(name)).collect();
    for unknown in object.keys().filter(|name| !known.contains(&name.as_str())) {
        let candidates = if missing.is_empty() { &known } else { &missing };
        problems.add(join(path, unknown), UnknownName::among("key", unknown, candidates.iter().copied()));
        let meant = nearest(unknown, candidates.iter().copied());
        missing.retain(|&name| Some(name) != meant);
    }
    for name in missing {
        problems.add(join(path, name), "this key is missing");
    }
}

/// Checks that a description, or each in a list, quotes only numbers of the object that it is in.
fn check_placeholders(value: &Value, shape: &Shape, object: &Map<String, Value>, path: &str, problems: &mut Problems) {
    match (shape, value) {
        (Shape::Text(Text::Description), Value::String(text)) => {
            let quote = |key: &str| describe::quote(object, key, None);
            if let Err(placeholder) = describe::fill(text, quote) {
                let paths = describe::paths(object);
                let numbers = paths.iter().map(String::as_str).filter(|key| quote(key).is_some());
                problems.add(path, UnknownName::among("placeholder", &placeholder, numbers));
            }
        }
        (Shape::List { each, .. }, Value::Array(entries)) => {
            for (index, entry) in entries.iter().enumerate() {
                check_placeholders(entry, each, object, &format!("{path}[{index}]"), problems);
            }
        }
        _ => {}
    }
}
