//! Augments, twists and bosses in words, for every screen that names them.

use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::combat::{self, Shortfall, helped_by};
use crate::game::Lineup;
use crate::rules::augments::{Augment, Tier};
use crate::rules::effects::Count;
use crate::rules::schema::Boss;
use crate::rules::twists::{self, Twist};
use crate::rules::{GameMode, Rules, Slug};

pub const TWIST_COLOUR: TextColour = TextColour::Warning;

/// Whether the rules have any augment, twist or boss.
pub fn are_in(rules: &Rules) -> bool {
    !rules.augments.list.is_empty() || !rules.twists.list.is_empty() || !rules.wilds.bosses.is_empty()
}

pub fn tier_colour(tier: Tier) -> TextColour {
    match tier {
        Tier::Minor => TextColour::Good,
        Tier::Major => TextColour::Mana,
        Tier::Grand => TextColour::Gold,
    }
}

/// "◆◆ Major".
pub fn tier(tier: Tier) -> StyledText {
    styled::bold(tier_colour(tier), format!("{} {tier}", "◆".repeat(tier as usize + 1)))
}

pub fn name(augment: &Augment) -> StyledText {
    styled::bold(tier_colour(augment.tier), &augment.name)
}

/// "Elbow Room, Ambush".
pub fn names(rules: &Rules, keys: &[Slug]) -> StyledText {
    styled::join(rules.augments_of(keys).map(name), ", ")
}

/// "Elbow Room. An avatar with no ally beside it deals more damage."
pub fn described(augment: &Augment) -> StyledText {
    name(augment).text(format!(". {}", augment.description()))
}

/// Whether an augment has effects in fights, and none of them is for anybody on this board.
pub fn is_idle(rules: &Rules, key: Slug, board: &Lineup) -> bool {
    let has_effects = rules.augments.list.get(&key).is_some_and(|augment| !augment.effects.is_empty());
    has_effects && !board.is_empty() && helped_by(rules, key, board).is_empty()
}

/// "! Unity does nothing in fights now. It needs 1 main element, and you have 3." None unless it [`is_idle`].
pub fn idle_warning(rules: &Rules, key: Slug, board: &Lineup) -> Option<StyledText> {
    is_idle(rules, key, board).then(|| {
        let warning =
            idle_mark().and(names(rules, &[key])).coloured(TextColour::Warning, " does nothing in fights now.");
        let lack = combat::shortfall(rules, key, board).and_then(shortfall).map(styled::text);
        styled::join([warning].into_iter().chain(lack), " ")
    })
}

pub fn idle_mark() -> StyledText {
    styled::bold(TextColour::Warning, "! ")
}

/// "It needs 1 main element, and you have 3." None for a count that has no plain name.
pub fn shortfall(Shortfall { clause, counted }: Shortfall) -> Option<String> {
    let nearest = if counted < clause.least { clause.least } else { clause.most };
    let noun = match clause.count {
        Count::Avatars => "avatar",
        Count::Tanks => "tank",
        Count::Archers => "archer",
        Count::Healers => "healer",
        Count::ThreeStars => "three-star avatar",
        Count::Mains => "main element",
        Count::Traits => "trait",
        Count::Combinations => "combination",
        Count::LargestTrait => return Some(format!("It needs {nearest} of one element, and you have {counted}.")),
        _ => return None,
    };
    let needed = styled::count(nearest.max(0) as usize, noun);
    Some(format!("It needs {needed}, and you have {counted}."))
}

pub fn twist_name(twist: &Twist) -> StyledText {
    styled::bold(TWIST_COLOUR, &twist.name)
}

/// The twist's name, or what stands in its place. None if the rules have no twists.
pub fn twist_label(rules: &Rules) -> Option<&str> {
    match rules.twist() {
        Some((_, twist)) => Some(&twist.name),
        None if rules.twists.list.is_empty() => None,
        None if rules.twists.chosen.as_str() == twists::ANY => Some("any twist"),
        None => Some("no twist"),
    }
}

/// "Augments, Lava Rift". None for Classic, which goes without saying.
pub fn mode_label(rules: &Rules) -> Option<String> {
    match twist_label(rules) {
        Some(twist) => Some(format!("{}, {twist}", rules.mode)),
        None => (rules.mode != GameMode::Classic).then(|| rules.mode.to_string()),
    }
}

/// "5 gold and 2 XP".
pub fn reward(gold: i32, xp: i32) -> StyledText {
    let xp = if xp > 0 { format!(" and {xp} XP") } else { String::new() };
    styled::coloured(TextColour::Gold, format!("{gold} gold{xp}"))
}

pub fn boss_name(boss: &Boss) -> StyledText {
    styled::bold(TextColour::Foe, &boss.name)
}

/// "A win pays 5 gold."
fn boss_reward(boss: &Boss) -> StyledText {
    styled::dim("A win pays ").and(reward(boss.reward_gold, boss.reward_xp)).dim(".")
}

/// How to answer a boss, and what beating it pays.
pub fn boss_briefing(boss: &Boss) -> StyledText {
    styled::text(format!("{} ", boss.description())).and(boss_reward(boss))
}

/// "rounds 3, 8 and 13".
fn round_list(rounds: impl IntoIterator<Item = u32>) -> String {
    let mut rounds: Vec<u32> = rounds.into_iter().collect();
    rounds.sort_unstable();
    rounds.dedup();
    let words: Vec<String> = rounds.iter().map(u32::to_string).collect();
    match words.as_slice() {
        [] => "no round".into(),
        [only] => format!("round {only}"),
        [earlier @ .., last] => format!("rounds {} and {last}", earlier.join(", ")),
    }
}

pub fn offer_rounds(rules: &Rules) -> String {
    round_list(rules.augments.offers.iter().map(|offer| offer.round))
}

pub fn boss_rounds(rules: &Rules) -> String {
    round_list(rules.wilds.bosses.values().map(|boss| boss.round))
}
