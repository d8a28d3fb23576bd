//! The messages and sounds that tell a player what has happened.

use crate::game::{EventKind, GameEvent, RoundResult, Verdict};
use crate::rules::{Avatar, Fighter, Named};
use crate::ui::context::{Context, TableView};
use crate::ui::hints;
use crate::ui::request::Sound;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::icon::UnitIcon;

/// Tells what the player's commands and the last round did, and who is out.
pub fn tell_outcomes(events: &[GameEvent], table: TableView<'_>, context: &mut Context<'_>) {
    for event in events.iter().filter(|event| event.seat == table.seat) {
        tell_own(event.kind, table, context);
    }
    for event in events {
        if let EventKind::Eliminated { placement } = event.kind {
            let name = table.name(event.seat);
            context.say(styled::text(format!("{name} is out, in {} place.", styled::ordinal(placement))));
        }
    }
}

fn tell_own(kind: EventKind, table: TableView<'_>, context: &mut Context<'_>) {
    match kind {
        EventKind::Bought { avatar, .. } => {
            let name =
                styled::coloured(TextColour::Of(avatar.main()), format!("{} {}", avatar.main(), avatar.role.name()));
            context.say(styled::text("Bought: ").and(name).text("."));
            context.sound(Sound::Buy);
        }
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
            let label = |avatar: Avatar| UnitIcon::new(avatar, true).label(ascii);
            let message = styled::text("Upgraded ").and(label(before)).text(" to ").and(label(after));
            context.say(message.text(format!(" ({}).", after.element_list())));
            context.sound(Sound::Upgrade);
        }
        EventKind::ShopFrozen => context.hint(styled::text("The shop is frozen: these cards stay for the next round.")),
        EventKind::ShopThawed => context.hint(styled::text("The shop is thawed.")),
        EventKind::Arranged => context.hint(styled::text("Arranged.")),
        EventKind::RoundEnded(result) => log_result(result, table, context),
        _ => {}
    }
}

/// The recap already shows the result, so it goes only to the log.
fn log_result(result: RoundResult, table: TableView<'_>, context: &mut Context<'_>) {
    let name = table.opponent_name(result.opponent);
    context.note(match result.verdict {
        Verdict::Win => styled::coloured(TextColour::Good, format!("You beat {name}.")),
        Verdict::Loss => {
            styled::coloured(TextColour::Bad, format!("You lost to {name}: -{} life.", result.damage_taken))
        }
        Verdict::Draw => {
            styled::coloured(TextColour::Warning, format!("A draw with {name}: -{} life.", result.damage_taken))
        }
    });
    context.sound(if result.verdict == Verdict::Win { Sound::Win } else { Sound::Loss });
}

/// Announces the player's unlocks, trait tiers, combinations and levels, with one sound for all of them.
pub fn tell_gains(events: &[GameEvent], table: TableView<'_>, context: &mut Context<'_>) {
    let own = events.iter().filter(|event| event.seat == table.seat);
    let messages: Vec<StyledText> = own.filter_map(|event| describe_gain(event.kind, table)).collect();
    if !messages.is_empty() {
        context.sound(Sound::Announcement);
    }
    for message in messages {
        context.say(message);
    }
}

fn describe_gain(kind: EventKind, table: TableView<'_>) -> Option<StyledText> {
    let rules = table.rules();
    let message = match kind {
        EventKind::Unlocked(element) => {
            let neutral = hints::neutral_percent(rules, table.me().unlocked_count());
            styled::element(element)
                .text(" unlocked")
                .dim(format!(": its cards join your shop ({neutral}% stay neutral)."))
        }
        EventKind::TraitTierReached { element, count, tier } => {
            let effect = rules.trait_text(element, tier);
            styled::bold(TextColour::Of(element), format!("{element} {count}")).text(format!(": {effect}."))
        }
        EventKind::CombinationFormed(combination) => {
            styled::bold(TextColour::Gold, combination).text(format!("! {}", rules.combination_text(combination)))
        }
        EventKind::LevelReached(level) => {
            styled::bold(TextColour::Good, format!("Level {level}")).text(": room for another avatar.")
        }
        _ => return None,
    };
    Some(message)
}
