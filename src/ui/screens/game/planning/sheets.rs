//! The sheets that open while planning: of the unit under the cursor, and of each rare card in the shop.

use super::Planning;
use crate::game::Piece;
use crate::rules::{Element, Fighter, Named, Stats};
use crate::ui::context::{Context, TableView};
use crate::ui::hints;
use crate::ui::keymap::Act;
use crate::ui::screens::{Flow, Page, TextViewer, wizard};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::{sheet, shop};

pub(super) fn open(planning: &Planning, table: TableView<'_>, context: &mut Context<'_>) -> Flow {
    let (title, mut pages) = match of_unit(planning, table) {
        Some((title, page)) => (title, vec![page]),
        None => (styled::bold(TextColour::Text, "In the shop"), Vec::new()),
    };
    pages.extend(of_rare_cards(table));
    if pages.is_empty() {
        context.refuse("Move the cursor onto a unit first.");
        return Flow::Stay;
    }
    Flow::open(TextViewer::new(Act::Sheet, title, pages))
}

/// The title and the sheet of the unit under the cursor.
fn of_unit(planning: &Planning, table: TableView<'_>) -> Option<(StyledText, Page)> {
    let cursor = planning.editor.cursor;
    let preview = planning.preview(table);
    let (fighter, stats) = Planning::unit_at(table, &preview, cursor)?;
    let mut lines = sheet::full(table.rules(), fighter, &stats);
    let fielded = cursor.hex().and_then(|hex| preview.unit_at(hex));
    lines.extend(fielded.and_then(|id| sheet::sources_entry(&preview, id)));
    if let Some(piece) = table.me().at(cursor) {
        lines.extend(prospects(table, piece, &stats));
    }
    let title = sheet::title(fighter).text(format!(" on {cursor}"));
    Some((title, Page::new("Sheet", lines)))
}

/// What upgrading or selling one of the player's own avatars would bring.
fn prospects(table: TableView<'_>, piece: &Piece, stats: &Stats) -> Vec<StyledText> {
    let view = table.view();
    let may_gain_a_star = view.copies_for(piece.avatar).is_some();
    let mut lines = Vec::from_iter(sheet::next_star(table.rules(), piece.avatar, stats).filter(|_| may_gain_a_star));
    let upgrade = match wizard::why_not_upgradable(&view, piece) {
        Some(reason) => reason,
        None if view.is_fed_by_bench(piece) => "It is ready for its next star.".into(),
        None => {
            let missing = hints::missing_spares(&view, piece, Element::title);
            format!("The bench still lacks {missing}. An upgrade now would use up fielded avatars instead.")
        }
    };
    lines.push(sheet::entry("Progress").text(upgrade));
    let refund = format!("{} gold", piece.refund(table.rules()));
    lines.push(sheet::entry("Sells for").coloured(TextColour::Gold, refund));
    lines
}

fn of_rare_cards(table: TableView<'_>) -> Vec<Page> {
    let rules = table.rules();
    let mut pages = Vec::new();
    for card in table.me().shop.into_iter().flatten() {
        let Some((avatar, kind)) = card.rare_avatar().zip(shop::rare_name(rules, card)) else { continue };
        let fighter = Fighter::from(avatar);
        let mut lines = vec![sheet::entry("Rare card").text(format!("{kind}: ")).and(sheet::title(fighter))];
        lines.extend(sheet::full(rules, fighter, rules.stats(fighter)));
        pages.push(Page::new(&format!("{kind} in the shop"), lines));
    }
    pages
}
