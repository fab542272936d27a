//! Runs an assignment's checks on a submission, and produces the result.

mod blame;
mod campaign;
mod explain;
mod functions;
mod hints;
mod learning;
mod looks;
mod mine_faults;
mod mines;
mod patterns;
mod probes;
mod retries;
mod rules;
mod runs;
mod shrink;
mod verdict;

use anyhow::{Result, ensure};

pub use runs::why_unplantable;

use crate::assignment::{Assignment, Listed};
use crate::driver::Driver;
use crate::report::{Protection, Report, Status};
use crate::submission::{Prepared, Settings, Target, Unusable, prepare};
use crate::terminal::Protections;
use campaign::Campaign;
use verdict::{Verdict, Verdicts};

#[derive(Clone, Debug)]
pub struct Options {
    /// Prefixes of the ids to run; empty for all.
    pub only: Vec<String>,
    pub seed: u64,
    pub settings: Settings,
    /// The command that repeats this grading, without `--only`.
    pub repeat: String,
}

/// `Err` is the grader's own trouble or wrong usage. Whatever the submission does is in the report.
pub fn grade(assignment: &Assignment, target: &Target, options: &Options) -> Result<Report> {
    let mut listed = selected(assignment, options)?;
    let program = match prepare(target, assignment, &options.settings)? {
        Prepared::Ready(program) => program,
        Prepared::Unusable(unusable) => return Ok(unusable_report(assignment, options, listed, unusable)),
    };
    if !program.is_shimmed() {
        listed.retain(|check| !check.id.starts_with("fn."));
    }
    let wants = |families: &[&str]| {
        listed.iter().any(|check| families.iter().any(|family| check.id.starts_with(family)))
    };
    let mut report =
        Report { program: program.name(), notes: program.notes(), ..blank_report(assignment, options) };
    let mut driver = Driver::new(assignment, program);
    let mut verdicts = Verdicts::new();
    if wants(&["game.", "input.", "format.", "transcript."]) {
        let survey = driver.survey(options.seed)?;
        let mut campaign = Campaign::new(&mut driver, survey, options.seed);
        verdicts.extend(runs::check(&mut campaign, &listed)?);
        if wants(&["game.", "input.", "format."]) {
            verdicts.extend(rules::check(&mut campaign, &listed)?);
            runs::name_causes(&mut verdicts);
            runs::fail_unreachable(&mut verdicts, &campaign);
        }
        report.notes.extend(campaign.notes());
        report.review = campaign.reason_for_review();
    }
    if let Some(python) = driver.program.python().filter(|_| wants(&["fn."])) {
        verdicts.extend(functions::check(python, assignment, options.seed)?);
        functions::name_causes(&mut verdicts, &listed);
        functions::point_to_functions(&mut verdicts);
    }
    report.games = driver.games;
    Ok(finish(report, listed, verdicts, options))
}

/// The report of a student who handed in nothing that can be run.
pub fn not_graded(assignment: &Assignment, options: &Options, reason: &str) -> Report {
    let listed = selected(assignment, options).unwrap_or_default();
    let (message, hint) = (reason.to_owned(), String::new());
    let unusable =
        Unusable { name: String::new(), message, hint, mistake: "no program to grade", is_python: true };
    unusable_report(assignment, options, listed, unusable)
}

/// The checks that `--only` leaves.
pub fn selected(assignment: &Assignment, options: &Options) -> Result<Vec<Listed>> {
    let mut listed = assignment.listed_checks();
    let prefixes: Vec<&str> = options.only.iter().map(|prefix| prefix.trim_end_matches('*')).collect();
    for prefix in &prefixes {
        let ids = || listed.iter().map(|check| check.id.as_str());
        ensure!(
            ids().any(|id| id.starts_with(prefix)),
            "--only {prefix} matches no check; the ids are {}",
            ids().collect::<Vec<_>>().join(", ")
        );
    }
    listed.retain(|check| prefixes.is_empty() || prefixes.iter().any(|prefix| check.id.starts_with(prefix)));
    Ok(listed)
}

fn unusable_report(
    assignment: &Assignment,
    options: &Options,
    mut listed: Vec<Listed>,
    unusable: Unusable,
) -> Report {
    listed.retain(|check| unusable.is_python || !check.id.starts_with("fn."));
    let root =
        listed.iter().find(|check| check.id == "game.start").or(listed.first()).map(|check| check.id.clone());
    let root = root.unwrap_or_default();
    let verdict = Verdict::fail(&unusable.message).hinting(Some((unusable.mistake, unusable.hint)));
    let verdict_for =
        |id: &String| if *id == root { verdict.clone() } else { Verdict::blocked(&root, &verdict) };
    let verdicts = listed.iter().map(|check| (check.id.clone(), verdict_for(&check.id))).collect();
    let review = unusable.message.lines().next().map(str::to_owned);
    finish(
        Report { program: unusable.name, review, ..blank_report(assignment, options) },
        listed,
        verdicts,
        options,
    )
}

fn blank_report(assignment: &Assignment, options: &Options) -> Report {
    let protections = Protections::detect(options.settings.sandbox).describe();
    Report {
        schema: Report::SCHEMA,
        max_score: assignment.total,
        assignment: assignment.title.clone(),
        seed: options.seed,
        protections: protections
            .into_iter()
            .map(|(name, in_force, detail)| Protection { name: name.to_owned(), in_force, detail })
            .collect(),
        ..Report::default()
    }
}

fn finish(mut report: Report, listed: Vec<Listed>, mut verdicts: Verdicts, options: &Options) -> Report {
    for check in listed {
        let verdict = verdicts
            .remove(&check.id)
            .unwrap_or_else(|| Verdict::with(Status::Error, "The grader did not run this check."));
        report.checks.push(verdict.into_check(check, &options.repeat));
    }
    report.add_up();
    report
}
