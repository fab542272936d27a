//! Games written to other rules, each graded through a short assignment file.

use crate::support::{Desk, entries, fixture, for_each, text};

#[test]
fn each_course_in_python_or_c_passes_and_its_fault_is_caught() {
    grade_courses(false);
}

#[test]
#[ignore = "needs Node"]
fn each_course_in_javascript_passes_and_its_fault_is_caught() {
    grade_courses(true);
}

fn grade_courses(in_javascript: bool) {
    let mut courses = entries(&fixture("courses"));
    assert!(courses.len() >= 6);
    courses.retain(|course| course.join("minesweeper.js").exists() == in_javascript);
    let cases: Vec<_> = courses.iter().flat_map(|course| [(course, false), (course, true)]).collect();
    for_each(&cases, |&(course, is_spoilt)| {
        let (desk, assignment) = (Desk::new(), text(course.join("assignment.toml")));
        assert!(assignment.lines().count() <= 15);
        desk.write("course.toml", assignment);
        let program =
            entries(course).into_iter().find(|file| file.file_stem().unwrap() == "minesweeper").unwrap();
        let (source, name) = (text(&program), program.file_name().unwrap().to_str().unwrap());
        let fault = text(course.join("fault.txt"));
        let [id, old, new] = fault.lines().collect::<Vec<_>>()[..] else { panic!("{fault}") };
        desk.write(name, if is_spoilt { source.replacen(old, new, 1) } else { source });
        let graded = desk.check("--assignment course.toml", name);
        assert_eq!(graded.with("fail"), Vec::from_iter(is_spoilt.then_some(id)), "{}", graded.story());
        assert_eq!(graded.exit, i32::from(is_spoilt));
    });
}
