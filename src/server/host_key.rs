//! The server's own key.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, PrivateKey};

use crate::store::text::{self, MIB};

pub fn load_or_create(path: &Path) -> Result<PrivateKey> {
    if path.exists() {
        return load(path);
    }
    let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?;
    store(&key, path).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(key)
}

fn load(path: &Path) -> Result<PrivateKey> {
    let key = PrivateKey::from_openssh(text::read_file(path, MIB)?)
        .with_context(|| format!("{} is not a private key; restore it, or remove it for a new one", path.display()))?;
    if key.is_encrypted() {
        bail!("{0} has a passphrase; remove that with `ssh-keygen -p -N '' -f {0}`", path.display());
    }
    #[cfg(unix)]
    warn_if_others_can_read(path)?;
    Ok(key)
}

#[cfg(unix)]
fn warn_if_others_can_read(path: &Path) -> Result<()> {
    use std::os::unix::fs::MetadataExt;

    use crate::session::log::log;

    if path.metadata()?.mode() & 0o077 != 0 {
        log(format_args!("warning others can read the host key; run `chmod 600 {}`", path.display()));
    }
    Ok(())
}

/// The file appears whole or not at all, and at no moment can anybody but its owner read it.
fn store(key: &PrivateKey, path: &Path) -> Result<()> {
    let unfinished = path.with_extension("new");
    let _ = fs::remove_file(&unfinished);
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(&unfinished)?;
    file.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
    file.sync_all()?;
    Ok(fs::rename(&unfinished, path)?)
}
