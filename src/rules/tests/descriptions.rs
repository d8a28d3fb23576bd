//! Texts quote the numbers beside them.

use std::collections::BTreeSet;

use crate::rules::{Avatar, Combination, Element, GameMode, Named, Role, Rules, Style};

fn avatars() -> impl Iterator<Item = Avatar> {
    Role::ALL.iter().flat_map(|&role| Element::all().map(move |element| Avatar::new(role, element)))
}

#[test]
fn each_of_the_18_pairs_has_its_own_ability_name() {
    let rules = Rules::shipped();
    assert_eq!(avatars().map(|avatar| rules.ability_name(avatar)).collect::<BTreeSet<_>>().len(), 18);
}

#[test]
fn descriptions_follow_edited_numbers() {
    let rules = Rules::edited(|set| {
        set.abilities.archer.shot_damage = 777;
        set.forms.earth.stun_ms = 1250;
        set.elements[Element::Fire].profile.damage_percent = 91;
        set.elements[Element::Wind].team_trait.amounts = [71, 72, 73];
        set.combinations[Combination::Magma].amount = 19;
        set.roles[Role::Tank].body.passives[0].effects[0].amount = 17;
    });
    for (text, number) in [
        (rules.ability_texts(Role::Archer, None).concat(), "777"),
        (rules.form_text(Element::Earth, None), "1.25 s"),
        (rules.profile_text(Element::Fire), "+91%"),
        (rules.trait_text(Element::Wind, 0), "+71/72/73%"),
        (rules.trait_text(Element::Wind, 2), "+72%"),
        (rules.combination_text(Combination::Magma), "19"),
        (rules.roles[Role::Tank].body.passives[0].text(), "+17"),
    ] {
        assert!(text.contains(number), "{number} in {text}");
    }
}

#[test]
fn an_avatars_ability_is_told_with_its_own_numbers_and_stars() {
    let rules = Rules::edited(|set| {
        set.upgrades.star_scale = [100, 200, 300];
        let tank = &mut set.abilities.tank;
        tank.texts = ["Shields {shield_power}, strikes {strike_damage}.", "Two.", "Three."].map(String::from);
        tank.shield_power = 100;
        tank.strike_damage = 100;
        set.forms.fire.text = "Burns.".into();
    });
    let avatar = Avatar::new(Role::Tank, Element::Fire).upgraded(Element::Ice).unwrap();
    assert_eq!(rules.ability_text(avatar, rules.stats(avatar.into())), "Shields 200, strikes 236. Two. Burns.");
}

#[test]
fn every_shipped_text_is_filled_in() {
    let rules = GameMode::Augments.rules();
    let mut texts: Vec<String> = Role::ALL.iter().flat_map(|&role| rules.ability_texts(role, None)).collect();
    for element in Element::all() {
        texts.extend([rules.form_text(element, None), rules.profile_text(element), rules.trait_text(element, 0)]);
    }
    texts.extend(Combination::ALL.iter().map(|&combination| rules.combination_text(combination)));
    texts.extend(Style::ALL.iter().map(|&style| rules.style_text(style)));
    texts.extend(rules.bodies().flat_map(|body| &body.passives).map(|passive| passive.text()));
    texts.extend(rules.bodies().flat_map(|body| &body.powers).map(|power| power.description()));
    texts.extend(rules.augments.list.values().map(|augment| augment.description()));
    texts.extend(rules.twists.list.values().map(|twist| twist.description()));
    texts.extend(rules.wilds.bosses.values().map(|boss| boss.description()));
    texts.extend(rules.shop.rare_cards.values().map(|kind| kind.description()));
    for text in texts {
        assert!(!text.is_empty() && !text.contains(['{', '}']), "{text:?}");
    }
}
