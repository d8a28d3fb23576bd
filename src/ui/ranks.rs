//! Ranks and ratings in words.

use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::lab::progress::Progress;
use crate::lab::ranks::{BotMix, Ranks, Rating};
use crate::rules::{GameMode, Named};

pub const NOT_BY_RULE_FILE: &str = "The ranked tables are for the built-in rules.";

/// "1043", or "~1043" while it rests on few games.
pub fn rating(rating: Rating) -> String {
    format!("{}{}", if rating.is_provisional() { "~" } else { "" }, rating.rounded())
}

/// "Rating 1043 +21".
pub fn rating_change([before, after]: [i32; 2]) -> StyledText {
    let colour = if after >= before { TextColour::Good } else { TextColour::Bad };
    styled::dim("Rating ").bold(TextColour::Text, after).bold(colour, format!(" {:+}", after.saturating_sub(before)))
}

/// "5 easy, 2 normal".
fn bots(mix: BotMix) -> String {
    mix.kinds().map(|(difficulty, count)| format!("{count} {}", difficulty.name())).collect::<Vec<_>>().join(", ")
}

/// Why a table cannot be played, if it cannot.
pub fn refusal(rank: u8, progress: &Progress) -> Option<String> {
    let open = progress.highest_open_rank();
    let place = styled::ordinal(Ranks::shipped().opening_place);
    (rank > open).then(|| format!("Table {rank} is not open yet. Place {place} or better at table {open} first."))
}

/// A heading, and a line for each table.
pub fn tables(progress: &Progress, mode: GameMode) -> Vec<StyledText> {
    let ranks = Ranks::shipped();
    let line = |(rank, &mix): (u8, &BotMix)| {
        let is_open = rank <= progress.highest_open_rank();
        let state = match progress.best_place_at(rank) {
            Some(place) if place <= ranks.opening_place => styled::bold(TextColour::Good, styled::ordinal(place)),
            Some(place) => styled::text(styled::ordinal(place)),
            None if is_open => styled::bold(TextColour::Gold, "open"),
            None => styled::dim("closed"),
        };
        let colour = if is_open { TextColour::Text } else { TextColour::Dim };
        let strength = mix.mean_points(&ranks.bots[mode]);
        styled::coloured(colour, format!("{rank:>5}  {:<28}{strength:>6.0}   ", bots(mix))).and(state)
    };
    let heading = styled::dim(format!("Table  {:<28}Rating   Your best", "Bots"));
    [heading].into_iter().chain((1..).zip(&ranks.tables[mode]).map(line)).collect()
}
