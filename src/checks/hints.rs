//! Names the likely mistake, and only when the evidence fits it. Hints never give code.

use super::blame::{Charge, loses_on_mirror_image, shows_shared_rows};
use super::campaign::Played;
use super::verdict::Hint;
use crate::assignment::Assignment;
use crate::driver::Trouble;
use crate::game::{Action, Board, Cell, Outcome, Pos, Win};
use crate::referee::wrong_rules::{
    Number, Spread, WrongCascade, WrongCount, far_cascade, short_cascade, wrong_count,
};
use crate::referee::{Fault, Topic};

pub const HARD_CODED: (&str, &str) = (
    "a size is hard-coded",
    "Another size works. Look for a fixed number, or fixed text, where the board's size belongs.",
);
pub const SHARED_ROWS: (&str, &str) = (
    "rows are one shared list",
    "Every row is the same list, so a change to one shows in all. Make a new list for each row.",
);
const WRAPS: &str = "edges wrap round";

pub fn named(mistake: &'static str, advice: &str) -> Option<Hint> {
    Some((mistake, advice.to_owned()))
}

pub fn hint(charge: &Charge, played: &[Played], assignment: &Assignment) -> Option<Hint> {
    let plain = || {
        played
            .iter()
            .filter(|game| game.focus.is_none() && game.record.planted().is_some() == charge.is_planted())
    };
    let (record, finding) = (&charge.game.record, charge.finding);
    let typed = record.screens[finding.turn].typed.concat();
    if charge.topic == Topic::Size {
        let mixed_up = record.dims.rows == record.request.setup.dims.cols
            && record.dims.cols == record.request.setup.dims.rows;
        return match record.request.setup.dims {
            dims if dims.rows != dims.cols && (mixed_up || charge.trouble().is_some()) => named(
                "rows and columns mixed up",
                "Square boards work. Look for a place where the number of rows stands in for the number of columns.",
            ),
            dims if dims.rows == dims.cols
                && (charge.trouble().is_some()
                    || matches!(finding.fault, Fault::WrongSize | Fault::WrongLabels)) =>
            {
                named(HARD_CODED.0, HARD_CODED.1)
            }
            _ => None,
        };
    }
    if let Some(trouble) = charge.trouble() {
        return for_trouble(trouble, charge.topic);
    }
    match finding.fault {
        Fault::NoFirstBoard => {
            named("no first board", "Show the board once before asking for the first move.")
        }
        Fault::Squeezed => named(
            "blanks are empty strings",
            "A cell with no mines round it is drawn as one space. An empty string takes no room.",
        ),
        Fault::WrongCount | Fault::Disputed | Fault::NoLayoutFits => {
            wrong_count(&plain().flat_map(numbers).collect::<Vec<_>>()).map(count_hint)
        }
        Fault::CascadeTooFar if shows_shared_rows(played) => named(SHARED_ROWS.0, SHARED_ROWS.1),
        Fault::CascadeTooFar if !assignment.game_rules().cascade => named(
            "cascade where there is none",
            "In this game a move opens only the cells that it names, even a zero.",
        ),
        Fault::CascadeTooFar => far_cascade(&plain().flat_map(spreads).collect::<Vec<_>>()).map(cascade_hint),
        Fault::CascadeTooShort => {
            short_cascade(&plain().flat_map(spreads).collect::<Vec<_>>()).map(cascade_hint)
        }
        Fault::EarlyWin if charge.topic == Topic::Repeat => {
            named("repeated moves are counted", "A move on an open cell seems to count towards the win.")
        }
        Fault::EarlyWin
            if plain().filter_map(cells_left_at_win).all(|left| left == 1)
                && cells_left_at_win(charge.game) == Some(1) =>
        {
            named(
                "win one move early",
                "The win comes with exactly one safe cell still hidden. Check the comparison that decides it.",
            )
        }
        Fault::MissedWin if played.iter().all(|game| !game.judgement.tried.contains(&Topic::Win)) => {
            missed_win(played)
        }
        Fault::MissedWin
            if plain()
                .filter(|game| game.judgement.outcome == Some(Outcome::Won))
                .all(|game| game.judgement.layout.as_ref().is_some_and(|layout| layout.count(true) == 0)) =>
        {
            named(
                "never wins",
                "Only a board without mines is ever won. The mines stay hidden, so the test for a win must allow for them.",
            )
        }
        Fault::FalseLoss | Fault::MineIgnored if loses_on_mirror_image(plain()) => named(
            "row and column swapped",
            "The game is lost when the cell with row and column swapped holds a mine.",
        ),
        Fault::EarlyWin if assignment.game_rules().win == Win::Both => {
            let (layout, board) = charge.game.judgement.layout.as_ref().zip(finding.expected.as_ref())?;
            match (layout.all(false).all(|pos| board[pos].is_open()), board.count(Cell::Hidden)) {
                (true, _) => named(
                    "win without flags",
                    "A win needs every mine flagged, as well as every safe cell open.",
                ),
                (false, 0) => {
                    named("wrong flags count towards a win", "A flag on a safe cell must hold the win back.")
                }
                _ => None,
            }
        }
        Fault::LeftoverMines => named("old mines are kept", "Each new game needs a minefield of its own."),
        Fault::WinAfterLoss => {
            named("win announced after a loss", "The test for a win also runs after a mine was opened.")
        }
        Fault::GoesOn => {
            named("the game does not end", "After the closing message, the game loop must stop.")
        }
        Fault::MinesNotShown if record.turns[finding.turn].board.is_none() => {
            named("no board after a loss", "Show the board once more after a mine is opened.")
        }
        Fault::MinesNotShown
            if plain()
                .flat_map(|game| &game.record.turns)
                .filter_map(|turn| turn.board.as_ref())
                .all(|board| board.count(Cell::Mine) <= 1) =>
        {
            named("mines not shown on a loss", "A loss should uncover every mine on the board.")
        }
        Fault::BadInputActs if charge.topic == Topic::Range && typed.contains('-') => named(
            "negative index wraps",
            "A negative index counts from the far end of a list. Check the lower bound as well as the upper.",
        ),
        _ => None,
    }
}

