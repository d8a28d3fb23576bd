//! A unit described: briefly beside the board, or in full.

use std::fmt::Display;

use super::icon;
use super::panel::Panel;
use crate::combat::{Fight, Hex, UnitId};
use crate::rules::effect_table::SourceId;
use crate::rules::{Avatar, Element, Fighter, Named, Role, Rules, Stats, WHOLE};
use crate::ui::hints;
use crate::ui::narrate::{fighter_colour, nonzero_seconds};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// The columns of the labels in the whole sheet.
const LABEL_WIDTH: u16 = 10;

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

fn fact(name: &str, value: impl Display) -> StyledText {
    styled::dim(format!("{name} ")).text(value)
}

/// The start of a line of the whole sheet.
pub fn entry(label: &str) -> StyledText {
    styled::dim(label).column(LABEL_WIDTH)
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
    let line = |colour: TextColour, [long, short]: [&str; 2], element: Element, role: Role| {
        let worded = |label: &str, element_name: &str| {
            let mut words = styled::coloured(colour, label);
            if hints::have_counters(rules) {
                words = words.coloured(TextColour::Of(element), element_name).dim(", ");
            }
            words.text(role)
        };
        let title = element.title();
        styled::first_fit(width, [worded(long, &title), worded(short, &title), worded(short, element.letters())])
    };
    let element = avatar.main();
    let role = avatar.role;
    [
        line(TextColour::Good, ["Strong against ", "Beats "], rules.elements[element].beats, rules.roles[role].beats),
        line(TextColour::Bad, ["Weak against ", "Fears "], rules.counter_to(element), rules.counter_to_role(role)),
    ]
}

/// The lines of the panel beside the board, with the ability and passives spelt out if `rows` allow.
pub fn brief(rules: &Rules, fighter: Fighter, stats: &Stats, (width, rows): (u16, u16)) -> Vec<StyledText> {
    let pair = |left: StyledText, right: StyledText| left.text(" ").spread(right, width.min(26));
    let life_and_damage = |name: &str| pair(fact("Life", stats.life), fact(name, stats.mean_hit()));
    let one_line = ["Damage", "Dmg"].map(life_and_damage).into_iter().find(|line| line.width() <= width);
    let two_lines = || vec![fact("Life", stats.life), fact("Damage", stats.mean_hit())];
    let mut lines = one_line.map_or_else(two_lines, |line| vec![line]);
    let armour = fact("Armour", stats.armour_class);
    let ranges = [range(stats), stats.normal_range.to_string()];
    let attack = styled::first_fit(width, ranges.map(|range| pair(armour.clone(), fact("Range", range))));
    lines.push(attack);
    if let Some(avatar) = fighter.avatar() {
        lines.insert(0, elements(avatar, width));
        lines.extend(counters(rules, avatar, width));
    }
    add_ability_and_passives(&mut lines, rules, fighter, stats, (width, rows));
    lines
}

/// Adds the ability's name, then its text, the powers and the passives, each whole, while `lines` stays within `rows`.
pub fn add_ability_and_passives(
    lines: &mut Vec<StyledText>,
    rules: &Rules,
    fighter: Fighter,
    stats: &Stats,
    (width, rows): (u16, u16),
) {
    let mut details = Vec::new();
    if let Some(avatar) = fighter.avatar() {
        details.push(ability_name(rules, avatar));
        details.push(styled::dim(rules.ability_text(avatar, stats)));
    }
    for power in &rules.body(fighter).powers {
        details.push(styled::bold(TextColour::Warning, &power.name));
        details.push(styled::dim(power.description()));
    }
    for passive in &rules.body(fighter).passives {
        details.push(styled::text(&passive.name).dim(format!(": {}", passive.text())));
    }
    for detail in details.iter().map(|detail| detail.wrap(width)) {
        if lines.len() + detail.len() > rows.into() {
            return;
        }
        lines.extend(detail);
    }
}

fn ability_name(rules: &Rules, avatar: Avatar) -> StyledText {
    styled::bold(TextColour::Of(avatar.main()), rules.ability_name(avatar))
}

/// The lines of the whole sheet for life, attack, damage and crits.
fn combat_entries(stats: &Stats) -> [StyledText; 4] {
    let interval = f64::from(stats.attack_ms()) / 1000.0;
    let mut attack = format!("{:+} to hit, every {interval:.2} s, within {}", stats.attack_bonus, stats.normal_range);
    if stats.range > stats.normal_range {
        attack += &format!(", or {} at disadvantage", stats.range);
    }
    let damage_factor = f64::from(stats.damage_scale) / f64::from(WHOLE);
    let dice = format!("({}d{}+{}) x {damage_factor:.2}", stats.dice_count, stats.dice_sides, stats.flat_damage);
    let crit_factor = f64::from(stats.crit_scale) / 100.0;
    [
        entry("Life").text(stats.life).text("   ").and(fact("Armour class", stats.armour_class)),
        entry("Attack").text(attack),
        entry("Damage").text(format!("{} on average", stats.mean_hit())).dim(format!(": {dice}")),
        entry("Crit").text(format!("x{crit_factor:.2} on a roll of {} or more", stats.crit_from)),
    ]
}

/// What one more star would add to an avatar's ability.
pub fn next_star(rules: &Rules, avatar: Avatar, stats: &Stats) -> Option<StyledText> {
    let texts = rules.ability_texts(avatar.role, Some(stats));
    Some(entry("Next star").dim(texts.get(avatar.stars())?))
}

/// The whole sheet.
pub fn full(rules: &Rules, fighter: Fighter, stats: &Stats) -> Vec<StyledText> {
    let mut lines = Vec::from(combat_entries(stats));
    if let Some(avatar) = fighter.avatar() {
        let profile = format!("  ({})", rules.profile_text(avatar.main()));
        lines.insert(0, entry("Elements").and(elements(avatar, u16::MAX)).dim(profile));
        let name = ability_name(rules, avatar);
        let terms = format!(", at {} mana, within {}. ", stats.mana_to_cast / 100, stats.ability_range);
        lines.push(entry("Ability").and(name).dim(terms).text(rules.ability_text(avatar, stats)));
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
    let sources = sources(fight, id);
    if sources.is_empty() {
        return None;
    }
    let legend = "  (◆ acts now; bonuses to hit and damage come on top)";
    Some(entry("Effects").and(styled::join(sources, "  ")).dim(legend))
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
            lines.push(styled::coloured(TextColour::Warning, status).dim(format!(" {} s", nonzero_seconds(left))));
        }
        lines.extend(fight.aim(id).map(|aim| fact("Target", seen(fight[aim.target].hex))));
    } else {
        lines.push(styled::dim("Fallen"));
    }
    Panel::titled(styled::text(format!("{} ", seen(unit.hex))).and(title(unit.fighter)), lines)
}
