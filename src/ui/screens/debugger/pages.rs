//! The debugger's pages: the selected unit's next attack, why the fight was lost, every event, and the code.

use super::Debugger;
use crate::combat::Resolutions;
use crate::rules::{Named, Rules};
use crate::ui::context::Context;
use crate::ui::explain;
use crate::ui::keymap::Act;
use crate::ui::narrate::{Narrator, seconds};
use crate::ui::request::Request;
use crate::ui::rich::{self, Rich};
use crate::ui::screens::text_viewer::{Page, TextViewer};
use crate::ui::theme::Ink;

pub fn open(debugger: &Debugger, opener: Act, context: &mut Context<'_>) -> TextViewer {
    let playback = &debugger.playback;
    let fight = playback.fight();
    let narrator = Narrator { fight: &fight, viewer: Some(playback.viewer) };
    let aimed = debugger.selected.filter(|&id| fight[id].is_alive()).and_then(|id| Some((id, fight.aim(id)?.target)));
    let attack = aimed.map_or_else(
        || vec![rich::dim("Select a unit that has a target, with the arrows, to see its attack term by term.")],
        |(id, target)| {
            let heading = narrator
                .name(id)
                .dim(" → ")
                .and(narrator.name(target))
                .dim(format!(" on {}", playback.seen(fight[target].hex)));
            [vec![heading], explain::attack(&fight, id, target, &Resolutions::default().resolve(&fight, id, target))]
                .concat()
        },
    );
    let mut causes = explain::findings(&debugger.findings);
    causes.push(rich::dim(if causes.is_empty() {
        "Nothing stands out: you won, or it was close."
    } else {
        "Sizes are estimates, in points of damage."
    }));
    let beat_filter = debugger.beat_filter();
    let events = playback
        .beats
        .iter()
        .filter(|beat| beat_filter(beat))
        .map(|beat| rich::dim(format!("{:>5}", seconds(beat.tick, true))).column(7).and(narrator.tell(beat)));

    let own_rules = if playback.rules.fingerprint() == Rules::shipped().fingerprint() {
        String::new()
    } else {
        format!(", under the rules {}", playback.rules.fingerprint())
    };
    let comment = format!("# you are group {}{own_rules}", playback.viewer.name());
    let mut code: Vec<Rich> =
        format!("{:#}", playback.setup).lines().map(rich::text).chain([rich::dim(&comment), Rich::default()]).collect();
    code.push(match opener {
        Act::Code => {
            context.ask(Request::Copy(format!("{} {comment}", playback.setup)));
            rich::ink(Ink::Good, "Sent to your clipboard, if the terminal allows it. `elements fight` takes it.")
        }
        _ => rich::dim("In the debugger, ").and(context.ui.key(Act::Code)).dim(" copies it."),
    });
    let page = match opener {
        Act::Explain => usize::from(aimed.is_none() && !debugger.findings.is_empty()),
        Act::Log => 2,
        _ => 3,
    };
    let pages = vec![
        Page::new("Attack", attack),
        Page::new("Why you lost", causes),
        Page::new("Events", events.collect()),
        Page::new("Code", code),
    ];
    TextViewer::new(opener, rich::bold(Ink::Text, &debugger.title), pages).at_page(page)
}
