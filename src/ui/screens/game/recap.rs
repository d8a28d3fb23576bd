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
use crate::ui::screens::{Debugger, Flow, drawing};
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
    own: SideSummary,
    enemy: SideSummary,
    /// None after a win.
    verdict: Option<AwaitedVerdict>,
}

/// How one side came out of the fight.
struct SideSummary {
    is_own: bool,
    survivors: usize,
    /// The unit that dealt most damage.
    strongest: Option<UnitReport>,
}

impl SideSummary {
    fn most_damage(&self, matchup: &Matchup, ascii: bool) -> Option<StyledText> {
        let unit = self.strongest.filter(|unit| unit.totals.dealt > 0)?;
        let label = UnitIcon::new(unit.fighter, self.is_own).label(ascii);
        Some(styled::dim(format!("{} ", matchup.seen(unit.start))).and(label).text(format!(" {}", unit.totals.dealt)))
    }
}

impl Recap {
    /// After a fight that was not won, this also asks the coach.
    pub fn of_last_fight(context: &mut Context<'_>) -> Option<Self> {
        let table = context.table?;
        let (title, matchup) = table.last_fight(table.seat)?;
        let result = table.me().last_result?;
        let outcome = Fight::resolve(&matchup.rules, &matchup.setup);
        let summarise = |group: Group| SideSummary {
            is_own: group == matchup.side,
            survivors: outcome.survivors(group).count(),
            strongest: outcome.strongest(group).copied(),
        };
        let enemy_group = if matchup.side == Group::A { Group::B } else { Group::A };
        Some(Self {
            title,
            result,
            opponent: table.opponent_name(result.opponent, result.round),
            ticks: outcome.ticks,
            own: summarise(matchup.side),
            enemy: summarise(enemy_group),
            verdict: AwaitedVerdict::ask(&matchup, context),
            matchup,
        })
    }

    pub fn round(&self) -> u32 {
        self.result.round
    }

    /// If the answer is this fight's verdict, this tries the fight as a puzzle, and returns the verdict in words.
    pub fn take_answer(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) -> Option<StyledText> {
        let is_own = self.verdict.as_mut()?.take(ticket, answer);
        let review = self.review().filter(|_| is_own)?;
        puzzles::search_loss(&self.matchup, review, context);
        let first_cause = review.causes.first().map(|cause| coach::cause(&self.matchup.rules, cause));
        let detail = coach::better_move(&self.matchup, review, Hexes::AsSeen).or(first_cause);
        Some(styled::join([coach::verdict(review)].into_iter().chain(detail), " "))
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
        let cause = coach::main_cause(&self.matchup.rules, review);
        let reasons = if review.judgement == Judgement::Outmatched { [cause, better] } else { [better, cause] };
        [coach::verdict(review)].into_iter().chain(reasons.into_iter().flatten()).collect()
    }

    /// The result, and as much of the verdict as fits a line. A second finding is worth more than the result.
    pub fn verdict_line(&self, width: u16, ui: &UiState) -> StyledText {
        let result = self.headline().text(".");
        let findings = self.findings(ui);
        let with_and_without_result = |count: usize| {
            let shown = styled::join(findings[..count].iter().cloned(), " ");
            [result.clone().text(" ").and(shown.clone()), shown]
        };
        let wordings = (1..=findings.len()).rev().flat_map(with_and_without_result);
        styled::first_fit(width, wordings.chain([result.clone()]))
    }

    /// The result, and the word that links it to the opponent.
    fn result_words(&self) -> (StyledText, &'static str) {
        let (result, link) = match self.result.verdict {
            Verdict::Win => ("Won", "vs"),
            Verdict::Loss => ("Lost", "to"),
            Verdict::Draw => ("Draw", "vs"),
        };
        (styled::bold(drawing::verdict_colour(self.result.verdict), result), link)
    }

    fn headline(&self) -> StyledText {
        let (result, link) = self.result_words();
        result.bold(drawing::verdict_colour(self.result.verdict), format!(" {link} {}", self.opponent))
    }

    /// In one line.
    pub fn summary(&self) -> StyledText {
        self.headline().dim(format!(" in round {}: ", self.result.round)).and(self.life_and_gold())
    }

    fn life_and_gold(&self) -> StyledText {
        let life =
            if self.result.damage_taken > 0 { format!("-{} life ", self.result.damage_taken) } else { String::new() };
        styled::coloured(TextColour::Bad, life).coloured(TextColour::Gold, format!("+{}g", self.result.income))
    }

    /// What shows when a round opens.
    pub fn in_full(&self, width: u16, ui: &UiState) -> Panel {
        let ascii = ui.theme().ascii;

        let survivors = styled::coloured(TextColour::Friend, self.own.survivors)
            .dim("-")
            .coloured(TextColour::Foe, self.enemy.survivors);
        let title_lacks_opponent = self.headline().width() > width;
        let (_, link) = self.result_words();
        let mut lines = Vec::from_iter(title_lacks_opponent.then(|| styled::dim(format!("{link} {}", self.opponent))));
        lines.push(self.life_and_gold());
        lines.extend(self.findings(ui));
        lines.push(ui.key(Act::Review).dim(" reviews it"));
        lines.extend([
            styled::dim("Left standing ").and(survivors),
            styled::dim(format!("after {} s", seconds(self.ticks))),
        ]);
        if self.verdict.is_none() {
            lines.push(styled::dim("Most damage:"));
            lines
                .extend([&self.own, &self.enemy].into_iter().filter_map(|side| side.most_damage(&self.matchup, ascii)));
        }
        Panel::titled(self.short_headline(width), styled::wrap_all(&lines, width))
    }

    fn short_headline(&self, width: u16) -> StyledText {
        let (result, _) = self.result_words();
        styled::first_fit(width, [self.headline(), result])
    }

    /// What stays beside the board.
    pub fn panel(&self, width: u16) -> Panel {
        let mut lines = vec![self.short_headline(width), self.life_and_gold()];
        lines.extend(self.review().map(coach::brief_verdict));
        Panel::new("LAST FIGHT", lines)
    }
}
