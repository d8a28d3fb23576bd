//! The rules in words. Every number in a text is filled in from the data beside it.

use serde::Serialize;
use serde_json::{Map, Value};

use super::augments::Augment;
use super::effects::Power;
use super::schema::{Boss, Passive, RareCard};
use super::twists::Twist;
use super::{Avatar, Combination, Element, Role, Rules, Stats, Style};

/// Replaces each `{key}` by `value(key)`. The error is the first placeholder that has no value.
pub(super) fn fill(text: &str, value: impl Fn(&str) -> Option<String>) -> Result<String, String> {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (key, rest) = piece.split_once('}').ok_or(piece)?;
        filled += &value(key).ok_or(key)?;
        filled += rest;
    }
    Ok(filled)
}

/// The path of every value in an object, such as `effects.0.amount`.
pub(super) fn paths(object: &Map<String, Value>) -> Vec<String> {
    fn walk(value: &Value, path: String, found: &mut Vec<String>) {
        for (key, inner) in value.as_object().into_iter().flatten() {
            walk(inner, format!("{path}.{key}"), found);
        }
        for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
            walk(inner, format!("{path}.{index}"), found);
        }
        found.push(path);
    }
    let mut found = Vec::new();
    for (key, value) in object {
        walk(value, key.clone(), &mut found);
    }
    found
}

/// A number of `numbers` as a text shows it: times in seconds, lists with slashes, and abilities as `caster` has them.
///
/// A key with dots is a path. What it leads to is shown without its sign, since the words say "more" or "less", and
/// it may be a list of hexes.
pub(super) fn quote(numbers: &Map<String, Value>, key: &str, caster: Option<&Stats>) -> Option<String> {
    let value = match key.split_once('.') {
        Some((first, rest)) => numbers.get(first)?.pointer(&format!("/{}", rest.replace('.', "/")))?,
        None => numbers.get(key)?,
    };
    if let Some(list) = value.as_array() {
        return quote_list(list, key);
    }
    let signed = i32::try_from(value.as_i64()?).ok()?;
    let number = if key.contains('.') { signed.saturating_abs() } else { signed };
    Some(match caster {
        _ if key.ends_with("_ms") => (f64::from(number) / 1000.0).to_string(),
        Some(stats) if key.ends_with("_power") => stats.power(number).to_string(),
        Some(stats) if key.ends_with("_damage") => stats.damage(number).to_string(),
        _ => number.to_string(),
    })
}

/// A list of numbers as "10/20/30", or one of hexes as "a1, b1". None for any other list.
fn quote_list(list: &[Value], key: &str) -> Option<String> {
    let amounts: Option<Vec<String>> = list.iter().map(|amount| Some(amount.as_i64()?.to_string())).collect();
    if let Some(amounts) = amounts {
        return Some(amounts.join("/"));
    }
    let hexes: Vec<&str> = list.iter().map(Value::as_str).collect::<Option<_>>()?;
    let holds_hexes = key.ends_with("hexes") || key == "rocks";
    holds_hexes.then(|| hexes.join(", "))
}

fn numbers_of(section: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(section) {
        Ok(Value::Object(numbers)) => numbers,
        _ => Map::new(),
    }
}

/// Validation has proved that every placeholder has a value.
fn describe(text: &str, section: &impl Serialize, caster: Option<&Stats>) -> String {
    let numbers = numbers_of(section);
    fill(text, |key| quote(&numbers, key, caster)).unwrap_or_default()
}

impl Rules {
    pub fn ability_name(&self, avatar: Avatar) -> &str {
        &self.elements[avatar.main()].ability_names[avatar.role]
    }

    /// What each star adds to a role's ability, with `caster`'s numbers or else the base ones.
    pub fn ability_texts(&self, role: Role, caster: Option<&Stats>) -> [String; 3] {
        let abilities = &self.abilities;
        match role {
            Role::Tank => abilities.tank.texts.each_ref().map(|text| describe(text, &abilities.tank, caster)),
            Role::Archer => abilities.archer.texts.each_ref().map(|text| describe(text, &abilities.archer, caster)),
            Role::Healer => abilities.healer.texts.each_ref().map(|text| describe(text, &abilities.healer, caster)),
        }
    }

    pub fn form_text(&self, element: Element, caster: Option<&Stats>) -> String {
        let forms = &self.forms;
        match element {
            Element::Fire => describe(&forms.fire.text, &forms.fire, caster),
            Element::Water => describe(&forms.water.text, &forms.water, caster),
            Element::Wind => describe(&forms.wind.text, &forms.wind, caster),
            Element::Lightning => describe(&forms.lightning.text, &forms.lightning, caster),
            Element::Earth => describe(&forms.earth.text, &forms.earth, caster),
            Element::Ice => describe(&forms.ice.text, &forms.ice, caster),
        }
    }

    /// An avatar's whole ability: what its stars give, then its form.
    pub fn ability_text(&self, avatar: Avatar, stats: &Stats) -> String {
        let by_star = self.ability_texts(avatar.role, Some(stats));
        format!("{} {}", by_star[..avatar.stars()].join(" "), self.form_text(avatar.main(), Some(stats)))
    }

    pub fn profile_text(&self, element: Element) -> String {
        let profile = &self.elements[element].profile;
        describe(&profile.text, profile, None)
    }

    /// A trait at one tier, counted from 1, or at all of them for tier 0.
    pub fn trait_text(&self, element: Element, tier: usize) -> String {
        let rules = &self.elements[element].team_trait;
        match tier.checked_sub(1).and_then(|index| rules.amounts.get(index)) {
            Some(amount) => fill(&rules.text, |_| Some(amount.to_string())).unwrap_or_default(),
            None => describe(&rules.text, rules, None),
        }
    }

    pub fn combination_text(&self, combination: Combination) -> String {
        let rules = &self.combinations[combination];
        describe(&rules.text, rules, None)
    }

    pub fn style_text(&self, style: Style) -> String {
        let rules = &self.bots.styles[style];
        describe(&rules.text, rules, None)
    }

    /// The elements in the order in which each beats the next, from Water round to the one that beats it.
    pub fn element_ring(&self) -> Vec<Element> {
        let ring = std::iter::successors(Some(Element::Water), |&element| Some(self.elements[element].beats));
        ring.take(self.elements.len()).collect()
    }

    pub fn role_ring(&self) -> Vec<Role> {
        std::iter::successors(Some(Role::Tank), |&role| Some(self.roles[role].beats)).take(self.roles.len()).collect()
    }
}

macro_rules! described {
    ($($section:ty),+) => {$(
        impl $section {
            /// Its text, with its numbers filled in.
            pub fn description(&self) -> String {
                describe(&self.text, self, None)
            }
        }
    )+};
}
described!(Augment, Twist, Power, Boss, RareCard);

impl Passive {
    pub fn text(&self) -> String {
        self.effects.iter().map(|effect| describe(&effect.text, effect, None)).collect::<Vec<_>>().join(" ")
    }
}
