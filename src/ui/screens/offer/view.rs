//! The offer's picture. It takes the place of the board and the shop, and leaves the top bar with its gold and clock.

use ratatui::layout::Rect;

use super::OfferScreen;
use crate::game::Command;
use crate::rules::augments::Augment;
use crate::ui::augments;
use crate::ui::canvas::{Canvas, Target, below, centred, row};
use crate::ui::chances::FIGHTS;
use crate::ui::context::{TableView, UiState};
use crate::ui::keymap::Act;
use crate::ui::screens::drawing;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};
use crate::ui::widgets::bars::{self, Button, button};
use crate::ui::widgets::squad;

const WIDEST_CARD: u16 = 40;
/// The columns and the rows of a card's frame.
const FRAME_COLUMNS: u16 = 4;
const FRAME_ROWS: u16 = 2;
/// The last fight and the heading above the cards, and the note below them.
const TEXT_ROWS: u16 = 3;
const SQUAD_ROWS: u16 = 5;

/// What is written on a card.
struct Face<'a> {
    augment: &'a Augment,
    text: Vec<StyledText>,
    outlook: Vec<StyledText>,
}

/// The keys of so many cards.
pub fn slots(cards: usize) -> &'static [Act] {
    &Act::SLOTS[..cards]
}

pub fn draw(canvas: &mut Canvas<'_>, ui: &UiState, table: TableView<'_>, offer: &OfferScreen) {
    let screen = canvas.area();
    let stage = Rect { y: 1, height: screen.height - 3, ..screen };
    canvas.clear(below(screen, 1), Tint::Page);
    bars::message(canvas, drawing::message_row(screen), ui, Some(way_back(ui)));
    bars::keys(canvas, drawing::last_row(screen), ui, &buttons(table, offer));

    let gap = if screen.width < 100 { 1 } else { 3 };
    let card_width = ((screen.width - 2 * gap) / 3).min(WIDEST_CARD);
    let faces = faces(table, offer, card_width - FRAME_COLUMNS, canvas.theme.ascii);
    let Some(first) = faces.first() else { return };
    let text_rows = faces.iter().map(|face| face.text.len()).max().unwrap_or(0) as u16;
    let outlook_rows = faces.iter().map(|face| face.outlook.len()).max().unwrap_or(0) as u16;
    let least_height = FRAME_ROWS + text_rows + 1 + outlook_rows;

    // Spare rows go to blank lines in the cards, then to those around them, and then to the squad.
    let spare = stage.height.saturating_sub(TEXT_ROWS + least_height);
    let padding = u16::from(spare >= 3);
    let spacing = u16::from(spare >= 5);
    let squad_rows = if spare > 5 + SQUAD_ROWS && !table.me().board().is_empty() { SQUAD_ROWS + 1 } else { 0 };
    let card_height = (least_height + 3 * padding).min(stage.height - TEXT_ROWS);
    let area = centred(stage, stage.width, TEXT_ROWS + card_height + 2 * spacing + squad_rows);

    canvas.centre(row(area, 0), &offer.result.clone().unwrap_or_default());
    canvas.centre(row(area, 1), &heading(table, first.augment, area.width));
    let count = faces.len() as u16;
    let cards = Rect { y: area.y + 2 + spacing, ..centred(area, count * (card_width + gap) - gap, card_height) };
    for (index, face) in faces.iter().enumerate() {
        let card = Rect { x: cards.x + index as u16 * (card_width + gap), width: card_width, ..cards };
        let inside = below(draw_frame(canvas, card, ui, face.augment, index, offer.selected == Some(index)), padding);
        canvas.lines(inside, &face.text);
        canvas.line(row(inside, text_rows + padding), &divider(inside.width));
        canvas.lines(below(inside, text_rows + padding + 1), &face.outlook);
    }
    let rest = below(area, 2 + card_height + 2 * spacing);
    if offer.cards.iter().any(|card| !card.odds.is_empty()) {
        canvas.centre(row(rest, 0), &note_on_odds(ui, offer));
    } else if offer.cards.iter().any(|card| card.hides_odds) {
        canvas.centre(row(rest, 0), &styled::dim("No card changes the result against your rivals' last boards."));
    }
    if squad_rows > 0 {
        draw_squad(canvas, Rect { x: cards.x, width: cards.width, ..below(rest, 2) }, table, offer);
    }
}

