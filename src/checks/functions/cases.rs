//! The inputs that each function is called with, the simplest first.

use super::role::Role;
use crate::game::{Board, Cell, Dims, Layout, Mines, Pos, Rng};
use crate::referee::layouts;
use crate::submission::calls::Case;

/// The part of a function's job that a case is about, from the most important.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Duty {
    Main,
    OffBoard,
    /// No game asks for the number of a cell that holds a mine.
    OnMine,
}

pub fn cases(role: Role, dims: Dims, rng: &mut Rng) -> Vec<(Duty, Case)> {
    let mut fields = vec![Layout::with_mines(dims, [Pos::new(0, 1)]), layouts::corners(dims)];
    fields.extend([3, 7].map(|share| Mines::Count((dims.area() / share).max(1)).place(dims, rng)));
    fields.extend(layouts::edges(dims));
    fields.extend([layouts::ring(dims, 8), Layout::filled(dims, false)]);
    let full = Layout::filled(dims, true);
    let (rows, cols) = (dims.rows as i64, dims.cols as i64);
    let off_board =
        vec![(-1, 0), (0, -1), (rows, 0), (0, cols), (-1, -1), (rows, cols), (-rows, 1), (99, 99)];
    let main = |case| (Duty::Main, case);
    match role {
        Role::IsMineAt => {
            let on_board = fields.iter().take(4).map(|field| main(case(field, dims.positions())));
            on_board.chain([(Duty::OffBoard, Case { cells: off_board, ..case(&full, []) })]).collect()
        }
        Role::CountAdjacentMines => {
            let on_mines = (Duty::OnMine, case(&fields[2], fields[2].all(true)));
            // Between them, these give every cell each of its neighbours as its only mine.
            fields.extend(
                (0..9).map(|class| Layout::from_fn(dims, |pos| pos.row % 3 * 3 + pos.col % 3 == class)),
            );
            fields.iter().map(|field| main(case(field, field.all(false)))).chain([on_mines]).collect()
        }
        Role::CountAllMines => {
            fields.iter().chain([&full]).map(|field| main(case(field, [dims.nth(0)]))).collect()
        }
        Role::CountHiddenCells | Role::ShowBoard => {
            let shown = |(field, one_in): (&Layout, usize)| {
                let is_open = |pos: Pos, rng: &mut Rng| one_in > 0 && !field[pos] && rng.below(one_in) == 0;
                let cell = |pos| {
                    if is_open(pos, rng) { Cell::Open(field.adjacent_mines(pos)) } else { Cell::Hidden }
                };
                main(Case { board: Board::from_fn(dims, cell), ..case(field, [dims.nth(0)]) })
            };
            // The reader learns the looks from the first, which is all hidden.
            [&fields[3]].into_iter().chain(&fields).zip([0, 1, 1, 2, 2, 1, 3]).map(shown).collect()
        }
        Role::Reveal => {
            let mut all: Vec<_> = reveals(&fields, rng).into_iter().map(main).collect();
            // One cell a case, since only the board at the end is seen.
            all.extend(
                off_board
                    .iter()
                    .take(5)
                    .map(|&cell| (Duty::OffBoard, Case { cells: vec![cell], ..case(&fields[0], []) })),
            );
            all
        }
    }
}

fn reveals(fields: &[Layout], rng: &mut Rng) -> Vec<Case> {
    let dims = fields[0].dims();
    let mut all = Vec::new();
    for field in fields {
        let with = |zero: bool| field.all(false).filter(move |&pos| (field.adjacent_mines(pos) == 0) == zero);
        let picks = [false, true].map(|zero| rng.pick(&with(zero).collect::<Vec<_>>()));
        all.extend(picks.into_iter().flatten().map(|pos| case(field, [pos])));
    }
    all.extend(layouts::diagonal_gates(dims).iter().map(|(field, start)| case(field, [*start])));
    // Several moves on one board, each made twice.
    let safe: Vec<Pos> = fields[3].all(false).collect();
    all.push(case(&fields[3], (0..4).filter_map(|_| rng.pick(&safe)).flat_map(|pos| [pos, pos])));
    all.push(Case {
        looks_for_recursion: true,
        ..case(&Layout::filled(dims, false), [layouts::middle(dims)])
    });
    all
}

fn case(layout: &Layout, cells: impl IntoIterator<Item = Pos>) -> Case {
    Case {
        layout: layout.clone(),
        board: Board::filled(layout.dims(), Cell::Hidden),
        cells: cells.into_iter().map(|pos| (pos.row as i64, pos.col as i64)).collect(),
        looks_for_recursion: false,
    }
}
