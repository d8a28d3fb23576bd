//! The rule set as pages of text, for the codex and for `elements rules`.

mod extras;

pub use super::text_viewer::Page;
use super::text_viewer::TextViewer;
use crate::combat::Traits;
use crate::game::{Seat, SeatView, Verdict};
use crate::rules::{Avatar, Combination, Element, Fighter, Named, Role, Rules};
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::roster;
use crate::ui::{augments, hints};

pub(super) fn viewer(view: &SeatView<'_>) -> TextViewer {
    TextViewer::new(Act::Codex, styled::bold(TextColour::Text, "Codex"), pages(view.rules(), Some(view)))
}

/// With a seat's view, the pages have its own prices, and mark where that seat stands.
pub fn pages(rules: &Rules, view: Option<&SeatView<'_>>) -> Vec<Page> {
    let traits = view.map(|view| view.me().traits()).unwrap_or_default();
    // A free reroll is not the price of the others.
    let seat = Seat { free_rerolls: 0, ..view.map_or_else(|| Seat::new(rules), |view| view.me().clone()) };
    let mut pages = vec![
        Page::new("Traits", traits_page(rules, &traits)),
        Page::new("Counters", counters(rules)),
        Page::new("Roles", roles(rules)),
        Page::new("Elements", elements(rules)),
        Page::new("Shop", shop(rules, &seat, view)),
        Page::new("Rounds", rounds(rules, &seat)),
    ];
    pages.extend(extras::pages(rules, view));
    pages
}

fn heading(text: impl ToString) -> StyledText {
    styled::bold(TextColour::Text, text)
}

fn entry(label: impl ToString) -> StyledText {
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
        "Traits, for {} fielded avatars that carry the element",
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
            "Combinations, for the whole squad, with {} of both elements",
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
    let edge = |share: i32| styled::dim(format!("+{share}% damage along the ring, -{share}% against it."));
    vec![
        heading("By main element"),
        styled::join(elements.iter().chain(elements.first()).map(|&element| styled::element(element)), " > "),
        edge(combat.element_counter_share),
        StyledText::default(),
        heading("By role"),
        styled::join(roles.iter().chain(roles.first()).map(styled::text), " > "),
        edge(combat.role_counter_share).dim(" The two multiply."),
        StyledText::default(),
        heading("An attack"),
        entry("Roll").text("A d20 plus the attack bonus must reach the AC. A 1 always misses, a 20 always hits. Abilities always land."),
        entry("Advantage").text("The better of two rolls, against the stunned. Disadvantage is the worse, at long range. They cancel."),
        entry("Crit").text(format!("A hit with {} or more deals {}%.", 21 - combat.crit_faces, combat.crit_scale)),
        entry("Mana").text(format!("{} for an attack, {} for being hit.", combat.attack_mana, combat.hurt_mana)),
        entry("Stuns").text(format!("Each one on a unit lasts {}% of the one before.", combat.repeated_stun_share)),
    ]
}

fn body(rules: &Rules, name: String, fighter: Fighter) -> Vec<StyledText> {
    let body = rules.body(fighter);
    let long = if body.long_range > 0 { format!(" (long {})", body.long_range) } else { String::new() };
    let numbers = format!(
        "Life {}, AC {}, {:+} to hit, {}d{}+{} every {} s, range {}{long}",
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
    let scales = list(rules.upgrades.star_scale.map(|scale| f64::from(scale) / 100.0), ", ");
    let mut lines = vec![styled::dim(format!("With one star. Stars scale life, damage and abilities by {scales}."))];
    for &role in Role::ALL {
        lines.push(StyledText::default());
        lines.extend(body(rules, role.title(), Avatar::new(role, Element::Fire).into()));
        let numbers = &rules.roles[role];
        lines.push(
            entry("Ability").text(format!("At {} mana, within {}:", numbers.mana_to_cast, numbers.ability_range)),
        );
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
        "The main element's profile, and the form it adds to the ability. Burns pulse every {} s.",
        seconds(rules.combat.burn_pulse_ms)
    ));
    let describe = |element: Element| {
        let names = list(rules.elements[element].ability_names.values(), ", ");
        let profile = styled::bold(TextColour::Of(element), element)
            .column(11)
            .bold(TextColour::Text, rules.profile_text(element));
        [profile.text(format!(". {}", rules.form_text(element, None))), styled::text("").column(11).dim(names)]
    };
    [intro].into_iter().chain(Element::all().flat_map(describe)).collect()
}

