//! The planning screen's picture: the board, the bench, the shop and the three bars.

use ratatui::layout::Rect;

use super::{Planning, key_bar, message, panels};
use crate::combat::{Fight, Group, Hex, MIDDLE_ACROSS};
use crate::game::{Place, SeatId};
use crate::rules::Fighter;
use crate::ui::canvas::Canvas;
use crate::ui::context::{TableView, UiState};
use crate::ui::layout::Layout;
use crate::ui::screens::drawing;
use crate::ui::screens::game::status;
use crate::ui::shortcuts::Feeding;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};
use crate::ui::widgets::board::{self, HexBackgrounds};
use crate::ui::widgets::icon::{Badge, UnitIcon};
use crate::ui::widgets::overlay::{self, Overlay, OverlayView};
use crate::ui::widgets::terrain::Terrain;
use crate::ui::widgets::{bars, shop};
use crate::ui::{coach, hints, shortcuts, tips};

pub fn draw(canvas: &mut Canvas<'_>, ui: &UiState, table: TableView<'_>, planning: &Planning, overlay: Overlay) {
    let layout = Layout::new(canvas.area(), &ui.settings);
    let preview = planning.preview(table);
    let terrain = Terrain::of(table.rules(), &planning.setup(table), Group::A);
    panels::draw(canvas, &layout, ui, table, planning, &preview);
    let legend = draw_board(canvas, &layout, table, planning, &preview, &terrain, overlay);
    draw_top(canvas, layout.top, ui, table, planning);
    if table.me().is_playing() {
        draw_bench(canvas, &layout, table, planning);
        let feeding = Feeding::of_avatar_being_built(&table.view(), planning.attention());
        shop::cards(canvas, &layout, ui, &table.view(), feeding.as_ref());
    } else {
        canvas.lines(layout.fight_log(), &last_rounds_losses(table));
    }

    if planning.editor.cursor.is_board() || table.me().is_playing() {
        drawing::cursor(canvas, layout.place(planning.editor.cursor), planning.editor.is_holding());
    }
    if let Some(at) = planning.dragged
        && let Some(piece) = planning.editor.held.and_then(|place| table.me().at(place))
    {
        canvas.put_around(at.x, at.y, &drawing::own_label(piece.avatar, canvas.theme.ascii));
    }
    let ground = planning.inspected().hex().and_then(|hex| terrain.describe(hex, layout.message.width));
    message::draw(canvas, layout.message, ui, table, planning, legend.or(ground));
    bars::keys(canvas, layout.keys, ui, &key_bar::buttons(table, planning));
}

/// Who lost how much life to whom. A spectator sees this in place of the bench and the shop.
fn last_rounds_losses(table: TableView<'_>) -> Vec<StyledText> {
    let view = table.view();
    let mut lines = Vec::new();
    for seat in SeatId::all() {
        let Some(result) = view.standing(seat).last_result else { continue };
        if result.round + 1 == view.round() && result.damage_taken > 0 {
            let loss =
                styled::text(format!(" {} lost ", table.name(seat))).coloured(TextColour::Bad, result.damage_taken);
            lines.push(loss.text(format!(" life to {}.", table.opponent_name(result.opponent, result.round))));
        }
    }
    lines
}

fn draw_top(canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, table: TableView<'_>, planning: &Planning) {
    let view = table.view();
    let me = table.me();
    let rules = table.rules();
    let mut facts = status::round_facts(table, view.standing(planning.followed(table)).opponent).to_vec();
    if me.is_playing() {
        let gold = styled::bold(TextColour::Gold, me.gold);
        let income = hints::income_range(&view);
        let level = styled::dim("Level ").text(me.level);
        let xp = rules.xp_to_next(me.level).map(|needed| format!(" ({}/{needed} XP)", me.xp)).unwrap_or_default();
        let squad_colour = if me.has_board_room() { TextColour::Warning } else { TextColour::Text };
        let squad = styled::dim("Squad ").coloured(squad_colour, format!("{}/{}", me.board().len(), me.places()));
        facts.extend([
            [level.clone().dim(xp), level],
            [
                styled::dim("Gold ").and(gold.clone()).dim(format!(" {income} next")),
                styled::dim("Gold ").and(gold).dim(format!(" {income}")),
            ],
            drawing::unshortened(squad),
        ]);
    } else {
        let following = styled::dim("Spectating ").bold(TextColour::Friend, table.name(planning.followed(table)));
        facts.insert(1, drawing::unshortened(following));
    }
    bars::top(canvas, area, &facts, &clock(ui, table, planning));
}

