//! Hints for wrong numbers and wrong cascades.

use crate::checks::campaign::Played;
use crate::checks::verdict::Hint;
use crate::game::{Action, Board, Cell, Pos};
use crate::referee::wrong_rules::{Number, Spread, WrongCascade, WrongCount};

const WRAPS: &str = "edges wrap round";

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

pub fn numbers(game: &Played) -> impl Iterator<Item = Number<'_>> {
    let layout = game.record.planted().or(game.judgement.displayed.as_ref());
    openings(game).filter_map(move |(pos, _, after)| match after[pos] {
        Cell::Open(shown) => Some(Number { layout: layout.filter(|layout| !layout[pos])?, pos, shown }),
        _ => None,
    })
}

pub fn spreads(game: &Played) -> impl Iterator<Item = Spread<'_>> {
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
        WrongCount::ForgetsAtEdge(down, right) => {
            let neighbour = direction(down, right);
            return (
                "count forgets a neighbour at an edge",
                format!(
                    "Near an edge, the neighbour {neighbour} is not counted. Check the condition that guards it."
                ),
            );
        }
        WrongCount::Mistakes(lost, twice) => {
            let [lost, twice] = [lost, twice].map(|(down, right)| direction(down, right));
            return (
                "count takes one neighbour for another",
                format!(
                    "The neighbour {twice} is counted twice, and the one {lost} not at all. Check the signs."
                ),
            );
        }
        WrongCount::InCorner((down, right)) => {
            let corner =
                [if down < 0 { "top" } else { "bottom" }, if right < 0 { "left" } else { "right" }].join(" ");
            return (
                "count is wrong in one corner",
                format!(
                    "Only the number in the {corner} corner is ever wrong. That cell has three neighbours."
                ),
            );
        }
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
        WrongCascade::StopsShort => (
            "cascade stops short",
            "The cascade does not spread down, or not to the right. A range stops before its end value.",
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
