//! The rule set as pages of text, for the codex and for `elements rules`.

mod extras;
mod rounds;

pub use super::text_viewer::Page;
use std::fmt::Display;

use super::text_viewer::TextViewer;
use crate::combat::Traits;
use crate::game::{Seat, SeatView};
use crate::rules::{Avatar, Combination, Element, Fighter, Named, Role, Rules};
use crate::ui::hints;
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::roster;

pub(super) fn viewer(rules: &Rules, view: Option<&SeatView<'_>>) -> TextViewer {
    TextViewer::new(Act::Codex, styled::bold(TextColour::Text, "Codex"), pages(rules, view))
}

/// With a seat's view, the pages have its own prices, and mark where that seat stands.
pub fn pages(rules: &Rules, view: Option<&SeatView<'_>>) -> Vec<Page> {
    let traits = view.map(|view| view.me().traits()).unwrap_or_default();
    // The codex gives the usual price of a reroll, even if the next one is free.
    let seat = Seat { free_rerolls: 0, ..view.map_or_else(|| Seat::new(rules), |view| view.me().clone()) };
    let mut pages = vec![
        Page::new("Traits", traits_page(rules, &traits)),
        Page::new("Counters", counters(rules)),
        Page::new("Roles", roles(rules)),
        Page::new("Elements", elements(rules)),
        Page::new("Shop", shop(rules, &seat, view)),
        Page::new("Rounds", rounds::lines(rules, &seat)),
    ];
    pages.extend(extras::pages(rules, view));
    pages
}

fn heading(text: impl Display) -> StyledText {
    styled::bold(TextColour::Text, text)
}

