//! `elements api`.

use std::io;

use anyhow::Result;
use clap::Args;

use super::options::RulesFile;
use crate::api;

/// Play games over JSON lines on standard input and output
#[derive(Args)]
#[command(after_help = r#"One request a line gets one reply a line. A line may have 1 MiB, and 256 games may be open.

Examples of requests:
  {"op":"new","seed":1,"difficulty":"normal"}
  {"op":"legal","game":1}
  {"op":"act","game":1,"action":{"type":"buy","slot":1,"element":"fire"}}
  {"op":"act","game":1,"action":{"type":"fight"}}
  {"op":"close","game":1}

You may hold up to 8 seats. The round is fought once each that is still playing has sent "fight".
A list of up to 256 actions is applied whole or not at all:
  {"op":"new","seats":2}
  {"op":"act","game":2,"seat":1,"actions":[{"type":"arrange"},{"type":"fight"}]}
  {"op":"state","game":2,"seat":0}

In the Augments mode the seed picks a twist, unless you name one or "none":
  {"op":"new","mode":"augments","twist":"none"}
  {"op":"act","game":3,"action":{"type":"choose_augment","slot":1}}

These need no game:
  {"op":"rules"}
  {"op":"rules","mode":"augments"}
  {"op":"odds","code":"a: d4 tank fire; b: d5 wolf","runs":1000}"#)]
pub struct Api {
    #[command(flatten)]
    rules: RulesFile,
}

impl Api {
    pub fn run(self) -> Result<()> {
        Ok(api::Api::new(self.rules.load()?).serve(io::stdin().lock(), io::stdout().lock())?)
    }
}
