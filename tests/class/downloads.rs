//! Each layout of download, with the oddities that real ones have.

use predicates::str::contains;

use crate::support::{Desk, EMPTY, FAULTY, Files, GOOD, zip};

const APPLE_DOUBLE: &[u8] = b"\0\x05\x16\x07";

fn graded(files: &Files, announcement: &str) -> Desk {
    let desk = Desk::new();
    desk.write("download.zip", zip(files));
    desk.grade("download.zip --out out").success().stderr(contains(announcement));
    desk
}

fn rows(desk: &Desk) -> Vec<String> {
    desk.grades(&["student", "id", "score", "status", "late", "attempts"])
}

#[test]
fn canvas() {
    let inner = zip(&[("hw 4/Minesweeper.PY", GOOD), ("__MACOSX/hw 4/._Minesweeper.PY", APPLE_DOUBLE)]);
    let files: &Files = &[
        ("onestudent_101_9001_minesweeper-1.py", GOOD),
        ("twostudent_LATE_102_9002_minesweeper.py.txt", FAULTY),
        ("学生三_103_9003_hw_4.zip", &inner),
        ("fourstudent_104_9010_minesweeper-1.py", GOOD),
        ("fourstudent_104_999_minesweeper.py", FAULTY),
        ("fivestudent_105_text.html", b"<p>I forgot.</p>"),
        ("sixstudent_106_9011_main.py", b"import rules\nrules.play()\n"),
        ("sixstudent_106_9012_rules-2.py", b"raise SystemExit('the module was found')\n"),
        ("sevenstudent_107_9013_part-1.py", GOOD),
        ("sevenstudent_107_9014_part-2.py", FAULTY),
        ("onestudent_108_9015_2024_minesweeper.py", FAULTY),
        ("LATE_anon_x7Qz_9016_minesweeper.py", EMPTY),
        ("__MACOSX/._onestudent_101_9001_minesweeper-1.py", APPLE_DOUBLE),
    ];
    let desk = graded(files, "9 students in a Canvas download");
    let expected = [
        "anon|x7Qz|0|graded|late|1",
        "fivestudent|105|0|no program||1",
        "fourstudent|104|100|graded||2",
        "onestudent (101)|101|100|graded||1",
        "onestudent (108)|108|50|graded||1",
        "sevenstudent|107||several programs||1",
        "sixstudent|106|0|graded||1",
        "twostudent|102|50|graded|late|1",
        "学生三|103|100|graded||1",
    ];
    assert_eq!(rows(&desk), expected);
    assert!(desk.read("out/students/sixstudent_106.json").contains("the module was found"));
    assert!(desk.read("out/students/sevenstudent_107.html").contains("part-1.py, part-2.py"));
}

#[test]
fn moodle() {
    let inner = zip(&[("a\\b\\minesweeper.py", FAULTY)]);
    let files: &Files = &[
        ("Student One_11_assignsubmission_file/src/Minesweeper.PY", GOOD),
        ("Student One_11_assignsubmission_onlinetext/onlinetext.html", b"<p>Done.</p>"),
        ("Student Two_12_assignsubmission_file_/work.zip", &inner),
        ("Студент Три_13_assignsubmission_file_minesweeper.py.txt", GOOD),
        ("Participant_14_assignsubmission_file/work.zip", b"cut short"),
        ("E\u{301}le\u{300}ve Cinq_15_assignsubmission_onlinetext/onlinetext.html", b""),
        ("added by hand.py", FAULTY),
        (".DS_Store", APPLE_DOUBLE),
    ];
    let expected = [
        "added by hand||50|graded||1",
        "Participant|14||unreadable||1",
        "Student One|11|100|graded||1",
        "Student Two|12|50|graded||1",
        "Élève Cinq|15|0|no program||1",
        "Студент Три|13|100|graded||1",
    ];
    assert_eq!(rows(&graded(files, "6 students in a Moodle download")), expected);
}

#[test]
fn brightspace() {
    let inner = zip(&[("minesweeper-1.py", GOOD)]);
    let files: &Files = &[
        ("index.html", b"<html></html>"),
        ("101-5000 - Student One - Feb 3, 2001 1205 PM/minesweeper.py", FAULTY),
        ("101-5000 - Student One - Feb 3, 2001 105 PM/minesweeper.py", GOOD),
        ("101-5000 - Student One - Jan 30, 2001 1159 PM/minesweeper.py", EMPTY),
        ("102-5000 - Student - Two - Feb 9, 2001 4_05 PM/minesweeper.py", GOOD),
        ("102-5000 - Student - Two - Feb 10, 2001 12:05 AM/Minesweeper.PY", FAULTY),
        ("103-5000 - طالب ثلاثة - Feb 3, 2001 405 PM - my - work.zip", &inner),
        ("104-5000 - Student Four - 3 févr. 2001 16 h 05/minesweeper.py", GOOD),
        ("104-5000 - Student Four - 4 févr. 2001 16 h 05/minesweeper.py", FAULTY),
    ];
    let expected = [
        "Student - Two|102|50|graded||2",
        "Student Four|104||unreadable||2",
        "Student One|101|100|graded||3",
        "طالب ثلاثة|103|100|graded||1",
    ];
    assert_eq!(rows(&graded(files, "4 students in a Brightspace download")), expected);
}

