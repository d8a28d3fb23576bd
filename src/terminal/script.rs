//! Key scripts: the real interface on virtual time.

use std::str::FromStr;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use crate::rules::UnknownName;
use crate::session::{LARGEST, Session};
use crate::table::Millis;
use crate::ui::{Input, Key, Mouse};

/// An hour.
const LONGEST_WAIT: Millis = 3_600_000;
/// What may stand in angle brackets. A misspelt word is compared with these.
const WORDS: [&str; 22] = [
    "Enter",
    "Esc",
    "Space",
    "Tab",
    "S-Tab",
    "Up",
    "Down",
    "Left",
    "Right",
    "C-c",
    "Backspace",
    "Home",
    "End",
    "PageUp",
    "PageDown",
    "wait",
    "click",
    "rclick",
    "hover",
    "drag",
    "size",
    "snap",
];

#[derive(Debug, Clone, PartialEq)]
enum ScriptStep {
    Input(Input),
    Wait(Millis),
    Snap,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Script(Vec<ScriptStep>);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct BadScript {
    line: usize,
    column: usize,
    message: String,
}

impl FromStr for Script {
    type Err = BadScript;

    fn from_str(script: &str) -> Result<Self, BadScript> {
        let mut steps = Vec::new();
        for (line, text) in (1..).zip(script.trim_start_matches('\u{feff}').lines()) {
            let mut letters = (1..).zip(text.chars());
            while let Some((column, letter)) = letters.next() {
                let fault = |message: String| BadScript { line, column, message };
                if letter == '<' {
                    if !letters.clone().any(|(_, letter)| letter == '>') {
                        return Err(fault("this \"<\" has no \">\"".into()));
                    }
                    let inside: String =
                        letters.by_ref().map(|(_, letter)| letter).take_while(|&letter| letter != '>').collect();
                    steps.extend(bracketed(&inside).map_err(fault)?);
                } else if !letter.is_whitespace() {
                    if letter.is_control() {
                        return Err(fault("a control character is not a key".into()));
                    }
                    steps.push(ScriptStep::Input(Input::Key(Key::Char(letter))));
                }
            }
        }
        Ok(Self(steps))
    }
}

/// The steps that the text between `<` and `>` stands for.
fn bracketed(inside: &str) -> Result<Vec<ScriptStep>, String> {
    let inside = inside.trim();
    let (word, rest) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
    let word = word.to_lowercase();
    let arguments = rest.split([',', ' ', '\t']).filter(|argument| !argument.is_empty());
    let numbers: Option<Vec<u16>> = arguments.map(|argument| argument.parse::<u16>().ok()).collect();
    let mouse = |mouse: Mouse, x: u16, y: u16| ScriptStep::Input(Input::Mouse(mouse, Position::new(x, y)));
    let usage = |example: &str| Err(format!("write it as in <{word} {example}>"));
    match (word.as_str(), numbers.as_deref()) {
        ("snap", Some([])) => Ok(vec![ScriptStep::Snap]),
        ("wait", _) => match rest.trim().parse() {
            Ok(millis @ 0..=LONGEST_WAIT) => Ok(vec![ScriptStep::Wait(millis)]),
            _ => Err(format!("a wait is 0 to {LONGEST_WAIT} milliseconds, as in <wait 1500>")),
        },
        ("size", _) => Ok(vec![ScriptStep::Input(Input::Resize(parse_size(rest)?))]),
        ("click", Some(&[x, y])) => Ok(vec![mouse(Mouse::Press, x, y), mouse(Mouse::Release, x, y)]),
        ("rclick", Some(&[x, y])) => Ok(vec![mouse(Mouse::RightPress, x, y)]),
        ("hover", Some(&[x, y])) => Ok(vec![mouse(Mouse::Hover, x, y)]),
        ("drag", Some(&[x, y, to_x, to_y])) => {
            Ok(vec![mouse(Mouse::Press, x, y), mouse(Mouse::Drag, to_x, to_y), mouse(Mouse::Release, to_x, to_y)])
        }
        ("click" | "rclick" | "hover", _) => usage("30,10"),
        ("drag", _) => usage("30,10 36,10"),
        _ => match word.parse().ok().filter(|_| rest.is_empty()) {
            Some(key) => Ok(vec![ScriptStep::Input(Input::Key(key))]),
            None => Err(UnknownName::among("word", inside, WORDS).to_string()),
        },
    }
}

pub fn parse_size(text: &str) -> Result<Size, String> {
    let length = |number: &str| number.trim().parse().ok();
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some(Size::new(length(width)?, length(height)?)));
    size.filter(|size| size.width <= LARGEST.width && size.height <= LARGEST.height)
        .ok_or_else(|| format!("a size is columns x rows, as in 80x24, and at most {LARGEST}"))
}

impl Script {
    /// Plays the script, and shows each `<snap>` and the last frame. A key that quits ends it early.
    pub fn run<E>(&self, session: &mut Session, mut show: impl FnMut(&Buffer) -> Result<(), E>) -> Result<(), E> {
        let mut frame = Buffer::default();
        session.wait_for_bots();
        for step in &self.0 {
            if session.is_over() {
                break;
            }
            match step {
                ScriptStep::Input(input) => handle(session, input.clone()),
                ScriptStep::Wait(millis) => wait(session, *millis),
                ScriptStep::Snap => {
                    session.draw(&mut frame);
                    show(&frame)?;
                }
            }
        }
        session.draw(&mut frame);
        show(&frame)
    }
}

/// Bots take no virtual time.
fn handle(session: &mut Session, input: Input) {
    session.handle(input);
    session.wait_for_bots();
}

/// Lets time pass in the steps in which a terminal would wake.
fn wait(session: &mut Session, mut left: Millis) {
    while left > 0 {
        let step = session.wake_in().map_or(left, |wake| wake.clamp(1, left));
        handle(session, Input::Elapsed(step));
        left -= step;
    }
}
