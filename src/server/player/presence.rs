//! A player's entry in the list of those online, for as long as their thread runs.

use std::path::PathBuf;
use std::sync::Arc;

use crate::server::Server;
use crate::server::players::{Admission, Conditions, OnlinePlayer};

/// Dropping it takes the player off the list, however their thread ends.
pub(super) struct Presence {
    pub server: Arc<Server>,
    /// It is taken when this is dropped.
    admission: Option<Admission>,
    /// The profile's folder, if it had none on arriving.
    missing_folder: Option<PathBuf>,
}

impl Presence {
    /// Puts a player on the list, or says why there is no room.
    pub fn claim(server: &Arc<Server>, player: OnlinePlayer) -> Result<Self, String> {
        let multiplayer = &server.multiplayer;
        let profile = player.profile.as_deref();
        let folder = profile.map(|profile| multiplayer.files.player_path(profile));
        let missing_folder = folder.filter(|folder| !folder.exists());
        let conditions = Conditions {
            max_players: server.options.max_players,
            holds_seat: profile.is_some_and(|profile| multiplayer.seat_held_for(profile).is_some()),
            other_profiles: missing_folder.is_some().then(|| multiplayer.files.profile_count()),
        };
        let admission = server.players.admit(player, &conditions)?;
        Ok(Self { server: Arc::clone(server), admission: Some(admission), missing_folder })
    }

    pub fn wait_for_earlier_session(&self) {
        if let Some(admission) = &self.admission {
            admission.wait_for_earlier_session();
        }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        if let Some(admission) = self.admission.take() {
            let has_made_profile = self.missing_folder.as_ref().is_some_and(|folder| folder.exists());
            if has_made_profile {
                self.server.multiplayer.files.recount_profiles();
            }
            self.server.players.leave(admission, has_made_profile);
        }
    }
}
