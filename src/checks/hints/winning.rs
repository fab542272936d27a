//! Hints for a win that comes too early, too late or never.

use super::named;
use crate::assignment::Assignment;
use crate::checks::blame::Charge;
use crate::checks::campaign::Played;
use crate::checks::patterns::turns;
use crate::checks::verdict::Hint;
use crate::game::{Board, Cell, Dims, Layout, Mines, Outcome, Pos, Win};
use crate::referee::{Claim, Fault, Topic};

/// Fewer games than this share a trait by accident too often.
const PATTERN: usize = 3;

/// The turn at which a win was announced or due.
struct Ending<'p> {
    layout: &'p Layout,
    board: &'p Board,
    chosen: Pos,
}

impl<'p> Ending<'p> {
    fn at(game: &'p Played, turn: usize) -> Option<Self> {
        let (layout, turn) = (game.judgement.layout.as_ref()?, &game.record.turns[turn]);
        Some(Self { layout, board: turn.board.as_ref()?, chosen: turn.played()?.cells[0] })
    }

    fn faulty(game: &'p Played, fault: Fault) -> Option<Self> {
        Self::at(game, game.judgement.findings.iter().find(|finding| finding.fault == fault)?.turn)
    }

    fn right(game: &'p Played) -> Option<Self> {
        Self::at(game, game.record.turns.len() - 1).filter(|_| game.judgement.outcome == Some(Outcome::Won))
    }

    fn left(&self) -> impl Iterator<Item = Pos> {
        self.layout.all(false).filter(|&pos| !self.board[pos].is_open())
    }

    fn is_cascade(&self) -> bool {
        self.board[self.chosen] == Cell::Open(0)
    }
}

pub fn hint(charge: &Charge, plain: &[&Played], played: &[Played], assignment: &Assignment) -> Option<Hint> {
    let faulty = |fault| plain.iter().filter_map(|game| Ending::faulty(game, fault)).collect::<Vec<_>>();
    let (early, missed) = (faulty(Fault::EarlyWin), faulty(Fault::MissedWin));
    let right: Vec<_> = plain.iter().filter_map(|game| Ending::right(game)).collect();
    let announced = || early.iter().chain(&right).map(|ending| ending.board.count(Cell::Hidden));
    let count_varies = !matches!(assignment.mines(charge.game.record.request.setup), Mines::Count(_));
    let is_fixed = count_varies && announced().count() >= PATTERN && announced().min() == announced().max();
    match charge.finding.fault {
        Fault::EarlyWin if !early.is_empty() && early.iter().all(|ending| ending.left().count() == 1) => {
            named(
                "win one move early",
                "The win comes with exactly one safe cell still hidden. Check the comparison that decides it.",
            )
        }
        Fault::EarlyWin if assignment.game_rules().win == Win::Both => without_flags(charge),
        _ if is_fixed && announced().min() > Some(0) => named(
            "win assumes a number of mines",
            "Every win came with the same number of cells hidden, but the number of mines varies from game to game.",
        ),
        Fault::EarlyWin => skipped_line(&early),
        _ if played.iter().all(|game| !game.judgement.tried.contains(&Topic::Win)) => late_or_never(played),
        _ => missed_sometimes(&missed, &right),
    }
}

fn without_flags(charge: &Charge) -> Option<Hint> {
    let (layout, board) = charge.game.judgement.layout.as_ref().zip(charge.finding.expected.as_ref())?;
    match (layout.all(false).all(|pos| board[pos].is_open()), board.count(Cell::Hidden)) {
        (true, _) => {
            named("win without flags", "A win needs every mine flagged, as well as every safe cell open.")
        }
        (false, 0) => {
            named("wrong flags count towards a win", "A flag on a safe cell must hold the win back.")
        }
        _ => None,
    }
}

fn skipped_line(early: &[Ending]) -> Option<Hint> {
    let all_left = |is_skipped: fn(Pos, Dims) -> bool| {
        early.len() >= PATTERN
            && early.iter().all(|ending| {
                ending.left().count() > 0 && ending.left().all(|pos| is_skipped(pos, ending.board.dims()))
            })
    };
    if all_left(|pos, dims| pos.row + 1 == dims.rows || pos.col + 1 == dims.cols) {
        named("win skips the last index", "The test for a win overlooks cells in the last row or column.")
    } else if all_left(|pos, _| pos.row == 0 || pos.col == 0) {
        named("win skips index 0", "The test for a win overlooks cells in the first row or column.")
    } else {
        None
    }
}

fn late_or_never(played: &[Played]) -> Option<Hint> {
    match turns(played).any(|turn| turn.claim == Claim::Win) {
        true => named(
            "win comes late",
            "The win is announced, but not on the move that earns it. Test for it right after each move.",
        ),
        false => named(
            "never wins",
            "No game was ever announced as won. Check the condition for a win, and that it is tested after each move.",
        ),
    }
}

fn missed_sometimes(missed: &[Ending], right: &[Ending]) -> Option<Hint> {
    let misses = |cascade: bool| {
        missed.len() + right.len() > PATTERN
            && missed.iter().all(|ending| ending.is_cascade() == cascade)
            && right.iter().all(|ending| ending.is_cascade() != cascade)
    };
    if right.iter().all(|ending| ending.layout.count(true) == 0) {
        named(
            "never wins",
            "Only a board without mines is ever won. The mines stay hidden, so the test for a win must allow for them.",
        )
    } else if misses(true) {
        named(
            "no win after a cascade",
            "A win is missed when the last move opens a blank. Test for it after every move, and count every cell that opened.",
        )
    } else if misses(false) {
        named(
            "no win after a number",
            "A win is missed when the last move opens a number. Test for it after every move.",
        )
    } else {
        None
    }
}
