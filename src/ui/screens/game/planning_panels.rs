//! The panels beside the board while planning.

use super::planning::Planning;
use crate::combat::{Fight, Traits};
use crate::game::{Card, Piece};
use crate::rules::{Avatar, Element, Rules};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{TableView, UiState};
use crate::ui::keymap::Act;
use crate::ui::layout::Layout;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::panel::{Column, Panel};
use crate::ui::widgets::{roster, sheet, shop};
use crate::ui::{augments, hints};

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
    let rules = table.rules();
    let ascii = canvas.theme.ascii;
    let owner = planning.scouted.unwrap_or_else(|| planning.followed(table));
    let traits = Traits::of(table.view().board_of(owner).iter().filter_map(|unit| unit.1.avatar()));
    let title = if owner == table.seat {
        styled::bold(TextColour::Dim, "TRAITS")
    } else {
        styled::bold(TextColour::Gold, "THEIR TRAITS")
    };

    let mut left = Column::new(layout.left, layout.framed);
    let spare = left.rows().saturating_sub(UNIT_ROWS + if layout.framed { 3 } else { 0 });
    left.add(canvas, &roster::traits(rules, title, &traits, left.width(), spare));
    let unit = unit_panel(ui, table, planning, preview, (left.width(), left.rows()));
    left.finish(canvas, &unit);

    let mut right = Column::new(layout.right, layout.framed);
    right.add(canvas, &roster::players(table, planning.scouted, right.width()));
    let combinations = roster::combinations(rules, &traits, right.width());
    if augments::are_in(rules) {
        let width = right.width();
        add_augments(canvas, &mut right, roster::augments(table, ui, owner, width), rules, combinations);
    } else if !combinations.lines.is_empty() {
        right.add(canvas, &combinations);
    }
    if let Some(boss) = table.view().boss().filter(|_| layout.framed) {
        right.add(canvas, &Panel::titled(augments::boss_name(boss), augments::boss_briefing(boss).wrap(right.width())));
    }
    if let Some(recap) = planning.recap.as_ref().filter(|_| right.rows() >= 2 && table.me().is_playing()) {
        right.add(canvas, &recap.panel(right.width(), ascii));
    }
    if layout.framed {
        let mut lines: Vec<StyledText> = Vec::new();
        for (_, message) in ui.notices.log.iter().rev() {
            let wrapped = styled::dim("·").column(2).and(message.clone()).wrap(right.width());
            if lines.len() + wrapped.len() > right.rows().into() {
                break;
            }
            lines.splice(0..0, wrapped);
        }
        right.finish(canvas, &Panel::new("LOG", lines));
    }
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
    let place = planning
        .held
        .filter(|_| Planning::unit_at(table, preview, planning.cursor).is_none())
        .unwrap_or(planning.inspected());
    let name = place.hex().map_or("Bench".into(), |hex| hex.to_string());
    let Some((fighter, stats)) = Planning::unit_at(table, preview, place) else {
        let is_rock = place.hex().is_some_and(|hex| rules.rocks().contains(hex));
        return Panel::titled(
            styled::text(name).dim(if is_rock { " rock" } else { " empty" }),
            styled::wrap_all(briefing(table).iter().filter(|_| planning.scouted.is_none()), width),
        );
    };
    let piece =
        table.me().at(place).filter(|piece| planning.held.is_none() && table.view().copies_for(piece.avatar).is_some());
    let lines = sheet::brief(rules, fighter, &stats, (width, rows.saturating_sub(piece.is_some().into())));
    let mut panel = Panel::titled(styled::text(format!("{name} ")).and(sheet::title(fighter)), lines);
    if let Some(piece) = piece {
        panel.push_target(upgrade_line(ui, table, piece, width), Target::Button(Act::Upgrade));
    }
    panel
}

/// What to know about the next opponent.
fn briefing(table: TableView<'_>) -> Vec<StyledText> {
    let view = table.view();
    let rules = table.rules();
    if let Some(boss) = view.boss() {
        return vec![augments::boss_briefing(boss)];
    }
    let can_counter = table.me().is_playing() && hints::have_counters(rules);
    let Some(main) = view.commonest_enemy_element().filter(|_| can_counter) else { return Vec::new() };
    let name = styled::bold(TextColour::Foe, table.opponent_name(table.me().opponent, view.round()));
    let advice = name
        .dim(" fields mostly ")
        .and(styled::element(main))
        .dim(", which ")
        .and(styled::element(rules.counter_to(main)));
    vec![StyledText::default(), advice.dim(" beats.")]
}

/// "U: Fi 2/3 Ea 1/3", or the button itself once the avatar is ready.
fn upgrade_line(ui: &UiState, table: TableView<'_>, piece: &Piece, width: u16) -> StyledText {
    if table.view().can_upgrade(piece) {
        return styled::bold(TextColour::Gold, "[↑ Upgrade: ").and(ui.key(Act::Upgrade)).bold(TextColour::Gold, "]");
    }
    let copies = table.view().copies_for(piece.avatar).unwrap_or(0);
    let progress = |element: Element| {
        let held = table.me().candidates(piece, element).count().min(copies);
        styled::coloured(TextColour::Of(element), element.letters()).text(format!(" {held}/{copies}"))
    };
    let needs = styled::join(piece.avatar.elements().map(progress), " ");
    styled::first_fit(width, ["To upgrade: ", "Needs ", "Has "].map(|label| styled::dim(label).and(needs.clone())))
}

fn card_panel(ui: &UiState, table: TableView<'_>, card: Card, size: (u16, u16)) -> Panel {
    let Some(element) = card.element.or(ui.last_element) else {
        let lines =
            [styled::text(format!("It {}.", shop::role_blurb(card.role))), styled::dim("You choose its element.")];
        return Panel::titled(styled::bold(TextColour::Text, card.role), styled::wrap_all(&lines, size.0));
    };
    let fighter = card.rare_avatar().unwrap_or_else(|| Avatar::new(card.role, element)).into();
    let lines = sheet::brief(table.rules(), fighter, table.rules().stats(fighter), size);
    let label = shop::rare_name(table.rules(), card).unwrap_or("Shop");
    Panel::titled(styled::text(format!("{label} ")).and(sheet::title(fighter)), lines)
}
