//! Why a side lost. Each possible cause is sized from the fight's events, in points of damage, so they can be ranked.

use enum_map::EnumMap;

use super::attack::{AttackTerms, RollMode, Situation};
use super::event::{Event, Status, TimedEvent};
use super::fight::Fight;
use super::outcome::Outcome;
use super::resolution::Odds;
use super::setup::Group;
use super::unit::{Unit, UnitId};
use crate::rules::{Element, Fighter, Role, Stats, TICKS_PER_SECOND, Tick, ticks};

const MOST_CAUSES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LossReason {
    /// Stars on each side, the loser's first.
    Outgrown {
        stars: [usize; 2],
    },
    /// Traits, and the effects that change a unit's numbers.
    WeakerTraits,
    ElementCounter {
        by: Element,
        victims: usize,
        of: usize,
    },
    RoleCounter {
        by: Role,
    },
    Stranded {
        ticks: Tick,
    },
    Stunned {
        ticks: Tick,
    },
    /// Walking or blocked, for this much longer than the enemy.
    Delayed {
        ticks: Tick,
    },
    LongShots {
        attacks: usize,
    },
    /// Attacks with disadvantage for any other reason than range.
    Hampered {
        attacks: usize,
    },
    Outhealed,
    /// An archer or a healer was the first to fall.
    Exposed {
        fighter: Fighter,
        tick: Tick,
    },
    Dice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Finding {
    pub reason: LossReason,
    /// About how much damage it cost, dealt or taken.
    pub size: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Ours,
    Theirs,
}

/// A finished fight, seen from the side that lost it.
struct LostFight<'a> {
    fight: &'a Fight<'a>,
    events: &'a [TimedEvent],
    outcome: &'a Outcome,
    group: Group,
}

/// The largest causes, the largest first. `fight` is at its start. Anything smaller than 3% of the damage
/// taken is left out.
pub fn diagnose(fight: &Fight<'_>, events: &[TimedEvent], outcome: &Outcome, group: Group) -> Vec<Finding> {
    let lost = LostFight { fight, events, outcome, group };
    let mut findings = vec![lost.outgrown(), lost.traits(), lost.stranded(), lost.stunned(), lost.delayed()];
    findings.extend([lost.disadvantage(true), lost.disadvantage(false), lost.outhealed(), lost.dice()]);
    findings.extend(lost.counters().into_iter().chain(lost.exposed()));
    let taken: i64 = outcome.group(group).map(|unit| unit.totals.taken).sum();
    findings.retain(|finding| finding.size > taken * 3 / 100);
    findings.sort_by_key(|finding| -finding.size);
    findings.truncate(MOST_CAUSES);
    findings
}

fn finding(reason: LossReason, size: f64) -> Finding {
    Finding { reason, size: size.round() as i64 }
}

/// Damage a tick from attacks alone.
fn damage_per_tick(stats: &Stats) -> f64 {
    f64::from(stats.mean_hit()) * 100.0 / f64::from(stats.attack_time.max(100))
}

