//! The fight effects of a rule set's augments, twist and bodies, compiled into one table.

use std::ops::Range;

use super::effects::{Count, FightEffect, HomeHex, Mechanism};
use super::{Fighter, RuleSet, Rules, Slug};

/// An effect's place in the table.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct EffectId(u16);

/// An augment, a twist or a power.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SourceId(u16);

/// One count that an effect depends on. The effect's amount is multiplied by the factor of each of its clauses.
#[derive(Debug, Clone, Copy)]
pub struct Clause {
    pub count: Count,
    pub least: i32,
    pub most: i32,
    /// Whether the count itself is the factor. If not, the factor is 1.
    multiplies: bool,
}

impl Clause {
    /// The clauses of an effect's `when`, and then that of its `per`.
    fn all_of(effect: &FightEffect) -> impl Iterator<Item = Self> {
        let when = effect.when.iter().map(|(&count, &[least, most])| Self { count, least, most, multiplies: false });
        let per = Self { count: effect.per, least: 1, most: i32::MAX, multiplies: true };
        when.chain((effect.per != Count::Once).then_some(per))
    }

    #[inline]
    pub fn allows(self, counted: i32) -> bool {
        (self.least <= counted) & (counted <= self.most)
    }

    /// 0 for a count that it does not allow.
    #[inline]
    pub fn factor(self, counted: i32) -> i32 {
        i32::from(self.allows(counted)) * if self.multiplies { counted } else { 1 }
    }
}

#[derive(Debug)]
pub struct CompiledEffect {
    pub source: SourceId,
    pub mechanism: Mechanism,
    pub amount: i32,
    pub per: Count,
    /// The clauses that are tested as the fight begins, and those that are tested whenever the effect could act.
    pub fixed_clauses: Vec<Clause>,
    pub live_clauses: Vec<Clause>,
    /// One bit for each [`HomeHex`].
    pub hexes: u32,
    /// A twist's hexes are on both halves of the board. Any other source's are on its own side's.
    pub is_on_both_halves: bool,
    /// One bit for each role and each main element that it is for, or 0 if it does not ask.
    roles: u8,
    mains: u8,
}

impl CompiledEffect {
    pub fn clauses(&self) -> impl Iterator<Item = Clause> {
        self.fixed_clauses.iter().chain(&self.live_clauses).copied()
    }

    /// Whether a unit would rather have it than not.
    pub fn is_helpful(&self) -> bool {
        match self.mechanism {
            Mechanism::DamageTaken | Mechanism::Scorch => self.amount < 0,
            _ => self.amount >= 0,
        }
    }

    #[inline]
    pub fn is_for(&self, fighter: Fighter) -> bool {
        let role = fighter.avatar().map_or(0, |avatar| 1 << avatar.role as u8);
        let main = fighter.avatar().map_or(0, |avatar| 1 << avatar.main() as u8);
        (self.roles == 0 || self.roles & role != 0) && (self.mains == 0 || self.mains & main != 0)
    }
}

fn hex_bits(hexes: &[HomeHex]) -> u32 {
    hexes.iter().fold(0, |bits, &hex| bits | 1 << hex as u32)
}

#[derive(Debug, Default)]
pub(super) struct EffectTable {
    effects: Vec<CompiledEffect>,
    source_names: Vec<String>,
    /// In the order of `augments.list`.
    of_augments: Vec<Range<u16>>,
    /// In the order of [`RuleSet::bodies`].
    of_bodies: Vec<Range<u16>>,
    of_twist: Range<u16>,
    rocks: u32,
}

impl EffectTable {
    pub(super) fn compile(set: &RuleSet) -> Self {
        let mut table = Self::default();
        for augment in set.augments.list.values() {
            let added = table.add(&augment.name, &augment.effects);
            table.of_augments.push(added);
        }
        for body in set.bodies() {
            let start = table.effects.len() as u16;
            for power in &body.powers {
                table.add(&power.name, &power.effects);
            }
            table.of_bodies.push(start..table.effects.len() as u16);
        }
        if let Some((_, twist)) = set.twist() {
            table.of_twist = table.add(&twist.name, &twist.effects);
            for index in table.of_twist.clone() {
                table.effects[usize::from(index)].is_on_both_halves = true;
            }
            table.rocks = hex_bits(&twist.rocks);
        }
        table
    }

    /// Adds the effects of one source, and says where they are in the table.
    fn add(&mut self, name: &str, effects: &[FightEffect]) -> Range<u16> {
        let source = SourceId(self.source_names.len() as u16);
        self.source_names.push(name.to_owned());
        let start = self.effects.len() as u16;
        for effect in effects {
            let (live_clauses, fixed_clauses) = Clause::all_of(effect).partition(|clause| clause.count.is_live());
            self.effects.push(CompiledEffect {
                source,
                mechanism: effect.kind,
                amount: effect.amount,
                per: effect.per,
                fixed_clauses,
                live_clauses,
                hexes: hex_bits(&effect.hexes),
                is_on_both_halves: false,
                roles: effect.roles.iter().fold(0, |bits, &role| bits | 1 << role as u8),
                mains: effect.mains.iter().fold(0, |bits, &main| bits | 1 << main as u8),
            });
        }
        start..self.effects.len() as u16
    }
}

impl Rules {
    /// Whether any fight under these rules can have an effect. In Classic none can.
    #[inline]
    pub fn has_effects(&self) -> bool {
        !self.effect_table.effects.is_empty()
    }

    #[inline]
    pub fn effect(&self, id: EffectId) -> &CompiledEffect {
        &self.effect_table.effects[usize::from(id.0)]
    }

    pub fn source_name(&self, source: SourceId) -> &str {
        &self.effect_table.source_names[usize::from(source.0)]
    }

    /// Empty for an augment that the rules lack.
    pub fn effects_of_augment(&self, key: Slug) -> impl Iterator<Item = EffectId> + Clone + use<> {
        let index = self.augments.list.get_index_of(&key);
        index.map_or(0..0, |index| self.effect_table.of_augments[index].clone()).map(EffectId)
    }

    pub fn effects_of_twist(&self) -> impl Iterator<Item = EffectId> + Clone + use<> {
        self.effect_table.of_twist.clone().map(EffectId)
    }

    #[inline]
    pub fn effects_of_body(&self, body: u8) -> impl Iterator<Item = EffectId> + Clone + use<> {
        self.effect_table.of_bodies[usize::from(body)].clone().map(EffectId)
    }

    /// One bit for each [`HomeHex`] that has a rock.
    #[inline]
    pub fn rock_bits(&self) -> u32 {
        self.effect_table.rocks
    }
}
