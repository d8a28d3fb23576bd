//! The stock OpenSSH client: playing with each kind of key, and being refused everything but the game.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::process::{Command, Stdio};

use super::other_clients::has;
use crate::support::pty::Terminal;
use crate::support::server::{Server, new_key};
use crate::support::{Home, assert_contains, succeeds};

const KEYED: &str = "-i key -o IdentitiesOnly=yes";
const KEYLESS: &str = "-o IdentityFile=none -o PubkeyAuthentication=no";

fn is_installed() -> bool {
    has("ssh", "command -v ssh")
}

/// A line of shell that uses none of the caller's configuration, known hosts or agent.
fn ssh(server: &Server<'_>, options: &str, command: &str) -> String {
    let hosts = "-o UserKnownHostsFile=known_hosts -o GlobalKnownHostsFile=/dev/null";
    let rest = "-o StrictHostKeyChecking=accept-new -o IdentityAgent=none";
    format!("exec ssh -F /dev/null {hosts} {rest} {options} -p {} ann@127.0.0.1 {command}", server.port)
}

pub fn make_key(home: &Home, kind: &[&str]) {
    succeeds(Command::new("ssh-keygen").args(["-q", "-N", "", "-f", "key"]).args(kind).current_dir(home.root()));
}

/// What the client prints, where it must exit with `status`.
#[track_caller]
fn refusal(server: &Server<'_>, options: &str, command: &str, status: i32) -> String {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &ssh(server, options, command)]).current_dir(server.home.root()).stdin(Stdio::null());
    let output = shell.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{message}");
    message
}

#[test]
fn a_round_is_played_and_kept_with_each_kind_of_key() {
    if !is_installed() {
        return;
    }
    for kind in [&["-t", "ed25519"][..], &["-t", "ecdsa"], &["-t", "rsa", "-b", "2048"]] {
        let home = Home::new();
        make_key(&home, kind);
        let server = Server::start(&home);
        let mut terminal = Terminal::shell(&home, &ssh(&server, KEYED, ""));
        terminal.wait_for("New game").send("\r").wait_for("» ann").send("11w ").wait_for("Enter skip");
        terminal.send("\r").wait_for("Round 2 ").quit_after("");
        assert_contains(&terminal.text(), "Your game is saved.");
        assert!(terminal.is_restored(), "{kind:?}");
        Terminal::shell(&home, &ssh(&server, KEYED, "")).wait_for("round 2, ").quit_after("");
    }
}

#[test]
fn somebody_without_a_key_plays_a_round_and_is_told_that_nothing_is_kept() {
    if !is_installed() {
        return;
    }
    let home = Home::new();
    let server = Server::start(&home);
    let mut terminal = Terminal::shell(&home, &ssh(&server, KEYLESS, ""));
    terminal.wait_for("You are a guest: nothing is kept").send("\r \r").wait_for("Round 2 ").quit_after("");
    assert_contains(&terminal.text(), "Nothing is kept for a guest.");
    assert_eq!(std::fs::read_dir(home.path("server/players")).unwrap().count(), 0);
}

#[test]
fn a_command_a_subsystem_and_a_session_without_a_terminal_are_refused_with_the_reason() {
    if !is_installed() {
        return;
    }
    let home = Home::new();
    let server = Server::start(&home);
    for (option, command, reason) in
        [("", "touch ran", "runs no commands"), ("-s", "sftp", "no file transfer"), ("-T", "", "needs a terminal")]
    {
        assert_contains(&refusal(&server, &format!("{KEYLESS} {option}"), command, 1), reason);
        server.logs(&["refuse 127.0.0.1:", reason]);
    }
    assert!(!home.path("ran").exists());
}

