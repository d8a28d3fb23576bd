//! The scenarios of the augments.

use super::{ALL, Case, TRIO, Text, assert_cases, assert_one_scenario_each, listed, on_each};
use crate::combat::tests::readings::Given::*;
use crate::combat::tests::readings::Reading::*;
use crate::combat::tests::readings::{Position, Reading, measurable};
use crate::combat::{Hex, HexSet};
use crate::game::tests::readings::SeatReading::*;
use crate::game::tests::readings::{SeatReading, SeatReadings, UNLIMITED_INTEREST, seat_readings, with_round_numbers};
use crate::rules::tests::slug;
use crate::rules::{Element, GameMode, Named, Role};

/// Those of [`TRIO`].
const TANK: &str = "c4";
const ARCHER: &str = "d4";
const HEALER: &str = "c5";
const NO_HEALER: &str = "c4 tank fire, d4 archer ice";
const ONE_MAIN: &str = "c4 tank fire+ice, d4 archer fire, c5 healer fire+wind";
/// Four avatars with three main elements. Those on a1 and g1 have one star, c1 has two and e1 has three.
const STARS: &str = "a1 tank fire, g1 archer fire, c1 archer ice+wind, e1 healer earth+water+lightning";
/// Three traits and two combinations.
const MIXED: &str = "a1 tank fire+wind+earth, c1 archer fire+wind+earth, e1 healer fire, g1 tank fire";
/// Four tanks, three archers and two healers.
const NINE: &str = "a1 tank fire, c1 tank fire, e1 tank fire, g1 tank fire, \
    a3 archer fire, c3 archer fire, e3 archer fire, g3 healer fire, g4 healer fire";
const TANKS: &str = "a1 c1 e1 g1";
const ARCHERS: &str = "a3 c3 e3";
/// Three that stand alone, of which one is beside an enemy, then two pairs, and then three together.
const CLUSTERS: &str = "a1 tank fire, c4 archer fire, g4 healer fire, f1 tank fire, g1 healer fire, \
    c1 archer fire, d1 archer fire, a3 tank fire, a4 archer fire, b3 healer fire";
const ALONE: &str = "a1 c4 g4";
const PAIRS: &str = "f1 g1 c1 d1";
/// Against [`WATER`], the first is beaten, the second beats it, and the third has both only as further elements.
const COUNTERS: &str = "a1 tank fire, c1 tank lightning, e1 tank ice+fire+lightning";
const WATER: &str = "d5 tank water";

/// What an augment's text promises.
#[derive(Default)]
struct Promise {
    seat: SeatReadings,
    fights: Vec<Case>,
}

fn seat(changes: &[(SeatReading, i32)]) -> Promise {
    Promise { seat: changes.iter().copied().collect(), fights: Vec::new() }
}

fn fights(cases: impl IntoIterator<Item = Case>) -> Promise {
    Promise::default().and_fights(cases)
}

impl Promise {
    fn and_fights(self, cases: impl IntoIterator<Item = Case>) -> Self {
        Self { fights: cases.into_iter().collect(), ..self }
    }
}

impl Text {
    #[track_caller]
    fn perk(&self, perk: &str) -> i32 {
        self.number(&format!("perks.{perk}"))
    }
}

fn squad(units: &str) -> Position {
    Position::of(units)
}

/// Two avatars for each of so many elements, in all roles.
fn with_traits(count: i32) -> Position {
    let mains = Element::all().take(count as usize).flat_map(|element| [element; 2]);
    let avatars = Role::ALL.iter().cycle().zip(mains).map(|(role, main)| format!("{} {}", role.name(), main.name()));
    Position::of(listed(Hex::all().zip(avatars).map(|(hex, avatar)| format!("{hex} {avatar}")), ", "))
}

fn water_tanks(count: i32) -> Position {
    Position::of(on_each(Hex::all().take(count as usize), "tank water"))
}

/// With one role on every hex of the own half, only the units on `hexes` change, and only if it is one of `roles`.
fn only_on(hexes: &[Hex], roles: &[Role], changes: &[(Reading, i32)]) -> Promise {
    let names = listed(hexes, " ");
    let changes: Vec<_> = changes.iter().map(|&(reading, change)| (names.as_str(), reading, change)).collect();
    fights(Role::ALL.iter().map(|role| {
        let position = Position::of(on_each(HexSet::HOME.iter(), &format!("{} fire", role.name())));
        if roles.contains(role) { position.changes(&changes) } else { position.changes_nothing() }
    }))
}

fn more_neutral_cards(it: &Text) -> Promise {
    seat(&[(IgnoredElements, it.perk("ignored_elements"))])
}

fn easier_attuning(it: &Text) -> Promise {
    seat(&[(AttunePrice, -it.perk("attune_price_percent")), (Attunements, it.perk("attunements"))])
}

