//! What each symbol on a board means.

use super::row::is_separator;
use crate::assignment::Assignment;
use crate::game::{Board, Cell, Flags, Grid};

const MINES: &str = "xX*MmBb💣💥☠✹✱✸☼¤";
const ZEROS: &str = " 0.·-_∙";
const FLAGS: &str = "FfP⚑🚩";

/// What has just happened, which tells what a symbol never seen before must mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Opened,
    Flagged,
    Ended,
    /// It has ended, and is known not to be won.
    Lost,
}

#[derive(Clone, Debug)]
pub struct Symbols {
    pub hidden: char,
    /// The first entry for a symbol counts.
    meanings: Vec<(char, Cell)>,
}

impl Symbols {
    pub fn new(assignment: &Assignment, hidden: char) -> Self {
        let looks = &assignment.board;
        let mut meanings =
            vec![(hidden, Cell::Hidden), (looks.blank, Cell::Open(0)), (looks.mine, Cell::Mine)];
        meanings.extend((1..=9).map(|count| (char::from(b'0' + count), Cell::Open(count))));
        if assignment.game_rules().flags != Flags::None {
            meanings.extend([looks.flag].into_iter().chain(FLAGS.chars()).map(|symbol| (symbol, Cell::Flag)));
        }
        meanings.extend(ZEROS.chars().map(|symbol| (symbol, Cell::Open(0))));
        meanings.extend(MINES.chars().map(|symbol| (symbol, Cell::Mine)));
        Self { hidden, meanings }
    }

    fn meaning(&self, symbol: char) -> Option<Cell> {
        self.meanings.iter().find(|(known, _)| *known == symbol).map(|&(_, cell)| cell)
    }

    pub fn is_mine(&self, symbol: char) -> bool {
        self.meaning(symbol) == Some(Cell::Mine)
    }

    /// Other letters are words, which keeps a message from being read as a row.
    pub(super) fn may_be_cell(&self, symbol: char) -> bool {
        self.meaning(symbol).is_some()
            || "OoFE".contains(symbol)
            || !(symbol.is_alphanumeric() || is_separator(symbol))
    }

    /// Reads a board, and remembers what its new symbols turned out to mean.
    pub fn read(&mut self, glyphs: &Grid<char>, context: Context) -> Board {
        for (_, symbol) in glyphs.iter() {
            if self.meaning(symbol).is_none() {
                let cell = match context {
                    Context::Flagged => Cell::Flag,
                    Context::Lost if glyphs.count(symbol) == glyphs.dims().area() => Cell::Mine,
                    Context::Ended | Context::Lost if !self.could_be_zero(glyphs, symbol) => Cell::Mine,
                    Context::Opened | Context::Ended | Context::Lost => Cell::Open(0),
                };
                self.meanings.push((symbol, cell));
            }
        }
        Board::from_fn(glyphs.dims(), |pos| self.meaning(glyphs[pos]).unwrap_or(Cell::Hidden))
    }

    /// A zero touches no hidden cell and no mine, and a number beside it has its mines elsewhere.
    fn could_be_zero(&self, glyphs: &Grid<char>, symbol: char) -> bool {
        let dims = glyphs.dims();
        let may_be_mine = |other: char| match self.meaning(other) {
            Some(cell) => !cell.is_open(),
            None => other != symbol && self.could_be_mine(glyphs, other),
        };
        glyphs.all(symbol).flat_map(|pos| dims.neighbours(pos)).all(|near| match self.meaning(glyphs[near]) {
            Some(Cell::Open(count)) => {
                dims.neighbours(near).filter(|&next| may_be_mine(glyphs[next])).count() >= count.into()
            }
            _ => glyphs[near] == symbol,
        })
    }

    fn could_be_mine(&self, glyphs: &Grid<char>, symbol: char) -> bool {
        glyphs.iter().all(|(pos, glyph)| match self.meaning(glyph) {
            Some(Cell::Open(count)) => {
                glyphs.dims().neighbours(pos).filter(|&near| glyphs[near] == symbol).count() <= count.into()
            }
            _ => true,
        })
    }
}
