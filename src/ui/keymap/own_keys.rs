//! Lays a player's own keys over the defaults.
//!
//! Settings that were once valid must stay valid. So a clash with a default is a mistake only if the first release
//! had that default. Any later default gives way, even if that leaves its action without a key. An action of the first
//! release that now works in more modes gives way only in those.

use std::collections::BTreeMap;

use super::{Act, INTERRUPT, Keymap, Mode, SUSPEND, works_in};
use crate::rules::{Named, Problems};
use crate::ui::input::Key;

/// The default keys of the first release, and the modes in which each action worked. This never changes.
#[rustfmt::skip]
const FIRST_DEFAULTS: &[(Act, &[Key], &[Mode])] = {
    use Key::Char;
    use Mode::{Debugger as D, Fight as F, Menu as M, Planning as P};
    &[
        (Act::Slot1, &[Char('1')], &[P, M]),
        (Act::Slot2, &[Char('2')], &[P, M]),
        (Act::Slot3, &[Char('3')], &[P, M]),
        (Act::Slot4, &[Char('4')], &[P, M]),
        (Act::Slot5, &[Char('5')], &[P, M]),
        (Act::Slot6, &[Char('6')], &[M]),
        (Act::Reroll, &[Char('d')], &[P]),
        (Act::Freeze, &[Char('f')], &[P]),
        (Act::BuyXp, &[Char('x')], &[P]),
        (Act::Fight, &[Char(' ')], &[P, D]),
        (Act::Left, &[Key::Left, Char('h')], &[P, F, M, D]),
        (Act::Down, &[Key::Down, Char('j')], &[P, F, M, D]),
        (Act::Up, &[Key::Up, Char('k')], &[P, F, M, D]),
        (Act::Right, &[Key::Right, Char('l')], &[P, F, M, D]),
        (Act::Confirm, &[Key::Enter], &[P, F, M, D]),
        (Act::GoTo, &[Char('g')], &[P]),
        (Act::Bench, &[Char('w')], &[P]),
        (Act::Sell, &[Char('e')], &[P]),
        (Act::Undo, &[Char('z')], &[P]),
        (Act::Upgrade, &[Char('u')], &[P]),
        (Act::Arrange, &[Char('a')], &[P]),
        (Act::Next, &[Key::Tab], &[P, M, D]),
        (Act::Previous, &[Key::BackTab], &[P, M, D]),
        (Act::Pause, &[Char('p')], &[P, F, D]),
        (Act::EventBack, &[Char(',')], &[F, D]),
        (Act::EventOn, &[Char('.')], &[F, D]),
        (Act::TickBack, &[Char('z'), Char('[')], &[D]),
        (Act::TickOn, &[Char('x'), Char(']')], &[D]),
        (Act::NextDeath, &[Char('d')], &[D]),
        (Act::NextCast, &[Char('c')], &[D]),
        (Act::Filter, &[Char('f')], &[D]),
        (Act::Explain, &[Char('e')], &[D]),
        (Act::Code, &[Char('y')], &[D]),
        (Act::WhatIf, &[Char('w')], &[D]),
        (Act::Search, &[Char('s')], &[D]),
        (Act::Review, &[Char('r')], &[P, D, M]),
        (Act::Slower, &[Char('-')], &[F, D]),
        (Act::Faster, &[Char('+'), Char('=')], &[F, D]),
        (Act::PageUp, &[Key::PageUp], &[M, D]),
        (Act::PageDown, &[Key::PageDown], &[M, D]),
        (Act::Start, &[Key::Home], &[M, D]),
        (Act::End, &[Key::End], &[M, D]),
        (Act::Overlay, &[Char('v')], &[P, F, D]),
        (Act::Sheet, &[Char('i')], &[P, F, D]),
        (Act::Codex, &[Char('t')], &[P, F]),
        (Act::Log, &[Char('m')], &[P, F, D]),
        (Act::Turn, &[Char('o')], &[P, F, D]),
        (Act::BoardSize, &[Char('b')], &[P, F, D]),
        (Act::NewGame, &[Char('n')], &[M]),
        (Act::Spectate, &[Char('s')], &[M]),
        (Act::Help, &[Char('?'), Key::Function(1)], &[P, F, M, D]),
        (Act::Back, &[Key::Esc], &[P, F, M, D]),
        (Act::Quit, &[Char('q')], &[P, F, M, D]),
    ]
};

struct FirstDefault {
    keys: &'static [Key],
    modes: &'static [Mode],
}

