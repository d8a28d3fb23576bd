//! The sandbox: any units on both sides, with the traits, maps and odds that follow from them.

mod draft;
mod extras;
mod view;

use ratatui::layout::Position;

use super::{Debugger, Flow, Screen, board_controls, playback_controls};
use crate::combat::{Group, Hex};
use crate::game::Place;
use crate::lab::coach::{Matchup, Shift};
use crate::lab::jobs::{Answer, Job};
use crate::rules::{Element, Named};
use crate::ui::board_editor::{BoardEditor, Handling};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::jobs::{LiveOdds, Running, Ticket};
use crate::ui::keymap::{Act, Mode};
use crate::ui::place_entry::PlaceEntry;
use crate::ui::playback::Playback;
use crate::ui::widgets::code_entry::CodeEntry;
use crate::ui::widgets::overlay::Overlay;
use crate::ui::{coach, fight_code, styled};
use draft::{Draft, Objection};
use extras::Extras;

/// The middle of the player's front row.
const FIRST_CURSOR: Hex = Hex::new(3, 3).unwrap();

/// What the keys go to.
enum Focus {
    Board,
    Place(PlaceEntry),
    Extras(Extras),
    Code(CodeEntry),
}

/// Its hexes are as the player sees them.
pub struct Sandbox {
    draft: Draft,
    focus: Focus,
    editor: BoardEditor,
    overlay: Overlay,
    odds: LiveOdds,
    search: Option<Running>,
}

impl Sandbox {
    pub fn new(matchup: Matchup) -> Self {
        Self {
            draft: Draft::new(matchup),
            focus: Focus::Board,
            editor: BoardEditor::at(FIRST_CURSOR),
            overlay: Overlay::Off,
            odds: LiveOdds::default(),
            search: None,
        }
    }

    /// As the player last left it in this sitting, or else empty.
    pub fn resumed(ui: &UiState) -> Self {
        Self::new(ui.last_sandbox.clone().unwrap_or_else(|| Matchup::empty(&ui.rules())))
    }

    /// The fight at its start.
    fn playback(&self) -> Playback {
        Playback::paused(self.draft.matchup.clone())
    }

    /// Makes a change, or says why not.
    fn edit(&mut self, context: &mut Context<'_>, change: impl FnOnce(&mut Draft) -> Result<(), Objection>) {
        match change(&mut self.draft) {
            Ok(()) => self.after_change(context),
            Err(refusal) => context.refuse(refusal),
        }
    }

    /// A search is for the board that it began with, so a change ends it.
    fn after_change(&mut self, context: &mut Context<'_>) {
        self.editor.let_go();
        self.search = None;
        context.ui.last_sandbox = Some(self.draft.matchup.clone());
    }

    fn place_or_move(&mut self, context: &mut Context<'_>) {
        let cursor = self.editor.cursor;
        match self.editor.pick_up_or_put_down(self.draft.unit_on(cursor).is_some()) {
            Handling::Done => {}
            Handling::NothingToPickUp => self.edit(context, |draft| draft.place_another(cursor)),
            Handling::Move { from, to } => self.edit(context, |draft| draft.shift(Shift { from, to })),
        }
    }

    /// A code that is refused stays in its field, with what is wrong.
    fn load(&mut self, mut entry: CodeEntry, context: &mut Context<'_>) {
        let side = fight_code::side_of(&entry.text).unwrap_or(Group::A);
        if let Err(fault) = self.draft.load(&entry.text, side) {
            entry.fault = Some(fault);
            self.focus = Focus::Code(entry);
            return;
        }
        self.after_change(context);
        context.hint(styled::text("The code is loaded. ").and(context.ui.key(Act::Undo)).text(" undoes that."));
    }

    fn has_two_sides(&self) -> bool {
        let matchup = &self.draft.matchup;
        matchup.own_units().next().is_some() && matchup.enemy_units().next().is_some()
    }

    fn act_on_board(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let cursor = self.editor.cursor;
        match act {
            Act::Left | Act::Right | Act::Up | Act::Down => self.editor.step(act, context.ui.settings.turned),
            Act::GoTo => self.focus = Focus::Place(PlaceEntry::default()),
            Act::Confirm => self.place_or_move(context),
            Act::Role => self.edit(context, |draft| draft.next_role(cursor)),
            Act::SwitchSide => self.edit(context, |draft| draft.switch_side(cursor)),
            Act::Sell => self.edit(context, |draft| draft.remove(cursor)),
            Act::Clear => self.edit(context, |draft| draft.clear_half(cursor)),
            Act::Undo => self.edit(context, Draft::undo),
            Act::Reroll => self.edit(context, Draft::next_dice),
            Act::Extras => self.focus = Focus::Extras(Extras::default()),
            Act::EnterCode => self.focus = Focus::Code(CodeEntry::default()),
            Act::Code => return Flow::open(fight_code::copy(&self.draft.matchup, context)),
            Act::Fight | Act::Search if !self.has_two_sides() => context.refuse("Put a unit on each half first."),
            Act::Fight => return Flow::open(Debugger::new("Sandbox".into(), self.draft.matchup.clone()).playing()),
            Act::Search => self.search = Some(Running::start(Job::BestMove(self.draft.matchup.clone()), context)),
            Act::Overlay => self.overlay = self.overlay.cycle(1),
            Act::Turn => board_controls::turn(context),
            Act::BoardSize => board_controls::next_size(context),
            Act::Sheet => return playback_controls::open_sheet(&self.playback(), cursor, context),
            Act::Back if self.search.is_some() => self.search = None,
            Act::Back if self.editor.is_holding() => self.editor.put_back(),
            Act::Back => return Flow::Close,
            _ => {
                if let Some(slot) = act.slot() {
                    self.edit(context, |draft| draft.toggle_element(cursor, Element::ALL[slot]));
                }
            }
        }
        Flow::Stay
    }

