//! The debugger's pages: the selected unit's next attack, why the fight was lost, every event, and the code.

use super::Debugger;
use crate::combat::Resolutions;
use crate::lab::coach::{Luck, RUNS};
use crate::ui::coach::{self, Hexes};
use crate::ui::context::{Context, UiState};
use crate::ui::keymap::Act;
use crate::ui::narrate::{Narrator, exact_seconds};
use crate::ui::playback::LocatedEvent;
use crate::ui::screens::text_viewer::{Page, TextViewer};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::{explain, fight_code};

/// Opens at the page that goes with the key that was pressed.
pub fn open(debugger: &Debugger, opener: Act, context: &mut Context<'_>) -> TextViewer {
    let fight = debugger.playback.fight();
    let narrator = Narrator { fight: &fight, viewer: Some(debugger.playback.viewer) };
    let attack = next_attack(debugger, &narrator);
    let first_page = match opener {
        Act::Explain if attack.is_some() || debugger.is_won => 0,
        Act::Explain => 1,
        Act::Log => 2,
        _ => 3,
    };
    let no_attack = styled::dim("Select a unit that has a target, with the arrows, to see its attack term by term.");
    let pages = vec![
        Page::new("Attack", attack.unwrap_or_else(|| vec![no_attack])),
        Page::new(if debugger.is_won { "Your win" } else { "Why you lost" }, causes(debugger, context.ui)),
        Page::new("Events", events(debugger, &narrator)),
        Page::new("Code", code(debugger, opener, context)),
    ];
    TextViewer::new(opener, styled::bold(TextColour::Text, &debugger.title), pages).at_page(first_page)
}

/// None unless a living unit with a target is selected.
fn next_attack(debugger: &Debugger, narrator: &Narrator<'_>) -> Option<Vec<StyledText>> {
    let fight = narrator.fight;
    let id = debugger.selected.filter(|&id| fight[id].is_alive())?;
    let target = fight.aim(id)?.target;
    let target_hex = debugger.playback.seen(fight[target].hex);
    let mut lines = vec![narrator.name(id).dim(" → ").and(narrator.name(target)).dim(format!(" on {target_hex}"))];
    lines.extend(explain::attack(fight, id, target, &Resolutions::default().resolve(fight, id, target)));
    Some(lines)
}

fn causes(debugger: &Debugger, ui: &UiState) -> Vec<StyledText> {
    match debugger.review() {
        Some(review) => {
            let mut lines = coach::in_full(&debugger.real, review, Hexes::AsSeen);
            lines.push(styled::dim(format!("Each percentage is from {RUNS} more fights, on other dice.")));
            lines.push(StyledText::default());
            lines.extend(coach::dice(&Luck::of(&debugger.real)));
            lines
        }
        None if debugger.is_puzzle => vec![styled::dim("That is for you to find out.")],
        None if debugger.is_won => {
            let odds =
                styled::text("In the debugger, ").and(ui.key(Act::WhatIf)).text(" shows how often you win this fight.");
            [vec![odds, StyledText::default()], coach::dice(&Luck::of(&debugger.real))].concat()
        }
        None => vec![styled::dim("The coach is still fighting it again.")],
    }
}

fn events(debugger: &Debugger, narrator: &Narrator<'_>) -> Vec<StyledText> {
    let event_filter = debugger.event_filter();
    let shown = debugger.playback.events.iter().filter(|located| event_filter(located));
    let line = |located: &LocatedEvent| {
        styled::dim(format!("{:>5}", exact_seconds(located.tick))).column(7).and(narrator.tell(located))
    };
    shown.map(line).collect()
}

/// The key for the code also copies it.
fn code(debugger: &Debugger, opener: Act, context: &mut Context<'_>) -> Vec<StyledText> {
    let matchup = debugger.playback.matchup();
    let note = match opener {
        Act::Code => fight_code::send_to_clipboard(&matchup, context),
        _ => styled::dim("In the debugger, ").and(context.ui.key(Act::Code)).dim(" copies it."),
    };
    let mut lines = fight_code::lines(&matchup);
    lines.push(note);
    lines
}
