//! Policies as the command line names them: the built-in ones, and plan files.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::Result;

use crate::bot::Policy;
use crate::store::plan_file;

const PLAN_PREFIX: &str = "plan:";

#[derive(Debug, Clone, PartialEq)]
pub enum PolicyName {
    BuiltIn(Policy),
    PlanFile(PathBuf),
}

impl PolicyName {
    pub fn load(&self) -> Result<Policy> {
        match self {
            Self::BuiltIn(policy) => Ok(policy.clone()),
            Self::PlanFile(path) => Ok(Policy::Plan(Arc::new(plan_file::read(path)?))),
        }
    }
}

impl FromStr for PolicyName {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let word = word.trim();
        match word.split_at_checked(PLAN_PREFIX.len()).filter(|(prefix, _)| prefix.eq_ignore_ascii_case(PLAN_PREFIX)) {
            Some((_, "")) => Err("name the plan's file, as in plan:my.json".to_owned()),
            Some((_, path)) => Ok(Self::PlanFile(path.into())),
            None if word.to_lowercase().ends_with(".json") => Err(format!("a plan file is named as in plan:{word}")),
            None => word.parse().map(Self::BuiltIn).map_err(|unknown| unknown.to_string()),
        }
    }
}

impl fmt::Display for PolicyName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(policy) => policy.fmt(formatter),
            Self::PlanFile(path) => write!(formatter, "{PLAN_PREFIX}{}", path.display()),
        }
    }
}
