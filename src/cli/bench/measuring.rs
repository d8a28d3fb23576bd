//! Timing the benchmark's workloads. The fields' names are those of `elements bench --json`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::layout::Size;
use serde::Serialize;

use crate::bot::Policy;
use crate::combat::{Engine, Fight, Group, Setup};
use crate::lab::batch::Batch;
use crate::lab::bench;
use crate::lab::coach::{FightReview, GameReview, Matchup, unwatched};
use crate::rules::{Checksum, Difficulty, GameMode, Rules, TICKS_PER_SECOND};
use crate::session::{Launch, Session, Start};
use crate::table::Table;
use crate::terminal::painter::Painter;
use crate::terminal::spare_frames::with_frame;
use crate::ui::settings::Colours;
use crate::ui::theme::{Display, Theme};
use crate::ui::{Input, Key, ScreenToOpen};

#[derive(Serialize)]
pub struct Figures {
    #[serde(flatten)]
    pub classic: FightSpeed,
    pub augments: FightSpeed,
    pub games_per_second: f64,
    pub frame_microseconds: f64,
    pub seek_microseconds: f64,
    pub odds_milliseconds: f64,
    pub verdict_milliseconds: f64,
    pub game_review_seconds: f64,
    pub hard_round_milliseconds: f64,
    pub master_round_milliseconds: f64,
    #[serde(flatten)]
    pub quick_estimate: QuickEstimate,
}

/// How fast a set of line-ups is fought.
#[derive(Serialize)]
pub struct FightSpeed {
    pub fights: u64,
    pub seconds: f64,
    pub simulated_seconds: f64,
    pub signature: Checksum,
}

/// The quick estimate beside the full engine, on the fights of real games.
#[derive(Serialize)]
pub struct QuickEstimate {
    pub quick_speedup: f64,
    pub quick_agreement: f64,
    /// Without the fights against the Wilds, which are easy to call.
    pub quick_agreement_between_players: f64,
}

struct Timing {
    repeats: u64,
    seconds_each: f64,
}

/// Repeats some work, at least once, for so many milliseconds. The work is told how often it has been done.
fn repeat_for<T>(milliseconds: u64, mut work: impl FnMut(u64) -> T) -> Timing {
    let start = Instant::now();
    let mut repeats = 0;
    while repeats == 0 || start.elapsed() < Duration::from_millis(milliseconds) {
        black_box(work(repeats));
        repeats += 1;
    }
    Timing { repeats, seconds_each: start.elapsed().as_secs_f64() / repeats as f64 }
}

fn seconds_of<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

impl Figures {
    pub fn measure() -> Result<Self> {
        let rules = Rules::shipped();
        let line_ups = bench::line_ups();
        let augments_rules = GameMode::Augments.rules();
        let ticks = |setup: &&Setup| Fight::resolve(&rules, setup).ticks;
        let longest = line_ups.iter().max_by_key(ticks).unwrap_or(&line_ups[0]);
        Ok(Self {
            classic: FightSpeed::measure(&rules, &line_ups),
            augments: FightSpeed::measure(&augments_rules, &bench::line_ups_with_augments(&augments_rules)),
            games_per_second: 1.0 / game_seconds(&rules),
            frame_microseconds: frame_seconds(&rules, &line_ups[0])? * 1e6,
            seek_microseconds: seek_seconds(&rules, longest) * 1e6,
            odds_milliseconds: odds_seconds(&rules, longest) * 1e3,
            verdict_milliseconds: slowest_verdict_seconds(&rules, &line_ups[..5]) * 1e3,
            game_review_seconds: game_review_seconds(&rules),
            hard_round_milliseconds: slowest_round_seconds(&rules, Difficulty::Hard) * 1e3,
            master_round_milliseconds: slowest_round_seconds(&rules, Difficulty::Master) * 1e3,
            quick_estimate: QuickEstimate::measure(&rules),
        })
    }
}

impl FightSpeed {
    fn measure(rules: &Rules, line_ups: &[Setup]) -> Self {
        let fight = |setup: &Setup| black_box(Fight::resolve(rules, black_box(setup)));
        let ticks_of_a_pass = || line_ups.iter().map(|setup| fight(setup).ticks).sum::<u32>();
        let ticks = ticks_of_a_pass();
        let passes = repeat_for(1300, |_| ticks_of_a_pass());
        Self {
            fights: passes.repeats * bench::LINE_UPS,
            seconds: passes.repeats as f64 * passes.seconds_each,
            simulated_seconds: passes.repeats as f64 * f64::from(ticks) / f64::from(TICKS_PER_SECOND),
            signature: bench::signature(rules, line_ups),
        }
    }
}

