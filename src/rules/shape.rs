//! What each key of a file may hold. [`sections!`] declares that together with the struct that the file is read into.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use enum_map::{EnumArray, EnumMap};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::Named;

/// What a JSON value may be.
#[derive(Debug, Clone)]
pub enum Shape {
    Number(RangeInclusive<i64>),
    Boolean,
    Text(Text),
    /// One of the names of a [`Named`] enum.
    Choice {
        noun: &'static str,
        names: Vec<&'static str>,
    },
    List {
        length: RangeInclusive<usize>,
        each: Box<Shape>,
    },
    Object(Vec<RuleKey>),
    /// A name that the file makes up.
    Slug {
        longest: usize,
    },
    /// An object whose keys the file chooses.
    Map {
        most: usize,
        key: Box<Shape>,
        each: Box<Shape>,
    },
    /// An object of changes to the rule set. It is checked once it has been laid over the rest.
    Patch,
}

/// Words for people to read. They never affect play, so they are outside the fingerprint.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Text {
    Name,
    /// It may quote any number beside it as `{key}`.
    Description,
}

impl Text {
    pub fn most_characters(self) -> usize {
        match self {
            Self::Name => 24,
            Self::Description => 200,
        }
    }
}

/// The limits of a `Vec`: those of its length, and those of each entry.
pub struct List<Length, Each> {
    pub length: Length,
    pub each: Each,
}

/// The limits of an `IndexMap`: how many entries it may have, and the limits of each.
pub struct Entries<Each> {
    pub most: usize,
    pub each: Each,
}

/// One key of an object.
#[derive(Debug, Clone)]
pub struct RuleKey {
    pub name: &'static str,
    pub shape: Shape,
    pub in_fingerprint: bool,
    /// The value with which the game plays as it did before the key existed.
    pub neutral: Option<Value>,
    /// Whether a file may leave it out, and so give it its neutral value.
    pub is_optional: bool,
}

impl RuleKey {
    pub fn new(name: &'static str, shape: Shape) -> Self {
        Self { name, shape, in_fingerprint: true, neutral: None, is_optional: false }
    }

    pub fn outside_fingerprint(self) -> Self {
        Self { in_fingerprint: false, ..self }
    }

    pub fn neutral(self, value: impl Serialize) -> Self {
        Self { neutral: Some(serde_json::json!(value)), ..self }
    }

    pub fn optional(self, neutral: impl Serialize) -> Self {
        Self { is_optional: true, ..self.neutral(neutral) }
    }

    /// An optional list, map or section, which is empty if it is left out.
    pub fn optional_empty(self) -> Self {
        let empty = empty(&self.shape);
        self.optional(empty)
    }
}

/// A list or a map with no entry, or a section with each key at its neutral value.
fn empty(shape: &Shape) -> Value {
    match shape {
        Shape::List { .. } => Value::Array(Vec::new()),
        Shape::Object(keys) => keys.iter().filter_map(|key| Some((key.name, key.neutral.clone()?))).collect(),
        _ => Value::Object(serde_json::Map::new()),
    }
}

/// A type that a key can have, given limits of the type `Limits`. One that needs no limits takes `()`.
pub trait Shaped<Limits = ()> {
    fn shape(limits: Limits) -> Shape;
}

macro_rules! shaped_numbers {
    ($($number:ty),+) => {$(
        impl Shaped<RangeInclusive<$number>> for $number {
            fn shape(range: RangeInclusive<$number>) -> Shape {
                let widen = |limit: $number| limit.try_into().unwrap_or(i64::MAX);
                Shape::Number(widen(*range.start())..=widen(*range.end()))
            }
        }
    )+};
}
shaped_numbers!(u8, u16, u32, usize, i32);

impl Shaped for bool {
    fn shape((): ()) -> Shape {
        Shape::Boolean
    }
}

impl Shaped<Text> for String {
    fn shape(text: Text) -> Shape {
        Shape::Text(text)
    }
}

