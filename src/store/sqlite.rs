//! What the SQLite files have in common: a mark that they are ours, steps from version to version, and plain errors.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::chain::Newer;
use super::format::Unreadable;

/// How long to wait for another writer.
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// One kind of database. Its version is SQLite's `user_version`.
pub struct Schema {
    /// What a message calls it.
    pub noun: &'static str,
    pub application_id: u32,
    /// The first step makes version 1 of an empty file. A step that has been released is never changed.
    pub steps: &'static [&'static str],
}

pub fn error_code(error: &anyhow::Error) -> Option<ErrorCode> {
    error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code)
}

pub fn is_busy_or_out_of_space(error: &anyhow::Error) -> bool {
    matches!(error_code(error), Some(ErrorCode::DatabaseBusy | ErrorCode::DiskFull))
}

/// Writes a copy of a database as it is at one moment, even while others write to it. `copy` must be missing or empty.
pub fn copy(path: &Path, copy: &Path, busy_timeout: Duration) -> Result<()> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(busy_timeout)?;
    connection.execute("VACUUM INTO CAST(? AS TEXT)", [copy.as_os_str().as_encoded_bytes()])?;
    Ok(())
}

impl Schema {
    /// Opens a file, and refuses it unless it is empty or of a version that is known.
    pub fn connect(&self, path: &Path, flags: OpenFlags) -> Result<Connection> {
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        self.version(&connection)?;
        Ok(connection)
    }

    /// 0 for an empty file. This only reads, so a file that is refused is also untouched.
    pub fn version(&self, connection: &Connection) -> Result<usize> {
        let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
            FROM pragma_application_id, pragma_user_version";
        let (application, version, tables): (i64, u32, u32) = connection.query_row(query, [], |row| row.try_into())?;
        if application == 0 && version == 0 && tables == 0 {
            return Ok(0);
        }
        if application != i64::from(self.application_id) {
            bail!("it is some other program's database");
        }
        match version as usize {
            0 => Err(Unreadable::Damaged("it has no version".into()).into()),
            known if known <= self.steps.len() => Ok(known),
            _ => Err(Unreadable::Newer(Newer(version.into())).into()),
        }
    }

    /// Runs the steps that a file lacks, all or none.
    pub fn upgrade(&self, connection: &mut Connection) -> Result<()> {
        if self.version(connection)? == self.steps.len() {
            return Ok(());
        }
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another process may have got there first.
        transaction.execute_batch(&self.steps[self.version(&transaction)?..].concat())?;
        transaction.pragma_update(None, "application_id", self.application_id)?;
        transaction.pragma_update(None, "user_version", self.steps.len() as u32)?;
        Ok(transaction.commit()?)
    }

    /// Names the file. An SQLite error has itself as its cause and would be printed twice, so only its text is kept.
    pub fn explain(&self, error: anyhow::Error, verb: &str, path: &Path) -> anyhow::Error {
        let plain = match error_code(&error) {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Unreadable::Damaged(error.to_string()).into(),
            Some(_) => anyhow!("{error}"),
            None => error,
        };
        plain.context(format!("cannot {verb} the {} {}", self.noun, path.display()))
    }
}
