//! Correct programs that trip other harnesses, and source files as students save them.

use crate::support::{Desk, GOOD, MINEGRADE, check_source, for_each, good_but, project, text};

const RUNS: &str = "--only transcript.";

#[test]
fn a_program_may_print_its_last_line_and_exit_at_once() {
    let source = format!("import os\n{}", good_but("            break", "            os._exit(0)"));
    check_source(RUNS, source).assert_full_marks();
}

#[test]
fn an_exit_with_moves_still_to_come_is_a_failed_check() {
    let graded = check_source(RUNS, good_but("    while True:", "    for _ in range(2):"));
    graded.assert_fails("transcript.win-5x5", "Turn 2: after \"3,3\" the game should go on, but it ended");
}

#[test]
fn readline_may_wrap_a_long_prompt_and_switch_on_bracketed_paste() {
    let prompt = format!("{:>78}", "Select a cell (row,col) > ");
    let setup = "import readline\nreadline.parse_and_bind('set enable-bracketed-paste on')\nprint(end='\\x1b[?2004h')\n";
    check_source("", setup.to_owned() + &good_but("Select a cell (row,col) > ", &prompt)).assert_full_marks();
}

#[test]
fn a_line_of_5000_characters_arrives_whole() {
    let desk = Desk::new();
    let asking = "input(\"Select a cell (row,col) > \")";
    desk.write(
        "minesweeper.py",
        good_but(asking, &format!("(line := {asking}, print(len(line), 'typed'))[0]")),
    );
    let run = text(project("transcripts/bad-inputs-win.txt"));
    desk.write("run.txt", run.replace("one,two", &"z".repeat(5000)));
    desk.write("course.toml", "extends = 'classic'\ntranscripts = ['run.txt']");
    desk.check("--only transcript.run --assignment course.toml", ".").assert_full_marks();
    desk.run("replay run.txt minesweeper.py").success();
    desk.write("typed", "z".repeat(5000) + "\n");
    let typed = std::fs::File::open(desk.path("typed")).unwrap();
    desk.command(MINEGRADE).args(["record", "long.txt", "."]).stdin(typed).output().unwrap();
    assert!(desk.read("long.txt").contains("\n5000 typed\n"));
}

#[test]
fn a_board_may_be_drawn_in_latin_1() {
    let drawn = good_but(
        "print(board[i][j], end=\"\")",
        "print(board[i][j].replace('#', '\\xb7').replace('X', '\\xa4'), end='')",
    );
    let graded = check_source(
        "--only game.,format.",
        format!("import sys\nsys.stdout.reconfigure(encoding='latin-1')\n{drawn}"),
    );
    graded.assert_fails("format.board", "0|··········");
    assert_eq!(graded.with("fail").len(), 1, "{}", graded.story());
}

#[test]
fn a_students_own_random_py_is_explained() {
    let desk = Desk::new();
    desk.write("minesweeper.py", GOOD);
    desk.write("random.py", "print('my notes on random numbers')");
    let graded = desk.check("--only game.start", "minesweeper.py");
    graded.assert_fails("game.start", "AttributeError");
    assert!(graded.notes[0].contains("Your own random.py hides Python's random module"));
}

#[test]
fn a_pause_for_effect_keeps_its_marks_without_hooks_too() {
    let desk = Desk::new();
    let planted = "import os, time\nrows = os.environ.get('MINESWEEPER_LAYOUT', '').split('/')\nif rows[0]:\n    GRID_SIZE = len(rows)\n    placeMines = lambda: [list(row) for row in rows]\nmain()\n";
    let pausing = good_but(
        "            print(\"GAME OVER!\")",
        "            print('Oh...'); time.sleep(0.3); print('GAME OVER!')",
    );
    desk.write("game.py", pausing.strip_suffix("main()\n").unwrap().to_owned() + planted);
    desk.check("--only transcript.unlucky -- python3", "game.py").assert_full_marks();
}

#[test]
fn the_way_that_a_source_is_saved_changes_nothing() {
    let saved = [
        ("minesweeper.py", GOOD.replace('\n', "\r\n")),
        ("minesweeper.py", format!("\u{FEFF}{GOOD}")),
        ("minesweeper.py", GOOD.replace("    ", "\t")),
        ("Mon devoir né/démineur (1).py", format!("# Démineur 💣\n{GOOD}")),
    ];
    for_each(&saved, |(name, source)| {
        let desk = Desk::new();
        desk.write(name, source);
        let graded = desk.check("", name);
        assert_eq!(graded.with("pass").len(), 27, "{}", graded.story());
    });
}

#[test]
fn nothing_passes_from_one_game_to_the_next() {
    let remembering = "import builtins, os\nassert_new = not hasattr(builtins, 'seen') and not os.path.exists('seen')\n\
                       builtins.seen = open('seen', 'w')\nif not assert_new: raise SystemExit\n";
    check_source(RUNS, format!("{remembering}{GOOD}")).assert_full_marks();
}

#[test]
fn what_was_printed_before_a_hang_is_shown() {
    let desk = Desk::new();
    desk.write("course.toml", "extends = 'classic'\nlimits = { cpu_seconds = 0.3 }");
    desk.write("minesweeper.py", "print('so far')\nwhile True: pass");
    let graded = desk.check("--only game.start --assignment course.toml", ".");
    assert_eq!(graded.check("game.start").evidence.as_ref().unwrap()["steps"][0]["actual"][0], "so far");
}
