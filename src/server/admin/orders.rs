//! Carrying out a host's orders.

use anyhow::{Context, Result, bail, ensure};

use super::{Order, OrderReply, Status, pruning};
use crate::server::players::OnlinePlayer;
use crate::server::{Server, keys};
use crate::session::message::Message;
use crate::session::multiplayer::{Accounts, ServerFiles};
use crate::table::Name;
use crate::ui::chat::{ChatLine, ChatText};
use crate::ui::styled::count;

/// All that an order can act on.
pub(super) struct Administration<'a> {
    pub files: &'a ServerFiles,
    pub accounts: &'a Accounts,
    pub running: Option<&'a Server>,
}

/// Somebody whom a host may have meant.
enum Who {
    Profile(String),
    /// All of them that have logged in under one name.
    Guests(Vec<OnlinePlayer>),
}

impl Who {
    /// What a host can type to mean them and nobody else.
    fn exact_name(&self) -> String {
        match self {
            Self::Profile(profile) => keys::fingerprint_of(profile),
            Self::Guests(guests) => guests.iter().map(|guest| guest.peer.to_string()).collect::<Vec<_>>().join(", "),
        }
    }
}

/// Nobody is picked by a guess, because a name that nobody has claimed yet may look like any other.
fn only_one(who: &str, mut candidates: Vec<Who>) -> Result<Who> {
    if candidates.len() > 1 {
        let exact_names: Vec<String> = candidates.iter().map(Who::exact_name).collect();
        bail!("several players are called {who:?}; name one of them: {}", exact_names.join(", "));
    }
    let unknown = || format!("nobody is called {who:?}; give a name or a fingerprint from `elements admin status`");
    candidates.pop().with_context(unknown)
}

impl Administration<'_> {
    pub fn carry_out(&self, order: Order) -> Result<OrderReply> {
        let line = match order {
            Order::Status => return Ok(OrderReply::Status(Status::of(self.server()?)?)),
            Order::Prune { days, removes } => return pruning::prune(self, days, removes).map(OrderReply::Lines),
            Order::Say(text) => self.say(&text)?,
            Order::Kick(who) => self.kick(&who)?,
            Order::Ban(who) => self.ban(&who)?,
            Order::Unban(who) => self.unban(&who)?,
            Order::Unrank(who) => self.unrank(&who)?,
        };
        Ok(OrderReply::Lines(vec![line]))
    }

    fn server(&self) -> Result<&Server> {
        self.running.with_context(|| format!("no server is running in {}", self.files.root.display()))
    }

    pub fn online(&self) -> Vec<OnlinePlayer> {
        self.running.map(|server| server.players.online()).unwrap_or_default()
    }

    fn connections_of(&self, profile: &str) -> Vec<OnlinePlayer> {
        self.online().into_iter().filter(|player| player.profile.as_deref() == Some(profile)).collect()
    }

    /// By a key's fingerprint, by a stored name, or by the name or address of somebody who is online.
    fn candidates(&self, who: &str) -> Result<Vec<Who>> {
        if let Some(key) = keys::parse_hash(who.trim()) {
            return Ok(vec![Who::Profile(self.accounts.profile_of(&key))]);
        }
        let name = Name::from(who.to_owned());
        let stored_names = self.files.progress.names()?;
        let mut online = self.online();
        online.retain(|player| {
            player.peer.to_string() == who.trim() || player.name(&stored_names).likeness() == name.likeness()
        });
        let mut profiles: Vec<String> = online.iter().filter_map(|player| player.profile.clone()).collect();
        profiles.extend(self.files.progress.profile_named(&name)?);
        profiles.sort();
        profiles.dedup();
        let mut candidates: Vec<Who> = profiles.into_iter().map(Who::Profile).collect();
        online.retain(|player| player.profile.is_none());
        if !online.is_empty() {
            candidates.push(Who::Guests(online));
        }
        Ok(candidates)
    }

    fn profile(&self, who: &str) -> Result<String> {
        match only_one(who, self.candidates(who)?)? {
            Who::Profile(profile) => Ok(profile),
            Who::Guests(_) => bail!("{who} is a guest and has no key; `elements admin kick` disconnects them"),
        }
    }

    fn connections(&self, who: &Who) -> Vec<OnlinePlayer> {
        match who {
            Who::Profile(profile) => self.connections_of(profile),
            Who::Guests(guests) => guests.clone(),
        }
    }

    fn say(&self, text: &str) -> Result<String> {
        let players = self.server()?.players.online();
        let text = ChatText::clean(text);
        if text.is_empty() {
            bail!("that notice has nothing that can be shown");
        }
        for player in &players {
            player.mailbox.send(Message::Chat(ChatLine { speaker: None, text: text.clone() }));
        }
        Ok(format!("Told {}: {text}", count(players.len(), "player")))
    }

    fn ban(&self, who: &str) -> Result<String> {
        let profile = self.profile(who)?;
        self.accounts.set_banned(&profile, true)?;
        dismiss(&self.connections_of(&profile), "The host has banned you.");
        Ok(format!("Banned {}.", keys::fingerprint_of(&profile)))
    }

    fn unban(&self, who: &str) -> Result<String> {
        let was_banned = self.accounts.set_banned(&self.profile(who)?, false)?;
        ensure!(was_banned, "{who} is not banned");
        Ok(format!("Unbanned {who}."))
    }

    fn unrank(&self, who: &str) -> Result<String> {
        let was_listed = self.files.progress.unrank(&self.profile(who)?)?;
        ensure!(was_listed, "{who} is on no leaderboard");
        Ok(format!("Took {who} off the leaderboards."))
    }

    fn kick(&self, who: &str) -> Result<String> {
        self.server()?;
        let mut candidates = self.candidates(who)?;
        if candidates.len() > 1 {
            candidates.retain(|candidate| !self.connections(candidate).is_empty());
        }
        let players = self.connections(&only_one(who, candidates)?);
        if players.is_empty() {
            bail!("{who} is not online");
        }
        dismiss(&players, "The host has disconnected you.");
        Ok(format!("Disconnected {}.", count(players.len(), "player")))
    }
}

fn dismiss(players: &[OnlinePlayer], reason: &'static str) {
    for player in players {
        player.mailbox.send(Message::Dismiss(reason));
    }
}
