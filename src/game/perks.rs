//! A seat's prices, income and limits: the rules' numbers with the perks of its augments added.

use enum_map::EnumMap;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Card, Opponent, Seat, Verdict};
use crate::rules::augments::{LEAST_PERK, MOST_PERK, Perk};
use crate::rules::{Avatar, Gold, LARGEST_SQUAD, MAX_STARS, RuleSet, Slug};

/// The most copies of one element that an upgrade can consume.
const MOST_COPIES: i32 = 4;

/// The most upgrades in a round that perks pay for.
const MOST_PAID_UPGRADES: i32 = 9;
/// The most that one fight can cost, so that the audit accepts its record. Only extreme perks can reach this.
const MOST_LIFE_LOST: i32 = 5000;

/// The sum of each perk over a seat's augments.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "IndexMap<Perk, i16>", from = "IndexMap<Perk, i16>")]
pub struct Perks(EnumMap<Perk, i16>);

impl Perks {
    pub fn of(rules: &RuleSet, augments: &[Slug]) -> Self {
        let mut sums = EnumMap::<Perk, i32>::default();
        for (&perk, &amount) in rules.augments_of(augments).flat_map(|augment| &augment.perks) {
            sums[perk] += amount;
        }
        Self(sums.map(|_, sum| sum.clamp(LEAST_PERK, MOST_PERK) as i16))
    }

    pub fn get(&self, perk: Perk) -> i32 {
        self.0[perk].into()
    }

    /// A number raised by a perk that is a percentage.
    fn scaled(&self, number: i32, by: Perk) -> i32 {
        (i64::from(number) * i64::from((100 + self.get(by)).max(0)) / 100) as i32
    }
}

impl From<Perks> for IndexMap<Perk, i16> {
    fn from(perks: Perks) -> Self {
        perks.0.into_iter().filter(|&(_, amount)| amount != 0).collect()
    }
}

impl From<IndexMap<Perk, i16>> for Perks {
    fn from(amounts: IndexMap<Perk, i16>) -> Self {
        Self(EnumMap::from_fn(|perk| amounts.get(&perk).copied().unwrap_or(0)))
    }
}

impl Seat {
    /// How many avatars it may field.
    pub fn places(&self) -> usize {
        (self.level + self.perks.get(Perk::Places).max(0) as usize).min(LARGEST_SQUAD)
    }

    pub fn card_price(&self, rules: &RuleSet, card: Card) -> Gold {
        match (card.rare, card.element) {
            (Some(rare), _) => self.rare_price(rare.price),
            (None, Some(_)) => self.element_price(rules),
            (None, None) => rules.shop.neutral_price,
        }
    }

    /// What it pays for a rare card with this usual price.
    pub fn rare_price(&self, usual: Gold) -> Gold {
        self.perks.scaled(usual, Perk::RarePricePercent).max(1)
    }

    pub fn element_price(&self, rules: &RuleSet) -> Gold {
        (rules.shop.element_price + self.perks.get(Perk::ElementPrice)).max(1)
    }

    /// What its next reroll costs.
    pub fn reroll_price(&self, rules: &RuleSet) -> Gold {
        if self.free_rerolls > 0 { 0 } else { (rules.shop.reroll_price + self.perks.get(Perk::RerollPrice)).max(1) }
    }

    pub fn xp_price(&self, rules: &RuleSet) -> Gold {
        (rules.levels.xp_price + self.perks.get(Perk::XpPrice)).max(1)
    }

    /// How many purchases of XP would reach the next level. None at the highest.
    pub fn purchases_to_level_up(&self, rules: &RuleSet) -> Option<i32> {
        let missing_xp = rules.xp_to_next(self.level)? - self.xp;
        Some((missing_xp + rules.levels.xp_bought - 1) / rules.levels.xp_bought)
    }

    /// The gold that the next level would cost now. None at the highest.
    pub fn level_price(&self, rules: &RuleSet) -> Option<Gold> {
        Some(self.purchases_to_level_up(rules)? * self.xp_price(rules))
    }

    pub fn affords_next_level(&self, rules: &RuleSet) -> bool {
        self.level_price(rules).is_some_and(|price| price <= self.gold)
    }

    pub fn xp_per_round(&self, rules: &RuleSet) -> i32 {
        (rules.levels.xp_per_round + self.perks.get(Perk::XpPerRound)).max(0)
    }

    /// What its next attunement costs.
    pub fn attune_price(&self, rules: &RuleSet) -> Gold {
        self.attune_price_after(rules, self.attunements.len())
    }

