//! The panels beside the board while planning.

use super::Planning;
use crate::combat::{Fight, Traits};
use crate::game::{Card, Piece, Place, SeatId};
use crate::rules::{Avatar, Element, Named, Rules};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{TableView, UiState};
use crate::ui::keymap::Act;
use crate::ui::layout::Layout;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::panel::{self, Column, Panel};
use crate::ui::widgets::{roster, sheet, shop};
use crate::ui::{augments, hints, shortcuts, tips};

/// The rows that the unit panel needs at least, with its title.
const UNIT_ROWS: u16 = 9;

pub fn draw(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    ui: &UiState,
    table: TableView<'_>,
    planning: &Planning,
    preview: &Fight<'_>,
) {
    draw_left_column(canvas, layout, ui, table, planning, preview);
    draw_right_column(canvas, layout, ui, table, planning);
}

fn traits_of(seat: SeatId, table: TableView<'_>) -> Traits {
    Traits::of(table.view().board_of(seat).iter().filter_map(|(_, fighter)| fighter.avatar()))
}

fn tip(ui: &UiState, table: TableView<'_>, planning: &Planning) -> Option<StyledText> {
    tips::current(ui, &table.view()).filter(|_| planning.scouted.is_none())
}

/// The traits, with the last fight above them or the inspected unit below.
fn draw_left_column(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    ui: &UiState,
    table: TableView<'_>,
    planning: &Planning,
    preview: &Fight<'_>,
) {
    let owner = planning.looked_at(table);
    let title = if owner == table.seat {
        styled::bold(TextColour::Dim, "TRAITS")
    } else {
        styled::bold(TextColour::Gold, "THEIR TRAITS")
    };

    let mut left = Column::new(layout.left, layout.framed);
    let spare = left.rows().saturating_sub(UNIT_ROWS + if layout.framed { 3 } else { 0 });
    let traits = traits_of(owner, table);
    let mut traits_panel = roster::traits(table.rules(), title, &traits, left.width(), spare);
    let tip_hides_combinations = !layout.framed && tip(ui, table, planning).is_some();
    if tip_hides_combinations {
        traits_panel.append(roster::combinations(table.rules(), &traits, left.width() - 2));
    }
    if let Some(recap) = planning.recap.as_ref().filter(|_| planning.shows_recap) {
        left.add(canvas, &recap.in_full(left.width(), ui));
        left.add_if_it_fits(canvas, &traits_panel);
    } else {
        left.add(canvas, &traits_panel);
        let unit = unit_panel(ui, table, planning, preview, (left.width(), left.rows()));
        left.finish(canvas, &unit);
    }
}

/// The players, and then whichever there are of a tip, augments, combinations, the boss, the last fight and the log.
fn draw_right_column(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    ui: &UiState,
    table: TableView<'_>,
    planning: &Planning,
) {
    let rules = table.rules();
    let owner = planning.looked_at(table);
    let mut right = Column::new(layout.right, layout.framed);
    right.add(canvas, &roster::players(table, planning.scouted, right.width()));
    if let Some(tip) = tip(ui, table, planning) {
        right.add(canvas, &Panel::titled(styled::bold(TextColour::Key, "TIP"), tip.wrap(right.width())));
    }
    let combinations = roster::combinations(rules, &traits_of(owner, table), right.width());
    if augments::are_in(rules) {
        let width = right.width();
        add_augments(canvas, &mut right, roster::augments(table, ui, owner, width), rules, combinations);
    } else if !combinations.lines.is_empty() {
        right.add(canvas, &combinations);
    }
    if let Some(boss) = table.view().boss().filter(|_| layout.framed) {
        right.add(canvas, &Panel::titled(augments::boss_name(boss), augments::boss_briefing(boss).wrap(right.width())));
    }
    if let Some(recap) = planning.recap.as_ref().filter(|_| !planning.shows_recap && table.me().is_playing()) {
        right.add_if_it_fits(canvas, &recap.panel(right.width()));
    }
    if layout.framed {
        let log = log_panel(ui, &right);
        right.finish(canvas, &log);
    }
}

/// As many of the newest messages as fit whole in what is left of a column, and at least the start of one.
fn log_panel(ui: &UiState, column: &Column) -> Panel {
    let entry = |message: &StyledText| styled::dim("·").column(2).and(message.clone()).wrap(column.width());
    let newest_first = ui.notices.log.iter().rev().map(|(_, message)| entry(message));
    let lines = panel::newest_that_fit(newest_first, column.rows());
    Panel::new("LOG", lines)
}

/// Adds the augments, the twist and the combinations. In a short column the combinations lose their title, and the
/// twist goes last.
fn add_augments(canvas: &mut Canvas<'_>, column: &mut Column, mut panel: Panel, rules: &Rules, combinations: Panel) {
    const BETWEEN_PANELS: usize = 2;
    let twist = roster::twist_line(rules, column.width());
    let rows = panel.lines.len() + usize::from(twist.is_some()) + BETWEEN_PANELS + combinations.lines.len();
    if combinations.lines.is_empty() || rows > column.rows().into() {
        panel.append(combinations);
        panel.lines.extend(twist);
        return column.add(canvas, &panel);
    }
    panel.lines.extend(twist);
    column.add(canvas, &panel);
    column.add(canvas, &combinations);
}

