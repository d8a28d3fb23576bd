//! What the codex says of augments, twists, bosses, rare cards and attuning. Rules without them get none of it.

use super::{Page, body, entry, heading};
use crate::game::{Seat, SeatView};
use crate::rules::augments::{Augment, OFFERED, Tier};
use crate::rules::schema::Boss;
use crate::rules::{Creature, Fighter, Named, Rules, Slug};
use crate::ui::augments;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

const NAME_WIDTH: u16 = 23;

pub fn pages(rules: &Rules, view: Option<&SeatView<'_>>) -> Vec<Page> {
    let mut pages = Vec::new();
    if !rules.augments.list.is_empty() {
        pages.push(Page::new("Augments", augments_page(rules, view.map_or(&[], |view| &view.me().augments))));
    }
    if !rules.twists.list.is_empty() {
        pages.push(Page::new("Twists", twists_page(rules)));
    }
    if !rules.wilds.bosses.is_empty() {
        pages.push(Page::new("Bosses", bosses_page(rules)));
    }
    pages
}

/// A name in the first column, marked if it is in force.
fn named(name: StyledText, is_in_force: bool) -> StyledText {
    styled::coloured(TextColour::Good, if is_in_force { "» " } else { "  " }).and(name).text(" ").column(NAME_WIDTH)
}

fn augments_page(rules: &Rules, own: &[Slug]) -> Vec<StyledText> {
    let mut lines = vec![styled::dim(format!(
        "In {} you choose one of {OFFERED}, all of one tier. You have {} in a game. Everybody's augments are public.",
        augments::offer_rounds(rules),
        styled::count(rules.augments.redraws as usize, "redraw"),
    ))];
    for &tier in Tier::ALL.iter().filter(|&&tier| rules.augments.list.values().any(|augment| augment.tier == tier)) {
        lines.extend([StyledText::default(), augments::tier(tier)]);
        for (key, augment) in rules.augments.list.iter().filter(|(_, augment)| augment.tier == tier) {
            let line = named(augments::name(augment), own.contains(key)).text(augment.description());
            lines.push(line.dim(prerequisites(rules, *key, augment)));
        }
    }
    lines
}

/// Each sentence starts with a space.
fn prerequisites(rules: &Rules, key: Slug, augment: &Augment) -> String {
    let requires = &augment.requires;
    let excludes = |&(other_key, other): &(&Slug, &Augment)| {
        requires.none_of.contains(other_key) || other.requires.none_of.contains(&key)
    };
    let excluded: Vec<Slug> = rules.augments.list.iter().filter(excludes).map(|(&other, _)| other).collect();
    let is_withdrawn = rules.augments.offers.iter().any(|offer| offer.round > requires.last_round);
    let sentences = [
        (requires.level > 0, format!(" Needs level {}.", requires.level)),
        (requires.trait_tier > 0, format!(" Needs a trait at tier {}.", requires.trait_tier)),
        (!requires.one_of.is_empty(), format!(" Needs one of: {}.", augments::names(rules, &requires.one_of))),
        (!excluded.is_empty(), format!(" Not with {}.", augments::names(rules, &excluded))),
        (is_withdrawn, format!(" Not offered after round {}.", requires.last_round)),
    ];
    sentences.into_iter().filter_map(|(applies, sentence)| applies.then_some(sentence)).collect()
}

fn twists_page(rules: &Rules) -> Vec<StyledText> {
    let intro = "One rule for everybody, for the whole game. The seed picks it, unless you choose one, or none.";
    let mut lines = vec![styled::dim(intro), StyledText::default()];
    for (&key, twist) in &rules.twists.list {
        lines.push(named(augments::twist_name(twist), rules.twist_key() == Some(key)).text(twist.description()));
    }
    lines
}

fn bosses_page(rules: &Rules) -> Vec<StyledText> {
    let mut lines = vec![styled::dim(format!(
        "In {} everybody fights a boss. Of those that share a round, the seed picks one. A loss costs life as usual.",
        augments::boss_rounds(rules)
    ))];
    for boss in rules.wilds.bosses.values() {
        lines.push(StyledText::default());
        lines.push(augments::boss_name(boss).dim(format!(", round {}", boss.round)));
        lines.push(augments::boss_briefing(boss));
        for &creature in rules.wilds.creatures.keys().filter(|&&creature| count_in(boss, creature) > 0) {
            let name = format!("{} x{}", creature.title(), count_in(boss, creature));
            lines.extend(body(rules, name, Fighter::Wild(creature)));
        }
    }
    lines
}

fn count_in(boss: &Boss, creature: Creature) -> usize {
    boss.creatures.iter().filter(|placed| placed.creature == creature).count()
}

/// Whether a creature is on the page of bosses.
pub fn is_in_a_boss(rules: &Rules, creature: Creature) -> bool {
    rules.wilds.bosses.values().any(|boss| count_in(boss, creature) > 0)
}

/// Attuning and rare cards, with a seat's own numbers.
pub fn shop_lines(rules: &Rules, seat: &Seat) -> Vec<StyledText> {
    let mut lines = Vec::new();
    let per_round = seat.attunements_per_round(rules);
    if per_round > 0 {
        let price = match seat.attune_price(rules) {
            0 => "It is free".into(),
            gold => format!(
                "It costs {gold} gold, and {} more each time for the rest of the game",
                rules.attuning.price_step
            ),
        };
        let times = if per_round == 1 { "once".into() } else { format!("{per_round} times") };
        lines.push(StyledText::default());
        lines.push(
            entry("Attuning")
                .text(format!("Makes another of an avatar's elements its main one, {times} a round. {price}.")),
        );
    }
    if !rules.shop.rare_cards.is_empty() {
        lines.extend([StyledText::default(), heading("Rare cards, whose avatars come with their stars")]);
    }
    for kind in rules.shop.rare_cards.values() {
        let price = seat.rare_price(kind.price);
        let own_price = if price == kind.price { String::new() } else { format!(" You pay {price}.") };
        let share = format!(" In {}% of shops from round {}.", seat.rare_share(kind.share).min(100), kind.first_round);
        let name = styled::bold(TextColour::Gold, &kind.name).text(" ").column(14);
        lines.push(name.text(kind.description()).coloured(TextColour::Gold, own_price).dim(share));
    }
    lines
}