/// The right end of the top bar: the time left, or why there is none. A practice game has its odds there.
fn clock(ui: &UiState, table: TableView<'_>, planning: &Planning) -> StyledText {
    if planning.bots_are_slow() {
        return styled::bold(TextColour::Warning, "Bots are thinking");
    }
    if table.options().practice && table.me().is_playing() {
        return coach::win_chance(planning.odds.get().map(|odds| odds.chance));
    }
    let Some(time_left) = table.time_left() else { return styled::dim("No clock") };
    if table.is_paused() {
        return styled::bold(TextColour::Gold, "Paused");
    }
    if table.awaits_arrivals || tips::hold_clock(ui, table) {
        return styled::dim("Clock waits");
    }
    let seconds = time_left.div_ceil(1000);
    let colour = if seconds <= 5 { TextColour::Bad } else { TextColour::Text };
    styled::bold(colour, format!("{}:{:02}", seconds / 60, seconds % 60))
}

/// A fielded avatar is marked if the bench can feed its upgrade, and one on the bench if the key would upgrade it.
fn own_icon(table: TableView<'_>, planning: &Planning, place: Place, fighter: Fighter) -> UnitIcon {
    let view = table.view();
    let is_target = || shortcuts::upgrade_target(&view, planning.attention()).is_some_and(|piece| piece.at == place);
    let is_ready = table.me().at(place).is_some_and(|piece| {
        Fighter::from(piece.avatar) == fighter && view.is_fed_by_bench(piece) && (place.is_board() || is_target())
    });
    UnitIcon { badge: is_ready.then_some(Badge::Upgradable), ..UnitIcon::new(fighter, true) }
}

/// Marks a free hex in the middle of the player's half for each place in the squad that is empty.
fn mark_empty_places(backgrounds: &mut HexBackgrounds, table: TableView<'_>, preview: &Fight<'_>) {
    const MIDDLE_ROW: u8 = 2;
    let squad = preview.units().filter(|(_, unit)| unit.group == Group::A).count();
    let mut free: Vec<Hex> = table.rules().home().iter().filter(|&hex| preview.unit_at(hex).is_none()).collect();
    free.sort_by_key(|hex| (hex.row().abs_diff(MIDDLE_ROW), hex.across().abs_diff(MIDDLE_ACROSS)));
    for hex in free.into_iter().take(table.me().places().saturating_sub(squad)) {
        backgrounds.mark(hex, styled::bold(TextColour::Warning, "empty"));
    }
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
    if overlay == Overlay::Off && table.me().is_playing() {
        mark_empty_places(&mut backgrounds, table, preview);
    }
    for (_, unit) in preview.units() {
        backgrounds.occupy(&layout.grid, unit.hex, if unit.group == Group::A { Tint::Friend } else { Tint::Foe });
    }
    board::draw(canvas, &layout.grid, &backgrounds);
    for (_, unit) in preview.units() {
        let icon = if unit.group == Group::A {
            own_icon(table, planning, Place::Board(unit.hex), unit.fighter)
        } else {
            UnitIcon::new(unit.fighter, false)
        };
        icon.draw_standing(canvas, layout.grid.body(unit.hex));
    }
    overlay_view.annotate(canvas, &layout.grid);
    legend
}

fn draw_bench(canvas: &mut Canvas<'_>, layout: &Layout, table: TableView<'_>, planning: &Planning) {
    shop::bench(canvas, layout, &table.view());
    for piece in table.me().bench() {
        let body = layout.place(piece.at);
        canvas.tint(body, Tint::Friend);
        let icon = own_icon(table, planning, piece.at, piece.avatar.into());
        UnitIcon { faded: planning.editor.held == Some(piece.at), ..icon }.draw(canvas, body);
    }
}
