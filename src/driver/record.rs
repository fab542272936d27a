//! All that is kept of one game.

use std::time::{SystemTime, UNIX_EPOCH};

use super::Trouble;
use crate::assignment::{Assignment, Defect, Naming, Setup};
use crate::game::{Action, Board, Cell, Dims, Grid, Layout, Pos};
use crate::reader::Sighting;
use crate::referee::{Case, Judgement, Turn, judge};
use crate::report::Step;

const KEPT_LINES: usize = 10;
const KEPT_WIDTH: usize = 160;

#[derive(Clone, Debug)]
pub struct Request {
    pub setup: Setup,
    pub layout: Option<Layout>,
    pub seed: u64,
    /// Text to give at this opening question, after which the game goes no further.
    pub bad_answer: Option<(usize, String)>,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub request: Request,
    /// Of the board that was shown.
    pub dims: Dims,
    pub turns: Vec<Turn>,
    /// One for each turn.
    pub screens: Vec<Screen>,
    /// The prompts of the assignment's opening questions, as the program put them.
    pub questions: Vec<String>,
    /// Opening questions that the assignment does not have.
    pub own_questions: Vec<String>,
    pub labels: (Option<Naming>, Option<Naming>),
    /// The symbol of a hidden cell.
    pub hidden: Option<char>,
    pub shows_minefield: bool,
    /// Why the shim left the layout out.
    pub refusal: Option<String>,
    /// The shim saw a new minefield made for each move.
    pub has_restless_mines: bool,
    /// The clock's second before the program started, and after its last reply.
    pub seconds: (u64, u64),
}

/// Lines of a terminal, with the place of each cell if they hold a board.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    pub lines: Vec<String>,
    pub places: Option<Grid<(usize, usize)>>,
}

#[derive(Clone, Debug, Default)]
pub struct Screen {
    pub typed: Vec<String>,
    pub shown: Shown,
    /// The prompt at which each line was typed.
    pub asked: Vec<String>,
    /// The prompt that the program waits at now.
    pub prompt: Option<String>,
    /// The lines with words that the opening screen did not have.
    pub news: Vec<String>,
    pub trouble: Option<Trouble>,
}

pub(super) fn clock_second() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

impl Request {
    pub fn has_only_mines(&self) -> bool {
        self.layout.as_ref().is_some_and(|layout| layout.count(false) == 0)
    }
}

impl Record {
    /// The layout, unless the game shows that it was not taken.
    pub fn planted(&self) -> Option<&Layout> {
        self.request.layout.as_ref().filter(|layout| self.refusal.is_none() && layout.dims() == self.dims)
    }

    pub fn case<'r>(&'r self, assignment: &Assignment) -> Case<'r> {
        let late_win = assignment.tolerates(Defect::LateWin);
        // A game that keeps the first move safe moves a mine that was planted there.
        let mut opened =
            self.turns.iter().filter_map(Turn::played).filter(|chosen| chosen.action == Action::Open);
        let spared =
            opened.next().filter(|_| assignment.game_rules().safe_first).map(|chosen| chosen.cells[0]);
        Case {
            rules: assignment.game_rules(),
            dims: self.dims,
            planted: self
                .planted()
                .filter(|layout| !spared.is_some_and(|pos| layout.dims().contains(pos) && layout[pos])),
            turns: &self.turns,
            late_win,
        }
    }

    pub fn judge(&self, assignment: &Assignment) -> Judgement {
        judge(&self.case(assignment))
    }

    pub fn has_board(&self) -> bool {
        self.turns.iter().any(|turn| turn.board.is_some())
    }

    /// The board that was last shown, without any mine that it gives away.
    pub fn board(&self) -> Board {
        crate::referee::last_board(&self.turns).unwrap_or_else(|| Board::filled(self.dims, Cell::Hidden))
    }
}

impl Shown {
    /// Keeps the board, a few lines on each side of it, and the end.
    pub fn bounded(lines: Vec<String>, board: Option<Sighting>) -> Self {
        let rows = board.as_ref().map_or(0..0, |board| board.lines.clone());
        let first = rows.start.saturating_sub(KEPT_LINES);
        let gap = rows.end + KEPT_LINES..lines.len().saturating_sub(KEPT_LINES);
        let mut kept = Vec::new();
        for (index, mut line) in lines.into_iter().enumerate().skip(first) {
            let width = if rows.contains(&index) { KEPT_WIDTH * 5 } else { KEPT_WIDTH };
            if let Some((cut, _)) = line.char_indices().nth(width).filter(|_| line.len() > width) {
                line = format!("{}...", &line[..cut]);
            }
            if !gap.contains(&index) {
                kept.push(line);
            } else if index == gap.start {
                kept.push("(more lines left out)".to_owned());
            }
        }
        let shift = |places: Grid<(usize, usize)>| {
            Grid::from_fn(places.dims(), |pos| (places[pos].0 - first, places[pos].1))
        };
        Self { lines: kept, places: board.map(|board| shift(board.places)) }
    }

    pub fn drawn(assignment: &Assignment, board: &Board) -> Self {
        let drawing = assignment.draw(board);
        Self { lines: drawing.lines, places: Some(drawing.places) }
    }

    fn marks(&self, cells: &[Pos]) -> Vec<(usize, usize)> {
        let places = self.places.iter();
        places
            .flat_map(|places| {
                cells.iter().filter(|&&pos| places.dims().contains(pos)).map(|&pos| places[pos])
            })
            .collect()
    }

    fn without_last_blank(&self) -> Vec<String> {
        let end = self.lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
        self.lines[..end].to_vec()
    }
}

impl Screen {
    /// The screen beside what was expected of it, with these cells marked in both.
    pub fn step(&self, expected: &Shown, cells: &[Pos]) -> Step {
        let shorten = |line: &String| match line.chars().count() {
            length @ 61.. => {
                format!("{}... ({length} characters)", line.chars().take(12).collect::<String>())
            }
            _ => line.clone(),
        };
        Step {
            typed: self.typed.iter().map(shorten).collect(),
            expected: expected.without_last_blank(),
            actual: self.shown.without_last_blank(),
            expected_marks: expected.marks(cells),
            actual_marks: self.shown.marks(cells),
        }
    }

    /// What was typed, as a message quotes it.
    pub fn quoted(&self) -> String {
        let typed = self.step(&Shown::default(), &[]).typed;
        typed.iter().map(|line| format!("\"{line}\"")).collect::<Vec<_>>().join(" then ")
    }
}
