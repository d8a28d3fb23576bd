//! The plans of the built-in bots.

use enum_map::EnumMap;

use crate::rules::plan::{Attunes, Build, LookAhead, Mistakes, Plan, Side, Spending, Squad};
use crate::rules::{Difficulty, Element, MAX_STARS, RuleSet, Style};

/// A round that no game reaches.
pub const NEVER: i32 = 99;

impl Plan {
    /// A style's plan, played with a difficulty's look-ahead and mistakes.
    pub fn of(rules: &RuleSet, style: Style, difficulty: Difficulty) -> Self {
        let skill = &rules.bots.difficulties[difficulty];
        let own = &rules.bots.styles[style];
        let mut formation = own.formation;
        if skill.rehearsals == 0 {
            formation.side = Side::Facing;
        }
        Self {
            spending: Spending::of(rules, style, difficulty),
            squad: Squad {
                tank_share: own.tank_share,
                healer_share: own.healer_share,
                builds: if skill.knows_builds { rules.bots.builds.clone() } else { Vec::new() },
                width: own.favourites,
                core: own.core.min(own.favourites),
                third_element_round: own.third_element_round,
                counter_picks: style == Style::Counter,
                mains: 0,
                most_stars: MAX_STARS,
                attunes: Attunes::WhenUseful,
            },
            formation,
            look_ahead: LookAhead {
                purchase_fights: skill.estimates,
                spending_fights: skill.spending_fights,
                formation_fights: skill.rehearsals,
                remembered_boards: skill.remembered_boards,
            },
            mistakes: Mistakes {
                overlook_share: skill.overlook_share,
                most_rerolls: skill.rerolls * own.reroll_scale / 100,
                augment_choice: skill.augment_choice,
            },
        }
    }

    pub(super) fn with_three_elements(mut self) -> Self {
        self.squad.width = 3;
        self.squad.core = 3;
        self
    }

    pub(super) fn with_five_elements_or_more(mut self) -> Self {
        self.squad.width = self.squad.width.max(5);
        self
    }

    pub(super) fn with_one_main(mut self, main: Element) -> Self {
        self.squad.builds = vec![Build { elements: vec![main], mains: EnumMap::from_fn(|_| vec![main]) }];
        self.squad.counter_picks = false;
        self.with_three_elements()
    }

    /// It saves from the first round to the last, whatever that costs it in life.
    pub(super) fn saving_for_full_interest(mut self, rules: &RuleSet) -> Self {
        self.spending.savings = rules.economy.gold_per_interest * rules.economy.max_interest;
        self.spending.losing_savings_share = 100;
        self.spending.first_saving_round = 1;
        self.spending.last_saving_round = NEVER;
        self.spending.danger_life = 0;
        self.spending.buys_bargains = false;
        self
    }
}

impl Spending {
    /// A style's own spending, with the hoarding and the delays that the style and the difficulty add.
    pub(super) fn of(rules: &RuleSet, style: Style, difficulty: Difficulty) -> Self {
        let skill = &rules.bots.difficulties[difficulty];
        let style = &rules.bots.styles[style];
        let own = &style.spending;
        let delay = skill.level_delay - style.level_lead;
        Self {
            savings: own.savings + skill.savings + style.extra_savings,
            last_saving_round: own.last_saving_round.min(skill.last_saving_round),
            danger_life: own.danger_life.max(skill.danger_life),
            level_rounds: own.level_rounds(rules).iter().map(|round| round + delay).collect(),
            ..*own
        }
    }

    /// The round by which it wants each level after the first: its own list, or else the bots' usual one.
    pub(super) fn level_rounds<'a>(&'a self, rules: &'a RuleSet) -> &'a [i32] {
        if self.level_rounds.is_empty() { &rules.bots.level_rounds } else { &self.level_rounds }
    }
}
