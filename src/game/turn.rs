//! The handle through which a bot plays a seat.

use super::{Command, Game, Rejection, SEATS, SeatId, SeatView};

/// A seat's view and its commands, and nothing else: all that a bot is given.
pub struct Turn<'g> {
    game: &'g mut Game,
    seat: SeatId,
    open_boards: [bool; SEATS],
    /// Where accepted commands are noted, if anywhere.
    log: Option<&'g mut Vec<Command>>,
}

impl<'g> Turn<'g> {
    pub fn new(
        game: &'g mut Game,
        seat: SeatId,
        open_boards: [bool; SEATS],
        log: Option<&'g mut Vec<Command>>,
    ) -> Self {
        Self { game, seat, open_boards, log }
    }

    pub fn view(&self) -> SeatView<'_> {
        self.game.view(self.seat, self.open_boards)
    }

    pub fn apply(&mut self, command: Command) -> Result<(), Rejection> {
        self.game.apply_quietly(self.seat, &command)?;
        if let Some(log) = &mut self.log {
            log.push(command);
        }
        Ok(())
    }

    /// Whether the command was accepted.
    pub fn attempt(&mut self, command: Command) -> bool {
        self.apply(command).is_ok()
    }
}
