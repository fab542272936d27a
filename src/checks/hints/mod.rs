//! Names the likely mistake, and only when the evidence fits it. Hints never give code.

mod input;
mod opening;
mod winning;

pub use opening::{cascade_hint, count_hint};

use super::blame::Charge;
use super::campaign::Played;
use super::patterns::{has_no_loop, has_restless_mines, loses_on_mirror_image, shows_shared_rows};
use super::verdict::Hint;
use crate::assignment::Assignment;
use crate::driver::Trouble;
use crate::game::Cell;
use crate::referee::wrong_rules::{far_cascade, short_cascade, wrong_count};
use crate::referee::{Fault, Topic, Turn, last_board};
use opening::{numbers, spreads};

pub const HARD_CODED: (&str, &str) = (
    "a size is hard-coded",
    "Another size works. Look for a fixed number, or fixed text, where the board's size belongs.",
);
pub const SHARED_ROWS: (&str, &str) = (
    "rows are one shared list",
    "Every row is the same list, so a change to one shows in all. Make a new list for each row.",
);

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
        Fault::Quits | Fault::MinesNotShown if has_no_loop(played) => named(
            "no game loop",
            "Every game ends after its first move. Keep asking for moves until the game is won or lost.",
        ),
        _ if charge.topic == Topic::Count && !charge.is_planted() && has_restless_mines(played) => named(
            "mines are placed again at each move",
            "placeMines() is called for every move, so the mines never stay put. Call it once, before the game loop.",
        ),
        Fault::OpenCellChanged if forgets_earlier_moves(charge) => named(
            "board is made again at each move",
            "Cells that were open are hidden again. Make the board once, before the game loop.",
        ),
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
        Fault::EarlyWin | Fault::MissedWin => {
            winning::hint(charge, &plain().collect::<Vec<_>>(), played, assignment)
        }
        Fault::MineIgnored if matches!(charge.topic, Topic::Repeat | Topic::Malformed | Topic::Range) => {
            named(
                "second try is not tested for a mine",
                "Mines end other games. A move that follows a refused one needs the same test for a mine.",
            )
        }
        Fault::FalseLoss | Fault::MineIgnored if loses_on_mirror_image(plain()) => named(
            "row and column swapped",
            "The game is lost when the cell with row and column swapped holds a mine.",
        ),
        Fault::MineIgnored if !plain().flat_map(|game| &game.record.turns).any(Turn::says_lost) => named(
            "never loses",
            "No game was ever lost. Check that each move is tested for a mine, and which grid that test looks at.",
        ),
        Fault::LeftoverMines | Fault::SameMines => {
            named("old mines are kept", "Each new game needs a minefield of its own.")
        }
        Fault::WinAfterLoss => {
            named("win announced after a loss", "The test for a win also runs after a mine was opened.")
        }
        Fault::GoesOn => {
            named("the game does not end", "After the closing message, the game loop must stop.")
        }
        Fault::MinesNotShown if record.turns[finding.turn].board.is_none() => {
            named("no board after a loss", "Show the board once more after a mine is opened.")
        }
        Fault::MinesNotShown if plain().all(shows_minefield_at_loss) => named(
            "minefield shown instead of the board",
            "A loss prints the minefield, whose empty strings take no room. Put the mines on the player's board, and show that.",
        ),
        Fault::MinesNotShown
            if plain()
                .flat_map(|game| &game.record.turns)
                .filter_map(|turn| turn.board.as_ref())
                .all(|board| board.count(Cell::Mine) <= 1) =>
        {
            named("mines not shown on a loss", "A loss should uncover every mine on the board.")
        }
        Fault::BadInputActs => input::hint(charge, assignment),
        _ => None,
    }
}

fn forgets_earlier_moves(charge: &Charge) -> bool {
    let (earlier, now) = charge.game.record.turns.split_at(charge.finding.turn);
    last_board(earlier).zip(now[0].board.as_ref()).is_some_and(|(before, after)| {
        before.iter().all(|(pos, cell)| !cell.is_open() || after[pos] == Cell::Hidden)
    })
}

/// Whether the mines, if any are shown, stand at the start of their rows with nothing after them.
fn shows_minefield_at_loss(game: &Played) -> bool {
    let last = game.record.turns.last().filter(|turn| turn.says_lost()).and_then(|turn| turn.board.as_ref());
    last.is_none_or(|board| {
        board.count(Cell::Mine) > 0
            && board.rows().all(|row| {
                row.iter().skip_while(|&&cell| cell == Cell::Mine).all(|&cell| cell == Cell::Open(0))
            })
    })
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