pub fn for_trouble(trouble: &Trouble, topic: Topic) -> Option<Hint> {
    let exception = trouble.exception.as_deref().unwrap_or_default();
    let is_index = exception.contains("Index");
    match topic {
        Topic::Cascade if trouble.is_recursion || trouble.is_hang => named(
            "cascade never ends",
            "The cascade keeps returning to cells that it has opened. A cell that is open already needs nothing more.",
        ),
        Topic::Malformed | Topic::Opening if trouble.is_hang => {
            named("hangs on bad input", "After bad input the loop goes round without asking for a new line.")
        }
        Topic::Malformed | Topic::Opening if !exception.is_empty() => named(
            "crashes on bad input",
            "Make sure that the line has the right parts, and that each is a whole number, before using them.",
        ),
        Topic::Range if is_index => named(
            "crashes off the board",
            "Check a move against the board's size before using it as an index. The last index is one less than the size.",
        ),
        Topic::Count | Topic::Cascade if is_index => named(
            "index past the edge",
            "Cells on an edge have fewer neighbours. Check each neighbour's position before using it.",
        ),
        _ => None,
    }
}

fn missed_win(played: &[Played]) -> Option<Hint> {
    let says_win = played
        .iter()
        .flat_map(|game| &game.record.turns)
        .any(|turn| turn.claim == crate::referee::Claim::Win);
    match says_win {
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

fn cells_left_at_win(game: &Played) -> Option<usize> {
    let finding = game.judgement.findings.iter().find(|finding| finding.fault == Fault::EarlyWin)?;
    let (layout, board) = (game.judgement.layout.as_ref()?, game.record.turns[finding.turn].board.as_ref()?);
    Some(layout.all(false).filter(|&pos| !board[pos].is_open()).count())
}

/// Each move that opened one hidden cell without ending in a loss, with the boards before and after.
fn openings(game: &Played) -> impl Iterator<Item = (Pos, Board, &Board)> {
    let turns = &game.record.turns;
    turns.iter().enumerate().filter_map(move |(index, turn)| {
        let pos =
            turn.played().filter(|chosen| chosen.action == Action::Open && chosen.cells.len() == 1)?.cells[0];
        let (before, after) = (crate::referee::last_board(&turns[..index])?, turn.board.as_ref()?);
        (before[pos] == Cell::Hidden && after[pos].is_open() && after.count(Cell::Mine) == 0)
            .then_some((pos, before, after))
    })
}

fn numbers(game: &Played) -> impl Iterator<Item = Number<'_>> {
    let layout = game.record.planted().or(game.judgement.displayed.as_ref());
    openings(game).filter_map(move |(pos, _, after)| match after[pos] {
        Cell::Open(shown) => Some(Number { layout: layout.filter(|layout| !layout[pos])?, pos, shown }),
        _ => None,
    })
}

fn spreads(game: &Played) -> impl Iterator<Item = Spread<'_>> {
    openings(game).filter(|(pos, _, after)| after[*pos] == Cell::Open(0)).map(|(pos, before, after)| Spread {
        before,
        after,
        pos,
    })
}

