//! Arguments and exit status.

mod play;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::report::printable;

/// A check failed.
const FAILED: u8 = 1;
/// Wrong usage, the grader's own fault, or a run in which nothing could be checked.
const TROUBLE: u8 = 2;

/// An autograder for terminal minesweeper games
#[derive(Parser)]
#[command(name = "minegrade", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::PlayArgs),
}

/// Runs the `minegrade` command with the process's arguments.
pub fn minegrade() -> ExitCode {
    crate::terminal::enter_warden_if_asked();
    let result = match Arguments::parse().command {
        Command::Play(args) => play::run(&args),
    };
    finish("minegrade", result)
}

/// Runs the `minesweeper` command with the process's arguments.
pub fn minesweeper() -> ExitCode {
    finish("minesweeper", play::run(&play::PlayArgs::parse()))
}

fn finish(command: &str, result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        eprintln!("{command}: {}", printable(&format!("{error:#}")));
        ExitCode::from(TROUBLE)
    })
}
