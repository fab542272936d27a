//! The games that the rule checks rest on.

use anyhow::Result;

use crate::assignment::{Asks, Assignment, Defect};
use crate::driver::{Driver, Record, Request, Survey};
use crate::game::{Cell, Dims, Flags, Layout, Mines, Move, Outcome, Pos, Rng};
use crate::reader::{Prompt, classify};
use crate::referee::solver::Known;
use crate::referee::{Fault, Finding, Flagging, Habits, Judgement, Plan, Player, Then, Topic, layouts};

const ENOUGH_SIGHTINGS: usize = 6;
const MOST_CONFIRMING_GAMES: usize = 120;

pub struct Played {
    pub record: Record,
    pub judgement: Judgement,
    /// What sets the game apart from a plain one. It gets the blame for faults that plain games lack.
    pub focus: Option<Topic>,
}

pub struct Campaign<'d, 'a> {
    pub driver: &'d mut Driver<'a>,
    pub assignment: &'a Assignment,
    pub survey: Survey,
    pub played: Vec<Played>,
    /// The size of plain games.
    pub arena: Dims,
    seed: u64,
    /// Second tries at a seed that turned out to have other mines.
    wasted_retries: usize,
}

impl<'d, 'a> Campaign<'d, 'a> {
    pub fn new(driver: &'d mut Driver<'a>, survey: Survey, seed: u64) -> Self {
        let (assignment, home) = (driver.assignment, driver.home());
        let unsuitable = home.area() < 25 || !assignment.allows(home);
        let arena = if unsuitable && survey.takes_sizes { assignment.dims() } else { home };
        Self { driver, assignment, survey, played: Vec::new(), arena, seed, wasted_retries: 0 }
    }

    pub fn rng(&self, purpose: &str) -> Rng {
        Rng::stream(self.seed, purpose)
    }

    pub fn notes(&self) -> Option<String> {
        let out_of_reach =
            !self.survey.takes_layouts && !self.driver.program.is_shimmed() && !self.played.is_empty();
        let note = "This program's mines could not be chosen, so it was refereed on its own random games. Another run plays other games; each deduction comes with the game that proves it.";
        (out_of_reach && self.survey.first.has_board()).then(|| note.to_owned())
    }

    pub fn reason_for_review(&self) -> Option<String> {
        let first = &self.survey.first;
        if self.driver.allowance.is_used_up() {
            return Some("The program was too slow for all games to be played.".to_owned());
        }
        let mut faults =
            self.played.iter().filter(|game| game.focus.is_none()).flat_map(|game| &game.judgement.findings);
        if faults.any(|finding| matches!(finding.fault, Fault::NoBoard | Fault::WrongSize)) {
            return Some("Some boards are missing or misshapen, or else were misread.".to_owned());
        }
        let crashed = first.screens.iter().any(|screen| screen.trouble.is_some());
        (!first.has_board()).then(|| {
            if crashed {
                "The program fails before it shows a board."
            } else {
                "No board could be read from the screen."
            }
            .to_owned()
        })
    }

    pub fn player(&self, request: &Request, plan: Plan, habits: Habits, rng: &mut Rng) -> Player {
        let (rules, mines) = (self.assignment.game_rules(), self.assignment.mines(request.setup));
        let player = Player::new(rules, mines, request.setup.dims, plan, habits, Rng::new(rng.word()));
        request.layout.iter().fold(player, Player::seeing)
    }

    /// Plays a game without keeping it.
    pub fn try_out(&mut self, request: Request, player: &mut Player) -> Result<Record> {
        let dims = request.setup.dims;
        let mut live = self.driver.start(request)?;
        if live.record.dims == dims {
            live.play_on(player, 3 * dims.area() + 30)?;
        }
        Ok(live.record)
    }

