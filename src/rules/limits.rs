//! The plausible range of every number in a rule file. Within them no arithmetic overflows and every game ends.

use std::ops::RangeInclusive;

/// The range for a key, by its whole name or else by the unit that its name ends in.
pub(super) fn number(key: &str) -> RangeInclusive<i64> {
    match key {
        "version" => 1..=1,
        "starting_life" | "danger_life" => 1..=1000,
        "planning_seconds" => 5..=3600,
        "undo_seconds" => 1..=60,
        "rounds_per_stage" | "base_damage" | "gold_per_interest" | "xp_bought" | "level_rounds" => 1..=100,
        "first_level" | "trait_tiers" | "combination_avatars" | "tokens_per_return" => 1..=9,
        "xp_to_next" | "mana_to_cast" => 1..=1000,
        "pool_tokens" => 1..=10_000,
        "copies" | "dice_count" => 1..=4,
        "star_scale" | "crit_scale" => 100..=1000,
        "step_ms" | "attack_ms" | "burn_pulse_ms" => 100..=10_000,
        "overtime_ms" | "limit_ms" => 1000..=300_000,
        "crit_faces" => 0..=9,
        "element_counter_share" | "role_counter_share" | "repeated_stun_share" | "slow_share" => 0..=90,
        "life" => 1..=20_000,
        "armour_class" => 0..=40,
        "attack_bonus" | "armour_bonus" | "level_lead" | "level_delay" => -20..=20,
        "dice_sides" => 1..=100,
        "range" | "ability_range" => 1..=10,
        "long_range" | "aura" | "radius" | "jumps" => 0..=10,
        "haste_percent" | "overtime_percent_per_second" => 0..=300,
        "amount" | "amounts" | "estimates" | "rehearsals" => 0..=500,
        "extra_savings" => -100..=100,
        "column" => 1..=7,
        "row" => 1..=4,
        "favourites" => 3..=6,
        _ => match key.rsplit('_').next().unwrap_or_default() {
            "price" => 1..=100,
            "ms" => 0..=60_000,
            "radius" => 0..=10,
            "damage" | "power" => 0..=5000,
            "percent" => -50..=300,
            "scale" => 0..=1000,
            _ => 0..=100,
        },
    }
}

/// How long a list may be, where it need not match the shipped one.
pub(super) fn length(key: &str) -> Option<RangeInclusive<usize>> {
    match key {
        "base_damage" | "streak_gold" => Some(1..=100),
        "xp_to_next" | "level_rounds" | "passives" => Some(0..=8),
        "effects" => Some(1..=4),
        "rounds" => Some(1..=9),
        _ => None,
    }
}

/// The most characters in a name or a text.
pub(super) fn characters(key: &str) -> usize {
    if key.starts_with("text") { 200 } else { 24 }
}
