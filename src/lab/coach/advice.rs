//! What a master would do in a player's seat, and what each step is good for.

use enum_map::EnumMap;

use super::{Chance, Matchup};
use crate::bot::{Bot, Policy};
use crate::combat::{Group, Setup};
use crate::game::{Command, Game, Lineup, Place, SEATS, SeatId, SeatView, Turn};
use crate::rules::plan::Plan;
use crate::rules::{Avatar, Difficulty, Element, Gold, Slug};
use crate::table::Table;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// It fills an empty place in the squad.
    Squad,
    /// It counts towards the upgrade of the avatar there.
    Feeds(Place),
    /// It waits on the bench.
    Later,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AdvisedMove {
    Choose(Slug),
    Redraw,
    Buy {
        avatar: Avatar,
        count: usize,
        reason: Reason,
    },
    Sell(Avatar),
    Upgrade {
        avatar: Avatar,
        element: Element,
    },
    Attune {
        avatar: Avatar,
        element: Element,
    },
    /// `level` is the new one, if this reaches it.
    BuyXp {
        price: Gold,
        level: Option<usize>,
    },
    Freeze,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Advice {
    /// The commands that carry it out, moves included. They stop short of any reroll.
    pub commands: Vec<Command>,
    pub steps: Vec<AdvisedMove>,
    pub board: Lineup,
    /// Against the next opponent as far as the player sees them: now, and after the commands.
    pub chances: [Chance; 2],
    pub gold_left: Gold,
    pub interest: Gold,
    /// Whether it would spend some of what is left on other cards.
    pub would_reroll: bool,
}

/// A copy of a game, in which a master plays the seat.
struct GameCopy {
    game: Game,
    seat: SeatId,
    open_boards: [bool; SEATS],
}

impl GameCopy {
    fn new(table: &Table, seat: SeatId) -> Self {
        Self { game: table.game().clone(), seat, open_boards: table.open_boards() }
    }

    fn view(&self) -> SeatView<'_> {
        self.game.view(self.seat, self.open_boards)
    }

    fn commands_of(mut self, bot: &Bot) -> Vec<Command> {
        let seed = self.game.seed();
        let mut commands = Vec::new();
        bot.plan(&mut Turn::new(&mut self.game, self.seat, self.open_boards, Some(&mut commands)), seed);
        commands
    }

    fn chance(&self) -> Chance {
        let view = self.view();
        let augments = [view.me().augments.as_slice(), view.enemy_augments()];
        let setup = Setup::duel(0, view.me().lineup(), view.enemy_board()).in_game(view.rules(), augments);
        Matchup::new(self.game.rules(), setup, Group::A).odds().chance
    }

    /// Gives a command, and returns the step that tells of it. A move has none, since the final board shows it.
    fn follow(&mut self, command: &Command) -> Option<AdvisedMove> {
        let view = self.view();
        let before = view.me().clone();
        let hints = EnumMap::from_fn(|element: Element| view.upgrade_hint(element));
        self.game.apply_quietly(self.seat, command).ok()?;
        let me = &self.game[self.seat];
        Some(match *command {
            Command::Buy { .. } => {
                let avatar = me.pieces.iter().find(|piece| before.at(piece.at).is_none())?.avatar;
                let reason = match hints[avatar.main()] {
                    _ if before.pieces.len() < before.places() => Reason::Squad,
                    Some(hint) => Reason::Feeds(hint.at),
                    None => Reason::Later,
                };
                AdvisedMove::Buy { avatar, count: 1, reason }
            }
            Command::Sell { at } => AdvisedMove::Sell(before.at(at)?.avatar),
            Command::Upgrade { at, element, .. } => AdvisedMove::Upgrade { avatar: before.at(at)?.avatar, element },
            Command::Attune { at, element } => AdvisedMove::Attune { avatar: before.at(at)?.avatar, element },
            Command::BuyXp => AdvisedMove::BuyXp {
                price: before.gold - me.gold,
                level: (me.level > before.level).then_some(me.level),
            },
            Command::ChooseAugment { .. } => AdvisedMove::Choose(*me.augments.last()?),
            Command::Freeze => AdvisedMove::Freeze,
            Command::Move { .. } | Command::UndoSell | Command::Reroll | Command::RedrawAugments => return None,
        })
    }
}

impl Advice {
    pub fn for_seat(table: &Table, seat: SeatId) -> Self {
        let stand_in = &table.occupant(seat).bot;
        let mut plan = Plan::of(table.game().rules(), stand_in.style, Difficulty::Master);
        let master = |plan: &Plan| Bot { policy: Policy::following(plan.clone()), ..stand_in.clone() };
        let would_reroll = GameCopy::new(table, seat).commands_of(&master(&plan)).contains(&Command::Reroll);
        plan.mistakes.most_rerolls = 0;
        let mut commands = GameCopy::new(table, seat).commands_of(&master(&plan));
        // What follows a new deal would give away cards that the player has not seen.
        let new_deal = commands.iter().position(|command| matches!(command, Command::Reroll | Command::RedrawAugments));
        let redraws = new_deal.is_some_and(|index| commands[index] == Command::RedrawAugments);
        commands.truncate(new_deal.unwrap_or(commands.len()));

        let mut copy = GameCopy::new(table, seat);
        let chance_now = copy.chance();
        let mut steps = Vec::new();
        for command in &commands {
            if let Some(step) = copy.follow(command) {
                add_step(&mut steps, step);
            }
        }
        if redraws {
            steps.push(AdvisedMove::Redraw);
            commands.push(Command::RedrawAugments);
        }
        let me = copy.view().me();
        Self {
            commands,
            steps,
            board: me.lineup(),
            chances: [chance_now, copy.chance()],
            gold_left: me.gold,
            interest: me.interest(table.game().rules()),
            would_reroll: would_reroll && !redraws,
        }
    }
}

/// A step that repeats the last one joins it.
fn add_step(steps: &mut Vec<AdvisedMove>, step: AdvisedMove) {
    match (steps.last_mut(), step) {
        (Some(AdvisedMove::BuyXp { price, level }), AdvisedMove::BuyXp { price: more, level: reached }) => {
            *price += more;
            *level = reached.or(*level);
        }
        (
            Some(AdvisedMove::Buy { avatar, count, reason }),
            AdvisedMove::Buy { avatar: next, reason: next_reason, .. },
        ) if (*avatar, *reason) == (next, next_reason) => {
            *count += 1;
        }
        _ => steps.push(step),
    }
}
