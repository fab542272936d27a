//! Planting, seen from the terminal: every sample must play the layout that it is given.

use std::time::Duration;

use super::*;
use crate::game::Layout;
use crate::terminal::{Patience, Reply, State};

const PATIENT: Patience = Patience { cpu: Duration::from_secs(20), idle: Duration::from_secs(20) };

fn ready(target: Target, settings: &Settings) -> Program {
    match prepare(&target, &Assignment::load("classic").unwrap(), settings).unwrap() {
        Prepared::Ready(program) => program,
        Prepared::Unusable(unusable) => panic!("{}", unusable.message),
    }
}

fn fixtures(folder: &str) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/classic").join(folder);
    listing::files(&root).iter().map(|file| root.join(file)).collect()
}

fn planted(layout: &str) -> Plant {
    Plant { layout: Some(Layout::parse(layout).unwrap()), ..Plant::default() }
}

/// The reply to the last move, and the notes.
fn play(program: &mut Program, plant: &Plant, moves: &[&str]) -> (Reply, Notes) {
    let mut session = program.start(plant).unwrap();
    let mut reply = session.settle(PATIENT).unwrap();
    for line in moves {
        reply = session.type_line(line.as_bytes(), PATIENT).unwrap();
    }
    (reply, read_notes(&session.take_notes()))
}

#[test]
fn every_correct_sample_plays_the_planted_layout_and_repeats_under_a_seed() {
    for path in fixtures("correct") {
        let mut program = ready(Target::Path(path.clone()), &Settings::default());
        let (reply, notes) = play(&mut program, &planted("x../.../..."), &["2,2"]);
        let screen = reply.lines.join("\n").to_lowercase();
        assert!(
            notes.planted && screen.contains("0|#1") && screen.contains("win"),
            "{path:?} {notes:?}\n{screen}"
        );
        assert_eq!(reply.state, State::Exited(0), "{path:?}");
        let mut sample = |seed| program.sample_minefields(10, 5, seed, PATIENT).unwrap().unwrap();
        let (first, again, other) = (sample(1), sample(1), sample(2));
        assert!(first == again && first != other, "{path:?}");
    }
}
