//! Why a side is behind. Each of the enemy's advantages is taken away in turn, to see how far the odds move.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::trial::{Chance, Heat, Trial, best_of};
use super::{Matchup, OnProgress};
use crate::combat::{Bonuses, Group, HexSet, Placement};
use crate::rules::{Avatar, Combination, Element, Named, Role, RuleSet, Slug};

const SCREENING: Heat = Heat { runs: 40, kept: MOST_CAUSES };
const MOST_CAUSES: usize = 3;

/// Something that the enemy has over the side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Suspect {
    /// They have this main element, and the side has the one that it beats.
    ElementCounter(Element),
    RoleCounter(Role),
    /// Their tier of it is higher.
    Trait(Element),
    Combination(Combination),
    Augment(Slug),
    /// They have so many more avatars.
    MissingAvatars(usize),
    /// They have so many more stars, not counting one for each missing avatar.
    Stars(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cause {
    pub suspect: Suspect,
    /// A second one that was taken away too, because none is enough by itself.
    pub together_with: Option<Suspect>,
    pub chance_without: Chance,
}

impl Suspect {
    /// Its name in JSON, which never changes.
    pub fn kind(self) -> &'static str {
        match self {
            Self::ElementCounter(_) => "element_counter",
            Self::RoleCounter(_) => "role_counter",
            Self::Trait(_) => "trait",
            Self::Combination(_) => "combination",
            Self::Augment(_) => "augment",
            Self::MissingAvatars(_) => "missing_avatar",
            Self::Stars(_) => "stars",
        }
    }

    /// Whether two are the same advantage, whatever its size.
    pub(super) fn is_like(self, other: Self) -> bool {
        match self {
            Self::MissingAvatars(_) | Self::Stars(_) => self.kind() == other.kind(),
            _ => self == other,
        }
    }

    /// Leaves the matchup as it is if this is an advantage in bonuses.
    fn take_from_matchup(self, matchup: Matchup) -> Matchup {
        match self {
            // What beats only itself has no edge over anything.
            Self::ElementCounter(element) => with_rules(matchup, |set| set.elements[element].beats = element),
            Self::RoleCounter(role) => with_rules(matchup, |set| set.roles[role].beats = role),
            Self::Augment(key) => without_augment(&matchup, key),
            Self::MissingAvatars(count) => with_more_avatars(&matchup, count),
            Self::Stars(count) => with_fewer_enemy_stars(&matchup, count),
            Self::Trait(_) | Self::Combination(_) => matchup,
        }
    }

    fn take_from_bonuses(self, theirs: &mut Bonuses, own: Bonuses) {
        match self {
            Self::Trait(element) => theirs.tiers[element] = theirs.tiers[element].min(own.tiers[element]),
            Self::Combination(combination) => theirs.combinations[combination] = false,
            _ => {}
        }
    }
}

/// The fight without some of the enemy's advantages.
fn without(suspects: &[Suspect], matchup: &Matchup) -> Trial {
    let changed = suspects.iter().fold(matchup.clone(), |matchup, suspect| suspect.take_from_matchup(matchup));
    let mut trial = Trial::of(changed);
    let own = trial.bonuses[matchup.side];
    for enemy in Group::all().filter(|&group| matchup.is_enemy(group)) {
        for suspect in suspects {
            suspect.take_from_bonuses(&mut trial.bonuses[enemy], own);
        }
    }
    trial
}

/// The advantages without which the side would clearly do better than `chance`, the weightiest first. If there is none,
/// the two that matter most are tried together.
pub(super) fn find(matchup: &Matchup, chance: Chance, on_progress: OnProgress<'_>) -> ControlFlow<(), Vec<Cause>> {
    let entries = suspects(matchup).into_iter().map(|suspect| (suspect, without(&[suspect], matchup))).collect();
    let likeliest = best_of(entries, &[SCREENING], on_progress)?;
    let mut measured: Vec<_> = likeliest.iter().map(|(suspect, trial)| (*suspect, trial.stated_score())).collect();
    measured.sort_by(|(_, first), (_, second)| {
        second.chance.wins.cmp(&first.chance.wins).then(second.merit().total_cmp(&first.merit()))
    });
    let is_clear = |cause: &Cause| cause.chance_without.is_clearly_above(chance);
    let singly =
        measured.iter().map(|&(suspect, score)| Cause { suspect, together_with: None, chance_without: score.chance });
    let mut causes: Vec<Cause> = singly.filter(is_clear).collect();
    if causes.is_empty()
        && let [(first, _), (second, _), ..] = measured[..]
    {
        let chance_without = without(&[first, second], matchup).stated_score().chance;
        causes.push(Cause { suspect: first, together_with: Some(second), chance_without });
        causes.retain(is_clear);
    }
    ControlFlow::Continue(causes)
}

