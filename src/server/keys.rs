//! A player's key is known by its hash, which has two written forms.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use data_encoding::HEXLOWER;
use russh::keys::{HashAlg, PublicKey};

/// The SHA-256 of a key, in hex.
pub fn hash_of(key: &PublicKey) -> String {
    HEXLOWER.encode(key.fingerprint(HashAlg::Sha256).as_bytes())
}

/// The same hash as `ssh-keygen -l` shows it.
pub fn fingerprint_of(hash: &str) -> String {
    let bytes = HEXLOWER.decode(hash.as_bytes()).unwrap_or_default();
    format!("SHA256:{}", BASE64_STANDARD_NO_PAD.encode(bytes))
}

/// Reads a key's hash in either form, and returns it in hex.
pub fn parse_hash(text: &str) -> Option<String> {
    const BYTES: usize = 32;
    let hash = match text.strip_prefix("SHA256:") {
        Some(digits) => BASE64_STANDARD_NO_PAD.decode(digits).ok(),
        None => HEXLOWER.decode(text.as_bytes()).ok(),
    };
    hash.filter(|hash| hash.len() == BYTES).map(|hash| HEXLOWER.encode(&hash))
}
