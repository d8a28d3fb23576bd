//! Checks a rule file and reports every problem, each with its JSON path.
//!
//! The shipped file is the template for shape. Each faulty value is reported and then replaced by the template's, so
//! that the checks between values still run and one pass finds everything.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use super::schema::{Condition, EffectKind};
use super::{Creature, Element, MAX_LAYERS, Named, Problems, Role, RuleSet, SHIPPED_JSON, UnknownName};
use super::{describe, document, limits, nearest};

/// The most avatars that a squad may have.
const LARGEST_SQUAD: usize = 9;

static TEMPLATE: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(SHIPPED_JSON).expect("the shipped rules are JSON"));

pub(super) fn validate(mut value: Value) -> Result<RuleSet, Problems> {
    let mut problems = Problems::default();
    mend(&mut value, &TEMPLATE, "", "", &mut problems);
    let set: RuleSet = document::read(value)?;
    check_relations(&set, &mut problems);
    if problems.0.is_empty() { Ok(set) } else { Err(problems) }
}

fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

/// Reports what is wrong in `value`, and leaves it in the template's shape. `key` is the nearest enclosing key.
fn mend(value: &mut Value, template: &Value, path: &str, key: &str, problems: &mut Problems) {
    let fault = match (&mut *value, template) {
        (Value::Object(object), Value::Object(template)) => return mend_object(object, template, path, problems),
        (Value::Array(items), Value::Array(examples)) => mend_list(items, examples, path, key, problems),
        (Value::Number(number), Value::Number(_)) => {
            let range = limits::number(key);
            let fits = number.as_i64().is_some_and(|number| range.contains(&number));
            (!fits).then(|| format!("{number} is not a whole number from {} to {}", range.start(), range.end()))
        }
        (Value::String(text), Value::String(_)) => check_string(text, path, key),
        (_, Value::Object(_)) => Some("expected an object in { }".to_owned()),
        (_, Value::Array(_)) => Some("expected a list in [ ]".to_owned()),
        (_, Value::Number(_)) => Some("expected a number, without quotes".to_owned()),
        _ => Some("expected text in quotes".to_owned()),
    };
    if let Some(message) = fault {
        problems.add(path, message);
        *value = template.clone();
    }
}

fn mend_object(object: &mut Map<String, Value>, template: &Map<String, Value>, path: &str, problems: &mut Problems) {
    let mut missing: Vec<&str> = template.keys().map(String::as_str).filter(|&key| !object.contains_key(key)).collect();
    for key in object.keys().filter(|&key| !template.contains_key(key)) {
        let candidates =
            if missing.is_empty() { template.keys().map(String::as_str).collect() } else { missing.clone() };
        problems.add(join(path, key), UnknownName::among("key", key, candidates.iter().copied()));
        let meant = nearest(key, candidates);
        missing.retain(|&key| Some(key) != meant);
    }
    for key in missing {
        problems.add(join(path, key), "this key is missing");
    }
    object.retain(|key, _| template.contains_key(key));
    for (key, example) in template {
        match object.get_mut(key) {
            Some(value) => mend(
                value,
                example,
                &join(path, key),
                if path.ends_with("_percent") { "_percent" } else { key },
                problems,
            ),
            None => drop(object.insert(key.clone(), example.clone())),
        }
    }
    check_placeholders(object, path, problems);
}

fn mend_list(
    items: &mut [Value],
    examples: &[Value],
    path: &str,
    key: &str,
    problems: &mut Problems,
) -> Option<String> {
    let allowed = limits::length(key).unwrap_or(examples.len()..=examples.len());
    if !allowed.contains(&items.len()) {
        let (least, most) = allowed.into_inner();
        let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
        return Some(format!("this list has {} entries; it needs {wanted}", items.len()));
    }
    // The only list that ships empty is a creature's passives.
    let fallback = examples.last().unwrap_or(&TEMPLATE["roles"]["tank"]["body"]["passives"][0]);
    for (index, item) in items.iter_mut().enumerate() {
        mend(item, examples.get(index).unwrap_or(fallback), &format!("{path}[{index}]"), key, problems);
    }
    None
}

