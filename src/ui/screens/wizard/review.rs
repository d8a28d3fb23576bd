//! The wizard's last step: before beside after, and what is doubtful.

use crate::combat::Traits;
use crate::game::{ConsumedPlaces, Piece, SeatView};
use crate::rules::{Element, Named, Stats};
use crate::table::PendingUpgrade;
use crate::ui::hints;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::icon::UnitIcon;
use crate::ui::widgets::menu::WIDE;
use crate::ui::widgets::sheet;

const LABEL: u16 = 15;
const BEFORE: u16 = 22;

pub(super) fn lines(
    view: &SeatView<'_>,
    pending: &PendingUpgrade,
    element: Element,
    consumed: &ConsumedPlaces,
    ascii: bool,
) -> Vec<StyledText> {
    let rules = view.rules();
    let me = view.me();
    let before = pending.avatar;
    let Some(after) = before.upgraded(element) else { return Vec::new() };
    let consumed_pieces: Vec<&Piece> = consumed.iter().filter_map(|&place| me.at(place)).collect();
    let staying = me.board().iter().filter(|piece| !consumed.contains(&piece.at));
    let old_traits = me.traits();
    let new_traits = Traits::of(staying.map(|piece| if piece.at == pending.at { after } else { piece.avatar }));
    let counted = |traits: Traits| if pending.at.is_board() { traits } else { Traits::default() };
    let old = counted(old_traits).stats(rules, before.into());
    let new = counted(new_traits).stats(rules, after.into());

    let entry = |label: &str| styled::dim(label).column(LABEL);
    let pair = |label: &str, was: StyledText, will: StyledText| entry(label).and(was.pad(BEFORE)).and(will);
    let number = |label: &str, read: fn(&Stats) -> i32| {
        pair(label, styled::text(read(&old)), styled::bold(TextColour::Good, read(&new)))
    };
    let changed: Vec<Element> =
        Element::all().filter(|&element| old_traits.count(element) != new_traits.count(element)).collect();
    let counts = |traits: &Traits| {
        let count = |&element: &Element| {
            let tier = "◆".repeat(traits.tier(rules, element));
            styled::coloured(TextColour::Of(element), format!("{} {}{tier}", element.letters(), traits.count(element)))
        };
        if changed.is_empty() { styled::dim("no change") } else { styled::join(changed.iter().map(count), " ") }
    };
    let (now, then) = hints::neutral_change(view, after.elements().filter(|_| pending.at.is_board()));
    let gained = rules.ability_texts(after.role, Some(&new))[after.stars() - 1].clone();
    let mut lines = vec![
        pair(
            "",
            styled::dim("Before  ").and(sheet::title(before.into())),
            styled::dim("After  ").and(sheet::title(after.into())),
        ),
        pair("Elements", sheet::elements(before, BEFORE - 1), sheet::elements(after, WIDE - LABEL - BEFORE)),
        number("Life", |stats| stats.life),
        number("Damage", Stats::mean_hit),
        pair("Traits", counts(&old_traits), counts(&new_traits)),
        pair(
            "Any-element",
            styled::text(format!("{now}% of cards")),
            styled::coloured(
                if then < now { TextColour::Warning } else { TextColour::Text },
                format!("{then}% of cards"),
            ),
        ),
        entry("Ability")
            .text(format!("Power x{:.2}. ", f64::from(new.power_scale) / f64::from(old.power_scale)))
            .coloured(TextColour::Good, "New: ")
            .text(gained),
    ];
    let combinations = hints::new_combinations(rules, &old_traits, &new_traits);
    lines.extend(
        (!combinations.is_empty()).then(|| entry("Combinations").coloured(TextColour::Gold, combinations.join(", "))),
    );
    lines.push(
        entry("Consumes")
            .and(styled::join(consumed_pieces.iter().map(|piece| UnitIcon::new(piece.avatar, true).label(ascii)), " ")),
    );

    let fielded: Vec<String> = consumed_pieces
        .iter()
        .filter(|piece| piece.at.is_board())
        .map(|piece| format!("{} on {}", piece.avatar.role.name(), piece.at))
        .collect();
    let drops = changed.iter().filter(|&&element| new_traits.tier(rules, element) < old_traits.tier(rules, element));
    let mut warnings = Vec::new();
    warnings.extend((!fielded.is_empty()).then(|| format!("It uses up your {}.", fielded.join(" and "))));
    warnings.extend(drops.map(|&element| {
        format!("{element} drops from {} to {}.", old_traits.count(element), new_traits.count(element))
    }));
    let lost = hints::new_combinations(rules, &new_traits, &old_traits);
    warnings.extend(lost.into_iter().map(|combination| format!("{combination} ends.")));
    warnings
        .extend((!pending.at.is_board()).then(|| "This avatar is on the bench, where it does not fight.".to_owned()));
    if !warnings.is_empty() {
        let label = styled::bold(TextColour::Warning, "! Warning").column(LABEL);
        // It comes first, where a long review cannot push it out.
        lines.insert(0, label.coloured(TextColour::Warning, warnings.join(" ")));
    }
    styled::wrap_all(&lines, WIDE)
}
