//! The planning screen's picture: the board, the bench, the shop and the three bars.

use ratatui::layout::Rect;

use super::planning::Planning;
use super::planning_panels;
use crate::combat::{Fight, Group};
use crate::game::{Command, Opponent, Place, SeatId};
use crate::rules::Fighter;
use crate::ui::canvas::{Canvas, Target, centred};
use crate::ui::context::{TableView, UiState};
use crate::ui::keymap::Act;
use crate::ui::layout::Layout;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};
use crate::ui::widgets::bars::{self, ARROWS, Button, button};
use crate::ui::widgets::board::{self, HexBackgrounds};
use crate::ui::widgets::icon::{Badge, UnitIcon};
use crate::ui::widgets::overlay::{self, Overlay, OverlayView};
use crate::ui::widgets::terrain::Terrain;
use crate::ui::widgets::{roster, shop};
use crate::ui::{augments, hints};

pub fn draw(canvas: &mut Canvas<'_>, ui: &UiState, table: TableView<'_>, planning: &Planning, overlay: Overlay) {
    let layout = Layout::new(canvas.area(), &ui.settings);
    let preview = planning.preview(table);
    let terrain = Terrain::of(table.rules(), &planning.setup(table), Group::A);
    draw_top(canvas, layout.top, table, planning);
    planning_panels::draw(canvas, &layout, ui, table, planning, &preview);
    let legend = draw_board(canvas, &layout, table, planning, &preview, &terrain, overlay);
    if table.me().is_playing() {
        draw_bench(canvas, &layout, table, planning);
        shop::cards(canvas, &layout, ui, &table.view());
    } else {
        let pairs =
            SeatId::all().filter_map(|seat| table.view().standing(seat).last_result.map(|result| (seat, result)));
        let lines = pairs
            .filter(|(_, result)| result.round + 1 == table.view().round() && result.damage_taken > 0)
            .map(|(seat, result)| {
                styled::text(format!(" {} lost ", table.name(seat)))
                    .coloured(TextColour::Bad, result.damage_taken)
                    .text(format!(" life to {}.", table.opponent_name(result.opponent, result.round)))
            });
        canvas.lines(layout.fight_log(), &lines.collect::<Vec<_>>());
    }
    let brackets = if planning.held.is_some() { ['{', '}'] } else { ['[', ']'] };
    if planning.cursor.is_board() || table.me().is_playing() {
        board::bracket(canvas, layout.place(planning.cursor), brackets, TextColour::Gold);
    }
    draw_cards_on_board(canvas, &layout, ui, table, planning);
    if let Some((at, piece)) = planning.dragged.zip(planning.held.and_then(|place| table.me().at(place))) {
        canvas.put_around(at.x, at.y, &UnitIcon::new(piece.avatar, true).label(canvas.theme.ascii));
    }
    let ground = planning.inspected().hex().and_then(|hex| terrain.describe(hex, layout.message.width));
    let message = status(ui, table, planning).or(legend).or(ground).or_else(|| advice(ui, table, planning.cursor));
    bars::message(canvas, layout.message, ui, message);
    bars::keys(canvas, layout.keys, ui, &buttons(table, planning));
}

fn draw_top(canvas: &mut Canvas<'_>, area: Rect, table: TableView<'_>, planning: &Planning) {
    let view = table.view();
    let me = table.me();
    let rules = table.rules();
    let mut facts = super::round_facts(table, view.standing(planning.followed(table)).opponent).to_vec();
    if me.is_playing() {
        let gold = styled::bold(TextColour::Gold, me.gold);
        let income = me.income(rules);
        let xp = rules.xp_to_next(me.level).map_or_else(|| "max".into(), |needed| format!("{}/{needed}", me.xp));
        let squad = styled::coloured(
            if me.has_board_room() { TextColour::Warning } else { TextColour::Text },
            format!("{}/{}", me.board().len(), me.places()),
        );
        facts.extend([
            [
                styled::dim("Gold ").and(gold.clone()).dim(format!(" (+{income} next)")),
                styled::dim("Gold ").and(gold).dim(format!(" +{income}")),
            ],
            [
                styled::dim("Level ").text(me.level).dim(format!(" ({xp})")),
                styled::dim("Lv ").text(me.level).dim(format!(" {xp}")),
            ],
            [styled::dim("Board ").and(squad.clone()), styled::dim("Bd ").and(squad)],
        ]);
        if hints::loss_could_be_last(&view) {
            facts.push([
                styled::bold(TextColour::Bad, "! A loss could be your last"),
                styled::bold(TextColour::Bad, "! Last life"),
            ]);
        }
    } else {
        let following = styled::dim("Spectating ").bold(TextColour::Friend, table.name(planning.followed(table)));
        facts.insert(1, [following.clone(), following]);
    }
    let clock = match table.time_left().map(|left| left.div_ceil(1000)) {
        _ if planning.bots_are_slow() => styled::bold(TextColour::Warning, "Bots are thinking"),
        Some(seconds) => styled::bold(
            if seconds <= 5 { TextColour::Bad } else { TextColour::Text },
            format!("{}:{:02}", seconds / 60, seconds % 60),
        ),
        None => styled::dim("Plan"),
    };
    bars::top(canvas, area, &facts, &clock);
}

