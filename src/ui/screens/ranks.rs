//! The ranked tables, of which the player chooses one.

use ratatui::layout::Position;

use super::{Flow, Screen, drawing, new_game};
use crate::lab::ranks::Ranks;
use crate::ui::canvas::{Canvas, Target, below, row};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::request::NewGameKind;
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::button;
use crate::ui::widgets::menu::{self, Menu};
use crate::ui::{ranks, styled};

pub struct RankedTables {
    menu: Menu,
}

impl RankedTables {
    pub fn new(ui: &UiState) -> Self {
        Self { menu: Menu { selected: usize::from(ui.host.progress.highest_open_rank()) - 1 } }
    }
}

impl Screen for RankedTables {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let mode = ui.rules().mode;
        let progress = &ui.host.progress;
        let lines = ranks::tables(progress, mode);
        let buttons =
            [button(&[Act::Up, Act::Down], "choose"), button(&[Act::Confirm], "play"), button(&[Act::Back], "back")];
        let title = styled::bold(TextColour::Text, "Ranked tables");
        let area = menu::dialog(canvas, ui, title, (66, lines.len() as u16 + 4), &buttons);
        let rating = ranks::rating(progress.ratings[mode]);
        canvas.line(area, &styled::text(format!("Your rating in {mode} is ")).bold(TextColour::Gold, rating));
        canvas.line(row(area, 2), &styled::text("  ").and(lines[0].clone()));
        self.menu.draw(canvas, below(area, 3), &lines[1..]);
        let place = styled::ordinal(Ranks::shipped().opening_place);
        let rule = styled::dim(format!("Place {place} or better to open the next table."));
        canvas.line(drawing::last_row(area), ui.notices.current.last().unwrap_or(&rule));
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        self.menu.handle_key(act, Ranks::shipped().highest().into());
        let rank = self.menu.selected as u8 + 1;
        match (act, ranks::refusal(rank, &context.ui.host.progress)) {
            (Act::Confirm, Some(refusal)) => context.refuse(refusal),
            (Act::Confirm, None) => return new_game::start(NewGameKind::Ranked(rank), context),
            (Act::Back, _) => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        self.menu.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }
}
