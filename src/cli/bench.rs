//! `elements bench`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use serde::Serialize;

use super::output;
use crate::bot::Policy;
use crate::combat::{Engine, Fight, Group, Setup};
use crate::lab::batch::Batch;
use crate::lab::bench;
use crate::lab::coach::{FightReview, GameReview, Matchup, RUNS, unwatched};
use crate::rules::{Checksum, Difficulty, GameMode, Rules, TICKS_PER_SECOND};
use crate::session::{Launch, Session, Start};
use crate::table::Table;
use crate::terminal::painter::Painter;
use crate::ui::settings::Colours;
use crate::ui::theme::{Display, Theme};
use crate::ui::{Input, Key, ScreenToOpen};

/// Measure speed on a fixed workload, on one thread, for about ten seconds
#[derive(Args)]
#[command(after_help = "Example:\n  elements bench --json")]
pub struct Bench {
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// How fast a set of line-ups is fought.
#[derive(Serialize)]
struct FightSpeed {
    fights: u64,
    seconds: f64,
    simulated_seconds: f64,
    signature: Checksum,
}

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    classic: FightSpeed,
    augments: FightSpeed,
    games_per_second: f64,
    frame_microseconds: f64,
    seek_microseconds: f64,
    odds_milliseconds: f64,
    verdict_milliseconds: f64,
    game_review_seconds: f64,
    hard_round_milliseconds: f64,
    master_round_milliseconds: f64,
    quick_speedup: f64,
    quick_agreement: f64,
    /// Without the fights against the Wilds, which are easy to call.
    quick_agreement_between_players: f64,
}

/// Repeats some work, at least once, for so many milliseconds. Returns how often, and the seconds that each took.
fn repeat<T>(millis: u64, mut work: impl FnMut(u64) -> T) -> (u64, f64) {
    let (start, mut count) = (Instant::now(), 0);
    while count == 0 || start.elapsed() < Duration::from_millis(millis) {
        black_box(work(count));
        count += 1;
    }
    (count, start.elapsed().as_secs_f64() / count as f64)
}

impl FightSpeed {
    fn measure(rules: &Rules, line_ups: &[Setup]) -> Self {
        let outcomes = || line_ups.iter().map(|setup| Fight::resolve(rules, black_box(setup)));
        let ticks: u32 = outcomes().map(|outcome| outcome.ticks).sum();
        let (passes, pass_seconds) = repeat(1300, |_| outcomes().map(|outcome| black_box(outcome).ticks).sum::<u32>());
        Self {
            fights: passes * bench::LINE_UPS,
            seconds: passes as f64 * pass_seconds,
            simulated_seconds: passes as f64 * f64::from(ticks) / f64::from(TICKS_PER_SECOND),
            signature: bench::signature(rules, line_ups),
        }
    }

    fn describe_rate(&self) -> String {
        format!("{:.0} a second; signature {}", self.fights as f64 / self.seconds, self.signature)
    }

    fn describe_time(&self) -> String {
        format!("{:.0} times real time", self.simulated_seconds / self.seconds)
    }
}

/// The time to update, draw and encode a frame of a nine-a-side fight at 200x60 in true colour.
fn frame_seconds(rules: &Arc<Rules>, setup: &Setup) -> Result<f64> {
    let display = Display { detected: Theme::detect(|_| None), colours: Colours::TrueColour, ascii: false };
    let launch = Launch::new(Arc::clone(rules), display);
    let mut session = Session::new(launch, Size::new(200, 60));
    session.start(Start::Show(Box::new(ScreenToOpen::Fight { rules: Arc::clone(rules), setup: setup.clone() })))?;
    let mut painter = Painter::default();
    let (_, seconds) = repeat(200, |_| {
        // It opens paused, and pauses again at its end.
        let input = session.wake_in().map_or(Input::Key(Key::Char(' ')), Input::Elapsed);
        session.handle(input);
        let mut frame = Buffer::default();
        session.draw(&mut frame);
        painter.paint(&frame, &mut String::new());
    });
    Ok(seconds)
}

/// The time of the slowest round of a game, with seven bots of a difficulty and a normal one.
fn slowest_round_seconds(rules: &Arc<Rules>, difficulty: Difficulty) -> f64 {
    let normal = Policy::Skilled(Difficulty::Normal);
    let mut table = Table::of_bots(Arc::clone(rules), 1, &normal, &[Policy::Skilled(difficulty)]);
    let mut slowest = 0.0;
    while table.game().living().next().is_some() {
        let (_, seconds) = repeat(0, |_| table.play_round(Fight::resolve));
        slowest = seconds.max(slowest);
    }
    slowest
}

