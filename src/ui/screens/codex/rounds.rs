//! The codex's page of life, gold, levels and the length of a fight, with a seat's own numbers.

use super::{entry, list, seconds};
use crate::game::{Seat, Verdict};
use crate::rules::Rules;
use crate::ui::augments;
use crate::ui::styled::StyledText;

pub fn lines(rules: &Rules, seat: &Seat) -> Vec<StyledText> {
    vec![
        entry("Life").text(life(rules)),
        entry("Income").text(income(rules, seat)),
        entry("Streaks").text(streaks(rules, seat)),
        entry("Levels").text(levels(rules, seat)),
        entry("A loss").text(loss(rules)).text(own_share_of_a_loss(seat)),
        entry("The Wilds").text(wilds(rules)),
        entry("Opponents").text(
            "Nobody meets the same opponent twice running if that can be helped. \
            Then the pairs are chosen so that the table as a whole repeats the fewest meetings, and dice break ties. \
            Life and strength play no part.",
        ),
        entry("Ghosts").text(
            "When an odd number are alive, one fights a ghost: a copy of another player's squad. \
            Losing to it costs life as usual, but its owner neither gains nor loses. \
            Ghosts are shared out as opponents are, and the copy is of the player whom you have met least, \
            other than your last opponent.",
        ),
        entry("Overtime").text(overtime(rules)),
    ]
}

fn life(rules: &Rules) -> String {
    let game = &rules.game;
    format!(
        "You start with {} life. If several go out in one round, more life places higher: -2 beats -7. \
         A tie goes to whoever had more before that round, and then to the dice. \
         Planning lasts {} s unless the clock is changed.",
        game.starting_life, game.planning_seconds
    )
}

fn income(rules: &Rules, seat: &Seat) -> String {
    format!(
        "{} gold a round, {} for a win, and interest of 1 for every {} that you hold, up to {}. You start with {}.",
        seat.base_income(rules),
        seat.gold_for(rules, Verdict::Win),
        seat.gold_per_interest(rules),
        seat.max_interest(rules),
        rules.economy.starting_gold
    )
}

fn streaks(rules: &Rules, seat: &Seat) -> String {
    let gold = &rules.economy.streak_gold;
    let lengths_that_differ = (1..gold.len()).filter(|&length| gold[length] != gold[length - 1]);
    let steps =
        lengths_that_differ.map(|length| format!("{} after {length} in a row", seat.streak_gold(rules, length as i32)));
    let steps = list(steps, ", ");
    if steps.is_empty() {
        return "A run of wins or of losses changes nothing.".into();
    }
    format!("A run of wins or of losses pays extra gold each round: {steps}.")
}

fn levels(rules: &Rules, seat: &Seat) -> String {
    let levels = &rules.levels;
    format!(
        "Your level is how many avatars you can field, from {} to {}. The steps up take {} XP. \
         Each round gives {} XP, and {} gold buys {} more.",
        levels.first_level,
        rules.max_level(),
        list(&levels.xp_to_next, ", "),
        seat.xp_per_round(rules),
        seat.xp_price(rules),
        levels.xp_bought
    )
}

fn loss(rules: &Rules) -> String {
    const STAGES_SHOWN: usize = 8;
    let game = &rules.game;
    let stages = list(game.base_damage.iter().take(STAGES_SHOWN), ", ");
    let later_stages = if game.base_damage.len() > STAGES_SHOWN { " and so on" } else { "" };
    format!(
        "You lose {} life for each star of the enemies that survive, plus a base. The base changes every {} rounds: \
         {stages}{later_stages}. In a draw, both players lose the base.",
        game.damage_per_star, game.rounds_per_stage
    )
}

fn own_share_of_a_loss(seat: &Seat) -> String {
    match seat.life_lost_to(100) {
        100 => String::new(),
        share => format!(" You lose {share}% of that."),
    }
}

fn wilds(rules: &Rules) -> String {
    let bosses = if rules.wilds.bosses.is_empty() {
        String::new()
    } else {
        format!(", and a boss in {}", augments::boss_rounds(rules))
    };
    let rounds = match rules.wilds.rounds.len() {
        1 => "round".into(),
        count => format!("{count} rounds"),
    };
    format!("You fight creatures in the first {rounds}{bosses}. These do not count for streaks.")
}

fn overtime(rules: &Rules) -> String {
    let combat = &rules.combat;
    format!(
        "After {} s of a fight, damage grows by {}% each second, and heals have {}% of their strength. \
         After {} s, the side with more life left wins.",
        seconds(combat.overtime_ms),
        combat.overtime_percent_per_second,
        combat.overtime_healing_share,
        seconds(combat.limit_ms)
    )
}
