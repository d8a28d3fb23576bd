//! What one cast is worth on average, for the quick estimate.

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
        let (abilities, forms, combat) = (&set.abilities, &set.forms, &set.combat);
        // An area is taken to catch this many units besides its centre, in hundredths.
        let around = |radius: u8| set.estimate.neighbours_scale * i32::from(radius.min(2));
        let from = |star: usize, amount: Points| if stars >= star { amount } else { 0 };
        let (mut damage, support) = match avatar.role {
            Role::Tank => {
                let tank = &abilities.tank;
                (
                    tank.strike_damage,
                    tank.shield_power + from(2, tank.ally_shield_power * around(tank.ally_radius) / 100),
                )
            }
            Role::Archer => {
                let archer = &abilities.archer;
                (
                    archer.shot_damage
                        + from(2, archer.splash_damage * around(archer.splash_radius) / 100)
                        + from(3, archer.second_shot_damage),
                    0,
                )
            }
            Role::Healer => {
                (0, abilities.healer.heal_power + from(2, abilities.healer.group_heal_power * around(1) / 100))
            }
        };
        // Time is turned into attacks at one a second.
        let won = |radius: u8, share: i64, millis: u32| {
            (i64::from(100 + around(radius)) * share * i64::from(millis) / 100_000) as i32
        };
        let mut attacks_won = 0;
        match avatar.main() {
            Element::Fire => {
                let (fire, pulses) = (&forms.fire, (forms.fire.burn_ms / combat.burn_pulse_ms).min(10) as i32);
                damage += (fire.blast_damage * around(fire.radius)
                    + fire.burn_damage * pulses * (100 + around(fire.radius)))
                    / 100;
            }
            Element::Water => {
                attacks_won = around(forms.water.radius) * forms.water.mana / set.roles[Role::Archer].mana_to_cast
            }
            Element::Wind => attacks_won = won(forms.wind.radius, forms.wind.haste_percent.into(), forms.wind.haste_ms),
            Element::Lightning => damage += forms.lightning.jump_damage * i32::from(forms.lightning.jumps),
            Element::Earth => {
                attacks_won = won(forms.earth.radius, combat.repeated_stun_share.into(), forms.earth.stun_ms)
            }
            Element::Ice => attacks_won = won(forms.ice.radius, forms.ice.slow_share.into(), forms.ice.slow_ms),
        }
        let hits_taken = if avatar.role == Role::Tank { 2 } else { 0 };
        Self { damage, support, attacks_won, mana_per_turn: combat.attack_mana + hits_taken * combat.hurt_mana }
    }
}
