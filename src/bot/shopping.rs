//! How a bot spends: squad places first, then levels when they are due, then the cards that its upgrades need.

use enum_map::EnumMap;

use super::choice::Taste;
use super::{Bot, Policy};
use crate::game::{BENCH, CARDS, Card, Command, Piece, Place, SeatView, Turn};
use crate::rules::{Dice, Element, Gold, Role};

pub(super) struct Shopper<'d> {
    taste: Taste,
    dice: &'d mut Dice,
    /// The gold that it keeps for interest.
    savings: Gold,
    /// Whether even a cheap second star waits for the savings.
    miserly: bool,
    rerolls: i32,
    overlook_share: i32,
    /// The level that it wants by now.
    level: usize,
    /// The cards of this shop that it has failed to notice.
    overlooked: [bool; CARDS],
}

/// What the squad's upgrades still need from the shop.
struct Needs {
    /// The avatar that is nearest to its next star, among those with the fewest.
    first: Piece,
    /// What that one lacks.
    urgent: EnumMap<Element, usize>,
    /// The most that any avatar lacks.
    eventual: EnumMap<Element, usize>,
}

impl<'d> Shopper<'d> {
    pub fn new(bot: &Bot, view: &SeatView<'_>, dice: &'d mut Dice) -> Self {
        let (rules, round) = (view.rules(), view.round() as i32);
        let (skill, style) = (&rules.bots.difficulties[bot.policy.difficulty()], &rules.bots.styles[bot.style]);
        let full_interest = rules.economy.gold_per_interest * rules.economy.max_interest;
        let (miserly, in_danger) =
            (bot.policy == Policy::Econ, view.me().life <= skill.danger_life || round > skill.last_saving_round);
        let savings = match () {
            () if miserly => full_interest,
            () if in_danger => 0,
            () => {
                (skill.savings + style.extra_savings).clamp(0, full_interest).min(round * rules.bots.savings_per_round)
            }
        };
        let due = |&&wanted_by: &&i32| wanted_by + skill.level_delay - style.level_lead <= round;
        Self {
            taste: Taste::new(bot, view, dice),
            dice,
            savings,
            miserly,
            rerolls: skill.rerolls * if in_danger { rules.bots.danger_reroll_scale } else { style.reroll_scale } / 100,
            overlook_share: skill.overlook_share,
            level: (rules.levels.first_level + rules.bots.level_rounds.iter().filter(due).count())
                .min(rules.max_level()),
            overlooked: [false; CARDS],
        }
    }

    pub fn shop(mut self, turn: &mut Turn<'_>) {
        self.look_at_shop();
        // Every step either spends gold or uses up the bench, except a sale that makes room. The cap bounds those.
        const MOST_STEPS: usize = 400;
        for _ in 0..MOST_STEPS {
            let acted = self.fill_squad(turn)
                || self.mend_roles(turn)
                || self.upgrade(turn)
                || self.reach_level(turn)
                || self.buy_fodder(turn)
                || self.spend_the_rest(turn);
            if !acted {
                break;
            }
        }
    }

    fn look_at_shop(&mut self) {
        self.overlooked = std::array::from_fn(|_| self.dice.chance(self.overlook_share));
    }

    fn spare(&self, view: &SeatView<'_>) -> Gold {
        view.me().gold - self.savings
    }

    /// Fields the best avatar on the bench, or buys a better one for it.
    fn fill_squad(&mut self, turn: &mut Turn<'_>) -> bool {
        let view = turn.view();
        let me = view.me();
        if !me.has_board_room() {
            return false;
        }
        let lacking = self.taste.lacking(&view);
        let benched = me.bench().iter().filter(|piece| self.taste.would_field(piece.avatar.main()));
        let benched = benched.max_by_key(|piece| (piece.avatar.stars(), lacking[piece.avatar.role]));
        let offer = self.recruit(&view);
        let command = match (benched, offer) {
            (None, Some((_, buy))) => buy,
            (Some(piece), Some((card, buy))) if lacking[piece.avatar.role] <= 0 && lacking[card.role] > 0 => buy,
            (Some(piece), _) => match me.sensible_hex(piece.avatar.role) {
                Some(hex) => Command::Move { from: piece.at, to: Place::Board(hex) },
                None => return false,
            },
            (None, None) => return false,
        };
        turn.attempt(command)
    }

    /// The card that its squad needs most, with the command to buy it.
    fn recruit(&self, view: &SeatView<'_>) -> Option<(Card, Command)> {
        let lacking = self.taste.lacking(view);
        let mut cards: Vec<(usize, Card)> =
            (1..).zip(view.me().shop).filter_map(|(slot, card)| Some((slot, card?))).collect();
        cards.sort_by_key(|(_, card)| (-lacking[card.role], card.element.is_some()));
        cards.into_iter().find_map(|(slot, card)| {
            let element = card.element.or_else(|| self.taste.main_element(view, card.role))?;
            let buy = Command::Buy { slot, element: Some(element) };
            (self.taste.would_field(element) && view.allows(&buy)).then_some((card, buy))
        })
    }

