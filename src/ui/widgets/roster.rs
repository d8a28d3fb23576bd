//! The panels that list things: players, traits and combinations.

use super::panel::Panel;
use crate::combat::Traits;
use crate::game::{SeatId, Standing};
use crate::rules::{Combination, Element, Rules};
use crate::ui::augments;
use crate::ui::canvas::Target;
use crate::ui::context::{TableView, UiState};
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// In a narrower panel, a player's life has no bar.
const WIDTH_FOR_LIFE_BARS: u16 = 23;

/// Everybody by life. `»` is the viewer, `×` the next opponent, and `›` the one being scouted. `W3` and `L3` are streaks.
pub fn players(table: TableView<'_>, scouted: Option<SeatId>, width: u16) -> Panel {
    let title = styled::bold(TextColour::Dim, "PLAYERS");
    let is_wide = width >= WIDTH_FOR_LIFE_BARS;
    let columns = styled::dim(if is_wide && !table.is_shared() { "life, streak" } else { "life   " });
    let heading = title.spread(columns, width - u16::from(is_wide));
    let mut panel = Panel::titled(heading, Vec::new());
    for standing in table.view().standings() {
        panel.push_target(player(table, &standing, scouted, width), Target::Seat(standing.seat));
    }
    panel.lines.extend(sender(table, width));
    panel
}

/// In a challenge, how its sender stood at this point of the game.
fn sender(table: TableView<'_>, width: u16) -> Option<StyledText> {
    let sender = table.options().challenge.as_ref()?;
    let life = match table.rounds().len().checked_sub(1) {
        Some(round) => sender.lives.get(round).copied(),
        None => Some(table.rules().game.starting_life),
    };
    let score = match life {
        Some(life) if life > 0 => life.to_string(),
        _ => styled::ordinal(sender.placement),
    };
    let name = styled::coloured(TextColour::Gold, "  Sender");
    Some(name.spread(styled::coloured(TextColour::Gold, format!("{score}   ")), width))
}

fn player(table: TableView<'_>, standing: &Standing, scouted: Option<SeatId>, width: u16) -> StyledText {
    let seat = standing.seat;
    let me = table.me();
    let (marker, colour) = if Some(seat) == scouted {
        ('›', TextColour::Gold)
    } else if seat == table.seat {
        ('»', TextColour::Friend)
    } else if me.is_playing() && me.opponent.owner() == Some(seat) {
        ('×', TextColour::Foe)
    } else if standing.placement.is_some() {
        (' ', TextColour::Dim)
    } else {
        (' ', TextColour::Text)
    };
    let score = match standing.placement {
        Some(place) => styled::dim(styled::ordinal(place)).text("   "),
        None => life(standing.life, table.rules().game.starting_life, width).and(status(table, standing)),
    };
    let name = styled::bold_if(marker != ' ', colour, format!("{marker} {}", table.name(seat)));
    name.fit(width - score.width() - 1).spread(score, width)
}

/// A player's life, with a bar if a panel of this width has room for one.
fn life(life: i32, full: i32, panel_width: u16) -> StyledText {
    if panel_width < WIDTH_FOR_LIFE_BARS {
        return styled::text(format!("{life:>3}"));
    }
    let whole_quarters = life * 4 / (full + 1);
    let colour = match whole_quarters {
        ..=0 => TextColour::Bad,
        1 => TextColour::Warning,
        _ => TextColour::Good,
    };
    let bar_width = (panel_width - 9) / 2 - 1;
    styled::bar(colour, life.into(), full.into(), bar_width).text(format!(" {life:>3}"))
}

/// Three columns for a streak, or four for a long one. In a shared game they say instead that a person is away, or is done.
fn status(table: TableView<'_>, standing: &Standing) -> StyledText {
    let person = table.occupant(standing.seat).person.as_ref().filter(|_| table.is_shared());
    match (person, standing.streak) {
        (Some(person), _) if !person.present => styled::dim("bot"),
        (Some(person), _) if person.done => styled::bold(TextColour::Good, " ok"),
        (_, wins @ 2..) => styled::coloured(TextColour::Good, format!(" W{wins}")),
        (_, losses @ ..=-2) => styled::coloured(TextColour::Bad, format!(" L{}", -losses)),
        _ => styled::text("   "),
    }
}

