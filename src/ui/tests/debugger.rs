//! The debugger: travelling in time, inspecting units, overlays and the code.

use std::sync::Arc;

use insta::assert_snapshot;
use ratatui::layout::Position;

use super::player::{PLAIN, Player, SMALL, launch, me, position};
use crate::combat::{Event, Fight, Setup, TimedEvent};
use crate::rules::{Rules, Tick};
use crate::session::Output;
use crate::session::{Session, Start};
use crate::ui::ScreenToOpen;

/// Group a is outnumbered so heavily that it loses under any sensible rules.
pub const LOST: &str = "seed: 7; a: d4 tank fire, b2 archer water, d2 healer wind; \
    b: d5 tank earth+ice, e5 tank water+fire, f8 archer ice+wind, e7 healer ice+earth, c6 wolf";

/// A screen by itself, in a session that does its jobs on the spot.
pub fn looking_at(opening: ScreenToOpen) -> Player {
    let mut player = Player::with("");
    player.session = Session::new(launch(PLAIN), SMALL);
    player.session.start(Start::Show(Box::new(opening))).unwrap();
    player.keys("");
    player
}

pub fn debugging(code: &str) -> Player {
    looking_at(ScreenToOpen::Fight { rules: Rules::shipped(), setup: code.parse().unwrap() })
}

/// The code that Y copies.
pub fn copied(player: &mut Player) -> Setup {
    let outputs = player.keys("y <Esc>").session.take_outputs();
    let [Output::Copy(code)] = &outputs[..] else { panic!("{outputs:?}") };
    code.parse().unwrap()
}

fn events() -> Vec<TimedEvent> {
    Fight::record(&Rules::shipped(), &LOST.parse().unwrap()).1
}

fn last_tick() -> Tick {
    events().last().unwrap().tick
}

/// From the top bar, which writes "tick 19" or "t19".
#[track_caller]
fn tick(player: &Player) -> Tick {
    let top = player.screen().lines().next().unwrap().replace("tick ", "t");
    top.split_whitespace().find_map(|word| word.strip_prefix('t')?.parse().ok()).unwrap()
}

#[test]
fn it_opens_paused_plays_to_the_end_and_starts_again() {
    let mut player = debugging(LOST);
    assert_eq!(tick(player.keys("<wait 5000>").shows("Paused")), 0);
    let paused_at = tick(player.keys("<Space> <wait 2000> <Space>"));
    assert!(paused_at > 0 && tick(player.keys("<wait 2000>")) == paused_at);
    assert_eq!(tick(player.keys("p <wait 400000>")), last_tick());
    assert_eq!(tick(player.keys("<Space>").lacks("Paused")), 0);
}

#[test]
fn keys_move_by_a_tick_a_second_and_to_either_end() {
    let mut player = debugging(LOST);
    let steps =
        [("z", 0), ("xx]", 3), ("[", 2), ("<PageDown>", 22), ("<PageUp>", 2), ("<End> x", last_tick()), ("<Home>", 0)];
    for (keys, expected) in steps {
        assert_eq!(tick(player.keys(keys)), expected, "{keys}");
    }
}

#[test]
fn stepping_by_event_visits_every_event_and_a_step_back_gives_the_same_frame() {
    let mut player = debugging(LOST);
    let mut frames = vec![player.keys("<Tab>").frame.clone()];
    for event in events() {
        assert_eq!(tick(player.keys(".")), event.tick);
        frames.push(player.frame.clone());
    }
    assert_eq!(player.keys(".").frame, frames.pop().unwrap());
    frames.iter().rev().for_each(|frame| assert_eq!(&player.keys(",").frame, frame));
}

#[test]
fn a_tick_has_the_same_frame_from_either_direction() {
    let mut player = debugging(LOST);
    let frames: Vec<_> = (0..last_tick()).map(|_| player.keys("x").frame.clone()).collect();
    frames.iter().rev().skip(1).for_each(|frame| assert_eq!(&player.keys("z").frame, frame));
    assert_ne!(frames[0], frames[1]);
}

#[test]
fn d_and_c_visit_each_death_and_cast_and_then_say_that_there_are_no_more() {
    for (key, refusal) in [("d", "no later death"), ("c", "no later cast")] {
        let is_wanted = |event: &Event| matches!((key, event), ("d", Event::Death { .. }) | ("c", Event::Cast { .. }));
        let mut player = debugging(LOST);
        let ticks: Vec<Tick> = events().iter().filter(|it| is_wanted(&it.event)).map(|it| it.tick).collect();
        assert!(!ticks.is_empty());
        ticks
            .iter()
            .for_each(|&expected| assert_eq!(tick(player.keys(key).shows("LAST ATTACK").lacks(refusal)), expected));
        player.keys(key).shows(refusal);
    }
}

#[test]
fn the_timeline_is_scrubbed_by_clicking_and_dragging() {
    let mut player = debugging(LOST);
    let Position { x: start, y } = player.find("█");
    let middle = tick(player.click(Position::new(36, y)));
    assert!((last_tick() * 2 / 5..last_tick() * 3 / 5).contains(&middle), "{middle}");
    assert_eq!(player.find("█"), Position::new(36, y));
    assert!(tick(player.keys(&format!("<drag 36,{y} 60,{y}>"))) > middle);
    assert_eq!(tick(player.keys(&format!("<Space> <drag 60,{y} {start},{y}>")).shows("Paused")), 0);
}

