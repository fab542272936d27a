//! `minegrade inspect`: plays a few moves, and shows each screen beside what was read from it.

use std::fmt::Write;
use std::process::ExitCode;

use anyhow::Result;

use super::options::{RunArgs, TargetArgs};
use super::{FAILED, print};
use crate::assignment::Assignment;
use crate::driver::{Driver, Record, Shown};
use crate::game::{Board, Cell, Rng};
use crate::referee::{Claim, Habits, Plan, Player, Then, Turn};
use crate::report::printable;
use crate::report::text::{one_line, table};
use crate::submission::{Prepared, prepare};

/// Play a few moves, and show each screen beside what the grader reads from it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  minegrade inspect solution.py --assignment course.toml")]
pub struct InspectArgs {
    #[command(flatten)]
    target: TargetArgs,
    /// The assignment: classic, flags or a TOML file
    #[arg(long, default_value = "classic", value_name = "classic|flags|FILE")]
    assignment: String,
    /// Chooses the game
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The number of careful moves, after which a mine is opened on purpose
    #[arg(long, value_name = "N", default_value_t = 3)]
    moves: usize,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &InspectArgs) -> Result<ExitCode> {
    args.run.warn_if_unconfined();
    let assignment = Assignment::load(&args.assignment)?;
    let program = match prepare(&args.target.target(), &assignment, &args.run.settings())? {
        Prepared::Ready(program) => program,
        Prepared::Unusable(unusable) => {
            print(printable(&format!("{}\n", unusable.message)).as_bytes())?;
            return Ok(ExitCode::from(FAILED));
        }
    };
    let mut driver = Driver::new(&assignment, program);
    let survey = driver.survey(args.seed)?;
    let mut record = survey.first.clone();
    if record.has_board() {
        let request = driver.blind(driver.home(), args.seed);
        let (rules, mines, dims) =
            (assignment.game_rules(), assignment.mines(request.setup), request.setup.dims);
        let mut player = Player::new(
            rules,
            mines,
            dims,
            Plan::LoseAfter(args.moves),
            Habits::default(),
            Rng::new(args.seed),
        );
        let mut live = driver.start(request)?;
        if live.record.dims == dims {
            live.play_on(&mut player, args.moves.saturating_add(3))?;
        }
        record = live.record;
    }
    let mut text = screens(&record)?;
    let yes_no = |holds: bool| if holds { "yes" } else { "no" };
    writeln!(
        text,
        "Board found: {}",
        if record.has_board() { record.dims.to_string() } else { "no".to_owned() }
    )?;
    writeln!(text, "Moves typed as: {}", one_line(&driver.spoken.dialogue.templates.join(", then ")))?;
    writeln!(text, "Layouts can be planted: {}", yes_no(survey.takes_layouts))?;
    writeln!(text, "Its size can be chosen: {}", yes_no(survey.takes_sizes))?;
    print(text.as_bytes())?;
    Ok(if record.has_board() { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}

fn screens(record: &Record) -> Result<String> {
    let mut text = "In what was read, # is hidden, F a flag and * a mine.\n\n".to_owned();
    for (index, (turn, screen)) in record.turns.iter().zip(&record.screens).enumerate() {
        let typed = if screen.typed.is_empty() {
            String::new()
        } else {
            format!(", typed {}", one_line(&screen.quoted()))
        };
        writeln!(text, "{}{typed}", if index == 0 { "Start".to_owned() } else { format!("Turn {index}") })?;
        let top = screen.shown.places.as_ref().map_or(0, |places| places[places.dims().nth(0)].0);
        let mut read = vec![String::new(); top];
        read.extend(turn.board.as_ref().map_or_else(|| vec!["(no board)".to_owned()], plain_rows));
        read.push(
            screen
                .trouble
                .as_ref()
                .map_or_else(|| state(turn).to_owned(), |trouble| format!("(it {})", trouble.description)),
        );
        let shown = screen.step(&Shown::default(), &[]).actual;
        writeln!(text, "{}\n", table(&[("screen", &shown, &[]), ("read as", &read, &[])]).join("\n"))?;
    }
    Ok(text)
}

fn plain_rows(board: &Board) -> Vec<String> {
    let symbol = |cell: &Cell| match *cell {
        Cell::Hidden => '#',
        Cell::Open(count) => char::from(b'0' + count),
        Cell::Flag => 'F',
        Cell::Mine => '*',
    };
    board.rows().map(|row| row.iter().map(symbol).collect()).collect()
}

fn state(turn: &Turn) -> &'static str {
    match (turn.claim, turn.then) {
        (Claim::Win, _) => "(a win)",
        (Claim::Loss, _) => "(a loss)",
        (Claim::Both, _) => "(both a win and a loss)",
        (_, Then::AsksMove) => "(asks for a move)",
        (Claim::Unclear, _) => "(ends, in words that are not known)",
        (Claim::Silent, _) => "(ends without a word)",
    }
}
