//! The settings that the arrows change: how each is shown, and what its next value is.

use super::Description;
use crate::rules::Named;
use crate::table::{Clock, Millis};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::request::{Request, Sound};
use crate::ui::settings::Colours;

const CLOCKS: [Clock; 7] = [
    Clock::Seconds(15),
    Clock::Seconds(20),
    Clock::Seconds(30),
    Clock::Seconds(45),
    Clock::Seconds(60),
    Clock::Seconds(120),
    Clock::Off,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Clock,
    Speed,
    ReducedMotion,
    BoardSize,
    BoardTurned,
    Colours,
    Background,
    Glyphs,
    Mouse,
    Volume,
    Palette,
    Tips,
    Onlookers,
}

/// The next shorter clock if `steps` is negative, and otherwise the next longer. `clock` need not be a listed one.
pub fn next_clock(clock: Clock, steps: isize) -> Clock {
    let length = |clock: Clock| clock.millis().unwrap_or(Millis::MAX);
    let [shortest, .., longest] = CLOCKS;
    if steps < 0 {
        CLOCKS.into_iter().rfind(|&listed| length(listed) < length(clock)).unwrap_or(longest)
    } else {
        CLOCKS.into_iter().find(|&listed| length(listed) > length(clock)).unwrap_or(shortest)
    }
}

/// The clock of the game in progress, or else of a new one.
fn current_clock(ui: &UiState, table: Option<TableView<'_>>) -> Clock {
    table.map_or_else(|| ui.clock(), |table| table.options().clock)
}

fn on_or_off(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.into()
}

/// The colours in use, and whether the game chose them itself.
fn colour_depth(ui: &UiState) -> String {
    let colours = ui.theme().colours;
    let depth = match colours {
        Colours::TrueColour => "true colour".to_owned(),
        Colours::Indexed | Colours::Basic => format!("{} colours", colours.name()),
        Colours::Auto | Colours::None => colours.name().to_owned(),
    };
    if ui.settings.theme == Colours::Auto { format!("auto: {depth}") } else { depth }
}

impl Setting {
    /// In the order of the menu.
    pub(super) fn offered(ui: &UiState) -> Vec<Self> {
        let mut settings = vec![
            Self::Clock,
            Self::Speed,
            Self::ReducedMotion,
            Self::BoardSize,
            Self::BoardTurned,
            Self::Colours,
            Self::Background,
            Self::Glyphs,
            Self::Mouse,
            Self::Volume,
            Self::Palette,
            Self::Tips,
        ];
        settings.extend(ui.host.online.is_some().then_some(Self::Onlookers));
        settings
    }

    pub(super) fn describe(self, ui: &UiState, table: Option<TableView<'_>>) -> Description {
        let (name, note) = match self {
            Self::Clock => ("Clock", "The time for planning each round."),
            Self::Speed => ("Fight speed", "Only the playback: results are the same."),
            Self::ReducedMotion => ("Reduced motion", "Calm fights, for slow links."),
            Self::BoardSize => ("Board size", "A size that does not fit gives way to one that does."),
            Self::BoardTurned => ("Board turned", "Puts your half at the top."),
            Self::Colours => ("Colours", "256 colours or more draw filled tiles."),
            Self::Background => ("Background", "Dark or light."),
            Self::Glyphs => ("Glyphs", "Choose ascii if rows do not line up."),
            Self::Mouse => ("Mouse", "Off leaves text selection to the terminal."),
            Self::Volume => ("Sound", "Without an audio player, the terminal's bell."),
            Self::Palette => ("Palette", "Red-green suits that colour blindness."),
            Self::Tips => ("Tips", "First steps, in the opening rounds."),
            Self::Onlookers => ("Onlookers", "Others here may watch, and see what a rival sees."),
        };
        Description { name, value: Some(self.value(ui, table)), note }
    }

    fn value(self, ui: &UiState, table: Option<TableView<'_>>) -> String {
        let settings = &ui.settings;
        match self {
            Self::Clock => current_clock(ui, table).to_string(),
            Self::Speed => settings.speed.to_string(),
            Self::ReducedMotion => on_or_off(settings.reduced_motion),
            Self::BoardSize => settings.board.name().into(),
            Self::BoardTurned => on_or_off(settings.turned),
            Self::Colours => colour_depth(ui),
            Self::Background => settings.background.name().into(),
            Self::Glyphs => settings.glyphs.name().into(),
            Self::Mouse => on_or_off(settings.mouse),
            Self::Volume if settings.volume == 0 => on_or_off(false),
            Self::Volume => format!("{}%", settings.volume),
            Self::Palette => settings.palette.name().replace('_', "-"),
            Self::Tips => on_or_off(settings.tips),
            Self::Onlookers => on_or_off(settings.onlookers),
        }
    }

    pub(super) fn change(self, steps: isize, context: &mut Context<'_>) {
        const VOLUME_STEP: isize = 20;
        if self == Self::Clock && context.table.is_some_and(|table| table.has_fixed_clock()) {
            return context.refuse("This game's clock cannot be changed.");
        }
        let next_clock = next_clock(current_clock(context.ui, context.table), steps);
        match self {
            Self::Clock => context.ask(Request::SetClock(next_clock)),
            // What the command line asked for would otherwise hide these two changes.
            Self::Colours => context.ui.display.colours = Colours::Auto,
            Self::Glyphs => context.ui.display.ascii = false,
            _ => {}
        }
        context.change_settings(|settings| match self {
            Self::Clock => settings.clock = Some(next_clock),
            Self::Speed => settings.speed = settings.speed.stepped(steps),
            Self::ReducedMotion => settings.reduced_motion = !settings.reduced_motion,
            Self::BoardSize => settings.board = settings.board.cycle(steps),
            Self::BoardTurned => settings.turned = !settings.turned,
            Self::Colours => settings.theme = settings.theme.cycle(steps),
            Self::Background => settings.background = settings.background.cycle(steps),
            Self::Glyphs => settings.glyphs = settings.glyphs.cycle(steps),
            Self::Mouse => settings.mouse = !settings.mouse,
            Self::Volume => settings.volume = (isize::from(settings.volume) + steps * VOLUME_STEP).clamp(0, 100) as u8,
            Self::Palette => settings.palette = settings.palette.cycle(steps),
            Self::Tips => settings.tips = !settings.tips,
            Self::Onlookers => settings.onlookers = !settings.onlookers,
        });
        if self == Self::Volume {
            context.sound(Sound::Announcement);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Clock, next_clock};

    #[test]
    fn a_clock_that_the_menu_does_not_list_steps_to_its_neighbours() {
        let neighbours = [-1, 1].map(|steps| next_clock(Clock::Seconds(25), steps));
        assert_eq!(neighbours, [Clock::Seconds(20), Clock::Seconds(30)]);
    }
}
