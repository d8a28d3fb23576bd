//! Sessions with bots that take their time, and with other people.

mod hall;
mod lobbies;
mod results;
mod sharing;
mod slow_bots;
mod socialising;
