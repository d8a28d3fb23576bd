//! What a server checks and says as it starts.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::other_clients::has;
use crate::support::client::{Client, Login};
use crate::support::server::Server;
use crate::support::{BINARY, Home, assert_contains, succeeds};

fn after_shell(home: &Home, preparation: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &format!(r#"{preparation}; exec "$0" "$@""#), BINARY]).current_dir(home.root());
    command
}

#[test]
fn too_few_open_files_are_raised_or_else_admit_fewer_players() {
    let home = Home::new();
    let most_players = |limit: &str| {
        let _server = Server::through(&home, after_shell(&home, limit), &["--max-players", "200"]);
        crate::tools::json_of(&home, &["admin", "status"])["load"]["max_players"].clone()
    };
    assert_eq!(most_players("ulimit -S -n 256"), 200);
    assert_eq!(most_players("ulimit -n 620"), 100);
    assert_contains(&home.read("log"), "admits only 100 players");
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let home = Home::new();
    let server = Server::through(&home, after_shell(&home, "trap '' HUP"), &[]);
    server.signal("HUP");
    Client::playing(&server, Login::guest());
    assert!(!home.read("log").contains("stop"));
}

#[cfg(target_os = "linux")]
#[test]
fn players_give_way_to_the_network_and_saving_gives_way_to_players() {
    let home = Home::new();
    let server = Server::start(&home);
    let network = *server.nicenesses().first().unwrap();
    let _client = Client::playing(&server, Login::keyed("ann", &server.patient_key()));
    let expected = [network, network + 10, network + 19].map(|niceness| niceness.min(19)).into();
    let settled = crate::support::waiting::eventually(|| (server.nicenesses() == expected).then_some(()));
    assert!(settled.is_some(), "{:?}", server.nicenesses());
}

#[test]
fn a_host_key_that_others_can_read_gets_a_warning_and_one_with_a_passphrase_is_refused() {
    let home = Home::new();
    drop(Server::start(&home));
    assert_eq!(home.read("log"), "");
    let set_mode =
        |mode: u32| fs::set_permissions(home.path("server/host_key"), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o644);
    Server::start(&home).logs(&["warning", "chmod 600"]);
    if has("ssh-keygen", "command -v ssh-keygen") {
        set_mode(0o600);
        succeeds(Command::new("ssh-keygen").args(["-p", "-N", "a passphrase", "-f"]).arg(home.path("server/host_key")));
        assert_contains(&home.fails(1, &["serve", "--listen", "127.0.0.1:0"]), "has a passphrase");
    }
}

#[test]
fn the_message_of_the_day_is_cleaned_and_follows_its_file() {
    let home = Home::new();
    assert_contains(&home.fails(1, &["serve", "--listen", "127.0.0.1:0", "--motd", "news"]), "news");
    home.write("news", "Welcome,\r\nall.\x1b[2J\n");
    let server = Server::with(&home, &["--motd", "news"]);
    Client::at_title(&server, Login::guest()).wait_for("Welcome, all.[2J");
    home.write("news", "Tournament at eight");
    Client::at_title(&server, Login::guest()).wait_for("Tournament at eight");
}
