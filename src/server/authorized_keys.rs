//! The list of the keys that a private server admits.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use russh::keys::PublicKey;

use crate::session::locking::lock;
use crate::session::log::log_fault;
use crate::store::text::{self, MIB};

/// A file of public keys, one to a line. Each login follows the file as it is then.
pub struct AuthorizedKeys {
    path: PathBuf,
    last_read: Mutex<KeyList>,
}

#[derive(Default)]
struct KeyList {
    keys: Vec<PublicKey>,
    stamp: Option<FileStamp>,
}

/// Tells whether a file has changed.
#[derive(PartialEq, Eq)]
struct FileStamp {
    modified: SystemTime,
    size: u64,
}

impl FileStamp {
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self { modified: file.modified().ok()?, size: file.len() })
    }
}

impl AuthorizedKeys {
    /// At the start, any mistake is refused.
    pub fn open(path: &Path) -> Result<Self> {
        let keys: Vec<PublicKey> = read_lines(path)?.into_iter().collect::<Result<_>>()?;
        if keys.is_empty() {
            bail!("{} lists no key, so nobody could play", path.display());
        }
        Ok(Self { path: path.into(), last_read: Mutex::default() })
    }

    /// Later, a line with a mistake admits nobody, and neither does a file that cannot be read.
    pub(super) fn lists(&self, key: &PublicKey) -> bool {
        let stamp = FileStamp::of(&self.path);
        let mut list = lock(&self.last_read);
        if list.stamp != stamp {
            // A failed read keeps no stamp, so that the next login tries again.
            let keys = read_valid_keys(&self.path).inspect_err(log_fault);
            *list = keys.map(|keys| KeyList { keys, stamp }).unwrap_or_default();
        }
        list.keys.iter().any(|listed| listed.key_data() == key.key_data())
    }
}

fn read_valid_keys(path: &Path) -> Result<Vec<PublicKey>> {
    let lines = read_lines(path)?;
    Ok(lines.into_iter().filter_map(|line| line.inspect_err(log_fault).ok()).collect())
}

/// A line with options is refused: ignoring `from=` would admit too many.
fn read_lines(path: &Path) -> Result<Vec<Result<PublicKey>>> {
    let text = text::read_file(path, 16 * MIB)?;
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let read = |(number, line): (usize, &str)| {
        let without_comment: Vec<&str> = line.split_whitespace().take(2).collect();
        PublicKey::from_openssh(&without_comment.join(" ")).with_context(|| {
            format!("{}: line {number} is not a plain public key, as in \"ssh-ed25519 AAAA...\"", path.display())
        })
    };
    Ok(lines.map(read).collect())
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};

    use super::{AuthorizedKeys, PublicKey, SystemTime};

    const KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIF5K/aPYzRrPBrw+MyZauFwniUmjwXaAeNn2NnC+M3nX";

    #[test]
    fn a_read_that_failed_is_tried_again_though_the_file_looks_unchanged() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("keys");
        let write = |bytes: &[u8]| {
            fs::write(&path, bytes).unwrap();
            File::options().write(true).open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        };
        let key = PublicKey::from_openssh(KEY).unwrap();
        write(KEY.as_bytes());
        let authorized = AuthorizedKeys::open(&path).unwrap();
        write(&[0xc0; KEY.len()]);
        assert!(!authorized.lists(&key));
        write(KEY.as_bytes());
        assert!(authorized.lists(&key));
    }
}
