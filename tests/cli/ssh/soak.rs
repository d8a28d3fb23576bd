//! Whole shared games under seeded mischief: drops, returns, resignations, and a server that is stopped and killed.

use std::fs;
use std::thread;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use russh::keys::PrivateKey;

use crate::support::Home;
use crate::support::client::{Client, Login};
use crate::support::server::{Server, identity, json_files, new_key};
use crate::support::waiting::eventually;

const NAMES: [&str; 8] = ["ann", "bo", "cy", "di", "ed", "flo", "gus", "hal"];
const PATIENCE: Duration = Duration::from_secs(90);
/// Short games.
const RULES: &str = r#"{"base": "classic", "game": {"starting_life": 30}}"#;
const OPTIONS: [&str; 2] = ["--rules", "short.json"];

struct Person {
    name: &'static str,
    key: PrivateKey,
    client: Option<Client>,
}

impl Person {
    fn connect(&mut self, server: &Server<'_>) -> &Client {
        self.client.insert(Login::keyed(self.name, &self.key).connect(server.port))
    }

    fn screen(&self) -> String {
        self.client.as_ref().map(Client::text).unwrap_or_default()
    }

    /// Waits a while for the result. There is none if the phase ends meanwhile, since that closes the menu.
    fn resign(&self, home: &Home) {
        let (start, before) = (Instant::now(), results(home, &self.key));
        self.client.as_ref().unwrap().send("pkkkk\rj\r");
        while results(home, &self.key) == before && start.elapsed() < Duration::from_secs(5) {
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// At the end screen, or at the title with no seat to go back to.
    fn is_out(&self) -> bool {
        let screen = self.screen();
        screen.contains("STANDINGS") || screen.contains("New game") && !screen.contains("Rejoin")
    }
}

fn gather(server: &Server<'_>, people: &mut [Person]) {
    for (index, person) in people.iter_mut().enumerate() {
        let client = person.connect(server).choose("Play together");
        if index == 0 { client.send("\r") } else { client.wait_for("Join ann").send("jjj\r") }.wait_for("Open lobby");
    }
    people[0].client.as_ref().unwrap().send("\r");
    for person in people {
        person.client.as_ref().unwrap().wait_for_round(1);
    }
    assert!(eventually(|| server.tables().pop()).is_some());
}

fn count(home: &Home, query: &str, key: &PrivateKey) -> u32 {
    let database = rusqlite::Connection::open(home.path("server/progress.db")).unwrap();
    database.query_row(query, [identity(key)], |row| row.get(0)).unwrap()
}

fn results(home: &Home, key: &PrivateKey) -> u32 {
    count(home, "SELECT count(*) FROM results WHERE profile = ?", key)
}

/// Plays until everybody has as many results as `games` says. Returns the server that is running by then.
fn play<'a>(mut server: Server<'a>, people: &mut [Person], games: &[u32], dice: &mut ChaCha8Rng) -> Server<'a> {
    let home = server.home;
    let start = Instant::now();
    let mut mischief = ["drop", "TERM", "resign", "drop", "KILL", "drop"].into_iter().peekable();
    while people.iter().zip(games).any(|(person, &games)| results(home, &person.key) < games) {
        let screens = || people.iter().map(Person::screen).collect::<Vec<_>>().join("\n");
        assert!(start.elapsed() < PATIENCE, "{}\n{}", screens(), home.read("log"));
        thread::sleep(Duration::from_millis(30));
        let someone = dice.random_range(0..people.len());
        let can_resign = people[someone].screen().contains("1-5 buy");
        let is_due = dice.random_bool(0.3);
        match mischief.next_if(|&next| is_due && (next != "resign" || can_resign)) {
            Some("drop") => people[someone].client = None,
            Some("resign") => {
                people[someone].resign(home);
                continue;
            }
            Some(signal @ ("TERM" | "KILL")) => {
                server.stop(signal);
                people.iter_mut().for_each(|person| person.client = None);
                server = Server::with(home, &OPTIONS);
            }
            _ => {}
        }
        for person in people.iter_mut().filter(|person| !person.is_out()) {
            let screen = person.screen();
            match &person.client {
                None if dice.random_bool(0.3) => drop(person.connect(&server)),
                Some(client) if screen.contains("1-5 buy") => drop(client.send(" ")),
                // An Enter that comes after the fight's end picks an avatar up.
                Some(client) if screen.contains("Enter skip") || screen.contains("Enter put down") => {
                    client.send("\r");
                }
                _ => {}
            }
        }
    }
    people.iter_mut().for_each(|person| person.client = None);
    server
}

#[test]
fn each_result_is_recorded_once_and_each_replay_verifies() {
    let home = Home::new();
    home.write("short.json", RULES);
    let mut dice = ChaCha8Rng::seed_from_u64(17);
    let mut people = NAMES.map(|name| Person { name, key: new_key(), client: None });
    let mut server = Server::with(&home, &OPTIONS);
    server.settle(&people[0].key, r#"{"clock": 3600, "difficulty": "easy"}"#);
    // A file where a folder should be stops even the superuser.
    let unwritable = server.folder(&people[1].key);
    fs::write(&unwritable, "").unwrap();

    let mut games = [0; 8];
    for size in [3, 8, 5] {
        games[..size].iter_mut().for_each(|games| *games += 1);
        gather(&server, &mut people[..size]);
        server = play(server, &mut people[..size], &games, &mut dice);
        let replays = |person: &Person| json_files(server.folder(&person.key).join("replays")).len() as u32;
        assert!(eventually(|| (replays(&people[size - 1]) == games[size - 1]).then_some(())).is_some());
    }
    assert_eq!(server.tables().len(), 3, "each game waits for the one replay that could not be written");
    let saved_games = json_files(home.path("server/tables"));
    assert!(saved_games.iter().any(|game| fs::read_to_string(game).unwrap().contains("has_resigned")));

    server.stop("KILL");
    fs::remove_file(unwritable).unwrap();
    let server = Server::with(&home, &OPTIONS);
    assert!(eventually(|| server.tables().is_empty().then_some(())).is_some(), "{}", home.read("log"));
    for (person, games) in people.iter().zip(games) {
        let replays = json_files(server.folder(&person.key).join("replays"));
        let career = count(&home, "SELECT games FROM careers WHERE profile = ?", &person.key);
        assert_eq!([results(&home, &person.key), career, replays.len() as u32], [games; 3], "{}", person.name);
        for replay in replays {
            home.run(&["replay", "--verify", replay.to_str().unwrap()]);
        }
    }
}
