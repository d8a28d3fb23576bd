//! Who is online, which games are running, and how busy the server is.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::game::Phase;
use crate::rules::GameMode;
use crate::server::players::OnlinePlayer;
use crate::server::{Server, keys};
use crate::session::bots;
use crate::session::multiplayer::GameOverview;

#[derive(Debug, Serialize, Deserialize)]
struct PlayerStatus {
    name: String,
    /// That of the profile. None for a guest.
    fingerprint: Option<String>,
    address: String,
    seconds_online: u64,
}

#[derive(Debug, Serialize, Deserialize)]
struct GameStatus {
    shared: bool,
    mode: GameMode,
    round: u32,
    players: Vec<String>,
    onlookers: usize,
}

#[derive(Debug, Serialize, Deserialize)]
struct Load {
    players: usize,
    max_players: usize,
    logins: usize,
    bot_jobs_waiting: usize,
    uptime_seconds: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Status {
    players: Vec<PlayerStatus>,
    games: Vec<GameStatus>,
    load: Load,
}

impl PlayerStatus {
    fn of(player: &OnlinePlayer, stored_names: &BTreeMap<String, String>) -> Self {
        Self {
            name: player.name(stored_names).to_string(),
            fingerprint: player.profile.as_deref().map(keys::fingerprint_of),
            address: player.peer.to_string(),
            seconds_online: player.since.elapsed().as_secs(),
        }
    }

    fn line(&self) -> String {
        let Self { name, fingerprint, address, seconds_online } = self;
        let key = fingerprint.as_deref().unwrap_or("guest");
        format!("  {name:<16}  {key:<50}  {address}  {} min", seconds_online / 60)
    }
}

impl GameStatus {
    fn of(overview: &GameOverview) -> Self {
        let game = &overview.public;
        Self {
            shared: game.is_shared,
            mode: game.rules.mode,
            round: game.round,
            players: game.people().map(|person| person.name.to_string()).collect(),
            onlookers: overview.onlookers,
        }
    }

    fn line(&self) -> String {
        let Self { shared, mode, round, players, onlookers } = self;
        let kind = if *shared { "shared" } else { "solo" };
        format!("  {kind:<6}  {mode:<8}  round {round:<2}  {onlookers} watching  {}", players.join(", "))
    }
}

impl Status {
    pub(super) fn of(server: &Server) -> Result<Self> {
        let names = server.multiplayer.files.progress.names()?;
        let players: Vec<PlayerStatus> =
            server.players.online().iter().map(|player| PlayerStatus::of(player, &names)).collect();
        let running = server.multiplayer.running.all();
        let games = running.iter().filter(|game| game.public.phase != Phase::Over).map(GameStatus::of).collect();
        let load = Load {
            players: players.len(),
            max_players: server.options.max_players,
            logins: server.logins.count(),
            bot_jobs_waiting: bots::jobs_waiting(),
            uptime_seconds: server.started.elapsed().as_secs(),
        };
        Ok(Self { players, games, load })
    }

    pub fn lines(&self) -> Vec<String> {
        let Load { players, max_players, logins, bot_jobs_waiting, uptime_seconds } = self.load;
        let uptime = humantime::format_duration(Duration::from_secs(uptime_seconds));
        let mut lines = vec![
            format!("Up for {uptime}. Logins under way: {logins}. Rounds waiting for bots: {bot_jobs_waiting}."),
            format!("Players: {players} of {max_players}"),
        ];
        lines.extend(self.players.iter().map(PlayerStatus::line));
        lines.push(format!("Games: {}", self.games.len()));
        lines.extend(self.games.iter().map(GameStatus::line));
        lines
    }
}
