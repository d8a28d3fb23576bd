//! An action whose default key has given way to a player's own.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Act, Keymap};
use crate::ui::canvas::Canvas;
use crate::ui::context::{HostInfo, UiState};
use crate::ui::input::Key;
use crate::ui::settings::Settings;
use crate::ui::tests::player::{PLAIN, SMALL, launch};
use crate::ui::widgets::bars;

#[test]
fn the_key_bar_leaves_out_an_action_without_a_key() {
    let f5 = Key::Function(5);
    let area = Rect::new(0, 0, 40, 1);
    let keymap = Keymap::with_later_default(Act::Arrange, &[f5], &BTreeMap::from([(Act::Reroll, vec![f5])])).unwrap();
    let ui = UiState { keymap, ..UiState::new(Settings::default(), launch(PLAIN).display, SMALL, HostInfo::default()) };
    let buttons = [bars::button(&[Act::Arrange], "arrange"), bars::button(&[Act::Reroll], "roll")];
    let mut frame = Buffer::empty(area);
    bars::keys(&mut Canvas::new(&mut frame, ui.theme()), area, &ui, &buttons);
    let bar: String = frame.content.iter().map(|cell| cell.symbol()).collect();
    assert_eq!(bar.trim_end(), "F5 roll");
}
