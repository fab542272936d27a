//! The class's page and a student's, in a real browser.

use crate::browser::{Browser, END, ENTER, HOME, LEFT, RIGHT};
use crate::support::{Desk, EMPTY, FAULTY, GOOD, zip};

const NAME: &str = "<script>ran=1</script>";
const STUDENTS: &str = "#students tbody th";

#[test]
#[ignore = "needs Chromium"]
fn the_pages_work_in_chromium() {
    let desk = Desk::new();
    let metadata = format!(
        "submission_1:\n  :submitters:\n  - :name: {NAME}\n    :sid: '\"><img src=x onerror=ran=1>'\n"
    );
    let loud = [b"print('</pre><script>ran=1</script>')\n", FAULTY].concat();
    desk.write(
        "download.zip",
        zip(&[
            ("submission_metadata.yml", metadata.as_bytes()),
            ("submission_1/minesweeper.py", &loud),
            ("s-2.py", GOOD),
            ("s-10.py", EMPTY),
            ("学生 #3.zip", b"cut short"),
        ]),
    );
    desk.grade("download.zip --out out").success();
    let browser = Browser::start();
    browser.open(&desk.path("out/index.html"));
    shows_the_class_with_the_doubtful_first(&browser);
    sorts_by_mouse_and_by_keyboard(&browser);
    runs_and_loads_nothing_foreign(&browser);

    browser.click("#review tbody a");
    assert_eq!(browser.texts("h1, #score"), ["学生 #3", "– / 100"]);

    browser.open(&desk.path("out/index.html"));
    browser.click("#students tbody a");
    assert_eq!(browser.texts("h1"), [NAME]);
    steps_through_the_failing_game(&browser);
    runs_and_loads_nothing_foreign(&browser);
}

fn shows_the_class_with_the_doubtful_first(browser: &Browser) {
    assert_eq!(browser.texts("h2")[0], "Needs a look (2)");
    assert_eq!(
        browser.texts("#review tbody th, #review .status"),
        ["学生 #3", "unreadable", "s-10", "graded"]
    );
    assert_eq!(browser.texts("#scores .count").concat(), "1000010001");
    assert!(browser.texts("#mistakes tbody th").contains(&"empty file".to_owned()));
    assert_eq!(browser.texts("#checks .number[data-value]"), ["2 of 3", "67%", "1 of 3", "33%"]);
    assert_eq!(browser.texts(STUDENTS), [NAME, "s-10", "s-2", "学生 #3"]);
}

fn sorts_by_mouse_and_by_keyboard(browser: &Browser) {
    browser.tab_to("#students th.number button");
    browser.press(ENTER);
    assert_eq!(browser.texts(STUDENTS), ["学生 #3", "s-10", NAME, "s-2"]);
    browser.press(' ');
    assert_eq!(browser.texts(STUDENTS), ["s-2", NAME, "s-10", "学生 #3"]);
    assert_eq!(browser.texts("#students [aria-sort=descending]"), ["Score"]);
    browser.click("#students th button");
    assert_eq!(browser.texts(STUDENTS), [NAME, "s-2", "s-10", "学生 #3"]);
}

fn steps_through_the_failing_game(browser: &Browser) {
    let place = || browser.texts(".game output").remove(0);
    let steps = browser.evaluate("document.querySelectorAll('.step').length").as_u64().unwrap();
    assert!(steps > 1);
    assert_eq!(place(), format!("Step {steps} of {steps}"));
    let failure = browser.texts(".step pre");
    assert!(failure.len() == 2 && failure[0] != failure[1], "{failure:?}");
    assert_eq!(browser.evaluate("getComputedStyle(document.querySelector('mark')).outlineStyle"), "solid");

    browser.tab_to(".controls button");
    for (key, step) in [(LEFT, steps - 1), (HOME, 1), (LEFT, 1), (RIGHT, 2), (END, steps), (RIGHT, steps)] {
        browser.press(key);
        assert_eq!(place(), format!("Step {step} of {steps}"));
    }
    assert_eq!(browser.texts(".step pre"), failure);
    browser.click("[data-key=Home]");
    assert!(browser.texts(".actual pre")[0].contains("</pre><script>ran=1</script>"));
    assert!(browser.texts("mark").is_empty());
}

fn runs_and_loads_nothing_foreign(browser: &Browser) {
    assert_eq!(browser.evaluate("typeof ran"), "undefined");
    assert_eq!(browser.evaluate("document.querySelectorAll('script, [src], link').length"), 1);
}
