//! The checks of a rule set that lie between its values, and so cannot be declared beside one key.

mod augments;

use augments::{check_augments, check_effects, check_offers, check_twists};

use super::schema::{PlacedCreature, STRONGEST_SLOW};
use super::{Element, LARGEST_SQUAD, MOST_PASSIVE_EFFECTS, Named, Problems, Role, RuleSet, find};

pub(super) fn check_relations(set: &RuleSet, problems: &mut Problems) {
    check_playable(set, problems);
    check_augments(set, problems);
    // A twist's patch would only repeat the problems of what it lies over.
    if problems.0.is_empty() {
        check_twists(set, problems);
    }
}

/// The checks of all that a twist can change.
pub(super) fn check_playable(set: &RuleSet, problems: &mut Problems) {
    check_ring("elements", |element: Element| set.elements[element].beats, problems);
    check_ring("roles", |role: Role| set.roles[role].beats, problems);
    check_numbers(set, problems);
    check_bodies(set, problems);
    check_combinations(set, problems);
    check_wilds(set, problems);
    check_offers(set, problems);
    check_bots(set, problems);
}

/// Following `beats` from the first value must visit every other, and then come back.
fn check_ring<T: Named>(section: &str, beats: impl Fn(T) -> T, problems: &mut Problems) {
    let first = T::ALL[0];
    let mut visited = vec![first];
    let mut last = first;
    while !visited.contains(&beats(last)) {
        last = beats(last);
        visited.push(last);
    }
    if beats(last) != first || visited.len() < T::ALL.len() {
        visited.push(beats(last));
        let chain = visited.iter().map(|link| link.name()).collect::<Vec<_>>().join(" > ");
        let message = format!("the counter ring is broken: {chain}; it must pass through every {} once", T::NOUN);
        problems.add(format!("{section}.{}.beats", last.name()), message);
    }
}

fn check_numbers(set: &RuleSet, problems: &mut Problems) {
    if set.max_level() > LARGEST_SQUAD {
        problems.add("levels.xp_to_next", format!("these levels lead past {LARGEST_SQUAD}, the largest squad"));
    }
    if set.combat.overtime_ms > set.combat.limit_ms {
        problems.add("combat.overtime_ms", "overtime starts after limit_ms");
    }
    if !set.combat.trait_tiers.is_sorted_by(|lower, higher| lower < higher) {
        problems.add("combat.trait_tiers", "each tier must need more avatars");
    }
    if !set.upgrades.star_scale.is_sorted() {
        problems.add("upgrades.star_scale", "a star must not weaken an avatar");
    }
    if set.elements[Element::Ice].team_trait.amounts.iter().any(|&slow| slow > STRONGEST_SLOW) {
        problems.add("elements.ice.trait.amounts", format!("a slow can be at most {STRONGEST_SLOW}"));
    }
}

fn check_bodies(set: &RuleSet, problems: &mut Problems) {
    let effects: usize = set.bodies().flat_map(|body| &body.passives).map(|passive| passive.effects.len()).sum();
    if effects > MOST_PASSIVE_EFFECTS {
        problems.add("roles", format!("passives have {effects} effects in all; {MOST_PASSIVE_EFFECTS} is the most"));
    }
    let roles = set.roles.iter().map(|(role, rules)| (format!("roles.{}.body", role.name()), &rules.body));
    let creatures = set.wilds.creatures.iter().map(|(name, body)| (format!("wilds.creatures.{name}"), body));
    for (path, body) in roles.chain(creatures) {
        if body.long_range != 0 && body.long_range <= body.range {
            problems.add(format!("{path}.long_range"), "must be 0, for none, or more than range");
        }
        for (index, power) in body.powers.iter().enumerate() {
            check_effects(&power.effects, &format!("{path}.powers[{index}]"), problems);
        }
    }
}

fn check_combinations(set: &RuleSet, problems: &mut Problems) {
    for (combination, rules) in &set.combinations {
        if rules.elements[0] == rules.elements[1] {
            problems.add(format!("combinations.{}.elements", combination.name()), "needs two different elements");
        }
    }
}

fn check_wilds(set: &RuleSet, problems: &mut Problems) {
    for creature in set.wilds.creatures.keys().filter(|creature| Role::parse(creature.as_str()).is_ok()) {
        problems.add(format!("wilds.creatures.{creature}"), "a role has this name");
    }
    for (round, creatures) in set.wilds.rounds.iter().enumerate() {
        check_creatures(set, creatures, &format!("wilds.rounds[{round}]"), problems);
    }
    for (key, boss) in &set.wilds.bosses {
        let path = format!("wilds.bosses.{key}");
        // A faulty value has been replaced by now, and what follows from the replacement would mislead.
        if problems.has_any_within(&path) {
            continue;
        }
        check_creatures(set, &boss.creatures, &format!("{path}.creatures"), problems);
        if boss.round as usize <= set.wilds.rounds.len() {
            problems.add(format!("{path}.round"), "this is one of the opening rounds");
        }
    }
}

fn check_creatures(set: &RuleSet, creatures: &[PlacedCreature], path: &str, problems: &mut Problems) {
    for (index, placed) in creatures.iter().enumerate() {
        if let Err(unknown) = find("creature", placed.creature.as_str(), &set.wilds.creatures) {
            problems.add(format!("{path}[{index}].creature"), unknown);
        }
        if creatures[..index].iter().any(|earlier| earlier.column == placed.column && earlier.row == placed.row) {
            problems.add(format!("{path}[{index}]"), "another creature stands on this hex");
        }
    }
}

fn check_bots(set: &RuleSet, problems: &mut Problems) {
    for (style, rules) in &set.bots.styles {
        if rules.tank_share + rules.healer_share > 100 {
            let path = format!("bots.styles.{}.healer_share", style.name());
            problems.add(path, "tanks and healers come to more than 100");
        }
    }
}
