//! The server's own key, and the keys of its players.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey, PublicKey};

use crate::store::text::{self, MIB};

/// Loads the host key, or on the first run creates it, readable by its owner alone.
pub fn host_key(path: &Path) -> Result<PrivateKey> {
    if path.exists() {
        let key = PrivateKey::from_openssh(text::read_file(path, MIB)?);
        return key.with_context(|| {
            format!("{} is not a private key; restore it, or remove it for a new one", path.display())
        });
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

/// Reads a file of public keys, one to a line. A line with options is refused: ignoring `from=` would admit too many.
pub fn read_authorized(path: &Path) -> Result<Vec<PublicKey>> {
    let text = text::read_file(path, 16 * MIB)?;
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let read = |(number, line): (usize, &str)| {
        let key = PublicKey::from_openssh(&line.split_whitespace().take(2).collect::<Vec<_>>().join(" "));
        key.with_context(|| {
            format!("{}: line {number} is not a plain public key, as in \"ssh-ed25519 AAAA...\"", path.display())
        })
    };
    let keys: Vec<PublicKey> = lines.map(read).collect::<Result<_>>()?;
    if keys.is_empty() {
        bail!("{} lists no key, so nobody could play", path.display());
    }
    Ok(keys)
}

/// The SHA-256 of a key, in hex.
pub fn identity(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).as_bytes().iter().map(|byte| format!("{byte:02x}")).collect()
}
