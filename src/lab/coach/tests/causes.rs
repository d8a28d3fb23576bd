//! Fights that are lost for exactly one reason. In each, the enemy also has advantages that are worth nothing.

use super::{matchup, review};
use crate::combat::Group;
use crate::lab::coach::{Judgement, Matchup, Suspect};
use crate::rules::{Combination, Element, GameMode, Role, RuleSet, Rules};

/// Rules in which all avatars are alike: no role, element, star, trait or counter makes any difference.
fn level_rules(mode: GameMode, edit: impl FnOnce(&mut RuleSet)) -> Rules {
    mode.rules().with_edit(|set| {
        let mut body = set.roles[Role::Tank].body.clone();
        body.passives.clear();
        for role in set.roles.values_mut() {
            role.body = body.clone();
        }
        set.combat.attack_mana = 0;
        set.combat.hurt_mana = 0;
        let profile = set.elements[Element::Fire].profile.clone();
        for element in set.elements.values_mut() {
            element.profile = profile.clone();
            element.team_trait.amounts = [0; 3];
        }
        set.combat.element_counter_share = 0;
        set.combat.role_counter_share = 0;
        set.combat.combination_avatars = 9;
        set.upgrades.star_scale = [100; 3];
        edit(set);
    })
}

/// They have the Water counter, the archers' counter, three traits and two more stars.
const DUEL: &str = "a: c4 tank fire+earth, d4 tank fire; b: c5 archer water+wind+lightning, d5 archer water+wind";

#[track_caller]
fn assert_only_cause(fight: &Matchup, expected: Suspect) {
    let found = review(fight);
    assert_eq!(found.causes.iter().map(|cause| cause.suspect).collect::<Vec<_>>(), [expected], "{found:?}");
    let without = found.causes[0].chance_without.share();
    assert!(found.chance.share() < 0.25 && (0.3..0.7).contains(&without), "{found:?}");
}

fn classic(code: &str, edit: impl FnOnce(&mut RuleSet)) -> Matchup {
    matchup(level_rules(GameMode::Classic, edit), code)
}

#[test]
fn advantages_that_are_worth_nothing_are_not_named() {
    for seed in 0..5 {
        let found = review(&classic(&format!("seed: {seed}000; {DUEL}"), |_| {}));
        assert_eq!(found.causes, []);
        assert_ne!(found.judgement, Judgement::Outmatched);
    }
}

#[test]
fn an_element_counter() {
    assert_only_cause(
        &classic(DUEL, |set| set.combat.element_counter_share = 40),
        Suspect::ElementCounter(Element::Water),
    );
}

#[test]
fn a_role_counter() {
    let hunter = Role::Tank;
    let prey = Rules::shipped().roles[hunter].beats;
    let code = DUEL.replace("tank", &prey.to_string()).replace("c5 archer", "c5 tank").replace("d5 archer", "d5 tank");
    assert_only_cause(&classic(&code, |set| set.combat.role_counter_share = 40), Suspect::RoleCounter(hunter));
}

#[test]
fn a_trait_by_name() {
    let code = "a: c4 tank fire+earth, d4 tank fire+ice; b: c5 archer water+wind, d5 archer water+wind";
    let fight = classic(code, |set| set.elements[Element::Wind].team_trait.amounts = [100; 3]);
    assert_only_cause(&fight, Suspect::Trait(Element::Wind));
}

#[test]
fn a_combination() {
    let code = "a: c4 tank earth+water, d4 tank earth+ice; b: c5 tank earth+lightning, d5 tank earth+lightning";
    let fight = classic(code, |set| {
        set.combat.combination_avatars = 2;
        set.combinations[Combination::MagnetStorm].amount = 300;
        // Both sides get a shield, which the combination needs.
        set.elements[Element::Earth].team_trait.amounts = [1; 3];
    });
    assert_eq!(review(&fight).causes[0].suspect, Suspect::Combination(Combination::MagnetStorm));
}

#[test]
fn an_augment() {
    let code = "a: b4 tank fire, f4 tank fire; b: b5 archer water, f5 archer water; augments b: elbow_room";
    let rules = level_rules(GameMode::Augments, |set| {
        let key = set.find_augment("elbow_room").unwrap();
        set.augments.list[&key].effects[0].amount = 100;
    });
    let fight = matchup(rules, code);
    assert_only_cause(&fight, Suspect::Augment(fight.setup.augments[Group::B][0]));
}

#[test]
fn a_missing_avatar() {
    let code = "a: c4 tank fire+earth; b: c5 archer water+wind, d5 archer water+wind";
    assert_only_cause(&classic(code, |_| {}), Suspect::MissingAvatars(1));
}

#[test]
fn the_stars() {
    let code = "a: c4 tank fire, d4 tank fire; b: c5 archer water+wind, d5 archer water+wind";
    assert_only_cause(&classic(code, |set| set.upgrades.star_scale = [100, 150, 200]), Suspect::Stars(2));
}

#[test]
fn the_weightier_of_two_causes_comes_first() {
    let code = "a: c4 tank fire+earth, d4 tank fire+ice; b: c5 archer water+wind, d5 archer water+wind";
    let first = |counter: i32, haste: i32| {
        let fight = classic(code, |set| {
            set.combat.element_counter_share = counter;
            set.elements[Element::Wind].team_trait.amounts = [haste; 3];
        });
        review(&fight).causes[0].suspect
    };
    assert_eq!(first(20, 8), Suspect::ElementCounter(Element::Water));
    assert_eq!(first(4, 50), Suspect::Trait(Element::Wind));
}

#[test]
fn a_side_with_nobody_was_short_of_avatars() {
    let found = review(&matchup(Rules::shipped(), "a: nobody; b: d5 tank fire, e5 tank ice"));
    assert_eq!((found.judgement, found.causes[0].suspect), (Judgement::Outmatched, Suspect::MissingAvatars(2)));
}

#[test]
fn two_advantages_that_are_each_enough_to_win_are_named_together() {
    let code = "a: d4 tank fire; b: d5 tank fire+ice+wind, e5 tank fire+ice+earth";
    let [cause] = review(&matchup(Rules::shipped(), code)).causes[..] else { panic!() };
    let named = [Some(cause.suspect), cause.together_with];
    assert!(named.contains(&Some(Suspect::Stars(4))) && named.contains(&Some(Suspect::MissingAvatars(1))), "{cause:?}");
    assert!(cause.chance_without.share() > 0.2, "{cause:?}");
}
