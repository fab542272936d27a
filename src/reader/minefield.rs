//! Finds a minefield that is printed in other looks than the player's board.

use std::ops::Range;

use super::Reader;
use super::row::is_separator;
use crate::game::Layout;

impl Reader {
    /// The last grid of the board's size in which this program's mine symbol stands at least once.
    pub fn minefield(&self, lines: &[String]) -> Option<Layout> {
        let dims = self.dims();
        let rows: Vec<Option<Vec<bool>>> =
            lines.iter().flat_map(|line| line.split("], [")).map(|line| self.mines_in(line)).collect();
        rows.windows(dims.rows).rev().find_map(|window| {
            let rows: Vec<&Vec<bool>> = window.iter().map(Option::as_ref).collect::<Option<_>>()?;
            Some(Layout::from_fn(dims, |pos| rows[pos.row][pos.col])).filter(|layout| layout.count(true) > 0)
        })
    }

    /// One row: a printed list, or symbols with or without spaces, after any label.
    fn mines_in(&self, line: &str) -> Option<Vec<bool>> {
        let cols = self.dims().cols;
        let mut cells: Vec<String> = if line.contains(',') {
            let list = line.rsplit('[').next()?;
            list.split(',').map(|cell| cell.trim_matches(is_separator).to_owned()).collect()
        } else {
            line.chars().filter(|&symbol| !is_separator(symbol)).map(String::from).collect()
        };
        if cells.len() == cols + 1 && cells[0].parse::<u8>().is_ok() {
            cells.remove(0);
        }
        let is_header = cells.iter().enumerate().all(|(col, cell)| cell.parse() == Ok(col));
        let is_cell = |cell: &String| {
            cell.chars().count() <= 1 && cell.chars().all(|symbol| self.symbols.may_be_cell(symbol))
        };
        (cells.len() == cols && !is_header && cells.iter().all(is_cell)).then(|| {
            cells.iter().map(|cell| cell.chars().any(|symbol| self.symbols.is_mine(symbol))).collect()
        })
    }

    /// Whether the lines outside the player's board hold the minefield, as a grid or as a printed list.
    pub fn shows_minefield(&self, lines: &[String], board: &Range<usize>) -> bool {
        let others =
            lines.iter().enumerate().filter(|(index, _)| !board.contains(index)).map(|(_, line)| line);
        let is_mine = |symbol: char| {
            matches!(symbol, 'x' | 'X') || (self.symbols.is_mine(symbol) && symbol != self.symbols.hidden)
        };
        let mut rows = 0;
        let mut mined = false;
        for line in others {
            let cells = line.find("[[").map_or(line.as_str(), |start| &line[start..]).replace("-1", "x");
            let is_grid_symbol =
                |symbol: char| is_mine(symbol) || is_separator(symbol) || "._-0123456789".contains(symbol);
            let mines = cells.chars().filter(|&symbol| is_mine(symbol)).count();
            // A line of nothing but stars is a banner.
            if !cells.trim().is_empty()
                && cells.chars().all(is_grid_symbol)
                && mines < cells.trim().chars().count()
            {
                rows += 1 + cells.matches("], [").count();
                mined |= mines > 0;
            }
        }
        mined && rows >= self.rows.len() + self.furniture.len()
    }
}
