//! What the server asks of the operating system: open files, and the signals that stop it.

/// Raises the limit on open files as far as is wanted and allowed, and returns it.
#[cfg(unix)]
pub fn raise_open_files(wanted: usize) -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limit = getrlimit(Resource::Nofile);
    let raised = (wanted as u64).min(limit.maximum.unwrap_or(u64::MAX));
    if limit.current.is_some_and(|current| current < raised) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(raised), ..limit });
    }
    getrlimit(Resource::Nofile).current.map_or(wanted, |current| current.min(wanted as u64) as usize)
}

#[cfg(not(unix))]
pub fn raise_open_files(wanted: usize) -> usize {
    wanted
}

/// Whether the process was started with SIGHUP ignored, as `nohup` does. Only Linux can be asked without unsafe code.
/// Elsewhere it is assumed if the output is not a terminal.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    use std::io::IsTerminal;
    let Ok(status) = std::fs::read_to_string("/proc/self/status") else { return !std::io::stdout().is_terminal() };
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|signals| signals >> (signal_hook::consts::SIGHUP - 1) & 1 == 1)
}

#[cfg(unix)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut term = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    // Listening for SIGHUP would undo `nohup`, so in that case this is a second listener for SIGTERM.
    let mut hangup = signal(if is_hangup_ignored() { SignalKind::terminate() } else { SignalKind::hangup() })?;
    // A limit on file size would kill the process. Caught, it only fails the write, as a full disk does.
    drop(signal(SignalKind::from_raw(signal_hook::consts::SIGXFSZ))?);
    Ok(async move {
        tokio::select! { _ = term.recv() => {}, _ = interrupt.recv() => {}, _ = hangup.recv() => {} }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async {
        let _ = tokio::signal::ctrl_c().await;
    })
}
