//! The course of a round: the fights, their gold and damage, the places of the eliminated, and the next round's start.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::event::{EventKind, GameEvent};
use super::pairing::Opponent;
use super::piece::{Piece, Place};
use super::result::{RoundResult, Verdict};
use super::{Game, Phase, SEATS, SeatId};
use crate::combat::{Group, Outcome, Setup};
use crate::rules::augments::Perk;
use crate::rules::schema::Boss;
use crate::rules::{Dice, Gold, Purpose, Rules};

/// A seat's gold stops here, so that the audit accepts its save. Only extreme perks can pay this much.
const MOST_GOLD: Gold = 5_000_000;

/// One fight of a round. `home` is group a.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RoundFight {
    pub home: SeatId,
    pub away: Opponent,
    pub setup: Setup,
    pub outcome: Outcome,
}

impl Opponent {
    /// The group that `seat` commands in the fight between `home` and this opponent, if it is in it.
    pub fn group_of(self, home: SeatId, seat: SeatId) -> Option<Group> {
        if seat == home { Some(Group::A) } else { (self == Self::Player(seat)).then_some(Group::B) }
    }
}

impl RoundFight {
    pub fn group_of(&self, seat: SeatId) -> Option<Group> {
        self.away.group_of(self.home, seat)
    }
}

impl Game {
    /// The fight that a seat was last in, if it was in the last round, and its group there.
    pub fn fight_of(&self, seat: SeatId) -> Option<(&RoundFight, Group)> {
        self.fights.iter().find_map(|fight| Some((fight, fight.group_of(seat)?)))
    }

    /// Ends planning and decides every fight with `engine`. No gold or damage is dealt out until [`Self::settle`].
    pub fn fight(&mut self, engine: impl Fn(&Rules, &Setup) -> Outcome) -> Vec<GameEvent> {
        let mut events = Vec::new();
        if self.phase != Phase::Planning {
            return events;
        }
        for id in SeatId::all() {
            if self[id].is_playing() {
                self.choose_by_default(id, &mut events);
                self.fill_squad(id, &mut events);
                self.seats[id].show_board();
                self.seats[id].last_sale = None;
            }
        }
        // Of two players who meet, the one in the lower seat is at home.
        let is_at_home = |&seat: &SeatId| !matches!(self[seat].opponent, Opponent::Player(other) if other < seat);
        let fight_at = |home: SeatId| {
            let setup = self.setup_at(home);
            RoundFight { home, away: self[home].opponent, outcome: engine(&self.rules, &setup), setup }
        };
        self.fights = self.living().filter(is_at_home).map(fight_at).collect();
        self.phase = Phase::Combat;
        events
    }

    /// Moves bench avatars into the free places of a squad.
    fn fill_squad(&mut self, id: SeatId, events: &mut Vec<GameEvent>) {
        self.seats[id].auto_fielded.clear();
        let may_unlock = self[id].board().is_empty();
        if self[id].next_to_field(&self.rules, may_unlock).is_none() {
            return;
        }
        let before = self.milestones(id);
        let seat = &mut self.seats[id];
        while let Some((from, hex)) = seat.next_to_field(&self.rules, may_unlock)
            && let Some(&Piece { avatar, .. }) = seat.at(from)
        {
            let at = Place::Board(hex);
            seat.move_piece(from, at);
            seat.auto_fielded.push((hex, avatar.into()));
            events.push(GameEvent { seat: id, kind: EventKind::AutoFielded { at, avatar } });
        }
        events.extend(self.gains_since(before));
    }

    fn setup_at(&self, home: SeatId) -> Setup {
        let (enemies, enemy_augments) = match self[home].opponent.owner() {
            Some(owner) => (self[owner].last_board.clone(), self[owner].augments.as_slice()),
            None => (self.wilds(), [].as_slice()),
        };
        let mut dice = Dice::new(self.seed, Purpose::FightSeed, [self.round, home.index() as u32, 0]);
        // Nine digits are enough for variety, and short enough to type.
        let seed = dice.below(1_000_000_000) as u64;
        Setup::duel(seed, self[home].last_board.iter().copied(), enemies)
            .in_game(&self.rules, [&self[home].augments, enemy_augments])
    }

    /// The life that a group's owner loses for this round's outcome, before its perks.
    pub fn damage_for(&self, outcome: &Outcome, group: Group) -> i32 {
        let base = self.rules.base_damage(self.round);
        match outcome.winner {
            Some(winner) if winner == group => 0,
            Some(winner) => base + self.rules.game.damage_per_star * outcome.stars_left(winner) as i32,
            None => base,
        }
    }

