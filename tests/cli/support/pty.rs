//! The binary in a pseudo-terminal, watched through a terminal emulator.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};

use super::{BINARY, Home, succeeds};

/// Only a test that is failing waits this long.
const DEADLINE: Duration = Duration::from_secs(30);

/// Polls until `check` gives something, or the deadline passes.
pub fn eventually<T>(mut check: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match check() {
            None if start.elapsed() < DEADLINE => thread::sleep(Duration::from_millis(2)),
            outcome => return outcome,
        }
    }
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    line: Option<(Box<dyn MasterPty + Send>, Box<dyn Write + Send>)>,
    emulator: Arc<Mutex<vt100::Parser>>,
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
        let mut command = CommandBuilder::from_argv(words.iter().map(Into::into).collect());
        command.env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.env("TERM", "xterm-256color");
        command.env("ELEMENTS_HOME", home.root());
        command.cwd(home.root());
        let first_modes = modes(pair.master.as_ref());
        let child = pair.slave.spawn_command(command).unwrap();
        let (emulator, hanging_up) = (Arc::new(Mutex::new(vt100::Parser::default())), Arc::default());
        let (mut output, writer) = (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let (shared, stop): (_, Arc<AtomicBool>) = (Arc::clone(&emulator), Arc::clone(&hanging_up));
        let reader = thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(length @ 1..) = output.read(&mut bytes)
                && !stop.load(Ordering::SeqCst)
            {
                shared.lock().unwrap().process(&bytes[..length]);
            }
        });
        Self { child, line: Some((pair.master, writer)), emulator, reader, hanging_up, first_modes }
    }

    fn master(&self) -> &dyn MasterPty {
        self.line.as_ref().unwrap().0.as_ref()
    }

    pub fn send(&mut self, bytes: &str) -> &mut Self {
        self.line.as_mut().unwrap().1.write_all(bytes.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.lock().unwrap().screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master().resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.emulator.lock().unwrap().screen().clone()
    }

    pub fn text(&self) -> String {
        self.emulator.lock().unwrap().screen().contents()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        assert!(eventually(|| holds(self).then_some(())).is_some(), "waited in vain for {what}:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().contains(text))
    }

    /// Whether every mode of the line and of the screen is as it was before the program started.
    pub fn is_restored(&self) -> bool {
        let (screen, fresh) = (self.screen(), vt100::Parser::default());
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
        self.emulator.lock().unwrap().process(bytes.as_bytes());
        self
    }

    /// Sends a signal by its name, such as `TERM`.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        succeeds(Command::new("/bin/sh").args(["-c", &format!("kill -s {name} {}", self.child.process_id().unwrap())]));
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

fn modes(master: &dyn MasterPty) -> String {
    let termios = master.get_termios().unwrap();
    format!("{:?} {:?} {:?}", termios.input_flags, termios.output_flags, termios.local_flags)
}
