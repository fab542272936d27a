//! The symbols in a program's grids: the handout's, and what a program's own mean.

use crate::game::{Board, Cell, Dims};
use crate::reader::plain_digit;
use crate::submission::calls::{Ink, rows};
use crate::terminal::without_escapes;

/// The handout leaves open whether a number on the board is a string.
pub fn handouts(quote: &str) -> Ink {
    let mut open: Vec<String> = (0..9).map(|count| format!("{quote}{count}{quote}")).collect();
    open[0] = "' '".into();
    Ink { mine: "'x'".into(), safe: vec!["''".into(); 9], open, hidden: "'#'".into() }
}

/// Any symbol but the hidden one and the numbers is a blank.
pub fn meaning(symbol: &str, ink: &Ink) -> Cell {
    if symbol == ink.hidden {
        return Cell::Hidden;
    }
    let visible = without_escapes(symbol.replace("\\x1b", "\x1b").as_bytes());
    let digit = visible
        .chars()
        .take_while(|&letter| letter != '\\')
        .find_map(|letter| plain_digit(letter).to_digit(10));
    match digit {
        _ if symbol.eq_ignore_ascii_case(&ink.mine) && digit.is_none() && symbol != "True" => Cell::Mine,
        digit => Cell::Open(digit.unwrap_or(0) as u8),
    }
}

/// `None` unless the cells make a grid of this shape.
pub fn read_board(cells: &str, dims: Dims, ink: &Ink) -> Option<Board> {
    let rows = rows(cells);
    (shape(&rows) == Some(dims)).then(|| Board::from_fn(dims, |pos| meaning(rows[pos.row][pos.col], ink)))
}

pub fn shape(rows: &[Vec<&str>]) -> Option<Dims> {
    let cols = rows.first()?.len();
    rows.iter().all(|row| row.len() == cols).then_some(Dims::new(rows.len(), cols))
}

/// Takes the symbols of open cells from boards that the program's own reveal has written on.
pub fn learn_open<'a>(ink: &mut Ink, boards: impl Iterator<Item = &'a str>) {
    let mut seen: [Option<&str>; 9] = [None; 9];
    for symbol in boards.flat_map(rows).flatten().filter(|symbol| !symbol.starts_with('<')) {
        if !seen.contains(&Some(symbol))
            && let Cell::Open(count @ 0..=8) = meaning(symbol, ink)
        {
            seen[usize::from(count)].get_or_insert(symbol);
        }
    }
    if seen[0] == Some("True") {
        seen = [seen[0]; 9];
    }
    let like = handouts(if seen[1] == Some("1") { "" } else { "'" }).open;
    ink.open = seen.iter().zip(like).map(|(seen, usual)| seen.map_or(usual, str::to_owned)).collect();
}
