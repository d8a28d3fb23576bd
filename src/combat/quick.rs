//! The quick estimate: a fight without a board. Each side queues up, and all its damage falls on the head of the other.

use arrayvec::ArrayVec;
use enum_map::EnumMap;

use super::attack::D20;
use super::fight::Fight;
use super::outcome::{Outcome, Totals, UnitReport};
use super::setup::{Group, Placement, Setup};
use super::traits::Traits;
use crate::rules::effects::Mechanism;
use crate::rules::{Element, Fighter, Points, RandomWord, Role, Rules, Stats, TICKS_PER_SECOND, Tick, ticks};

/// Time runs in thousandths of a tick.
const STEPS_PER_TICK: i64 = 1000;
/// Offence is damage a second. During a race defence is multiplied by this, so that a step takes off `offence`.
const STEPS_PER_SECOND: i64 = STEPS_PER_TICK * TICKS_PER_SECOND as i64;
/// Far above any real offence or defence, and low enough that no product overflows.
const CEILING: i64 = 1 << 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rating {
    /// Damage a second.
    pub offence: i64,
    /// Effective life.
    pub defence: i64,
    /// Whether it queues at the front.
    pub defensive: bool,
}

type Queue = ArrayVec<(u8, Rating), 64>;

/// Where a race ended: the ticks played, and for each side how many fell and what the next has left.
#[derive(Debug, PartialEq, Eq)]
pub struct Race {
    pub ticks: Tick,
    /// 0 or 1.
    pub winner: Option<usize>,
    pub fallen: [usize; 2],
    head_left: [i64; 2],
}

/// Plays two queues against each other, jumping from one death to the next.
pub fn race(queues: [&[(u8, Rating)]; 2], limit: Tick) -> Race {
    let defence =
        |side: usize, place: usize| queues[side].get(place).map_or(0, |unit| unit.1.defence * STEPS_PER_SECOND);
    let mut offence = queues.map(|queue| queue.iter().map(|unit| unit.1.offence).sum::<i64>());
    let mut fallen = [0; 2];
    let mut left = [defence(0, 0), defence(1, 0)];
    let mut now = 0;
    let end = i64::from(limit) * STEPS_PER_TICK;
    while now < end && fallen[0] < queues[0].len() && fallen[1] < queues[1].len() {
        // Comparing products finds who falls first with one division instead of two.
        let next =
            usize::from(i128::from(left[1]) * i128::from(offence[1]) < i128::from(left[0]) * i128::from(offence[0]));
        let incoming = offence[1 - next];
        let span = if incoming == 0 { end } else { (left[next] + incoming - 1) / incoming }.min(end - now);
        now += span;
        left = [left[0] - offence[1] * span, left[1] - offence[0] * span];
        for side in 0..2 {
            while left[side] <= 0 && fallen[side] < queues[side].len() {
                offence[side] -= queues[side][fallen[side]].1.offence;
                fallen[side] += 1;
                left[side] += defence(side, fallen[side]);
            }
        }
    }
    let remaining = |side: usize| {
        left[side].max(0) + (fallen[side] + 1..queues[side].len()).map(|place| defence(side, place)).sum::<i64>()
    };
    let winner = (remaining(0) != remaining(1)).then(|| usize::from(remaining(1) > remaining(0)));
    Race { ticks: ((now + STEPS_PER_TICK - 1) / STEPS_PER_TICK) as Tick, winner, fallen, head_left: left }
}

/// What a side is made of, as far as the other side's counters care.
#[derive(Default)]
struct Makeup {
    elements: EnumMap<Element, i32>,
    roles: EnumMap<Role, i32>,
    stars: i32,
}

impl Makeup {
    fn add(&mut self, fighter: Fighter) {
        self.stars += fighter.stars() as i32;
        if let Some(avatar) = fighter.avatar() {
            self.elements[avatar.main()] += avatar.stars() as i32;
            self.roles[avatar.role] += avatar.stars() as i32;
        }
    }

