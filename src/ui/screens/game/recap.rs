//! The last fight in brief. The next key closes it, and also does what it usually does.

use std::sync::Arc;

use crate::combat::{Finding, Group, UnitReport};
use crate::game::{RoundResult, Verdict};
use crate::ui::context::{TableView, UiState};
use crate::ui::explain;
use crate::ui::keymap::Act;
use crate::ui::narrate::seconds;
use crate::ui::playback::Playback;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::icon::UnitIcon;
use crate::ui::widgets::panel::Panel;

pub struct Recap {
    result: RoundResult,
    opponent: String,
    ticks: u32,
    /// The player's own, then the enemy's.
    survivors: [usize; 2],
    strongest: [Option<UnitReport>; 2],
    findings: Vec<Finding>,
}

impl Recap {
    pub fn of(table: TableView<'_>) -> Option<Self> {
        let (fight, group) = table.view().fight_of(table.seat)?;
        let result = table.me().last_result?;
        let sides = if group == Group::A { [Group::A, Group::B] } else { [Group::B, Group::A] };
        Some(Self {
            result,
            opponent: table.opponent_name(result.opponent, result.round),
            findings: Playback::new(Arc::clone(table.rules()), fight.setup.clone(), group).findings(),
            ticks: fight.outcome.ticks,
            survivors: sides.map(|side| fight.outcome.survivors(side).count()),
            strongest: sides.map(|side| fight.outcome.strongest(side).copied()),
        })
    }

    pub fn colour(&self) -> TextColour {
        match self.result.verdict {
            Verdict::Win => TextColour::Good,
            Verdict::Loss => TextColour::Bad,
            Verdict::Draw => TextColour::Warning,
        }
    }

    pub fn headline(&self) -> StyledText {
        let verb = match self.result.verdict {
            Verdict::Win => "Won vs",
            Verdict::Loss => "Lost to",
            Verdict::Draw => "Draw vs",
        };
        styled::bold(self.colour(), format!("{verb} {}", self.opponent))
    }

    /// In one line.
    pub fn summary(&self) -> StyledText {
        self.headline().dim(format!(" in round {}: ", self.result.round)).and(self.price())
    }

    fn price(&self) -> StyledText {
        let life =
            if self.result.damage_taken > 0 { format!("-{} life ", self.result.damage_taken) } else { String::new() };
        styled::coloured(TextColour::Bad, life).coloured(TextColour::Gold, format!("+{}g", self.result.income))
    }

    fn unit(&self, side: usize, ascii: bool) -> StyledText {
        let describe = |unit: UnitReport| {
            UnitIcon::new(unit.fighter, side == 0).label(ascii).text(format!(" {}", unit.totals.dealt))
        };
        self.strongest[side].map_or_else(|| styled::dim("nobody"), describe)
    }

    /// The lines of the card that lies on the board when a round opens.
    pub fn card(&self, width: u16, ui: &UiState) -> Vec<StyledText> {
        let ascii = ui.theme().ascii;
        let [own, theirs] = self.survivors;
        let entry = |label: &str| styled::dim(label).pad(16);
        let lines = [
            entry(&format!("After {} s", seconds(self.ticks))).and(self.price()),
            entry("Left standing").text(format!("{own} of yours, {theirs} of theirs")),
            entry("Strongest").and(self.unit(0, ascii)).dim(" damage"),
            entry("Most dangerous").and(self.unit(1, ascii)).dim(" damage"),
        ];
        let review = ui.key(Act::Review).dim(" reviews it. Other keys play on.");
        styled::wrap_all(lines.iter().chain(&explain::findings(&self.findings)).chain([&review]), width)
    }

    /// What stays beside the board.
    pub fn panel(&self, width: u16, ascii: bool) -> Panel {
        let short = styled::bold(self.colour(), self.result.verdict);
        let lines = vec![
            styled::first_fit(width, [self.headline(), short]),
            self.price(),
            styled::dim("Best ").and(self.unit(0, ascii)),
            styled::dim("Foe  ").and(self.unit(1, ascii)),
        ];
        Panel::new("LAST FIGHT", lines)
    }
}
