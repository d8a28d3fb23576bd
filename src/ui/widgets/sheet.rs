//! A unit described: briefly beside the board, or in full.

use super::icon;
use super::panel::Panel;
use crate::combat::{Fight, Hex, UnitId};
use crate::rules::powers::SourceId;
use crate::rules::{Avatar, Element, Fighter, Named, Role, Rules, Stats};
use crate::ui::hints;
use crate::ui::narrate::{fighter_colour, seconds};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// "Tank ★★".
pub fn title(fighter: Fighter) -> StyledText {
    let name = match fighter {
        Fighter::Avatar(avatar) => avatar.role.title(),
        Fighter::Wild(creature) => creature.title(),
    };
    styled::bold(fighter_colour(fighter), name).coloured(TextColour::Gold, format!(" {}", "★".repeat(fighter.stars())))
}

pub fn elements(avatar: Avatar, width: u16) -> StyledText {
    let names = |separator: &str| styled::join(avatar.elements().map(styled::element), separator);
    styled::first_fit(width, [names(" + "), names("+"), icon::letters(avatar, " + ")])
}

fn fact(name: &str, value: impl ToString) -> StyledText {
    styled::dim(format!("{name} ")).text(value)
}

fn range(stats: &Stats) -> String {
    if stats.range > stats.normal_range {
        format!("{}, far {}", stats.normal_range, stats.range)
    } else {
        stats.range.to_string()
    }
}

/// What an avatar beats, and what beats it.
fn counters(rules: &Rules, avatar: Avatar, width: u16) -> [StyledText; 2] {
    let line = |colour: TextColour, long: &str, short: &str, element: Element, role: Role| {
        let worded = |label: &str, name: String| {
            let element = styled::coloured(TextColour::Of(element), name).dim(", ");
            let element = if hints::have_counters(rules) { element } else { StyledText::default() };
            styled::coloured(colour, label).and(element).text(role)
        };
        styled::first_fit(
            width,
            [worded(long, element.title()), worded(short, element.title()), worded(short, element.letters().into())],
        )
    };
    [
        line(
            TextColour::Good,
            "Strong against ",
            "Beats ",
            rules.elements[avatar.main()].beats,
            rules.roles[avatar.role].beats,
        ),
        line(
            TextColour::Bad,
            "Weak against ",
            "Fears ",
            rules.counter_to(avatar.main()),
            rules.counter_to_role(avatar.role),
        ),
    ]
}

/// The lines of the panel beside the board, with the ability and passives spelt out if `rows` allow.
pub fn brief(rules: &Rules, fighter: Fighter, stats: &Stats, (width, rows): (u16, u16)) -> Vec<StyledText> {
    let pair = |left: StyledText, right: StyledText| left.text(" ").spread(right, width.min(26));
    let life = styled::first_fit(
        width,
        ["Damage", "Dmg"].map(|name| pair(fact("Life", stats.life), fact(name, stats.mean_hit()))),
    );
    let armour = fact("Armour", stats.armour_class);
    let ranges = [range(stats), stats.normal_range.to_string()];
    let attack = styled::first_fit(width, ranges.map(|range| pair(armour.clone(), fact("Range", range))));
    let mut lines = vec![life, attack];
    if let Some(avatar) = fighter.avatar() {
        lines.insert(0, elements(avatar, width));
        lines.extend(counters(rules, avatar, width));
    }
    add_powers(&mut lines, rules, fighter, stats, (width, rows));
    lines
}

/// Adds the ability's name, then its text, the powers and the passives, each whole, while `lines` stays within `rows`.
pub fn add_powers(
    lines: &mut Vec<StyledText>,
    rules: &Rules,
    fighter: Fighter,
    stats: &Stats,
    (width, rows): (u16, u16),
) {
    let ability = fighter.avatar().into_iter().flat_map(|avatar| {
        [
            styled::bold(TextColour::Of(avatar.main()), rules.ability_name(avatar)),
            styled::dim(rules.ability_text(avatar, stats)),
        ]
    });
    let passives = rules
        .body(fighter)
        .passives
        .iter()
        .map(|passive| styled::text(&passive.name).dim(format!(": {}", passive.text())));
    let powers = rules
        .body(fighter)
        .powers
        .iter()
        .flat_map(|power| [styled::bold(TextColour::Warning, &power.name), styled::dim(power.description())]);
    for detail in ability.chain(powers).chain(passives).map(|detail| detail.wrap(width)) {
        if lines.len() + detail.len() > rows.into() {
            return;
        }
        lines.extend(detail);
    }
}

