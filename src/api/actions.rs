//! Reads a request's `action` or `actions`.

use serde_json::Value;

use super::failure::Failure;
use crate::game::Command;
use crate::rules::{UnknownName, document};
use crate::table::SeatAction;

const TYPES_WITH_FIELDS: [&str; 6] = ["buy", "move", "sell", "upgrade", "choose_augment", "attune"];
const TYPES_WITHOUT_FIELDS: [&str; 7] =
    ["reroll", "freeze", "buy_xp", "undo_sell", "redraw_augments", "arrange", "fight"];
const LONGEST_LIST: usize = 256;

pub fn parse(action: Value) -> Result<SeatAction, Failure> {
    let bad_action = |message: String| Failure::new("bad_action", message);
    let Some(fields) = action.as_object() else { return Err(bad_action("An action is a JSON object.".into())) };
    let types = TYPES_WITH_FIELDS.into_iter().chain(TYPES_WITHOUT_FIELDS);
    match action["type"].as_str() {
        Some(kind) if TYPES_WITHOUT_FIELDS.contains(&kind) && fields.len() > 1 => {
            Err(bad_action(format!("\"{kind}\" has no other field than \"type\".")))
        }
        Some(kind) if !types.clone().any(|known| known == kind) => {
            Err(bad_action(UnknownName::among("type", kind, types).to_string()))
        }
        Some("arrange") => Ok(SeatAction::Arrange),
        Some("fight") => Ok(SeatAction::Ready),
        _ => document::read(action).map(SeatAction::Play).map_err(|problems| bad_action(problems.to_string())),
    }
}

pub fn parse_list(list: Vec<Value>) -> Result<Vec<SeatAction>, Failure> {
    if list.len() > LONGEST_LIST {
        return Err(Failure::new("too_many_actions", format!("A list may have at most {LONGEST_LIST} actions.")));
    }
    let mut actions = Vec::new();
    for (index, entry) in list.into_iter().enumerate() {
        let action = parse(entry).map_err(|failure| failure.at_index(index))?;
        check_order(&actions, &action).map_err(|failure| failure.at_index(index))?;
        actions.push(action);
    }
    Ok(actions)
}

/// A refused list costs nothing. So no action in one may depend on cards, offers or results that the seat has not seen yet,
/// or the refusal would give them away.
fn check_order(earlier: &[SeatAction], action: &SeatAction) -> Result<(), Failure> {
    if earlier.contains(&SeatAction::Ready) {
        return Err(Failure::new("bad_order", "\"fight\" must be the last action of a list."));
    }
    let is_purchase = matches!(action, SeatAction::Play(Command::Buy { .. }));
    if is_purchase && earlier.contains(&SeatAction::Play(Command::Reroll)) {
        return Err(Failure::new("bad_order", "\"buy\" cannot follow \"reroll\" in a list; see the new shop first."));
    }
    let is_choice = matches!(action, SeatAction::Play(Command::ChooseAugment { .. }));
    if is_choice && earlier.contains(&SeatAction::Play(Command::RedrawAugments)) {
        let message = "\"choose_augment\" cannot follow \"redraw_augments\" in a list; see the new offer first.";
        return Err(Failure::new("bad_order", message));
    }
    Ok(())
}
