//! The binary in a pseudo-terminal, watched through a terminal emulator.

use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};

use super::emulator::Emulator;
use super::waiting::eventually;
use super::{BINARY, Home, send_signal};

/// The test's side of a pseudo-terminal. Dropping it hangs up.
struct Line {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    line: Option<Line>,
    emulator: Emulator,
    reader: JoinHandle<()>,
    hanging_up: Arc<AtomicBool>,
    first_modes: String,
}

impl Terminal {
    pub fn open(home: &Home, arguments: &[&str]) -> Self {
        Self::spawn(home, &[&[BINARY], arguments].concat())
    }

    /// Runs a line of shell, in which `"$0"` is the binary.
    pub fn shell(home: &Home, line: &str) -> Self {
        Self::spawn(home, &["/bin/sh", "-c", line, BINARY])
    }

    /// Round 1 of a game without a clock, ready for keys.
    pub fn new_game(home: &Home) -> Self {
        let mut terminal = Self::open(home, &["play", "--seed", "7", "--clock", "off"]);
        terminal.wait_for("? help");
        terminal
    }

    /// The saved game, ready for keys.
    pub fn resume(home: &Home) -> Self {
        let mut terminal = Self::open(home, &["play", "--continue"]);
        terminal.wait_for("? help");
        terminal
    }

    fn spawn(home: &Home, words: &[&str]) -> Self {
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let first_modes = modes(pair.master.as_ref());
        let child = pair.slave.spawn_command(command_in(home, words)).unwrap();
        let emulator = Emulator::default();
        let hanging_up = Arc::new(AtomicBool::new(false));
        let output = pair.master.try_clone_reader().unwrap();
        let reader = start_reader(output, emulator.clone(), Arc::clone(&hanging_up));
        let line = Line { keyboard: pair.master.take_writer().unwrap(), master: pair.master };
        Self { child, line: Some(line), emulator, reader, hanging_up, first_modes }
    }

    fn master(&self) -> &dyn MasterPty {
        self.line.as_ref().unwrap().master.as_ref()
    }

    pub fn send(&mut self, bytes: &str) -> &mut Self {
        self.line.as_mut().unwrap().keyboard.write_all(bytes.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.resize(cols, rows);
        self.master().resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.emulator.screen()
    }

    pub fn text(&self) -> String {
        self.emulator.text()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        self.emulator.wait_until(what, || holds(self));
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().contains(text))
    }

    /// Whether every mode of the line and of the screen is as it was before the program started.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let fresh = vt100::Parser::default();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.input_mode_formatted() == fresh.screen().input_mode_formatted()
            && screen.attributes_formatted() == fresh.screen().attributes_formatted()
            && modes(self.master()) == self.first_modes
    }

    pub fn is_raw(&self) -> bool {
        !modes(self.master()).contains("ICANON")
    }

    /// Writes on the screen behind the program's back.
    pub fn damage(&mut self, bytes: &str) -> &mut Self {
        self.emulator.process(bytes.as_bytes());
        self
    }

    /// Sends a signal by its name, such as `TERM`.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        send_signal(name, self.child.process_id().unwrap());
        self
    }

    /// Closes the terminal, as closing its window does.
    pub fn hang_up(&mut self) -> &mut Self {
        // The reader holds the line open too, and lets go at the next output, which a resize causes.
        self.hanging_up.store(true, Ordering::SeqCst);
        self.resize(81, 24).wait_until("the reader to let go", |terminal| terminal.reader.is_finished());
        self.line = None;
        self
    }

    /// Waits for the process to end, and for everything that it wrote.
    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        let status = eventually(|| self.child.try_wait().unwrap());
        let status = status.unwrap_or_else(|| panic!("it is still running:\n{}", self.text()));
        self.wait_until("the end of the output", |terminal| terminal.reader.is_finished());
        status
    }

    /// Presses some last keys and then Q.
    #[track_caller]
    pub fn quit_after(&mut self, keys: &str) {
        let status = self.send(&format!("{keys}q")).exit();
        assert!(status.success(), "{status}:\n{}", self.text());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn command_in(home: &Home, words: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::from_argv(words.iter().map(Into::into).collect());
    command.env_clear();
    command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.env("TERM", "xterm-256color");
    command.env("ELEMENTS_HOME", home.root());
    command.cwd(home.root());
    command
}

/// Feeds the emulator until the output ends, or until the first output after `stop` is set.
fn start_reader(mut output: Box<dyn Read + Send>, emulator: Emulator, stop: Arc<AtomicBool>) -> JoinHandle<()> {
    thread::spawn(move || {
        let mut bytes = [0; 8192];
        while let Ok(length @ 1..) = output.read(&mut bytes)
            && !stop.load(Ordering::SeqCst)
        {
            emulator.process(&bytes[..length]);
        }
    })
}

fn modes(master: &dyn MasterPty) -> String {
    let termios = master.get_termios().unwrap();
    format!("{:?} {:?} {:?}", termios.input_flags, termios.output_flags, termios.local_flags)
}
