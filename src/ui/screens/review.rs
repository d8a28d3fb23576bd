//! The review of a whole game: luck, the decisions that cost most, and each round's odds. Any line opens in the debugger.

use ratatui::layout::{Position, Rect};

use super::{Debugger, Flow, Screen, drawing};
use crate::lab::coach::{Decision, GameReview, PlayedGame, RoundReview};
use crate::lab::jobs::{Answer, Job};
use crate::ui::canvas::{Canvas, Target, below, centred, row};
use crate::ui::coach::{self, Hexes};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::jobs::{Running, Ticket};
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, button};
use crate::ui::widgets::menu::Menu;

const WIDTH: u16 = 80;

pub struct ReviewScreen {
    game: PlayedGame,
    running: Option<Running>,
    review: Option<GameReview>,
    /// The name of the opponent in each of the review's rounds.
    opponents: Vec<String>,
    /// One selection runs through the decisions, and then the rounds.
    menu: Menu,
}

/// A line that can be chosen: a round as it was fought, or with what could have been done in it.
#[derive(Clone, Copy)]
struct Line<'a> {
    round: &'a RoundReview,
    decision: Option<&'a Decision>,
}

fn lines(review: &GameReview) -> Vec<Line<'_>> {
    let decisions =
        review.costliest_decisions().into_iter().map(|(round, decision)| Line { round, decision: Some(decision) });
    decisions.chain(review.rounds.iter().map(|round| Line { round, decision: None })).collect()
}

impl Line<'_> {
    fn detail(self) -> [StyledText; 2] {
        let RoundReview { matchup, fight, .. } = self.round;
        if let Some(decision) = self.decision {
            return [
                styled::text(format!(
                    "The change marked » saves {:.0} life, on average over many fights.",
                    decision.life
                )),
                styled::dim("Only changes within one round are tried, not another plan for the game."),
            ];
        }
        let sentences = [coach::verdict(fight)].into_iter().chain(coach::better_move(matchup, fight, Hexes::AsSeen));
        let cause = coach::main_cause(&matchup.rules, fight);
        [styled::join(sentences, " "), cause.unwrap_or_default()]
    }
}

impl ReviewScreen {
    pub fn new(game: PlayedGame) -> Self {
        Self { game, running: None, review: None, opponents: Vec::new(), menu: Menu::default() }
    }

    fn chosen(&self) -> Option<Line<'_>> {
        lines(self.review.as_ref()?).get(self.menu.selected).copied()
    }

    fn open_chosen(&self) -> Option<Debugger> {
        let Line { round, decision } = self.chosen()?;
        let index = self.review.as_ref()?.rounds.iter().position(|listed| std::ptr::eq(listed, round))?;
        let title = format!("Round {} vs {}", round.result.round, self.opponents[index]);
        let debugger = Debugger::new(title, round.matchup.clone()).with_review(&round.fight);
        Some(match decision {
            Some(decision) => debugger.with_alternative(round, decision),
            None => debugger,
        })
    }

    fn draw_review(&self, canvas: &mut Canvas<'_>, area: Rect, review: &GameReview) {
        const DETAIL_ROWS: u16 = 2;
        let heading = |words: &str| styled::bold(TextColour::Dim, format!("  {words}"));
        let decisions: Vec<StyledText> = review
            .costliest_decisions()
            .into_iter()
            .map(|(round, decision)| coach::decision(round, decision))
            .collect();
        canvas.line(area, &styled::text("  ").and(coach::luck(review)));
        let columns =
            heading("WHAT COST MOST").dim(", with hindsight").pad(coach::DECISION_WIDTH + 2).dim("odds, life saved");
        canvas.line(row(area, 1), &columns);
        let decision_rows = decisions.len().max(1) as u16;
        if decisions.is_empty() {
            canvas.line(
                row(area, 2),
                &styled::dim("  Nothing that was left undone would clearly have saved a lost round."),
            );
        }
        self.menu.draw_part(canvas, Rect { height: decision_rows, ..below(area, 2) }, &decisions, 0);

        let pattern = coach::recurring_cause(review);
        if let Some(pattern) = &pattern {
            canvas.line(row(area, 2 + decision_rows), &styled::text("  ").and(pattern.clone()));
        }

        let rest = below(area, 3 + decision_rows + u16::from(pattern.is_some()));
        canvas.line(rest, &heading("ROUNDS").pad(35).dim("your chance to win"));
        let rounds = review.rounds.iter().zip(&self.opponents).map(|(round, opponent)| coach::round(round, opponent));
        let rounds: Vec<StyledText> = rounds.collect();
        let height = (rounds.len() as u16).min(rest.height - 2 - DETAIL_ROWS);
        self.menu.draw_part(canvas, Rect { height, ..below(rest, 1) }, &rounds, decisions.len());

        if let Some(chosen) = self.chosen() {
            canvas.lines(below(rest, height + 2), &chosen.detail().map(|line| styled::text("  ").and(line)));
        }
    }
}

impl Screen for ReviewScreen {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let screen = canvas.area();
        let facts = [styled::bold(TextColour::Gold, "Game review"), styled::text(&self.game.names[self.game.seat])];
        bars::top(canvas, row(screen, 0), &facts.map(drawing::unshortened), &StyledText::default());
        let area = centred(Rect { y: 1, height: screen.height - 2, ..screen }, WIDTH, screen.height);
        match &self.review {
            Some(review) => self.draw_review(canvas, area, review),
            None => {
                let percent = self.running.as_ref().map_or(0, |running| running.percent);
                canvas.centre(centred(area, WIDTH, 1), &coach::progress("Fighting every round again", percent));
            }
        }
        let is_ready = self.chosen().is_some();
        let buttons = [
            button(&[Act::Up, Act::Down], "choose").enabled(is_ready),
            button(&[Act::Confirm], "open it in the debugger").enabled(is_ready),
            button(&[Act::Back], "back"),
        ];
        bars::keys(canvas, drawing::last_row(screen), ui, &buttons);
    }

    fn act(&mut self, act: Act, _: &mut Context<'_>) -> Flow {
        self.menu.handle_key(act, self.review.as_ref().map_or(0, |review| lines(review).len()));
        match act {
            Act::Confirm => self.open_chosen().map_or(Flow::Stay, Flow::open),
            Act::Back => Flow::Close,
            _ => Flow::Stay,
        }
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        self.menu.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        if self.running.is_none() {
            self.running = Some(Running::start(Job::GameReview(self.game.clone()), context));
        }
    }

    fn answer(&mut self, ticket: &Ticket, answer: &Answer, _: &mut Context<'_>) {
        if self.running.as_mut().is_some_and(|running| running.is_ended_by(ticket, answer))
            && let Answer::GameReview(review) = answer
        {
            self.opponents = coach::opponents(&self.game, review);
            self.review = Some(review.clone());
        }
    }
}
