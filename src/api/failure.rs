//! Why a request was refused.

use serde::Serialize;

use crate::game::Rejection;

const LONGEST_MESSAGE: usize = 300;

/// A reply's `error`.
#[derive(Serialize)]
pub struct Failure {
    /// It never changes, so that programs can rely on it.
    code: &'static str,
    message: String,
    /// Which entry of `actions` was refused, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
}

impl Failure {
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self { code, message: message.to_string().chars().take(LONGEST_MESSAGE).collect(), index: None }
    }

    pub fn bad_request(message: impl ToString) -> Self {
        Self::new("bad_request", message)
    }

    pub fn at_index(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }
}

impl From<Rejection> for Failure {
    fn from(rejection: Rejection) -> Self {
        Self::new(rejection.code(), rejection)
    }
}
