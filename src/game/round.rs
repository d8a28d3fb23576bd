//! The course of a round: the fights, their price, the places of the fallen, and the next round's start.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::pairing::Opponent;
use super::piece::{Lineup, Place};
use super::{Game, Phase, SEATS, SeatId};
use crate::combat::{Group, Hex, Outcome, Setup};
use crate::rules::{Dice, Fighter, Gold, Purpose, Rules, named};

named!(Verdict, "result" { Win = "win", Loss = "loss", Draw = "draw" });

impl Verdict {
    /// How a duel went for one of its groups.
    pub fn of(winner: Option<Group>, group: Group) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == group { Self::Win } else { Self::Loss })
    }
}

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

/// What a round did to one seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundResult {
    pub round: u32,
    pub opponent: Opponent,
    pub verdict: Verdict,
    pub damage_taken: i32,
    pub enemy_stars_left: usize,
    pub income: Gold,
}

impl Game {
    /// The fight that a seat was last in, if it was in the last round, and its group there.
    pub fn fight_of(&self, seat: SeatId) -> Option<(&RoundFight, Group)> {
        self.fights.iter().find_map(|fight| Some((fight, fight.group_of(seat)?)))
    }

    /// This round's creatures, as their own side would see them.
    pub(super) fn wilds(&self) -> Lineup {
        let lairs = self.rules.wilds.rounds.get(self.round as usize - 1).into_iter().flatten();
        lairs
            .filter_map(|lair| Some((Hex::new(lair.column - 1, lair.row - 1)?, Fighter::Wild(lair.creature))))
            .collect()
    }

    /// Ends planning and decides every fight with `engine`. Nothing is paid until [`Self::settle`].
    pub fn fight(&mut self, engine: impl Fn(&Rules, &Setup) -> Outcome) {
        if self.phase != Phase::Planning {
            return;
        }
        for seat in self.seats.iter_mut().filter(|seat| seat.is_playing()) {
            let was_empty = seat.board().is_empty();
            seat.auto_fielded.clear();
            while let Some((from, hex)) = seat.next_to_field(was_empty) {
                seat.auto_fielded.extend(seat.at(from).map(|piece| (hex, piece.avatar.into())));
                seat.shift(from, Place::Board(hex));
            }
            seat.last_board = seat.lineup();
            seat.last_sale = None;
        }
        let hosts =
            self.living().filter(|&seat| !matches!(self[seat].opponent, Opponent::Player(other) if other < seat));
        let fight = |home: SeatId| {
            let away = self[home].opponent;
            let enemies = away.owner().map_or_else(|| self.wilds(), |owner| self[owner].last_board.clone());
            // Nine digits are enough for variety, and short enough to type.
            let seed =
                Dice::new(self.seed, Purpose::FightSeed, [self.round, home.index() as u32, 0]).below(1_000_000_000);
            let setup = Setup::duel(seed as u64, self[home].last_board.iter().copied(), enemies);
            RoundFight { home, away, outcome: engine(&self.rules, &setup), setup }
        };
        self.fights = hosts.map(fight).collect();
        self.phase = Phase::Combat;
    }

    /// The life that a group's owner loses for this round's outcome.
    pub fn damage_for(&self, outcome: &Outcome, group: Group) -> i32 {
        let base = self.rules.base_damage(self.round);
        match outcome.winner {
            Some(winner) if winner == group => 0,
            Some(winner) => base + self.rules.game.damage_per_star * outcome.stars_left(winner) as i32,
            None => base,
        }
    }

    /// Pays for the round's fights, places the fallen, and opens the next round if there is one.
    pub fn settle(&mut self) {
        if self.phase != Phase::Combat {
            return;
        }
        let life_before = self.seats.each_ref().map(|seat| seat.life);
        SeatId::all().for_each(|seat| self.pay(seat));
        self.place_the_eliminated(life_before);
        if self.living().next().is_some() {
            self.open_round();
        } else {
            self.phase = Phase::Over;
        }
    }

    fn pay(&mut self, id: SeatId) {
        let Some((fight, group)) = self.fight_of(id) else { return };
        let verdict = Verdict::of(fight.outcome.winner, group);
        let damage_taken = self.damage_for(&fight.outcome, group);
        let enemy_stars_left = fight.outcome.stars_left(if group == Group::A { Group::B } else { Group::A });
        let seat = &mut self.seats[id];
        if seat.opponent != Opponent::Wilds {
            seat.streak = match verdict {
                Verdict::Win => seat.streak.max(0) + 1,
                Verdict::Loss => seat.streak.min(0) - 1,
                Verdict::Draw => 0,
            };
        }
        let income = seat.income(&self.rules) + if verdict == Verdict::Win { self.rules.economy.win_gold } else { 0 };
        seat.gold += income;
        seat.life -= damage_taken;
        seat.gain_xp(&self.rules, self.rules.levels.xp_per_round);
        let (round, opponent) = (self.round, seat.opponent);
        seat.last_result = Some(RoundResult { round, opponent, verdict, damage_taken, enemy_stars_left, income });
    }

    fn place_the_eliminated(&mut self, life_before: [i32; SEATS]) {
        let standing = self.living().filter(|&seat| self[seat].life > 0).count();
        if standing == self.living().count() && standing > 1 {
            return;
        }
        let mut ranking: Vec<SeatId> = self.living().collect();
        Dice::new(self.seed, Purpose::Ranking, [self.round, 0, 0]).shuffle(&mut ranking);
        ranking.sort_by_key(|&seat| Reverse((self[seat].life, life_before[seat])));
        for (place, id) in (1..).zip(ranking).skip(if standing > 1 { standing } else { 0 }) {
            self.seats[id].placement = Some(place);
            if place > 1 {
                self.seats[id].shop.fill(None);
                std::mem::take(&mut self.seats[id].pieces).iter().for_each(|piece| self.return_tokens(&piece.tokens));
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
                self.deal(id, self[id].frozen);
            }
        }
    }
}
