//! minegrade grades terminal minesweeper games, and ships a reference game.
//!
//! The command line and the file formats are the stable interface. The library exposes only the
//! entry points of the two binaries.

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
