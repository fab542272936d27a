//! Understands a program's words: what it asks, and whether it says that the game is over.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::assignment::Dialogue;

/// What the words on a screen say about the end of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Said {
    pub win: bool,
    pub loss: bool,
    /// Whether the assignment's own message, or "you win" or the like, leaves no doubt.
    pub plainly: bool,
    pub anything: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Move,
    PressEnter,
    Again,
    /// A yes-or-no question, with the answer that leads straight to the game.
    YesNo(bool),
    Size,
    Mines,
    Name,
    Other,
}

/// Lower-case words with a space before and after each.
fn words(text: &str) -> String {
    let lower = unspaced(text).to_lowercase().replace('’', "'");
    let split = lower.split(|c: char| !c.is_alphanumeric() && c != '\'').map(|word| word.trim_matches('\''));
    split.filter(|word| !word.is_empty()).fold(" ".to_owned(), |all, word| all + word + " ")
}

/// Closes up a line that is written `L I K E   T H I S`.
fn unspaced(text: &str) -> Cow<'_, str> {
    let mut worded = text.split(' ').filter(|part| part.contains(char::is_alphabetic));
    let is_spaced = text.contains(' ')
        && worded.all(|part| part.chars().filter(|letter| letter.is_alphabetic()).count() == 1);
    let letters = || text.chars().filter(|letter| letter.is_alphabetic()).collect::<BTreeSet<_>>();
    // A row of a board has a label and at most three symbols.
    if is_spaced && letters().len() > 4 {
        return text.split("  ").map(|word| word.replace(' ', "")).collect::<Vec<_>>().join(" ").into();
    }
    text.into()
}

/// A phrase that ends in a space is a whole word; any other may go on.
fn has_any(words: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| words.match_indices(phrase).any(|(at, _)| words[..at].ends_with(' ')))
}

/// Two different letters side by side, which a row of mines never has.
pub fn has_a_word(line: &str) -> bool {
    let line = if line.contains(char::is_alphabetic) { unspaced(line) } else { return false };
    let pairs = line.chars().zip(line.chars().skip(1));
    pairs
        .into_iter()
        .any(|(one, next)| one.is_alphabetic() && next.is_alphabetic() && !one.eq_ignore_ascii_case(&next))
}

/// Equal but for numbers and spacing, as a status line is from turn to turn.
pub fn same_wording(one: &str, other: &str) -> bool {
    let kept = |symbol: &char| !symbol.is_ascii_digit() && !symbol.is_whitespace();
    one.chars().filter(kept).eq(other.chars().filter(kept))
}

/// The line that the cursor is on, or the one above when the prompt stands on a line of its own.
pub fn last_prompt(lines: &[String]) -> &str {
    lines.iter().rev().take(2).map(|line| line.trim()).find(|line| !line.is_empty()).unwrap_or_default()
}

pub fn classify(prompt: &str) -> Prompt {
    let text = words(prompt);
    let has = |phrases: &[&str]| has_any(&text, phrases);
    let is_open_question = has(&["where ", "which ", "what ", "how many "]);
    let yes_no = has(&["y n ", "yes no ", "yes or no ", "y or n ", "y es "])
        || (!is_open_question && has(&["would you", "do you want", "ready ", "want to "]));
    let follows_typing = has(&["row", "cell", "size", "and press", "then press", "and hit", "then hit"]);
    let counts =
        has(&["how many", "number of", "size", "how big", "how large", "dimension", "width", "height"]);
    if has(&["press", "hit ", "push "]) && has(&["enter ", "return ", "any key"]) && !follows_typing {
        Prompt::PressEnter
    } else if has(&[
        "play again",
        "retry",
        "replay",
        "another game",
        "another round",
        "new game",
        "restart",
        "rematch",
    ]) {
        Prompt::Again
    } else if counts && !has(&["y n ", "yes no "]) {
        if has(&["mines", "bombs"]) { Prompt::Mines } else { Prompt::Size }
    } else if has(&[
        "row", "col ", "column", "cell", "move", "coord", "square", "guess", "x y ", "r c ", "tile", "spot",
    ]) {
        Prompt::Move
    } else if yes_no {
        Prompt::YesNo(!has(&[
            "instruction",
            "rules",
            "help",
            "how to",
            "debug",
            "cheat",
            "load",
            "custom",
            "change",
            "tutorial",
        ]))
    } else if has(&["name "]) {
        Prompt::Name
    } else if has(&["mine chance", "odds"]) {
        Prompt::Mines
    } else {
        Prompt::Other
    }
}

/// Reads the verdict from the lines that are neither board nor standing text.
pub fn verdict<'a>(lines: impl Iterator<Item = &'a str>, dialogue: &Dialogue) -> Said {
    const DOUBTS: &[&str] = &[
        "not ",
        "didn't",
        "don't",
        "can ",
        "could ",
        "if ",
        "to win",
        "next time",
        "almost",
        "nearly",
        "or ",
    ];
    const WINS: &[&str] = &["win ", "won ", "winner", "congrat", "victor", "cleared", "well done", "success"];
    const LOSSES: &[&str] = &[
        "game over",
        "gameover",
        "lose ",
        "lost ",
        "loser",
        "loose ",
        "boom",
        "kaboom",
        "hit a",
        "stepped on",
        "explod",
        "blew",
        "blown",
        "dead ",
        "died ",
        "defeat",
        "better luck",
    ];
    let mut said = Said::default();
    let mut hinted_win = false;
    for line in lines {
        let text = words(line);
        said.anything |= has_a_word(line) && classify(line) != Prompt::Again;
        let states = |message: &str| match words(message).as_str() {
            " " => line.contains(message.trim()),
            phrase => text.contains(phrase),
        };
        let is_short = text.split_whitespace().count() <= 4;
        let is_sure = !has_any(&text, DOUBTS);
        let is_plain_win =
            |clause: String| has_any(&clause, &["you win ", "you won "]) && !has_any(&clause, DOUBTS);
        let says_you_win =
            !has_any(&text, &["if ", "when "]) && line.split([',', '.', '!']).map(words).any(is_plain_win);
        let own = (states(&dialogue.win), states(&dialogue.loss));
        let whole = |message: &str| text == words(message);
        if whole(&dialogue.win) || (!whole(&dialogue.loss) && ((is_sure && own.0) || says_you_win)) {
            said.win = true;
            said.plainly |= is_short || whole(&dialogue.win);
        } else if whole(&dialogue.loss) || (is_sure && own.1) {
            said.loss = true;
            said.plainly |= is_short || whole(&dialogue.loss);
            hinted_win |= !whole(&dialogue.loss) && has_any(&text, WINS);
        } else {
            hinted_win |= is_sure && has_any(&text, WINS);
            said.loss |= has_any(&text, LOSSES);
        }
    }
    said.win |= hinted_win && !said.loss;
    said
}