impl LostFight<'_> {
    fn is_ours(&self, unit: UnitId) -> bool {
        !self.fight.are_enemies(self.group, self.fight[unit].group)
    }

    /// 1 for an enemy and -1 for one of ours, so that in a sum what both sides have cancels out.
    fn sign_of(&self, unit: UnitId) -> f64 {
        if self.is_ours(unit) { -1.0 } else { 1.0 }
    }

    fn units_of(&self, side: Side) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.fight.units().filter(move |&(id, _)| self.is_ours(id) == (side == Side::Ours))
    }

    fn dealt(&self, unit: UnitId) -> f64 {
        self.outcome.units[unit.index()].totals.dealt as f64
    }

    /// The enemy's extra life, and the share of its damage that its extra strength accounts for.
    fn outgrown(&self) -> Finding {
        let stars =
            [Side::Ours, Side::Theirs].map(|side| self.units_of(side).map(|(_, unit)| unit.fighter.stars()).sum());
        let scale = |side: Side| {
            self.units_of(side)
                .map(|(_, unit)| f64::from(self.fight.rules().stats(unit.fighter).power_scale))
                .sum::<f64>()
        };
        let weight: f64 =
            self.units_of(Side::Theirs).map(|(id, unit)| self.dealt(id) + f64::from(unit.stats.life)).sum();
        let size = if stars[0] < stars[1] { weight * (1.0 - scale(Side::Ours) / scale(Side::Theirs)) } else { 0.0 };
        finding(LossReason::Outgrown { stars }, size)
    }

    fn traits(&self) -> Finding {
        let gain = |(id, unit): (UnitId, &Unit)| {
            let plain = damage_per_tick(self.fight.rules().stats(unit.fighter))
                / damage_per_tick(&unit.stats).max(f64::MIN_POSITIVE);
            self.sign_of(id) * (self.dealt(id) * (1.0 - plain) + f64::from(unit.stats.starting_shield))
        };
        finding(LossReason::WeakerTraits, self.fight.units().map(gain).sum())
    }

    fn counters(&self) -> Vec<Finding> {
        let mut by_element = EnumMap::<Element, (f64, Vec<UnitId>)>::default();
        let mut by_role = EnumMap::<Role, f64>::default();
        for timed in self.events {
            let Event::Damage { unit, target, amount, .. } = timed.event else { continue };
            let Some(attacker) = self.fight[unit].fighter.avatar().filter(|_| self.is_ours(target)) else { continue };
            let (element, role) = self.fight.rules().counter_scales(attacker.into(), self.fight[target].fighter);
            let extra = |scale: i32| f64::from(amount) * (1.0 - 100.0 / f64::from(scale.max(100)));
            let (size, victims) = &mut by_element[attacker.main()];
            *size += extra(element);
            if element > 100 && !victims.contains(&target) {
                victims.push(target);
            }
            by_role[attacker.role] += extra(role);
        }
        let of = self.units_of(Side::Ours).count();
        let elements = by_element
            .into_iter()
            .map(|(by, (size, victims))| finding(LossReason::ElementCounter { by, victims: victims.len(), of }, size));
        elements.chain(by_role.into_iter().map(|(by, size)| finding(LossReason::RoleCounter { by }, size))).collect()
    }

    /// The ticks that one side lost, and their cost. `span` says which unit an event held up and for how long, and
    /// `rate` what a tick of that unit is worth.
    fn lost_time(
        &self,
        side: Side,
        span: impl Fn(&TimedEvent) -> Option<(UnitId, Tick)>,
        rate: impl Fn(UnitId) -> f64,
    ) -> (Tick, f64) {
        let spans = self.events.iter().filter_map(|timed| {
            let (unit, length) = span(timed).filter(|&(unit, _)| self.is_ours(unit) == (side == Side::Ours))?;
            Some((unit, length.min(self.last_tick(unit).saturating_sub(timed.tick))))
        });
        spans.fold((0, 0.0), |(ticks, size), (unit, length)| (ticks + length, size + f64::from(length) * rate(unit)))
    }

    fn last_tick(&self, unit: UnitId) -> Tick {
        self.events
            .iter()
            .rfind(|timed| timed.event == Event::Death { unit })
            .map_or(self.outcome.ticks, |timed| timed.tick)
    }

    /// The time until a unit next does anything.
    fn ticks_until_next_action(&self, unit: UnitId, now: Tick) -> Tick {
        let acts = |event: &Event| {
            matches!(
                event,
                Event::Step { .. }
                    | Event::Attack { .. }
                    | Event::Cast { .. }
                    | Event::Blocked { .. }
                    | Event::Stranded { .. }
            )
        };
        let later = &self.events[self.events.partition_point(|timed| timed.tick <= now)..];
        later
            .iter()
            .find(|timed| timed.event.parties().0 == unit && acts(&timed.event))
            .map_or(Tick::MAX, |timed| timed.tick - now)
    }

    fn stranded(&self) -> Finding {
        let span = |timed: &TimedEvent| match timed.event {
            Event::Stranded { unit } => Some((unit, self.ticks_until_next_action(unit, timed.tick))),
            _ => None,
        };
        let (ticks, size) =
            self.lost_time(Side::Ours, span, |unit| self.fight.healing_rate(unit) / f64::from(TICKS_PER_SECOND));
        finding(LossReason::Stranded { ticks }, size)
    }

    /// The time until a stun is replaced by a longer one or cleansed.
    fn until_superseded(&self, stun: &TimedEvent, victim: UnitId) -> Tick {
        let mut later = self.events.iter().skip_while(|&timed| !std::ptr::eq(timed, stun)).skip(1);
        let supersedes = |timed: &&TimedEvent| {
            matches!(timed.event, Event::Status { status: Status::Stunned, .. } | Event::Cleanse { .. })
                && timed.event.parties().1 == Some(victim)
        };
        later.find(supersedes).map_or(Tick::MAX, |timed| timed.tick - stun.tick)
    }

    fn stunned(&self) -> Finding {
        let span = |timed: &TimedEvent| match timed.event {
            Event::Status { target, status: Status::Stunned, ticks, .. } => {
                Some((target, ticks.min(self.until_superseded(timed, target))))
            }
            _ => None,
        };
        let (ticks, size) = self.lost_time(Side::Ours, span, |unit| damage_per_tick(&self.fight[unit].stats));
        finding(LossReason::Stunned { ticks }, size)
    }

    fn delayed(&self) -> Finding {
        let span = |timed: &TimedEvent| match timed.event {
            Event::Step { unit, .. } => Some((unit, ticks(self.fight.rules().combat.step_ms))),
            Event::Blocked { unit } => Some((unit, self.ticks_until_next_action(unit, timed.tick))),
            _ => None,
        };
        let rate = |unit: UnitId| damage_per_tick(&self.fight[unit].stats);
        let (our_ticks, our_damage) = self.lost_time(Side::Ours, span, rate);
        let (their_ticks, _) = self.lost_time(Side::Theirs, span, rate);
        let ticks = our_ticks.saturating_sub(their_ticks);
        finding(LossReason::Delayed { ticks }, our_damage * f64::from(ticks) / f64::from(our_ticks.max(1)))
    }

    fn disadvantage(&self, long_range: bool) -> Finding {
        let costs = self.events.iter().filter_map(|timed| {
            let Event::Attack { unit, terms, .. } = timed.event else { return None };
            let counts = self.is_ours(unit)
                && terms.mode() == RollMode::Disadvantage
                && terms.situation.long_range == long_range;
            let even = AttackTerms { situation: Situation { disadvantage: false, ..terms.situation }, ..terms };
            counts.then(|| Odds::of(&even).expected_damage() - Odds::of(&terms).expected_damage())
        });
        let (attacks, size) = costs.fold((0, 0.0), |(attacks, size), cost| (attacks + 1, size + cost));
        finding(if long_range { LossReason::LongShots { attacks } } else { LossReason::Hampered { attacks } }, size)
    }

    fn outhealed(&self) -> Finding {
        let healed = self.events.iter().map(|timed| match timed.event {
            Event::Heal { unit, amount, .. } => self.sign_of(unit) * f64::from(amount),
            _ => 0.0,
        });
        finding(LossReason::Outhealed, healed.sum())
    }

    /// Sized as half of what the first to die would have dealt in the rest of the fight, since it would probably not
    /// have lasted to the end.
    fn exposed(&self) -> Option<Finding> {
        let (unit, tick) = self.events.iter().find_map(|timed| match timed.event {
            Event::Death { unit } if self.is_ours(unit) => Some((&self.fight[unit], timed.tick)),
            _ => None,
        })?;
        let size = damage_per_tick(&unit.stats) * f64::from(self.outcome.ticks - tick) / 2.0;
        (unit.stats.range > 1).then(|| finding(LossReason::Exposed { fighter: unit.fighter, tick }, size))
    }

    fn dice(&self) -> Finding {
        let luck = self.events.iter().map(|timed| {
            let Event::Attack { unit, terms, roll, .. } = timed.event else { return 0.0 };
            let rolled = if terms.hits(roll.face) { terms.damage(roll.dice, terms.crits(roll.face)) } else { 0 };
            self.sign_of(unit) * (f64::from(rolled) - Odds::of(&terms).expected_damage())
        });
        finding(LossReason::Dice, luck.sum())
    }
}
