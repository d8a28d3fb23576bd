//! Games over JSON lines. The caller holds one or more seats, and goes through the same table and checks as a person.

mod actions;
mod augments;
mod events;
mod failure;
mod open_game;
mod operation;
mod reply;
mod state;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use serde_json::{Value, json};

use crate::combat::{Engine, Setup};
use crate::game::{SEATS, SeatId};
use crate::lab::odds::Tally;
use crate::rules::{Difficulty, GameMode, Rules};
use crate::session::seeds::fresh_seed;
use crate::store::text::MIB;
use failure::Failure;
use open_game::{GameId, OpenGame, SeatNumber};
use operation::Operation;
use reply::Reply;

const LONGEST_LINE: usize = MIB;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const MOST_GAMES: usize = 256;
const MOST_RUNS: u64 = 100_000;

pub struct Api {
    rules: Arc<Rules>,
    games: BTreeMap<GameId, OpenGame>,
    last_id: GameId,
}

impl Api {
    pub fn new(rules: Arc<Rules>) -> Self {
        Self { rules, games: BTreeMap::new(), last_id: 0 }
    }

    /// Answers each line until the input ends.
    pub fn serve(&mut self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        let mut line = Vec::new();
        // One byte more than is allowed shows that a line is too long, without holding all of it.
        while input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? > 0 {
            let reply = if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                Reply::new(None, Err(Failure::new("line_too_long", "A line may have at most 1 MiB.")))
            } else {
                self.answer(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line))
            };
            output.write_all(format!("{}\n", serde_json::to_string(&reply)?).as_bytes())?;
            output.flush()?;
            line.clear();
        }
        Ok(())
    }

    fn answer(&mut self, line: &[u8]) -> Reply {
        let mut fields = match serde_json::from_slice(line) {
            Ok(Value::Object(fields)) => fields,
            Ok(_) => return Reply::new(None, Err(Failure::bad_request("A request is a JSON object."))),
            Err(error) => return Reply::new(None, Err(Failure::new("bad_json", error))),
        };
        let id = fields.remove("id").and_then(|_| reply::id_as_sent(line));
        Reply::new(id, Operation::parse(fields).and_then(|operation| self.carry_out(operation)))
    }

    fn carry_out(&mut self, operation: Operation) -> Result<Value, Failure> {
        match operation {
            Operation::New { seed, difficulty, seats, mode, twist } => {
                let rules = under_twist(self.rules_of(mode), twist.as_deref())?;
                let seed = seed.unwrap_or_else(fresh_seed);
                self.open_game(rules, seed, difficulty.unwrap_or(Difficulty::Normal), seats.unwrap_or(1))
            }
            Operation::Act { game, seat, action: Some(action), actions: None } => {
                let (game, seat) = self.find(game, seat)?;
                game.act(seat, actions::parse(action)?)?;
                Ok(game.report_to(seat))
            }
            Operation::Act { game, seat, action: None, actions: Some(list) } => {
                let (game, seat) = self.find(game, seat)?;
                game.act_all(seat, actions::parse_list(list)?)?;
                Ok(game.report_to(seat))
            }
            Operation::Act { .. } => Err(Failure::bad_request(r#""act" takes either "action" or "actions"."#)),
            Operation::State { game, seat } => {
                let (game, seat) = self.find(game, seat)?;
                Ok(game.report_to(seat))
            }
            Operation::Legal { game, seat } => {
                let (game, seat) = self.find(game, seat)?;
                Ok(game.legal_actions(seat))
            }
            Operation::Close { game: id, seat } => {
                let (game, seat) = self.find(id, seat)?;
                let reply = game.report_to(seat);
                self.games.remove(&id);
                Ok(reply)
            }
            Operation::Rules { mode, twist } => {
                let rules = under_twist(self.rules_of(mode), twist.as_deref())?;
                // Whoever names a twist wants the numbers that are in force under it.
                Ok(json!({ "rules": if twist.is_some() { &**rules } else { rules.as_written() } }))
            }
            Operation::Odds { code, runs } => self.odds(&code, runs),
        }
    }

    /// The rules that the API was started with, unless another mode is asked for. That has its shipped rules.
    fn rules_of(&self, mode: Option<GameMode>) -> Arc<Rules> {
        mode.filter(|&mode| mode != self.rules.mode).map_or_else(|| Arc::clone(&self.rules), GameMode::rules)
    }

    fn open_game(
        &mut self,
        rules: Arc<Rules>,
        seed: u64,
        difficulty: Difficulty,
        seat_count: usize,
    ) -> Result<Value, Failure> {
        if !(1..=SEATS).contains(&seat_count) {
            return Err(Failure::bad_request(format!("\"seats\" is 1 to {SEATS}.")));
        }
        if self.games.len() >= MOST_GAMES {
            return Err(Failure::new("too_many_games", format!("At most {MOST_GAMES} games can be open; close one.")));
        }
        self.last_id += 1;
        let mut game = OpenGame::new(self.last_id, rules, seed, difficulty, seat_count);
        let mut reply = game.report_to(game.seat(0)?);
        reply["seed"] = seed.into();
        self.games.insert(self.last_id, game);
        Ok(reply)
    }

    /// The game and the seat that a request names.
    fn find(&mut self, id: GameId, number: Option<SeatNumber>) -> Result<(&mut OpenGame, SeatId), Failure> {
        let game =
            self.games.get_mut(&id).ok_or_else(|| Failure::new("unknown_game", format!("No game {id} is open.")))?;
        let seat = game.seat(number.unwrap_or(0))?;
        Ok((game, seat))
    }

    fn odds(&self, code: &str, runs: u64) -> Result<Value, Failure> {
        if !(1..=MOST_RUNS).contains(&runs) {
            return Err(Failure::bad_request(format!("\"runs\" is 1 to {MOST_RUNS}.")));
        }
        let rules = self.rules_of(Some(Setup::mode_of(code)));
        let setup = Setup::read(code, Some(&rules)).map_err(|error| Failure::new("bad_code", error))?;
        Ok(Tally::of(&rules, &setup, Engine::Full, runs).to_json(&setup))
    }
}

fn under_twist(rules: Arc<Rules>, twist: Option<&str>) -> Result<Arc<Rules>, Failure> {
    let Some(word) = twist else { return Ok(rules) };
    match rules.find_twist(word) {
        Ok(twist) => Ok(Arc::clone(rules.with_twist(twist))),
        Err(_) if rules.twists.list.is_empty() => {
            Err(Failure::bad_request(r#"These rules have no twists; "mode": "augments" has."#))
        }
        Err(unknown) => Err(Failure::bad_request(unknown)),
    }
}
