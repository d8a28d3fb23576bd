//! Plans and builds in a few words, for the page of findings.

use crate::rules::plan::{Build, ElementCards, Plan, Side};
use crate::rules::{Element, Named, Role, RuleSet};

pub fn describe_plan(plan: &Plan, rules: &RuleSet) -> String {
    let Plan { spending, squad, formation, .. } = plan;
    let mut parts = vec![match spending.savings {
        0 => "Saves nothing".to_owned(),
        gold => {
            format!("Keeps {gold} gold from round {}, above {} life", spending.first_saving_round, spending.danger_life)
        }
    }];
    // A level is not wanted before the one below it.
    let middle = spending.level_rounds.len().min(4);
    if let Some(round) = spending.level_rounds[..middle].iter().max() {
        parts.push(format!("wants level {} by round {round}", rules.levels.first_level + middle));
    }
    if spending.element_cards == ElementCards::Never {
        parts.push("buys only neutral cards".to_owned());
    }
    parts.push(format!("{}% tanks, {}% healers", squad.tank_share, squad.healer_share));
    parts.push(match &squad.builds[..] {
        [only] => {
            let used = only.elements.iter().copied().take(squad.width).collect();
            describe_build(&Build { elements: used, ..only.clone() })
        }
        _ => format!("{} elements", squad.width),
    });
    if plan.look_ahead.formation_fights == 0 && formation.side != Side::Facing {
        let tanks = formation.posts[Role::Tank];
        parts.push(format!("tanks on row {}, {} side", tanks.row, formation.side.name()));
    }
    parts.join("; ")
}

/// "Earth + Fire + Wind, with Earth tanks and Fire archers".
pub fn describe_build(build: &Build) -> String {
    let list = |elements: &[Element], between: &str| {
        elements.iter().map(|element| element.title()).collect::<Vec<_>>().join(between)
    };
    let chosen = build.mains.iter().filter(|(_, mains)| !mains.is_empty());
    let mains: Vec<String> = chosen.map(|(role, mains)| format!("{} {}s", list(mains, " or "), role.name())).collect();
    let mains = if mains.is_empty() { "mixed mains".to_owned() } else { mains.join(", ") };
    format!("{}, with {mains}", list(&build.elements, " + "))
}
