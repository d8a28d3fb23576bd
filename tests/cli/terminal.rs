//! Taking the terminal over, reading it, and giving it back.

use vt100::MouseProtocolMode;

use crate::support::pty::Terminal;
use crate::support::{Home, assert_contains};

fn assert_taken_over(terminal: &Terminal) {
    let screen = terminal.screen();
    assert!(terminal.is_raw() && screen.alternate_screen() && screen.hide_cursor() && screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::AnyMotion);
}

#[test]
fn the_terminal_is_restored_after_q_ctrl_c_and_each_signal() {
    for way_out in ["q", "\x03", "TERM", "INT", "HUP", "QUIT"] {
        let home = Home::new();
        let mut terminal = Terminal::new_game(&home);
        assert_taken_over(&terminal);
        assert!(!terminal.is_restored());
        let status = if way_out.len() == 1 { terminal.send(way_out) } else { terminal.signal(way_out) }.exit();
        assert!(status.success() && terminal.is_restored(), "{way_out:?}: {status}");
        assert_eq!(terminal.text(), "", "{way_out:?}");
    }
}

/// A shell with job control, in which `job` has started the game. `$0` is the binary.
fn job(home: &Home, job: &str) -> Terminal {
    let script = format!("set -m; {job}; while echo stopped && read -r _; do fg >/dev/null && exit; done");
    let mut terminal = Terminal::shell(home, &script);
    terminal.wait_for("? help");
    terminal
}

#[test]
fn ctrl_z_hands_the_terminal_back_until_fg_even_from_under_a_wrapper() {
    for line in [r#""$0" play --seed 7"#, r#"sh -c '"$0" play --seed 7; true' "$0""#] {
        let home = Home::new();
        let mut terminal = job(&home, line);
        terminal.send("\x1a").wait_for("stopped").wait_until("the terminal", Terminal::is_restored);
        terminal.resize(120, 36).send("\n").wait_for("╭ TRAITS").wait_for("? help");
        assert_taken_over(&terminal);
        terminal.send("f").wait_for("FROZEN").quit_after("");
        assert!(terminal.is_restored());
    }
}

#[test]
fn ctrl_z_and_sigtstp_do_not_stop_a_game_that_nothing_could_resume() {
    let home = Home::new();
    let mut terminal = Terminal::new_game(&home);
    terminal.send("\x1a").wait_for("No shell could resume").send("f").wait_for("FROZEN");
    terminal.signal("TSTP").wait_for("No shell could resume").quit_after("");
    let mut wrapped = Terminal::shell(&home, r#""$0" play --continue; true"#);
    wrapped.wait_for("? help").send("\x1a").wait_for("No shell could resume").quit_after("");
}

#[test]
fn modes_that_an_earlier_program_left_on_are_switched_off() {
    let home = Home::new();
    let mut terminal = Terminal::shell(&home, r#"printf '\033=\033[?1h\033[5;9r\033[?6h'; exec "$0" play --seed 7"#);
    let screen = terminal.wait_for("? help").screen();
    assert!(!screen.application_keypad() && !screen.application_cursor());
    assert!(screen.contents().starts_with("Round 1"), "{}", screen.contents());
}

#[test]
fn ctrl_l_repaints_a_damaged_screen() {
    let home = Home::new();
    let mut terminal = Terminal::new_game(&home);
    let whole = terminal.text();
    terminal.damage("\x1b[2J\x1b[5;5Ha message from wall").send("\x0c");
    terminal.wait_until("the whole screen", |terminal| terminal.text() == whole);
    assert_taken_over(&terminal);
}

#[test]
fn chords_and_replies_to_other_programs_spend_and_sell_nothing() {
    let home = Home::new();
    let mut terminal = Terminal::new_game(&home);
    let top_bar = |terminal: &Terminal| terminal.text().lines().next().map(String::from);
    let before = top_bar(terminal.send("11w").wait_for("Squad 1/"));
    terminal.send("\x1bx\x1be\x1b]11;rgb:1e1e/1e1e/2e2e\x1b\\f").wait_for("FROZEN");
    assert_eq!(top_bar(&terminal), before);
}

#[test]
fn an_audio_player_is_given_a_wav_file_by_its_path() {
    for player in ["pw-play", "afplay"] {
        let home = Home::new();
        home.write("settings.json", r#"{"volume": 40}"#);
        home.write(player, "#!/bin/sh\n/bin/cp \"$1\" heard.tmp && /bin/mv heard.tmp heard.wav\n");
        let mut terminal = Terminal::shell(&home, &format!(r#"chmod +x {player}; PATH=$PWD exec "$0" play --seed 7"#));
        terminal.wait_for("? help").send("11").wait_until("a sound", |_| home.path("heard.wav").exists());
        assert!(std::fs::read(home.path("heard.wav")).unwrap().starts_with(b"RIFF"));
    }
}

#[test]
fn a_redirected_stream_or_a_dumb_terminal_is_refused_with_the_alternatives() {
    for line in [r#""$0" play </dev/null"#, r#""$0" play >out.txt"#, r#"TERM=dumb "$0" play"#] {
        let home = Home::new();
        let mut terminal = Terminal::shell(&home, line);
        assert_eq!(terminal.exit().exit_code(), 1, "{line}");
        assert_contains(&terminal.text(), "elements frames");
        assert_contains(&terminal.text(), "elements api");
        assert!(terminal.is_restored() && !home.path("save.json").exists(), "{line}");
    }
}

#[test]
fn a_resize_is_followed_down_to_too_small_and_back() {
    let home = Home::new();
    let mut terminal = Terminal::new_game(&home);
    terminal.resize(60, 20).wait_for("This terminal is 60x20").resize(120, 36).wait_for("╭ TRAITS");
    terminal.resize(30, 8).wait_for("needs 80x23").quit_after("");
}

#[test]
fn a_paste_presses_no_keys() {
    let home = Home::new();
    let mut terminal = Terminal::new_game(&home);
    terminal.send("\x1b[200~11 q\r\x1b[201~f").wait_for("FROZEN").wait_for("BENCH 0/9").wait_for("Round 1 ");
}

#[test]
fn a_lone_esc_closes_a_dialog_and_a_mouse_report_presses_a_button() {
    let home = Home::new();
    let mut terminal = Terminal::new_game(&home);
    let column = terminal.screen().rows(0, 80).last().unwrap().find("F freeze").unwrap() + 1;
    terminal.send("p").wait_for("Paused").send("\x1b").wait_for("F freeze");
    terminal.send(&format!("\x1b[<0;{column};24M\x1b[<0;{column};24m")).wait_for("FROZEN");
}

#[test]
fn a_mouse_that_is_switched_off_is_left_to_the_terminal() {
    let home = Home::new();
    home.write("settings.json", r#"{"mouse": false}"#);
    assert_eq!(Terminal::new_game(&home).screen().mouse_protocol_mode(), MouseProtocolMode::None);
}
