//! The combat debugger: any fight, in both directions of time, with the reasons for what each unit does.

mod columns;
mod pages;
mod timeline;
mod view;
mod what_if;

use ratatui::layout::Position;

use super::{Flow, Sandbox, Screen, board_controls, choosing, codex, playback_controls};
use crate::combat::{Event, Setup, UnitId};
use crate::game::{Place, SeatId};
use crate::lab::coach::{Decision, FightReview, Matchup, RoundReview};
use crate::lab::jobs::Answer;
use crate::rules::{Named, TICKS_PER_SECOND};
use crate::table::Millis;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::coach;
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::jobs::{AwaitedVerdict, Ticket};
use crate::ui::keymap::{Act, Mode};
use crate::ui::playback::{LocatedEvent, Playback};
use crate::ui::styled::{self, StyledText};
use crate::ui::widgets::overlay::Overlay;
use what_if::WhatIf;

pub struct Debugger {
    title: String,
    /// Shown when the message line is otherwise empty: for example, that a re-run differs from its record.
    caveat: Option<StyledText>,
    /// The fight as it was fought. A what-if plays another.
    real: Matchup,
    is_won: bool,
    /// In a puzzle's fight there is no coach and no what-if, which would give the answer away.
    is_puzzle: bool,
    playback: Playback,
    verdict: Option<AwaitedVerdict>,
    selected: Option<UnitId>,
    /// Whether the log, and stepping by event, leave out events that do not involve the selected unit.
    filtered: bool,
    overlay: Overlay,
    what_if: WhatIf,
}

impl Debugger {
    /// Opens paused, at the start. It works on a copy, which reaches a game only if the player adopts its line-up.
    pub fn new(title: String, real: Matchup) -> Self {
        Self {
            title,
            caveat: None,
            is_won: real.is_won(),
            is_puzzle: false,
            playback: Playback::paused(real.clone()),
            real,
            verdict: None,
            selected: None,
            filtered: false,
            overlay: Overlay::Off,
            what_if: WhatIf::default(),
        }
    }

    /// The last fight of a seat at this table.
    pub fn of_last_fight(table: TableView<'_>, seat: SeatId) -> Option<Self> {
        table.last_fight(seat).map(|(title, matchup)| Self::new(title, matchup))
    }

    pub fn with_caveat(self, caveat: Option<StyledText>) -> Self {
        Self { caveat, ..self }
    }

    /// With the coach's verdict already known, so that it is not worked out again.
    pub fn with_review(self, review: &FightReview) -> Self {
        Self { verdict: (!self.is_won).then(|| AwaitedVerdict::Given(review.clone())), ..self }
    }

    pub fn of_puzzle(title: String, matchup: Matchup) -> Self {
        Self { is_puzzle: true, ..Self::new(title, matchup).playing() }
    }

    pub fn playing(mut self) -> Self {
        self.playback.paused = false;
        self
    }

    /// Makes the coach's move as soon as it is known.
    pub fn showing_move(mut self) -> Self {
        self.what_if.awaits_coachs_move = true;
        self.what_if.closes_on_back = true;
        self
    }

    /// Opens as a what-if of what the player could have done in a round.
    pub fn with_alternative(mut self, round: &RoundReview, decision: &Decision) -> Self {
        self.try_out(decision.matchup.setup.clone());
        self.what_if.alternative = Some(styled::text("Instead: ").and(coach::alternative(round, decision)).text("."));
        self.what_if.explanation = coach::masters_deeds(decision);
        self
    }

    fn review(&self) -> Option<&FightReview> {
        self.verdict.as_ref()?.get()
    }

    /// Puts another line-up on the board, at its start.
    fn show_setup(&mut self, setup: Setup) {
        self.playback = Playback::paused(self.real.with_setup(setup));
        self.selected = None;
        self.filtered = false;
    }

    fn event_filter(&self) -> impl Fn(&LocatedEvent) -> bool + use<> {
        let unit = self.selected.filter(|_| self.filtered);
        move |located| {
            let (actor, target) = located.event.parties();
            unit.is_none_or(|unit| unit == actor || Some(unit) == target)
        }
    }

    fn jump(&mut self, ticks: i32) {
        self.playback.paused = true;
        self.playback.seek(self.playback.tick().saturating_add_signed(ticks));
    }

    /// Goes to the next death or cast, and selects whose it is.
    fn go_to_next_event(&mut self, act: Act, context: &mut Context<'_>) {
        let event_filter = self.event_filter();
        let (noun, is_wanted): (_, fn(&Event) -> bool) = match act {
            Act::NextDeath => ("death", |event| matches!(event, Event::Death { .. })),
            _ => ("cast", |event| matches!(event, Event::Cast { .. })),
        };
        let is_found = self.playback.step(Act::EventOn, |located| is_wanted(&located.event) && event_filter(located));
        if !is_found {
            context.refuse(format!("There is no later {noun}."));
        } else if !self.filtered {
            self.selected = self.playback.focus().map(|located| located.event.parties().0);
        }
    }

