//! `elements serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::RulesFile;
use super::output;
use crate::server;
use crate::store::folder::Folder;

/// Host the game for anybody with an SSH client
#[derive(Args)]
#[command(
    after_help = "Examples:\n  elements serve\n  elements serve --listen 0.0.0.0:2222 --authorized-keys friends.pub"
)]
pub struct Serve {
    /// The address to listen on; port 0 takes any free one
    #[arg(long, value_name = "ADDR:PORT", default_value = "127.0.0.1:2222", value_parser = parse_address)]
    listen: SocketAddr,
    /// Admit only the public keys in this file, and no guests
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// The most players at once
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..))]
    max_players: u16,
    /// Show the text in this file on the title screen
    #[arg(long, value_name = "FILE")]
    motd: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesFile,
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    text.replace("localhost:", "127.0.0.1:")
        .parse()
        .map_err(|_| "write an IP address and a port, as in 0.0.0.0:2222 or [::]:2222")
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let options = server::Options {
            listen: self.listen,
            authorized: self.authorized_keys.as_deref().map(server::AuthorizedKeys::open).transpose()?,
            max_players: self.max_players.into(),
            rules: self.rules.read()?,
            motd: self.motd,
            root: Folder::of_user()?.path("server"),
        };
        server::serve(options, |address, fingerprint| {
            let host = if address.ip().is_unspecified() { "THIS-HOST".to_owned() } else { address.ip().to_string() };
            output::lines([
                format!("Listening on {address}"),
                format!("Host key     {fingerprint}"),
                format!("To play      ssh -p {} {host}", address.port()),
            ])
        })
    }
}