fn upgrades(rules: &Rules, seat: &Seat) -> String {
    let Some(two) = hints::copies(rules, seat, 1) else { return "Your augments allow none.".into() };
    let third = match hints::copies(rules, seat, 2) {
        Some(three) => format!("{three} of each element for the third"),
        None => "your augments allow no third".into(),
    };
    format!("{two} one-star avatars of its element for the second star; {third}.")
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
    let mut lines = vec![
        entry("Prices").text(format!("Neutral card {}, element card {}, reroll {}.", shop.neutral_price, seat.element_price(rules), seat.reroll_price(rules))),
        entry("Selling").text(format!("All that was paid, less {} for each star above the first.", shop.sale_loss_per_star)),
        entry("Upgrades").text(upgrades(rules, seat)),
        entry("Unlocked").and(odds(&|count| count.to_string())),
        entry("Neutral cards").and(odds(&|count| format!("{}%", hints::neutral_percent(rules, seat, count)))),
        StyledText::default(),
        entry("Pool").text(format!(
            "{} tokens of each element, shared by all. Each element on an avatar takes one. An upgrade returns 1 in {} of those it consumes.",
            shop.pool_tokens, rules.upgrades.tokens_per_return
        )).text(list(scarce, "")),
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

fn rounds(rules: &Rules, seat: &Seat) -> Vec<StyledText> {
    let economy = &rules.economy;
    let levels = &rules.levels;
    let game = &rules.game;
    let combat = &rules.combat;
    let steps = economy
        .streak_gold
        .iter()
        .enumerate()
        .filter(|&(length, gold)| length > 0 && *gold != economy.streak_gold[length - 1]);
    let streaks =
        list(steps.map(|(length, _)| format!("+{} from {length}", seat.streak_gold(rules, length as i32))), ", ");
    let own_losses = match seat.life_lost_to(100) {
        100 => String::new(),
        share => format!(" You lose {share}% of that."),
    };
    let bosses =
        if rules.wilds.bosses.is_empty() { String::new() } else { format!(", and {}", augments::boss_rounds(rules)) };
    let stages = game.base_damage.iter().take(8);
    vec![
        entry("Life").text(format!("{}. Planning lasts {} s unless the clock is changed.", game.starting_life, game.planning_seconds)),
        entry("Income").text(format!(
            "{} a round, {} for a win, and 1 for every {} held, up to {}. You start with {}.",
            hints::base_income(rules, seat), seat.gold_for(rules, Verdict::Win), seat.gold_per_interest(rules), seat.max_interest(rules), economy.starting_gold
        )),
        entry("Streaks").text(format!("Wins or losses in a row pay {streaks}.")),
        entry("Levels").text(format!(
            "{} to {}, at {} XP each. A round gives {} XP; {} gold buys {}.",
            levels.first_level, rules.max_level(), list(&levels.xp_to_next, ", "), seat.xp_per_round(rules), seat.xp_price(rules), levels.xp_bought
        )),
        entry("A loss").text(format!(
            "Costs {} for each surviving enemy star, plus a base that changes every {} rounds: {}{}. A draw costs both the base.",
            game.damage_per_star, game.rounds_per_stage, list(stages, ", "), if game.base_damage.len() > 8 { " and so on" } else { "" }
        )).text(own_losses),
        entry("The Wilds").text(format!("The first {} rounds{bosses}. They do not count for streaks.", rules.wilds.rounds.len())),
        entry("Overtime").text(format!(
            "From {} s, damage grows by {}% each second and healing is {}%. At {} s the side with more life wins.",
            seconds(combat.overtime_ms), combat.overtime_percent_per_second, combat.overtime_healing_share, seconds(combat.limit_ms)
        )),
    ]
}
