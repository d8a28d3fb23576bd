//! The shape of a rule file.
//!
//! A key's ending gives its unit: `_ms` is milliseconds, `_share` a part of 100, `_percent` a bonus on top of 100 and
//! `_scale` a multiplier in which 100 changes nothing. In an ability or form, `_power` grows with stars, and `_damage`
//! with stars and damage bonuses. A `text` may quote any number beside it as `{key}`.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{Combination, Creature, Difficulty, Element, Gold, MAX_STARS, Points, Role, Style, named};

pub const TRAIT_TIERS: usize = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RuleSet {
    pub version: u32,
    pub game: GameRules,
    pub economy: Economy,
    pub levels: Levels,
    pub shop: ShopRules,
    pub upgrades: Upgrades,
    pub combat: CombatRules,
    pub roles: EnumMap<Role, RoleRules>,
    pub abilities: Abilities,
    pub elements: EnumMap<Element, ElementRules>,
    pub forms: Forms,
    pub combinations: EnumMap<Combination, CombinationRules>,
    pub wilds: Wilds,
    pub estimate: Estimate,
    pub bots: BotRules,
}

/// What the quick estimate assumes in place of a board.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Estimate {
    /// For how long a unit's healing and shields count.
    pub horizon_ms: u32,
    /// The attack bonus that AC is measured against.
    pub attack_bonus: i32,
    /// How many other units each hex of an area's radius catches.
    pub neighbours_scale: i32,
    /// Corrections to offence, fitted to the full engine: by role, by stars, by main element, for each tier of a trait that the
    /// avatar carries, and for each combination.
    pub role_percent: EnumMap<Role, i32>,
    pub star_percent: [i32; MAX_STARS],
    pub main_percent: EnumMap<Element, i32>,
    pub tier_percent: EnumMap<Element, i32>,
    pub combination_percent: EnumMap<Combination, i32>,
    /// The same for defence, by role.
    pub defence_percent: EnumMap<Role, i32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GameRules {
    pub starting_life: i32,
    pub planning_seconds: u32,
    pub undo_seconds: u32,
    pub rounds_per_stage: u32,
    /// By stage. Past the end, the last entry holds.
    pub base_damage: Vec<i32>,
    pub damage_per_star: i32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Economy {
    pub starting_gold: Gold,
    pub income: Gold,
    pub win_gold: Gold,
    pub gold_per_interest: Gold,
    pub max_interest: Gold,
    /// By length of streak, from 0. Past the end, the last entry holds.
    pub streak_gold: Vec<Gold>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Levels {
    pub first_level: usize,
    pub xp_per_round: i32,
    pub xp_price: Gold,
    pub xp_bought: i32,
    /// One entry for each level that has a next.
    pub xp_to_next: Vec<i32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ShopRules {
    pub reroll_price: Gold,
    pub neutral_price: Gold,
    pub element_price: Gold,
    /// What each unlocked element leaves of the chance of a neutral card.
    pub neutral_share: i32,
    pub pool_tokens: u16,
    pub sale_loss_per_star: Gold,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Upgrades {
    /// The one-star avatars consumed for each element that the avatar has, by its stars.
    pub copies: [usize; MAX_STARS - 1],
    pub tokens_per_return: usize,
    pub star_scale: [i32; MAX_STARS],
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CombatRules {
    pub step_ms: u32,
    pub crit_faces: u8,
    pub crit_scale: i32,
    pub element_counter_share: i32,
    pub role_counter_share: i32,
    pub attack_mana: i32,
    pub hurt_mana: i32,
    pub burn_pulse_ms: u32,
    /// How long the Ice trait's slow lasts.
    pub chill_ms: u32,
    /// Each stun on a unit lasts this share of what the one before would have.
    pub repeated_stun_share: u32,
    pub overtime_ms: u32,
    pub overtime_percent_per_second: i32,
    pub overtime_healing_share: i32,
    pub limit_ms: u32,
    pub trait_tiers: [u8; TRAIT_TIERS],
    pub combination_avatars: u8,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RoleRules {
    pub beats: Role,
    pub mana_to_cast: i32,
    pub ability_range: u8,
    pub body: Body,
}

/// What a role or a creature is before stars, elements and traits.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Body {
    pub life: Points,
    pub armour_class: i32,
    pub attack_bonus: i32,
    pub dice_count: u8,
    pub dice_sides: u8,
    pub flat_damage: Points,
    pub attack_ms: u32,
    pub range: u8,
    /// 0 for none.
    pub long_range: u8,
    pub passives: Vec<Passive>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Passive {
    pub name: String,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Effect {
    pub text: String,
    pub kind: EffectKind,
    pub amount: i32,
    /// 0 affects the owner alone; more affects its allies within that range instead.
    pub aura: u8,
    pub condition: Condition,
    pub cooldown_ms: u32,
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

/// Each ability has a text for what each star adds.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Abilities {
    pub tank: TankAbility,
    pub archer: ArcherAbility,
    pub healer: HealerAbility,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TankAbility {
    pub texts: [String; MAX_STARS],
    pub shield_power: Points,
    pub strike_damage: Points,
    pub ally_radius: u8,
    pub ally_shield_power: Points,
    pub taunt_radius: u8,
    pub taunt_ms: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ArcherAbility {
    pub texts: [String; MAX_STARS],
    pub shot_damage: Points,
    pub splash_radius: u8,
    pub splash_damage: Points,
    pub second_shot_damage: Points,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HealerAbility {
    pub texts: [String; MAX_STARS],
    pub heal_power: Points,
    pub group_heal_power: Points,
    pub excess_shield_share: i32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ElementRules {
    pub beats: Element,
    pub ability_names: EnumMap<Role, String>,
    pub profile: Profile,
    #[serde(rename = "trait")]
    pub team_trait: Trait,
}

/// What an element does for the avatars whose main element it is.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Profile {
    pub text: String,
    pub damage_percent: i32,
    pub life_percent: i32,
    pub mana_percent: i32,
    pub speed_percent: i32,
    pub crit_faces: u8,
    pub armour_bonus: i32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trait {
    pub text: String,
    pub amounts: [i32; TRAIT_TIERS],
}

/// What the main element adds to every role's ability.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Forms {
    pub fire: FireForm,
    pub water: WaterForm,
    pub wind: WindForm,
    pub lightning: LightningForm,
    pub earth: EarthForm,
    pub ice: IceForm,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FireForm {
    pub text: String,
    pub radius: u8,
    pub blast_damage: Points,
    pub burn_damage: Points,
    pub burn_ms: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct WaterForm {
    pub text: String,
    pub radius: u8,
    pub mana: i32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct WindForm {
    pub text: String,
    pub radius: u8,
    pub haste_percent: u32,
    pub haste_ms: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LightningForm {
    pub text: String,
    pub radius: u8,
    pub jumps: u8,
    pub jump_damage: Points,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct EarthForm {
    pub text: String,
    pub radius: u8,
    pub stun_ms: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct IceForm {
    pub text: String,
    pub radius: u8,
    pub slow_share: u8,
    pub slow_ms: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CombinationRules {
    pub text: String,
    pub elements: [Element; 2],
    pub amount: i32,
    pub duration_ms: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Wilds {
    pub creatures: EnumMap<Creature, Body>,
    /// The opening rounds, each with its creatures.
    pub rounds: Vec<Vec<Lair>>,
}

/// A creature's place on its own half, counted from 1 as a player would see it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Lair {
    pub creature: Creature,
    pub column: u8,
    pub row: u8,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct BotRules {
    /// How much more a bot rerolls while it spends its savings.
    pub danger_reroll_scale: i32,
    /// How fast savings are built up.
    pub savings_per_round: Gold,
    /// The margin in a hard bot's estimate that outweighs its leaning: for a counter, and against other strays.
    pub stray_share: i32,
    /// The round by which a bot wants each level after the first.
    pub level_rounds: Vec<i32>,
    pub difficulties: EnumMap<Difficulty, Skill>,
    pub styles: EnumMap<Style, StyleRules>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Skill {
    /// The gold that it keeps for interest.
    pub savings: Gold,
    /// At this life or less, or after this round, it spends them.
    pub danger_life: i32,
    pub last_saving_round: i32,
    /// The most rerolls in a round.
    pub rerolls: i32,
    /// How often it misses a useful card.
    pub overlook_share: i32,
    pub level_delay: i32,
    /// Quick estimates for each option that it weighs.
    pub estimates: u32,
    /// Real fights a round, to try arrangements.
    pub rehearsals: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StyleRules {
    /// The name of the bot that plays this way.
    pub name: String,
    pub text: String,
    pub extra_savings: Gold,
    pub reroll_scale: i32,
    /// How many rounds early it wants each level.
    pub level_lead: i32,
    /// How many elements it prefers.
    pub favourites: usize,
    pub tank_share: usize,
    pub healer_share: usize,
}

impl RuleSet {
    pub fn max_level(&self) -> usize {
        self.levels.first_level + self.levels.xp_to_next.len()
    }

    /// The XP that leads from `level` to the next, if there is one.
    pub fn xp_to_next(&self, level: usize) -> Option<i32> {
        self.levels.xp_to_next.get(level.checked_sub(self.levels.first_level)?).copied()
    }

    pub fn base_damage(&self, round: u32) -> i32 {
        entry_or_last(&self.game.base_damage, (round.saturating_sub(1) / self.game.rounds_per_stage) as usize)
    }

    pub fn interest(&self, gold: Gold) -> Gold {
        (gold / self.economy.gold_per_interest).min(self.economy.max_interest)
    }

    /// The bonus for a run of wins (positive) or losses (negative).
    pub fn streak_gold(&self, streak: i32) -> Gold {
        entry_or_last(&self.economy.streak_gold, streak.unsigned_abs() as usize)
    }

    /// The chance of a neutral card with so many elements unlocked, in millionths.
    pub fn neutral_millionths(&self, unlocked: usize) -> usize {
        (0..unlocked).fold(1_000_000, |chance, _| chance * self.shop.neutral_share as usize / 100)
    }

    /// The trait tier that so many avatars reach: 0 for none.
    pub fn trait_tier(&self, avatars: u8) -> usize {
        self.combat.trait_tiers.iter().filter(|&&needed| avatars >= needed).count()
    }

    /// The element that beats this one.
    pub fn counter_to(&self, element: Element) -> Element {
        Element::all().find(|&other| self.elements[other].beats == element).unwrap_or(element)
    }

    /// The role that beats this one. In a ring of three, that is the one beaten by its prey.
    pub fn counter_to_role(&self, role: Role) -> Role {
        self.roles[self.roles[role].beats].beats
    }

    /// The bodies of the roles, then of the creatures.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.roles.values().map(|role| &role.body).chain(self.wilds.creatures.values())
    }
}

fn entry_or_last(table: &[i32], index: usize) -> i32 {
    table.get(index).or(table.last()).copied().unwrap_or_default()
}
