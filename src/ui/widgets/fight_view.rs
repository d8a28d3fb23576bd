//! A fight on the board, with the panels that explain it.

use ratatui::layout::Rect;

use super::board::{self, HexBackgrounds};
use super::effects::Effects;
use super::floaters;
use super::icon::{Badge, UnitIcon};
use super::overlay::{Overlay, OverlayView};
use super::panel::Panel;
use super::roster;
use super::terrain::Terrain;
use crate::combat::{Fight, Group, Hex, Traits, Unit, UnitId};
use crate::game::Place;
use crate::rules::{Combination, Element, Named, Rules};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::keymap::Act;
use crate::ui::layout::{Grid, middle};
use crate::ui::narrate::{self, Narrator};
use crate::ui::playback::{LocatedEvent, Playback};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// One moment of a fight, as its viewer sees it.
pub struct FightView<'a> {
    pub playback: &'a Playback,
    pub fight: &'a Fight<'a>,
    pub selected: Option<UnitId>,
    pub overlay: Overlay,
    /// Reduced motion: only the state, without effects.
    pub reduced_motion: bool,
}

impl FightView<'_> {
    pub fn is_own(&self, group: Group) -> bool {
        !self.fight.are_enemies(self.playback.viewer, group)
    }

    pub fn icon(&self, unit: &Unit) -> UnitIcon {
        let badge = unit.statuses(self.fight.tick()).next().map(|(status, _)| Badge::Status(status));
        UnitIcon { badge, ..UnitIcon::new(unit.fighter, self.is_own(unit.group)) }
    }

    pub fn terrain(&self) -> Terrain<'_> {
        Terrain::of(self.fight.rules(), &self.playback.setup, self.playback.viewer)
    }

    /// What is special about the hex that the selected unit stands on.
    pub fn ground_under_selected(&self, width: u16) -> Option<StyledText> {
        self.terrain().describe(self.playback.seen(self.fight[self.selected?].hex), width)
    }

    /// Draws the board and returns the overlay's legend.
    pub fn draw(&self, canvas: &mut Canvas<'_>, grid: &Grid) -> Option<StyledText> {
        let playback = self.playback;
        let fight = self.fight;
        let effects = Effects::new(playback, fight, grid, !self.reduced_motion);
        let mut backgrounds = HexBackgrounds::default();
        let overlay_view =
            OverlayView { overlay: self.overlay, fight, selected: self.selected, viewer: playback.viewer };
        let legend = overlay_view.lay_on(&mut backgrounds);
        self.terrain().lay_on(&mut backgrounds, self.overlay != Overlay::Off);
        let is_animated = !self.reduced_motion && self.overlay == Overlay::Off;
        if is_animated {
            effects.flash(&mut backgrounds);
        }
        for (_, unit) in fight.living() {
            backgrounds.occupy(grid, playback.seen(unit.hex), self.icon(unit).side_tint());
        }
        board::draw(canvas, grid, &backgrounds);
        if !self.reduced_motion {
            self.draw_fallen(canvas, &effects);
        }
        if is_animated {
            for (id, _) in fight.living().filter(|_| !grid.is_small()) {
                self.draw_facing(canvas, grid, id, effects.body(id));
            }
            effects.draw(canvas);
            floaters::draw(canvas, &effects);
        }
        for (id, unit) in fight.living() {
            let body = effects.body(id);
            if playback.has_begun() {
                self.icon(unit).draw_fighting(canvas, body, unit, (!self.reduced_motion).then(|| fight.tick()));
            } else {
                self.icon(unit).draw_standing(canvas, body);
            }
            canvas.claim(body, Target::Place(Place::Board(playback.seen(unit.hex))));
        }
        overlay_view.annotate(canvas, grid);
        if let Some(id) = self.selected.filter(|&id| fight[id].is_alive()) {
            board::bracket(canvas, effects.body(id), ['[', ']'], TextColour::Gold);
        }
        legend
    }

    /// A fallen unit fades to a cross, unless another has taken its hex.
    fn draw_fallen(&self, canvas: &mut Canvas<'_>, effects: &Effects<'_>) {
        for (id, is_only_a_mark) in effects.fading() {
            let unit = &self.fight[id];
            if self.fight.unit_at(unit.hex).is_some() {
                continue;
            }
            let body = effects.body(id);
            if is_only_a_mark {
                canvas.put_around(middle(body).x, middle(body).y, &styled::dim('×'));
            } else {
                UnitIcon { faded: true, badge: None, ..self.icon(unit) }.draw(canvas, body);
            }
        }
    }

    /// A mark on the edge of its hex that a unit faces.
    fn draw_facing(&self, canvas: &mut Canvas<'_>, grid: &Grid, id: UnitId, body: Rect) {
        let Some(aim) = self.fight.aim(id) else { return };
        let spot = |hex: Hex| grid.centre(self.playback.seen(hex));
        let from = spot(self.fight[id].hex);
        let to = spot(self.fight[aim.target].hex);
        let (glyphs, x) =
            if to.x < from.x { (['⌜', '‹', '⌞'], body.x - 1) } else { (['⌝', '›', '⌟'], body.right()) };
        let (glyph, y) = match to.y.cmp(&from.y) {
            std::cmp::Ordering::Less => (glyphs[0], body.y),
            std::cmp::Ordering::Equal => (glyphs[1], middle(body).y),
            std::cmp::Ordering::Greater => (glyphs[2], body.bottom() - 1),
        };
        canvas.put(
            x,
            y,
            &styled::coloured(
                if self.is_own(self.fight[id].group) { TextColour::Friend } else { TextColour::Foe },
                glyph,
            ),
        );
    }

    /// "4 v 3".
    pub fn score(&self) -> StyledText {
        let own = self.fight.living().filter(|(_, unit)| self.is_own(unit.group)).count();
        styled::bold(TextColour::Friend, own).dim(" v ").bold(TextColour::Foe, self.fight.living().count() - own)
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
        for (is_own, marker, colour) in [(true, "» ", TextColour::Friend), (false, "× ", TextColour::Foe)] {
            let sides = self.playback.setup.augments.iter().filter(|&(group, _)| self.is_own(group) == is_own);
            let held = sides.flat_map(|(_, keys)| rules.augments_of(keys));
            lines.extend(held.map(|augment| styled::coloured(colour, format!("{marker}{}", augment.name))));
        }
        lines.extend(roster::twist_line(rules, width));
        (!lines.is_empty()).then(|| Panel::new("AUGMENTS", lines))
    }

    /// Who has dealt the most. It changes only twice a second, so that it can be read.
    pub fn damage_meter(&self, width: u16, ascii: bool) -> Panel {
        const PERIOD: u32 = 10;
        let tick = self.fight.tick();
        let settled = self.playback.paused || self.playback.is_decided();
        let sampled =
            Fight::at(self.fight.rules(), &self.playback.setup, if settled { tick } else { tick - tick % PERIOD });
        let mut units: Vec<&Unit> = sampled.units().map(|(_, unit)| unit).collect();
        units.sort_by_key(|unit| (-unit.totals.dealt, !self.is_own(unit.group), unit.start));
        let most = units.first().map_or(0, |unit| unit.totals.dealt);
        let line = |unit: &&Unit| {
            let own = self.is_own(unit.group);
            let bar = "━".repeat(styled::cells(unit.totals.dealt, most, width.saturating_sub(12)));
            let label = UnitIcon::new(unit.fighter, own).label(ascii).text(" ");
            label
                .coloured(if own { TextColour::Friend } else { TextColour::Foe }, bar)
                .spread(styled::text(unit.totals.dealt), width)
        };
        Panel::new("DAMAGE", units.iter().map(line).collect())
    }

    /// The last lines of the log, the newest at the bottom.
    pub fn log(
        &self,
        narrator: &Narrator<'_>,
        rows: u16,
        exact: bool,
        wanted: impl Fn(&LocatedEvent) -> bool,
    ) -> Vec<StyledText> {
        let seconds = if exact { narrate::exact_seconds } else { narrate::seconds };
        let focus = self.playback.focus();
        let line = |located: &LocatedEvent| {
            let marker = if focus.is_some_and(|focus| std::ptr::eq(focus, located)) { "»" } else { " " };
            styled::bold(TextColour::Gold, marker)
                .dim(format!("{:>5}  ", seconds(located.tick)))
                .and(narrator.tell(located))
        };
        let mut lines: Vec<StyledText> =
            self.playback.past().iter().rev().filter(|located| wanted(located)).take(rows.into()).map(line).collect();
        lines.reverse();
        lines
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

/// The living unit that an arrow key leads to from the selected one. If none is selected, it is the viewer's foremost.
pub fn unit_towards(playback: &Playback, selected: Option<UnitId>, direction: Act, turned: bool) -> Option<UnitId> {
    let fight = playback.fight();
    let spot = |unit: &Unit| {
        let shown = playback.seen(unit.hex).turned_if(turned);
        (i32::from(shown.across()), 2 * i32::from(shown.row()))
    };
    let Some(current) = selected else {
        return fight
            .living()
            .max_by_key(|(_, unit)| (unit.group == playback.viewer, playback.seen(unit.hex)))
            .map(|(id, _)| id);
    };
    let (x, y) = spot(&fight[current]);
    let ahead = fight.living().filter(|&(id, _)| id != current).filter_map(|(id, unit)| {
        let (unit_x, unit_y) = spot(unit);
        let across = unit_x - x;
        let up = unit_y - y;
        let (along, aside) = match direction {
            Act::Left => (-across, up),
            Act::Right => (across, up),
            Act::Up => (up, across),
            _ => (-up, across),
        };
        // The nearest wins, and distance to the side counts double.
        (along > 0).then_some((along + 2 * aside.abs(), aside, id))
    });
    ahead.min().map(|(.., id)| id).or(selected)
}
