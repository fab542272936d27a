//! JUnit XML, for the test views of CI services.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Check, Report, Status, printable, text};

pub(super) fn suites(report: &Report) -> quick_junit::Report {
    let mut suite = TestSuite::new(printable(&report.assignment));
    suite.add_property(("score", report.score.to_string().as_str()));
    suite.add_property(("max_score", report.max_score.to_string().as_str()));
    suite.add_test_cases(report.checks.iter().map(case));
    if !report.notes.is_empty() {
        suite.set_system_out(printable(&report.notes.join("\n")));
    }
    let mut suites = quick_junit::Report::new("minegrade");
    suites.add_test_suite(suite);
    suites
}

fn case(check: &Check) -> TestCase {
    let mut status = match check.status {
        Status::Pass => TestCaseStatus::success(),
        Status::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
        Status::Skip => TestCaseStatus::skipped(),
    };
    status.set_message(printable(check.message.lines().next().unwrap_or_default()));
    status.set_description(printable(&text::details(check)));
    let mut case = TestCase::new(printable(&check.id), status);
    case.set_classname(printable(check.id.split('.').next().unwrap_or_default()));
    case
}
