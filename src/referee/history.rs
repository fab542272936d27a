//! A game as the referee sees it.

use crate::game::{Action, Board, Cell, Dims, Layout, Move, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Start,
    Play(Move),
    Malformed,
    OffBoard,
}

/// What the program's words say about the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Silent,
    /// It ended with words that are not known as a win or a loss.
    Unclear,
    Win,
    Loss,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    AsksMove,
    /// It exits, or turns to something else, such as another game.
    Ends,
    /// It crashes, hangs or passes a limit.
    Breaks,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub intent: Intent,
    /// `None` when no board was drawn.
    pub board: Option<Board>,
    pub claim: Claim,
    pub then: Then,
}

impl Turn {
    pub fn played(&self) -> Option<&Move> {
        match &self.intent {
            Intent::Play(chosen) => Some(chosen),
            _ => None,
        }
    }

    /// Whether a cell that was just opened is drawn as a mine.
    pub fn shows_hit(&self) -> bool {
        let opened = self.played().filter(|chosen| chosen.action == Action::Open);
        opened
            .zip(self.board.as_ref())
            .is_some_and(|(chosen, board)| chosen.cells.iter().any(|&pos| board[pos] == Cell::Mine))
    }

    /// In words, or by drawing the mine.
    pub fn says_lost(&self) -> bool {
        self.claim == Claim::Loss || self.shows_hit()
    }

    pub fn is_last(&self) -> bool {
        self.then != Then::AsksMove || self.claim != Claim::Silent || self.shows_hit()
    }
}

/// One game to be judged.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub rules: Rules,
    pub dims: Dims,
    /// The layout, if the program is known to have played it.
    pub planted: Option<&'a Layout>,
    pub turns: &'a [Turn],
    /// Whether a win that a flag completes may wait for the next opened cell.
    pub late_win: bool,
}

impl Case<'_> {
    /// The board that the player had in front of them when they made this turn.
    pub fn before(&self, turn: usize) -> Board {
        last_board(&self.turns[..turn]).unwrap_or_else(|| Board::filled(self.dims, Cell::Hidden))
    }
}

/// The board with any mine that it gives away hidden again.
pub fn covered(board: &Board) -> Board {
    Board::from_fn(board.dims(), |pos| if board[pos] == Cell::Mine { Cell::Hidden } else { board[pos] })
}

pub fn last_board(turns: &[Turn]) -> Option<Board> {
    turns.iter().rev().find_map(|turn| turn.board.as_ref()).map(covered)
}
