//! A server on a free port of the loopback address, with its log and its files.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};

use russh::keys::{Algorithm, HashAlg, PrivateKey};
use serde_json::Value;

use super::waiting::eventually;
use super::{BINARY, Home, send_signal};

pub fn new_key() -> PrivateKey {
    PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap()
}

/// The name of a key's folder.
pub fn identity(key: &PrivateKey) -> String {
    key.fingerprint(HashAlg::Sha256).as_bytes().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The JSON files in a folder, without any that is still being written.
pub fn json_files(folder: PathBuf) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect()
}

pub struct Server<'a> {
    pub home: &'a Home,
    pub port: u16,
    /// What it printed on starting.
    pub greeting: String,
    child: Child,
}

impl<'a> Server<'a> {
    pub fn start(home: &'a Home) -> Self {
        Self::with(home, &[])
    }

    pub fn with(home: &'a Home, options: &[&str]) -> Self {
        Self::through(home, Command::new(BINARY), options)
    }

    /// `command` ends in the binary. The server's own variables ask for no colour and ASCII, which no client may get.
    pub fn through(home: &'a Home, mut command: Command, options: &[&str]) -> Self {
        command.args(["serve", "--listen", "127.0.0.1:0"]).args(options).current_dir(home.root());
        command.env_clear().env("ELEMENTS_HOME", home.root()).envs([("NO_COLOR", "1"), ("LANG", "C")]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(File::create(home.path("log")).unwrap());
        let mut child = command.spawn().unwrap();
        let lines: Vec<String> = BufReader::new(child.stdout.take().unwrap()).lines().take(3).flatten().collect();
        let port = lines.first().and_then(|line| line.rsplit(':').next()?.parse().ok());
        let server = Self { home, port: port.unwrap_or(0), greeting: lines.join("\n"), child };
        assert!(port.is_some(), "the server did not start: {}", home.read("log"));
        server
    }

    pub fn folder(&self, key: &PrivateKey) -> PathBuf {
        self.home.path("server/players").join(identity(key))
    }

    /// Writes a key's settings before it first connects.
    pub fn settle(&self, key: &PrivateKey, settings: &str) {
        fs::create_dir_all(self.folder(key)).unwrap();
        fs::write(self.folder(key).join("settings.json"), settings).unwrap();
    }

    /// A new key, whose solo games have no clock and whose shared games have the usual one.
    pub fn patient_key(&self) -> PrivateKey {
        let key = new_key();
        self.settle(&key, r#"{"clock": "off"}"#);
        key
    }

    pub fn tables(&self) -> Vec<PathBuf> {
        json_files(self.home.path("server/tables"))
    }

    /// Waits until a saved game is planning this round.
    #[track_caller]
    pub fn wait_for_save(&self, file: PathBuf, round: u32) {
        let saved = || serde_json::from_slice::<Value>(&fs::read(&file).ok()?).ok();
        let is_due = |save: &Value| save["game"]["round"] == round && save["game"]["phase"] == "planning";
        assert!(eventually(|| saved().filter(is_due)).is_some(), "round {round} never reached {}", file.display());
    }

    /// Waits for a line of the log that has all of these parts.
    #[track_caller]
    pub fn logs(&self, parts: &[&str]) {
        let found = || self.home.read("log").lines().any(|line| parts.iter().all(|part| line.contains(part)));
        assert!(eventually(|| found().then_some(())).is_some(), "no {parts:?} in\n{}", self.home.read("log"));
    }

    /// The niceness of each of its threads.
    #[cfg(target_os = "linux")]
    pub fn nicenesses(&self) -> std::collections::BTreeSet<i32> {
        const FIELDS_BEFORE_NICENESS: usize = 16;
        let niceness_of = |thread: fs::DirEntry| {
            let status = fs::read_to_string(thread.path().join("stat")).ok()?;
            let (_name, fields) = status.rsplit_once(')')?;
            fields.split_whitespace().nth(FIELDS_BEFORE_NICENESS)?.parse().ok()
        };
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        threads.flatten().filter_map(niceness_of).collect()
    }

    /// Sends a signal by its name, such as `TERM`.
    #[track_caller]
    pub fn signal(&self, signal: &str) {
        send_signal(signal, self.child.id());
    }

    /// Sends a signal, and waits for the end.
    #[track_caller]
    pub fn stop(mut self, signal: &str) -> ExitStatus {
        self.signal(signal);
        eventually(|| self.child.try_wait().unwrap()).expect("the server should have ended")
    }
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
