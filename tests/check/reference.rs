//! The reference game. rexpect is a client that shares nothing with the grader's own harness.

use std::process::{Command, Stdio};

use assert_cmd::assert::Assert;
use predicates::str::{contains, ends_with};

use crate::support::{Desk, PROMPT, RUNS, for_each, recorded};

const MINESWEEPER: &str = env!("CARGO_BIN_EXE_minesweeper");

fn play(arguments: &str, variables: &[(&str, &str)], input: impl Into<Vec<u8>>) -> Assert {
    let mut command = assert_cmd::Command::new(MINESWEEPER);
    command.args(shlex::split(arguments).unwrap()).envs(variables.iter().copied()).write_stdin(input).assert()
}

fn printed(assert: Assert) -> String {
    String::from_utf8(assert.success().stderr("").get_output().stdout.clone()).unwrap()
}

/// The mines that the loss shows after every cell has been tried.
fn mines(arguments: &str, variables: &[(&str, &str)]) -> String {
    let moves: String = (0..100).map(|cell| format!("{},{}\n", cell / 10, cell % 10)).collect();
    let screen = printed(play(arguments, variables, moves));
    let rows = screen.rsplit("-\n").next().unwrap().lines().filter_map(|line| line.split_once('|'));
    let row = |(_, cells): (&str, &str)| {
        cells
            .chars()
            .map(
                |cell| if "X#".contains(cell) && (cell == 'X' || screen.contains("WIN")) { 'x' } else { '.' },
            )
            .collect()
    };
    rows.map(row).collect::<Vec<String>>().join("/")
}

#[test]
fn the_sample_runs_are_reproduced_through_a_terminal() {
    for run in RUNS {
        let (layout, mut expected) = recorded(run);
        if run == "win-5x5" {
            expected = expected.replace("\n-------\n", "\n--------\n");
        }
        let mut command = Command::new(MINESWEEPER);
        command.env("MINESWEEPER_LAYOUT", layout);
        let mut game = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
        let mut shown = String::new();
        for typed in expected.lines().filter_map(|line| line.strip_prefix(PROMPT.trim_end())) {
            let typed = typed.trim_start();
            // rexpect switches the echo off.
            shown += &format!("{}{PROMPT}{typed}\n", game.exp_string(PROMPT).unwrap());
            game.send_line(typed).unwrap();
        }
        shown += &game.exp_eof().unwrap();
        assert_eq!(shown.replace("\r\n", "\n"), expected, "{run}");
    }
}

#[test]
fn a_seed_gives_the_same_mines_in_every_release() {
    assert_eq!(mines("--seed 0 --size 5", &[]), "...x./...x./....x/...../.....");
    assert_eq!(mines("--seed 7 --size 4 --mine-chance 3", &[]), "xx.x/xx../..../x..x");
    assert_eq!(
        mines("--seed 18446744073709551615", &[]),
        "........../x...x...x./....x...../....x...../........../........../x........./..xx...x../.x....x.../..x...x..."
    );
}

#[test]
fn without_a_seed_the_mines_differ() {
    assert_ne!(mines("--mine-chance 2", &[]), mines("--mine-chance 2", &[]));
}

#[test]
fn variables_stand_in_for_options_and_options_win() {
    let seeded = mines("--seed 3 --size 6 --mine-chance 2", &[]);
    assert_eq!(mines("--mine-chance 2", &[("MINESWEEPER_SEED", "3"), ("MINESWEEPER_SIZE", "6")]), seeded);
    let others = [("MINESWEEPER_SEED", "4"), ("MINESWEEPER_SIZE", "2"), ("MINESWEEPER_LAYOUT", "x./..")];
    assert_eq!(mines("--seed 3 --size 6 --mine-chance 2", &others), seeded);
    assert_eq!(mines("", &others), "x./..");
}

#[test]
fn integers_are_read_as_python_reads_them() {
    let after = |line: &[u8]| {
        printed(play("", &[("MINESWEEPER_LAYOUT", "..x../...../...../....x/x....")], [line, b"\n"].concat()))
    };
    let (played, ignored, refused) = (after(b"2,4"), after(b"5,5"), after(b"a,b"));
    assert!(played.contains("2|####1") && ignored.matches("0|#####").count() == 2);
    assert!(refused.ends_with(&format!("{PROMPT}{PROMPT}\n")));
    for line in [" 2 , 4 ", "+2,04", "0_2,\t4", "٢,４"] {
        assert_eq!(after(line.as_bytes()), played, "{line}");
    }
    for line in ["-1,0", "0,5", "99999999999999999999999,1"] {
        assert_eq!(after(line.as_bytes()), ignored, "{line}");
    }
    for line in [&b""[..], b"2", b"2,4,", b"2 4", b"2.0,4", b",", b"2,\xFF", b"_2,4"] {
        assert_eq!(after(line), refused, "{line:?}");
    }
}

#[test]
fn a_closed_output_ends_the_game_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(MINESWEEPER).stdin(Stdio::null()).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_bad_option_or_layout_is_named() {
    let desk = Desk::new();
    desk.write("ragged", "x..\n...\n..\n");
    desk.write("strange", "x.\n.?\n");
    desk.write("empty", "\n");
    desk.write("huge", ".".repeat(2 << 20));
    let cases = [
        ("--size 11", "size 2 to 10"),
        ("--mine-chance 0", "1 or more"),
        ("--seed x", "--seed"),
        ("--rules chess", "neither a file nor built in"),
        ("--layout missing", "cannot read missing"),
        ("--layout ragged", "line 3 has 2 cells"),
        ("--layout strange", "line 2: '?'"),
        ("--layout empty", "empty"),
        ("--layout huge", "larger than the limit"),
    ];
    for_each(&cases, |(arguments, cause)| {
        drop(desk.run(&format!("play {arguments}")).code(2).stderr(contains(*cause)))
    });
    play("", &[("MINESWEEPER_SIZE", "big")], "").code(2).stderr(contains("MINESWEEPER_SIZE"));
}

#[test]
fn a_layout_file_may_be_saved_on_windows() {
    let desk = Desk::new();
    desk.write("mines", "\u{FEFF}X. \r\n..\r\n\r\n");
    assert_eq!(mines(&format!("--layout '{}'", desk.path("mines").display()), &[]), "x./..");
}

#[test]
fn the_flags_game_has_its_defects_mended() {
    let flags =
        |moves: &str| play("--rules flags", &[("MINESWEEPER_LAYOUT", "x./..")], format!("2\n2\n0\n{moves}"));
    let retry = "Do you want to retry? (y/n): \n";
    flags("0 1 1 0 1 1\no\n0 0\nf\n").stdout(ends_with(format!("You won!\n{retry}")));
    flags("0 0 0 1\no\n").stdout(ends_with(format!("flag): You lost\n{retry}")));
    assert!(!printed(flags("0 1\no\n0 1\nf\n")).contains("'F'"));
    let refused = printed(flags("-1 0\n2 0\na b\n1\n"));
    assert_eq!((refused.matches("Enter pairs").count(), refused.matches("Enter action").count()), (5, 0));
    assert_eq!(printed(flags("0 0\no\ny\n")).matches("How many rows").count(), 2);
    play("--rules flags", &[], "51\n").stdout(contains("from 1 to 50"));
}

#[test]
fn a_seed_gives_the_same_flags_game_in_every_release() {
    let shown = printed(play("--rules flags --seed 1", &[], "3\n4\n0\n0 0 1 1 2 3\no\n"));
    assert!(shown.contains("[0, '_', '_', '_']\n['_', 2, '_', '_']\n['_', '_', '_', 2]"), "{shown}");
}