    /// The mean counter multipliers against this side, in percent, by the attacker's element and role.
    fn exposure(&self, rules: &Rules) -> (EnumMap<Element, i32>, EnumMap<Role, i32>) {
        // In 65,536ths, so that one division serves every element and role.
        let per_star = 65_536 / self.stars.max(1);
        let mut elements = EnumMap::<Element, i32>::default();
        let mut roles = EnumMap::<Role, i32>::default();
        for (element, element_rules) in &rules.elements {
            elements[element] += self.elements[element_rules.beats];
            elements[element_rules.beats] -= self.elements[element];
        }
        for (role, role_rules) in &rules.roles {
            roles[role] += self.roles[role_rules.beats];
            roles[role_rules.beats] -= self.roles[role];
        }
        let scale = |edge: i32, share: i32| 100 + edge * share * per_star / 65_536;
        (
            elements.map(|_, edge| scale(edge, rules.combat.element_counter_share)),
            roles.map(|_, edge| scale(edge, rules.combat.role_counter_share)),
        )
    }
}

/// A unit's offence before counters, and its defence. AC lengthens life, so offence counts every attack as a hit.
fn rate(rules: &Rules, traits: &Traits, fighter: Fighter, stats: Stats) -> Rating {
    let cast = rules.cast_worth(fighter);
    let model = &rules.estimate;
    let time = i64::from(stats.attack_time.max(100));
    let crits = i64::from(D20 + 1 - stats.crit_from) * i64::from(stats.crit_scale - 100);
    // 2000 is 20 faces times 100 percent. A slow counts as that much more damage.
    let hit = i64::from(stats.mean_hit()) * (2000 + crits + 20 * i64::from(stats.slow_on_hit)) / 2000;
    let mana = i64::from(cast.mana_per_turn * stats.mana_scale) + i64::from(stats.mana_flow) * time / 100;
    // Of a thousand turns, those spent on a cast.
    let casts = 1000 * mana / (mana + i64::from(stats.mana_to_cast));
    let per_cast = i64::from(stats.damage(cast.damage)) + hit * i64::from(cast.attacks_won) / 100;
    // In a thousand seconds.
    let turns = 100_000 * i64::from(TICKS_PER_SECOND) / time;
    let offence = ((1000 - casts) * hit + casts * per_cast.min(CEILING)) / 1000 * turns / 1000;
    let support = i64::from(stats.power(cast.support)) * casts * turns / 1000 * i64::from(model.horizon_ms) / 1_000_000;
    let faces = (i32::from(D20) + 1 - stats.armour_class + model.attack_bonus).clamp(1, i32::from(D20) - 1);
    let toughness = 100 + fighter.avatar().map_or(0, |avatar| model.defence_percent[avatar.role]);
    let defence = (i64::from(stats.life + stats.starting_shield) + support) * i64::from(i32::from(D20) * toughness)
        / i64::from(faces * 100);
    let correction = fighter.avatar().map_or(0, |avatar| {
        let tiers: i32 =
            avatar.elements().map(|element| traits.tier(rules, element) as i32 * model.tier_percent[element]).sum();
        model.role_percent[avatar.role]
            + model.star_percent[avatar.stars() - 1]
            + model.main_percent[avatar.main()]
            + tiers
    });
    let offence = offence.min(CEILING) * i64::from((100 + correction).max(1)) / 100;
    Rating { offence: offence.min(CEILING), defence: defence.clamp(1, CEILING), defensive: stats.range == 1 }
}

/// A unit's rating with the effects that change its numbers, and those on damage that act as the fight begins.
fn rate_with_effects(opening: &Fight<'_>, placed: &Placement, rate: impl Fn(Stats) -> Rating) -> Rating {
    let unit = &opening[opening.occupant(placed.hex)];
    let rating = rate(unit.stats);
    let dealt = opening.total_now(unit, Mechanism::Damage);
    let taken = opening.total_now(unit, Mechanism::DamageTaken);
    Rating {
        offence: (rating.offence * i64::from(100 + dealt) / 100).min(CEILING),
        defence: (rating.defence * 100 / i64::from(100 + taken)).clamp(1, CEILING),
        // A longer reach does not take a tank out of the front.
        defensive: opening.rules.stats(unit.fighter).range == 1,
    }
}

