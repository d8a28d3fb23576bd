//! JSON that people edit: reading it forgivingly, and laying one document over another.

use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value};

use super::Problems;

/// JSON with comments and trailing commas, and with no other liberty.
pub const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The same as serde_json's limit, which holds for the JSON that programs write.
const DEEPEST_NESTING: usize = 128;

/// Parses a person's JSON. Texts are trimmed, and keys are trimmed and put in lower case. A key given twice is refused
/// rather than silently dropped. A file with nothing but comments and white space is an empty object.
pub fn parse(text: &str) -> Result<Value, Problems> {
    let parsed = match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &SYNTAX) {
        Ok(parsed) => parsed.value.map_or_else(|| Ok(Map::new().into()), |root| to_value(root, 1)),
        Err(error) if matches!(error.kind(), ParseErrorKind::NestingDepthExceeded) => {
            Err(SyntaxError::too_deep(error.range().start))
        }
        Err(error) => Err(SyntaxError { message: error.kind().to_string(), offset: error.range().start }),
    };
    parsed.map_err(|error| Problems::one("", error.describe(text)))
}

/// A key as [`parse`] gives it.
pub fn normal_key(key: &str) -> String {
    key.trim().to_lowercase()
}

/// Lays `patch` over `base`. Objects merge key by key, and any other value, a list too, replaces the old one.
pub fn merge(base: &mut Value, patch: Value) {
    match (base, patch) {
        (Value::Object(base), Value::Object(patch)) => {
            for (key, value) in patch {
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (base, patch) => *base = patch,
    }
}

/// Turns a parsed document into a type, naming the path of the first value that does not fit.
pub fn read<T: DeserializeOwned>(value: Value) -> Result<T, Problems> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().to_string();
        Problems::one(if path == "." { String::new() } else { path }, error.inner())
    })
}

struct SyntaxError {
    message: String,
    /// In bytes from the start of the text.
    offset: usize,
}

impl SyntaxError {
    fn too_deep(offset: usize) -> Self {
        Self { message: format!("nesting is deeper than the recursion limit of {DEEPEST_NESTING}"), offset }
    }

    fn describe(&self, text: &str) -> String {
        let before = (0..=self.offset).rev().find_map(|end| text.get(..end)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        format!("it cannot be read as JSON: {} at line {line} column {column}", self.message)
    }
}

fn to_value(node: ast::Value<'_>, depth: usize) -> Result<Value, SyntaxError> {
    match node {
        ast::Value::NullKeyword(_) => Ok(Value::Null),
        ast::Value::BooleanLit(boolean) => Ok(boolean.value.into()),
        ast::Value::StringLit(text) => Ok(text.value.trim().into()),
        ast::Value::NumberLit(number) => to_number(&number),
        ast::Value::Array(ast::Array { range, .. }) | ast::Value::Object(ast::Object { range, .. })
            if depth > DEEPEST_NESTING =>
        {
            Err(SyntaxError::too_deep(range.start))
        }
        ast::Value::Array(list) => list.elements.into_iter().map(|entry| to_value(entry, depth + 1)).collect(),
        ast::Value::Object(object) => to_object(object, depth),
    }
}

/// Some JSON tools write every number with a fraction, and `720.0` is still a whole number.
fn to_number(literal: &ast::NumberLit<'_>) -> Result<Value, SyntaxError> {
    let Ok(number) = literal.value.parse::<Number>() else {
        return Err(SyntaxError {
            message: "this number is malformed or too large".into(),
            offset: literal.range.start,
        });
    };
    match number.as_f64() {
        Some(float) if float.fract() == 0.0 && float.abs() < 1e15 => Ok((float as i64).into()),
        _ => Ok(number.into()),
    }
}

fn to_object(object: ast::Object<'_>, depth: usize) -> Result<Value, SyntaxError> {
    let mut entries = Map::new();
    for property in object.properties {
        let key = property.name.into_string();
        let value = to_value(property.value, depth + 1)?;
        if entries.insert(normal_key(&key), value).is_some() {
            let message = format!("the key \"{key}\" appears twice");
            return Err(SyntaxError { message, offset: property.range.start });
        }
    }
    Ok(entries.into())
}
