//! Looking into a fight from the command line: at which tick, and at which unit.

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::combat::{Fight, Hex, Setup, UnitId};
use crate::rules::{Named, Rules, Tick};

#[derive(Args)]
pub struct TickOption {
    /// Look at the fight after this many ticks, of which there are 20 a second
    #[arg(long, value_name = "N", default_value_t = 0)]
    tick: Tick,
}

impl TickOption {
    pub fn fight<'r>(&self, rules: &'r Rules, setup: &Setup) -> Result<Fight<'r>> {
        let fight = Fight::at(rules, setup, self.tick);
        if fight.tick() < self.tick {
            bail!("the fight is over after {} ticks; choose a --tick up to that", fight.tick());
        }
        Ok(fight)
    }
}

/// The unit that stands on a hex now.
pub fn unit_on(fight: &Fight<'_>, hex: Hex) -> Result<UnitId> {
    fight.unit_at(hex).with_context(|| {
        let mut hexes: Vec<Hex> = fight.living().map(|(_, unit)| unit.hex).collect();
        hexes.sort();
        let hexes: Vec<String> = hexes.iter().map(Hex::to_string).collect();
        format!("no unit stands on {hex} at tick {}; there are units on {}", fight.tick(), hexes.join(", "))
    })
}

/// "b2 archer water (a)".
pub fn describe(fight: &Fight<'_>, id: UnitId) -> String {
    format!("{} {} ({})", fight[id].hex, fight[id].fighter, fight[id].group.name())
}
