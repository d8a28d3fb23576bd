//! What a session does on a server: lobbies, seats in shared games, and the leaderboards.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

use super::{Launch, Session};
use crate::lab::leaderboard::Leaderboard;
use crate::session::hall::Visit;
use crate::session::keeper::Chore;
use crate::store::log;
use crate::ui::Opening;
use crate::ui::lounge::Errand;

impl Session {
    /// A keyed player gets their own folder, and a guest none.
    pub fn visiting(launch: Launch, size: Size, visit: Visit, save_pause: Duration) -> Self {
        let mut session = match &visit.identity {
            Some(identity) => {
                Self::stored(launch, size, visit.hall.records.folder(identity), save_pause, visit.events.clone())
            }
            None => Self::new(launch, size),
        };
        (session.events, session.visit) = (Some(visit.events.clone()), Some(visit));
        session
    }

    /// Catches up with whatever others have changed.
    pub fn refresh(&mut self) {
        self.look_round();
        self.serve(Vec::new());
    }

    pub(super) fn look_round(&mut self) {
        if self.seating.is_none() {
            self.app.home().lounge = self.visit.as_ref().map(Visit::lounge);
        }
    }

    pub(super) fn rejoin(&mut self) {
        if let Some((room, seat)) = self.visit.as_ref().and_then(Visit::seat) {
            self.sit_with_others(room, seat);
        }
    }

    pub(super) fn run_errand(&mut self, errand: Errand) {
        let Some(visit) = &self.visit else { return };
        let mut result = Ok(());
        match errand {
            Errand::Browse(browsing) => visit.browse(browsing),
            Errand::Create { listed } => visit.create(self.name(), listed, self.terms()),
            Errand::Join(code) => result = visit.join(self.name(), &code),
            Errand::Start => result = visit.start(),
            Errand::Rejoin => self.rejoin(),
            Errand::Leaderboard => {
                self.show(Opening::Leaderboard(visit.hall.records.rankings(visit.identity.as_deref())))
            }
        }
        result.unwrap_or_else(|reason| self.app.refuse(reason));
        self.look_round();
    }

    /// Changes the server's leaderboards for this player, unless they are a guest or there is no server.
    pub(super) fn rank(&self, change: impl FnOnce(&mut Leaderboard, &str) + Send + 'static) {
        if let Some((records, identity)) =
            self.visit.as_ref().and_then(|visit| Some((Arc::clone(&visit.hall.records), visit.identity.clone()?)))
        {
            self.ask(|| Chore::Other(Box::new(move || records.update(|board| change(board, &identity)))));
        }
    }

    /// A fault's details name files. On a server they go to its log instead of the player.
    pub(super) fn discreet(&self, details: String) -> String {
        if self.visit.is_none() {
            return details;
        }
        log(format_args!("fault {}", details.replace('\n', " ")));
        "The server has trouble with your files. Its log has the details.".into()
    }
}
