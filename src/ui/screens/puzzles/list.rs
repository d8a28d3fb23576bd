//! The list of puzzles, with a page for the course, for each idea, and for the player's own losses.

use ratatui::layout::{Position, Rect};

use super::{Listed, PuzzleScreen};
use crate::combat::Group;
use crate::lab::coach::Idea;
use crate::lab::puzzles::Pack;
use crate::rules::Named;
use crate::ui::canvas::{Canvas, Target, below, centred, row};
use crate::ui::context::{Context, HostInfo, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::puzzles;
use crate::ui::screens::{Flow, Screen, choosing, drawing};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, button};
use crate::ui::widgets::menu::{self, Menu};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shelf {
    Course,
    Today,
    Of(Idea),
    Own,
}

impl Shelf {
    fn all() -> Vec<Self> {
        let ideas = Idea::ALL.iter().copied().map(Self::Of);
        [Self::Course, Self::Today].into_iter().chain(ideas).chain([Self::Own]).collect()
    }

    fn title(self) -> String {
        match self {
            Self::Course => "Course".into(),
            Self::Today => "Today".into(),
            Self::Of(idea) => idea.title(),
            Self::Own => "Yours".into(),
        }
    }

    fn description(self, count: usize) -> String {
        match self {
            Self::Course => "Ten lessons in where to stand. Begin here.".into(),
            Self::Today => "One puzzle a day, the same for everybody.".into(),
            Self::Of(idea) => format!("{}. {count} puzzles, from easy to hard.", puzzles::idea(idea)),
            Self::Own => "Fights that you lost, and that one move would have won.".into(),
        }
    }

    fn puzzles(self, host: &HostInfo) -> Vec<Listed> {
        match self {
            Self::Course => Listed::whole_pack().take_while(|listed| listed.lesson.is_some()).collect(),
            Self::Today => vec![Listed::of_pack(Pack::shipped().index_for(host.today))],
            Self::Of(idea) => {
                Listed::whole_pack().filter(|listed| listed.lesson.is_none() && listed.puzzle.theme == idea).collect()
            }
            Self::Own => Listed::own(&host.progress),
        }
    }
}

#[derive(Default)]
pub struct PuzzleList {
    page: usize,
    /// None until the player has used it. Until then the selection is on the first unsolved puzzle.
    menu: Option<Menu>,
}

fn line(listed: &Listed, host: &HostInfo) -> StyledText {
    let puzzle = &listed.puzzle;
    let [own, theirs] = [Group::A, Group::B].map(|group| puzzle.code.group(group).count());
    let moves = styled::count(puzzle.moves(), "move");
    let facts = format!("{own} v {theirs}  {moves:<9}{:>3}% → {}%   ", puzzle.odds, puzzle.target);
    let solved = if host.progress.has_solved(puzzle) { "solved" } else { "" };
    let name = styled::text(&listed.name).pad(14).text(listed.lesson.map_or("", |lesson| &lesson.title));
    name.pad(40).dim(facts).bold(TextColour::Good, solved)
}

impl PuzzleList {
    fn shelf(&self) -> Shelf {
        Shelf::all()[self.page]
    }

    fn menu(&self, listed: &[Listed], host: &HostInfo) -> Menu {
        let unsolved = || listed.iter().position(|listed| !host.progress.has_solved(&listed.puzzle));
        self.menu.unwrap_or_else(|| Menu { selected: unsolved().unwrap_or(0) })
    }

    fn turn_to(&mut self, page: usize) {
        *self = Self { page, menu: None };
    }
}

impl Screen for PuzzleList {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let screen = canvas.area();
        let title = styled::bold(TextColour::Gold, "Puzzles");
        let solved = styled::dim(format!("{} solved", ui.host.progress.solved.len()));
        bars::top(canvas, row(screen, 0), &[drawing::unshortened(title)], &solved);
        let area = centred(Rect { y: 2, height: screen.height - 4, ..screen }, 78, screen.height);
        menu::tabs(canvas, row(area, 0), Shelf::all().into_iter().map(Shelf::title), self.page);
        let listed = self.shelf().puzzles(&ui.host);
        canvas.line(row(area, 2), &styled::dim(format!("  {}", self.shelf().description(listed.len()))));
        let lines: Vec<StyledText> = listed.iter().map(|listed| line(listed, &ui.host)).collect();
        self.menu(&listed, &ui.host).draw(canvas, below(area, 4), &lines);
        if listed.is_empty() {
            canvas.line(row(area, 4), &styled::text("  None yet. They come by themselves as you play."));
        }
        bars::message(canvas, drawing::message_row(screen), ui, None);
        let buttons = [
            button(&[Act::Confirm], "solve").enabled(!listed.is_empty()),
            button(&[Act::Up, Act::Down], "choose"),
            button(&[Act::Next], "next page"),
            button(&[Act::Back], "back"),
        ];
        bars::keys(canvas, drawing::last_row(screen), ui, &buttons);
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let listed = self.shelf().puzzles(&context.ui.host);
        let mut menu = self.menu(&listed, &context.ui.host);
        menu.handle_key(act, listed.len());
        self.menu = Some(menu);
        match act {
            Act::Left | Act::Right | Act::Previous | Act::Next => {
                self.turn_to(choosing::step_index(self.page, choosing::direction(act), Shelf::all().len()));
            }
            Act::Confirm if menu.selected < listed.len() => {
                let series = if self.shelf() == Shelf::Course { Listed::whole_pack().collect() } else { listed };
                return Flow::open(PuzzleScreen::new(series, menu.selected).resuming(context.ui));
            }
            Act::Confirm => context.refuse("This page has no puzzle yet."),
            Act::Back => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        if let (Mouse::Press, Some(Target::Page(page))) = (mouse, target) {
            self.turn_to(page);
            return Flow::Stay;
        }
        let host = &context.ui.host;
        let menu = self.menu(&self.shelf().puzzles(host), host);
        let act = self.menu.insert(menu).point(mouse, target);
        act.map_or(Flow::Stay, |act| self.act(act, context))
    }
}
