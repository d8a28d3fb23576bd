//! Replacing a save.

use std::fs;

use super::fixture_path;
use crate::store::folder::Folder;
use crate::store::format;
use crate::table::Table;

#[test]
fn saving_after_a_kill_between_its_two_steps_leaves_no_other_file() {
    let home = tempfile::tempdir().unwrap();
    let folder = Folder::at(home.path().into());
    let table: Table = format::read(&fixture_path("save.json")).unwrap();
    folder.store_save(&table).unwrap();
    fs::hard_link(folder.path("save.json"), folder.path("save.previous.json")).unwrap();

    folder.store_save(&table).unwrap();

    let mut names: Vec<_> = fs::read_dir(home.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["save.json", "save.previous.json"]);
}
