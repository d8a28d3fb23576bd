//! One fight and its events as JSON.

use serde_json::{Value, json};

use crate::cli::json_names::{json_effects, json_name};
use crate::combat::{Engine, Event, Group, Outcome, Setup, UnitReport};
use crate::lab::odds::by_group;
use crate::rules::document;
use crate::ui::LocatedEvent;
use crate::ui::narrate::Narrator;

pub fn outcome(setup: &Setup, outcome: &Outcome, engine: Engine) -> Value {
    let survivors = |group: Group| {
        let alive = outcome.units.iter().filter(|report| report.group == group && report.life > 0);
        alive.map(|report| unit(report, engine)).collect()
    };
    json!({
        "winner": outcome.winner,
        "ticks": outcome.ticks,
        "survivors": by_group(setup, survivors),
        "units": outcome.units.iter().map(|report| unit(report, engine)).collect::<Value>(),
    })
}

fn unit(report: &UnitReport, engine: Engine) -> Value {
    let mut fields = json!({
        "group": report.group,
        "start": report.start,
        "unit": report.fighter,
        "stars": report.fighter.stars(),
        "life": report.life,
    });
    if engine == Engine::Full {
        fields["dealt"] = report.totals.dealt.into();
        fields["taken"] = report.totals.taken.into();
        fields["healed"] = report.totals.healed.into();
    }
    fields
}

/// Units are named by the hex that they started on, which never changes.
pub fn event(narrator: &Narrator<'_>, located: &LocatedEvent) -> Value {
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
                details["effects"] = json!(json_effects(narrator.fight, &terms));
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
        Event::SourceActs { source, .. } => {
            ("power", json!({ "name": json_name(narrator.fight.rules().source_name(source)) }))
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
