//! A terminal's bytes, split, late, unfinished or arbitrary.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

use crate::rules::Dice;
use crate::terminal::decoder::Decoder;
use crate::ui::tests::player::dice;
use crate::ui::{Input, Key, Mouse};

const CLICK: &[u8] = b"\x1b[<0;12;5M";
const ESC: Input = Input::Key(Key::Esc);
const INTERRUPT: Input = Input::Key(Key::Ctrl('c'));

/// Feeds each piece after so many milliseconds of silence, and then stays silent.
fn decode(pieces: &[(u64, &[u8])]) -> Vec<Input> {
    let mut decoder = Decoder::default();
    let mut now = Instant::now();
    let mut inputs = Vec::new();
    for &(silence, bytes) in pieces {
        now += Duration::from_millis(silence);
        inputs.extend(decoder.feed(bytes, now));
    }
    inputs.extend(decoder.expire(now + Duration::from_secs(10)));
    assert_eq!(decoder.deadline(), None, "an idle decoder must not wake the loop");
    inputs
}

fn letters(text: &str) -> Vec<Input> {
    text.chars().map(|letter| Input::Key(Key::Char(letter))).collect()
}

fn known_sequences() -> Vec<(&'static [u8], Input)> {
    let keys: [(&[u8], &str); 15] = [
        (b"\x1b[A", "Up"),
        (b"\x1bOB", "Down"),
        (b"\x1b[1;5C", "Right"),
        (b"\x1b[D", "Left"),
        (b"\x1b[Z", "S-Tab"),
        (b"\x1b[5~", "PageUp"),
        (b"\x1b[H", "Home"),
        (b"\x1bOP", "F1"),
        (b"\r", "Enter"),
        (b"\n", "Enter"),
        (b"\t", "Tab"),
        (b"\x7f", "Backspace"),
        (b"\x03", "C-c"),
        (b"\x1a", "C-z"),
        ("字".as_bytes(), "字"),
    ];
    let reports: [(&[u8], Mouse); 7] = [
        (CLICK, Mouse::Press),
        (b"\x1b[<0;12;5m", Mouse::Release),
        (b"\x1b[<2;12;5M", Mouse::RightPress),
        (b"\x1b[<32;12;5M", Mouse::Drag),
        (b"\x1b[<35;12;5M", Mouse::Hover),
        (b"\x1b[<64;12;5M", Mouse::WheelUp),
        (b"\x1b[<65;12;5M", Mouse::WheelDown),
    ];
    let keys = keys.map(|(bytes, name)| (bytes, Input::Key(name.parse().unwrap())));
    keys.into_iter().chain(reports.map(|(bytes, mouse)| (bytes, Input::Mouse(mouse, Position::new(11, 4))))).collect()
}

#[test]
fn a_sequence_means_the_same_wherever_it_is_split() {
    for (bytes, meaning) in known_sequences() {
        for (head, tail) in (0..bytes.len()).map(|at| bytes.split_at(at)) {
            assert_eq!(decode(&[(0, head), (5, tail)]), std::slice::from_ref(&meaning), "{head:?} {tail:?}");
        }
    }
}

#[test]
fn one_packet_may_hold_many_keys() {
    let (bytes, meanings): (Vec<&[u8]>, Vec<Input>) = known_sequences().into_iter().unzip();
    assert_eq!(decode(&[(0, &bytes.concat())]), meanings);
}

#[test]
fn a_lone_escape_becomes_the_esc_key_after_50_ms() {
    let mut decoder = Decoder::default();
    let start = Instant::now();
    assert_eq!(decoder.feed(b"\x1b", start), []);
    assert_eq!(decoder.deadline(), Some(start + Duration::from_millis(50)));
    assert_eq!(decoder.expire(start + Duration::from_millis(49)), []);
    assert_eq!(decoder.expire(start + Duration::from_millis(50)), [ESC]);
}

