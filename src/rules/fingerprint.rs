//! The fingerprint of a rule set: a checksum of the values that decide what a board does.
//!
//! Archives hold fingerprints, so the way in which one is computed can never change.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::shape::{RuleKey, Shape, Shaped};
use super::{Checksum, RuleSet};

/// `document` must be valid for `shape`.
pub fn fingerprint(document: &Value, shape: &Shape) -> Checksum {
    let counted = counted_part(document, shape).unwrap_or_default();
    Checksum::of(counted.to_string().as_bytes())
}

/// The value without its texts, its neutral values and its keys outside the fingerprint. None if nothing is left.
fn counted_part(value: &Value, shape: &Shape) -> Option<Value> {
    match shape {
        Shape::Text(_) => None,
        Shape::Number(_) | Shape::Boolean | Shape::Choice { .. } | Shape::Slug { .. } => Some(value.clone()),
        Shape::Patch => counted_changes(value, &RuleSet::shape(())),
        Shape::List { each, .. } if matches!(**each, Shape::Text(_)) => None,
        Shape::List { each, .. } => {
            let entries = value.as_array()?.iter();
            Some(entries.map(|entry| counted_part(entry, each).unwrap_or_default()).collect())
        }
        Shape::Map { each, .. } => {
            let entries = value.as_object()?.iter();
            let counted = entries.map(|(name, entry)| (name.as_str(), counted_part(entry, each).unwrap_or_default()));
            Some(sorted_object(counted).into())
        }
        Shape::Object(keys) => {
            let counted = keys.iter().filter_map(|key| Some((key.name, counted_value(&value[key.name], key)?)));
            unless_empty(sorted_object(counted))
        }
    }
}

/// [`counted_part`] for a patch over a value of this shape. A neutral value counts here, since it may replace another.
fn counted_changes(patch: &Value, shape: &Shape) -> Option<Value> {
    let Some(changes) = patch.as_object() else {
        return if patch.is_null() { Some(Value::Null) } else { counted_part(patch, shape) };
    };
    let shape_of = |name: &str| match shape {
        Shape::Object(keys) => keys.iter().find(|key| key.name == name && key.in_fingerprint).map(|key| &key.shape),
        Shape::Map { each, .. } => Some(&**each),
        _ => None,
    };
    let counted =
        changes.iter().filter_map(|(name, change)| Some((name.as_str(), counted_changes(change, shape_of(name)?)?)));
    unless_empty(sorted_object(counted))
}

fn counted_value(value: &Value, key: &RuleKey) -> Option<Value> {
    let is_neutral = key.neutral.as_ref() == Some(value) || (key.is_optional && value.is_null());
    if key.in_fingerprint && !is_neutral { counted_part(value, &key.shape) } else { None }
}

/// Sorted by name, so that the order of a struct's fields or of a file's entries does not matter.
fn sorted_object<'a>(entries: impl Iterator<Item = (&'a str, Value)>) -> Map<String, Value> {
    let sorted: BTreeMap<&str, Value> = entries.collect();
    sorted.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn unless_empty(object: Map<String, Value>) -> Option<Value> {
    (!object.is_empty()).then(|| object.into())
}