fn entry(label: impl Display) -> StyledText {
    styled::dim(label).column(14)
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn seconds(milliseconds: u32) -> f64 {
    f64::from(milliseconds) / 1000.0
}

fn traits_page(rules: &Rules, traits: &Traits) -> Vec<StyledText> {
    let mark = |active: bool| styled::coloured(TextColour::Good, if active { "◆ " } else { "  " });
    let mut lines = vec![heading(format!(
        "Traits: for avatars with the element, once {} of them are on the board",
        list(rules.combat.trait_tiers, "/")
    ))];
    lines.extend(Element::all().map(|element| {
        mark(traits.tier(rules, element) > 0)
            .and(styled::element(element))
            .column(15)
            .text(rules.trait_text(element, 0))
    }));
    lines.extend([
        StyledText::default(),
        heading(format!(
            "Combinations: for the whole squad, once {} avatars have each element",
            rules.combat.combination_avatars
        )),
    ]);
    lines.extend(Combination::ALL.iter().map(|&combination| {
        let name = mark(traits.has(rules, combination)).coloured(TextColour::Gold, combination).column(15);
        name.and(roster::pair(rules, combination)).dim(": ").text(rules.combination_text(combination))
    }));
    lines
}

fn counters(rules: &Rules) -> Vec<StyledText> {
    let elements = rules.element_ring();
    let roles = rules.role_ring();
    let combat = &rules.combat;
    let edge = |share: i32| match share {
        0 => styled::coloured(TextColour::Warning, "These counters are off in this game."),
        _ => styled::dim(format!("Each deals {share}% more damage to the next, and takes {share}% less from it.")),
    };
    let mut lines = vec![
        heading("By main element"),
        styled::join(elements.iter().chain(elements.first()).map(|&element| styled::element(element)), " > "),
        edge(combat.element_counter_share),
        StyledText::default(),
        heading("By role"),
        styled::join(roles.iter().chain(roles.first()).map(styled::text), " > "),
        edge(combat.role_counter_share).dim(" Both counters can apply to one hit."),
        StyledText::default(),
    ];
    lines.extend(attacks(rules));
    lines
}

fn attacks(rules: &Rules) -> Vec<StyledText> {
    let combat = &rules.combat;
    let target = "A unit keeps its target while that is in range. \
                  Otherwise it goes for the enemy that it can reach in the fewest steps.";
    let roll = "An attack hits if a d20 plus its bonus to hit reaches the target's armour, or AC. \
                A 1 always misses and a 20 always hits. Abilities never miss.";
    let advantage = "Two dice are rolled and the better one counts. Attacks on a stunned unit have it.";
    let disadvantage =
        "The worse of two dice counts. Shots at long range have it. With advantage too, one die is rolled.";
    let crit = format!(
        "A hit with a roll of {} or more deals {}% damage. Bonuses to crits add to that.",
        21 - combat.crit_faces,
        combat.crit_scale
    );
    let mana = format!("A unit gains {} when it attacks, and {} when it is hit.", combat.attack_mana, combat.hurt_mana);
    let stuns = format!("Each further stun on a unit lasts {}% as long as the one before.", combat.repeated_stun_share);
    vec![
        heading("An attack"),
        entry("Target").text(target),
        entry("Roll").text(roll),
        entry("Advantage").text(advantage),
        entry("Disadvantage").text(disadvantage),
        entry("Crit").text(crit),
        entry("Mana").text(mana),
        entry("Stuns").text(stuns),
    ]
}

fn body(rules: &Rules, name: String, fighter: Fighter) -> Vec<StyledText> {
    let body = rules.body(fighter);
    let long = if body.long_range > 0 { format!(" (long range {})", body.long_range) } else { String::new() };
    let numbers = format!(
        "Life {}, armour {}, {:+} to hit, {}d{}+{} damage every {} s, range {}{long}",
        body.life,
        body.armour_class,
        body.attack_bonus,
        body.dice_count,
        body.dice_sides,
        body.flat_damage,
        seconds(body.attack_ms),
        body.range,
    );
    let passives = body.passives.iter().map(|passive| entry(&passive.name).text(passive.text()));
    let powers = body.powers.iter().map(|power| entry(&power.name).text(power.description()));
    [heading(name).column(14).text(numbers)].into_iter().chain(passives).chain(powers).collect()
}

fn roles(rules: &Rules) -> Vec<StyledText> {
    let [one, two, three] = rules.upgrades.star_scale.map(|scale| f64::from(scale) / 100.0);
    let intro = format!(
        "Life, damage and abilities are multiplied by {one} with one star, {two} with two and {three} with three. \
         Ranges are in hexes. Bonuses from several nearby allies add up."
    );
    let mut lines = vec![styled::dim(intro)];
    for &role in Role::ALL {
        lines.push(StyledText::default());
        lines.extend(body(rules, role.title(), Avatar::new(role, Element::Fire).into()));
        let numbers = &rules.roles[role];
        let ability = format!(
            "Cast at {} mana, with a range of {}. Each star adds a part:",
            numbers.mana_to_cast, numbers.ability_range
        );
        lines.push(entry("Ability").text(ability));
        for (stars, text) in (1..).zip(rules.ability_texts(role, None)) {
            lines.push(styled::coloured(TextColour::Gold, "★".repeat(stars)).column(14).text(text));
        }
    }
    for &creature in rules.wilds.creatures.keys().filter(|&&creature| !extras::is_in_a_boss(rules, creature)) {
        lines.push(StyledText::default());
        lines.extend(body(rules, creature.title(), Fighter::Wild(creature)));
    }
    lines
}

fn elements(rules: &Rules) -> Vec<StyledText> {
    let intro = styled::dim(format!(
        "An avatar's main element gives it a bonus, and adds to its ability. The names are those of a tank's, \
         an archer's and a healer's ability. A burn hurts in pulses, one every {} s.",
        seconds(rules.combat.burn_pulse_ms)
    ));
    let describe = |element: Element| {
        let names = list(rules.elements[element].ability_names.values(), ", ");
        let profile = styled::bold(TextColour::Of(element), element)
            .column(11)
            .bold(TextColour::Text, rules.profile_text(element));
        [profile.text(format!(". Ability: {}", rules.form_text(element, None))), styled::text("").column(11).dim(names)]
    };
    [intro].into_iter().chain(Element::all().flat_map(describe)).collect()
}

fn upgrades(rules: &Rules, seat: &Seat) -> String {
    let Some(two) = hints::copies(rules, seat, 1) else { return "Your augments allow none.".into() };
    let third = match hints::copies(rules, seat, 2) {
        Some(three) => format!("A third takes {three} for each of its two elements."),
        None => "Your augments allow no upgrade to a third, but an avatar that has one keeps it.".into(),
    };
    format!("A second star uses up {} of the avatar's element. {third}", styled::count(two, "one-star avatar"))
}

fn shop(rules: &Rules, seat: &Seat, view: Option<&SeatView<'_>>) -> Vec<StyledText> {
    let shop = &rules.shop;
    let scarce = shop.scarce_tokens.iter().map(|(element, tokens)| format!(" {element} has only {tokens}."));
    let unlocked = view.map(|view| view.me().unlocked_count());
    // A row with a cell for each count of unlocked elements. The seat's own is in brackets.
    let odds = |cell_text: &dyn Fn(usize) -> String| {
        let cell = |count: usize| {
            let text = cell_text(count);
            if unlocked == Some(count) {
                styled::coloured(TextColour::Gold, format!("{:>6}", format!("[{text}]")))
            } else {
                styled::text(format!(" {text:>4} "))
            }
        };
        styled::join((0..=Element::ALL.len()).map(cell), "")
    };
    let prices = format!(
        "A neutral card costs {} gold, an element card {}, a reroll {}.",
        shop.neutral_price,
        seat.element_price(rules),
        seat.reroll_price(rules)
    );
    let selling = format!(
        "You get back all the gold that went into an avatar, less {} for each star above the first.",
        shop.sale_loss_per_star
    );
    let pool = format!(
        "All players share {} tokens of each element. An avatar needs one for each of its elements. \
         An upgrade returns one token to the pool for every {} avatars that it uses up.",
        shop.pool_tokens, rules.upgrades.tokens_per_return
    );
    let mut lines = vec![
        entry("Prices").text(prices),
        entry("Selling").text(selling),
        entry("Upgrades").text(upgrades(rules, seat)),
        StyledText::default(),
        styled::dim("The more elements you have unlocked, the fewer of your cards are neutral."),
        entry("Unlocked").and(odds(&|count| count.to_string())),
        entry("Neutral cards").and(odds(&|count| format!("{}%", hints::neutral_percent(rules, seat, count)))),
        StyledText::default(),
        entry("Pool").text(pool).text(list(scarce, "")),
    ];
    if let Some(view) = view {
        for (element, &left) in view.pool() {
            let bar = styled::bar(TextColour::Of(element), left.into(), rules.pool_tokens(element).into(), 30);
            let state = if view.me().unlocked[element] { "  in your shop" } else { "" };
            lines.push(styled::element(element).pad(14).and(bar).text(format!(" {left:>3}")).dim(state));
        }
    }
    lines.extend(extras::shop_lines(rules, seat));
    lines
}
