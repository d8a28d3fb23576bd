//! What the shortcuts of planning would do: the quick upgrade, buying every useful card, and swapping an avatar in.
//! The message line and the keys both ask here, so a key does what the screen said.

use std::cmp::Reverse;

use enum_map::EnumMap;

use crate::game::{BENCH, Card, Command, Piece, Place, SeatView, UpgradeHint};
use crate::rules::{Element, Gold, Role};

/// Where the cursor is, and whether the player has put it there in this round. It also moves by itself.
#[derive(Debug, Clone, Copy)]
pub struct Attention {
    pub place: Place,
    pub is_deliberate: bool,
}

impl Attention {
    fn chosen<'g>(self, view: &SeatView<'g>) -> Option<&'g Piece> {
        view.me().at(self.place).filter(|_| self.is_deliberate)
    }
}

/// The avatars that can be upgraded now, those on the board first.
pub fn upgradable<'g>(view: &SeatView<'g>) -> Vec<&'g Piece> {
    view.me().board().iter().chain(view.me().bench()).filter(|piece| view.can_upgrade(piece)).collect()
}

/// The chosen avatar if it can be upgraded. Otherwise one whose upgrade uses up only bench avatars, and of those a
/// fielded one, or else the one with most stars. An upgrade that uses up fielded avatars is the last resort, and only if
/// no avatar is chosen.
pub fn upgrade_target<'g>(view: &SeatView<'g>, attention: Attention) -> Option<&'g Piece> {
    let chosen = attention.chosen(view);
    if chosen.is_some_and(|piece| view.can_upgrade(piece)) {
        return chosen;
    }
    let rank = |piece: &&Piece| {
        let is_benched = !piece.at.is_board();
        let stars_if_benched = if is_benched { piece.avatar.stars() } else { 0 };
        (is_benched, Reverse(stars_if_benched), piece.at != attention.place)
    };
    let (fed, unfed): (Vec<&Piece>, Vec<&Piece>) =
        upgradable(view).into_iter().partition(|piece| view.is_fed_by_bench(piece));
    let candidates = if fed.is_empty() && chosen.is_none() { unfed } else { fed };
    candidates.into_iter().min_by_key(rank)
}

/// The [`upgrade_target`], if it is on the board and its spares are all on the bench. None while the player has chosen a
/// fielded avatar that still needs cards.
pub fn fielded_and_fed<'g>(view: &SeatView<'g>, attention: Attention) -> Option<&'g Piece> {
    if attention.chosen(view).is_some_and(|chosen| needs_cards(view, chosen)) {
        return None;
    }
    upgrade_target(view, attention).filter(|piece| piece.at.is_board() && view.is_fed_by_bench(piece))
}

fn needs_cards(view: &SeatView<'_>, piece: &Piece) -> bool {
    piece.at.is_board() && view.missing_copies(piece) > 0
}

/// The avatar, fielded or with more stars, whose spares the upgrade of a bench avatar would use up. Of several, it is
/// the chosen one, or else the one nearest to its next star.
pub fn set_back_by_upgrade<'g>(view: &SeatView<'g>, piece: &Piece, attention: Attention) -> Option<&'g Piece> {
    let matters_more = |other: &&Piece| other.at.is_board() || other.avatar.stars() > piece.avatar.stars();
    let shares_spares = |other: &&Piece| {
        view.missing_copies(other) > 0 && piece.avatar.elements().any(|element| other.avatar.has(element))
    };
    let rivals = view.me().pieces.iter().filter(matters_more).filter(shares_spares);
    let rank = |other: &&Piece| (attention.chosen(view) != Some(other), view.missing_copies(other));
    rivals.min_by_key(rank).filter(|_| !piece.at.is_board())
}

/// The cards on offer that bring a fielded avatar's next star nearer.
pub struct Feeding<'g> {
    pub piece: &'g Piece,
    /// Each card's slot, from 1, and the element to buy it as.
    pub cards: Vec<(usize, Element)>,
    pub price: Gold,
    /// The copies that the avatar would need after these.
    pub still_missing: usize,
}

impl<'g> Feeding<'g> {
    /// The avatar being built is the chosen one, or else the one that this shop brings nearest to its next star, with
    /// the fewest cards.
    pub fn of_avatar_being_built(view: &SeatView<'g>, attention: Attention) -> Option<Self> {
        let needs_copies = |piece: &&Piece| needs_cards(view, piece);
        let candidates = match attention.chosen(view).filter(needs_copies) {
            Some(chosen) => vec![chosen],
            None => view.me().board().iter().filter(needs_copies).collect(),
        };
        let feedings = candidates.into_iter().map(|piece| Self::of(view, piece));
        let useful = feedings.filter(|feeding| !feeding.cards.is_empty());
        useful.min_by_key(|feeding| (feeding.still_missing, feeding.cards.len()))
    }

