//! What a session does on a server: lobbies, shared games, onlookers, chat, keys and the leaderboards.

use std::time::Duration;

use ratatui::layout::Size;

use super::log::log;
use super::message::Message;
use super::multiplayer::{Client, Refusal};
use super::seating::Seating;
use super::{Launch, Session};
use crate::game::SeatId;
use crate::table::GameOptions;
use crate::ui::ScreenToOpen;
use crate::ui::chat::ChatText;
use crate::ui::online::{LINK_MINUTES, LobbyTerms, OnlineRequest, RunningGameId};

const LINKED: &str = "This key is linked. Connect again to play as that profile.";
const UNLINKED: &str = "This key is unlinked. Connect again to play as its own profile.";

fn link_code_notice(code: &str) -> ScreenToOpen {
    let text = format!(
        "{code}\nConnect with your other key, and enter it under More, Your key. It works once, for {LINK_MINUTES} \
        minutes. Whoever has it can play as you."
    );
    ScreenToOpen::Notice { title: "Your link code".into(), text }
}

impl Session {
    /// A player with a key gets a folder of their own, and a guest none.
    pub fn on_server(launch: Launch, size: Size, client: Client, save_pause: Duration) -> Self {
        let mut session = match &client.profile {
            Some(id) => {
                let profile = client.multiplayer.files.profile(id);
                Self::of_profile(launch, size, profile, save_pause, client.mailbox.clone())
            }
            None => Self::new(launch, size),
        };
        session.mailbox = Some(client.mailbox.clone());
        session.client = Some(client);
        session.update_online_status();
        session.app.host_info().has_secret_daily = session.daily_secret().is_some();
        session
    }

    /// Takes a seat in a shared game, unless that has ended meanwhile.
    pub fn join_shared_game(&mut self, id: RunningGameId, seat: SeatId) {
        let Some(client) = &self.client else { return };
        let Some(game) = client.multiplayer.game(id) else { return };
        let mailbox = client.mailbox.clone();
        client.watch(None);
        self.held_inputs.clear();
        self.leave_table();
        self.seating = Some(Seating::shared(game.subscribe(seat, mailbox), seat));
        self.app.open(ScreenToOpen::Game);
        self.sync_interface();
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

    /// Keeps the server's picture of the player's game up to date, and the game's note of whether they allow onlookers.
    pub(super) fn tell_server_of_game(&mut self) {
        let allows = self.settings().onlookers;
        let Some((client, seating)) = self.client.as_ref().zip(self.seating.as_mut()) else { return };
        let seat = seating.seat;
        if seating.view().person().is_some_and(|person| person.allows_onlookers != allows) {
            let _ = seating.change(|table| Ok(table.update_person(seat, |person| person.allows_onlookers = allows)));
        }
        if seating.is_solo() {
            let listing = seating.listing.get_or_insert_with(|| client.multiplayer.running.new_listing());
            listing.update(&seating.table);
        }
    }

    pub(super) fn carry_out_online(&mut self, request: OnlineRequest) {
        if let Err(reason) = self.try_online(request) {
            self.app.refuse(reason);
        }
        self.update_online_status();
    }

    fn try_online(&mut self, request: OnlineRequest) -> Result<(), Refusal> {
        let Some(client) = &self.client else { return Ok(()) };
        match request {
            OnlineRequest::Browse(true) => client.start_browsing(),
            OnlineRequest::Browse(false) => client.stop_browsing(),
            OnlineRequest::Create { listed } => {
                let terms = LobbyTerms { rules: self.app.rules(), options: self.game_options() };
                client.create_lobby(self.name(), listed, terms)?;
            }
            OnlineRequest::Join(code) => client.join_lobby(self.name(), &code)?,
            OnlineRequest::QuickPlay => {
                client.join_quick_game(self.name(), self.launch.rule_choice.rules_of(self.app.rules().mode))?;
            }
            OnlineRequest::Rematch => self.ask_for_rematch()?,
            OnlineRequest::SetTerms(terms) => client.set_terms(terms)?,
            OnlineRequest::Remove(name) => client.remove_from_lobby(&name)?,
            OnlineRequest::Start => client.start_game()?,
            OnlineRequest::Rejoin => self.rejoin(),
            OnlineRequest::Watch(game) => client.watch(game),
            OnlineRequest::Say(text) => self.say(text)?,
            OnlineRequest::WantPause(wants) => {
                self.change_table(|table, seat| Ok(table.update_person(seat, |person| person.wants_pause = wants)));
            }
            OnlineRequest::Leaderboard => {
                let rankings = client.multiplayer.files.rankings(client.profile.as_deref());
                self.show(rankings.map_or_else(|fault| ScreenToOpen::unshowable(&fault), ScreenToOpen::Leaderboard));
            }
            OnlineRequest::ShowLinkCode => self.app.open(link_code_notice(&client.link_code()?)),
            OnlineRequest::Link(code) => {
                client.link(&code)?;
                client.mailbox.send(Message::Dismiss(LINKED));
            }
            OnlineRequest::Unlink => {
                client.unlink()?;
                client.mailbox.send(Message::Dismiss(UNLINKED));
            }
        }
        Ok(())
    }

    fn say(&self, text: ChatText) -> Result<(), Refusal> {
        let Some(client) = &self.client else { return Ok(()) };
        client.spend_on_chat()?;
        match self.seating.as_ref().and_then(|seating| Some((seating.shared_game()?, seating.seat))) {
            Some((game, seat)) => game.say(seat, text),
            None => client.say_in_lobby(text),
        }
        Ok(())
    }

    fn ask_for_rematch(&mut self) -> Result<(), Refusal> {
        let Some(table) = self.table() else { return Ok(()) };
        let game = table.id();
        let options = GameOptions::new(table.options().difficulty, table.options().clock);
        let terms = LobbyTerms { rules: self.launch.rule_choice.rules_of(table.rules().mode), options };
        let _ = self.say(ChatText::clean("I am waiting for a rematch. The end screen leads there."));
        self.go_to_title();
        self.app.open(ScreenToOpen::Lobby);
        let Some(client) = &self.client else { return Ok(()) };
        client.start_browsing();
        client.join_rematch(self.name(), game, terms)
    }

    /// A guest plays the daily game that everybody has offline, and so cannot rehearse the server's.
    pub(super) fn daily_secret(&self) -> Option<u64> {
        let client = self.client.as_ref().filter(|client| client.profile.is_some())?;
        Some(client.multiplayer.files.daily_secret)
    }

    /// A fault's details name files. On a server they go to its log, and the player is told `on_server` instead.
    pub(super) fn without_server_paths(&self, details: String, on_server: &str) -> String {
        if self.client.is_none() {
            return details;
        }
        log(format_args!("fault {}", details.replace('\n', " ")));
        on_server.into()
    }
}
