//! The engine's reasons in words: an attack term by term, and a unit's aim.

use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::combat::{
    AttackModifier, AttackOdds, AttackTerms, Fight, ModifierKind, Resolution, Roll, RollMode, TargetReason, UnitId,
};
use crate::rules::{Named, WHOLE};

pub fn percent(chance: f64) -> String {
    format!("{}%", (chance * 10_000.0).round() / 100.0)
}

/// "x1.5".
fn times(scale: i32, whole: i32) -> String {
    format!("x{}", (f64::from(scale) / f64::from(whole) * 1000.0).round() / 1000.0)
}

/// What an effect does, in full and in few columns.
fn effect_wordings(kind: ModifierKind, amount: i32) -> [String; 2] {
    match kind {
        ModifierKind::Advantage => ["advantage".into(), "adv".into()],
        ModifierKind::Disadvantage => ["disadvantage".into(), "dis".into()],
        ModifierKind::AcBonus => [format!("{amount:+} AC"), format!("{amount:+}")],
        ModifierKind::AttackBonus => [format!("{amount:+} to attack"), format!("{amount:+}")],
        ModifierKind::DamageBonus => [format!("{amount:+}% damage"), format!("{amount:+}%")],
        ModifierKind::Reaction => ["strikes back".into(), String::new()],
        ModifierKind::CritFaces => [format!("crits on {amount:+} faces"), format!("{amount:+}")],
        ModifierKind::CritDamage => [format!("{amount:+}% on a crit"), format!("{amount:+}%")],
        ModifierKind::TraitStrength => [format!("traits {amount:+}%"), format!("{amount:+}%")],
    }
}

pub fn effect_line(effect: &AttackModifier, width: u16) -> StyledText {
    let name = styled::coloured(TextColour::Warning, &effect.name);
    let wordings = effect_wordings(effect.kind, effect.amount).map(|words| name.clone().text(format!(" {words}")));
    styled::first_fit(width, wordings.into_iter().chain([name]))
}

pub fn target_reason(reason: TargetReason) -> &'static str {
    match reason {
        TargetReason::Taunted => "taunted",
        TargetReason::StillInRange => "still in range",
        TargetReason::NearestInRange => "nearest in range",
        TargetReason::Weakest => "weakest in range",
        TargetReason::ShortestWalk => "shortest walk",
    }
}

/// A factor of an attack's damage: `scale` parts in `whole`.
struct Multiplier {
    name: &'static str,
    scale: i32,
    whole: i32,
}

impl Multiplier {
    fn factor(&self) -> String {
        times(self.scale, self.whole)
    }
}

/// Every multiplier of an attack's damage that is not 1.
fn multipliers(fight: &Fight<'_>, attacker: UnitId, target: UnitId, terms: &AttackTerms) -> Vec<Multiplier> {
    let fighter = fight[attacker].fighter;
    let rules = fight.rules();
    let (by_element, by_role) = rules.counter_scales(fighter, fight[target].fighter);
    let by_stars = rules.stats(fighter).power_scale;
    let without_traits = rules.stats(fighter).damage_scale;
    let in_percent = |name: &'static str, scale: i32| Multiplier { name, scale, whole: 100 };
    let all = [
        in_percent("stars", by_stars),
        Multiplier { name: "profile", scale: without_traits, whole: by_stars * WHOLE / 100 },
        Multiplier { name: "trait", scale: terms.damage_scale, whole: without_traits },
        in_percent("element", by_element),
        in_percent("role", by_role),
        in_percent("effects", 100 + terms.situation.damage_percent),
        in_percent("overtime", 100 + terms.situation.overtime_percent),
    ];
    all.into_iter().filter(|multiplier| multiplier.scale != multiplier.whole).collect()
}

/// "2d6".
fn damage_dice(terms: &AttackTerms) -> String {
    format!("{}d{}", terms.dice_count, terms.dice_sides)
}

