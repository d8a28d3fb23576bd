//! The fingerprint of a rule set: a checksum of the values that decide what a board does.
//!
//! Archives hold fingerprints, so the way in which one is computed can never change.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Checksum;
use super::shape::{Key, Shape};

/// `document` must be valid for `shape`.
pub fn fingerprint(document: &Value, shape: &Shape) -> Checksum {
    let counted = counted_part(document, shape).unwrap_or_default();
    Checksum::of(counted.to_string().as_bytes())
}

/// The value without its texts, its neutral values and its keys outside the fingerprint. None if nothing is left.
fn counted_part(value: &Value, shape: &Shape) -> Option<Value> {
    match shape {
        Shape::Text(_) => None,
        Shape::Number(_) | Shape::Boolean | Shape::Choice { .. } | Shape::Slug { .. } | Shape::Patch => {
            Some(value.clone())
        }
        Shape::List { each, .. } if matches!(**each, Shape::Text(_)) => None,
        Shape::List { each, .. } => {
            let entries = value.as_array()?.iter();
            Some(entries.map(|entry| counted_part(entry, each).unwrap_or_default()).collect())
        }
        Shape::Map { each, .. } => {
            let entries = value.as_object()?.iter();
            let sorted: BTreeMap<&str, Value> =
                entries.map(|(name, entry)| (name.as_str(), counted_part(entry, each).unwrap_or_default())).collect();
            Some(sorted.into_iter().collect())
        }
        Shape::Object(keys) => {
            // Sorted by name, so that the order of a struct's fields does not matter.
            let counted: BTreeMap<&str, Value> =
                keys.iter().filter_map(|key| Some((key.name, counted_value(&value[key.name], key)?))).collect();
            (!counted.is_empty()).then(|| counted.into_iter().collect())
        }
    }
}

fn counted_value(value: &Value, key: &Key) -> Option<Value> {
    let is_neutral = key.neutral.as_ref() == Some(value);
    if key.in_fingerprint && !is_neutral { counted_part(value, &key.shape) } else { None }
}
