//! What each augment on offer would do for the player now. It is found by taking it in an imagined game.

use super::numbers;
use super::numbers::Difference;
use crate::bot;
use crate::combat::{Group, HexSet, helped_by, shortfall};
use crate::game::{Command, Game, SEATS, SeatView, Turn};
use crate::rules::augments::Augment;
use crate::rules::effects::Count;
use crate::rules::{Rules, Slug};
use crate::ui::augments;
use crate::ui::chances::Opposition;
use crate::ui::screens::drawing;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::terrain;

pub struct Outlook {
    pub key: Slug,
    /// The avatars that it would act for. None if it does nothing in fights.
    pub helped: Option<HexSet>,
    /// Whether the squad's formation decides whom it acts for.
    pub is_about_position: bool,
    /// What its perks change.
    numbers: Vec<Difference>,
    pub odds: Vec<Difference>,
    /// Whether it had odds, and they were left out as foregone.
    pub hides_odds: bool,
}

/// Estimates how often a squad beats the living rivals, in percent.
struct Judge<'g> {
    view: SeatView<'g>,
    rivals: Opposition<'g>,
    as_it_stands: Option<i32>,
    /// If one card's odds are given for an arranged squad, all are, so that they can be compared.
    arranges: bool,
}

impl<'g> Judge<'g> {
    fn new(view: SeatView<'g>) -> Self {
        let rivals = Opposition::living_rivals(&view);
        let as_it_stands = rivals.win_percent(&view.me().lineup(), &view.me().augments);
        let arranges = view.rules().augments_of(&view.me().offer).any(is_about_position);
        Self { view, rivals, as_it_stands, arranges }
    }

    fn win_percent(&self, game: &Game) -> Option<i32> {
        let seat = &game[self.view.seat()];
        self.rivals.win_percent(&seat.lineup(), &seat.augments)
    }

    /// `after` is the game once the augment has been taken.
    fn standing_still(&self, after: &Game) -> Option<Difference> {
        Some(Difference::of_win_percent("Win chance", self.as_it_stands?, self.win_percent(after)?))
    }

    /// Both squads are arranged, so that the augment gets no credit for mending a poor formation.
    fn arranged(&self, after: Game) -> Option<Difference> {
        let win_percent = |mut game: Game| {
            bot::field_and_arrange(&mut Turn::new(&mut game, self.view.seat(), [false; SEATS], None));
            self.win_percent(&game)
        };
        let before = win_percent(self.view.imagine(0))?;
        Some(Difference::of_win_percent("If arranged", before, win_percent(after)?))
    }
}

fn is_about_position(augment: &Augment) -> bool {
    augment.effects.iter().flat_map(|effect| effect.counts()).any(Count::is_about_position)
}

impl Outlook {
    pub fn of_offer(view: &SeatView<'_>, with_odds: bool) -> Vec<Self> {
        let judge = with_odds.then(|| Judge::new(*view));
        let slots = (1..).zip(&view.me().offer);
        let mut cards: Vec<Self> = slots.filter_map(|(slot, &key)| Self::of(view, slot, key, judge.as_ref())).collect();
        // Odds that no card can move would make good augments look useless.
        if cards.iter().flat_map(|card| &card.odds).all(|odds| odds.is_foregone()) {
            for card in &mut cards {
                card.hides_odds = !card.odds.is_empty();
                card.odds.clear();
            }
        }
        cards
    }

    fn of(view: &SeatView<'_>, slot: usize, key: Slug, judge: Option<&Judge<'_>>) -> Option<Self> {
        let augment = view.rules().augments.list.get(&key)?;
        let mut after = view.imagine(0);
        after.apply_quietly(view.seat(), &Command::ChooseAugment { slot }).ok()?;
        let numbers = numbers::differences(view, &after[view.seat()]);
        let helped = (!augment.effects.is_empty()).then(|| helped_by(view.rules(), key, &view.me().lineup()));
        let is_about_position = is_about_position(augment);
        let mut odds = Vec::new();
        if let Some(judge) = judge {
            let helps_now = helped.is_some_and(|helped| !helped.is_empty());
            if helps_now {
                odds.extend(judge.standing_still(&after));
            }
            if is_about_position || (helps_now && judge.arranges) {
                odds.extend(judge.arranged(after));
            }
        }
        Some(Self { key, helped, is_about_position, numbers, odds, hides_odds: false })
    }

    /// The lower part of its card. What matters least comes last, where a short card cuts it off.
    pub fn lines(&self, view: &SeatView<'_>, width: u16, ascii: bool) -> Vec<StyledText> {
        let board = view.me().lineup();
        let mut lines: Vec<StyledText> = self.numbers.iter().map(|number| number.line(width)).collect();
        let mut icons = StyledText::default();
        match self.helped {
            None if self.numbers.is_empty() => lines.push(warning("It changes none of your numbers now.")),
            None => {}
            Some(HexSet::EMPTY) => {
                lines.push(warning(self.why_idle(view.rules())));
                let lack = shortfall(view.rules(), self.key, &board).and_then(augments::shortfall);
                lines.extend(lack.map(styled::text));
            }
            Some(helped) => {
                let share = if helped.len() == board.len() { "all".into() } else { format!("{} of", helped.len()) };
                let share = styled::bold(TextColour::Text, format!("{share} {}", board.len()));
                lines.push(styled::dim("Acts for").spread(share, width));
                let units = board.iter().filter(|(hex, _)| helped.contains(*hex));
                icons = styled::join(units.map(|&(_, fighter)| drawing::own_label(fighter, ascii)), " ");
            }
        }
        lines.extend(self.odds.iter().map(|odds| odds.line(width)));
        lines.extend((!icons.is_empty()).then_some(icons));
        styled::wrap_all(&lines, width)
    }

    fn why_idle(&self, rules: &Rules) -> &'static str {
        let marked = terrain::hexes_of_augment(rules, self.key, Group::A);
        if !marked.is_empty() && !marked.meets(rules.home()) {
            "Its hexes are under rocks in this game."
        } else if !self.numbers.is_empty() {
            "In fights it does nothing for this board."
        } else if self.is_about_position {
            "It does nothing where your avatars stand now."
        } else {
            "It does nothing for this board."
        }
    }
}

fn warning(words: &str) -> StyledText {
    styled::bold(TextColour::Warning, "!").column(2).coloured(TextColour::Warning, words)
}
