//! The messages and sounds that tell a player what has happened.

use crate::game::{EventKind, GameEvent, Place, RoundResult, SeatId, Verdict};
use crate::rules::{Avatar, Element, Fighter, Named};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::keymap::Act;
use crate::ui::request::Sound;
use crate::ui::screens::drawing;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::sheet;
use crate::ui::{augments, hints};

/// Tells what the player has bought. `bought_for` is the avatar that the cards were picked for, if any.
pub fn tell_purchases(
    events: &[GameEvent],
    bought_for: Option<Place>,
    table: TableView<'_>,
    context: &mut Context<'_>,
) {
    let bought: Vec<Avatar> = own_events(events, table)
        .filter_map(|kind| match kind {
            EventKind::Bought { avatar, .. } => Some(avatar),
            _ => None,
        })
        .collect();
    let cards = styled::count(bought.len(), "card");
    let message = match (&bought[..], bought_for.and_then(|place| table.me().at(place))) {
        ([], _) => return,
        (_, Some(piece)) if table.view().missing_copies(piece) > 0 => {
            let missing = hints::missing_spares(&table.view(), piece, Element::title);
            styled::text(format!("Bought {cards} for {}. Its upgrade still needs ", piece.at)).and(missing)
        }
        (_, Some(piece)) => styled::text(format!("Bought {cards} for {}", piece.at)),
        (&[only], None) => styled::text("Bought: ").and(card_name(only)),
        (_, None) => styled::text(format!("Bought {cards}")),
    };
    context.say(message.text("."));
    context.sound(if bought.iter().any(|avatar| avatar.stars() > 1) { Sound::Upgrade } else { Sound::Buy });
}

fn card_name(avatar: Avatar) -> StyledText {
    if avatar.stars() > 1 {
        sheet::title(avatar.into()).text(" of ").and(sheet::elements(avatar, u16::MAX))
    } else {
        styled::coloured(TextColour::Of(avatar.main()), format!("{} {}", avatar.main(), avatar.role.name()))
    }
}

pub(super) fn own_events(events: &[GameEvent], table: TableView<'_>) -> impl Iterator<Item = EventKind> {
    events.iter().filter(move |event| event.seat == table.seat).map(|event| event.kind)
}

/// Tells what the player's other commands and the last round did, and who is out.
pub fn tell_outcomes(events: &[GameEvent], table: TableView<'_>, context: &mut Context<'_>) {
    for kind in own_events(events, table) {
        tell_own(kind, table, context);
    }
    for event in events {
        if let EventKind::AugmentChosen { augment, .. } = event.kind
            && event.seat != table.seat
        {
            let name = augments::names(table.rules(), &[augment]);
            context.note(styled::text(format!("{} took ", table.name(event.seat))).and(name).text("."));
        }
    }
    tell_who_is_out(events, table, context);
}

/// Those who go out together share one message, so that the line has room for them all.
fn tell_who_is_out(events: &[GameEvent], table: TableView<'_>, context: &mut Context<'_>) {
    let exit = |event: &GameEvent| match event.kind {
        EventKind::Eliminated { placement } => Some((placement, event.seat)),
        _ => None,
    };
    let mut exits: Vec<(u8, SeatId)> = events.iter().filter_map(exit).collect();
    exits.sort_unstable();
    let Some(&(placement, first)) = exits.first() else { return };
    let place = styled::ordinal(placement);
    let in_brief = |&(placement, seat): &(u8, SeatId)| format!("{} ({})", table.name(seat), styled::ordinal(placement));
    let message = match exits.len() {
        1 if first == table.seat => format!("You are out, in {place} place."),
        1 => format!("{} is out, in {place} place.", table.name(first)),
        _ => format!("Out of the game: {}.", exits.iter().map(in_brief).collect::<Vec<_>>().join(", ")),
    };
    say_of_last_round(styled::text(message), first, table, context);
}

/// Shows a message, and logs it under the round that a seat has last fought.
fn say_of_last_round(message: StyledText, seat: SeatId, table: TableView<'_>, context: &mut Context<'_>) {
    let view = table.view();
    let round = view.standing(seat).last_result.map_or(view.round(), |result| result.round);
    context.note_under(round, message.clone());
    context.hint(message);
}

