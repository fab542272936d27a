//! The turn-by-turn diff of a replay.

use std::io::{self, Write};

use similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::text::{BAD, GOOD, NOTE, one_line, side_by_side, write_indented};
use super::{Step, printable};

/// Once a game has gone astray, most later turns differ for the same reason.
const DRAWN_TURNS: usize = 3;

/// Each turn comes with what is wrong in its cells or outcome. Returns whether the replay passes.
pub fn render(turns: &[(&Step, Option<&str>)], exact: bool, out: &mut dyn Write) -> io::Result<bool> {
    let (mut wrong, mut reworded) = (Vec::new(), 0);
    for (index, &(step, mismatch)) in turns.iter().enumerate() {
        let typed: Vec<String> = step.typed.iter().map(|line| format!("\"{}\"", one_line(line))).collect();
        let turn =
            if index == 0 { "start".to_owned() } else { format!("turn {index}, typed {}", typed.join(" ")) };
        let changes = text_changes(step);
        if let Some(mismatch) = mismatch {
            wrong.push(turn.clone());
            let mismatch = printable(mismatch);
            let (first, quoted) = mismatch.split_once('\n').unwrap_or((&mismatch, ""));
            writeln!(out, "{BAD}FAIL{BAD:#}  {turn}: {first}")?;
            write_indented(out, quoted)?;
            if wrong.len() <= DRAWN_TURNS {
                write_indented(out, &format!("\n{}\n\n", side_by_side(step, &[]).join("\n")))?;
            }
        } else if changes.is_empty() {
            writeln!(out, "{GOOD}same{GOOD:#}  {turn}")?;
        } else {
            reworded += 1;
            writeln!(out, "{NOTE}text{NOTE:#}  {turn}: the same cells, in other text")?;
            if reworded <= DRAWN_TURNS {
                write_indented(out, &changes.join("\n"))?;
            }
        }
    }
    let passes = wrong.is_empty() && !(exact && reworded > 0);
    let (style, count) = (if passes { GOOD } else { BAD }, turns.len());
    let summary = match wrong.first() {
        Some(first) => format!("{} of {count} screens differ; the first is {first}.", wrong.len()),
        None if reworded > 0 => format!(
            "All {count} screens have the right cells; the text differs in {reworded} (- expected, + actual, \u{B7} a space)."
        ),
        None => format!("All {count} screens match."),
    };
    writeln!(out, "\n{style}{summary}{style:#}")?;
    Ok(passes)
}

/// The lines that differ, but for spaces at their ends.
fn text_changes(step: &Step) -> Vec<String> {
    let trimmed =
        |lines: &[String]| lines.iter().map(|line| line.trim_end_matches(' ').to_owned()).collect::<Vec<_>>();
    let (expected, actual) = (trimmed(&step.expected), trimmed(&step.actual));
    let operations = capture_diff_slices(Algorithm::Myers, &expected, &actual);
    let changes = operations.iter().flat_map(|operation| operation.iter_changes(&expected, &actual));
    let marked = changes
        .filter(|change| change.tag() != ChangeTag::Equal)
        .map(|change| format!("{} {}", change.tag(), visible(&change.value())));
    marked.take(24).collect()
}

fn visible(line: &str) -> String {
    let show = |symbol: char| match symbol {
        ' ' => "\u{B7}".to_owned(),
        _ if symbol.is_whitespace() => symbol.escape_unicode().to_string(),
        _ => printable(&symbol.to_string()),
    };
    if line.is_empty() { "(an empty line)".to_owned() } else { line.chars().map(show).collect() }
}