    pub fn keep(&mut self, record: Record, focus: Option<Topic>) -> &mut Played {
        let asked = record.request.setup.dims;
        let mut judgement = record.judge(self.assignment);
        let own_choice = record.own_questions.iter().any(|prompt| classify(prompt) == Prompt::Size);
        let topic = if self.assignment.sizes().is_some() && self.survey.takes_sizes {
            Topic::Size
        } else {
            Topic::Start
        };
        let is_wrong = record.dims != asked || !self.assignment.allows(record.dims);
        // With nothing to open, the game may be won before its board is drawn.
        let is_won_at_once = record.request.has_only_mines() && record.turns[0].then == Then::Ends;
        // Blanks at the ends of rows hide the width of a board that is first seen after a move.
        let is_cut_off = record.turns[0].board.is_none()
            && record.dims.rows == asked.rows
            && record.dims.cols < asked.cols;
        if is_won_at_once || is_cut_off {
            judgement = Judgement::default();
        } else if record.has_board() && is_wrong && !own_choice {
            judgement.findings = vec![Finding::new(topic, Fault::WrongSize, 0)];
        } else if record.turns[0].board.is_some()
            && record.labels.1.is_none()
            && self.survey.first.labels.1.is_some()
        {
            judgement.findings.push(Finding::new(topic, Fault::WrongLabels, 0));
        }
        let focus = focus.or((asked != self.arena).then_some(Topic::Size));
        let special = |topic: &Topic| match topic {
            Topic::Pairs => {
                record.turns.iter().any(|turn| turn.played().is_some_and(|chosen| chosen.cells.len() > 1))
            }
            other => *other == Topic::Size,
        };
        judgement.tried.extend(focus.filter(special));
        let index = self.played.len();
        self.played.push(Played { record, judgement, focus });
        &mut self.played[index]
    }

    fn play(
        &mut self,
        request: Request,
        plan: Plan,
        habits: Habits,
        focus: Option<Topic>,
        rng: &mut Rng,
    ) -> Result<()> {
        let mut player = self.player(&request, plan.clone(), habits, rng);
        let mut known = Known::filled(request.setup.dims, None);
        // Under a seed, or a clock that has not moved on, a lost game can be played again more wisely.
        for retry in 0..8 {
            let record = self.try_out(request.clone(), &mut player)?;
            let is_same_game = learn(&mut known, &record);
            let lost = self.keep(record, focus).judgement.outcome == Some(Outcome::Lost);
            self.wasted_retries += usize::from(retry > 0 && !is_same_game);
            if !(lost
                && is_same_game
                && matches!(plan, Plan::Win)
                && request.layout.is_none()
                && self.wasted_retries < 4)
            {
                break;
            }
            player = self.player(&request, Plan::Win, habits, rng).knowing(known.clone());
        }
        Ok(())
    }

    /// A planted game where that is possible, and otherwise a blind one.
    pub fn any_game(&self, dims: Dims, rng: &mut Rng) -> Request {
        let blind = self.driver.blind(dims, rng.word());
        let mines = match self.assignment.mines(blind.setup) {
            Mines::Chance(_) => Mines::Count((dims.area() / 7).max(1)),
            other => other,
        };
        Request { layout: self.survey.takes_layouts.then(|| mines.place(dims, rng)), ..blind }
    }

    /// Made-up layouts would break a game that relies on its stated number of mines.
    pub fn takes_any_layout(&self) -> bool {
        self.survey.takes_layouts
            && !matches!(self.assignment.mines(self.assignment.default_setup()), Mines::Count(_))
    }

    pub fn planted_games(&mut self) -> Result<()> {
        let rng = &mut self.rng("planted");
        let dims = self.arena;
        let mut games: Vec<(Option<Layout>, Plan)> = vec![(None, Plan::Win), (None, Plan::LoseAfter(3))];
        if self.takes_any_layout() {
            games.extend(
                special_games(dims, self.assignment, rng)
                    .into_iter()
                    .map(|(layout, plan)| (Some(layout), plan)),
            );
        }
        let mines = self.any_game(dims, rng).layout.map_or(1, |layout| layout.count(true));
        let plans = [
            Plan::LoseAfter(0),
            Plan::WinByNumbers,
            Plan::LoseWithLeft(1),
            Plan::Win,
            Plan::LoseWithLeft(mines),
            Plan::LoseAfter(1),
        ];
        let rounds = if self.takes_any_layout() { 1 } else { 5 };
        games.extend(plans.iter().cycle().take(plans.len() * rounds).map(|plan| (None, plan.clone())));
        let mut stage = self.driver.allowance.stage(4, 4.0);
        for (layout, plan) in games {
            if !self.survey.takes_layouts || !stage.admits(&self.driver.allowance) {
                break;
            }
            let random = self.any_game(dims, rng);
            self.play(
                Request { layout: layout.or(random.layout.clone()), ..random },
                plan,
                Habits::default(),
                None,
                rng,
            )?;
        }
        Ok(())
    }

