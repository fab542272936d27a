//! Compares what a function did on its cases with what the rules ask of it.

use super::arguments::spelt;
use super::cases::Duty;
use super::ink::read_board;
use super::role::Role;
use crate::assignment::Assignment;
use crate::checks::hints::{cascade_hint, count_hint, for_trouble, named};
use crate::checks::verdict::{Hint, Verdict};
use crate::driver::{Screen, Shown, Trouble};
use crate::game::{Board, Cell, Game, Move, Pos};
use crate::reader::Reader;
use crate::referee::Topic;
use crate::referee::wrong_rules::{Number, Spread, WrongCascade, far_cascade, short_cascade, wrong_count};
use crate::report::{Evidence, Step};
use crate::submission::calls::{Binding, Case, Mishap, Outcome, Slot, Stuck};
use crate::terminal::lines_shown;

/// How a function did on the cases of one size.
#[derive(Default)]
pub struct Review {
    pub right: usize,
    /// The first wrong case of the most important duty.
    pub wrong: Option<(Duty, Verdict)>,
    /// A way of giving the right answer that is not the stated one. It completes "It ...".
    pub quirk: Option<&'static str>,
    pub outcomes: Vec<Outcome>,
}

pub struct Judge<'a> {
    pub role: Role,
    pub binding: &'a Binding,
    pub assignment: &'a Assignment,
}

/// A quirk, or the verdict on a wrong case.
type Judged = Result<Option<&'static str>, Box<Verdict>>;

impl Review {
    pub fn is_stuck(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.mishap.stuck.is_some())
    }

    pub fn does_main_duty(&self) -> bool {
        self.wrong.as_ref().is_none_or(|(duty, _)| *duty != Duty::Main)
    }
}

/// Completes "f(...) ...".
pub fn describe(mishap: &Mishap) -> Option<String> {
    let stuck = mishap.stuck.map(|stuck| match stuck {
        Stuck::Input => "asks for input instead of returning.",
        Stuck::Endless => "does not return.",
        Stuck::Gone => "stops the program, or blocks it, instead of returning.",
    });
    trouble(mishap).map(|trouble| trouble.sentence()).or(stuck.map(str::to_owned))
}

fn trouble(mishap: &Mishap) -> Option<Trouble> {
    mishap.crash.clone().map(|crash| Trouble::from_shim(&crash.bounded()))
}

fn on_board(case: &Case, (row, col): (i64, i64)) -> Option<Pos> {
    let pos = Pos::new(row.try_into().ok()?, col.try_into().ok()?);
    case.layout.dims().contains(pos).then_some(pos)
}

