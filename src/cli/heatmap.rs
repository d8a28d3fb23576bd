//! `elements heatmap`.

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Map, Value, json};

use super::code::Code;
use super::inspection::{self, TickOption};
use super::options::{Drawing, one_of};
use super::output;
use super::terrain::Terrain;
use crate::combat::{Action, COLUMNS, Fight, HeatMap, Hex, ROWS, UnitId};
use crate::rules::{Named, named};
use crate::ui::RAMP;

named!(Layer, "layer" { Range = "range", Threat = "threat", Heal = "heal" });

/// Print one unit's range, threat or heal map
#[derive(Args)]
#[command(after_help = "Example:\n  elements heatmap 'a: b2 archer water; b: d5 tank earth' --unit b2 --layer threat")]
pub struct Heatmap {
    #[command(flatten)]
    code: Code,
    /// The hex that the unit stands on at that tick
    #[arg(long, value_name = "HEX")]
    unit: Hex,
    /// Where it reaches, what enemies would deal it on each hex, or what healing reaches each hex
    #[arg(long, default_value = "range", value_parser = one_of::<Layer>(), ignore_case = true)]
    layer: Layer,
    /// The action whose range is shown
    #[arg(long, default_value = "attack", value_parser = one_of::<Action>(), ignore_case = true)]
    action: Action,
    #[command(flatten)]
    moment: TickOption,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    // A map is always plain ASCII, so these are accepted and change nothing.
    #[command(flatten)]
    _drawing: Drawing,
}

/// A map as text and as JSON.
struct PrintableMap {
    glyph: Box<dyn Fn(Hex) -> char>,
    legend: Vec<String>,
    fields: Value,
}

fn cells(cell: impl Fn(Hex) -> Value) -> Map<String, Value> {
    Hex::all().map(|hex| (hex.to_string(), cell(hex))).collect()
}

impl Heatmap {
    pub fn run(self) -> Result<()> {
        let (rules, setup) = self.code.load()?;
        let fight = self.moment.fight(&rules, &setup)?;
        let id = inspection::unit_on(&fight, self.unit)?;
        let mut map = match self.layer {
            Layer::Range if self.action == Action::Ability && fight[id].fighter.avatar().is_none() => {
                bail!("the {} on {} has no ability; use --action attack", fight[id].fighter, self.unit)
            }
            Layer::Range => range(&fight, id, self.action),
            Layer::Threat => {
                heat(&fight, id, fight.threat_map(id), "damage a second that it could expect from attacks")
            }
            Layer::Heal => heat(&fight, id, fight.heal_map(id), "healing a second that could reach it"),
        };
        let terrain = Terrain::for_unit(&fight, &setup, id);
        if self.json {
            map.fields["layer"] = json!(self.layer);
            map.fields["unit"] = json!(self.unit);
            map.fields["tick"] = json!(fight.tick());
            terrain.add_to(&mut map.fields);
            return output::json(&map.fields);
        }
        let glyph = |hex: Hex| if hex == self.unit { 'S' } else { (map.glyph)(hex) };
        let row = |row: u8| {
            let glyphs: String = (0..COLUMNS)
                .filter_map(|column| Hex::new(column, row))
                .flat_map(|hex| terrain.cell(hex, glyph(hex)))
                .collect();
            format!("{}{}{glyphs}", row + 1, " ".repeat((row % 2).into()))
        };
        let foot = ["  a b c d e f g".to_owned(), String::new(), format!("S  {}", inspection::describe(&fight, id))];
        output::lines((0..ROWS).rev().map(row).chain(foot).chain(terrain.legend()).chain(map.legend))
    }
}

fn range(fight: &Fight<'_>, id: UnitId, action: Action) -> PrintableMap {
    let reach = fight[id].reach(action);
    let mut legend = vec![format!(
        "#  normal range: its {} reaches {} within {}",
        action.name(),
        reach.targets.name(),
        reach.normal_range
    )];
    if reach.range > reach.normal_range {
        legend.push(format!("o  long range: within {}, at disadvantage", reach.range));
    }
    legend.push(".  out of range".into());
    let cell = |hex: Hex| {
        json!({
            "distance": reach.origin.distance(hex),
            "in_range": reach.in_range().contains(hex),
            "in_normal_range": reach.in_normal_range().contains(hex),
        })
    };
    let fields = json!({
        "action": action,
        "range": reach.range,
        "normal_range": reach.normal_range,
        "targets": reach.targets,
        "cells": cells(cell),
    });
    let glyph = move |hex: Hex| {
        if reach.in_normal_range().contains(hex) {
            '#'
        } else if reach.in_range().contains(hex) {
            'o'
        } else {
            '.'
        }
    };
    PrintableMap { glyph: Box::new(glyph), legend, fields }
}

fn heat(fight: &Fight<'_>, id: UnitId, map: HeatMap, meaning: &str) -> PrintableMap {
    let here = fight[id].hex;
    let peak = map.peak();
    let bands = (1..)
        .zip(RAMP)
        .filter(|_| peak > 0.0)
        .map(|(band, glyph)| format!("  {glyph} to {:.0}", peak * f64::from(band) / RAMP.len() as f64));
    let mut legend = vec![format!("The {meaning} on each hex:"), format!(". none{}", bands.collect::<String>())];
    let hottest = Hex::all().find(|&hex| map.value(hex) == peak && map.value(here) < peak);
    legend.extend([here].into_iter().chain(hottest).map(|hex| match map.largest(hex) {
        Some((source, share)) => format!(
            "On {hex}: {:.1}. The largest contributor is {}, with {share:.1}.",
            map.value(hex),
            inspection::describe(fight, source)
        ),
        None => format!("On {hex}: none."),
    }));
    let cell =
        |hex: Hex| json!({ "value": map.value(hex), "largest": map.largest(hex).map(|(source, _)| fight[source].hex) });
    let fields = json!({ "cells": cells(cell) });
    PrintableMap {
        glyph: Box::new(move |hex| map.band(hex, RAMP.len()).map_or('.', |band| RAMP[band])),
        legend,
        fields,
    }
}