#[test]
fn keys_typed_after_esc_are_kept() {
    for typed in ["1d", "]]]", "[[[", "[,", "X1", "P", "O"] {
        let mut pieces: Vec<(u64, &[u8])> = vec![(0, b"\x1b")];
        pieces.extend(typed.as_bytes().chunks(1).map(|key| (100, key)));
        assert_eq!(decode(&pieces), [vec![ESC], letters(typed)].concat(), "{typed}");
    }
    for silence in [0, 100] {
        assert_eq!(decode(&[(0, b"\x1b"), (silence, b"\x1b[A")]), [ESC, Input::Key(Key::Up)]);
    }
}

#[test]
fn a_chord_is_a_key_of_its_own() {
    let chords = ['x', 'e', '1', ' ', 'é'].map(|letter| Input::Key(Key::Alt(letter)));
    assert_eq!(decode(&[(0, "\x1bx\x1be\x1b1\x1b \x1bé".as_bytes())]), chords);
    assert_eq!(decode(&[(0, b"\x1b\r\x1b\x7fd")]), letters("d"), "Alt-Enter must not confirm");
}

/// Something that a terminal might send and that is no key, by the grammar and with every key of the game inside it.
fn random_control_sequence(dice: &mut Dice) -> Vec<u8> {
    let some_of = |dice: &mut Dice, pieces: &[&str]| -> String {
        (0..dice.below(12)).map(|_| dice.pick(pieces).unwrap()).collect()
    };
    let text = some_of(dice, &["1", "2", "e", "x", "d", "q", " ", ";", "/", "\\", "[", "\r", "é", "✜"]);
    let numbers = some_of(dice, &["1", "2", "35", ";"]);
    let terminator = dice.pick(&["\x1b\\", "\x07"]).unwrap();
    match dice.below(9) {
        0 => format!("\x1b]11;{text}{terminator}").into(),
        1 => format!("\x1bP{}{text}\x1b\\", dice.pick(&["1$r", ">|", "!|", "1+r"]).unwrap()).into(),
        2 => format!("\x1b{}{text}\x1b\\", dice.pick(&['_', '^', 'X']).unwrap()).into(),
        3 => format!("\x1b[200~{text}\x1b[A{text}\x1b[201~").into(),
        4 => format!("\x1b[?{numbers}{}", dice.pick(&["c", "$y", "u", "n", "S"]).unwrap()).into(),
        5 => format!("\x1b[1{numbers}{}", dice.pick(&['R', 't', 'n', 'x']).unwrap()).into(),
        6 => format!("\x1b[<{};12;5{}", dice.below(70), dice.pick(&['M', 'm']).unwrap()).into(),
        7 => format!("\x1b{}", dice.pick(&["[M 1e", "[I", "[O", "Oq", "Ox", "O2x"]).unwrap()).into(),
        _ => dice.pick(&[&b"\x9b?1;2c"[..], b"\x9d11;e1x\x9c", b"\xc2\x9b12;40R", b"\x901$rx\x1b\\"]).unwrap().into(),
    }
}

/// The keys among some inputs, but for Esc: an escape byte and then silence cannot be told from it.
fn keys_but_esc(mut inputs: Vec<Input>) -> Vec<Input> {
    inputs.retain(|input| matches!(input, Input::Key(_)) && *input != ESC);
    inputs
}

#[test]
fn no_control_sequence_becomes_a_key_wherever_it_is_split_and_however_late_the_rest() {
    for seed in 0..600 {
        let bytes = random_control_sequence(&mut dice(seed));
        for (head, tail) in (0..bytes.len()).map(|at| bytes.split_at(at)) {
            for silence in [0, 60, 700, 60_000] {
                let inputs = decode(&[(0, head), (silence, tail), (0, b"f")]);
                assert_eq!(keys_but_esc(inputs), letters("f"), "{} | {}", head.escape_ascii(), tail.escape_ascii());
            }
        }
    }
}

