//! What the referee can find wrong.

use crate::game::{Board, Pos};

/// What a check is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Start,
    Count,
    Cascade,
    Loss,
    Win,
    First,
    Flag,
    Repeat,
    Pairs,
    Retry,
    Size,
    Opening,
    Malformed,
    Range,
}

impl Topic {
    pub const ALL: [(Self, &str); 14] = [
        (Self::Start, "game.start"),
        (Self::Count, "game.count"),
        (Self::Cascade, "game.cascade"),
        (Self::Loss, "game.loss"),
        (Self::Win, "game.win"),
        (Self::First, "game.first"),
        (Self::Flag, "game.flag"),
        (Self::Repeat, "game.repeat"),
        (Self::Pairs, "game.pairs"),
        (Self::Retry, "game.retry"),
        (Self::Size, "game.size"),
        (Self::Opening, "input.opening"),
        (Self::Malformed, "input.malformed"),
        (Self::Range, "input.range"),
    ];

    pub fn id(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// A crash, a hang or a passed limit.
    Breaks,
    NoFirstBoard,
    NotHiddenAtFirst,
    EndsAtOnce,
    WrongSize,
    WrongLabels,
    /// Blank cells take no room, so that the cells after them slide left.
    Squeezed,
    NotOpened,
    NoBoard,
    WrongCount,
    /// The numbers disagree with the mines that the loss shows.
    Disputed,
    NoLayoutFits,
    OpenCellChanged,
    CascadeTooFar,
    CascadeTooShort,
    WrongFlag,
    RepeatActs,
    FirstMoveLoses,
    MineIgnored,
    FalseLoss,
    GoesOn,
    MinesNotShown,
    WinAfterLoss,
    EarlyWin,
    MissedWin,
    Quits,
    BadInputActs,
    NoPrompt,
    NoRetryOffered,
    RetryIgnored,
    LeftoverMines,
    SameMines,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub topic: Topic,
    pub fault: Fault,
    pub turn: usize,
    pub cell: Option<Pos>,
    pub expected: Option<Board>,
    /// It is a real fault, but a wrong number or a wrong cascade elsewhere would explain it.
    pub doubtful: bool,
}

impl Finding {
    pub fn new(topic: Topic, fault: Fault, turn: usize) -> Self {
        Self { topic, fault, turn, cell: None, expected: None, doubtful: false }
    }

    pub fn at(self, cell: Option<Pos>) -> Self {
        Self { cell, ..self }
    }

    pub fn expecting(self, expected: Option<Board>) -> Self {
        Self { expected, ..self }
    }

    pub fn doubted(self, doubtful: bool) -> Self {
        Self { doubtful, ..self }
    }
}
