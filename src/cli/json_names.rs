//! The names of effects as JSON has them.

use crate::combat::{AttackModifier, AttackTerms, Fight};

/// "Long range" is `long_range`.
pub fn json_name(name: &str) -> String {
    name.to_lowercase().replace(' ', "_")
}

/// What bears on an attack, with names for JSON.
pub fn json_effects(fight: &Fight<'_>, terms: &AttackTerms) -> Vec<AttackModifier> {
    let renamed = |effect: AttackModifier| AttackModifier { name: json_name(&effect.name), ..effect };
    terms.situation.modifiers(fight.rules()).into_iter().map(renamed).collect()
}
