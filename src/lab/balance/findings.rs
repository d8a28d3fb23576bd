//! What a balance run finds: figures, each with an interval, a control and its target.

use serde::Serialize;

use super::effort::{Effort, Workload};
use crate::lab::statistics::Figure;
use crate::rules::plan::Plan;
use crate::rules::{Checksum, RuleSet, Rules, named};

#[derive(Debug, Serialize)]
pub struct Findings {
    pub fingerprint: Checksum,
    pub effort: Effort,
    pub seed: u32,
    /// The percentage of their look-ahead that the bots kept while they were measured.
    pub look_ahead_share: u32,
    pub interrupted: bool,
    /// For each pass of the search for the styles' plans, the most places that any style's new plan gained.
    pub gains: Vec<f64>,
    pub plans: Vec<NamedPlan>,
    pub sections: Vec<Section>,
    /// The rule set, with the plans that were found given to its bots.
    #[serde(skip)]
    pub adopted: Option<RuleSet>,
}

impl Findings {
    pub(super) fn new(rules: &Rules, workload: &Workload, seed: u32) -> Self {
        Self {
            fingerprint: rules.fingerprint(),
            effort: workload.effort,
            seed,
            look_ahead_share: workload.look_ahead_share,
            interrupted: false,
            gains: Vec::new(),
            plans: Vec::new(),
            sections: Vec::new(),
            adopted: None,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct NamedPlan {
    pub name: &'static str,
    pub plan: Plan,
}

impl NamedPlan {
    pub(super) fn new(name: &'static str, plan: Plan) -> Self {
        Self { name, plan }
    }
}

#[derive(Debug, Serialize)]
pub struct Section {
    /// For programs. It never changes.
    pub key: &'static str,
    pub title: &'static str,
    /// What was measured, and what the control is.
    pub method: &'static str,
    pub rows: Vec<Finding>,
}

named!(Unit, "unit" {
    Place = "place", Percent = "percent", Points = "points", Rounds = "rounds", Seconds = "seconds", Tokens = "tokens",
    /// Places gained.
    Gain = "gain",
    Shapes = "shapes",
});

named!(
    /// Where a figure lies. For a place, too low means too strong.
    Standing, "standing" { Met = "met", TooLow = "too_low", TooHigh = "too_high", NoTarget = "no_target" }
);

/// The values that count as balanced.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct BalancedRange {
    pub least: Option<f64>,
    pub most: Option<f64>,
}

impl BalancedRange {
    pub const NONE: Self = Self { least: None, most: None };

    pub const fn between(least: f64, most: f64) -> Self {
        Self { least: Some(least), most: Some(most) }
    }

    pub const fn at_least(least: f64) -> Self {
        Self { least: Some(least), most: None }
    }

    pub const fn at_most(most: f64) -> Self {
        Self { least: None, most: Some(most) }
    }

    fn standing_of(self, value: f64) -> Standing {
        if self == Self::NONE {
            Standing::NoTarget
        } else if self.least.is_some_and(|least| value < least) {
            Standing::TooLow
        } else if self.most.is_some_and(|most| value > most) {
            Standing::TooHigh
        } else {
            Standing::Met
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub name: String,
    pub unit: Unit,
    pub measured: Figure,
    pub control: Figure,
    pub target: BalancedRange,
    pub standing: Standing,
    /// Whether the whole interval has that standing, so that luck does not explain it.
    pub is_clear: bool,
    /// What else was seen, in words.
    pub note: Option<String>,
}

impl Finding {
    pub(super) fn new(
        name: impl ToString,
        unit: Unit,
        measured: Figure,
        control: Figure,
        target: BalancedRange,
    ) -> Self {
        let standing = target.standing_of(measured.value);
        let ends = [measured.value - measured.ci95, measured.value + measured.ci95];
        let is_clear = ends.iter().all(|&end| target.standing_of(end) == standing);
        Self { name: name.to_string(), unit, measured, control, target, standing, is_clear, note: None }
    }

    pub(super) fn with_note(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    pub fn is_missed(&self) -> bool {
        matches!(self.standing, Standing::TooLow | Standing::TooHigh)
    }
}