    pub fn attune_price_after(&self, rules: &RuleSet, attunements: usize) -> Gold {
        let rise = rules.attuning.price_step * attunements as Gold;
        self.perks.scaled(rules.attuning.price + rise, Perk::AttunePricePercent)
    }

    pub fn attunements_per_round(&self, rules: &RuleSet) -> i32 {
        rules.attuning.per_round + self.perks.get(Perk::Attunements)
    }

    pub fn attunements_left(&self, rules: &RuleSet, round: u32) -> i32 {
        let used = self.attunements.iter().filter(|&&used_in| used_in == round).count() as i32;
        (self.attunements_per_round(rules) - used).max(0)
    }

    pub fn gold_per_interest(&self, rules: &RuleSet) -> Gold {
        (rules.economy.gold_per_interest + self.perks.get(Perk::GoldPerInterest)).max(1)
    }

    pub fn max_interest(&self, rules: &RuleSet) -> Gold {
        (rules.economy.max_interest + self.perks.get(Perk::MaxInterest)).max(0)
    }

    pub fn interest(&self, rules: &RuleSet) -> Gold {
        (self.gold / self.gold_per_interest(rules)).min(self.max_interest(rules))
    }

    pub fn streak_gold(&self, rules: &RuleSet, streak: i32) -> Gold {
        self.perks.scaled(rules.streak_gold(streak), Perk::StreakPercent)
    }

    pub fn base_income(&self, rules: &RuleSet) -> Gold {
        (rules.economy.income + self.perks.get(Perk::Income)).max(0)
    }

    /// The streak that this round's result would leave. The Wilds do not count.
    pub fn streak_after(&self, verdict: Verdict) -> i32 {
        if self.opponent == Opponent::Wilds { self.streak } else { verdict.streak_after(self.streak) }
    }

    /// What this round would pay after a result, without a boss's reward.
    pub fn income_after(&self, rules: &RuleSet, verdict: Verdict) -> Gold {
        let streak_gold = self.streak_gold(rules, self.streak_after(verdict));
        self.base_income(rules) + self.interest(rules) + streak_gold + self.gold_for(rules, verdict)
    }

    /// What a result adds to the income.
    pub fn gold_for(&self, rules: &RuleSet, verdict: Verdict) -> Gold {
        match verdict {
            Verdict::Win => (rules.economy.win_gold + self.perks.get(Perk::WinGold)).max(0),
            Verdict::Loss => self.perks.get(Perk::LossGold).max(0),
            Verdict::Draw => 0,
        }
    }

    /// The life that it loses for so much damage. A lost fight always costs some, so that every game ends.
    pub fn life_lost_to(&self, damage: i32) -> i32 {
        self.perks.scaled(damage, Perk::LifeLossPercent).clamp(damage.min(1), MOST_LIFE_LOST)
    }

    /// The chance of a neutral card with so many elements unlocked, in millionths.
    pub fn neutral_millionths(&self, rules: &RuleSet, unlocked: usize) -> usize {
        let counted = (unlocked as i32 - self.perks.get(Perk::IgnoredElements)).clamp(0, 12);
        let chance = rules.neutral_millionths(counted as usize) as i32;
        self.perks.scaled(chance, Perk::NeutralPercent).min(1_000_000) as usize
    }

    /// The percentage of its shops that have a rare card of a kind with this share.
    pub fn rare_share(&self, share: i32) -> i32 {
        self.perks.scaled(share, Perk::RarePercent)
    }

    /// How many upgrades in a round its perks pay for.
    pub fn paid_upgrades(&self) -> usize {
        self.perks.get(Perk::PaidUpgrades).clamp(1, MOST_PAID_UPGRADES) as usize
    }

    /// The most stars that an upgrade may give an avatar.
    pub fn most_stars(&self) -> usize {
        (MAX_STARS as i32 + self.perks.get(Perk::MostStars)).clamp(1, MAX_STARS as i32) as usize
    }

    /// How many one-star avatars of each of its elements an avatar's next star takes. None if it can have no more.
    pub fn copies_for(&self, rules: &RuleSet, avatar: Avatar) -> Option<usize> {
        let copies = rules.upgrades.copies.get(avatar.stars() - 1).filter(|_| avatar.stars() < self.most_stars())?;
        Some((*copies as i32 + self.perks.get(Perk::Copies)).clamp(1, MOST_COPIES) as usize)
    }
}
