//! What the coach has found, in words.

mod moves;
mod whole_game;

pub use moves::{evidence, explanation};
pub use whole_game::{DECISION_WIDTH, alternative, decision, luck, masters_deeds, opponents, recurring_cause, round};

use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::lab::coach::{CONTENDER, Cause, Chance, FightReview, Judgement, Luck, Matchup, Rolls, Shift, Suspect};
use crate::rules::{Avatar, Fighter, Named, Rules};

pub fn percent(chance: Chance) -> String {
    format!("{:.0}%", chance.share() * 100.0)
}

/// "14% → 47%".
pub fn change(before: Chance, after: Chance) -> StyledText {
    let colour = if after.wins >= before.wins { TextColour::Good } else { TextColour::Bad };
    styled::bold(TextColour::Text, percent(before)).dim(" → ").bold(colour, percent(after))
}

/// "Win 47%", with a blank in place of a chance that is not known yet.
pub fn win_chance(chance: Option<Chance>) -> StyledText {
    styled::dim("Win ").bold(TextColour::Gold, format!("{:<4}", chance.map(percent).unwrap_or_default()))
}

pub fn judgement(judgement: Judgement) -> StyledText {
    let colour = match judgement {
        Judgement::Won => TextColour::Good,
        Judgement::Unlucky | Judgement::Close => TextColour::Warning,
        Judgement::Misplaced | Judgement::Outmatched => TextColour::Bad,
    };
    styled::bold(colour, judgement)
}

/// A fight's odds. They are never rounded to a certainty that its own result belies.
fn odds_of_fight(review: &FightReview) -> String {
    match (percent(review.chance).as_str(), review.judgement == Judgement::Won) {
        ("100%", false) => ">99%".into(),
        ("0%", true) => "<1%".into(),
        (rounded, _) => rounded.into(),
    }
}

/// "Unlucky, 78%".
pub fn brief_verdict(review: &FightReview) -> StyledText {
    judgement(review.judgement).dim(format!(", {}", odds_of_fight(review)))
}

/// "Unlucky: this line-up wins 78%."
pub fn verdict(review: &FightReview) -> StyledText {
    judgement(review.judgement).text(": this line-up wins ").bold(TextColour::Text, odds_of_fight(review)).text(".")
}

/// "d2 to g3", or "d2 swapped with d4". `shift` is in the fight's hexes, and `seen` is as the reader has them.
pub fn shift(matchup: &Matchup, shift: Shift, seen: Shift) -> StyledText {
    let verb = if is_swap(matchup, shift) { "swapped with" } else { "to" };
    styled::bold(TextColour::Gold, format!("{} {verb} {}", seen.from, seen.to))
}

fn is_swap(matchup: &Matchup, shift: Shift) -> bool {
    matchup.own_units().any(|unit| unit.hex == shift.to)
}

/// How hexes are named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hexes {
    /// With the player's own side at the bottom.
    AsSeen,
    AsInTheCode,
}

/// "With d2 to g3 it wins 47%."
pub fn better_move(matchup: &Matchup, review: &FightReview, hexes: Hexes) -> Option<StyledText> {
    let better = review.better_move?;
    let named = if hexes == Hexes::AsSeen { matchup.seen_shift(better.shift) } else { better.shift };
    let words = styled::text("With ").and(shift(matchup, better.shift, named));
    Some(words.text(" it wins ").bold(TextColour::Good, percent(better.chance)).text("."))
}

fn suspect(rules: &Rules, suspect: Suspect) -> String {
    match suspect {
        Suspect::ElementCounter(element) => format!("Their {element} beats your {}", rules.elements[element].beats),
        Suspect::RoleCounter(role) => format!("Their {}s beat your {}s", role.name(), rules.roles[role].beats.name()),
        Suspect::Trait(element) => format!("They lead in the {element} trait"),
        Suspect::Combination(combination) => format!("They have {combination}"),
        Suspect::Augment(key) => {
            format!(
                "They have the augment {}",
                rules.augments.list.get(&key).map_or(key.as_str(), |augment| &augment.name)
            )
        }
        Suspect::MissingAvatars(count) => format!("They field {}", styled::count(count, "more avatar")),
        Suspect::Stars(count) => format!("Their upgrades put them {} ahead", styled::count(count, "star")),
    }
}

/// "Their Water beats your Fire", or two such sentences.
pub fn advantages(rules: &Rules, cause: &Cause) -> String {
    let first = suspect(rules, cause.suspect);
    match cause.together_with {
        Some(second) => format!("{first}. {}", suspect(rules, second)),
        None => first,
    }
}

/// What the coach changed, to take an advantage away.
fn experiment(cause: &Cause) -> &'static str {
    match cause.suspect {
        _ if cause.together_with.is_some() => "With both evened out",
        Suspect::ElementCounter(_) | Suspect::RoleCounter(_) => "Without that counter",
        Suspect::Trait(_) | Suspect::Stars(_) => "Without that lead",
        Suspect::Combination(_) | Suspect::Augment(_) => "If they lack it",
        Suspect::MissingAvatars(_) => "With as many as theirs",
    }
}

