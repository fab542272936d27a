//! PrairieLearn's `results.json` for external grading.

use serde_json::{Value, json};

use super::{name, open_feedback, points, preface};
use crate::report::Report;

pub fn results(report: &Report) -> Value {
    if !report.is_conclusive() {
        // This uses up none of the student's attempts.
        let why = "The grader could not finish, which costs you nothing. Please tell the course staff.";
        return json!({ "gradable": false, "format_errors": [why] });
    }
    let tests =
        report.checks.iter().zip(points::decimal_shares(report)).map(|(check, (points, max_points))| {
            json!({
                "name": name(check),
                "points": points,
                "max_points": max_points,
                "output": open_feedback(report, check),
            })
        });
    json!({
        "gradable": true,
        "score": report.score / report.max_score,
        "output": preface(report),
        "tests": tests.collect::<Vec<_>>(),
    })
}
