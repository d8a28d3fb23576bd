//! Seeded random input: it may do anything but panic, or leave the player with no way on.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use super::augments::stage;
use super::crowded::late_game;
use super::player::{PLAIN, Player, SMALL, dice, new_table, position};
use super::records::replay_of;
use crate::rules::{Dice, Named};
use crate::store::folder::Folder;
use crate::table::Table;
use crate::terminal::picture;
use crate::ui::settings::Colours;
use crate::ui::theme::Theme;
use crate::ui::{Input, Key, Mouse, ScreenToOpen};

const NAMED_KEYS: &str =
    "Enter Enter Enter Enter Esc Esc Space Tab S-Tab Up Down Down Left Right Backspace Home End PageUp PageDown F1 C-z";
const LETTERS: &str = "1122334567890=abcdefghijklmnoprstuuuvwwxyz,.-+?[]/!é字";

fn random_size(dice: &mut Dice) -> Size {
    let (width, height) = match dice.below(8) {
        0 => (dice.below(4), dice.below(4)),
        1 => (dice.below(90), dice.below(30)),
        2 | 3 => (80 + dice.below(130), 24 + dice.below(40)),
        4 => dice.pick(&[(80, 90), (300, 24), (100, 34), (144, 45), (170, 55)]).unwrap(),
        _ => (80 + dice.below(3), 23 + dice.below(3)),
    };
    Size::new(width as u16, height as u16)
}

pub fn random_input(dice: &mut Dice, size: Size) -> Input {
    use Mouse::{Drag, Hover, Press, Release, RightPress, WheelDown, WheelUp};
    match dice.below(40) {
        0 => Input::Resize(random_size(dice)),
        1 if size.width < SMALL.width || size.height < SMALL.height => Input::Resize(SMALL),
        1 => Input::Paste("a long 名前\u{301}\x1b[2J that is pasted".into()),
        2..6 => Input::Elapsed(dice.pick(&[1, 80, 700, 2500, 31_000]).unwrap()),
        6..16 => {
            let [x, y] = [size.width, size.height].map(|length| dice.below(usize::from(length) + 2) as u16);
            let mouse = dice.pick(&[Press, Press, Drag, Drag, Release, RightPress, Hover, WheelUp, WheelDown]);
            Input::Mouse(mouse.unwrap(), Position::new(x, y))
        }
        16..26 => Input::Key(dice.pick(&NAMED_KEYS.split(' ').collect::<Vec<_>>()).unwrap().parse().unwrap()),
        _ => Input::Key(Key::Char(dice.pick(&LETTERS.chars().collect::<Vec<_>>()).unwrap())),
    }
}

/// Esc must lead to a screen from which the game goes on: the title, planning, a fight or spectating.
fn assert_free(player: &mut Player, seed: u64) {
    let is_free = |player: &Player| player.screen().lines().last().unwrap().contains("? help");
    player.keys("<size 80x24>");
    let freed = is_free(player) || (0..6).any(|_| is_free(player.keys("<Esc>")));
    assert!(freed, "seed {seed} is trapped in\n{}", player.screen());
}

#[test]
fn random_keys_clicks_waits_and_resizes_never_panic_or_trap_the_player() {
    let starts = [position("bench1 tank fire, bench2 healer fire, bench3 archer fire, d2 archer fire"), late_game()];
    for seed in 0..24 {
        let opening = if seed % 6 == 0 { "<Space><Enter>".repeat(40) } else { String::new() };
        monkey(&starts[seed as usize % 2], &opening, seed);
    }
}

#[test]
fn random_input_reaches_the_screens_of_augments_and_is_never_trapped_there() {
    let starts = [
        (stage::offered(&["vanguard", "purse", "beacon"]), "<wait 600>"),
        (stage::boss_round(), "gd4 n"),
        (stage::shipped_game(), ""),
    ];
    let runs = (100..106).zip(starts.iter().cycle());
    let seen: String = runs.map(|(seed, (start, opening))| monkey(start, opening, seed)).collect();
    for text in ["Choose an augment", "This game's twist", "[This game]", "Attune the", "vs The Ogre"] {
        assert!(seen.contains(text), "{text:?} was never reached");
    }
}

#[test]
fn random_input_reaches_the_coach_and_the_sandbox_and_is_never_trapped_there() {
    let practice = super::practice::table();
    let lost = "<Space><Enter>".repeat(40);
    let openings = ["!", "<Backspace>", "<Space> n", "<Space> n a", "<Space> n p", &format!("{lost} g")];
    let seen: String = (200..).zip(openings).map(|(seed, opening)| monkey(&practice, opening, seed)).collect();
    for text in ["What a master", "Go back?", "Sandbox", "Augments and twist", "Type or paste", "Game review"] {
        assert!(seen.contains(text), "{text:?} was never reached");
    }
}

