//! A game's events as the API's `events`.

use serde_json::{Value, json};

use crate::game::{EventKind, GameEvent, SeatId};
use crate::table::Table;

/// The events as they are told to `seat`, whose own have no `player`.
pub fn told_to(table: &Table, seat: SeatId, events: &[GameEvent]) -> Value {
    let describe = |event: &GameEvent| {
        let mut value = fields(event.kind);
        value["player"] = json!((event.seat != seat).then(|| &table.occupant(event.seat).name));
        value
    };
    events.iter().map(describe).collect()
}

fn fields(kind: EventKind) -> Value {
    match kind {
        EventKind::Bought { at, avatar, price } => {
            json!({ "type": "bought", "at": at, "role": avatar.role, "elements": avatar.elements, "price": price })
        }
        EventKind::Moved { from, to } => json!({ "type": "moved", "from": from, "to": to }),
        EventKind::Sold { at, avatar, refund } => {
            json!({ "type": "sold", "at": at, "role": avatar.role, "elements": avatar.elements, "price": refund })
        }
        EventKind::SaleUndone { at, avatar } => {
            json!({ "type": "sale_undone", "at": at, "role": avatar.role, "elements": avatar.elements })
        }
        EventKind::Upgraded { at, after, .. } => {
            json!({ "type": "upgraded", "at": at, "role": after.role, "elements": after.elements })
        }
        EventKind::AutoFielded { at, avatar } => {
            json!({ "type": "auto_fielded", "at": at, "role": avatar.role, "elements": avatar.elements })
        }
        EventKind::Rerolled => json!({ "type": "rerolled" }),
        EventKind::ShopFrozen => json!({ "type": "frozen" }),
        EventKind::ShopThawed => json!({ "type": "thawed" }),
        EventKind::XpBought { xp } => json!({ "type": "xp_bought", "xp": xp }),
        EventKind::AugmentChosen { augment, by_default } => {
            json!({ "type": "augment_chosen", "name": augment, "by_default": by_default })
        }
        EventKind::AugmentsRedrawn => json!({ "type": "augments_redrawn" }),
        EventKind::Attuned { at, after, price, .. } => {
            json!({ "type": "attuned", "at": at, "role": after.role, "elements": after.elements, "price": price })
        }
        EventKind::BossBeaten { gold, xp } => json!({ "type": "boss_beaten", "gold": gold, "xp": xp }),
        EventKind::Arranged => json!({ "type": "arranged" }),
        EventKind::Unlocked(element) => json!({ "type": "unlocked", "element": element }),
        EventKind::TraitTierReached { element, count, tier } => {
            json!({ "type": "trait_tier", "element": element, "count": count, "tier": tier })
        }
        EventKind::CombinationFormed(combination) => json!({ "type": "combination", "name": combination }),
        EventKind::LevelReached(level) => json!({ "type": "level", "level": level }),
        // The income is left out, since it would tell how much gold another player has.
        EventKind::RoundEnded(result) => json!({
            "type": "round_result",
            "round": result.round,
            "result": result.verdict,
            "damage_taken": result.damage_taken,
        }),
        EventKind::Eliminated { placement } => json!({ "type": "eliminated", "placement": placement }),
        EventKind::Won => json!({ "type": "won" }),
    }
}
