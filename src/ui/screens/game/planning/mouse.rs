//! Planning with the mouse. Every gesture ends in what a key would do.

use ratatui::layout::Position;

use super::Planning;
use crate::ui::canvas::Target;
use crate::ui::context::{Context, TableView};
use crate::ui::input::Mouse;
use crate::ui::screens::Flow;

impl Planning {
    pub fn point(
        &mut self,
        mouse: Mouse,
        at: Position,
        target: Option<Target>,
        table: TableView<'_>,
        context: &mut Context<'_>,
    ) -> Flow {
        if matches!(mouse, Mouse::Press | Mouse::RightPress) {
            self.shows_recap = false;
            self.typed_place = None;
            self.hover = None;
            self.grabbed = None;
            self.dragged = None;
        }
        match (mouse, target) {
            (Mouse::Hover, _) => self.hover = target,
            (Mouse::Press, Some(Target::Card(slot))) => return self.buy(slot, None, table, context),
            (Mouse::RightPress, Some(Target::Card(slot))) => {
                return self.buy(slot, context.ui.last_element, table, context);
            }
            (Mouse::Press, Some(Target::Seat(seat))) => {
                // A spectator follows a player into their fight, and one who is out has none.
                let is_out = table.view().standing(seat).placement.is_some();
                let cannot_be_followed = is_out && !table.me().is_playing();
                let ends_scouting = seat == table.seat || self.scouted == Some(seat) || cannot_be_followed;
                self.scouted = (!ends_scouting).then_some(seat);
            }
            (Mouse::Press, Some(Target::Place(place))) => {
                self.select(place);
                match self.editor.held {
                    Some(_) => self.pick_up_or_put_down(table, context),
                    None => self.grabbed = table.me().at(place).map(|piece| piece.at),
                }
            }
            (Mouse::RightPress, Some(Target::Place(place))) => {
                self.select(place);
                self.editor.let_go();
                if place.is_board() { self.toggle_bench(table, context) } else { self.sell(table, context) }
            }
            (Mouse::Drag, _) if self.grabbed.is_some() => {
                self.editor.held = self.grabbed;
                self.dragged = Some(at);
                if let Some(Target::Place(place)) = target {
                    self.select(place);
                }
            }
            (Mouse::Release, _) => self.drop_on(target, table, context),
            _ => {}
        }
        Flow::Stay
    }

    /// Ends a drag. An avatar that cannot go where it was dropped goes back.
    fn drop_on(&mut self, target: Option<Target>, table: TableView<'_>, context: &mut Context<'_>) {
        let Some(from) = self.grabbed.take() else { return };
        self.editor.held = Some(from);
        self.dragged = None;
        if let Some(Target::Place(place)) = target {
            self.select(place);
            self.pick_up_or_put_down(table, context);
        }
        if self.editor.is_holding() {
            self.editor.let_go();
            self.select(from);
        }
    }
}
