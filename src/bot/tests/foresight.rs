//! Looking ahead: at the opponent's habits, at formations, at elements and at ways to spend.

use serde_json::json;

use super::stage::{Stage, lineup, me, plan, rival};
use crate::bot::forecast::forecast;
use crate::bot::sparring::{FULL_MARGIN, Sparring};
use crate::bot::{Footing, facing};
use crate::combat::{Engine, Fight, Group, PreparedSquad, Setup};
use crate::game::{Card, Command, Lineup, Opponent, RoundResult, SeatId, Verdict};
use crate::lab::odds::Tally;
use crate::rules::plan::Plan;
use crate::rules::{Element, Role, Rules};

const LEFT: &str = "a1 archer fire, b1 archer fire, a4 tank earth";
const MIDDLE: &str = "d1 archer fire, d2 archer fire, d4 tank earth";
const RIGHT: &str = "f1 archer fire, g1 archer fire, g4 tank earth";

fn sorted(mut board: Lineup) -> Lineup {
    board.sort();
    board
}

/// How many of a forecast's eight guesses are each of these boards.
fn guesses<const BOARDS: usize>(stage: &Stage, boards: [Lineup; BOARDS]) -> [usize; BOARDS] {
    let guesses: Vec<Lineup> = forecast(&stage.view(), 8).into_iter().map(sorted).collect();
    boards.map(sorted).map(|board| guesses.iter().filter(|&guess| *guess == board).count())
}

#[test]
fn it_learns_whether_an_opponent_stays_alternates_or_goes_round() {
    let expects = |past: &[&str]| guesses(&Stage::new(1, 0).against(past), [LEFT, MIDDLE, RIGHT].map(lineup));
    assert_eq!(expects(&[LEFT; 6]), [8, 0, 0]);
    let [left, _, right] = expects(&[RIGHT, LEFT, RIGHT, LEFT, RIGHT, LEFT, RIGHT, LEFT]);
    assert!(right >= 5 && left <= 3, "{left} and {right}");
    let [left, middle, right] = expects(&[RIGHT, LEFT, MIDDLE, RIGHT, LEFT, MIDDLE, RIGHT, LEFT]);
    assert!(middle > left && middle > right, "{left}, {middle} and {right}");
}

#[test]
fn it_expects_an_answer_from_an_opponent_who_answered_the_last_one() {
    let rules = Rules::shipped();
    let other = SeatId::wrapping(2);
    let mut stage = Stage::new(1, 0).against(&[MIDDLE]);
    stage.game.edit(me(), |seat, _| seat.last_board = lineup(RIGHT));
    stage.game.edit(other, |seat, _| seat.last_board = lineup(LEFT));
    let answer = facing(&Footing::new(&rules, &[]), &lineup(MIDDLE), &lineup(RIGHT));
    assert!(guesses(&stage, [answer.clone()])[0] <= 2);

    stage.game.edit(rival(), |seat, _| {
        seat.last_board = facing(&Footing::new(&rules, &[]), &lineup(MIDDLE), &lineup(LEFT));
        let opponent = Opponent::Player(other);
        seat.last_result = Some(RoundResult {
            round: 1,
            opponent,
            verdict: Verdict::Win,
            damage_taken: 0,
            enemy_stars_left: 0,
            income: 0,
        });
    });
    assert_eq!(guesses(&stage, [answer]), [8]);
}

#[test]
fn sparring_finds_the_strong_board_unless_the_first_has_a_head_start() {
    let rules = Rules::shipped();
    let boards = ["d4 tank fire", "d4 tank wind", "d4 tank water+ice", "d4 tank ice", "d4 healer ice"].map(lineup);
    let rivals = [PreparedSquad::new(&rules, Group::B, &lineup("d4 tank fire"), &[])];
    let best = |head_start: i64| {
        Sparring { rivals: &rivals, augments: &[], fights: 8, head_start, seed: 1 }.best(&rules, &boards)
    };
    assert_eq!((best(0), best(2 * FULL_MARGIN)), (2, 0));
}

