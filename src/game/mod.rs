//! The rules of minesweeper and seeded placement. No input or output.

mod grid;
mod layout;
mod placement;
mod rules;

pub use grid::{Dims, Grid, Pos};
pub use layout::{Layout, MAX_SIDE};
pub use placement::{Mines, Rng};
pub use rules::{Action, Board, Cell, Flags, Game, Loss, Move, Outcome, Rules, Win};

#[cfg(test)]
mod tests;