fn unit_panel(
    ui: &UiState,
    table: TableView<'_>,
    planning: &Planning,
    preview: &Fight<'_>,
    (width, rows): (u16, u16),
) -> Panel {
    let rules = table.rules();
    if let Some(Target::Card(slot)) = planning.hover
        && let Some(card) = table.me().shop[slot]
    {
        return card_panel(ui, table, card, (width, rows));
    }
    let is_cursor_on_unit = Planning::unit_at(table, preview, planning.editor.cursor).is_some();
    let place = match planning.editor.held {
        Some(from) if !is_cursor_on_unit => from,
        _ => planning.inspected(),
    };
    let name = place.hex().map_or("Bench".into(), |hex| hex.to_string());
    let Some((fighter, stats)) = Planning::unit_at(table, preview, place) else {
        let is_rock = place.hex().is_some_and(|hex| rules.rocks().contains(hex));
        let title = match place {
            Place::Board(_) => styled::text(name).dim(if is_rock { " rock" } else { " empty" }),
            Place::Bench(_) => styled::dim("Nobody selected"),
        };
        let mut sentences = if planning.scouted.is_none() { briefing(table) } else { Vec::new() };
        while sentences.len() > 1 && styled::wrap_all(&sentences, width).len() > rows.into() {
            sentences.pop();
        }
        return Panel::titled(title, styled::wrap_all(&sentences, width));
    };
    let has_next_star = |piece: &&Piece| table.view().copies_for(piece.avatar).is_some();
    let piece = table.me().at(place).filter(|piece| !planning.editor.is_holding() && has_next_star(piece));
    let upgrade_rows = u16::from(piece.is_some());
    let sheet_rows = rows.saturating_sub(upgrade_rows);
    let mut lines = sheet::brief(rules, fighter, &stats, (width, sheet_rows));
    let is_cut = lines.len() < sheet::brief(rules, fighter, &stats, (width, u16::MAX)).len();
    if is_cut && lines.len() < sheet_rows.into() {
        lines.push(styled::dim(format!("Key {} tells more", ui.keymap.label(Act::Sheet))));
    }
    let mut panel = Panel::titled(styled::text(format!("{name} ")).and(sheet::title(fighter)), lines);
    if let Some(piece) = piece {
        panel.push_target(upgrade_line(ui, table, planning, piece, width), Target::Button(Act::Upgrade));
    }
    panel
}

/// What to know about the next opponent, the most important first.
fn briefing(table: TableView<'_>) -> Vec<StyledText> {
    let view = table.view();
    let rules = table.rules();
    if let Some(boss) = view.boss() {
        return vec![augments::boss_briefing(boss)];
    }
    let can_counter = table.me().is_playing() && hints::have_counters(rules);
    let Some(main) = view.commonest_enemy_element().filter(|_| can_counter) else { return Vec::new() };
    let name = styled::bold(TextColour::Foe, table.opponent_name(table.me().opponent, view.round()));
    let enemies = view.enemy_board();
    let avatars = enemies.iter().filter_map(|(_, fighter)| fighter.avatar());
    let count = avatars.clone().filter(|avatar| avatar.main() == main).count();
    let advice = name
        .dim(format!(" fields {count} with the main element "))
        .and(styled::element(main))
        .dim(", which ")
        .and(styled::element(rules.counter_to(main)));
    let is_fielded = |element: Element| table.me().board().iter().any(|piece| piece.avatar.main() == element);
    let threats = avatars.filter(|avatar| is_fielded(rules.elements[avatar.main()].beats)).count();
    let warning = (threats > 0)
        .then(|| styled::coloured(TextColour::Warning, format!("Enemies that beat one of your elements: {threats}")));
    [advice.dim(" beats.")].into_iter().chain(warning).collect()
}

/// "Next star needs 2 Earth", or the button itself if the key would upgrade this avatar.
fn upgrade_line(ui: &UiState, table: TableView<'_>, planning: &Planning, piece: &Piece, width: u16) -> StyledText {
    let view = table.view();
    if view.is_fed_by_bench(piece) {
        let is_target = shortcuts::upgrade_target(&view, planning.attention()) == Some(piece);
        let button =
            styled::bold(TextColour::Gold, "[↑ Upgrade: ").and(ui.key(Act::Upgrade)).bold(TextColour::Gold, "]");
        return if is_target { button } else { styled::dim("Ready for a star") };
    }
    let needs = |name: fn(Element) -> String| hints::missing_spares(&view, piece, name);
    let wordings = [
        styled::dim("Next star needs ").and(needs(Element::title)),
        styled::dim("To upgrade: ").and(needs(Element::title)),
        styled::dim("To upgrade: ").and(needs(|element| element.letters().into())),
        styled::dim("Star: ").and(needs(|element| element.letters().into())),
    ];
    styled::first_fit(width, wordings)
}

fn card_panel(ui: &UiState, table: TableView<'_>, card: Card, (width, rows): (u16, u16)) -> Panel {
    let Some(element) = card.element.or(ui.last_element) else {
        let lines =
            [styled::text(format!("It {}.", shop::role_blurb(card.role))), styled::dim("You choose its element.")];
        return Panel::titled(styled::bold(TextColour::Text, card.role), styled::wrap_all(&lines, width));
    };
    let fighter = card.rare_avatar().unwrap_or_else(|| Avatar::new(card.role, element)).into();
    let lines = sheet::brief(table.rules(), fighter, table.rules().stats(fighter), (width, rows));
    let label = shop::rare_name(table.rules(), card).unwrap_or("Shop");
    Panel::titled(styled::text(format!("{label} ")).and(sheet::title(fighter)), lines)
}
