//! The round's fight, played back. Watching cannot change it: it was decided before the first frame.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::combat::{Hex, UnitId};
use crate::game::{Opponent, Place, SeatId, Verdict};
use crate::table::{Millis, SeatAction};
use crate::ui::canvas::{Canvas, Target, centred};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::layout::Layout;
use crate::ui::narrate::{self, Narrator};
use crate::ui::playback::{LocatedEvent, Playback};
use crate::ui::request::{Request, Sound};
use crate::ui::screens::text_viewer::{Page, TextViewer};
use crate::ui::screens::{Flow, Sandbox};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};
use crate::ui::widgets::bars::{self, ARROWS, button, toggle};
use crate::ui::widgets::fight_view::{self, FightView};
use crate::ui::widgets::icon::UnitIcon;
use crate::ui::widgets::overlay::Overlay;
use crate::ui::widgets::panel::Column;
use crate::ui::widgets::{roster, sheet};

/// Room for statuses to come and go without moving the text below them.
const VITALS_ROWS: usize = 8;

pub struct Watching {
    playback: Playback,
    opponent: Opponent,
    selected: Option<UnitId>,
    hovered: Option<UnitId>,
    /// Whether the player has asked to skip it.
    pub was_skipped: bool,
}

/// The keys that steer any playback, in a game or in the debugger. None if the key is not one of them.
pub(in crate::ui::screens) fn handle_key(
    act: Act,
    playback: &mut Playback,
    selected: &mut Option<UnitId>,
    context: &mut Context<'_>,
) -> Option<Flow> {
    match act {
        Act::Pause => playback.paused = !playback.paused,
        Act::EventBack | Act::EventOn => {
            playback.step(act, LocatedEvent::is_stop);
        }
        Act::Slower | Act::Faster => {
            context.change_settings(|settings| {
                settings.speed = settings.speed.stepped(if act == Act::Slower { -1 } else { 1 })
            });
        }
        Act::Left | Act::Right | Act::Up | Act::Down => {
            *selected = fight_view::unit_towards(playback, *selected, act, context.ui.settings.turned)
        }
        Act::Sheet => {
            let id = selected.or_else(|| fight_view::unit_towards(playback, None, act, false))?;
            let fight = playback.fight();
            let state = sheet::vitals(&fight, id, |hex| playback.seen(hex), 0).lines;
            let mut lines = sheet::full(&playback.rules, fight[id].fighter, &fight[id].stats);
            lines.extend(sheet::sources_entry(&fight, id));
            // An avatar's first line is its elements, which the sheet already has.
            let repeated = usize::from(fight[id].fighter.avatar().is_some());
            lines.push(styled::dim("Now").column(10).and(styled::join(state.into_iter().skip(repeated), ", ")));
            let title = sheet::title(fight[id].fighter).text(format!(" on {}", playback.seen(fight[id].hex)));
            return Some(Flow::open(TextViewer::new(Act::Sheet, title, vec![Page::new("Sheet", lines)])));
        }
        _ => return None,
    }
    Some(Flow::Stay)
}

/// The sheet of the unit under a cursor, or else a refusal.
pub(in crate::ui::screens) fn open_sheet(mut playback: Playback, cursor: Hex, context: &mut Context<'_>) -> Flow {
    let mut selected = playback.fight().unit_at(playback.seen(cursor));
    if selected.is_none() {
        context.refuse("Move the cursor onto a unit first.");
        return Flow::Stay;
    }
    handle_key(Act::Sheet, &mut playback, &mut selected, context).unwrap_or(Flow::Stay)
}

/// "8.4 s  x1", with overtime and pause.
pub(in crate::ui::screens) fn stopwatch(playback: &Playback, ui: &UiState, overtime: bool) -> StyledText {
    let state = if playback.paused {
        styled::bold(TextColour::Gold, "Paused ")
    } else if overtime {
        styled::bold(TextColour::Bad, "Overtime ")
    } else {
        styled::dim("Fight ")
    };
    let seconds = if playback.paused { narrate::exact_seconds } else { narrate::seconds };
    state.text(format!("{:>4} s", seconds(playback.tick()))).dim(format!("  {}", ui.settings.speed))
}

/// It takes the place of the log, so that the survivors stay in view.
fn draw_verdict(canvas: &mut Canvas<'_>, area: Rect, verdict: Verdict) {
    let (word, colour) = match verdict {
        Verdict::Win => ("V I C T O R Y", TextColour::Good),
        Verdict::Loss => ("D E F E A T", TextColour::Bad),
        Verdict::Draw => ("D R A W", TextColour::Warning),
    };
    canvas.clear(area, Tint::Page);
    let inside = canvas.card(centred(area, 23, 3), &StyledText::default(), colour);
    canvas.centre(inside, &styled::bold(colour, word));
}

