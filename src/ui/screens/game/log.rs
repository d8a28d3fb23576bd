//! The log of a game: every message so far, and the player's upgrades.

use crate::rules::Named;
use crate::ui::context::{TableView, UiState};
use crate::ui::keymap::Act;
use crate::ui::screens::{Page, TextViewer};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

pub fn viewer(table: TableView<'_>, ui: &UiState) -> TextViewer {
    let messages = ui.notices.log.iter().map(|(round, message)| entry(*round).and(message.clone()));
    let upgrades = table.me().upgrades.iter().map(|upgrade| {
        let before = format!("{} {} gained ", upgrade.before.element_list(), upgrade.before.role.name());
        entry(upgrade.round).text(before).and(styled::element(upgrade.added)).text(".")
    });
    let pages = vec![page("Messages", messages.collect()), page("Upgrades", upgrades.collect())];
    TextViewer::new(Act::Log, styled::bold(TextColour::Text, "Log"), pages).at_end()
}

fn entry(round: u32) -> StyledText {
    styled::dim(format!("Round {round}")).column(10)
}

fn page(title: &str, lines: Vec<StyledText>) -> Page {
    Page::new(title, if lines.is_empty() { vec![styled::dim("Nothing yet.")] } else { lines })
}
