//! The socket by which a host reaches a running server. It lies in a folder that only its owner can enter.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::orders::Administration;
use super::{Order, OrderReply};
use crate::server::Server;
use crate::session::log::log;

const LONGEST_ORDER: u64 = 64 * 1024;
const TIMEOUT: Duration = Duration::from_secs(5);

/// A socket's path may have only about a hundred bytes. Linux can reach a deeper one through its open folder.
fn with_path<T>(root: &Path, use_path: impl Fn(PathBuf) -> io::Result<T>) -> io::Result<T> {
    let folder = root.join("admin");
    match use_path(folder.join("socket")) {
        Err(error) if error.kind() == io::ErrorKind::InvalidInput && cfg!(target_os = "linux") => {
            let open = File::open(&folder)?;
            use_path(format!("/proc/self/fd/{}/socket", open.as_raw_fd()).into())
        }
        result => result,
    }
}

pub(in crate::server) fn listen(server: &Arc<Server>) -> Result<()> {
    let folder = server.options.root.join("admin");
    fs::create_dir_all(&folder)?;
    fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
    let _ = fs::remove_file(folder.join("socket"));
    let listener = with_path(&server.options.root, UnixListener::bind)?;
    let server = Arc::clone(server);
    std::thread::Builder::new().name("admin".into()).spawn(move || {
        for stream in listener.incoming() {
            if let Err(fault) = stream.map_err(Into::into).and_then(|stream| answer(&server, &stream)) {
                log(format_args!("fault an order went unanswered: {fault:#}"));
                std::thread::sleep(Duration::from_millis(100));
            }
        }
    })?;
    Ok(())
}

fn answer(server: &Server, stream: &UnixStream) -> Result<()> {
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    let order: Order = serde_json::from_reader(io::BufReader::new(stream.take(LONGEST_ORDER)))?;
    if !matches!(order, Order::Status) {
        log(format_args!("admin {order:?}"));
    }
    let multiplayer = &server.multiplayer;
    let administration =
        Administration { files: &multiplayer.files, accounts: &multiplayer.accounts, running: Some(server) };
    let reply = administration.carry_out(order).map_err(|fault| format!("{fault:#}"));
    Ok(serde_json::to_writer(io::BufWriter::new(stream), &reply)?)
}

pub(super) fn send(root: &Path, order: &Order) -> Result<OrderReply> {
    let stream = with_path(root, UnixStream::connect);
    let stream =
        stream.with_context(|| format!("cannot reach the server in {}; only its owner can", root.display()))?;
    serde_json::to_writer(&stream, order)?;
    stream.shutdown(Shutdown::Write)?;
    let reply: Result<OrderReply, String> =
        serde_json::from_reader(io::BufReader::new(&stream)).context("the server gave no answer")?;
    reply.map_err(|fault| anyhow!(fault))
}
