//! Who is online, which games are running, and how busy the server is.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::game::Phase;
use crate::rules::GameMode;
use crate::server::players::OnlinePlayer;
use crate::server::{Server, keys};
use crate::session::bots;
use crate::table::PublicGame;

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

impl Status {
    pub(super) fn of(server: &Server) -> Result<Self> {
        let names = server.multiplayer.files.progress.names()?;
        let player = |player: OnlinePlayer| PlayerStatus {
            name: player
                .profile
                .as_ref()
                .and_then(|profile| names.get(profile).cloned())
                .unwrap_or_else(|| player.login.to_string()),
            fingerprint: player.profile.as_deref().map(keys::fingerprint_of),
            address: player.peer.to_string(),
            seconds_online: player.since.elapsed().as_secs(),
        };
        let game = |(game, onlookers): (Arc<PublicGame>, usize)| GameStatus {
            shared: game.is_shared,
            mode: game.rules.mode,
            round: game.round,
            players: game.people().map(|person| person.name.to_string()).collect(),
            onlookers,
        };
        let players: Vec<PlayerStatus> = server.players.online().into_iter().map(player).collect();
        let running = server.multiplayer.running.all().into_iter().filter(|(game, _)| game.phase != Phase::Over);
        let load = Load {
            players: players.len(),
            max_players: server.options.max_players,
            logins: server.logins.count(),
            bot_jobs_waiting: bots::jobs_waiting(),
            uptime_seconds: server.started.elapsed().as_secs(),
        };
        Ok(Self { players, games: running.map(game).collect(), load })
    }

    pub fn lines(&self) -> Vec<String> {
        let Load { players, max_players, logins, bot_jobs_waiting, uptime_seconds } = self.load;
        let uptime = humantime::format_duration(std::time::Duration::from_secs(uptime_seconds));
        let mut lines = vec![
            format!("Up for {uptime}. Logins under way: {logins}. Rounds waiting for bots: {bot_jobs_waiting}."),
            format!("Players: {players} of {max_players}"),
        ];
        lines.extend(self.players.iter().map(|player| {
            let key = player.fingerprint.as_deref().unwrap_or("guest");
            format!("  {:<16}  {key:<50}  {}  {} min", player.name, player.address, player.seconds_online / 60)
        }));
        lines.push(format!("Games: {}", self.games.len()));
        lines.extend(self.games.iter().map(|game| {
            let kind = if game.shared { "shared" } else { "solo" };
            format!(
                "  {kind:<6}  {:<8}  round {:<2}  {} watching  {}",
                game.mode,
                game.round,
                game.onlookers,
                game.players.join(", ")
            )
        }));
        lines
    }
}
