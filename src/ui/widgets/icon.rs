//! The picture of a unit. Role is a shape, filled for the viewer's side; element is a colour and two letters.
//!
//! On the board a unit lies on a card of its side's colour, which no status or effect changes.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::combat::{Status, Unit};
use crate::rules::{Avatar, Creature, Element, Fighter, Role, Tick};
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
                let name = if self.own { creature.as_str().to_uppercase() } else { creature.to_string() };
                styled::bold(TextColour::Text, format!("{name:5.5}"))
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
        let badge = self.badge();
        let elements = |separator: &str| match self.fighter {
            Fighter::Avatar(avatar) => letters(avatar, separator),
            Fighter::Wild(creature) => styled::bold(TextColour::Text, creature.title()),
        };
        let [top, bottom] = self.emblem(ascii);
        let number = styled::coloured(TextColour::Gold, format!("★{}", self.fighter.stars()));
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
        if is_small && !canvas.theme.has_tints() {
            let side = canvas.theme.text_colour(if self.own { TextColour::Friend } else { TextColour::Foe });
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

/// Life to half a cell, with any shield after it in a stroke of its own.
fn life_bar(unit: &Unit, own: bool, width: u16) -> StyledText {
    let whole = i64::from(unit.stats.life.max(unit.life + unit.shield));
    let shield = styled::cells(unit.shield.into(), whole, width).min(usize::from(width) - 1);
    let room = usize::from(width) - shield;
    let halves = styled::cells(unit.life.into(), whole, 2 * width).min(2 * room);
    let life = "━".repeat(halves / 2) + &"╸".repeat(halves % 2);
    styled::coloured(if own { TextColour::Good } else { TextColour::Bad }, life)
        .coloured(TextColour::Shield, "═".repeat(shield))
        .coloured(TextColour::Line, "╌".repeat(room - halves.div_ceil(2)))
}

fn draw_mana(canvas: &mut Canvas<'_>, body: Rect, unit: &Unit, tick: Tick) {
    let x = middle(body).x;
    let share =
        |steps: u16| (i64::from(unit.mana(tick)) * i64::from(steps) / i64::from(unit.stats.mana_to_cast)) as u16;
    match body.height {
        // With one row there is only the life bar to underline.
        0 | 1 => {
            let filled = Rect::new(body.x, body.bottom(), share(body.width - 1).min(body.width - 1), 1);
            canvas.restyle(filled, Style::new().add_modifier(Modifier::UNDERLINED));
        }
        2 => canvas.put(body.right() - 1, body.y + 1, &styled::coloured(TextColour::Mana, gauge(share(8)))),
        3 => {
            let level = share(16);
            canvas.put(x - 4, body.y, &styled::coloured(TextColour::Mana, gauge(level.saturating_sub(8))));
            canvas.put(x - 4, body.y + 1, &styled::coloured(TextColour::Mana, gauge(level)));
        }
        4.. => canvas.put_around(x, body.bottom(), &styled::bar(TextColour::Mana, share(5).into(), 5, 5)),
    }
}

fn gauge(eighths: u16) -> char {
    [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][usize::from(eighths.min(8))]
}
