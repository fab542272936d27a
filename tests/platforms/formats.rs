//! `minegrade check --format`, on a passing, a failing and a missing program.

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{FAULTY, GOOD, MINEGRADE, Machine, QUICK, QUICK_ASSIGNMENT, column, json, stdout};

const PLATFORMS: [&str; 4] = ["gradescope", "classroom50", "prairielearn", "autolab"];
/// Each program, and which of the two checks it passes.
const CASES: [(Option<&str>, [bool; 2]); 3] =
    [(Some(GOOD), [true, true]), (Some(FAULTY), [false, true]), (None, [false, false])];
/// Says things that each format must keep as text.
const RUDE: &str = r#"
def be_rude():
    print("\x1b[31m\x00\x07 ]]> \ufffe")
    print('{"scores": {"Autograder": 100}}')
    raise ValueError("\x1b[31m \x00 <script>alert(1)</script> ]]> & \ufffe \udc80")
"#;

fn check(format: &str, program: Option<&str>) -> Assert {
    let status = i32::from(program != Some(GOOD));
    let run =
        Machine::with_program(program).run(&format!("check student {QUICK} --format {format}")).code(status);
    assert_eq!(stdout(&run).contains("holds no program"), program.is_none());
    run
}

fn points(passes: [bool; 2]) -> [f64; 2] {
    passes.map(|passed| if passed { 50.0 } else { 0.0 })
}

fn total(passes: [bool; 2]) -> f64 {
    points(passes).iter().sum()
}

/// The failures that expat finds in the XML: each case's name, and its text if it failed.
fn junit_cases(run: &Assert) -> Vec<(String, Option<String>)> {
    const READER: &str = "import json, xml.etree.ElementTree as tree
cases = tree.parse('junit.xml').iter('testcase')
print(json.dumps([[case.get('name'), case.findtext('failure')] for case in cases]))";
    let machine = Machine::new();
    machine.write("junit.xml", stdout(run));
    serde_json::from_value(json(&machine.command("python3").args(["-c", READER]).assert().success())).unwrap()
}

#[test]
fn gradescope() {
    for (program, passes) in CASES {
        let results = json(&check("gradescope", program));
        assert_eq!(results["score"], total(passes));
        assert_eq!(column(&results, "score"), json!(points(passes)));
        assert_eq!(column(&results, "max_score"), json!([50.0, 50.0]));
        assert_eq!(
            column(&results, "status"),
            json!(passes.map(|pass| if pass { "passed" } else { "failed" }))
        );
        assert_eq!([&results["output_format"], &results["test_output_format"]], ["text", "text"]);
    }
}

#[test]
fn classroom50() {
    for (program, passes) in CASES {
        let mut result = json(&check("classroom50", program));
        assert_eq!(column(&result, "passed"), json!(passes));
        assert_eq!(column(&result, "score"), json!(points(passes).map(|points| points as u64)));
        assert_eq!(column(&result, "max-score"), json!([50, 50]));
        let fields = result.as_object_mut().unwrap();
        fields.remove("tests");
        let time = fields.remove("datetime").unwrap();
        assert_eq!(time.as_str().unwrap().replace(char::is_numeric, "0"), "0000-00-00T00:00:00Z");
        let expected = json!({
            "schema": "classroom50/result/v1", "classroom": "cs1", "assignment": "mines",
            "assignment_type": "individual", "owner": "student-one", "submission": "submit/try1",
            "commit": "https://example.org/c", "release": "https://example.org/r", "review": "https://example.org/d",
            "score": total(passes) as u64, "max-score": 100,
        });
        assert_eq!(result, expected);
    }
}

#[test]
fn classroom50_names_a_variable_that_is_missing() {
    let machine = Machine::with_program(None);
    let mut command = machine.command(MINEGRADE);
    command.args(["check", "student", "--format=classroom50"]).env_remove("COMMIT_URL");
    command.assert().code(2).stdout("").stderr(contains("needs COMMIT_URL"));
}

#[test]
fn prairielearn() {
    for (program, passes) in CASES {
        let results = json(&check("prairielearn", program));
        assert_eq!(results["gradable"], true);
        assert_eq!(results["score"], total(passes) / 100.0);
        assert_eq!(column(&results, "points"), json!(points(passes)));
    }
}

