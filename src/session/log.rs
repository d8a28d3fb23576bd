//! A server's log.

use std::fmt::Arguments;
use std::io::Write;

use crate::store::time::timestamp;

/// Writes a line to standard error, with the time. A log that cannot be written does not stop the server.
pub fn log(line: Arguments<'_>) {
    let _ = writeln!(std::io::stderr(), "{} {line}", timestamp());
}

/// Writes an error with all of its causes.
pub fn log_fault(fault: &anyhow::Error) {
    log(format_args!("fault {fault:#}"));
}
