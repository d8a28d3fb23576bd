//! The picture of a unit. Role is a shape, filled for the viewer's side; element is a colour and two letters.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::combat::{Status, Unit};
use crate::rules::{Avatar, Creature, Element, Fighter, Role, Tick};
use crate::ui::canvas::Canvas;
use crate::ui::layout::middle;
use crate::ui::narrate::fighter_colour;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

#[derive(Debug, Clone, Copy)]
pub struct UnitIcon {
    pub fighter: Fighter,
    /// Whether it is on the viewer's side.
    pub own: bool,
    pub badge: Option<Badge>,
    pub faded: bool,
}

/// What shows in place of the star, or beside the stars.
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

impl UnitIcon {
    pub fn new(fighter: impl Into<Fighter>, own: bool) -> Self {
        Self { fighter: fighter.into(), own, badge: None, faded: false }
    }

    /// The five columns that stand for a unit: `■Fi★2`.
    pub fn label(&self, ascii: bool) -> StyledText {
        let colour = fighter_colour(self.fighter);
        let star = if self.own { TextColour::Gold } else { TextColour::Dim };
        let badge = self.badge.map(Badge::glyph);
        match self.fighter {
            Fighter::Avatar(avatar) => {
                styled::bold(colour, format!("{}{}", shape(avatar.role, self.own, ascii), avatar.main().letters()))
                    .and(badge.unwrap_or_else(|| styled::coloured(star, '★')))
                    .coloured(star, avatar.stars())
            }
            Fighter::Wild(creature) => {
                let name = if self.own { creature.as_str().to_uppercase() } else { creature.to_string() };
                let name = format!("{name:4.4}");
                styled::bold(colour, name).and(badge.unwrap_or_else(|| styled::dim('★')))
            }
        }
    }

    fn stars(&self) -> StyledText {
        styled::coloured(if self.own { TextColour::Gold } else { TextColour::Dim }, "★".repeat(self.fighter.stars()))
    }

