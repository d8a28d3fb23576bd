//! What a player could have done instead with what they had as a round's planning ended, and what not doing it cost.

use std::ops::ControlFlow;

use super::trial::{Chance, Heat, Score, Trial, best_of};
use super::{BetterMove, Matchup, OnProgress, Shift};
use crate::bot::{Bot, Policy};
use crate::combat::{Fight, Hex};
use crate::game::{Command, Game, Piece, Place, SEATS, SeatId, Turn};
use crate::rules::{Avatar, Difficulty, Element, Gold};

const HEATS: [Heat; 2] = [Heat { runs: 12, kept: 4 }, Heat { runs: 80, kept: 1 }];
/// A master who spends less than this has only stood differently.
const LEAST_SPENT: Gold = 5;
/// A master's whole turn teaches least. To be named in place of a move, it must save this many times the life.
const SPENDING_HANDICAP: f64 = 2.0;
/// The same for any other single step. A move comes first because it is free, and the round's verdict has named it.
const STEP_HANDICAP: f64 = 1.25;
/// XP that costs nothing and gives nothing could be bought for ever.
const MOST_XP_PURCHASES: usize = 100;

/// Its hexes are as the player saw them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Alternative {
    Move(Shift),
    /// An avatar from the bench, in place of any that stood there.
    Field {
        avatar: Avatar,
        on: Hex,
    },
    Upgrade {
        on: Hex,
        element: Element,
    },
    /// An avatar from the bench or the shop for an empty place, after buying a level if there was none.
    Grow {
        avatar: Avatar,
        price: Gold,
        needs_level: bool,
    },
    /// A master's whole turn with the gold that was left.
    Spend {
        price: Gold,
        deeds: Deeds,
    },
}

/// How often a turn did each thing that costs or brings gold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Deeds {
    pub sales: usize,
    pub rerolls: usize,
    pub purchases: usize,
    pub xp_purchases: usize,
    pub upgrades: usize,
    pub attunements: usize,
}

impl Deeds {
    fn of(commands: &[Command]) -> Self {
        let count = |is_counted: fn(&Command) -> bool| commands.iter().filter(|command| is_counted(command)).count();
        Self {
            sales: count(|command| matches!(command, Command::Sell { .. })),
            rerolls: count(|command| matches!(command, Command::Reroll)),
            purchases: count(|command| matches!(command, Command::Buy { .. })),
            xp_purchases: count(|command| matches!(command, Command::BuyXp)),
            upgrades: count(|command| matches!(command, Command::Upgrade { .. })),
            attunements: count(|command| matches!(command, Command::Attune { .. })),
        }
    }
}

impl Alternative {
    /// Its name in JSON, which never changes.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Move(_) => "move",
            Self::Field { .. } => "field",
            Self::Upgrade { .. } => "upgrade",
            Self::Grow { .. } => "grow",
            Self::Spend { .. } => "spend",
        }
    }
}

/// The best alternative of a round.
#[derive(Debug, Clone, PartialEq)]
pub struct Decision {
    pub alternative: Alternative,
    /// The fight as it would have been.
    pub matchup: Matchup,
    pub chance: Chance,
    /// The life that it would have saved, on average.
    pub life: f64,
}

impl Decision {
    fn weight(&self) -> f64 {
        match self.alternative {
            Alternative::Move(_) => self.life,
            Alternative::Spend { .. } => self.life / SPENDING_HANDICAP,
            _ => self.life / STEP_HANDICAP,
        }
    }
}

/// One round of one player.
pub(super) struct PlayedRound<'a> {
    pub round: u32,
    pub seat: SeatId,
    pub fought: &'a Matchup,
    /// The game as planning ended. Without it, only a move is considered.
    pub planned: Option<&'a Game>,
}

