//! The bench and the shop's cards.

use ratatui::layout::Rect;

use super::token::shape;
use crate::game::{BENCH, Card, Command, Place, SeatView};
use crate::rules::{Element, Named, Role};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::UiState;
use crate::ui::hints;
use crate::ui::keymap::Act;
use crate::ui::layout::{Layout, middle};
use crate::ui::rich::{self, Rich};
use crate::ui::theme::{Ink, Tint};

/// The bench's places, without the avatars on them.
pub fn bench(canvas: &mut Canvas<'_>, layout: &Layout, view: &SeatView<'_>) {
    let used = view.me().bench().len();
    let label = rich::bold(Ink::Dim, "BENCH ")
        .ink(if used == BENCH { Ink::Warning } else { Ink::Text }, format!("{used}/{BENCH}"));
    let (first, last) = (layout.bench_place(0), layout.bench_place(BENCH as u8 - 1));
    canvas.put(first.x - label.width() - 3, middle(first).y, &label);
    if view.me().frozen {
        canvas.put(last.right() + 2, last.bottom() - 1, &rich::bold(Ink::Of(Element::Ice), "FROZEN ↓"));
    }
    for index in 0..BENCH as u8 {
        let body = layout.bench_place(index);
        canvas.wash(body, Tint::Home);
        for y in body.top()..body.bottom() {
            for x in [body.x - 1, body.right()] {
                canvas.put(x, y, &rich::ink(Ink::Line, '│'));
            }
        }
        if layout.bench.height > 1 {
            let (left, right) = (if index == 0 { '╭' } else { '┬' }, '╮');
            let half = "─".repeat(usize::from(body.width / 2));
            canvas.put(
                body.x - 1,
                body.y - 1,
                &rich::ink(Ink::Line, format!("{left}{half}{}{half}{right}", index + 1)),
            );
        }
        canvas.claim(Rect { x: body.x - 1, width: body.width + 1, ..body }, Target::Place(Place::Bench(index)));
    }
}

pub fn role_blurb(role: Role) -> &'static str {
    match role {
        Role::Tank => "holds the front",
        Role::Archer => "strikes from afar",
        Role::Healer => "mends its allies",
    }
}

pub fn cards(canvas: &mut Canvas<'_>, layout: &Layout, ui: &UiState, view: &SeatView<'_>) {
    for (slot, card) in view.me().shop.into_iter().enumerate() {
        let area = layout.card(slot);
        let key = ui.keymap.label(Act::SLOTS[slot]);
        let element = card.and_then(|card| card.element);
        let hue = if view.me().frozen { Ink::Of(Element::Ice) } else { element.map_or(Ink::Line, Ink::Of) };
        let inside = if area.height > 3 {
            canvas.frame(area, &Rich::default(), if card.is_some() { hue } else { Ink::Line })
        } else {
            for row in area.rows() {
                canvas.put(row.x, row.y, &rich::ink(hue, '│'));
            }
            Rect { x: area.x + 1, width: area.width - 2, ..area }
        };
        match card {
            Some(card) => {
                let affordable =
                    Element::all().any(|element| view.allows(&Command::Buy { slot: slot + 1, element: Some(element) }));
                let mut lines = face(view, card, &key, inside, canvas.theme.ascii);
                if !affordable {
                    lines[0] = lines[0].clone().faded(Ink::Dim);
                }
                canvas.wash(area.inner(ratatui::layout::Margin::new(1, u16::from(area.height > 3))), Tint::Panel);
                canvas.lines(inside, &lines);
            }
            None => canvas.lines(inside, &[rich::dim(key), rich::dim("  sold")]),
        }
        canvas.claim(area, Target::Card(slot));
    }
}

/// A card's lines: what it is, and what buying it does.
fn face(view: &SeatView<'_>, card: Card, key: &str, area: Rect, ascii: bool) -> Vec<Rich> {
    let rules = view.rules();
    let width = area.width;
    let ink = card.element.map_or(Ink::Text, Ink::Of);
    let name = rich::bold(Ink::Key, key).bold(ink, format!(" {} {}", shape(card.role, true, ascii), card.role));
    let heading = name.spread(rich::ink(Ink::Gold, format!("{}g", card.price(rules))), width);
    let indent = || rich::text("  ");
    let mut lines = vec![heading];
    lines.push(card.element.map_or_else(
        || indent().dim("any element"),
        |element| {
            let (reaches, count) = hints::trait_step(rules, &view.me().traits(), element);
            let name = indent().and(rich::element(element));
            let notes = if reaches {
                [format!(" trait {}>{count}", count - 1), format!(" {}>{count}", count - 1), " ◆".into()]
            } else {
                Default::default()
            };
            rich::first_fit(width, notes.map(|note| name.clone().ink(Ink::Good, note)))
        },
    ));
    let blurb = rich::first_fit(
        width,
        [role_blurb(card.role), ["front line", "long range", "heals"][card.role as usize]]
            .map(|words| indent().dim(words)),
    );
    let progress = view.card_hint(card).map(|hint| hint.element).and_then(|element| {
        let names = [element.title(), element.letters().into()];
        let feeds = hints::feeds(view, element)?;
        Some(rich::first_fit(
            width,
            names.into_iter().flat_map(|name| {
                let line = feeds.clone().ink(Ink::Of(element), format!(" {name}"));
                [indent().and(line.clone()), rich::text(" ").and(line.clone()), line]
            }),
        ))
    });
    lines.extend(progress.into_iter().chain([blurb]));
    lines
}
