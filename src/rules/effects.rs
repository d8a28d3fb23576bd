//! Fight effects: the mechanisms from which augments, twists and creatures' powers are put together.

use indexmap::IndexMap;

use super::shape::{Entries, List, Text, sections};
use super::{Element, Role, named};

/// The most effects of one augment, twist or power.
pub const MOST_EFFECTS: usize = 4;
/// The most powers of one body.
pub const MOST_POWERS: usize = 4;

sections! {
    /// One mechanism, with whom it is for and when.
    pub struct FightEffect {
        pub kind: Mechanism,
        pub amount: i32 = -90..=500; optional(0),
        /// The amount is multiplied by this.
        pub per: Count; optional(Count::Once),
        /// It is for avatars with one of these roles, and with one of these main elements. Empty means anybody.
        pub roles: Vec<Role> = List { length: 0..=3, each: () }; optional_empty(),
        pub mains: Vec<Element> = List { length: 0..=6, each: () }; optional_empty(),
        /// It acts only while each of these counts is from the first number to the second.
        pub when: IndexMap<Count, [i32; 2]> = Entries { most: 4, each: 0..=1000 }; optional_empty(),
        /// For the counts that ask about hexes. A twist's are on both halves of the board.
        pub hexes: Vec<HomeHex> = List { length: 0..=28, each: () }; optional_empty(),
    }

    /// Effects that every unit of one body has.
    pub struct Power {
        pub name: String = Text::Name,
        pub text: String = Text::Description,
        pub effects: Vec<FightEffect> = List { length: 1..=MOST_EFFECTS, each: () },
    }
}

named!(
    /// What an effect does. `docs/augments.md` has each one's unit.
    Mechanism, "mechanism" {
        // These change a unit as the fight begins.
        Life = "life", AttackSpeed = "attack_speed", Support = "support", StartingMana = "starting_mana",
        ManaGain = "mana_gain", StartingShield = "starting_shield", Range = "range", AuraRange = "aura_range",
        CritFaces = "crit_faces", CritDamage = "crit_damage", TraitStrength = "trait_strength",
        AimAtWeakest = "aim_at_weakest",
        // These change an attack. The first two bear on abilities and burns as well.
        Damage = "damage", DamageTaken = "damage_taken", AttackBonus = "attack_bonus", Armour = "armour",
        Advantage = "advantage",
        // These follow a hit, a heal or a death.
        Lifesteal = "lifesteal", Thorns = "thorns", Splash = "splash", Overheal = "overheal", Explode = "explode",
        Revive = "revive",
        // These come with each pulse.
        Regenerate = "regenerate", Scorch = "scorch", Leap = "leap",
    }
);

impl Mechanism {
    /// Whether it acts once, before the first tick, and so cannot depend on a live count.
    pub fn is_fixed(self) -> bool {
        self <= Self::AimAtWeakest
    }

    /// Whether it acts between its unit and another, which the counts about the other unit need.
    pub fn has_other_unit(self) -> bool {
        (Self::Damage..=Self::Overheal).contains(&self)
    }

    pub fn has_amount(self) -> bool {
        !matches!(self, Self::AimAtWeakest | Self::Advantage | Self::Leap)
    }
}

named!(
    /// A number that an effect can depend on. A yes is 1, and a no is 0.
    Count, "count" {
        Once = "once",
        // Of the unit, as the fight begins.
        Stars = "stars",
        /// 1 for the avatar with the most stars. Of equals, the one furthest forward comes first.
        Rank = "rank",
        StartsOnHexes = "starts_on_hexes",
        StartingNeighbours = "starting_neighbours",
        // Of its squad, as the fight begins.
        Avatars = "avatars", Tanks = "tanks", Archers = "archers", Healers = "healers", ThreeStars = "three_stars",
        /// Different main elements.
        Mains = "mains",
        /// Traits with any tier.
        Traits = "traits",
        /// The avatars that carry the commonest element.
        LargestTrait = "largest_trait",
        Combinations = "combinations",
        // Live, of the unit.
        OnHexes = "on_hexes", AdjacentAllies = "adjacent_allies", AdjacentEnemies = "adjacent_enemies",
        LifeShare = "life_share", FallenAllies = "fallen_allies", Seconds = "seconds",
        // Live, of the other unit in an attack.
        Distance = "distance", OtherLifeShare = "other_life_share", OtherAdjacentAllies = "other_adjacent_allies",
        OtherBurning = "other_burning",
        /// Stunned or slowed.
        OtherHindered = "other_hindered",
        /// Its main element beats this unit's.
        OtherCounters = "other_counters",
        OtherIsCountered = "other_is_countered",
    }
);

impl Count {
    /// Whether it can change during a fight.
    pub fn is_live(self) -> bool {
        self >= Self::OnHexes
    }

    /// Whether it is the same for a whole squad, and for the whole fight.
    pub fn is_about_squad(self) -> bool {
        (Self::Avatars..=Self::Combinations).contains(&self)
    }

    pub fn is_about_other_unit(self) -> bool {
        self >= Self::Distance
    }

    /// Whether a squad's own formation decides it.
    pub fn is_about_position(self) -> bool {
        matches!(self, Self::StartsOnHexes | Self::StartingNeighbours | Self::OnHexes | Self::AdjacentAllies)
    }

    pub fn needs_hexes(self) -> bool {
        matches!(self, Self::StartsOnHexes | Self::OnHexes)
    }
}

impl FightEffect {
    /// Every count that it depends on.
    pub fn counts(&self) -> impl Iterator<Item = Count> + Clone {
        self.when.keys().copied().chain([self.per])
    }
}

named!(
    /// A hex of a player's own half, in the order of the board's own numbering.
    HomeHex, "hex" {
        A1 = "a1", B1 = "b1", C1 = "c1", D1 = "d1", E1 = "e1", F1 = "f1", G1 = "g1",
        A2 = "a2", B2 = "b2", C2 = "c2", D2 = "d2", E2 = "e2", F2 = "f2", G2 = "g2",
        A3 = "a3", B3 = "b3", C3 = "c3", D3 = "d3", E3 = "e3", F3 = "f3", G3 = "g3",
        A4 = "a4", B4 = "b4", C4 = "c4", D4 = "d4", E4 = "e4", F4 = "f4", G4 = "g4",
    }
);
