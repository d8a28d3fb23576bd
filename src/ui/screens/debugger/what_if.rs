//! What if: moving the viewer's avatars in a copy of the fight, and asking for the odds.

use super::Debugger;
use crate::combat::{Hex, Setup};
use crate::game::{Lineup, Phase};
use crate::lab::coach::{BetterMove, RUNS, Shift};
use crate::lab::jobs::{Answer, Job};
use crate::table::SeatAction;
use crate::ui::board_editor::{BoardEditor, Handling};
use crate::ui::coach;
use crate::ui::context::{Context, TableView};
use crate::ui::input::Mouse;
use crate::ui::jobs::{LiveOdds, Running, Ticket};
use crate::ui::keymap::Act;
use crate::ui::request::Request;
use crate::ui::screens::Flow;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// The state of the what-if. Its hexes are as the viewer sees them.
#[derive(Default)]
pub struct WhatIf {
    /// Some while avatars are being moved.
    pub editor: Option<BoardEditor>,
    /// Where the avatar that was last moved came from.
    pub vacated: Option<Hex>,
    pub search: Option<Running>,
    /// Whether to make the coach's move as soon as it is known.
    pub awaits_coachs_move: bool,
    /// Whether leaving the what-if closes the debugger, because that was opened only to show the coach's move.
    pub closes_on_back: bool,
    /// What a game's review says of the line-up on the board.
    pub alternative: Option<StyledText>,
    /// Why the coach's move helps, or how a master came by its line-up, until the next change.
    pub explanation: Option<StyledText>,
    wants_odds: bool,
    real_odds: LiveOdds,
    shown_odds: LiveOdds,
}

impl Debugger {
    /// The line-up on the board, with the real fight's dice.
    fn shown_setup(&self) -> Setup {
        self.playback.setup.with_seed(self.real.setup.seed)
    }

    pub(super) fn is_altered(&self) -> bool {
        self.shown_setup() != self.real.setup
    }

    /// Takes the keys of the what-if, and says whether this was one.
    pub(super) fn act_in_what_if(&mut self, act: Act, context: &mut Context<'_>) -> bool {
        self.what_if.awaits_coachs_move = false;
        match (act, &mut self.what_if.editor) {
            (Act::Back, _) if self.what_if.search.is_some() => {
                context.hint(styled::text("The search is cancelled."));
                self.what_if.search = None;
            }
            (Act::Back, Some(editor)) if editor.is_holding() => editor.put_back(),
            (Act::Back, _) if self.what_if.closes_on_back => return false,
            (Act::Back | Act::WhatIf, Some(_)) => {
                self.what_if.editor = None;
                self.selected = None;
            }
            (Act::WhatIf | Act::Confirm, None) => self.start_editing(context),
            (Act::Search, _) => {
                self.start_editing(context);
                let job = Job::BestMove(self.real.with_setup(self.shown_setup()));
                self.what_if.search = self.what_if.editor.map(|_| Running::start(job, context));
            }
            (Act::ShowMove, _) if self.is_won => context.refuse("That is for a lost fight."),
            (Act::ShowMove, _) => self.what_if.awaits_coachs_move = true,
            (Act::Review, _) => self.try_out(self.real.setup.clone()),
            (Act::Left | Act::Right | Act::Up | Act::Down, Some(editor)) => {
                editor.step(act, context.ui.settings.turned);
                self.select_chosen();
            }
            (Act::Confirm, Some(_)) => self.pick_up_or_put_down(context),
            (Act::Arrange | Act::Overlay | Act::Turn | Act::BoardSize | Act::Explain | Act::Code | Act::Sheet, _) => {
                return false;
            }
            _ => {
                self.what_if.editor = None;
                return false;
            }
        }
        true
    }

    /// Stands the player's real squad as the line-up on the board, and goes back to it.
    pub(super) fn adopt_line_up(&self, context: &mut Context<'_>) -> Flow {
        let Some(table) = context.table.filter(|&table| self.can_adopt_at(table)) else {
            context.refuse("That is for while you plan a round.");
            return Flow::Stay;
        };
        let shown = self.playback.setup.group(self.playback.viewer);
        let board: Lineup = shown.map(|unit| (self.playback.seen(unit.hex), unit.fighter)).collect();
        let fielded = table.me().lineup();
        if !fielded.iter().any(|(_, own)| board.iter().any(|(_, fighter)| fighter == own)) {
            context.refuse("None of these avatars is on your board now.");
            return Flow::Stay;
        }
        context.ask(Request::Act(SeatAction::StandAs(board)));
        context.hint(styled::text("Your avatars now stand as they did on that board."));
        Flow::Close
    }

    pub(super) fn can_adopt_at(&self, table: TableView<'_>) -> bool {
        !self.is_puzzle && table.me().is_playing() && table.view().phase() == Phase::Planning
    }

    /// A click picks up or puts down, and so do the two ends of a drag.
    pub(super) fn click_in_what_if(&mut self, mouse: Mouse, hex: Hex, context: &mut Context<'_>) {
        // On a hex with nobody to pick up, the click is answered as the key would be.
        if self.what_if.editor.as_mut().is_some_and(|editor| editor.follow_mouse(mouse, hex, true)) {
            self.select_chosen();
            self.pick_up_or_put_down(context);
        }
    }

