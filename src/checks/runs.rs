//! The `transcript.*` checks: recorded runs, replayed and judged on cells.

use anyhow::Result;

use super::campaign::Campaign;
use super::explain;
use super::verdict::{Verdict, Verdicts};
use crate::assignment::{Listed, NamedText};
use crate::driver::Survey;
use crate::game::{Layout, Mines};
use crate::referee::Topic;
use crate::report::{Evidence, Status};
use crate::transcript::{Replay, Script, Transcript, replay};

/// A layout at least this likely is waited for, in a program that cannot be planted.
const LIKELY_ENOUGH: f64 = 1.0 / 8.0;

pub fn check(campaign: &mut Campaign, listed: &[Listed]) -> Result<Verdicts> {
    let mut verdicts = Verdicts::new();
    for run in &campaign.assignment.transcripts {
        let id = format!("transcript.{}", run.name);
        if listed.iter().any(|check| check.id == id) {
            verdicts.insert(id, check_one(campaign, run)?);
        }
    }
    Ok(verdicts)
}

/// A run that fails while a rule is broken adds nothing for the student to read.
pub fn name_causes(verdicts: &mut Verdicts) {
    let is_root = |id: &&str| {
        verdicts.get(*id).is_some_and(|verdict| verdict.status == Status::Fail && verdict.cause.is_none())
    };
    let roots: Vec<&str> = Topic::ALL.iter().map(|&(_, id)| id).filter(is_root).collect();
    for (_, verdict) in verdicts.iter_mut().filter(|(id, _)| id.starts_with("transcript.")) {
        let guess = verdict.cause.take();
        let named = roots
            .iter()
            .find(|root| Some(**root) == guess.as_deref())
            .or(roots.first().filter(|_| guess.is_some()));
        verdict.cause = named.map(|&root| root.to_owned());
    }
}

/// Planting cannot be confirmed in a program that never gets to a second move. That is its fault, and no excuse.
pub fn fail_unreachable(verdicts: &mut Verdicts, campaign: &Campaign) {
    let is_unconfirmed = campaign.driver.program.is_shimmed() && campaign.survey.refusal.is_none();
    let blocked =
        verdicts.get(Topic::Repeat.id()).filter(|verdict| is_unconfirmed && verdict.cause.is_some());
    let Some(blocked) = blocked.cloned() else { return };
    for (_, verdict) in verdicts.iter_mut().filter(|(id, _)| id.starts_with("transcript.")) {
        if verdict.status == Status::Skip {
            *verdict = blocked.clone();
        }
    }
}

pub fn why_unplantable(survey: &Survey) -> String {
    let reason = survey.refusal.as_ref().map_or(String::new(), |reason| format!(" ({reason})"));
    format!(
        "The recorded mines could not be planted in this program{reason}. To opt in, read the environment variable \
         MINESWEEPER_LAYOUT when it is set: rows of x and . joined by /. Python programs with a placeMines() need not."
    )
}

