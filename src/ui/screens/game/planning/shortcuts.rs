//! The planning keys that do a chore at once: upgrading, buying all, swapping in, and buying a level.

use super::Planning;
use crate::game::{BENCH, Command, Rejection, SeatView};
use crate::table::SeatAction;
use crate::ui::context::{Context, TableView};
use crate::ui::keymap::Act;
use crate::ui::request::Request;
use crate::ui::screens::wizard::{self, Wizard};
use crate::ui::screens::{Flow, drawing};
use crate::ui::shortcuts::{self, Feeding, Swap};

impl Planning {
    pub(super) fn upgrade(&mut self, act: Act, table: TableView<'_>, context: &mut Context<'_>) -> Flow {
        let view = table.view();
        let target = shortcuts::upgrade_target(&view, self.attention());
        let Some(piece) = target.or_else(|| self.take_chosen(table, context)) else { return Flow::Stay };
        self.editor.let_go();
        if let Some(reason) = wizard::why_not_upgradable(&view, piece) {
            context.refuse(reason);
            return Flow::Stay;
        }
        if act == Act::Upgrade {
            self.editor.cursor = piece.at;
            return Flow::open(Wizard::start(context, piece));
        }
        if view.missing_copies(piece) > 0 {
            let key = context.ui.keymap.label(Act::Upgrade);
            context.refuse(format!("That upgrade would use up fielded avatars. {key} shows which, and asks."));
            return Flow::Stay;
        }
        Flow::open(Wizard::quick(context, piece))
    }

    /// Once the avatar has all that it needs, this goes on to its quick upgrade.
    pub(super) fn buy_all(&mut self, table: TableView<'_>, context: &mut Context<'_>) -> Flow {
        let view = table.view();
        let Some(feeding) = Feeding::of_avatar_being_built(&view, self.attention()) else {
            if shortcuts::fielded_and_fed(&view, self.attention()).is_some() {
                return self.upgrade(Act::QuickUpgrade, table, context);
            }
            context.refuse(why_nothing_is_bought(&view));
            return Flow::Stay;
        };
        self.bought_for = Some(feeding.piece.at);
        self.being_built = Some(*feeding.piece);
        for command in feeding.commands() {
            context.play(command);
        }
        if feeding.still_missing > 0 {
            return Flow::Stay;
        }
        self.editor.let_go();
        Flow::open(Wizard::quick(context, feeding.piece))
    }

    pub(super) fn swap_in(&mut self, table: TableView<'_>, context: &mut Context<'_>) {
        let view = table.view();
        let Some(swap) = Swap::suggested(&view) else {
            return context.refuse("There is no swap to suggest.");
        };
        self.editor.let_go();
        // The second move can only be checked once the first has been made.
        for command in swap.commands(&view) {
            context.ask(Request::Act(SeatAction::Play(command)));
        }
        let [entering, leaving] =
            [swap.entering, swap.leaving].map(|piece| drawing::own_label(piece.avatar, context.ui.theme().ascii));
        context.say(entering.text(" takes the place of ").and(leaving).text("."));
    }
}

/// Buys all the XP that the next level needs, or none.
pub(super) fn level_up(table: TableView<'_>, context: &mut Context<'_>) {
    let me = table.me();
    if let Some(price) = me.level_price(table.rules()).filter(|&price| price > me.gold) {
        return context.refuse(format!("Level {} costs {price} gold, and you have {}.", me.level + 1, me.gold));
    }
    // At the highest level, one attempt makes the game say so.
    for _ in 0..me.purchases_to_level_up(table.rules()).unwrap_or(1) {
        context.play(Command::BuyXp);
    }
}

fn why_nothing_is_bought(view: &SeatView<'_>) -> String {
    let me = view.me();
    if me.board().is_empty() {
        "That key buys for a fielded avatar, and you have none.".into()
    } else if me.board().iter().all(|piece| view.missing_copies(piece) == 0) {
        "That key buys only for fielded avatars, and none needs another card.".into()
    } else if me.bench().len() == BENCH {
        Rejection::BenchFull.to_string()
    } else if me.shop.iter().all(Option::is_none) {
        "The shop is sold out.".into()
    } else {
        "No card that you can afford is of an element that the upgrade needs.".into()
    }
}
