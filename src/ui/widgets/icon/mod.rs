//! The picture of a unit. Role is a shape, filled for the viewer's side; element is a colour and two letters.
//!
//! On the board a unit lies on a card of its side's colour, which no status or effect changes.

mod emblem;
mod gauges;

use ratatui::layout::Rect;
use ratatui::style::Style;

use self::gauges::{draw_mana, life_bar};
use crate::combat::{Status, Unit};
use crate::rules::{Avatar, Element, Fighter, Role, Tick};
use crate::ui::canvas::Canvas;
use crate::ui::layout::{Grid, middle};
use crate::ui::narrate::fighter_colour;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

#[derive(Debug, Clone, Copy)]
pub struct UnitIcon {
    pub fighter: Fighter,
    /// Whether it is on the viewer's side.
    pub own: bool,
    pub badge: Option<Badge>,
    pub faded: bool,
}

/// What shows beside the stars, or on the smallest hexes below them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Badge {
    Upgradable,
    Status(Status),
}

impl Badge {
    fn glyph(self) -> StyledText {
        let (letter, colour) = match self {
            Self::Upgradable => ('↑', TextColour::Gold),
            Self::Status(Status::Burning) => ('B', TextColour::Of(Element::Fire)),
            Self::Status(Status::Slowed) => ('S', TextColour::Of(Element::Ice)),
            Self::Status(Status::Stunned) => ('Z', TextColour::Gold),
            Self::Status(Status::Taunted) => ('T', TextColour::Bad),
            Self::Status(Status::Hastened) => ('H', TextColour::Of(Element::Wind)),
            Self::Status(Status::Veiled) => ('V', TextColour::Shield),
        };
        styled::bold(colour, letter)
    }
}

pub fn shape(role: Role, own: bool, ascii: bool) -> char {
    let shapes = match (ascii, own) {
        (false, true) => ['■', '▲', '●'],
        (false, false) => ['□', '△', '○'],
        (true, true) => ['T', 'A', 'H'],
        (true, false) => ['t', 'a', 'h'],
    };
    shapes[role as usize]
}

/// A name in five columns. A longer one first loses its last vowel, since "spidr" reads better than "spide".
fn five_letters(name: &str) -> String {
    let last_vowel = name.rfind(['a', 'e', 'i', 'o', 'u']).filter(|&at| at > 0 && name.len() > 5);
    let letters: String =
        name.char_indices().filter(|&(at, _)| Some(at) != last_vowel).map(|(_, letter)| letter).collect();
    format!("{letters:5.5}")
}

impl UnitIcon {
    pub fn new(fighter: impl Into<Fighter>, own: bool) -> Self {
        Self { fighter: fighter.into(), own, badge: None, faded: false }
    }

    /// The five columns that stand for a unit: `■Fi★2`.
    pub fn label(&self, ascii: bool) -> StyledText {
        match self.fighter {
            Fighter::Avatar(avatar) => {
                let shape = shape(avatar.role, self.own, ascii);
                styled::bold(fighter_colour(self.fighter), format!("{shape}{}", avatar.main().letters()))
                    .text(format!("★{}", avatar.stars()))
            }
            Fighter::Wild(creature) => {
                let name = five_letters(creature.as_str());
                styled::bold(TextColour::Text, if self.own { name.to_uppercase() } else { name })
            }
        }
    }

    fn stars(&self) -> StyledText {
        styled::coloured(TextColour::Gold, "★".repeat(self.fighter.stars()))
    }

    fn badge(&self) -> StyledText {
        self.badge.map_or_else(|| styled::text(" "), Badge::glyph)
    }

    pub fn side_tint(&self) -> Tint {
        if self.own { Tint::Friend } else { Tint::Foe }
    }

    /// The rows of the icon for a hex with so many rows inside it.
    fn rows(&self, height: u16, ascii: bool) -> Vec<StyledText> {
        let badge = self.badge();
        let elements = |separator: &str| match self.fighter {
            Fighter::Avatar(avatar) => letters(avatar, separator),
            Fighter::Wild(creature) => styled::bold(TextColour::Text, creature.title()),
        };
        match height {
            0 | 1 => vec![self.label(ascii)],
            2 => {
                let glyph = self.fighter.avatar().map_or('◇', |avatar| shape(avatar.role, self.own, ascii));
                vec![styled::bold(fighter_colour(self.fighter), glyph).and(badge).and(self.stars()), elements("")]
            }
            _ => {
                let [top, bottom] = emblem::of(self.fighter, self.own, ascii);
                let stars = styled::coloured(TextColour::Gold, format!("★{}", self.fighter.stars()));
                vec![
                    styled::text("   ").and(top).text("  ").and(badge),
                    styled::text("   ").and(bottom).text(" ").and(stars),
                    elements(" "),
                ]
            }
        }
    }

    /// Draws it on the background that is there.
    pub fn draw(&self, canvas: &mut Canvas<'_>, body: Rect) {
        for (row, line) in body.rows().zip(self.rows(body.height, canvas.theme.ascii)) {
            let line = if self.faded { line.faded(TextColour::Dim) } else { line };
            canvas.put_around(middle(body).x, row.y, &line);
        }
    }

    /// A small hex's card takes the row below too, for `footer` and the badge.
    fn draw_card(&self, canvas: &mut Canvas<'_>, body: Rect, footer: StyledText) {
        let is_small = body.height == 1;
        canvas.fill(if is_small { Grid::footprint(body) } else { body }, self.side_tint());
        self.draw(canvas, body);
        if is_small {
            canvas.put(body.x, body.bottom(), &footer.pad(body.width - 1).and(self.badge()));
        }
        // Where there are no tints to tell the sides apart, the shape takes its side's colour.
        if is_small && !canvas.theme.has_tints() {
            let side = canvas.theme.text_colour(TextColour::of_side(self.own));
            canvas.restyle(Rect { width: 1, ..body }, Style::new().fg(side).bg(canvas.theme.tint(Tint::Page)));
        }
    }

    /// Draws it on a hex before a fight. A small hex has its second and third elements where the life bar will be.
    pub fn draw_standing(&self, canvas: &mut Canvas<'_>, body: Rect) {
        let added = self.fighter.avatar().into_iter().flat_map(|avatar| avatar.elements().skip(1));
        let letters = added.map(|element| styled::coloured(TextColour::Of(element), element.letters()));
        let indent = if self.fighter.stars() < 3 { " " } else { "" };
        self.draw_card(canvas, body, styled::text(indent).and(styled::join(letters, "")));
    }

    /// Draws it in a fight, with its life, and with its mana at `mana_at` if that is given.
    pub fn draw_fighting(&self, canvas: &mut Canvas<'_>, body: Rect, unit: &Unit, mana_at: Option<Tick>) {
        self.draw_card(canvas, body, life_bar(unit, self.own, body.width - 1));
        match body.height {
            0 | 1 => {}
            2 | 3 => canvas.put_around(middle(body).x, body.bottom(), &life_bar(unit, self.own, 5)),
            4.. => canvas.put_around(middle(body).x, body.bottom() - 1, &life_bar(unit, self.own, 9)),
        }
        if let Some(tick) = mana_at.filter(|_| unit.fighter.avatar().is_some()) {
            draw_mana(canvas, body, unit, tick);
        }
    }
}

/// An avatar's elements as their letters, the main one bold.
pub fn letters(avatar: Avatar, separator: &str) -> StyledText {
    let letters =
        |element: Element| styled::bold_if(element == avatar.main(), TextColour::Of(element), element.letters());
    styled::join(avatar.elements().map(letters), separator)
}
