//! What all of a program's games have in common, which no single game can show.

use super::campaign::Played;
use crate::game::{Board, Cell};
use crate::referee::{Then, Turn};

/// What happens in every one of this many games is no accident.
pub const MANY_GAMES: usize = 20;

pub fn turns(played: &[Played]) -> impl Iterator<Item = &Turn> {
    played.iter().flat_map(|game| &game.record.turns)
}

pub fn has_restless_mines(played: &[Played]) -> bool {
    played.iter().any(|game| game.record.has_restless_mines)
}

/// Whether every board that was ever drawn is one row, repeated.
pub fn shows_shared_rows(played: &[Played]) -> bool {
    let mut boards = turns(played).filter_map(|turn| turn.board.as_ref());
    boards.all(Board::has_equal_rows)
}

/// Whether each move lost just when the cell with row and column swapped held a mine.
pub fn loses_on_mirror_image<'p>(games: impl Iterator<Item = &'p Played>) -> bool {
    let mut moves = games
        .flat_map(|game| {
            let layout = game.record.planted().or(game.judgement.displayed.as_ref());
            game.record.turns.iter().filter_map(move |turn| {
                let mirrored = turn.played()?.cells[0].transposed();
                let is_lost = turn.says_lost();
                layout.map(|layout| layout.dims().contains(mirrored) && layout[mirrored] == is_lost)
            })
        })
        .peekable();
    moves.peek().is_some() && moves.all(|agrees| agrees)
}

/// No wrong number explains that every one of many losses shows a single mine.
pub fn shows_only_the_hit(played: &[Played]) -> bool {
    let boards = turns(played).filter_map(|turn| turn.board.as_ref());
    let shown: Vec<usize> = boards.map(|board| board.count(Cell::Mine)).filter(|&mines| mines > 0).collect();
    shown.len() >= MANY_GAMES && shown.iter().all(|&mines| mines == 1)
}

pub fn opens_only_one_cell(played: &[Played]) -> bool {
    let open = |board: &Board| board.iter().filter(|(_, cell)| cell.is_open()).count();
    played.len() >= MANY_GAMES
        && played.iter().all(|game| open(&game.record.board()) < game.record.turns.len())
}

/// Whether every move ended the program, and not always in a loss.
pub fn has_no_loop(played: &[Played]) -> bool {
    let moves = || turns(played).filter(|turn| turn.played().is_some());
    moves().all(|turn| turn.then != Then::AsksMove)
        && moves().any(|turn| turn.then == Then::Ends && !turn.says_lost())
}