    /// Swaps a one-star avatar whose role the squad has too often for a benched one whose role it lacks.
    fn mend_roles(&mut self, turn: &mut Turn<'_>) -> bool {
        let view = turn.view();
        let lacking = self.taste.lacking(&view);
        let spare = view.me().board().iter().find(|piece| piece.avatar.stars() == 1 && lacking[piece.avatar.role] < 0);
        let Some(&Piece { at: to, .. }) = spare else { return false };
        let fits = |piece: &&Piece| lacking[piece.avatar.role] > 0 && self.taste.would_field(piece.avatar.main());
        let Some(&Piece { at: from, .. }) = view.me().bench().iter().find(fits) else { return false };
        turn.attempt(Command::Move { from, to })
    }

    /// Upgrades a member of the squad that the bench alone can feed.
    fn upgrade(&mut self, turn: &mut Turn<'_>) -> bool {
        let view = turn.view();
        let Some(needs) = Needs::of(&view).filter(|needs| needs.urgent.values().all(|&missing| missing == 0)) else {
            return false;
        };
        let Some(element) = self.taste.added_element(&view, &needs.first) else { return false };
        turn.attempt(Command::Upgrade { at: needs.first.at, element, consume: None })
    }

    /// Buys XP when a level is due and can be had this round, at the cost of half its savings at most.
    fn reach_level(&mut self, turn: &mut Turn<'_>) -> bool {
        let view = turn.view();
        let (me, levels) = (view.me(), &view.rules().levels);
        let Some(needed) = view.rules().xp_to_next(me.level).filter(|_| me.level < self.level) else { return false };
        let cost = (needed - me.xp + levels.xp_bought - 1) / levels.xp_bought * levels.xp_price;
        let kept = if self.miserly { self.savings } else { self.savings / 2 };
        me.gold - cost - view.rules().shop.element_price >= kept && turn.attempt(Command::BuyXp)
    }

    fn buy_fodder(&mut self, turn: &mut Turn<'_>) -> bool {
        let view = turn.view();
        let Some(needs) = Needs::of(&view) else { return false };
        let (me, rules) = (view.me(), view.rules());
        let budget = if needs.first.avatar.stars() == 1 && !self.miserly { me.gold } else { self.spare(&view) };
        let urgent: usize = needs.urgent.values().sum();
        let has_slack = me.bench().len() + urgent < BENCH;
        let stocked = |&element: &Element| view.pool()[element] > 0;
        let for_neutral =
            Element::all().filter(stocked).max_by_key(|&element| (needs.urgent[element], needs.eventual[element]));
        let offers = (1..).zip(me.shop).zip(self.overlooked).filter_map(|((slot, card), overlooked)| {
            let (element, price) = (card?.element.or(for_neutral).filter(stocked)?, card?.price(rules));
            let wanted = match needs.urgent[element] {
                0 => has_slack && needs.eventual[element] > 0 && price <= self.spare(&view),
                _ => price <= budget,
            };
            (wanted && !overlooked).then_some((needs.urgent[element] == 0, price, slot, element))
        });
        let Some((.., slot, element)) = offers.min() else { return false };
        if me.free_bench().is_none() {
            let useless =
                me.bench().iter().find(|piece| !needs.first.avatar.has(piece.avatar.main())).or(me.bench().last());
            let Some(&Piece { at, .. }) = useless else { return false };
            turn.attempt(Command::Sell { at });
        }
        turn.attempt(Command::Buy { slot, element: Some(element) })
    }

    /// With gold beyond its savings: towards a level that is due, else a reroll, else towards the next level anyway.
    fn spend_the_rest(&mut self, turn: &mut Turn<'_>) -> bool {
        let view = turn.view();
        let (me, rules, spare) = (view.me(), view.rules(), self.spare(&view));
        let hunting = me.has_board_room() || Needs::of(&view).is_some();
        let can_reroll = self.rerolls > 0 && hunting && spare >= rules.shop.reroll_price + 2 * rules.shop.element_price;
        if can_reroll && (me.level >= self.level || me.has_board_room()) {
            self.rerolls -= 1;
            self.look_at_shop();
            return turn.attempt(Command::Reroll);
        }
        let cushion = if me.level < self.level || !hunting { 0 } else { rules.economy.gold_per_interest };
        spare >= rules.levels.xp_price + cushion && turn.attempt(Command::BuyXp)
    }
}

impl Needs {
    /// None when the whole squad has three stars.
    fn of(view: &SeatView<'_>) -> Option<Self> {
        let mut held = EnumMap::<Element, usize>::default();
        view.me()
            .bench()
            .iter()
            .filter(|piece| piece.avatar.stars() == 1)
            .for_each(|piece| held[piece.avatar.main()] += 1);
        let mut eventual = EnumMap::<Element, usize>::default();
        let projects = view.me().board().iter().filter_map(|piece| {
            let copies = view.rules().copies_for(piece.avatar)?;
            let mut lacks = EnumMap::<Element, usize>::default();
            for element in piece.avatar.elements() {
                lacks[element] = copies.saturating_sub(held[element]);
                eventual[element] = eventual[element].max(lacks[element]);
            }
            Some((*piece, lacks))
        });
        let (first, urgent) = projects.min_by_key(|(piece, lacks)| {
            let missing: usize = lacks.values().sum();
            let unobtainable = lacks.iter().any(|(element, &lack)| lack > view.pool()[element].into());
            (
                missing > 0,
                unobtainable,
                piece.avatar.stars(),
                missing,
                piece.avatar.role != Role::Archer,
                piece.avatar.role,
            )
        })?;
        Some(Self { first, urgent, eventual })
    }
}
