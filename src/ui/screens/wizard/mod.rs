//! The upgrade wizard: the new element, what to consume if there is a real choice, then a review. A quick upgrade
//! has only the first step.

mod consume_step;
mod element_step;
mod review_step;
mod unfinished;

use ratatui::layout::{Position, Rect};

use super::{Flow, Screen, choosing, drawing};
use crate::game::{Command, Piece, SeatView};
use crate::rules::{Avatar, Element, Named};
use crate::table::PendingUpgrade;
use crate::ui::canvas::{Canvas, Target, below};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::request::Request;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{Button, button};
use crate::ui::widgets::menu::{self, Menu};
use crate::ui::{hints, shortcuts};

pub(super) use unfinished::offer_to_resume;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum WizardStep {
    Element,
    Consume,
    Review,
}

pub struct Wizard {
    pending: PendingUpgrade,
    step: WizardStep,
    menu: Menu,
    is_quick: bool,
}

/// Why an avatar cannot be upgraded. Like every hint, this counts what it lacks as if no fielded avatar were used up.
pub(super) fn why_not_upgradable(view: &SeatView<'_>, piece: &Piece) -> Option<String> {
    let Some(copies) = view.copies_for(piece.avatar) else {
        return view.me().check_consumed(view.rules(), piece, None).err().map(|limit| limit.to_string());
    };
    let has_enough = piece.avatar.elements().all(|element| view.me().candidates(piece, element).count() >= copies);
    let missing = hints::missing_spares(view, piece, Element::title);
    (!has_enough).then(|| format!("The upgrade still needs {missing} (one star, any role)."))
}

fn addable_elements(avatar: Avatar) -> Vec<Element> {
    Element::all().filter(|&element| !avatar.has(element)).collect()
}

impl Wizard {
    pub fn start(context: &mut Context<'_>, piece: &Piece) -> Self {
        let wizard = Self { is_quick: false, ..Self::quick(context, piece) };
        context.ask(Request::KeepPendingUpgrade(Some(wizard.pending.clone())));
        wizard
    }

    /// For an avatar whose copies are all on the bench. One key finishes it, so there is no pending upgrade to save.
    pub fn quick(context: &Context<'_>, piece: &Piece) -> Self {
        let pending = PendingUpgrade { at: piece.at, avatar: piece.avatar, element: None, consume: None };
        let is_in_shop = |element: &Element| context.table.is_some_and(|table| table.me().unlocked[*element]);
        let selected = addable_elements(piece.avatar).iter().position(is_in_shop).unwrap_or(0);
        Self { pending, step: WizardStep::Element, menu: Menu { selected }, is_quick: true }
    }

    /// None until an element has been chosen.
    fn command(&self) -> Option<Command> {
        Some(Command::Upgrade {
            at: self.pending.at,
            element: self.pending.element?,
            consume: self.pending.consume.clone(),
        })
    }

    fn steps(&self, view: &SeatView<'_>) -> Vec<WizardStep> {
        [WizardStep::Element, WizardStep::Consume, WizardStep::Review]
            .into_iter()
            .filter(|&step| step != WizardStep::Consume || self.has_choice_of_consumed(view))
            .collect()
    }

    fn change_step(&mut self, view: &SeatView<'_>, offset: isize) {
        let steps = self.steps(view);
        let index = steps.iter().position(|&step| step == self.step).unwrap_or(0);
        self.step = steps[index.saturating_add_signed(offset).min(steps.len() - 1)];
        let elements = addable_elements(self.pending.avatar);
        let chosen = elements.iter().position(|&element| Some(element) == self.pending.element);
        self.menu.selected = if self.step == WizardStep::Element { chosen.unwrap_or(0) } else { 0 };
    }

    /// Moves on if the game would accept the upgrade as it stands, and otherwise says why not.
    fn go_on(&mut self, view: &SeatView<'_>, context: &mut Context<'_>) {
        match self.command().map(|command| view.check(&command)) {
            Some(Err(rejection)) => context.refuse(rejection),
            _ => self.change_step(view, 1),
        }
    }

    /// The steps, with the current one marked. A quick upgrade says here what it uses up.
    fn heading(&self, view: &SeatView<'_>, ascii: bool) -> StyledText {
        if self.is_quick {
            let consumed = self.consumed(view);
            let pieces = consumed.iter().filter_map(|&place| view.me().at(place));
            let labels = styled::join(pieces.map(|piece| drawing::own_label(piece.avatar, ascii)), " ");
            return styled::text("Add an element. It uses up ").and(labels);
        }
        let names = (1..).zip(self.steps(view)).map(|(number, step)| match format!("{number} {step:?}") {
            name if step == self.step => styled::bold(TextColour::Key, format!("[{name}]")),
            name => styled::dim(name),
        });
        styled::join(names, " › ")
    }

