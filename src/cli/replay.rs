//! `minegrade replay`: plays one transcript on a program, and prints a diff for each turn.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use super::options::{RunArgs, TargetArgs};
use super::{FAILED, print};
use crate::assignment::{Assignment, NamedText};
use crate::checks::why_unplantable;
use crate::driver::Driver;
use crate::report::{diff, printable};
use crate::submission::{Prepared, prepare};
use crate::transcript::{Script, Transcript, replay};

const EXAMPLES: &str = "\
Examples:
  minegrade replay win-5x5 minesweeper.py        a built-in run, by its name
  minegrade replay my-game.txt -- ./minesweeper";

/// Replay a recorded game on a program, and show what differs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReplayArgs {
    /// A transcript file, or the name of a built-in one
    transcript: PathBuf,
    #[command(flatten)]
    target: TargetArgs,
    /// The assignment [default: the transcript's own, or classic]
    #[arg(long, value_name = "classic|flags|FILE")]
    assignment: Option<String>,
    /// Fail on any difference in the text, not only in the cells and the outcome
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &ReplayArgs) -> Result<ExitCode> {
    args.run.warn_if_unconfined();
    let name = || args.transcript.display().to_string();
    let transcript = Transcript::parse(&NamedText::transcript(&args.transcript)?.text).with_context(name)?;
    let assignment = Assignment::load(
        args.assignment.as_ref().or(transcript.assignment.as_ref()).map_or("classic", String::as_str),
    )?;
    let script = Script::read(&transcript, &assignment).with_context(name)?;
    let layout = script.layout.clone().map_or_else(|| script.solve(&assignment), Ok).with_context(name)?;
    let program = match prepare(&args.target.target(), &assignment, &args.run.settings())? {
        Prepared::Ready(program) => program,
        Prepared::Unusable(unusable) => {
            print(printable(&format!("{}\n{}\n", unusable.message, unusable.hint)).as_bytes())?;
            return Ok(ExitCode::from(FAILED));
        }
    };
    let mut driver = Driver::new(&assignment, program);
    let survey = driver.survey(0)?;
    ensure!(survey.takes_layouts || !survey.first.has_board(), why_unplantable(&survey));
    let replayed = replay(&mut driver, &script, Some(&layout), transcript.seed.unwrap_or(0), true)?;
    if let Some(reason) = &replayed.record.refusal {
        bail!("the layout could not be planted: {reason}");
    }
    let mut out = Vec::new();
    let turns: Vec<_> = replayed.turns.iter().map(|turn| (&turn.step, turn.mismatch.as_deref())).collect();
    let matched = diff::render(&turns, args.exact, &mut out)?;
    print(&out)?;
    Ok(if matched { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}