/// The traits of a board, the strongest first, each with the count that its next tier needs. If it all fits in
/// `rows`, it also says what the active ones do.
pub fn traits(rules: &Rules, title: StyledText, traits: &Traits, width: u16, rows: u16) -> Panel {
    let mut elements: Vec<Element> = Element::all().filter(|&element| traits.count(element) > 0).collect();
    elements.sort_by_key(|&element| std::cmp::Reverse(traits.count(element)));
    let effect = |element: Element| match traits.tier(rules, element) {
        0 => Vec::new(),
        tier => styled::text("").column(1).dim(rules.trait_text(element, tier)).wrap(width),
    };
    let rows_with_effects: usize = elements.iter().map(|&element| 1 + effect(element).len()).sum();
    let mut panel = Panel::titled(title, Vec::new());
    for &element in &elements {
        let count = traits.count(element);
        let tier = traits.tier(rules, element);
        let tiers = &rules.combat.trait_tiers;
        let progress = tiers.get(tier).map_or(format!("{count}   "), |next| format!("{count}/{next} "));
        let colour = TextColour::Of(element);
        let name = styled::bold_if(tier > 0, colour, element);
        let pips = styled::text(progress).coloured(colour, "◆".repeat(tier)).dim("·".repeat(tiers.len() - tier));
        panel.push_target(name.spread(pips, width), Target::Trait(element));
        if rows_with_effects <= rows.into() {
            panel.lines.extend(effect(element));
        }
    }
    if elements.is_empty() {
        panel.lines.push(styled::dim("none yet"));
    }
    panel
}

pub fn combinations(rules: &Rules, traits: &Traits, width: u16) -> Panel {
    let mut panel = Panel::new("COMBINATIONS", Vec::new());
    let name = |combination: Combination| styled::coloured(TextColour::Gold, combination);
    let with_pair = |combination: Combination| name(combination).pad(13).and(pair(rules, combination));
    let pairs_fit = traits.combinations(rules).all(|combination| with_pair(combination).width() <= width);
    for combination in traits.combinations(rules) {
        let line = if pairs_fit { with_pair(combination) } else { name(combination) };
        panel.push_target(line, Target::Combination(combination));
    }
    panel
}

/// A seat's augments, and for the player's own a reminder of an open offer.
pub fn augments(table: TableView<'_>, ui: &UiState, owner: SeatId, width: u16) -> Panel {
    let is_own = owner == table.seat;
    let title = if is_own {
        styled::bold(TextColour::Dim, "AUGMENTS")
    } else {
        styled::bold(TextColour::Gold, "THEIR AUGMENTS")
    };
    let key = ui.keymap.has_key(Act::Overview).then(|| title.clone().text(" ").and(ui.key(Act::Overview)));
    let mut panel = Panel::titled(styled::first_fit(width, key.into_iter().chain([title])), Vec::new());
    for &key in table.view().augments_of(owner) {
        let is_idle = is_own && augments::is_idle(table.rules(), key, &table.me().lineup());
        let mark = if is_idle { augments::idle_mark() } else { StyledText::default() };
        panel.push_target(mark.and(augments::names(table.rules(), &[key])), Target::Button(Act::Overview));
    }
    if is_own && !table.me().offer.is_empty() {
        let reminder = |words: &str| ui.key(Act::Offer).bold(TextColour::Warning, words);
        let line = styled::first_fit(width, [" to choose one now!", " choose one!"].map(reminder));
        panel.push_target(line, Target::Button(Act::Offer));
    }
    if panel.lines.is_empty() {
        panel.lines.push(styled::dim("none yet"));
    }
    panel
}

/// "Twist: Lava Rift", or "~ Lava Rift".
pub fn twist_line(rules: &Rules, width: u16) -> Option<StyledText> {
    let (_, twist) = rules.twist()?;
    let marked = |mark: &str| styled::coloured(augments::TWIST_COLOUR, format!("{mark}{}", twist.name));
    Some(styled::first_fit(width, ["Twist: ", "~ ", ""].map(marked)))
}

/// "Fire + Wind".
pub fn pair(rules: &Rules, combination: Combination) -> StyledText {
    styled::join(rules.combinations[combination].elements.map(styled::element), " + ")
}
