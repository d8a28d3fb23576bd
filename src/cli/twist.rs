//! The `--twist` option.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;

use super::options::misuse;
use crate::rules::{Rules, twists};

#[derive(Args)]
pub struct TwistChoice {
    /// The twist to play under, in the Augments mode; by default, the seed picks one
    #[arg(long, value_name = "NAME|none")]
    twist: Option<String>,
}

impl TwistChoice {
    /// These rules with the chosen twist fixed.
    pub fn apply(&self, rules: Arc<Rules>) -> Result<Arc<Rules>> {
        let Some(word) = &self.twist else { return Ok(rules) };
        let has_twists = !rules.twists.list.is_empty();
        match rules.find_twist(word) {
            Ok(twist) if has_twists => Ok(Arc::clone(rules.with_twist(twist))),
            Ok(_) => Ok(rules),
            Err(unknown) if has_twists => Err(misuse(&format!("--twist: {unknown}"))),
            Err(_) => {
                Err(misuse(&format!("--twist can only be \"{}\" here; --mode augments has twists", twists::NONE)))
            }
        }
    }
}
