//! Frames on their way to a client. None is ever dropped, since each is a difference from the last. Instead, nothing more
//! is drawn while too much is waiting.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use ratatui::layout::Size;
use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{limits, turns};
use crate::session::message::{Mailbox, Message};
use crate::terminal::event_loop::Link;
use crate::ui::Sound;

pub(super) struct FrameQueue {
    frames: UnboundedSender<Vec<u8>>,
    backlog: Arc<AtomicUsize>,
}

/// The queue, and the task that empties it as the client reads. Once the queue is dropped, the task closes the channel as a
/// program that has exited does.
pub(super) fn open(
    channel: ChannelWriteHalf<Msg>,
    mailbox: Mailbox,
) -> (FrameQueue, impl Future<Output = Result<(), russh::Error>>) {
    let (frames, mut outgoing) = unbounded_channel::<Vec<u8>>();
    let backlog = Arc::new(AtomicUsize::new(0));
    let queue = FrameQueue { frames, backlog: Arc::clone(&backlog) };
    let delivery = async move {
        while let Some(frame) = outgoing.recv().await {
            for piece in frame.chunks(limits::PIECE_SIZE) {
                channel.data_bytes(piece.to_vec()).await?;
            }
            if backlog.fetch_sub(frame.len(), Ordering::SeqCst) >= limits::MOST_BACKLOG {
                mailbox.send(Message::Changed);
            }
        }
        channel.exit_status(0).await?;
        channel.eof().await?;
        channel.close().await
    };
    (queue, delivery)
}

impl Link for FrameQueue {
    type Permit = turns::Permit;

    fn wait_for_turn(&mut self) -> Self::Permit {
        turns::wait_for_turn()
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.backlog.fetch_add(bytes.len(), Ordering::SeqCst);
        self.frames.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn is_congested(&self) -> bool {
        self.backlog.load(Ordering::SeqCst) >= limits::MOST_BACKLOG
    }

    fn idle_limit(&self) -> Option<Duration> {
        Some(limits::IDLE_TIME)
    }

    fn play(&mut self, _: Sound, _: u8) -> bool {
        false
    }

    fn suspend(&mut self) -> Option<Size> {
        None
    }
}
