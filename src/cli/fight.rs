//! `elements fight`.

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Value, json};

use super::code::{self, Code};
use super::options::{self, Drawing, one_of};
use super::output;
use crate::combat::{self, Engine, Event, Group, Outcome, Setup, UnitReport};
use crate::lab::odds::{Tally, by_group};
use crate::rules::{Named, Rules, document};
use crate::session::{Launch, Start};
use crate::terminal::local;
use crate::ui::narrate::{Narrator, exact_seconds};
use crate::ui::{LocatedEvent, ScreenToOpen};

/// Run one fight, or give its odds over many
#[derive(Args)]
#[command(after_help = "Examples:
  elements fight 'a: d4 tank fire+wind, b2 archer water; b: d5 tank earth, c6 wolf' --trace
  elements fight 'mode: augments; a: d4 tank fire; b: d5 tank ice; augments a: elbow_room' --trace
  elements fight lost.txt --runs 1000
  elements fight lost.txt --watch")]
pub struct Fight {
    #[command(flatten)]
    code: Code,
    /// Fight this many times, with seeds that count on from the code's
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    runs: Option<u64>,
    /// The real engine, or the quick estimate, which has no board
    #[arg(long, default_value = "full", value_parser = one_of::<Engine>(), ignore_case = true)]
    engine: Engine,
    /// Print every event
    #[arg(long, conflicts_with = "runs")]
    trace: bool,
    /// Open the fight in the debugger
    #[arg(long, conflicts_with_all = ["runs", "trace", "json"])]
    watch: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    drawing: Drawing,
}

/// The groups that have the same enemies as this one, and so share its wins.
fn side(setup: &Setup, group: Group) -> impl Iterator<Item = Group> {
    let enemies = move |group: Group| setup.groups().filter(move |&other| setup.alliances.are_enemies(group, other));
    setup.groups().filter(move |&other| enemies(other).eq(enemies(group)))
}

impl Fight {
    pub fn run(self) -> Result<()> {
        let (rules, setup) = self.code.load()?;
        if self.engine == Engine::Quick && (self.trace || self.watch) {
            return Err(options::misuse(
                "the quick estimate has no events to trace or watch; leave out --engine quick",
            ));
        }
        if self.engine == Engine::Quick && !setup.has_two_sides() {
            bail!("the quick estimate needs two sides, and this fight has more; use --engine full, or add alliances");
        }
        if self.watch {
            let launch = Launch::new(rules.clone(), self.drawing.display());
            return local::run(launch, Start::Show(Box::new(ScreenToOpen::Fight { rules, setup })));
        }
        match self.runs {
            Some(runs) => self.print_odds(&setup, &Tally::of(&rules, &setup, self.engine, runs)),
            None => self.print_fight(&rules, &setup),
        }
    }

    fn print_odds(&self, setup: &Setup, tally: &Tally) -> Result<()> {
        if self.json {
            return output::json(&tally.to_json(setup));
        }
        let mean_ticks = tally.mean_ticks();
        let line = |group: Group| {
            let chance = tally.chance(group) * 100.0;
            let [low, high] = tally.interval(group).map(|share| share * 100.0);
            let label = format!("{} wins", side(setup, group).map(Group::name).collect::<Vec<_>>().join("+"));
            format!("{label:<10}{:>9}  {chance:5.1}%  (95% interval {low:.1}% to {high:.1}%)", tally.wins[group])
        };
        // A side has one line, under its first group.
        let leaders = setup.groups().filter(|&group| side(setup, group).next() == Some(group) || tally.wins[group] > 0);
        let heading = format!("{} fights from seed {}, of {mean_ticks:.0} ticks on average", tally.runs, setup.seed);
        output::lines([heading].into_iter().chain(leaders.map(line)).chain([format!("draws{:>14}", tally.draws())]))
    }

