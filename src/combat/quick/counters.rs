//! What counters do to a unit's damage on average, against a whole side.

use enum_map::EnumMap;

use crate::rules::{Avatar, Element, Fighter, Role, Rules};

/// The mean counter multipliers against one side, in percent, by the attacker's main element and by its role.
pub(super) struct Exposure {
    by_element: EnumMap<Element, i32>,
    by_role: EnumMap<Role, i32>,
}

impl Exposure {
    /// Both multipliers together, in ten-thousandths.
    pub fn to(&self, attacker: Avatar) -> i32 {
        self.by_element[attacker.main()] * self.by_role[attacker.role]
    }
}

/// What a side is made of, as far as the other side's counters care. Each unit counts once for each star.
#[derive(Default)]
pub(super) struct Makeup {
    elements: EnumMap<Element, i32>,
    roles: EnumMap<Role, i32>,
    stars: i32,
}

impl Makeup {
    pub fn add(&mut self, fighter: Fighter) {
        self.stars += fighter.stars() as i32;
        if let Some(avatar) = fighter.avatar() {
            self.elements[avatar.main()] += avatar.stars() as i32;
            self.roles[avatar.role] += avatar.stars() as i32;
        }
    }

    pub fn exposure(&self, rules: &Rules) -> Exposure {
        // In 65,536ths, so that one division serves every element and role.
        let per_star = 65_536 / self.stars.max(1);
        // For each attacker, the stars that it beats less the stars that beat it.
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
        let scale = |lead: i32, share: i32| 100 + lead * share * per_star / 65_536;
        Exposure {
            by_element: elements.map(|_, lead| scale(lead, rules.combat.element_counter_share)),
            by_role: roles.map(|_, lead| scale(lead, rules.combat.role_counter_share)),
        }
    }
}
