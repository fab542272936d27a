//! The `format.*` checks: the only ones that compare characters.

use super::campaign::{Campaign, Played};
use super::explain::{evidence, moment};
use super::verdict::Verdict;
use crate::assignment::{Assignment, Style};
use crate::driver::{Record, Shown, last_line};
use crate::game::{Cell, Outcome};
use crate::reader::{has_a_word, verdict};

pub const IDS: [&str; 3] = ["format.board", "format.prompt", "format.messages"];

/// In the order of `IDS`; `None` where the games showed nothing to compare.
pub fn check(campaign: &Campaign, played: &[Played], sizes_fail: bool) -> [Option<Verdict>; 3] {
    let comparable = |game: &&Played| {
        game.record.request.bad_answer.is_none() && !(sizes_fail && game.record.dims != campaign.arena)
    };
    let games: Vec<&Played> = played.iter().filter(comparable).collect();
    [board(&games, campaign.assignment), prompt(campaign), messages(&games, campaign.assignment)]
}

fn board(games: &[&Played], assignment: &Assignment) -> Option<Verdict> {
    if let Some(game) = games.iter().find(|game| game.record.shows_minefield) {
        let verdict = Verdict::fail("The minefield is printed beside the board, which gives the game away.");
        let hint = ("minefield printed", "Take out the debugging output before handing in.".to_owned());
        return Some(verdict.hinting(Some(hint)).proven_by(evidence(
            &game.record,
            0,
            &Shown::default(),
            &[],
        )));
    }
    for game in games {
        let (record, last) = (&game.record, game.record.turns.len() - 1);
        // The first, second and last boards hold every symbol between them.
        if let Some(verdict) =
            [0, 1.min(last), last].into_iter().find_map(|turn| compare_board(record, turn, assignment))
        {
            return Some(verdict);
        }
        let ending = record.turns.iter().position(|turn| turn.is_last()).unwrap_or(last);
        if game.judgement.outcome == Some(Outcome::Won)
            && assignment.board.after_win
            && record.turns[ending].board.is_none()
        {
            let verdict = Verdict::fail(format!(
                "{} the game is won, but the final board is not shown.",
                moment(record, ending)
            ));
            return Some(verdict.proven_by(evidence(record, ending, &Shown::default(), &[])));
        }
    }
    games.iter().any(|game| game.record.has_board()).then(|| Verdict::pass("The boards look as specified."))
}

fn compare_board(record: &Record, turn: usize, assignment: &Assignment) -> Option<Verdict> {
    let (board, shown) = (record.turns[turn].board.as_ref()?, &record.screens[turn].shown);
    let expected = Shown::drawn(assignment, board);
    let corner = board.dims().nth(0);
    let offset = shown.places.as_ref()?[corner].0 as isize - expected.places.as_ref()?[corner].0 as isize;
    let actual_at = |line: usize| {
        line.checked_add_signed(offset)
            .and_then(|line| shown.lines.get(line))
            .map_or("", |line| line.trim_end())
    };
    let is_allowed = |wanted: &str, actual: &str| {
        // The handout draws its rule in two lengths, and its mines in both cases.
        let is_shorter_rule = assignment.board.style == Style::Compact
            && wanted.starts_with('-')
            && wanted.strip_prefix('-') == Some(actual);
        wanted == actual
            || is_shorter_rule
            || (board.count(Cell::Mine) > 0 && wanted.eq_ignore_ascii_case(actual))
    };
    // Rows first: a different header is often only the sign of different rows.
    let lines = (0..expected.lines.len())
        .cycle()
        .skip(expected.places.as_ref()?[corner].0)
        .take(expected.lines.len());
    let line =
        lines.into_iter().find(|&line| !is_allowed(expected.lines[line].trim_end(), actual_at(line)))?;
    let (wanted, actual) = (expected.lines[line].trim_end(), actual_at(line));
    let column = wanted.chars().zip(actual.chars()).take_while(|(ours, theirs)| ours == theirs).count();
    let mut proof = evidence(record, turn, &expected, &[]);
    let step = proof.steps.last_mut()?;
    step.expected_marks.push((line, column));
    step.actual_marks.extend(line.checked_add_signed(offset).map(|line| (line, column)));
    let board =
        if record.dims == assignment.dims() { "board".to_owned() } else { format!("{} board", record.dims) };
    let message = format!(
        "{} a line of the {board} reads \"{actual}\"; it should read \"{wanted}\".",
        moment(record, turn)
    );
    Some(Verdict::fail(message).proven_by(proof))
}

fn prompt(campaign: &Campaign) -> Option<Verdict> {
    let (dialogue, first) = (&campaign.assignment.dialogue, &campaign.survey.first);
    let proven = |message: String, record: &Record| {
        Some(Verdict::fail(message).proven_by(evidence(
            record,
            record.turns.len() - 1,
            &Shown::default(),
            &[],
        )))
    };
    if let Some(record) = &campaign.survey.other_form {
        let typed = record.screens.last()?.quoted();
        return proven(
            format!(
                "The move {typed} is not understood. The game was graded with moves in the program's own form."
            ),
            record,
        );
    }
    if let Some(question) = first.own_questions.first() {
        return proven(
            format!("The program asks \"{question}\" before the game, which the assignment does not."),
            first,
        );
    }
    let stated = dialogue.questions.iter().map(|question| &question.ask).zip(&first.questions);
    let mut pairs = stated.chain(dialogue.prompt.iter().zip(campaign.driver.move_prompts()));
    match pairs.find(|(wanted, actual)| !actual.ends_with(last_line(wanted))) {
        // Without a prompt, the last thing on the screen is the board.
        Some((wanted, actual))
            if !has_a_word(actual)
                && first.hidden.is_some_and(|hidden| actual.matches(hidden).count() > 1) =>
        {
            proven(format!("There is no prompt; it should read \"{}\".", last_line(wanted)), first)
        }
        Some((wanted, actual)) => {
            proven(format!("The prompt reads \"{actual}\"; it should read \"{}\".", last_line(wanted)), first)
        }
        None => (!campaign.driver.move_prompts().is_empty())
            .then(|| Verdict::pass("The prompts read as specified.")),
    }
}

fn messages(games: &[&Played], assignment: &Assignment) -> Option<Verdict> {
    let mut compared = None;
    for (record, outcome) in games.iter().filter_map(|game| Some((&game.record, game.judgement.outcome?))) {
        let turn = record.turns.iter().position(|turn| turn.is_last())?;
        let (wanted, screen) = (assignment.dialogue.message(outcome), &record.screens[turn]);
        if !screen
            .shown
            .lines
            .iter()
            .chain(&screen.news)
            .any(|line| line.to_lowercase().contains(&wanted.trim().to_lowercase()))
        {
            let event = if outcome == Outcome::Won { "win" } else { "loss" };
            let mut news = screen.news.iter().filter(|line| screen.prompt.as_ref() != Some(line));
            let is_verdict = |line: &&String| {
                let said = verdict([line.as_str()].into_iter(), &assignment.dialogue);
                said.win || said.loss
            };
            let said = news.clone().find(is_verdict).or(news.next_back());
            let said = said.map_or("nothing in plain words".to_owned(), |line| format!("\"{line}\""));
            let verdict = Verdict::fail(format!(
                "After a {event} the program says {said}; it should say \"{wanted}\"."
            ));
            return Some(verdict.proven_by(evidence(record, turn, &Shown::default(), &[])));
        }
        compared = Some(Verdict::pass("The closing messages read as specified."));
    }
    compared
}
