//! The `game.*`, `input.*` and `format.*` checks: plays the games, then gives each check its verdict.

use anyhow::Result;

use super::blame::{Charge, blame};
use super::campaign::{Campaign, Played};
use super::patterns::MANY_GAMES;
use super::verdict::{Verdict, Verdicts};
use super::{explain, hints, looks, mines, shrink};
use crate::assignment::Listed;
use crate::game::Outcome;
use crate::referee::{Fault, Finding, Topic};
use crate::report::Status;

const MINES: &str = "game.mines";
/// Games seeded by the clock share one layout, and a smaller one is too often free of mines.
const LARGE_BOARD: usize = 64;

pub fn check(campaign: &mut Campaign, listed: &[Listed]) -> Result<Verdicts> {
    if !campaign.survey.first.has_board() {
        let verdict = explain::no_board(&campaign.survey.first, campaign.assignment);
        let others = Topic::ALL[1..].iter().map(|&(_, id)| id).chain(looks::IDS).chain([MINES]);
        let blocked: Vec<_> =
            others.map(|id| (id.to_owned(), Verdict::blocked(Topic::Start.id(), &verdict))).collect();
        return Ok(blocked.into_iter().chain([(Topic::Start.id().to_owned(), verdict)]).collect());
    }
    campaign.planted_games()?;
    campaign.blind_games()?;
    charge_unseen_moves(campaign);
    campaign.learnt_games()?;
    campaign.habit_games()?;
    campaign.size_games()?;
    campaign.retry_games()?;
    let odds = mines::check(campaign, listed.iter().any(|check| check.id == MINES))?;
    // Late, since a hang here shortens the grader's patience.
    campaign.bad_answer_games()?;
    campaign.bad_input_games()?;
    campaign.confirming_games()?;

    let played = std::mem::take(&mut campaign.played);
    let charges = blame(&played);
    let mut verdicts = Verdicts::new();
    for charge in charges.values() {
        let smaller = shrink::shrink(campaign, charge, !charges.contains_key(&Topic::Size))?;
        let shown = smaller.as_ref().map_or(*charge, |game| Charge {
            game,
            finding: &game.judgement.findings[0],
            ..*charge
        });
        let hint = hints::hint(&shown, &played, campaign.assignment);
        verdicts
            .insert(charge.topic.id().to_owned(), explain::charge(&shown, campaign.assignment).hinting(hint));
    }
    if let Some((how, record)) = &campaign.survey.misaimed {
        verdicts.insert(Topic::Count.id().to_owned(), explain::misaimed(*how, record, campaign.assignment));
    }
    let is_playable = games_about(Topic::First, &played) > 0;
    let stops_play = |charge: &&Charge| is_obstacle(charge) || (!is_playable && charge.topic <= Topic::Flag);
    let obstacle = charges.values().find(stops_play).map(|charge| charge.topic.id());
    let untried = match obstacle {
        Some(id) => Verdict::blocked(id, &verdicts[id]),
        None if campaign.driver.allowance.is_used_up() => {
            Verdict::fail("The program was too slow for this check to be reached.")
        }
        None => Verdict::skip("None of the games that could be played put this to the test."),
    };
    for (topic, id) in Topic::ALL {
        verdicts
            .entry(id.to_owned())
            .or_insert_with(|| uncharged(topic, campaign, &played).unwrap_or_else(|| untried.clone()));
    }
    verdicts.insert(
        MINES.to_owned(),
        if odds.status == Status::Skip && !is_playable { untried.clone() } else { odds },
    );
    let looks = looks::check(campaign, &played, charges.contains_key(&Topic::Size));
    verdicts.extend(
        looks::IDS
            .into_iter()
            .zip(looks)
            .map(|(id, verdict)| (id.to_owned(), verdict.unwrap_or_else(|| untried.clone()))),
    );
    campaign.played = played;
    Ok(verdicts)
}

/// A win needs no last board, but not every game can be won by its first move.
fn charge_unseen_moves(campaign: &mut Campaign) {
    let are_independent = campaign.driver.program.is_shimmed() || campaign.arena.area() >= LARGE_BOARD;
    let is_unseen_win = |game: &Played| {
        let turns = &game.record.turns;
        game.judgement.outcome == Some(Outcome::Won) && turns.len() == 2 && turns[1].board.is_none()
    };
    if are_independent && campaign.played.len() >= MANY_GAMES && campaign.played.iter().all(is_unseen_win) {
        campaign.played[0].judgement.findings.push(Finding::new(Topic::Count, Fault::NoBoard, 1));
    }
}

/// A fault that can keep a game from ever getting as far as some other check.
fn is_obstacle(charge: &Charge) -> bool {
    use Fault::*;
    let stops_play = matches!(
        charge.finding.fault,
        Breaks
            | EndsAtOnce
            | NotOpened
            | OpenCellChanged
            | NoBoard
            | Quits
            | WrongFlag
            | WrongSize
            | FalseLoss
            | EarlyWin
    );
    stops_play
        && (charge.topic <= Topic::Flag || (charge.finding.fault == WrongSize && charge.game.focus.is_none()))
}

fn games_about(topic: Topic, played: &[Played]) -> usize {
    played.iter().filter(|game| game.judgement.tried.contains(&topic)).count()
}

/// `None` when the games say nothing about the topic.
fn uncharged(topic: Topic, campaign: &Campaign, played: &[Played]) -> Option<Verdict> {
    if topic == Topic::Size && !campaign.survey.takes_sizes {
        let needs_constant = campaign.driver.program.is_shimmed()
            && campaign.assignment.program.functions.iter().any(|name| name == "placeMines");
        return Some(match needs_constant {
            true => {
                Verdict::fail("The board's size cannot be changed: no global constant GRID_SIZE sets it.")
                    .hinting(Some((
                    "no GRID_SIZE",
                    "Define GRID_SIZE once, at the top of the file, and use it wherever the size is needed."
                        .into(),
                )))
            }
            false => Verdict::skip(
                "The board's size cannot be chosen from outside. To opt in, read it from the environment variable MINESWEEPER_SIZE.",
            ),
        });
    }
    // Ignoring bad input is no merit in a program that ignores good input too.
    let is_playable = topic == Topic::Start || games_about(Topic::First, played) > 0;
    let games = games_about(topic, played);
    // A slow program's time decides how many games it plays, and a Python one must get the same words each time.
    let message = match campaign.driver.program.is_shimmed() {
        true => "Right in every game that tried it.".to_owned(),
        false => format!("Right in {games} game{}.", if games == 1 { "" } else { "s" }),
    };
    (games > 0 && is_playable).then(|| Verdict::pass(message))
}
