//! The wizard's last step: the avatar before and after, with a warning of anything that the player may regret.

use crate::combat::{Group, PreparedSquad, Traits};
use crate::game::{ConsumedPlaces, Lineup, Piece, Place, SeatView};
use crate::rules::{Avatar, Combination, Element, Named, Stats};
use crate::table::PendingUpgrade;
use crate::ui::hints;
use crate::ui::screens::drawing;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::menu::WIDE;
use crate::ui::widgets::sheet;

/// The widths of the first two of the three columns.
const LABEL_WIDTH: u16 = 15;
const BEFORE_WIDTH: u16 = 22;

/// An upgrade, and what it does to the squad's traits.
struct Review<'a> {
    view: &'a SeatView<'a>,
    at: Place,
    before: Avatar,
    after: Avatar,
    consumed: Vec<&'a Piece>,
    board_after: Lineup,
    traits_before: Traits,
    traits_after: Traits,
}

pub(super) fn lines(
    view: &SeatView<'_>,
    pending: &PendingUpgrade,
    element: Element,
    consumed: &ConsumedPlaces,
    ascii: bool,
) -> Vec<StyledText> {
    let me = view.me();
    let Some(after) = pending.avatar.upgraded(element) else { return Vec::new() };
    let staying = me.board().iter().filter(|piece| !consumed.contains(&piece.at));
    let upgraded = |piece: &Piece| if piece.at == pending.at { after } else { piece.avatar };
    let review = Review {
        view,
        at: pending.at,
        before: pending.avatar,
        after,
        consumed: consumed.iter().filter_map(|&place| me.at(place)).collect(),
        board_after: staying.clone().filter_map(|piece| Some((piece.at.hex()?, upgraded(piece).into()))).collect(),
        traits_before: me.traits(),
        traits_after: Traits::of(staying.map(upgraded)),
    };
    // The warning comes first, where a long review cannot push it out.
    let mut lines = Vec::from_iter(review.warning());
    lines.extend(review.avatar_lines());
    lines.extend(review.combination_lines());
    lines.push(review.consumed_line(ascii));
    styled::wrap_all(&lines, WIDE)
}

fn entry(label: &str) -> StyledText {
    styled::dim(label).column(LABEL_WIDTH)
}

fn comparison(label: &str, before: StyledText, after: StyledText) -> StyledText {
    entry(label).and(before.pad(BEFORE_WIDTH)).and(after)
}

impl Review<'_> {
    fn avatar_lines(&self) -> [StyledText; 7] {
        let Self { before, after, .. } = *self;
        let old = self.stats(before, &self.view.me().lineup());
        let new = self.stats(after, &self.board_after);
        let heading = |word: &str, avatar: Avatar| styled::dim(word).and(sheet::title(avatar.into()));
        let number = |label: &str, read: fn(&Stats) -> i32| {
            comparison(label, styled::text(read(&old)), styled::bold(TextColour::Good, read(&new)))
        };
        let after_width = WIDE - LABEL_WIDTH - BEFORE_WIDTH;
        let power = format!("Power x{:.2}. ", f64::from(new.power_scale) / f64::from(old.power_scale));
        let gained = self.view.rules().ability_texts(after.role, Some(&new))[after.stars() - 1].clone();
        [
            comparison("", heading("Before  ", before), heading("After  ", after)),
            comparison("Elements", sheet::elements(before, BEFORE_WIDTH - 1), sheet::elements(after, after_width)),
            number("Life", |stats| stats.life),
            number("Damage", Stats::mean_hit),
            comparison("Traits", self.trait_counts(&self.traits_before), self.trait_counts(&self.traits_after)),
            self.neutral_cards_line(),
            entry("Ability").text(power).coloured(TextColour::Good, "New: ").text(gained),
        ]
    }

    /// Traits and augments do nothing for an avatar on the bench.
    fn stats(&self, avatar: Avatar, board: &Lineup) -> Stats {
        let rules = self.view.rules();
        let squad = PreparedSquad::new(rules, Group::A, board, &self.view.me().augments);
        let fielded = self.at.hex().and_then(|hex| squad.stats_at(hex));
        fielded.unwrap_or_else(|| *rules.stats(avatar.into()))
    }

    fn changed_traits(&self) -> Vec<Element> {
        Element::all()
            .filter(|&element| self.traits_before.count(element) != self.traits_after.count(element))
            .collect()
    }

    /// The count and the tier of each trait that changes.
    fn trait_counts(&self, traits: &Traits) -> StyledText {
        let count = |element: Element| {
            let tier = "◆".repeat(traits.tier(self.view.rules(), element));
            styled::coloured(TextColour::Of(element), format!("{} {}{tier}", element.letters(), traits.count(element)))
        };
        let changed = self.changed_traits();
        if changed.is_empty() { styled::dim("no change") } else { styled::join(changed.into_iter().map(count), " ") }
    }

    fn neutral_cards_line(&self) -> StyledText {
        let fielded = self.after.elements().filter(|_| self.at.is_board());
        let (now, then) = hints::neutral_change(self.view, fielded);
        let colour = if then < now { TextColour::Warning } else { TextColour::Text };
        let share = |percent: usize| format!("{percent}% of cards");
        comparison("Any-element", styled::text(share(now)), styled::coloured(colour, share(then)))
    }

    fn combination_lines(&self) -> Vec<StyledText> {
        let rules = self.view.rules();
        let line = |gained: Combination| {
            entry("Combination").coloured(TextColour::Gold, gained).dim(format!(": {}", rules.combination_text(gained)))
        };
        hints::new_combinations(rules, &self.traits_before, &self.traits_after).into_iter().map(line).collect()
    }

    fn consumed_line(&self, ascii: bool) -> StyledText {
        let labels = self.consumed.iter().map(|piece| drawing::own_label(piece.avatar, ascii));
        entry("Consumes").and(styled::join(labels, " "))
    }

    fn warning(&self) -> Option<StyledText> {
        let rules = self.view.rules();
        let mut sentences = Vec::new();
        let fielded = self.consumed.iter().filter(|piece| piece.at.is_board());
        let fielded: Vec<String> =
            fielded.map(|piece| format!("{} on {}", piece.avatar.role.name(), piece.at)).collect();
        if !fielded.is_empty() {
            sentences.push(format!("It uses up your {}.", fielded.join(" and ")));
        }
        for element in self.changed_traits() {
            if self.traits_after.tier(rules, element) < self.traits_before.tier(rules, element) {
                let before = self.traits_before.count(element);
                let after = self.traits_after.count(element);
                sentences.push(format!("{element} drops from {before} to {after}."));
            }
        }
        for lost in hints::new_combinations(rules, &self.traits_after, &self.traits_before) {
            sentences.push(format!("{lost} ends."));
        }
        if !self.at.is_board() {
            sentences.push("This avatar is on the bench, where it does not fight.".into());
        }
        let label = styled::bold(TextColour::Warning, "! Warning").column(LABEL_WIDTH);
        (!sentences.is_empty()).then(|| label.coloured(TextColour::Warning, sentences.join(" ")))
    }
}
