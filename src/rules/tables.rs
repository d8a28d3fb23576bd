//! The rule set compiled once into the flat, string-free tables that a fight reads.

use enum_map::Enum;

use super::schema::{Body, MOST_CREATURES};
use super::worth::CastWorth;
use super::{Avatar, Creature, Element, Fighter, MAX_STARS, Named, Points, Role, RuleSet, Rules, TICK_MS};

/// A multiplier of one, in the ten-thousandths that damage scales use.
pub const WHOLE: i32 = 10_000;
/// The most roles and creatures.
pub const BODIES: usize = Role::LENGTH + MOST_CREATURES;

const AVATAR_ARCHETYPES: usize = Role::LENGTH * Element::LENGTH;
/// An archetype is a role with a main element, or a creature. Counters depend on nothing else.
const ARCHETYPES: usize = AVATAR_ARCHETYPES + MOST_CREATURES;

/// A fighter's numbers. The tables hold them before traits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stats {
    pub life: Points,
    pub armour_class: i32,
    pub attack_bonus: i32,
    pub flat_damage: Points,
    /// Multiplies all damage, in parts of [`WHOLE`].
    pub damage_scale: i32,
    /// Multiplies healing and shields, in percent.
    pub power_scale: i32,
    /// Multiplies a crit, in percent.
    pub crit_scale: i32,
    /// Hundredths of a tick between attacks, so that small speed bonuses are not rounded away.
    pub attack_time: u32,
    /// Mana is counted in hundredths.
    pub mana_to_cast: i32,
    /// Multiplies mana gained, in percent.
    pub mana_scale: i32,
    /// Hundredths of mana a tick.
    pub mana_flow: i32,
    pub starting_shield: Points,
    pub dice_count: u8,
    pub dice_sides: u8,
    /// The lowest d20 face that crits.
    pub crit_from: u8,
    /// The percentage by which its hits slow.
    pub slow_on_hit: u8,
    pub normal_range: u8,
    /// Its long range if it has one, else its normal range.
    pub range: u8,
    pub ability_range: u8,
    /// From how many hexes further than usual its allies' auras reach it.
    pub extra_aura_range: u8,
    /// Its index in [`RuleSet::bodies`].
    pub body: u8,
    archetype: u8,
}

impl Stats {
    /// An ability's damage from this unit, before counters.
    #[inline]
    pub fn damage(&self, base: Points) -> Points {
        (i64::from(base) * i64::from(self.damage_scale) / i64::from(WHOLE)) as Points
    }

    /// An ability's healing or shield from this unit.
    #[inline]
    pub fn power(&self, base: Points) -> Points {
        base * self.power_scale / 100
    }

    /// The mean damage of a hit that is not a crit.
    pub fn mean_hit(&self) -> Points {
        // Doubled and then halved, because the mean of a die ends in a half.
        self.damage(self.flat_damage * 2 + i32::from(self.dice_count) * (i32::from(self.dice_sides) + 1)) / 2
    }

    pub fn attack_ms(&self) -> u32 {
        self.attack_time * TICK_MS / 100
    }
}

#[derive(Debug)]
pub(super) struct Tables {
    stats: Vec<Stats>,
    casts: Vec<CastWorth>,
    counters: [[i32; ARCHETYPES]; ARCHETYPES],
    element_counters: [[bool; ARCHETYPES]; ARCHETYPES],
}

impl Tables {
    pub(super) fn compile(set: &RuleSet) -> Self {
        let archetypes = AVATAR_ARCHETYPES + set.wilds.creatures.len();
        let rows = (0..archetypes).flat_map(|archetype| (1..=MAX_STARS).map(move |stars| (archetype, stars)));
        let stats = rows.clone().map(|(archetype, stars)| compile_stats(set, archetype, stars));
        let casts = rows.map(|(archetype, stars)| {
            set.example_of(archetype).avatar().map(|avatar| CastWorth::of(set, avatar, stars)).unwrap_or_default()
        });
        let scales: [[(i32, i32); ARCHETYPES]; ARCHETYPES] = std::array::from_fn(|attacker| {
            std::array::from_fn(|target| set.counter_scales(set.example_of(attacker), set.example_of(target)))
        });
        Self {
            stats: stats.collect(),
            casts: casts.collect(),
            counters: scales.map(|row| row.map(|(by_element, by_role)| by_element * by_role)),
            element_counters: scales.map(|row| row.map(|(by_element, _)| by_element > 100)),
        }
    }
}

