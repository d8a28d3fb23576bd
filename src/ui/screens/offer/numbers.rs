//! The numbers of a seat that a perk can change, and how two seats differ in them.

use crate::game::{Seat, SeatView, Verdict};
use crate::rules::augments::Perk;
use crate::ui::hints;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// No player saves enough to earn this much interest.
const NO_REAL_LIMIT: i32 = 100;

#[derive(Clone, Copy, PartialEq)]
enum Better {
    More,
    Less,
}

/// One number, before and after.
#[derive(Clone, Copy)]
pub struct Difference {
    label: &'static str,
    unit: &'static str,
    better: Better,
    before: i32,
    after: i32,
}

impl Difference {
    pub fn of_win_percent(label: &'static str, before: i32, after: i32) -> Self {
        Self { label, unit: "%", better: Better::More, before, after }
    }

    /// For a win chance: whether the fights are all but lost, or all but won, either way.
    pub fn is_foregone(self) -> bool {
        const MARGIN: i32 = 2;
        self.before.max(self.after) <= MARGIN || self.before.min(self.after) >= 100 - MARGIN
    }

    /// "Reroll        2g → 1g".
    pub fn line(self, width: u16) -> StyledText {
        let colour = match (self.after > self.before, self.better) {
            _ if self.after == self.before => TextColour::Text,
            (true, Better::More) | (false, Better::Less) => TextColour::Good,
            _ => TextColour::Bad,
        };
        let worded = |(unit, arrow): (&str, &str)| {
            let figures = styled::text(format!("{}{unit}", self.before))
                .dim(arrow)
                .bold(colour, format!("{}{}", self.after, self.unit));
            styled::dim(format!("{} ", self.label)).spread(figures, width)
        };
        styled::first_fit(width, [(self.unit, " → "), ("", " → "), ("", "→")].map(worded))
    }
}

/// Every number in which `after` differs from the viewer's seat.
pub fn differences(view: &SeatView<'_>, after: &Seat) -> Vec<Difference> {
    use Better::{Less, More};
    let rules = view.rules();
    let mut found = Vec::new();
    let mut compare = |label: &'static str, unit: &'static str, better: Better, read: &dyn Fn(&Seat) -> i32| {
        found.push(Difference { label, unit, better, before: read(view.me()), after: read(after) });
    };
    compare("Gold", "", More, &|seat| seat.gold);
    compare("Life", "", More, &|seat| seat.life);
    compare("Level", "", More, &|seat| seat.level as i32);
    if after.level == view.me().level {
        compare("XP", "", More, &|seat| seat.xp);
    }
    compare("Squad size", "", More, &|seat| seat.places() as i32);
    compare("Base income", "g", More, &|seat| seat.base_income(rules));
    compare("Interest", "g", More, &|seat| seat.interest(rules));
    if after.max_interest(rules) < NO_REAL_LIMIT {
        compare("Top interest", "g", More, &|seat| seat.max_interest(rules));
    }
    compare("A win pays", "g", More, &|seat| seat.gold_for(rules, Verdict::Win));
    compare("A loss pays", "g", More, &|seat| seat.gold_for(rules, Verdict::Loss));
    compare("Your streak", "g", More, &|seat| seat.streak_gold(rules, seat.streak));
    compare("Top streak", "g", More, &|seat| seat.streak_gold(rules, i32::MAX));
    compare("Life at stake", "", Less, &|seat| hints::life_at_stake(view, seat));
    compare("Free rerolls", "", More, &|seat| seat.perks.get(Perk::FreeRerolls));
    compare("Next reroll", "g", Less, &|seat| seat.reroll_price(rules));
    compare("XP price", "g", Less, &|seat| seat.xp_price(rules));
    compare("XP a round", "", More, &|seat| seat.xp_per_round(rules));
    compare("Element card", "g", Less, &|seat| seat.element_price(rules));
    compare("Neutrals", "%", More, &|seat| hints::neutral_percent(rules, seat, seat.unlocked_count()) as i32);
    compare("Rare shops", "%", More, &|seat| seat.rare_percent(rules, view.round()));
    compare("Dearest rare", "g", Less, &|seat| {
        rules.shop.rare_cards.values().map(|kind| seat.rare_price(kind.price)).max().unwrap_or(0)
    });
    compare("Upgrade limit", "★", More, &|seat| seat.most_stars() as i32);
    for (stars, label) in [(1, "Copies for ★2"), (2, "Copies for ★3")] {
        if stars < after.most_stars().min(view.me().most_stars()) {
            compare(label, "", Less, &|seat| (stars * hints::copies(rules, seat, stars).unwrap_or(0)) as i32);
        }
    }
    compare("Upgrade pays", "g", More, &|seat| seat.perks.get(Perk::UpgradeGold));
    compare("Upgrade XP", "", More, &|seat| seat.perks.get(Perk::UpgradeXp));
    compare("Attune price", "g", Less, &|seat| seat.attune_price(rules));
    compare("Attunements", "", More, &|seat| seat.attunements_per_round(rules));
    found.retain(|number| number.before != number.after);
    found
}
