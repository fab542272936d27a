//! Shards and their merging.

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;

use crate::support::{Desk, EMPTY, FAULTY, Files, GOOD, QUICK, zip};

#[test]
#[ignore = "needs GNU parallel"]
fn three_shards_run_by_gnu_parallel_and_merged_equal_a_plain_run() {
    let desk = Desk::new();
    let files: &Files = &[
        ("a_1_11_minesweeper.py", GOOD),
        ("b_LATE_2_12_minesweeper.py", FAULTY),
        ("c_3_13_work.zip", b"cut short"),
        ("d_4_14_minesweeper.py", FAULTY),
        ("e_5_text.html", b""),
        ("f_6_16_minesweeper.py", GOOD),
        ("g_7_17_minesweeper.py", EMPTY),
    ];
    desk.write("download.zip", zip(files));
    desk.write("roster.csv", "Student,ID,Section\nA,1,x\nB,2,x\nZ,9,x\n");
    let mut parallel = desk.command("parallel");
    parallel.args([
        "minegrade",
        "grade",
        QUICK,
        "download.zip",
        "--shard={}/3",
        "--out=shard-{}",
        ":::",
        "1",
        "2",
        "3",
    ]);
    parallel.assert().success();
    assert_eq!(desk.table("shard-2/grades.csv", &["student", "score"]), ["b|50", "e|0"]);

    desk.run("merge shard-3 shard-1 shard-2 --out merged --roster roster.csv").success();
    desk.grade("download.zip --out plain --roster roster.csv").success();
    desk.assert_same_files("plain", "merged");
}

#[test]
fn a_merged_folder_resumes_even_from_more_shards_than_students() {
    let desk = Desk::new();
    desk.write_all("class", &[("a.py", EMPTY), ("b.py", EMPTY)]);
    for number in 1..=3 {
        desk.grade(&format!("class --shard {number}/3 --out {number}")).success();
    }
    desk.run("merge 1 2 3 --out out").success();
    assert_eq!(desk.grades(&["student"]), ["a", "b"]);
    desk.grade("class --out out").success().stderr(contains("0 to grade, 2 unchanged"));
}

#[test]
fn missing_or_mismatched_shards_are_refused() {
    let desk = Desk::new();
    desk.write_all("class", &[("a.py", EMPTY), ("b.py", EMPTY)]);
    desk.write_all("later", &[("a.py", b" "), ("b.py", EMPTY)]);
    desk.write("course.toml", "version = 1\nextends = \"classic\"\ntotal = 20\n");
    for arguments in [
        "class --shard 1/2 --out first",
        "class --shard 2/3 --out of-three",
        "class --shard 2/2 --out seeded --seed 1",
        "class --shard 2/2 --out rescaled --assignment course.toml",
        "later --shard 2/2 --out resubmitted",
        "class --shard 2/2 --out cut",
    ] {
        desk.grade(arguments).success();
    }
    desk.write("cut/students/b.json", "{\"schema\": 1,");
    for (others, cause) in [
        ("", "missing shards: 2/2"),
        ("first", "both shard 1/2"),
        ("of-three", "different numbers of shards"),
        ("seeded", "their options differ"),
        ("rescaled", "their assignments differ"),
        ("resubmitted", "their downloads differ"),
        ("cut", "b.json is damaged"),
        ("class", "class holds no results"),
    ] {
        desk.run(&format!("merge first {others} --out out")).code(2).stderr(contains(cause));
    }
    assert!(!desk.path("out").exists());
    desk.grade("class --shard 2/2 --out first").code(2).stderr(contains("holds the results of shard 1/2"));
    for shard in ["0/2", "3/2", "1/0", "2"] {
        desk.grade(&format!("class --shard {shard} --out out"))
            .code(2)
            .stderr(contains("with I from 1 to N"));
    }
}
