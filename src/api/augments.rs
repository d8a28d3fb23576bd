//! The parts of the API's `state` that the Augments mode fills. In Classic they are null or empty.

use serde_json::{Value, json};

use crate::game::SeatView;
use crate::rules::schema::Boss;
use crate::rules::{Rules, Slug};

pub fn fields(view: &SeatView<'_>) -> Value {
    let me = view.me();
    let rules = view.rules();
    let offer: Vec<Value> = me.offer.iter().filter_map(|&key| offered(view, key)).collect();
    json!({
        "mode": rules.mode,
        "twist": rules.twist_key(),
        "rocks": rules.rocks().iter().collect::<Vec<_>>(),
        "augments": me.augments,
        "augment_offer": (!offer.is_empty()).then_some(offer),
        "redraws_left": me.redraws_left(rules),
        "attunements_left": me.attunements_left(rules, view.round()),
        "boss": view.boss().map(|boss| described(rules, boss)),
        "next_boss": view.next_boss().map(|boss| described(rules, boss)),
    })
}

fn offered(view: &SeatView<'_>, key: Slug) -> Option<Value> {
    let augment = view.rules().augments.list.get(&key)?;
    Some(json!({
        "name": key,
        "tier": augment.tier,
        "text": augment.description(),
        "is_useful": !view.me().has_no_use_for(view.rules(), key),
    }))
}

fn described(rules: &Rules, boss: &Boss) -> Value {
    let key = rules.wilds.bosses.iter().find(|&(_, listed)| listed == boss).map(|(key, _)| key);
    json!({
        "name": key,
        "round": boss.round,
        "text": boss.description(),
        "reward_gold": boss.reward_gold,
        "reward_xp": boss.reward_xp,
    })
}
