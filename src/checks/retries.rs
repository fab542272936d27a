//! Games that answer the question about another game.

use anyhow::Result;

use super::campaign::Campaign;
use crate::assignment::Assignment;
use crate::driver::Record;
use crate::game::{Cell, Dims, Mines};
use crate::referee::odds::{STRICT, sameness};
use crate::referee::{Fault, Finding, Habits, Plan, Then, Topic};

const SMALL_RETRIES: usize = 16;

impl Campaign<'_, '_> {
    /// Ends a game either way, asks for another, plays that, and declines a third.
    pub fn retry_games(&mut self) -> Result<()> {
        let (assignment, rng) = (self.assignment, &mut self.rng("retry"));
        let dialogue = &assignment.dialogue;
        let mut stage = self.driver.allowance.stage(2, 2.0);
        // On the smallest board, mines that are left over from the first game show at once.
        let small = Some(Dims::square(2)).filter(|&dims| dialogue.asks_size() && assignment.allows(dims));
        let usual = [Plan::Rush, Plan::Win].iter().cycle().take(6).map(|plan| (plan, self.arena));
        let rounds: Vec<_> =
            usual.chain(small.into_iter().flat_map(|dims| [(&Plan::Rush, dims); SMALL_RETRIES])).collect();
        let (mut overfull, earlier) = (false, self.played.len());
        for (plan, dims) in rounds {
            if dialogue.retry.is_empty() || !stage.admits(&self.driver.allowance) {
                break;
            }
            let request = self.driver.blind(dims, rng.word());
            let mut players =
                [plan.clone(), Plan::Win].map(|plan| self.player(&request, plan, Habits::default(), rng));
            let mut live = self.driver.start(request)?;
            let mut games = Vec::new();
            for (player, answer) in players.iter_mut().zip([&dialogue.yes, &dialogue.no]) {
                if live.record.dims == dims {
                    live.play_on(player, 3 * dims.area())?;
                }
                if !games.is_empty() && has_too_many_mines(&live.record, assignment) {
                    let shown = live.record.turns.iter().rposition(|turn| turn.board.is_some()).unwrap_or(0);
                    games.push((live.record.clone(), Some((Fault::LeftoverMines, shown)), false));
                    break;
                }
                let (offered, last) = (live.last().1.prompt.is_some(), live.record.turns.len() - 1);
                if live.record.judge(assignment).outcome.is_none() || !offered {
                    let ended_well = live.record.judge(assignment).outcome.is_some();
                    games.push((
                        live.record.clone(),
                        ended_well.then_some((Fault::NoRetryOffered, last)),
                        false,
                    ));
                    break;
                }
                games.push((live.answer_retry(answer)?, None, true));
                let turn = live.last().0;
                let obeyed = match answer == &dialogue.yes {
                    true => turn
                        .board
                        .as_ref()
                        .is_some_and(|board| board.count(Cell::Hidden) == board.dims().area()),
                    false => turn.then == Then::Ends,
                };
                if !obeyed {
                    let fault = if turn.then == Then::Breaks { Fault::Breaks } else { Fault::RetryIgnored };
                    games.push((live.record.clone(), Some((fault, 0)), false));
                    break;
                }
            }
            drop(live);
            for (index, (record, fault, answered)) in games.into_iter().enumerate() {
                let is_first_too_full = index == 0 && has_too_many_mines(&record, assignment);
                let judgement = &mut self.keep(record, (index > 0).then_some(Topic::Retry)).judgement;
                overfull |= is_first_too_full;
                judgement.tried.extend(answered.then_some(Topic::Retry));
                if let Some((fault, turn)) = fault {
                    judgement.findings = vec![Finding::new(Topic::Retry, fault, turn)];
                }
            }
        }
        // If first games have too many mines as well, the fault is not in starting again.
        for game in self.played.iter_mut().filter(|_| overfull) {
            game.judgement.findings.retain(|finding| finding.fault != Fault::LeftoverMines);
        }
        self.charge_same_mines(earlier);
        Ok(())
    }

    /// Only the shim's clock moves on between two games, and without that a seed from the clock repeats them.
    fn charge_same_mines(&mut self, first_retry: usize) {
        let layout = |index: usize| {
            let judgement = &self.played[index].judgement;
            judgement.displayed.as_ref().or(judgement.layout.as_ref().filter(|_| judgement.outcome.is_some()))
        };
        let is_second = |&index: &usize| {
            self.played[index].focus == Some(Topic::Retry) && self.played[index].record.dims == self.arena
        };
        let pairs: Vec<_> = (first_retry + 1..self.played.len())
            .filter(is_second)
            .filter_map(|index| Some((index, layout(index - 1)?, layout(index)?)))
            .collect();
        let mines = self.assignment.mines(self.assignment.setup(self.arena));
        let is_proven = self.driver.program.is_shimmed()
            && pairs.iter().all(|(_, first, second)| first == second)
            // Otherwise all games are alike, which is `game.mines`'s to charge.
            && pairs.windows(2).any(|two| two[0].1 != two[1].1)
            && pairs.len() as f64 * sameness(2, self.arena, mines) > STRICT;
        if let Some(index) = pairs.first().map(|pair| pair.0).filter(|_| is_proven) {
            let game = &mut self.played[index];
            let last = game.record.turns.len() - 1;
            game.judgement.findings.push(Finding::new(Topic::Retry, Fault::SameMines, last));
        }
    }
}

/// Whether a number proves more mines than the rules ever place.
fn has_too_many_mines(record: &Record, assignment: &Assignment) -> bool {
    let (Mines::Count(most) | Mines::Draws(most)) = assignment.mines(record.request.setup) else {
        return false;
    };
    record.board().iter().any(|(_, cell)| matches!(cell, Cell::Open(count) if usize::from(count) > most))
}
