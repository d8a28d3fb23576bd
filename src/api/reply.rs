//! The line that answers a request.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::failure::Failure;

#[derive(Serialize)]
pub struct Reply {
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Box<RawValue>>,
    /// An object.
    #[serde(flatten)]
    fields: Value,
}

impl Reply {
    pub fn new(id: Option<Box<RawValue>>, result: Result<Value, Failure>) -> Self {
        Self { ok: result.is_ok(), id, fields: result.unwrap_or_else(|failure| json!({ "error": failure })) }
    }
}

/// The text of a request's `id`. Parsing it would round a number that does not fit 64 bits.
pub fn id_as_sent(request: &[u8]) -> Option<Box<RawValue>> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(request).ok()?;
    // A carriage return can only be spare white space here, and some readers would take it for the line's end.
    RawValue::from_string(fields.get("id")?.get().replace('\r', "")).ok()
}
