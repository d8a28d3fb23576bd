//! A session's files. Nothing that is wrong with them stops play: the player is told, and they are left alone.

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

use super::message::Mailbox;
use super::storage::{Profile, Storage, StorageTask};
use super::{Launch, Session};
use crate::lab::progress::Achievement;
use crate::store::folder::Folder;
use crate::store::progress::OWN_PROFILE;
use crate::store::saves::FoundSave;
use crate::ui::ScreenToOpen;
use crate::ui::keymap::Keymap;

pub(super) struct Files {
    profile: Profile,
    pub storage: Storage,
    owns_save: bool,
    /// A warning that no successful write can end.
    lasting_warning: Option<&'static str>,
    _lock: Option<File>,
}

impl Session {
    /// A session on a player's folder, whose saves are at least `save_pause` apart.
    pub fn stored(launch: Launch, size: Size, folder: Folder, save_pause: Duration, mailbox: Mailbox) -> Self {
        let profile = Profile { progress: Arc::new(folder.progress_file()), folder, id: OWN_PROFILE.into() };
        Self::of_profile(launch, size, profile, save_pause, mailbox)
    }

    pub(super) fn of_profile(
        launch: Launch,
        size: Size,
        profile: Profile,
        save_pause: Duration,
        mailbox: Mailbox,
    ) -> Self {
        let settings = profile.folder.load_settings();
        let mut session = Self::with_settings(launch, size, settings.as_ref().cloned().unwrap_or_default());
        if let Err(fault) = settings {
            let text = format!("{fault:#}\nThe defaults apply until it is mended. The file is left as it is.");
            session.note_fault("The settings have a mistake", text);
        }
        session.note_refused_keys();
        let (progress, trouble) = profile.progress.load_or_repair(&profile.id);
        session.app.host_info().progress = progress;
        if let Some(text) = trouble {
            session.note_fault("Your progress could not be read", text);
        }
        let storage = Storage::start(profile.clone(), session.settings().clone(), save_pause, mailbox.clone());
        session.files = Some(Files { profile, storage, owns_save: false, lasting_warning: None, _lock: None });
        session.mailbox = Some(mailbox);
        session
    }

    /// The player is told as soon as a screen is up.
    fn note_fault(&mut self, title: &str, text: String) {
        self.notices.push(ScreenToOpen::Fault { title: title.into(), text });
    }

    fn note_refused_keys(&mut self) {
        let refusals = Keymap::refusals(&self.settings().keys);
        if !refusals.is_empty() {
            let text = format!("{}\nYour other settings apply.", refusals.join("\n"));
            self.note_fault("A key in the settings is refused", text);
        }
    }

    /// Takes charge of the folder's save, unless another copy has, and loads it.
    pub(super) fn claim_save(&mut self) {
        let Some(files) = &mut self.files else { return };
        // A server needs no lock, since it allows one session for each profile. Taking one would also make the folder.
        let lock = self.client.is_none().then(|| files.profile.folder.lock());
        // A lock that fails is ignored: in a folder that cannot be written, each save fails and says so by itself.
        let is_in_use = matches!(lock, Some(Ok(None)));
        files._lock = lock.and_then(Result::ok).flatten();
        let found = if is_in_use { FoundSave::default() } else { files.profile.folder.find_save() };
        files.lasting_warning = if is_in_use {
            Some("Not saved: another copy of Elements is running on this folder.")
        } else if found.untouchable {
            Some("Not saved: the existing save cannot be used, and is left untouched.")
        } else {
            None
        };
        files.owns_save = files.lasting_warning.is_none();
        if let Some(text) = found.notice {
            self.note_fault("The save cannot be used", text);
        }
        self.set_storage_fault(None);
        self.set_unfinished(found.table.map(Arc::new));
    }

    /// Whether the save is this session's to write.
    pub(super) fn owns_save(&self) -> bool {
        self.files.as_ref().is_some_and(|files| files.owns_save)
    }

    /// Shows a fault in writing the player's files, or with none stops showing it.
    pub(super) fn set_storage_fault(&mut self, fault: Option<String>) {
        let on_server = "Not saved: the server cannot write your files. Its log has the details.";
        let warning = fault.map(|fault| self.without_server_paths(fault, on_server));
        self.set_warning(warning);
    }

    /// With none, any lasting warning shows again.
    pub(super) fn set_warning(&mut self, warning: Option<String>) {
        let lasting = self.files.as_ref().and_then(|files| files.lasting_warning).map(String::from);
        self.app.host_info().warning = warning.or(lasting);
    }

    pub(super) fn record(&mut self, achievement: Achievement) {
        self.app.host_info().progress.add(&achievement);
        self.send_to_storage(StorageTask::Record(achievement));
    }

    /// Takes in a result that a shared game has recorded.
    pub(super) fn reload_progress(&mut self) {
        let stored = self.files.as_ref().and_then(|files| files.profile.progress.load(&files.profile.id).ok());
        if let Some(progress) = stored {
            self.app.host_info().progress = progress;
        }
    }

    /// Does nothing in a session without files.
    pub(super) fn send_to_storage(&self, task: StorageTask) {
        if let Some(files) = &self.files {
            files.storage.send(task);
        }
    }
}
