//! What the player never has to work out: what a card, an element or a round would do.

use super::context::UiState;
use super::keymap::Act;
use super::rich::{self, Rich};
use super::theme::Ink;
use crate::combat::Traits;
use crate::game::{Command, Piece, SeatView};
use crate::rules::{Avatar, Element, Named, Role, Rules};

/// Whether one more avatar of an element on the board would reach a tier, and the count that it would make.
pub fn trait_step(rules: &Rules, traits: &Traits, element: Element) -> (bool, u8) {
    let count = traits.count(element) + 1;
    (rules.trait_tier(count) > traits.tier(rules, element), count)
}

/// The combinations that `after` has and `before` lacks.
pub fn new_combinations(rules: &Rules, before: &Traits, after: &Traits) -> Vec<String> {
    after.combinations(rules).filter(|&combination| !before.has(rules, combination)).map(Named::title).collect()
}

/// "c4: 4/6": of all the avatars that an upgrade takes, how many there would be. It is marked if that is all of them.
pub fn feeds(view: &SeatView<'_>, element: Element) -> Option<Rich> {
    let hint = view.upgrade_hint(element)?;
    let piece = view.me().at(hint.at)?;
    let at = hint.at.hex().map_or("bench".into(), |hex| format!("{hex}:"));
    let total = hint.need * piece.avatar.stars();
    let progress = format!("{at} {}/{total}", total + 1 - view.missing_copies(piece));
    Some(if hint.completes { rich::bold(Ink::Gold, format!("↑ {progress}")) } else { rich::text(progress) })
}

/// How many of the next opponent's avatars an element beats, and how many beat it.
pub fn matchup(view: &SeatView<'_>, element: Element) -> Rich {
    let elements = &view.rules().elements;
    let mains: Vec<Element> = view.enemy_board().iter().filter_map(|unit| unit.1.avatar()).map(Avatar::main).collect();
    let prey = mains.iter().filter(|&&main| elements[element].beats == main).count();
    let hunters = mains.iter().filter(|&&main| elements[main].beats == element).count();
    let good = (prey > 0).then(|| rich::ink(Ink::Good, format!("beats {prey}")));
    let bad = (hunters > 0).then(|| rich::ink(Ink::Bad, format!("fears {hunters}")));
    if prey + hunters == 0 { rich::dim("even") } else { rich::join(good.into_iter().chain(bad), " ") }
}

pub fn neutral_percent(rules: &Rules, unlocked: usize) -> usize {
    (rules.neutral_millionths(unlocked) + 5000) / 10_000
}

/// The chance of a neutral card now, and once these elements have stood on the board.
pub fn neutral_change(view: &SeatView<'_>, elements: impl Iterator<Item = Element>) -> (usize, usize) {
    let me = view.me();
    let rules = view.rules();
    let fresh = elements.filter(|&element| !me.unlocked[element]).count();
    (neutral_percent(rules, me.unlocked_count()), neutral_percent(rules, me.unlocked_count() + fresh))
}

/// Whether losing this round, to the whole of the opponent's board as it is known, would end the game.
pub fn loss_could_be_last(view: &SeatView<'_>) -> bool {
    let rules = view.rules();
    let stars: usize = view.enemy_board().iter().map(|unit| unit.1.stars()).sum();
    // A board that is known only as it last fought may have grown by an avatar and an upgrade or two.
    let unseen = view.me().opponent.owner().map_or(0, |owner| if view.sees_live(owner) { 0 } else { 3 });
    view.me().life <= rules.base_damage(view.round()) + rules.game.damage_per_star * (stars + unseen) as i32
}

/// The avatars that can be upgraded now, those on the board first.
pub fn upgradable<'g>(view: &SeatView<'g>) -> Vec<&'g Piece> {
    view.me().board().iter().chain(view.me().bench()).filter(|piece| view.can_upgrade(piece)).collect()
}

/// The next sensible step, in the opening rounds.
pub fn tip(view: &SeatView<'_>, ui: &UiState) -> Rich {
    let me = view.me();
    let key = |act: Act| ui.key(act);
    let can_buy = view.legal().iter().any(|command| matches!(command, Command::Buy { .. }));
    let slots = rich::bold(Ink::Key, ui.keymap.labels(&Act::SLOTS[..5]));
    let has_tank = me.pieces.iter().any(|piece| piece.avatar.role == Role::Tank);
    let feeds_now = me.board().first().filter(|piece| piece.avatar.stars() == 1);
    let copies = view.rules().upgrades.copies[0];
    if me.has_board_room() && !me.bench().is_empty() {
        rich::text("Only avatars on the board fight. ")
            .and(key(Act::Bench))
            .text(" stands the selected one there, ")
            .and(key(Act::Arrange))
            .text(" all of them.")
    } else if me.pieces.is_empty() && can_buy {
        rich::text("Buy an avatar with ").and(slots).text(". Tanks hold the front, archers hurt, healers mend.")
    } else if me.has_board_room() && can_buy {
        let advice = if has_tank { "Two of one element start its trait." } else { "A tank would protect the others." };
        rich::text(format!("Room for {} more: buy with ", me.level - me.board().len()))
            .and(slots)
            .text(format!(". {advice}"))
    } else if me.board().iter().any(|piece| view.is_fed_by_bench(piece)) {
        rich::text("An avatar marked ↑ can gain a star and a second element: press ").and(key(Act::Upgrade)).text(".")
    } else {
        match feeds_now.filter(|_| can_buy) {
            Some(piece) => rich::text(format!("{copies} spare "))
                .and(rich::element(piece.avatar.main()))
                .text(format!(" avatars upgrade {}. Buy them, or press ", piece.at))
                .and(key(Act::Fight))
                .text(" to fight."),
            None => rich::text("Ready. ")
                .and(key(Act::Confirm))
                .text(" and the arrows move an avatar; ")
                .and(key(Act::Fight))
                .text(" starts the fight."),
        }
    }
}
