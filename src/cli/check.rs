//! `minegrade check`: grades one program.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::options::{GradingArgs, TargetArgs};
use super::{FAILED, TROUBLE, print};
use crate::checks;
use crate::report::{Format, Report, Status, render};
use crate::submission::{Target, why_no_program};

const EXAMPLES: &str = "\
Examples:
  minegrade check minesweeper.py                       everything
  minegrade check minesweeper.py --only game.cascade   one check
  minegrade check --watch                              this folder, again on each save
  minegrade check --assignment flags my-game/
  minegrade check --format json -- java Minesweeper

Exit status: 0 nothing failed, 1 a check failed, 2 wrong usage, the grader's own fault or nothing checked.";

/// Grade one program
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    grading: GradingArgs,
    /// How to write the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Check again each time a file is saved
    #[arg(long)]
    watch: bool,
    /// Save each failing game as a transcript, for `minegrade replay`
    #[arg(long, value_name = "FOLDER")]
    save_transcripts: Option<PathBuf>,
}

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    args.grading.run.warn_if_unconfined();
    if args.watch {
        return super::watch::run(&args.target.target(), || check(args));
    }
    check(args)
}

fn check(args: &CheckArgs) -> Result<ExitCode> {
    let assignment = args.grading.assignment()?;
    let mut options = args.grading.options();
    options.repeat += &format!(" {}", args.target.quoted());
    let target = args.target.target();
    let missing = match &target {
        Target::Path(path) if args.format.is_platform() => why_no_program(path, &assignment)?,
        _ => None,
    };
    let report = match missing {
        Some(reason) => checks::not_graded(&assignment, &options, &reason),
        None => checks::grade(&assignment, &target, &options)?,
    };
    let mut rendered = Vec::new();
    render(args.format, &report, &mut rendered)?;
    match &args.save_transcripts {
        Some(folder) => save_transcripts(&report, folder)?,
        None if matches!(args.format, Format::Text)
            && transcripts(&report).any(|(id, _)| !id.starts_with("transcript.")) =>
        {
            writeln!(
                rendered,
                "To keep the failing games for `minegrade replay`, add --save-transcripts FOLDER."
            )?;
        }
        None => {}
    }
    print(&rendered)?;
    Ok(match report.count(Status::Fail) {
        _ if !report.is_conclusive() => ExitCode::from(TROUBLE),
        0 => ExitCode::SUCCESS,
        _ => ExitCode::from(FAILED),
    })
}

fn transcripts(report: &Report) -> impl Iterator<Item = (&str, &str)> {
    report
        .checks
        .iter()
        .filter_map(|check| Some((check.id.as_str(), check.evidence.as_ref()?.transcript.as_deref()?)))
}

fn save_transcripts(report: &Report, folder: &Path) -> Result<()> {
    for (id, text) in transcripts(report) {
        let path = folder.join(format!("{}.txt", id.replace('/', "_")));
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
        eprintln!("Saved {}", crate::report::printable(&path.to_string_lossy()));
    }
    Ok(())
}
