//! Clients' terminals and links: sizes, themes, packets, the mouse, and one that stops reading.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use vt100::Color;

use crate::support::client::{Client, Ending, Login};
use crate::support::server::Server;
use crate::support::{BINARY, Home};

/// A relay to the server, which passes nothing back while `valve` is locked, and can hold next to nothing itself. Returns its
/// port, and the bytes that it has passed back.
fn relay(server: &Server<'_>, valve: Arc<Mutex<()>>) -> (u16, Arc<AtomicUsize>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let far = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    far.set_recv_buffer_size(4096).unwrap();
    far.connect(&SocketAddr::from(([127, 0, 0, 1], server.port)).into()).unwrap();
    let mut far = TcpStream::from(far);
    let passed = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&passed);
    thread::spawn(move || {
        let (mut near, mut bytes) = (listener.accept().unwrap().0, [0; 4096]);
        let (mut from, mut to) = (near.try_clone().unwrap(), far.try_clone().unwrap());
        thread::spawn(move || std::io::copy(&mut from, &mut to));
        while let Ok(length @ 1..) = far.read(&mut bytes) {
            drop(valve.lock());
            counter.fetch_add(length, Ordering::SeqCst);
            let _ = near.write_all(&bytes[..length]);
        }
    });
    (port, passed)
}

/// The row, from 1, of the first line that shows `part`.
fn row_of(text: &str, part: &str) -> Option<usize> {
    text.lines().position(|line| line.contains(part)).map(|index| index + 1)
}

#[test]
fn a_client_that_stops_reading_holds_up_nobody_and_later_sees_the_right_picture() {
    let (home, valve) = (Home::new(), Arc::new(Mutex::new(())));
    let server = Server::start(&home);
    let key = server.patient_key();
    let login = Login { term: "xterm-direct", size: (320, 100), window: 32 * 1024, ..Login::keyed("ann", &key) };
    let stalled = login.clone().connect(relay(&server, Arc::clone(&valve)).0);
    stalled.wait_for("New game").send("\r").wait_for_round(1);
    let (other, closed) = (Client::playing(&server, Login::guest()), valve.lock().unwrap());
    for round in 2..6 {
        // Each resize asks for a whole frame, so the window and the server's queue soon fill.
        stalled.resize(320, 100).send(" \r");
        server.wait_for_save(server.folder(&key).join("save.json"), round);
        other.send(" \r").wait_for_round(round);
    }
    stalled.wait_for_round(1);
    drop(closed);
    let board =
        |text: &str| text.lines().map(|line| line.chars().skip(60).take(180).collect()).collect::<Vec<String>>();
    let seen = stalled.wait_for_round(5).send("g1~").wait_for("~ does nothing").text();
    let fresh = Client::at_title(&server, login);
    assert_eq!(board(&fresh.choose("Continue").send("g1~").wait_for("~ does nothing").text()), board(&seen));
}

#[test]
fn keys_mean_the_same_packed_into_one_packet_or_split_across_several() {
    let home = Home::new();
    let server = Server::start(&home);
    let client = Client::at_title(&server, Login::guest());
    client.send("\x1b[B\x1b[Bj\x1b[A").wait_for("» Play together");
    client.send("j\x1b[").wait_for("» Difficulty").send("B").wait_for("» Settings");
    client.send("\r\r").send("\x7f".repeat(5));
    for byte in "Zoë元".bytes() {
        client.send([byte]);
    }
    client.wait_for("‹ Zoë元_ ›");
}

#[test]
fn an_unknown_size_is_80x24_and_an_absurd_one_is_bounded() {
    let home = Home::new();
    let server = Server::start(&home);
    for (size, last_row) in [((0, 0), 24), ((65535, 65535), 100), ((u32::MAX, u32::MAX), 100)] {
        let has_keys_last = |text: &str| row_of(text, "Q quit") == Some(last_row);
        Login { size, ..Login::guest() }.connect(server.port).wait_until("the key bar", has_keys_last);
        let resized = Client::at_title(&server, Login::guest());
        resized.resize(40, 10).wait_for("This terminal is 40x10").resize(size.0, size.1);
        resized.wait_until("the key bar", has_keys_last).send("\r").wait_for_round(1);
    }
}

#[test]
fn a_click_chooses_what_it_is_on() {
    let home = Home::new();
    let server = Server::start(&home);
    let client = Client::at_title(&server, Login::guest());
    let row = row_of(&client.wait_for("Leaderboard").text(), "Leaderboard").unwrap();
    assert_ne!(client.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    client.send(format!("\x1b[<0;25;{row}M\x1b[<0;25;{row}m")).wait_for("Nobody yet");
}

#[test]
fn the_theme_follows_each_client_and_not_the_server() {
    let home = Home::new();
    let server = Server::start(&home);
    let look = |variables: &'static [(&'static str, &'static str)]| {
        let screen = Client::playing(&server, Login { variables, ..Login::guest() }).screen();
        let inks: Vec<Color> = (0..80).map(|column| screen.cell(0, column).unwrap().fgcolor()).collect();
        let has = |kind: fn(&Color) -> bool| inks.iter().any(kind);
        (
            has(|ink| matches!(ink, Color::Rgb(..))),
            has(|ink| matches!(ink, Color::Idx(_))),
            screen.contents().is_ascii(),
        )
    };
    assert_eq!(look(&[]), (false, true, false));
    assert_eq!(look(&[("COLORTERM", "truecolor")]), (true, false, false));
    assert_eq!(look(&[("NO_COLOR", "1"), ("LANG", "C")]), (false, false, true));
}

#[test]
fn a_server_with_no_terminal_of_its_own_draws_at_the_size_of_the_client() {
    let home = Home::new();
    // No test's server has a terminal on its streams. Where there is setsid, this one has no controlling one either.
    let detaches = std::path::Path::new("/usr/bin/setsid").exists();
    let mut command = Command::new(if detaches { "/usr/bin/setsid" } else { "/usr/bin/env" });
    command.arg(BINARY);
    let server = Server::through(&home, command, &[]);
    let client = Client::playing(&server, Login { size: (120, 36), ..Login::guest() });
    assert_eq!(row_of(&client.send(" \r").wait_for_round(2).text(), "1-5 buy"), Some(36));
}

#[test]
fn little_is_queued_for_a_slow_link_even_in_the_kernel_and_the_farewell_arrives() {
    let (home, valve) = (Home::new(), Arc::new(Mutex::new(())));
    let server = Server::start(&home);
    let key = server.patient_key();
    let (port, passed) = relay(&server, Arc::clone(&valve));
    let mut slow = Login { term: "xterm-direct", ..Login::keyed("ann", &key) }.connect(port);
    slow.wait_for("New game").send("\r").wait_for_round(1).send("g1~").wait_for("~ does nothing");
    let closed = valve.lock().unwrap();
    let before = passed.load(Ordering::SeqCst);
    for _ in 0..60 {
        // Each asks for a whole frame of about 10 KB. The pause lets the server draw it, if it wants to.
        slow.resize(80, 24);
        thread::sleep(Duration::from_millis(20));
    }
    slow.send("\x03");
    drop(closed);
    assert_eq!(slow.ending(), Ending::Status(0));
    assert!(!slow.screen().alternate_screen() && slow.text().contains("Your game is saved."));
    let queued = passed.load(Ordering::SeqCst) - before;
    assert!(queued < 100_000, "{queued}");
}
