//! The help: how to play, what the board's marks mean, and the keys as they are bound.

use std::sync::Arc;

use super::text_viewer::{Page, TextViewer};
use crate::game::Seat;
use crate::lab::coach::{CONTENDER, DECISIVE_GAIN, FAVOURITE};
use crate::lab::ranks::Rating;
use crate::rules::{Difficulty, Element, Named, Role, Rules};
use crate::ui::context::{Context, UiState};
use crate::ui::keymap::{self, Act, Keymap, Mode, NO_KEY};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::terrain::Ground;
use crate::ui::widgets::{icon, shop};
use crate::ui::{hints, tips};

pub fn help(context: &Context<'_>, mode: Mode) -> TextViewer {
    let rules = context.table.map_or_else(|| context.ui.rules(), |table| Arc::clone(table.rules()));
    let seat = context.table.map_or_else(|| Seat::new(&rules), |table| table.me().clone());
    let keymap = &context.ui.keymap;
    let mut pages = vec![
        Page::new("Basics", basics(&rules, &seat, context.ui)),
        Page::new("Board", marks(context.ui.theme().ascii)),
    ];
    let page_of_keys = |mode: Mode| Page::new(&mode.title(), keys(keymap, mode));
    pages.extend([Mode::Planning, Mode::Fight, Mode::Debugger].map(page_of_keys));
    pages.push(Page::new("Mouse", mouse()));
    pages.push(Page::new("Augments", augments(context.ui)));
    pages.extend([Mode::Sandbox, Mode::Puzzle].map(page_of_keys));
    let wanted = first_page(context, mode);
    let first = pages.iter().position(|page| page.title == wanted).unwrap_or(0);
    TextViewer::new(Act::Help, styled::bold(TextColour::Text, "Help"), pages).at_page(first)
}

/// The title of the page that fits what the player is doing.
fn first_page(context: &Context<'_>, mode: Mode) -> String {
    match context.table {
        Some(table) if mode == Mode::Menu && !table.me().offer.is_empty() => "Augments".into(),
        Some(table) if tips::has_yet_to_begin(context.ui, table) => "Basics".into(),
        _ => mode.title(),
    }
}

fn entry(label: &str) -> StyledText {
    styled::bold(TextColour::Key, label).column(13)
}

fn keys(keymap: &Keymap, mode: Mode) -> Vec<StyledText> {
    let labels = |acts: &[Act]| {
        let has_keys = acts.iter().any(|&act| keymap.has_key_in(mode, act));
        let labels = if has_keys { keymap.all_labels(acts) } else { NO_KEY.into() };
        styled::bold(TextColour::Key, labels).text(" ").column(14)
    };
    keymap::help(mode).iter().map(|line| labels(&line.acts).text(line.text)).collect()
}

