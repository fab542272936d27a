//! Hints for bad input that was played as a move.

use super::named;
use crate::assignment::Assignment;
use crate::checks::blame::Charge;
use crate::checks::verdict::Hint;
use crate::game::{Cell, Move};
use crate::referee::{Topic, last_board};

pub fn hint(charge: &Charge, assignment: &Assignment) -> Option<Hint> {
    let (record, turn) = (&charge.game.record, charge.finding.turn);
    let typed = record.screens[turn].typed.join("\n");
    if charge.topic == Topic::Range && typed.contains('-') {
        return named(
            "negative index wraps",
            "A negative index counts from the far end of a list. Check the lower bound as well as the upper.",
        );
    }
    let (before, after) = (last_board(&record.turns[..turn])?, record.turns[turn].board.as_ref()?);
    let opened = after.differences(&before).filter(|&pos| before[pos] == Cell::Hidden);
    let moves: Vec<String> =
        opened.map(|pos| assignment.type_move(record.dims, &Move::open(pos)).join("\n")).collect();
    let was_played = |fits: &dyn Fn(&str) -> bool| moves.iter().any(|chosen| fits(chosen));
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    match charge.topic {
        Topic::Range if was_played(&|chosen| chosen == first_digits(&typed)) => named(
            "only one digit is read",
            "Only the first digit of a number is used. Split the line into its parts, and convert each part whole.",
        ),
        Topic::Malformed if was_played(&|chosen| chosen == typed.replace(char::is_alphabetic, "0")) => named(
            "letters are read as 0",
            "Text that is no number is converted to 0 and played. Check that the conversion worked.",
        ),
        Topic::Malformed if was_played(&|chosen| typed.starts_with(chosen)) => named(
            "extra input is ignored",
            "What follows the move on its line is dropped. Check that the line has just the right number of parts.",
        ),
        Topic::Malformed
            if was_played(&|chosen| {
                chosen.len() == typed.len() && chosen.matches(is_digit).eq(typed.matches(is_digit))
            }) =>
        {
            named("the separator is not checked", "Any character between the two numbers is accepted.")
        }
        _ => None,
    }
}

/// The text with each number cut to one digit.
fn first_digits(text: &str) -> String {
    let mut symbols: Vec<char> = text.chars().collect();
    symbols.dedup_by(|next, kept| next.is_ascii_digit() && kept.is_ascii_digit());
    symbols.into_iter().collect()
}
