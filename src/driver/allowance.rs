//! How much of the program's time a grading may use. Only the program's own processor time and
//! sleep are counted, so a busy machine changes nothing.

use std::time::Duration;

use crate::assignment::Limits;
use crate::terminal::{Patience, Reply, State};

const HANGS_IN_A_STAGE: usize = 2;
/// After this many, each stage ends at its first hang.
const HANGS_IN_ALL: usize = 6;
const LEAST_PATIENCE: Duration = Duration::from_millis(100);
/// A whole grading may take as long as this many of the longest replies allowed.
const REPLIES_IN_ALL: u32 = 30;
/// The most that is put down to starting Python and the shim.
const START_UP: Duration = Duration::from_millis(250);

pub struct Allowance {
    full: Patience,
    /// The slowest good reply at the start of a game, and to a move.
    slowest: [Duration; 2],
    spent: Duration,
    /// What the next reply may take for free.
    excused: Duration,
    hangs: usize,
}

/// A run of games that may be cut short for a slow or hanging program.
pub struct Stage {
    least_games: usize,
    budget: Duration,
    spent_before: Duration,
    hangs_before: usize,
    games: usize,
}

impl Allowance {
    pub fn new(limits: &Limits) -> Self {
        let full = Patience {
            cpu: Duration::from_secs_f64(limits.cpu_seconds),
            idle: Duration::from_secs_f64(limits.idle_seconds),
        };
        Self { full, slowest: [Duration::ZERO; 2], spent: Duration::ZERO, excused: Duration::ZERO, hangs: 0 }
    }

    /// Once a program has hung, it is given only a few times what its good replies took.
    pub fn patience(&self, starting: bool) -> Patience {
        if self.hangs == 0 {
            return self.full;
        }
        let enough = (self.slowest[usize::from(!starting)] * 5).max(LEAST_PATIENCE);
        Patience { cpu: self.full.cpu.min(enough), idle: self.full.idle.min(enough) }
    }

    pub fn full(&self) -> Patience {
        self.full
    }

    /// A cold start is the grader's cost, and must not leave time for fewer games than a fork does.
    pub fn excuse_start_up(&mut self) {
        self.excused = START_UP;
    }

    pub fn charge(&mut self, reply: &Reply, starting: bool) {
        let excused = std::mem::take(&mut self.excused);
        if matches!(reply.state, State::Spinning | State::Asleep | State::Flooding | State::OverLimit(_)) {
            self.hangs += 1;
        } else {
            let slowest = &mut self.slowest[usize::from(!starting)];
            *slowest = reply.spent.max(*slowest);
            self.spent += reply.spent.saturating_sub(excused);
        }
    }

    pub fn left(&self) -> Duration {
        ((self.full.cpu + self.full.idle) * REPLIES_IN_ALL).saturating_sub(self.spent)
    }

    pub fn is_used_up(&self) -> bool {
        self.left().is_zero()
    }

    pub fn stage(&self, least_games: usize, seconds: f64) -> Stage {
        Stage {
            least_games,
            budget: Duration::from_secs_f64(seconds),
            spent_before: self.spent,
            hangs_before: self.hangs,
            games: 0,
        }
    }
}

impl Stage {
    pub fn spent(&self, allowance: &Allowance) -> Duration {
        allowance.spent - self.spent_before
    }

    /// Whether one more game may be played.
    pub fn admits(&mut self, allowance: &Allowance) -> bool {
        self.games += 1;
        let hangs = allowance.hangs - self.hangs_before;
        let hung = hangs >= HANGS_IN_A_STAGE || (hangs > 0 && allowance.hangs >= HANGS_IN_ALL);
        let in_time = self.games <= self.least_games || self.spent(allowance) < self.budget;
        !hung && in_time && !allowance.is_used_up()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_start_up_of_one_reply_is_excused() {
        let mut allowance = Allowance::new(&Limits::default());
        let stage = allowance.stage(0, 1.0);
        let reply =
            Reply { bytes: Vec::new(), lines: Vec::new(), state: State::Waiting, spent: START_UP * 2 };
        allowance.excuse_start_up();
        allowance.charge(&reply, true);
        assert_eq!(stage.spent(&allowance), START_UP);
        allowance.charge(&reply, false);
        assert_eq!(stage.spent(&allowance), START_UP * 3);
    }
}