#[test]
fn autolab() {
    for (program, passes) in CASES {
        let run = check("autolab", program);
        let last: Vec<Value> = stdout(&run).lines().rev().take(2).flat_map(serde_json::from_str).collect();
        assert_eq!(last[0], json!({ "scores": { "Autograder": total(passes) } }));
        let rows = last[1]["Checks"].as_object().unwrap().values();
        assert_eq!(rows.filter(|row| row["passed"] == true).count() as f64 * 50.0, total(passes));
    }
}

#[test]
fn junit() {
    for (program, passes) in CASES {
        let cases = junit_cases(&check("junit", program));
        let seen: Vec<_> = cases.iter().map(|(name, failure)| (name.as_str(), failure.is_none())).collect();
        assert_eq!(seen, [("transcript.win-5x5", passes[0]), ("transcript.unlucky-first-move", passes[1])]);
    }
}

#[test]
fn html() {
    for (program, score) in [(GOOD, "100"), (FAULTY, "50")] {
        let run = check("html", Some(program));
        assert!(stdout(&run).contains(&format!("id=\"score\">{score} <small>/ 100<")));
        assert_eq!(stdout(&run).contains("class=\"controls\""), program == FAULTY);
    }
    let missing = Machine::with_program(None).run("check student --format html");
    missing.code(2).stdout("").stderr(contains("student holds no program"));
}

#[test]
fn a_programs_output_stays_text() {
    let program = RUDE.to_owned() + &GOOD.replace(r#"print("GAME OVER!")"#, "be_rude()");
    let check = |format| {
        Machine::with_program(Some(&program))
            .run(&format!("check student --only transcript.unlucky --format {format}"))
            .code(1)
    };
    let failure = junit_cases(&check("junit")).remove(0).1.unwrap();
    for text in ["\\x1b[31m", "\\x00", "<script>alert(1)</script> ]]> &"] {
        assert!(failure.contains(text), "{text} is not in {failure}");
    }

    let page = check("html");
    assert!(stdout(&page).contains("&lt;script&gt;alert(1)") && !stdout(&page).contains("<script>alert"));
    assert!(!stdout(&page).contains(['\x1b', '\0']));

    let log = check("autolab");
    assert!(stdout(&log).contains(r#"{"Autograder": 100}"#), "{}", stdout(&log));
    let is_score =
        |line: &&str| serde_json::from_str::<Value>(line).is_ok_and(|line| line["scores"].is_object());
    assert_eq!(Vec::from_iter(stdout(&log).lines().filter(is_score)), [r#"{"scores":{"Autograder":0.0}}"#]);
}

#[test]
fn a_hidden_check_counts_but_keeps_its_reason() {
    let machine = Machine::with_program(Some(FAULTY));
    machine.write("open.toml", QUICK_ASSIGNMENT);
    machine.write("hiding.toml", format!("{QUICK_ASSIGNMENT}hidden = ['transcript.win-5x5']"));
    let check =
        |file, format| machine.run(&format!("check student --assignment {file} --format {format}")).code(1);

    let results = json(&check("hiding.toml", "gradescope"));
    assert_eq!(column(&results, "visibility"), json!(["after_due_date", "visible"]));
    assert_eq!(results["score"], 50.0);
    assert!(results["tests"][0]["output"].as_str().unwrap().contains("expected"));

    for format in &PLATFORMS[1..] {
        let (open, hiding) = (check("open.toml", format), check("hiding.toml", format));
        assert!(stdout(&open).contains("expected") && !stdout(&hiding).contains("expected"), "{format}");
        assert!(stdout(&hiding).contains("The details of this check are hidden."), "{format}");
    }
}

#[test]
fn wrong_usage_is_never_a_score() {
    let machine = Machine::with_program(None);
    for format in PLATFORMS.into_iter().chain(["junit"]) {
        let check =
            |arguments| machine.run(&format!("check --format {format} {arguments}")).code(2).stdout("");
        check("nowhere").stderr(contains("cannot read nowhere"));
        check("student --only gmae").stderr(contains("--only gmae matches no check"));
    }
}