/// For the side that loses each fight.
fn slowest_verdict_seconds(rules: &Arc<Rules>, line_ups: &[Setup]) -> f64 {
    let seconds = |setup: &Setup| {
        let loser = if Fight::resolve(rules, setup).winner == Some(Group::A) { Group::B } else { Group::A };
        let matchup = Matchup::new(rules, setup.clone(), loser);
        repeat(0, |_| unwatched(|on_progress| FightReview::of(&matchup, on_progress))).1
    };
    line_ups.iter().map(seconds).fold(0.0, f64::max)
}

fn measure() -> Result<Figures> {
    let rules = Rules::shipped();
    let line_ups = bench::line_ups();
    let classic = FightSpeed::measure(&rules, &line_ups);
    let augments_rules = GameMode::Augments.rules();
    let augments = FightSpeed::measure(&augments_rules, &bench::line_ups_with_augments(&augments_rules));

    let normal = Policy::Skilled(Difficulty::Normal);
    let batch =
        Batch { rules: Arc::clone(&rules), policy: normal.clone(), against: vec![normal], engine: Engine::Full };
    let real = bench::real_fights(&rules, 50);
    let winners = |engine: Engine| real.iter().map(|setup| engine.resolve(&rules, setup).winner).collect::<Vec<_>>();
    let agrees =
        |setup: &&Setup| Engine::Full.resolve(&rules, setup).winner == Engine::Quick.resolve(&rules, setup).winner;
    let agreement = |counts: fn(&&Setup) -> bool| {
        real.iter().filter(counts).filter(agrees).count() as f64 / real.iter().filter(counts).count() as f64
    };
    let longest = line_ups.iter().max_by_key(|setup| Fight::resolve(&rules, setup).ticks).unwrap_or(&line_ups[0]);
    let whole_game = bench::winners_game(&rules);
    Ok(Figures {
        classic,
        augments,
        games_per_second: 1.0 / repeat(500, |seed| batch.play(seed)).1,
        frame_microseconds: frame_seconds(&rules, &line_ups[0])? * 1e6,
        seek_microseconds: repeat(20, |_| Fight::at(&rules, longest, u32::MAX)).1 * 1e6,
        odds_milliseconds: repeat(50, |_| Matchup::new(&rules, longest.clone(), Group::A).odds()).1 * 1e3,
        verdict_milliseconds: slowest_verdict_seconds(&rules, &line_ups[..5]) * 1e3,
        game_review_seconds: repeat(0, |_| unwatched(|on_progress| GameReview::of(&whole_game, on_progress))).1,
        hard_round_milliseconds: slowest_round_seconds(&rules, Difficulty::Hard) * 1e3,
        master_round_milliseconds: slowest_round_seconds(&rules, Difficulty::Master) * 1e3,
        quick_speedup: repeat(150, |_| winners(Engine::Full)).1 / repeat(100, |_| winners(Engine::Quick)).1,
        quick_agreement: agreement(|_| true),
        quick_agreement_between_players: agreement(|setup| {
            setup.units.iter().all(|unit| unit.fighter.avatar().is_some())
        }),
    })
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let figures = measure()?;
        if self.json {
            return output::json(&figures);
        }
        output::lines([
            format!("Fights, 9 against 9      {}", figures.classic.describe_rate()),
            format!("Simulated time           {}", figures.classic.describe_time()),
            format!("Fights with augments     {}", figures.augments.describe_rate()),
            format!("Their simulated time     {}", figures.augments.describe_time()),
            format!("Games of normal bots     {:.0} a second", figures.games_per_second),
            format!("A frame at 200x60        {:.0} microseconds", figures.frame_microseconds),
            format!("Seeking, longest fight   {:.0} microseconds", figures.seek_microseconds),
            format!("Odds over {} seeds      {:.1} ms", RUNS, figures.odds_milliseconds),
            format!("A verdict, 9 against 9   {:.0} ms, the slowest of five", figures.verdict_milliseconds),
            format!("A whole game's review    {:.1} s", figures.game_review_seconds),
            format!("Seven hard bots          {:.1} ms in their slowest round", figures.hard_round_milliseconds),
            format!("Seven masters            {:.1} ms in their slowest round", figures.master_round_milliseconds),
            format!(
                "Quick estimate           {:.1} times as fast; same winner in {:.1}% of fights, {:.1}% between players",
                figures.quick_speedup,
                figures.quick_agreement * 100.0,
                figures.quick_agreement_between_players * 100.0
            ),
        ])
    }
}
