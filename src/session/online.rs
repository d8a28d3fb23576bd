//! What a session does on a server: lobbies, seats in shared games, and the leaderboards.

use std::time::Duration;

use ratatui::layout::Size;

use super::log::log;
use super::message::SharedGameId;
use super::multiplayer::Client;
use super::seating::Seating;
use super::{Launch, Session};
use crate::game::SeatId;
use crate::ui::ScreenToOpen;
use crate::ui::online::OnlineRequest;

impl Session {
    /// A player with a key gets a folder of their own, and a guest none.
    pub fn on_server(launch: Launch, size: Size, client: Client, save_pause: Duration) -> Self {
        let mut session = match &client.identity {
            Some(identity) => {
                let profile = client.multiplayer.files.profile(identity);
                Self::of_profile(launch, size, profile, save_pause, client.mailbox.clone())
            }
            None => Self::new(launch, size),
        };
        session.mailbox = Some(client.mailbox.clone());
        session.client = Some(client);
        session.app.host_info().has_secret_daily = session.daily_secret().is_some();
        session
    }

    /// Takes a seat in a shared game, unless that has ended meanwhile.
    pub fn join_shared_game(&mut self, id: SharedGameId, seat: SeatId) {
        let Some(client) = &self.client else { return };
        let Some(game) = client.multiplayer.game(id) else { return };
        let mailbox = client.mailbox.clone();
        self.held_inputs.clear();
        self.leave_table();
        self.seating = Some(Seating::shared(game.subscribe(Some(seat), mailbox), seat));
        self.app.open(ScreenToOpen::Game);
        self.carry_out_all(Vec::new());
    }

    /// Goes back to the seat that a shared game holds for the player, if one does.
    pub(super) fn rejoin(&mut self) {
        if let Some((id, seat)) = self.client.as_ref().and_then(Client::held_seat) {
            self.join_shared_game(id, seat);
        }
    }

    /// Only the title screen and its dialogs show the status, so it is left alone during a game.
    pub(super) fn update_online_status(&mut self) {
        if self.seating.is_none() {
            self.app.host_info().online = self.client.as_ref().map(Client::status);
        }
    }

    pub(super) fn carry_out_online(&mut self, request: OnlineRequest) {
        let Some(client) = &self.client else { return };
        let mut result = Ok(());
        match request {
            OnlineRequest::Browse(browsing) => client.browse_lobbies(browsing),
            OnlineRequest::Create { listed } => {
                client.create_lobby(self.name(), listed, self.app.rules(), self.game_options())
            }
            OnlineRequest::Join(code) => result = client.join_lobby(self.name(), &code),
            OnlineRequest::Start => result = client.start_game(),
            OnlineRequest::Rejoin => self.rejoin(),
            OnlineRequest::Leaderboard => {
                let rankings = client.multiplayer.files.rankings(client.identity.as_deref());
                self.show(rankings.map_or_else(|fault| ScreenToOpen::unshowable(&fault), ScreenToOpen::Leaderboard));
            }
        }
        if let Err(reason) = result {
            self.app.refuse(reason);
        }
        self.update_online_status();
    }

    /// A guest plays the daily game that everybody has offline, and so cannot rehearse the server's.
    pub(super) fn daily_secret(&self) -> Option<u64> {
        let client = self.client.as_ref().filter(|client| client.identity.is_some())?;
        Some(client.multiplayer.files.daily_secret)
    }

    /// A fault's details name files. On a server they go to its log instead of the player.
    pub(super) fn without_server_paths(&self, details: String) -> String {
        if self.client.is_none() {
            return details;
        }
        log(format_args!("fault {}", details.replace('\n', " ")));
        "The server has trouble with your files. Its log has the details.".into()
    }
}