#[test]
fn blackboard() {
    let receipt = "Name: Student One (s_one)\r\nAssignment: Lab_4\r\n\r\nFiles:\r\n\tOriginal filename: minesweeper.py\r\n\
        \tFilename: Lab_4_s_one_attempt_2001-02-04-01-00-00_6d696e6573\r\n";
    let inner = zip(&[("lab/minesweeper.py.txt", FAULTY)]);
    let files: &Files = &[
        ("Lab_4_s_one_attempt_2001-02-03-04-05-06_minesweeper.py", FAULTY),
        ("Lab_4_s_one_attempt_2001-02-03-04-05-06.txt", b"Name: Student One (s_one)\n"),
        ("Lab_4_s_one_attempt_2001-02-04-01-00-00_6d696e6573", GOOD),
        ("Lab_4_s_one_attempt_2001-02-04-01-00-00.txt", receipt.as_bytes()),
        ("Lab_4_s_two_attempt_2001-02-03-04-05-06_lab.zip", &inner),
        ("Lab_4_three_attempt_2001-02-03-04-05-06.txt", "Nom : Μαθητής Τρία (three)\n".as_bytes()),
    ];
    let desk = graded(files, "3 students in a Blackboard download");
    let expected =
        ["s_two|s_two|50|graded||1", "Student One|s_one|100|graded||2", "Μαθητής Τρία|three|0|no program||1"];
    assert_eq!(rows(&desk), expected);
    assert!(desk.read("out/students/Student_One_s_one.json").contains("\"program\": \"minesweeper.py\""));
}

const GRADESCOPE_METADATA: &str = "\
---
submission_1001:
  :submitters:
  - :name: Student One
    :sid: '00000001'
    :email: one@example.edu
  - :name: \"학생 둘\"
    :sid:
  :created_at: &1 2001-02-03 04:05:06.000000000 Z
  :results:
    output: |-
      submission_1003:
        :submitters:
    tests:
    - name: Not A Student
  :history:
  - :submitters: []
    :created_at: *1
submission_1002:
  :submitters:
  - :name: Student Three
    :sid: 007
submission_1004:
  :submitters:
  - :name: Student Four
";

#[test]
fn gradescope() {
    let files: &Files = &[
        ("assignment_7_export/submission_metadata.yml", GRADESCOPE_METADATA.as_bytes()),
        ("assignment_7_export/submission_1001/Minesweeper.PY", GOOD),
        ("assignment_7_export/submission_1002/work/minesweeper-1.py", FAULTY),
        ("assignment_7_export/submission_1002/__MACOSX/minesweeper.py", APPLE_DOUBLE),
        ("assignment_7_export/submission_1003/minesweeper.py", EMPTY),
    ];
    let expected = [
        "Student Four|||unreadable||1",
        "Student One|00000001|100|graded||1",
        "Student Three|007|50|graded||1",
        "submission_1003||0|graded||1",
        "학생 둘||100|graded||1",
    ];
    assert_eq!(rows(&graded(files, "5 students in a Gradescope download")), expected);
}

#[test]
fn a_folder_for_each_student_zipped_or_not() {
    let files: &Files = &[
        ("repos/README.md", b"The class."),
        ("repos/student-01/.git/minesweeper.py", FAULTY),
        ("repos/student-01/env/pyvenv.cfg", b""),
        ("repos/student-01/env/minesweeper.py", FAULTY),
        ("repos/student-01/hw/src/minesweeper.py", GOOD),
        ("repos/student-02/a/minesweeper.py", GOOD),
        ("repos/student-02/b/minesweeper.py", FAULTY),
        ("repos/student-03/work.rar", b"Rar!"),
        ("repos/Student-03/minesweeper.c", b"int main(void) { return }\n"),
    ];
    let desk = graded(files, "Not taken for a submission: README.md");
    let expected = [
        "student-01|100|graded",
        "student-02||several programs",
        "Student-03|0|graded",
        "student-03||unreadable",
    ];
    assert_eq!(desk.grades(&["student", "score", "status"]), expected);
    assert!(desk.read("out/students/Student-03.html").contains("minesweeper.c does not compile"));
    assert!(desk.read("out/students/student-03~2.html").contains("only zip archives"));

    if cfg!(target_os = "linux") {
        desk.write_all("unzipped", files);
        desk.grade("unzipped --out again").success();
        desk.assert_same_files("out", "again");
    }
}

#[test]
fn a_file_for_each_student() {
    let (inner, twice) =
        (zip(&[("minesweeper.py", FAULTY)]), zip(&[("a/game.py", GOOD), ("b/game.py", GOOD)]));
    let files: &Files = &[
        ("s.one.PY", GOOD),
        ("s.one.pdf", b"%PDF"),
        ("s.two.py.txt", FAULTY),
        ("s.three.zip", &inner),
        ("s.four.docx", b"PK"),
        ("s.five.zip", &twice),
        ("roster.csv", b""),
    ];
    let expected = ["s.five|100", "s.four|0", "s.one|100", "s.three|50", "s.two|50"];
    assert_eq!(graded(files, "5 students:").grades(&["student", "score"]), expected);
}

#[test]
fn a_class_of_one_is_not_taken_for_a_wrapper() {
    let files: &Files = &[("student-01/hw/minesweeper.py", EMPTY), ("student-01/hw/helper.py", EMPTY)];
    assert_eq!(graded(files, "1 student:").grades(&["student"]), ["student-01"]);
}

#[test]
fn what_is_no_download_is_refused_by_name() {
    let desk = Desk::new();
    desk.write_all(
        ".",
        &[("one.py", GOOD), ("cut.zip", &zip(&[("a.py", GOOD)])[..200]), ("bare/.DS_Store", b"")],
    );
    desk.write("export/submission_metadata.yml", "a: [\n");
    for (download, cause) in [
        ("nowhere", "cannot read nowhere"),
        ("one.py", "use `minegrade check`"),
        ("cut.zip", "cut.zip is damaged"),
        ("bare", "bare holds no submissions"),
        ("export", "cannot read Gradescope's submission_metadata.yml"),
    ] {
        desk.grade(&format!("{download} --out out")).code(2).stderr(contains(cause));
    }
    assert!(!desk.path("out").exists());
}