    pub fn blind_games(&mut self) -> Result<()> {
        let rng = &mut self.rng("blind");
        if self.survey.takes_layouts {
            return self.blind_round(rng, 4);
        }
        self.blind_round(rng, 42)?;
        // Some games are hard to win, and a fault in winning shows only then.
        let mut stage = self.driver.allowance.stage(0, 2.0);
        for _ in 0..200 {
            let wins =
                self.played.iter().filter(|played| played.judgement.tried.contains(&Topic::Win)).count();
            let has_fault = self.played.iter().any(|played| !played.judgement.findings.is_empty());
            if wins >= 4 || has_fault || !stage.admits(&self.driver.allowance) {
                break;
            }
            self.play(self.driver.blind(self.arena, rng.word()), Plan::Win, Habits::default(), None, rng)?;
        }
        Ok(())
    }

    pub fn blind_round(&mut self, rng: &mut Rng, games: usize) -> Result<()> {
        let late = Plan::LoseWithLeft(self.arena.area() / 6);
        let plans = [Plan::Win, Plan::LoseAfter(2), Plan::Win, late, Plan::Rush, Plan::LoseAfter(8)];
        let mut stage = self.driver.allowance.stage(games.min(4), 5.0);
        for plan in plans.into_iter().cycle().take(games) {
            if stage.admits(&self.driver.allowance) {
                self.play(self.driver.blind(self.arena, rng.word()), plan, self.blind_habits(), None, rng)?;
            }
        }
        Ok(())
    }

    /// Planted games try the corners by design.
    pub fn blind_habits(&self) -> Habits {
        Habits { visits_corners: !self.survey.takes_layouts, ..Habits::default() }
    }

    /// One blind game may fit two mistakes: a number that is too high looks like a mine that a loss left
    /// out, or like the work of whatever else that game tried. So a rare fault is played for again.
    pub fn confirming_games(&mut self) -> Result<()> {
        let rng = &mut self.rng("confirming");
        let mut stage = self.driver.allowance.stage(0, 5.0);
        for plan in [Plan::Win, Plan::LoseAfter(1)].into_iter().cycle().take(MOST_CONFIRMING_GAMES) {
            if self.survey.takes_layouts || !self.has_rare_doubt() || !stage.admits(&self.driver.allowance) {
                break;
            }
            self.play(self.driver.blind(self.arena, rng.word()), plan, self.blind_habits(), None, rng)?;
        }
        Ok(())
    }

    fn has_rare_doubt(&self) -> bool {
        let is_doubted = |game: &&Played| game.judgement.findings.iter().any(|finding| finding.doubtful);
        let (plain, focused): (Vec<_>, Vec<_>) =
            self.played.iter().filter(is_doubted).partition(|game| game.focus.is_none());
        // What shows in most games of one kind, and in no plain game, is no accident.
        let is_habitual = plain.is_empty() && focused.len() >= 3;
        plain.len() + focused.len() > 0 && plain.len() < ENOUGH_SIGHTINGS && !is_habitual
    }

    /// Repeated moves, flags and pairs.
    pub fn habit_games(&mut self) -> Result<()> {
        let rng = &mut self.rng("habits");
        let plain = Habits::default();
        let mut kinds = vec![(Habits { repeats: true, ..plain }, Some(Topic::Repeat))];
        if self.assignment.game_rules().flags != Flags::None {
            kinds.push((Habits { flagging: Flagging::Last, ..plain }, None));
            kinds.push((Habits { flagging: Flagging::Mistaken, ..plain }, None));
            let flags_open_cell = !self.assignment.tolerates(Defect::FlagOverOpen);
            kinds.extend(flags_open_cell.then_some((Habits { flags_open_cell, ..plain }, Some(Topic::Flag))));
        }
        kinds.extend(
            self.assignment.dialogue.pairs.then_some((Habits { pairs: true, ..plain }, Some(Topic::Pairs))),
        );
        for (habits, focus) in kinds {
            let mut stage = self.driver.allowance.stage(2, 1.0);
            let games = if self.survey.takes_layouts { 3 } else { 8 };
            for index in 0..if habits.pairs { 3 * games } else { games } {
                if stage.admits(&self.driver.allowance) {
                    let plan = match index % 3 {
                        1 if habits.pairs => Plan::LoseAfter(1),
                        2 if habits.pairs => Plan::Rush,
                        // The move after a repeated one must be tested for a mine like any other.
                        1 if habits.repeats => Plan::LoseAfter(2),
                        _ => Plan::Win,
                    };
                    self.play(self.any_game(self.arena, rng), plan, habits, focus, rng)?;
                }
            }
        }
        Ok(())
    }

