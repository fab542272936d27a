//! Classroom 50's `result.json`.

use std::time::SystemTime;

use anyhow::{Context, Result};
use chrono::{DateTime, SecondsFormat, Utc};
use serde_json::{Value, json};

use super::{name, open_feedback, points, require_score};
use crate::report::{Report, Status};

/// `variable` reads the environment that the service's runner sets.
pub fn result(report: &Report, variable: impl Fn(&str) -> Option<String>) -> Result<Value> {
    require_score(report)?;
    let set = |name: &str| variable(name).filter(|value| !value.is_empty());
    let needed = |name: &str| {
        set(name).with_context(|| format!("the classroom50 format needs {name}, which its runner sets"))
    };
    // Scores must be whole numbers, which would be too coarse for a small total.
    let units =
        [1.0, 10.0, 100.0].into_iter().find(|units| report.max_score * units >= 100.0).unwrap_or(1000.0);
    let shares = points::shares(report, units);
    let tests = report.checks.iter().zip(&shares).map(|(check, share)| {
        json!({
            "test-name": name(check),
            "passed": check.status != Status::Fail,
            "score": share.earned,
            "max-score": share.possible,
            "output": open_feedback(report, check),
        })
    });
    Ok(json!({
        "schema": "classroom50/result/v1",
        "classroom": needed("CLASSROOM")?,
        "assignment": needed("ASSIGNMENT")?,
        "submission": needed("SUBMISSION_TAG")?,
        "commit": needed("COMMIT_URL")?,
        "release": needed("RELEASE_URL")?,
        "review": needed("REVIEW_URL")?,
        "owner": needed("OWNER").or_else(|missing| set("USERNAME").ok_or(missing))?,
        "assignment_type": set("ASSIGNMENT_TYPE").unwrap_or_else(|| "individual".to_owned()),
        "datetime": DateTime::<Utc>::from(SystemTime::now()).to_rfc3339_opts(SecondsFormat::Secs, true),
        "score": shares.iter().map(|share| share.earned).sum::<u64>(),
        "max-score": shares.iter().map(|share| share.possible).sum::<u64>(),
        "tests": tests.collect::<Vec<_>>(),
    }))
}
