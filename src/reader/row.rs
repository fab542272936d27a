//! Reads the cells of one row.

use unicode_width::UnicodeWidthChar;

use super::{Symbols, has_a_word};

/// In the lead or the trail of a row. No screen holds a control character.
pub const ANY_DIGIT: char = '\0';

#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub symbol: char,
    /// The screen column.
    pub column: usize,
    /// The character within the line.
    pub index: usize,
}

/// The visible characters of a line.
pub struct Line {
    pub glyphs: Vec<Glyph>,
    pub width: usize,
    characters: usize,
}

impl Line {
    pub fn new(text: &str) -> Self {
        let mut line = Self { glyphs: Vec::with_capacity(text.len().min(64)), width: 0, characters: 0 };
        for symbol in without_side_text(text).chars() {
            let width = symbol.width().unwrap_or(0);
            if width > 0 && !symbol.is_whitespace() {
                line.glyphs.push(Glyph {
                    symbol: plain_digit(symbol),
                    column: line.width,
                    index: line.characters,
                });
            }
            line.width += width;
            line.characters += 1;
        }
        line
    }

    fn blank_at(&self, column: usize) -> Glyph {
        let before = self.glyphs.iter().rfind(|glyph| glyph.column <= column);
        let index = before.map_or(column, |glyph| glyph.index + column - glyph.column);
        Glyph { symbol: ' ', column, index }
    }
}

/// Cuts off words to the right of a row: a legend, or a prompt after a missing line break.
fn without_side_text(text: &str) -> &str {
    let bytes = text.as_bytes();
    // The letters of a row repeat, and no word starts with a mine.
    let starts_word = |at: usize| match bytes[at..] {
        [one, two, three, ..] if [one, two, three].iter().all(u8::is_ascii_alphabetic) => {
            let [one, two, three] = [one, two, three].map(|letter| letter.to_ascii_lowercase());
            one != two && (bytes[at - 2..at] == *b"  " || (one != b'x' && one != three && two != three))
        }
        _ => false,
    };
    let indent = text.len() - text.trim_start().len();
    let follows_cells = |at: usize| {
        let (spaced, before) = (bytes[at - 2..at] == *b"  ", bytes[at - 1]);
        spaced
            || (at >= indent + 4
                && (!before.is_ascii_alphabetic() || before.eq_ignore_ascii_case(&b'x'))
                && !has_a_word(&text[..at]))
    };
    &text[..(indent + 2..text.len()).find(|&at| starts_word(at) && follows_cells(at)).unwrap_or(text.len())]
}

pub fn plain_digit(symbol: char) -> char {
    let from = |one: char| char::from(b'1' + (symbol as u32 - one as u32) as u8);
    match symbol {
        '０' => '0',
        '１'..='９' => from('１'),
        '①'..='⑨' => from('①'),
        _ => symbol,
    }
}

pub fn is_separator(symbol: char) -> bool {
    matches!(
        symbol,
        ' ' | '|' | '¦' | ',' | ';' | ':' | '[' | ']' | '(' | ')' | '{' | '}' | '\'' | '"' | '─'..='╿'
    )
}

/// The visible characters that stand between two cells.
#[derive(Clone, Debug, Default)]
pub struct Gaps(pub Vec<char>);

#[derive(Clone, Debug)]
pub struct Row {
    /// The visible characters before and after the cells, the label among them.
    pub lead: String,
    pub trail: String,
    pub columns: Vec<usize>,
    /// The column of the last visible character.
    pub end: usize,
    /// With any spaces at its end.
    pub width: usize,
}

/// A line that may be a row, without its lead and its trail.
struct Body<'l> {
    glyphs: &'l [Glyph],
    cells: Vec<Glyph>,
    lead_end: Option<usize>,
}

/// A list drops the quotes round a number, so quotes are never required.
pub fn is_quote(symbol: char) -> bool {
    symbol == '\'' || symbol == '"'
}