/// The own half's hexes in the columns with these letters.
fn columns(letters: &str) -> Vec<Hex> {
    HexSet::HOME.iter().filter(|hex| hex.to_string().starts_with(|letter| letters.contains(letter))).collect()
}

fn rows(rows: std::ops::RangeInclusive<u8>) -> Vec<Hex> {
    Hex::all().filter(|hex| rows.contains(&(hex.row() + 1))).collect()
}

type Scenario = (&'static str, fn(&Text) -> Promise);

const MINOR: &[Scenario] = &[
    ("nest_egg", |it| seat(&[(Gold, it.perk("gold")), (GoldPerInterest, -it.perk("gold_per_interest"))])),
    ("consolation", |it| seat(&[(LossGold, it.perk("loss_gold")), (LifeLost, -it.perk("life_loss_percent"))])),
    ("window_shopping", |it| seat(&[(FreeRerolls, it.perk("free_rerolls"))])),
    ("apprenticeship", |it| seat(&[(UpgradeXp, it.perk("paid_upgrades") * it.perk("upgrade_xp"))])),
    ("advance", |it| seat(&[(Gold, it.perk("gold")), (Income, -it.perk("income"))])),
    ("back_room", |it| {
        seat(&[
            (RareCards, it.perk("rare_percent")),
            (RarePrice, -it.perk("rare_price_percent")),
            (Gold, it.perk("gold")),
        ])
    }),
    ("understudies", |it| fights([squad(STARS).changes(&[("a1 g1 c1", Dealt, it.amount(0))])])),
    ("field_dressing", |it| {
        fights([squad(NO_HEALER).changes(&[(ALL, Regeneration, it.amount(0))]), squad(TRIO).changes_nothing()])
    }),
    ("motley", |it| {
        more_neutral_cards(it).and_fights([
            squad(STARS).changes(&[(ALL, Dealt, 3 * it.amount(0))]),
            squad(MIXED).changes(&[(ALL, Dealt, it.amount(0))]),
        ])
    }),
    ("kinship", |it| {
        let united = squad(ONE_MAIN).changes(&[(ALL, Speed, it.amount(0))]);
        easier_attuning(it).and_fights([united, squad(NO_HEALER).changes_nothing()])
    }),
    ("dabbler", |it| {
        let traits = it.number("effects.0.when.traits.0");
        fights([
            with_traits(traits - 1).changes_nothing(),
            with_traits(traits).changes(&[(ALL, Life, it.amount(0))]),
            with_traits(traits + 1).changes_nothing(),
        ])
    }),
    ("elbow_room", |it| fights([squad(CLUSTERS).changes(&[(ALONE, Dealt, it.amount(0))])])),
    ("partners", |it| fights([squad(CLUSTERS).changes(&[(PAIRS, Taken, -it.amount(0))])])),
    ("watchtowers", |it| only_on(&it.hexes("effects.0.hexes"), Role::ALL, &[(Dealt, it.amount(0))])),
    ("first_in_line", |it| only_on(&rows(4..=4), Role::ALL, &[(Shield, it.amount(0))])),
    ("parting_gift", |it| fights([squad(TRIO).changes(&[(ALL, Explosion, it.amount(0))])])),
    ("brambles", |it| fights([squad(TRIO).changes(&[(TANK, Thorns, it.amount(0))])])),
    ("wings", |it| only_on(&columns("ag"), &[Role::Archer], &[(Speed, it.amount(0))])),
    ("cold_opening", |it| {
        fights([
            squad(TRIO).given(FoeIsSlowed).changes(&[(ALL, Dealt, it.amount(0))]),
            squad(TRIO).given(FoeIsStunned).changes(&[(ALL, Dealt, it.amount(0))]),
            squad(TRIO).given(FoeBurns).changes_nothing(),
        ])
    }),
    ("bedside_manner", |it| {
        fights([squad(TRIO).changes(&[(HEALER, Healing, it.amount(0)), (HEALER, Reach, it.amount(1))])])
    }),
];

const MAJOR: &[Scenario] = &[
    ("deep_vault", |it| seat(&[(Gold, it.perk("gold")), (InterestOnAFortune, UNLIMITED_INTEREST)])),
    ("wholesale", |it| seat(&[(ElementPrice, -it.perk("element_price")), (Gold, it.perk("gold"))])),
    ("night_school", |it| seat(&[(XpPrice, -it.perk("xp_price")), (Xp, it.perk("xp"))])),
    ("bookmaker", |it| seat(&[(StreakGold, it.perk("streak_percent")), (WinGold, it.perk("win_gold"))])),
    ("short_recipe", |it| seat(&[(Copies, -it.perk("copies")), (NeutralCards, -it.perk("neutral_percent"))])),
    ("changeling", |it| {
        seat(&[(AttunePrice, -100), (Attunements, it.perk("attunements"))])
            .and_fights([squad(COUNTERS).against(WATER).changes(&[("c1", Dealt, it.amount(0))])])
    }),
    ("journeymen", |it| {
        let changes = [("c1", Life, 4 * it.amount(0)), ("c1", Dealt, 4 * it.amount(1))];
        seat(&[(MostStars, -1)]).and_fights([squad(STARS).changes(&changes)])
    }),
    ("open_market", |it| {
        more_neutral_cards(it)
            .and_fights([squad(MIXED).changes(&[(ALL, Life, 3 * it.amount(0))]), squad(TRIO).changes_nothing()])
    }),
    ("one_banner", |it| {
        let united = squad(ONE_MAIN).changes(&[(ALL, Dealt, it.amount(0)), (ALL, Taken, -it.amount(1))]);
        easier_attuning(it).and_fights([united, squad(NO_HEALER).changes_nothing()])
    }),
    ("bitter_medicine", |it| {
        fights([squad(TRIO).changes(&[(HEALER, Overheal, it.amount(0)), (HEALER, Healing, it.amount(1))])])
    }),
    ("shoulder_to_shoulder", |it| {
        fights([squad(CLUSTERS).changes(&[("f1", Dealt, it.amount(0)), ("a3", Dealt, 2 * it.amount(0))])])
    }),
    ("standard_bearers", |it| {
        fights([squad(NINE).changes(&[(ALL, AuraReach, it.amount(0)), (ALL, Life, 4 * it.amount(1))])])
    }),
    ("long_bows", |it| {
        let bows = squad("d4 archer fire, d2 archer fire, a1 tank fire, b1 healer fire");
        let per_hex = it.amount(1);
        fights([bows.changes(&[("d4 d2", Reach, it.amount(0)), ("d4", Dealt, per_hex), ("d2", Dealt, 3 * per_hex)])])
    }),
    ("ambush", |it| only_on(&rows(1..=3), &[Role::Tank], &[(Leaps, 1), (Dealt, it.amount(1))])),
    ("culling", |it| {
        let limit = it.number("effects.1.when.other_life_share.1");
        let aims = (ARCHER, AimsAtWeakest, 1);
        let weak =
            [1, limit].map(|life| squad(TRIO).given(FoeHasLife(life)).changes(&[aims, (ARCHER, Dealt, it.amount(1))]));
        fights(weak.into_iter().chain([squad(TRIO).given(FoeHasLife(limit + 1)).changes(&[aims])]))
    }),
    ("turnabout", |it| {
        fights([squad(COUNTERS).against(WATER).changes(&[("a1", Dealt, it.amount(0)), ("a1", Taken, -it.amount(1))])])
    }),
    ("no_quarter", |it| {
        let changes = [(ALL, Dealt, it.amount(0)), (ALL, Lifesteal, it.amount(1))];
        fights([squad(NO_HEALER).changes(&changes), squad(TRIO).changes_nothing()])
    }),
    ("long_memory", |it| {
        let bereaved = squad(NINE).given(Fallen("a1")).given(Fallen("a3"));
        fights([bereaved.changes(&[(ALL, Dealt, 2 * it.amount(0))]), squad(NINE).changes_nothing()])
    }),
    ("alchemy", |it| fights([squad(MIXED).changes(&[(ALL, Dealt, 2 * it.amount(0))]), squad(NINE).changes_nothing()])),
    ("kindling", |it| {
        let burning = squad(TRIO).given(FoeBurns).changes(&[(ALL, Advantage, 1), (ALL, Dealt, it.amount(1))]);
        fights([burning, squad(TRIO).given(FoeIsSlowed).changes_nothing()])
    }),
];

const GRAND: &[Scenario] = &[
    ("mortgage", |it| seat(&[(Gold, it.perk("gold")), (Income, -it.perk("income"))])),
    ("endless_shelves", |it| {
        seat(&[
            (Gold, it.perk("gold")),
            (FreeRerolls, it.perk("free_rerolls")),
            (UpgradeGold, it.perk("paid_upgrades") * it.perk("upgrade_gold")),
        ])
    }),
    ("hall_of_legends", |it| {
        seat(&[
            (RareCards, it.perk("rare_percent")),
            (RarePrice, -it.perk("rare_price_percent")),
            (Gold, it.perk("gold")),
        ])
    }),
    ("blood_pact", |it| seat(&[(OwnLife, -it.perk("life")), (Income, it.perk("income"))])),
    ("levy", |it| {
        let changes = [("a1 g1 c1", Life, it.amount(0)), ("a1 g1 c1", Dealt, it.amount(1))];
        seat(&[(Places, it.perk("places")), (MostStars, -1)]).and_fights([squad(STARS).changes(&changes)])
    }),
    ("rabble", |it| {
        let bonus = 4 * it.amount(0);
        seat(&[(Places, it.perk("places"))])
            .and_fights([squad(STARS).changes(&[("a1 g1", Life, bonus), ("a1 g1", Dealt, bonus)])])
    }),
    ("chosen_one", |it| {
        let rivals = squad("a1 tank fire+ice, a3 archer fire+ice, d4 tank fire");
        fights([rivals.changes(&[("a3", Life, it.amount(0)), ("a3", Dealt, it.amount(1))])])
    }),
    ("full_spectrum", |it| {
        more_neutral_cards(it).and_fights([
            squad(MIXED).changes(&[(ALL, Dealt, 3 * it.amount(0))]),
            with_traits(5).changes(&[(ALL, Dealt, 5 * it.amount(0))]),
            with_traits(6).changes(&[(ALL, Dealt, 6 * it.amount(0)), (ALL, Taken, -it.amount(1))]),
        ])
    }),
    ("monolith", |it| {
        let united = squad(ONE_MAIN).changes(&[(ALL, Life, it.amount(0)), (ALL, ManaGain, it.amount(1))]);
        easier_attuning(it).and_fights([united, squad(NO_HEALER).changes_nothing()])
    }),
    ("fourth_tier", |it| {
        let least = it.number("effects.0.when.largest_trait.0");
        let enough = [least, 9].map(|count| water_tanks(count).changes(&[(ALL, WaterTrait, it.amount(0))]));
        let too_few = [water_tanks(least - 1), with_traits(4)].map(Position::changes_nothing);
        seat(&[(Xp, it.perk("xp"))]).and_fights(enough.into_iter().chain(too_few))
    }),
    ("arrow_storm", |it| {
        fights([squad(NINE).changes(&[(ARCHERS, Speed, 3 * it.amount(0)), (ARCHERS, Life, 3 * it.amount(1))])])
    }),
    ("iron_tide", |it| {
        fights([squad(NINE).changes(&[(TANKS, Dealt, 4 * it.amount(0)), (TANKS, Reach, it.amount(1))])])
    }),
    ("battle_choir", |it| {
        fights([squad(NINE).changes(&[(ALL, Speed, 2 * it.amount(0)), (ALL, Taken, -2 * it.amount(1))])])
    }),
    ("not_yet", |it| fights([squad(TRIO).changes(&[(ALL, Revival, it.amount(0))])])),
    ("ricochet", |it| fights([squad(TRIO).changes(&[(ARCHER, Splash, it.amount(0))])])),
    ("hermits", |it| fights([squad(CLUSTERS).changes(&[(ALONE, Armour, it.amount(0)), (ALONE, Dealt, it.amount(1))])])),
    ("throne", |it| only_on(&it.hexes("effects.0.hexes"), Role::ALL, &[(Dealt, it.amount(0)), (Taken, -it.amount(1))])),
    ("slow_fuse", |it| {
        fights([
            squad(TRIO).given(Seconds(7)).changes(&[(ALL, Dealt, 7 * it.amount(0))]),
            squad(TRIO).changes_nothing(),
        ])
    }),
    ("glass_blades", |it| {
        let changes = [(ALL, CritFaces, it.amount(0)), (ALL, CritDamage, it.amount(1)), (ALL, Life, -it.amount(2))];
        fights([squad(TRIO).changes(&changes)])
    }),
    ("funeral_pyre", |it| {
        let bereaved = squad(&format!("{TRIO}, a1 tank fire, b1 tank fire")).given(Fallen("a1")).given(Fallen("b1"));
        fights([bereaved.changes(&[(ALL, Explosion, it.amount(0)), (ALL, Dealt, 2 * it.amount(1))])])
    }),
];

#[test]
fn each_augment_does_what_its_text_says_and_nothing_else() {
    let shipped = GameMode::Augments.rules();
    let scenarios = [MINOR, MAJOR, GRAND].concat();
    assert_one_scenario_each(shipped.augments.list.keys(), &scenarios);
    let for_fights = measurable(&shipped);
    let for_seats = with_round_numbers(&shipped);
    let plain_seat = seat_readings(&for_seats, &[]);
    for (key, scenario) in scenarios {
        let augment = slug(key);
        let promise = scenario(&Text::of(&shipped.augments.list[&augment]));
        let readings = seat_readings(&for_seats, &[augment]).into_iter();
        let changes = readings.map(|(reading, value)| (reading, value - plain_seat[&reading]));
        assert_eq!(changes.filter(|&(_, change)| change != 0).collect::<SeatReadings>(), promise.seat, "{key}");
        assert_cases(key, promise.fights, [&for_fights; 2], &[augment]);
    }
}

#[test]
fn a_pulse_comes_once_a_second_as_the_texts_say() {
    assert_eq!(GameMode::Augments.rules().combat.burn_pulse_ms, 1000);
}
