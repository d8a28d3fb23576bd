//! What is written beside and under the board in a fight: the score, traits, augments, damage and the log.

use ratatui::layout::Size;

use super::FightView;
use crate::combat::{Fight, Traits, Unit};
use crate::rules::{Combination, Element, Named, Rules, TICK_MS, Tick};
use crate::ui::narrate::{self, Narrator};
use crate::ui::playback::LocatedEvent;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::icon::UnitIcon;
use crate::ui::widgets::panel::{self, Panel};
use crate::ui::widgets::roster;

impl FightView<'_> {
    /// "4 v 3".
    pub fn score(&self) -> StyledText {
        let own = self.fight.living().filter(|(_, unit)| self.is_own(unit.group)).count();
        let theirs = self.fight.living().count() - own;
        styled::bold(TextColour::Friend, own).dim(" v ").bold(TextColour::Foe, theirs)
    }

    /// Both sides' active traits in two columns, and their combinations where there is room.
    pub fn traits(&self, width: u16, with_combinations: bool) -> Panel {
        let all = self.playback.setup.traits();
        let rival = self.playback.setup.groups().find(|&group| !self.is_own(group));
        let half = width.div_ceil(2);
        let sides = [all[self.playback.viewer], rival.map(|group| all[group]).unwrap_or_default()];
        let [own, theirs] = sides.map(|traits| trait_lines(self.fight.rules(), &traits, half - 1));
        let cell = |column: &[StyledText], row: usize| {
            column.get(row).cloned().unwrap_or_else(|| styled::dim(if row == 0 { "none" } else { "" }))
        };
        let rows = 0..own.len().max(theirs.len()).max(1);
        let mut lines: Vec<StyledText> = rows.map(|row| cell(&own, row).pad(half).and(cell(&theirs, row))).collect();
        if with_combinations {
            lines.extend(combination_lines(self.fight.rules(), sides, width));
        }
        Panel::titled(styled::bold(TextColour::Friend, "YOURS").pad(half).bold(TextColour::Foe, "THEIRS"), lines)
    }

    /// Each side's augments and the twist, if the fight has any.
    pub fn augments(&self, width: u16) -> Option<Panel> {
        let rules = self.fight.rules();
        let mut lines = Vec::new();
        for (is_own, marker) in [(true, "» "), (false, "× ")] {
            let colour = TextColour::of_side(is_own);
            let sides = self.playback.setup.augments.iter().filter(|&(group, _)| self.is_own(group) == is_own);
            let held = sides.flat_map(|(_, keys)| rules.augments_of(keys));
            lines.extend(held.map(|augment| styled::coloured(colour, format!("{marker}{}", augment.name))));
        }
        lines.extend(roster::twist_line(rules, width));
        (!lines.is_empty()).then(|| Panel::new("AUGMENTS", lines))
    }

    /// Who has dealt the most, with the hex on which each started. It changes only twice a second, so that it can be read.
    pub fn damage_meter(&self, width: u16, ascii: bool) -> Panel {
        const SAMPLE_EVERY: Tick = 500 / TICK_MS;
        let tick = self.fight.tick();
        let stands_still = self.playback.paused || self.playback.is_decided();
        let sampled_tick = if stands_still { tick } else { tick - tick % SAMPLE_EVERY };
        let sampled = Fight::at(self.fight.rules(), &self.playback.setup, sampled_tick);
        let mut units: Vec<&Unit> = sampled.units().map(|(_, unit)| unit).collect();
        units.sort_by_key(|unit| (-unit.totals.dealt, !self.is_own(unit.group), unit.start));
        let most = units.first().map_or(0, |unit| unit.totals.dealt);
        let line = |unit: &&Unit| {
            let own = self.is_own(unit.group);
            let bar = "━".repeat(styled::cells(unit.totals.dealt, most, width.saturating_sub(14)));
            let start = styled::dim(format!("{} ", self.playback.seen(unit.start)));
            let label = start.and(UnitIcon::new(unit.fighter, own).label(ascii)).text(" ");
            label.coloured(TextColour::of_side(own), bar).spread(styled::text(unit.totals.dealt), width)
        };
        Panel::new("DAMAGE", units.iter().map(line).collect())
    }

    /// The last entries of the log that fit in `size`, the newest at the bottom.
    /// `exact` gives times to a hundredth of a second.
    pub fn log(
        &self,
        narrator: &Narrator<'_>,
        size: Size,
        exact: bool,
        wanted: impl Fn(&LocatedEvent) -> bool,
    ) -> Vec<StyledText> {
        let seconds = if exact { narrate::exact_seconds } else { narrate::nonzero_seconds };
        let focus = self.playback.focus();
        let entry = |located: &LocatedEvent| {
            let marker = if focus.is_some_and(|focus| std::ptr::eq(focus, located)) { "»" } else { " " };
            let time = format!("{:>5}  ", seconds(located.tick));
            let label = styled::bold(TextColour::Gold, marker).dim(time);
            let indent = label.width();
            label.column(indent).and(narrator.tell(located)).wrap(size.width)
        };
        let newest_first = self.playback.past().iter().rev().filter(|located| wanted(located));
        panel::newest_that_fit(newest_first.map(entry), size.height)
    }
}

/// One side's active traits, a line each.
fn trait_lines(rules: &Rules, traits: &Traits, width: u16) -> Vec<StyledText> {
    let longest_line = styled::text("Lightning 6 ◆◆◆").width();
    let line = |element: Element| {
        let colour = TextColour::Of(element);
        let name = if width >= longest_line { element.title() } else { element.letters().into() };
        let pips = "◆".repeat(traits.tier(rules, element));
        styled::coloured(colour, name).text(format!(" {} ", traits.count(element))).coloured(colour, pips)
    };
    Element::all().filter(|&element| traits.tier(rules, element) > 0).map(line).collect()
}

/// Each combination in the fight, with who has it. `sides` are the viewer's traits and the enemy's.
fn combination_lines(rules: &Rules, sides: [Traits; 2], width: u16) -> Vec<StyledText> {
    let line = |&combination: &Combination| {
        let (colour, words) = match sides.map(|traits| traits.has(rules, combination)) {
            [true, true] => (TextColour::Text, ["both", "both"]),
            [true, false] => (TextColour::Friend, ["yours", "you"]),
            [false, true] => (TextColour::Foe, ["theirs", "foe"]),
            [false, false] => return None,
        };
        let name = styled::coloured(TextColour::Gold, combination);
        let room = width.saturating_sub(name.width() + 1);
        let owner = styled::first_fit(room, words.map(|word| styled::coloured(colour, word)));
        Some(name.fit(width.saturating_sub(owner.width() + 1)).spread(owner, width))
    };
    Combination::ALL.iter().filter_map(line).collect()
}
