//! Adding a played game to the archive, and repairing the archive.

use std::fs;

use tempfile::TempDir;

use crate::game::SeatId;
use crate::lab::summary::write_board;
use crate::store::archive::Archive;
use crate::store::folder::Folder;
use crate::table::Replay;
use crate::ui::tests::player::{me, new_table};
use crate::ui::tests::records::{replay_of, unattended};

fn file(folder: &Folder, replay: &Replay) -> anyhow::Result<Option<String>> {
    folder.archive(replay, &folder.store_replay(replay)?)
}

#[test]
fn a_played_game_is_archived_once_with_its_place_its_end_boards_and_its_replay() {
    let (home, mut table) = (TempDir::new().unwrap(), unattended());
    table.play_out();
    let (folder, replay) = (Folder::at(home.path().into()), table.replay(me()));
    assert_eq!([file(&folder, &replay).unwrap(), file(&folder, &replay).unwrap()], [None, None]);
    let [entry] = folder.history().unwrap().games.try_into().unwrap();
    assert_eq!((entry.seed, Some(entry.placement)), (replay.seed, table.place_of(me())));
    assert_eq!(folder.replay(&entry.replay.unwrap()).unwrap(), replay);
    let mut seats = Vec::new();
    let archive = Archive::open(&folder.archive_path()).unwrap();
    archive
        .each_game(|game| seats.extend(game.seats.iter().map(|seat| (Some(seat.placement), seat.board.clone()))))
        .unwrap();
    let played = SeatId::all().map(|seat| (table.place_of(seat), write_board(&table.game()[seat].last_board)));
    assert_eq!(seats, played.collect::<Vec<_>>());
}

#[test]
fn a_damaged_archive_is_named_kept_aside_and_rebuilt_when_a_game_ends() {
    let damages: [fn(&mut Vec<u8>); 3] =
        [|bytes| bytes[..16].fill(b'x'), |bytes| bytes.truncate(5000), |bytes| bytes[4096..].fill(0xAA)];
    let (first, second) = (replay_of(unattended()), replay_of(new_table("You")));
    for damage in damages {
        let home = TempDir::new().unwrap();
        let folder = Folder::at(home.path().into());
        file(&folder, &first).unwrap();
        let mut bytes = fs::read(folder.archive_path()).unwrap();
        damage(&mut bytes);
        fs::write(folder.archive_path(), &bytes).unwrap();
        let fault = format!("{:#}", folder.history().unwrap_err());
        assert!(fault.contains("games.db: it is damaged") && fault.contains("will be rebuilt"), "{fault}");
        let notice = file(&folder, &second).unwrap().unwrap();
        assert!(notice.contains("games.damaged-1.db") && notice.contains("rebuilt"), "{notice}");
        assert!(fs::read(folder.path("games.damaged-1.db")).unwrap() == bytes);
        assert_eq!(folder.history().unwrap().games.len(), 2);
    }
}

#[test]
fn a_newer_archive_is_not_put_aside_when_a_game_ends() {
    let home = TempDir::new().unwrap();
    let folder = Folder::at(home.path().into());
    drop(Archive::create(&folder.archive_path()).unwrap());
    rusqlite::Connection::open(folder.archive_path()).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let bytes = fs::read(folder.archive_path()).unwrap();
    assert!(format!("{:#}", file(&folder, &replay_of(new_table("You"))).unwrap_err()).contains("newer version"));
    assert!(fs::read(folder.archive_path()).unwrap() == bytes);
}
