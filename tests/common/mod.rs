//! A folder to work in, with the binaries under test at hand.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use tempfile::TempDir;

pub const MINEGRADE: &str = env!("CARGO_BIN_EXE_minegrade");

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(desk.path("tmp")).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// A command that runs here, with the `minegrade` under test first in its PATH.
    pub fn command(&self, program: &str) -> Command {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let own = Path::new(MINEGRADE).parent().map(Path::to_owned);
        let search = std::env::join_paths(own.into_iter().chain(std::env::split_paths(&inherited)));
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("PATH", search.unwrap());
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env("TMPDIR", self.path("tmp")).env("PARALLEL_HOME", self.path("tmp"));
        command
    }

    pub fn run(&self, arguments: &str) -> Assert {
        self.command(MINEGRADE).args(shlex::split(arguments).unwrap()).assert()
    }
}
