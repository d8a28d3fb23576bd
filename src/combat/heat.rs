//! Threat and heal maps: what each hex would cost or give a unit, each second.

use super::fight::Fight;
use super::grants::percent_of;
use super::hex::Hex;
use super::reach::Action;
use super::resolution::Resolutions;
use super::unit_id::UnitId;
use crate::rules::effects::Mechanism;
use crate::rules::{TICKS_PER_SECOND, ticks};

/// A value for every hex, with who contributes it.
#[derive(Debug, Clone)]
pub struct HeatMap(Vec<Vec<(UnitId, f64)>>);

impl HeatMap {
    pub fn value(&self, hex: Hex) -> f64 {
        self.0[hex.index()].iter().fold(0.0, |sum, (_, rate)| sum + rate)
    }

    pub fn peak(&self) -> f64 {
        Hex::all().map(|hex| self.value(hex)).fold(0.0, f64::max)
    }

    /// The unit that contributes most to a hex, and how much.
    pub fn largest(&self, hex: Hex) -> Option<(UnitId, f64)> {
        self.0[hex.index()].iter().copied().max_by(|(_, first), (_, second)| first.total_cmp(second))
    }

    /// Which of `steps` equal bands up to the peak a hex is in, from 0. None where there is nothing.
    pub fn band(&self, hex: Hex, steps: usize) -> Option<usize> {
        let band_from_1 = (self.value(hex) / self.peak() * steps as f64).ceil() as usize;
        band_from_1.min(steps).checked_sub(1)
    }
}

impl Fight<'_> {
    fn attacks_per_second(&self, unit: UnitId) -> f64 {
        f64::from(TICKS_PER_SECOND) * 100.0 / f64::from(self.attack_time(unit).max(100))
    }

    /// Nobody can stand on a rock, so it has no value.
    fn heat_map(&self, mut on_hex: impl FnMut(Hex) -> Vec<(UnitId, f64)>) -> HeatMap {
        HeatMap(Hex::all().map(|hex| if self.rules.rocks().contains(hex) { Vec::new() } else { on_hex(hex) }).collect())
    }

    fn with_unit_on(&self, unit: UnitId, hex: Hex) -> Self {
        let mut moved = self.clone();
        moved.take_off_board(unit);
        moved.put_on_board(unit, hex);
        moved
    }

    /// The life that a unit's own effects take or give each second where it stands, if they do. A map lists the unit
    /// itself as the contributor.
    fn own_rate(&self, id: UnitId, mechanism: Mechanism) -> Option<(UnitId, f64)> {
        let each_pulse = percent_of(self[id].stats.life, self.total_now(&self[id], mechanism));
        let each_pulse = if mechanism == Mechanism::Regenerate { self.healing(each_pulse) } else { each_pulse };
        let pulses = f64::from(TICKS_PER_SECOND) / f64::from(ticks(self.rules.combat.burn_pulse_ms));
        (each_pulse > 0).then_some((id, f64::from(each_pulse) * pulses))
    }

    /// The damage that `subject` could expect on each hex from the ground, and if every enemy in range attacked it there.
    pub fn threat_map(&self, subject: UnitId) -> HeatMap {
        let mut resolutions = Resolutions::default();
        let group = self[subject].group;
        let on_hex = |hex: Hex| {
            let moved = self.with_unit_on(subject, hex);
            let enemies = self.living().filter(|(_, unit)| self.are_enemies(group, unit.group) && unit.hex != hex);
            let in_range = enemies.filter(|(_, unit)| unit.reach(Action::Attack).in_range().contains(hex));
            let mut threats = Vec::new();
            for (enemy, _) in in_range {
                let each_attack = resolutions.resolve(&moved, enemy, subject).odds.expected_damage();
                threats.push((enemy, each_attack * self.attacks_per_second(enemy)));
            }
            threats.extend(moved.own_rate(subject, Mechanism::Scorch));
            threats
        };
        self.heat_map(on_hex)
    }

    /// What a healer gives its patient each second, on the mana of its own attacks and of the Water trait.
    fn healing_rate(&self, healer: UnitId) -> f64 {
        let stats = &self[healer].stats;
        let rate = self.attacks_per_second(healer);
        let flow = f64::from(stats.mana_flow) * f64::from(TICKS_PER_SECOND) / rate;
        let gain = f64::from(self.rules.combat.attack_mana * stats.mana_scale) + flow;
        // The cast takes a turn of its own, during which only the flow goes on.
        let turns = ((f64::from(stats.mana_to_cast) - flow) / gain).max(0.0).ceil() + 1.0;
        f64::from(self.healing(stats.power(self.rules.abilities.healer.heal_power))) * rate / turns
    }

    /// The healing that `subject`'s side could give a wounded unit on each hex.
    pub fn heal_map(&self, subject: UnitId) -> HeatMap {
        let allies = self.living().filter(|(_, unit)| !self.are_enemies(self[subject].group, unit.group));
        let healers = allies.map(|(id, unit)| (id, unit.reach(Action::Ability))).filter(|(_, reach)| reach.heals());
        let regenerates = self[subject].grants.mechanisms.has(Mechanism::Regenerate);
        let on_hex = |hex: Hex| {
            let in_range = healers.clone().filter(|(_, reach)| reach.in_range().contains(hex));
            let mut rates: Vec<_> = in_range.map(|(healer, _)| (healer, self.healing_rate(healer))).collect();
            if regenerates {
                rates.extend(self.with_unit_on(subject, hex).own_rate(subject, Mechanism::Regenerate));
            }
            rates
        };
        self.heat_map(on_hex)
    }
}