#[test]
fn no_run_of_control_sequences_becomes_a_key_in_any_number_of_pieces() {
    for seed in 0..3000 {
        let mut dice = dice(seed);
        let bytes: Vec<u8> = (0..3).flat_map(|_| random_control_sequence(&mut dice)).chain(*b"f").collect();
        let mut pieces = Vec::new();
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            let length = dice.pick(&[1, 1, 1, 2, 7]).unwrap();
            let (piece, later) = rest.split_at(rest.len().min(length));
            pieces.push((dice.pick(&[0, 0, 60, 900]).unwrap(), piece));
            rest = later;
        }
        assert_eq!(keys_but_esc(decode(&pieces)), letters("f"), "seed {seed}: {}", bytes.escape_ascii());
    }
}

#[test]
fn a_click_whose_escape_has_closed_a_dialog_does_not_land_on_what_was_under_it() {
    assert_eq!(decode(&[(0, &CLICK[..1]), (700, &CLICK[1..])]), [ESC]);
}

#[test]
fn nothing_unfinished_swallows_ctrl_c_or_a_key_that_is_typed_after_a_silence() {
    for start in [&b"\x1b]"[..], b"\x1b]11;", b"\x1bP", b"\x1bX", b"\x1b[", b"\x1b[M", b"\x1b[200~abc", b"\xe5\xad"] {
        for silence in [0, 600] {
            assert_eq!(decode(&[(0, start), (silence, b"\x03")]).last(), Some(&INTERRUPT), "{start:?}");
        }
        assert_eq!(decode(&[(0, start), (600, b"q")]), letters("q"), "{start:?}");
    }
}

#[test]
fn pasted_text_is_one_input_and_never_keys() {
    let paste = b"\x1b[200~12 q\r\x1b[A\x1b[201~d";
    for (head, tail) in (0..paste.len()).map(|at| paste.split_at(at)) {
        let expected = [Input::Paste("12 q\r\x1b[A".into()), Input::Key(Key::Char('d'))];
        assert_eq!(decode(&[(0, head), (5, tail)]), expected);
    }
}

#[test]
fn a_huge_paste_or_sequence_is_capped_and_still_ends_where_it_should() {
    let flood = vec![b'1'; 1 << 20];
    let pasted = decode(&[(0, b"\x1b[200~"), (0, &flood), (0, b"\x1b[201~d")]);
    assert!(matches!(&pasted[..], [Input::Paste(text), Input::Key(Key::Char('d'))] if text.len() <= 4096));
    assert_eq!(decode(&[(0, b"\x1b[<"), (0, &flood), (0, b"Md")]), letters("d"));
}

#[test]
fn reports_that_nobody_asked_for_mean_nothing() {
    for report in [&b"\x1b[12;40R"[..], b"\x1b[?1;2c", b"\x1b[I", b"\x1b[M 11", b"\x1b[<0;0;0M", b"\x1b[97;1:3u"] {
        assert_eq!(decode(&[(0, report), (0, b"d")]), letters("d"), "{report:?}");
    }
}

#[test]
fn arbitrary_bytes_never_panic_or_swallow_ctrl_c() {
    let fragments: Vec<&str> =
        "\x1b \x1b[ \x1b[ \x1b[< \x1bO [ ; ; : ? 0 1 2 35 200~ 201~ 65536 M m ~ A R u".split(' ').collect();
    for seed in 0..3000 {
        let mut dice = dice(seed);
        let pieces: Vec<(u64, Vec<u8>)> = (0..60)
            .map(|_| {
                let silence = dice.pick(&[0, 0, 0, 0, 0, 0, 60, 600]).unwrap();
                (silence, if dice.chance(20) { vec![dice.word() as u8] } else { dice.pick(&fragments).unwrap().into() })
            })
            .chain([(0, vec![3])])
            .collect();
        let pieces: Vec<(u64, &[u8])> = pieces.iter().map(|(silence, bytes)| (*silence, &bytes[..])).collect();
        assert_eq!(decode(&pieces).last(), Some(&INTERRUPT), "seed {seed}");
    }
}
