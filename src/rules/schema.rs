//! Every key of a rule file, with its limits. [`sections!`] explains the notation.
//!
//! A key's ending gives its unit: `_ms` is milliseconds, `_share` a part of 100, `_percent` a bonus on top of 100 and
//! `_scale` a multiplier in which 100 changes nothing. In an ability or form, `_power` grows with stars, and `_damage`
//! with stars and damage bonuses. A `text` may quote any number beside it as `{key}`.
//!
//! Within the limits no arithmetic overflows and every game ends. Saves hold their rules, so a limit that has been
//! released may be widened but never narrowed. `docs/formats.md` lists the steps for adding a key.

use enum_map::EnumMap;
use indexmap::IndexMap;

use super::augments::AugmentRules;
use super::effects::Power;
use super::opinions::Opinions;
use super::plan::{AugmentChoice, Build, Formation, Spending};
use super::shape::{Entries, List, Text, sections};
use super::twists::TwistRules;
use super::{Combination, Creature, Difficulty, Element, GameMode, Gold, MAX_STARS, Points, Role, Slug, Style, named};

/// The version of the rule file's format. Each version after the first has a step in `store/versions.rs`.
pub const VERSION: u32 = 2;

pub const TRAIT_TIERS: usize = 3;
pub const STRONGEST_TRAIT: i32 = 500;
/// A slow of 100 would stop a unit for good.
pub const STRONGEST_SLOW: i32 = 90;
pub const MOST_CREATURES: usize = 13;

