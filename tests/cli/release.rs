//! A release archive, from its checksum to a game.
//!
//! `ELEMENTS_ARCHIVE` names the archive to test. Without it, one is packed from the binary under test. For an archive
//! of another processor, `ELEMENTS_EMULATOR` is the command that runs its binary.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::pty::Terminal;
use crate::support::{BINARY, Home, assert_contains, succeeds};

fn archive(home: &Home) -> PathBuf {
    if let Some(path) = env::var_os("ELEMENTS_ARCHIVE") {
        return std::path::absolute(path).unwrap();
    }
    let pack = Path::new(env!("CARGO_MANIFEST_DIR")).join("release/pack");
    succeeds(Command::new(pack).args([BINARY, "test"]).arg(home.root())).trim_end().into()
}

#[test]
fn an_archive_has_its_checksum_completions_and_manual_and_plays() {
    let home = Home::new();
    let archive = archive(&home);
    let checksum = archive.with_extension("gz.sha256");
    succeeds(Command::new("sha256sum").arg("--check").arg(checksum).current_dir(archive.parent().unwrap()));
    succeeds(Command::new("tar").args(["--strip-components=1", "-xzf"]).arg(&archive).current_dir(home.root()));

    for script in [
        "bash-completion/completions/elements",
        "zsh/site-functions/_elements",
        "fish/vendor_completions.d/elements.fish",
    ] {
        assert_contains(&home.read(&format!("share/{script}")), "sandbox");
    }
    assert_contains(&home.read("share/man/man1/elements.1"), env!("CARGO_PKG_VERSION"));
    assert_contains(&home.read("share/man/man1/elements-play.1"), "difficulty");
    assert_contains(&home.read("share/man/man1/elements-admin.1"), ".SH NOTES\n.nf\n");
    assert_contains(&home.read("share/doc/elements/README.md"), "# Elements");

    let emulator = env::var("ELEMENTS_EMULATOR").unwrap_or_default();
    let mut terminal = Terminal::shell(&home, &format!("exec {emulator} bin/elements play --seed 7 --clock off"));
    terminal.wait_for("Round 1 ").send("11w \r").wait_for("Round 2 ").quit_after("");
    assert_eq!(home.json("save.json")["game"]["round"], 2);
}
