//! Judges each turn from the board that the program itself last showed, so that one wrong rule is
//! not charged again for its consequences.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};

use super::history::covered;
use super::infer::infer;
use super::{Case, Claim, Fault, Finding, Intent, Then, Topic, Turn};
use crate::game::{Action, Board, Cell, Game, Grid, Layout, Loss, Move, Outcome, Pos, Win};

#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// At most one for each topic.
    pub findings: Vec<Finding>,
    /// The topics that the game put to the test.
    pub tried: BTreeSet<Topic>,
    /// Planted, or singled out by the screens.
    pub layout: Option<Layout>,
    /// The mines that a blind loss showed, right or wrong.
    pub displayed: Option<Layout>,
    /// How the program ended the game, where that was right.
    pub outcome: Option<Outcome>,
}

pub fn judge(case: &Case) -> Judgement {
    let inferred = if case.planted.is_some() { Default::default() } else { infer(case) };
    let layout = case.planted.cloned().or(inferred.layout);
    let judgement = Judgement { displayed: inferred.displayed, ..Judgement::default() };
    let mut walk = Walk { case, layout: layout.as_ref(), judgement, index: 0, before: case.before(0) };
    for (index, turn) in case.turns.iter().enumerate() {
        walk.index = index;
        let flow = walk.turn(turn);
        if let Some(contradiction) = inferred.contradiction.as_ref().filter(|finding| finding.turn == index) {
            if !walk.judgement.findings.iter().any(|finding| finding.turn == index && !finding.doubtful) {
                walk.judgement.findings.retain(|finding| finding.turn < index);
                walk.note(contradiction.clone());
            }
            walk.judgement.outcome = None;
            break;
        }
        if flow.is_break() {
            break;
        }
        walk.before = turn.board.as_ref().map_or(walk.before, covered);
    }
    Judgement { layout: layout.clone(), ..walk.judgement }
}

struct Walk<'a> {
    case: &'a Case<'a>,
    layout: Option<&'a Layout>,
    judgement: Judgement,
    index: usize,
    before: Board,
}

/// `Break` means that later turns cannot be judged.
type Flow = ControlFlow<()>;

