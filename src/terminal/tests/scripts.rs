//! Reading key scripts.

use crate::store::text;
use crate::terminal::script::Script;
use crate::ui::tests::player::dice;

#[test]
fn case_and_white_space_make_no_difference() {
    let plain: Script = "1<Enter><S-Tab><wait 5><drag 1,2 3,4><size 90x30>".parse().unwrap();
    let untidy = "\u{feff} 1\r\n\t< ENTER > <s-tab>\n\n<Wait  5 > <DRAG 1, 2  3, 4> <size 90 X 30>\n";
    assert_eq!(untidy.parse(), Ok(plain));
}

#[test]
fn a_mistake_is_named_with_its_line_and_column() {
    let mistakes = [
        ("1\n  <Entr>", "line 2, column 3", "Enter"),
        ("<wait", "line 1, column 1", "has no \">\""),
        ("ab<wait soon>", "line 1, column 3", "<wait 1500>"),
        ("<click 3>", "line 1, column 1", "<click 30,10>"),
        ("<size 65535x65535>", "line 1, column 1", "at most"),
        ("a\x07", "line 1, column 2", "control character"),
    ];
    for (script, place, cause) in mistakes {
        let message = script.parse::<Script>().unwrap_err().to_string();
        assert!(message.starts_with(place) && message.contains(cause), "{script}: {message}");
    }
}

#[test]
fn arbitrary_text_parses_or_is_refused_with_a_place() {
    let words: Vec<&str> =
        "<|<|>|>| |\n|,|x|-|wait |click |drag |size |snap|C-|f|F1|Enter|0|7|65536|İ|字|\0".split('|').collect();
    let mut accepted = 0;
    for seed in 0..20_000 {
        let mut dice = dice(seed);
        let script: String = (0..dice.below(10)).map(|_| dice.pick(&words).unwrap()).collect();
        match script.parse::<Script>() {
            Ok(_) => accepted += 1,
            Err(fault) => assert!(fault.to_string().starts_with("line "), "{script:?}: {fault}"),
        }
    }
    assert!((1000..19_000).contains(&accepted), "both outcomes must be tried, but {accepted} parsed");
}

#[test]
fn arbitrary_bytes_decode_to_plain_lines_or_are_refused_with_a_remedy() {
    for seed in 0..20_000 {
        let mut dice = dice(seed);
        let bytes: Vec<u8> =
            (0..dice.below(8)).map(|_| dice.pick(b"\0\0a\r\n\xff\xfe\xd8\xdc\xef\xbb\xbf").unwrap()).collect();
        match text::decode(&bytes) {
            Ok(text) => assert!(!text.contains('\r') && !text.starts_with('\u{feff}'), "{bytes:?}"),
            Err(fault) => assert!(fault.to_string().ends_with("save the file as UTF-8"), "{bytes:?}"),
        }
    }
}
