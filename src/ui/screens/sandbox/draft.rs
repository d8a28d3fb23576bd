//! The fight that is being built, and every change that can be made to it. Its hexes are as the player sees them.

use std::sync::Arc;

use crate::combat::{Group, Hex, HexSet, Placement, Setup};
use crate::lab::coach::{Matchup, Shift};
use crate::rules::{Avatar, Element, Fighter, GameMode, MAX_STARS, Named, Role, Rules, Slug};
use crate::ui::fight_code::has_shipped_rules;

const UNDO_LIMIT: usize = 200;

/// Why a change was not made.
pub type Objection = String;

pub struct Draft {
    pub matchup: Matchup,
    /// The rules of a rule file, if one is in use. They apply whichever mode a code names.
    own_rules: Option<Arc<Rules>>,
    /// What each change replaced, the oldest first.
    earlier: Vec<Matchup>,
    /// What is put on an empty hex: the last unit that was placed or changed.
    last_fighter: Fighter,
}

impl Draft {
    pub fn new(matchup: Matchup) -> Self {
        Self {
            own_rules: (!has_shipped_rules(&matchup)).then(|| Arc::clone(&matchup.rules)),
            matchup,
            earlier: Vec::new(),
            last_fighter: Avatar::new(Role::Tank, Element::Earth).into(),
        }
    }

    fn rules_of(&self, mode: GameMode) -> Arc<Rules> {
        self.own_rules.clone().unwrap_or_else(|| mode.rules())
    }

    /// The rules that list the augments and twists to choose from.
    pub fn rules_with_extras(&self) -> Arc<Rules> {
        self.rules_of(GameMode::Augments)
    }

    /// The group at the top of the board.
    pub fn rival(&self) -> Group {
        let matchup = &self.matchup;
        let facing = if matchup.side.faces_down() { Group::A } else { Group::B };
        let mut groups = matchup.setup.groups().chain([facing]).chain(Group::all());
        groups.find(|&group| matchup.is_enemy(group)).unwrap_or(facing)
    }

    fn owner_of_half(&self, hex: Hex) -> Group {
        if HexSet::HOME.contains(hex) { self.matchup.side } else { self.rival() }
    }

    pub fn unit_on(&self, hex: Hex) -> Option<Placement> {
        self.matchup.setup.units.iter().copied().find(|unit| unit.hex == self.matchup.seen(hex))
    }

    fn required_unit(&self, hex: Hex) -> Result<Placement, Objection> {
        self.unit_on(hex).ok_or_else(|| format!("Nobody stands on {hex}."))
    }

    /// Every change goes through a fight code, so that the board never holds what a code could not.
    fn change(&mut self, edit: impl FnOnce(&mut Setup)) -> Result<(), Objection> {
        let mut setup = self.matchup.setup.clone();
        edit(&mut setup);
        self.load(&setup.to_string(), self.matchup.side).map_err(|fault| format!("That cannot be done: {fault}."))
    }