    pub fn size_games(&mut self) -> Result<()> {
        let Some(sizes) = self.assignment.sizes().filter(|_| self.survey.takes_sizes) else { return Ok(()) };
        let rng = &mut self.rng("sizes");
        let least = (*sizes.start()).max(2);
        let mut shapes: Vec<Dims> =
            sizes.clone().skip(least - sizes.start()).take(9).map(Dims::square).collect();
        if self.assignment.dialogue.asks(Asks::Rows) {
            let oblong = [(0, 1), (1, 0), (0, 3), (3, 1), (4, 6)]
                .map(|(rows, cols)| Dims::new(least + rows, least + cols));
            shapes.splice(..0, oblong.into_iter().filter(|&dims| self.assignment.allows(dims)));
        }
        shapes.retain(|&dims| dims != self.arena);
        let mut stage = self.driver.allowance.stage(3, 2.5);
        for round in 0..5 {
            for &dims in &shapes {
                let random = self.any_game(dims, rng);
                let everything = self.takes_any_layout().then(|| Layout::filled(dims, round == 4));
                let (layout, plan) = match round {
                    0 => (None, Plan::Win),
                    1 => (None, Plan::LoseAfter(1)),
                    2 => (everything.map(|_| layouts::corners(dims)), Plan::Win),
                    _ => (everything, Plan::Rush),
                };
                if stage.admits(&self.driver.allowance)
                    && (round < 4 || !self.assignment.game_rules().safe_first)
                {
                    self.play(
                        Request { layout: layout.or(random.layout.clone()), ..random },
                        plan,
                        Habits::default(),
                        None,
                        rng,
                    )?;
                }
            }
        }
        Ok(())
    }
}

fn special_games(dims: Dims, assignment: &Assignment, rng: &mut Rng) -> Vec<(Layout, Plan)> {
    let script = |cells: Vec<Pos>| Plan::Script(cells.into_iter().map(Move::open).collect());
    let middle = layouts::middle(dims);
    let mut games = vec![
        (Mines::Count(dims.area() * 2 / 5).place(dims, rng), Plan::WinByNumbers),
        (layouts::ring(dims, 0), Plan::Win),
        (layouts::corners(dims), Plan::WinByNumbers),
        (layouts::corners(dims), Plan::LoseAfter(2)),
        (Layout::with_mines(dims, [middle]), Plan::WinByNumbers),
    ];
    games.extend(
        layouts::diagonal_gates(dims).into_iter().map(|(layout, start)| (layout, script(vec![start]))),
    );
    games.extend(
        layouts::walls(dims).map(|wall| (wall, script(vec![dims.nth(0), dims.nth(dims.area() - 1)]))),
    );
    // From the corner across the board, an index that wraps or overruns meets the mines.
    let far = dims.nth(dims.area() - 1);
    let opposite = |edge: Layout| {
        let start = if edge[dims.nth(0)] && !edge[far] { far } else { dims.nth(0) };
        let moves = [start].into_iter().chain(edge.all(true).last()).collect();
        (edge, script(moves))
    };
    games.extend(layouts::edges(dims).map(opposite));
    games.extend(layouts::lone_neighbours(dims).map(|(layout, cells)| (layout, script(cells))));
    // A loss that leaves as many cells hidden as there are mines, which is also the test for a win.
    let chequered = Layout::from_fn(dims, |pos| (pos.row + pos.col) % 2 == 1);
    games.push((
        chequered,
        script([0, 1][1 - dims.area() % 2..].iter().map(|&index| dims.nth(index)).collect()),
    ));
    games.extend((1..=8).map(|mines| (layouts::ring(dims, mines), script(vec![middle]))));
    games.extend((!assignment.game_rules().safe_first).then(|| (Layout::filled(dims, true), Plan::Rush)));
    games
}

/// Adds what a game showed to what is known of its seed. False if the two contradict each other.
fn learn(known: &mut Known, record: &Record) -> bool {
    let (board, last) = (record.board(), &record.turns[record.turns.len() - 1]);
    let hit = last
        .played()
        .filter(|chosen| chosen.cells.len() == 1 && last.is_last())
        .map(|chosen| chosen.cells[0]);
    let is_mine =
        |pos: Pos| Some(pos) == hit || last.board.as_ref().is_some_and(|board| board[pos] == Cell::Mine);
    let won = last.claim == crate::referee::Claim::Win;
    let mut seen = board.iter().filter_map(|(pos, cell)| {
        if is_mine(pos) && !won { Some((pos, true)) } else { cell.is_open().then_some((pos, false)) }
    });
    board.dims() == known.dims() && seen.all(|(pos, mine)| known[pos].replace(mine) != Some(!mine))
}
