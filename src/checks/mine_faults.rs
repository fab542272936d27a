//! Puts a bias in the placement of mines into words.

use super::hints::SHARED_ROWS;
use super::verdict::Verdict;
use crate::assignment::{Assignment, Setup};
use crate::game::{Layout, Mines};
use crate::referee::odds::{Bias, Glimpses};
use crate::report::{Evidence, Step};

pub fn failure(
    bias: Bias,
    layouts: &[Layout],
    mines: Mines,
    source: &str,
    assignment: &Assignment,
) -> Verdict {
    let (dims, times) = (layouts[0].dims(), layouts.len());
    let stated = match mines {
        Mines::Chance(one_in) => format!("1 in {one_in}"),
        Mines::Count(count) => format!("exactly {count}"),
        Mines::Draws(draws) => format!("1 to {draws}"),
    };
    let never =
        ("some cells are never mined", "Check that the loops that place mines cover every row and column.");
    let (message, hint) = match bias {
        Bias::Constant => return constant().proven_by(examples(layouts)),
        Bias::SharedRows => (
            format!("In {times} {source}, all rows of the minefield were alike every time."),
            Some(SHARED_ROWS),
        ),
        Bias::FixedCount(count) => (
            format!(
                "All {times} {source} gave exactly {count} mines; with a chance of {stated} for each cell the number varies."
            ),
            Some(("fixed number of mines", "Decide for each cell on its own whether it is a mine.")),
        ),
        Bias::WrongCount(count) => {
            let wrong = layouts.iter().position(|layout| layout.count(true) == count).unwrap_or(0);
            let message = format!("One {dims} board held {count} mines; it should hold {stated}.");
            return Verdict::fail(message).proven_by(examples(&layouts[wrong..=wrong]));
        }
        Bias::NeverInRow(row) => (
            format!("In {times} {source}, row {} never held a mine.", assignment.row_name(dims, row)),
            Some(never),
        ),
        Bias::NeverInColumn(col) => (
            format!("In {times} {source}, column {} never held a mine.", assignment.col_name(col)),
            Some(never),
        ),
        Bias::NeverAt(pos) => (
            format!("In {times} {source}, the cell {} never held a mine.", assignment.cell_name(dims, pos)),
            Some(never),
        ),
        Bias::Rate { mines: 0, .. } => ("No mine is ever placed.".to_owned(), None),
        Bias::Rate { mines: found, cells } => {
            let seen = cells as f64 / found as f64;
            let hint = match mines {
                Mines::Chance(one_in) if (seen - one_in as f64 - 1.0).abs() < 0.4 => Some((
                    "odds are one too long",
                    "The draw has one value too many. In Python, randint(0, 10) includes both ends, so it has eleven.",
                )),
                Mines::Chance(one_in) if (seen - one_in as f64 + 1.0).abs() < 0.4 => Some((
                    "odds are one too short",
                    "The draw has one value too few. A range stops before its end value.",
                )),
                _ => None,
            };
            (
                format!(
                    "In {times} {source}, {found} of {cells} cells held a mine. That is 1 in {seen:.1}; it should be {stated}."
                ),
                hint,
            )
        }
        Bias::Uneven => (
            format!("In {times} {source}, some rows or columns held mines far more often than others."),
            None,
        ),
        Bias::Dependent => (
            format!(
                "In {times} {source}, the mines were spread too evenly or too unevenly for each cell to have its own chance of {stated}."
            ),
            None,
        ),
    };
    Verdict::fail(message)
        .hinting(hint.map(|(mistake, advice)| (mistake, advice.to_owned())))
        .proven_by(examples(layouts))
}

pub fn constant() -> Verdict {
    let advice =
        "A fixed seed, or a fixed minefield, makes every game the same. Take it out before handing in.";
    Verdict::fail("Every game has its mines in the same places.")
        .hinting(Some(("constant seed", advice.to_owned())))
}

/// The first few minefields, side by side.
fn examples(layouts: &[Layout]) -> Evidence {
    let drawn: Vec<Vec<String>> = layouts.iter().take(3).map(Layout::lines).collect();
    let row = |row: usize| drawn.iter().map(|lines| lines[row].as_str()).collect::<Vec<_>>().join("   ");
    let step = Step { actual: (0..drawn[0].len()).map(row).collect(), ..Step::default() };
    Evidence { steps: vec![step], ..Evidence::default() }
}

pub fn glimpse_failure(glimpses: &Glimpses, setup: Setup, assignment: &Assignment) -> Verdict {
    let numbers: Vec<f64> = glimpses.seen.iter().flatten().map(|&number| f64::from(number)).collect();
    let (games, level) = (
        glimpses.seen.len(),
        if assignment.levels() > 1 { format!(" at level {}", setup.level) } else { String::new() },
    );
    let (deaths, mean) = (games - numbers.len(), numbers.iter().sum::<f64>() / numbers.len().max(1) as f64);
    Verdict::fail(format!(
        "In {games} games on a {} board{level}, the middle cell was a mine {deaths} times and otherwise showed {mean:.1} on average. By the rules that should be about {:.0} times and {:.1}.",
        setup.dims,
        glimpses.mines.density(setup.dims) * games as f64,
        glimpses.expected_number(),
    ))
}
