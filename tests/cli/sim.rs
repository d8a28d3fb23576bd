//! `elements sim`: its report, its policies, and stopping it.

use crate::support::{Home, assert_contains};
use crate::tools::{json_of, list, number, words};

#[test]
fn the_report_has_every_field_of_the_contract_and_its_tables() {
    let (home, command) = (Home::new(), words("sim --games 12 --seed 5"));
    let report = json_of(&home, &command);
    let counts: Vec<f64> = list(&report["placements"]).iter().map(number).collect();
    assert_eq!((number(&report["games"]), counts.len(), counts.iter().sum::<f64>()), (12.0, 8, 12.0));
    let mean = (1..).zip(&counts).map(|(place, count)| f64::from(place) * count).sum::<f64>() / 12.0;
    assert_eq!(report["mean_placement"], mean);
    assert!(words("placement_ci95 median_rounds median_fight_seconds").iter().all(|key| number(&report[key]) > 0.0));
    assert!(words("time_limit_share pool_dry_share").iter().all(|key| (0.0..=1.0).contains(&number(&report[key]))));
    assert!(number(&report["pool_low_median"]) < number(&json_of(&home, &["rules"])["shop"]["pool_tokens"]));
    let text = home.run(&command);
    assert_contains(&text, &format!("Mean place {mean:.2} +/- {:.2}", number(&report["placement_ci95"])));
    for table in ["elements", "roles", "traits", "combinations"] {
        assert_contains(&text, &format!("\n  {}  ", report[table][0]["name"].as_str().unwrap()));
    }
}

#[test]
fn the_output_is_the_same_bytes_for_any_number_of_jobs() {
    let home = Home::new();
    // More games than one thread holds at once.
    for batch in ["sim --games 140 --engine quick --against easy --json", "sim --games 9"] {
        let [one, two, five] = [1, 2, 5].map(|jobs| home.run(&words(&format!("{batch} --jobs {jobs}"))));
        assert!(one == two && one == five, "{batch}");
    }
}

#[test]
fn every_policy_plays_on_either_engine_and_doing_nothing_comes_last() {
    let home = Home::new();
    let place = |policy: &str, against: &str, engine: &str| {
        let report =
            json_of(&home, &["sim", "--games", "2", "--policy", policy, "--against", against, "--engine", engine]);
        assert_eq!(report["batch"]["policy"], policy);
        number(&report["mean_placement"])
    };
    for engine in ["full", "quick"] {
        assert_eq!(place("afk", "normal", engine), 8.0);
        for policy in words("econ easy normal hard master mono:fire mono:ice narrow wide") {
            assert_eq!(place(policy, "afk", engine), 1.0, "{policy}");
        }
        assert!(place("random", "normal", engine) > 4.5);
    }
    assert_contains(&home.fails(2, &words("sim --policy mono:fier")), "mono:fire");
}

#[test]
fn plans_and_policies_take_the_seats_in_turn() {
    let home = Home::new();
    home.write("idle.json", r#"{ "mistakes": { "overlook_share": 100, "most_rerolls": 0 } } // It never upgrades."#);
    home.write("plain.json", "{}");
    let report = json_of(&home, &words("sim --games 6 --policy plan:plain.json --against afk,plan:idle.json,afk"));
    assert_eq!(report["batch"]["against"], "afk,plan:idle.json,afk");
    let row =
        |row: &serde_json::Value| (row["name"].to_string(), number(&row["boards"]), number(&row["mean_placement"]));
    let expected = [("afk", 30.0, 6.0), ("plan:idle.json", 12.0, 2.5), ("plan:plain.json", 6.0, 1.0)];
    let expected = expected.map(|(name, boards, place)| (format!("\"{name}\""), boards, place));
    assert_eq!(list(&report["policies"]).iter().map(row).collect::<Vec<_>>(), expected);
}

#[test]
fn a_wrong_plan_or_too_many_policies_are_named() {
    let home = Home::new();
    home.write("bad.json", r#"{ "squad": { "width": 9 } }"#);
    assert_contains(&home.fails(1, &words("sim --against easy,plan:bad.json")), "squad.width: 9 is not");
    assert_contains(&home.fails(1, &words("sim --policy plan:gone.json")), "cannot read gone.json");
    assert_contains(&home.fails(2, &words("sim --policy bad.json")), "plan:bad.json");
    assert_contains(&home.fails(2, &["sim", "--against", &["easy"; 8].join(",")]), "at most seven");
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_and_keeps_the_games_that_are_finished() {
    use std::process::{Command, Stdio};

    use crate::support::succeeds;
    use crate::support::waiting::eventually;
    use crate::tools::tables;

    let (home, batch) = (Home::new(), "sim --engine quick --against easy --jobs 2 --json --db games.db --games");
    home.run(&words(&format!("{batch} 1")));
    let mut command = home.command(&words(&format!("{batch} 1000000")));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    if eventually(|| (tables(&home, "games.db")[0].len() > 1).then_some(())).is_none() {
        child.kill().unwrap();
    }
    succeeds(Command::new("/bin/sh").args(["-c", &format!("kill -s INT {}", child.id())]));
    let output = child.wait_with_output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let games = report["games"].to_string();
    assert!(output.status.success() && report["interrupted"] == true);
    assert_contains(&String::from_utf8_lossy(&output.stderr), &format!("interrupted after {games} of 1000000"));
    assert_eq!(tables(&home, "games.db")[0].len().to_string(), games);
    let whole = home.run(&words(&format!("{batch} {games}")));
    assert_eq!(whole.replace("\"interrupted\": false", "\"interrupted\": true").as_bytes(), output.stdout);
}
