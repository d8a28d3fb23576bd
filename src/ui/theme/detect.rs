//! What a terminal can show, as far as its environment tells. Over SSH that is the client's.

use super::Theme;
use crate::ui::settings::{Colours, Palette};

/// Parts of a `TERM` that only terminals with true colour have.
const TRUE_COLOUR_NAMES: [&str; 7] = ["direct", "truecolor", "kitty", "alacritty", "foot", "wezterm", "ghostty"];
/// Consoles whose fonts lack stars, Braille and most blocks.
const CONSOLES: [&str; 5] = ["linux", "ansi", "cons25", "sun", "wsvt25"];
/// In these languages, terminals often draw shapes and lines two columns wide.
const WIDE_LANGUAGES: [&str; 3] = ["ja_", "ko_", "zh_"];

/// Gives a variable in lower case, unless it is unset or empty.
type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Theme {
    pub fn detect(look_up: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name: &str| look_up(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let term = variable("TERM").unwrap_or_default();
        Self {
            colours: colours(&term, &variable),
            light: variable("COLORFGBG").is_some_and(|pair| pair.ends_with(";15") || pair.ends_with(";7")),
            ascii: needs_ascii(&term, &variable),
            palette: Palette::Standard,
        }
    }
}

/// `vt100` and `vt220`, but not `vte`.
fn is_dec_terminal(term: &str) -> bool {
    term.strip_prefix("vt").is_some_and(|model| model.starts_with(|first: char| first.is_ascii_digit()))
}

fn colours(term: &str, variable: Environment<'_>) -> Colours {
    let claims_true_colour = variable("COLORTERM").is_some_and(|value| value == "truecolor" || value == "24bit")
        || TRUE_COLOUR_NAMES.iter().any(|name| term.contains(name))
        || variable("WT_SESSION").is_some();
    // GNU screen inherits the claim from the terminal around it, but its version 4 scrambles true colour.
    let is_gnu_screen = (term.starts_with("screen") || variable("STY").is_some()) && variable("TMUX").is_none();
    if variable("NO_COLOR").is_some() || is_dec_terminal(term) {
        Colours::None
    } else if claims_true_colour && !is_gnu_screen {
        Colours::TrueColour
    } else if claims_true_colour || term.contains("256") {
        Colours::Indexed
    } else {
        Colours::Basic
    }
}

fn needs_ascii(term: &str, variable: Environment<'_>) -> bool {
    let is_console = term.split('-').next().is_some_and(|family| CONSOLES.contains(&family));
    let is_unsafe_locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).is_some_and(|locale| {
        let is_unicode = locale.contains("utf-8") || locale.contains("utf8");
        !is_unicode || WIDE_LANGUAGES.iter().any(|language| locale.starts_with(language))
    });
    is_console || is_dec_terminal(term) || is_unsafe_locale
}