#[test]
fn a_selected_unit_shows_its_target_why_its_path_and_its_passives() {
    let mut player = debugging("a: d1 tank fire, c1 tank ice; b: d8 tank ice");
    player.keys("<Tab>").shows("c1 Tank").shows("Target d8").shows("shortest walk").shows("Path ").shows("Shield Wall");
    player.keys("<Tab>").shows("d1 Tank").keys("<S-Tab> <S-Tab>").shows("d8 Tank").lacks("Shield Wall");
    player.keys("<Esc>").lacks("LAST ATTACK");
    assert!(!player.session.is_over() && player.keys("<Esc>").session.is_over());
}

#[test]
fn the_last_attack_shows_the_die_and_the_damage_that_were_rolled() {
    let rules = Rules::shipped();
    let code = "a: d4 tank fire+ice; b: d5 tank ice+earth";
    let setup = code.parse().unwrap();
    let mut player = debugging(code);
    let fight = Fight::new(&rules, &setup);
    let mut hits = 0;
    player.keys("<Tab>").shows("none yet");
    for timed in Fight::record(&rules, &setup).1 {
        let screen = player.keys(".").screen();
        let Event::Attack { unit, terms, roll, .. } = timed.event else { continue };
        let shown = |name: &str| screen.split_once(name)?.1.split_whitespace().next()?.parse::<i32>().ok();
        if fight[unit].start.to_string() == "d4" {
            let damage = terms.hits(roll.face).then(|| terms.damage(roll.dice, terms.crits(roll.face)));
            assert_eq!((shown(" d20 "), shown(" Damage ")), (Some(roll.face.into()), damage), "{screen}");
            hits += usize::from(damage.is_some());
        }
    }
    assert!(hits > 0);
}

#[test]
fn the_filter_keeps_steps_and_the_log_to_the_selected_unit() {
    let mut player = debugging(LOST);
    let fight = LOST.parse().unwrap();
    player.keys("f").shows("Select a unit first").keys("<Tab> f").shows("b2 Archer").shows("Only the events of");
    let rules = Rules::shipped();
    let archer = Fight::new(&rules, &fight).unit_at("b2".parse().unwrap()).unwrap();
    let concerns = |timed: &TimedEvent| timed.event.parties().0 == archer || timed.event.parties().1 == Some(archer);
    events().into_iter().filter(concerns).for_each(|event| assert_eq!(tick(player.keys(".")), event.tick));
    let filtered = player.keys("m").shows("[Events]").screen();
    assert_ne!(player.keys("<Esc> f").lacks("Only the events of").keys("m").screen(), filtered);
}

#[test]
fn y_shows_the_code_and_copies_one_that_gives_the_same_fight() {
    let mut player = debugging(LOST);
    assert_eq!(copied(&mut player), LOST.parse().unwrap());
    player.keys("y").shows("seed: 7").shows("b2 archer water").shows("clipboard");
    let rules = Arc::new(Rules::edited(|set| set.game.starting_life += 1));
    let fingerprint = rules.fingerprint().to_string();
    looking_at(ScreenToOpen::Fight { rules, setup: LOST.parse().unwrap() }).keys("y").shows(&fingerprint);
}

#[test]
fn r_opens_the_fight_that_was_just_played_and_the_recap_says_why_it_was_lost() {
    let mut table = position("");
    table.play_round(Fight::resolve);
    let mut player = Player::with("");
    player.session.do_jobs_on_the_spot();
    player.keys("<Space> <Enter>").shows("Outmatched").keys("r").shows("Debugger").shows("WHY YOU LOST");
    player.session.take_outputs();
    assert_eq!(copied(&mut player), table.rounds()[0].fight_of(me()).unwrap().0.code);
}

#[test]
fn overlays_in_planning_follow_an_avatar_as_it_moves() {
    let mut player = Player::with("b2 archer water");
    player.keys("gb2 v").shows("Range of b2").keys("<Enter> gc3 <Enter>").shows("Range of c3");
    player.keys("v").shows("Threat to c3").keys("v").shows("Healing for c3").keys("v").shows("Targets");
    player.keys("v").lacks("Targets");
}

#[test]
fn each_overlay_reads_without_colour() {
    let mut player = debugging(LOST);
    player.keys("<Tab>");
    for name in ["range", "threat", "healing", "targets"] {
        assert_snapshot!(format!("overlay_{name}"), player.keys("v").screen());
    }
}

#[test]
fn the_debugger_and_its_pages_look_as_they_did() {
    let mut player = debugging(LOST);
    assert_snapshot!("start", player.screen());
    assert_snapshot!("selected", player.keys("<PageDown> <PageDown> <Tab>").screen());
    assert_snapshot!("attack", player.keys("e").screen());
    assert_snapshot!("why_you_lost", player.keys("<Tab>").screen());
}

#[test]
fn a_won_fight_has_a_page_with_its_dice_and_the_way_to_its_odds() {
    let mut player = debugging("a: d4 tank fire+wind+ice; b: d5 wolf");
    player.keys("e <Tab>").shows("Your win").lacks("Why you lost").shows("how often you win").shows("THE DICE");
}

#[test]
fn the_log_says_what_set_off_magnet_storm() {
    let squad = "d4 tank earth+lightning, a1 healer earth+lightning, b1 healer earth+lightning";
    let mut player = debugging(&format!("a: {squad}; b: d5 tank ice+wind+fire, e5 tank ice+wind+fire"));
    player.keys("<size 120x60> m").shows("loses its shield and sets off Magnet Storm");
}
