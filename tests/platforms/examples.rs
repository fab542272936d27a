//! Runs the files of docs/platforms/ in each platform's layout.

use assert_cmd::assert::OutputAssertExt;
use predicates::str::{contains, ends_with};
use serde_json::json;
use yaml_rust2::YamlLoader;

use crate::support::{FAULTY, GOOD, MINEGRADE, Machine, QUICK, QUICK_ASSIGNMENT, column};

/// With a faulty program in `student`, and the grader in `folder`, as an upload leaves it: not executable.
fn machine_with_grader_in(folder: &str) -> Machine {
    let machine = Machine::with_program(Some(FAULTY));
    machine.write(&format!("{folder}/assignment.toml"), QUICK_ASSIGNMENT);
    machine.copy(MINEGRADE, &format!("{folder}/minegrade"));
    machine.set_mode(&format!("{folder}/minegrade"), 0o644);
    machine
}

#[test]
fn classroom50() {
    let machine = machine_with_grader_in("bundle");
    machine.write("bundle/autograder.py", include_str!("../../docs/platforms/autograder.py"));
    let mut command = machine.command("python3");
    command.arg(machine.path("bundle/autograder.py")).current_dir(machine.path("student"));
    command.env("CLASSROOM50_BUNDLE_DIR", machine.path("bundle")).assert().success();
    assert_eq!(column(&machine.json("student/result.json"), "score"), json!([0, 50]));

    machine.write("bundle/assignment.toml", "version = 'one'");
    command.assert().failure().stderr(contains("assignment.toml"));
}

#[test]
fn prairielearn() {
    let machine = machine_with_grader_in("tests");
    let script = include_str!("../../docs/platforms/prairielearn.sh").replace("cd /grade\n", "");
    let grade = || {
        machine.command("sh").args(["-c", &script]).env_remove("TMPDIR").assert().success();
        machine.json("results/results.json")
    };
    assert_eq!(grade()["score"], 0.5);

    machine.write("tests/assignment.toml", "version = 'one'");
    assert_eq!(grade()["gradable"], false);
}

#[test]
fn autolab() {
    let desk = machine_with_grader_in(".");
    let page = include_str!("../../docs/platforms.md");
    let packing = page.split("```sh\n").find(|block| block.starts_with("chmod")).unwrap();
    desk.command("sh").args(["-ec", packing.split("```").next().unwrap()]).assert().success();

    let machine = Machine::new();
    machine.copy(desk.path("autograde.tar"), "autograde.tar");
    machine.write("Makefile", include_str!("../../docs/platforms/autograde-Makefile"));
    machine.write("minesweeper.py", FAULTY);
    let run = machine.command("sh").args(["-c", "make 2>&1"]).env_remove("MAKELEVEL").assert();
    run.success().stdout(ends_with("{\"scores\":{\"Autograder\":50.0}}\n"));
}

#[test]
fn github_actions() {
    let workflow = YamlLoader::load_from_str(include_str!("../../docs/platforms/github-check.yml")).unwrap();
    let steps = workflow[0]["jobs"]["check"]["steps"].as_vec().unwrap();
    let commands = steps.iter().filter_map(|step| step["run"].as_str()?.strip_prefix("minegrade check"));
    let [check, page] = Vec::from_iter(commands)[..] else { panic!("the workflow checks twice") };
    let run = |machine: &Machine, rest: &str| {
        let mut command = machine.command("sh");
        command
            .args(["-ec", &format!("minegrade check {QUICK} {rest}")])
            .current_dir(machine.path("student"));
        command.env("RUNNER_TEMP", machine.path(".")).assert()
    };
    run(&Machine::with_program(Some(GOOD)), check).success();
    let faulty = Machine::with_program(Some(FAULTY));
    run(&faulty, check).code(1);
    run(&faulty, page).success();
    assert!(faulty.read("feedback.html").contains("transcript.win-5x5"));
}

#[test]
fn the_pages_bundle_commands_work() {
    let page = include_str!("../../docs/platforms.md");
    let commands = page.lines().filter_map(|line| line.strip_prefix("minegrade bundle"));
    let hiding = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let desk = Machine::new();
    desk.write("assignment.toml", hiding);
    let run = |rest| desk.run(&format!("bundle {rest} --other-image")).success();
    commands.map(run).collect::<Vec<_>>().pop().unwrap().stderr(contains("hidden: 3"));
}
