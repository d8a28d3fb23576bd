//! Attuning: paying to make another of an avatar's elements its main one.

use ratatui::layout::Position;

use super::{Flow, Screen, choosing, drawing};
use crate::combat::helped_by;
use crate::game::{Command, Lineup, Piece, Rejection, SeatView};
use crate::rules::{Avatar, Element, Named, Slug};
use crate::ui::augments;
use crate::ui::canvas::{Canvas, Target, below, row};
use crate::ui::chances::Opposition;
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::hints;
use crate::ui::input::{Key, Mouse};
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::button;
use crate::ui::widgets::menu::{self, Menu};
use crate::ui::widgets::sheet;

const HEIGHT: u16 = 12;

struct Choice {
    after: Avatar,
    /// The chance of then beating the next opponent. None for an avatar on the bench.
    win_percent: Option<i32>,
    together: Option<Together>,
}

/// What would come of attuning every fielded avatar that can take an element, if there are several.
#[derive(Clone, Copy)]
struct Together {
    avatars: usize,
    win_percent: i32,
}

impl Together {
    fn of(view: &SeatView<'_>, opponent: &Opposition<'_>, element: Element) -> Option<Self> {
        let mut board = view.me().lineup();
        let mut avatars = 0;
        for (_, fighter) in &mut board {
            if let Some(attuned) = fighter.avatar().and_then(|avatar| avatar.attuned(element)) {
                *fighter = attuned.into();
                avatars += 1;
            }
        }
        if avatars < 2 {
            return None;
        }
        Some(Self { avatars, win_percent: opponent.win_percent(&board, &view.me().augments)? })
    }
}

pub struct AttuneDialog {
    piece: Piece,
    win_percent_now: Option<i32>,
    choices: Vec<Choice>,
    menu: Menu,
}

impl AttuneDialog {
    /// The error says why this avatar cannot be attuned now. A player with too little gold may still look.
    pub fn new(view: &SeatView<'_>, piece: Piece) -> Result<Self, String> {
        let Some(element) = piece.avatar.elements().nth(1) else {
            return Err("Attuning needs an avatar with two or three stars.".into());
        };
        match view.check(&Command::Attune { at: piece.at, element }) {
            Ok(()) | Err(Rejection::NotEnoughGold { .. }) => {}
            Err(rejection) => return Err(rejection.to_string()),
        }
        let opponent = Opposition::next_opponent(view);
        let win_percent = |avatar: Avatar| opponent.win_percent(&board_with(view, piece, avatar)?, &view.me().augments);
        let win_percent_now = win_percent(piece.avatar);
        let attuned = piece.avatar.elements().filter_map(|element| piece.avatar.attuned(element));
        let choice = |after: Avatar| Choice {
            after,
            win_percent: win_percent(after),
            together: Together::of(view, &opponent, after.main()),
        };
        Ok(Self { piece, win_percent_now, choices: attuned.map(choice).collect(), menu: Menu::default() })
    }

    fn details(view: &SeatView<'_>, choice: &Choice) -> Vec<StyledText> {
        let rules = view.rules();
        let avatar = choice.after;
        let main = avatar.main();
        let entry = |label: &str| styled::dim(label).column(9);
        let lines = [
            entry("Profile").text(rules.profile_text(main)),
            entry("Ability")
                .coloured(TextColour::Of(main), rules.ability_name(avatar))
                .text(format!(". {}", rules.form_text(main, None))),
            entry("Traits").text("They stay as they are."),
        ];
        let together = choice.together.map(|Together { avatars, win_percent }| {
            entry("Together")
                .text(format!("If all {avatars} that can were attuned to {main}, you would win {win_percent}%."))
        });
        styled::wrap_all(lines.iter().chain(&together), menu::WIDE)
    }
}

/// The seat's board with another avatar in a piece's place. None for a piece on the bench.
fn board_with(view: &SeatView<'_>, piece: Piece, avatar: Avatar) -> Option<Lineup> {
    let mut board = view.me().lineup();
    let (_, fighter) = board.iter_mut().find(|(hex, _)| Some(*hex) == piece.at.hex())?;
    *fighter = avatar.into();
    Some(board)
}

/// Names the seat's augments that would stop acting with another board, or else those that would start.
fn change_to_augments(view: &SeatView<'_>, after: &Lineup) -> Option<StyledText> {
    let rules = view.rules();
    let now = view.me().lineup();
    let acting_only_for = |board: &Lineup, other: &Lineup| {
        let acts = |key: Slug, board: &Lineup| !helped_by(rules, key, board).is_empty();
        let keys = view.me().augments.iter().copied().filter(|&key| acts(key, board) && !acts(key, other));
        Some(augments::names(rules, &keys.collect::<Vec<Slug>>())).filter(|names| !names.is_empty())
    };
    let stopped = acting_only_for(&now, after).map(|names| names.bold(TextColour::Bad, " would stop acting."));
    stopped.or_else(|| Some(acting_only_for(after, &now)?.bold(TextColour::Good, " would start to act.")))
}

