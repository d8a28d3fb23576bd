//! Announces what a player gains along the way: unlocks, trait tiers, combinations and levels.

use super::news::own_events;
use crate::game::{EventKind, GameEvent};
use crate::rules::LARGEST_SQUAD;
use crate::rules::augments::Perk;
use crate::ui::context::{Context, TableView};
use crate::ui::keymap::Act;
use crate::ui::request::Sound;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

struct Gain {
    name: StyledText,
    sentence: StyledText,
}

/// Gains that would push something off the message line are only named there. The log has them in full.
pub fn announce(events: &[GameEvent], table: TableView<'_>, context: &mut Context<'_>) {
    let gains: Vec<Gain> = own_events(events, table).filter_map(|kind| describe(kind, table)).collect();
    if gains.is_empty() {
        return;
    }
    let in_full = styled::join(gains.iter().map(|gain| gain.sentence.clone()), " ");
    let names = styled::text("Gained: ").and(styled::join(gains.iter().map(|gain| gain.name.clone()), ", ")).text(".");
    let pointer = styled::text(" ").and(context.ui.key(Act::Log)).dim(" explains.");
    let counted = styled::text(format!("Gained {}.", styled::count(gains.len(), "thing"))).and(pointer.clone());
    let briefest = styled::first_fit(context.ui.size.width, [names.clone(), counted]);
    context.hint(styled::first_fit(context.ui.room_after_notices(), [in_full, names.and(pointer), briefest]));
    context.sound(Sound::Announcement);
    for gain in gains {
        context.note(gain.sentence);
    }
}

fn describe(kind: EventKind, table: TableView<'_>) -> Option<Gain> {
    let rules = table.rules();
    let (name, rest) = match kind {
        EventKind::Unlocked(element) => (styled::element(element).text(" cards"), " now come to your shop.".into()),
        EventKind::TraitTierReached { element, count, tier } => {
            let name = styled::bold(TextColour::Of(element), format!("{element} trait")).text(format!(" for {count}"));
            (name, format!(": {}.", rules.trait_text(element, tier)))
        }
        EventKind::CombinationFormed(combination) => {
            (styled::bold(TextColour::Gold, combination), format!("! {}", rules.combination_text(combination)))
        }
        EventKind::LevelReached(level) => {
            let adds_a_place = level as i32 + table.me().perks.get(Perk::Places) <= LARGEST_SQUAD as i32;
            let ending = if adds_a_place { ": room for another avatar." } else { "." };
            (styled::bold(TextColour::Good, format!("Level {level}")), ending.into())
        }
        _ => return None,
    };
    Some(Gain { sentence: name.clone().text(rest), name })
}
