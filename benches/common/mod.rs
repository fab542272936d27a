//! What the benchmarks share: the binary, the sample programs and the choice of parts to run.

use std::path::{Path, PathBuf};

pub const MINEGRADE: &str = env!("CARGO_BIN_EXE_minegrade");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut all: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    all.sort();
    all
}

pub fn samples(folder: &str) -> Vec<PathBuf> {
    entries(&project("fixtures/classic").join(folder))
}

pub fn faulty_samples() -> Vec<PathBuf> {
    samples("faulty").iter().flat_map(|folder| entries(folder)).collect()
}

/// The interpreter itself, without a version manager's script in front of it.
pub fn python() -> String {
    let output =
        std::process::Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    String::from_utf8(output.unwrap().stdout).unwrap().trim().to_owned()
}

/// A part's name, its usual size, and what runs it at a size.
pub type Part = (&'static str, usize, fn(usize));

/// Runs the parts that the arguments name as `NAME` or `NAME=SIZE`, or else all of them.
pub fn run(parts: &[Part]) {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if wanted.is_empty() {
        parts.iter().for_each(|(_, size, part)| part(*size));
    }
    for word in &wanted {
        let (name, size) =
            word.split_once('=').map_or((word.as_str(), None), |(name, size)| (name, Some(size)));
        let (_, usual, part) =
            parts.iter().find(|part| part.0 == name).unwrap_or_else(|| panic!("no part is called {name}"));
        part(size.map_or(*usual, |size| size.parse().unwrap()));
    }
}
