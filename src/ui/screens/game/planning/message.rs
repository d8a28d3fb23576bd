//! The planning screen's message line: the mode that the player is in, or else what is worth doing or knowing now.

use ratatui::layout::Rect;

use super::Planning;
use crate::game::{Command, Opponent, Piece, SeatId};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{TableView, UiState};
use crate::ui::keymap::Act;
use crate::ui::screens::drawing;
use crate::ui::screens::game::{news, status};
use crate::ui::shortcuts::{self, Feeding, Swap};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, Prompt};
use crate::ui::widgets::roster;
use crate::ui::{augments, hints};

/// `about_the_board` is an overlay's legend, or what is special about the hex under the cursor.
pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    ui: &UiState,
    table: TableView<'_>,
    planning: &Planning,
    about_the_board: Option<StyledText>,
) {
    let sole_message = mode_or_hover(ui, table, planning).or(about_the_board);
    if sole_message.is_some() || !table.me().is_playing() {
        bars::message(canvas, area, ui, sole_message);
        return;
    }
    let prompter = Prompter { ui, table, planning };
    let mut prompts = prompter.steps();
    if ui.notices.current.is_empty() {
        prompts.extend(prompter.facts());
    }
    bars::message_and_prompts(canvas, area, ui, &prompts);
}

/// What the message line says of a mode that the player is in, or of what the pointer is over.
fn mode_or_hover(ui: &UiState, table: TableView<'_>, planning: &Planning) -> Option<StyledText> {
    let rules = table.rules();
    if let Some(entry) = planning.typed_place {
        return Some(entry.prompt().dim(", or a bench number"));
    }
    match planning.hover {
        Some(Target::Trait(element)) => {
            Some(styled::element(element).text(format!(": {}.", rules.trait_text(element, 0))))
        }
        Some(Target::Combination(combination)) => {
            Some(roster::pair(rules, combination).text(format!(": {}", rules.combination_text(combination))))
        }
        Some(Target::Seat(seat)) => Some(describe_player(table, seat)),
        _ => match planning.scouted {
            Some(seat) if table.me().is_playing() => {
                let player = describe_player(table, seat);
                let in_full = styled::bold(TextColour::Gold, "Scouting ").and(player.clone());
                Some(styled::first_fit(ui.size.width, [in_full, player]))
            }
            _ => status::waiting_for(table),
        },
    }
}

fn describe_player(table: TableView<'_>, seat: SeatId) -> StyledText {
    let occupant = table.occupant(seat);
    let style =
        if occupant.person.is_some() { "a person".into() } else { table.rules().style_text(occupant.bot.style) };
    let board = if table.view().sees_live(seat) { "as it stands" } else { "as it last fought" };
    styled::bold(TextColour::Text, &occupant.name).text(format!(": {style}.")).dim(format!(" Board {board}."))
}

/// Words the prompts of the message line. Each method gives one prompt, or None if that does not apply now.
struct Prompter<'a> {
    ui: &'a UiState,
    table: TableView<'a>,
    planning: &'a Planning,
}

