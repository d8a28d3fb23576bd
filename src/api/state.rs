//! A seat's view as the API's `state`.

use enum_map::EnumMap;
use serde_json::{Value, json};

use super::augments;
use super::open_game::SeatNumber;
use crate::game::{Card, Lineup, Opponent, Piece, SeatId, SeatView};
use crate::rules::{Element, Fighter, Named, document};
use crate::table::Table;

fn board(lineup: &Lineup) -> Value {
    let unit = |&(at, fighter): &(_, Fighter)| match fighter {
        Fighter::Avatar(avatar) => json!({ "at": at, "role": avatar.role, "elements": avatar.elements }),
        Fighter::Wild(creature) => json!({ "at": at, "role": creature, "elements": [] }),
    };
    lineup.iter().map(unit).collect()
}

fn pieces(view: &SeatView<'_>, pieces: &[Piece]) -> Value {
    let piece = |piece: &Piece| {
        json!({
            "at": piece.at,
            "role": piece.avatar.role,
            "elements": piece.avatar.elements,
            "can_upgrade": view.can_upgrade(piece),
            "sell_price": piece.refund(view.rules()),
        })
    };
    pieces.iter().map(piece).collect()
}

fn card(view: &SeatView<'_>, card: Card) -> Value {
    let elements = card.rare.map_or_else(|| json!(card.element.as_slice()), |rare| json!(rare.elements));
    json!({
        "role": card.role,
        "element": card.element,
        "elements": elements,
        "price": view.me().card_price(view.rules(), card),
        "upgrade_hint": view.card_hint(card),
    })
}

/// The prices of the next reroll, purchase of XP and attunement. The last is null in a game without attuning.
fn prices(view: &SeatView<'_>) -> Value {
    let me = view.me();
    let rules = view.rules();
    json!({
        "reroll": me.reroll_price(rules),
        "buy_xp": me.xp_price(rules),
        "attune": (me.attunements_per_round(rules) > 0).then(|| me.attune_price(rules)),
    })
}

/// `number` is the seat's number, if the caller holds it too.
fn opponent(table: &Table, view: &SeatView<'_>, seat: SeatId, number: Option<SeatNumber>) -> Value {
    let occupant = table.occupant(seat);
    let standing = view.standing(seat);
    json!({
        "name": occupant.name.as_str(),
        "life": standing.life,
        "board": board(&view.board_of(seat)),
        "board_is_live": view.sees_live(seat),
        "streak": standing.streak,
        "placement": standing.placement,
        "style": number.is_none().then_some(occupant.bot.style),
        "seat": number,
        "augments": view.augments_of(seat),
    })
}

fn last_fight(table: &Table, seat: SeatId) -> Option<Value> {
    let result = table.game()[seat].last_result?;
    // A seat that is out had its last fight in an earlier round.
    let (fight, group) = table.rounds().iter().rev().find_map(|round| round.fight_of(seat))?;
    Some(json!({
        "result": result.verdict,
        "damage_taken": result.damage_taken,
        "enemy_stars_left": result.enemy_stars_left,
        "code": format!("{} # you are group {}", fight.code, group.name()),
        "group": group,
    }))
}

/// `held` is the caller's seats, by their numbers.
pub fn of(table: &Table, seat: SeatId, held: &[SeatId]) -> Value {
    let view = table.view(seat);
    let me = view.me();
    let rules = view.rules();
    let name = |seat: SeatId| table.occupant(seat).name.as_str();
    let number = |seat: SeatId| held.iter().position(|&other| other == seat);
    let mut waiting_for: Vec<SeatNumber> = table.awaited().filter_map(number).collect();
    waiting_for.sort_unstable();
    let others = SeatId::all().filter(|&other| other != seat);
    let opponents: Value = others.map(|other| opponent(table, &view, other, number(other))).collect();
    let traits = me.traits();
    let trait_of = |element: Element| json!({ "count": traits.count(element), "tier": traits.tier(rules, element) });
    let playing = me.is_playing();
    let mut state = json!({
        "round": view.round(),
        "gold": me.gold,
        "life": me.life,
        "level": me.level,
        "xp": me.xp,
        "xp_to_next": rules.xp_to_next(me.level),
        "streak": me.streak,
        "frozen": me.frozen,
        "unlocked": Element::all().filter(|&element| me.unlocked[element]).collect::<Vec<_>>(),
        "pool": view.pool(),
        "traits": EnumMap::from_fn(trait_of),
        "combinations": traits.combinations(rules).collect::<Vec<_>>(),
        "shop": me.shop.map(|slot| slot.map(|dealt| card(&view, dealt))),
        "board": pieces(&view, me.board()),
        "bench": pieces(&view, me.bench()),
        "next_opponent": playing.then(|| me.opponent.owner().map_or("wilds", name)),
        "next_is_ghost": playing && matches!(me.opponent, Opponent::Ghost(_)),
        "next_board": playing.then(|| board(&view.enemy_board())),
        "opponents": opponents,
        "last_fight": last_fight(table, seat),
        "placement": me.placement,
        "seat": number(seat),
        "name": name(seat),
        "waiting_for": waiting_for,
        "places": me.places(),
        "prices": prices(&view),
    });
    document::merge(&mut state, augments::fields(&view));
    state
}