/// An attack that was rolled, one term to a line, for a narrow panel.
pub fn rolled(
    fight: &Fight<'_>,
    attacker: UnitId,
    target: UnitId,
    (terms, roll): (&AttackTerms, Roll),
    width: u16,
) -> Vec<StyledText> {
    let term = |name: &str, value: String| styled::dim(name).spread(styled::text(value), width);
    let spare = if terms.mode() == RollMode::Normal { String::new() } else { format!(" not {}", roll.spare) };
    let bonus = terms.attack_bonus + terms.situation.attack_bonus;
    let total = i32::from(roll.face) + bonus;
    let armour_class = terms.armour_class + terms.situation.armour_bonus;
    let mut lines = vec![
        term("d20", format!("{}{spare}", roll.face)),
        term(&format!("{bonus:+} = {total}"), format!("AC {armour_class}")),
    ];
    lines.extend(terms.situation.modifiers(fight.rules()).iter().map(|effect| effect_line(effect, width)));
    if !terms.hits(roll.face) {
        lines.push(styled::bold(TextColour::Bad, "Miss"));
        return lines;
    }
    lines.push(term(&damage_dice(terms), format!("{} + {}", roll.dice, terms.flat_damage)));
    for multiplier in multipliers(fight, attacker, target, terms) {
        lines.push(term(multiplier.name, multiplier.factor()));
    }
    let is_crit = terms.crits(roll.face);
    if is_crit {
        lines.push(term("crit", times(terms.crit_scale, 100)));
    }
    let damage = styled::bold(TextColour::Gold, terms.damage(roll.dice, is_crit));
    lines.push(styled::bold(TextColour::Text, "Damage").spread(damage, width));
    lines
}

/// An attack that is yet to be rolled: its terms, its odds and the shape of its damage.
pub fn attack(fight: &Fight<'_>, attacker: UnitId, target: UnitId, resolution: &Resolution) -> Vec<StyledText> {
    let Resolution { base, terms, odds } = resolution;
    let entry = |label: &str| styled::dim(label).column(12);
    let distance = fight[attacker].hex.distance(fight[target].hex);
    let reach = if distance > fight[attacker].stats.range {
        styled::coloured(TextColour::Warning, "out of range: these are its terms if it could attack")
    } else if terms.situation.long_range {
        styled::coloured(TextColour::Warning, "long range")
    } else {
        styled::text("in range")
    };
    let effects = terms.situation.modifiers(fight.rules());
    let effects = if effects.is_empty() {
        styled::text("none")
    } else {
        styled::join(effects.iter().map(|effect| effect_line(effect, u16::MAX)), ", ")
    };
    let mut damage = styled::text(format!("({}+{})", damage_dice(terms), terms.flat_damage));
    for multiplier in multipliers(fight, attacker, target, terms) {
        damage = damage.text(format!(" {}", multiplier.factor())).dim(format!(" {}", multiplier.name));
    }
    let base_roll = format!("{:+} against AC {} needs {}", terms.attack_bonus, terms.armour_class, base.terms.needs());
    let crit = format!("{} on {} or more", times(terms.crit_scale, 100), terms.crit_from.max(terms.needs()));
    let mut lines = vec![
        entry("Distance").text(format!("{distance}, ")).and(reach),
        entry("Base").text(format!("{base_roll}: {}", percent(base.odds.hit_chance))),
        entry("Effects").and(effects),
        entry("Roll").text(format!("{}, needs {}", terms.mode().name(), terms.needs())),
        entry("Hit chance").bold(TextColour::Text, percent(odds.hit_chance)),
        entry("Damage").and(damage),
        entry("Crit").text(format!("{crit}: {}", percent(odds.crit_chance))),
        entry("Expected").bold(TextColour::Gold, format!("{:.1}", odds.expected_damage())).text(" an attack"),
        StyledText::default(),
    ];
    lines.extend(histogram(odds));
    lines
}

/// A bar for the chance of each band of damage.
fn histogram(odds: &AttackOdds) -> Vec<StyledText> {
    const BANDS: i32 = 6;
    let hits = || odds.damage.iter().map(|&(damage, _)| damage).filter(|&damage| damage > 0);
    let least = hits().min().unwrap_or(0);
    let most = hits().max().unwrap_or(0);
    let band_width = (most - least) / BANDS + 1;
    // A miss is in no band, and gets a line of its own.
    let band = |damage: i32| (damage != 0).then(|| (damage - least) / band_width);
    let line = |outcomes: &[(i32, f64)]| {
        let (low, _) = outcomes[0];
        let (high, _) = outcomes[outcomes.len() - 1];
        let chance: f64 = outcomes.iter().map(|&(_, chance)| chance).sum();
        let label = if high == 0 { "miss".into() } else { format!("{low}-{high}") };
        styled::dim(format!("{label:>10}  "))
            .text(format!("{:>5.1}% ", chance * 100.0))
            .coloured(TextColour::Warning, "█".repeat((chance * 50.0).ceil() as usize))
    };
    odds.damage.chunk_by(|&(damage, _), &(next, _)| band(damage) == band(next)).map(line).collect()
}
