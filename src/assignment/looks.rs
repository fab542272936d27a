//! How a board is drawn.

use serde::Deserialize;
use unicode_width::UnicodeWidthStr;

use super::Assignment;
use crate::game::{Board, Cell, Grid, Pos};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Looks {
    pub hidden: char,
    pub blank: char,
    pub mine: char,
    pub flag: char,
    pub style: Style,
    pub row_labels: RowLabels,
    pub col_labels: ColLabels,
    pub from_bottom: bool,
    /// Whether the board is drawn once more before the winning message.
    pub after_win: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// `0|#1 `, under a header and a rule.
    #[default]
    Compact,
    /// `0 # 1 .`
    Spaced,
    /// `0 | # | 1 |   |`, with rules between the rows.
    Grid,
    /// `['_', 1, 0]`, as Python prints a list.
    List,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RowLabels {
    #[default]
    Left,
    Right,
    Both,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ColLabels {
    #[default]
    Top,
    Bottom,
    Both,
    None,
}

pub struct Drawing {
    pub lines: Vec<String>,
    /// The line and the character at which each cell's symbol stands.
    pub places: Grid<(usize, usize)>,
}

impl Looks {
    pub fn symbol(&self, cell: Cell) -> char {
        match cell {
            Cell::Hidden => self.hidden,
            Cell::Open(0) => self.blank,
            Cell::Open(count) => char::from(b'0' + count),
            Cell::Flag => self.flag,
            Cell::Mine => self.mine,
        }
    }

    pub fn has_row_labels(&self) -> bool {
        self.row_labels != RowLabels::None
    }
}

impl Assignment {
    pub fn draw(&self, board: &Board) -> Drawing {
        let (looks, dims) = (&self.board, board.dims());
        let row_names: Vec<String> = (0..dims.rows).map(|row| self.row_name(dims, row)).collect();
        let col_names: Vec<String> = (0..dims.cols).map(|col| self.col_name(col)).collect();
        let labelled = looks.col_labels != ColLabels::None;
        let widest = |names: &[String]| names.iter().map(String::len).max().unwrap_or(1);
        let symbols =
            [looks.hidden, looks.blank, looks.mine, looks.flag].map(|symbol| symbol.to_string().width());
        let width = symbols.into_iter().max().unwrap_or(1).max(if labelled { widest(&col_names) } else { 1 });
        let (before, between, after) = match looks.style {
            Style::Compact => ("", if width > 1 { " " } else { "" }, ""),
            Style::Spaced => ("", " ", ""),
            Style::Grid => ("| ", " | ", " |"),
            Style::List => ("[", ", ", "]"),
        };
        let gap = if looks.style == Style::Compact { "|" } else { " " };
        let left = matches!(looks.row_labels, RowLabels::Left | RowLabels::Both);
        let label_width = widest(&row_names);
        let margin = |label: &str| if left { format!("{label:>label_width$}{gap}") } else { String::new() };
        let pad = |text: &str| " ".repeat(width.saturating_sub(text.width()));

        let names: Vec<String> = col_names.iter().map(|name| pad(name) + name).collect();
        let header = margin("") + &" ".repeat(before.len()) + &names.join(&" ".repeat(between.len()));
        let grid_rule = margin("") + &format!("+{}", "-".repeat(width + 2)).repeat(dims.cols) + "+";
        let mut lines = Vec::new();
        if matches!(looks.col_labels, ColLabels::Top | ColLabels::Both) {
            lines.push(header.clone());
            lines.extend((looks.style == Style::Compact).then(|| "-".repeat(header.len() + 1)));
        }
        lines.extend((looks.style == Style::Grid).then(|| grid_rule.clone()));
        let mut places = Grid::filled(dims, (0, 0));
        for (row, cells) in board.rows().enumerate() {
            let mut line = margin(&row_names[row]) + before;
            for (col, &cell) in cells.iter().enumerate() {
                let symbol = looks.symbol(cell).to_string();
                let is_number = symbol.starts_with(|c: char| c.is_ascii_digit());
                let quote = if looks.style == Style::List && !is_number { "'" } else { "" };
                line.extend([if col > 0 { between } else { "" }, &pad(&symbol), quote]);
                places[Pos::new(row, col)] = (lines.len(), line.chars().count());
                line.extend([&symbol, quote]);
            }
            line += after;
            if matches!(looks.row_labels, RowLabels::Right | RowLabels::Both) {
                line.extend([gap, &row_names[row]]);
            }
            lines.push(line);
            lines.extend((looks.style == Style::Grid).then(|| grid_rule.clone()));
        }
        lines.extend(matches!(looks.col_labels, ColLabels::Bottom | ColLabels::Both).then_some(header));
        Drawing { lines, places }
    }
}
