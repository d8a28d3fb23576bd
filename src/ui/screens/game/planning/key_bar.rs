//! The planning screen's key bar. Its entries dim when they do not apply, and never move.

use super::Planning;
use crate::game::{CARDS, Command, Rejection};
use crate::ui::context::TableView;
use crate::ui::hints;
use crate::ui::keymap::Act;
use crate::ui::screens::game::status;
use crate::ui::shortcuts::{self, Feeding};
use crate::ui::widgets::bars::{ARROWS, Button, button, toggle};

pub fn buttons(table: TableView<'_>, planning: &Planning) -> Vec<Button> {
    let mut buttons = if !table.me().is_playing() {
        vec![
            button(&[Act::Next], "follow another"),
            button(ARROWS, "inspect"),
            button(&[Act::Back], "standings"),
            button(&[Act::Quit], "quit"),
        ]
    } else if planning.editor.is_holding() {
        vec![
            button(ARROWS, "carry"),
            button(&[Act::GoTo], "go to"),
            button(&[Act::Confirm], "put down"),
            button(&[Act::Back], "put back"),
        ]
    } else {
        usual_buttons(table, planning)
    };
    buttons.push(button(&[Act::Help], "help"));
    buttons
}

fn usual_buttons(table: TableView<'_>, planning: &Planning) -> Vec<Button> {
    let view = table.view();
    let me = table.me();
    let chosen = me.at(planning.editor.cursor);
    let can_buy = (1..=me.shop.len()).any(|slot| {
        matches!(view.check(&Command::Buy { slot, element: None }), Ok(()) | Err(Rejection::ElementRequired))
    });
    let can_feed = Feeding::of_avatar_being_built(&view, planning.attention()).is_some()
        || shortcuts::fielded_and_fed(&view, planning.attention()).is_some();
    let to_upgrade = shortcuts::upgrade_target(&view, planning.attention());
    let mut buttons = vec![
        button(&Act::SLOTS[..CARDS], "buy").enabled(can_buy),
        button(&[Act::Reroll], "roll").enabled(view.allows(&Command::Reroll)),
        toggle(&[Act::Freeze], ["freeze", "thaw"], me.frozen).optional(),
        button(&[Act::BuyXp], "xp").enabled(view.allows(&Command::BuyXp) && !hints::is_xp_useless(&view)),
        toggle(&[Act::Bench], ["field", "bench"], planning.editor.cursor.is_board()).enabled(chosen.is_some()),
        button(&[Act::Sell], "sell").enabled(chosen.is_some()).optional(),
        button(&[Act::Upgrade], "upgrade").enabled(to_upgrade.is_some()),
        button(&[Act::Arrange], "arrange").optional(),
        button(&[Act::Confirm], "move").enabled(chosen.is_some()).optional(),
        button(&[Act::BuyAll], "buy all").enabled(can_feed).optional(),
        button(&[Act::QuickUpgrade], "quick upgrade")
            .enabled(to_upgrade.is_some_and(|piece| view.is_fed_by_bench(piece)))
            .optional(),
    ];
    let can_level_up = me.affords_next_level(table.rules()) && !hints::is_xp_useless(&view);
    buttons.push(button(&[Act::LevelUp], "level").enabled(can_level_up).optional());
    if me.attunements_per_round(table.rules()) > 0 {
        let has_stars = chosen.is_some_and(|piece| piece.avatar.stars() > 1);
        let can_attune = has_stars && me.attunements_left(table.rules(), view.round()) > 0;
        buttons.push(button(&[Act::Attune], "attune").enabled(can_attune).optional());
    }
    buttons.extend(status::overview_button(table));
    buttons.extend([
        button(&[Act::Next], "scout").optional(),
        button(&[Act::Overlay], "overlay").optional(),
        button(&[Act::Review], "review").enabled(planning.recap.is_some()).optional(),
        button(&[Act::Sheet], "sheet").optional(),
        button(&[Act::Codex], "codex").optional(),
        button(&[Act::Pause], "pause").optional(),
        button(&[Act::Fight], if table.is_shared() { "ready" } else { "fight" }),
    ]);
    buttons
}
