//! Fight codes: what is written reads back, what people type is understood, and mistakes are explained.

use proptest::prelude::*;
use proptest::sample::select;

use super::stage::setup;
use super::strategies::any_setup;
use crate::combat::{Fight, Setup};
use crate::rules::Rules;
use crate::rules::tests::seeded;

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

/// Text made of pieces of codes, which gets much further into the reader than random characters do.
fn near_code() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = "a: d4 wolf;|b: d5 tank fire;|c: a1 boar\n|d: nobody;|c: nobody;|a: nobody;|allies: a+c;|\
        allies: b+d;|allies: a+b;|seed: 9;|g8 healer ice+wind,|#|:|+|é|\r|\u{1b}"
        .split('|')
        .collect();
    prop::collection::vec(select(pieces), 0..7).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_code_reproduces_its_fight(original in any_setup()) {
        let rules = Rules::shipped();
        for code in [original.to_string(), format!("{original:#}")] {
            prop_assert_eq!(&setup(&code), &original);
            prop_assert_eq!(Fight::resolve(&rules, &setup(&code)), Fight::resolve(&rules, &original));
        }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_text_is_a_setup_or_a_printable_error(text in prop_oneof![4 => near_code(), 1 => "(a: |seed:)?(?s).{0,30}"]) {
        match text.parse::<Setup>() {
            Ok(setup) => prop_assert_eq!(setup.to_string().parse(), Ok(setup)),
            Err(error) => prop_assert!(error.line >= 1 && !error.message.contains(char::is_control)),
        }
    }
}
