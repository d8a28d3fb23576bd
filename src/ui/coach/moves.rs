//! Why a move helps, in words.

use crate::lab::coach::{Blows, DamageTaken, Evidence, Explanation, Idea, Matchup, OPENING_SECONDS};
use crate::ui::styled::{self, StyledText};

/// It takes two lines of the smallest screen at most.
pub fn explanation(matchup: &Matchup, explanation: Explanation) -> StyledText {
    match explanation {
        Explanation::Idea(found) => evidence(found),
        Explanation::Blows(Some(found)) => styled::text(blows(matchup, found)),
        Explanation::Blows(None) => styled::text("Early in the fight, it makes little difference to any one avatar."),
    }
}

fn blows(matchup: &Matchup, Blows { seconds, spared, harmed }: Blows) -> String {
    let clause = |whose: &str, DamageTaken { hex, before, after }: DamageTaken| {
        format!("{whose} {} takes {after} damage instead of {before}", matchup.seen(hex))
    };
    let clauses = [spared.map(|unit| clause("your", unit)), harmed.map(|unit| clause("their", unit))];
    let clauses: Vec<String> = clauses.into_iter().flatten().collect();
    format!("The blows fall differently. In the first {seconds} s, {}.", clauses.join(", and "))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Named, Rules};

    #[test]
    fn the_evidence_for_every_idea_fits_a_line_of_the_smallest_screen() {
        for &idea in Idea::ALL {
            let figure = if idea == Idea::Bait { 45 } else { 99_999 };
            let line = evidence(Evidence { idea, before: figure, after: figure });
            assert!(line.width() < 80, "{line}");
        }
    }

    #[test]
    fn the_longest_account_of_the_blows_fits_two_lines_of_the_smallest_screen() {
        let unit = Some(DamageTaken { hex: "d4".parse().unwrap(), before: 99_999, after: 99_999 });
        let found = Explanation::Blows(Some(Blows { seconds: 24, spared: unit, harmed: unit }));
        assert_eq!(explanation(&Matchup::empty(&Rules::shipped()), found).wrap(79).len(), 2);
    }
}
