//! The escape sequences that set a terminal up for the game, and that put it back as it was.

pub const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h";
pub const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l";

/// Every mode that the game relies on, whatever an earlier program has left behind.
pub fn all() -> String {
    let modes = [
        ("no cursor", "\x1b[?25l"),
        ("no wrapping at the margin", "\x1b[?7l"),
        ("bracketed paste", "\x1b[?2004h"),
        ("digits from the keypad", "\x1b>"),
        ("plain cursor keys", "\x1b[?1l"),
        ("no line feed after Enter", "\x1b[20l"),
        ("overwriting, not inserting", "\x1b[4l"),
        ("positions from the screen's corner", "\x1b[?6l"),
        ("no scrolling region", "\x1b[r"),
        ("letters, not line drawing", "\x1b(B\x0f"),
        ("no mouse until the settings ask for it", MOUSE_OFF),
    ];
    modes.map(|(_, sequence)| sequence).concat()
}

/// The alternate screen, in the game's modes.
pub fn enter() -> String {
    format!("\x1b[?1049h{}", all())
}

/// Undoes everything that [`enter`], [`MOUSE_ON`] and painting do.
pub fn leave() -> String {
    format!("\x1b[0m{MOUSE_OFF}\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l")
}
