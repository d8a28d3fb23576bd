//! Sums that the screens do for the player: what a card, an element or a round would do.

use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::combat::Traits;
use crate::game::{Piece, Seat, SeatView, UpgradeHint, Verdict};
use crate::rules::{Avatar, Combination, Element, LARGEST_SQUAD, Role, Rules};

/// Whether one more avatar of an element on the board would reach a tier, and the count that it would make.
pub fn trait_step(view: &SeatView<'_>, element: Element) -> (bool, u8) {
    let rules = view.rules();
    let traits = view.me().traits();
    let count = traits.count(element) + 1;
    let could_be_fielded = usize::from(count) <= view.me().places();
    (could_be_fielded && rules.trait_tier(count) > traits.tier(rules, element), count)
}

/// Whether augments have made the squad as large as it can be, while there are still levels to buy.
pub fn is_xp_useless(view: &SeatView<'_>) -> bool {
    view.me().places() == LARGEST_SQUAD && view.me().level < LARGEST_SQUAD
}

/// The combinations that `after` has and `before` lacks.
pub fn new_combinations(rules: &Rules, before: &Traits, after: &Traits) -> Vec<Combination> {
    after.combinations(rules).filter(|&combination| !before.has(rules, combination)).collect()
}

/// What one more spare does for a fielded avatar: "c4 needs 2", or "upgrades c4" if it is the last.
pub fn upgrade_progress(hint: UpgradeHint) -> Option<StyledText> {
    let hex = hint.at.hex()?;
    Some(if hint.completes {
        styled::bold(TextColour::Gold, format!("upgrades {hex}"))
    } else {
        styled::text(format!("{hex} needs {}", hint.need + 1 - hint.have))
    })
}

/// The bench avatars that a piece's next star still needs: "2 Fire, 1 Wind". `name` words an element.
pub fn missing_spares(view: &SeatView<'_>, piece: &Piece, name: fn(Element) -> String) -> StyledText {
    let need = |element: Element| {
        let missing = view.missing_of(piece, element);
        (missing > 0).then(|| styled::text(format!("{missing} ")).coloured(TextColour::Of(element), name(element)))
    };
    styled::join(piece.avatar.elements().filter_map(need), ", ")
}

/// Whether an element does any better against the one that it beats.
pub fn have_counters(rules: &Rules) -> bool {
    rules.combat.element_counter_share > 0
}

/// How many of the next opponent's avatars an element beats, and how many beat it.
pub fn matchup(view: &SeatView<'_>, element: Element) -> StyledText {
    if !have_counters(view.rules()) {
        return styled::dim("even");
    }
    let elements = &view.rules().elements;
    let enemies = view.enemy_board();
    let mains: Vec<Element> = enemies.iter().filter_map(|(_, fighter)| fighter.avatar()).map(Avatar::main).collect();
    let beaten = mains.iter().filter(|&&main| elements[element].beats == main).count();
    let feared = mains.iter().filter(|&&main| elements[main].beats == element).count();
    let good = (beaten > 0).then(|| styled::coloured(TextColour::Good, format!("beats {beaten}")));
    let bad = (feared > 0).then(|| styled::coloured(TextColour::Bad, format!("fears {feared}")));
    if beaten + feared == 0 { styled::dim("even") } else { styled::join(good.into_iter().chain(bad), " ") }
}

/// The percentage of cards that are neutral, for a seat that has unlocked so many elements.
pub fn neutral_percent(rules: &Rules, seat: &Seat, unlocked: usize) -> usize {
    (seat.neutral_millionths(rules, unlocked) + 5000) / 10_000
}

/// The least and the most that this round can pay: "+6-9".
pub fn income_range(view: &SeatView<'_>) -> String {
    let after = |verdict: Verdict| view.me().income_after(view.rules(), verdict);
    let reward = view.boss().map_or(0, |boss| boss.reward_gold);
    let mut incomes = [after(Verdict::Win) + reward, after(Verdict::Loss), after(Verdict::Draw)];
    incomes.sort_unstable();
    let [least, _, most] = incomes;
    if least == most { format!("+{least}") } else { format!("+{least}-{most}") }
}

/// How many one-star avatars of each element a seat needs to upgrade an avatar with so many stars, if it may.
pub fn copies(rules: &Rules, seat: &Seat, stars: usize) -> Option<usize> {
    let mut elements = Element::all().take(stars);
    let one_star = Avatar::new(Role::Tank, elements.next()?);
    let any_with_these_stars = elements.try_fold(one_star, Avatar::upgraded)?;
    seat.copies_for(rules, any_with_these_stars)
}

/// The chance of a neutral card now, and once these elements have stood on the board.
pub fn neutral_change(view: &SeatView<'_>, elements: impl Iterator<Item = Element>) -> (usize, usize) {
    let me = view.me();
    let rules = view.rules();
    let fresh = elements.filter(|&element| !me.unlocked[element]).count();
    (neutral_percent(rules, me, me.unlocked_count()), neutral_percent(rules, me, me.unlocked_count() + fresh))
}

/// What losing this round, to the whole of the opponent's board as it is known, would cost a seat.
pub fn life_at_stake(view: &SeatView<'_>, seat: &Seat) -> i32 {
    let rules = view.rules();
    let stars: usize = view.enemy_board().iter().map(|(_, fighter)| fighter.stars()).sum();
    // A board that is known only as it last fought may have grown by an avatar and an upgrade or two.
    const UNSEEN_STARS: usize = 3;
    let is_out_of_date = view.me().opponent.owner().is_some_and(|owner| !view.sees_live(owner));
    let most_stars = if is_out_of_date { stars + UNSEEN_STARS } else { stars };
    seat.life_lost_to(rules.base_damage(view.round()) + rules.game.damage_per_star * most_stars as i32)
}
