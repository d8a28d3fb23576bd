//! Carrying out a host's orders.

use anyhow::{Context, Result, bail, ensure};

use super::{Order, Reply, Status, pruning};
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

/// Whom a host has named.
enum Who {
    Profile(String),
    /// All of them that have logged in under one name.
    Guests(Vec<OnlinePlayer>),
}

impl Administration<'_> {
    pub fn carry_out(&self, order: Order) -> Result<Reply> {
        let line = match order {
            Order::Status => return Ok(Reply::Status(Status::of(self.server()?)?)),
            Order::Prune { days, removes } => return pruning::prune(self, days, removes).map(Reply::Lines),
            Order::Say(text) => self.say(&text)?,
            Order::Kick(who) => self.kick(&who)?,
            Order::Ban(who) => self.ban(&who)?,
            Order::Unban(who) => self.unban(&who)?,
            Order::Unrank(who) => self.unrank(&who)?,
        };
        Ok(Reply::Lines(vec![line]))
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

    /// By a key's fingerprint, else by the name that others see, else by the login of somebody who is online.
    fn find(&self, who: &str) -> Result<Who> {
        if let Some(key) = keys::parse_hash(who.trim()) {
            return Ok(Who::Profile(self.accounts.profile_of(&key)));
        }
        let name = Name::from(who.to_owned());
        if let Some(profile) = self.files.progress.profile_named(&name)? {
            return Ok(Who::Profile(profile));
        }
        let named: Vec<OnlinePlayer> =
            self.online().into_iter().filter(|player| player.login.likeness() == name.likeness()).collect();
        match &named[..] {
            [] => bail!("nobody is called {who:?}; give a name or a fingerprint from `elements admin status`"),
            [OnlinePlayer { profile: Some(profile), .. }] => Ok(Who::Profile(profile.clone())),
            _ if named.iter().all(|player| player.profile.is_none()) => Ok(Who::Guests(named)),
            _ => bail!("several players are called {who:?}; give a fingerprint from `elements admin status`"),
        }
    }

    fn profile(&self, who: &str) -> Result<String> {
        match self.find(who)? {
            Who::Profile(profile) => Ok(profile),
            Who::Guests(_) => bail!("{who} is a guest and has no key; `elements admin kick` disconnects them"),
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
        let players = match self.find(who)? {
            Who::Profile(profile) => self.connections_of(&profile),
            Who::Guests(guests) => guests,
        };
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
