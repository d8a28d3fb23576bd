//! Games over JSON lines. The caller holds one seat, and goes through the same lobby and checks as a person.

mod state;

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::game::{Command, Phase, Rejection, SeatId};
use crate::rules::{Difficulty, Rules, UnknownName, document};
use crate::store::text::MIB;
use crate::table::{Clock, GameOptions, Name, Person, SeatAction, Table};

const LONGEST_LINE: usize = MIB;
const MOST_GAMES: usize = 256;

type GameId = u64;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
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

pub struct Api {
    rules: Arc<Rules>,
    games: BTreeMap<GameId, (Table, SeatId)>,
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
        reply(id, parse(fields).and_then(|request| self.carry_out(request)))
    }

    fn carry_out(&mut self, request: Request) -> Result<Value, Failure> {
        match request {
            Request::New { .. } if self.games.len() >= MOST_GAMES => {
                Err(failure("too_many_games", format!("At most {MOST_GAMES} games can be open; close one.")))
            }
            Request::New { seed, difficulty } => {
                let seed = seed.unwrap_or_else(crate::store::fresh_seed);
                let terms = GameOptions {
                    difficulty: difficulty.unwrap_or(Difficulty::Normal),
                    clock: Clock::Off,
                    daily: None,
                };
                let lobby =
                    Table::new(Arc::clone(&self.rules), seed, terms, vec![(Name::default(), Person::new(None))]);
                self.last_id += 1;
                self.games.insert(self.last_id, (lobby, SeatId::wrapping(seed)));
                let mut reply = self.carry_out(Request::State { game: self.last_id })?;
                reply["seed"] = seed.into();
                Ok(reply)
            }
            Request::Act { game, action } => {
                let (lobby, seat) = self.game(game)?;
                lobby.act(*seat, parse_action(action)?)?;
                if lobby.game().phase() == Phase::Combat {
                    lobby.act(*seat, SeatAction::Watched)?;
                }
                self.carry_out(Request::State { game })
            }
            Request::State { game } => {
                self.game(game).map(|(lobby, seat)| json!({ "game": game, "state": state::of(lobby, *seat) }))
            }
            Request::Legal { game } => {
                let (lobby, seat) = self.game(game)?;
                let others = ["arrange", "fight"].into_iter().filter(|_| lobby.game().check_turn(*seat).is_ok());
                let commands = lobby.view(*seat).legal().into_iter().map(|command| json!(command));
                Ok(
                    json!({ "game": game, "actions": commands.chain(others.map(|kind| json!({ "type": kind }))).collect::<Value>() }),
                )
            }
            Request::Close { game } => {
                let last = self.carry_out(Request::State { game })?;
                self.games.remove(&game);
                Ok(last)
            }
        }
    }

    fn game(&mut self, id: GameId) -> Result<&mut (Table, SeatId), Failure> {
        self.games.get_mut(&id).ok_or_else(|| failure("unknown_game", format!("No game {id} is open.")))
    }
}

fn parse(fields: Map<String, Value>) -> Result<Request, Failure> {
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
    if let Value::Object(fields) =
        result.unwrap_or_else(|Failure { code, message }| json!({ "error": { "code": code, "message": message } }))
    {
        reply.extend(fields);
    }
    reply.into()
}
