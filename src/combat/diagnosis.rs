//! Why a side lost. Each possible cause is sized from the fight's events, in points of damage, so they can be ranked.

use enum_map::EnumMap;

use super::attack::{AttackTerms, RollMode, Situation};
use super::event::{Event, Status, Timed};
use super::fight::Fight;
use super::outcome::Outcome;
use super::resolution::Odds;
use super::setup::Group;
use super::unit::{Unit, UnitId};
use crate::rules::{Element, Fighter, Role, Stats, TICKS_PER_SECOND, Tick, ticks};

const MOST_CAUSES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// Stars on each side, the loser's first.
    Outgrown {
        stars: [usize; 2],
    },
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
    pub reason: Reason,
    /// About how much damage it cost, dealt or taken.
    pub size: i64,
}

struct Inquest<'a> {
    fight: &'a Fight<'a>,
    events: &'a [Timed],
    outcome: &'a Outcome,
    group: Group,
}

/// The largest causes, the largest first. `fight` is at its start. One under 3% of the damage taken is no cause.
pub fn diagnose(fight: &Fight<'_>, events: &[Timed], outcome: &Outcome, group: Group) -> Vec<Finding> {
    let inquest = Inquest { fight, events, outcome, group };
    let mut findings =
        vec![inquest.outgrown(), inquest.traits(), inquest.stranded(), inquest.stunned(), inquest.delayed()];
    findings.extend([inquest.disadvantage(true), inquest.disadvantage(false), inquest.outhealed(), inquest.dice()]);
    findings.extend(inquest.counters().into_iter().chain(inquest.exposed()));
    let taken: i64 = outcome.group(group).map(|unit| unit.totals.taken).sum();
    findings.retain(|finding| finding.size > taken * 3 / 100);
    findings.sort_by_key(|finding| -finding.size);
    findings.truncate(MOST_CAUSES);
    findings
}

fn finding(reason: Reason, size: f64) -> Finding {
    Finding { reason, size: size.round() as i64 }
}

/// Damage a tick from attacks alone.
fn pace(stats: &Stats) -> f64 {
    f64::from(stats.mean_hit()) * 100.0 / f64::from(stats.attack_time.max(100))
}