fn suspects(matchup: &Matchup) -> Vec<Suspect> {
    let rules = &matchup.rules;
    let own: Vec<Avatar> = matchup.own_units().filter_map(|unit| unit.fighter.avatar()).collect();
    let theirs: Vec<Avatar> = matchup.enemy_units().filter_map(|unit| unit.fighter.avatar()).collect();
    let has_main = |avatars: &[Avatar], main: Element| avatars.iter().any(|avatar| avatar.main() == main);
    let has_role = |avatars: &[Avatar], role: Role| avatars.iter().any(|avatar| avatar.role == role);
    let mut suspects = Vec::new();

    let mains = Element::all().filter(|&main| has_main(&theirs, main) && has_main(&own, rules.elements[main].beats));
    suspects.extend(mains.map(Suspect::ElementCounter));
    let roles = Role::ALL.iter().filter(|&&role| has_role(&theirs, role) && has_role(&own, rules.roles[role].beats));
    suspects.extend(roles.copied().map(Suspect::RoleCounter));
    for enemy in matchup.setup.groups().filter(|&group| matchup.is_enemy(group)) {
        for suspect in bonuses_over(matchup, enemy) {
            if !suspects.contains(&suspect) {
                suspects.push(suspect);
            }
        }
    }

    let missing = theirs.len().saturating_sub(matchup.own_units().count());
    let own_stars: usize = matchup.own_units().map(|unit| unit.fighter.stars()).sum();
    let their_stars: usize = theirs.iter().map(|avatar| avatar.stars()).sum();
    let star_lead = their_stars.saturating_sub(own_stars + missing);
    suspects.extend((missing > 0).then_some(Suspect::MissingAvatars(missing)));
    suspects.extend((star_lead > 0).then_some(Suspect::Stars(star_lead)));
    suspects
}

/// The traits, combinations and augments that one enemy group has over the side.
fn bonuses_over(matchup: &Matchup, enemy: Group) -> Vec<Suspect> {
    let bonuses = matchup.setup.bonuses(&matchup.rules);
    let own = bonuses[matchup.side];
    let theirs = bonuses[enemy];
    let traits = Element::all().filter(|&element| theirs.tiers[element] > own.tiers[element]);
    let combinations = Combination::ALL.iter().filter(|&&each| theirs.combinations[each] && !own.combinations[each]);
    let own_augments = &matchup.setup.augments[matchup.side];
    let augments = matchup.setup.augments[enemy].iter().filter(|key| !own_augments.contains(key));
    (traits.map(Suspect::Trait))
        .chain(combinations.copied().map(Suspect::Combination))
        .chain(augments.copied().map(Suspect::Augment))
        .collect()
}

fn with_rules(matchup: Matchup, change: impl FnOnce(&mut RuleSet)) -> Matchup {
    Matchup { rules: Arc::new(matchup.rules.for_experiment(change)), ..matchup }
}

fn without_augment(matchup: &Matchup, key: Slug) -> Matchup {
    let mut setup = matchup.setup.clone();
    for group in Group::all().filter(|&group| matchup.is_enemy(group)) {
        setup.augments[group].retain(|&held| held != key);
    }
    matchup.with_setup(setup)
}

/// Each newcomer is a one-star copy of one of the side's avatars, the weakest first, and stands beside it. When there
/// are no more of those, the enemy's are copied.
fn with_more_avatars(matchup: &Matchup, count: usize) -> Matchup {
    let mut models: Vec<&Placement> = matchup.own_units().chain(matchup.enemy_units()).collect();
    models.sort_by_key(|unit| (unit.group != matchup.side, unit.fighter.stars(), unit.hex));
    let models = models.iter().filter_map(|unit| Some((unit.hex, unit.fighter.avatar()?)));
    let mut setup = matchup.setup.clone();
    for (model_hex, model) in models.take(count) {
        let taken: HexSet = setup.units.iter().map(|unit| unit.hex).collect();
        let Some(hex) = model_hex.nearest(matchup.open_hexes() - taken).iter().next() else { break };
        setup.units.push(Placement { group: matchup.side, hex, fighter: model.with_stars(1).into() });
    }
    matchup.with_setup(setup)
}

/// Each star comes off the enemy that then has most, and takes its element with it.
fn with_fewer_enemy_stars(matchup: &Matchup, count: usize) -> Matchup {
    let mut setup = matchup.setup.clone();
    for _ in 0..count {
        let enemies = setup.units.iter_mut().filter(|unit| matchup.is_enemy(unit.group));
        if let Some(unit) = enemies.min_by_key(|unit| (Reverse(unit.fighter.stars()), unit.hex))
            && let Some(avatar) = unit.fighter.avatar()
        {
            unit.fighter = avatar.with_stars(avatar.stars() - 1).into();
        }
    }
    matchup.with_setup(setup)
}
