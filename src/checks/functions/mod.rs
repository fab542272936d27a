//! The `fn.*` checks: each required function of a Python program, called alone.

mod arguments;
mod cases;
mod exam;
mod ink;
mod judging;
mod makers;
mod marks;
mod role;

use std::collections::BTreeMap;

use anyhow::Result;

use super::verdict::{Verdict, Verdicts};
use crate::assignment::{Assignment, Listed};
use crate::game::Dims;
use crate::report::Status;
use crate::submission::Python;
use crate::submission::calls::{Binding, Ink, Outline, rows};
use exam::Exam;
use marks::Subject;
use role::Role;

const RECURSIVE: &str = "fn.recursive";
/// Large enough for every mistake, and small enough to read at a glance.
const EXAMPLE_SIDE: usize = 5;

pub fn check(python: &mut Python, assignment: &Assignment, seed: u64) -> Result<Verdicts> {
    let spec = &assignment.program;
    let roles = spec.functions.iter().map(String::as_str).chain(["placeMines", "makeBoard"]);
    let name = |role| python.names.get(role).map_or(spec.name_of(role), String::as_str).to_owned();
    let names: BTreeMap<&str, String> = roles.map(|role| (role, name(role))).collect();
    let outlines = outlines(python, assignment, &names, seed)?;
    let usual = &outlines[0].1;
    let id = |role: &str| format!("fn.{role}");
    let Some(signatures) = &usual.signatures else {
        let verdict = Verdict::fail(
            "The program stops or blocks while it is loaded, so its functions cannot be called.",
        );
        return Ok(names
            .keys()
            .map(|role| id(role))
            .chain([RECURSIVE.into()])
            .map(|id| (id, verdict.clone()))
            .collect());
    };
    let subject = |role: &str| {
        Some(Subject {
            expected: spec.name_of(role).to_owned(),
            name: names.get(role)?.clone(),
            signature: signatures.get(role)?.clone(),
        })
    };
    let mut verdicts: Verdicts = names
        .keys()
        .map(|role| {
            (
                id(role),
                subject(role).map_or_else(|| marks::missing(spec.name_of(role)), |found| found.present()),
            )
        })
        .collect();

    let own = own_ink(python, usual);
    if let Some(found) = subject("placeMines") {
        let made: Vec<_> =
            outlines.iter().map(|(dims, outline)| (*dims, outline.minefield.as_ref())).collect();
        let fills_its_own = python.writing.as_ref().is_some_and(|writing| !writing.home.is_empty());
        verdicts.insert(
            id("placeMines"),
            found.maker(makers::minefield(&found.name, &made, &own, fills_its_own)),
        );
    }
    if let Some(found) = subject("makeBoard") {
        let made: Vec<_> = outlines.iter().map(|(dims, outline)| (*dims, outline.board.as_ref())).collect();
        verdicts.insert(id("makeBoard"), found.maker(makers::board(&found.name, &made)));
    }

    let sizes = outlines.iter().map(|&(dims, _)| dims).collect();
    let mut inks = vec![own, ink::handouts("'")];
    inks.dedup();
    let mut exam = Exam { python, assignment, sizes, seed, inks, stand_ins: Vec::new() };
    for role in Role::ALL.into_iter().filter(|role| names.contains_key(role.name())) {
        let found = subject(role.name());
        let examined = found
            .as_ref()
            .map(|found| exam.examine(role, &found.name, &found.signature))
            .transpose()?
            .flatten();
        if let Some(found) = &found {
            verdicts.insert(id(role.name()), found.examined(role, examined.as_ref(), &exam.stand_ins));
        }
        if role == Role::Reveal {
            let verdict = marks::recursion(
                found.as_ref().map_or(spec.name_of(role.name()), |found| &found.name),
                found.is_some(),
                examined.as_ref(),
                usual.may_recurse,
            );
            verdicts.insert(RECURSIVE.into(), verdict);
            let outcomes =
                examined.iter().flat_map(|examined| &examined.reviews).flat_map(|review| &review.outcomes);
            ink::learn_open(&mut exam.inks[0], outcomes.map(|outcome| outcome.board.as_str()));
            exam.inks = vec![exam.inks[0].clone(), ink::handouts("'"), ink::handouts("")];
            exam.inks.dedup();
        }
        if role.has_stand_in() && !examined.as_ref().is_some_and(|examined| examined.is_right()) {
            let (function, ink) = (names[role.name()].clone(), exam.inks[0].clone());
            let stated =
                Binding { role: role.name(), function, order: role.slots().to_vec(), shared: false, ink };
            exam.stand_ins.push(examined.map_or(stated, |examined| examined.binding));
        }
    }
    Ok(verdicts)
}

