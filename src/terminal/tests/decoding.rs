//! A terminal's bytes, split, late, unfinished or arbitrary.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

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
    for silence in [0, 100] {
        assert_eq!(decode(&[(0, b"\x1b"), (silence, b"1"), (100, b"d")]), [vec![ESC], letters("1d")].concat());
        assert_eq!(decode(&[(0, b"\x1b"), (silence, b"\x1b[A")]), [ESC, Input::Key(Key::Up)]);
    }
    assert_eq!(decode(&[(0, b"\x1b"), (100, b"O"), (100, b"A")]), [vec![ESC], letters("OA")].concat());
}

#[test]
fn the_late_tail_of_a_sequence_leaks_no_keys() {
    // The release of the right button and a press of the middle one mean nothing to the game, but hold digits too.
    for bytes in [CLICK, b"\x1b[<2;12;5m", b"\x1b[<1;12;5M", b"\x1b[A", b"\x1b[5~", b"\x1b[3~"] {
        for (head, tail) in (1..bytes.len()).map(|at| bytes.split_at(at)) {
            let mut inputs = decode(&[(0, head), (700, &[tail, b"d"].concat())]);
            inputs.retain(|input| *input != ESC);
            assert_eq!(inputs, letters("d"), "{head:?} {tail:?}");
        }
    }
}

#[test]
fn a_late_mouse_report_leaks_no_keys_even_in_several_pieces() {
    for first in 1..CLICK.len() {
        for second in first.max(2) + 1..CLICK.len() {
            let mut inputs = decode(&[(0, &CLICK[..first]), (700, &CLICK[first..second]), (5, &CLICK[second..])]);
            inputs.retain(|input| *input != ESC);
            assert_eq!(inputs, [], "split at {first} and {second}");
        }
    }
}

#[test]
fn nothing_unfinished_swallows_ctrl_c_or_the_keys_after_a_silence() {
    for start in [&b"\x1b]"[..], b"\x1bP", b"\x1b[", b"\x1b[<0;1", b"\x1b[M", b"\x1bO", b"\x1b[200~abc", b"\xe5\xad"] {
        assert_eq!(decode(&[(0, start), (0, b"\x03")]).last(), Some(&INTERRUPT), "{start:?}");
        assert_eq!(decode(&[(0, start), (600, b"q")]).last(), letters("q").last(), "{start:?}");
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
    assert!(matches!(&pasted[..], [Input::Paste(text), Input::Key(Key::Char('d'))] if text.len() <= 1024));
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
