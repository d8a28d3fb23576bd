//! `elements explain`.

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::code::Code;
use super::inspection::{self, TickOption};
use super::json_names::json_effects;
use super::output;
use crate::combat::{Action, Hex, Resolution, Resolutions};
use crate::rules::WHOLE;
use crate::ui::explain;

/// Explain one attack, term by term
#[derive(Args)]
#[command(after_help = "Example:\n  elements explain 'a: b2 archer water; b: d5 tank fire' --attacker b2 --target d5")]
pub struct Explain {
    #[command(flatten)]
    code: Code,
    /// The hex that the attacker stands on at that tick
    #[arg(long, value_name = "HEX")]
    attacker: Hex,
    /// The hex that its target stands on
    #[arg(long, value_name = "HEX")]
    target: Hex,
    #[command(flatten)]
    moment: TickOption,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn run(self) -> Result<()> {
        let (rules, setup) = self.code.load()?;
        let fight = self.moment.fight(&rules, &setup)?;
        let attacker = inspection::unit_on(&fight, self.attacker)?;
        let target = inspection::unit_on(&fight, self.target)?;
        if !fight.are_enemies(fight[attacker].group, fight[target].group) {
            bail!("{} and {} are on the same side; choose an enemy as --target", self.attacker, self.target);
        }
        let resolution = Resolutions::default().resolve(&fight, attacker, target);
        if !self.json {
            output::lines([format!(
                "{} attacks {} at tick {}",
                inspection::describe(&fight, attacker),
                inspection::describe(&fight, target),
                fight.tick()
            )])?;
            return output::plain(&explain::attack(&fight, attacker, target, &resolution));
        }
        let Resolution { terms, odds, .. } = &resolution;
        output::json(&json!({
            "distance": self.attacker.distance(self.target),
            "in_range": fight[attacker].reach(Action::Attack).in_range().contains(self.target),
            "attack_bonus": terms.attack_bonus,
            "target_ac": terms.armour_class,
            "base_hit_chance": resolution.base.odds.hit_chance,
            "effects": json_effects(&fight, terms),
            "roll": terms.mode(),
            "hit_chance": odds.hit_chance,
            "crit_chance": odds.crit_chance,
            "counter_multiplier": f64::from(terms.counter) / f64::from(WHOLE),
            "expected_damage": odds.expected_damage(),
            "damage_pmf": odds.damage,
        }))
    }
}
