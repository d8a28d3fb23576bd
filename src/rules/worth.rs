//! What one cast is worth on average, for the quick estimate.

use super::schema::{Abilities, Forms};
use super::{Avatar, Element, Points, Role, RuleSet};

/// Before the caster's stars and bonuses.
#[derive(Debug, Clone, Copy, Default)]
pub struct CastWorth {
    pub damage: Points,
    /// Healing and shields.
    pub support: Points,
    /// The attacks that it gives allies or denies enemies, in hundredths.
    pub attacks_won: i32,
    /// The mana that a turn brings, from attacking and from being hit.
    pub mana_per_turn: i32,
}

impl CastWorth {
    pub(super) fn of(set: &RuleSet, avatar: Avatar, stars: usize) -> Self {
        let hits_taken = if avatar.role == Role::Tank { 2 } else { 0 };
        let mana_per_turn = set.combat.attack_mana + hits_taken * set.combat.hurt_mana;
        let mut worth = Self { mana_per_turn, ..Self::default() };
        worth.add_ability(set, avatar.role, stars);
        worth.add_form(set, avatar.main());
        worth
    }

    fn add_ability(&mut self, set: &RuleSet, role: Role, stars: usize) {
        let Abilities { tank, archer, healer } = &set.abilities;
        let from_star = |star: usize, amount: Points| if stars >= star { amount } else { 0 };
        let over_area = |amount: Points, radius: u8| amount * others_caught(set, radius) / 100;
        match role {
            Role::Tank => {
                self.damage += tank.strike_damage;
                self.support += tank.shield_power + from_star(2, over_area(tank.ally_shield_power, tank.ally_radius));
            }
            Role::Archer => {
                self.damage += archer.shot_damage;
                self.damage += from_star(2, over_area(archer.splash_damage, archer.splash_radius));
                self.damage += from_star(3, archer.second_shot_damage);
            }
            Role::Healer => self.support += healer.heal_power + from_star(2, over_area(healer.group_heal_power, 1)),
        }
    }

    fn add_form(&mut self, set: &RuleSet, element: Element) {
        let Forms { fire, water, wind, lightning, earth, ice } = &set.forms;
        // A status that changes speed by `share` is counted in attacks, at one attack a second.
        let attacks = |radius: u8, share: i64, duration_ms: u32| {
            (i64::from(100 + others_caught(set, radius)) * share * i64::from(duration_ms) / 100_000) as i32
        };
        match element {
            Element::Fire => {
                let others = others_caught(set, fire.radius);
                let pulses = (fire.burn_ms / set.combat.burn_pulse_ms).min(10) as i32;
                self.damage += (fire.blast_damage * others + fire.burn_damage * pulses * (100 + others)) / 100;
            }
            Element::Water => {
                self.attacks_won +=
                    others_caught(set, water.radius) * water.mana / set.roles[Role::Archer].mana_to_cast;
            }
            Element::Wind => self.attacks_won += attacks(wind.radius, wind.haste_percent.into(), wind.haste_ms),
            Element::Lightning => self.damage += lightning.jump_damage * i32::from(lightning.jumps),
            Element::Earth => {
                self.attacks_won += attacks(earth.radius, set.combat.repeated_stun_share.into(), earth.stun_ms);
            }
            Element::Ice => self.attacks_won += attacks(ice.radius, ice.slow_share.into(), ice.slow_ms),
        }
    }
}

/// How many units an area is taken to catch besides its centre, in hundredths.
fn others_caught(set: &RuleSet, radius: u8) -> i32 {
    set.estimate.neighbours_scale * i32::from(radius.min(2))
}