impl QuickEstimate {
    fn measure(rules: &Arc<Rules>) -> Self {
        let fights = bench::real_fights(rules, 50);
        let winner = |engine: Engine, setup: &Setup| engine.resolve(rules, setup).winner;
        let winners = |engine: Engine| fights.iter().map(|setup| winner(engine, setup)).collect::<Vec<_>>();
        let full = repeat_for(150, |_| winners(Engine::Full));
        let quick = repeat_for(100, |_| winners(Engine::Quick));
        let agreement = |is_counted: fn(&Setup) -> bool| {
            let counted = fights.iter().filter(|setup| is_counted(setup));
            let agreeing = counted.clone().filter(|setup| winner(Engine::Full, setup) == winner(Engine::Quick, setup));
            agreeing.count() as f64 / counted.count() as f64
        };
        Self {
            quick_speedup: full.seconds_each / quick.seconds_each,
            quick_agreement: agreement(|_| true),
            quick_agreement_between_players: agreement(is_between_players),
        }
    }
}

fn is_between_players(setup: &Setup) -> bool {
    setup.units.iter().all(|unit| unit.fighter.avatar().is_some())
}

/// The time of a whole game between normal bots.
fn game_seconds(rules: &Arc<Rules>) -> f64 {
    let normal = Policy::Skilled(Difficulty::Normal);
    let batch = Batch { rules: Arc::clone(rules), policy: normal.clone(), against: vec![normal], engine: Engine::Full };
    repeat_for(500, |seed| batch.play(seed)).seconds_each
}

/// The time to update, draw and encode a frame of a nine-a-side fight at 200x60 in true colour.
fn frame_seconds(rules: &Arc<Rules>, setup: &Setup) -> Result<f64> {
    let display = Display { detected: Theme::detect(|_| None), colours: Colours::TrueColour, ascii: false };
    let launch = Launch::new(Arc::clone(rules), display);
    let mut session = Session::new(launch, Size::new(200, 60));
    session.start(Start::Show(Box::new(ScreenToOpen::Fight { rules: Arc::clone(rules), setup: setup.clone() })))?;
    let mut painter = Painter::default();
    let frames = repeat_for(200, |_| {
        // It opens paused, and pauses again at its end.
        let input = session.wake_in().map_or(Input::Key(Key::Char(' ')), Input::Elapsed);
        session.handle(input);
        with_frame(|frame| {
            session.draw(frame);
            painter.paint(frame, &mut String::new());
        });
    });
    Ok(frames.seconds_each)
}

/// The time that the debugger takes to show a fight's last tick.
fn seek_seconds(rules: &Rules, setup: &Setup) -> f64 {
    repeat_for(20, |_| Fight::at(rules, setup, u32::MAX)).seconds_each
}

fn odds_seconds(rules: &Arc<Rules>, setup: &Setup) -> f64 {
    repeat_for(50, |_| Matchup::new(rules, setup.clone(), Group::A).odds()).seconds_each
}

/// For the side that loses each fight.
fn slowest_verdict_seconds(rules: &Arc<Rules>, line_ups: &[Setup]) -> f64 {
    let verdict_seconds = |setup: &Setup| {
        let loser = if Fight::resolve(rules, setup).winner == Some(Group::A) { Group::B } else { Group::A };
        let matchup = Matchup::new(rules, setup.clone(), loser);
        seconds_of(|| unwatched(|on_progress| FightReview::of(&matchup, on_progress)))
    };
    line_ups.iter().map(verdict_seconds).fold(0.0, f64::max)
}

fn game_review_seconds(rules: &Arc<Rules>) -> f64 {
    let game = bench::winners_game(rules);
    seconds_of(|| unwatched(|on_progress| GameReview::of(&game, on_progress)))
}

/// The time of the slowest round of a game, with seven bots of a difficulty and a normal one.
fn slowest_round_seconds(rules: &Arc<Rules>, difficulty: Difficulty) -> f64 {
    let normal = Policy::Skilled(Difficulty::Normal);
    let mut table = Table::of_bots(Arc::clone(rules), 1, &normal, &[Policy::Skilled(difficulty)]);
    let mut slowest: f64 = 0.0;
    while table.game().living().next().is_some() {
        slowest = slowest.max(seconds_of(|| table.play_round(Fight::resolve)));
    }
    slowest
}
