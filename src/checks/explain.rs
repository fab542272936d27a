//! Puts a fault into words, and attaches the game that proves it.

use super::blame::Charge;
use super::verdict::Verdict;
use crate::assignment::Assignment;
use crate::driver::{Misaimed, Record, Shown};
use crate::game::{Board, Cell, Layout, Loss, Outcome, Pos};
use crate::referee::{Claim, Fault, Finding, Intent, Topic};
use crate::report::{Evidence, Step};
use crate::transcript::reference_run;

/// Earlier turns of a longer game keep only what was typed.
const DRAWN_TURNS: usize = 40;

pub fn charge(charge: &Charge, assignment: &Assignment) -> Verdict {
    let (record, finding) = (&charge.game.record, charge.finding);
    let setting = match charge.topic {
        Topic::Size if finding.fault != Fault::WrongSize => {
            format!("On a {} board: ", record.request.setup.dims)
        }
        Topic::Range if finding.topic == Topic::Range && record.dims != assignment.dims() => {
            format!("On a {} board: ", record.dims)
        }
        topic if topic == finding.topic => String::new(),
        Topic::Repeat => "In a game with moves on open cells: ".to_owned(),
        Topic::Malformed => "In a game with bad input: ".to_owned(),
        Topic::Range => "In a game with moves off the board: ".to_owned(),
        Topic::Retry => "In the second game: ".to_owned(),
        _ => String::new(),
    };
    let moment = moment(record, finding.turn);
    let moment = if setting.is_empty() { moment } else { moment[..1].to_lowercase() + &moment[1..] };
    let message = format!("{setting}{moment} {}", what_happened(record, finding, assignment));
    let expected = finding.expected.as_ref().filter(|board| board.dims() == record.dims);
    let mut shown = expected.map(|board| Shown::drawn(assignment, board)).unwrap_or_default();
    let actual = record.turns[finding.turn].board.as_ref();
    let cells: Vec<Pos> = match expected.zip(actual) {
        Some((expected, actual))
            if !matches!(finding.topic, Topic::Win | Topic::Loss) && finding.fault != Fault::WrongCount =>
        {
            expected.differences(actual).collect()
        }
        _ => finding.cell.into_iter().collect(),
    };
    let layout = charge.game.judgement.layout.as_ref();
    if let Some(board) = expected {
        let is_won =
            layout.is_some_and(|layout| assignment.game_rules().is_won(layout, board)) && finding.turn > 0;
        let outcome = if finding.topic == Topic::Loss && finding.fault != Fault::FalseLoss
            || board.count(Cell::Mine) > 0
        {
            Some(Outcome::Lost)
        } else {
            is_won.then_some(Outcome::Won)
        };
        let dialogue = &assignment.dialogue;
        shown.lines.push(
            outcome
                .map_or_else(|| dialogue.prompt_for(0), |outcome| dialogue.message(outcome).to_owned())
                .replace('\n', " "),
        );
    }
    let mut evidence = evidence(record, finding.turn, &shown, &cells);
    evidence.layout =
        layout.or(charge.game.judgement.displayed.as_ref()).map(Layout::lines).unwrap_or_default();
    evidence.transcript = layout.and_then(|layout| transcript(record, finding.turn, layout, assignment));
    Verdict::fail(message).proven_by(evidence)
}

pub fn moment(record: &Record, turn: usize) -> String {
    let screen = &record.screens[turn];
    match &record.turns[turn].intent {
        Intent::Start if screen.typed.is_empty() => "At the start".to_owned(),
        Intent::Play(_) if screen.typed.len() == 1 && !screen.typed[0].contains(' ') => {
            format!("After {}", screen.typed[0])
        }
        _ => format!("After {}", screen.quoted()),
    }
}

