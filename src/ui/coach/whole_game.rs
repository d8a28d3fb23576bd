//! The review of a whole game, in words.

use std::sync::Arc;

use super::{avatar, change, is_swap, judgement, odds_of_fight, suspect};
use crate::game::Game;
use crate::lab::coach::{Alternative, Decision, Deeds, GameReview, PlayedGame, RecurringCause, RoundReview, Suspect};
use crate::rules::Rules;
use crate::ui::context::opponent_name;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// What the player could have done in a round.
pub fn alternative(round: &RoundReview, decision: &Decision) -> StyledText {
    match decision.alternative {
        Alternative::Move(seen) => {
            let is_swap = is_swap(&round.matchup, round.matchup.seen_shift(seen));
            let (verb, link) = if is_swap { ("Swap ", "with") } else { ("Move ", "to") };
            styled::text(verb).bold(TextColour::Gold, format!("{} {link} {}", seen.from, seen.to))
        }
        Alternative::Field { avatar: spare, on } => styled::text(format!("Bench {on} for the {}", avatar(spare))),
        Alternative::Upgrade { on, element } => styled::text(format!("Upgrade {on} with {element}")),
        Alternative::Grow { avatar: newcomer, price, needs_level } => {
            let verb = if needs_level { "Level up, add" } else { "Add" };
            let price = if price > 0 { format!(" ({price} gold)") } else { String::new() };
            styled::text(format!("{verb} the {}{price}", avatar(newcomer)))
        }
        Alternative::Spend { price, .. } => styled::text(format!("Spend {price} gold and stand as a master would")),
    }
}

/// What a master did with the gold, if the decision is such a turn.
pub fn masters_deeds(decision: &Decision) -> Option<StyledText> {
    let Alternative::Spend { deeds, .. } = decision.alternative else { return None };
    Some(styled::text(describe_deeds(deeds)))
}

fn describe_deeds(deeds: Deeds) -> String {
    let counts = [
        (deeds.sales, "sale"),
        (deeds.rerolls, "reroll"),
        (deeds.purchases, "card"),
        (deeds.xp_purchases, "XP purchase"),
        (deeds.upgrades, "upgrade"),
        (deeds.attunements, "attunement"),
    ];
    let done = counts.into_iter().filter(|&(count, _)| count > 0);
    let named: Vec<String> = done.map(|(count, noun)| styled::count(count, noun)).collect();
    format!("Its turn: {}.", named.join(", "))
}

/// "Round 7", as the first column of a line.
fn round_label(round: &RoundReview) -> StyledText {
    styled::dim(format!("Round {}", round.result.round)).pad(10)
}

/// The columns of a decision's line before its odds.
pub const DECISION_WIDTH: u16 = 57;

/// "Round 7  Upgrade d4 with Ice  4% → 47%, 5 life".
pub fn decision(round: &RoundReview, decision: &Decision) -> StyledText {
    let what = round_label(round).and(alternative(round, decision));
    let life = format!(", {:.0} life", decision.life);
    what.text(" ").pad(DECISION_WIDTH).and(change(round.fight.chance, decision.chance)).dim(life)
}

/// "You lost 52 life in rounds 4, 5, 7: Their Wind beats your Earth."
pub fn recurring_cause(review: &GameReview) -> Option<StyledText> {
    Some(describe_recurring_cause(&review.rounds.first()?.matchup.rules, &review.recurring_cause()?))
}

fn describe_recurring_cause(rules: &Rules, cause: &RecurringCause) -> StyledText {
    const WIDTH: u16 = 78;
    let advantage = match cause.suspect {
        Suspect::MissingAvatars(_) => "They field more avatars".into(),
        Suspect::Stars(_) => "They have more stars".into(),
        other => suspect(rules, other),
    };
    let listed = format!("rounds {}", styled::join(cause.rounds.iter().map(styled::text), ", "));
    let counted = styled::count(cause.rounds.len(), "round");
    let wording = |rounds: String| styled::dim(format!("You lost {} life in {rounds}: ", cause.life)).text(&advantage);
    styled::first_fit(WIDTH, [listed, counted].map(|rounds| wording(rounds).text(".")))
}

/// How lucky the player was over a whole game.
pub fn luck(review: &GameReview) -> StyledText {
    let wins = review.wins();
    let expected = review.expected_wins();
    let surplus = wins as f64 - expected;
    let opinion = if surplus.abs() <= review.usual_luck().max(1.0) {
        styled::text("ordinary luck")
    } else if surplus > 0.0 {
        styled::bold(TextColour::Good, "you were lucky")
    } else {
        styled::bold(TextColour::Bad, "you were unlucky")
    };
    let fights = styled::count(review.rounds.len(), "fight");
    styled::text(format!("You won {wins} of {fights}, and the odds gave you {expected:.1}: ")).and(opinion).text(".")
}

/// The name of the opponent in each round.
pub fn opponents(game: &PlayedGame, review: &GameReview) -> Vec<String> {
    let start = Game::new(Arc::clone(&game.rules), game.seed);
    let name = |round: &RoundReview| {
        opponent_name(round.result.opponent, start.boss_of(round.result.round), |seat| game.names[seat].as_str())
    };
    review.rounds.iter().map(name).collect()
}

/// A round's result beside its odds.
pub fn round(round: &RoundReview, opponent: &str) -> StyledText {
    let chance = round.fight.chance;
    let fight = round_label(round).and(styled::text(opponent).fit(22).pad(23));
    let rounded_percent = (chance.share() * 100.0).round() as i64;
    let bar = styled::bar(TextColour::Key, rounded_percent, 100, 18);
    let damage = round.result.damage_taken;
    let price = if damage > 0 { format!("-{damage} life") } else { String::new() };
    fight
        .and(bar)
        .text(format!("{:>5}  ", odds_of_fight(&round.fight)))
        .and(judgement(round.fight.judgement).pad(11))
        .dim(price)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recurring_cause_lists_its_rounds_if_they_fit_a_line() {
        let words = |rounds: Vec<u32>| {
            let cause = RecurringCause { suspect: Suspect::Stars(2), rounds, life: 52 };
            describe_recurring_cause(&Rules::shipped(), &cause).to_string()
        };
        assert_eq!(words(vec![4, 5, 7]), "You lost 52 life in rounds 4, 5, 7: They have more stars.");
        assert_eq!(words((10..20).collect()), "You lost 52 life in 10 rounds: They have more stars.");
    }

    #[test]
    fn a_masters_turn_names_only_what_it_did() {
        let deeds = Deeds { sales: 0, rerolls: 1, purchases: 4, xp_purchases: 0, upgrades: 1, attunements: 0 };
        assert_eq!(describe_deeds(deeds), "Its turn: 1 reroll, 4 cards, 1 upgrade.");
    }
}
