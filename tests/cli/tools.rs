//! What the tests of the headless commands share: JSON results, edited rules and an archive's rows.

use rusqlite::Connection;
use rusqlite::types::Value as Cell;
use serde_json::Value;

use crate::support::Home;

/// The JSON document that a command prints.
#[track_caller]
pub fn json_of(home: &Home, arguments: &[&str]) -> Value {
    serde_json::from_str(&home.run(&[arguments, &["--json"]].concat())).unwrap()
}

pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Writes the shipped rules, after an edit, to `my.json`.
pub fn edit_rules(home: &Home, edit: impl FnOnce(&mut Value)) {
    let mut rules = json_of(home, &["rules"]);
    edit(&mut rules);
    home.write("my.json", rules.to_string());
}

/// An archive's games, and then its seats.
pub fn tables(home: &Home, name: &str) -> [Vec<Vec<Cell>>; 2] {
    let connection = Connection::open(home.path(name)).unwrap();
    ["games ORDER BY id", "seats ORDER BY game, seat"].map(|table| {
        let mut query = connection.prepare(&format!("SELECT * FROM {table}")).unwrap();
        let columns = query.column_count();
        let rows = query.query_map([], |row| (0..columns).map(|column| row.get(column)).collect());
        rows.unwrap().map(Result::unwrap).collect()
    })
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}
