//! Writing assignment files: their errors, their switches, `init` and `inspect`.

use predicates::prelude::*;
use predicates::str::contains;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{Desk, GOOD, Graded, fixture, for_each, good_but, project, text};

fn with_file(assignment: &str) -> Desk {
    let desk = Desk::new();
    desk.write("course.toml", assignment);
    desk
}

fn rules() -> impl Strategy<Value = (String, bool)> {
    let mines = select(&["mine_chance = 8", "mine_chance = 5", "mine_count = 3", "mine_count = 5"][..]);
    let flags = select(
        &[
            ("none", "open"),
            ("none", "open"),
            ("toggle", "open"),
            ("toggle", "flag"),
            ("fixed", "both"),
            ("toggle", "both"),
            ("toggle", "either"),
            ("fixed", "flag"),
        ][..],
    );
    let loss = select(&["mines", "hit", "everything", "nothing"][..]);
    (3..8, 4..13, mines, any::<[bool; 2]>(), flags, loss).prop_map(|(rows, cols, mines, [cascade, safe], (flags, win), loss)| {
        let table = format!("[rules]\nrows = {rows}\ncols = {cols}\n{mines}\ncascade = {cascade}\nsafe_first = {safe}\nflags = '{flags}'\nwin = '{win}'\nloss = '{loss}'\n");
        (table, flags != "none")
    })
}

fn dialogue(has_flags: bool) -> impl Strategy<Value = String> {
    let moves = match has_flags {
        true => &[
            "'{action} {row} {col}'",
            "'{col},{row} {action}'",
            "['{row} {col}', '{action}']",
            "['{action}', '{row}', '{col}']",
        ][..],
        false => &["'{row},{col}'", "'{col} {row}'", "['{row}', '{col}']", "'({row}; {col})'"][..],
    };
    let naming = || select(&["0", "1", "A", "a"][..]);
    let extra = select(
        &[
            "",
            "retry = 'Again? '",
            "questions = [{ ask = 'Name: ', answer = 'Player' }]",
            "win = 'Cleared.'\nloss = 'Bang.'",
            "off_board = 'repeat'",
        ][..],
    );
    (select(moves), naming(), naming(), extra).prop_map(|(form, rows, cols, extra)| {
        format!("[dialogue]\nmove = {form}\nrows = '{rows}'\ncols = '{cols}'\n{extra}\n")
    })
}

fn board() -> impl Strategy<Value = String> {
    let looks = [
        ("compact", "#", " "),
        ("compact", ".", "0"),
        ("spaced", "-", "."),
        ("spaced", "#", " "),
        ("grid", " ", "0"),
        ("grid", "?", " "),
        ("list", "_", "0"),
    ];
    let labels =
        (select(&["left", "right", "both", "none"][..]), select(&["top", "bottom", "both", "none"][..]));
    let valid = (select(looks.to_vec()), labels, any::<[bool; 2]>())
        .prop_filter("blank rows must show", |((style, _, blank), (rows, _), _)| {
            *blank != " " || *rows != "none" || *style == "grid"
        });
    valid.prop_map(|((style, hidden, blank), (rows, cols), [from_bottom, after_win])| {
        format!("[board]\nstyle = '{style}'\nhidden = '{hidden}'\nblank = '{blank}'\nmine = '*'\nrow_labels = '{rows}'\ncol_labels = '{cols}'\nfrom_bottom = {from_bottom}\nafter_win = {after_win}\n")
    })
}

/// `MINEGRADE_TEST_FILES` asks for more files than the usual few.
#[test]
fn the_reference_gets_full_marks_under_random_files() {
    let files = rules().prop_flat_map(|(rules, has_flags)| (Just(rules), dialogue(has_flags), board()));
    let count = std::env::var("MINEGRADE_TEST_FILES").map_or(6, |count| count.parse().unwrap());
    let mut runner = TestRunner::deterministic();
    let draw = |_| files.new_tree(&mut runner).unwrap().current();
    let files: Vec<String> =
        (0..count).map(draw).map(|(rules, dialogue, board)| rules + &dialogue + &board).collect();
    for_each(&files, |file| {
        let graded = with_file(file).check("--assignment course.toml", "--reference");
        assert_eq!((graded.score, graded.exit), (100.0, 0), "{file}{}", graded.story());
        // A safe first move shifts the odds of what it shows, so only a loss that shows the mines tells them.
        let hides_odds = file.contains("safe_first = true");
        assert!(
            graded.with("skip").iter().all(|&id| id == "game.mines" && hides_odds),
            "{file}{}",
            graded.story()
        );
    });
}

