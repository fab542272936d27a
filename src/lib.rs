//! minegrade grades terminal minesweeper games, and ships a reference game.
//!
//! The command line and the file formats are the stable interface. The library exposes only the
//! entry points of the two binaries.

mod cli;
mod terminal;

pub use cli::minegrade;