impl Row {
    fn body<'l>(&self, glyphs: &'l [Glyph], gaps: &Gaps, symbols: &Symbols) -> Option<Body<'l>> {
        let is = |glyph: &Glyph, expected: char| {
            glyph.symbol == expected || (expected == ANY_DIGIT && glyph.symbol.is_ascii_digit())
        };
        let mut body = glyphs;
        for expected in self.lead.chars().filter(|&symbol| !is_quote(symbol)) {
            body = body.split_first().filter(|(first, _)| is(first, expected))?.1;
        }
        let lead_end = glyphs[..glyphs.len() - body.len()].last().map(|glyph| glyph.column);
        for expected in self.trail.chars().rev().filter(|&symbol| !is_quote(symbol)) {
            body = body.split_last().filter(|(last, _)| is(last, expected))?.1;
        }
        let is_cell = |glyph: &&Glyph| !gaps.0.contains(&glyph.symbol) && !is_quote(glyph.symbol);
        let cells: Vec<Glyph> = body.iter().filter(is_cell).copied().collect();
        let fits =
            cells.len() <= self.columns.len() && cells.iter().all(|cell| symbols.may_be_cell(cell.symbol));
        fits.then_some(Body { glyphs: body, cells, lead_end })
    }

    /// A blank cell comes back as a space.
    pub fn read(&self, line: &Line, gaps: &Gaps, symbols: &Symbols) -> Option<Vec<Glyph>> {
        // What stands well clear of the row, such as a legend or a second board, is no part of it.
        let within = line.glyphs.partition_point(|glyph| glyph.column <= self.end);
        let is_clear = line.glyphs.get(within).is_some_and(|next| next.column > self.end + 2);
        let glyphs = if is_clear && within > 0 { &line.glyphs[..within] } else { &line.glyphs[..] };
        let Body { glyphs: body, cells, lead_end } = self.body(glyphs, gaps, symbols)?;
        if cells.len() == self.columns.len() {
            return Some(cells);
        }
        let mut placed: Vec<Glyph> = self.columns.iter().map(|&column| line.blank_at(column)).collect();
        let divider = gaps.0.iter().copied().find(|&symbol| symbol == ',').or(gaps.0.first().copied());
        let slots: Vec<usize> = match divider {
            Some(divider) => {
                let dividers = || body.iter().filter(|glyph| glyph.symbol == divider);
                let each = gaps.0.iter().filter(|&&symbol| symbol == divider).count();
                (dividers().count() == (self.columns.len() - 1) * each).then_some(())?;
                cells
                    .iter()
                    .map(|cell| dividers().filter(|glyph| glyph.column < cell.column).count() / each)
                    .collect()
            }
            None => {
                // With nothing to frame it, an empty line is a row only if its blanks were printed.
                let is_printed = !line.glyphs.is_empty() || line.width > *self.columns.last()?;
                (is_printed && lead_end.is_none_or(|end| end < self.columns[0])).then_some(())?;
                cells.iter().map(|cell| self.slot_at(cell.column)).collect::<Option<_>>()?
            }
        };
        slots.is_sorted_by(|one, next| one < next).then_some(())?;
        for (slot, cell) in slots.into_iter().zip(cells) {
            placed[slot] = cell;
        }
        Some(placed)
    }

    /// Reads a row whose blanks take this many columns, unlike its other cells. Its length must agree.
    pub fn read_uneven(&self, line: &Line, blank: usize, symbols: &Symbols) -> Option<Vec<Glyph>> {
        let mut visible = self.body(&line.glyphs, &Gaps::default(), symbols)?.cells.into_iter().peekable();
        let mut column = self.columns[0];
        let mut placed = Vec::new();
        for _ in &self.columns {
            let cell = visible.next_if(|cell| cell.column == column);
            placed.push(cell.unwrap_or_else(|| line.blank_at(column)));
            column += if cell.is_some() { self.pitch() } else { blank };
        }
        let even_end = self.columns[0] + self.columns.len() * self.pitch();
        (visible.next().is_none() && line.width + even_end == self.width + column).then_some(placed)
    }

    /// Whether the line has another length, and not because its last spaces were stripped.
    pub fn is_ragged(&self, line: &Line) -> bool {
        let ends_in_space = line.glyphs.last().is_some_and(|last| last.index + 1 < line.characters);
        line.width != self.width && (ends_in_space || !self.trail.is_empty())
    }

    pub fn pitch(&self) -> usize {
        self.columns.get(1).map_or(1, |second| second - self.columns[0])
    }

    /// A narrow digit may stand in either half of a wide cell.
    fn slot_at(&self, column: usize) -> Option<usize> {
        let slot = self.columns.iter().rposition(|&start| start <= column)?;
        (column - self.columns[slot] < self.pitch().min(2)).then_some(slot)
    }
}