#[test]
fn a_wrong_key_or_value_gets_its_line_and_the_nearest_name() {
    let cases = [
        ("[rules]\nmine_cuont = 3", "line 2", "`mine_count`?"),
        ("\n[board]\nstyle = 'grd'", "line 3", "`grid`?"),
        ("[points]\n'game.cascde' = 3", "line 2", "`game.cascade`?"),
        ("extends = 'flag'", "line 1", "`flags`?"),
        ("[rules]\nrows = 500", "line 2", "2 to 99"),
        ("[rules]\nflags = 'toggle'", "dialogue.move", "{action}"),
        ("total\u{A0}= 5", "line 1", "no-break space"),
        ("version = 2", "line 1", "newer minegrade"),
        ("transcripts = ['lost.txt']", "line 1", "cannot read"),
    ];
    for_each(&cases, |(file, place, advice)| {
        with_file(file)
            .run("check --reference --assignment course.toml")
            .code(2)
            .stderr(contains(*place).and(contains(*advice)));
    });
}

#[test]
fn points_switches_names_and_transcripts_take_effect() {
    let desk = with_file(
        "\u{FEFF}extends = 'classic'\r\ntotal = 10\r\ntranscripts = ['mine.txt']\r\n\
         [program]\r\nentry = 'hw.py'\r\nfunctions = ['reveal', 'main', 'quit']\r\nnames = { reveal = 'dig' }\r\n\
         [points]\r\nfn = 1\r\n'fn.quit' = 6\r\n[checks]\r\noff = ['game', 'input.*', 'format']",
    );
    desk.write("mine.txt", text(project("transcripts/loss-5x5.txt")));
    desk.write("work/hw.py", good_but("reveal(", "dig("));
    desk.write("work/other.py", "print('not this one')");
    let graded = desk.check("--assignment course.toml", "work");
    assert_eq!((graded.with("fail"), graded.with("pass").len(), graded.score), (vec!["fn.quit"], 9, 6.0));
    assert_eq!(graded.check("transcript.mine").status, "pass");
}

#[test]
fn a_limit_in_the_file_is_enforced() {
    let desk = with_file("extends = 'classic'\nlimits = { memory_mib = 64 }");
    desk.write("minesweeper.py", format!("hoard = bytearray(100 << 20)\n{GOOD}"));
    desk.check("--only game.start --assignment course.toml", ".")
        .assert_fails("game.start", "ran out of memory");
}

#[test]
fn the_starter_file_works_as_it_is_and_with_every_comment_taken_up() {
    let desk = Desk::new();
    desk.run("init").success();
    desk.run("init").code(2).stderr(contains("exists already"));
    let starter = desk.read("assignment.toml");
    let settings = starter
        .lines()
        .map(|line| line.strip_prefix("# ").filter(|rest| rest.contains(" = ")).unwrap_or(line));
    desk.write("full.toml", settings.collect::<Vec<_>>().join("\n"));
    for_each(&["assignment.toml", "full.toml"], |file| {
        Graded::by(&mut desk.checking(&format!("--reference --assignment {file}"))).assert_full_marks()
    });
}

#[test]
fn inspect_shows_each_screen_beside_its_reading() {
    let desk = Desk::new();
    desk.write("spaced.py", text(fixture("classic/looks/spaced_cells.py")));
    let beside = predicate::str::is_match(r"0 \| # # # # # # # # # # +##########").unwrap();
    desk.run("inspect spaced.py")
        .success()
        .stdout(beside.and(contains("(a loss)")).and(contains("Board found: 10x10")));
    desk.write("none.py", "input('Hello? ')");
    desk.run("inspect none.py").code(1).stdout(contains("Hello?").and(contains("Board found: no")));
}
