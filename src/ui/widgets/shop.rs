//! The bench and the shop's cards.

use ratatui::layout::{Margin, Rect};

use super::icon::{self, shape};
use super::sheet;
use crate::game::{BENCH, Card, Command, Place, SeatView, UpgradeHint};
use crate::rules::{Avatar, Element, Named, Role, Rules};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::UiState;
use crate::ui::hints;
use crate::ui::keymap::Act;
use crate::ui::layout::{Layout, middle};
use crate::ui::shortcuts::Feeding;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

/// The bench's places, without the avatars on them.
pub fn bench(canvas: &mut Canvas<'_>, layout: &Layout, view: &SeatView<'_>) {
    let used = view.me().bench().len();
    let label = styled::bold(TextColour::Dim, "BENCH ")
        .coloured(if used == BENCH { TextColour::Warning } else { TextColour::Text }, format!("{used}/{BENCH}"));
    let first = layout.bench_place(0);
    let last = layout.bench_place(BENCH as u8 - 1);
    canvas.put(first.x - label.width() - 3, middle(first).y, &label);
    let note_x = last.right() + 2;
    canvas.put(note_x, last.bottom() - 1, &shop_note(view, layout.bench.right() - note_x));
    for index in 0..BENCH as u8 {
        draw_bench_place(canvas, layout, index);
    }
}

fn draw_bench_place(canvas: &mut Canvas<'_>, layout: &Layout, index: u8) {
    let body = layout.bench_place(index);
    canvas.tint(body, Tint::Home);
    for y in body.top()..body.bottom() {
        for x in [body.x - 1, body.right()] {
            canvas.put(x, y, &styled::coloured(TextColour::Line, '│'));
        }
    }
    if layout.bench.height > 1 {
        let corner = if index == 0 { '╭' } else { '┬' };
        let half = "─".repeat(usize::from(body.width / 2));
        let top_edge = format!("{corner}{half}{}{half}╮", index + 1);
        canvas.put(body.x - 1, body.y - 1, &styled::coloured(TextColour::Line, top_edge));
    }
    canvas.claim(Rect { x: body.x - 1, width: body.width + 1, ..body }, Target::Place(Place::Bench(index)));
}

/// What a reroll costs, and whether the shop is frozen. If only one fits, it is the latter.
fn shop_note(view: &SeatView<'_>, width: u16) -> StyledText {
    let price = match view.me().reroll_price(view.rules()) {
        0 => styled::dim("Reroll ").bold(TextColour::Good, "free"),
        gold => styled::dim("Reroll ").coloured(TextColour::Gold, format!("{gold}g")),
    };
    if !view.me().frozen {
        return price;
    }
    let frozen = styled::bold(TextColour::Of(Element::Ice), "FROZEN ↓");
    styled::first_fit(width, [frozen.clone().text("  ").and(price), frozen])
}

pub fn role_blurb(role: Role) -> &'static str {
    match role {
        Role::Tank => "holds the front",
        Role::Archer => "strikes from afar",
        Role::Healer => "mends its allies",
    }
}

fn short_role_blurb(role: Role) -> &'static str {
    match role {
        Role::Tank => "front line",
        Role::Archer => "long range",
        Role::Healer => "heals",
    }
}

/// The cards of `feeding` name its avatar, so that they agree with the message line.
pub fn cards(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    ui: &UiState,
    view: &SeatView<'_>,
    feeding: Option<&Feeding<'_>>,
) {
    for (slot, card) in view.me().shop.into_iter().enumerate() {
        let area = layout.card(slot);
        let key = ui.keymap.label(Act::SLOTS[slot]);
        let inside = draw_border(canvas, area, view, card);
        match card {
            Some(card) => {
                let hint = feeding.and_then(|feeding| feeding.hint(view, slot + 1)).or_else(|| view.card_hint(card));
                let mut lines = face(view, card, hint, &key, inside.width, canvas.theme.ascii);
                if !can_buy(view, slot) {
                    lines[0] = lines[0].clone().faded(TextColour::Dim);
                }
                let tint = if card.rare.is_some() { Tint::Marked } else { Tint::Panel };
                canvas.tint(area.inner(Margin::new(1, u16::from(has_frame(area)))), tint);
                canvas.lines(inside, &lines);
            }
            None => canvas.lines(inside, &[styled::dim(key), styled::dim("  sold")]),
        }
        canvas.claim(area, Target::Card(slot));
    }
}

/// Whether the card in a slot, counted from 0, can be bought as any element.
fn can_buy(view: &SeatView<'_>, slot: usize) -> bool {
    Element::all().any(|element| view.allows(&Command::Buy { slot: slot + 1, element: Some(element) }))
}

fn has_frame(card_area: Rect) -> bool {
    card_area.height > 3
}

/// Draws a slot's frame, or on a low screen only its left edge, and returns the room inside.
fn draw_border(canvas: &mut Canvas<'_>, area: Rect, view: &SeatView<'_>, card: Option<Card>) -> Rect {
    let rare_name = card.and_then(|card| rare_name(view.rules(), card));
    let colour = if view.me().frozen {
        TextColour::Of(Element::Ice)
    } else if rare_name.is_some() {
        TextColour::Gold
    } else {
        card.and_then(|card| card.element).map_or(TextColour::Line, TextColour::Of)
    };
    if has_frame(area) {
        let title = rare_name.map(|name| styled::bold(TextColour::Gold, format!("★ {name} ★")));
        let colour = if card.is_some() { colour } else { TextColour::Line };
        return canvas.frame(area, &title.unwrap_or_default(), colour);
    }
    let edge = styled::coloured(colour, if rare_name.is_some() { '█' } else { '│' });
    for row in area.rows() {
        canvas.put(row.x, row.y, &edge);
    }
    Rect { x: area.x + 1, width: area.width - 2, ..area }
}

