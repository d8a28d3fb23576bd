//! What one connection, or all of them together, may take of a server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::time::Duration;

use ratatui::layout::Size;

/// Connections that are not in the game: not yet, or no longer.
pub const MOST_LOGINS: usize = 128;
/// How long each has to get there. Checking a host's fingerprint takes a while.
pub const LOGIN_TIME: Duration = Duration::from_secs(120);
/// How long a player may send nothing.
pub const IDLE_TIME: Duration = Duration::from_secs(30 * 60);
pub const MOST_PROFILES: usize = 10_000;
pub const NEW_PROFILES_A_DAY: u32 = 20;
/// Bytes of input a second, and at once. A moving mouse sends about a quarter of the rate.
pub const INPUT_RATE: u32 = 4096;
pub const INPUT_BURST: u32 = 32 * 1024;
/// What a resize counts as, since it makes the server send a whole frame.
pub const RESIZE_COST: u32 = 128;
/// A larger terminal gets a picture of this size.
const LARGEST_TERMINAL: Size = Size::new(320, 100);
/// While this many bytes wait for a client, nothing more is drawn for it.
pub const MOST_BACKLOG: usize = 8 * 1024;
/// What the system is asked to hold for a socket. Linux doubles it.
pub const SEND_BUFFER: usize = 12 * 1024;
/// A frame goes to the SSH library in pieces of this size, since its queue counts messages and not bytes.
pub const PIECE_SIZE: usize = 4096;
pub const KEEPALIVE: Duration = Duration::from_secs(60);
/// How long a client has to read the last message, before its connection is closed.
pub const GOODBYE_TIME: Duration = Duration::from_secs(15);
/// The same when the server stops.
pub const SHUTDOWN_TIME: Duration = Duration::from_secs(2);
/// Saves of one player are at least this far apart.
pub const SAVE_PAUSE: Duration = Duration::from_millis(700);

/// A claimed terminal size, made safe. 0 means that the client does not know.
pub fn terminal_size(columns: u32, rows: u32) -> Size {
    let bound =
        |claimed: u32, usual: u16, most: u16| if claimed == 0 { usual } else { claimed.min(most.into()) as u16 };
    Size::new(bound(columns, 80, LARGEST_TERMINAL.width), bound(rows, 24, LARGEST_TERMINAL.height))
}

/// What the limits for one address count a peer under. One IPv6 customer has a whole /64. The server's own machine has
/// no such limits, since a tunnel or a proxy there may carry everybody.
pub fn counted_address(peer: IpAddr) -> Option<IpAddr> {
    match peer.to_canonical() {
        IpAddr::V4(Ipv4Addr::LOCALHOST) | IpAddr::V6(Ipv6Addr::LOCALHOST) => None,
        IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        address => Some(address),
    }
}

/// A quarter of the server, but always enough for a table of friends under one roof.
pub fn players_for_an_address(max_players: usize) -> usize {
    (max_players / 4).max(crate::game::SEATS)
}

/// Each connection holds two open files, and a player needs one more now and then to save.
const FILES_FOR_A_PLAYER: usize = 3;
const OTHER_FILES: usize = 2 * MOST_LOGINS + 64;

pub fn files_for(players: usize) -> usize {
    players * FILES_FOR_A_PLAYER + OTHER_FILES
}

pub fn players_with(files: usize) -> usize {
    files.saturating_sub(OTHER_FILES) / FILES_FOR_A_PLAYER
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claimed_size_is_bounded_and_an_unknown_one_is_the_usual() {
        assert_eq!([terminal_size(u32::MAX, 101), terminal_size(0, 0)], [Size::new(320, 100), Size::new(80, 24)]);
    }

    #[test]
    fn the_manual_states_these_limits() {
        let rows = [
            format!("| Connections not in the game | {MOST_LOGINS} |"),
            format!("| {NEW_PROFILES_A_DAY} new ones a day for one address |"),
            format!("| Time to log in | {} minutes |", LOGIN_TIME.as_secs() / 60),
            format!("| Idle time | {} minutes |", IDLE_TIME.as_secs() / 60),
            format!("| Input | {} KiB a second, {} KiB at once |", INPUT_RATE / 1024, INPUT_BURST / 1024),
            format!("| {} KiB, and {} KiB in the socket", MOST_BACKLOG / 1024, 2 * SEND_BUFFER / 1024),
        ];
        for row in rows {
            assert!(include_str!("../../docs/hosting.md").contains(&row), "{row}");
        }
    }

    #[test]
    fn an_ipv6_network_is_one_address_and_a_mapped_address_is_itself() {
        let counted = |address: &str| counted_address(address.parse().unwrap());
        assert_eq!(counted("2001:db8:0:1::5"), counted("2001:db8:0:1:ffff::9"));
        assert_ne!(counted("2001:db8:0:1::5"), counted("2001:db8:0:2::5"));
        assert_eq!(counted("::ffff:192.0.2.7"), counted("192.0.2.7"));
        assert_ne!(counted("::ffff:192.0.2.7"), counted("::ffff:192.0.2.8"));
        assert_eq!(["127.0.0.1", "::1", "::ffff:127.0.0.1"].map(counted), [None; 3]);
    }
}
