//! What sets some hexes apart: the twist's rocks and ground, and the hexes that each side's augments mark.

use super::board::HexBackgrounds;
use crate::combat::{Group, Hex, HexSet, Setup};
use crate::rules::effect_table::CompiledEffect;
use crate::rules::effects::Mechanism;
use crate::rules::{Element, Rules, Slug};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Rock,
    /// The twist's hexes: those that hurt, those that heal, and any others.
    Burning,
    Healing,
    Twisted,
    /// The hexes of the viewer's augments, and of an enemy's.
    Own,
    Theirs,
}

struct Look {
    glyph: char,
    colour: TextColour,
    tint: Tint,
}

impl Ground {
    fn look(self) -> Look {
        match self {
            Self::Rock => Look { glyph: '█', colour: TextColour::Dim, tint: Tint::Rock },
            Self::Burning => Look { glyph: '^', colour: TextColour::Of(Element::Fire), tint: Tint::Lava },
            Self::Healing => Look { glyph: '~', colour: TextColour::Good, tint: Tint::Healing },
            Self::Twisted => Look { glyph: '=', colour: TextColour::Warning, tint: Tint::Reach },
            Self::Own => Look { glyph: '◆', colour: TextColour::Gold, tint: Tint::Marked },
            Self::Theirs => Look { glyph: '◊', colour: TextColour::Foe, tint: Tint::Marked },
        }
    }

    /// What shows on the hex while it is empty.
    pub fn mark(self) -> StyledText {
        let Look { glyph, colour, .. } = self.look();
        match self {
            Self::Rock => styled::coloured(colour, "▄█▄"),
            Self::Own | Self::Theirs => styled::bold(colour, glyph),
            _ => styled::bold(colour, glyph.to_string().repeat(3)),
        }
    }

    fn of_twist(effect: &CompiledEffect) -> Self {
        match effect.mechanism {
            Mechanism::Scorch => Self::Burning,
            Mechanism::Regenerate => Self::Healing,
            _ => Self::Twisted,
        }
    }
}

/// The hexes that one augment or the twist makes special in one way.
struct Patch<'r> {
    ground: Ground,
    /// As the viewer sees them.
    hexes: HexSet,
    name: &'r str,
    /// Its augment's or twist's description, which is put together only if it is asked for.
    text: Box<dyn Fn() -> String + 'r>,
}

/// The board of one fight, from one side's end.
pub struct Terrain<'r> {
    /// Of two on one hex, the later shows.
    patches: Vec<Patch<'r>>,
}

/// Whether an effect is for those on its hexes, rather than for those off them.
fn marks_hexes(effect: &CompiledEffect) -> bool {
    effect.clauses().any(|clause| clause.count.needs_hexes() && !clause.allows(0))
}

/// The hexes on which an augment acts for a side.
pub fn hexes_of_augment(rules: &Rules, key: Slug, group: Group) -> HexSet {
    let effects = rules.effects_of_augment(key).map(|id| rules.effect(id)).filter(|effect| marks_hexes(effect));
    effects.flat_map(|effect| effect.hexes_for(group).iter()).collect()
}

impl<'r> Terrain<'r> {
    /// `rules` have the fight's twist in force.
    pub fn of(rules: &'r Rules, setup: &Setup, viewer: Group) -> Self {
        let seen = |hexes: HexSet| if viewer.faces_down() { hexes.turned() } else { hexes };
        let mut patches = Vec::new();
        for (group, keys) in &setup.augments {
            let ground = if setup.alliances.are_enemies(viewer, group) { Ground::Theirs } else { Ground::Own };
            for (&key, augment) in keys.iter().filter_map(|key| rules.augments.list.get_key_value(key)) {
                let hexes = seen(hexes_of_augment(rules, key, group));
                patches.push(Patch { ground, hexes, name: &augment.name, text: Box::new(|| augment.description()) });
            }
        }
        if let Some((_, twist)) = rules.twist() {
            let effects = rules.effects_of_twist().map(|id| rules.effect(id)).filter(|effect| marks_hexes(effect));
            let grounds = effects.map(|effect| (Ground::of_twist(effect), effect.hexes_for(viewer)));
            for (ground, hexes) in grounds.chain([(Ground::Rock, rules.rocks())]) {
                patches.push(Patch { ground, hexes, name: &twist.name, text: Box::new(|| twist.description()) });
            }
        }
        Self { patches }
    }

    /// Tints and marks the special hexes. Under an overlay's map, only the rocks are tinted and marked. Every other
    /// special hex also gets a sign on its tip, which neither a map nor a unit hides.
    pub fn lay_on(&self, backgrounds: &mut HexBackgrounds, under_map: bool) {
        for patch in &self.patches {
            let Look { glyph, colour, tint } = patch.ground.look();
            let is_rock = patch.ground == Ground::Rock;
            for hex in patch.hexes.iter() {
                backgrounds.tip(hex, if is_rock { StyledText::default() } else { styled::bold(colour, glyph) });
                if is_rock || !under_map {
                    backgrounds.tint(hex, tint);
                    backgrounds.mark(hex, patch.ground.mark());
                }
            }
        }
    }

    /// What is special about a hex, in as many words as fit.
    pub fn describe(&self, hex: Hex, width: u16) -> Option<StyledText> {
        let here: Vec<&Patch<'_>> = self.patches.iter().rev().filter(|patch| patch.hexes.contains(hex)).collect();
        let top = here.first()?;
        let name = |patch: &&Patch<'_>| {
            let owner = match patch.ground {
                Ground::Own => "Your ",
                Ground::Theirs => "Their ",
                _ => "",
            };
            styled::bold(patch.ground.look().colour, format!("{owner}{}", patch.name))
        };
        let names = styled::text(format!("{hex} ")).and(styled::join(here.iter().map(name), ", "));
        let gist = match top.ground {
            Ground::Rock => "A rock. Nobody can enter it, and shots pass over it.",
            Ground::Burning => "Whoever stands here loses life each second.",
            Ground::Healing => "Whoever stands here regains life each second.",
            Ground::Twisted => "It acts on whoever stands here.",
            Ground::Own | Ground::Theirs => "It acts on this hex. The codex says how.",
        };
        // An augment's text names its hexes from its owner's end, and a rock needs no numbers.
        let text = (!matches!(top.ground, Ground::Theirs | Ground::Rock)).then(&top.text);
        let wordings = text.into_iter().chain([gist.to_owned()]).map(|words| names.clone().text(format!(": {words}")));
        Some(styled::first_fit(width, wordings))
    }
}