fn own_token(table: TableView<'_>, place: Place, fighter: Fighter) -> UnitIcon {
    let ready = table
        .me()
        .at(place)
        .is_some_and(|piece| Fighter::from(piece.avatar) == fighter && table.view().can_upgrade(piece));
    UnitIcon { badge: ready.then_some(Badge::Upgradable), ..UnitIcon::new(fighter, true) }
}

/// Returns the overlay's legend.
fn draw_board(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    table: TableView<'_>,
    planning: &Planning,
    preview: &Fight<'_>,
    terrain: &Terrain<'_>,
    overlay: Overlay,
) -> Option<StyledText> {
    let mut backgrounds = HexBackgrounds::default();
    let selected = planning.inspected().hex().and_then(|hex| preview.unit_at(hex));
    let overlay_view = OverlayView { overlay, fight: preview, selected, viewer: Group::A };
    let legend = overlay_view.lay_on(&mut backgrounds);
    if let Some(id) = selected.filter(|_| overlay == Overlay::Off) {
        overlay::reach(&mut backgrounds, &preview[id]);
    }
    terrain.lay_on(&mut backgrounds, overlay != Overlay::Off);
    for (id, unit) in preview.units() {
        let side = if unit.group == Group::A { Tint::Friend } else { Tint::Foe };
        backgrounds.occupy(
            unit.hex,
            if Some(id) == selected { Tint::Cursor } else { side },
            overlay.is_map() && Some(id) != selected,
        );
    }
    board::draw(canvas, &layout.grid, &backgrounds);
    for (_, unit) in preview.units() {
        let icon = if unit.group == Group::A {
            own_token(table, Place::Board(unit.hex), unit.fighter)
        } else {
            UnitIcon::new(unit.fighter, false)
        };
        icon.draw(canvas, layout.grid.body(unit.hex));
    }
    overlay_view.annotate(canvas, &layout.grid);
    legend
}

fn draw_bench(canvas: &mut Canvas<'_>, layout: &Layout, table: TableView<'_>, planning: &Planning) {
    shop::bench(canvas, layout, &table.view());
    for piece in table.me().bench() {
        let body = layout.place(piece.at);
        canvas.tint(body, if piece.at == planning.cursor { Tint::Cursor } else { Tint::Friend });
        UnitIcon { faded: planning.held == Some(piece.at), ..own_token(table, piece.at, piece.avatar.into()) }
            .draw(canvas, body);
    }
}

