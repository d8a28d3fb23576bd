//! Running the binary in a folder and an environment of its own.

#[cfg(unix)]
pub mod client;
#[cfg(unix)]
mod emulator;
#[cfg(unix)]
pub mod pty;
#[cfg(unix)]
pub mod server;
#[cfg(unix)]
pub mod waiting;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_elements");

/// A folder that is both `ELEMENTS_HOME` and the working directory.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The binary with none of the caller's locale, colours or files.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments).env_clear().env("ELEMENTS_HOME", self.root()).current_dir(self.root());
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> String {
        succeeds(&mut self.command(arguments))
    }

    /// Standard error, of a command that must exit with `status` and print no result.
    #[track_caller]
    pub fn fails(&self, status: i32, arguments: &[&str]) -> String {
        let Output { status: actual, stdout, stderr } = self.command(arguments).output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert_eq!((actual.code(), stdout.len()), (Some(status), 0), "{arguments:?}: {message}");
        message
    }
}

/// Standard output, of a command that must succeed with nothing on standard error.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success() && stderr.is_empty(), "{command:?}: {status}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Sends a signal by its name, such as `TERM`.
#[cfg(unix)]
#[track_caller]
fn send_signal(name: &str, process: u32) {
    succeeds(Command::new("/bin/sh").args(["-c", &format!("kill -s {name} {process}")]));
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in\n{text}");
}

/// A text as editors and shells save it: with a byte-order mark and CRLF, in UTF-8 and in both orders of UTF-16.
pub fn as_people_save(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.clone().into()]
}
