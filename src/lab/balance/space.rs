//! The plans that a search may choose from: each choice with its options, and the bounds of each kind of plan.

use std::sync::Arc;

use crate::bot::NEVER;
use crate::rules::plan::{Build, ElementCards, Grouping, Plan, Side, UpgradeOrder};
use crate::rules::{Element, GameMode, Named, Role, RuleSet, Style};

/// What a search is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlanKind {
    /// A plan for a built-in bot, within what its style stands for. Its elements are left to the seed.
    Style(Style),
    /// Anything at all.
    Free,
    /// Anything that never buys an element card.
    NeutralOnly,
    /// Anything that never looks at an opponent.
    Recipe,
}

/// Gives a plan the option that has an index.
type Setter = Arc<dyn Fn(&mut Plan, usize) + Send + Sync>;

/// One thing to decide about a plan.
#[derive(Clone)]
pub struct Choice {
    pub options: usize,
    /// Whether neighbouring options are alike, so that a result for one says something of the next.
    pub is_ordered: bool,
    set: Setter,
}

impl Choice {
    pub fn apply(&self, plan: &mut Plan, option: usize) {
        (self.set)(plan, option);
    }

    fn unordered<T: Copy + Send + Sync + 'static>(
        values: &[T],
        set: impl Fn(&mut Plan, T) + Send + Sync + 'static,
    ) -> Self {
        let values = values.to_vec();
        Self { options: values.len(), is_ordered: false, set: Arc::new(move |plan, option| set(plan, values[option])) }
    }

    fn ordered<T: Copy + Send + Sync + 'static>(
        values: &[T],
        set: impl Fn(&mut Plan, T) + Send + Sync + 'static,
    ) -> Self {
        Self { is_ordered: true, ..Self::unordered(values, set) }
    }
}

impl PlanKind {
    /// Applied in this order, one option of each makes a plan.
    pub fn choices(self, rules: &RuleSet) -> Vec<Choice> {
        let spending = [self.saving(rules), self.levels(rules), self.shopping()];
        let board = [self.squad(rules), self.elements(rules), self.formation()];
        [spending.concat(), board.concat()].concat()
    }

    fn saving(self, rules: &RuleSet) -> Vec<Choice> {
        let most = rules.economy.max_interest;
        let steps = match self {
            Self::Style(Style::Saver) => most * 3 / 5..=most,
            Self::Style(Style::Reroller) => 0..=0,
            Self::Style(Style::Leveller) => 0..=most / 5,
            _ => 0..=most,
        };
        let savings: Vec<i32> = steps.map(|steps| (steps * rules.economy.gold_per_interest).min(100)).collect();
        let saves = self == Self::Style(Style::Saver);
        let losing_shares: &[i32] = if saves { &[70, 100] } else { &[0, 35, 70, 100] };
        let first_rounds: &[i32] = if saves { &[1, 2, 3, 5] } else { &[1, 3, 5, 8, 11] };
        let last_rounds: &[i32] = if saves { &[12, 14, 16, 19, NEVER] } else { &[8, 10, 12, 14, 16, 19, NEVER] };
        let danger_shares: &[i32] = if saves { &[15, 30, 45] } else { &[15, 30, 45, 60, 75] };
        let life = rules.game.starting_life;
        vec![
            Choice::ordered(&savings, |plan, gold| plan.spending.savings = gold),
            Choice::ordered(losing_shares, |plan, share| plan.spending.losing_savings_share = share),
            Choice::ordered(first_rounds, |plan, round| plan.spending.first_saving_round = round),
            Choice::ordered(last_rounds, |plan, round| plan.spending.last_saving_round = round),
            Choice::ordered(danger_shares, move |plan, share| plan.spending.danger_life = life * share / 100),
            Choice::unordered(&[false, true], |plan, buys| plan.spending.buys_bargains = buys),
        ]
    }

    /// Each level's round is a share of the round in which the free XP alone would bring it.
    fn levels(self, rules: &RuleSet) -> Vec<Choice> {
        let shares: &[i32] = match self {
            Self::Style(Style::Reroller) => &[80, 100],
            Self::Style(Style::Leveller) => &[25, 33, 42, 50],
            _ => &[25, 33, 42, 50, 63, 80, 100],
        };
        let levels = rules.levels.xp_to_next.len();
        let choice = |level: usize| {
            let xp: i32 = rules.levels.xp_to_next[..=level].iter().sum();
            let free_round = 1 + xp / rules.levels.xp_per_round.max(1);
            let mut rounds: Vec<i32> =
                shares.iter().map(|share| ((free_round * share + 99) / 100).clamp(2, NEVER)).collect();
            rounds.dedup();
            Choice::ordered(&rounds, move |plan, round| {
                plan.spending.level_rounds.resize(levels, NEVER);
                plan.spending.level_rounds[level] = round;
            })
        };
        (0..levels).map(choice).collect()
    }