fn tell_own(kind: EventKind, table: TableView<'_>, context: &mut Context<'_>) {
    match kind {
        EventKind::Sold { avatar, refund, .. } => {
            let name = styled::coloured(TextColour::Of(avatar.main()), Fighter::from(avatar).short_name());
            context.say(
                styled::text("Sold: ")
                    .and(name)
                    .text(", for ")
                    .coloured(TextColour::Gold, format!("{refund} gold"))
                    .text("."),
            );
            context.sound(Sound::Sell);
        }
        EventKind::SaleUndone { .. } => context.say(styled::text("The sale is undone.")),
        EventKind::Upgraded { before, after, .. } => {
            let ascii = context.ui.theme().ascii;
            let label = |avatar: Avatar| drawing::own_label(avatar, ascii);
            let message = styled::text("Upgraded ").and(label(before)).text(" to ").and(label(after));
            context.say(message.text(format!(" ({}).", after.element_list())));
            context.sound(Sound::Upgrade);
        }
        EventKind::AugmentChosen { augment, by_default: false } => {
            context.say(styled::text("You took ").and(augments::names(table.rules(), &[augment])).text("."));
            context.sound(Sound::Upgrade);
        }
        EventKind::AugmentsRedrawn => context.hint(styled::text("The cards are redrawn.")),
        EventKind::Attuned { at, after, price, .. } => {
            let name = drawing::avatar_name(at, after, context.ui.theme().ascii);
            let message = styled::text("Attuned ").and(name).text(" to ").and(styled::element(after.main()));
            context.say(message.text(", for ").coloured(TextColour::Gold, format!("{price} gold")).text("."));
            context.sound(Sound::Upgrade);
        }
        EventKind::BossBeaten { gold, xp } => {
            let message = styled::bold(TextColour::Good, "The boss is beaten").text(": your reward is ");
            say_of_last_round(message.and(augments::reward(gold, xp)).text("."), table.seat, table, context);
        }
        EventKind::ShopFrozen => context.hint(styled::text("The shop is frozen: these cards stay for the next round.")),
        EventKind::ShopThawed => context.hint(styled::text("The shop is thawed.")),
        EventKind::Arranged => context.hint(arranged(table, context.ui)),
        EventKind::RoundEnded(result) => log_result(result, table, context),
        _ => {}
    }
}

fn arranged(table: TableView<'_>, ui: &UiState) -> StyledText {
    match left_on_the_bench(table, ui) {
        Some(warning) => styled::text("Arranged. ").and(warning),
        None if table.view().boss().is_some() => styled::text("Arranged as usual. Answering the boss is up to you."),
        None => styled::text("Arranged."),
    }
}

/// A warning, if a place would stay empty because the bench has only avatars that would unlock an element.
pub(super) fn left_on_the_bench(table: TableView<'_>, ui: &UiState) -> Option<StyledText> {
    let me = table.me();
    let (at, _) = me.next_to_field(table.rules(), true)?;
    let fills_by_itself = me.next_to_field(table.rules(), me.board().is_empty()).is_some();
    let label = drawing::own_label(me.at(at)?.avatar, ui.theme().ascii);
    let warn = |words: &str| styled::coloured(TextColour::Warning, words);
    let warning = warn("A place is empty. ").and(label).and(warn(" has a new element, so only "));
    (!fills_by_itself).then(|| warning.and(ui.key(Act::Bench)).and(warn(" fields it.")))
}

/// What to tell a player for whom an augment has been chosen.
pub fn unchosen_augment(events: &[GameEvent], table: TableView<'_>) -> Option<StyledText> {
    own_events(events, table).find_map(|kind| match kind {
        EventKind::AugmentChosen { augment, by_default: true } => {
            let name = augments::names(table.rules(), &[augment]);
            Some(styled::coloured(TextColour::Warning, "You chose no augment, so you got ").and(name).text("."))
        }
        _ => None,
    })
}

/// The recap already shows the result, so it goes only to the log.
fn log_result(result: RoundResult, table: TableView<'_>, context: &mut Context<'_>) {
    let name = table.opponent_name(result.opponent, result.round);
    let words = match result.verdict {
        Verdict::Win => format!("You beat {name}."),
        Verdict::Loss => format!("You lost to {name}: -{} life.", result.damage_taken),
        Verdict::Draw => format!("A draw with {name}: -{} life.", result.damage_taken),
    };
    context.note_under(result.round, styled::coloured(drawing::verdict_colour(result.verdict), words));
    context.sound(if result.verdict == Verdict::Win { Sound::Win } else { Sound::Loss });
}