fn what_happened(record: &Record, finding: &Finding, assignment: &Assignment) -> String {
    let (turn, screen) = (&record.turns[finding.turn], &record.screens[finding.turn]);
    let cell = finding.cell.map(|pos| assignment.cell_name(record.dims, pos)).unwrap_or_default();
    let difference = finding.cell.zip(turn.board.as_ref()).map(|(pos, actual)| match &finding.expected {
        Some(expected) if expected[pos] != actual[pos] => assignment.cell_difference(pos, actual, expected),
        _ => assignment.cell_state(pos, actual),
    });
    let difference = difference.unwrap_or_else(|| "the game ended".to_owned());
    let has_expected = finding.expected.is_some();
    match finding.fault {
        Fault::Breaks => {
            return format!(
                "the program {}",
                screen.trouble.as_ref().map(|trouble| trouble.sentence()).unwrap_or_default()
            );
        }
        Fault::NoFirstBoard => "the program asks for a move, but has shown no hidden board".to_owned(),
        Fault::NotHiddenAtFirst => {
            format!("every cell should be hidden, but {}", difference.split(';').next().unwrap_or_default())
        }
        Fault::EndsAtOnce => "the program ends without asking for a move".to_owned(),
        Fault::WrongSize if assignment.allows(record.request.setup.dims) => {
            format!("the board is {}; it should be {}", record.dims, record.request.setup.dims)
        }
        Fault::WrongSize => format!("the board is {}; it should be {}", record.dims, assignment.dims()),
        Fault::WrongLabels => {
            format!("the column labels do not fit the board's {} columns", record.dims.cols)
        }
        Fault::Squeezed => {
            "the blank cells take up no room, so the cells after them slide to the left".to_owned()
        }
        Fault::NoBoard => "no board could be read from the screen".to_owned(),
        Fault::NotOpened if !has_expected => format!("{difference}; it should have been opened"),
        Fault::CascadeTooShort if !has_expected => format!("{difference}, though it touches a blank cell"),
        Fault::CascadeTooFar => format!(
            "the cell {cell} was opened too, though no {} leads to it",
            if assignment.game_rules().cascade { "path of blank cells" } else { "move" }
        ),
        Fault::NotOpened | Fault::WrongCount | Fault::CascadeTooShort | Fault::WrongFlag => difference,
        Fault::Disputed => {
            format!("the mines that are shown do not agree with the number in the cell {cell}")
        }
        Fault::NoLayoutFits => {
            "the numbers contradict each other: no placement of mines gives them all".to_owned()
        }
        Fault::OpenCellChanged => format!("the cell {cell} changed, though it was open already"),
        Fault::RepeatActs => {
            format!("(a cell that was open already) nothing should happen, but {difference}")
        }
        Fault::FirstMoveLoses => "the game is lost, but the first move should always be safe".to_owned(),
        Fault::MineIgnored => format!("the game goes on, though the cell {cell} holds a mine"),
        Fault::FalseLoss if finding.doubtful => {
            "the game is lost, though by the numbers shown that cell holds no mine".to_owned()
        }
        Fault::FalseLoss => "the game is lost, though that cell holds no mine".to_owned(),
        Fault::GoesOn => "the game is over, but the program asks for another move".to_owned(),
        Fault::MinesNotShown if turn.board.is_none() && turn.claim == Claim::Silent && !has_expected => {
            "the program ends without a board or a closing message".to_owned()
        }
        Fault::MinesNotShown if turn.board.is_none() && assignment.game_rules().loss != Loss::Nothing => {
            "(a mine) the game ends, but no board with the mines on it could be found".to_owned()
        }
        Fault::MinesNotShown if turn.board.is_none() => {
            "(a mine) the program ends without showing the loss as it should".to_owned()
        }
        Fault::MinesNotShown if finding.doubtful && !has_expected => {
            format!("(a mine) too few mines are shown for the number in the cell {cell}")
        }
        Fault::MinesNotShown => format!("(a mine) {difference}"),
        Fault::WinAfterLoss => "(a mine) the program announces a win".to_owned(),
        Fault::EarlyWin if finding.cell.is_some() => {
            format!("the program announces a win, though the safe cell {cell} is not open")
        }
        Fault::EarlyWin => "the program announces a win that is not due yet".to_owned(),
        Fault::MissedWin if screen.prompt.is_some() && !turn.is_last() => {
            "the game is won, but the program asks for another move".to_owned()
        }
        Fault::MissedWin => "the game is won, but the program does not say so".to_owned(),
        Fault::Quits => "the program ends, though the game is neither won nor lost".to_owned(),
        Fault::BadInputActs if finding.topic == Topic::Opening => {
            "the program should ask again, but it does not".to_owned()
        }
        Fault::BadInputActs if finding.topic == Topic::Range => format!(
            "(off the board) nothing should change, but {}",
            difference.split(';').next().unwrap_or_default()
        ),
        Fault::BadInputActs => {
            format!("the prompt should repeat, but {}", difference.split(';').next().unwrap_or_default())
        }
        Fault::NoPrompt => "the program waits without repeating the prompt".to_owned(),
        Fault::LeftoverMines => "the second game shows more mines than a new game can have".to_owned(),
        Fault::SameMines => "the second game has its mines just where the first had them".to_owned(),
        Fault::NoRetryOffered => "the game is over, but the program does not ask about another".to_owned(),
        Fault::RetryIgnored if screen.typed.first() == Some(&assignment.dialogue.yes) => {
            "a new game with a hidden board should begin".to_owned()
        }
        Fault::RetryIgnored => "the program should end".to_owned(),
    }
    .to_owned()
        + "."
}

