//! The keys for what elements give: profiles, traits, the forms of abilities, and combinations.

use enum_map::EnumMap;

use crate::rules::shape::{Text, sections};
use crate::rules::{Element, Points, Role};

pub const TRAIT_TIERS: usize = 3;
pub const STRONGEST_TRAIT: i32 = 500;
/// A slow of 100 would stop a unit for good.
pub const STRONGEST_SLOW: i32 = 90;

sections! {
    pub struct ElementRules {
        pub beats: Element,
        pub ability_names: EnumMap<Role, String> = Text::Name,
        pub profile: ElementProfile,
        pub team_trait as "trait": Trait,
    }

    /// What an element does for the avatars whose main element it is.
    pub struct ElementProfile {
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
}