/// The whole sheet.
pub fn full(rules: &Rules, fighter: Fighter, stats: &Stats) -> Vec<StyledText> {
    const LABEL: u16 = 10;
    let entry = |label: &str| styled::dim(label).column(LABEL);
    let dice = format!(
        "({}d{}+{}) x {:.2}",
        stats.dice_count,
        stats.dice_sides,
        stats.flat_damage,
        f64::from(stats.damage_scale) / 1e4
    );
    let long =
        if stats.range > stats.normal_range { format!(", or {} at disadvantage", stats.range) } else { String::new() };
    let mut lines = vec![
        entry("Life").text(stats.life).and(styled::text("   ").and(fact("Armour class", stats.armour_class))),
        entry("Attack").text(format!(
            "{:+} to hit, every {:.2} s, within {}{long}",
            stats.attack_bonus,
            f64::from(stats.attack_ms()) / 1e3,
            stats.normal_range
        )),
        entry("Damage").text(format!("{} on average", stats.mean_hit())).dim(format!(": {dice}")),
        entry("Crit").text(format!(
            "x{:.2} on a roll of {} or more",
            f64::from(stats.crit_scale) / 100.0,
            stats.crit_from
        )),
    ];
    if let Some(avatar) = fighter.avatar() {
        lines.insert(
            0,
            entry("Elements").and(elements(avatar, u16::MAX)).dim(format!("  ({})", rules.profile_text(avatar.main()))),
        );
        let name = styled::bold(TextColour::Of(avatar.main()), rules.ability_name(avatar));
        let terms = format!(", at {} mana, within {}. ", stats.mana_to_cast / 100, stats.ability_range);
        lines.push(entry("Ability").and(name).dim(terms).text(rules.ability_text(avatar, stats)));
        if let Some(next) = rules.ability_texts(avatar.role, Some(stats)).get(avatar.stars()) {
            lines.push(entry("Next star").dim(next));
        }
    }
    for power in &rules.body(fighter).powers {
        lines.push(entry("Power").bold(TextColour::Warning, &power.name).text(format!(". {}", power.description())));
    }
    for passive in &rules.body(fighter).passives {
        lines.push(entry("Passive").bold(TextColour::Text, &passive.name).text(format!(". {}", passive.text())));
    }
    if let Some(avatar) = fighter.avatar() {
        lines.extend(counters(rules, avatar, u16::MAX).map(|line| entry("").and(line)));
    }
    lines
}

/// The augments, twist and powers that a unit has: `◆` for one that acts now, `·` for one that does not.
pub fn sources(fight: &Fight<'_>, id: UnitId) -> Vec<StyledText> {
    let line = |(source, acts): (SourceId, bool)| {
        let name = fight.rules().source_name(source);
        if acts { styled::coloured(TextColour::Gold, format!("◆ {name}")) } else { styled::dim(format!("· {name}")) }
    };
    fight.sources_on(id, fight.aim(id).map(|aim| aim.target)).into_iter().map(line).collect()
}

/// The same as a line of the whole sheet, if there are any.
pub fn sources_entry(fight: &Fight<'_>, id: UnitId) -> Option<StyledText> {
    let sources = Some(sources(fight, id)).filter(|sources| !sources.is_empty())?;
    Some(styled::dim("Effects").column(10).and(styled::join(sources, "  ")).dim("  (◆ acts now)"))
}

/// A unit's state in a fight. `seen` names hexes as the viewer does.
pub fn vitals(fight: &Fight<'_>, id: UnitId, seen: impl Fn(Hex) -> Hex, width: u16) -> Panel {
    let unit = &fight[id];
    let tick = fight.tick();
    let mut lines: Vec<StyledText> = unit.fighter.avatar().map(|avatar| elements(avatar, width)).into_iter().collect();
    let gauge = |name: &str, colour: TextColour, part: i32, whole: i32| {
        let figures = fact(name, format!("{part}/{whole}"));
        if width < 22 {
            figures
        } else {
            figures.pad(15).and(styled::bar(colour, part.into(), whole.into(), width - 15))
        }
    };
    lines.push(gauge("Life", TextColour::Good, unit.life, unit.stats.life));
    if unit.is_alive() {
        if unit.fighter.avatar().is_some() {
            lines.push(gauge("Mana", TextColour::Mana, unit.mana(tick) / 100, unit.stats.mana_to_cast / 100));
        }
        if unit.shield > 0 {
            lines.push(fact("Shield", unit.shield));
        }
        for (status, left) in unit.statuses(tick) {
            lines.push(styled::coloured(TextColour::Warning, status).dim(format!(" {} s", seconds(left))));
        }
        lines.extend(fight.aim(id).map(|aim| fact("Target", seen(fight[aim.target].hex))));
    } else {
        lines.push(styled::dim("Fallen"));
    }
    Panel::titled(styled::text(format!("{} ", seen(unit.hex))).and(title(unit.fighter)), lines)
}