impl Watching {
    pub fn start(table: TableView<'_>, followed: SeatId, context: &mut Context<'_>) -> Option<Self> {
        let (fight, group) = table.view().fight_of(followed)?;
        if followed == table.seat {
            context.sound(Sound::Fight);
            let ascii = context.ui.theme().ascii;
            let auto_fielded =
                table.me().auto_fielded.iter().map(|&(_, fighter)| UnitIcon::new(fighter, true).label(ascii));
            if table.me().last_board.is_empty() {
                context.say(styled::coloured(TextColour::Warning, "You have no avatar, so this round is lost."));
            } else if !table.me().auto_fielded.is_empty() {
                context.say(
                    styled::text("From the bench to fill your squad: ").and(styled::join(auto_fielded, " ")).text("."),
                );
            }
        }
        let playback = Playback::new(Arc::clone(table.rules()), fight.setup.clone(), group);
        let opponent = table.view().standing(followed).opponent;
        Some(Self { playback, opponent, selected: None, hovered: None, was_skipped: false })
    }

    pub fn is_idle(&self) -> bool {
        self.selected.is_none()
    }

    pub fn advance(&mut self, elapsed: Millis, context: &mut Context<'_>) {
        let was_finished = self.playback.is_finished();
        self.playback.advance(elapsed, &context.ui.settings);
        if self.playback.is_finished() && !was_finished {
            context.ask(Request::Act(SeatAction::Watched));
        }
    }

    pub fn wake_in(&self, ui: &UiState) -> Option<Millis> {
        self.playback.wake_in(&ui.settings)
    }

    pub fn act(&mut self, act: Act, _: TableView<'_>, context: &mut Context<'_>) -> Flow {
        self.hovered = None;
        match act {
            Act::Confirm => {
                self.was_skipped = true;
                self.playback.seek(self.playback.outcome.ticks);
                context.ask(Request::Act(SeatAction::Watched));
            }
            Act::Back => self.selected = None,
            Act::Sandbox => return Flow::open(Sandbox::new(self.playback.matchup())),
            _ => return handle_key(act, &mut self.playback, &mut self.selected, context).unwrap_or(Flow::Stay),
        }
        Flow::Stay
    }

    pub fn point(&mut self, mouse: Mouse, target: Option<Target>) {
        let unit = match target {
            Some(Target::Place(Place::Board(hex))) => self.playback.fight().unit_at(self.playback.seen(hex)),
            _ => None,
        };
        match mouse {
            Mouse::Press => self.selected = unit,
            _ => self.hovered = unit,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: TableView<'_>, overlay: Overlay) {
        let layout = Layout::new(canvas.area(), &ui.settings);
        let playback = &self.playback;
        let fight = playback.fight();
        let selected = self.hovered.or(self.selected);
        let fight_view =
            FightView { playback, fight: &fight, selected, overlay, reduced_motion: ui.settings.reduced_motion };
        let mut facts = super::round_facts(table, self.opponent).to_vec();
        facts.push([fight_view.score(), fight_view.score()]);

        let mut left = Column::new(layout.left, layout.framed);
        left.add(canvas, &fight_view.traits(left.width(), layout.framed));
        if let Some(augments) = fight_view.augments(left.width()).filter(|_| layout.framed) {
            left.add(canvas, &augments);
        }
        let damage_meter = fight_view.damage_meter(left.width(), canvas.theme.ascii);
        left.finish(canvas, &damage_meter);
        let mut right = Column::new(layout.right, layout.framed);
        right.add(canvas, &roster::players(table, None, right.width()));
        let subject =
            selected.or_else(|| layout.framed.then(|| fight_view::unit_towards(playback, None, Act::Up, false))?);
        if let Some(id) = subject {
            let mut vitals = sheet::vitals(&fight, id, |hex| playback.seen(hex), right.width());
            if layout.framed {
                vitals.lines.resize(VITALS_ROWS.max(vitals.lines.len()), StyledText::default());
                sheet::add_powers(
                    &mut vitals.lines,
                    &playback.rules,
                    fight[id].fighter,
                    &fight[id].stats,
                    (right.width(), right.rows()),
                );
            }
            right.finish(canvas, &vitals);
        } else if let Some(augments) = fight_view.augments(right.width()) {
            right.add(canvas, &augments);
        }

        let legend = fight_view.draw(canvas, &layout.grid);
        bars::top(canvas, layout.top, &facts, &stopwatch(playback, ui, fight.overtime_percent() > 0));
        let narrator = Narrator { fight: &fight, viewer: Some(playback.viewer) };
        let wanted =
            |located: &LocatedEvent| if playback.paused { located.is_stop() } else { narrator.is_decisive(located) };
        let log_area = layout.fight_log();
        canvas.lines(log_area, &fight_view.log(&narrator, log_area.height, playback.paused, wanted));
        if playback.is_decided() && !playback.paused {
            draw_verdict(canvas, log_area, Verdict::of(playback.outcome.winner, playback.viewer));
        }
        let ground = fight_view.ground_under_selected(layout.message.width);
        bars::message(canvas, layout.message, ui, super::waiting_for(table).or(legend).or(ground));
        let mut buttons = vec![
            button(&[Act::Confirm], "skip"),
            toggle(&[Act::Pause], ["pause", "play"], playback.paused),
            button(&[Act::EventBack, Act::EventOn], "step"),
            button(&[Act::Slower, Act::Faster], "speed"),
            button(ARROWS, "inspect"),
        ];
        buttons.extend(super::overview_button(table));
        buttons.extend([
            button(&[Act::Overlay], "overlay").optional(),
            button(&[Act::Sheet], "sheet").optional(),
            button(&[Act::Help], "help"),
        ]);
        bars::keys(canvas, layout.keys, ui, &buttons);
    }
}
