//! Enums that have fixed names, and how a misspelt name is matched to the nearest.

/// An enum whose values have fixed lower-case names in files, codes and JSON.
pub trait Named: Copy + PartialEq + 'static {
    /// What one of these is called in a message, such as "element".
    const NOUN: &'static str;
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// The name for the screen: "Magnet Storm".
    fn title(self) -> String {
        let capitalise = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
        self.name().split('_').map(capitalise).collect::<Vec<_>>().join(" ")
    }

    /// Reads a name in any letter case.
    fn parse(word: &str) -> Result<Self, UnknownName> {
        let word = word.trim();
        Self::ALL
            .iter()
            .copied()
            .find(|value| value.name().eq_ignore_ascii_case(word))
            .ok_or_else(|| UnknownName::among(Self::NOUN, word, Self::ALL.iter().map(|value| value.name())))
    }

    /// The value `steps` further along the list, which wraps round.
    fn cycle(self, steps: isize) -> Self {
        let index = Self::ALL.iter().position(|&value| value == self).unwrap_or(0);
        Self::ALL[(index as isize + steps).rem_euclid(Self::ALL.len() as isize) as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct UnknownName {
    noun: &'static str,
    word: String,
    /// None if the rules have nothing of this kind.
    nearest: Option<String>,
}

impl std::fmt::Display for UnknownName {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "unknown {} \"{}\"; ", self.noun, self.word)?;
        match &self.nearest {
            Some(nearest) => write!(formatter, "did you mean \"{nearest}\"?"),
            None => formatter.write_str("these rules have none"),
        }
    }
}

impl UnknownName {
    pub fn among<'a>(noun: &'static str, word: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        let word = quotable(word);
        Self { noun, nearest: nearest(&word, valid).map(str::to_owned), word }
    }
}

/// Somebody's words, made safe and short for a message.
pub fn quotable(words: &str) -> String {
    const LONGEST_QUOTED: usize = 40;
    words.chars().take(LONGEST_QUOTED).map(|letter| if letter.is_control() { '?' } else { letter }).collect()
}

/// The valid word that was most likely meant. One that begins with `word` comes first, then the one that takes the
/// fewest edits to reach, and then the one that shares the longest start.
pub fn nearest<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    valid.into_iter().min_by_key(|candidate| {
        let candidate = candidate.to_lowercase();
        let shared_start = word.chars().zip(candidate.chars()).take_while(|(a, b)| a == b).count();
        (!candidate.starts_with(&word), strsim::damerau_levenshtein(&word, &candidate), std::cmp::Reverse(shared_start))
    })
}

/// Declares a [`Named`] enum that parses, prints and serialises by its names, and can key an `EnumMap`.
macro_rules! named {
    ($(#[$meta:meta])* $type:ident, $noun:literal { $($(#[$variant_meta:meta])* $variant:ident = $name:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, enum_map::Enum)]
        pub enum $type { $($(#[$variant_meta])* $variant),+ }

        impl $crate::rules::Named for $type {
            const NOUN: &'static str = $noun;
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::rules::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::rules::Named::parse(word)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(&$crate::rules::Named::title(*self))
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::rules::Named::name(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use named;

/// The conversions behind `#[serde(into = "String", try_from = "String")]`, for a type that prints and parses.
macro_rules! stored_as_text {
    ($type:ty) => {
        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }

        impl TryFrom<String> for $type {
            type Error = <$type as std::str::FromStr>::Err;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }
    };
}
pub(crate) use stored_as_text;