impl Walk<'_> {
    fn note(&mut self, finding: Finding) {
        if self.judgement.findings.iter().all(|earlier| earlier.topic != finding.topic) {
            self.judgement.findings.push(finding);
        }
    }

    fn stop(&mut self, finding: Finding) -> Flow {
        self.note(finding);
        Break(())
    }

    fn tried(&mut self, topic: Topic) {
        self.judgement.tried.insert(topic);
    }

    /// A finding that the screens prove whatever the layout is.
    fn evident(&self, topic: Topic, fault: Fault) -> Finding {
        let expected = self.case.turns[self.index].played().and_then(|chosen| self.by_the_rules(chosen));
        Finding::new(topic, fault, self.index).expecting(expected.map(|game| game.board))
    }

    /// A finding that rests on the layout, which wrong numbers may have misled a blind referee about.
    fn by_layout(&self, topic: Topic, fault: Fault) -> Finding {
        self.evident(topic, fault).doubted(self.case.planted.is_none())
    }

    fn by_the_rules(&self, chosen: &Move) -> Option<Game> {
        let mut game = Game::resume(self.case.rules, self.layout?.clone(), self.before.clone());
        game.play(chosen);
        Some(game)
    }

    fn unchanged(&self, turn: &Turn) -> Option<Option<Pos>> {
        let changed = turn.board.as_ref().and_then(|board| covered(board).differences(&self.before).next());
        (changed.is_some() || turn.is_last()).then_some(changed)
    }

    fn turn(&mut self, turn: &Turn) -> Flow {
        let topic = match &turn.intent {
            Intent::Start => return self.start(turn),
            Intent::Play(chosen) => return self.play(turn, chosen),
            Intent::Malformed => Topic::Malformed,
            Intent::OffBoard => Topic::Range,
        };
        self.tried(topic);
        let fault = if turn.then == Then::Breaks { Fault::Breaks } else { Fault::BadInputActs };
        match self.unchanged(turn) {
            Some(cell) => self.stop(self.evident(topic, fault).at(cell).expecting(Some(self.before.clone()))),
            None => Continue(()),
        }
    }

    fn start(&mut self, turn: &Turn) -> Flow {
        let hidden = Some(self.before.clone());
        let found = |fault| Finding::new(Topic::Start, fault, 0).expecting(hidden.clone());
        // With nothing but mines, or nothing to flag, the game may be won before it begins.
        let small_or_flagged =
            self.case.dims.area() <= 9 || matches!(self.case.rules.win, Win::Flag | Win::Either);
        let may_be_won =
            self.case.planted.map_or(small_or_flagged, |layout| self.case.rules.is_won(layout, &self.before));
        match turn.then {
            Then::Breaks => return self.stop(found(Fault::Breaks)),
            Then::Ends if may_be_won && turn.claim != Claim::Silent => return Break(()),
            Then::Ends if turn.claim == Claim::Win && turn.board.is_some() => {
                return self.stop(Finding { topic: Topic::Win, ..found(Fault::EarlyWin) });
            }
            Then::Ends => return self.stop(found(Fault::EndsAtOnce)),
            Then::AsksMove => self.tried(Topic::Start),
        }
        match turn.board.as_ref().map(|board| board.differences(&self.before).next()) {
            None => self.note(found(Fault::NoFirstBoard)),
            Some(cell @ Some(_)) => self.note(found(Fault::NotHiddenAtFirst).at(cell)),
            Some(None) => {}
        }
        Continue(())
    }

    fn play(&mut self, turn: &Turn, chosen: &Move) -> Flow {
        let is_repeat =
            chosen.action == Action::Open && chosen.cells.iter().all(|&pos| self.before[pos].is_open());
        let expected = self.by_the_rules(chosen);
        let due = expected.as_ref().map(|game| game.outcome);
        if turn.then == Then::Breaks {
            let topic = self.scene_of_crash(turn, chosen, is_repeat, expected.as_ref());
            return self.stop(self.evident(topic, Fault::Breaks));
        }
        if is_repeat && due != Some(Some(Outcome::Won)) {
            self.tried(Topic::Repeat);
            // Wrong numbers can hide from a blind referee that a win is overdue.
            let finding = self
                .evident(Topic::Repeat, Fault::RepeatActs)
                .expecting(Some(self.before.clone()))
                .doubted(self.case.planted.is_none() && turn.claim == Claim::Win);
            // A cascade that stopped short may go on now, and a win that was due may come now.
            let explained =
                !self.judgement.findings.is_empty() || (self.layout.is_none() && turn.claim == Claim::Win);
            return match self.unchanged(turn) {
                Some(_) if explained => Break(()),
                Some(cell) => self.stop(finding.at(cell)),
                None => Continue(()),
            };
        }
        let says_lost = turn.says_lost();
        let just_stops = turn.claim == Claim::Silent
            && turn.board.as_ref().is_some_and(|board| chosen.cells.iter().all(|&pos| board[pos].is_open()));
        match due {
            Some(Some(Outcome::Lost)) => self.loss(turn, chosen),
            None if chosen.action == Action::Open
                && (says_lost || (turn.then == Then::Ends && turn.claim != Claim::Win && !just_stops)) =>
            {
                self.loss(turn, chosen)
            }
            Some(None) if says_lost && chosen.action == Action::Open => {
                self.stop(self.by_layout(Topic::Loss, Fault::FalseLoss))
            }
            _ => self.safe_move(turn, chosen, expected),
        }
    }

    /// Where the layout is unknown and the screen does not tell, the number is blamed.
    fn scene_of_crash(&self, turn: &Turn, chosen: &Move, is_repeat: bool, expected: Option<&Game>) -> Topic {
        let opens_zero = |board: &Board| chosen.cells.iter().any(|&pos| board[pos] == Cell::Open(0));
        let outcome = expected.and_then(|game| game.outcome);
        match () {
            () if is_repeat => Topic::Repeat,
            () if turn.claim == Claim::Win || (outcome == Some(Outcome::Won) && turn.board.is_some()) => {
                Topic::Win
            }
            () if chosen.action == Action::Flag => Topic::Flag,
            () if turn.says_lost() || outcome == Some(Outcome::Lost) => Topic::Loss,
            () if self.case.rules.cascade && expected.is_some_and(|game| opens_zero(&game.board)) => {
                Topic::Cascade
            }
            () => Topic::Count,
        }
    }

    fn loss(&mut self, turn: &Turn, chosen: &Move) -> Flow {
        let rules = self.case.rules;
        if rules.safe_first && !self.before.iter().any(|(_, cell)| cell.is_open()) {
            return self.stop(self.evident(Topic::First, Fault::FirstMoveLoses).expecting(None));
        }
        self.tried(Topic::Loss);
        let hit = self.layout.and_then(|layout| chosen.cells.iter().copied().find(|&pos| layout[pos]));
        let hit = hit.or(chosen.cells.first().copied().filter(|_| chosen.cells.len() == 1));
        let was_won = self.layout.is_some_and(|layout| rules.is_won(layout, &self.before));
        if matches!(turn.claim, Claim::Win | Claim::Both) {
            return if was_won {
                Break(())
            } else {
                self.stop(self.by_layout(Topic::Win, Fault::WinAfterLoss))
            };
        }
        if turn.then == Then::AsksMove {
            let finding = match turn.is_last() {
                true => self.evident(Topic::Loss, Fault::GoesOn),
                false => self.by_layout(Topic::Loss, Fault::MineIgnored),
            };
            return self.stop(finding.at(hit));
        }
        let Some(board) = turn.board.as_ref().filter(|_| rules.loss != Loss::Nothing) else {
            if rules.loss != Loss::Nothing || turn.claim == Claim::Silent {
                // Blind, unknown words without a board may as well be a win.
                let sure = self.layout.is_some() || turn.claim != Claim::Unclear;
                return if sure {
                    self.stop(self.evident(Topic::Loss, Fault::MinesNotShown))
                } else {
                    Break(())
                };
            }
            self.judgement.outcome =
                (self.layout.is_some() || turn.claim == Claim::Loss).then_some(Outcome::Lost);
            return Break(());
        };
        let misplaced = board.all(Cell::Mine).find(|&pos| self.before[pos].is_open());
        if !turn.shows_hit() || misplaced.is_some() {
            return self.stop(self.evident(Topic::Loss, Fault::MinesNotShown).at(misplaced.or(hit)));
        }
        let wrong = self.layout.and_then(|layout| {
            let is_missing =
                |pos: Pos| rules.loss != Loss::Hit && !matches!(board[pos], Cell::Mine | Cell::Flag);
            layout.iter().find(|&(pos, mine)| if mine { is_missing(pos) } else { board[pos] == Cell::Mine })
        });
        let unsolved = board.all(Cell::Hidden).next().filter(|_| rules.loss == Loss::Everything);
        if let Some(cell) = wrong.map(|(pos, _)| pos).or(unsolved) {
            return self.stop(self.by_layout(Topic::Loss, Fault::MinesNotShown).at(Some(cell)));
        }
        self.judgement.outcome = Some(Outcome::Lost);
        Break(())
    }

    fn safe_move(&mut self, turn: &Turn, chosen: &Move, expected: Option<Game>) -> Flow {
        let rules = self.case.rules;
        let mut due = expected.as_ref().map(|game| game.outcome == Some(Outcome::Won));
        // A winning screen may lay everything open, or flag what is left.
        let is_finale = |board: &&Board| {
            turn.is_last()
                && (board.count(Cell::Mine) > 0
                    || board.count(Cell::Flag) > self.before.count(Cell::Flag)
                    || chosen.action == Action::Flag)
        };
        match turn.board.as_ref().filter(|board| !is_finale(board)).map(covered) {
            Some(after) => {
                match chosen.action {
                    Action::Open => self.opening(chosen, &after, expected.as_ref())?,
                    Action::Flag => self.flagging(chosen, &after)?,
                }
                due = self.layout.map(|layout| rules.is_won(layout, &after));
            }
            None if turn.is_last() => {}
            // A game may refuse these in words alone.
            None if self.may_refuse(chosen) => return Continue(()),
            None if chosen.action == Action::Flag => {
                return self.stop(self.evident(Topic::Flag, Fault::NoBoard));
            }
            None => return self.stop(self.evident(Topic::Count, Fault::NoBoard)),
        }
        self.verdict(turn, chosen, due)
    }

    fn may_refuse(&self, chosen: &Move) -> bool {
        chosen.cells.iter().all(|&pos| self.before[pos] != Cell::Hidden)
            || (chosen.action == Action::Flag && self.is_out_of_flags())
    }

    /// Some games hand out one flag for each mine.
    fn is_out_of_flags(&self) -> bool {
        let placed = self.before.count(Cell::Flag);
        self.layout.map_or(placed > 0, |layout| placed >= layout.count(true))
    }

    fn flagging(&mut self, chosen: &Move, after: &Board) -> Flow {
        self.tried(Topic::Flag);
        // No cell is safe in this stand-in layout, so that the flags cannot win it half way.
        let mut expected =
            Game::resume(self.case.rules, Layout::filled(self.case.dims, true), self.before.clone());
        for &pos in &chosen.cells {
            expected.outcome = None;
            expected.play(&Move::flag(pos));
        }
        let refused =
            *after == self.before && self.is_out_of_flags() && self.before[chosen.cells[0]] == Cell::Hidden;
        let wrong = after.differences(&expected.board).next().filter(|_| !refused);
        match wrong {
            Some(_) => self
                .stop(self.evident(Topic::Flag, Fault::WrongFlag).at(wrong).expecting(Some(expected.board))),
            None => Continue(()),
        }
    }

    fn opening(&mut self, chosen: &Move, after: &Board, expected: Option<&Game>) -> Flow {
        if expected.is_some_and(|game| *after != game.board && *after == squeezed(&game.board)) {
            return self.stop(self.evident(Topic::Cascade, Fault::Squeezed));
        }
        let before = self.before.clone();
        if let Some(&pos) = chosen.cells.iter().find(|&&pos| after[pos] == Cell::Hidden) {
            return self.stop(self.evident(Topic::Count, Fault::NotOpened).at(Some(pos)));
        }
        let fresh: Vec<Pos> = after.differences(&before).collect();
        if !fresh.is_empty() {
            self.tried(Topic::First);
        }
        let reach = reach(after, &chosen.cells, self.case.rules.cascade);
        if let Some(&pos) =
            fresh.iter().find(|&&pos| !before[pos].is_open() && after[pos].is_open() && !reach[pos])
        {
            return self.stop(self.evident(Topic::Cascade, Fault::CascadeTooFar).at(Some(pos)));
        }
        if let Some(&pos) = fresh.iter().find(|&&pos| before[pos].is_open() || !after[pos].is_open()) {
            let (topic, fault) = if before[pos].is_open() {
                (Topic::Count, Fault::OpenCellChanged)
            } else {
                (Topic::Flag, Fault::WrongFlag)
            };
            return self.stop(self.evident(topic, fault).at(Some(pos)).doubted(true));
        }
        self.numbers(chosen, after, &fresh)?;
        let zeros: Vec<Pos> = fresh.into_iter().filter(|&pos| after[pos] == Cell::Open(0)).collect();
        if !zeros.is_empty() || !self.case.rules.cascade {
            self.tried(Topic::Cascade);
        }
        let unopened = zeros
            .iter()
            .flat_map(|&zero| after.dims().neighbours(zero))
            .filter(|&near| after[near] == Cell::Hidden)
            .min();
        if unopened.is_some() && self.case.rules.cascade {
            self.note(self.by_layout(Topic::Cascade, Fault::CascadeTooShort).at(unopened));
        }
        Continue(())
    }

    fn numbers(&mut self, chosen: &Move, after: &Board, fresh: &[Pos]) -> Flow {
        if fresh.iter().any(|&pos| after[pos] != Cell::Open(0)) {
            self.tried(Topic::Count);
        }
        let Some(layout) = self.layout else { return Continue(()) };
        let wrong: Vec<Pos> = fresh
            .iter()
            .copied()
            .filter(|&pos| layout[pos] || after[pos] != Cell::Open(layout.adjacent_mines(pos)))
            .collect();
        let direct = wrong.iter().find(|pos| chosen.cells.contains(pos));
        if let Some(&pos) = direct.or(wrong.iter().find(|&&pos| !layout[pos])) {
            // A cascade that wraps round an edge counts at the wrong place, which is not the count's fault.
            let finding = self.by_layout(Topic::Count, Fault::WrongCount).at(Some(pos));
            self.note(Finding { doubtful: finding.doubtful || direct.is_none(), ..finding });
        }
        // A false zero sends even a right cascade over a mine.
        if self.case.rules.cascade && wrong.iter().any(|&pos| after[pos] == Cell::Open(0)) {
            Break(())
        } else {
            Continue(())
        }
    }

    fn verdict(&mut self, turn: &Turn, chosen: &Move, due: Option<bool>) -> Flow {
        let announced = matches!(turn.claim, Claim::Win | Claim::Both)
            || (turn.claim == Claim::Unclear && due == Some(true));
        let fault = match (announced, due, turn.then) {
            (true, Some(false), _) => Fault::EarlyWin,
            (true, _, Then::AsksMove) => Fault::GoesOn,
            (true, ..) => {
                self.tried(Topic::Win);
                self.judgement.outcome = Some(Outcome::Won);
                return Break(());
            }
            (false, Some(true), Then::AsksMove) if self.case.late_win && chosen.action == Action::Flag => {
                return Continue(());
            }
            (false, Some(true), _) => Fault::MissedWin,
            (false, _, Then::AsksMove) if !turn.is_last() => return Continue(()),
            (false, ..) if chosen.action == Action::Flag => {
                return self.stop(self.evident(Topic::Flag, Fault::Quits));
            }
            (false, ..) => Fault::Quits,
        };
        let left = self
            .layout
            .zip(turn.board.as_ref())
            .and_then(|(layout, board)| layout.all(false).find(|&pos| !board[pos].is_open()));
        self.stop(self.by_layout(Topic::Win, fault).at(left))
    }
}

/// The cells that a cascade from `chosen` may open, going by the zeros that the board shows.
fn reach(board: &Board, chosen: &[Pos], cascade: bool) -> Grid<bool> {
    let mut reached = Grid::filled(board.dims(), false);
    let mut due = chosen.to_vec();
    while let Some(pos) = due.pop() {
        if !std::mem::replace(&mut reached[pos], true) && cascade && board[pos] == Cell::Open(0) {
            due.extend(board.dims().neighbours(pos));
        }
    }
    reached
}

/// What is read from a board whose blank cells are printed as nothing at all.
fn squeezed(board: &Board) -> Board {
    let rows: Vec<Vec<Cell>> =
        board.rows().map(|row| row.iter().copied().filter(|&cell| cell != Cell::Open(0)).collect()).collect();
    Board::from_fn(board.dims(), |pos| rows[pos.row].get(pos.col).copied().unwrap_or(Cell::Open(0)))
}
