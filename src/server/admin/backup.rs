//! A copy of a server's folder as a tar file. It only reads, so it works whether or not the server is running.
//!
//! A game moves from its save to its result, its replay and its archive, and then the save is removed. They are copied in
//! that same order, with the results last. So a game that ends meanwhile may be in the copy twice, which counts once, but it
//! is never missing.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::{NamedTempFile, TempDir};

use crate::store::files::json_files;
use crate::store::sqlite;

struct Backup<'a, W: Write> {
    root: &'a Path,
    archive: tar::Builder<W>,
    scratch: TempDir,
    busy_timeout: Duration,
    files: usize,
}

impl<W: Write> Backup<'_, W> {
    /// A file that is gone by now is left out.
    fn add(&mut self, path: &Path) -> Result<()> {
        let is_database = path.extension().is_some_and(|extension| extension == "db");
        let copy = self.scratch.path().join("copy.db");
        let source = match is_database.then(|| sqlite::copy(path, &copy, self.busy_timeout)) {
            Some(Ok(())) => copy.as_path(),
            Some(Err(fault)) if sqlite::is_busy_or_out_of_space(&fault) => {
                bail!("cannot copy {} to {}: {fault}", path.display(), copy.display())
            }
            // A database that cannot be read is kept as it is.
            Some(Err(_)) | None => path,
        };
        let name = Path::new("server").join(path.strip_prefix(self.root)?);
        // The game replaces a file and never changes it, so one that is open stays whole.
        match fs::File::open(source) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            opened => {
                let added = opened.and_then(|mut file| self.archive.append_file(name, &mut file));
                added.with_context(|| format!("cannot copy {}", path.display()))?;
            }
        }
        let _ = fs::remove_file(copy);
        self.files += 1;
        Ok(())
    }

    fn add_all(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        paths.into_iter().try_for_each(|path| self.add(&path))
    }
}

/// Returns how many files it holds. Only its owner can read it, since it has the host key.
pub fn back_up(root: &Path, file: &Path) -> Result<usize> {
    super::check_is_a_server(root)?;
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let unfinished = NamedTempFile::new_in(folder).with_context(|| format!("cannot write in {}", folder.display()))?;
    let archive = tar::Builder::new(BufWriter::new(unfinished.reopen()?));
    let mut backup = Backup { root, archive, scratch: TempDir::new()?, busy_timeout: sqlite::BUSY_TIMEOUT, files: 0 };
    backup.add(&root.join("host_key"))?;
    backup.add_all(json_files(&root.join("tables")))?;
    for profile in fs::read_dir(root.join("players"))? {
        let profile = profile?.path();
        backup.add_all(json_files(&profile))?;
        backup.add_all(json_files(&profile.join("replays")))?;
        backup.add_all(Some(profile.join("games.db")).filter(|archive| archive.is_file()))?;
    }
    backup.add_all(["leaderboard.json", "progress.db"].map(|name| root.join(name)))?;
    let Backup { archive, files, .. } = backup;
    archive.into_inner()?.flush()?;
    unfinished.as_file().sync_all()?;
    unfinished.persist(file).with_context(|| format!("cannot write {}", file.display()))?;
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_that_stays_locked_is_refused_rather_than_copied_half_written() {
        let root = TempDir::new().unwrap();
        let path = root.path().join("progress.db");
        let writer = rusqlite::Connection::open(&path).unwrap();
        writer.execute_batch("CREATE TABLE results (place); BEGIN EXCLUSIVE").unwrap();
        let archive = tar::Builder::new(Vec::new());
        let scratch = TempDir::new().unwrap();
        let mut backup = Backup { root: root.path(), archive, scratch, busy_timeout: Duration::ZERO, files: 0 };
        assert!(backup.add(&path).unwrap_err().to_string().contains("locked"));
        assert_eq!(backup.files, 0);

        writer.execute_batch("COMMIT").unwrap();
        backup.add(&path).unwrap();
        assert_eq!(backup.files, 1);
    }
}