/// The program at each size that is tried, its usual one first.
fn outlines(
    python: &mut Python,
    assignment: &Assignment,
    names: &BTreeMap<&str, String>,
    seed: u64,
) -> Result<Vec<(Dims, Outline)>> {
    let stated = assignment.dims();
    let usual = python.outline(names, stated.rows, seed)?;
    if !python.resizable {
        // A size that cannot be changed is `game.size`'s to charge.
        let shapes = [&usual.board, &usual.minefield].into_iter().flatten();
        let own = shapes
            .filter_map(|made| ink::shape(&rows(&made.cells)))
            .find(|&dims| assignment.allows(dims) && dims.area() >= 4);
        return Ok(vec![(own.unwrap_or(stated), usual)]);
    }
    let is_loadable = usual.signatures.is_some();
    let mut all = vec![(stated, usual)];
    for dims in [EXAMPLE_SIDE, 2].map(Dims::square) {
        if is_loadable && dims != stated && assignment.allows(dims) {
            all.push((dims, python.outline(names, dims.rows, seed)?));
        }
    }
    Ok(all)
}

fn own_ink(python: &Python, outline: &Outline) -> Ink {
    let mut own = ink::handouts("'");
    if let Some(writing) = &python.writing {
        own.mine = writing.mine.clone().unwrap_or(own.mine);
        if !writing.safe.is_empty() {
            own.safe = writing.safe.clone();
        }
    }
    let hidden =
        outline.board.as_ref().and_then(makers::hidden_symbol).filter(|symbol| !symbol.starts_with('<'));
    Ink { hidden: hidden.map_or(own.hidden.clone(), str::to_owned), ..own }
}

/// Where a wrong function and a wrong game show the same known mistake, the report tells it once.
pub fn name_causes(verdicts: &mut Verdicts, listed: &[Listed]) {
    let fails = |id: &str| {
        verdicts.get(id).filter(|verdict| verdict.status == Status::Fail && verdict.cause.is_none())
    };
    let games = listed.iter().filter(|check| check.id.starts_with("game."));
    let told: Vec<_> =
        games.filter_map(|check| Some((fails(&check.id)?.mistake.clone()?, check.id.clone()))).collect();
    for (_, verdict) in verdicts.iter_mut().filter(|(id, _)| id.starts_with("fn.")) {
        let same = told.iter().find(|(mistake, _)| Some(mistake) == verdict.mistake.as_ref());
        verdict.cause = verdict.cause.take().or(same.map(|(_, id)| id.clone()));
    }
}

/// A broken rule that fits no known mistake may still rest on a function that is wrong.
pub fn point_to_functions(verdicts: &mut Verdicts) {
    let reliances = [
        ("game.count", "countAdjacentMines"),
        ("game.cascade", "reveal"),
        ("game.win", "countAllMines"),
        ("game.win", "countHiddenCells"),
    ];
    for (rule, function) in reliances {
        let is_wrong = verdicts
            .get(&format!("fn.{function}"))
            .is_some_and(|verdict| verdict.evidence.is_some() && verdict.credit == 0.0);
        let unexplained = verdicts
            .get_mut(rule)
            .filter(|verdict| is_wrong && verdict.evidence.is_some() && verdict.hint.is_empty());
        if let Some(verdict) = unexplained {
            verdict.hint =
                format!("{function}() is wrong too, and this rule may rest on it. Mend fn.{function} first.");
        }
    }
}
