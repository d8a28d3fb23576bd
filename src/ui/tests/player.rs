//! A player at a real session, with a folder of their own, who presses keys and reads the screen.

use std::convert::Infallible;
use std::path::Path;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use crate::game::{Piece, Seat, SeatId};
use crate::rules::{Dice, Difficulty, Fighter, Purpose, Rules};
use crate::session::message::Mailbox;
use crate::session::{Launch, Session, Start};
use crate::store::folder::Folder;
use crate::table::{Clock, GameOptions, Person, Table};
use crate::terminal::picture;
use crate::terminal::script::Script;
use crate::ui::settings::{Colours, Palette, Settings};
use crate::ui::theme::{Display, Theme};
use crate::ui::{Input, Mouse, RuleChoice};

pub const SEED: u64 = 7;
pub const SMALL: Size = Size::new(80, 24);
pub const PLAIN: Theme = Theme { colours: Colours::None, light: false, ascii: false, palette: Palette::Standard };

pub fn me() -> SeatId {
    SeatId::wrapping(SEED)
}

pub fn dice(seed: u64) -> Dice {
    Dice::new(seed, Purpose::Bot, [0; 3])
}

pub fn launch(theme: Theme) -> Launch {
    Launch {
        rule_choice: RuleChoice::default(),
        display: Display { detected: theme, colours: Colours::Auto, ascii: false },
        seed: Some(SEED),
        difficulty: None,
        clock: None,
        name: None,
        counts_seeds: true,
    }
}

/// Round 1 with the clock off.
pub fn new_table(name: &str) -> Table {
    let options = GameOptions::new(Difficulty::Normal, Clock::Off);
    let mut table = Table::new(Rules::shipped(), SEED, options, vec![(name.to_owned().into(), Person::new(None))]);
    table.let_bots_plan();
    table
}

pub fn equip(table: &mut Table, seat: SeatId, avatars: &str) {
    table.game_mut().equip(seat, avatars);
}

/// Round 1, with these avatars and 20 gold.
pub fn position(avatars: &str) -> Table {
    let mut table = new_table("You");
    equip(&mut table, me(), avatars);
    table.game_mut().edit(me(), |seat, _| seat.gold = 20);
    table
}

pub struct Player {
    pub session: Session,
    pub frame: Buffer,
    theme: Theme,
    home: TempDir,
}

impl Player {
    pub fn with(avatars: &str) -> Self {
        Self::at(&position(avatars), PLAIN)
    }

    pub fn at(table: &Table, theme: Theme) -> Self {
        let home = TempDir::new().unwrap();
        let folder = Folder::at(home.path().into());
        folder.store_save(table).unwrap();
        if theme.palette != Palette::Standard {
            let defaults = Settings::default();
            let mut settings = defaults.clone();
            settings.palette = theme.palette;
            folder.store_settings(&defaults, &settings).unwrap();
        }
        let mut player = Self { session: open(home.path(), theme), frame: Buffer::default(), theme, home };
        player.keys("").lacks("cannot be used");
        player
    }

    /// From here on, jobs are done on the spot. Otherwise their answers never reach this player.
    pub fn coached(mut self) -> Self {
        self.session.do_jobs_on_the_spot();
        self
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Quits and continues, and returns the game that was saved in between.
    pub fn restart(&mut self) -> Table {
        self.session.close();
        let saved = Folder::at(self.home().into()).find_save().table.expect("a save that loads");
        self.session = open(self.home(), self.theme);
        self.keys("");
        saved
    }

    /// The table as it stands.
    pub fn table(&self) -> Table {
        Table::clone(&self.session.table().expect("a game"))
    }

    /// The player's seat as it is saved. This restarts the game.
    pub fn saved_seat(&mut self) -> Seat {
        self.restart().game()[me()].clone()
    }

    /// The saved avatars, written as [`equip`] takes them. This restarts the game.
    pub fn saved_avatars(&mut self) -> String {
        let describe = |piece: &Piece| format!("{} {}", piece.at, Fighter::from(piece.avatar));
        self.saved_seat().pieces.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    pub fn keys(&mut self, script: &str) -> &mut Self {
        let Ok(()) = script.parse::<Script>().unwrap().run(&mut self.session, |frame| {
            self.frame.clone_from(frame);
            Ok::<(), Infallible>(())
        });
        self
    }

    pub fn mouse(&mut self, mouse: Mouse, at: Position) -> &mut Self {
        self.session.handle(Input::Mouse(mouse, at));
        self.keys("")
    }

    pub fn click(&mut self, at: Position) -> &mut Self {
        self.keys(&format!("<click {},{}>", at.x, at.y))
    }

    /// Points at the first place where the screen shows `text`.
    pub fn point(&mut self, mouse: Mouse, text: &str) -> &mut Self {
        let at = self.find(text);
        if mouse == Mouse::Press { self.click(at) } else { self.mouse(mouse, at) }
    }

    pub fn screen(&self) -> String {
        picture::text(&self.frame)
    }

    #[track_caller]
    pub fn find(&self, text: &str) -> Position {
        let screen = self.screen();
        let within = |(y, line): (u16, &str)| Some(Position::new(line[..line.find(text)?].width() as u16, y));
        (0..).zip(screen.lines()).find_map(within).unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "{text:?} in\n{}", self.screen());
        self
    }
}

fn open(home: &Path, theme: Theme) -> Session {
    // Writes then wait for the session to close, which spares the disk.
    const WRITE_PAUSE: Duration = Duration::from_secs(3600);
    let mut session = Session::stored(launch(theme), SMALL, Folder::at(home.into()), WRITE_PAUSE, Mailbox::open().0);
    session.start(Start::Continue).unwrap();
    session
}
