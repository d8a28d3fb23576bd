//! The rows that need only single fights: triples, traits, combinations, roles and arrangement.

use super::arena::{Arena, Seeds};
use super::effort::Workload;
use super::elements::{Bonus, ElementDuels, score};
use super::findings::{BalancedRange, Finding, Section, Unit};
use super::survey::{SurveyedGame, boards_of};
use crate::bot;
use crate::combat::{Fight, Hex, HexSet, Setup};
use crate::game::Lineup;
use crate::lab::simulation::{Stopped, search_dice};
use crate::lab::statistics::Figure;
use crate::lab::triples::all_triples;
use crate::rules::{Avatar, Dice, Element, Named, Role};

pub struct FightMeasurer<'a> {
    arena: Arena<'a>,
    /// For each row.
    fights: u64,
    boards: Vec<Lineup>,
}

impl<'a> FightMeasurer<'a> {
    /// None if the games had no fight between players.
    pub fn new(arena: Arena<'a>, workload: &Workload, games: &[SurveyedGame]) -> Option<Self> {
        let boards = boards_of(games);
        (!boards.is_empty()).then_some(Self { arena, fights: workload.fights, boards })
    }

    fn duels(&self) -> ElementDuels<'_> {
        ElementDuels { arena: self.arena, boards: &self.boards }
    }

    pub fn triples(&self, seeds: &mut Seeds) -> Result<Section, Stopped> {
        self.arena.watcher.begin("Measuring the triples");
        let mut rows = Vec::new();
        for triple in all_triples() {
            let others: Vec<_> = all_triples().into_iter().filter(|&other| other != triple).collect();
            let measured = self.duels().win_rate(seeds.take(self.fights), triple, &others)?;
            let control = self.duels().win_rate(seeds.take(self.fights / 4), triple, &[triple])?;
            let name = triple.map(Element::title).join(" + ");
            rows.push(Finding::new(name, Unit::Percent, measured, control, BalancedRange::between(38.0, 62.0)));
        }
        rows.sort_by(|a, b| b.measured.value.total_cmp(&a.measured.value));
        let method = "How often a board of three elements beats one of any other three. Both get the roles, stars and hexes of \
            the same board from the masters' games, and their mains are mixed evenly. The control is the triple against itself.";
        Ok(Section { key: "triples", title: "Triples", method, rows })
    }

    pub fn bonuses(&self, seeds: &mut Seeds) -> Result<Section, Stopped> {
        self.arena.watcher.begin("Measuring traits and combinations");
        let mut rows = Vec::new();
        for bonus in Bonus::all() {
            let measured = self.duels().added_by(seeds.take(self.fights), bonus)?;
            let control = self.duels().added_by_luck(seeds.take(self.fights / 4), bonus)?;
            rows.push(Finding::new(bonus, Unit::Points, measured, control, BalancedRange::between(4.0, 10.0)));
        }
        let method = "The points of win rate that each adds. Boards of equal cost, with three to five elements, fight with it and \
            then without it. A tier is compared with the one below. The control keeps it, and changes only the dice.";
        Ok(Section { key: "bonuses", title: "Traits and combinations", method, rows })
    }

    pub fn roles(&self, seeds: &mut Seeds) -> Result<Section, Stopped> {
        self.arena.watcher.begin("Measuring roles and arrangement");
        let control = self.against_copy(seeds, |board, _| bot::centred(self.arena.rules, board))?;
        let mut rows = Vec::new();
        for &role in Role::ALL {
            let measured =
                self.against_copy(seeds, |board, _| bot::centred(self.arena.rules, &in_one_role(board, role)))?;
            let name = format!("Against the same avatars, all {}s", role.name());
            rows.push(Finding::new(name, Unit::Percent, measured, control, BalancedRange::at_least(50.0)));
        }
        let measured = self.against_copy(seeds, scattered)?;
        let name = "Against the same avatars on random hexes";
        rows.push(Finding::new(name, Unit::Percent, measured, control, BalancedRange::at_least(65.0)));
        let method = "How often a master's squad, with its tanks in front, beats a changed copy of itself. The control is an \
            unchanged copy.";
        Ok(Section { key: "roles", title: "Roles and arrangement", method, rows })
    }

    /// How often a real board beats a changed copy of itself, in percent.
    fn against_copy(
        &self,
        seeds: &mut Seeds,
        change: impl Fn(&Lineup, &mut Dice) -> Lineup + Sync,
    ) -> Result<Figure, Stopped> {
        let play = |seed: u64| {
            let mut dice = search_dice(seed);
            let board = &self.boards[dice.below(self.boards.len())];
            let setup = Setup::duel(seed, bot::centred(self.arena.rules, board), change(board, &mut dice));
            score(Fight::new(self.arena.rules, &setup))
        };
        Ok(Figure::mean(self.arena.each(seeds.take(self.fights), play)?))
    }
}

fn in_one_role(board: &Lineup, role: Role) -> Lineup {
    board.iter().filter_map(|&(hex, fighter)| Some((hex, Avatar { role, ..fighter.avatar()? }.into()))).collect()
}

fn scattered(board: &Lineup, dice: &mut Dice) -> Lineup {
    let mut hexes: Vec<Hex> = HexSet::HOME.iter().collect();
    dice.shuffle(&mut hexes);
    hexes.into_iter().zip(board.iter().map(|&(_, fighter)| fighter)).collect()
}