    /// Replaces the whole fight.
    pub fn load(&mut self, code: &str, side: Group) -> Result<(), Objection> {
        let rules = self.rules_of(Setup::mode_of(code));
        let is_one_line = code.trim().lines().count() <= 1;
        let setup =
            Setup::read(code, Some(&rules)).map_err(|bad| if is_one_line { bad.message } else { bad.to_string() })?;
        let changed = Matchup::new(&rules, setup, side);
        if changed != self.matchup {
            let replaced = std::mem::replace(&mut self.matchup, changed);
            self.earlier.push(replaced);
        }
        if self.earlier.len() > UNDO_LIMIT {
            self.earlier.remove(0);
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn undo(&mut self) -> Result<(), Objection> {
        self.matchup = self.earlier.pop().ok_or("There is nothing to undo.")?;
        Ok(())
    }

    /// A new unit joins the side whose half it stands in.
    fn put(&mut self, hex: Hex, fighter: Fighter) -> Result<(), Objection> {
        let group = self.unit_on(hex).map_or(self.owner_of_half(hex), |unit| unit.group);
        self.replace(Placement { group, hex: self.matchup.seen(hex), fighter })?;
        self.last_fighter = fighter;
        Ok(())
    }

    fn replace(&mut self, unit: Placement) -> Result<(), Objection> {
        self.refuse_rock(unit.hex)?;
        self.change(|setup| {
            setup.units.retain(|other| other.hex != unit.hex);
            setup.units.push(unit);
        })
    }

    fn refuse_rock(&self, hex: Hex) -> Result<(), Objection> {
        if self.matchup.rules.rocks().contains(hex) { Err("Nobody can stand on a rock.".into()) } else { Ok(()) }
    }

    pub fn place_another(&mut self, hex: Hex) -> Result<(), Objection> {
        self.put(hex, self.last_fighter)
    }

    /// Gives an avatar an element or takes it away. Anywhere else it places a new avatar.
    pub fn toggle_element(&mut self, hex: Hex, element: Element) -> Result<(), Objection> {
        let changed = match self.unit_on(hex).and_then(|unit| unit.fighter.avatar()) {
            None => Avatar::new(self.last_fighter.avatar().map_or(Role::Tank, |last| last.role), element),
            Some(avatar) if avatar.has(element) => {
                let others: Vec<Element> = avatar.elements().filter(|&own| own != element).collect();
                let elements = others.try_into().map_err(|_| "An avatar needs one element. Add another first.")?;
                Avatar { elements, ..avatar }
            }
            Some(avatar) => avatar
                .upgraded(element)
                .ok_or_else(|| format!("It has {MAX_STARS} elements already. Press one's number to take it off."))?,
        };
        self.put(hex, changed.into())
    }

    /// Goes through the roles, and then the creatures.
    pub fn next_role(&mut self, hex: Hex) -> Result<(), Objection> {
        let current = self.required_unit(hex)?.fighter;
        let model = current.avatar().unwrap_or(Avatar::new(Role::Tank, Element::Earth));
        let avatars = Role::ALL.iter().map(|&role| Fighter::from(Avatar { role, ..model }));
        let creatures = self.matchup.rules.wilds.creatures.keys().map(|&creature| Fighter::Wild(creature));
        let all: Vec<Fighter> = avatars.chain(creatures).collect();
        let next = all.iter().position(|&fighter| fighter == current).map_or(0, |index| (index + 1) % all.len());
        self.put(hex, all[next])
    }

    pub fn switch_side(&mut self, hex: Hex) -> Result<(), Objection> {
        let unit = self.required_unit(hex)?;
        let group = if unit.group == self.matchup.side { self.rival() } else { self.matchup.side };
        self.replace(Placement { group, ..unit })
    }

    pub fn remove(&mut self, hex: Hex) -> Result<(), Objection> {
        let unit = self.required_unit(hex)?;
        self.change(|setup| setup.units.retain(|&other| other != unit))
    }

    /// Removes the whole side that owns a hex's half.
    pub fn clear_half(&mut self, hex: Hex) -> Result<(), Objection> {
        let group = self.owner_of_half(hex);
        self.change(|setup| setup.units.retain(|unit| unit.group != group))
    }

    pub fn shift(&mut self, seen: Shift) -> Result<(), Objection> {
        let shift = self.matchup.seen_shift(seen);
        self.refuse_rock(shift.to)?;
        self.change(|setup| *setup = shift.applied_to(setup))
    }

    pub fn next_dice(&mut self) -> Result<(), Objection> {
        self.change(|setup| setup.seed = setup.seed.wrapping_add(1))
    }

    pub fn toggle_augment(&mut self, group: Group, key: Slug) -> Result<(), Objection> {
        let mode = self.rules_with_extras().mode;
        self.change(|setup| {
            setup.mode = mode;
            let augments = &mut setup.augments[group];
            if let Some(index) = augments.iter().position(|&held| held == key) {
                augments.remove(index);
            } else {
                augments.push(key);
            }
        })
    }

    /// Units step off the twist's rocks, to the nearest free hexes.
    pub fn toggle_twist(&mut self, key: Slug) -> Result<(), Objection> {
        let rules = self.rules_with_extras();
        let twist = Some(key).filter(|&key| self.matchup.setup.twist != Some(key));
        let rocks = rules.under(twist).rocks();
        self.change(|setup| {
            setup.mode = rules.mode;
            setup.twist = twist;
            let mut free = HexSet::ALL - rocks - setup.units.iter().map(|unit| unit.hex).collect();
            for unit in setup.units.iter_mut().filter(|unit| rocks.contains(unit.hex)) {
                unit.hex = unit.hex.nearest(free).iter().next().unwrap_or(unit.hex);
                free = free.without(unit.hex);
            }
        })
    }
}