fn basics(rules: &Rules, seat: &Seat, ui: &UiState) -> Vec<StyledText> {
    let recipe = match [1, 2].map(|stars| hints::copies(rules, seat, stars)) {
        [None, _] => "Your augments allow no upgrade.".into(),
        [Some(two), three] => {
            let third = three.map_or("your augments allow no third star".into(), |three| {
                format!("a third star takes {three} of each")
            });
            format!("It consumes {two} one-star avatars of the same element, of any role; {third}.")
        }
    };
    let tiers = rules.combat.trait_tiers.map(|tier| tier.to_string()).join(", ");
    let [favourite, contender, gain] = [FAVOURITE, CONTENDER, DECISIVE_GAIN].map(|share| share * 100.0);
    vec![
        entry("The goal").text(format!(
            "Outlive seven rivals. All start with {} life; \
             each round your squad fights by itself, and the loser loses life: \
             more in later rounds, and more for each enemy left standing.",
            rules.game.starting_life
        )),
        entry("Buy")
            .text("A card is a tank, an archer or a healer. It goes to your bench; ")
            .and(ui.key(Act::Bench))
            .text(" stands it on the board."),
        entry("Elements").text(
            "You choose the element of a neutral card, which says \"any element\". \
            Fielding an element brings its cards into your shop, so fewer are neutral.",
        ),
        entry("Upgrade").and(ui.key(Act::Upgrade)).text(format!(" adds a star and an element. {recipe}")),
        entry("Traits").text(format!(
            "{tiers} avatars that share an element all gain from it, more at each of these tiers. \
            To catch up with a rival's traits, give the same elements to more of your avatars as you upgrade them. \
            Two traits together may form a combination."
        )),
        entry("Gold").text(format!(
            "Every {} gold that you keep pays 1 more each round, up to {}. \
                Wins, and runs of wins or of losses, pay extra. Gold that is left at the end counts for nothing: \
                once you have your levels and stars, replace the avatars that your last rivals counter.",
            seat.gold_per_interest(rules),
            seat.max_interest(rules)
        )),
        entry("Levels")
            .text(format!("Your level is the size of your squad. A round gives {} XP. ", seat.xp_per_round(rules)))
            .and(ui.key(Act::BuyXp))
            .text(format!(" buys {} XP for {} gold, and key ", rules.levels.xp_bought, seat.xp_price(rules)))
            .and(ui.key(Act::LevelUp))
            .text(" buys all that the next level needs."),
        entry("Counters")
            .text(
                "Each element and each role beats one other. Only an avatar's main element, its first, counts. \
            Answer a counter with other main elements, or by standing elsewhere. \
            In Augments, attuning changes an avatar's main element. ",
            )
            .and(ui.key(Act::Codex))
            .text(" opens the codex, with every number."),
        entry("Placing")
            .text(
                "Each unit attacks the enemy that it can reach soonest, so placing decides who takes the blows. \
                Put tanks in front, archers behind them, and a healer near the tanks. \
                Keep an avatar away from what beats it, and spread out against abilities that hit neighbours. ",
            )
            .and(ui.key(Act::Overlay))
            .text(" maps threats and targets. The best placing differs from one opponent to the next."),
        entry("Their board")
            .text(
                "Easy and normal bots plan before you, so you see the board that you will fight. \
                Of hard bots, masters and people you see the board that they last fought with. ",
            )
            .and(ui.key(Act::Next))
            .text(" scouts each player, and says which it is."),
        entry("Odds").text(
            "A practice game, from the title screen, shows your odds before each fight. \
            In other games you place your squad by eye. The coach gives the odds after a loss, \
            and the review at the end gives every round's.",
        ),
        entry("A loss").text(format!(
            "The coach fights it again on other dice, and gives the first verdict that fits. Unlucky: you win {favourite:.0}% or more. \
            Misplaced: one move adds {gain:.0} points or more, and reaches {contender:.0}%. \
            Close: you win {contender:.0}% or more. Outmatched: their squad is stronger, or counters yours."
        )),
        entry("Rating").text(format!(
            "You start at {}, and a normal bot has {}. It rises when you place better than the ratings predict, \
            so against stronger rivals a middling place can raise it. It moves most in your first games, ranked or not.",
            Rating::default().rounded(),
            Rating::of_bot(rules.mode, Difficulty::Normal).rounded()
        )),
        entry("Ranked").text("Ten tables of ever stronger bots. First or second place at one opens the next."),
    ]
}