    /// Its emblem: the role's shape in stripes of its elements, two rows high.
    fn emblem(&self, ascii: bool) -> [StyledText; 2] {
        let avatar = match self.fighter {
            Fighter::Avatar(avatar) => avatar,
            Fighter::Wild(creature) => return creature_emblem(creature).map(|row| styled::bold(TextColour::Text, row)),
        };
        let rows = match (avatar.role, self.own, ascii) {
            (Role::Tank, true, false) => ["█████", "▜███▛"],
            (Role::Tank, false, false) => ["█▀▀▀█", "▜▄▄▄▛"],
            (Role::Archer, true, false) => [" ▗█▖ ", "▗███▖"],
            (Role::Archer, false, false) => [" ▗▀▖ ", "▗▙▄▟▖"],
            (Role::Healer, true, false) => ["▗███▖", "▝███▘"],
            (Role::Healer, false, false) => ["▗▀▀▀▖", "▝▄▄▄▘"],
            (Role::Tank, true, true) => ["[TTT]", "[TTT]"],
            (Role::Tank, false, true) => ["[ t ]", "[___]"],
            (Role::Archer, true, true) => [r" /A\ ", r"/AAA\"],
            (Role::Archer, false, true) => [r" /a\ ", r"/___\"],
            (Role::Healer, true, true) => ["(HHH)", "(HHH)"],
            (Role::Healer, false, true) => ["( h )", "(___)"],
        };
        let elements: Vec<Element> = avatar.elements().collect();
        let stripe = |column: usize| match column {
            0 => elements[1.min(elements.len() - 1)],
            4 => elements[elements.len() - 1],
            _ => avatar.main(),
        };
        rows.map(|row| {
            let glyphs =
                row.chars().enumerate().map(|(column, glyph)| styled::coloured(TextColour::Of(stripe(column)), glyph));
            styled::join(glyphs, "")
        })
    }

    /// The rows of the icon for a hex with so many rows inside it.
    fn rows(&self, height: u16, ascii: bool) -> Vec<StyledText> {
        let badge = self.badge.map_or_else(|| styled::text(" "), Badge::glyph);
        let elements = |separator: &str| match self.fighter {
            Fighter::Avatar(avatar) => letters(avatar, separator),
            Fighter::Wild(creature) => styled::bold(TextColour::Text, creature.title()),
        };
        let [top, bottom] = self.emblem(ascii);
        let number = styled::coloured(
            if self.own { TextColour::Gold } else { TextColour::Dim },
            format!("★{}", self.fighter.stars()),
        );
        match height {
            0 | 1 => vec![self.label(ascii)],
            2 => {
                let glyph = self.fighter.avatar().map_or('◇', |avatar| shape(avatar.role, self.own, ascii));
                vec![styled::bold(fighter_colour(self.fighter), glyph).and(badge).and(self.stars()), elements("")]
            }
            _ => vec![
                styled::text("   ").and(top).text("  ").and(badge),
                styled::text("   ").and(bottom).text(" ").and(number),
                elements(" "),
            ],
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, body: Rect) {
        for (row, line) in body.rows().zip(self.rows(body.height, canvas.theme.ascii)) {
            let line = if self.faded { line.faded(TextColour::Dim) } else { line };
            canvas.put_around(middle(body).x, row.y, &line);
        }
    }
}

/// A creature that has no picture of its own gets a beast's head.
fn creature_emblem(creature: Creature) -> [&'static str; 2] {
    match creature.as_str() {
        "spider" => [r"\(_)/", r"/(:)\"],
        "troll" => ["(o_o)", r"/###\"],
        "drake" => [r"/|^|\", r"\(V)/"],
        "wisp" => [r" \|/ ", "-(*)-"],
        "wraith" => ["(o o)", r"/vVv\"],
        "hydra" => ["S S S", r" \|/ "],
        _ => [r"/\_/\", r"\o.o/"],
    }
}

/// An avatar's elements as their letters, the main one bold.
pub fn letters(avatar: Avatar, separator: &str) -> StyledText {
    let letters = |element: Element| {
        let colour = TextColour::Of(element);
        if element == avatar.main() {
            styled::bold(colour, element.letters())
        } else {
            styled::coloured(colour, element.letters())
        }
    };
    styled::join(avatar.elements().map(letters), separator)
}

/// Life, with any shield after it in a stroke of its own.
pub fn life_bar(unit: &Unit, own: bool, width: u16) -> StyledText {
    let whole = i64::from(unit.stats.life.max(unit.life + unit.shield));
    let shield = styled::cells(unit.shield.into(), whole, width).min(usize::from(width) - 1);
    let life = styled::cells(unit.life.into(), whole, width).min(usize::from(width) - shield);
    styled::coloured(if own { TextColour::Good } else { TextColour::Bad }, "━".repeat(life))
        .coloured(TextColour::Shield, "═".repeat(shield))
        .coloured(TextColour::Line, "╌".repeat(usize::from(width) - life - shield))
}

/// A fighting unit's bars: life under the icon, and mana wherever the size has room.
pub fn draw_vitals(canvas: &mut Canvas<'_>, body: Rect, unit: &Unit, own: bool, mana_at: Option<Tick>) {
    let x = middle(body).x;
    let (y, width) = if body.height > 3 { (body.bottom() - 1, 9) } else { (body.bottom(), 5) };
    canvas.put_around(x, y, &life_bar(unit, own, width));
    let Some(tick) = mana_at.filter(|_| unit.fighter.avatar().is_some()) else { return };
    let share =
        |steps: u16| (i64::from(unit.mana(tick)) * i64::from(steps) / i64::from(unit.stats.mana_to_cast)) as u16;
    match body.height {
        // With one row there is only the label to underline.
        0 | 1 => {
            canvas.restyle(Rect { width: share(body.width), ..body }, Style::new().add_modifier(Modifier::UNDERLINED))
        }
        2 => canvas.put(body.right() - 1, body.y + 1, &styled::coloured(TextColour::Mana, gauge(share(8)))),
        4.. => canvas.put_around(x, body.bottom(), &styled::bar(TextColour::Mana, share(5).into(), 5, 5)),
        3 => {
            let level = share(16);
            canvas.put(x - 4, body.y, &styled::coloured(TextColour::Mana, gauge(level.saturating_sub(8))));
            canvas.put(x - 4, body.y + 1, &styled::coloured(TextColour::Mana, gauge(level)));
        }
    }
}

fn gauge(eighths: u16) -> char {
    [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][usize::from(eighths.min(8))]
}
