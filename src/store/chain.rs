//! Upgrade chains: the steps that take a file's raw JSON from each version of its format to the next.

use serde_json::Value;

/// One edit of a file's JSON. It holds its own values and never reads the shipped rules, which change.
#[derive(Debug, Clone, Copy)]
pub enum Edit {
    /// Gives a key the value `json` wherever it is missing. In `path`, `*` stands for every entry of a list or object,
    /// as in `game.seats.*.gold`.
    Add { path: &'static str, json: &'static str },
    /// Anything else. The JSON has not been validated yet, so the function must leave alone what it does not expect.
    Custom(fn(&mut Value)),
}

/// The edits that lead from one version to the next.
pub type Step = &'static [Edit];

/// A format's steps. The first leads from version 1 to version 2.
#[derive(Debug, Clone, Copy)]
pub struct Chain(pub &'static [Step]);

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("it is from a newer version of Elements (format {0}); update Elements to open it")]
pub struct Newer(pub u64);

#[derive(Clone, Copy, PartialEq, Eq)]
enum DocumentKind {
    Whole,
    Patch,
}

impl Chain {
    pub const fn current_version(self) -> u64 {
        self.0.len() as u64 + 1
    }

    /// Brings a document from the `version` that it names to the current one. If it names no valid version, it is left
    /// for validation to refuse.
    pub fn upgrade(self, document: &mut Value) -> Result<(), Newer> {
        self.run_steps(document, DocumentKind::Whole)
    }

    /// The same for a patch. That takes new keys from its base, except inside its lists, which replace the base's.
    pub fn upgrade_patch(self, patch: &mut Value) -> Result<(), Newer> {
        self.run_steps(patch, DocumentKind::Patch)
    }

    fn run_steps(self, document: &mut Value, kind: DocumentKind) -> Result<(), Newer> {
        let Some(version @ 1..) = document["version"].as_u64() else { return Ok(()) };
        if version > self.current_version() {
            return Err(Newer(version));
        }
        for &edit in self.0[version as usize - 1..].iter().copied().flatten() {
            match edit {
                Edit::Custom(edit) => edit(document),
                Edit::Add { path, json } => {
                    let value: Value = serde_json::from_str(json).expect("a step's value is JSON");
                    for_each_owner(document, path, false, &mut |owner, key, is_in_list| {
                        if is_in_list || kind == DocumentKind::Whole {
                            owner.entry(key).or_insert_with(|| value.clone());
                        }
                    });
                }
            }
        }
        document["version"] = self.current_version().into();
        Ok(())
    }

    /// Takes out every key that a step adds, and so gives a current document the keys of version 1.
    pub fn without_additions(self, mut document: Value) -> Value {
        for &edit in self.0.iter().copied().flatten() {
            if let Edit::Add { path, .. } = edit {
                for_each_owner(&mut document, path, false, &mut |owner, key, _| {
                    owner.shift_remove(key);
                });
            }
        }
        document["version"] = 1.into();
        document
    }
}

type Object = serde_json::Map<String, Value>;

/// Calls `visit` with each object that `path` leads into, with the path's last key, and with whether the way there
/// went through a list.
fn for_each_owner(value: &mut Value, path: &str, is_in_list: bool, visit: &mut impl FnMut(&mut Object, &str, bool)) {
    match (path.split_once('.'), value) {
        (None, Value::Object(owner)) => visit(owner, path, is_in_list),
        (Some(("*", rest)), Value::Array(entries)) => {
            for entry in entries {
                for_each_owner(entry, rest, true, visit);
            }
        }
        (Some((wanted, rest)), Value::Object(object)) => {
            for (_, inner) in object.iter_mut().filter(|(key, _)| wanted == "*" || *key == wanted) {
                for_each_owner(inner, rest, is_in_list, visit);
            }
        }
        _ => {}
    }
}
