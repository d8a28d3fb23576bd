//! Games over JSON lines. The caller holds one seat, and goes through the same table and checks as a person.

mod events;
mod state;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::game::{Command, GameEvent, Phase, Rejection, SeatId};
use crate::rules::{Difficulty, Rules, UnknownName, document};
use crate::session::seeds::fresh_seed;
use crate::store::text::MIB;
use crate::table::{Clock, GameOptions, Name, Person, SeatAction, Table};

const LONGEST_LINE: usize = MIB;
const MOST_GAMES: usize = 256;

type GameId = u64;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Operation {
    New { seed: Option<u64>, difficulty: Option<Difficulty> },
    Act { game: GameId, action: Value },
    State { game: GameId },
    Legal { game: GameId },
    Close { game: GameId },
}

const OPS: [&str; 5] = ["new", "act", "state", "legal", "close"];
const ACTIONS: [&str; 10] =
    ["buy", "move", "sell", "upgrade", "reroll", "freeze", "buy_xp", "undo_sell", "arrange", "fight"];

/// A refusal, with a code that never changes.
struct Failure {
    code: &'static str,
    message: String,
}

fn failure(code: &'static str, message: impl ToString) -> Failure {
    const LONGEST_MESSAGE: usize = 300;
    Failure { code, message: message.to_string().chars().take(LONGEST_MESSAGE).collect() }
}

impl From<Rejection> for Failure {
    fn from(rejection: Rejection) -> Self {
        failure(rejection.code(), rejection)
    }
}

struct OpenGame {
    id: GameId,
    table: Table,
    seat: SeatId,
}

impl OpenGame {
    /// Does an action. A fight is played through to the next round's planning, so the caller never has to wait.
    fn act(&mut self, action: SeatAction) -> Result<Vec<GameEvent>, Rejection> {
        let mut events = self.table.act(self.seat, action)?;
        if self.table.game().phase() == Phase::Combat {
            events.extend(self.table.act(self.seat, SeatAction::Watched)?);
        }
        events.extend(self.table.let_bots_plan());
        Ok(events)
    }

    /// The reply that gives the state, after these events.
    fn describe(&self, events: &[GameEvent]) -> Value {
        json!({
            "game": self.id,
            "state": state::of(&self.table, self.seat),
            "events": events::seen_from(&self.table, self.seat, events),
        })
    }

    fn legal_actions(&self) -> Value {
        let mut actions: Vec<Value> = self.table.view(self.seat).legal().iter().map(|command| json!(command)).collect();
        if self.table.game().check_turn(self.seat).is_ok() {
            actions.extend([json!({ "type": "arrange" }), json!({ "type": "fight" })]);
        }
        json!({ "game": self.id, "actions": actions })
    }
}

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
        while input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? > 0 {
            let reply = if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                reply(None, Err(failure("line_too_long", "A line may have at most 1 MiB.")))
            } else {
                self.answer(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line))
            };
            output.write_all(format!("{reply}\n").as_bytes())?;
            output.flush()?;
            line.clear();
        }
        Ok(())
    }

    fn answer(&mut self, line: &[u8]) -> Value {
        let mut fields = match serde_json::from_slice(line) {
            Ok(Value::Object(fields)) => fields,
            Ok(_) => return reply(None, Err(failure("bad_request", "A request is a JSON object."))),
            Err(error) => return reply(None, Err(failure("bad_json", error))),
        };
        let id = fields.remove("id");
        reply(id, parse(fields).and_then(|operation| self.carry_out(operation)))
    }

    fn carry_out(&mut self, operation: Operation) -> Result<Value, Failure> {
        match operation {
            Operation::New { seed, difficulty } => {
                self.open_game(seed.unwrap_or_else(fresh_seed), difficulty.unwrap_or(Difficulty::Normal))
            }
            Operation::Act { game, action } => {
                let game = self.game(game)?;
                let events = game.act(parse_action(action)?)?;
                Ok(game.describe(&events))
            }
            Operation::State { game } => Ok(self.game(game)?.describe(&[])),
            Operation::Legal { game } => Ok(self.game(game)?.legal_actions()),
            Operation::Close { game } => {
                let reply = self.game(game)?.describe(&[]);
                self.games.remove(&game);
                Ok(reply)
            }
        }
    }

    fn open_game(&mut self, seed: u64, difficulty: Difficulty) -> Result<Value, Failure> {
        if self.games.len() >= MOST_GAMES {
            return Err(failure("too_many_games", format!("At most {MOST_GAMES} games can be open; close one.")));
        }
        let options = GameOptions { difficulty, clock: Clock::Off, daily: None };
        let mut table = Table::new(Arc::clone(&self.rules), seed, options, vec![(Name::default(), Person::new(None))]);
        table.let_bots_plan();
        self.last_id += 1;
        let game = OpenGame { id: self.last_id, table, seat: SeatId::wrapping(seed) };
        let mut reply = game.describe(&[]);
        reply["seed"] = seed.into();
        self.games.insert(game.id, game);
        Ok(reply)
    }

    fn game(&mut self, id: GameId) -> Result<&mut OpenGame, Failure> {
        self.games.get_mut(&id).ok_or_else(|| failure("unknown_game", format!("No game {id} is open.")))
    }
}

fn parse(fields: Map<String, Value>) -> Result<Operation, Failure> {
    match fields.get("op").and_then(Value::as_str) {
        Some(op) if !OPS.contains(&op) => Err(failure("unknown_op", UnknownName::among("op", op, OPS))),
        _ => document::read(fields.into()).map_err(|problems| failure("bad_request", problems)),
    }
}

fn parse_action(action: Value) -> Result<SeatAction, Failure> {
    let bare = action.as_object().is_some_and(|fields| fields.len() == 1);
    match action["type"].as_str() {
        Some(kind @ ("arrange" | "fight" | "reroll" | "freeze" | "buy_xp" | "undo_sell")) if !bare => {
            Err(failure("bad_action", format!("\"{kind}\" has no other field than \"type\".")))
        }
        Some(kind) if !ACTIONS.contains(&kind) => Err(failure("bad_action", UnknownName::among("type", kind, ACTIONS))),
        Some("arrange") => Ok(SeatAction::Arrange),
        Some("fight") => Ok(SeatAction::Ready),
        _ if !action.is_object() => Err(failure("bad_action", "An action is a JSON object.")),
        _ => {
            document::read::<Command>(action).map(SeatAction::Play).map_err(|problems| failure("bad_action", problems))
        }
    }
}

fn reply(id: Option<Value>, result: Result<Value, Failure>) -> Value {
    let mut reply = Map::from_iter([("ok".to_owned(), result.is_ok().into())]);
    reply.extend(id.map(|id| ("id".to_owned(), id)));
    match result {
        Ok(Value::Object(fields)) => reply.extend(fields),
        Ok(_) => {}
        Err(Failure { code, message }) => {
            reply.insert("error".to_owned(), json!({ "code": code, "message": message }));
        }
    }
    reply.into()
}
