//! The keys for how units fight: the engine's numbers, the roles, their passives and their abilities.

use super::TRAIT_TIERS;
use crate::rules::effects::{MOST_POWERS, Power};
use crate::rules::shape::{List, Text, sections};
use crate::rules::{MAX_STARS, Points, Role, named};

sections! {
    pub struct CombatRules {
        pub step_ms: u32 = 100..=10_000,
        pub crit_faces: u8 = 0..=9,
        pub crit_scale: i32 = 100..=1000,
        pub element_counter_share: i32 = 0..=90,
        pub role_counter_share: i32 = 0..=90,
        pub attack_mana: i32 = 0..=100,
        pub hurt_mana: i32 = 0..=100,
        pub burn_pulse_ms: u32 = 100..=10_000,
        /// How long the Ice trait's slow lasts.
        pub chill_ms: u32 = 0..=60_000,
        /// Each stun on a unit lasts this share of what the one before would have.
        pub repeated_stun_share: u32 = 0..=90,
        pub overtime_ms: u32 = 1000..=300_000,
        pub overtime_percent_per_second: i32 = 0..=300,
        pub overtime_healing_share: i32 = 0..=100,
        pub limit_ms: u32 = 1000..=300_000,
        pub trait_tiers: [u8; TRAIT_TIERS] = 1..=9,
        pub combination_avatars: u8 = 1..=9,
    }

    pub struct RoleRules {
        pub beats: Role,
        pub mana_to_cast: i32 = 1..=1000,
        pub ability_range: u8 = 1..=10,
        pub body: Body,
    }

    /// What a role or a creature is before stars, elements and traits.
    pub struct Body {
        pub life: Points = 1..=20_000,
        pub armour_class: i32 = 0..=40,
        pub attack_bonus: i32 = -20..=20,
        pub dice_count: u8 = 1..=4,
        pub dice_sides: u8 = 1..=100,
        pub flat_damage: Points = 0..=5000,
        pub attack_ms: u32 = 100..=10_000,
        pub range: u8 = 1..=10,
        /// 0 for none.
        pub long_range: u8 = 0..=10,
        pub passives: Vec<Passive> = List { length: 0..=8, each: () },
        pub powers: Vec<Power> = List { length: 0..=MOST_POWERS, each: () }; optional_empty(),
    }

    pub struct Passive {
        pub name: String = Text::Name,
        pub effects: Vec<PassiveEffect> = List { length: 1..=4, each: () },
    }

    pub struct PassiveEffect {
        pub text: String = Text::Description,
        pub kind: EffectKind,
        pub amount: i32 = 0..=500,
        /// 0 affects the owner alone; more affects its allies within that range instead.
        pub aura: u8 = 0..=10,
        pub condition: Condition,
        pub cooldown_ms: u32 = 0..=60_000,
    }

    /// Each ability has a text for what each star adds.
    pub struct Abilities {
        pub tank: TankAbility,
        pub archer: ArcherAbility,
        pub healer: HealerAbility,
    }

    pub struct TankAbility {
        pub texts: [String; MAX_STARS] = Text::Description,
        pub shield_power: Points = 0..=5000,
        pub strike_damage: Points = 0..=5000,
        pub ally_radius: u8 = 0..=10,
        pub ally_shield_power: Points = 0..=5000,
        pub taunt_radius: u8 = 0..=10,
        pub taunt_ms: u32 = 0..=60_000,
    }

    pub struct ArcherAbility {
        pub texts: [String; MAX_STARS] = Text::Description,
        pub shot_damage: Points = 0..=5000,
        pub splash_radius: u8 = 0..=10,
        pub splash_damage: Points = 0..=5000,
        pub second_shot_damage: Points = 0..=5000,
    }

    pub struct HealerAbility {
        pub texts: [String; MAX_STARS] = Text::Description,
        pub heal_power: Points = 0..=5000,
        pub group_heal_power: Points = 0..=5000,
        pub excess_shield_share: i32 = 0..=100,
    }
}

named!(EffectKind, "effect kind" {
    Advantage = "advantage", Disadvantage = "disadvantage", AcBonus = "ac_bonus",
    AttackBonus = "attack_bonus", DamageBonus = "damage_bonus", Reaction = "reaction",
});

named!(Condition, "condition" {
    Always = "always",
    /// An ally of the attacker that is not stunned stands next to the target.
    AllyAdjacentToTarget = "ally_adjacent_to_target",
    TargetStunned = "target_stunned",
    TargetSlowed = "target_slowed",
    TargetStunnedOrSlowed = "target_stunned_or_slowed",
    /// An enemy stands next to the unit that the effect is on.
    EnemyAdjacent = "enemy_adjacent",
});
