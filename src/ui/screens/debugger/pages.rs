//! The debugger's pages: the selected unit's next attack, why the fight was lost, every event, and the code.

use super::Debugger;
use crate::combat::Resolutions;
use crate::lab::coach::RUNS;
use crate::ui::coach::{self, Hexes};
use crate::ui::context::Context;
use crate::ui::keymap::Act;
use crate::ui::narrate::{Narrator, exact_seconds};
use crate::ui::screens::text_viewer::{Page, TextViewer};
use crate::ui::styled;
use crate::ui::theme::TextColour;
use crate::ui::{explain, fight_code};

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
    let causes = match debugger.review() {
        Some(review) => {
            let method = format!("Each figure is from {RUNS} fights on other dice, with that one thing changed.");
            [coach::in_full(&debugger.real, review, Hexes::AsSeen), vec![styled::dim(method)]].concat()
        }
        None if debugger.is_puzzle => vec![styled::dim("That is for you to find out.")],
        None => vec![styled::dim(if debugger.is_won { "You won." } else { "The coach is still fighting it again." })],
    };
    let event_filter = debugger.event_filter();
    let events = playback.events.iter().filter(|located| event_filter(located)).map(|located| {
        styled::dim(format!("{:>5}", exact_seconds(located.tick))).column(7).and(narrator.tell(located))
    });

    let mut code = fight_code::lines(&playback.matchup());
    code.push(match opener {
        Act::Code => fight_code::send_to_clipboard(&playback.matchup(), context),
        _ => styled::dim("In the debugger, ").and(context.ui.key(Act::Code)).dim(" copies it."),
    });
    let page = match opener {
        Act::Explain if aimed.is_some() || debugger.is_won => 0,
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
