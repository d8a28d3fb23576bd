//! The one table of keys. It drives dispatch, the key bar, the help screen and the docs.

mod layouts;
mod own_keys;

#[cfg(test)]
mod tests;

use enum_map::EnumMap;

use super::input::Key;
use crate::rules::{Named, named};

named!(
    /// What a key means. These names are the ones that a settings file rebinds.
    Act, "action" {
        Slot1 = "slot_1", Slot2 = "slot_2", Slot3 = "slot_3", Slot4 = "slot_4", Slot5 = "slot_5", Slot6 = "slot_6",
        Reroll = "reroll", Freeze = "freeze", BuyXp = "buy_xp", Undo = "undo", Fight = "fight",
        Up = "up", Down = "down", Left = "left", Right = "right", GoTo = "go_to", Confirm = "confirm",
        Bench = "bench", Sell = "sell", Upgrade = "upgrade", Arrange = "arrange",
        Next = "next", Previous = "previous", Overlay = "overlay", Sheet = "sheet", Codex = "codex", Log = "log",
        Review = "review", TickBack = "tick_back", TickOn = "tick_on", NextDeath = "next_death", NextCast = "next_cast",
        Filter = "filter", Explain = "explain", Code = "code", WhatIf = "what_if", Search = "search",
        Turn = "turn", BoardSize = "board_size",
        EventBack = "event_back", EventOn = "event_on", Slower = "slower", Faster = "faster",
        PageUp = "page_up", PageDown = "page_down", Start = "start", End = "end",
        NewGame = "new_game", Spectate = "spectate", Pause = "pause", Help = "help", Back = "back", Quit = "quit",
        Offer = "offer", Redraw = "redraw", Overview = "overview", Attune = "attune",
        BuyAll = "buy_all", QuickUpgrade = "quick_upgrade", SwapIn = "swap_in", Repaint = "repaint",
        ShowMove = "show_move", GameReview = "game_review", AskMaster = "ask_master", TakeBack = "take_back",
        Sandbox = "sandbox", Role = "role", SwitchSide = "switch_side", Clear = "clear", Extras = "extras",
        EnterCode = "enter_code", Hint = "hint", Original = "original", NextPuzzle = "next_puzzle", Share = "share",
        QuickPlay = "quick_play", Chat = "chat",
        Phrase1 = "phrase_1", Phrase2 = "phrase_2", Phrase3 = "phrase_3", Phrase4 = "phrase_4", LevelUp = "level_up",
    }
);

impl Act {
    pub const SLOTS: [Self; 6] = [Self::Slot1, Self::Slot2, Self::Slot3, Self::Slot4, Self::Slot5, Self::Slot6];

    pub const PHRASES: [Self; 4] = [Self::Phrase1, Self::Phrase2, Self::Phrase3, Self::Phrase4];

    /// The slot that it chooses, counted from 0.
    pub fn slot(self) -> Option<usize> {
        Self::SLOTS.iter().position(|&slot| slot == self)
    }
}

named!(
    /// A set of keys that are live together. A key may mean different things in different modes.
    Mode, "mode" {
        Planning = "planning", Fight = "fight", Debugger = "debugger", Sandbox = "sandbox", Puzzle = "puzzle",
        Menu = "menus",
    }
);

struct Binding {
    act: Act,
    keys: &'static [Key],
    /// Where it works, and what the help says of it there. An empty text joins the line above.
    uses: &'static [(Mode, &'static str)],
}

