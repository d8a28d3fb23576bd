//! What the coach has found, in words.

use std::sync::Arc;

use super::context::opponent_name;
use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::game::Game;
use crate::lab::coach::{
    Alternative, CONTENDER, Cause, Chance, Decision, Deeds, Evidence, FightReview, GameReview, Idea, Judgement, Luck,
    Matchup, OPENING_SECONDS, PlayedGame, Rolls, RoundReview, Shift, Suspect,
};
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

/// What some moves have changed, which is why they win.
pub fn evidence(evidence: Evidence) -> StyledText {
    let Evidence { idea, before, after } = evidence;
    let in_the_opening = |change: String| format!("In the first {OPENING_SECONDS} s, {change}.");
    styled::text(match idea {
        Idea::Shield => in_the_opening(format!("your archers take {after} damage instead of {before}")),
        Idea::Counter => in_the_opening(format!("counters deal your squad {after} damage instead of {before}")),
        Idea::Healer => in_the_opening(format!("your squad is healed for {after} instead of {before}")),
        Idea::Splash => in_the_opening(format!("splashes and burns cost you {after} life instead of {before}")),
        Idea::Bait => {
            format!("The bait draws some away. Your first avatar falls after {after} s instead of {before}.")
        }
        Idea::Flank => in_the_opening(format!("their back line takes {after} damage instead of {before}")),
    })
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
        Suspect::Trait(_) => "With theirs at your tier",
        Suspect::Stars(_) => "Without that lead",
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

/// The verdict, the move and every cause.
pub fn in_full(matchup: &Matchup, review: &FightReview, hexes: Hexes) -> Vec<StyledText> {
    let mut lines = vec![verdict(review)];
    lines.extend(better_move(matchup, review, hexes));
    for (rank, found) in (1_u8..).zip(&review.causes) {
        lines.push(styled::bold(TextColour::Bad, rank).column(2).and(cause(&matchup.rules, found)));
    }
    if review.causes.is_empty() && review.judgement == Judgement::Outmatched {
        lines.push(styled::dim("No one cause explains it. It would take several changes."));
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

/// How lucky the player was over a whole game.
pub fn luck(review: &GameReview) -> StyledText {
    let wins = review.wins();
    let expected = review.expected_wins();
    let surplus = wins as f64 - expected;
    let opinion = if surplus.abs() <= review.usual_luck().max(1.0) {
        styled::text("ordinary luck")
    } else if surplus > 0.0 {
        styled::bold(TextColour::Good, "good luck")
    } else {
        styled::bold(TextColour::Bad, "bad luck")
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

/// A progress bar for work that the player waits for.
pub fn progress(label: &str, percent: usize) -> StyledText {
    let bar = styled::bar(TextColour::Key, percent as i64, 100, 30);
    styled::text(format!("{label} ")).and(bar).text(format!(" {percent}%"))
}

#[cfg(test)]
mod tests {
    use super::{Cause, Chance, Deeds, Evidence, FightReview, Idea, Judgement, Rules, Suspect};
    use super::{cause, describe_deeds, evidence, verdict};
    use crate::rules::{Element, Named};

    #[test]
    fn a_cause_says_what_was_changed_to_measure_it() {
        let words = |suspect: Suspect, together_with: Option<Suspect>| {
            let chance_without = Chance { wins: 45, runs: 100 };
            cause(&Rules::shipped(), &Cause { suspect, together_with, chance_without }).to_string()
        };
        let counter = Suspect::ElementCounter(Element::Water);
        let lead = Suspect::Trait(Element::Fire);
        assert_eq!(words(counter, None), "Their Water beats your Fire. Without that counter you win 45%.");
        assert_eq!(words(lead, None), "They lead in the Fire trait. With theirs at your tier you win 45%.");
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

    #[test]
    fn a_masters_turn_names_only_what_it_did() {
        let deeds = Deeds { sales: 0, rerolls: 1, purchases: 4, xp_purchases: 0, upgrades: 1, attunements: 0 };
        assert_eq!(describe_deeds(deeds), "Its turn: 1 reroll, 4 cards, 1 upgrade.");
    }

    #[test]
    fn the_evidence_for_every_idea_fits_a_line_of_the_smallest_screen() {
        for &idea in Idea::ALL {
            let figure = if idea == Idea::Bait { 45 } else { 99_999 };
            let line = evidence(Evidence { idea, before: figure, after: figure });
            assert!(line.width() < 80, "{line}");
        }
    }
}
