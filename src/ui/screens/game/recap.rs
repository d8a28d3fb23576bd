//! The last fight in brief, beside the board. The next key closes it, and also does what it usually does.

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

    fn colour(&self) -> TextColour {
        match self.result.verdict {
            Verdict::Win => TextColour::Good,
            Verdict::Loss => TextColour::Bad,
            Verdict::Draw => TextColour::Warning,
        }
    }

    fn headline(&self) -> StyledText {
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
        self.strongest[side].filter(|unit| unit.totals.dealt > 0).map_or_else(|| styled::dim("nobody"), describe)
    }

    /// What shows when a round opens.
    pub fn in_full(&self, width: u16, ui: &UiState) -> Panel {
        let ascii = ui.theme().ascii;
        let [own, theirs] = self.survivors;
        let survivors = styled::coloured(TextColour::Friend, own).dim("-").coloured(TextColour::Foe, theirs);
        let lines = [
            self.price(),
            styled::dim("Left standing ").and(survivors),
            styled::dim(format!("after {} s", seconds(self.ticks))),
            styled::dim("Most damage:"),
            self.unit(0, ascii),
            self.unit(1, ascii),
        ];
        let review = ui.key(Act::Review).dim(" reviews it");
        let findings = explain::findings(&self.findings[..self.findings.len().min(1)]);
        Panel::titled(
            self.short_headline(width),
            styled::wrap_all(lines.iter().chain(&findings).chain([&review]), width),
        )
    }

    fn short_headline(&self, width: u16) -> StyledText {
        styled::first_fit(width, [self.headline(), styled::bold(self.colour(), self.result.verdict)])
    }

    /// What stays beside the board.
    pub fn panel(&self, width: u16) -> Panel {
        Panel::new("LAST FIGHT", vec![self.short_headline(width), self.price()])
    }
}
