//! A unit as a piece on the board. Role is a shape, filled for the viewer's side; element is a colour and two letters.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::combat::{Status, Unit};
use crate::rules::{Avatar, Element, Fighter, Named, Role, Tick};
use crate::ui::canvas::Canvas;
use crate::ui::layout::middle;
use crate::ui::narrate::fighter_ink;
use crate::ui::rich::{self, Rich};
use crate::ui::theme::Ink;

#[derive(Debug, Clone, Copy)]
pub struct Token {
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
    fn glyph(self) -> Rich {
        let (letter, ink) = match self {
            Self::Upgradable => ('↑', Ink::Gold),
            Self::Status(Status::Burning) => ('B', Ink::Of(Element::Fire)),
            Self::Status(Status::Slowed) => ('S', Ink::Of(Element::Ice)),
            Self::Status(Status::Stunned) => ('Z', Ink::Gold),
            Self::Status(Status::Taunted) => ('T', Ink::Bad),
            Self::Status(Status::Hastened) => ('H', Ink::Of(Element::Wind)),
            Self::Status(Status::Veiled) => ('V', Ink::Shield),
        };
        rich::bold(ink, letter)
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

impl Token {
    pub fn new(fighter: impl Into<Fighter>, own: bool) -> Self {
        Self { fighter: fighter.into(), own, badge: None, faded: false }
    }

    /// The five columns that stand for a unit: `■Fi★2`.
    pub fn label(&self, ascii: bool) -> Rich {
        let ink = fighter_ink(self.fighter);
        let star = if self.own { Ink::Gold } else { Ink::Dim };
        let badge = self.badge.map(Badge::glyph);
        match self.fighter {
            Fighter::Avatar(avatar) => {
                rich::bold(ink, format!("{}{}", shape(avatar.role, self.own, ascii), avatar.main().letters()))
                    .and(badge.unwrap_or_else(|| rich::ink(star, '★')))
                    .ink(star, avatar.stars())
            }
            Fighter::Wild(creature) => {
                let name = if self.own { creature.name().to_uppercase() } else { creature.name().to_owned() };
                rich::bold(ink, name).and(badge.unwrap_or_else(|| rich::dim('★')))
            }
        }
    }

    fn stars(&self) -> Rich {
        rich::ink(if self.own { Ink::Gold } else { Ink::Dim }, "★".repeat(self.fighter.stars()))
    }

    /// Its emblem: the role's shape in stripes of its elements, two rows high.
    fn emblem(&self, ascii: bool) -> [Rich; 2] {
        let Some(avatar) = self.fighter.avatar() else {
            return [r"/\_/\", r"\o.o/"].map(|row| rich::bold(Ink::Text, row));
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
            (row.chars().enumerate())
                .fold(Rich::default(), |line, (column, glyph)| line.ink(Ink::Of(stripe(column)), glyph))
        })
    }

    /// The rows of the token for a hex with so many rows inside it.
    fn rows(&self, height: u16, ascii: bool) -> Vec<Rich> {
        let badge = self.badge.map_or_else(|| rich::text(" "), Badge::glyph);
        let elements = |separator: &str| match self.fighter {
            Fighter::Avatar(avatar) => letters(avatar, separator),
            Fighter::Wild(creature) => rich::bold(Ink::Text, creature.title()),
        };
        let [top, bottom] = self.emblem(ascii);
        let number = rich::ink(if self.own { Ink::Gold } else { Ink::Dim }, format!("★{}", self.fighter.stars()));
        match height {
            0 | 1 => vec![self.label(ascii)],
            2 => {
                let glyph = self.fighter.avatar().map_or('◇', |avatar| shape(avatar.role, self.own, ascii));
                vec![rich::bold(fighter_ink(self.fighter), glyph).and(badge).and(self.stars()), elements("")]
            }
            _ => vec![
                rich::text("   ").and(top).text("  ").and(badge),
                rich::text("   ").and(bottom).text(" ").and(number),
                elements(" "),
            ],
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, body: Rect) {
        for (row, line) in body.rows().zip(self.rows(body.height, canvas.theme.ascii)) {
            let line = if self.faded { line.faded(Ink::Dim) } else { line };
            canvas.put_around(middle(body).x, row.y, &line);
        }
    }
}

/// An avatar's elements as their letters, the main one bold.
pub fn letters(avatar: Avatar, separator: &str) -> Rich {
    let style = |element: Element| if element == avatar.main() { rich::bold } else { rich::ink };
    rich::join(avatar.elements().map(|element| style(element)(Ink::Of(element), element.letters())), separator)
}

/// Life, with any shield after it in a stroke of its own.
pub fn life_bar(unit: &Unit, own: bool, width: u16) -> Rich {
    let whole = i64::from(unit.stats.life.max(unit.life + unit.shield));
    let shield = rich::cells(unit.shield.into(), whole, width).min(usize::from(width) - 1);
    let life = rich::cells(unit.life.into(), whole, width).min(usize::from(width) - shield);
    rich::ink(if own { Ink::Good } else { Ink::Bad }, "━".repeat(life))
        .ink(Ink::Shield, "═".repeat(shield))
        .ink(Ink::Line, "╌".repeat(usize::from(width) - life - shield))
}

/// A fighting unit's bars: life under the token, and mana wherever the size has room.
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
        2 => canvas.put(body.right() - 1, body.y + 1, &rich::ink(Ink::Mana, gauge(share(8)))),
        4.. => canvas.put_around(x, body.bottom(), &rich::bar(Ink::Mana, share(5).into(), 5, 5)),
        3 => {
            let level = share(16);
            canvas.put(x - 4, body.y, &rich::ink(Ink::Mana, gauge(level.saturating_sub(8))));
            canvas.put(x - 4, body.y + 1, &rich::ink(Ink::Mana, gauge(level)));
        }
    }
}

fn gauge(eighths: u16) -> char {
    [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][usize::from(eighths.min(8))]
}
