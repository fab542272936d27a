//! minegrade grades terminal minesweeper games, and ships a reference game.
//!
//! The command line and the file formats are the stable interface. The library exposes only the
//! entry points of the two binaries.

#[cfg(test)]
mod arbitrary_input;
mod assignment;
mod bundle;
mod checks;
mod class;
mod cli;
mod driver;
mod game;
mod play;
mod reader;
mod referee;
mod report;
mod submission;
mod terminal;
mod textfile;
mod transcript;

pub use cli::{minegrade, minesweeper};

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