    /// As many as gold, bench and pool allow. The cheapest come first, and at one price a neutral card comes last.
    fn of(view: &SeatView<'g>, piece: &'g Piece) -> Self {
        let me = view.me();
        let mut wanted = wanted_copies(view, piece);
        let on_offer = (1..).zip(me.shop).filter_map(|(slot, card)| Some((slot, card?)));
        let mut cards: Vec<(usize, Card)> = on_offer.filter(|(_, card)| card.rare.is_none()).collect();
        cards.sort_by_key(|&(_, card)| (me.card_price(view.rules(), card), card.element.is_none()));
        let offered =
            |element: Element| cards.iter().filter(|(_, card)| card.element == Some(element)).count() as isize;

        let mut feeding = Self { piece, cards: Vec::new(), price: 0, still_missing: view.missing_copies(piece) };
        for &(slot, card) in &cards {
            let fitting = piece.avatar.elements().filter(|&element| card.element.is_none_or(|own| own == element));
            let scarcest = fitting
                .filter(|&element| wanted[element] > 0)
                .min_by_key(|&element| offered(element) - wanted[element] as isize);
            let price = feeding.price + me.card_price(view.rules(), card);
            let has_room = me.bench().len() + feeding.cards.len() < BENCH;
            if let Some(element) = scarcest.filter(|_| has_room && price <= me.gold) {
                wanted[element] -= 1;
                feeding.cards.push((slot, element));
                feeding.price = price;
                feeding.still_missing -= 1;
            }
        }
        feeding.cards.sort_unstable();
        feeding
    }

    /// What the card in a slot, counted from 1, does for this avatar. None if it is of no use to it.
    pub fn hint(&self, view: &SeatView<'_>, slot: usize) -> Option<UpgradeHint> {
        if let Some(&(_, element)) = self.cards.iter().find(|&&(own_slot, _)| own_slot == slot) {
            return view.hint_for(self.piece, element);
        }
        let card = view.me().shop[slot - 1].filter(|card| card.rare.is_none())?;
        let mut fitting = self.cards.iter().map(|&(_, element)| element).chain(self.piece.avatar.elements());
        let element = fitting.find(|&element| card.element.is_none_or(|own| own == element))?;
        view.hint_for(self.piece, element)
    }

    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.cards.iter().map(|&(slot, element)| Command::Buy { slot, element: Some(element) })
    }
}

/// How many more avatars of each element a piece needs for its next star, as far as the pool has them.
fn wanted_copies(view: &SeatView<'_>, piece: &Piece) -> EnumMap<Element, usize> {
    let mut wanted = EnumMap::default();
    for element in piece.avatar.elements() {
        wanted[element] = view.missing_of(piece, element).min(view.pool()[element] as usize);
    }
    wanted
}

/// A bench avatar that belongs in a full squad, and the one that it would replace.
pub struct Swap<'g> {
    pub entering: &'g Piece,
    pub leaving: &'g Piece,
}

impl<'g> Swap<'g> {
    /// An avatar belongs in the squad if it has more stars than one there, or if it would be the only tank.
    pub fn suggested(view: &SeatView<'g>) -> Option<Self> {
        let me = view.me();
        if me.has_board_room() {
            return None;
        }
        let is_tank = |piece: &Piece| piece.avatar.role == Role::Tank;
        let tanks = me.board().iter().filter(|piece| is_tank(piece)).count();
        let is_better = |swap: &Self| match (is_tank(swap.entering), is_tank(swap.leaving)) {
            (true, _) if tanks == 0 => swap.extra_stars() >= 0,
            (false, true) if tanks == 1 => false,
            _ => swap.extra_stars() > 0,
        };
        let pairs =
            me.bench().iter().flat_map(|entering| me.board().iter().map(move |leaving| Self { entering, leaving }));
        let better = pairs.filter(is_better);
        better.min_by_key(|swap| (-swap.extra_stars(), swap.entering.avatar.role != swap.leaving.avatar.role))
    }

    fn extra_stars(&self) -> isize {
        self.entering.avatar.stars() as isize - self.leaving.avatar.stars() as isize
    }

    /// An avatar of another role goes on to a hex that suits it.
    pub fn commands(&self, view: &SeatView<'_>) -> Vec<Command> {
        let role = self.entering.avatar.role;
        let better_hex = view.me().sensible_hex(view.rules(), role).filter(|_| role != self.leaving.avatar.role);
        let mut commands = vec![Command::Move { from: self.entering.at, to: self.leaving.at }];
        commands.extend(better_hex.map(|hex| Command::Move { from: self.leaving.at, to: Place::Board(hex) }));
        commands
    }
}
