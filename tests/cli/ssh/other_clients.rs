//! Paramiko, PuTTY's plink and Dropbear's client each reach the game.

use std::io::Write;
use std::process::Command;

use crate::support::Home;
use crate::support::pty::Terminal;
use crate::support::server::Server;

/// Whether a line of shell finds a program. It writes past the test harness's capture, so that a skip is seen.
pub fn has(program: &str, finding: &str) -> bool {
    let is_found = Command::new("/bin/sh").args(["-c", finding]).output().is_ok_and(|output| output.status.success());
    if !is_found {
        let test = std::thread::current();
        let _ = writeln!(std::io::stderr(), "skipped {}: {program} is not installed", test.name().unwrap_or_default());
    }
    is_found
}

/// In `line`, PORT and FINGERPRINT stand for the server's. The client finds none of the caller's files.
fn plays_a_round(line: &str) {
    let home = Home::new();
    let server = Server::start(&home);
    let fingerprint = server.greeting.split_whitespace().find(|word| word.starts_with("SHA256:")).unwrap();
    let line = line.replace("PORT", &server.port.to_string()).replace("FINGERPRINT", fingerprint);
    let mut terminal = Terminal::shell(&home, &format!("HOME=$PWD exec {line}"));
    terminal.wait_for("New game").send("\r").wait_for("1-5 buy").send(" \r").wait_for("Round 2 ").quit_after("");
}

#[test]
fn paramiko() {
    const SCRIPT: &str = "
import os, select, tty, paramiko
client = paramiko.SSHClient()
client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
client.connect('127.0.0.1', PORT, 'ann', pkey=paramiko.ECDSAKey.generate(), allow_agent=False, look_for_keys=False)
channel = client.invoke_shell('xterm-256color')
tty.setraw(0)
while True:
    ready, _, _ = select.select([0, channel], [], [])
    if 0 in ready:
        channel.send(os.read(0, 99))
    if channel in ready and not os.write(1, channel.recv(999)):
        break
";
    // A system's package is for the system's own Python, which need not be the first on the path.
    if has("paramiko", "/usr/bin/python3 -c 'import paramiko'") {
        plays_a_round(&format!("/usr/bin/python3 -c \"{SCRIPT}\""));
    }
}

#[test]
fn plink() {
    if has("plink", "command -v plink") {
        plays_a_round("plink -ssh -batch -t -noagent -no-antispoof -hostkey FINGERPRINT -P PORT guest@127.0.0.1");
    }
}

#[test]
fn dropbear() {
    if has("dbclient", "command -v dbclient") {
        plays_a_round("dbclient -y -y -t -p PORT guest@127.0.0.1");
    }
}