    fn print_fight(&self, rules: &Rules, setup: &Setup) -> Result<()> {
        let (outcome, recorded) = if self.trace {
            combat::Fight::record(rules, setup)
        } else {
            (self.engine.resolve(rules, setup), Vec::new())
        };
        let start = combat::Fight::new(rules, setup);
        let events = LocatedEvent::locate(&start, &recorded);
        let narrator = Narrator { fight: &start, viewer: None };
        if !self.json {
            let trace = events.iter().map(|located| {
                format!("{:>4} {:>6} s  {}", located.tick, exact_seconds(located.tick), narrator.tell(located))
            });
            return output::lines(trace.chain(report(&outcome, self.engine)));
        }
        let unit = |unit: &UnitReport| {
            let mut fields = json!({
                "group": unit.group,
                "start": unit.start,
                "unit": unit.fighter,
                "stars": unit.fighter.stars(),
                "life": unit.life,
            });
            if self.engine == Engine::Full {
                fields["dealt"] = unit.totals.dealt.into();
                fields["taken"] = unit.totals.taken.into();
                fields["healed"] = unit.totals.healed.into();
            }
            fields
        };
        let units = sorted(&outcome);
        let survivors =
            |group: Group| units.iter().filter(|unit| unit.group == group && unit.life > 0).map(unit).collect();
        let mut document = json!({
            "winner": outcome.winner,
            "ticks": outcome.ticks,
            "survivors": by_group(setup, survivors),
            "units": units.iter().map(unit).collect::<Value>(),
        });
        if self.trace {
            document["events"] = events.iter().map(|located| event_json(&narrator, located)).collect();
        }
        output::json(&document)
    }
}

fn sorted(outcome: &Outcome) -> Vec<UnitReport> {
    let mut units = outcome.units.clone();
    units.sort_by_key(|unit| (unit.group, unit.start));
    units
}

fn report(outcome: &Outcome, engine: Engine) -> Vec<String> {
    let result = outcome.winner.map_or("A draw".into(), |group| format!("{} wins", group.name()));
    let totals = |dealt: &dyn ToString, taken: &dyn ToString, healed: &dyn ToString| match engine {
        Engine::Full => [dealt, taken, healed].map(|figure| format!("{:>8}", figure.to_string())).concat(),
        Engine::Quick => String::new(),
    };
    let line = |unit: &UnitReport| {
        let life = if unit.life > 0 { unit.life.to_string() } else { "fell".into() };
        let totals = totals(&unit.totals.dealt, &unit.totals.taken, &unit.totals.healed);
        format!("{}  {} {:<28}{life:>6}{totals}", unit.group.name(), unit.start, unit.fighter.to_string())
    };
    let heading = [
        format!("{result} after {} ticks ({} s).", outcome.ticks, exact_seconds(outcome.ticks)),
        format!("{:>40}{}", "life", totals(&"dealt", &"taken", &"healed")),
    ];
    heading.into_iter().chain(sorted(outcome).iter().map(line)).collect()
}

/// Units are named by the hex that they started on, which never changes.
fn event_json(narrator: &Narrator<'_>, located: &LocatedEvent) -> Value {
    let (kind, details) = match located.event {
        Event::Step { from, to, .. } => ("step", json!({ "from": from, "to": to })),
        Event::Attack { terms, roll, cause, .. } => {
            let mut details = json!({
                "cause": cause,
                "d20": roll.face,
                "roll": terms.mode(),
                "needs": terms.needs(),
                "hit": terms.hits(roll.face),
            });
            if narrator.fight.rules().has_effects() {
                details["effects"] = json!(code::json_effects(narrator.fight, &terms));
            }
            ("attack", details)
        }
        Event::Damage { cause, amount, absorbed, crit, .. } => {
            ("damage", json!({ "cause": cause, "amount": amount, "absorbed": absorbed, "crit": crit }))
        }
        Event::Heal { amount, .. } => ("heal", json!({ "amount": amount })),
        Event::Shield { amount, .. } => ("shield", json!({ "amount": amount })),
        Event::Mana { amount, .. } => ("mana", json!({ "amount": amount })),
        Event::Status { status, ticks, .. } => ("status", json!({ "status": status, "ticks": ticks })),
        Event::Combination { combination, .. } => ("combination", json!({ "combination": combination })),
        Event::Power { source, .. } => {
            ("power", json!({ "name": code::json_name(narrator.fight.rules().source_name(source)) }))
        }
        Event::Revive { life, .. } => ("revive", json!({ "life": life })),
        Event::Cast { .. } => ("cast", json!({})),
        Event::Cleanse { .. } => ("cleanse", json!({})),
        Event::Blocked { .. } => ("blocked", json!({})),
        Event::Stranded { .. } => ("stranded", json!({})),
        Event::Death { .. } => ("death", json!({})),
    };
    let (unit, target) = located.event.parties();
    let start_of = |unit| narrator.fight[unit].start;
    let mut event =
        json!({ "tick": located.tick, "type": kind, "unit": start_of(unit), "target": target.map(start_of) });
    document::merge(&mut event, details);
    event["text"] = narrator.tell(located).to_string().into();
    event
}