fn check_string(text: &str, path: &str, key: &str) -> Option<String> {
    let unknown = match key {
        "beats" if path.starts_with("roles") => Role::parse(text).err(),
        "beats" | "elements" => Element::parse(text).err(),
        "creature" => Creature::parse(text).err(),
        "kind" => EffectKind::parse(text).err(),
        "condition" => Condition::parse(text).err(),
        _ => {
            let most = limits::characters(key);
            let fits = (1..=most).contains(&text.chars().count()) && !text.contains(char::is_control);
            return (!fits).then(|| format!("needs 1 to {most} characters on one line"));
        }
    };
    unknown.map(|error| error.to_string())
}

fn check_placeholders(object: &Map<String, Value>, path: &str, problems: &mut Problems) {
    let listed = object.get("texts").and_then(Value::as_array).into_iter().flatten().enumerate();
    let texts = listed.map(|(index, text)| (format!("texts[{index}]"), text));
    for (key, text) in texts.chain(object.get("text").map(|text| ("text".to_owned(), text))) {
        let value = |key: &str| describe::quote(object, key, None);
        if let Err(unfilled) = describe::fill(text.as_str().unwrap_or_default(), value) {
            let numbers = object.keys().map(String::as_str).filter(|key| value(key).is_some());
            problems.add(join(path, &key), UnknownName::among("placeholder", &unfilled, numbers));
        }
    }
}

fn check_ring<T: Named>(section: &str, beats: impl Fn(T) -> T, problems: &mut Problems) {
    let mut seen = vec![T::ALL[0]];
    while let Some(&last) = seen.last() {
        let next = beats(last);
        if next == seen[0] && seen.len() == T::ALL.len() {
            return;
        }
        if seen.contains(&next) {
            let chain = seen.iter().chain([&next]).map(|link| link.name()).collect::<Vec<_>>().join(" > ");
            let message = format!("the counter ring is broken: {chain}; it must pass through every {} once", T::NOUN);
            return problems.add(format!("{section}.{}.beats", last.name()), message);
        }
        seen.push(next);
    }
}

fn check_relations(set: &RuleSet, problems: &mut Problems) {
    check_ring("elements", |element: Element| set.elements[element].beats, problems);
    check_ring("roles", |role: Role| set.roles[role].beats, problems);
    let mut require = |holds: bool, path: &str, message: &str| {
        if !holds {
            problems.add(path, message);
        }
    };
    require(set.max_level() <= LARGEST_SQUAD, "levels.xp_to_next", "these levels lead past 9, the largest squad");
    require(set.combat.overtime_ms <= set.combat.limit_ms, "combat.overtime_ms", "overtime starts after limit_ms");
    require(
        set.combat.trait_tiers.is_sorted_by(|a, b| a < b),
        "combat.trait_tiers",
        "each tier must need more avatars",
    );
    require(set.upgrades.star_scale.is_sorted(), "upgrades.star_scale", "a star must not weaken an avatar");
    let slows = set.elements[Element::Ice].team_trait.amounts;
    require(slows.iter().all(|&slow| slow <= 90), "elements.ice.trait.amounts", "a slow can be at most 90");
    let effects: usize = set.bodies().flat_map(|body| &body.passives).map(|passive| passive.effects.len()).sum();
    require(
        effects <= MAX_LAYERS,
        "roles",
        &format!("passives have {effects} effects in all; {MAX_LAYERS} is the most"),
    );

    let roles = set.roles.iter().map(|(role, _)| format!("roles.{}.body", role.name()));
    let creatures = Creature::ALL.iter().map(|creature| format!("wilds.creatures.{}", creature.name()));
    for (path, body) in roles.chain(creatures).zip(set.bodies()) {
        let longer = body.long_range == 0 || body.long_range > body.range;
        require(longer, &format!("{path}.long_range"), "must be 0, for none, or more than range");
    }
    for (combination, rules) in &set.combinations {
        let path = format!("combinations.{}.elements", combination.name());
        require(rules.elements[0] != rules.elements[1], &path, "needs two different elements");
    }
    for (round, lairs) in set.wilds.rounds.iter().enumerate() {
        for (index, lair) in lairs.iter().enumerate() {
            let taken = lairs[..index].iter().any(|other| (other.column, other.row) == (lair.column, lair.row));
            require(!taken, &format!("wilds.rounds[{round}][{index}]"), "another creature stands on this hex");
        }
    }
    for (style, rules) in &set.bots.styles {
        let path = format!("bots.styles.{}.healer_share", style.name());
        require(rules.tank_share + rules.healer_share <= 100, &path, "tanks and healers come to more than 100");
    }
}
