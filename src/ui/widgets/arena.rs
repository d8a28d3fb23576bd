//! A fight on the board, with the panels that explain it.

use ratatui::layout::Rect;

use super::board::{self, Floor};
use super::effects::Effects;
use super::overlay::{Lens, Overlay};
use super::panel::Panel;
use super::token::{self, Badge, Token};
use crate::combat::{Fight, Group, Hex, Status, Unit, UnitId};
use crate::game::Place;
use crate::rules::{Element, Named};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::layout::{Grid, middle};
use crate::ui::narrate::{self, Narrator};
use crate::ui::playback::{Beat, Playback};
use crate::ui::rich::{self, Rich};
use crate::ui::theme::{Ink, Tint};

pub struct Arena<'a> {
    pub playback: &'a Playback,
    pub fight: &'a Fight<'a>,
    pub selected: Option<UnitId>,
    pub overlay: Overlay,
    /// Reduced motion: only the state, without effects.
    pub reduced_motion: bool,
}

impl Arena<'_> {
    pub fn is_own(&self, group: Group) -> bool {
        !self.fight.are_enemies(self.playback.viewer, group)
    }

    pub fn token(&self, unit: &Unit) -> Token {
        let badge = unit.statuses(self.fight.tick()).next().map(|(status, _)| Badge::Status(status));
        Token { badge, ..Token::new(unit.fighter, self.is_own(unit.group)) }
    }

    fn tint(&self, unit: &Unit) -> Tint {
        match unit.statuses(self.fight.tick()).next().filter(|_| !self.reduced_motion) {
            Some((Status::Stunned, _)) => Tint::Flash(Element::Lightning),
            Some((Status::Burning, _)) => Tint::Flash(Element::Fire),
            Some((Status::Slowed, _)) => Tint::Flash(Element::Ice),
            _ if self.is_own(unit.group) => Tint::Friend,
            _ => Tint::Foe,
        }
    }

    /// Draws the board and returns the overlay's legend.
    pub fn draw(&self, canvas: &mut Canvas<'_>, grid: &Grid) -> Option<Rich> {
        let playback = self.playback;
        let fight = self.fight;
        let effects = Effects { playback, fight, grid };
        let mut floor = Floor::default();
        let lens = Lens { overlay: self.overlay, fight, selected: self.selected, viewer: playback.viewer };
        let legend = lens.spread(&mut floor);
        for (_, unit) in fight.living() {
            floor.occupy(playback.seen(unit.hex), self.tint(unit), self.overlay.is_map());
        }
        let lively = !self.reduced_motion && self.overlay == Overlay::Off;
        if lively {
            effects.flash(&mut floor);
        }
        board::draw(canvas, grid, &floor);
        if lively {
            effects.draw_below(canvas);
        }
        for (id, gone) in
            effects.fading().filter(|&(id, _)| !self.reduced_motion && fight.unit_at(fight[id].hex).is_none())
        {
            let body = effects.body(id);
            match gone {
                true => canvas.put_around(middle(body).x, middle(body).y, &rich::dim('×')),
                false => Token { faded: true, badge: None, ..self.token(&fight[id]) }.draw(canvas, body),
            }
        }
        let body =
            |id: UnitId| if self.reduced_motion { grid.body(playback.seen(fight[id].hex)) } else { effects.body(id) };
        for (id, unit) in fight.living() {
            self.token(unit).draw(canvas, body(id));
            token::draw_vitals(
                canvas,
                body(id),
                unit,
                self.is_own(unit.group),
                (!self.reduced_motion).then(|| fight.tick()),
            );
            canvas.claim(body(id), Target::Place(Place::Board(playback.seen(unit.hex))));
            if lively {
                self.draw_facing(canvas, grid, id, body(id));
            }
        }
        lens.annotate(canvas, grid);
        if lively {
            effects.draw_above(canvas);
        }
        if let Some(id) = self.selected.filter(|&id| fight[id].is_alive()) {
            board::bracket(canvas, body(id), ['[', ']'], Ink::Gold);
        }
        legend
    }

    /// A mark on the edge of its hex that a unit faces.
    fn draw_facing(&self, canvas: &mut Canvas<'_>, grid: &Grid, id: UnitId, body: Rect) {
        let Some(aim) = self.fight.aim(id) else { return };
        let spot = |hex: Hex| grid.centre(self.playback.seen(hex));
        let (from, to) = (spot(self.fight[id].hex), spot(self.fight[aim.target].hex));
        let (glyphs, x) =
            if to.x < from.x { (['⌜', '‹', '⌞'], body.x - 1) } else { (['⌝', '›', '⌟'], body.right()) };
        let (glyph, y) = match to.y.cmp(&from.y) {
            std::cmp::Ordering::Less => (glyphs[0], body.y),
            std::cmp::Ordering::Equal => (glyphs[1], middle(body).y),
            std::cmp::Ordering::Greater => (glyphs[2], body.bottom() - 1),
        };
        canvas.put(x, y, &rich::ink(if self.is_own(self.fight[id].group) { Ink::Friend } else { Ink::Foe }, glyph));
    }

    /// "4 v 3".
    pub fn score(&self) -> Rich {
        let own = self.fight.living().filter(|(_, unit)| self.is_own(unit.group)).count();
        rich::bold(Ink::Friend, own).dim(" v ").bold(Ink::Foe, self.fight.living().count() - own)
    }

    /// Both sides' active traits in two columns, and their combinations where there is room.
    pub fn traits(&self, width: u16, with_combinations: bool) -> Panel {
        let rules = self.fight.rules();
        let all = self.playback.setup.traits();
        let rival = self.playback.setup.groups().find(|&group| !self.is_own(group));
        let half = width.div_ceil(2);
        let column = |group: Option<Group>| -> Vec<Rich> {
            let traits = group.map(|group| all[group]).unwrap_or_default();
            let active = Element::all().filter(|&element| traits.tier(rules, element) > 0).map(|element| {
                let name = if half > 11 { element.title() } else { element.letters().into() };
                let line = rich::ink(Ink::Of(element), name).text(format!(" {}", traits.count(element)));
                let pips = format!(" {}", "◆".repeat(traits.tier(rules, element)));
                rich::first_fit(half - 1, [line.clone().ink(Ink::Of(element), pips), line])
            });
            let combinations = traits.combinations(rules).filter(|_| with_combinations);
            active
                .chain(combinations.map(|combination| {
                    let title = combination.title();
                    rich::first_fit(
                        half - 1,
                        [title.as_str(), title.split(' ').next().unwrap_or_default()]
                            .map(|name| rich::ink(Ink::Gold, name)),
                    )
                }))
                .collect()
        };
        let (own, theirs) = (column(Some(self.playback.viewer)), column(rival));
        let cell = |column: &[Rich], row: usize| {
            column.get(row).cloned().unwrap_or_else(|| rich::dim(if row == 0 { "none" } else { "" }))
        };
        let rows = (0..own.len().max(theirs.len()).max(1))
            .map(|row| cell(&own, row).pad(half - 1).text(" ").and(cell(&theirs, row)));
        Panel::titled(rich::bold(Ink::Friend, "YOURS").pad(half).bold(Ink::Foe, "THEIRS"), rows.collect())
    }

    /// Who has dealt the most. It changes only twice a second, so that it can be read.
    pub fn meter(&self, width: u16, ascii: bool) -> Panel {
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
            let bar = "━".repeat(rich::cells(unit.totals.dealt, most, width.saturating_sub(12)));
            let label = Token::new(unit.fighter, own).label(ascii).text(" ");
            label.ink(if own { Ink::Friend } else { Ink::Foe }, bar).spread(rich::text(unit.totals.dealt), width)
        };
        Panel::new("DAMAGE", units.iter().map(line).collect())
    }

    /// The last lines of the story, the newest at the bottom.
    pub fn story(&self, narrator: &Narrator<'_>, rows: u16, exact: bool, wanted: impl Fn(&Beat) -> bool) -> Vec<Rich> {
        let focus = self.playback.focus();
        let line = |beat: &Beat| {
            let marker = if focus.is_some_and(|focus| std::ptr::eq(focus, beat)) { "»" } else { " " };
            rich::bold(Ink::Gold, marker)
                .dim(format!("{:>5}  ", narrate::seconds(beat.tick, exact)))
                .and(narrator.tell(beat))
        };
        let mut lines: Vec<Rich> =
            self.playback.past().iter().rev().filter(|beat| wanted(beat)).take(rows.into()).map(line).collect();
        lines.reverse();
        lines
    }
}

/// The living unit that an arrow key leads to from the selected one, or without one, the viewer's foremost.
pub fn unit_towards(
    playback: &Playback,
    selected: Option<UnitId>,
    direction: crate::ui::keymap::Act,
    turned: bool,
) -> Option<UnitId> {
    use crate::ui::keymap::Act;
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
        let (across, up) = (spot(unit).0 - x, spot(unit).1 - y);
        let (along, aside) = match direction {
            Act::Left => (-across, up),
            Act::Right => (across, up),
            Act::Up => (up, across),
            _ => (-up, across),
        };
        (along > 0).then_some((along + 2 * aside.abs(), aside, id))
    });
    ahead.min().map(|(.., id)| id).or(selected)
}
