//! A session's files. Nothing that is wrong with them stops play: the player is told, and they are left alone.

use std::fs::File;
use std::sync::mpsc::Sender;
use std::time::Duration;

use ratatui::layout::Size;

use super::{Launch, Session};
use crate::session::keeper::{Chore, Keeper};
use crate::store::folder::Folder;
use crate::store::saves::Found;
use crate::terminal::event_loop::Event;
use crate::ui::Opening;

pub(super) struct Files {
    folder: Folder,
    pub keeper: Keeper,
    /// Whether the save is this session's to write.
    pub owns_save: bool,
    /// A warning that no successful write can end.
    standing_warning: Option<&'static str>,
    _lock: Option<File>,
}

impl Session {
    /// A session on a player's folder, whose saves are at least `save_pause` apart.
    pub fn stored(launch: Launch, size: Size, folder: Folder, save_pause: Duration, events: Sender<Event>) -> Self {
        let settings = folder.load_settings();
        let mut session = Self::with_settings(launch, size, settings.as_ref().cloned().unwrap_or_default());
        if let Err(fault) = settings {
            let text = format!("{fault:#}\nThe defaults apply until it is mended. The file is left as it is.");
            session.notices.push(Opening::Notice { title: "The settings have a mistake".into(), text });
        }
        let keeper = Keeper::start(folder.clone(), session.settings().clone(), save_pause, events.clone());
        session.files = Some(Files { folder, keeper, owns_save: false, standing_warning: None, _lock: None });
        session.events = Some(events);
        session
    }

    /// Takes charge of the folder's save, unless another copy has, and loads it.
    pub(super) fn claim_save(&mut self) {
        let Some(files) = &mut self.files else { return };
        let lock = files.folder.lock();
        let Found { table: lobby, notice, untouchable } =
            if matches!(lock, Ok(None)) { Found::default() } else { files.folder.find_save() };
        self.notices.extend(notice.map(|text| Opening::Notice { title: "The save cannot be used".into(), text }));
        files.standing_warning = match &lock {
            Ok(None) => Some("Not saved: another copy of Elements is running on this folder."),
            _ if untouchable => Some("Not saved: the existing save cannot be used, and is left untouched."),
            // In a folder that cannot be written, each save fails and says so by itself.
            Ok(Some(_)) | Err(_) => None,
        };
        (files.owns_save, files._lock) = (files.standing_warning.is_none(), lock.ok().flatten());
        self.stored_changed(None);
        self.set_unfinished(lobby);
    }

    /// The keeper's news: a fault in writing, or the end of one.
    pub fn stored_changed(&mut self, fault: Option<String>) {
        let standing = self.files.as_ref().and_then(|files| files.standing_warning).map(String::from);
        self.app.home().warning = fault.map(|fault| self.discreet(fault)).or(standing);
    }

    pub(super) fn ask(&self, chore: impl FnOnce() -> Chore) {
        if let Some(files) = &self.files {
            files.keeper.ask(chore());
        }
    }
}
