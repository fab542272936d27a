//! The `game.mines` check: gathers minefields, from `placeMines` and from games, and tests the odds.

use std::collections::HashSet;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::Result;

use super::blame::blame;
use super::campaign::Campaign;
use super::explain::{evidence, moment};
use super::mine_faults::{constant, failure, glimpse_failure};
use super::verdict::Verdict;
use crate::assignment::{Asks, Setup};
use crate::driver::{Record, Request, Shown, Stage};
use crate::game::{Cell, Dims, Layout, Loss, Mines, Move, Outcome, Rng};
use crate::referee::odds::{Bias, Glimpses, ONE_LOOK, OffByOne, STRICT, sameness, suspicion, test_layouts};
use crate::referee::{Plan, Then, Topic, layouts};
use crate::report::Evidence;

/// Enough to tell 1 in 10 from 1 in 11 in all but about one grading in 10,000.
const SAMPLED_CELLS: usize = 120_000;
/// The numbers of games after which the odds are tested. Play goes on while they look suspicious.
const CHECKPOINTS: [usize; 13] = [12, 30, 60, 100, 150, 220, 300, 400, 550, 700, 900, 1150, MOST_GAMES];
const MOST_GAMES: usize = 1500;
const SUSPICIOUS: f64 = 1.5;
/// A brisk program plays this many games in any case, and more until odds that are off by one are settled.
const LEAST_GAMES: usize = 100;
/// Python needs about half of this just to start on a modest machine.
const BRISK_GAME: Duration = Duration::from_millis(60);
/// The program's time at one level.
const LEAST_TIME: Duration = Duration::from_millis(1200);
/// For all levels together. Only a brisk program that stays suspicious gets the longest.
const USUAL_TIME: Duration = Duration::from_secs(8);
const LONGEST_TIME: Duration = Duration::from_secs(60);
/// The most seconds spent waiting for a program that seeds itself from the clock.
const MOST_TICKS: usize = 6;

/// One game, begun in the middle of the board and rushed to its end.
struct Sample {
    layout: Option<Layout>,
    /// The first move's number, or `None` for a mine.
    glimpse: Option<Option<u8>>,
    seconds: (u64, u64),
}

impl Sample {
    fn equals(&self, other: &Self) -> bool {
        self.glimpse == other.glimpse
            && self.layout.as_ref().zip(other.layout.as_ref()).is_none_or(|(ours, theirs)| ours == theirs)
    }
}

/// Unless the verdict `is_wanted`, only the few games are played that the other checks gain from.
pub fn check(campaign: &mut Campaign, is_wanted: bool) -> Result<Verdict> {
    let assignment = campaign.assignment;
    let rng = &mut campaign.rng("mines");
    let failed: Vec<Topic> = blame(&campaign.played).into_keys().collect();
    let resizable = campaign.survey.takes_sizes && !failed.contains(&Topic::Size);
    let dims = if resizable { assignment.dims() } else { campaign.arena };
    let direct = from_function(campaign, dims, rng)?;
    if let Some(verdict) = direct.clone().filter(|verdict| verdict.credit == 0.0) {
        return Ok(verdict);
    }
    let shows_mines = matches!(assignment.game_rules().loss, Loss::Mines | Loss::Everything)
        && !failed.contains(&Topic::Loss);
    let numbers_hold = !failed.iter().any(|topic| matches!(topic, Topic::Start | Topic::Count | Topic::Loss));
    if !numbers_hold && !shows_mines || failed.contains(&Topic::Start) {
        return Ok(direct.unwrap_or_else(|| {
            Verdict::skip("The mines cannot be told from the screens while the game's other faults remain.")
        }));
    }
    if let Some(verdict) =
        wrong_number_of_mines(campaign).filter(|_| failed.iter().all(|topic| *topic > Topic::Flag))
    {
        return Ok(verdict);
    }
    // On three by three, the middle cell's number counts every mine.
    let tiny = Dims::square(3);
    let dims = if !shows_mines && resizable && assignment.allows(tiny) && assignment.levels() > 1 {
        tiny
    } else {
        dims
    };
    let levels = if assignment.dialogue.asks(Asks::Level) { assignment.levels() } else { 1 };
    let is_brief = direct.is_some() || !is_wanted;
    let mut sampler = Sampler { campaign, rng, shows_mines, numbers_hold, is_brief, games: 0 };
    for level in 0..levels.min(10) {
        if let Some(verdict) = sampler.test(Setup { level, ..assignment.setup(dims) })? {
            return Ok(verdict);
        }
    }
    let games = sampler.games;
    Ok(match direct {
        Some(verdict) => verdict,
        None if games == 0 => Verdict::skip("No game showed enough of its mines."),
        None => Verdict::pass("Nothing in the games that were played speaks against the stated odds."),
    })
}

