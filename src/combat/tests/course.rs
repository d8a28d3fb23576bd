//! How a fight ends: overtime, the time limit, alliances and the result.

use super::stage::{Stage, plain, setup};
use crate::combat::{Fight, Group, Totals};
use crate::rules::Rules;

fn short_of_time() -> Rules {
    plain(|set| {
        let combat = &mut set.combat;
        combat.overtime_ms = 2000;
        combat.overtime_percent_per_second = 10;
        combat.overtime_healing_share = 50;
    })
}

#[test]
fn overtime_raises_damage_each_second() {
    let rules = short_of_time();
    let mut stage = Stage::new(&rules, "a: d4 archer water; b: d5 wolf", &["d4"]);
    let shots = [1, 21, 41, 61].map(|tick| stage.charge("d4").play(tick).remove(1));
    assert_eq!(shots, [150, 150, 165, 180].map(|amount| format!("d4 deals d5 {amount} by ability")));
    stage.play(81);
    let (terms, roll) = stage.attacks()[0];
    assert_eq!(terms.damage(roll.dice, false), 130);
}

#[test]
fn overtime_cuts_healing() {
    let rules = short_of_time();
    let mut stage = Stage::new(&rules, "a: d4 healer water; b: d5 wolf", &["d4"]);
    stage.hurt("d4", 900);
    let heals = [1, 21, 41].map(|tick| stage.charge("d4").play(tick).remove(1));
    assert_eq!(heals, ["d4 heals d4 200", "d4 heals d4 200", "d4 heals d4 100"]);
}

#[test]
fn at_45_seconds_the_side_with_more_life_wins_and_equal_is_a_draw() {
    let rules = plain(|set| {
        set.combat.overtime_ms = 1000;
        set.combat.limit_ms = Rules::shipped().combat.limit_ms;
    });
    for (wounds, winner) in [(999, Some(Group::B)), (1000, None), (1001, Some(Group::A))] {
        let mut stage = Stage::new(&rules, "a: a1 wolf; b: f8 wolf, g8 wolf", &[]);
        stage.hurt("f8", 500).hurt("g8", wounds - 500).play(u32::MAX);
        let outcome = stage.fight.outcome();
        assert_eq!((outcome.winner, outcome.ticks), (winner, 45 * 20));
    }
}

#[test]
fn the_result_has_the_winner_the_ticks_the_survivors_and_totals() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: d4 archer water+ice, a1 wolf; b: d5 wolf", &["d4"]);
    assert_eq!(stage.charge("d4").hurt("d5", 990).play(100).last().unwrap(), "d5 dies");
    let outcome = stage.fight.outcome();
    assert_eq!((outcome.winner, outcome.ticks), (Some(Group::A), 1));
    assert_eq!([Group::A, Group::B].map(|group| outcome.survivors(group).count()), [2, 0]);
    assert_eq!(outcome.stars_left(Group::A), 3);
    assert_eq!(outcome.strongest(Group::A).unwrap().totals, Totals { dealt: 10, taken: 0, healed: 0 });
}

#[test]
fn the_dead_of_one_tick_leave_together() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: d4 archer water; b: d5 archer water", &["d4", "d5"]);
    stage.charge("d4").charge("d5").hurt("d4", 999).hurt("d5", 999).play(100);
    assert_eq!((stage.ticks_of("d4 dies"), stage.ticks_of("d5 dies")), (vec![1], vec![1]));
    assert_eq!(stage.fight.outcome().winner, None);
}

#[test]
fn an_empty_side_loses_at_once_and_two_draw() {
    let rules = Rules::shipped();
    for (code, winner) in [("a: nobody; b: d5 wolf", Some(Group::B)), ("a: nobody; b: nobody", None)] {
        let outcome = Fight::resolve(&rules, &setup(code));
        assert_eq!((outcome.winner, outcome.ticks), (winner, 0));
    }
}

#[test]
fn allies_heal_each_other_spare_each_other_and_win_together() {
    let rules = plain(|_| {});
    let code = "b: d4 healer water; d: d5 wolf; c: d6 wolf; allies: d+b";
    let mut stage = Stage::new(&rules, code, &["d4", "d5"]);
    assert!(stage.charge("d4").hurt("d5", 50).play(1).contains(&"d4 heals d5 50".into()));
    stage.play(u32::MAX);
    assert_eq!((stage.unit("d4").life, stage.unit("d5").life, stage.unit("d6").life), (1000, 1000, 0));
    assert_eq!(stage.fight.outcome().winner, Some(Group::B));
}

#[test]
fn an_alliance_is_symmetric_and_an_allys_ally_is_an_enemy() {
    let alliances = setup("a: a1 wolf; b: b1 wolf; c: c1 wolf; d: d1 wolf; allies: a+b, b+c").alliances;
    let enemies = |group: Group| Group::all().filter(|&other| alliances.are_enemies(group, other)).collect::<Vec<_>>();
    assert_eq!(enemies(Group::A), [Group::C, Group::D]);
    assert_eq!(enemies(Group::B), [Group::D]);
    assert_eq!(enemies(Group::C), [Group::A, Group::D]);
}

#[test]
fn three_groups_fight_on_until_one_is_left() {
    let outcome = Fight::resolve(&plain(|_| {}), &setup("a: d4 wolf; b: d5 wolf; c: g8 tank ice+fire+wind"));
    assert_eq!(outcome.winner, Some(Group::C));
    assert_eq!([Group::A, Group::B, Group::C].map(|group| outcome.survivors(group).count()), [0, 0, 1]);
}
