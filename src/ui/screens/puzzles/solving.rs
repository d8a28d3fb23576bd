//! Solving a puzzle: moving, taking back, hints, and watching the fight before and after.

use ratatui::layout::Position;

use super::{Listed, view};
use crate::combat::Hex;
use crate::game::Place;
use crate::lab::coach::{Matchup, Shift};
use crate::lab::jobs::{Answer, Job};
use crate::lab::progress::Achievement;
use crate::lab::puzzles::{Attempt, Puzzle};
use crate::rules::Named;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::jobs::{Claim, Ticket};
use crate::ui::keymap::{Act, Mode};
use crate::ui::place_entry::{PlaceEntry, Typed};
use crate::ui::playback::Playback;
use crate::ui::request::{Request, Sound};
use crate::ui::screens::game::{change_view, open_sheet, wheel};
use crate::ui::screens::{Debugger, Flow, Screen};
use crate::ui::widgets::overlay::Overlay;
use crate::ui::{layout, puzzles, styled};

/// A line-up on the way to a solution, and how it does.
#[derive(Default)]
pub(super) struct Step {
    pub moves: Vec<Shift>,
    claim: Option<Claim>,
    pub attempt: Option<Attempt>,
}

pub struct PuzzleScreen {
    /// The puzzles among which the next is found.
    series: Vec<Listed>,
    index: usize,
    /// The first is the line-up as it was, and the last is on the board.
    pub(super) steps: Vec<Step>,
    pub(super) cursor: Hex,
    /// Where the avatar in hand came from.
    pub(super) held: Option<Hex>,
    pub(super) typing: Option<PlaceEntry>,
    pub(super) overlay: Overlay,
    pub(super) hints_given: usize,
}

impl PuzzleScreen {
    pub(super) fn new(series: Vec<Listed>, index: usize) -> Self {
        let cursor = series[index].puzzle.matchup().own_units().map(|unit| unit.hex).max().unwrap_or(Hex::CORNER);
        let steps = vec![Step::default()];
        Self { series, index, steps, cursor, held: None, typing: None, overlay: Overlay::Targets, hints_given: 0 }
    }

    pub fn of_pack(index: usize) -> Self {
        Self::new(Listed::whole_pack().collect(), index)
    }

    pub(super) fn listed(&self) -> &Listed {
        &self.series[self.index]
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.listed().puzzle
    }

