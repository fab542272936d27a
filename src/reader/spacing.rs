//! Chooses between the readings of a board whose blanks may be narrower or wider than its other cells.

use super::Reader;
use super::row::{Glyph, Line, Row};
use crate::game::Pos;

type Cells = Vec<Vec<Glyph>>;

impl Reader {
    /// The cells of each row, and the width of a blank where that differs. Even spacing wins unless it is in doubt.
    pub(super) fn cells<'l>(&self, line_of: impl Fn(usize) -> &'l Line) -> Option<(Cells, Option<usize>)> {
        let rows = || self.rows.iter().enumerate().map(|(index, row)| (row, line_of(index)));
        let uneven = |blank: usize| {
            let cells: Option<Cells> =
                rows().map(|(row, line)| row.read_uneven(line, blank, &self.symbols)).collect();
            cells.map(|cells| (cells, Some(blank)))
        };
        if let Some(as_before) = self.blank_width.and_then(uneven) {
            return Some(as_before);
        }
        let even: Option<Cells> =
            rows().map(|(row, line)| row.read(line, &self.gaps, &self.symbols)).collect();
        if !self.gaps.0.is_empty() || self.symbols.hidden == ' ' {
            return even.map(|cells| (cells, None));
        }
        let is_in_line = even.as_ref().is_some_and(|cells| {
            rows()
                .zip(cells)
                .all(|((row, line), cells)| !row.is_ragged(line) && stands_in_columns(cells, row))
        });
        let is_sure = is_in_line && even.as_ref().is_some_and(|cells| self.has_clear_blanks(cells));
        let pitch = self.rows[0].pitch();
        let widths = (1..=pitch + 2).filter(|&blank| !is_sure && blank != pitch);
        let better = widths.filter_map(uneven).find(|(cells, _)| !is_in_line || self.has_clear_blanks(cells));
        better.or(even.map(|cells| (cells, None)))
    }

    /// After a right cascade, no blank touches a hidden cell or a mine.
    fn has_clear_blanks(&self, cells: &Cells) -> bool {
        let (dims, at) = (self.dims(), |pos: Pos| cells[pos.row][pos.col].symbol);
        let is_closed =
            |pos: Pos| at(pos) == self.symbols.hidden || (at(pos) != ' ' && self.symbols.is_mine(at(pos)));
        dims.positions().filter(|&pos| at(pos) == ' ').all(|pos| !dims.neighbours(pos).any(is_closed))
    }
}

fn stands_in_columns(cells: &[Glyph], row: &Row) -> bool {
    cells.iter().map(|cell| &cell.column).eq(&row.columns)
}
