//! A beginner's tips: the next sensible step, in the opening rounds, until the player has taken them all.

use super::context::{TableView, UiState};
use super::keymap::Act;
use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::game::{CARDS, Command, Phase, SeatView};
use crate::rules::{Element, Rules};

/// The rounds after the Wilds, each of which has one tip.
const LATER_ROUNDS: u32 = 2;

fn last_round(rules: &Rules) -> u32 {
    rules.wilds.rounds.len() as u32 + LATER_ROUNDS
}

/// Whether the player has just done the last thing that the tips teach, which is to upgrade, or has won without it.
pub fn are_learned_as_round_opens(view: &SeatView<'_>) -> bool {
    let first_upgrade = view.me().upgrades.first().map(|upgrade| upgrade.round.max(last_round(view.rules())));
    first_upgrade.is_some_and(|round| round + 1 == view.round()) || view.me().placement == Some(1)
}

/// Whether the player is a beginner who has not bought their first avatar yet.
pub fn has_yet_to_begin(ui: &UiState, table: TableView<'_>) -> bool {
    let view = table.view();
    ui.settings.tips && view.round() == 1 && view.phase() == Phase::Planning && view.me().pieces.is_empty()
}

/// A solo game's clock waits for a beginner's first purchase, unless the command line has set it.
pub fn hold_clock(ui: &UiState, table: TableView<'_>) -> bool {
    has_yet_to_begin(ui, table) && !table.is_shared() && !ui.host.is_clock_given
}

/// The tip for this moment, if there is one. Each fits six lines of the narrowest panel.
pub fn current(ui: &UiState, view: &SeatView<'_>) -> Option<StyledText> {
    let me = view.me();
    let rules = view.rules();
    // The list of augments needs the same room.
    let has_room = me.augments.is_empty() && me.offer.is_empty();
    let is_wanted = ui.settings.tips && me.is_playing() && has_room;
    let rounds_left = last_round(rules).checked_sub(view.round()).filter(|_| is_wanted)?;
    let key = |act: Act| ui.key(act);
    let can_buy = view.legal().iter().any(|command| matches!(command, Command::Buy { .. }));
    let slots = styled::bold(TextColour::Key, ui.keymap.labels(&Act::SLOTS[..CARDS]));
    let first_to_upgrade = me.board().first().filter(|piece| piece.avatar.stars() == 1 && can_buy);
    let first_upgrade = first_to_upgrade.and_then(|piece| Some((piece, view.copies_for(piece.avatar)?)));
    Some(if me.has_board_room() && !me.bench().is_empty() {
        let one = styled::text("Only avatars on the board fight. ").and(key(Act::Bench)).text(" puts one there; ");
        one.and(key(Act::Arrange)).text(" arranges all.")
    } else if me.pieces.is_empty() && can_buy {
        styled::text("Build a squad; it fights by itself. Buy a card below with ").and(slots).text(".")
    } else if me.has_board_room() && can_buy {
        let free_places = me.places() - me.board().len();
        let has_a_trait = Element::all().any(|element| me.traits().tier(rules, element) > 0);
        let reason =
            if has_a_trait { "Your squad has room." } else { "Two of one element both get its trait, a bonus." };
        styled::text(format!("Buy {free_places} more. {reason}"))
    } else if me.board().iter().any(|piece| view.is_fed_by_bench(piece)) {
        styled::text("An avatar marked ↑ can gain a star and an element: ").and(key(Act::QuickUpgrade)).text(".")
    } else if rounds_left == 0 {
        styled::text(format!("Every {} gold that you keep pays 1 more each round.", me.gold_per_interest(rules)))
    } else if rounds_left == 1 {
        key(Act::BuyXp).text(" buys XP. Each level makes room for one more avatar.")
    } else if let Some((piece, copies)) = first_upgrade {
        let spares = styled::text(format!("It takes {copies} spare ")).and(styled::element(piece.avatar.main()));
        spares.text(format!(" avatars to upgrade {}. ", piece.at)).and(key(Act::Fight)).text(" fights.")
    } else {
        key(Act::Confirm).text(" and the arrows move an avatar. ").and(key(Act::Fight)).text(" starts the fight.")
    })
}
