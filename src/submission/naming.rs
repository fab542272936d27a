//! Recognises a required function under the name that a student gave it.

use std::collections::BTreeMap;

use crate::assignment::ProgramSpec;

/// The functions that the grader knows how to test, by their names in the classic handout.
pub const ROLES: [&str; 8] = [
    "placeMines",
    "makeBoard",
    "showBoard",
    "countHiddenCells",
    "countAllMines",
    "isMineAt",
    "countAdjacentMines",
    "reveal",
];

const MAKE: &str =
    "place make create generate gen lay put set plant init initialize initialise build add new setup random";
const AROUND: &str = "adjacent adj neighbor neighbour neighbors neighbours neighboring neighbouring surrounding near nearby around touching";
const COUNT: &str = "count num number total";

/// For a role, the lists from each of which its name takes a word, and the words that rule it out.
fn vocabulary(role: &str) -> (&'static [&'static str], &'static str) {
    match role {
        "placeMines" => (&[MAKE, "mines bombs minefield field minegrid"], "row count"),
        "makeBoard" => (&[MAKE, "board gameboard"], "mine mines row"),
        "showBoard" => (&["show print display draw render", "board gameboard grid"], "mine mines final"),
        "countHiddenCells" => (&["hidden unrevealed covered unopened", "count num number cells"], "is"),
        "countAllMines" => (&[COUNT, "mines mine bombs"], AROUND),
        "isMineAt" => (&["is has check at", "mine bomb"], AROUND),
        "countAdjacentMines" => (&[AROUND, "count num number mines mine bombs"], ""),
        "reveal" => (&["reveal uncover flood floodfill dig"], "all mines mine bombs"),
        _ => (&[""], ""),
    }
}

/// Which of the defined names plays each role. A name plays one role, and the likeliest pairs go first.
pub fn cast(spec: &ProgramSpec, defined: &[String]) -> BTreeMap<String, String> {
    let mut pairs = Vec::new();
    for role in ROLES.into_iter().chain(spec.functions.iter().map(String::as_str)) {
        let required = spec.functions.iter().any(|listed| listed == role);
        for (order, name) in defined.iter().enumerate() {
            let by_meaning = || (required && means(role, name)).then_some(100 + words(name).len());
            let distance = spelling_distance(spec.name_of(role), name).or_else(by_meaning);
            pairs.extend(distance.map(|distance| (distance, order, role, name)));
        }
    }
    pairs.sort_unstable();
    let mut cast = BTreeMap::new();
    for (_, _, role, name) in pairs {
        if !cast.contains_key(role) && !cast.values().any(|taken| taken == name) {
            cast.insert(role.to_owned(), name.clone());
        }
    }
    cast
}

fn spelling_distance(expected: &str, name: &str) -> Option<usize> {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let slips = strsim::damerau_levenshtein(&plain(expected), &plain(name));
    let allowed = if expected.len() < 10 { 1 + usize::from(expected.len() > 7) } else { 2 };
    (slips <= allowed).then_some(usize::from(expected != name) + slips)
}

fn means(role: &str, name: &str) -> bool {
    let (needed, barred) = vocabulary(role);
    let words = words(name);
    let draws_on = |list: &str| list.split_whitespace().any(|word| words.iter().any(|own| own == word));
    needed.iter().all(|list| draws_on(list)) && !draws_on(barred) && !draws_on("test")
}

/// The words of a name in snake case or camel case, in small letters.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = '_';
    for symbol in name.chars() {
        if symbol.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if symbol.is_alphabetic() { symbol } else { ' ' });
        previous = symbol;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::Assignment;

    fn cast_of(names: &[&str]) -> Vec<String> {
        let names: Vec<_> = names.iter().map(|&name| name.to_owned()).collect();
        let cast = cast(&Assignment::load("classic").unwrap().program, &names);
        ROLES.iter().map(|&role| cast.get(role).cloned().unwrap_or_default()).collect()
    }

    #[test]
    fn other_spellings_and_other_words_are_recognised() {
        let names = [
            "place_mines",
            "createBoard",
            "print_board",
            "countHidden",
            "countMines",
            "isMine",
            "countAdjecentMines",
            "revealCell",
        ];
        assert_eq!(cast_of(&names), names);
    }

    #[test]
    fn helpers_are_not_taken_for_missing_functions() {
        let names =
            ["main", "revealAllMines", "makeMineRow", "test_reveal", "isValid", "showMines", "neighbours"];
        assert_eq!(cast_of(&names), [""; 8]);
        assert_eq!(cast_of(&["revealCell", "reveal"])[7], "reveal");
    }
}
