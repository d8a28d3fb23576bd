//! The upgrade wizard: the new element, what to consume if there is a real choice, then a review. A quick upgrade
//! has only the first step.

mod review;

use ratatui::layout::{Position, Rect};

use super::element::{element_columns, shop_column, shop_note};
use super::{Flow, Question, Screen};
use crate::game::{Command, ConsumedPlaces, Piece, SeatView};
use crate::rules::{Element, Named};
use crate::table::PendingUpgrade;
use crate::ui::canvas::{Canvas, Target, below, row};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::request::Request;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::button;
use crate::ui::widgets::icon::UnitIcon;
use crate::ui::widgets::menu::{self, Menu};
use crate::ui::{chores, hints};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Step {
    Element,
    Consume,
    Review,
}

pub struct Wizard {
    pending: PendingUpgrade,
    step: Step,
    menu: Menu,
    is_quick: bool,
}

/// Why an avatar cannot be upgraded, with everything that it lacks: "needs 1 more Wind".
pub(super) fn unmet(view: &SeatView<'_>, piece: &Piece) -> Option<String> {
    let Some(copies) = view.copies_for(piece.avatar) else {
        return view.me().check_consumed(view.rules(), piece, None).err().map(|limit| limit.to_string());
    };
    let missing = |element: Element| copies.saturating_sub(view.me().candidates(piece, element).count());
    let lacks = piece.avatar.elements().filter(|&element| missing(element) > 0);
    let lacks: Vec<String> = lacks.map(|element| format!("{} more {element}", missing(element))).collect();
    (!lacks.is_empty()).then(|| format!("The upgrade needs {} (one star, any role).", lacks.join(" and ")))
}

/// Offers to resume an upgrade from an earlier phase or an earlier day, once it has been checked again.
pub(super) fn offer(context: &mut Context<'_>, pending: &PendingUpgrade) -> Option<Question> {
    let view = context.table?.view();
    let fault = match view.me().at(pending.at).filter(|piece| piece.avatar == pending.avatar) {
        Some(piece) => unmet(&view, piece),
        None => Some(format!("That avatar is no longer on {}.", pending.at)),
    };
    if let Some(fault) = fault {
        context.say(styled::coloured(TextColour::Warning, format!("Your unfinished upgrade is off. {fault}")));
        context.ask(Request::KeepPendingUpgrade(None));
        return None;
    }
    let text = styled::text("You were upgrading ")
        .and(UnitIcon::new(pending.avatar, true).label(context.ui.theme().ascii))
        .text(format!(" on {}.", pending.at));
    let pending = pending.clone();
    let resume = move |context: &mut Context<'_>| match context.table {
        Some(table) => Flow::Replace(Box::new(Wizard::resume(&table.view(), pending.clone()))),
        None => Flow::Close,
    };
    Some(Question::new("An unfinished upgrade", &[text]).answer("Resume it", resume).answer("Discard it", |context| {
        context.ask(Request::KeepPendingUpgrade(None));
        Flow::Close
    }))
}

impl Wizard {
    pub fn start(context: &mut Context<'_>, piece: &Piece) -> Self {
        let wizard = Self { is_quick: false, ..Self::quick(context, piece) };
        context.ask(Request::KeepPendingUpgrade(Some(wizard.pending.clone())));
        wizard
    }

    /// For an avatar that the bench can feed. Nothing is decided before its one key, so nothing is saved.
    pub fn quick(context: &Context<'_>, piece: &Piece) -> Self {
        let pending = PendingUpgrade { at: piece.at, avatar: piece.avatar, element: None, consume: None };
        let unlocked = |element: &Element| context.table.is_some_and(|table| table.me().unlocked[*element]);
        let selected = Self::options(&pending).iter().position(unlocked).unwrap_or(0);
        Self { pending, step: Step::Element, menu: Menu { selected }, is_quick: true }
    }

    /// Opens a pending upgrade at its review if it still holds as a whole, and otherwise at the start.
    fn resume(view: &SeatView<'_>, pending: PendingUpgrade) -> Self {
        let wizard = Self { pending, step: Step::Review, menu: Menu::default(), is_quick: false };
        if wizard.command().is_some_and(|command| view.allows(&command)) {
            return wizard;
        }
        let pending = PendingUpgrade { element: None, consume: None, ..wizard.pending.clone() };
        Self { pending, step: Step::Element, ..wizard }
    }