/// None for an action that came after the first release.
fn first_default(act: Act) -> Option<FirstDefault> {
    let &(_, keys, modes) = FIRST_DEFAULTS.iter().find(|&&(listed, ..)| listed == act)?;
    Some(FirstDefault { keys, modes })
}

/// Whether the first release had an action in a mode.
pub(super) fn first_worked_in(act: Act, mode: Mode) -> bool {
    first_default(act).is_some_and(|default| default.modes.contains(&mode))
}

/// Between two actions of the first release, only the modes that they had then count. Otherwise one of them could lose
/// its key in a mode where it has always worked.
fn share_a_mode(act: Act, other: Act) -> bool {
    let are_old = first_default(act).is_some() && first_default(other).is_some();
    let is_in = if are_old { first_worked_in } else { works_in };
    Mode::ALL.iter().any(|&mode| is_in(act, mode) && is_in(other, mode))
}

impl Keymap {
    /// The defaults with some actions rebound, or every mistake among the player's keys.
    pub fn with(own_keys: &BTreeMap<Act, Vec<Key>>) -> Result<Self, Problems> {
        Self::default().rebound(own_keys)
    }

    fn rebound(mut self, own_keys: &BTreeMap<Act, Vec<Key>>) -> Result<Self, Problems> {
        for (&act, keys) in own_keys {
            self.0[act] = keys.iter().map(|key| key.folded()).collect();
        }
        let mut problems = Problems::default();
        for &act in own_keys.keys() {
            let path = format!("keys.{}", act.name());
            if self.0[act].is_empty() {
                problems.add(&path, "needs at least one key");
            }
            for key in self.0[act].clone() {
                for mistake in self.take_key(act, key, own_keys) {
                    problems.add(&path, mistake);
                }
            }
        }
        for &act in own_keys.keys() {
            self.drop_unheard_keys(act);
        }
        problems.into_result(self)
    }

    /// Takes a player's key for `act` away from the defaults that must give way. Returns each mistake in that choice.
    fn take_key(&mut self, act: Act, key: Key, own_keys: &BTreeMap<Act, Vec<Key>>) -> Vec<String> {
        let mut mistakes = Vec::new();
        if [INTERRUPT, SUSPEND].contains(&key) {
            mistakes.push(format!("{key} is reserved"));
        }
        for rival in self.rivals(act, key) {
            let is_own = own_keys.contains_key(&rival);
            let is_first_default = first_default(rival).is_some_and(|default| default.keys.contains(&key));
            let is_mistake = is_own || is_first_default;
            let is_reported_at_rival = is_own && rival < act;
            if is_mistake && !is_reported_at_rival {
                mistakes.push(format!("{key} would mean both \"{}\" and \"{}\"", act.name(), rival.name()));
            } else if !is_mistake {
                self.0[rival].retain(|&default| default != key);
            }
        }
        mistakes
    }

    /// An action that is left without a key gets back those of its defaults that are still free.
    fn drop_unheard_keys(&mut self, act: Act) {
        self.0[act].retain(|key| key.arrives_as().is_none());
        if self.0[act].is_empty() {
            let defaults = Self::default().0[act].clone();
            self.0[act] = defaults.into_iter().filter(|&key| self.rivals(act, key).is_empty()).collect();
        }
    }

    /// The player's keys that no terminal can send, each with the reason. The first release accepted them, so they are
    /// refused one by one, and the other settings still count.
    pub fn refusals(own_keys: &BTreeMap<Act, Vec<Key>>) -> Vec<String> {
        let bindings = own_keys.iter().flat_map(|(act, keys)| keys.iter().map(move |key| (act, key)));
        let refusal = |(act, key): (&Act, &Key)| {
            let heard = key.arrives_as()?;
            Some(format!("keys.{}: {key} cannot be bound, because terminals send it as {heard}", act.name()))
        };
        bindings.filter_map(refusal).collect()
    }

    /// The other actions that `key` means in some mode of `act`.
    fn rivals(&self, act: Act, key: Key) -> Vec<Act> {
        let others = Act::ALL.iter().copied().filter(|&other| other != act);
        others.filter(|&other| self.0[other].contains(&key) && share_a_mode(act, other)).collect()
    }

    /// The keymap that `own_keys` would give if `act` had got the default `keys` after the first release.
    #[cfg(test)]
    pub fn with_later_default(act: Act, keys: &[Key], own_keys: &BTreeMap<Act, Vec<Key>>) -> Result<Self, Problems> {
        let mut defaults = Self::default();
        defaults.0[act] = keys.to_vec();
        defaults.rebound(own_keys)
    }
}