/// A card's lines: what it is, and what buying it does.
fn face(
    view: &SeatView<'_>,
    card: Card,
    hint: Option<UpgradeHint>,
    key: &str,
    width: u16,
    ascii: bool,
) -> Vec<StyledText> {
    let colour = card.element.map_or(TextColour::Text, TextColour::Of);
    let name =
        styled::bold(TextColour::Key, key).bold(colour, format!(" {} {}", shape(card.role, true, ascii), card.role));
    let price = view.me().card_price(view.rules(), card);
    let heading = name.spread(styled::coloured(TextColour::Gold, format!("{price}g")), width);
    if let Some(avatar) = card.rare_avatar() {
        return [vec![heading], rare_lines(view, avatar, width)].concat();
    }
    let mut lines = vec![heading, element_line(view, card, width)];
    lines.extend(upgrade_line(view, card, hint, width));
    let blurbs = [role_blurb(card.role), short_role_blurb(card.role)];
    lines.push(styled::first_fit(width, blurbs.map(|words| indent(2).dim(words))));
    lines
}

/// The name of a rare card's kind, which is found by its stars and its price. None for a card that is not rare.
pub fn rare_name(rules: &Rules, card: Card) -> Option<&str> {
    let rare = card.rare?;
    let mut kinds = rules.shop.rare_cards.values();
    let kind = kinds.find(|kind| kind.price == rare.price && kind.stars == rare.elements.as_slice().len());
    Some(kind.map_or("Rare", |kind| &kind.name))
}

/// A rare card's stars and elements, and what fielding it would unlock.
fn rare_lines(view: &SeatView<'_>, avatar: Avatar, width: u16) -> Vec<StyledText> {
    let stars = styled::bold(TextColour::Gold, format!("{} ", "★".repeat(avatar.stars())));
    let elements = sheet::elements(avatar, width.saturating_sub(stars.width()));
    let identity =
        styled::first_fit(width, [elements, icon::letters(avatar, " ")].map(|names| stars.clone().and(names)));
    let locked: Vec<Element> = avatar.elements().filter(|&element| !view.me().unlocked[element]).collect();
    if locked.is_empty() {
        let wordings = ["all in your elements", "your elements"].map(|words| styled::coloured(TextColour::Good, words));
        return vec![identity, styled::first_fit(width, wordings)];
    }
    let unlocks = |label: &str, name: fn(Element) -> String| {
        let names = locked.iter().map(|&element| styled::coloured(TextColour::Of(element), name(element)));
        styled::coloured(TextColour::Warning, label).and(styled::join(names, " "))
    };
    let letters = |element: Element| element.letters().to_owned();
    let wordings = [unlocks("unlocks ", Element::title), unlocks("unlocks ", letters), unlocks("new ", letters)];
    let (now, then) = hints::neutral_change(view, avatar.elements());
    let neutrals = [format!("any-element cards: {now}% to {then}%"), "fewer any-element cards".into()].map(styled::dim);
    vec![
        identity,
        styled::first_fit(width, wordings),
        styled::first_fit(width, neutrals.into_iter().chain([StyledText::default()])),
    ]
}

fn indent(columns: u16) -> StyledText {
    StyledText::default().pad(columns)
}

/// A card's element, with a note if it would reach a tier of that trait.
fn element_line(view: &SeatView<'_>, card: Card, width: u16) -> StyledText {
    let Some(element) = card.element else { return indent(2).dim("any element") };
    let name = indent(2).and(styled::element(element));
    let (reaches_tier, count) = hints::trait_step(view, element);
    if !reaches_tier {
        return name;
    }
    let letters = indent(2).coloured(TextColour::Of(element), element.letters());
    let wordings = [
        name.clone().coloured(TextColour::Good, format!(": {count} for its trait")),
        name.coloured(TextColour::Good, " +trait"),
        letters.coloured(TextColour::Good, " +trait"),
    ];
    styled::first_fit(width, wordings)
}

/// The upgrade that a card would bring nearer, if there is one, or else that the pool has run out of its element.
fn upgrade_line(view: &SeatView<'_>, card: Card, hint: Option<UpgradeHint>, width: u16) -> Option<StyledText> {
    if card.element.is_some_and(|element| view.pool()[element] == 0) {
        return Some(indent(2).coloured(TextColour::Warning, "none left"));
    }
    let hint = hint?;
    let element = hint.element;
    let progress = hints::upgrade_progress(hint)?;
    // An avatar of two elements may need more of the other one too.
    let has_other_needs = !hint.completes && view.me().at(hint.at)?.avatar.stars() > 1;
    if card.element.is_some() && !has_other_needs {
        return Some(indent(2).and(progress));
    }
    let mut wordings = Vec::new();
    for name in [element.title(), element.letters().into()] {
        let name = styled::coloured(TextColour::Of(element), name);
        // "Fire upgrades c4", but "c4 needs 2 Fire".
        let parts = if hint.completes { [name, progress.clone()] } else { [progress.clone(), name] };
        let line = styled::join(parts, " ");
        wordings.extend([2, 1, 0].map(|columns| indent(columns).and(line.clone())));
    }
    Some(styled::first_fit(width, wordings))
}