fn marks(ascii: bool) -> Vec<StyledText> {
    let role = |&role: &Role| {
        let shapes = format!("{} {}", icon::shape(role, true, ascii), icon::shape(role, false, ascii));
        entry(&shapes).text(format!("{role}, yours and theirs: {}", shop::role_blurb(role)))
    };
    let elements = Element::all()
        .map(|element| styled::coloured(TextColour::Of(element), format!("{} {element}", element.letters())));
    let others = [
        ("★2  ↑", "Its stars; ready to be upgraded. The elements that upgrades added are below"),
        ("empty", "Your squad has room for another avatar, on any hex of your half"),
        ("•  ·  +", "The selected avatar's range, long range and healing"),
        ("━━━═╌", "Life, then shield. Mana is an underline, or a gauge at the side"),
        ("B S Z", "Burning, slowed, stunned"),
        (
            "H T V",
            "Hastened; taunted into attacking a tank; veiled, so harder to hit. Of several statuses one shows; select the unit to see all",
        ),
        ("212!▲", "The damage of the last moment, added up: ! for a crit, ▲ for a counter"),
        ("DAMAGE", "Lists each unit by the hex where it began. It leaves out damage beyond a kill"),
        ("→ ↓ ╲ ╱", "A shot on its way. On the targets map: whom a unit goes for"),
        ("◆  +", "An ability or a heal on its way"),
        ("« »  ( )", "A cast; a shield or a heal"),
        ("+6-9 next", "This round pays 6 to 9 gold, depending on how the fight goes"),
        (
            "c4 needs 2",
            "On a card: the next star of c4 takes two more of this element. The card would serve any other avatar of that element as well",
        ),
        ("+trait", "On a card: fielding it would start or strengthen its element's trait"),
        ("3/4 ◆··", "A trait: 3 avatars have it, and its next tier takes 4; one ◆ a tier"),
        ("+ Magma", "Below your augments or traits: one of your combinations"),
        ("◊ ▄█▄ ^^^", "Special hexes: see the Augments page"),
        ("━·━X━█─x", "A replay's timeline: a cast, one of yours falls, now, one of theirs falls"),
        ("» ×  W3 L3", "In the player list: you, your next opponent, three wins or losses in a row"),
        ("ghost", "With an odd number of players, one of them fights a copy of another's squad"),
        (
            "-7 life",
            "In the standings: of those who go out together, more life places higher. If that ties, so does more life before the round",
        ),
    ];
    let others = others.map(|(mark, meaning)| entry(mark).text(meaning));
    Role::ALL.iter().map(role).chain([entry("Elements").and(styled::join(elements, "  "))]).chain(others).collect()
}

fn augments(ui: &UiState) -> Vec<StyledText> {
    let ground = |ground: Ground, meaning: &str| ground.mark().column(13).text(meaning);
    vec![
        entry("The mode").text("Choose it with the arrows, on the title screen's New game."),
        entry("Augments")
            .text("In some rounds you take one of three cards, and keep it. ")
            .and(ui.key(Act::Back))
            .text(" puts them aside and ")
            .and(ui.key(Act::Offer))
            .text(" brings them back. If you fight first, one is chosen for you."),
        entry("The twist")
            .text("One rule for everybody, for the whole game. ")
            .and(ui.key(Act::Overview))
            .text(" shows it, with everybody's augments and the next boss."),
        entry("Bosses").text("Each asks for a formation, and pays if you beat it."),
        entry("Rare cards")
            .text(
                "Cards with ★★ or ★★★ are bargains that come with their stars. No limit on upgrades applies to them. \
                Fielding one unlocks its new elements. ",
            )
            .and(ui.key(Act::Sheet))
            .text(" shows its sheet before you buy."),
        entry("Attuning").and(ui.key(Act::Attune)).text(" pays to change which of an avatar's elements is its main. Its dialog shows the odds against your next opponent."),
        StyledText::default(),
        ground(Ground::Rock, "A rock. Nobody can enter it, and shots pass over it"),
        ground(Ground::Burning, "A hex that burns"),
        ground(Ground::Healing, "A hex that heals"),
        ground(Ground::Own, "A hex of one of your augments"),
        ground(Ground::Theirs, "A hex of one of theirs"),
        entry("").dim("A sign stays on the tip of a hex while a unit stands there."),
    ]
}

fn mouse() -> Vec<StyledText> {
    let uses = [
        ("Click", "Buy a card, select a place, scout a name, or press an entry of the key bar"),
        ("Right-click", "A neutral card: buy it with the last element. The board: send to the bench. The bench: sell"),
        ("Drag", "Move an avatar between any two places"),
        ("Hover", "Details of a unit, card, trait or player"),
        ("Wheel", "Board size"),
        ("Shift", "Held down, lets most terminals select text as usual. The settings can switch the mouse off"),
    ];
    uses.map(|(gesture, meaning)| entry(gesture).text(meaning)).into()
}
