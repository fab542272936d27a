//! Judges placeMines and makeBoard by the grids that they make. The odds belong to `game.mines`.

use super::ink::shape;
use super::judging::describe;
use crate::checks::hints::{HARD_CODED, SHARED_ROWS, named};
use crate::checks::verdict::Verdict;
use crate::game::Dims;
use crate::submission::calls::{Ink, Made, Mishap, rows};

/// What it does otherwise than stated, each completing "It ...", or else the verdict on a wrong grid.
pub type Judged = Result<Vec<String>, Box<Verdict>>;

/// `fills_its_own` says that the program's games show it to work on a grid that it does not return.
pub fn minefield(name: &str, made: &[(Dims, Option<&Made>)], ink: &Ink, fills_its_own: bool) -> Judged {
    // A call that happens to place no mine leaves no trace in such a grid.
    let traceless = |made: &Made| fills_its_own && made.cells.is_empty() && describe(&made.mishap).is_none();
    let telling: Vec<_> = made.iter().filter(|(_, made)| !made.is_some_and(traceless)).copied().collect();
    let mut quirks = grids(name, &telling)?;
    if fills_its_own && quirks.is_empty() {
        quirks.push(NOT_RETURNED.to_owned());
    }
    // The runs draw a mine in either case.
    if !ink.mine.eq_ignore_ascii_case("'x'") {
        quirks.push(format!("marks a mine with {} instead of 'x'", ink.mine));
    }
    let mut cells = made.iter().filter_map(|&(_, made)| made).flat_map(|made| rows(&made.cells)).flatten();
    if let Some(other) = cells.find(|&cell| cell != "''" && cell != ink.mine) {
        quirks.push(format!("fills a cell without a mine with {other:.80} instead of an empty string"));
    }
    Ok(quirks)
}

pub fn board(name: &str, made: &[(Dims, Option<&Made>)]) -> Judged {
    let mut quirks = grids(name, made)?;
    for made in made.iter().filter_map(|&(_, made)| made) {
        if made.shares_rows {
            let verdict = Verdict::fail(format!("The rows that {name}() returns are all the same list."));
            return Err(Box::new(verdict.hinting(named(SHARED_ROWS.0, SHARED_ROWS.1))));
        }
        let cells = rows(&made.cells).concat();
        if let Some(other) = cells.iter().find(|&&cell| cell != cells[0]) {
            let message = format!(
                "{name}() returns a board with both {:.80} and {other:.80}; every cell should be '#'.",
                cells[0]
            );
            return Err(Box::new(Verdict::fail(message)));
        }
    }
    let hidden = made.first().and_then(|&(_, made)| hidden_symbol(made?));
    quirks.extend(
        hidden
            .filter(|&hidden| hidden != "'#'")
            .map(|hidden| format!("fills the board with {hidden:.80} instead of '#'")),
    );
    Ok(quirks)
}

pub fn hidden_symbol(board: &Made) -> Option<&str> {
    rows(&board.cells).pop()?.pop()
}

const NOT_RETURNED: &str = "should return just the grid that it makes";

fn grids(name: &str, made: &[(Dims, Option<&Made>)]) -> Judged {
    for (index, &(dims, made)) in made.iter().enumerate() {
        let mishap = describe(made.map_or(&Mishap::GONE, |made| &made.mishap));
        let (cells, returned) = made.map_or(("", None), |made| (&made.cells, made.returned.as_ref()));
        let problem = match (mishap, shape(&rows(cells)), returned) {
            (Some(mishap), ..) => mishap,
            (_, Some(shape), _) if shape == dims => continue,
            (_, Some(shape), _) => format!("makes a {shape} grid; it should be {dims}."),
            (_, None, Some(value)) => {
                format!("returns {value:.80}; it should return a list of {} rows.", dims.rows)
            }
            (_, None, None) => {
                format!("returns rows of different lengths; each should have {} cells.", dims.cols)
            }
        };
        let verdict = Verdict::fail(format!("With a size of {}, {name}() {problem}", dims.rows));
        return Err(Box::new(verdict.hinting(named(HARD_CODED.0, HARD_CODED.1).filter(|_| index > 0))));
    }
    let keeps_it = made.iter().any(|(_, made)| made.is_some_and(|made| made.returned.is_some()));
    Ok(keeps_it.then(|| NOT_RETURNED.to_owned()).into_iter().collect())
}
