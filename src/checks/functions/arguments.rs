//! Works out what a function's parameters may stand for, when they are not the stated ones.

use super::role::Role;
use crate::submission::calls::{Signature, Slot};
use crate::submission::words_of_name;

const MOST_PARAMETERS: usize = 6;
const MOST_GUESSES: usize = 5;
const SLOTS: [Slot; 8] =
    [Slot::Board, Slot::Mines, Slot::Row, Slot::Col, Slot::Cell, Slot::Size, Slot::Set, Slot::List];

pub fn takes(signature: &Signature, count: usize) -> bool {
    signature.required <= count && (signature.open_ended || count <= signature.parameters.len())
}

/// Orders other than the stated one, the likeliest first.
pub fn guesses(role: Role, signature: &Signature) -> Vec<Vec<Slot>> {
    let count = signature.required.max(role.slots().len().min(signature.parameters.len()));
    if count > MOST_PARAMETERS {
        return Vec::new();
    }
    let mut orders = vec![(0, Vec::new())];
    for name in &signature.parameters[..count.min(signature.parameters.len())] {
        let fits: Vec<_> =
            SLOTS.into_iter().filter_map(|slot| Some((slot, fit(role, name, slot)?))).collect();
        let longer = |(score, order): &(i32, Vec<Slot>)| {
            let unused = fits.iter().filter(|(slot, _)| *slot == Slot::Size || !order.contains(slot));
            unused.map(|&(slot, fit)| (score + fit, [order, &[slot][..]].concat())).collect::<Vec<_>>()
        };
        orders = orders.iter().flat_map(longer).collect();
    }
    let names_cell = |order: &[Slot]| {
        let has = |slot| order.contains(&slot);
        has(Slot::Row) == has(Slot::Col)
            && usize::from(has(Slot::Row)) + usize::from(has(Slot::Cell))
                == usize::from(role.slots().contains(&Slot::Row))
    };
    orders.retain(|(_, order)| names_cell(order) && order != role.slots());
    orders.sort_by_key(|&(score, _)| -score);
    orders.into_iter().take(MOST_GUESSES).map(|(_, order)| order).collect()
}

/// How well a parameter's name suits a slot; `None` if the name plainly means something else.
fn fit(role: Role, name: &str, slot: Slot) -> Option<i32> {
    let words = words_of_name(name);
    let says = |list: &str| list.split(' ').any(|word| words.iter().any(|own| own == word));
    let meant: &[Slot] = match () {
        () if says("size n rows cols columns width height") => &[Slot::Size],
        () if says("row r") => &[Slot::Row],
        () if says("col column c") => &[Slot::Col],
        () if says("x y i j") => &[Slot::Row, Slot::Col],
        () if says("visited seen checked") => &[Slot::Set, Slot::List],
        () if says("mines mine minefield minegrid bombs field solution secret") => {
            &[Slot::Mines, Slot::Board]
        }
        () if says("board gameboard display visible player view") => &[Slot::Board, Slot::Mines],
        () if says("choice move cell pos position guess coords coord location") => &[Slot::Cell],
        () => return Some(if role.slots().contains(&slot) { 0 } else { -2 }),
    };
    let rank = meant.iter().position(|&other| other == slot)?;
    Some(if rank == 0 || slot == Slot::Col { 3 } else { 1 })
}

/// The handout speaks of "the user's choice", which may well be one value.
pub fn is_stated(role: Role, order: &[Slot]) -> bool {
    order == role.slots() || (role == Role::Reveal && order == [Slot::Board, Slot::Mines, Slot::Cell])
}

/// The arguments in words, with the numbers of a cell if one is given.
pub fn spelt(order: &[Slot], cell: Option<(i64, i64)>) -> String {
    let (row, col) =
        cell.map_or(("row".into(), "column".into()), |(row, col)| (row.to_string(), col.to_string()));
    let word = |slot: &Slot| match slot {
        Slot::Board => "board".to_owned(),
        Slot::Mines => "minefield".to_owned(),
        Slot::Row => row.clone(),
        Slot::Col => col.clone(),
        Slot::Cell => format!("({row}, {col})"),
        Slot::Size => "size".to_owned(),
        Slot::Set => "set()".to_owned(),
        Slot::List => "[]".to_owned(),
    };
    order.iter().map(word).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::Slot::*;
    use super::*;

    fn best(role: Role, names: &str) -> Vec<Slot> {
        let parameters: Vec<String> = names.split_whitespace().map(str::to_owned).collect();
        guesses(role, &Signature { required: parameters.len(), parameters, ..Signature::default() }).remove(0)
    }

    #[test]
    fn names_tell_the_order() {
        assert_eq!(best(Role::Reveal, "row col mineGrid game_board"), [Row, Col, Mines, Board]);
        assert_eq!(best(Role::Reveal, "board grid choice"), [Board, Mines, Cell]);
        assert_eq!(best(Role::IsMineAt, "r c"), [Row, Col]);
        assert_eq!(best(Role::CountAllMines, "grid size"), [Mines, Size]);
    }

    #[test]
    fn a_row_is_never_passed_as_the_column() {
        let signature = Signature {
            parameters: ["g", "row", "col"].map(String::from).into(),
            required: 3,
            ..Signature::default()
        };
        assert!(!guesses(Role::IsMineAt, &signature).contains(&vec![Mines, Col, Row]));
    }
}