    fn options(pending: &PendingUpgrade) -> Vec<Element> {
        Element::all().filter(|&element| !pending.avatar.has(element)).collect()
    }

    fn command(&self) -> Option<Command> {
        Some(Command::Upgrade {
            at: self.pending.at,
            element: self.pending.element?,
            consume: self.pending.consume.clone(),
        })
    }

    fn candidates<'g>(&self, view: &SeatView<'g>) -> Vec<&'g Piece> {
        let Some(piece) = view.me().at(self.pending.at) else { return Vec::new() };
        piece.avatar.elements().flat_map(|element| view.me().candidates(piece, element)).collect()
    }

    /// The avatars chosen to be consumed, or the default ones.
    fn consumed(&self, view: &SeatView<'_>) -> ConsumedPlaces {
        let default = || view.me().check_consumed(view.rules(), view.me().at(self.pending.at)?, None).ok();
        self.pending.consume.clone().or_else(default).unwrap_or_default()
    }

    /// Whether there are more candidates than needed, and it matters which go. A bench that is used up exactly
    /// leaves no real choice: nobody consumes their squad while the bench would do.
    fn has_choice(&self, view: &SeatView<'_>) -> bool {
        let candidates = self.candidates(view);
        let copies = view.copies_for(self.pending.avatar).unwrap_or(0);
        self.pending.avatar.elements().any(|element| {
            let of_element = |on_board: bool| {
                candidates.iter().filter(move |piece| piece.avatar.main() == element && piece.at.is_board() == on_board)
            };
            match of_element(false).count().checked_sub(copies) {
                Some(0) => false,
                Some(_) => of_element(false).any(|piece| of_element(false).any(|other| other.avatar != piece.avatar)),
                None => of_element(false).count() + of_element(true).count() > copies,
            }
        })
    }

    fn steps(&self, view: &SeatView<'_>) -> Vec<Step> {
        [Step::Element, Step::Consume, Step::Review]
            .into_iter()
            .filter(|&step| step != Step::Consume || self.has_choice(view))
            .collect()
    }

    fn go(&mut self, view: &SeatView<'_>, offset: isize) {
        let steps = self.steps(view);
        let index = steps.iter().position(|&step| step == self.step).unwrap_or(0);
        self.step = steps[index.saturating_add_signed(offset).min(steps.len() - 1)];
        let chosen = Self::options(&self.pending).iter().position(|&element| Some(element) == self.pending.element);
        self.menu.selected = chosen.filter(|_| self.step == Step::Element).unwrap_or(0);
    }

    /// Moves on if the game would accept the upgrade as it stands, and otherwise says why not.
    fn go_on(&mut self, view: &SeatView<'_>, context: &mut Context<'_>) {
        match self.command().map(|command| view.check(&command)) {
            Some(Err(rejection)) => context.refuse(rejection),
            _ => self.go(view, 1),
        }
    }

    /// Moves through the elements, and returns the one that the key chooses, if any.
    fn element_for(&mut self, act: Act) -> Option<Element> {
        let options = Self::options(&self.pending);
        self.menu.handle_key(act, options.len());
        let by_key = act.slot().map(|slot| Element::ALL[slot]);
        by_key.or((act == Act::Confirm).then(|| options[self.menu.selected]))
    }

    fn choose_element(&mut self, act: Act, view: &SeatView<'_>, context: &mut Context<'_>) {
        if let Some(element) = self.element_for(act) {
            self.pending.element = Some(element);
            self.pending.consume = None;
            self.go_on(view, context);
        }
    }

    fn act_quickly(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let at = self.pending.at;
        let command = self.element_for(act).map(|element| Command::Upgrade { at, element, consume: None });
        let is_done = act == Act::Back || command.is_some_and(|command| context.try_play(command));
        if is_done { Flow::Close } else { Flow::Stay }
    }

    /// The line above the steps' content.
    fn heading(&self, view: &SeatView<'_>, ascii: bool) -> StyledText {
        if self.is_quick {
            let consumed = self.consumed(view);
            let pieces = consumed.iter().filter_map(|&place| view.me().at(place));
            let labels = styled::join(pieces.map(|piece| UnitIcon::new(piece.avatar, true).label(ascii)), " ");
            return styled::text("Add an element. It uses up ").and(labels);
        }
        let crumbs = (1..).zip(self.steps(view)).map(|(number, step)| match format!("{number} {step:?}") {
            name if step == self.step => styled::bold(TextColour::Key, format!("[{name}]")),
            name => styled::dim(name),
        });
        styled::join(crumbs, " › ")
    }

    /// The first row goes on; each of the others marks or spares a candidate.
    fn choose_consumed(&mut self, act: Act, view: &SeatView<'_>, context: &mut Context<'_>) {
        let candidates = self.candidates(view);
        self.menu.handle_key(act, candidates.len() + 1);
        let toggled = match act {
            Act::Confirm if self.menu.selected == 0 => return self.go_on(view, context),
            Act::Confirm | Act::Left | Act::Right => self.menu.selected.checked_sub(1),
            _ => act.slot(),
        };
        if let Some(piece) = toggled.and_then(|index| candidates.get(index)) {
            let mut consumed = self.consumed(view);
            match consumed.iter().position(|&place| place == piece.at) {
                Some(index) => {
                    consumed.remove(index);
                }
                None if consumed.is_full() => {}
                None => consumed.push(piece.at),
            }
            self.pending.consume = Some(consumed);
        }
    }

    fn confirm(&self, context: &mut Context<'_>) -> Flow {
        let Some(command) = self.command() else { return Flow::Stay };
        if !context.try_play(command) {
            return Flow::Stay;
        }
        context.ask(Request::KeepPendingUpgrade(None));
        Flow::Close
    }

    fn draw_elements(&self, canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, view: &SeatView<'_>) {
        let rules = view.rules();
        let traits = view.me().traits();
        let options = Self::options(&self.pending);
        let line = |&element: &Element| {
            let mut after = traits;
            after.add(crate::rules::Avatar::new(self.pending.avatar.role, element));
            let combinations = hints::new_combinations(rules, &traits, &after).join(", ");
            let gain = if combinations.is_empty() {
                styled::dim("·")
            } else {
                styled::coloured(TextColour::Gold, combinations)
            };
            element_columns(view, ui, element).and(gain.pad(31)).and(shop_column(view, element))
        };
        canvas.line(area, &styled::dim("    Element   Left  Fielded    New combinations               In your shop"));
        self.menu.draw(canvas, below(area, 1), &options.iter().map(line).collect::<Vec<_>>());
        let selected = options[self.menu.selected.min(options.len() - 1)];
        let mut notes = vec![styled::element(selected).text(format!(" trait: {}.", rules.trait_text(selected, 0)))];
        if let Some(next) =
            self.pending.avatar.upgraded(selected).and_then(|after| Some((after, view.copies_for(after)?)))
        {
            notes.push(styled::dim(format!("Its next star would need {} each of {}.", next.1, next.0.element_list())));
        }
        notes.push(styled::dim(format!("Its ability and counters stay those of {}.", self.pending.avatar.main())));
        notes.push(shop_note(view, selected));
        canvas.lines(below(area, 7), &notes);
    }

    fn draw_consumed(&self, canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, view: &SeatView<'_>) {
        let consumed = self.consumed(view);
        let candidates = self.candidates(view);
        let copies = view.copies_for(self.pending.avatar).unwrap_or(0);
        let counts = self.pending.avatar.elements().map(|element| {
            let marked = candidates
                .iter()
                .filter(|piece| piece.avatar.main() == element && consumed.contains(&piece.at))
                .count();
            styled::element(element).coloured(
                if marked == copies { TextColour::Good } else { TextColour::Warning },
                format!(" {marked}/{copies}"),
            )
        });
        let mut lines = vec![styled::bold(TextColour::Text, "Go on with these: ").and(styled::join(counts, ", "))];
        lines.extend(candidates.iter().enumerate().map(|(index, piece)| {
            let key = Act::SLOTS.get(index).map_or_else(StyledText::default, |&act| ui.key(act)).pad(2);
            let mark =
                if consumed.contains(&piece.at) { styled::bold(TextColour::Gold, "[x] ") } else { styled::dim("[ ] ") };
            let place = styled::coloured(
                if piece.at.is_board() { TextColour::Warning } else { TextColour::Dim },
                format!(" on {}", piece.at),
            );
            key.and(mark)
                .and(UnitIcon::new(piece.avatar, true).label(canvas.theme.ascii))
                .text(format!(" {}", piece.avatar.role))
                .and(place)
        }));
        self.menu.draw(canvas, area, &lines);
    }
}

