//! What elements are worth at equal cost: each triple, each trait tier and each combination.
//!
//! Both sides of a fight get the roles, stars and hexes of the same real board, and differ only in their elements.

use std::fmt;
use std::ops::Range;

use super::arena::Arena;
use crate::combat::{Bonuses, Fight, Group, Setup};
use crate::game::Lineup;
use crate::lab::simulation::{Stopped, search_dice};
use crate::lab::statistics::Figure;
use crate::lab::triples::Triple;
use crate::rules::schema::TRAIT_TIERS;
use crate::rules::{Avatar, Combination, Dice, Element, Named, Rules};

/// Something that a squad earns by its mix of elements.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bonus {
    /// A tier from 1, over the one below it.
    Tier(Element, u8),
    Combination(Combination),
}

impl Bonus {
    pub fn all() -> impl Iterator<Item = Self> {
        let tiers =
            Element::all().flat_map(|element| (1..=TRAIT_TIERS as u8).map(move |tier| Self::Tier(element, tier)));
        tiers.chain(Combination::ALL.iter().copied().map(Self::Combination))
    }

    /// A squad's bonuses without this one. None if it does not have it.
    fn taken_from(self, mut bonuses: Bonuses) -> Option<Bonuses> {
        match self {
            Self::Tier(element, tier) if bonuses.tiers[element] == tier => bonuses.tiers[element] -= 1,
            Self::Combination(combination) if bonuses.combinations[combination] => {
                bonuses.combinations[combination] = false;
            }
            _ => return None,
        }
        Some(bonuses)
    }
}

impl fmt::Display for Bonus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tier(element, tier) => write!(formatter, "{element}, tier {tier}"),
            Self::Combination(combination) => write!(formatter, "{combination}"),
        }
    }
}

/// A board with new elements. Mains go round the palette in a shuffled order, so they are as mixed as they can be.
fn recoloured(model: &Lineup, palette: &[Element], dice: &mut Dice) -> Lineup {
    let mut palette = palette.to_vec();
    dice.shuffle(&mut palette);
    let mut board = model.clone();
    dice.shuffle(&mut board);
    for (turn, (_, fighter)) in board.iter_mut().enumerate() {
        let Some(old) = fighter.avatar() else { continue };
        let mut avatar = Avatar::new(old.role, palette[turn % palette.len()]);
        let mut others: Vec<Element> = palette.iter().copied().filter(|&element| element != avatar.main()).collect();
        dice.shuffle(&mut others);
        for &element in &others[..old.stars() - 1] {
            avatar = avatar.upgraded(element).unwrap_or(avatar);
        }
        *fighter = avatar.into();
    }
    board
}

/// Three elements, or less often four or five.
fn random_palette(dice: &mut Dice) -> Vec<Element> {
    let mut elements = Element::ALL.to_vec();
    dice.shuffle(&mut elements);
    elements.truncate([3, 3, 3, 4, 5][dice.below(5)]);
    elements
}

/// 100 for a win of the first side, 50 for a draw, 0 for a loss.
pub fn score(mut fight: Fight<'_>) -> f64 {
    match fight.finish().winner {
        Some(Group::A) => 100.0,
        Some(_) => 0.0,
        None => 50.0,
    }
}

/// Fights between two copies of a real board, each with other elements.
pub struct ElementDuels<'a> {
    pub arena: Arena<'a>,
    /// Real boards. It is never empty.
    pub boards: &'a [Lineup],
}

impl ElementDuels<'_> {
    fn rules(&self) -> &Rules {
        self.arena.rules
    }

    fn setup(&self, ours: &[Element], theirs: &[Element], dice: &mut Dice) -> Setup {
        let model = &self.boards[dice.below(self.boards.len())];
        Setup::duel(dice.word(), recoloured(model, ours, dice), recoloured(model, theirs, dice))
    }

    /// How often a triple beats one drawn from `rivals`, in percent.
    pub fn win_rate(&self, seeds: Range<u64>, triple: Triple, rivals: &[Triple]) -> Result<Figure, Stopped> {
        let play = |seed: u64| {
            let rival = rivals[(seed % rivals.len() as u64) as usize];
            let setup = self.setup(&triple, &rival, &mut search_dice(seed));
            score(Fight::new(self.rules(), &setup))
        };
        Ok(Figure::mean(self.arena.each(seeds, play)?))
    }

    /// The points of win rate that a bonus adds, on boards that have it. Each fights with it and without it.
    pub fn added_by(&self, seeds: Range<u64>, bonus: Bonus) -> Result<Figure, Stopped> {
        self.compare(seeds, bonus, |setup, without| {
            let mut bonuses = setup.bonuses(self.rules());
            bonuses[Group::A] = without;
            Fight::with_bonuses(self.rules(), setup, &bonuses)
        })
    }

    /// The control for [`Self::added_by`]: the same boards keep the bonus, and only their dice change.
    pub fn added_by_luck(&self, seeds: Range<u64>, bonus: Bonus) -> Result<Figure, Stopped> {
        self.compare(seeds, bonus, |setup, _| Fight::new(self.rules(), &setup.with_seed(!setup.seed)))
    }

    fn compare<'r>(
        &self,
        seeds: Range<u64>,
        bonus: Bonus,
        other_fight: impl Fn(&Setup, Bonuses) -> Fight<'r> + Sync,
    ) -> Result<Figure, Stopped> {
        /// Under rules that put a bonus out of reach, no board has it.
        const MOST_DRAWS: usize = 200;
        let difference = |seed: u64| {
            let mut dice = search_dice(seed);
            (0..MOST_DRAWS).find_map(|_| {
                let setup = self.setup(&random_palette(&mut dice), &random_palette(&mut dice), &mut dice);
                let without = bonus.taken_from(setup.bonuses(self.rules())[Group::A])?;
                Some(score(Fight::new(self.rules(), &setup)) - score(other_fight(&setup, without)))
            })
        };
        Ok(Figure::mean(self.arena.each(seeds, difference)?.into_iter().flatten()))
    }
}
