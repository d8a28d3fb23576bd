//! The debugger's pages: the selected unit's next attack, why the fight was lost, every event, and the code.

use super::Debugger;
use crate::combat::Resolutions;
use crate::rules::Named;
use crate::ui::context::Context;
use crate::ui::explain;
use crate::ui::keymap::Act;
use crate::ui::narrate::{Narrator, exact_seconds};
use crate::ui::request::Request;
use crate::ui::screens::text_viewer::{Page, TextViewer};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

pub fn open(debugger: &Debugger, opener: Act, context: &mut Context<'_>) -> TextViewer {
    let playback = &debugger.playback;
    let fight = playback.fight();
    let narrator = Narrator { fight: &fight, viewer: Some(playback.viewer) };
    let aimed = debugger.selected.filter(|&id| fight[id].is_alive()).and_then(|id| Some((id, fight.aim(id)?.target)));
    let mut attack = Vec::new();
    if let Some((id, target)) = aimed {
        let target_hex = playback.seen(fight[target].hex);
        attack.push(narrator.name(id).dim(" → ").and(narrator.name(target)).dim(format!(" on {target_hex}")));
        attack.extend(explain::attack(&fight, id, target, &Resolutions::default().resolve(&fight, id, target)));
    } else {
        attack.push(styled::dim("Select a unit that has a target, with the arrows, to see its attack term by term."));
    }
    let mut causes = explain::findings(&debugger.findings);
    causes.push(styled::dim(if causes.is_empty() {
        "Nothing stands out: you won, or it was close."
    } else {
        "Sizes are estimates, in points of damage."
    }));
    let event_filter = debugger.event_filter();
    let events = playback.events.iter().filter(|located| event_filter(located)).map(|located| {
        styled::dim(format!("{:>5}", exact_seconds(located.tick))).column(7).and(narrator.tell(located))
    });

    let own_rules = if playback.rules.fingerprint() == playback.setup.mode.rules().fingerprint() {
        String::new()
    } else {
        format!(", under the rules {}", playback.rules.fingerprint())
    };
    let comment = format!("# you are group {}{own_rules}", playback.viewer.name());
    let mut code: Vec<StyledText> = format!("{:#}", playback.setup)
        .lines()
        .map(styled::text)
        .chain([styled::dim(&comment), StyledText::default()])
        .collect();
    code.push(match opener {
        Act::Code => {
            context.ask(Request::Copy(format!("{} {comment}", playback.setup)));
            styled::coloured(
                TextColour::Good,
                "Sent to your clipboard, if the terminal allows it; tmux needs `set -g set-clipboard on`.",
            )
        }
        _ => styled::dim("In the debugger, ").and(context.ui.key(Act::Code)).dim(" copies it."),
    });
    let page = match opener {
        Act::Explain if aimed.is_some() || debugger.findings.is_empty() => 0,
        Act::Explain => 1,
        Act::Log => 2,
        _ => 3,
    };
    let pages = vec![
        Page::new("Attack", attack),
        Page::new("Why you lost", causes),
        Page::new("Events", events.collect()),
        Page::new("Code", code),
    ];
    TextViewer::new(opener, styled::bold(TextColour::Text, &debugger.title), pages).at_page(page)
}
