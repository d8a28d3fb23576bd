//! Finished games: their fights as codes, the replay browser, the history, and the archive's repair.

use std::fs;
use std::sync::Arc;

use insta::assert_snapshot;
use tempfile::TempDir;

use super::debugger::{copied, looking_at};
use super::player::{lobby, me};
use crate::combat::{Fight, Setup};
use crate::game::{Phase, SeatId};
use crate::lab::history::{Entry, History};
use crate::lab::summary::write_board;
use crate::store::archive::Archive;
use crate::store::folder::Folder;
use crate::table::{Replay, Table};
use crate::ui::Opening;

/// A game that the player's stand-in plays.
fn unattended() -> Table {
    let mut lobby = lobby("You");
    lobby.update_person(me(), |person| person.present = false);
    lobby
}

fn replay_of(mut lobby: Table) -> Replay {
    lobby.play_out();
    lobby.replay(me())
}

fn file(folder: &Folder, replay: &Replay) -> anyhow::Result<Option<String>> {
    folder.archive(replay, &folder.store_replay(replay)?)
}

#[test]
fn the_code_of_every_fight_in_a_game_reproduces_it_event_for_event() {
    let mut lobby = unattended();
    while lobby.game().phase() != Phase::Over {
        lobby.play_round(Fight::resolve);
        let rules = lobby.game().rules();
        assert!(!lobby.game().fights().is_empty());
        for fight in lobby.game().fights() {
            let (_, events) = Fight::record(rules, &fight.setup);
            for code in [fight.setup.to_string(), format!("{:#}", fight.setup)] {
                let again = Fight::record(rules, &code.parse::<Setup>().unwrap());
                assert!(again.0 == fight.outcome && again.1 == events, "{code}");
            }
        }
    }
}

#[test]
fn the_browser_opens_the_fight_of_any_round_and_player() {
    let replay = replay_of(unattended());
    let mut player = looking_at(Opening::Replay(Box::new(replay.clone())));
    assert_snapshot!("browser", player.keys("jjjj").screen());
    let mut seats: Vec<_> = SeatId::all().collect();
    seats.sort_by_key(|&seat| (replay.players[seat].placement + 8 - replay.players[me()].placement) % 8);
    for seat in seats {
        player.keys("<Enter>").shows("Debugger").lacks("differs");
        assert_eq!(copied(&mut player), replay.rounds[4].fight_of(seat).unwrap().0.code);
        player.keys("<Esc> l").shows("Replay").shows("Round 5");
    }
}

#[test]
fn a_player_who_is_out_has_no_fight_to_open() {
    let mut player = looking_at(Opening::Replay(Box::new(replay_of(lobby("You")))));
    player.keys("<End>").shows("You, out of the game").keys("<Enter>").lacks("Debugger");
}

#[test]
fn a_fight_that_no_longer_plays_as_recorded_is_labelled_in_the_browser_and_the_debugger() {
    let mut replay = replay_of(unattended());
    replay.engine_revision = 0;
    Arc::make_mut(&mut replay.rounds[1]).fights.iter_mut().for_each(|it| it.checksum = it.checksum.and_number(1));
    let mut player = looking_at(Opening::Replay(Box::new(replay)));
    player.lacks("differs").keys("j").shows("differs from the recorded");
    player.keys("<Enter>").shows("Debugger").shows("differs from the recorded");
}

#[test]
fn the_history_adds_up_its_games_and_shows_the_chosen_ones_board() {
    let entry = |day: u8, difficulty: &str, placement: u8, board: &str| Entry {
        finished_at: format!("2026-01-{day}T12:00:00Z"),
        seed: day.into(),
        difficulty: difficulty.into(),
        daily: (day == 31).then(|| "2026-01-31".into()),
        placement,
        rounds: 30 - u32::from(placement),
        board: board.into(),
        replay: None,
    };
    let games = vec![entry(31, "hard", 5, ""), entry(30, "easy", 1, "d4 tank fire+ice"), entry(29, "easy", 4, "")];
    assert_snapshot!("history", looking_at(Opening::History(History::new(games))).keys("j").screen());
    looking_at(Opening::History(History::new(Vec::new()))).keys("j <Enter>").shows("No finished game yet");
}

#[test]
fn a_played_game_is_archived_once_with_its_place_its_end_boards_and_its_replay() {
    let (home, mut lobby) = (TempDir::new().unwrap(), unattended());
    lobby.play_out();
    let (folder, replay) = (Folder::at(home.path().into()), lobby.replay(me()));
    assert_eq!([file(&folder, &replay).unwrap(), file(&folder, &replay).unwrap()], [None, None]);
    let [entry] = folder.history().unwrap().games.try_into().unwrap();
    assert_eq!((entry.seed, Some(entry.placement)), (replay.seed, lobby.game()[me()].placement));
    assert_eq!(folder.replay(&entry.replay.unwrap()).unwrap(), replay);
    let mut seats = Vec::new();
    let archive = Archive::open(&folder.archive_path()).unwrap();
    archive
        .each_game(|game| seats.extend(game.seats.iter().map(|(place, board)| (Some(*place), board.clone()))))
        .unwrap();
    let played = SeatId::all().map(|seat| &lobby.game()[seat]);
    let played = played.map(|seat| (seat.placement, write_board(&seat.last_board)));
    assert_eq!(seats, played.collect::<Vec<_>>());
}

#[test]
fn a_damaged_archive_is_named_kept_aside_and_rebuilt_when_a_game_ends() {
    let damages: [fn(&mut Vec<u8>); 3] =
        [|bytes| bytes[..16].fill(b'x'), |bytes| bytes.truncate(5000), |bytes| bytes[4096..].fill(0xAA)];
    let (first, second) = (replay_of(unattended()), replay_of(lobby("You")));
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
    assert!(format!("{:#}", file(&folder, &replay_of(lobby("You"))).unwrap_err()).contains("newer version"));
    assert!(fs::read(folder.archive_path()).unwrap() == bytes);
}