impl Screen for Wizard {
    fn could_play(&self, act: Act) -> bool {
        act == Act::Confirm || act.slot().is_some()
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        let Some(view) = table.map(|table| table.view()) else { return };
        let label = UnitIcon::new(self.pending.avatar, true).label(canvas.theme.ascii);
        let title = styled::bold(TextColour::Text, "Upgrade ").and(label).text(format!(" on {}", self.pending.at));
        let others = chores::upgradable(&view).len() > 1;
        let buttons = match self.step {
            Step::Element if self.is_quick => vec![
                button(&Act::SLOTS, "upgrade with that element"),
                button(&[Act::Up, Act::Down], "compare"),
                button(&[Act::Confirm], "choose"),
                button(&[Act::Back], "cancel"),
            ],
            Step::Element => vec![
                button(&Act::SLOTS, "add that element"),
                button(&[Act::Confirm], "choose"),
                button(&[Act::Next], "another avatar").enabled(others),
                button(&[Act::Back], "cancel"),
            ],
            Step::Consume => vec![
                button(&Act::SLOTS, "mark or spare"),
                button(&[Act::Confirm], "choose"),
                button(&[Act::Back], "back"),
            ],
            Step::Review => vec![button(&[Act::Confirm], "upgrade"), button(&[Act::Back], "back")],
        };
        let review = self
            .pending
            .element
            .filter(|_| self.step == Step::Review)
            .map(|element| review::lines(&view, &self.pending, element, &self.consumed(&view), canvas.theme.ascii));
        let height = review.as_ref().map_or(0, Vec::len).clamp(11, 16) as u16;
        let area = menu::dialog(canvas, ui, title, (menu::WIDE, height + 3), &buttons);
        canvas.line(area, &self.heading(&view, canvas.theme.ascii));
        let body = Rect { height, ..below(area, 2) };
        match (review, self.step) {
            (Some(lines), _) => canvas.lines(body, &lines),
            (None, Step::Consume) => self.draw_consumed(canvas, body, ui, &view),
            (None, _) => self.draw_elements(canvas, body, ui, &view),
        }
        let prompt = (self.step == Step::Review).then(|| ui.key(Act::Confirm).text(" upgrades it. It costs no gold."));
        canvas.line(row(area, area.height - 1), &ui.notices.current.last().cloned().or(prompt).unwrap_or_default());
        if self.step == Step::Review {
            canvas.claim(row(area, area.height - 1), Target::Button(Act::Confirm));
        }
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let Some(view) = context.table.map(|table| table.view()) else { return Flow::Close };
        if self.is_quick {
            return self.act_quickly(act, context);
        }
        let before = self.pending.clone();
        match (self.step, act) {
            (Step::Element, Act::Back) => {
                context.ask(Request::KeepPendingUpgrade(None));
                return Flow::Close;
            }
            (_, Act::Back) => self.go(&view, -1),
            (Step::Element, Act::Next) => {
                let ready = chores::upgradable(&view);
                let next = ready
                    .iter()
                    .position(|piece| piece.at == self.pending.at)
                    .map_or(0, |index| (index + 1) % ready.len());
                return ready
                    .get(next)
                    .map_or(Flow::Stay, |piece| Flow::Replace(Box::new(Self::start(context, piece))));
            }
            (Step::Element, _) => self.choose_element(act, &view, context),
            (Step::Consume, _) => self.choose_consumed(act, &view, context),
            (Step::Review, Act::Confirm) => return self.confirm(context),
            (Step::Review, _) => {}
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