impl Prompter<'_> {
    /// What one key would do now, the most pressing first.
    fn steps(&self) -> Vec<Prompt> {
        let steps = [
            (Act::Undo, self.undo()),
            (Act::Offer, self.augment()),
            (Act::Upgrade, self.upgrade()),
            (Act::SwapIn, self.swap()),
            (Act::BuyAll, self.buy_all()),
            (Act::BuyAll, self.buy_all_in_brief()),
        ];
        steps.into_iter().filter_map(|(act, text)| Some(Prompt { text: text?, act: Some(act) })).collect()
    }

    /// What is worth knowing now, the most important first.
    fn facts(&self) -> Vec<Prompt> {
        let facts = [
            self.danger(),
            news::left_on_the_bench(self.table, self.ui),
            self.boss(),
            self.attuning(),
            self.practice_keys(),
            self.room(),
            self.idle_augment(),
            self.opponent(),
            self.other_keys(),
            self.level_up(),
        ];
        facts.into_iter().flatten().map(|text| Prompt { text, act: None }).collect()
    }

    /// A key and what it does, if the action has a key.
    fn offer(&self, act: Act, words: String) -> Option<StyledText> {
        self.ui.keymap.has_key(act).then(|| self.ui.key(act).text(format!(" {words}")))
    }

    fn undo(&self) -> Option<StyledText> {
        let left = self.planning.undo_left;
        let is_possible = left > 0 && self.table.view().allows(&Command::UndoSell);
        self.offer(Act::Undo, format!("undoes the sale for {} s.", left.div_ceil(1000))).filter(|_| is_possible)
    }

    fn augment(&self) -> Option<StyledText> {
        let rules = self.table.rules();
        let name = augments::names(rules, &[self.table.me().default_augment(rules)?]);
        let reminder = styled::bold(TextColour::Warning, "An augment is waiting: ").and(self.ui.key(Act::Offer));
        let fallback = styled::dim(". Fight first, and you get ").and(name).dim(".");
        let wordings = [" shows the cards", ""].map(|words| reminder.clone().text(words).and(fallback.clone()));
        Some(styled::first_fit(self.ui.size.width, wordings))
    }

    fn upgrade(&self) -> Option<StyledText> {
        let view = self.table.view();
        let attention = self.planning.attention();
        let piece = shortcuts::upgrade_target(&view, attention)?;
        let name = drawing::avatar_name(piece.at, piece.avatar, self.ui.theme().ascii);
        if !view.is_fed_by_bench(piece) {
            let offer = self.offer(Act::Upgrade, "would upgrade ".into()).filter(|_| attention.is_deliberate)?;
            return Some(offer.and(name).text(", but use up fielded avatars."));
        }
        let keys = [Act::QuickUpgrade, Act::Upgrade].into_iter().filter(|&act| self.ui.keymap.has_key(act));
        let keys = styled::join(keys.map(|act| self.ui.key(act)), " or ");
        let offer = keys.coloured(TextColour::Gold, " upgrades ").and(name);
        let Some(other) = shortcuts::set_back_by_upgrade(&view, piece, attention) else {
            return Some(offer.text("."));
        };
        // The line has no room for both this and the better offer, to buy for a fielded avatar.
        let gives_way = !attention.is_deliberate && self.buy_all().is_some();
        let other =
            other.at.hex().map_or_else(|| drawing::own_label(other.avatar, self.ui.theme().ascii), styled::text);
        (!gives_way).then(|| offer.text(", but uses up spares that ").and(other).text(" needs."))
    }

    fn swap(&self) -> Option<StyledText> {
        let Swap { entering, leaving } = Swap::suggested(&self.table.view())?;
        let label = |piece: &Piece| drawing::own_label(piece.avatar, self.ui.theme().ascii);
        let offer = self.offer(Act::SwapIn, "swaps in ".into())?;
        Some(offer.and(label(entering)).text(" from the bench for ").and(label(leaving)).text("."))
    }

    /// None while the squad has an empty place, which matters more.
    fn feeding(&self) -> Option<Feeding<'_>> {
        let feeding = Feeding::of_avatar_being_built(&self.table.view(), self.planning.attention());
        feeding.filter(|_| !self.table.me().has_board_room())
    }

    fn buy_all(&self) -> Option<StyledText> {
        let feeding = self.feeding()?;
        let at = feeding.piece.at;
        let cards = feeding.cards.len();
        let deed = match feeding.still_missing {
            0 => format!("buys {} and upgrades {at}", styled::count(cards, "card")),
            missing => format!("buys {cards} of the {} cards that upgrade {at}", cards + missing),
        };
        let offer = self.offer(Act::BuyAll, format!("{deed}, for "))?;
        let price = styled::coloured(TextColour::Gold, format!("{} gold", feeding.price));
        Some(styled::text("Key ").and(offer).and(price).text("."))
    }

    fn buy_all_in_brief(&self) -> Option<StyledText> {
        let offer = self.offer(Act::BuyAll, format!("buys for {}.", self.feeding()?.piece.at))?;
        Some(styled::text("Key ").and(offer))
    }

    fn level_up(&self) -> Option<StyledText> {
        let me = self.table.me();
        let price = me.level_price(self.table.rules()).filter(|&price| price <= me.gold)?;
        let is_useful = !me.has_board_room() && !hints::is_xp_useless(&self.table.view());
        let offer = self.offer(Act::LevelUp, format!("buys level {}, for ", me.level + 1)).filter(|_| is_useful)?;
        Some(styled::text("Key ").and(offer).coloured(TextColour::Gold, format!("{price} gold")).text("."))
    }

    fn room(&self) -> Option<StyledText> {
        let me = self.table.me();
        let room = me.places().checked_sub(me.board().len()).filter(|&room| room > 0)?;
        Some(styled::coloured(TextColour::Warning, format!("Your squad has {}.", styled::count(room, "empty place"))))
    }

    fn idle_augment(&self) -> Option<StyledText> {
        let me = self.table.me();
        me.augments.iter().find_map(|&key| augments::idle_warning(self.table.rules(), key, &me.lineup()))
    }

    fn danger(&self) -> Option<StyledText> {
        let me = self.table.me();
        let could_be_last = me.life <= hints::life_at_stake(&self.table.view(), me);
        could_be_last.then(|| {
            styled::bold(TextColour::Bad, format!("You have {} life, so a loss could knock you out.", me.life))
        })
    }

    fn boss(&self) -> Option<StyledText> {
        let boss = self.table.view().boss()?;
        let in_full = augments::boss_name(boss).text(": ").and(augments::boss_briefing(boss));
        let pointer = self.ui.key(Act::Overview).dim(" tells how to beat ").and(augments::boss_name(boss)).dim(".");
        Some(styled::first_fit(self.ui.size.width, [in_full, pointer]))
    }

    fn attuning(&self) -> Option<StyledText> {
        let me = self.table.me();
        let at = self.planning.editor.cursor;
        let piece = me.at(at)?;
        let mut others = piece.avatar.elements().skip(1);
        others.find(|&element| self.table.view().allows(&Command::Attune { at, element }))?;
        let price = styled::coloured(TextColour::Gold, format!("{} gold", me.attune_price(self.table.rules())));
        let offer = self.ui.key(Act::Attune).dim(" attunes ").and(drawing::avatar_name(
            piece.at,
            piece.avatar,
            self.ui.theme().ascii,
        ));
        Some(offer.dim(" to another of its elements, for ").and(price).dim("."))
    }

    fn opponent(&self) -> Option<StyledText> {
        let opponent = self.table.me().opponent;
        let owner = opponent.owner()?;
        let name = self.table.name(owner);
        if matches!(opponent, Opponent::Ghost(_)) {
            return Some(styled::dim(format!("You are the odd one out, and fight a copy of {name}'s squad.")));
        }
        (!self.table.view().sees_live(owner))
            .then(|| styled::dim(format!("{name}'s board is shown as it last fought.")))
    }

    fn practice_keys(&self) -> Option<StyledText> {
        let ask = self.ui.key(Act::AskMaster).dim(" asks a master, ");
        self.table.options().practice.then(|| ask.and(self.ui.key(Act::TakeBack)).dim(" goes back."))
    }

    /// Said once, in the first round against another player.
    fn other_keys(&self) -> Option<StyledText> {
        let offer = |act: Act, words: &str| self.ui.key(act).dim(format!(" {words}"));
        let offers =
            [offer(Act::Arrange, "arranges"), offer(Act::Next, "scouts"), offer(Act::Overlay, "shows threats")];
        let is_first_duel = self.table.view().round() as usize == self.table.rules().wilds.rounds.len() + 1;
        is_first_duel.then(|| styled::join(offers, ", ").dim("."))
    }
}
