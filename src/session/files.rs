//! A session's files. Nothing that is wrong with them stops play: the player is told, and they are left alone.

use std::fs::File;
use std::time::Duration;

use ratatui::layout::Size;

use super::message::Mailbox;
use super::storage::{Storage, StorageTask};
use super::{Launch, Session};
use crate::store::folder::Folder;
use crate::store::saves::Found;
use crate::ui::ScreenToOpen;
use crate::ui::keymap::Keymap;

pub(super) struct Files {
    folder: Folder,
    pub storage: Storage,
    /// Whether the save is this session's to write.
    pub owns_save: bool,
    /// A warning that no successful write can end.
    lasting_warning: Option<&'static str>,
    _lock: Option<File>,
}

impl Session {
    /// A session on a player's folder, whose saves are at least `save_pause` apart.
    pub fn stored(launch: Launch, size: Size, folder: Folder, save_pause: Duration, mailbox: Mailbox) -> Self {
        let settings = folder.load_settings();
        let mut session = Self::with_settings(launch, size, settings.as_ref().cloned().unwrap_or_default());
        if let Err(fault) = settings {
            let text = format!("{fault:#}\nThe defaults apply until it is mended. The file is left as it is.");
            session.notices.push(ScreenToOpen::Notice { title: "The settings have a mistake".into(), text });
        }
        let refusals = Keymap::refusals(&session.settings().keys);
        if !refusals.is_empty() {
            let text = format!("{}\nYour other settings apply.", refusals.join("\n"));
            session.notices.push(ScreenToOpen::Notice { title: "A key in the settings is refused".into(), text });
        }
        let storage = Storage::start(folder.clone(), session.settings().clone(), save_pause, mailbox.clone());
        session.files = Some(Files { folder, storage, owns_save: false, lasting_warning: None, _lock: None });
        session.mailbox = Some(mailbox);
        session
    }

    /// Takes charge of the folder's save, unless another copy has, and loads it.
    pub(super) fn claim_save(&mut self) {
        let Some(files) = &mut self.files else { return };
        let lock = files.folder.lock();
        let Found { table, notice, untouchable } =
            if matches!(lock, Ok(None)) { Found::default() } else { files.folder.find_save() };
        self.notices.extend(notice.map(|text| ScreenToOpen::Notice { title: "The save cannot be used".into(), text }));
        files.lasting_warning = match &lock {
            Ok(None) => Some("Not saved: another copy of Elements is running on this folder."),
            _ if untouchable => Some("Not saved: the existing save cannot be used, and is left untouched."),
            // In a folder that cannot be written, each save fails and says so by itself.
            Ok(Some(_)) | Err(_) => None,
        };
        files.owns_save = files.lasting_warning.is_none();
        files._lock = lock.ok().flatten();
        self.set_storage_fault(None);
        self.set_unfinished(table);
    }

    /// Shows a fault in writing the player's files, or with none stops showing it.
    pub fn set_storage_fault(&mut self, fault: Option<String>) {
        let lasting = self.files.as_ref().and_then(|files| files.lasting_warning).map(String::from);
        self.app.host_info().warning = fault.map(|fault| self.without_server_paths(fault)).or(lasting);
    }

    /// Does nothing in a session without files.
    pub(super) fn send_to_storage(&self, task: StorageTask) {
        if let Some(files) = &self.files {
            files.storage.send(task);
        }
    }
}