impl Judge<'_> {
    pub fn review(&self, cases: &[(Duty, Case)], outcomes: Vec<Outcome>) -> Review {
        let mut review = Review::default();
        let mut reader = None;
        for ((duty, case), outcome) in cases.iter().zip(&outcomes) {
            let judged = match self.role {
                Role::Reveal => self.mishap(case, outcome).and_then(|_| self.reveal(case, outcome)),
                Role::ShowBoard => {
                    self.mishap(case, outcome).and_then(|_| self.show(case, outcome, &mut reader))
                }
                _ => self.values(case, outcome).and_then(|quirk| self.mishap(case, outcome).map(|_| quirk)),
            };
            match judged {
                Ok(quirk) => {
                    review.right += usize::from(*duty == Duty::Main);
                    review.quirk = review.quirk.or(quirk);
                }
                Err(verdict) if review.wrong.is_none() => {
                    let hint = self.hint(*duty, outcome, cases, &outcomes);
                    review.wrong = Some((*duty, verdict.hinting(hint)));
                }
                Err(_) => {}
            }
        }
        Review { outcomes, ..review }
    }

    /// The call with this index, or the last one, as a message writes it.
    fn call(&self, case: &Case, index: usize) -> String {
        let cell = case.cells.get(index).or(case.cells.last()).copied();
        format!("{}({})", self.binding.function, spelt(&self.binding.order, cell))
    }

    fn fail(&self, case: &Case, message: String, step: Step) -> Box<Verdict> {
        let takes_mines = self.role.slots().contains(&Slot::Mines);
        let layout = if takes_mines { case.layout.lines() } else { Vec::new() };
        Box::new(Verdict::fail(message).proven_by(Evidence {
            layout,
            steps: vec![step],
            ..Evidence::default()
        }))
    }

    fn mishap(&self, case: &Case, outcome: &Outcome) -> Judged {
        let Some(what) = describe(&outcome.mishap) else { return Ok(None) };
        let (dims, call) = (case.layout.dims(), self.call(case, outcome.values.len()));
        let step = Step {
            expected: vec!["(it returns)".into()],
            actual: vec!["(it does not)".into()],
            ..Step::default()
        };
        Err(self.fail(case, format!("On a {dims} grid, {call} {what}"), step))
    }

    fn values(&self, case: &Case, outcome: &Outcome) -> Judged {
        let mut quirk = None;
        let is_cut_short = describe(&outcome.mishap).is_some();
        let values = outcome.values.iter().map(String::as_str).chain((!is_cut_short).then_some("nothing"));
        for (index, (&cell, value)) in case.cells.iter().zip(values).enumerate() {
            let pos = on_board(case, cell);
            let wanted = match self.role {
                Role::IsMineAt => usize::from(pos.is_some_and(|pos| case.layout[pos])),
                Role::CountAdjacentMines => pos.map_or(0, |pos| case.layout.adjacent_mines(pos).into()),
                Role::CountAllMines => case.layout.count(true),
                _ => case.board.count(Cell::Hidden),
            };
            let is_test = self.role == Role::IsMineAt;
            match number(value) {
                Some(found) if found == wanted && value.starts_with('\'') => {
                    quirk = Some(if is_test {
                        "returns text instead of True or False"
                    } else {
                        "returns its number as text"
                    });
                }
                Some(found) if found == wanted => {}
                None if is_test && wanted == 0 && value == "None" => {
                    quirk = Some("returns None instead of False")
                }
                _ => {
                    let wanted =
                        if is_test { ["False", "True"][wanted].to_owned() } else { wanted.to_string() };
                    let value: String = value.chars().take(80).collect();
                    let mut message =
                        format!("{} returns {value}; it should return {wanted}.", self.call(case, index));
                    if self.role == Role::CountHiddenCells {
                        message += &format!(
                            " The board is\n    {}",
                            self.assignment.draw(&case.board).lines.join("\n    ")
                        );
                    }
                    return Err(self.fail(
                        case,
                        message,
                        Step { expected: vec![wanted], actual: vec![value], ..Step::default() },
                    ));
                }
            }
        }
        Ok(quirk)
    }

    fn revealed(&self, case: &Case) -> Board {
        let mut game = Game::new(self.assignment.game_rules(), case.layout.clone());
        case.cells
            .iter()
            .filter_map(|&cell| on_board(case, cell))
            .for_each(|pos| game.play(&Move::open(pos)));
        game.board
    }

    fn reveal(&self, case: &Case, outcome: &Outcome) -> Judged {
        let (expected, ink) = (self.revealed(case), &self.binding.ink);
        let read = |cells: &str| read_board(cells, expected.dims(), ink);
        let call = self.call(case, usize::MAX);
        let Some(actual) = read(&outcome.board) else {
            return Err(Box::new(Verdict::fail(format!("{call} changes the shape of the board."))));
        };
        let opens_alike = || expected.iter().all(|(pos, cell)| cell.is_open() == actual[pos].is_open());
        match expected.differences(&actual).next() {
            None => Ok(None),
            _ if ink.hidden == "False" && opens_alike() => {
                Ok(Some("only marks cells as open, without their numbers"))
            }
            _ if read(&outcome.returned).as_ref() == Some(&expected) => {
                Ok(Some("returns a new board instead of changing the one that it is given"))
            }
            Some(pos) => {
                let earlier = if case.cells.len() > 1 { "some moves and then " } else { "" };
                let difference = self.assignment.cell_difference(pos, &actual, &expected);
                let shown = Shown::drawn(self.assignment, &actual);
                let step = self.step(shown, &expected, &expected.differences(&actual).collect::<Vec<_>>());
                Err(self.fail(case, format!("After {earlier}{call} {difference}."), step))
            }
        }
    }

    fn step(&self, shown: Shown, expected: &Board, cells: &[Pos]) -> Step {
        Screen { shown, ..Screen::default() }.step(&Shown::drawn(self.assignment, expected), cells)
    }

    /// Only the cells and the labels count here; their looks belong to `format.board`.
    fn show(&self, case: &Case, outcome: &Outcome, reader: &mut Option<Reader>) -> Judged {
        let only_returns = outcome.printed.trim().is_empty() && !outcome.text.is_empty();
        let text = if only_returns { &outcome.text } else { &outcome.printed };
        let lines = lines_shown(text);
        let dims = case.board.dims();
        if reader.is_none() {
            *reader =
                Reader::learn(&lines, self.assignment, Some(dims)).filter(|reader| reader.dims() == dims);
        }
        let actual = reader.as_ref().and_then(|reader| reader.board(&lines));
        let (row_labels, col_labels) = reader.as_ref().map_or((false, false), Reader::has_labels);
        let problem = match actual.as_ref().map(|actual| (actual, case.board.differences(actual).next())) {
            None if text.trim().is_empty() => "prints nothing".to_owned(),
            None => format!("prints something that could not be read as a {dims} board"),
            Some((actual, Some(_))) if *actual == case.board.transposed() => {
                return Ok(Some("prints each inner list as a column instead of a row"));
            }
            Some((actual, Some(pos))) => format!(
                "prints the wrong cells: {}",
                self.assignment.cell_difference(pos, actual, &case.board)
            ),
            _ if only_returns => return Ok(Some("returns the board as text instead of printing it")),
            _ if row_labels && col_labels => return Ok(None),
            _ => return Ok(Some("does not label each row and each column")),
        };
        let step = self.step(Shown::bounded(lines, None), &case.board, &[]);
        Err(self.fail(case, format!("{} {problem}.", self.call(case, 0)), step))
    }

    fn hint(
        &self,
        duty: Duty,
        outcome: &Outcome,
        cases: &[(Duty, Case)],
        outcomes: &[Outcome],
    ) -> Option<Hint> {
        let main = || {
            cases
                .iter()
                .zip(outcomes)
                .filter(|((duty, _), _)| *duty == Duty::Main)
                .map(|((_, case), outcome)| (case, outcome))
        };
        match (duty, trouble(&outcome.mishap), self.role) {
            (Duty::OffBoard, ..) => named(
                "no check of the bounds",
                "Check that the row and the column are on the board before using them. A negative index counts from the far end of a list.",
            ),
            (Duty::OnMine, ..) => named(
                "count includes the cell itself",
                "Only the eight cells round the given one count, whatever it holds itself.",
            ),
            (_, Some(trouble), Role::Reveal | Role::CountAdjacentMines) => {
                for_trouble(&trouble, Topic::Cascade)
            }
            (_, None, Role::CountAdjacentMines) => {
                let numbers = main().flat_map(|(case, outcome)| {
                    case.cells.iter().zip(&outcome.values).filter_map(|(&cell, value)| {
                        Some(Number {
                            layout: &case.layout,
                            pos: on_board(case, cell)?,
                            shown: number(value)?.try_into().ok()?,
                        })
                    })
                });
                wrong_count(&numbers.collect::<Vec<_>>()).map(count_hint)
            }
            (_, None, Role::Reveal) => {
                let after = |(case, outcome): (&Case, &Outcome)| {
                    let pos = on_board(case, case.cells[0]).filter(|_| case.cells.len() == 1)?;
                    let board = read_board(&outcome.board, case.board.dims(), &self.binding.ink)?;
                    (board[pos] == Cell::Open(0)).then(|| (case.board.clone(), board, pos))
                };
                let boards: Vec<_> = main().filter_map(after).collect();
                let spreads: Vec<_> = boards
                    .iter()
                    .map(|(before, after, pos)| Spread { before: before.clone(), after, pos: *pos })
                    .collect();
                short_cascade(&spreads)
                    .or_else(|| far_cascade(&spreads).filter(|rule| *rule == WrongCascade::Wraps))
                    .map(cascade_hint)
            }
            _ => None,
        }
    }
}

/// The count that a returned value stands for, where a truth value or a blank is one too.
fn number(value: &str) -> Option<usize> {
    match value.trim_matches('\'') {
        "True" => Some(1),
        "False" | " " | "" => Some(0),
        text => text.strip_suffix(".0").unwrap_or(text).parse().ok(),
    }
}
