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

#[test]
fn ctrl_z_and_sigtstp_hand_the_terminal_back_until_sigcont() {
    let home = Home::new();
    let mut terminal = Terminal::new_game(&home);
    terminal.send("\x1a").wait_until("a stop", Terminal::is_stopped).wait_until("the terminal", Terminal::is_restored);
    terminal.resize(120, 36).signal("CONT").wait_for("╭ TRAITS").wait_for("? help");
    assert_taken_over(&terminal);
    terminal
        .signal("TSTP")
        .wait_until("a stop", Terminal::is_stopped)
        .wait_until("the terminal", Terminal::is_restored);
    terminal.signal("CONT").wait_for("? help").send("f").wait_for("FROZEN").quit_after("");
    assert!(terminal.is_restored());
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
    terminal.resize(30, 8).wait_for("needs 80x24").quit_after("");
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