    /// Selects the next living unit, the viewer's first.
    fn select_next(&mut self, direction: Act) {
        let fight = self.playback.fight();
        let mut units: Vec<UnitId> = fight.living().map(|(id, _)| id).collect();
        units.sort_by_key(|&id| (fight[id].group != self.playback.viewer, self.playback.seen(fight[id].hex)));
        self.selected = choosing::neighbour(&units, self.selected, direction);
    }

    /// The what-if's editor is still open here only if it [closes on Back](WhatIf::closes_on_back).
    fn go_back(&mut self) -> Flow {
        if self.selected.is_some() && self.what_if.editor.is_none() {
            self.selected = None;
            self.filtered = false;
            return Flow::Stay;
        }
        Flow::Close
    }
}

impl Screen for Debugger {
    fn mode(&self) -> Mode {
        Mode::Debugger
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        view::draw(canvas, ui, self, table);
    }

    fn could_play(&self, act: Act) -> bool {
        act == Act::Arrange
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        const SECOND: i32 = TICKS_PER_SECOND as i32;
        if self.is_puzzle && matches!(act, Act::WhatIf | Act::Confirm | Act::Search | Act::ShowMove) {
            return Flow::Close;
        }
        let is_taken = self.act_in_what_if(act, context);
        if is_taken {
            return Flow::Stay;
        }
        match act {
            Act::Pause | Act::Fight => {
                if self.playback.paused && self.playback.is_decided() {
                    self.playback.seek(0);
                }
                self.playback.paused = !self.playback.paused;
            }
            Act::EventBack | Act::EventOn => {
                let event_filter = self.event_filter();
                self.playback.step(act, event_filter);
            }
            Act::TickBack => self.jump(-1),
            Act::TickOn => self.jump(1),
            Act::PageUp => self.jump(-SECOND),
            Act::PageDown => self.jump(SECOND),
            Act::Start => self.jump(i32::MIN),
            Act::End => self.jump(i32::MAX),
            Act::NextDeath | Act::NextCast => self.go_to_next_event(act, context),
            Act::Next | Act::Previous => self.select_next(act),
            Act::Filter if self.selected.is_none() => context.refuse("Select a unit first, with the arrows."),
            Act::Filter => self.filtered = !self.filtered,
            Act::Overlay => self.overlay = self.overlay.cycle(1),
            Act::Turn => board_controls::turn(context),
            Act::BoardSize => board_controls::next_size(context),
            Act::Explain | Act::Log | Act::Code => {
                self.playback.paused = true;
                return Flow::open(pages::open(self, act, context));
            }
            Act::Codex => return Flow::open(codex::viewer(&self.playback.rules, None)),
            Act::Arrange => return self.adopt_line_up(context),
            Act::Sandbox => return Flow::open(Sandbox::new(self.playback.matchup())),
            Act::Back => return self.go_back(),
            _ => return playback_controls::steer(act, &mut self.playback, &mut self.selected, context),
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        match (mouse, target) {
            (Mouse::Press | Mouse::Drag, Some(Target::Moment(tick))) => {
                self.what_if.editor = None;
                self.playback.paused = true;
                self.playback.seek(tick);
            }
            (Mouse::Press | Mouse::Release, Some(Target::Place(Place::Board(hex))))
                if self.what_if.editor.is_some() =>
            {
                self.click_in_what_if(mouse, hex, context);
            }
            (Mouse::Press, Some(Target::Place(Place::Board(hex)))) => {
                self.selected = self.playback.fight().unit_at(self.playback.seen(hex));
                self.filtered &= self.selected.is_some();
            }
            _ => board_controls::resize_by_wheel(mouse, context),
        }
        Flow::Stay
    }

    fn unbound(&mut self, key: Key, context: &mut Context<'_>) -> Flow {
        context.hint(context.ui.unbound_key_hint(key));
        Flow::Stay
    }

    fn advance(&mut self, elapsed: Millis, context: &mut Context<'_>) -> Flow {
        self.playback.advance(elapsed, &context.ui.settings);
        self.playback.paused |= self.playback.is_finished();
        Flow::Stay
    }

    fn wake_in(&self, ui: &UiState) -> Option<Millis> {
        self.playback.wake_in(&ui.settings)
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        if self.verdict.is_none() && !self.is_won && !self.is_puzzle {
            self.verdict = AwaitedVerdict::ask(&self.real, context);
        }
        self.catch_up_with_what_if(context);
    }

    fn answer(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) {
        if let Some(verdict) = &mut self.verdict {
            verdict.take(ticket, answer);
        }
        self.take_what_if_answer(ticket, answer, context);
    }
}