pub fn count_hint(rule: WrongCount) -> Hint {
    let (mistake, advice) = match rule {
        WrongCount::NoDiagonals => (
            "count leaves out diagonals",
            "Mines on a diagonal are left out of the count. A cell has eight neighbours.",
        ),
        WrongCount::OnlyDiagonals => {
            ("count has only diagonals", "Only mines on a diagonal are counted. A cell has eight neighbours.")
        }
        WrongCount::Wraps => (
            WRAPS,
            "A cell on an edge counts mines from the opposite edge. In Python, the index -1 means the last item.",
        ),
        WrongCount::Swapped => {
            ("row and column swapped", "The count is that of the cell with row and column swapped.")
        }
        WrongCount::StopsShort => (
            "count stops short",
            "Neighbours below or to the right are left out. A range stops before its end value.",
        ),
        WrongCount::SkipsFirstLine => (
            "count skips index 0",
            "Mines in the first row or column are not counted. The index 0 is on the board.",
        ),
        WrongCount::SkipsLastLine => (
            "count skips the last index",
            "Mines in the last row or column are not counted. Check the upper bound.",
        ),
        WrongCount::StopsAtOne => {
            ("count stops at one", "The count never gets past the first mine that it finds.")
        }
        WrongCount::OneTooMany => ("count is one too high", "Every number is one too high."),
        WrongCount::Forgets(down, right) => {
            return (
                "count forgets one neighbour",
                format!("The neighbour {} is never counted.", direction(down, right)),
            );
        }
    };
    (mistake, advice.to_owned())
}

pub fn cascade_hint(rule: WrongCascade) -> Hint {
    let (mistake, advice) = match rule {
        WrongCascade::None => (
            "no cascade",
            "Only the chosen cell opens. A cell with no mines round it should open its neighbours too.",
        ),
        WrongCascade::NoBorder => (
            "cascade leaves out its border",
            "The cascade opens blank cells, but not the numbers that border them.",
        ),
        WrongCascade::OneStep => (
            "cascade stops after one step",
            "The neighbours open, but a blank among them does not carry the cascade on.",
        ),
        WrongCascade::NoDiagonals => (
            "cascade leaves out diagonals",
            "The cascade spreads up, down, left and right, but not along diagonals.",
        ),
        WrongCascade::SkipsFirstLine => (
            "cascade skips index 0",
            "The cascade never enters the first row or column. The index 0 is on the board.",
        ),
        WrongCascade::SkipsLastLine => (
            "cascade skips the last index",
            "The cascade never enters the last row or column. Check the upper bound.",
        ),
        WrongCascade::Forgets(down, right) => {
            return (
                "cascade forgets one neighbour",
                format!("The cascade never spreads to the neighbour {}.", direction(down, right)),
            );
        }
        WrongCascade::Wraps => (
            WRAPS,
            "The cascade leaves one edge and comes back at the opposite one. In Python, the index -1 means the last item.",
        ),
        WrongCascade::PassesNumbers => {
            ("cascade goes past numbers", "The cascade should stop at cells that show a number.")
        }
    };
    (mistake, advice.to_owned())
}

fn direction(down: isize, right: isize) -> String {
    let words = [
        ["above", "", "below"][(down + 1) as usize],
        ["to the left", "", "to the right"][(right + 1) as usize],
    ];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" and ")
}
