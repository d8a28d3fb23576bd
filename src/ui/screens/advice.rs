//! A practice game's dialog of what a master would do now, and why.

use std::fmt::Display;

use ratatui::layout::Position;

use super::{Flow, Screen};
use crate::game::Lineup;
use crate::lab::coach::{Advice, AdvisedMove, Reason};
use crate::lab::jobs::{Answer, Job};
use crate::rules::{Named, Role};
use crate::table::{SeatAction, Table};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::jobs::{Claim, Ticket};
use crate::ui::keymap::Act;
use crate::ui::request::Request;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::button;
use crate::ui::widgets::menu;
use crate::ui::{augments, coach};

/// What fits the smallest screen beside the closing lines.
const MOST_STEPS: usize = 10;
const REASON_COLUMN: u16 = 42;

#[derive(Default)]
pub struct AdviceDialog {
    claim: Option<Claim>,
    advice: Option<Advice>,
}

fn with_reason(step: StyledText, reason: impl Display) -> StyledText {
    step.text(" ").column(REASON_COLUMN).dim(reason)
}

fn step_line(step: AdvisedMove, table: TableView<'_>) -> StyledText {
    let rules = table.rules();
    let line = |step: String, reason: &str| with_reason(styled::text(step), reason);
    match step {
        AdvisedMove::Choose(key) => {
            with_reason(styled::text("Take ").and(augments::names(rules, &[key])), "It rates best here")
        }
        AdvisedMove::Redraw => line("Redraw the augments".into(), "Others would suit you better"),
        AdvisedMove::Buy { avatar, count, reason } => {
            let reason = match reason {
                Reason::Squad => "It fills a place in the squad".into(),
                Reason::Feeds(place) => format!("For the next star of {place}"),
                Reason::Later => "Kept for a later place or star".into(),
            };
            line(format!("Buy {}", styled::count(count, &coach::avatar(avatar))), &reason)
        }
        AdvisedMove::Sell(avatar) => line(format!("Sell the {}", coach::avatar(avatar)), "Its plan has no use for it"),
        AdvisedMove::Upgrade { avatar, element } => {
            line(format!("Add {element} to the {}", coach::avatar(avatar)), &format!("A star, and the {element} trait"))
        }
        AdvisedMove::Attune { avatar, element } => line(
            format!("Attune the {} to {element}", coach::avatar(avatar)),
            &format!("{element} beats {}", rules.elements[element].beats),
        ),
        AdvisedMove::BuyXp { price, level } => {
            let reason =
                level.map_or("Towards the next level".into(), |level| format!("Level {level}: a larger squad"));
            line(format!("Buy XP for {price} gold"), &reason)
        }
        AdvisedMove::Freeze => line("Freeze the shop".into(), "It wants cards it cannot pay for"),
    }
}

/// "tanks on c4 d4; archers on a1".
fn formation(board: &Lineup) -> String {
    let of_role = |&role: &Role| {
        let members = board.iter().filter(|(_, fighter)| fighter.avatar().is_some_and(|avatar| avatar.role == role));
        let hexes: Vec<String> = members.map(|(hex, _)| hex.to_string()).collect();
        (!hexes.is_empty()).then(|| format!("{}s on {}", role.name(), hexes.join(" ")))
    };
    Role::ALL.iter().filter_map(of_role).collect::<Vec<_>>().join("; ")
}

fn lines(advice: &Advice, table: TableView<'_>) -> Vec<StyledText> {
    let mut lines: Vec<StyledText> = advice.steps.iter().take(MOST_STEPS).map(|&step| step_line(step, table)).collect();
    if advice.steps.len() > MOST_STEPS {
        lines.push(styled::dim(format!("And {} more.", styled::count(advice.steps.len() - MOST_STEPS, "step"))));
    }
    if advice.would_reroll {
        lines.push(with_reason(styled::text("Then reroll, and ask again"), "It wants more than this shop has"));
    } else if advice.gold_left > 0 && advice.steps.last() != Some(&AdvisedMove::Redraw) {
        let reason = match advice.interest {
            0 => "Nothing else here is worth it".into(),
            interest => format!("It earns {interest} more each round"),
        };
        lines.push(with_reason(styled::text(format!("Keep {} gold", advice.gold_left)), reason));
    }
    lines.push(StyledText::default());
    if advice.board == table.me().lineup() {
        lines.push(styled::text("It would leave the board as it is."));
    } else {
        lines.push(styled::text(format!("It would stand {}.", formation(&advice.board))));
    }
    let [before, after] = advice.chances;
    let opponent = table.opponent_name(table.me().opponent, table.view().round());
    lines.push(styled::text(format!("Your chance against {opponent}: ")).and(coach::change(before, after)));
    if after.wins < before.wins {
        lines.push(styled::dim("It plans for later rounds too, and for an opponent who may still move."));
    }
    styled::wrap_all(&lines, menu::WIDE)
}

impl Screen for AdviceDialog {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        let known = self.advice.as_ref().zip(table);
        let lines = known.map_or_else(|| vec![styled::dim("It is thinking.")], |(advice, table)| lines(advice, table));
        let buttons = [button(&[Act::Confirm], "do it").enabled(known.is_some()), button(&[Act::Back], "close")];
        let title = styled::bold(TextColour::Text, "What a master would do");
        let area = menu::dialog(canvas, ui, title, (menu::WIDE, lines.len() as u16), &buttons);
        canvas.lines(area, &lines);
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        match (act, &self.advice) {
            (Act::Confirm, Some(advice)) => {
                for command in &advice.commands {
                    context.ask(Request::Act(SeatAction::Play(command.clone())));
                }
                Flow::Close
            }
            (Act::Back, _) => Flow::Close,
            _ => Flow::Stay,
        }
    }

    fn point(&mut self, mouse: Mouse, _: Position, _: Option<Target>, _: &mut Context<'_>) -> Flow {
        Flow::close_if(mouse == Mouse::RightPress)
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        if let Some(table) = context.table.filter(|table| self.claim.is_none() && !table.waits_for_bots()) {
            self.claim = Some(Claim::start(Job::Advice(Box::new(Table::clone(&table)), table.seat), context));
        }
    }

    fn answer(&mut self, ticket: &Ticket, answer: &Answer, _: &mut Context<'_>) {
        if let Answer::Advice(advice) = answer
            && self.claim.as_ref().is_some_and(|claim| claim.is_for(ticket))
        {
            self.advice = Some(Advice::clone(advice));
        }
    }
}
