//! JSON that people edit: reading it forgivingly, and reporting each mistake with its path.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// One mistake, and where it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// A JSON path such as `roles.tank.body.life`; empty for the document as a whole.
    pub path: String,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => formatter.write_str(&self.message),
            path => write!(formatter, "{path}: {}", self.message),
        }
    }
}

/// Every mistake in a document.
#[derive(Debug, Clone, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn one(path: impl Into<String>, message: impl ToString) -> Self {
        let mut problems = Self::default();
        problems.add(path, message);
        problems
    }

    pub fn add(&mut self, path: impl Into<String>, message: impl ToString) {
        let printable = |text: String| text.replace(char::is_control, "?");
        self.0.push(Problem { path: printable(path.into()), message: printable(message.to_string()) });
    }
}

/// Parses JSON with its keys trimmed and in lower case. A key given twice is refused rather than silently dropped, and
/// so is nesting deeper than serde_json's limit of 128.
pub fn parse(text: &str) -> Result<Value, Problems> {
    serde_json::from_str(text)
        .map(|Folded(value)| value)
        .map_err(|error| Problems::one("", format!("it cannot be read as JSON: {error}")))
}

/// Turns a parsed document into a type, naming the path of the first value that does not fit.
pub fn read<T: serde::de::DeserializeOwned>(value: Value) -> Result<T, Problems> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().to_string();
        Problems::one(if path == "." { String::new() } else { path }, error.inner())
    })
}

struct Folded(Value);

impl<'de> Deserialize<'de> for Folded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Folder).map(Self)
    }
}

struct Folder;

impl<'de> Visitor<'de> for Folder {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    /// Some JSON tools write every number with a fraction, and `720.0` is still a whole number.
    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(if number.fract() == 0.0 && number.abs() < 1e15 { (number as i64).into() } else { number.into() })
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.trim().into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(Folded(item)) = items.next_element()? {
            list.push(item);
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some((key, Folded(value))) = entries.next_entry::<String, _>()? {
            if object.insert(key.trim().to_lowercase(), value).is_some() {
                return Err(A::Error::custom(format!("the key \"{key}\" appears twice")));
            }
        }
        Ok(object.into())
    }
}
