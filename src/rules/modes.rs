//! The rule sets that the game ships, from the files in `data/`.

use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};

use super::{GameMode, Rules, document};

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).expect("the shipped rules are JSON")
}

/// Augments is a patch over Classic, in one file for each of its parts.
fn augments_document() -> Value {
    let mut whole = GameMode::Classic.document().clone();
    let patches = [
        parsed(include_str!("../../data/augments/mode.json")),
        json!({ "augments": { "list": parsed(include_str!("../../data/augments/augments.json")) } }),
        json!({ "twists": { "list": parsed(include_str!("../../data/augments/twists.json")) } }),
        json!({ "wilds": parsed(include_str!("../../data/augments/wilds.json")) }),
        json!({ "bots": parsed(include_str!("../../data/augments/bots.json")) }),
    ];
    for patch in patches {
        document::merge(&mut whole, patch);
    }
    whole
}

impl GameMode {
    /// The mode's rule set, as it is written.
    pub fn document(self) -> &'static Value {
        static CLASSIC: LazyLock<Value> = LazyLock::new(|| parsed(include_str!("../../data/rules.json")));
        static AUGMENTS: LazyLock<Value> = LazyLock::new(augments_document);
        match self {
            Self::Classic => &CLASSIC,
            Self::Augments => &AUGMENTS,
        }
    }

    pub fn rules(self) -> Arc<Rules> {
        fn read(mode: GameMode) -> Arc<Rules> {
            Arc::new(Rules::from_value(mode.document().clone()).expect("the shipped rules are valid"))
        }
        static CLASSIC: LazyLock<Arc<Rules>> = LazyLock::new(|| read(GameMode::Classic));
        static AUGMENTS: LazyLock<Arc<Rules>> = LazyLock::new(|| read(GameMode::Augments));
        Arc::clone(match self {
            Self::Classic => &CLASSIC,
            Self::Augments => &AUGMENTS,
        })
    }
}
