//! When a base resolution is shared, kept and dropped.

use std::rc::Rc;

use super::stage::{Stage, hex, plain, restore_passives};
use crate::combat::Resolutions;
use crate::combat::resolution::BaseResolution;
use crate::rules::{Role, Rules};

const CODE: &str = "a: d4 archer fire; b: a6 tank ice, c6 tank ice, e6 tank ice, g6 tank ice, a8 tank fire, c8 wolf";

fn armoured() -> Rules {
    plain(|set| {
        restore_passives(set);
        set.roles[Role::Tank].body.armour_class = 12;
    })
}

fn base(resolutions: &mut Resolutions, stage: &Stage<'_>, target: &str) -> Rc<BaseResolution> {
    resolutions.resolve(&stage.fight, stage.id("d4"), stage.id(target)).base
}

fn melt(stage: &mut Stage<'_>, target: &str, armour: i32) {
    let unit = stage.unit(target);
    unit.burning_until = 100;
    unit.burn.armour_loss = armour;
}

#[test]
fn four_identical_targets_share_one_and_other_kinds_have_their_own() {
    let rules = armoured();
    let mut resolutions = Resolutions::default();
    let stage = Stage::new(&rules, CODE, &[]);
    let first = base(&mut resolutions, &stage, "a6");
    let shares = ["c6", "e6", "g6", "a8", "c8"].map(|other| Rc::ptr_eq(&first, &base(&mut resolutions, &stage, other)));
    assert_eq!(shares, [true, true, true, false, false]);
}

#[test]
fn a_changed_ac_gets_its_own_which_is_dropped_when_it_changes_again() {
    let rules = armoured();
    let mut resolutions = Resolutions::default();
    let mut stage = Stage::new(&rules, CODE, &[]);
    let shared = base(&mut resolutions, &stage, "c6");
    melt(&mut stage, "c6", 3);
    let own = base(&mut resolutions, &stage, "c6");
    assert_eq!([shared.odds.hit_chance, own.odds.hit_chance], [0.45, 0.6]);
    assert!(Rc::ptr_eq(&own, &base(&mut resolutions, &stage, "c6")));
    assert!(Rc::ptr_eq(&shared, &base(&mut resolutions, &stage, "e6")));

    melt(&mut stage, "c6", 5);
    let second = base(&mut resolutions, &stage, "c6");
    assert_eq!((second.odds.hit_chance, Rc::strong_count(&own)), (0.7, 1));
    stage.unit("c6").burning_until = 0;
    assert!(Rc::ptr_eq(&shared, &base(&mut resolutions, &stage, "c6")));
    assert_eq!(Rc::strong_count(&second), 1);
}

#[test]
fn movement_keeps_it_while_the_effects_on_top_change() {
    let rules = armoured();
    let mut resolutions = Resolutions::default();
    let mut stage = Stage::new(&rules, CODE, &[]);
    melt(&mut stage, "e6", 3);
    for (target, to) in [("c6", "g8"), ("e6", "f8")] {
        let attacker = stage.id("d4");
        let id = stage.id(target);
        let before = resolutions.resolve(&stage.fight, attacker, id);
        stage.fight.take_off_board(id);
        stage.fight.put_on_board(id, hex(to));
        let after = resolutions.resolve(&stage.fight, attacker, id);
        assert!(Rc::ptr_eq(&before.base, &after.base));
        assert!(after.odds.hit_chance < before.odds.hit_chance);
    }
}
