//! The engine's reasons in words: an attack term by term, and a unit's aim.

use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::combat::{
    AttackModifier, AttackTerms, Fight, ModifierKind, Odds, Resolution, Roll, RollMode, TargetReason, UnitId,
};
use crate::rules::{Named, WHOLE};

pub fn percent(chance: f64) -> String {
    format!("{}%", (chance * 10_000.0).round() / 100.0)
}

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

/// Every multiplier of an attack's damage that is not 1, with its name.
fn multipliers(
    fight: &Fight<'_>,
    attacker: UnitId,
    target: UnitId,
    terms: &AttackTerms,
) -> Vec<(&'static str, String)> {
    let unit = &fight[attacker];
    let rules = fight.rules();
    let (element, role) = rules.counter_scales(unit.fighter, fight[target].fighter);
    let stars = rules.stats(unit.fighter).power_scale;
    let plain = rules.stats(unit.fighter).damage_scale;
    let factors = [
        ("stars", stars, 100),
        ("profile", plain, stars * WHOLE / 100),
        ("trait", terms.damage_scale, plain),
        ("element", element, 100),
        ("role", role, 100),
        ("effects", 100 + terms.situation.damage_percent, 100),
        ("overtime", 100 + terms.situation.overtime_percent, 100),
    ];
    factors
        .into_iter()
        .filter(|(_, scale, whole)| scale != whole)
        .map(|(name, scale, whole)| (name, times(scale, whole)))
        .collect()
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
    let mut lines = vec![
        term("d20", format!("{}{spare}", roll.face)),
        term(
            &format!("{bonus:+} = {}", i32::from(roll.face) + bonus),
            format!("AC {}", terms.armour_class + terms.situation.armour_bonus),
        ),
    ];
    lines.extend(terms.situation.modifiers(fight.rules()).iter().map(|effect| effect_line(effect, width)));
    if !terms.hits(roll.face) {
        lines.push(styled::bold(TextColour::Bad, "Miss"));
        return lines;
    }
    let crit = terms.crits(roll.face);
    lines.push(term(
        &format!("{}d{}", terms.dice_count, terms.dice_sides),
        format!("{} + {}", roll.dice, terms.flat_damage),
    ));
    lines.extend(multipliers(fight, attacker, target, terms).into_iter().map(|(name, factor)| term(name, factor)));
    lines.extend(crit.then(|| term("crit", times(terms.crit_scale, 100))));
    lines.push(
        styled::bold(TextColour::Text, "Damage")
            .spread(styled::bold(TextColour::Gold, terms.damage(roll.dice, crit)), width),
    );
    lines
}

/// An attack that is yet to be rolled: its terms, its odds and the shape of its damage.
pub fn attack(fight: &Fight<'_>, attacker: UnitId, target: UnitId, resolution: &Resolution) -> Vec<StyledText> {
    let Resolution { base, terms, odds } = resolution;
    let entry = |label: &str| styled::dim(label).column(12);
    let unit = &fight[attacker];
    let distance = fight[attacker].hex.distance(fight[target].hex);
    let reach = match distance {
        _ if distance > unit.stats.range => {
            styled::coloured(TextColour::Warning, "out of range: these are its terms if it could attack")
        }
        _ if terms.situation.long_range => styled::coloured(TextColour::Warning, "long range"),
        _ => styled::text("in range"),
    };
    let effects = terms.situation.modifiers(fight.rules());
    let effects = if effects.is_empty() {
        styled::text("none")
    } else {
        styled::join(effects.iter().map(|effect| effect_line(effect, u16::MAX)), ", ")
    };
    let factors = multipliers(fight, attacker, target, terms)
        .into_iter()
        .map(|(name, factor)| styled::text(format!(" {factor}")).dim(format!(" {name}")));
    let damage = factors.fold(
        styled::text(format!("({}d{}+{})", terms.dice_count, terms.dice_sides, terms.flat_damage)),
        StyledText::and,
    );
    let mut lines = vec![
        entry("Distance").text(format!("{distance}, ")).and(reach),
        entry("Base").text(format!(
            "{:+} against AC {} needs {}: {}",
            terms.attack_bonus,
            terms.armour_class,
            base.terms.needs(),
            percent(base.odds.hit_chance)
        )),
        entry("Effects").and(effects),
        entry("Roll").text(format!("{}, needs {}", terms.mode().name(), terms.needs())),
        entry("Hit chance").bold(TextColour::Text, percent(odds.hit_chance)),
        entry("Damage").and(damage),
        entry("Crit").text(format!(
            "{} on {} or more: {}",
            times(terms.crit_scale, 100),
            terms.crit_from.max(terms.needs()),
            percent(odds.crit_chance)
        )),
        entry("Expected").bold(TextColour::Gold, format!("{:.1}", odds.expected_damage())).text(" an attack"),
        StyledText::default(),
    ];
    lines.extend(histogram(odds));
    lines
}

fn histogram(odds: &Odds) -> Vec<StyledText> {
    const BANDS: i32 = 6;
    let hits = || odds.damage.iter().map(|&(damage, _)| damage).filter(|&damage| damage > 0);
    let least = hits().min().unwrap_or(0);
    let most = hits().max().unwrap_or(0);
    let band_width = (most - least) / BANDS + 1;
    // A miss is in no band, and gets a line of its own.
    let band = |damage: i32| (damage != 0).then(|| (damage - least) / band_width);
    let line = |same: &[(i32, f64)]| {
        let low = same[0].0;
        let high = same[same.len() - 1].0;
        let chance = same.iter().map(|outcome| outcome.1).sum::<f64>();
        let label = if high == 0 { "miss".into() } else { format!("{low}-{high}") };
        styled::dim(format!("{label:>10}  "))
            .text(format!("{:>5.1}% ", chance * 100.0))
            .coloured(TextColour::Warning, "█".repeat((chance * 50.0).ceil() as usize))
    };
    odds.damage.chunk_by(|a, b| band(a.0) == band(b.0)).map(line).collect()
}