/// The recap, or else in the opening rounds a tip. Either lies on the far rows of the opponent's half. While the recap
/// shows, a boss is announced at the other end.
fn draw_cards_on_board(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    ui: &UiState,
    table: TableView<'_>,
    planning: &Planning,
) {
    let width = layout.grid.area.width.min(64);
    let boss = table.view().boss();
    let tips = table.me().opponent == Opponent::Wilds
        && boss.is_none()
        && planning.scouted.is_none()
        && planning.cursor.hex().is_none_or(|hex| hex.row() < 6);
    let (title, colour, lines) = match &planning.recap {
        Some(recap) if planning.shows_recap => (recap.headline(), recap.colour(), recap.card(width - 4, ui)),
        _ if tips => {
            (styled::bold(TextColour::Key, "Tip"), TextColour::Key, hints::tip(&table.view(), ui).wrap(width - 4))
        }
        _ => return,
    };
    let mut lay = |title: &StyledText, colour: TextColour, lines: &[StyledText], at_bottom: bool| {
        let grid = layout.grid.area;
        let height = lines.len() as u16 + 2;
        let y = if at_bottom { grid.bottom().saturating_sub(height) } else { grid.y };
        // A click goes through a card to the hex below, as a key does.
        let inside =
            canvas.see_through(|canvas| canvas.card(Rect { y, ..centred(grid, width, height) }, title, colour));
        canvas.lines(inside, lines);
    };
    lay(&title, colour, &lines, layout.grid.turned);
    if let Some(boss) = boss {
        let title = styled::bold(TextColour::Foe, "Boss: ").and(augments::boss_name(boss));
        lay(&title, TextColour::Foe, &augments::boss_briefing(boss).wrap(width - 4), !layout.grid.turned);
    }
}

/// What the message line says of a mode that the player is in, or of what the pointer is over.
fn status(ui: &UiState, table: TableView<'_>, planning: &Planning) -> Option<StyledText> {
    let rules = table.rules();
    if let Some(column) = planning.typed_place {
        let typed = column.map(String::from).unwrap_or_default();
        return Some(
            styled::bold(TextColour::Key, format!("Go to: {typed}_")).dim("  a hex such as c4, or a bench number"),
        );
    }
    match planning.hover {
        Some(Target::Trait(element)) => {
            Some(styled::element(element).text(format!(": {}.", rules.trait_text(element, 0))))
        }
        Some(Target::Combination(combination)) => {
            Some(roster::pair(rules, combination).text(format!(": {}", rules.combination_text(combination))))
        }
        Some(Target::Seat(seat)) => Some(describe_player(table, seat)),
        _ => (planning.scouted.filter(|_| table.me().is_playing()))
            .map(|seat| {
                styled::first_fit(
                    ui.size.width,
                    [
                        styled::bold(TextColour::Gold, "Scouting ").and(describe_player(table, seat)),
                        describe_player(table, seat),
                    ],
                )
            })
            .or_else(|| super::waiting_for(table)),
    }
}

fn describe_player(table: TableView<'_>, seat: SeatId) -> StyledText {
    let occupant = table.occupant(seat);
    let style =
        if occupant.person.is_some() { "a person".into() } else { table.rules().style_text(occupant.bot.style) };
    let board = if table.view().sees_live(seat) { "as it stands" } else { "as it last fought" };
    styled::bold(TextColour::Text, &occupant.name).text(format!(": {style}.")).dim(format!(" Board {board}."))
}

/// What is worth saying when nothing else is.
fn advice(ui: &UiState, table: TableView<'_>, cursor: Place) -> Option<StyledText> {
    let view = table.view();
    let me = table.me();
    if let Some(key) = me.default_augment(table.rules()) {
        let reminder = styled::bold(TextColour::Warning, "An augment is waiting: ").and(ui.key(Act::Offer));
        let fallback = styled::dim(". Fight first, and you get ").and(augments::names(table.rules(), &[key])).dim(".");
        let wordings = [" shows the cards", ""].map(|words| reminder.clone().text(words).and(fallback.clone()));
        return Some(styled::first_fit(ui.size.width, wordings));
    }
    if let Some(piece) = hints::upgradable(&view).into_iter().find(|piece| view.is_fed_by_bench(piece)) {
        return Some(
            styled::coloured(TextColour::Gold, format!("↑ {} can be upgraded: ", piece.at)).and(ui.key(Act::Upgrade)),
        );
    }
    if let Some(boss) = view.boss() {
        let in_full = augments::boss_name(boss).text(": ").and(augments::boss_briefing(boss));
        let pointer = ui.key(Act::Overview).dim(" tells how to beat ").and(augments::boss_name(boss)).dim(". ");
        let wordings = [in_full, augments::boss_briefing(boss), pointer.and(augments::boss_reward(boss))];
        return Some(styled::first_fit(ui.size.width, wordings));
    }
    let mut others = me.at(cursor).into_iter().flat_map(|piece| piece.avatar.elements().skip(1));
    if others.any(|element| view.allows(&Command::Attune { at: cursor, element })) {
        let price = styled::coloured(TextColour::Gold, format!("{} gold", me.attune_price(table.rules())));
        return Some(
            ui.key(Act::Attune).dim(format!(" attunes {cursor} to another of its elements, for ")).and(price).dim("."),
        );
    }
    let stale = me.opponent.owner().filter(|&owner| me.is_playing() && !view.sees_live(owner));
    stale.map(|owner| styled::dim(format!("{}'s board is shown as it last fought.", table.name(owner)))).or_else(|| {
        let offer = |act: Act, words: &str| ui.key(act).dim(format!(" {words}"));
        let offers = [
            offer(Act::Arrange, "arranges your squad"),
            offer(Act::Next, "scouts"),
            offer(Act::Overlay, "shows threats"),
            offer(Act::Review, "reviews the last fight"),
        ];
        (view.round() as usize == view.rules().wilds.rounds.len() + 1).then(|| styled::join(offers, ", ").dim("."))
    })
}

