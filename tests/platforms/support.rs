//! A folder that stands for a platform's machine, and programs to hand in.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use serde_json::Value;
use tempfile::TempDir;

pub const MINEGRADE: &str = env!("CARGO_BIN_EXE_minegrade");

/// Two quick checks. `GOOD` passes both, and `FAULTY` fails the first.
pub const QUICK: &str = "--only=transcript.win-5x5,transcript.unlucky-first-move";
/// An assignment of the same two checks.
pub const QUICK_ASSIGNMENT: &str = r#"
version = 1
extends = "classic"
[checks]
off = ["fn", "game", "input", "format", "transcript.loss-5x5", "transcript.cascade-win-10x10", "transcript.bad-inputs-win"]
"#;
pub const GOOD: &str = include_str!("../../fixtures/classic/correct/plain_loops.py");
pub const FAULTY: &str = include_str!("../../fixtures/classic/faulty/game.count/no_diagonals.py");

pub const CLASSROOM50_VARIABLES: [(&str, &str); 7] = [
    ("CLASSROOM", "cs1"),
    ("ASSIGNMENT", "mines"),
    ("SUBMISSION_TAG", "submit/try1"),
    ("COMMIT_URL", "https://example.org/c"),
    ("RELEASE_URL", "https://example.org/r"),
    ("REVIEW_URL", "https://example.org/d"),
    ("OWNER", "student-one"),
];

pub struct Machine(TempDir);

impl Machine {
    pub fn new() -> Self {
        let machine = Self(tempfile::tempdir().unwrap());
        // The platforms' scripts give up root.
        machine.set_mode(".", 0o755);
        machine
    }

    /// With the folder `student`, which holds the program if there is one.
    pub fn with_program(program: Option<&str>) -> Self {
        let machine = Self::new();
        machine.write("student/notes.md", "My notes.");
        if let Some(program) = program {
            machine.write("student/minesweeper.py", program);
        }
        machine
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Copied by another process, since a file that a test's thread has open for writing cannot be run.
    pub fn copy(&self, from: impl AsRef<Path>, name: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        self.command("cp").arg(from.as_ref()).arg(name).assert().success();
    }

    pub fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// A command that runs here. Its PATH starts with `mocks` and the `minegrade` under test.
    pub fn command(&self, program: &str) -> Command {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let own = [self.path("mocks"), Path::new(MINEGRADE).parent().unwrap().to_owned()];
        let search = std::env::join_paths(own.into_iter().chain(std::env::split_paths(&inherited)));
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("PATH", search.unwrap()).envs(CLASSROOM50_VARIABLES);
        command
    }

    pub fn run(&self, arguments: &str) -> Assert {
        self.command(MINEGRADE).args(shlex::split(arguments).unwrap()).assert()
    }
}

pub fn stdout(run: &Assert) -> &str {
    std::str::from_utf8(&run.get_output().stdout).unwrap()
}

pub fn json(run: &Assert) -> Value {
    serde_json::from_str(stdout(run)).unwrap()
}

/// One field of each entry of `tests`.
pub fn column(results: &Value, field: &str) -> Value {
    results["tests"].as_array().unwrap().iter().map(|test| test[field].clone()).collect()
}
