//! Fight codes: what is written reads back, what people type is understood, and mistakes are explained.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::stage::setup;
use super::strategies::{any_setup, in_any_mode};
use crate::combat::{Fight, Group, Setup};
use crate::rules::tests::{patched, seeded, slug};
use crate::rules::{GameMode, Rules};

const CODE: &str = "seed: 7; a: b2 archer water, d4 tank fire+wind; b: d5 tank earth, c6 wolf";

#[test]
fn a_code_is_written_on_one_line_or_one_for_each_entry() {
    assert_eq!(setup(CODE).to_string(), CODE);
    assert_eq!(format!("{:#}", setup(CODE)), CODE.replace("; ", "\n"));
}

#[test]
fn case_spaces_comments_and_line_ends_make_no_difference() {
    for typed in [
        "SEED: 7; A: B2 Archer WATER, D4 Tank Fire+Wind; B: D5 TANK earth, C6 Wolf",
        "  seed :7 ;; a:b2   archer\twater ,d4 tank fire + wind, ; b : d5 tank earth,c6 wolf,",
        "\u{feff}seed: 7\r\n\r\na: b2 archer water, d4 tank fire+wind\r\nb: d5 tank earth, c6 wolf\r\n",
        "# a: bug; report\nb: c6 wolf, d5 tank earth # front\na: d4 tank fire+wind,\n   b2 archer water\nseed: 7",
    ] {
        assert_eq!(setup(typed).to_string(), CODE, "{typed:?}");
    }
}

#[test]
fn setups_are_equal_in_any_order_and_differ_in_anything_else() {
    assert_eq!(setup("b: d5 wolf; a: d4 wolf, a1 boar"), setup("a: a1 boar, d4 wolf; b: d5 wolf"));
    let code = "a: d4 wolf; b: d5 wolf; c: d6 wolf";
    for more in ["seed: 1", "a: a1 wolf", "allies: a+c"] {
        assert_ne!(setup(code), setup(&format!("{code}; {more}")));
    }
    assert_ne!(setup(code), setup(&code.replace("d6 wolf", "d6 boar")));
}

#[test]
fn empty_groups_survive_being_written() {
    for code in [
        "a: nobody; b: nobody",
        "a: nobody; b: d5 wolf",
        "c: d4 wolf; d: nobody",
        "a: nobody; b: d5 wolf; c: d4 wolf; allies: a+c",
        "a: d4 wolf; b: d5 wolf; c: nobody; allies: a+b",
    ] {
        assert_eq!(setup(code).to_string().parse(), Ok(setup(code)), "{code}");
    }
}

#[test]
fn an_error_gives_the_line_the_word_and_the_nearest_valid_one() {
    for (line, word, nearest) in [
        ("b: d5 tank fier", "fier", "fire"),
        ("b: d5 archr fire", "archr", "archer"),
        ("b: d5 wolff", "wolff", "wolf"),
        ("b: h9 wolf", "h9", "g8"),
        ("b: 5d wolf", "5d", "d5"),
        ("sede: 7", "sede", "seed"),
        ("alies: a+b", "alies", "allies"),
        ("b: d4 wolf", "d4", "d3"),
    ] {
        let message = format!("a: d4 wolf\r\n\n{line}\n").parse::<Setup>().unwrap_err().to_string();
        assert!(message.starts_with("line 3: "), "{message}");
        assert!([word, nearest].iter().all(|part| message.contains(&format!("\"{part}\""))), "{message}");
    }
}

#[test]
fn impossible_fights_are_refused_with_the_reason() {
    for (rest, reason) in [
        ("", "side \"b\" is empty"),
        ("b:", "side \"b\" is empty"),
        ("b: d5", "needs a role"),
        ("b: d5 tank", "needs an element"),
        ("b: d5 tank fire+fire", "\"fire\" appears twice"),
        ("b: d5 tank fire+ice+wind+earth", "\"earth\" is a fourth element"),
        ("b: d5 wolf fire", "\"fire\" follows a creature"),
        ("b: d5 wolf \x1b[31m", "\"?[31m\" follows a creature"),
        ("b d5 wolf", "needs a label and a colon"),
        ("seed: -1", "not a whole number"),
        ("seed: 1; seed: 2", "given twice"),
        ("b: d5 wolf; allies: a", "needs two groups"),
        ("b: d5 wolf; allies: a+c", "side \"c\" is empty"),
        ("b: d5 wolf; allies: a+b", "nobody is left to fight"),
    ] {
        let message = format!("a: d4 wolf; {rest}").parse::<Setup>().unwrap_err().to_string();
        assert!(message.contains(reason), "{rest}: {message}");
    }
}

/// Classic with the augments `gift_1` to `gift_7`, and a twist that has a rock on d4 and brings a creature.
fn rules_with_extras() -> Rules {
    let gift = json!({ "name": "Gift", "tier": "minor", "text": "Pays.", "perks": { "gold": 1 } });
    let gifts: serde_json::Map<_, _> = (1..=7).map(|number| (format!("gift_{number}"), gift.clone())).collect();
    let goat = json!({ "wilds": { "creatures": { "goat": Rules::shipped().wilds.creatures[0] } } });
    let rocky = json!({ "name": "Rocky", "text": "Rocks.", "rocks": ["d4"], "rules": goat });
    patched(&Rules::shipped(), json!({ "augments": { "list": gifts }, "twists": { "list": { "rocky": rocky } } }))
        .unwrap()
}