    /// Selects the avatar in hand, or else the unit under the cursor.
    fn select_chosen(&mut self) {
        if let Some(editor) = self.what_if.editor {
            self.selected = self.playback.fight().unit_at(self.playback.seen(editor.chosen()));
        }
    }

    /// Puts the cursor on a hex, with nobody in hand.
    fn point_at(&mut self, hex: Hex) {
        self.what_if.editor = Some(BoardEditor::at(hex));
        self.select_chosen();
    }

    fn start_editing(&mut self, context: &mut Context<'_>) {
        let fight = self.playback.fight();
        let viewer = self.playback.viewer;
        let selected = self.selected.map(|id| &fight[id]).filter(|unit| unit.group == viewer).map(|unit| unit.start);
        let Some(start) = selected.or_else(|| self.playback.setup.group(viewer).map(|unit| unit.hex).min()) else {
            return context.refuse("You had no avatar in this fight.");
        };
        self.playback.paused = true;
        self.playback.seek(0);
        self.point_at(self.playback.seen(start));
        self.what_if.wants_odds = true;
    }

    fn pick_up_or_put_down(&mut self, context: &mut Context<'_>) {
        let Some(editor) = &mut self.what_if.editor else { return };
        let playback = &self.playback;
        let is_own = playback.setup.group(playback.viewer).any(|unit| unit.hex == playback.seen(editor.cursor));
        match editor.pick_up_or_put_down(is_own) {
            Handling::Done => {}
            Handling::NothingToPickUp => context.refuse("Only your own avatars can be moved."),
            Handling::Move { from, to } if self.real.open_hexes().contains(playback.seen(to)) => {
                self.make_move(self.real.seen_shift(Shift { from, to }), &self.shown_setup());
            }
            Handling::Move { to, .. } => context.refuse(format!("Your avatars cannot start on {to}.")),
        }
    }

    /// Puts a line-up on the board, and asks for its odds.
    pub(super) fn try_out(&mut self, setup: Setup) {
        self.show_setup(setup);
        self.what_if.vacated = None;
        self.what_if.search = None;
        self.what_if.alternative = None;
        self.what_if.explanation = None;
        self.what_if.wants_odds = true;
        if let Some(editor) = self.what_if.editor {
            self.point_at(editor.cursor);
        }
    }

    /// Shows a line-up after a move, with both ends of the move marked.
    fn make_move(&mut self, shift: Shift, before: &Setup) {
        let seen = self.real.seen_shift(shift);
        self.try_out(shift.applied_to(before));
        self.what_if.vacated = Some(seen.from).filter(|&from| from != seen.to);
        self.point_at(seen.to);
    }

    fn make_best_move(&mut self, best: Option<BetterMove>, before: Setup, context: &mut Context<'_>) {
        let Some(BetterMove { shift, explanation, .. }) = best else {
            return context.hint(styled::text("No single move does better."));
        };
        let named = coach::shift(&self.real.with_setup(before.clone()), shift, self.real.seen_shift(shift));
        context.hint(styled::text("The best single move is ").and(named).text(", and it is made."));
        self.make_move(shift, &before);
        self.what_if.explanation = Some(coach::explanation(&self.real, explanation));
    }

    pub(super) fn catch_up_with_what_if(&mut self, context: &mut Context<'_>) {
        if let Some(review) = self.review().filter(|_| self.what_if.awaits_coachs_move) {
            let best = review.better_move;
            self.what_if.awaits_coachs_move = false;
            self.make_best_move(best, self.real.setup.clone(), context);
        }
        if self.what_if.wants_odds {
            let shown = self.real.with_setup(self.shown_setup());
            self.what_if.real_odds.follow(self.real.clone(), context);
            self.what_if.shown_odds.follow(shown, context);
            self.show_typical_fight();
        }
    }

    /// Gives an altered line-up dice with a typical result, because the real fight's dice say little about it. A fight
    /// that has begun to play is left alone.
    fn show_typical_fight(&mut self) {
        if let Some(odds) = self.what_if.shown_odds.get()
            && self.is_altered()
            && self.playback.setup.seed != odds.typical_seed
            && !self.playback.has_begun()
        {
            let was_paused = self.playback.paused;
            self.show_setup(self.playback.setup.with_seed(odds.typical_seed));
            self.playback.paused = was_paused;
            self.select_chosen();
        }
    }

    pub(super) fn take_what_if_answer(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) {
        self.what_if.real_odds.take(ticket, answer);
        self.what_if.shown_odds.take(ticket, answer);
        if self.what_if.search.as_mut().is_some_and(|search| search.is_ended_by(ticket, answer))
            && let Answer::BestMove(best) = *answer
        {
            self.what_if.search = None;
            self.make_best_move(best, self.shown_setup(), context);
        }
    }

    /// "Win 12% → 47%", once it has been asked for.
    pub(super) fn odds_line(&self) -> Option<StyledText> {
        let before = self.what_if.real_odds.get()?.chance;
        let after = self.what_if.shown_odds.get()?.chance;
        let unchanged = || styled::bold(TextColour::Text, coach::percent(before));
        Some(styled::dim("Win ").and(if self.is_altered() { coach::change(before, after) } else { unchanged() }))
    }

    pub(super) fn odds_detail(&self) -> Option<StyledText> {
        let [low, high] = self.what_if.shown_odds.get()?.chance.interval().map(|bound| bound * 100.0);
        Some(self.odds_line()?.dim(format!(" over {RUNS} fights (95% interval {low:.0}% to {high:.0}%)")))
    }
}
