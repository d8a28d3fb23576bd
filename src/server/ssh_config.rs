//! How the SSH library is set up: its algorithms, its ways to log in, and its timers.

use std::borrow::Cow;
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::server::Config;
use russh::{MethodKind, MethodSet, Preferred, cipher, kex};

use super::limits;

/// The library's own choice, and what older clients and phone apps need. The largest Diffie-Hellman groups are left out:
/// one handshake in them would hold up everybody's keys.
fn algorithms() -> Preferred {
    let costly = [kex::DH_GEX_SHA256, kex::DH_G15_SHA512, kex::DH_G16_SHA512, kex::DH_G17_SHA512, kex::DH_G18_SHA512];
    let nist = [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521];
    Preferred {
        kex: Preferred::DEFAULT.kex.iter().copied().filter(|name| !costly.contains(name)).chain(nist).collect(),
        cipher: Cow::Owned([&Preferred::DEFAULT.cipher[..], &[cipher::AES_128_GCM]].concat()),
        ..Preferred::DEFAULT
    }
}

pub fn config(key: PrivateKey, admits_guests: bool) -> Config {
    // Guests come in by the keyboard-interactive method.
    let methods: &[MethodKind] = if admits_guests {
        &[MethodKind::PublicKey, MethodKind::KeyboardInteractive]
    } else {
        &[MethodKind::PublicKey]
    };
    Config {
        keys: vec![key],
        methods: MethodSet::from(methods),
        preferred: algorithms(),
        auth_rejection_time: Duration::from_millis(250),
        auth_rejection_time_initial: Some(Duration::ZERO),
        // The library's own idle timer is reset by what the server sends, so each player has one of ours.
        inactivity_timeout: None,
        keepalive_interval: Some(limits::KEEPALIVE),
        window_size: limits::INPUT_BURST * 2,
        event_buffer_size: 2,
        ..Config::default()
    }
}
