//! Sessions with bots that take their time, and with other people.

mod lobbies;
mod monkey;
mod panics;
mod results;
mod sharing;
mod slow_bots;
mod socialising;
mod test_server;
