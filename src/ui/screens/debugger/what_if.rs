//! What if: moving the viewer's avatars in a copy of the fight, and asking for the odds.

use std::sync::Arc;

use super::Debugger;
use crate::combat::{Hex, Setup};
use crate::lab::odds::Tally;
use crate::lab::what_if::{Answer, Job, RUNS, Shift, open_hexes};
use crate::ui::context::Context;
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::layout;
use crate::ui::request::Request;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// The state of the what-if. Its hexes are as the viewer sees them.
pub struct WhatIf {
    pub original: Setup,
    /// Some while avatars are being moved.
    pub cursor: Option<Hex>,
    pub held: Option<Hex>,
    /// How far a search has got, in percent.
    pub searching: Option<usize>,
    /// Of the real line-up and of the one on the board, once they are known.
    odds: Option<[Tally; 2]>,
}

impl WhatIf {
    pub fn new(original: Setup) -> Self {
        Self { original, cursor: None, held: None, searching: None, odds: None }
    }

    pub fn stop_editing(&mut self) {
        self.cursor = None;
        self.held = None;
    }
}

impl Debugger {
    pub(super) fn is_altered(&self) -> bool {
        self.playback.setup != self.what_if.original
    }

    /// Takes the keys of the what-if, and says whether this was one.
    pub(super) fn act_in_what_if(&mut self, act: Act, context: &mut Context<'_>) -> bool {
        match (act, self.what_if.cursor) {
            (Act::Back, _) if self.what_if.searching.is_some() => {
                context.hint(styled::text("The search is cancelled."));
                self.ask_for_odds(false, context);
            }
            (Act::Back, _) if self.what_if.held.is_some() => self.what_if.cursor = self.what_if.held.take(),
            (Act::Back | Act::WhatIf, Some(_)) => {
                self.what_if.stop_editing();
                self.selected = None;
            }
            (Act::WhatIf | Act::Confirm, None) => self.start_editing(false, context),
            (Act::Search, _) => self.start_editing(true, context),
            (Act::Review, _) => self.try_out(self.what_if.original.clone(), context),
            (Act::Left | Act::Right | Act::Up | Act::Down, Some(cursor)) => {
                self.point_at(layout::step(cursor, act, context.ui.settings.turned).unwrap_or(cursor));
            }
            (Act::Confirm, Some(cursor)) => self.pick_up_or_put_down(cursor, context),
            (Act::Overlay | Act::Turn | Act::BoardSize | Act::Explain | Act::Code | Act::Sheet, _) => return false,
            _ => {
                self.what_if.stop_editing();
                return false;
            }
        }
        true
    }

    /// A click picks up or puts down, and so do the two ends of a drag.
    pub(super) fn click_in_what_if(&mut self, mouse: Mouse, hex: Hex, context: &mut Context<'_>) {
        if mouse == Mouse::Press || self.what_if.held.is_some_and(|held| held != hex) {
            self.point_at(hex);
            self.pick_up_or_put_down(hex, context);
        }
    }

    fn point_at(&mut self, cursor: Hex) {
        self.what_if.cursor = Some(cursor);
        self.selected = self.playback.fight().unit_at(self.playback.seen(self.what_if.held.unwrap_or(cursor)));
    }

    fn start_editing(&mut self, search: bool, context: &mut Context<'_>) {
        let fight = self.playback.fight();
        let viewer = self.playback.viewer;
        let selected = self.selected.map(|id| &fight[id]).filter(|unit| unit.group == viewer).map(|unit| unit.start);
        let Some(start) = selected.or_else(|| self.playback.setup.group(viewer).map(|unit| unit.hex).min()) else {
            return context.refuse("You had no avatar in this fight.");
        };
        self.playback.paused = true;
        self.playback.seek(0);
        self.what_if.held = None;
        self.point_at(self.playback.seen(start));
        self.ask_for_odds(search, context);
    }

    fn pick_up_or_put_down(&mut self, cursor: Hex, context: &mut Context<'_>) {
        let setup = &self.playback.setup;
        let viewer = self.playback.viewer;
        let to = self.playback.seen(cursor);
        match self.what_if.held.map(|held| self.playback.seen(held)) {
            None if setup.group(viewer).any(|unit| unit.hex == to) => self.what_if.held = Some(cursor),
            None => context.refuse("Only your own avatars can be moved."),
            Some(from) if open_hexes(&self.playback.rules, &self.what_if.original, viewer).contains(to) => {
                self.try_out(Shift { from, to }.applied_to(setup), context);
            }
            Some(_) => context.refuse(format!("Your avatars cannot start on {cursor}.")),
        }
    }

    fn try_out(&mut self, setup: Setup, context: &mut Context<'_>) {
        self.show_setup(setup);
        self.what_if.held = None;
        self.what_if.odds = None;
        if let Some(cursor) = self.what_if.cursor {
            self.point_at(cursor);
        }
        self.ask_for_odds(false, context);
    }

    fn ask_for_odds(&mut self, search: bool, context: &mut Context<'_>) {
        self.what_if.searching = search.then_some(0);
        let original = self.what_if.original.clone();
        let trial = self.playback.setup.clone();
        let job = Job { rules: Arc::clone(&self.playback.rules), original, trial, group: self.playback.viewer, search };
        context.ask(Request::Job(Box::new(job)));
    }

    pub(super) fn take_answer(&mut self, answer: &Answer, context: &mut Context<'_>) {
        match answer {
            Answer::Progress { percent } => self.what_if.searching = Some(*percent),
            Answer::Odds { before, after } => self.what_if.odds = Some([**before, **after]),
            Answer::Best(best) => {
                self.what_if.searching = None;
                let Some(shift) = best else { return context.hint(styled::text("No single move does better.")) };
                let from = self.playback.seen(shift.from);
                let to = self.playback.seen(shift.to);
                context.hint(
                    styled::text("The best single move is ")
                        .bold(TextColour::Gold, format!("{from} to {to}"))
                        .text(", and it is made."),
                );
                self.show_setup(shift.applied_to(&self.playback.setup));
                self.what_if.held = None;
                self.what_if.odds = None;
                self.point_at(to);
            }
        }
    }

    /// "Win 12% → 47%", once it has been asked for.
    pub(super) fn odds_line(&self) -> Option<StyledText> {
        let [before, after] = self.what_if.odds?;
        let group = self.playback.viewer;
        let chance = |tally: Tally| format!("{:.0}%", tally.chance(group) * 100.0);
        let line = styled::dim("Win ").bold(TextColour::Text, chance(before));
        let colour = if after.wins[group] >= before.wins[group] { TextColour::Good } else { TextColour::Bad };
        Some(if self.is_altered() { line.dim(" → ").bold(colour, chance(after)) } else { line })
    }

    pub(super) fn odds_detail(&self) -> Option<StyledText> {
        let [_, after] = self.what_if.odds?;
        let [low, high] = after.interval(self.playback.viewer).map(|bound| bound * 100.0);
        Some(self.odds_line()?.dim(format!(" over {RUNS} seeds (95% interval {low:.0}% to {high:.0}%)")))
    }
}
