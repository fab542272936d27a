//! The required functions that take a grid, and how the handout says that each is called.

use crate::submission::calls::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    IsMineAt,
    CountAllMines,
    CountAdjacentMines,
    Reveal,
    CountHiddenCells,
    ShowBoard,
}

impl Role {
    /// Helpers come before their callers, and reveal before those that need to know its symbols.
    pub const ALL: [Self; 6] = [
        Self::IsMineAt,
        Self::CountAllMines,
        Self::CountAdjacentMines,
        Self::Reveal,
        Self::CountHiddenCells,
        Self::ShowBoard,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::IsMineAt => "isMineAt",
            Self::CountAllMines => "countAllMines",
            Self::CountAdjacentMines => "countAdjacentMines",
            Self::Reveal => "reveal",
            Self::CountHiddenCells => "countHiddenCells",
            Self::ShowBoard => "showBoard",
        }
    }

    pub fn slots(self) -> &'static [Slot] {
        match self {
            Self::IsMineAt | Self::CountAdjacentMines => &[Slot::Mines, Slot::Row, Slot::Col],
            Self::CountAllMines => &[Slot::Mines],
            Self::Reveal => &[Slot::Board, Slot::Mines, Slot::Row, Slot::Col],
            Self::CountHiddenCells | Self::ShowBoard => &[Slot::Board],
        }
    }

    /// Whether the shim has a right version of it, to stand in for a wrong or missing one.
    pub fn has_stand_in(self) -> bool {
        matches!(self, Self::IsMineAt | Self::CountAdjacentMines)
    }
}
