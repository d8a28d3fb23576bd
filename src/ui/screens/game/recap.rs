//! The last fight in brief, beside the board. The next key closes it, and also does what it usually does.

use crate::combat::{Fight, Group, UnitReport};
use crate::game::{RoundResult, Verdict};
use crate::lab::coach::{FightReview, Judgement, Matchup};
use crate::lab::jobs::Answer;
use crate::ui::coach::{self, Hexes};
use crate::ui::context::{Context, UiState};
use crate::ui::jobs::{AwaitedVerdict, Ticket};
use crate::ui::keymap::Act;
use crate::ui::narrate::seconds;
use crate::ui::puzzles;
use crate::ui::screens::{Debugger, Flow};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::icon::UnitIcon;
use crate::ui::widgets::panel::Panel;

pub struct Recap {
    title: String,
    matchup: Matchup,
    result: RoundResult,
    opponent: String,
    ticks: u32,
    /// The player's own, then the enemy's.
    survivors: [usize; 2],
    strongest: [Option<UnitReport>; 2],
    /// None after a win.
    verdict: Option<AwaitedVerdict>,
}

impl Recap {
    /// After a fight that was not won, this also asks the coach.
    pub fn of_last_fight(context: &mut Context<'_>) -> Option<Self> {
        let table = context.table?;
        let (title, matchup) = table.last_fight(table.seat)?;
        let result = table.me().last_result?;
        let outcome = Fight::resolve(&matchup.rules, &matchup.setup);
        let sides = if matchup.side == Group::A { [Group::A, Group::B] } else { [Group::B, Group::A] };
        Some(Self {
            title,
            result,
            opponent: table.opponent_name(result.opponent, result.round),
            ticks: outcome.ticks,
            survivors: sides.map(|side| outcome.survivors(side).count()),
            strongest: sides.map(|side| outcome.strongest(side).copied()),
            verdict: AwaitedVerdict::ask(&matchup, context),
            matchup,
        })
    }

    /// If the answer is this fight's verdict, it returns that in words.
    pub fn take(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) -> Option<StyledText> {
        let is_own = self.verdict.as_mut()?.take(ticket, answer);
        let review = self.review().filter(|_| is_own)?;
        puzzles::search_loss(&self.matchup, review, context);
        Some(styled::join(coach::in_full(&self.matchup, review, Hexes::AsSeen).into_iter().take(2), " "))
    }

    fn review(&self) -> Option<&FightReview> {
        self.verdict.as_ref()?.get()
    }

    /// Opens the debugger with the coach's move made, or says why not.
    pub fn show_move(recap: Option<&Self>, context: &mut Context<'_>) -> Flow {
        let Some(recap) = recap.filter(|recap| recap.verdict.is_some()) else {
            context.refuse("That is for after a lost fight.");
            return Flow::Stay;
        };
        let debugger = Debugger::new(recap.title.clone(), recap.matchup.clone());
        match recap.review() {
            None => Flow::open(debugger.showing_move()),
            Some(review) if review.better_move.is_some() => Flow::open(debugger.with_review(review).showing_move()),
            Some(_) => {
                context.refuse("No single move would clearly have helped.");
                Flow::Stay
            }
        }
    }

    /// The verdict, then the move and its key, then the weightiest cause. An outmatched squad hears the cause first.
    fn findings(&self, ui: &UiState) -> Vec<StyledText> {
        let Some(review) = self.review() else { return Vec::new() };
        let key = styled::dim("Press ").and(ui.key(Act::ShowMove)).dim(" to see.");
        let better = coach::better_move(&self.matchup, review, Hexes::AsSeen).map(|words| words.text(" ").and(key));
        let cause = review.causes.first().map(|cause| coach::cause(&self.matchup.rules, cause));
        let reasons = if review.judgement == Judgement::Outmatched { [cause, better] } else { [better, cause] };
        [coach::verdict(review)].into_iter().chain(reasons.into_iter().flatten()).collect()
    }

    /// As much of the verdict as fits a line.
    pub fn verdict_line(&self, width: u16, ui: &UiState) -> Option<StyledText> {
        let findings = self.findings(ui);
        let wordings = (1..=findings.len()).rev().map(|count| styled::join(findings[..count].iter().cloned(), " "));
        (!findings.is_empty()).then(|| styled::first_fit(width, wordings))
    }

    fn colour(&self) -> TextColour {
        match self.result.verdict {
            Verdict::Win => TextColour::Good,
            Verdict::Loss => TextColour::Bad,
            Verdict::Draw => TextColour::Warning,
        }
    }

    fn headline(&self) -> StyledText {
        let verb = match self.result.verdict {
            Verdict::Win => "Won vs",
            Verdict::Loss => "Lost to",
            Verdict::Draw => "Draw vs",
        };
        styled::bold(self.colour(), format!("{verb} {}", self.opponent))
    }

    /// In one line.
    pub fn summary(&self) -> StyledText {
        self.headline().dim(format!(" in round {}: ", self.result.round)).and(self.price())
    }

    fn price(&self) -> StyledText {
        let life =
            if self.result.damage_taken > 0 { format!("-{} life ", self.result.damage_taken) } else { String::new() };
        styled::coloured(TextColour::Bad, life).coloured(TextColour::Gold, format!("+{}g", self.result.income))
    }

    fn unit(&self, side: usize, ascii: bool) -> StyledText {
        let describe = |unit: UnitReport| {
            UnitIcon::new(unit.fighter, side == 0).label(ascii).text(format!(" {}", unit.totals.dealt))
        };
        self.strongest[side].filter(|unit| unit.totals.dealt > 0).map_or_else(|| styled::dim("nobody"), describe)
    }

    /// What shows when a round opens.
    pub fn in_full(&self, width: u16, ui: &UiState) -> Panel {
        let ascii = ui.theme().ascii;
        let [own, theirs] = self.survivors;
        let survivors = styled::coloured(TextColour::Friend, own).dim("-").coloured(TextColour::Foe, theirs);
        let mut lines = vec![self.price()];
        lines.extend(self.findings(ui));
        lines.push(ui.key(Act::Review).dim(" reviews it"));
        lines.extend([
            styled::dim("Left standing ").and(survivors),
            styled::dim(format!("after {} s", seconds(self.ticks))),
        ]);
        if self.verdict.is_none() {
            lines.extend([styled::dim("Most damage:"), self.unit(0, ascii), self.unit(1, ascii)]);
        }
        Panel::titled(self.short_headline(width), styled::wrap_all(&lines, width))
    }

    fn short_headline(&self, width: u16) -> StyledText {
        styled::first_fit(width, [self.headline(), styled::bold(self.colour(), self.result.verdict)])
    }

    /// What stays beside the board.
    pub fn panel(&self, width: u16) -> Panel {
        let mut lines = vec![self.short_headline(width), self.price()];
        let brief = |review: &FightReview| {
            coach::judgement(review.judgement).dim(format!(", {}", coach::percent(review.chance)))
        };
        lines.extend(self.review().map(brief));
        Panel::new("LAST FIGHT", lines)
    }
}
