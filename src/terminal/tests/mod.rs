//! Tests that drive real programs. Each program ends by itself within a minute, sandbox or not.

mod conversation;
mod forking;
#[cfg(target_os = "linux")]
mod interruption;
mod limits;
mod runtimes;
#[cfg(target_os = "linux")]
mod sandbox;

use std::time::Duration;

use super::*;

const PATIENT: Patience = Patience { cpu: Duration::from_secs(30), idle: Duration::from_secs(10) };

fn python(source: &str) -> Launch {
    let source = format!("import os, signal, sys, time\nsignal.alarm(60)\n{source}");
    Launch { strict_memory: true, ..Launch::new(["python3", "-S", "-B", "-c", &source]) }
}

fn start(launch: &Launch) -> (Session, Reply) {
    let mut session = Session::start(launch).unwrap();
    let reply = session.settle(PATIENT).unwrap();
    (session, reply)
}

fn first_reply(launch: &Launch) -> Reply {
    start(launch).1
}

#[track_caller]
fn assert_reply(reply: &Reply, lines: &[&str], state: State) {
    assert_eq!(
        (reply.lines.iter().map(String::as_str).collect::<Vec<_>>(), reply.state),
        (lines.to_vec(), state)
    );
}

fn is_alive(pid: &str) -> bool {
    let pid = rustix::process::Pid::from_raw(pid.parse().unwrap()).unwrap();
    rustix::process::test_kill_process(pid).is_ok()
}

/// Plays a program that prompts with `> ` and answers each line with `got LINE`.
#[track_caller]
fn assert_parrots(launch: &Launch) {
    let (mut session, first) = start(launch);
    assert_reply(&first, &["> "], State::Waiting);
    for line in ["1,2", "", "é x", &"long".repeat(100)].into_iter().cycle().take(20) {
        let reply = session.type_line(line.as_bytes(), PATIENT).unwrap();
        assert_reply(&reply, &[&format!("got {line}"), "> "], State::Waiting);
    }
}