    pub(super) fn step(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    pub(super) fn position(&self) -> Matchup {
        self.puzzle().matchup().after(&self.step().moves)
    }

    pub(super) fn is_solved(&self) -> bool {
        self.step().attempt.as_ref().is_some_and(|attempt| attempt.is_solution)
    }

    fn holds_own(&self, hex: Hex) -> bool {
        self.position().own_units().any(|unit| unit.hex == hex)
    }

    fn pick_up_or_put_down(&mut self, context: &mut Context<'_>) {
        let to = self.cursor;
        match self.held {
            None if self.holds_own(to) => self.held = Some(to),
            None => context.refuse("Put the cursor on one of your avatars, in the lower half."),
            Some(from) if from == to => self.held = None,
            Some(from) if self.position().open_hexes().contains(to) => self.make(Shift { from, to }, context),
            Some(_) => context.refuse(format!("Your avatars cannot start on {to}.")),
        }
    }

    /// Moving the same avatar again changes the last move, and costs no other.
    fn make(&mut self, shift: Shift, context: &mut Context<'_>) {
        let mut moves = self.step().moves.clone();
        match moves.pop_if(|last| last.to == shift.from) {
            Some(last) => {
                self.steps.pop();
                moves
                    .extend(Some(Shift { from: last.from, to: shift.to }).filter(|changed| changed.from != changed.to));
            }
            None if moves.len() < self.puzzle().moves() => moves.push(shift),
            None => {
                self.held = None;
                let undo = context.ui.keymap.label(Act::Undo);
                return context.refuse(format!("You have no move left. {undo} takes one back."));
            }
        }
        self.held = None;
        if moves != self.step().moves {
            self.steps.push(Step { moves, ..Step::default() });
        }
    }

    fn take_back(&mut self, context: &mut Context<'_>) {
        self.held = None;
        let Some(last) = self.step().moves.last() else { return context.refuse("You have made no move.") };
        self.cursor = last.from;
        self.steps.pop();
    }

    /// The player's own come first.
    fn go_to_unit(&mut self, direction: Act) {
        let mut hexes: Vec<Hex> = self.position().setup.units.iter().map(|unit| unit.hex).collect();
        hexes.sort();
        if direction == Act::Previous {
            hexes.reverse();
        }
        let after = hexes.iter().skip_while(|&&hex| hex != self.cursor).nth(1);
        self.cursor = after.or(hexes.first()).copied().unwrap_or(self.cursor);
    }

    fn watch(&self, step: &Step) -> Flow {
        let Some(attempt) = &step.attempt else { return Flow::Stay };
        let position = self.puzzle().matchup().after(&step.moves);
        let typical = position.with_setup(position.setup.with_seed(attempt.odds.typical_seed));
        let title = if step.moves.is_empty() { "As it was" } else { "After your move" };
        Flow::open(Debugger::of_puzzle(title.into(), typical))
    }

    fn go_on(&mut self, context: &mut Context<'_>) {
        let later = (1..self.series.len()).map(|offset| (self.index + offset) % self.series.len());
        let is_in_course = self.listed().lesson.is_some();
        let lessons_left = later.clone().filter(|&index| is_in_course && self.series[index].lesson.is_some());
        let mut unsolved =
            lessons_left.chain(later).filter(|&index| !context.ui.host.progress.has_solved(&self.series[index].puzzle));
        match unsolved.next() {
            Some(index) => *self = Self { overlay: self.overlay, ..Self::new(std::mem::take(&mut self.series), index) },
            None => context.hint(styled::text("This page has no other puzzle left to solve.")),
        }
    }
}

impl Screen for PuzzleScreen {
    fn mode(&self) -> Mode {
        Mode::Puzzle
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        view::draw(canvas, ui, self);
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        match self.typing.take()?.with(key) {
            Typed::SoFar(entry) => self.typing = Some(entry),
            Typed::Place(Place::Board(hex)) => self.cursor = hex,
            Typed::Cancelled => {}
            Typed::Place(Place::Bench(_)) | Typed::NoPlace => context.refuse("The hexes are a1 to g8."),
        }
        Some(Flow::Stay)
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        match act {
            Act::Left | Act::Right | Act::Up | Act::Down => {
                self.cursor = layout::step(self.cursor, act, context.ui.settings.turned).unwrap_or(self.cursor);
            }
            Act::Next | Act::Previous => self.go_to_unit(act),
            Act::GoTo => self.typing = Some(PlaceEntry::default()),
            Act::Confirm => self.pick_up_or_put_down(context),
            Act::Undo => self.take_back(context),
            Act::Hint => self.hints_given = (self.hints_given + 1).min(puzzles::hints(self.puzzle()).len()),
            Act::Fight => return self.watch(self.step()),
            Act::Original => return self.watch(&self.steps[0]),
            Act::NextPuzzle => self.go_on(context),
            Act::Overlay => self.overlay = self.overlay.cycle(1),
            Act::Turn | Act::BoardSize => change_view(act, context),
            Act::Sheet => return open_sheet(Playback::paused(self.position()), self.cursor, context),
            Act::Back if self.held.is_some() => self.cursor = self.held.take().unwrap_or(self.cursor),
            Act::Back => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        let Some(Target::Place(Place::Board(hex))) = target.filter(|_| !wheel(mouse, context)) else {
            return Flow::Stay;
        };
        let ends_a_drag = mouse == Mouse::Release && self.held.is_some_and(|held| held != hex);
        if mouse == Mouse::Press || ends_a_drag {
            self.cursor = hex;
            if self.held.is_some() || self.holds_own(hex) {
                self.pick_up_or_put_down(context);
            }
        }
        Flow::Stay
    }

    fn unbound(&mut self, key: Key, context: &mut Context<'_>) -> Flow {
        context.hint(context.ui.unbound_key_hint(key));
        Flow::Stay
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        let puzzle = &self.series[self.index].puzzle;
        for step in self.steps.iter_mut().filter(|step| step.claim.is_none()) {
            step.claim = Some(Claim::start(Job::Attempt(puzzle.clone(), step.moves.clone()), context));
        }
    }

    fn answer(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) {
        let step = self.steps.iter_mut().find(|step| step.claim.as_ref().is_some_and(|claim| claim.is_for(ticket)));
        let (Some(step), Answer::Attempt(attempt)) = (step, answer) else { return };
        step.attempt = Some(attempt.clone());
        if attempt.is_solution {
            context.sound(Sound::Win);
            context.ask(Request::Record(Achievement::Solved(self.puzzle().id())));
        }
    }
}
