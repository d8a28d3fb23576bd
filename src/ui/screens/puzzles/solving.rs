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
use crate::ui::board_editor::{BoardEditor, Handling};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::jobs::{Claim, Ticket};
use crate::ui::keymap::{Act, Mode};
use crate::ui::place_entry::PlaceEntry;
use crate::ui::playback::Playback;
use crate::ui::request::{Request, Sound};
use crate::ui::screens::{Debugger, Flow, Screen, board_controls, choosing, playback_controls};
use crate::ui::widgets::overlay::Overlay;
use crate::ui::{puzzles, styled};

/// The moves made so far, and how the line-up after them does.
#[derive(Default)]
pub(super) struct MovesSoFar {
    pub moves: Vec<Shift>,
    claim: Option<Claim>,
    pub attempt: Option<Attempt>,
}

pub struct PuzzleScreen {
    /// The puzzles among which the next is found.
    series: Vec<Listed>,
    index: usize,
    /// The first is the line-up as it was, and the last is on the board.
    pub(super) steps: Vec<MovesSoFar>,
    pub(super) editor: BoardEditor,
    pub(super) typing: Option<PlaceEntry>,
    pub(super) overlay: Overlay,
    pub(super) hints_given: usize,
}

impl PuzzleScreen {
    pub(super) fn new(series: Vec<Listed>, index: usize) -> Self {
        let cursor = series[index].puzzle.matchup().own_units().map(|unit| unit.hex).max().unwrap_or(Hex::CORNER);
        let steps = vec![MovesSoFar::default()];
        let editor = BoardEditor::at(cursor);
        Self { series, index, steps, editor, typing: None, overlay: Overlay::Targets, hints_given: 0 }
    }

    /// With the moves that the player had made, if this is the puzzle that they last left.
    pub(super) fn resuming(mut self, ui: &mut UiState) -> Self {
        if let Some((_, moves)) = ui.unfinished_puzzle.take_if(|(id, _)| *id == self.puzzle().id()) {
            moves.into_iter().for_each(|shift| self.add_step(shift));
        }
        self
    }

    fn remember_moves(&self, ui: &mut UiState) {
        if !self.step().moves.is_empty() && !self.is_solved() {
            ui.unfinished_puzzle = Some((self.puzzle().id(), self.step().moves.clone()));
        }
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

    pub(super) fn step(&self) -> &MovesSoFar {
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
        match self.editor.pick_up_or_put_down(self.holds_own(self.editor.cursor)) {
            Handling::Done => {}
            Handling::NothingToPickUp => context.refuse("Put the cursor on one of your avatars, in the lower half."),
            Handling::Move { from, to } if self.position().open_hexes().contains(to) => {
                self.make_move(Shift { from, to }, context);
            }
            Handling::Move { to, .. } => context.refuse(format!("Your avatars cannot start on {to}.")),
        }
    }

    /// Moving the same avatar again changes the last move, and does not use up another.
    fn make_move(&mut self, shift: Shift, context: &mut Context<'_>) {
        self.editor.let_go();
        let last_move = self.step().moves.last().copied();
        match last_move {
            Some(last) if last.to == shift.from => {
                self.steps.pop();
                if last.from != shift.to {
                    self.add_step(Shift { from: last.from, to: shift.to });
                }
            }
            _ if self.step().moves.len() < self.puzzle().moves() => self.add_step(shift),
            _ => {
                let undo = context.ui.keymap.label(Act::Undo);
                context.refuse(format!("You have no move left. {undo} takes one back."));
            }
        }
    }

    fn add_step(&mut self, shift: Shift) {
        let mut moves = self.step().moves.clone();
        moves.push(shift);
        self.steps.push(MovesSoFar { moves, ..MovesSoFar::default() });
    }

    fn take_back(&mut self, context: &mut Context<'_>) {
        self.editor.let_go();
        let Some(last) = self.step().moves.last() else { return context.refuse("You have made no move.") };
        self.editor.cursor = last.from;
        self.steps.pop();
    }

    /// Moves the cursor to the next or the previous unit. The player's own come first.
    fn go_to_unit(&mut self, direction: Act) {
        let mut hexes: Vec<Hex> = self.position().setup.units.iter().map(|unit| unit.hex).collect();
        hexes.sort();
        self.editor.cursor =
            choosing::neighbour(&hexes, Some(self.editor.cursor), direction).unwrap_or(self.editor.cursor);
    }

    fn watch(&self, step: &MovesSoFar) -> Flow {
        let Some(attempt) = &step.attempt else { return Flow::Stay };
        let position = self.puzzle().matchup().after(&step.moves);
        let typical = position.with_setup(position.setup.with_seed(attempt.odds.typical_seed));
        let title = if step.moves.is_empty() { "As it was" } else { "After your move" };
        Flow::open(Debugger::of_puzzle(title.into(), typical))
    }

    /// Goes to the next unsolved puzzle. From a lesson, other lessons come first.
    fn go_to_next_puzzle(&mut self, context: &mut Context<'_>) {
        let later = (1..self.series.len()).map(|offset| (self.index + offset) % self.series.len());
        let is_in_course = self.listed().lesson.is_some();
        let lessons_left = later.clone().filter(|&index| is_in_course && self.series[index].lesson.is_some());
        let is_unsolved = |&index: &usize| !context.ui.host.progress.has_solved(&self.series[index].puzzle);
        match lessons_left.chain(later).find(is_unsolved) {
            Some(index) => {
                let next = Self::new(self.series.clone(), index).resuming(context.ui);
                self.remember_moves(context.ui);
                *self = Self { overlay: self.overlay, ..next };
            }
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
        self.typing = board_controls::type_hex(self.typing?, key, &mut self.editor.cursor, context);
        Some(Flow::Stay)
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        match act {
            Act::Left | Act::Right | Act::Up | Act::Down => self.editor.step(act, context.ui.settings.turned),
            Act::Next | Act::Previous => self.go_to_unit(act),
            Act::GoTo => self.typing = Some(PlaceEntry::default()),
            Act::Confirm => self.pick_up_or_put_down(context),
            Act::Undo => self.take_back(context),
            Act::Hint => self.hints_given = (self.hints_given + 1).min(puzzles::hints(self.puzzle()).len()),
            Act::Fight => return self.watch(self.step()),
            Act::Original => return self.watch(&self.steps[0]),
            Act::NextPuzzle => self.go_to_next_puzzle(context),
            Act::Overlay => self.overlay = self.overlay.cycle(1),
            Act::Turn => board_controls::turn(context),
            Act::BoardSize => board_controls::next_size(context),
            Act::Sheet => {
                return playback_controls::open_sheet(&Playback::paused(self.position()), self.editor.cursor, context);
            }
            Act::Back if self.editor.is_holding() => self.editor.put_back(),
            Act::Back => {
                self.remember_moves(context.ui);
                return Flow::Close;
            }
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        if target.is_some() {
            board_controls::resize_by_wheel(mouse, context);
        }
        let Some(Target::Place(Place::Board(hex))) = target else { return Flow::Stay };
        if self.editor.follow_mouse(mouse, hex, self.holds_own(hex)) {
            self.pick_up_or_put_down(context);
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