#[test]
fn rehearsing_wins_more_than_facing_on_dice_that_it_has_not_seen() {
    const SQUAD: &str =
        "c4 tank earth+fire, d4 tank earth+fire, c2 archer fire+earth, d2 archer fire+earth, e2 archer fire";
    let mean_chance = |formation_fights: u32| {
        let chance = |seed: u64| {
            let mut stage = Stage::new(seed, 0).with_board(SQUAD).against(&[SQUAD]);
            stage.follow(&plan(json!({ "look_ahead": { "formation_fights": formation_fights } })));
            let setup = Setup::duel(1000 * seed, stage.me().lineup(), lineup(SQUAD));
            Tally::of(stage.game.rules(), &setup, Engine::Full, 100).chance(Group::A)
        };
        (0..6).map(chance).sum::<f64>() / 6.0
    };
    let (facing, rehearsed) = (mean_chance(0), mean_chance(480));
    assert!(rehearsed > facing + 0.2, "{rehearsed} against {facing}");
}

/// A plan that leans to Earth tanks and Fire archers, and knows of Wind and Lightning archers too.
fn adaptable(purchase_fights: u32) -> Plan {
    let build = |tank: &str, archer: &str| json!({ "elements": [tank, archer, "ice"], "mains": { "tank": [tank], "archer": [archer] } });
    let builds = [build("earth", "fire"), build("water", "wind"), build("water", "lightning")];
    plan(
        json!({ "squad": { "builds": builds, "core": 2, "healer_share": 0 }, "look_ahead": { "purchase_fights": purchase_fights } }),
    )
}

#[test]
fn in_round_1_it_commits_to_one_element_and_then_takes_back_what_the_fight_fielded() {
    let neutral = |role: Role| Some(Card::new(role, None));
    let shop = [Role::Tank, Role::Archer, Role::Archer, Role::Archer, Role::Archer].map(neutral);
    let mut stage = Stage::new(4, 5);
    stage.game.edit(me(), |seat, _| seat.shop = shop);
    stage.follow(&adaptable(40));
    assert_eq!((stage.me().pieces.len(), stage.me().gold), (5, 0));
    let first = stage.me().pieces[0].avatar.main();
    assert!(stage.me().pieces.iter().all(|piece| piece.avatar.main() == first));

    stage.game.fight(Fight::resolve);
    stage.game.settle();
    stage.game.edit(me(), |seat, _| seat.shop = shop);
    let fielded = stage.me().auto_fielded.clone();
    assert!(fielded.iter().any(|unit| unit.1.avatar().unwrap().role == Role::Archer), "{fielded:?}");
    stage.follow(&adaptable(40));
    let archers = stage.me().board().iter().filter(|piece| piece.avatar.role == Role::Archer);
    assert!(archers.clone().count() > 0 && archers.clone().all(|piece| piece.avatar.main() != first));
}

#[test]
fn it_gives_its_archers_the_element_that_beats_its_rivals_tanks() {
    let archers_against = |tanks: &str, purchase_fights: u32| {
        let rival = format!("c4 tank {tanks}, d4 tank {tanks}");
        let mut stage = Stage::new(1, 1).with_board("c4 tank earth, d4 tank earth").against(&[&rival]);
        stage.game.edit(me(), |seat, _| seat.shop[0] = Some(Card::new(Role::Archer, None)));
        stage.follow(&adaptable(purchase_fights));
        stage.me().board().iter().find(|piece| piece.avatar.role == Role::Archer).unwrap().avatar.main()
    };
    assert_eq!(archers_against("water", 0), Element::Fire);
    assert_eq!(archers_against("water", 40), Element::Lightning);
    assert_eq!(archers_against("earth", 40), Element::Wind);
}

#[test]
fn a_saver_breaks_into_its_savings_only_for_a_fight_that_they_would_turn() {
    let spends = |enemy: &str, spending_fights: u32| {
        let mut stage = Stage::new(1, 30).with_board("c4 tank earth, d4 tank earth, d2 archer fire").against(&[enemy]);
        stage.game.edit(me(), |seat, _| seat.life = 12);
        let saving = json!({ "savings": 30, "danger_life": 0, "buys_bargains": false });
        let commands =
            stage.follow(&plan(json!({ "spending": saving, "look_ahead": { "spending_fights": spending_fights } })));
        commands.iter().any(|command| matches!(command, Command::Buy { .. }))
    };
    let (stronger, weaker) = ("c4 tank ice+water, d4 tank ice+water, d2 archer fire+ice", "d4 healer ice");
    assert_eq!([spends(stronger, 18), spends(weaker, 18), spends(stronger, 0)], [true, false, false]);
}
