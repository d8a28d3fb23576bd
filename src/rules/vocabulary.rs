//! The game's closed sets: elements, roles, combinations, modes, difficulties and styles.

use super::{Named, named};

named!(Element, "element" {
    Fire = "fire", Water = "water", Wind = "wind", Lightning = "lightning", Earth = "earth", Ice = "ice",
});

named!(Role, "role" { Tank = "tank", Archer = "archer", Healer = "healer" });

named!(Combination, "combination" {
    Firestorm = "firestorm", Frost = "frost", MagnetStorm = "magnet_storm",
    Magma = "magma", StormFront = "storm_front", Steam = "steam",
});

named!(
    /// A rule set that the game ships.
    #[derive(Default)]
    GameMode, "mode" { #[default] Classic = "classic", Augments = "augments" }
);

named!(Difficulty, "difficulty" { Easy = "easy", Normal = "normal", Hard = "hard", Master = "master" });

named!(
    /// A bot's way of playing.
    Style, "style" {
        Saver = "saver", Reroller = "reroller", Leveller = "leveller", Collector = "collector",
        Counter = "counter", Guardian = "guardian", Marksman = "marksman",
    }
);

impl Element {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    /// The two letters that stand for the element on the board.
    pub fn letters(self) -> &'static str {
        ["Fi", "Wa", "Wi", "Li", "Ea", "Ic"][self as usize]
    }
}