/// "Their Water beats your Fire. Without that counter you win 45%."
pub fn cause(rules: &Rules, cause: &Cause) -> StyledText {
    let verb = if cause.chance_without.share() < CONTENDER { "still win only" } else { "win" };
    let without = styled::dim(format!(" {} you {verb} ", experiment(cause)));
    let chance = styled::bold(TextColour::Text, percent(cause.chance_without));
    styled::text(format!("{}.", advantages(rules, cause))).and(without).and(chance).dim(".")
}

/// The weightiest cause. An outmatched squad is also told if there is none.
pub fn main_cause(rules: &Rules, review: &FightReview) -> Option<StyledText> {
    let none_alone = styled::dim("No single cause explains it. It would take several changes.");
    let weightiest = review.causes.first().map(|first| cause(rules, first));
    weightiest.or((review.judgement == Judgement::Outmatched).then_some(none_alone))
}

/// The verdict, the move and every cause.
pub fn in_full(matchup: &Matchup, review: &FightReview, hexes: Hexes) -> Vec<StyledText> {
    let ranked =
        |(rank, found): (u8, &Cause)| styled::bold(TextColour::Bad, rank).column(2).and(cause(&matchup.rules, found));
    let mut lines = vec![verdict(review)];
    lines.extend(better_move(matchup, review, hexes));
    match review.causes.len() {
        0 | 1 => lines.extend(main_cause(&matchup.rules, review)),
        _ => lines.extend((1_u8..).zip(&review.causes).map(ranked)),
    }
    let explains_little = |first: &Cause| first.chance_without.share() < CONTENDER;
    if review.causes.first().is_some_and(explains_little) {
        lines.push(styled::dim("No single cause explains the rest. It would take several changes."));
    }
    lines
}

/// Each side's rolls in a fight, beside the average.
pub fn dice(luck: &Luck) -> Vec<StyledText> {
    let side = |whose: &str, rolls: &Rolls| {
        let attacks = styled::count(rolls.attacks, "attack");
        let hits = styled::count(rolls.hits, "hit");
        let crits = styled::count(rolls.crits, "crit");
        let average = format!(" The average is {:.0} and {:.0}.", rolls.expected_hits, rolls.expected_crits);
        styled::text(format!("{whose} {attacks} had {hits} and {crits}.")).dim(average)
    };
    vec![
        styled::bold(TextColour::Dim, "THE DICE"),
        side("Your", &luck.own),
        side("Their", &luck.enemy),
        styled::dim("Timing counts too: an early crit can fell an avatar before it casts."),
    ]
}

/// "two-star Fire archer".
pub fn avatar(avatar: Avatar) -> String {
    let stars = ["", "two-star ", "three-star "][avatar.stars() - 1];
    format!("{stars}{}", Fighter::from(avatar).short_name())
}

/// A progress bar for work that the player waits for.
pub fn progress(label: &str, percent: usize) -> StyledText {
    let bar = styled::bar(TextColour::Key, percent as i64, 100, 30);
    styled::text(format!("{label} ")).and(bar).text(format!(" {percent}%"))
}

#[cfg(test)]
mod tests {
    use super::{Cause, Chance, FightReview, Judgement, Rules, Suspect, cause, verdict};
    use crate::rules::Element;

    #[test]
    fn a_cause_says_what_was_changed_to_measure_it() {
        let words = |suspect: Suspect, together_with: Option<Suspect>| {
            let chance_without = Chance { wins: 45, runs: 100 };
            cause(&Rules::shipped(), &Cause { suspect, together_with, chance_without }).to_string()
        };
        let counter = Suspect::ElementCounter(Element::Water);
        let lead = Suspect::Trait(Element::Fire);
        assert_eq!(words(counter, None), "Their Water beats your Fire. Without that counter you win 45%.");
        assert_eq!(words(lead, None), "They lead in the Fire trait. Without that lead you win 45%.");
        assert!(words(Suspect::MissingAvatars(2), None).ends_with("avatars. With as many as theirs you win 45%."));
        let slight = Cause { suspect: counter, together_with: None, chance_without: Chance { wins: 6, runs: 100 } };
        assert!(cause(&Rules::shipped(), &slight).to_string().ends_with("you still win only 6%."));
        assert!(words(counter, Some(lead)).ends_with("trait. With both evened out you win 45%."));
    }

    #[test]
    fn a_lost_fight_is_never_called_a_certain_win() {
        let chance = Chance { wins: 300, runs: 300 };
        let review = FightReview { judgement: Judgement::Unlucky, chance, better_move: None, causes: Vec::new() };
        assert_eq!(verdict(&review).to_string(), "Unlucky: this line-up wins >99%.");
    }
}
