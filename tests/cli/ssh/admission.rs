//! Who gets in, what they may send, and what the server keeps to itself.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpStream};
use std::os::unix::fs::PermissionsExt;

use russh::keys::{HashAlg, PrivateKey};
use socket2::{Domain, Socket, Type};

use crate::support::client::{Client, Ending, Login};
use crate::support::server::{Server, identity, new_key};
use crate::support::{Home, assert_contains};

#[test]
fn the_host_key_is_private_announced_and_kept() {
    let home = Home::new();
    let first = Server::start(&home);
    assert_eq!(fs::metadata(home.path("server/host_key")).unwrap().permissions().mode() & 0o777, 0o600);
    let key = PrivateKey::from_openssh(home.read("server/host_key")).unwrap();
    let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
    assert_contains(&first.greeting, &fingerprint);
    assert_contains(&first.greeting, &format!("ssh -p {} 127.0.0.1", first.port));
    assert_contains(&home.fails(1, &["serve", "--listen", "127.0.0.1:0"]), "another server");
    drop(first);
    assert_contains(&Server::start(&home).greeting, &fingerprint);
}

#[test]
fn with_a_list_of_keys_no_other_key_and_no_guest_gets_in() {
    let (home, friend, stranger) = (Home::new(), new_key(), new_key());
    home.write("friends", format!("# Friends\n\n{} ann@home\n", friend.public_key().to_openssh().unwrap()));
    let server = Server::with(&home, &["--authorized-keys", "friends"]);
    assert_eq!(Login::keyed("bo", &stranger).connect(server.port).ending(), Ending::Denied);
    assert_eq!(Login::guest().connect(server.port).ending(), Ending::Denied);
    server.logs(&["refuse", &stranger.fingerprint(HashAlg::Sha256).to_string(), "not authorized"]);
    Client::playing(&server, Login::keyed("ann", &friend));
    assert!(!server.folder(&stranger).exists());
}

#[test]
fn a_full_server_says_so_but_lets_a_player_take_over_and_frees_the_place_of_one_who_leaves() {
    let (home, key) = (Home::new(), new_key());
    let server = Server::with(&home, &["--max-players", "1"]);
    let _first = Client::at_title(&server, Login::keyed("ann", &key));
    let mut refused = Login::guest().connect(server.port);
    assert_eq!(refused.ending(), Ending::Status(1));
    assert_contains(&refused.text(), "the server is full");
    let mut second = Client::at_title(&server, Login::keyed("ann", &key));
    second.send("q");
    assert_eq!(second.ending(), Ending::Status(0));
    Client::at_title(&server, Login::guest());
}

#[test]
fn silent_connections_push_out_the_oldest_of_their_own_address_and_keep_nobody_out() {
    let home = Home::new();
    let server = Server::start(&home);
    let greeted = |from: [u8; 4]| {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from((from, 0)).into()).ok()?;
        socket.connect(&SocketAddr::from(([127, 0, 0, 1], server.port)).into()).unwrap();
        let mut stream = BufReader::new(TcpStream::from(socket));
        stream.read_line(&mut String::new()).unwrap();
        Some(stream)
    };
    // Only some systems have more than one loopback address.
    let other = greeted([127, 0, 0, 2]);
    let mut silent: Vec<_> = (0..150).filter_map(|_| greeted([127, 0, 0, 1])).collect();
    Client::playing(&server, Login::guest());
    assert_eq!(silent[0].read_line(&mut String::new()).unwrap(), 0);
    server.logs(&["refuse 127.0.0.1:", "too many logins"]);
    assert!(!home.read("log").contains("127.0.0.2"), "{other:?}");
}

#[test]
fn the_next_login_follows_a_changed_list_of_keys() {
    let (home, keys) = (Home::new(), [new_key(), new_key()]);
    let line = |key: &PrivateKey| key.public_key().to_openssh().unwrap();
    home.write("friends", line(&keys[0]));
    let server = Server::with(&home, &["--authorized-keys", "friends"]);
    Client::at_title(&server, Login::keyed("ann", &keys[0]));
    home.write("friends", format!("a mistake\n{}", line(&keys[1])));
    assert_eq!(Login::keyed("ann", &keys[0]).connect(server.port).ending(), Ending::Denied);
    Client::at_title(&server, Login::keyed("bo", &keys[1]));
    server.logs(&["fault", "line 1"]);
}

#[test]
fn a_flood_of_input_ends_that_connection_with_the_reason_and_the_game_is_saved() {
    let home = Home::new();
    let server = Server::start(&home);
    let key = server.patient_key();
    let mut client = Client::playing(&server, Login::keyed("ann", &key));
    client.send(" \r").wait_for_round(2).send("~".repeat(60_000));
    assert_eq!(client.ending(), Ending::Status(0));
    assert_contains(&client.text(), "more input than the server accepts");
    Client::at_title(&server, Login::keyed("ann", &key)).wait_for("round 2, ");
}

#[test]
fn a_name_loses_its_control_and_direction_characters_on_screen_and_in_the_log() {
    let (home, key) = (Home::new(), new_key());
    let server = Server::start(&home);
    let host = Client::at_title(&server, Login::keyed("../\x1b[2J\u{202e}a\nb\x07 and far too long", &key));
    host.choose("Play together").choose("Create an open lobby");
    Client::at_title(&server, Login::guest()).choose("Play together").wait_for("Join ../[2Jab and far ");
    drop(host);
    for verb in ["join", "leave"] {
        server.logs(&[&format!("{verb} 127.0.0.1:"), &identity(&key)[..16], "\"../[2Jab and far\""]);
    }
    assert_eq!(fs::read_dir(home.path("server/players")).unwrap().count(), 1);
}

#[test]
fn trouble_with_a_file_names_it_in_the_log_and_not_to_the_player() {
    for file in ["settings.json", "save.json"] {
        let (home, key) = (Home::new(), new_key());
        let server = Server::start(&home);
        server.settle(&key, "{}");
        fs::write(server.folder(&key).join(file), "{ damaged").unwrap();
        let text = Login::keyed("ann", &key).connect(server.port).wait_for("The server has trouble").text();
        assert!(!text.contains(".json") && !text.contains("players/"), "{text}");
        server.logs(&["fault", file]);
    }
}
