//! How a chain edits JSON.

use serde_json::{Value, json};

use crate::store::chain::{Chain, Edit, Newer};

const CHAIN: Chain = Chain(&[
    &[Edit::Add { path: "shop.size", json: "5" }],
    &[Edit::Add { path: "seats.*.tags", json: "[]" }, Edit::Add { path: "shop.cards.*.rare", json: "false" }],
]);

fn upgraded(mut document: Value) -> Value {
    CHAIN.upgrade(&mut document).unwrap();
    document
}

#[test]
fn only_the_steps_after_a_files_version_run_and_they_keep_what_is_there() {
    let old = json!({ "version": 1, "shop": { "cards": { "a": {} } }, "seats": [{}, { "tags": [1] }] });
    let shop = json!({ "cards": { "a": { "rare": false } }, "size": 5 });
    assert_eq!(upgraded(old), json!({ "version": 3, "shop": shop, "seats": [{ "tags": [] }, { "tags": [1] }] }));
    assert_eq!(upgraded(json!({ "version": 2, "shop": {} })), json!({ "version": 3, "shop": {} }));
    assert_eq!(CHAIN.upgrade(&mut json!({ "version": 4 })), Err(Newer(4)));
}

#[test]
fn a_patch_gets_new_keys_only_inside_its_lists() {
    let mut patch = json!({ "version": 1, "shop": { "cards": { "a": {} } }, "seats": [{}] });
    CHAIN.upgrade_patch(&mut patch).unwrap();
    assert_eq!(patch, json!({ "version": 3, "shop": { "cards": { "a": {} } }, "seats": [{ "tags": [] }] }));
}

#[test]
fn what_is_malformed_is_left_for_validation() {
    for odd in [json!([1]), json!(null), json!({ "version": 0, "shop": {} }), json!({ "version": "1", "shop": {} })] {
        assert_eq!(upgraded(odd.clone()), odd);
    }
    let odd = json!({ "version": 1, "shop": 7, "seats": [null] });
    assert_eq!(upgraded(odd), json!({ "version": 3, "shop": 7, "seats": [null] }));
}
