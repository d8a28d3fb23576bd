//! When a bot pays to change an avatar's main element.

use super::boards::{avatars_on, distinct_mains, leading_main};
use super::sparring::{Sparring, margin_of_percent};
use crate::game::{Command, Lineup, Piece, SeatView, Turn};
use crate::rules::plan::Plan;
use crate::rules::{Avatar, Element, Fighter, Gold, Rules};

/// A bot that looks ahead tries out so many attunements: those that counter its opponent best.
const MOST_TRIED: usize = 4;

/// An avatar, and what it would become.
#[derive(Clone, Copy)]
struct Attunement {
    piece: Piece,
    after: Avatar,
}

impl Attunement {
    fn command(self) -> Command {
        Command::Attune { at: self.piece.at, element: self.after.main() }
    }

    fn applied_to(self, mut board: Lineup) -> Lineup {
        for (_, fighter) in board.iter_mut().filter(|(hex, _)| Some(*hex) == self.piece.at.hex()) {
            *fighter = self.after.into();
        }
        board
    }

    /// How much better the avatar's counters would be against a board.
    fn counter_gain(self, rules: &Rules, enemies: &Lineup) -> i32 {
        let edge_over = |avatar: Avatar, enemy: Fighter| {
            let (percent_by_element, _) = rules.counter_scales(avatar.into(), enemy);
            (percent_by_element - 100) * enemy.stars() as i32
        };
        let edge = |avatar: Avatar| enemies.iter().map(|&(_, enemy)| edge_over(avatar, enemy)).sum::<i32>();
        (edge(self.after) - edge(self.piece.avatar)) * self.after.stars() as i32
    }
}

/// The attunements that the seat may make now, and still keep `savings`.
fn options(view: &SeatView<'_>, savings: Gold) -> Vec<Attunement> {
    let me = view.me();
    let spare_gold = (me.gold - savings).max(0);
    if me.attunements_left(view.rules(), view.round()) == 0 || spare_gold < me.attune_price(view.rules()) {
        return Vec::new();
    }
    let of_piece = |&piece: &Piece| {
        Element::all().filter_map(move |element| Some(Attunement { piece, after: piece.avatar.attuned(element)? }))
    };
    me.board().iter().flat_map(of_piece).collect()
}

/// Attunes for as long as `pick` finds an attunement to make.
fn attune_while(
    turn: &mut Turn<'_>,
    savings: Gold,
    pick: impl Fn(&SeatView<'_>, Vec<Attunement>) -> Option<Attunement>,
) {
    loop {
        let options = options(&turn.view(), savings);
        if options.is_empty() {
            return;
        }
        let Some(attunement) = pick(&turn.view(), options) else { return };
        if !turn.attempt(attunement.command()) {
            return;
        }
    }
}

/// Moves the squad towards the number of main elements that its plan wants.
pub(super) fn attune_to_plan(turn: &mut Turn<'_>, plan: &Plan) {
    let wanted = plan.squad.mains;
    if wanted == 0 {
        return;
    }
    attune_while(turn, 0, |view, options| {
        let mains = |board: &Lineup| distinct_mains(avatars_on(board));
        let now = mains(&view.me().lineup());
        options.into_iter().find(|option| match wanted {
            1 => Some(option.after.main()) == leading_main(view.me()),
            _ => now < wanted && mains(&option.applied_to(view.me().lineup())) > now,
        })
    });
}

/// Makes the attunements that fights show to be worth their price.
pub(super) fn attune_by_sparring(turn: &mut Turn<'_>, sparring: &Sparring<'_>, savings: Gold) {
    attune_while(turn, savings, |view, mut options| {
        let rules = view.rules();
        let enemies = view.enemy_board();
        options.sort_by_cached_key(|option| -option.counter_gain(rules, &enemies));
        options.dedup_by_key(|option| option.after);
        options.truncate(MOST_TRIED);
        let present = view.me().lineup();
        let mut boards = vec![present.clone()];
        boards.extend(options.iter().map(|option| option.applied_to(present.clone())));
        let price = margin_of_percent(rules.bots.attune_share * view.me().attune_price(rules));
        let best = Sparring { head_start: sparring.head_start + price, ..*sparring }.best(rules, &boards);
        // The first board is the present one, which needs no attunement.
        options.get(best.checked_sub(1)?).copied()
    });
}

/// Counters the next opponent with the gold beyond `savings`, without trying it out.
pub(super) fn attune_to_counter(turn: &mut Turn<'_>, savings: Gold) {
    attune_while(turn, savings, |view, options| {
        let enemies = view.enemy_board();
        let gain = |option: &Attunement| option.counter_gain(view.rules(), &enemies);
        options.into_iter().filter(|option| gain(option) > 0).max_by_key(gain)
    });
}