const fn bind(act: Act, keys: &'static [Key], uses: &'static [(Mode, &'static str)]) -> Binding {
    Binding { act, keys, uses }
}

impl Binding {
    /// None if it does not work in that mode.
    fn help_in(&self, mode: Mode) -> Option<&'static str> {
        self.uses.iter().find(|&&(listed, _)| listed == mode).map(|&(_, text)| text)
    }
}

#[rustfmt::skip]
const BINDINGS: &[Binding] = {
    use Key::Char;
    use Mode::{Debugger as D, Fight as F, Menu as M, Planning as P, Puzzle as Z, Sandbox as S};
    &[
        bind(Act::Slot1, &[Char('1')], &[
            (P, "Buy that card; a neutral one asks for its element"), (M, "Choose that line"),
            (S, "Place an avatar of that element, or add or drop the element"),
        ]),
        bind(Act::Slot2, &[Char('2')], &[(P, ""), (M, ""), (S, "")]),
        bind(Act::Slot3, &[Char('3')], &[(P, ""), (M, ""), (S, "")]),
        bind(Act::Slot4, &[Char('4')], &[(P, ""), (M, ""), (S, "")]),
        bind(Act::Slot5, &[Char('5')], &[(P, ""), (M, ""), (S, "")]),
        bind(Act::Slot6, &[Char('6')], &[(M, ""), (S, "")]),
        bind(Act::BuyAll, &[Char('0')], &[(P, "Buy the cards that a fielded avatar needs, and upgrade it. Put the cursor on one to choose it. Once you have bought for it, that choice lasts into later rounds. Without a choice, it is the one that this shop brings nearest to a star")]),
        bind(Act::Reroll, &[Char('d')], &[(P, "Reroll the shop"), (S, "Other dice for the fight that you watch")]),
        bind(Act::Freeze, &[Char('f')], &[(P, "Freeze the shop for the next round, or thaw it")]),
        bind(Act::BuyXp, &[Char('x')], &[(P, "Buy XP; each level fields one more avatar")]),
        bind(Act::LevelUp, &[Char('9')], &[(P, "Buy all the XP that the next level needs, if you have the gold")]),
        bind(Act::Fight, &[Char(' ')], &[
            (P, "Fight. To see your odds beforehand, play a practice game"), (D, "Play or pause"), (S, "Watch the fight in the debugger"),
            (Z, "Watch a typical fight of your line-up"),
        ]),
        bind(Act::Left, &[Key::Left, Char('h')], &[
            (P, "Move the cursor"), (F, "Inspect a unit"), (M, "Move, or change a value"),
            (D, "Select a unit; in a what-if, move the cursor"),
            (S, "Move the cursor"), (Z, "Move the cursor"),
        ]),
        bind(Act::Down, &[Key::Down, Char('j')], &[(P, ""), (F, ""), (M, ""), (D, ""), (S, ""), (Z, "")]),
        bind(Act::Up, &[Key::Up, Char('k')], &[(P, ""), (F, ""), (M, ""), (D, ""), (S, ""), (Z, "")]),
        bind(Act::Right, &[Key::Right, Char('l')], &[(P, ""), (F, ""), (M, ""), (D, ""), (S, ""), (Z, "")]),
        bind(Act::Confirm, &[Key::Enter], &[
            (P, "Pick up, put down or swap"), (F, "Skip to the result"), (M, "Confirm"),
            (D, "In a what-if, pick up or put down"),
            (S, "Pick up or put down; on an empty hex, copy the last unit"), (Z, "Pick up, put down or swap"),
        ]),
        bind(Act::GoTo, &[Char('g')], &[
            (P, "Go to a typed hex (c4) or bench place (3)"), (S, "Go to a typed hex (c4)"),
            (Z, "Go to a typed hex (c4)"),
        ]),
        bind(Act::Bench, &[Char('w')], &[(P, "From the bench to a sensible hex, and back")]),
        bind(Act::Sell, &[Char('e')], &[(P, "Sell"), (S, "Remove the unit")]),
        bind(Act::Undo, &[Char('z')], &[
            (P, "Undo the last sale, while its countdown runs"), (S, "Undo the last change"), (Z, "Take a move back"),
        ]),
        bind(Act::Upgrade, &[Char('u')], &[(P, "Upgrade, with a choice of what it uses up and a review")]),
        bind(Act::QuickUpgrade, &[Char('y')], &[(P, "Quick upgrade with spares from the bench: asks only for the new element")]),
        bind(Act::Arrange, &[Char('a')], &[
            (P, "Fill empty places from the bench, and stand the squad as a normal bot would, which is seldom the best way. It swaps nobody out, and once you have a squad it fields no avatar with a new element"), (D, "Stand your real squad as this one stands"),
        ]),
        bind(Act::SwapIn, &[Char('=')], &[(P, "Swap in the bench avatar that the message line suggests")]),
        bind(Act::Next, &[Key::Tab], &[
            (P, "Scout the next or previous player"), (M, "Next or previous page"),
            (D, "Select the next or previous unit"), (Z, "Go to the next or previous unit"),
        ]),
        bind(Act::Previous, &[Key::BackTab], &[(P, ""), (M, ""), (D, ""), (Z, "")]),
        bind(Act::Pause, &[Char('p')], &[(P, "Pause and settings"), (F, "Pause or play"), (D, "Pause or play")]),
        bind(Act::EventBack, &[Char(',')], &[(F, "One event back or on"), (D, "One event back or on")]),
        bind(Act::EventOn, &[Char('.')], &[(F, ""), (D, "")]),
        bind(Act::TickBack, &[Char('z'), Char('[')], &[(D, "One tick back or on")]),
        bind(Act::TickOn, &[Char('x'), Char(']')], &[(D, "")]),
        bind(Act::NextDeath, &[Char('d')], &[(D, "To the next death")]),
        bind(Act::NextCast, &[Char('c')], &[(D, "To the next cast")]),
        bind(Act::Filter, &[Char('f')], &[(D, "Only the selected unit's events")]),
        bind(Act::Explain, &[Char('e')], &[(D, "The selected unit's next attack, and why you lost")]),
        bind(Act::Code, &[Char('y')], &[
            (D, "Show the fight's code, and copy it"), (S, "Show the fight's code, and copy it"),
        ]),
        bind(Act::WhatIf, &[Char('w')], &[(D, "What if: move your avatars and see the odds")]),
        bind(Act::Search, &[Char('s')], &[(D, "Search for the best single move"), (S, "Make the best single move")]),
        bind(Act::Review, &[Char('r')], &[
            (P, "Review the last fight in the debugger"), (D, "Back to the real line-up"),
            (M, "At the end of a game, review your last fight"),
        ]),
        bind(Act::ShowMove, &[Char('/')], &[
            (P, "Show the move that would have helped most in a lost fight"), (D, "Make the move that the coach names"),
            (M, "At the end of a game, show that move for your last fight"),
        ]),
        bind(Act::GameReview, &[Char('g')], &[(M, "At the end of a game or in the history, review the whole game")]),
        bind(Act::AskMaster, &[Char('!')], &[(P, "Practice: what a master would do now, and why")]),
        bind(Act::TakeBack, &[Key::Backspace], &[
            (P, "Practice: take a round back"), (M, "At the end of a practice game, take the last round back"),
        ]),
        bind(Act::Sandbox, &[Char('n')], &[(F, "Open this fight in the sandbox"), (D, "Open this fight in the sandbox")]),
        bind(Act::Role, &[Char('r')], &[(S, "The unit's next role, and then each creature")]),
        bind(Act::SwitchSide, &[Char('w')], &[(S, "Give the unit to the other side")]),
        bind(Act::Clear, &[Char('c')], &[(S, "Remove the side whose half the cursor is in")]),
        bind(Act::Extras, &[Char('a')], &[(S, "Choose each side's augments, and the twist")]),
        bind(Act::EnterCode, &[Char('p')], &[(S, "Type or paste a fight code")]),
        bind(Act::Hint, &[Char('t')], &[(Z, "A hint, and then a plainer one")]),
        bind(Act::Original, &[Char('r')], &[(Z, "Watch a typical fight of the line-up as it was")]),
        bind(Act::NextPuzzle, &[Char('n')], &[(Z, "The next puzzle that you have not solved")]),
        bind(Act::Share, &[Char('y')], &[(M, "At the end of a game, copy its result and a challenge code")]),
        bind(Act::Slower, &[Char('-')], &[(F, "Slower or faster"), (D, "Slower or faster")]),
        bind(Act::Faster, &[Char('+'), Char('=')], &[(F, ""), (D, "")]),
        bind(Act::PageUp, &[Key::PageUp], &[
            (M, "Scroll by a page"), (D, "One second back or on; the mouse scrubs the timeline"),
        ]),
        bind(Act::PageDown, &[Key::PageDown], &[(M, ""), (D, "")]),
        bind(Act::Start, &[Key::Home], &[(M, "To the top or the bottom"), (D, "To the start or the end")]),
        bind(Act::End, &[Key::End], &[(M, ""), (D, "")]),
        bind(Act::Overlay, &[Char('v')], &[
            (P, "Overlay: range, threat, healing, targets"), (F, "Overlay"), (D, "Overlay"),
            (S, "Overlay"), (Z, "Overlay"),
        ]),
        bind(Act::Sheet, &[Char('i')], &[
            (P, "The unit's full sheet"), (F, "The unit's full sheet"), (D, "The unit's full sheet"),
            (S, "The unit's full sheet"), (Z, "The unit's full sheet"),
        ]),
        bind(Act::Codex, &[Char('t')], &[
            (P, "Codex: traits, counters, odds and pool"), (F, "Codex"), (D, "Codex"),
            (M, "At the end of a game, the codex"),
        ]),
        bind(Act::Log, &[Char('m')], &[(P, "Message log"), (F, "Message log"), (D, "Every event")]),
        bind(Act::Turn, &[Char('o')], &[
            (P, "Turn the board round"), (F, "Turn the board round"), (D, "Turn the board round"),
            (S, "Turn the board round"), (Z, "Turn the board round"),
        ]),
        bind(Act::BoardSize, &[Char('b')], &[
            (P, "Board size"), (F, "Board size"), (D, "Board size"), (S, "Board size"), (Z, "Board size"),
        ]),
        bind(Act::Offer, &[Char('c')], &[(P, "Augments: the cards on offer")]),
        bind(Act::Redraw, &[Char('d')], &[(M, "In an offer of augments, draw other cards")]),
        bind(Act::Overview, &[Char('s')], &[
            (P, "Augments: the twist, everybody's augments and the next boss"),
            (F, "Augments: the twist, everybody's augments and the next boss"),
        ]),
        bind(Act::Attune, &[Char('n')], &[(P, "Augments: attune an avatar to another of its elements")]),
        bind(Act::NewGame, &[Char('n')], &[(M, "At the end of a game, start another, or ask for a rematch")]),
        bind(Act::Spectate, &[Char('s')], &[(M, "Once you are out, watch the others")]),
        bind(Act::QuickPlay, &[Char('p')], &[(M, "On a server's title screen, join the next game")]),
        bind(Act::Chat, &[Char(';')], &[
            (P, "Shared games: chat"), (F, "Shared games: chat"), (M, "In a lobby or a shared game, chat"),
        ]),
        bind(Act::Phrase1, &[Key::Function(2)], &[
            (P, "Shared games: say a phrase"), (F, "Shared games: say a phrase"), (M, "Say a phrase there"),
        ]),
        bind(Act::Phrase2, &[Key::Function(3)], &[(P, ""), (F, ""), (M, "")]),
        bind(Act::Phrase3, &[Key::Function(4)], &[(P, ""), (F, ""), (M, "")]),
        bind(Act::Phrase4, &[Key::Function(5)], &[(P, ""), (F, ""), (M, "")]),
        bind(Act::Help, &[Char('?'), Key::Function(1)], &[
            (P, "Help"), (F, "Help"), (M, "Help"), (D, "Help"), (S, "Help"), (Z, "Help"),
        ]),
        bind(Act::Repaint, &[Key::Ctrl('l')], &[
            (P, "Repaint the screen"), (F, "Repaint the screen"), (M, "Repaint the screen"), (D, "Repaint the screen"),
            (S, "Repaint the screen"), (Z, "Repaint the screen"),
        ]),
        bind(Act::Back, &[Key::Esc], &[
            (P, "Deselect or close"), (F, "Deselect"), (M, "Go back"), (D, "Cancel, deselect or close"),
            (S, "Cancel or close"), (Z, "Cancel or close"),
        ]),
        bind(Act::Quit, &[Char('q')], &[
            (P, "Save and quit, as C-c always does"), (F, "Save and quit"), (M, "Save and quit"), (D, "Quit"),
            (S, "Quit"), (Z, "Quit"),
        ]),
    ]
};

/// These belong to the terminal's conventions, and cannot be bound.
pub const INTERRUPT: Key = Key::Ctrl('c');
pub const SUSPEND: Key = Key::Ctrl('z');

/// What stands for the key of an action that has none.
pub const NO_KEY: &str = "(no key)";

/// A line of the help: some actions, and what they do.
pub struct HelpLine {
    pub acts: Vec<Act>,
    pub text: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Keymap(EnumMap<Act, Vec<Key>>);

impl Default for Keymap {
    fn default() -> Self {
        let mut keys = EnumMap::<Act, Vec<Key>>::default();
        for binding in BINDINGS {
            keys[binding.act] = binding.keys.to_vec();
        }
        Self(keys)
    }
}

impl Keymap {
    /// If a key means two actions in a mode, it goes to the one that the first release had there, and else to the one
    /// that the player gave it to.
    pub fn act(&self, mode: Mode, key: Key) -> Option<Act> {
        let meanings = Act::ALL.iter().copied().filter(|&act| self.means(key, act) && works_in(act, mode));
        meanings.min_by_key(|&act| (!own_keys::first_worked_in(act, mode), is_default(key.folded(), act)))
    }

    /// Whether an action's first key does that action in a mode, and has not given way there.
    pub fn has_key_in(&self, mode: Mode, act: Act) -> bool {
        self.0[act].first().is_some_and(|&key| self.act(mode, key) == Some(act))
    }

    /// A key that means nothing in a mode counts as the key in its place on a US keyboard.
    pub fn in_us_layout_unless_bound(&self, mode: Mode, key: Key) -> Key {
        let is_bound = self.act(mode, key).is_some();
        layouts::in_us_layout(key).filter(|_| !is_bound).unwrap_or(key)
    }

    pub fn means(&self, key: Key, act: Act) -> bool {
        self.0[act].contains(&key.folded())
    }

    /// An action has no key if the player has given its default to another action.
    pub fn has_key(&self, act: Act) -> bool {
        !self.0[act].is_empty()
    }

    /// The name of an action's first key.
    pub fn label(&self, act: Act) -> String {
        self.0[act].first().map_or_else(|| NO_KEY.into(), Key::to_string)
    }

    /// The keys of several actions in few columns: `1-5`, `Arrows`, `, .`.
    pub fn labels(&self, acts: &[Act]) -> String {
        if let &[act] = acts {
            return self.label(act);
        }
        let labels: Vec<String> = acts.iter().map(|&act| self.label(act)).collect();
        match labels.join(" ").as_str() {
            "Left Down Up Right" => "Arrows".into(),
            digits if acts.len() > 2 && "1 2 3 4 5 6".starts_with(digits) => format!("1-{}", acts.len()),
            joined => joined.into(),
        }
    }

    /// Like [`Self::labels`], with the second keys too if every action has one.
    pub fn all_labels(&self, acts: &[Act]) -> String {
        let first_keys = self.labels(acts);
        let second_keys: Option<String> = acts.iter().map(|&act| self.0[act].get(1).map(Key::to_string)).collect();
        match second_keys {
            Some(second_keys) => format!("{first_keys}, {second_keys}"),
            None => first_keys,
        }
    }
}

fn is_default(key: Key, act: Act) -> bool {
    BINDINGS.iter().any(|binding| binding.act == act && binding.keys.contains(&key))
}

fn works_in(act: Act, mode: Mode) -> bool {
    BINDINGS.iter().any(|binding| binding.act == act && binding.help_in(mode).is_some())
}

pub fn help(mode: Mode) -> Vec<HelpLine> {
    let mut lines: Vec<HelpLine> = Vec::new();
    for binding in BINDINGS {
        match (binding.help_in(mode), lines.last_mut()) {
            (Some(""), Some(line)) => line.acts.push(binding.act),
            (Some(text), _) => lines.push(HelpLine { acts: vec![binding.act], text }),
            (None, _) => {}
        }
    }
    lines
}
