//! The server's own key, and the keys of its players.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use data_encoding::HEXLOWER;
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey, PublicKey};

use crate::session::locking::lock;
use crate::session::log::log;
use crate::store::text::{self, MIB};

/// Loads the host key, or on the first run creates it, readable by its owner alone.
pub fn host_key(path: &Path) -> Result<PrivateKey> {
    if path.exists() {
        let key = PrivateKey::from_openssh(text::read_file(path, MIB)?);
        let key = key.with_context(|| {
            format!("{} is not a private key; restore it, or remove it for a new one", path.display())
        })?;
        if key.is_encrypted() {
            bail!("{0} has a passphrase; remove that with `ssh-keygen -p -N '' -f {0}`", path.display());
        }
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&path.metadata()?) & 0o077 != 0 {
            log(format_args!("warning others can read the host key; run `chmod 600 {}`", path.display()));
        }
        return Ok(key);
    }
    let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?;
    let unfinished = path.with_extension("new");
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut write = || {
        let _ = std::fs::remove_file(&unfinished);
        let mut file = options.write(true).create_new(true).open(&unfinished)?;
        file.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
        file.sync_all()?;
        anyhow::Ok(std::fs::rename(&unfinished, path)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(key)
}

/// When a file was last changed, and its size.
type FileStamp = (SystemTime, u64);

/// A file of public keys, one to a line. Each login follows the file as it is then.
pub struct AuthorizedKeys {
    path: PathBuf,
    /// The keys, and the file's time and size when they were read.
    read: Mutex<(Vec<PublicKey>, Option<FileStamp>)>,
}

/// A line with options is refused: ignoring `from=` would admit too many.
fn read_lines(path: &Path) -> Result<Vec<Result<PublicKey>>> {
    let text = text::read_file(path, 16 * MIB)?;
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let read = |(number, line): (usize, &str)| {
        let key = PublicKey::from_openssh(&line.split_whitespace().take(2).collect::<Vec<_>>().join(" "));
        key.with_context(|| {
            format!("{}: line {number} is not a plain public key, as in \"ssh-ed25519 AAAA...\"", path.display())
        })
    };
    Ok(lines.map(read).collect())
}

impl AuthorizedKeys {
    /// At the start, any mistake is refused.
    pub fn open(path: &Path) -> Result<Self> {
        if read_lines(path)?.into_iter().collect::<Result<Vec<_>>>()?.is_empty() {
            bail!("{} lists no key, so nobody could play", path.display());
        }
        Ok(Self { path: path.into(), read: Mutex::default() })
    }

    /// Later, a line with a mistake admits nobody, and neither does a file that cannot be read.
    pub fn lists(&self, key: &PublicKey) -> bool {
        let stamp = self.path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        let (keys, read_at) = &mut *lock(&self.read);
        if *read_at != stamp {
            let lines = read_lines(&self.path).unwrap_or_else(|fault| vec![Err(fault)]);
            let valid = lines
                .into_iter()
                .filter_map(|line| line.inspect_err(|fault| log(format_args!("fault {fault:#}"))).ok());
            *keys = valid.collect();
            *read_at = stamp;
        }
        keys.iter().any(|listed| listed.key_data() == key.key_data())
    }
}

/// The SHA-256 of a key, in hex.
pub fn identity(key: &PublicKey) -> String {
    HEXLOWER.encode(key.fingerprint(HashAlg::Sha256).as_bytes())
}

/// The same hash as `ssh-keygen -l` shows it.
pub fn fingerprint_of(identity: &str) -> String {
    format!("SHA256:{}", BASE64_STANDARD_NO_PAD.encode(HEXLOWER.decode(identity.as_bytes()).unwrap_or_default()))
}

/// Reads a key's hash in either form.
pub fn identity_in(text: &str) -> Option<String> {
    const BYTES: usize = 32;
    let hash = match text.strip_prefix("SHA256:") {
        Some(digits) => BASE64_STANDARD_NO_PAD.decode(digits).ok(),
        None => HEXLOWER.decode(text.as_bytes()).ok(),
    };
    hash.filter(|hash| hash.len() == BYTES).map(|hash| HEXLOWER.encode(&hash))
}
