//! The round's fight, played back. Watching cannot change it: it was decided before the first frame.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::status;
use crate::combat::UnitId;
use crate::game::{Opponent, Place, SeatId, Verdict};
use crate::table::{Millis, SeatAction};
use crate::ui::canvas::{Canvas, Target, centred};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::layout::Layout;
use crate::ui::narrate::Narrator;
use crate::ui::playback::{LocatedEvent, Playback};
use crate::ui::request::{Request, Sound};
use crate::ui::screens::{Flow, Sandbox, drawing, playback_controls};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};
use crate::ui::widgets::bars::{self, ARROWS, Button, button, toggle};
use crate::ui::widgets::fight_view::{self, FightView};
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

/// Sounds the start, and says if the squad is empty or was filled from the bench.
fn announce_own_fight(table: TableView<'_>, context: &mut Context<'_>) {
    let me = table.me();
    context.sound(Sound::Fight);
    if me.last_board.is_empty() {
        context.say(styled::coloured(TextColour::Warning, "You have no avatar, so this round is lost."));
    } else if !me.auto_fielded.is_empty() {
        let ascii = context.ui.theme().ascii;
        let labels = me.auto_fielded.iter().map(|&(_, fighter)| drawing::own_label(fighter, ascii));
        context.say(styled::text("From the bench to fill your squad: ").and(styled::join(labels, " ")).text("."));
    }
}

/// The verdict takes the place of the log, so that the survivors stay in view.
fn draw_verdict(canvas: &mut Canvas<'_>, area: Rect, verdict: Verdict) {
    let word = match verdict {
        Verdict::Win => "V I C T O R Y",
        Verdict::Loss => "D E F E A T",
        Verdict::Draw => "D R A W",
    };
    let colour = drawing::verdict_colour(verdict);
    canvas.clear(area, Tint::Page);
    let inside = canvas.card(centred(area, 23, 3), &StyledText::default(), colour);
    canvas.centre(inside, &styled::bold(colour, word));
}

impl Watching {
    pub fn start(table: TableView<'_>, followed: SeatId, context: &mut Context<'_>) -> Option<Self> {
        let (fight, group) = table.view().fight_of(followed)?;
        if followed == table.seat {
            announce_own_fight(table, context);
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

    pub fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        self.hovered = None;
        match act {
            Act::Confirm => {
                self.was_skipped = true;
                self.playback.seek(self.playback.outcome.ticks);
                context.ask(Request::Act(SeatAction::Watched));
            }
            Act::Back => self.selected = None,
            Act::Sandbox => return Flow::open(Sandbox::new(self.playback.matchup())),
            _ => return playback_controls::steer(act, &mut self.playback, &mut self.selected, context),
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
        let mut facts = status::round_facts(table, self.opponent).to_vec();
        facts.push(drawing::unshortened(fight_view.score()));

        draw_left_column(canvas, &layout, &fight_view);
        draw_right_column(canvas, &layout, table, &fight_view);

        let legend = fight_view.draw(canvas, &layout.grid);
        bars::top(canvas, layout.top, &facts, &playback_controls::stopwatch(playback, &fight, ui));
        let narrator = Narrator { fight: &fight, viewer: Some(playback.viewer) };
        let wanted =
            |located: &LocatedEvent| if playback.paused { located.is_stop() } else { narrator.is_decisive(located) };
        let log_area = layout.fight_log();
        canvas.lines(log_area, &fight_view.log(&narrator, log_area.as_size(), playback.paused, wanted));
        if playback.is_decided() && !playback.paused {
            draw_verdict(canvas, log_area, Verdict::of(playback.outcome.winner, playback.viewer));
        }
        let ground = fight_view.ground_under_selected(layout.message.width);
        bars::message(canvas, layout.message, ui, status::waiting_for(table).or(legend).or(ground));
        bars::keys(canvas, layout.keys, ui, &buttons(table, playback));
    }
}

fn draw_left_column(canvas: &mut Canvas<'_>, layout: &Layout, fight_view: &FightView<'_>) {
    let mut column = Column::new(layout.left, layout.framed);
    column.add(canvas, &fight_view.traits(column.width(), layout.framed));
    if layout.framed {
        drawing::add_augments(canvas, &mut column, fight_view);
    }
    let damage_meter = fight_view.damage_meter(column.width(), canvas.theme.ascii);
    column.finish_with_ranking(canvas, damage_meter);
}

/// The players, and then a unit or else the augments. A large screen shows a unit even if none is selected.
fn draw_right_column(canvas: &mut Canvas<'_>, layout: &Layout, table: TableView<'_>, fight_view: &FightView<'_>) {
    let FightView { playback, fight, selected, .. } = *fight_view;
    let mut column = Column::new(layout.right, layout.framed);
    column.add(canvas, &roster::players(table, None, column.width()));
    let shown = match selected {
        None if layout.framed => fight_view::unit_towards(playback, None, Act::Up, false),
        selected => selected,
    };
    let Some(id) = shown else { return drawing::add_augments(canvas, &mut column, fight_view) };
    let mut vitals = sheet::vitals(fight, id, |hex| playback.seen(hex), column.width());
    if layout.framed {
        let unit = &fight[id];
        let room = (column.width(), column.rows());
        vitals.lines.resize(VITALS_ROWS.max(vitals.lines.len()), StyledText::default());
        sheet::add_ability_and_passives(&mut vitals.lines, &playback.rules, unit.fighter, &unit.stats, room);
    }
    column.finish(canvas, &vitals);
}

fn buttons(table: TableView<'_>, playback: &Playback) -> Vec<Button> {
    let mut buttons = vec![
        button(&[Act::Confirm], "skip"),
        toggle(&[Act::Pause], ["pause", "play"], playback.paused),
        button(&[Act::EventBack, Act::EventOn], "step"),
        button(&[Act::Slower, Act::Faster], "speed"),
        button(ARROWS, "inspect"),
    ];
    buttons.extend(status::overview_button(table));
    buttons.extend([
        button(&[Act::Overlay], "overlay").optional(),
        button(&[Act::Sheet], "sheet").optional(),
        button(&[Act::Help], "help"),
    ]);
    buttons
}