#[test]
fn nothing_is_forwarded_in_either_direction() {
    if !is_installed() {
        return;
    }
    let home = Home::new();
    let server = Server::start(&home);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let target = listener.local_addr().unwrap();
    assert_contains(&refusal(&server, &format!("{KEYLESS} -W {target}"), "", 255), "open failed");
    let backwards = format!("{KEYLESS} -N -o ExitOnForwardFailure=yes -R 127.0.0.1:0:{target}");
    assert_contains(&refusal(&server, &backwards, "", 255), "forwarding failed");
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_key_that_is_not_listed_is_told_why_and_does_not_become_a_guest() {
    if !is_installed() {
        return;
    }
    let home = Home::new();
    make_key(&home, &["-t", "ed25519"]);
    home.write("friends", new_key().public_key().to_openssh().unwrap());
    let message = refusal(&Server::with(&home, &["--authorized-keys", "friends"]), KEYED, "", 255);
    assert_contains(&message, "admits only the keys on its list");
    assert_contains(&message, "Permission denied");
}

#[test]
fn each_cipher_and_each_kind_of_key_exchange_reaches_the_game_and_a_mismatch_is_logged_as_one() {
    if !is_installed() {
        return;
    }
    let home = Home::new();
    let server = Server::start(&home);
    let ciphers = [
        "chacha20-poly1305@openssh.com",
        "aes128-gcm@openssh.com",
        "aes256-gcm@openssh.com",
        "aes128-ctr",
        "aes192-ctr",
        "aes256-ctr",
    ];
    let exchanges = ["curve25519-sha256", "ecdh-sha2-nistp256", "ecdh-sha2-nistp521", "diffie-hellman-group14-sha256"];
    let options = ciphers
        .map(|name| format!("-c {name}"))
        .into_iter()
        .chain(exchanges.map(|name| format!("-o KexAlgorithms={name}")));
    for option in options {
        Terminal::shell(&home, &ssh(&server, &format!("{KEYLESS} {option}"), "")).wait_for("New game").quit_after("");
    }
    refusal(&server, &format!("{KEYLESS} -c aes128-cbc"), "", 255);
    server.logs(&["refuse", "no cipher algorithm in common", "aes128-cbc"]);
}

#[test]
fn a_certificate_counts_as_its_key() {
    if !is_installed() {
        return;
    }
    let home = Home::new();
    make_key(&home, &["-t", "ed25519"]);
    succeeds(Command::new("ssh-keygen").args(["-q", "-s", "key", "-I", "test", "key.pub"]).current_dir(home.root()));
    let server = Server::with(&home, &["--authorized-keys", "key.pub"]);
    let certificate_only = format!("{KEYED} -o PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com");
    Terminal::shell(&home, &ssh(&server, &certificate_only, ""))
        .wait_for("New game")
        .send("\r")
        .wait_for("Round 1")
        .quit_after("");
    let plain = format!("{KEYED} -o PubkeyAcceptedAlgorithms=ssh-ed25519");
    Terminal::shell(&home, &ssh(&server, &plain, "")).wait_for("Continue").quit_after("");
}

#[test]
fn no_request_reaches_the_administration() {
    if !is_installed() {
        return;
    }
    let home = Home::new();
    let server = Server::start(&home);
    for (option, command) in [("", "elements admin say hello"), ("", "admin say hello"), ("-s", "admin")] {
        refusal(&server, &format!("{KEYLESS} {option}"), command, 1);
    }
    let forwarding = format!("{KEYLESS} -L ./near:{}", home.path("server/admin/socket").display());
    let mut terminal = Terminal::shell(&home, &ssh(&server, &forwarding, ""));
    terminal.wait_for("New game");
    let mut near = std::os::unix::net::UnixStream::connect(home.path("near")).unwrap();
    let _ = std::io::Write::write_all(&mut near, br#"{"Say":"hello"}"#)
        .and_then(|()| near.shutdown(std::net::Shutdown::Write));
    assert_eq!(std::io::read_to_string(near).unwrap_or_default(), "");
    assert!(!home.read("log").contains("hello"));
}
