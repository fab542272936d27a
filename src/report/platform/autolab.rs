//! Autolab's output: feedback, a line that draws a table, and the score on the last line.

use std::io::Write;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::{name, open_feedback, preface, require_score};
use crate::report::{Report, Status};

/// The name of the one problem that the assessment must define.
const PROBLEM: &str = "Autograder";

pub fn render(report: &Report, out: &mut dyn Write) -> Result<()> {
    require_score(report)?;
    quote(&preface(report), out)?;
    for check in report.checks.iter().filter(|check| check.status != Status::Pass) {
        writeln!(out, "{}", name(check))?;
        quote(&open_feedback(report, check), out)?;
    }
    let row = |check| (name(check), json!({ "passed": check.status == Status::Pass }));
    let table: Map<String, Value> = report.judged().map(row).collect();
    writeln!(out, "{}", json!({ "_presentation": "semantic", "stages": ["Checks"], "Checks": table }))?;
    Ok(writeln!(out, "{}", json!({ "scores": { PROBLEM: report.score } }))?)
}

/// After a timeout the last line is read as the score, so no line of a student's may stand alone.
fn quote(text: &str, out: &mut dyn Write) -> std::io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "| {line}"))
}