impl<T: Named> Shaped for T {
    fn shape((): ()) -> Shape {
        Shape::Choice { noun: T::NOUN, names: T::ALL.iter().map(|value| value.name()).collect() }
    }
}

impl<Limits, T: Shaped<Limits>, const LENGTH: usize> Shaped<Limits> for [T; LENGTH] {
    fn shape(each: Limits) -> Shape {
        Shape::List { length: LENGTH..=LENGTH, each: Box::new(T::shape(each)) }
    }
}

impl<Length: RangeBounds<usize>, Each, T: Shaped<Each>> Shaped<List<Length, Each>> for Vec<T> {
    fn shape(list: List<Length, Each>) -> Shape {
        let shortest = match list.length.start_bound() {
            Bound::Included(&length) => length,
            Bound::Excluded(&length) => length + 1,
            Bound::Unbounded => 0,
        };
        let longest = match list.length.end_bound() {
            Bound::Included(&length) => length,
            Bound::Excluded(&length) => length - 1,
            Bound::Unbounded => usize::MAX,
        };
        Shape::List { length: shortest..=longest, each: Box::new(T::shape(list.each)) }
    }
}

impl<Limits, Name: Named + EnumArray<T>, T: Shaped<Limits>> Shaped<Limits> for EnumMap<Name, T> {
    fn shape(each: Limits) -> Shape {
        let each = T::shape(each);
        Shape::Object(Name::ALL.iter().map(|name| RuleKey::new(name.name(), each.clone())).collect())
    }
}

impl<Each, Name: Shaped, T: Shaped<Each>> Shaped<Entries<Each>> for IndexMap<Name, T> {
    fn shape(entries: Entries<Each>) -> Shape {
        Shape::Map { most: entries.most, key: Box::new(Name::shape(())), each: Box::new(T::shape(entries.each)) }
    }
}

impl Shaped for serde_json::Map<String, Value> {
    fn shape((): ()) -> Shape {
        Shape::Patch
    }
}

/// Declares structs that are read from people's files, with each field's limits after an `=`.
///
/// ```text
/// pub income: Gold = 0..=100,
/// pub copies: [usize; 2] = 1..=4,                            // Of each entry. An EnumMap is the same.
/// pub steps: Vec<u8> = List { length: 1..=8, each: 0..=9 },
/// pub likes: Vec<Element> = List { length: 0.., each: () },  // Any length.
/// pub name: String = Text::Name,
/// pub beats: Role,                                           // A named enum, bool or section needs no limits.
/// pub team_trait as "trait": Trait,                          // The key's name, where it is not the field's.
/// pub bonus: Gold = 0..=9; neutral(0),                       // Outside the fingerprint while it is 0.
/// pub cards: IndexMap<Slug, Card> = Entries { most: 9, each: () }; optional_empty(),  // A file may leave it out.
/// pub bots: BotRules; outside_fingerprint(),
/// ```
///
/// A number, text or list without limits does not compile.
macro_rules! sections {
    ($(
        $(#[$meta:meta])*
        pub struct $section:ident {$(
            $(#[$field_meta:meta])*
            pub $field:ident $(as $key:literal)?: $type:ty $(= $limits:expr)? $(; $option:ident($($value:expr)?))*,
        )+}
    )+) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $section {$(
            $(#[$field_meta])*
            $(#[serde(rename = $key)])?
            pub $field: $type,
        )+}

        impl $crate::rules::shape::Shaped for $section {
            fn shape((): ()) -> $crate::rules::shape::Shape {
                use $crate::rules::shape::{RuleKey, Shape, Shaped};
                Shape::Object(vec![$({
                    // The name after `as` comes first, if there is one.
                    let names = [$($key,)? stringify!($field)];
                    RuleKey::new(names[0], <$type as Shaped<_>>::shape({ $($limits)? }))$(.$option($($value)?))*
                }),+])
            }
        }
    )+};
}
pub(crate) use sections;
