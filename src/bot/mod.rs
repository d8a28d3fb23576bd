//! Bots. Each is given a seat's view and plays by the same commands, prices and pool as a person.

mod advice;
mod answering;
mod arrange;
mod attuning;
mod boards;
mod budget;
mod builds;
mod choosing;
mod elements;
mod footing;
mod forecast;
mod formation;
mod needs;
mod plan;
mod planner;
mod policy;
mod rare_cards;
mod recruiting;
mod rehearsal;
mod shopping;
mod sparring;
mod strategy;

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use arrange::{field_and_arrange, stand_as};
pub use boards::avatars_on;
pub use choosing::{Factors, factors};
pub use footing::Footing;
pub use formation::{centred, facing};
pub use plan::NEVER;
pub use policy::Policy;

use crate::game::{Command, SEATS, Turn};
use crate::rules::plan::Plan;
use crate::rules::{Dice, Difficulty, Element, Named, Purpose, Style};

/// Goes up whenever the same rules and seed can make a bot give other commands.
pub const BOT_REVISION: u32 = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bot {
    pub policy: Policy,
    pub style: Style,
    /// Every element, the best liked first. Its plan says how many of them it uses.
    pub likes: [Element; 6],
}

impl Bot {
    /// Eight bots, with styles and preferences dealt by the seed. The first seven have one style each.
    pub fn deal(seed: u64, policy: &Policy) -> [Self; SEATS] {
        let mut dice = Dice::new(seed, Purpose::Seating, [0; 3]);
        let mut styles = Style::ALL.to_vec();
        dice.shuffle(&mut styles);
        styles.extend(dice.pick(Style::ALL));
        // Bots come in pairs of opposite tastes, so that no element starts out wanted by all of them.
        let mut tastes = Vec::new();
        while tastes.len() < SEATS {
            let mut likes: [Element; 6] = std::array::from_fn(|element| Element::ALL[element]);
            dice.shuffle(&mut likes);
            tastes.push(likes);
            likes.reverse();
            tastes.push(likes);
        }
        dice.shuffle(&mut tastes);
        std::array::from_fn(|index| Self { policy: policy.clone(), style: styles[index], likes: tastes[index] })
    }

    /// Plays one planning phase. Its dice are a stream of its own, which tells nothing about shops or fights.
    pub fn plan(&self, turn: &mut Turn<'_>, seed: u64) {
        let view = turn.view();
        let mut dice = Dice::new(seed, Purpose::Bot, [view.round(), view.seat().index() as u32, 0]);
        let rules = view.rules();
        let normal = || Plan::of(rules, self.style, Difficulty::Normal);
        let plan = match &self.policy {
            Policy::Afk => return,
            Policy::Random => return play_at_random(turn, &mut dice),
            Policy::Plan(plan) => return planner::play(turn, plan, self.likes, &mut dice),
            Policy::Skilled(difficulty) => Plan::of(rules, self.style, *difficulty),
            Policy::Econ => normal().saving_for_full_interest(rules),
            Policy::Mono(element) => normal().with_one_main(*element),
            Policy::Narrow => normal().with_three_elements(),
            Policy::Wide => normal().with_five_elements_or_more(),
        };
        planner::play(turn, &plan, self.likes, &mut dice);
    }
}

/// Picks a kind of legal action, then one of that kind, until it picks the fight. Drawing from all actions alike would
/// do almost nothing but move.
fn play_at_random(turn: &mut Turn<'_>, dice: &mut Dice) {
    loop {
        let legal = turn.view().legal();
        let mut kinds = Vec::new();
        for kind in legal.iter().map(std::mem::discriminant) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        let Some(&kind) = kinds.get(dice.below(kinds.len() + 1)) else { return };
        let of_kind: Vec<&Command> = legal.iter().filter(|&command| std::mem::discriminant(command) == kind).collect();
        if let Some(command) = dice.pick(&of_kind) {
            turn.attempt(command.clone());
        }
    }
}
