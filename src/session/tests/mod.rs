//! Sessions with bots that take their time, and with other people.

mod sharing;
mod slow_bots;