sections! {
    pub struct RuleSet {
        pub version: u32 = VERSION..=VERSION; outside_fingerprint(),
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
        pub estimate: Estimate; outside_fingerprint(),
        pub bots: BotRules; outside_fingerprint(),
        /// The shipped mode that fight codes and the history name these rules by.
        pub mode: GameMode; optional(GameMode::Classic); outside_fingerprint(),
        pub attuning: Attuning; optional_empty(),
        pub augments: AugmentRules; optional_empty(),
        pub twists: TwistRules; optional_empty(),
    }

    /// Paying to make another of an avatar's elements its main one.
    pub struct Attuning {
        /// 0 leaves attuning out of the game.
        pub per_round: i32 = 0..=9; optional(0),
        pub price: Gold = 0..=100; optional(0),
        /// What each attunement adds to the price of that player's later ones.
        pub price_step: Gold = 0..=100; optional(0),
    }

    /// What the quick estimate assumes in place of a board.
    pub struct Estimate {
        /// For how long a unit's healing and shields count.
        pub horizon_ms: u32 = 0..=60_000,
        /// The attack bonus that AC is measured against.
        pub attack_bonus: i32 = -20..=20,
        /// How many other units each hex of an area's radius catches.
        pub neighbours_scale: i32 = 0..=1000,
        /// Corrections to offence, fitted to the full engine: by role, by stars, by main element, for each tier of a
        /// trait that the avatar carries, and for each combination.
        pub role_percent: EnumMap<Role, i32> = -50..=300,
        pub star_percent: [i32; MAX_STARS] = -50..=300,
        pub main_percent: EnumMap<Element, i32> = -50..=300,
        pub tier_percent: EnumMap<Element, i32> = -50..=300,
        pub combination_percent: EnumMap<Combination, i32> = -50..=300,
        /// The same for defence, by role.
        pub defence_percent: EnumMap<Role, i32> = -50..=300,
    }

    pub struct GameRules {
        pub starting_life: i32 = 1..=1000,
        pub planning_seconds: u32 = 5..=3600,
        pub undo_seconds: u32 = 1..=60,
        pub rounds_per_stage: u32 = 1..=100,
        /// By stage. Past the end, the last entry holds.
        pub base_damage: Vec<i32> = List { length: 1..=100, each: 1..=100 },
        pub damage_per_star: i32 = 0..=100,
    }

    pub struct Economy {
        pub starting_gold: Gold = 0..=100,
        pub income: Gold = 0..=100,
        pub win_gold: Gold = 0..=100,
        pub gold_per_interest: Gold = 1..=100,
        pub max_interest: Gold = 0..=100,
        /// By length of streak, from 0. Past the end, the last entry holds.
        pub streak_gold: Vec<Gold> = List { length: 1..=100, each: 0..=100 },
    }

    pub struct Levels {
        pub first_level: usize = 1..=9,
        pub xp_per_round: i32 = 0..=100,
        pub xp_price: Gold = 1..=100,
        pub xp_bought: i32 = 1..=100,
        /// One entry for each level that has a next.
        pub xp_to_next: Vec<i32> = List { length: 0..=8, each: 1..=1000 },
    }

    pub struct ShopRules {
        pub reroll_price: Gold = 1..=100,
        pub neutral_price: Gold = 1..=100,
        pub element_price: Gold = 1..=100,
        /// Each unlocked element multiplies the chance of a neutral card by this share.
        pub neutral_share: i32 = 0..=100,
        pub pool_tokens: u16 = 1..=10_000,
        pub sale_loss_per_star: Gold = 0..=100,
        /// The elements that have another number of tokens than `pool_tokens`.
        pub scarce_tokens: IndexMap<Element, u16> = Entries { most: 6, each: 1..=10_000 }; optional_empty(),
        pub rare_cards: IndexMap<Slug, RareCard> = Entries { most: 16, each: () }; optional_empty(),
    }

    /// A kind of card whose avatar comes with its stars. A shop has at most one new one.
    pub struct RareCard {
        pub name: String = Text::Name,
        pub text: String = Text::Description,
        pub stars: usize = 2..=MAX_STARS,
        pub price: Gold = 1..=100,
        pub first_round: u32 = 1..=100,
        /// Of all shops.
        pub share: i32 = 0..=100,
        /// How many of its elements, from the main one on, are unlocked ones if they can be. The rest are locked ones.
        pub unlocked_elements: usize = 0..=MAX_STARS,
    }

    pub struct Upgrades {
        /// The one-star avatars consumed for each element that the avatar has, by its stars.
        pub copies: [usize; MAX_STARS - 1] = 1..=4,
        pub tokens_per_return: usize = 1..=9,
        pub star_scale: [i32; MAX_STARS] = 100..=1000,
    }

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
        pub powers: Vec<Power> = List { length: 0..=4, each: () }; optional_empty(),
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

    pub struct ElementRules {
        pub beats: Element,
        pub ability_names: EnumMap<Role, String> = Text::Name,
        pub profile: Profile,
        pub team_trait as "trait": Trait,
    }

    /// What an element does for the avatars whose main element it is.
    pub struct Profile {
        pub text: String = Text::Description,
        pub damage_percent: i32 = -50..=300,
        pub life_percent: i32 = -50..=300,
        pub mana_percent: i32 = -50..=300,
        pub speed_percent: i32 = -50..=300,
        pub crit_faces: u8 = 0..=9,
        pub armour_bonus: i32 = -20..=20,
    }

    pub struct Trait {
        pub text: String = Text::Description,
        pub amounts: [i32; TRAIT_TIERS] = 0..=STRONGEST_TRAIT,
    }

    /// What the main element adds to every role's ability.
    pub struct Forms {
        pub fire: FireForm,
        pub water: WaterForm,
        pub wind: WindForm,
        pub lightning: LightningForm,
        pub earth: EarthForm,
        pub ice: IceForm,
    }

    pub struct FireForm {
        pub text: String = Text::Description,
        pub radius: u8 = 0..=10,
        pub blast_damage: Points = 0..=5000,
        pub burn_damage: Points = 0..=5000,
        pub burn_ms: u32 = 0..=60_000,
    }

    pub struct WaterForm {
        pub text: String = Text::Description,
        pub radius: u8 = 0..=10,
        pub mana: i32 = 0..=100,
    }

    pub struct WindForm {
        pub text: String = Text::Description,
        pub radius: u8 = 0..=10,
        pub haste_percent: u32 = 0..=300,
        pub haste_ms: u32 = 0..=60_000,
    }

    pub struct LightningForm {
        pub text: String = Text::Description,
        pub radius: u8 = 0..=10,
        pub jumps: u8 = 0..=10,
        pub jump_damage: Points = 0..=5000,
    }

    pub struct EarthForm {
        pub text: String = Text::Description,
        pub radius: u8 = 0..=10,
        pub stun_ms: u32 = 0..=60_000,
    }

    pub struct IceForm {
        pub text: String = Text::Description,
        pub radius: u8 = 0..=10,
        pub slow_share: u8 = 0..=90,
        pub slow_ms: u32 = 0..=60_000,
    }

    pub struct CombinationRules {
        pub text: String = Text::Description,
        pub elements: [Element; 2],
        pub amount: i32 = 0..=500,
        pub duration_ms: u32 = 0..=60_000,
        /// Of the burn that Firestorm lights with a crit, and Magma with a cast. 0 lights none.
        pub burn_damage: Points = 0..=5000; neutral(0),
        /// The lowest d20 face on which a crit sets off Storm Front. 0 lets every crit do so.
        pub least_face: u8 = 0..=20; neutral(0),
    }

    pub struct Wilds {
        pub creatures: IndexMap<Creature, Body> = Entries { most: MOST_CREATURES, each: () },
        /// The opening rounds, each with its creatures.
        pub rounds: Vec<Vec<PlacedCreature>> = List { length: 1..=9, each: List { length: 1..=9, each: () } },
        pub bosses: IndexMap<Slug, Boss> = Entries { most: 32, each: () }; optional_empty(),
    }

    /// A later round in which everybody fights the Wilds. Of the bosses that share a round, the seed picks one.
    pub struct Boss {
        pub name: String = Text::Name,
        /// How to answer it.
        pub text: String = Text::Description,
        pub round: u32 = 2..=100,
        pub creatures: Vec<PlacedCreature> = List { length: 1..=9, each: () },
        /// For beating it.
        pub reward_gold: Gold = 0..=100,
        pub reward_xp: i32 = 0..=100; optional(0),
    }

    /// A creature's place on its own half, counted from 1 as a player would see it.
    #[derive(Copy)]
    pub struct PlacedCreature {
        pub creature: Creature,
        pub column: u8 = 1..=7,
        pub row: u8 = 1..=4,
    }

    pub struct BotRules {
        /// How much more a bot rerolls once its life is in danger.
        pub danger_reroll_scale: i32 = 0..=1000,
        /// How fast savings are built up.
        pub savings_per_round: Gold = 0..=100,
        /// The margin by which looking ahead must favour another element before a bot gives up its leaning.
        pub stray_share: i32 = 0..=100,
        /// The round by which a bot wants each level after the first, if its plan names none.
        pub level_rounds: Vec<i32> = List { length: 0..=8, each: 1..=100 },
        pub difficulties: EnumMap<Difficulty, Skill>,
        pub styles: EnumMap<Style, StyleRules>,
        /// What a bot that looks ahead takes all its remaining life to be worth.
        pub life_gold: Gold = 0..=1000,
        /// What another way to spend must gain before such a bot leaves its own plan for a round.
        pub loyalty_gold: Gold = 0..=100,
        /// The margin that such a bot would give up to keep its archers out of an element whose pool is empty.
        pub crowding_share: i32 = 0..=1000,
        /// The choices of elements that a search found best.
        pub builds: Vec<Build> = List { length: 0..=200, each: () },
        /// The margin that a bot which looks ahead wants for each gold that it spends on attuning.
        pub attune_share: i32 = 0..=100; optional(1),
        /// The gold that a bot takes off a rare card's worth, for each element that its plan has no room for.
        pub stray_element_gold: Gold = 0..=100; optional(3),
        pub opinions: Opinions; optional_empty(),
    }

    /// The mistakes that a difficulty adds to a style's plan, and how far it looks ahead.
    pub struct Skill {
        /// The gold that it hoards beyond its plan's savings.
        pub savings: Gold = 0..=100,
        /// At this life or less, or after this round, it keeps no savings, whatever its plan says.
        pub danger_life: i32 = 1..=1000,
        pub last_saving_round: i32 = 0..=100,
        /// The most rerolls in a round.
        pub rerolls: i32 = 0..=100,
        /// How often it misses a useful card.
        pub overlook_share: i32 = 0..=100,
        /// How many rounds late it wants each level.
        pub level_delay: i32 = -20..=20,
        /// Its plan's `purchase_fights`.
        pub estimates: u32 = 0..=500,
        /// Its plan's `formation_fights`. With none, it stands facing its opponent.
        pub rehearsals: u32 = 0..=20_000,
        pub spending_fights: u32 = 0..=500,
        pub remembered_boards: usize = 0..=8,
        /// Whether it picks from `builds`, rather than mixing the elements that it likes.
        pub knows_builds: bool,
        pub augment_choice: AugmentChoice; optional(AugmentChoice::Situation),
    }

    /// A style's plan. `elements balance` searches for everything but the name, the text and the three leanings.
    pub struct StyleRules {
        /// The name of the bot that plays this way.
        pub name: String = Text::Name,
        pub text: String = Text::Description,
        /// Three leanings on top of `spending`: more savings, more rerolls, and levels so many rounds early.
        pub extra_savings: Gold = -100..=100,
        pub reroll_scale: i32 = 0..=1000,
        pub level_lead: i32 = -20..=20,
        /// Its squad's `width`.
        pub favourites: usize = 3..=6,
        pub tank_share: usize = 0..=100,
        pub healer_share: usize = 0..=100,
        pub core: usize = 2..=6,
        pub third_element_round: i32 = 1..=100,
        pub spending: Spending,
        pub formation: Formation,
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

    /// All the tokens of an element, in the pool or held.
    pub fn pool_tokens(&self, element: Element) -> u16 {
        self.shop.scarce_tokens.get(&element).copied().unwrap_or(self.shop.pool_tokens)
    }

    /// Whether everybody fights the Wilds in a round.
    pub fn is_wild_round(&self, round: u32) -> bool {
        round as usize <= self.wilds.rounds.len() || self.wilds.bosses.values().any(|boss| boss.round == round)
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

    /// The role that beats this one. In a ring of three, that is two steps further along.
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