    fn confirm(&self, context: &mut Context<'_>) -> Flow {
        let Some(command) = self.command() else { return Flow::Stay };
        if !context.try_play(command) {
            return Flow::Stay;
        }
        context.ask(Request::KeepPendingUpgrade(None));
        Flow::Close
    }

    /// Starts again with the next avatar that can be upgraded.
    fn go_to_next_avatar(&self, view: &SeatView<'_>, context: &mut Context<'_>) -> Flow {
        let ready = shortcuts::upgradable(view);
        let current = ready.iter().position(|piece| piece.at == self.pending.at);
        let next = current.map_or(0, |index| (index + 1) % ready.len());
        ready.get(next).map_or(Flow::Stay, |piece| Flow::replace(Self::start(context, piece)))
    }

    fn buttons(&self, view: &SeatView<'_>) -> Vec<Button> {
        let has_others = shortcuts::upgradable(view).len() > 1;
        match self.step {
            WizardStep::Element if self.is_quick => vec![
                button(&Act::SLOTS, "upgrade with that element"),
                button(&[Act::Up, Act::Down], "compare"),
                button(&[Act::Confirm], "choose"),
                button(&[Act::Back], "cancel"),
            ],
            WizardStep::Element => vec![
                button(&Act::SLOTS, "add that element"),
                button(&[Act::Confirm], "choose"),
                button(&[Act::Next], "another avatar").enabled(has_others),
                button(&[Act::Back], "cancel"),
            ],
            WizardStep::Consume => vec![
                button(&Act::SLOTS, "mark or spare"),
                button(&[Act::Confirm], "choose"),
                button(&[Act::Back], "back"),
            ],
            WizardStep::Review => vec![button(&[Act::Confirm], "upgrade"), button(&[Act::Back], "back")],
        }
    }
}

impl Screen for Wizard {
    fn could_play(&self, act: Act) -> bool {
        choosing::is_choice(act)
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        let Some(view) = table.map(|table| table.view()) else { return };
        let label = drawing::own_label(self.pending.avatar, canvas.theme.ascii);
        let whereabouts = drawing::whereabouts(self.pending.at);
        let title = styled::bold(TextColour::Text, "Upgrade ").and(label).text(format!(" {whereabouts}"));
        let review = match (self.step, self.pending.element) {
            (WizardStep::Review, Some(element)) => {
                Some(review_step::lines(&view, &self.pending, element, &self.consumed(&view), canvas.theme.ascii))
            }
            _ => None,
        };
        let height = review.as_ref().map_or(0, Vec::len).max(self.element_step_height(&view)).clamp(11, 16) as u16;
        let area = menu::dialog(canvas, ui, title, (menu::WIDE, height + 3), &self.buttons(&view));
        canvas.line(area, &self.heading(&view, canvas.theme.ascii));
        let body = Rect { height, ..below(area, 2) };
        match (review, self.step) {
            (Some(lines), _) => canvas.lines(body, &lines),
            (None, WizardStep::Consume) => self.draw_consume_step(canvas, body, ui, &view),
            (None, _) => self.draw_element_step(canvas, body, ui, &view),
        }
        let footer = drawing::last_row(area);
        let prompt =
            (self.step == WizardStep::Review).then(|| ui.key(Act::Confirm).text(" upgrades it. It costs no gold."));
        canvas.line(footer, &drawing::latest_notice(ui).or(prompt).unwrap_or_default());
        if self.step == WizardStep::Review {
            canvas.claim(footer, Target::Button(Act::Confirm));
        }
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let Some(view) = context.table.map(|table| table.view()) else { return Flow::Close };
        if self.is_quick {
            return self.act_quickly(act, context);
        }
        let before = self.pending.clone();
        match (self.step, act) {
            (WizardStep::Element, Act::Back) => {
                context.ask(Request::KeepPendingUpgrade(None));
                return Flow::Close;
            }
            (_, Act::Back) => self.change_step(&view, -1),
            (WizardStep::Element, Act::Next) => return self.go_to_next_avatar(&view, context),
            (WizardStep::Element, _) => self.choose_element(act, &view, context),
            (WizardStep::Consume, _) => self.choose_consumed(act, &view, context),
            (WizardStep::Review, Act::Confirm) => return self.confirm(context),
            (WizardStep::Review, _) => {}
        }
        if self.pending != before {
            context.ask(Request::KeepPendingUpgrade(Some(self.pending.clone())));
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        self.menu.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }
}