/// Estimates a fight between the first group with its allies, and everybody else.
pub fn estimate(rules: &Rules, setup: &Setup) -> Outcome {
    let first = setup.units.iter().map(|unit| unit.group).min().unwrap_or(Group::A);
    let side_of = |group: Group| usize::from(setup.alliances.are_enemies(first, group));
    let traits = setup.traits();
    let mut makeups = [Makeup::default(), Makeup::default()];
    for unit in &setup.units {
        makeups[side_of(unit.group)].add(unit.fighter);
    }
    let exposures = makeups.each_ref().map(|makeup| makeup.exposure(rules));

    let combination_scales = traits.map(|_, traits| {
        let bonuses = traits.combinations(rules).map(|combination| rules.estimate.combination_percent[combination]);
        (100 + bonuses.sum::<i32>()).max(1)
    });

    let opening = rules.has_effects().then(|| Box::new(Fight::new(rules, setup)));
    let mut queues = [Queue::new(), Queue::new()];
    // One scrambled word is plenty for the order of a queue, and far cheaper than a stream.
    let mut word = RandomWord::scrambled(setup.seed);
    let mut fronts = [0; 2];
    let mut by_hex: ArrayVec<(u8, &Placement), 64> = (0..).zip(&setup.units).collect();
    by_hex.sort_unstable_by_key(|(_, unit)| unit.hex);
    for (index, unit) in by_hex {
        let side = side_of(unit.group);
        let rate = |stats: Stats| rate(rules, &traits[unit.group], unit.fighter, stats);
        let mut rating = match &opening {
            Some(fight) => rate_with_effects(fight, unit, rate),
            None => rate(traits[unit.group].stats(rules, unit.fighter)),
        };
        if let Some(avatar) = unit.fighter.avatar() {
            let (elements, roles) = &exposures[1 - side];
            let scale = elements[avatar.main()] * roles[avatar.role] * combination_scales[unit.group];
            rating.offence = (rating.offence * i64::from(scale) / 1_000_000).min(CEILING);
        }
        // The unit takes a random place among the melee units at the front, or among the others behind them.
        let queue = &mut queues[side];
        let front = &mut fronts[side];
        let places = if rating.defensive { 0..*front + 1 } else { *front..queue.len() + 1 };
        *front += usize::from(rating.defensive);
        queue.insert(places.start + word.below(places.len() as u32) as usize, (index, rating));
    }
    let race = race([&queues[0], &queues[1]], ticks(rules.combat.limit_ms));

    let fallen = |unit: &Placement| UnitReport {
        group: unit.group,
        start: unit.hex,
        fighter: unit.fighter,
        life: 0,
        totals: Totals::default(),
    };
    let mut units: Vec<UnitReport> = setup.units.iter().map(fallen).collect();
    for (side, queue) in queues.iter().enumerate() {
        for (place, &(index, rating)) in queue.iter().enumerate().skip(race.fallen[side]) {
            let unit = &mut units[usize::from(index)];
            let raised = opening.as_ref().map(|fight| fight[fight.occupant(unit.start)].stats.life);
            let full = i64::from(raised.unwrap_or(rules.stats(unit.fighter).life));
            let life = if place == race.fallen[side] {
                race.head_left[side] / STEPS_PER_SECOND * full / rating.defence
            } else {
                full
            };
            unit.life = life.max(1) as Points;
        }
    }
    let winner = race
        .winner
        .and_then(|side| setup.units.iter().map(|unit| unit.group).filter(|&group| side_of(group) == side).min());
    Outcome { winner, ticks: race.ticks, units }
}