impl PlayedRound<'_> {
    /// The alternative that saves most life, if any clearly wins more often.
    pub fn costliest(
        &self,
        better_move: Option<BetterMove>,
        on_progress: OnProgress<'_>,
    ) -> ControlFlow<(), Option<Decision>> {
        let fought = self.fought;
        let entries = self.planned.map(|game| self.entries(game)).unwrap_or_default();
        let mut finalists = best_of(entries, &HEATS, on_progress)?;
        finalists.extend(better_move.map(|BetterMove { shift, .. }| {
            let seen = fought.seen_shift(shift);
            (Alternative::Move(seen), Trial::of(fought.after(&[shift])))
        }));
        finalists.extend(self.planned.and_then(|game| self.masters_turn(game)));
        let real = Trial::of(fought.clone()).stated_score();
        let decide = |(alternative, trial): (Alternative, Trial)| {
            let score = trial.stated_score();
            let life = self.mean_damage(real) - self.mean_damage(score);
            let decision = Decision { alternative, matchup: trial.matchup, chance: score.chance, life };
            score.chance.is_clearly_above(real.chance).then_some(decision)
        };
        let decisions = finalists.into_iter().filter_map(decide);
        ControlFlow::Continue(decisions.max_by(|first, second| first.weight().total_cmp(&second.weight())))
    }

    /// The life that such fights cost on average, before any perk that softens a loss.
    fn mean_damage(&self, score: Score) -> f64 {
        let rules = &self.fought.rules;
        let stars = score.enemy_stars as f64 / score.chance.runs as f64;
        let base = (1.0 - score.chance.share()) * f64::from(rules.base_damage(self.round));
        base + stars * f64::from(rules.game.damage_per_star)
    }

    /// Each alternative that gives a fight of its own.
    fn entries(&self, game: &Game) -> Vec<(Alternative, Trial)> {
        let mut alternatives = self.swaps_and_upgrades(game);
        alternatives.extend(self.larger_squads(game));
        let mut entries: Vec<(Alternative, Trial)> = Vec::new();
        for (alternative, changed) in alternatives {
            let Some(matchup) = self.fight_after(changed) else { continue };
            if !entries.iter().any(|(_, trial)| trial.matchup.setup == matchup.setup) {
                entries.push((alternative, Trial::of(matchup)));
            }
        }
        entries
    }

    /// The seat's fight in a game that was planned otherwise. None if it is the same fight.
    fn fight_after(&self, mut changed: Game) -> Option<Matchup> {
        changed.fight(Fight::resolve);
        let (fight, _) = changed.fight_of(self.seat)?;
        (fight.setup != self.fought.setup).then(|| self.fought.with_setup(fight.setup.clone()))
    }

    fn masters_turn(&self, game: &Game) -> Option<(Alternative, Trial)> {
        let masters = Bot::deal(game.seed(), &Policy::Skilled(Difficulty::Master));
        let mut changed = game.clone();
        let mut commands = Vec::new();
        let mut turn = Turn::new(&mut changed, self.seat, [false; SEATS], Some(&mut commands));
        masters[self.seat.index()].plan(&mut turn, game.seed());
        let price = game[self.seat].gold - changed[self.seat].gold;
        let matchup = self.fight_after(changed).filter(|_| price >= LEAST_SPENT)?;
        Some((Alternative::Spend { price, deeds: Deeds::of(&commands) }, Trial::of(matchup)))
    }

    /// None if the command is refused.
    fn after(&self, game: &Game, command: Command) -> Option<Game> {
        game.check(self.seat, &command).ok()?;
        let mut changed = game.clone();
        changed.apply_quietly(self.seat, &command).ok()?;
        Some(changed)
    }

    fn swaps_and_upgrades(&self, game: &Game) -> Vec<(Alternative, Game)> {
        let view = game.view(self.seat, [false; SEATS]);
        // With an empty place, whoever is swapped out would only be fielded again as the fight starts.
        let spares = if view.me().has_board_room() { &[] } else { view.me().bench() };
        let mut options = Vec::new();
        for fielded in view.me().board() {
            let Some(on) = fielded.at.hex() else { continue };
            for spare in spares {
                let command = Command::Move { from: spare.at, to: fielded.at };
                options.push((Alternative::Field { avatar: spare.avatar, on }, command));
            }
            for element in Element::all().filter(|_| view.is_fed_by_bench(fielded)) {
                let command = Command::Upgrade { at: fielded.at, element, consume: None };
                options.push((Alternative::Upgrade { on, element }, command));
            }
        }
        options
            .into_iter()
            .filter_map(|(alternative, command)| Some((alternative, self.after(game, command)?)))
            .collect()
    }

    /// The squad with one more avatar, for each different avatar that the bench or the shop has.
    fn larger_squads(&self, game: &Game) -> Vec<(Alternative, Game)> {
        let me = &game[self.seat];
        let Some(roomy) = self.with_room(game) else { return Vec::new() };
        let view = roomy.view(self.seat, [false; SEATS]);
        let purchases = view.legal().into_iter().filter(|command| matches!(command, Command::Buy { .. }));
        let stocked = purchases.filter_map(|purchase| self.after(&roomy, purchase));
        let needs_level = !me.has_board_room();
        let mut fielded_avatars = Vec::new();
        let mut squads = Vec::new();
        for game in [roomy.clone()].into_iter().chain(stocked) {
            let seat = &game[self.seat];
            for &Piece { at, avatar, .. } in seat.bench() {
                if !fielded_avatars.contains(&avatar)
                    && let Some(hex) = seat.sensible_hex(game.rules(), avatar.role)
                    && let Some(fielded) = self.after(&game, Command::Move { from: at, to: Place::Board(hex) })
                {
                    fielded_avatars.push(avatar);
                    squads.push((Alternative::Grow { avatar, price: me.gold - seat.gold, needs_level }, fielded));
                }
            }
        }
        squads
    }

    /// The game after buying XP until the squad has an empty place, if the gold reaches.
    fn with_room(&self, game: &Game) -> Option<Game> {
        let mut game = game.clone();
        for _ in 0..MOST_XP_PURCHASES {
            if game[self.seat].has_board_room() {
                return Some(game);
            }
            game.apply_quietly(self.seat, &Command::BuyXp).ok()?;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::coach::tests::games::{me, new_table};
    use crate::rules::Rules;

    #[test]
    fn a_move_is_named_unless_another_step_saves_clearly_more() {
        let matchup = Matchup::empty(&Rules::shipped());
        let weight = |alternative: Alternative, life: f64| {
            Decision { alternative, matchup: matchup.clone(), chance: Chance::default(), life }.weight()
        };
        let on: Hex = "d4".parse().unwrap();
        let of_a_move = weight(Alternative::Move(Shift { from: on, to: on }), 5.0);
        let upgrade = Alternative::Upgrade { on, element: Element::Fire };
        assert!(weight(upgrade, 5.5) < of_a_move);
        assert!(weight(upgrade, 7.0) > of_a_move);
    }

    #[test]
    fn a_swap_is_tried_only_in_a_full_squad() {
        let round = PlayedRound { round: 1, seat: me(), fought: &Matchup::empty(&Rules::shipped()), planned: None };
        let swaps = |avatars: &str| {
            let mut game = new_table().game().clone();
            game.equip(me(), avatars);
            let alternatives = round.swaps_and_upgrades(&game);
            alternatives.iter().filter(|(alternative, _)| matches!(alternative, Alternative::Field { .. })).count()
        };
        assert_eq!(swaps("c4 tank fire, d4 tank fire, bench1 archer ice"), 0);
        assert_eq!(swaps("c4 tank fire, d4 tank fire, e4 tank fire, bench1 archer ice"), 3);
    }
}
