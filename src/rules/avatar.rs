//! What can stand on a board: avatars and the creatures of the Wilds.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Creature, Element, Named, Role, UnknownName, quotable};

pub const MAX_STARS: usize = 3;

/// One to three different elements, the main one first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Element>", try_from = "Vec<Element>")]
pub struct Elements {
    /// Places past `len` repeat the main element, so equal lists compare equal.
    list: [Element; MAX_STARS],
    len: u8,
}

impl Elements {
    fn only(main: Element) -> Self {
        Self { list: [main; MAX_STARS], len: 1 }
    }

    pub fn as_slice(&self) -> &[Element] {
        &self.list[..usize::from(self.len)]
    }

    fn with(mut self, element: Element) -> Result<Self, BadAvatar> {
        if self.list.contains(&element) {
            return Err(BadAvatar::Repeated(element));
        }
        let free_place = self.list.get_mut(usize::from(self.len)).ok_or(BadAvatar::FourthElement(element))?;
        *free_place = element;
        self.len += 1;
        Ok(self)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadAvatar {
    #[error("an avatar needs an element, as in \"tank fire\"")]
    NoElement,
    #[error("\"{}\" is a fourth element; an avatar has at most three", .0.name())]
    FourthElement(Element),
    #[error("\"{}\" appears twice; an avatar's elements all differ", .0.name())]
    Repeated(Element),
    #[error("\"{0}\" follows a creature, which has no element")]
    CreatureWithElement(String),
    #[error(transparent)]
    Unknown(#[from] UnknownName),
}

impl TryFrom<Vec<Element>> for Elements {
    type Error = BadAvatar;

    fn try_from(given: Vec<Element>) -> Result<Self, BadAvatar> {
        let (&main, rest) = given.split_first().ok_or(BadAvatar::NoElement)?;
        rest.iter().try_fold(Self::only(main), |elements, &next| elements.with(next))
    }
}

impl From<Elements> for Vec<Element> {
    fn from(elements: Elements) -> Self {
        elements.as_slice().to_vec()
    }
}

/// A role with one element per star.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Avatar {
    pub role: Role,
    pub elements: Elements,
}

impl Avatar {
    pub fn new(role: Role, main: Element) -> Self {
        Self { role, elements: Elements::only(main) }
    }

    pub fn main(self) -> Element {
        self.elements.list[0]
    }

    pub fn stars(self) -> usize {
        self.elements.len.into()
    }

    pub fn has(self, element: Element) -> bool {
        self.elements.list.contains(&element)
    }

    pub fn elements(self) -> impl Iterator<Item = Element> + Clone {
        self.elements.list.into_iter().take(self.stars())
    }

    /// This avatar with one more star, unless it has three or has the element already.
    pub fn upgraded(self, element: Element) -> Option<Self> {
        Some(Self { role: self.role, elements: self.elements.with(element).ok()? })
    }

    /// This avatar as it was with so many stars, and at least one.
    pub fn with_stars(self, stars: usize) -> Self {
        let added = self.elements().take(stars).skip(1);
        added.fold(Self::new(self.role, self.main()), |avatar, element| avatar.upgraded(element).unwrap_or(avatar))
    }

    /// This avatar with another of its elements as its main one. The old main takes that element's place.
    pub fn attuned(self, element: Element) -> Option<Self> {
        let place = self.elements().position(|own| own == element).filter(|&place| place > 0)?;
        let mut list: Vec<Element> = self.elements.into();
        list.swap(0, place);
        Some(Self { role: self.role, elements: list.try_into().ok()? })
    }

    /// "Fire + Wind".
    pub fn element_list(self) -> String {
        self.elements().map(Element::title).collect::<Vec<_>>().join(" + ")
    }
}

/// Anything that fights. It is written as in a fight code: `tank fire+wind`, `wolf`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Fighter {
    Avatar(Avatar),
    Wild(Creature),
}

impl Fighter {
    pub fn avatar(self) -> Option<Avatar> {
        match self {
            Self::Avatar(avatar) => Some(avatar),
            Self::Wild(_) => None,
        }
    }

    /// A creature counts as one star.
    pub fn stars(self) -> usize {
        self.avatar().map_or(1, Avatar::stars)
    }

    /// The name in a sentence: "Fire archer", "wolf".
    pub fn short_name(self) -> String {
        match self {
            Self::Avatar(avatar) => format!("{} {}", avatar.main(), avatar.role.name()),
            Self::Wild(creature) => creature.to_string(),
        }
    }

    /// Reads a fighter. Without a list of `creatures`, as in a stored file, any single word but a role is one.
    pub fn parse(text: &str, creatures: Option<&[Creature]>) -> Result<Self, BadAvatar> {
        let mut words = text.split(|c: char| c.is_whitespace() || c == '+').filter(|word| !word.is_empty());
        let first = words.next().unwrap_or_default();
        if let Ok(role) = Role::parse(first) {
            let elements: Vec<Element> = words.map(Element::parse).collect::<Result<_, _>>()?;
            return Ok(Self::Avatar(Avatar { role, elements: elements.try_into()? }));
        }
        let second = words.next();
        let is_known = |creature: &Creature| creatures.map_or(second.is_none(), |known| known.contains(creature));
        match (first.parse().ok().filter(is_known), second) {
            (Some(creature), None) => Ok(Self::Wild(creature)),
            (Some(_), Some(word)) => Err(BadAvatar::CreatureWithElement(quotable(word))),
            (None, _) => {
                let roles = Role::ALL.iter().map(|role| role.name());
                let valid = roles.chain(creatures.unwrap_or_default().iter().map(Creature::as_str));
                Err(UnknownName::among("role", first, valid).into())
            }
        }
    }
}

impl From<Avatar> for Fighter {
    fn from(avatar: Avatar) -> Self {
        Self::Avatar(avatar)
    }
}

impl fmt::Display for Fighter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Avatar(avatar) => {
                let elements: Vec<_> = avatar.elements().map(Element::name).collect();
                write!(formatter, "{} {}", avatar.role.name(), elements.join("+"))
            }
            Self::Wild(creature) => formatter.write_str(creature.as_str()),
        }
    }
}

impl FromStr for Fighter {
    type Err = BadAvatar;

    fn from_str(text: &str) -> Result<Self, BadAvatar> {
        Self::parse(text, None)
    }
}

super::stored_as_text!(Fighter);