fn buttons(table: TableView<'_>, planning: &Planning) -> Vec<Button> {
    let view = table.view();
    let me = table.me();
    let help = button(&[Act::Help], "help");
    if !me.is_playing() {
        return vec![
            button(&[Act::Next], "follow another"),
            button(ARROWS, "inspect"),
            button(&[Act::Back], "standings"),
            button(&[Act::Quit], "quit"),
            help,
        ];
    }
    if planning.held.is_some() {
        return vec![
            button(ARROWS, "carry"),
            button(&[Act::GoTo], "go to"),
            button(&[Act::Confirm], "put down"),
            button(&[Act::Back], "put back"),
            help,
        ];
    }
    let chosen = me.at(planning.cursor);
    let can_buy = (1..=me.shop.len()).any(|slot| {
        matches!(
            view.check(&Command::Buy { slot, element: None }),
            Ok(()) | Err(crate::game::Rejection::ElementRequired)
        )
    });
    let fielding = chosen.is_some_and(|piece| !piece.at.is_board()) && me.has_board_room();
    let field =
        button(&[Act::Bench], if planning.cursor.is_board() { "bench" } else { "field" }).enabled(chosen.is_some());
    let sell = match planning.undo_left {
        0 => button(&[Act::Sell], "sell").enabled(chosen.is_some()),
        left => button(&[Act::Undo], format!("undo {}s", left.div_ceil(1000))).enabled(view.allows(&Command::UndoSell)),
    };
    let upgrade = button(&[Act::Upgrade], "upgrade").enabled(!hints::upgradable(&view).is_empty());
    let (first, second) = if fielding { (field, upgrade) } else { (upgrade, field) };
    let has_offer = !me.offer.is_empty();
    let freeze = button(&[Act::Freeze], if me.frozen { "thaw" } else { "freeze" });
    let can_attune =
        me.attunements_left(table.rules(), view.round()) > 0 && chosen.is_some_and(|piece| piece.avatar.stars() > 1);
    let mut buttons = Vec::new();
    buttons.extend(has_offer.then(|| button(&[Act::Offer], "choose")));
    buttons.extend([
        button(&Act::SLOTS[..5], "buy").enabled(can_buy),
        button(&[Act::Reroll], "roll").enabled(view.allows(&Command::Reroll)),
        if has_offer { freeze.optional() } else { freeze },
        button(&[Act::BuyXp], "xp").enabled(view.allows(&Command::BuyXp)),
        first,
        sell,
    ]);
    buttons.extend(can_attune.then(|| button(&[Act::Attune], "attune").optional()));
    buttons.push(second.optional());
    buttons.extend(super::overview_button(table));
    buttons.extend([
        button(&[Act::Confirm], "move").enabled(chosen.is_some()).optional(),
        button(&[Act::Arrange], "arrange").optional(),
        button(&[Act::Next], "scout").optional(),
        button(&[Act::Overlay], "overlay").optional(),
        button(&[Act::Review], "review").enabled(planning.recap.is_some()).optional(),
        button(&[Act::Sheet], "sheet").optional(),
        button(&[Act::Codex], "codex").optional(),
        button(&[Act::Pause], "pause").optional(),
        button(&[Act::Fight], if table.is_shared() { "ready" } else { "fight" }),
        help,
    ]);
    buttons
}
