//! Gradescope's `results.json`.

use anyhow::Result;
use serde_json::{Value, json};

use super::{feedback, name, points, preface, require_score};
use crate::report::{Report, Status};

pub fn results(report: &Report) -> Result<Value> {
    require_score(report)?;
    let tests =
        report.checks.iter().zip(points::decimal_shares(report)).map(|(check, (score, max_score))| {
            json!({
                "name": name(check),
                "score": score,
                "max_score": max_score,
                // There is no status for a check that was not counted, and it must not look like a deduction.
                "status": if check.status == Status::Fail { "failed" } else { "passed" },
                "output": feedback(report, check),
                "visibility": if check.hidden { "after_due_date" } else { "visible" },
            })
        });
    Ok(json!({
        "score": report.score,
        "output": preface(report),
        // The default at the top reads text as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": { "protections": report.protections, "review": report.review },
        "tests": tests.collect::<Vec<_>>(),
    }))
}