#[test]
fn the_mode_the_twist_and_augments_are_read_as_typed_and_written_in_their_usual_form() {
    let typed = "Augments  B: Gift 2, GIFT-1,; b: d6 goat; TWIST: Rocky; a: a1 wolf; augments b: gift_7";
    let read = Setup::read(typed, Some(&rules_with_extras())).unwrap();
    let written = "mode: augments; twist: rocky; seed: 0; a: a1 wolf; b: d6 goat; augments b: gift_2, gift_1, gift_7";
    assert_eq!(read.to_string(), written);
    assert_eq!(Setup::try_from(written.to_owned()), Ok(read));
}

#[test]
fn a_code_is_in_the_mode_that_it_names_or_else_needs() {
    let modes =
        ["", "mode: Augments", "twist: none", "augments a: gift", "mode: classic; twist: rocky", "# twist: rocky"]
            .map(|extra| Setup::mode_of(&format!("{CODE}; {extra}")) == GameMode::Augments);
    assert_eq!(modes, [false, true, true, true, false, false]);
}

#[test]
fn a_classic_fight_with_a_twist_or_augments_stays_in_classic_when_it_is_stored() {
    let twisted = Setup { twist: Some(slug("rocky")), ..setup(CODE) };
    let mut augmented = setup(CODE);
    augmented.augments[Group::B].push(slug("gift"));
    for original in [twisted, augmented] {
        assert_eq!(Setup::try_from(original.to_string()), Ok(original));
    }
}

#[test]
fn a_mistake_in_the_mode_the_twist_or_the_augments_is_explained_with_its_line() {
    let rules = rules_with_extras();
    let all_gifts = "augments a: gift_1, gift_2, gift_3, gift_4, gift_5, gift_6, gift_7";
    for (line, message) in [
        ("mode: augmnts", "unknown mode \"augmnts\"; did you mean \"augments\"?"),
        ("mode: classic; mode: classic", "\"mode\" is given twice"),
        ("twist: roky", "unknown twist \"roky\"; did you mean \"rocky\"?"),
        ("twist: none; twist: rocky", "\"twist\" is given twice"),
        ("twsit: rocky", "unknown label \"twsit\"; did you mean \"twist\"?"),
        ("twist: rocky; a: d4 wolf", "\"d4\" is a rock; the nearest free hex is \"d3\""),
        ("twist: rocky; b: d5 wolf", "\"d5\" is a rock; the nearest free hex is \"c4\""),
        ("b: d6 goat", "unknown role \"goat\"; did you mean \"boar\"?"),
        ("augments a: gfit_3", "unknown augment \"gfit_3\"; did you mean \"gift_3\"?"),
        ("augments: gift_1", "\"augments\" needs a side, as in \"augments a: elbow_room\""),
        ("augments c: gift_1", "side \"c\" is empty; give it a unit, as in \"c: d5 tank fire\""),
        ("augments a: gift_1, Gift 1", "side \"a\" has \"gift_1\" twice"),
        (all_gifts, "a side has at most 6 augments"),
        ("allies: a+b", "\"allies\" joins every group, so nobody is left to fight"),
    ] {
        let code = format!("a: a1 wolf; b: g8 wolf\n{line}\naugments b: gift_1");
        assert_eq!(Setup::read(&code, Some(&rules)).unwrap_err().to_string(), format!("line 2: {message}"));
    }
}

#[test]
fn classic_says_that_it_has_no_twists() {
    let message = format!("mode: classic; twist: rocky; {CODE}").parse::<Setup>().unwrap_err().to_string();
    assert_eq!(message, "line 1: unknown twist \"rocky\"; these rules have none");
}

/// Text made of pieces of codes, which gets much further into the reader than random characters do.
fn near_code() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = "a: d4 wolf;|b: d5 tank fire;|c: a1 boar\n|d: nobody;|c: nobody;|a: nobody;|allies: a+c;|\
        allies: b+d;|allies: a+b;|seed: 9;|mode: classic;|mode: augments;|twist: none;|twist:|augments a:|\
        g8 healer ice+wind,|#|:|+|é|\r|\u{1b}"
        .split('|')
        .collect();
    prop::collection::vec(select(pieces), 0..7).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_code_reproduces_its_fight(original in in_any_mode(any_setup())) {
        let rules = original.mode.rules();
        for code in [original.to_string(), format!("{original:#}")] {
            prop_assert_eq!(&setup(&code), &original);
            prop_assert_eq!(Fight::resolve(&rules, &setup(&code)), Fight::resolve(&rules, &original));
        }
    }
}

proptest! {
    #![proptest_config(seeded(8000))]

    #[test]
    fn any_text_is_a_setup_or_a_printable_error(text in prop_oneof![4 => near_code(), 1 => "(a: |seed:)?(?s).{0,30}"]) {
        match text.parse::<Setup>() {
            Ok(setup) => prop_assert_eq!(setup.to_string().parse(), Ok(setup)),
            Err(error) => prop_assert!(error.line >= 1 && !error.message.contains(char::is_control)),
        }
    }
}