/// What the chances on the cards are chances of.
fn note_on_odds(ui: &UiState, offer: &OfferScreen) -> StyledText {
    if offer.cards.iter().any(|card| card.is_about_position) {
        let note = styled::dim("Chances are estimates against all rivals. \"If arranged\" means after ");
        return note.and(ui.key(Act::Arrange)).dim(".");
    }
    styled::dim(format!("Win chances: your squad as it stands, in about {FIGHTS} fights against the rivals."))
}

fn faces<'a>(table: TableView<'a>, offer: &OfferScreen, width: u16, ascii: bool) -> Vec<Face<'a>> {
    let mut faces = Vec::new();
    for card in &offer.cards {
        let Some(augment) = table.rules().augments.list.get(&card.key) else { continue };
        let text = styled::text(augment.description()).wrap(width);
        faces.push(Face { augment, text, outlook: card.lines(&table.view(), width, ascii) });
    }
    faces
}

fn heading(table: TableView<'_>, offered: &Augment, width: u16) -> StyledText {
    let title = styled::bold(TextColour::Text, "Choose an augment   ").and(augments::tier(offered.tier));
    let own = augments::names(table.rules(), &table.me().augments);
    if own.is_empty() {
        return title;
    }
    styled::first_fit(width, [title.clone().dim("   You have ").and(own), title])
}

/// Returns the room inside it.
fn draw_frame(
    canvas: &mut Canvas<'_>,
    area: Rect,
    ui: &UiState,
    augment: &Augment,
    index: usize,
    is_selected: bool,
) -> Rect {
    let title = ui.key(Act::SLOTS[index]).text(" ").and(augments::name(augment));
    let colour = if is_selected { TextColour::Key } else { augments::tier_colour(augment.tier) };
    let inside = canvas.card(area, &title, colour);
    if is_selected {
        canvas.tint(area, Tint::Selected);
        let prompt =
            styled::bold(TextColour::Key, " » ").and(ui.key(Act::Confirm)).bold(TextColour::Key, " takes it « ");
        canvas.centre(drawing::last_row(area), &prompt);
    }
    canvas.claim(area, Target::Row(index));
    inside
}

fn divider(width: u16) -> StyledText {
    let label = styled::bold(TextColour::Dim, "FOR YOU NOW ");
    let rule = "─".repeat(width.saturating_sub(label.width()).into());
    label.coloured(TextColour::Line, rule)
}

/// The avatars that the selected card would not act for are faded.
fn draw_squad(canvas: &mut Canvas<'_>, area: Rect, table: TableView<'_>, offer: &OfferScreen) {
    let helped = offer.selected.and_then(|index| offer.cards.get(index)?.helped);
    let inside = drawing::section(canvas, area, "YOUR SQUAD");
    squad::draw(canvas, inside, &table.me().lineup(), |hex| helped.is_some_and(|helped| !helped.contains(hex)));
}

fn way_back(ui: &UiState) -> StyledText {
    ui.key(Act::Back)
        .dim(" lets you look, scout and shop first. ")
        .and(ui.key(Act::Offer))
        .dim(" brings the cards back.")
}

fn buttons(table: TableView<'_>, offer: &OfferScreen) -> Vec<Button> {
    let redraws = table.me().redraws_left(table.rules());
    vec![
        button(slots(offer.cards.len()), "take"),
        button(&[Act::Left, Act::Right], "select"),
        button(&[Act::Confirm], "take it").enabled(offer.selected.is_some()).optional(),
        button(&[Act::Redraw], format!("redraw ({redraws} left this game)"))
            .enabled(table.view().allows(&Command::RedrawAugments)),
        button(&[Act::Overview], "rivals"),
        button(&[Act::Back], "board"),
    ]
}
