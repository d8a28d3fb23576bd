//! The mistakes in a file that somebody has edited, each with its path.

use std::fmt;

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

    /// Whether there is a problem with the value at `path`, or with one inside it.
    pub fn has_any_within(&self, path: &str) -> bool {
        let mut rests = self.0.iter().filter_map(|problem| problem.path.strip_prefix(path));
        rests.any(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }

    /// `value`, if there is no problem.
    pub fn into_result<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}
