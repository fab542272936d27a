//! One student's page, which steps through each failing game.

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::report::{Check, Report, Status, Step};

pub fn student_page(report: &Report, student: Option<&str>) -> Result<String> {
    let to_explain = |check: &&Check| matches!(check.status, Status::Fail | Status::Error);
    // What only follows from another failure is listed under it, so that one mistake is told once.
    let follows = |check: &Check, cause: &Check| {
        cause.cause.is_none() && check.cause.as_ref() == Some(&cause.id) && check.evidence.is_none()
    };
    let mut problems: Vec<&Check> = report.checks.iter().filter(to_explain).collect();
    problems.sort_by_key(|check| check.place_in_feedback());
    let mut groups: Vec<Vec<&Check>> = Vec::new();
    let (effects, causes): (Vec<&Check>, Vec<&Check>) =
        problems.iter().partition(|check| problems.iter().any(|cause| follows(check, cause)));
    for check in causes.into_iter().chain(effects) {
        let repeats = |first: &Check| check.evidence.is_none() && check.message == first.message;
        match groups.iter_mut().find(|group| follows(check, group[0]) || repeats(group[0])) {
            Some(group) => group.push(check),
            None => groups.push(vec![check]),
        }
    }
    let problem = |group: &Vec<&Check>| {
        let steps = group[0].evidence.iter().flat_map(|evidence| &evidence.steps);
        let also: Vec<&str> = group[1..].iter().map(|check| check.id.as_str()).collect();
        context!(check => Serde(group[0]), also => Serde(also), steps => steps.map(step).collect::<Vec<_>>())
    };
    let row = |check: &Check| {
        let told_in = groups.iter().find(|group| group.iter().any(|member| member.id == check.id));
        let Check { id, title, status, score, max_score, message, .. } = check;
        context!(id, title, message, status => Serde(status), score => *score, max_score => *max_score,
            anchor => told_in.map(|group| group[0].id.as_str()))
    };
    let context = context! {
        student,
        assignment => &report.assignment,
        program => &report.program,
        score => report.score,
        max_score => report.max_score,
        conclusive => report.is_conclusive(),
        passed => report.count(Status::Pass),
        judged => report.judged().count(),
        games => report.games,
        seed => report.seed,
        notes => Serde(&report.notes),
        protections => Serde(&report.protections),
        problems => groups.iter().map(problem).collect::<Vec<_>>(),
        checks => report.checks.iter().map(row).collect::<Vec<_>>(),
    };
    super::render("student.html", context)
}

fn step(step: &Step) -> Value {
    context! {
        typed => Serde(&step.typed),
        expected => Serde(pieces(&step.expected, &step.expected_marks)),
        actual => Serde(pieces(&step.actual, &step.actual_marks)),
    }
}

/// Cuts a screen into runs of text, each with whether it is marked.
fn pieces(lines: &[String], marks: &[(usize, usize)]) -> Vec<(String, bool)> {
    let mut pieces: Vec<(String, bool)> = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        let marked: Vec<usize> = marks.iter().filter(|mark| mark.0 == number).map(|mark| mark.1).collect();
        // A blank cell at the end of a line may have been trimmed, and still needs its mark.
        let width = marked.iter().map(|place| place + 1).max().unwrap_or(0);
        let symbols = format!("{line:width$}", width = width.min(1000));
        let symbols = symbols.chars().enumerate().map(|(place, symbol)| (symbol, marked.contains(&place)));
        for (symbol, is_marked) in symbols.chain([('\n', false)]) {
            match pieces.last_mut() {
                Some((text, was_marked)) if *was_marked == is_marked => text.push(symbol),
                _ => pieces.push((symbol.to_string(), is_marked)),
            }
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::pieces;

    #[test]
    fn marks_count_characters_and_may_lie_past_the_end_of_a_line() {
        let pieces = pieces(&["é12#".into(), "1".into()], &[(0, 1), (0, 2), (1, 2)]);
        let pieces: Vec<_> = pieces.iter().map(|(text, marked)| (text.as_str(), *marked)).collect();
        assert_eq!(pieces, [("é", false), ("12", true), ("#\n1 ", false), (" ", true), ("\n", false)]);
    }
}