    fn make_best_move(&mut self, best: Option<Shift>, context: &mut Context<'_>) {
        self.search = None;
        let Some(shift) = best else { return context.hint(styled::text("No single move does better.")) };
        let seen = self.draft.matchup.seen_shift(shift);
        let words = styled::text("The best single move is ").and(coach::shift(&self.draft.matchup, shift, seen));
        context.hint(words.text(", and it is made. ").and(context.ui.key(Act::Undo)).text(" undoes it."));
        self.edit(context, |draft| draft.shift(seen));
        self.editor.cursor = seen.to;
    }
}

impl Screen for Sandbox {
    fn mode(&self) -> Mode {
        match self.focus {
            Focus::Board | Focus::Place(_) => Mode::Sandbox,
            Focus::Extras(_) | Focus::Code(_) => Mode::Menu,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        view::draw(canvas, ui, self);
        match &self.focus {
            Focus::Board | Focus::Place(_) => {}
            Focus::Extras(extras) => {
                canvas.clear_claims();
                extras.draw(canvas, ui, &self.draft);
            }
            Focus::Code(entry) => {
                canvas.clear_claims();
                entry.draw(canvas, ui, "fight code", "For example: a: d4 tank fire+wind, b2 archer water; b: d5 wolf");
            }
        }
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        match &mut self.focus {
            Focus::Code(entry) => entry.type_key(key).then_some(Flow::Stay),
            Focus::Place(entry) => {
                let unfinished = board_controls::type_hex(*entry, key, &mut self.editor.cursor, context);
                self.focus = unfinished.map_or(Focus::Board, Focus::Place);
                Some(Flow::Stay)
            }
            Focus::Board | Focus::Extras(_) => None,
        }
    }

    fn takes_any_letter(&self) -> bool {
        matches!(self.focus, Focus::Code(_))
    }

    fn paste(&mut self, text: &str, context: &mut Context<'_>) -> Flow {
        if let Focus::Code(entry) = &mut self.focus {
            entry.add(text);
            return Flow::Stay;
        }
        let mut entry = CodeEntry::default();
        entry.add(text);
        self.focus = Focus::Board;
        self.load(entry, context);
        Flow::Stay
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        // The focus returns to the board, unless an arm puts it back where it was.
        let focus = std::mem::replace(&mut self.focus, Focus::Board);
        match (focus, act) {
            (Focus::Board | Focus::Place(_), _) => return self.act_on_board(act, context),
            (_, Act::Back) => {}
            (Focus::Code(entry), Act::Confirm) => self.load(entry, context),
            (Focus::Code(entry), _) => self.focus = Focus::Code(entry),
            (Focus::Extras(mut extras), _) => {
                self.edit(context, |draft| extras.act(act, draft));
                self.focus = Focus::Extras(extras);
            }
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        match (&self.focus, mouse, target) {
            (&Focus::Extras(mut extras), Mouse::Press, _) => {
                self.edit(context, |draft| extras.click(target, draft));
                self.focus = Focus::Extras(extras);
            }
            (Focus::Board, Mouse::Press | Mouse::Release, Some(Target::Place(Place::Board(hex)))) => {
                let is_occupied = self.draft.unit_on(hex).is_some();
                if self.editor.follow_mouse(mouse, hex, is_occupied) {
                    self.place_or_move(context);
                }
            }
            (Focus::Board, Mouse::RightPress, Some(Target::Place(Place::Board(hex)))) => {
                self.edit(context, |draft| draft.remove(hex));
            }
            (Focus::Board, ..) => board_controls::resize_by_wheel(mouse, context),
            _ => {}
        }
        Flow::Stay
    }

    fn unbound(&mut self, key: Key, context: &mut Context<'_>) -> Flow {
        context.hint(context.ui.unbound_key_hint(key));
        Flow::Stay
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        if self.has_two_sides() {
            self.odds.follow(self.draft.matchup.clone(), context);
        }
    }

    fn answer(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) {
        self.odds.take(ticket, answer);
        if self.search.as_mut().is_some_and(|search| search.is_ended_by(ticket, answer))
            && let Answer::BestMove(best) = *answer
        {
            self.make_best_move(best.map(|better| better.shift), context);
        }
    }
}