/// The game up to `turn`, whose screen stands beside `expected`.
pub fn evidence(record: &Record, turn: usize, expected: &Shown, cells: &[Pos]) -> Evidence {
    let earlier = record.screens[..turn].iter().enumerate().map(|(index, screen)| {
        let step = screen.step(&Shown::default(), &[]);
        if index + DRAWN_TURNS < turn { Step { typed: step.typed, ..Step::default() } } else { step }
    });
    Evidence {
        steps: earlier.chain([record.screens[turn].step(expected, cells)]).collect(),
        ..Evidence::default()
    }
}

fn transcript(record: &Record, turn: usize, layout: &Layout, assignment: &Assignment) -> Option<String> {
    let answers =
        assignment.dialogue.questions.iter().map(|question| question.answer_for(record.request.setup));
    let moves =
        record.turns[..=turn].iter().zip(&record.screens).flat_map(|(turn, screen)| match &turn.intent {
            Intent::Start => Vec::new(),
            Intent::Play(chosen) => assignment.type_move(record.dims, chosen),
            Intent::Malformed | Intent::OffBoard => screen.typed.clone(),
        });
    let typed: Vec<String> = answers.chain(moves).collect();
    let is_typical = assignment.allows(layout.dims()) && record.request.bad_answer.is_none();
    reference_run(assignment, layout, &typed).ok().filter(|_| is_typical).map(|run| run.to_string())
}

/// The verdict on a program of which no board could be read.
pub fn no_board(record: &Record, assignment: &Assignment) -> Verdict {
    let turn = record.turns.len() - 1;
    let screen = &record.screens[turn];
    let printed_nothing = record.screens.iter().all(|screen| screen.shown.lines.concat().trim().is_empty());
    let (what, hint) = match &screen.trouble {
        Some(trouble) => {
            (format!("the program {}", trouble.sentence()), super::hints::for_trouble(trouble, Topic::Start))
        }
        None if printed_nothing && screen.prompt.is_none() => (
            "the program ends without printing anything.".to_owned(),
            Some((
                "the game never starts",
                "Defining a function does not run it: the file must start the game.".to_owned(),
            )),
        ),
        None => ("no board could be found on the screen. This is what it showed.".to_owned(), None),
    };
    let expected = Shown::drawn(assignment, &Board::filled(record.dims, Cell::Hidden));
    let expected = if turn == 0 { expected } else { Shown::default() };
    Verdict::fail(format!("{} {what}", moment(record, turn))).hinting(hint).proven_by(evidence(
        record,
        turn,
        &expected,
        &[],
    ))
}

pub fn misaimed(how: Misaimed, record: &Record, assignment: &Assignment) -> Verdict {
    let turn = record.turns.len() - 1;
    let cells = record.turns[turn].played().map(|chosen| chosen.cells.clone()).unwrap_or_default();
    let name = cells.first().map(|&pos| assignment.cell_name(record.dims, pos)).unwrap_or_default();
    let hint = match how {
        Misaimed::Swapped => (
            "row and column swapped",
            "The move lands where row and column are swapped. Check their order wherever they are read or used.",
        ),
        Misaimed::DrawnSwapped => (
            "board drawn with rows and columns swapped",
            "The moves are right, but each row is printed as a column. Check the order of the indices where the board is shown.",
        ),
        Misaimed::CountsFromOne => {
            ("moves count from 1", "The program takes moves as counted from 1, but its labels count from 0.")
        }
    };
    Verdict::fail(format!(
        "{} the cell {name} is still hidden; it should have been opened.",
        moment(record, turn)
    ))
    .hinting(Some((hint.0, hint.1.to_owned())))
    .proven_by(evidence(record, turn, &Shown::default(), &cells))
}
