//! Plays a script on a program, and compares each turn on cells.

use anyhow::Result;

use super::Script;
use super::script::Beat;
use crate::assignment::Assignment;
use crate::driver::{Driver, Live, Record, Request, Screen};
use crate::game::{Board, Cell, Layout, Outcome, Pos};
use crate::referee::{Claim, Intent, Then, Turn};
use crate::report::Step;

pub struct Replay {
    pub turns: Vec<Compared>,
    /// The first game.
    pub record: Record,
}

pub struct Compared {
    pub step: Step,
    /// What differs in the cells or the outcome.
    pub mismatch: Option<String>,
}

impl Replay {
    pub fn first_mismatch(&self) -> Option<(usize, &str)> {
        self.turns.iter().enumerate().find_map(|(index, turn)| Some((index, turn.mismatch.as_deref()?)))
    }
}

impl Beat {
    /// At the end of a game only what the rules demand counts: all else may be shown or not.
    pub(super) fn differences(&self, actual: &Board) -> Vec<Pos> {
        let Some(expected) = &self.board else { return Vec::new() };
        let matters = |&pos: &Pos| match self.outcome {
            None => true,
            Some(Outcome::Won) => expected[pos].is_open() != actual[pos].is_open() || expected[pos].is_open(),
            Some(Outcome::Lost) => {
                (expected[pos] == Cell::Mine && actual[pos] != Cell::Flag) || actual[pos] == Cell::Mine
            }
        };
        expected.differences(actual).filter(matters).collect()
    }
}

/// With `thorough`, goes on past the first mismatch for as long as the program does.
pub fn replay(
    driver: &mut Driver,
    script: &Script,
    layout: Option<&Layout>,
    seed: u64,
    thorough: bool,
) -> Result<Replay> {
    let assignment = driver.assignment;
    let as_stated = driver.spoken.dialogue == assignment.dialogue;
    let mut live =
        driver.start(Request { setup: script.setup, layout: layout.cloned(), seed, bad_answer: None })?;
    let mut turns = Vec::new();
    let mut expected = Board::filled(script.setup.dims, Cell::Hidden);
    for beat in &script.beats {
        match &beat.intent {
            Intent::Start => {}
            Intent::Play(chosen) if !as_stated || beat.typed.len() > 1 => live.play(chosen)?,
            intent if as_stated && assignment.dialogue.templates.len() == 1 => {
                live.type_all(intent.clone(), &beat.typed)?
            }
            Intent::Play(chosen) => live.play(chosen)?,
            // A line that is bad in one dialogue may be a move, or half of one, in another.
            Intent::Malformed | Intent::OffBoard => continue,
        }
        turns.push(compare(beat, &expected, &live, assignment));
        expected = beat.board.clone().unwrap_or(expected);
        let differs = turns.last().is_some_and(|turn| turn.mismatch.is_some());
        if !live.goes_on() || live.record.dims != script.setup.dims || (differs && !thorough) {
            break;
        }
    }
    let matched = turns.iter().all(|turn| turn.mismatch.is_none());
    let Some(beat) = script.retry.as_ref().filter(|_| matched) else {
        return Ok(Replay { turns, record: live.record });
    };
    let asked = live.last().1.prompt.is_some();
    if let Some(board) = &beat.board {
        live.record.request.setup = assignment.setup(board.dims());
    }
    let record = live.answer_retry(&beat.typed[0])?;
    let (turn, screen) = live.last();
    let mismatch = match (&beat.board, &screen.trouble) {
        _ if !asked => Some("the program should ask about another game".to_owned()),
        (_, Some(trouble)) => Some(format!("the program {}", trouble.description)),
        (Some(board), _) => {
            (turn.board.as_ref() != Some(board)).then(|| "a new game should begin".to_owned())
        }
        (None, _) => (turn.then != Then::Ends).then(|| "the program should end".to_owned()),
    };
    turns.push(Compared { step: screen.step(&beat.shown, &[]), mismatch });
    Ok(Replay { turns, record })
}

fn compare(beat: &Beat, earlier: &Board, live: &Live, assignment: &Assignment) -> Compared {
    let (turn, screen) = live.last();
    let actual = turn.board.clone().unwrap_or_else(|| live.record.board());
    let expected = beat.board.as_ref().unwrap_or(earlier);
    let same_size = actual.dims() == expected.dims();
    let cells = match (beat.outcome, &turn.board) {
        _ if !same_size => Vec::new(),
        (None, _) => expected.differences(&actual).collect(),
        // A missing last board is a matter of looks.
        (Some(Outcome::Won), None) => Vec::new(),
        (Some(_), _) => beat.differences(&actual),
    };
    let mismatch = match (&screen.trouble, cells.first()) {
        (Some(trouble), _) => Some(format!("the program {}", trouble.description)),
        _ if !same_size => Some(format!("the board is {}; it should be {}", actual.dims(), expected.dims())),
        _ if turn.board.is_none() && (!cells.is_empty() || beat.intent == Intent::Start) => {
            Some("no board was shown".to_owned())
        }
        (None, Some(&pos)) => Some(assignment.cell_difference(pos, &actual, expected)),
        (None, None) => wrong_ending(beat.outcome, turn, screen).map(str::to_owned),
    };
    Compared { step: screen.step(&beat.shown, &cells), mismatch }
}

fn wrong_ending(expected: Option<Outcome>, turn: &Turn, screen: &Screen) -> Option<&'static str> {
    match (expected, turn.claim) {
        (None, _) => turn.is_last().then_some("the game should go on, but it ended"),
        (Some(Outcome::Won), Claim::Silent | Claim::Loss) => Some("the win should be announced"),
        (Some(Outcome::Lost), Claim::Win | Claim::Both) => Some("the game is lost, but a win was announced"),
        (Some(_), _) => (turn.then == Then::AsksMove && screen.prompt.is_some())
            .then_some("the game should end, but it goes on"),
    }
}
