//! What only a server keeps in the progress database.

use anyhow::Result;

use super::ProgressFile;

impl ProgressFile {
    /// The secret behind the daily seeds. `fresh` becomes it if there is none yet.
    pub fn daily_secret(&self, fresh: u64) -> Result<u64> {
        self.write(|connection| {
            connection.execute("INSERT OR IGNORE INTO facts VALUES ('daily secret', ?)", [fresh.to_string()])?;
            let query = "SELECT value FROM facts WHERE name = 'daily secret'";
            Ok(connection.query_row(query, [], |row| row.get::<_, String>(0))?.parse()?)
        })
    }
}
