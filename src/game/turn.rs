//! The handle through which a bot plays a seat.

use super::{Command, Game, SEATS, SeatId, SeatView};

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

    /// Gives a command, and says whether it was accepted.
    pub fn attempt(&mut self, command: Command) -> bool {
        let is_accepted = self.game.apply_quietly(self.seat, &command).is_ok();
        if is_accepted && let Some(log) = &mut self.log {
            log.push(command);
        }
        is_accepted
    }
}