fn from_function(campaign: &mut Campaign, dims: Dims, rng: &mut Rng) -> Result<Option<Verdict>> {
    let assignment = campaign.assignment;
    let mines = assignment.mines(assignment.setup(dims));
    if assignment.game_rules().safe_first
        || !assignment.dialogue.questions.is_empty()
        || dims.rows != dims.cols
    {
        return Ok(None);
    }
    let driver = &mut *campaign.driver;
    let layouts = driver.program.sample_minefields(
        dims.rows,
        SAMPLED_CELLS.div_ceil(dims.area()),
        rng.word(),
        driver.allowance.full(),
    )?;
    let Some(layouts) = layouts.filter(|layouts| layouts.iter().all(|layout| layout.dims() == dims)) else {
        return Ok(None);
    };
    let bias = test_layouts(&layouts, mines, false, ONE_LOOK);
    // Calls in one process may repeat for innocent reasons, such as a seed from the clock. Games tell.
    let repeats = layouts.iter().collect::<HashSet<_>>().len() * 20 < layouts.len() && dims.area() >= 25;
    Ok(match bias {
        Some(Bias::Constant) => None,
        Some(bias) if repeats && !matches!(bias, Bias::SharedRows | Bias::Rate { mines: 0, .. }) => None,
        Some(bias) => Some(failure(bias, &layouts, mines, "calls of placeMines()", assignment)),
        None => Some(Verdict::pass(format!(
            "The odds hold over {} cells from placeMines().",
            layouts.len() * dims.area()
        ))),
    })
}

/// Where the rules fix or cap the count, a single game can prove it wrong.
fn wrong_number_of_mines(campaign: &Campaign) -> Option<Verdict> {
    campaign
        .played
        .iter()
        .filter(|game| game.record.planted().is_none() && game.judgement.outcome.is_some())
        .find_map(|game| {
            let (layout, mines) =
                (game.judgement.layout.as_ref()?, campaign.assignment.mines(game.record.request.setup));
            let layouts = std::slice::from_ref(layout);
            let bias = test_layouts(layouts, mines, true, STRICT)
                .filter(|bias| matches!(bias, Bias::WrongCount(_)) && game.focus.is_none())?;
            let proof = Evidence {
                layout: layout.lines(),
                ..evidence(&game.record, game.record.turns.len() - 1, &Shown::default(), &[])
            };
            Some(failure(bias, layouts, mines, "games", campaign.assignment).proven_by(proof))
        })
}

struct Sampler<'s, 'd, 'a> {
    campaign: &'s mut Campaign<'d, 'a>,
    rng: &'s mut Rng,
    shows_mines: bool,
    numbers_hold: bool,
    /// With the function tested already, games only show whether the program uses it well.
    is_brief: bool,
    games: usize,
}

