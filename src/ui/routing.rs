//! Whether a key, a click or a paste goes to the chat, to the top screen, or to something that every screen shares.

use ratatui::layout::Position;

use super::canvas::Target;
use super::chat;
use super::context::Context;
use super::input::{Key, Mouse};
use super::keymap::Act;
use super::request::Request;
use super::screens::{self, Flow, Screen};

pub fn press(screen: &mut dyn Screen, key: Key, context: &mut Context<'_>) -> Flow {
    context.ui.notices.current.clear();
    if context.ui.chat.is_open() {
        chat::type_key(key, context);
        return Flow::Stay;
    }
    if let Some(flow) = screen.type_key(key, context) {
        return flow;
    }
    match context.ui.keymap.act(screen.mode(), key) {
        Some(act) => perform(screen, act, context),
        None => screen.unbound(key, context),
    }
}

/// `target` is what lies under the pointer.
pub fn point(
    screen: &mut dyn Screen,
    mouse: Mouse,
    at: Position,
    target: Option<Target>,
    context: &mut Context<'_>,
) -> Flow {
    if !context.ui.settings.mouse || context.ui.chat.is_open() {
        return Flow::Stay;
    }
    if matches!(mouse, Mouse::Press | Mouse::RightPress | Mouse::WheelUp | Mouse::WheelDown) {
        context.ui.notices.current.clear();
    }
    match (mouse, target) {
        (Mouse::Press, Some(Target::Button(act))) => perform(screen, act, context),
        _ => screen.point(mouse, at, target, context),
    }
}

pub fn paste(screen: &mut dyn Screen, text: &str, context: &mut Context<'_>) -> Flow {
    if context.ui.chat.is_open() {
        context.ui.chat.add_text(text);
        return Flow::Stay;
    }
    screen.paste(text, context)
}

/// Carries out the acts that mean the same on every screen, and gives any other to the screen.
fn perform(screen: &mut dyn Screen, act: Act, context: &mut Context<'_>) -> Flow {
    match act {
        Act::Quit => context.ask(Request::Quit),
        Act::Repaint => context.ask(Request::Repaint),
        Act::Chat | Act::Phrase1 | Act::Phrase2 | Act::Phrase3 | Act::Phrase4 => chat::perform(act, context),
        Act::Help if !screen.is_help() => return Flow::open(screens::help(context, screen.mode())),
        _ => return screen.act(act, context),
    }
    Flow::Stay
}
