//! Which two boards are on show during planning, and the units on them.

use super::Planning;
use crate::combat::{Fight, Group, Setup};
use crate::game::{Command, Lineup, Opponent, Place, SeatId};
use crate::lab::coach::Matchup;
use crate::rules::{Fighter, Stats};
use crate::ui::canvas::Target;
use crate::ui::context::{Context, TableView};

impl Planning {
    /// Whose board is at the bottom: the player's own, or for a spectator the one being followed.
    pub fn followed(&self, table: TableView<'_>) -> SeatId {
        if table.me().is_playing() {
            table.seat
        } else {
            self.scouted.unwrap_or_else(|| table.view().standings()[0].seat)
        }
    }

    /// Whose traits, augments and last fight are shown: the scouted seat, or else the followed one.
    pub(super) fn looked_at(&self, table: TableView<'_>) -> SeatId {
        self.scouted.unwrap_or_else(|| self.followed(table))
    }

    /// Whose board is at the top.
    fn facing(&self, table: TableView<'_>) -> Opponent {
        match self.scouted {
            Some(seat) if table.me().is_playing() => Opponent::Player(seat),
            _ => table.view().standing(self.followed(table)).opponent,
        }
    }

    /// The two boards on show, as a fight that has not started.
    pub(super) fn preview<'a>(&self, table: TableView<'a>) -> Fight<'a> {
        Fight::new(table.rules(), &self.setup(table))
    }

    /// The two boards on show, each with its augments.
    pub(super) fn setup(&self, table: TableView<'_>) -> Setup {
        let view = table.view();
        let upper_owner = self.facing(table).owner();
        let upper = upper_owner.map_or_else(|| view.enemy_board(), |owner| view.board_of(owner));
        let upper_augments = upper_owner.map_or([].as_slice(), |owner| view.augments_of(owner));
        let augments = [view.augments_of(self.followed(table)), upper_augments];
        Setup::duel(0, self.lower_board(table), upper).in_game(table.rules(), augments)
    }

    /// An avatar in hand is shown where it would land, so that its reach and the overlays follow it.
    fn lower_board(&self, table: TableView<'_>) -> Lineup {
        let view = table.view();
        let mut board = view.board_of(self.followed(table));
        if let Some(from) = self.editor.held
            && let Some(to) = self.editor.cursor.hex()
            && view.allows(&Command::Move { from, to: self.editor.cursor })
        {
            let displaced = board.iter().find(|&&(hex, _)| hex == to).map(|&(_, fighter)| fighter);
            board.retain(|&mut (hex, _)| hex != to && Some(hex) != from.hex());
            board.extend(from.hex().zip(displaced));
            board.extend(table.me().at(from).map(|piece| (to, piece.avatar.into())));
        }
        board
    }

    /// In a practice game, keeps the odds up to date with the boards on show.
    pub fn follow_odds(&mut self, context: &mut Context<'_>) {
        if let Some(table) = context.table.filter(|table| table.options().practice && table.me().is_playing()) {
            self.odds.follow(Matchup::new(table.rules(), self.setup(table), Group::A), context);
        }
    }

    /// The place whose unit the side panel describes.
    pub(super) fn inspected(&self) -> Place {
        match self.hover {
            Some(Target::Place(place)) if !self.editor.is_holding() => place,
            _ => self.editor.cursor,
        }
    }

    /// The unit on a place, with its numbers as they would be in a fight.
    pub(super) fn unit_at(table: TableView<'_>, preview: &Fight<'_>, place: Place) -> Option<(Fighter, Stats)> {
        match place {
            Place::Board(hex) => preview.unit_at(hex).map(|id| (preview[id].fighter, preview[id].stats)),
            Place::Bench(_) => {
                let fighter = Fighter::from(table.me().at(place)?.avatar);
                Some((fighter, *table.rules().stats(fighter)))
            }
        }
    }
}
