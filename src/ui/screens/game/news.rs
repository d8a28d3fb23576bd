//! Announcements: what has changed for the player since the screen last looked.

use enum_map::EnumMap;

use crate::combat::Traits;
use crate::game::{Place, Seat, SeatId, Verdict};
use crate::rules::Element;
use crate::ui::desk::{Context, TableView};
use crate::ui::hints;
use crate::ui::request::Cue;
use crate::ui::rich::{self, Rich};
use crate::ui::theme::Ink;

pub struct Known {
    traits: Traits,
    unlocked: EnumMap<Element, bool>,
    level: usize,
    places: Vec<Place>,
}

impl Known {
    pub fn of(seat: &Seat) -> Self {
        let places = seat.pieces.iter().map(|piece| piece.at).collect();
        Self { traits: seat.traits(), unlocked: seat.unlocked, level: seat.level, places }
    }

    /// Where an avatar has arrived from the shop, or back from a sale.
    pub fn newcomer(&self, seat: &Seat) -> Option<Place> {
        let grown = seat.pieces.len() > self.places.len();
        seat.pieces.iter().map(|piece| piece.at).find(|place| grown && !self.places.contains(place))
    }

    pub fn announce_changes(&self, table: TableView<'_>, context: &mut Context<'_>) {
        let (me, rules) = (table.me(), table.rules());
        let traits = me.traits();
        let unlocks =
            Element::all().filter(|&element| me.unlocked[element] && !self.unlocked[element]).map(|element| {
                let neutral = hints::neutral_percent(rules, me.unlocked_count());
                rich::element(element)
                    .text(" unlocked")
                    .dim(format!(": its cards join your shop ({neutral}% stay neutral)."))
            });
        let tiers = Element::all()
            .filter(|&element| traits.tier(rules, element) > self.traits.tier(rules, element))
            .map(|element| {
                let effect = rules.trait_text(element, traits.tier(rules, element));
                rich::bold(Ink::Of(element), format!("{element} {}", traits.count(element)))
                    .text(format!(": {effect}."))
            });
        let combinations = traits.combinations(rules).filter(|&combination| !self.traits.has(rules, combination));
        let combinations = combinations.map(|combination| {
            rich::bold(Ink::Gold, combination).text(format!("! {}", rules.combination_text(combination)))
        });
        let level = (me.level > self.level && me.is_playing())
            .then(|| rich::bold(Ink::Good, format!("Level {}", me.level)).text(": room for another avatar."));
        let news: Vec<Rich> = unlocks.chain(tiers).chain(combinations).chain(level).collect();
        if !news.is_empty() {
            context.sound(Cue::Announcement);
        }
        news.into_iter().for_each(|message| context.say(message));
    }
}

/// Tells what the last round did, as the next one opens.
pub fn tell_round(table: TableView<'_>, context: &mut Context<'_>) {
    let (view, me) = (table.view(), table.me());
    let last_round = table.lobby.rounds().len() as u32;
    if let Some(result) = me.last_result.filter(|result| result.round == last_round) {
        let name = table.opponent_name(result.opponent);
        context.note(match result.verdict {
            Verdict::Win => rich::ink(Ink::Good, format!("You beat {name}.")),
            Verdict::Loss => rich::ink(Ink::Bad, format!("You lost to {name}: -{} life.", result.damage_taken)),
            Verdict::Draw => rich::ink(Ink::Warning, format!("A draw with {name}: -{} life.", result.damage_taken)),
        });
        context.sound(if result.verdict == Verdict::Win { Cue::Win } else { Cue::Loss });
    }
    for standing in SeatId::all().map(|seat| view.standing(seat)) {
        let fell_now = standing.life <= 0 && standing.last_result.is_some_and(|result| result.round == last_round);
        if let Some(place) = standing.placement.filter(|_| fell_now) {
            context.say(rich::text(format!(
                "{} is out, in {} place.",
                table.name(standing.seat),
                rich::ordinal(place)
            )));
        }
    }
}
