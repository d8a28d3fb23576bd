//! The checks of offers, augments and twists, and of the fight effects that they are made of.

use crate::rules::augments::Perk;
use crate::rules::effects::{Count, FightEffect};
use crate::rules::{Named, Problems, RuleSet, twists};

pub(super) fn check_offers(set: &RuleSet, problems: &mut Problems) {
    if !set.augments.offers.is_sorted_by(|earlier, later| earlier.round < later.round) {
        problems.add("augments.offers", "each offer must come in a later round than the one before");
    }
    for (index, offer) in set.augments.offers.iter().enumerate() {
        if offer.tiers.values().all(|&weight| weight == 0) {
            problems.add(format!("augments.offers[{index}].tiers"), "some tier needs a weight above 0");
        }
    }
}

pub(super) fn check_augments(set: &RuleSet, problems: &mut Problems) {
    for (key, augment) in &set.augments.list {
        let path = format!("augments.list.{key}");
        check_effects(&augment.effects, &path, problems);
        if augment.effects.is_empty() && augment.perks.is_empty() && !problems.has_any_within(&path) {
            problems.add(&path, "it does nothing; give it perks or effects");
        }
        if augment.perks.get(&Perk::Places).is_some_and(|&places| places < 0) {
            problems.add(format!("{path}.perks.places"), "a squad cannot lose places that avatars may stand on");
        }
        for (list, others) in [("one_of", &augment.requires.one_of), ("none_of", &augment.requires.none_of)] {
            for unknown in others.iter().filter_map(|other| set.find_augment(other.as_str()).err()) {
                problems.add(format!("{path}.requires.{list}"), unknown);
            }
        }
    }
}

pub(super) fn check_twists(set: &RuleSet, problems: &mut Problems) {
    let chosen = set.twists.chosen.as_str();
    if chosen != twists::ANY
        && let Err(unknown) = set.find_twist(chosen)
    {
        problems.add("twists.chosen", unknown);
    }
    for (key, twist) in &set.twists.list {
        let path = format!("twists.list.{key}");
        if [twists::ANY, twists::NONE].contains(&key.as_str()) {
            problems.add(&path, "this word has a meaning of its own; choose another");
        }
        check_effects(&twist.effects, &path, problems);
        if !twist.rules.is_empty()
            && let Err(found) = set.patched_by(twist)
        {
            for problem in found.0 {
                problems.add(format!("{path}.rules.{}", problem.path), problem.message);
            }
        }
    }
}

pub(super) fn check_effects(effects: &[FightEffect], owner: &str, problems: &mut Problems) {
    for (index, effect) in effects.iter().enumerate() {
        let path = format!("{owner}.effects[{index}]");
        // A faulty value has been replaced by now, and what follows from the replacement would mislead.
        if problems.has_any_within(&path) {
            continue;
        }
        let kind = effect.kind.name();
        if let Some(live) = effect.counts().find(|count| count.is_live() && effect.kind.is_fixed()) {
            let live = live.name();
            problems.add(&path, format!("\"{kind}\" acts as the fight begins, so it cannot depend on \"{live}\""));
        } else if let Some(count) = effect.counts().find(|count| count.is_about_other_unit())
            && !effect.kind.has_other_unit()
        {
            let count = count.name();
            problems.add(&path, format!("\"{kind}\" involves no other unit, so it cannot depend on \"{count}\""));
        }
        if effect.counts().any(Count::needs_hexes) == effect.hexes.is_empty() {
            problems.add(&path, "\"hexes\" goes with \"on_hexes\" or \"starts_on_hexes\", and each needs the other");
        }
        if effect.kind.has_amount() && effect.amount == 0 {
            problems.add(format!("{path}.amount"), format!("\"{kind}\" needs an amount"));
        }
        for (count, _) in effect.when.iter().filter(|(_, [least, most])| least > most) {
            problems.add(format!("{path}.when.{}", count.name()), "the least comes first, and then the most");
        }
    }
}