impl RuleSet {
    /// The damage multipliers for element and for role, in percent.
    pub fn counter_scales(&self, attacker: Fighter, target: Fighter) -> (i32, i32) {
        let (Some(attacker), Some(target)) = (attacker.avatar(), target.avatar()) else { return (100, 100) };
        let scale = |wins: bool, loses: bool, share: i32| 100 + share * (i32::from(wins) - i32::from(loses));
        let element_wins = |a: Avatar, b: Avatar| self.elements[a.main()].beats == b.main();
        let role_wins = |a: Avatar, b: Avatar| self.roles[a.role].beats == b.role;
        let by_element =
            scale(element_wins(attacker, target), element_wins(target, attacker), self.combat.element_counter_share);
        let by_role = scale(role_wins(attacker, target), role_wins(target, attacker), self.combat.role_counter_share);
        (by_element, by_role)
    }

    pub fn body(&self, fighter: Fighter) -> &Body {
        match fighter {
            Fighter::Avatar(avatar) => &self.roles[avatar.role].body,
            Fighter::Wild(creature) => &self.wilds.creatures[self.creature_index(creature)],
        }
    }

    /// A creature that the rules lack, as in an edited file, counts as their first. There always is one.
    #[inline(never)]
    fn creature_index(&self, creature: Creature) -> usize {
        self.wilds.creatures.get_index_of(&creature).unwrap_or(0)
    }

    /// The tables have a row for each archetype at each number of stars.
    #[inline]
    fn row_of(&self, fighter: Fighter) -> usize {
        let archetype = match fighter {
            Fighter::Avatar(avatar) => avatar.role as usize * Element::LENGTH + avatar.main() as usize,
            Fighter::Wild(creature) => AVATAR_ARCHETYPES + self.creature_index(creature),
        };
        archetype * MAX_STARS + fighter.stars() - 1
    }

    /// A one-star fighter of an archetype. The table of counters has room for more creatures than the rules may have,
    /// so past the last creature this begins again with the first.
    fn example_of(&self, archetype: usize) -> Fighter {
        match archetype.checked_sub(AVATAR_ARCHETYPES) {
            Some(index) => Fighter::Wild(*self.wilds.creatures.keys().cycle().nth(index).expect("there is a creature")),
            None => {
                Avatar::new(Role::ALL[archetype / Element::LENGTH], Element::ALL[archetype % Element::LENGTH]).into()
            }
        }
    }
}

impl Rules {
    /// A fighter's numbers before traits.
    #[inline]
    pub fn stats(&self, fighter: Fighter) -> &Stats {
        &self.tables.stats[self.row_of(fighter)]
    }

    #[inline]
    pub fn cast_worth(&self, fighter: Fighter) -> &CastWorth {
        &self.tables.casts[self.row_of(fighter)]
    }

    /// Both counters together, in parts of [`WHOLE`].
    #[inline]
    pub fn counter(&self, attacker: &Stats, target: &Stats) -> i32 {
        self.tables.counters[usize::from(attacker.archetype)][usize::from(target.archetype)]
    }

    /// Whether the attacker's main element adds to its damage against the target's.
    #[inline]
    pub fn is_element_counter(&self, attacker: &Stats, target: &Stats) -> bool {
        self.tables.element_counters[usize::from(attacker.archetype)][usize::from(target.archetype)]
    }
}

fn compile_stats(set: &RuleSet, archetype: usize, stars: usize) -> Stats {
    let fighter = set.example_of(archetype);
    let body = set.body(fighter);
    let star_scale = set.upgrades.star_scale[stars - 1];
    let plain = Stats {
        life: body.life,
        armour_class: body.armour_class,
        attack_bonus: body.attack_bonus,
        flat_damage: body.flat_damage,
        damage_scale: WHOLE,
        power_scale: 100,
        crit_scale: set.combat.crit_scale,
        attack_time: body.attack_ms * 100 / TICK_MS,
        mana_to_cast: i32::MAX,
        mana_scale: 0,
        mana_flow: 0,
        starting_shield: 0,
        dice_count: body.dice_count,
        dice_sides: body.dice_sides,
        crit_from: 21 - set.combat.crit_faces,
        slow_on_hit: 0,
        normal_range: body.range,
        range: body.range.max(body.long_range),
        ability_range: 0,
        extra_aura_range: 0,
        body: (Role::LENGTH + archetype.saturating_sub(AVATAR_ARCHETYPES)) as u8,
        archetype: archetype as u8,
    };
    let Some(avatar) = fighter.avatar() else { return plain };
    let role = &set.roles[avatar.role];
    let profile = &set.elements[avatar.main()].profile;
    let life = i64::from(body.life * star_scale) * i64::from(100 + profile.life_percent) / i64::from(WHOLE);
    Stats {
        life: life.max(1) as Points,
        armour_class: body.armour_class + profile.armour_bonus,
        damage_scale: star_scale * (100 + profile.damage_percent),
        power_scale: star_scale,
        attack_time: plain.attack_time * 100 / (100 + profile.speed_percent) as u32,
        mana_to_cast: role.mana_to_cast * 100,
        mana_scale: 100 + profile.mana_percent,
        crit_from: plain.crit_from - profile.crit_faces,
        ability_range: role.ability_range,
        body: avatar.role as u8,
        ..plain
    }
}