#[test]
fn random_input_reaches_puzzles_ranks_and_challenges_and_is_never_trapped_there() {
    let title = "p kk <Enter>";
    let openings = ["kkkk <Enter>", "kkkk <Enter> <Enter>", "kkkkk <Enter>", "kkk <Enter> k <Enter>"]
        .map(|keys| format!("{title} {keys}"));
    let sharing = format!("{} y", "<Space><Enter>".repeat(40));
    let seen: String =
        (300..).zip(openings.iter().chain([&sharing])).map(|(seed, keys)| monkey(&position(""), keys, seed)).collect();
    for text in ["[Course]", "YOUR MOVES", "Ranked tables", "challenge code", "Your result"] {
        assert!(seen.contains(text), "{text:?} was never reached");
    }
}

#[test]
fn random_input_reaches_the_history_and_is_never_trapped_there() {
    let open_history = |player: &mut Player, keys: &str| {
        player.keys(&"<Space><Enter>".repeat(40)).keys("n").restart();
        let history = Folder::at(player.home().into()).history().unwrap();
        player.session.show(ScreenToOpen::History(history));
        player.keys(keys);
    };
    let run = |(seed, keys): (u64, &str)| monkey_after(&position(""), |player| open_history(player, keys), seed);
    let seen: String = (400..).zip(["<Tab>", "<Tab> <Tab>", "<Enter>"]).map(run).collect();
    for text in ["[Games]", "[Rating]", "[Won with]"] {
        assert!(seen.contains(text), "{text:?} was never reached");
    }
}

#[test]
fn random_input_is_never_trapped_in_a_replay() {
    let replay = ScreenToOpen::Replay(Box::new(replay_of(new_table("You"))));
    let open_replay = |player: &mut Player| {
        player.session.show(replay);
        player.keys("").shows("Replay");
    };
    monkey_after(&position(""), open_replay, 500);
}

/// Returns the text of every frame.
fn monkey(start: &Table, opening: &str, seed: u64) -> String {
    monkey_after(start, |player| _ = player.keys(opening), seed)
}

fn monkey_after(start: &Table, prepare: impl FnOnce(&mut Player), seed: u64) -> String {
    let mut dice = dice(seed);
    let mut size = SMALL;
    let mut frame = Buffer::default();
    let colours = dice.pick(&Colours::ALL[1..]).unwrap();
    let theme = Theme { colours, ascii: dice.chance(25), ..PLAIN };
    let mut player = Player::at(start, theme);
    prepare(&mut player);
    let mut seen = player.screen();
    for step in 1..=600 {
        let input = random_input(&mut dice, size);
        if let Input::Resize(new) = input {
            size = new;
        }
        player.session.handle(input);
        let checks_freedom = step % 60 == 0;
        if checks_freedom {
            // The inputs that were held back while the bots planned may quit the game.
            player.session.wait_for_bots();
        }
        if player.session.is_over() {
            break;
        }
        player.session.draw(&mut frame);
        seen += &picture::text(&frame);
        assert_eq!(frame.area.as_size(), size, "seed {seed}, step {step}");
        if checks_freedom {
            assert_free(&mut player, seed);
            size = SMALL;
        }
    }
    assert_eq!(player.session.close(), None, "seed {seed}");
    let found = Folder::at(player.home().into()).find_save();
    assert_eq!(found.notice, None, "seed {seed}");
    seen
}

#[test]
fn every_screen_fills_any_size_from_nothing_upward() {
    let sizes = [0, 1, 2, 7, 79, 80, 99, 100, 114, 144, 170]
        .map(|width| [0, 1, 3, 22, 23, 24, 30, 34, 45, 55].map(|height| (width, height)));
    let classic = late_game();
    let augments = stage::offered(&["vanguard", "purse", "beacon"]);
    let classic_keys =
        ["", "gd4 i", "t", "p", "?", "<Space> <wait 3000> k", "<Space> <Enter>", "p kk <Enter>", "<Space> n a"];
    let augments_keys = ["l", "s", "<Esc>", "<Esc> gd4 n", "<Esc> <Space> <wait 700>"];
    let scenes =
        classic_keys.map(|keys| (&classic, keys)).into_iter().chain(augments_keys.map(|keys| (&augments, keys)));
    for (table, keys) in scenes {
        let mut player = Player::at(table, PLAIN);
        player.keys(keys);
        for (width, height) in sizes.into_iter().flatten().chain([(500, 200)]) {
            let screen = player.keys(&format!("<size {width}x{height}>")).screen();
            assert_eq!(screen.lines().count(), height, "{keys} at {width}x{height}");
        }
    }
}