    /// Deals out the gold, XP and damage of the round's fights, places the eliminated, and opens the next round if there is one.
    pub fn settle(&mut self) -> Vec<GameEvent> {
        if self.phase != Phase::Combat {
            return Vec::new();
        }
        let life_before = self.seats.each_ref().map(|seat| seat.life);
        let level_before = self.seats.each_ref().map(|seat| seat.level);
        let results = SeatId::each(|seat| self.settle_seat(seat));
        self.place_the_eliminated(life_before);

        let mut events = Vec::with_capacity(2 * SEATS);
        for id in SeatId::all() {
            let Some(result) = results[id] else { continue };
            let kinds = self.events_of_result(id, result, level_before[id]);
            events.extend(kinds.into_iter().flatten().map(|kind| GameEvent { seat: id, kind }));
        }
        if self.living().next().is_some() {
            self.open_round();
        } else {
            self.phase = Phase::Over;
        }
        events
    }

    /// The end of a seat's round, then any boss's reward, and then its place or its new level.
    fn events_of_result(&self, id: SeatId, result: RoundResult, level_before: usize) -> [Option<EventKind>; 3] {
        let seat = &self[id];
        let beaten = self.boss_beaten(result.opponent, result.verdict);
        let reward = beaten.map(|boss| EventKind::BossBeaten { gold: boss.reward_gold, xp: boss.reward_xp });
        let consequence = match seat.placement {
            Some(placement) if seat.life <= 0 => Some(EventKind::Eliminated { placement }),
            Some(_) => Some(EventKind::Won),
            None => (seat.level > level_before).then_some(EventKind::LevelReached(seat.level)),
        };
        [Some(EventKind::RoundEnded(result)), reward, consequence]
    }

    /// Gives a seat the gold, XP and damage of its fight, if it had one.
    fn settle_seat(&mut self, id: SeatId) -> Option<RoundResult> {
        let (fight, group) = self.fight_of(id)?;
        let verdict = Verdict::of(fight.outcome.winner, group);
        let damage_taken = self[id].life_lost_to(self.damage_for(&fight.outcome, group));
        let enemy_stars_left = fight.outcome.stars_left(if group == Group::A { Group::B } else { Group::A });
        let beaten = self.boss_beaten(self[id].opponent, verdict);
        let reward_gold = beaten.map_or(0, |boss| boss.reward_gold);
        let reward_xp = beaten.map_or(0, |boss| boss.reward_xp);
        let seat = &mut self.seats[id];
        let income = seat.income_after(&self.rules, verdict) + reward_gold;
        seat.streak = seat.streak_after(verdict);
        seat.gold = (seat.gold + income).min(MOST_GOLD);
        seat.life -= damage_taken;
        seat.gain_xp(&self.rules, seat.xp_per_round(&self.rules) + reward_xp);
        let opponent = seat.opponent;
        seat.last_result =
            Some(RoundResult { round: self.round, opponent, verdict, damage_taken, enemy_stars_left, income });
        seat.last_result
    }

    fn boss_beaten(&self, opponent: Opponent, verdict: Verdict) -> Option<&Boss> {
        if opponent == Opponent::Wilds && verdict == Verdict::Win { self.boss_of(self.round) } else { None }
    }

    /// Places the seats that have no life left, and the winner if only one has. Ties go by the life that they had
    /// before the round, and then by dice.
    fn place_the_eliminated(&mut self, life_before: [i32; SEATS]) {
        let survivors = self.living().filter(|&seat| self[seat].life > 0).count();
        let playing_on = if survivors > 1 { survivors } else { 0 };
        if playing_on == self.living().count() {
            return;
        }
        let mut ranking: Vec<SeatId> = self.living().collect();
        Dice::new(self.seed, Purpose::Ranking, [self.round, 0, 0]).shuffle(&mut ranking);
        ranking.sort_by_key(|&seat| Reverse((self[seat].life, life_before[seat])));
        for (placement, id) in (1..).zip(ranking).skip(playing_on) {
            self.seats[id].placement = Some(placement);
            if placement > 1 {
                self.seats[id].shop.fill(None);
                for piece in self.seats[id].pieces.take() {
                    self.return_tokens(&piece.tokens);
                }
            }
        }
    }

    pub(super) fn open_round(&mut self) {
        self.round += 1;
        self.phase = Phase::Planning;
        self.draw_pairings();
        for id in SeatId::all() {
            if self[id].is_playing() {
                self.seats[id].deals = 0;
                self.seats[id].free_rerolls = self[id].perks.get(Perk::FreeRerolls).max(0);
                if self[id].frozen {
                    self.refill_shop(id);
                } else {
                    self.deal_new_shop(id);
                }
                self.offer_augments(id);
            }
        }
    }
}