/// An avatar's main element, its ability, and how it meets the next opponent's elements.
fn columns(view: &SeatView<'_>, avatar: Avatar) -> StyledText {
    let ability = styled::text(view.rules().ability_name(avatar)).fit(16).pad(17);
    styled::element(avatar.main()).pad(11).and(ability).and(hints::matchup(view, avatar.main()).pad(18))
}

/// A chance to win, with what it gains over the present one.
fn chance(win_percent: Option<i32>, now: Option<i32>) -> StyledText {
    let Some((then, now)) = win_percent.zip(now) else { return styled::dim("·") };
    let chance = styled::text(format!("{then}%")).pad(5);
    match then - now {
        0 => chance,
        gain => chance.bold(if gain > 0 { TextColour::Good } else { TextColour::Bad }, format!("{gain:+}")),
    }
}

fn price(view: &SeatView<'_>) -> StyledText {
    let me = view.me();
    let rules = view.rules();
    let gold = me.attune_price(rules);
    let price = if gold == 0 { "It is free".into() } else { format!("It costs {gold} of your {} gold", me.gold) };
    let next = me.attune_price_after(rules, me.attunements.len() + 1);
    let rise = if next > gold { format!(", and later ones {next} or more") } else { String::new() };
    let left = me.attunements_left(rules, view.round());
    styled::coloured(TextColour::Gold, price).dim(format!("{rise}. {left} left this round."))
}

impl Screen for AttuneDialog {
    fn is_dialog(&self) -> bool {
        true
    }

    fn could_play(&self, act: Act) -> bool {
        choosing::is_choice(act)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        let Some(table) = table else { return };
        let view = table.view();
        let Piece { avatar, at, .. } = self.piece;
        let selected = self.choices[self.menu.selected].after;
        let title = styled::bold(TextColour::Text, "Attune the ").and(sheet::title(avatar.into()));
        let buttons = [
            button(&[Act::Confirm], format!("attune to {}", selected.main().title())),
            button(&[Act::Up, Act::Down], "compare").enabled(self.choices.len() > 1),
            button(&[Act::Back], "cancel"),
        ];
        let area = menu::dialog(
            canvas,
            ui,
            title.text(format!(" {}", drawing::whereabouts(at))),
            (menu::WIDE, HEIGHT),
            &buttons,
        );
        canvas.line(area, &price(&view));
        let opponent = table.opponent_name(view.me().opponent, view.round());
        canvas.line(
            row(area, 1),
            &styled::dim(format!("Counters and chances are against {opponent}, whom you fight next.")),
        );
        canvas.line(row(area, 2), &styled::dim("    Main       Ability          Counters          Win chance"));
        let now = self.win_percent_now;
        canvas.line(row(area, 3), &styled::dim("now ").and(columns(&view, avatar)).and(chance(now, now)));
        let line = |(choice, slot): (&Choice, Act)| {
            ui.key(slot).text(" ").and(columns(&view, choice.after)).and(chance(choice.win_percent, now))
        };
        self.menu.draw(canvas, below(area, 4), &self.choices.iter().zip(Act::SLOTS).map(line).collect::<Vec<_>>());
        let change = || change_to_augments(&view, &board_with(&view, self.piece, selected)?);
        canvas.line(row(area, 6), &drawing::latest_notice(ui).or_else(change).unwrap_or_default());
        canvas.lines(below(area, 7), &Self::details(&view, &self.choices[self.menu.selected]));
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        context.ui.keymap.means(key, Act::Attune).then_some(Flow::Close)
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        self.menu.handle_key(act, self.choices.len());
        let chosen = choosing::chosen_line(act, self.menu).and_then(|line| self.choices.get(line));
        let Some(choice) = chosen else { return Flow::close_if(act == Act::Back) };
        let is_accepted = context.try_play(Command::Attune { at: self.piece.at, element: choice.after.main() });
        Flow::close_if(is_accepted)
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        self.menu.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }
}

#[cfg(test)]
mod tests {
    use super::chance;

    #[test]
    fn a_chance_is_shown_with_its_gain_or_loss() {
        assert_eq!(chance(Some(50), Some(41)).to_string(), "50%  +9");
        assert_eq!(chance(Some(0), Some(1)).to_string(), "0%   -1");
        assert_eq!(chance(None, None).to_string(), "·");
    }
}