    fn shopping(self) -> Vec<Choice> {
        let first_rounds: &[i32] = if self == Self::Style(Style::Reroller) { &[1, 3] } else { &[1, 3, 6, 9, 12] };
        let element_cards = if self == Self::NeutralOnly { &[ElementCards::Never] } else { ElementCards::ALL };
        vec![
            Choice::ordered(first_rounds, |plan, round| plan.spending.first_reroll_round = round),
            Choice::ordered(&[1, 2, 3, 4, 6], |plan, gold| plan.spending.reroll_reserve = gold),
            Choice::unordered(element_cards, |plan, rule| plan.spending.element_cards = rule),
            Choice::unordered(&[false, true], |plan, freezes| plan.spending.freezes = freezes),
            Choice::unordered(UpgradeOrder::ALL, |plan, order| plan.spending.upgrade_order = order),
            Choice::unordered(Role::ALL, |plan, role| plan.spending.upgrade_role = role),
        ]
    }

    fn squad(self, rules: &RuleSet) -> Vec<Choice> {
        let tank_shares: &[usize] = match self {
            Self::Style(Style::Guardian) => &[50, 58, 67],
            Self::Style(Style::Marksman) => &[22, 33, 38],
            _ => &[0, 22, 33, 38, 44, 50, 58, 67],
        };
        let healer_shares: &[usize] = match self {
            Self::Style(Style::Guardian) => &[11, 16, 22, 33],
            Self::Style(Style::Marksman) => &[0, 8],
            _ => &[0, 8, 11, 16, 22, 33],
        };
        let widths: &[usize] = match self {
            Self::Style(Style::Collector) => &[5, 6],
            Self::Style(Style::Counter) => &[4],
            // In Classic, going wide is what sets the collector apart. In Augments, every style has reasons to.
            Self::Style(_) if rules.mode == GameMode::Classic => &[3, 4],
            _ => &[3, 4, 5, 6],
        };
        let cores: &[usize] = if self == Self::Style(Style::Counter) { &[3, 4] } else { &[2, 3, 4] };
        vec![
            Choice::ordered(tank_shares, |plan, share| plan.squad.tank_share = share),
            Choice::ordered(healer_shares, |plan, share| plan.squad.healer_share = share),
            Choice::ordered(widths, |plan, width| plan.squad.width = width),
            Choice::ordered(cores, |plan, core| plan.squad.core = core.min(plan.squad.width)),
            Choice::ordered(&[1, 4, 7, 10], |plan, round| plan.squad.third_element_round = round),
        ]
    }

    /// One build: the order of its elements, and for each role either mixed mains or one of the first three.
    fn elements(self, rules: &RuleSet) -> Vec<Choice> {
        if matches!(self, Self::Style(_)) {
            return Vec::new();
        }
        let element = |place: usize| {
            Choice::unordered(Element::ALL, move |plan, wanted| {
                if place == 0 {
                    plan.squad.builds = vec![Build::default()];
                }
                let elements = &mut plan.squad.builds[0].elements;
                let free = (0..6).map(|steps| wanted.cycle(steps)).find(|element| !elements.contains(element));
                elements.extend(free);
            })
        };
        let main = |&role: &Role| {
            Choice::unordered(&[None, Some(0), Some(1), Some(2)], move |plan, place: Option<usize>| {
                let build = &mut plan.squad.builds[0];
                build.mains[role] = Vec::from_iter(place.map(|place| build.elements[place]));
            })
        };
        let mut choices: Vec<Choice> = (0..Element::ALL.len()).map(element).collect();
        choices.extend(Role::ALL.iter().map(main));
        if self != Self::Recipe {
            let known = rules.bots.builds.clone();
            choices.push(Choice::unordered(&[false, true], |plan, picks| plan.squad.counter_picks = picks));
            choices.push(Choice::unordered(&[false, true], move |plan, uses_known_builds| {
                if uses_known_builds {
                    plan.squad.builds.clone_from(&known);
                }
            }));
        }
        choices
    }

    /// Posts are on the left half, since a plan can mirror them.
    fn formation(self) -> Vec<Choice> {
        let sides = match self {
            Self::Recipe => &[Side::Fixed, Side::Alternating, Side::Random],
            _ => Side::ALL,
        };
        let mut choices = vec![
            Choice::unordered(sides, |plan, side| plan.formation.side = side),
            Choice::unordered(Grouping::ALL, |plan, grouping| plan.formation.grouping = grouping),
        ];
        for &role in Role::ALL {
            choices
                .push(Choice::ordered(&[1, 2, 3, 4], move |plan, column| plan.formation.posts[role].column = column));
            choices.push(Choice::ordered(&[1, 2, 3, 4], move |plan, row| plan.formation.posts[role].row = row));
        }
        choices
    }
}