impl Sampler<'_, '_, '_> {
    fn test(&mut self, setup: Setup) -> Result<Option<Verdict>> {
        let assignment = self.campaign.assignment;
        let (dims, mines) = (setup.dims, assignment.mines(setup));
        let share = |time: Duration| time.as_secs_f64() / assignment.levels() as f64;
        let mut usual = self.campaign.driver.allowance.stage(4, share(USUAL_TIME));
        // The checks that follow must not find the allowance used up.
        let most_time = LONGEST_TIME.min(self.campaign.driver.allowance.left() / 2);
        let mut longest = self.campaign.driver.allowance.stage(0, share(most_time));
        let mut samples = Vec::new();
        let checkpoints: &[usize] = if self.is_brief { &[6] } else { &CHECKPOINTS };
        for &checkpoint in checkpoints {
            while samples.len() < checkpoint {
                let is_worth_it = samples.len() >= LEAST_GAMES && self.is_brisk(&usual, samples.len());
                let stage = if is_worth_it { &mut longest } else { &mut usual };
                if !stage.admits(&self.campaign.driver.allowance) {
                    break;
                }
                match self.sample(setup)? {
                    Ok(sample) => samples.push(sample),
                    Err(verdict) => return Ok(Some(verdict)),
                }
            }
            if !self.are_independent(&samples) {
                return self.test_slowly(setup, samples);
            }
            let layouts: Option<Vec<Layout>> = samples.iter().map(|sample| sample.layout.clone()).collect();
            let seen: Option<Vec<Option<u8>>> = samples.iter().map(|sample| sample.glimpse).collect();
            let surprise = match (layouts.filter(|_| self.shows_mines), seen) {
                (Some(layouts), _) => match self.weigh(&layouts, mines, &usual) {
                    Ok(surprise) => surprise,
                    Err(bias) => return Ok(Some(failure(bias, &layouts, mines, "games", assignment))),
                },
                (None, Some(seen)) if self.numbers_hold && !assignment.game_rules().safe_first => {
                    let glimpses = Glimpses { dims, at: layouts::middle(dims), mines, seen: &seen };
                    let sameness = glimpses.sameness().unwrap_or(0.0);
                    if sameness > STRICT {
                        return Ok(Some(constant()));
                    }
                    if glimpses.surprise() > STRICT && sameness == 0.0 {
                        return Ok(Some(glimpse_failure(&glimpses, setup, assignment)));
                    }
                    if samples.len() < CHECKPOINTS[1] {
                        SUSPICIOUS
                    } else {
                        (glimpses.surprise() / 2.0).max(sameness)
                    }
                }
                _ => return Ok(None),
            };
            self.games += samples.len();
            if surprise < SUSPICIOUS || samples.len() < checkpoint {
                break;
            }
        }
        Ok(None)
    }

    /// The bias that whole layouts prove, or else how much more games could show.
    fn weigh(&self, layouts: &[Layout], mines: Mines, stage: &Stage) -> Result<f64, Bias> {
        let assignment = self.campaign.assignment;
        let is_disturbed = assignment.game_rules().safe_first;
        test_layouts(layouts, mines, is_disturbed, STRICT).map_or(Ok(()), Err)?;
        let is_brisk = self.is_brisk(stage, layouts.len());
        let is_cheap = is_brisk || stage.spent(&self.campaign.driver.allowance) < LEAST_TIME;
        match (!is_disturbed).then(|| OffByOne::test(layouts, mines, MOST_GAMES, assignment.levels())) {
            Some(OffByOne::Proven(bias)) => Err(bias),
            Some(OffByOne::Open) if is_brisk => Ok(SUSPICIOUS),
            _ if layouts.len() < LEAST_GAMES && is_cheap => Ok(SUSPICIOUS),
            _ => Ok(suspicion(layouts, mines)),
        }
    }

    fn is_brisk(&self, stage: &Stage, games: usize) -> bool {
        stage.spent(&self.campaign.driver.allowance) < BRISK_GAME * games as u32
    }

    /// Two different games within one second of the clock show that the clock is not the seed.
    fn are_independent(&self, samples: &[Sample]) -> bool {
        let differing = samples.windows(2).filter(|pair| !pair[0].equals(&pair[1]));
        let slow =
            samples.windows(2).all(|pair| pair[0].seconds.1 < pair[1].seconds.1 && !pair[0].equals(&pair[1]));
        match self.campaign.driver.program.is_shimmed() {
            true => differing.count() > 0 || !self.shows_mines,
            false => {
                differing.filter(|pair| pair[0].seconds.0 == pair[1].seconds.1).count() >= 2
                    || (slow && samples.len() <= 4)
            }
        }
    }

    /// Games begun in the same second may rightly be alike, so only one a second counts.
    fn test_slowly(&mut self, setup: Setup, mut samples: Vec<Sample>) -> Result<Option<Verdict>> {
        let (dims, mines) = (setup.dims, self.campaign.assignment.mines(setup));
        samples.dedup_by(|next, kept| next.seconds.0 <= kept.seconds.1);
        self.games += samples.len();
        let ticks = if setup.level == 0 { MOST_TICKS } else { 0 };
        for tick in 0..=ticks {
            let all_alike = samples.iter().all(|sample| sample.equals(&samples[0]));
            let layouts: Option<Vec<Layout>> = samples.iter().map(|sample| sample.layout.clone()).collect();
            let layouts = layouts.filter(|_| self.shows_mines);
            let is_empty =
                layouts.as_ref().is_some_and(|layouts| layouts.iter().all(|layout| layout.count(true) == 0));
            if let Some(layouts) =
                layouts.as_ref().filter(|_| all_alike && sameness(samples.len(), dims, mines) > STRICT)
            {
                let bias = if is_empty {
                    Bias::Rate { mines: 0, cells: layouts.len() * dims.area() }
                } else {
                    Bias::Constant
                };
                return Ok(Some(failure(bias, layouts, mines, "games", self.campaign.assignment)));
            }
            let provable = all_alike && layouts.is_some() && sameness(MOST_TICKS, dims, mines) > STRICT;
            // A few more layouts are worth the wait anyway: the rules are tried on them too.
            if tick == ticks || samples.is_empty() || !(provable || samples.len() < 3) {
                break;
            }
            let into_second = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().subsec_nanos();
            std::thread::sleep(Duration::from_millis(1020) - Duration::from_nanos(into_second.into()));
            match self.sample(setup)? {
                Ok(sample) => samples.push(sample),
                Err(verdict) => return Ok(Some(verdict)),
            }
            if !provable {
                self.campaign.blind_round(self.rng, 6)?;
            }
        }
        Ok(None)
    }

    fn sample(&mut self, setup: Setup) -> Result<Result<Sample, Verdict>> {
        let request = Request { setup, ..self.campaign.driver.blind(setup.dims, self.rng.word()) };
        let mut player = self.campaign.player(&request, Plan::Rush, self.campaign.blind_habits(), self.rng);
        let middle = layouts::middle(setup.dims);
        let mut live = self.campaign.driver.start(request)?;
        if live.goes_on() && live.record.dims == setup.dims {
            live.play(&Move::open(middle))?;
            live.play_on(&mut player, if self.shows_mines { setup.dims.area() } else { 0 })?;
        }
        let record = { live }.record;
        if let Some(trouble) = record.screens[0].trouble.as_ref().filter(|_| setup.level > 0) {
            let message = format!("{} the program {}", moment(&record, 0), trouble.sentence());
            return Ok(Err(Verdict::fail(message).proven_by(evidence(&record, 0, &Shown::default(), &[]))));
        }
        let (seconds, first_move) = (record.seconds, glimpse(&record));
        let is_spare = self.campaign.played.len() > 500;
        let judgement = &self.campaign.keep(record, None).judgement;
        let won = judgement.layout.as_ref().filter(|_| judgement.outcome == Some(Outcome::Won));
        let layout = judgement.displayed.as_ref().or(won).cloned();
        if is_spare && judgement.findings.is_empty() {
            self.campaign.played.pop();
        }
        Ok(Ok(Sample { layout, glimpse: first_move, seconds }))
    }
}

fn glimpse(record: &Record) -> Option<Option<u8>> {
    let turn = record.turns.get(1).filter(|turn| turn.then != Then::Breaks)?;
    match turn.board.as_ref().map(|board| board[layouts::middle(record.dims)]) {
        _ if turn.says_lost() => Some(None),
        Some(Cell::Open(number)) => Some(Some(number)),
        // Only a blank can win at once.
        None if turn.claim == crate::referee::Claim::Win => Some(Some(0)),
        _ => None,
    }
}