fn check_one(campaign: &mut Campaign, run: &NamedText) -> Result<Verdict> {
    let assignment = campaign.assignment;
    let read = Transcript::parse(&run.text)
        .and_then(|transcript| Script::read(&transcript, assignment))
        .and_then(|script| {
            let layout = script.layout.clone().map_or_else(|| script.solve(assignment), Ok)?;
            script.verify(&layout, assignment).map(|()| (script, layout))
        });
    let (script, layout) = match read {
        Ok(read) => read,
        Err(error) => {
            return Ok(Verdict::with(
                Status::Error,
                format!("The transcript {} is faulty: {error:#}.", run.name),
            ));
        }
    };
    if !campaign.survey.first.has_board() {
        return Ok(Verdict {
            cause: Some("game.start".to_owned()),
            ..explain::no_board(&campaign.survey.first, assignment)
        });
    }
    let rng = &mut campaign.rng(&run.name);
    let fits = layout.dims() == campaign.driver.home() || campaign.survey.takes_sizes;
    if campaign.survey.takes_layouts {
        let replayed = replay(campaign.driver, &script, Some(&layout), rng.word(), false)?;
        let was_taken = replayed.record.refusal.is_none() && (fits || replayed.record.dims == layout.dims());
        return Ok(match was_taken {
            true => verdict(replayed, &layout, run, campaign),
            false => {
                Verdict::skip(format!("A {} layout could not be planted in this program.", layout.dims()))
            }
        });
    }
    let chance = chance_of(&layout, assignment.mines(script.setup));
    if !fits || chance < LIKELY_ENOUGH {
        return Ok(Verdict::skip(why_unplantable(&campaign.survey)));
    }
    // A correct program misses the layout in all these games less than once in 10^11 gradings.
    let tries = (-26.0 / (1.0 - chance).ln()).ceil().max(1.0) as usize;
    let mut stage = campaign.driver.allowance.stage(4, 3.0);
    let mut closest: Option<Replay> = None;
    let mut variety = std::collections::HashSet::new();
    for _ in 0..tries {
        if !stage.admits(&campaign.driver.allowance) {
            return Ok(Verdict::skip("The program was too slow to wait for a game with the recorded mines."));
        }
        let replayed = replay(campaign.driver, &script, None, rng.word(), false)?;
        if replayed.first_mismatch().is_none() {
            return Ok(verdict(replayed, &layout, run, campaign));
        }
        variety.insert(replayed.turns.iter().map(|turn| turn.step.actual.concat()).collect::<String>());
        closest = closest.into_iter().chain([replayed]).max_by_key(|replayed| replayed.turns.len());
    }
    // Games seeded by the clock repeat, so that the tries were not independent.
    let is_conclusive = campaign.driver.program.is_shimmed() && variety.len() > 1;
    Ok(match closest.filter(|_| is_conclusive) {
        Some(closest) => {
            let verdict = verdict(closest, &layout, run, campaign);
            Verdict {
                message: format!(
                    "None of {tries} games went as recorded. In the closest: {}",
                    verdict.message
                ),
                ..verdict
            }
        }
        None => Verdict::skip(why_unplantable(&campaign.survey)),
    })
}

/// Known only for the small cases that are worth waiting for.
fn chance_of(layout: &Layout, mines: Mines) -> f64 {
    let (area, count) = (layout.dims().area(), layout.count(true));
    match mines {
        Mines::Chance(one_in) => {
            (1.0 / one_in as f64).powi(count as i32) * (1.0 - 1.0 / one_in as f64).powi((area - count) as i32)
        }
        Mines::Count(1) | Mines::Draws(1) if count == 1 => 1.0 / area as f64,
        Mines::Count(_) | Mines::Draws(_) => 0.0,
    }
}

fn verdict(replayed: Replay, layout: &Layout, run: &NamedText, campaign: &Campaign) -> Verdict {
    let Some((turn, mismatch)) = replayed.first_mismatch() else {
        return Verdict::pass(format!("All {} turns match.", replayed.turns.len()));
    };
    let typed = &replayed.turns[turn].step.typed;
    let moment = if turn == 0 {
        "At the start".to_owned()
    } else {
        format!("Turn {turn}: after \"{}\"", typed.join("\" then \""))
    };
    let message = format!("{moment} {mismatch}{}", if mismatch.contains('\n') { "" } else { "." });
    let finding = replayed.record.judge(campaign.assignment).findings.into_iter().next();
    let steps = replayed.turns.into_iter().map(|turn| turn.step).collect();
    let evidence =
        Evidence { layout: layout.lines(), steps, transcript: Some(run.text.clone()), ..Evidence::default() };
    Verdict {
        cause: Some(finding.map_or("game.size", |finding| finding.topic.id()).to_owned()),
        ..Verdict::fail(message).proven_by(evidence)
    }
}