impl Inquest<'_> {
    fn is_ours(&self, unit: UnitId) -> bool {
        !self.fight.are_enemies(self.group, self.fight[unit].group)
    }

    /// 1 for the enemy and -1 for us: what both sides have cancels out.
    fn against(&self, unit: UnitId) -> f64 {
        if self.is_ours(unit) { -1.0 } else { 1.0 }
    }

    fn side(&self, ours: bool) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.fight.units().filter(move |&(id, _)| self.is_ours(id) == ours)
    }

    fn dealt(&self, unit: UnitId) -> f64 {
        self.outcome.units[unit.index()].totals.dealt as f64
    }

    /// The enemy's extra life, and the share of its damage that its extra strength accounts for.
    fn outgrown(&self) -> Finding {
        let stars = [true, false].map(|ours| self.side(ours).map(|(_, unit)| unit.fighter.stars()).sum());
        let scale = |ours: bool| self.side(ours).map(|(_, unit)| f64::from(unit.stats.power_scale)).sum::<f64>();
        let weight: f64 = self.side(false).map(|(id, unit)| self.dealt(id) + f64::from(unit.stats.life)).sum();
        finding(
            Reason::Outgrown { stars },
            if stars[0] < stars[1] { weight * (1.0 - scale(true) / scale(false)) } else { 0.0 },
        )
    }

    fn traits(&self) -> Finding {
        let gain = |(id, unit): (UnitId, &Unit)| {
            let plain = pace(self.fight.rules().stats(unit.fighter)) / pace(&unit.stats).max(f64::MIN_POSITIVE);
            self.against(id) * (self.dealt(id) * (1.0 - plain) + f64::from(unit.stats.starting_shield))
        };
        finding(Reason::WeakerTraits, self.fight.units().map(gain).sum())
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
            victims.extend((element > 100 && !victims.contains(&target)).then_some(target));
            by_role[attacker.role] += extra(role);
        }
        let of = self.side(true).count();
        let elements = by_element
            .into_iter()
            .map(|(by, (size, victims))| finding(Reason::ElementCounter { by, victims: victims.len(), of }, size));
        elements.chain(by_role.into_iter().map(|(by, size)| finding(Reason::RoleCounter { by }, size))).collect()
    }

    /// Adds up the spans that `span` finds in events, and their worth at each unit's `rate` a tick.
    fn lost_time(
        &self,
        ours: bool,
        span: impl Fn(&Timed) -> Option<(UnitId, Tick)>,
        rate: impl Fn(UnitId) -> f64,
    ) -> (Tick, f64) {
        let spans = self.events.iter().filter_map(|timed| {
            let (unit, length) = span(timed).filter(|&(unit, _)| self.is_ours(unit) == ours)?;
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
    fn until_next(&self, unit: UnitId, now: Tick) -> Tick {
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
        let span = |timed: &Timed| match timed.event {
            Event::Stranded { unit } => Some((unit, self.until_next(unit, timed.tick))),
            _ => None,
        };
        let (ticks, size) =
            self.lost_time(true, span, |unit| self.fight.healing_rate(unit) / f64::from(TICKS_PER_SECOND));
        finding(Reason::Stranded { ticks }, size)
    }

    /// The time until a stun is replaced by a longer one or cleansed.
    fn until_superseded(&self, stun: &Timed, victim: UnitId) -> Tick {
        let mut later = self.events.iter().skip_while(|&timed| !std::ptr::eq(timed, stun)).skip(1);
        let supersedes = |timed: &&Timed| {
            matches!(timed.event, Event::Status { status: Status::Stunned, .. } | Event::Cleanse { .. })
                && timed.event.parties().1 == Some(victim)
        };
        later.find(supersedes).map_or(Tick::MAX, |timed| timed.tick - stun.tick)
    }

    fn stunned(&self) -> Finding {
        let span = |timed: &Timed| match timed.event {
            Event::Status { target, status: Status::Stunned, ticks, .. } => {
                Some((target, ticks.min(self.until_superseded(timed, target))))
            }
            _ => None,
        };
        let (ticks, size) = self.lost_time(true, span, |unit| pace(&self.fight[unit].stats));
        finding(Reason::Stunned { ticks }, size)
    }

    fn delayed(&self) -> Finding {
        let span = |timed: &Timed| match timed.event {
            Event::Step { unit, .. } => Some((unit, ticks(self.fight.rules().combat.step_ms))),
            Event::Blocked { unit } => Some((unit, self.until_next(unit, timed.tick))),
            _ => None,
        };
        let [ours, theirs] = [true, false].map(|ours| self.lost_time(ours, span, |unit| pace(&self.fight[unit].stats)));
        let ticks = ours.0.saturating_sub(theirs.0);
        finding(Reason::Delayed { ticks }, ours.1 * f64::from(ticks) / f64::from(ours.0.max(1)))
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
        finding(if long_range { Reason::LongShots { attacks } } else { Reason::Hampered { attacks } }, size)
    }

    fn outhealed(&self) -> Finding {
        let mended = self.events.iter().map(|timed| match timed.event {
            Event::Heal { unit, amount, .. } => self.against(unit) * f64::from(amount),
            _ => 0.0,
        });
        finding(Reason::Outhealed, mended.sum())
    }

    /// Half of what it would have dealt in the rest of the fight: it would hardly have lasted to the end.
    fn exposed(&self) -> Option<Finding> {
        let (unit, tick) = self.events.iter().find_map(|timed| match timed.event {
            Event::Death { unit } if self.is_ours(unit) => Some((&self.fight[unit], timed.tick)),
            _ => None,
        })?;
        let size = pace(&unit.stats) * f64::from(self.outcome.ticks - tick) / 2.0;
        (unit.stats.range > 1).then(|| finding(Reason::Exposed { fighter: unit.fighter, tick }, size))
    }

    fn dice(&self) -> Finding {
        let luck = self.events.iter().map(|timed| {
            let Event::Attack { unit, terms, roll, .. } = timed.event else { return 0.0 };
            let rolled = if terms.hits(roll.face) { terms.damage(roll.dice, terms.crits(roll.face)) } else { 0 };
            self.against(unit) * (f64::from(rolled) - Odds::of(&terms).expected_damage())
        });
        finding(Reason::Dice, luck.sum())
    }
}
