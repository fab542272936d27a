//! Finds out, by playing, how a program is spoken to and what can be planted in it.

use anyhow::Result;

use super::{Driver, Record};
use crate::assignment::{Dialogue, Naming};
use crate::game::{Cell, Dims, Layout, Mines, Move, Pos, Rng};
use crate::reader::{Prompt, classify};
use crate::referee::{Then, Turn};

/// Evidence that planting took, in bits: a program that ignores the layout gets this far about once in 2^30.
const CONVINCING: f64 = 30.0;

pub struct Survey {
    /// The first game that showed a board, or else the last attempt.
    pub first: Record,
    pub takes_layouts: bool,
    /// Why the shim could not plant.
    pub refusal: Option<String>,
    pub takes_sizes: bool,
    /// A game in which the stated form of move did not work, though another does.
    pub other_form: Option<Record>,
    /// A game whose last move landed on another cell. The driver now aims to make up for it.
    pub misaimed: Option<(Misaimed, Record)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misaimed {
    Swapped,
    DrawnSwapped,
    CountsFromOne,
}

enum Trial {
    Works,
    Swapped(Record),
    /// With a game in which a move failed, if there was one.
    Unproven(Option<Record>),
}

impl Driver<'_> {
    pub fn survey(&mut self, seed: u64) -> Result<Survey> {
        let rng = &mut Rng::stream(seed, "survey");
        let first = self.first_game(rng)?;
        let mut survey = Survey {
            first,
            takes_layouts: false,
            refusal: None,
            takes_sizes: false,
            other_form: None,
            misaimed: None,
        };
        if !survey.first.has_board() {
            return Ok(survey);
        }
        self.native = Some(survey.first.dims);
        self.hidden = survey.first.hidden;
        self.calibrate(&mut survey, rng)?;
        survey.takes_sizes = self.assignment.sizes().is_some() && self.takes_sizes(rng)?;
        let went_by_the_rules = self.confirm_planting(&mut survey, rng)?;
        let may_be_planted = survey.refusal.is_none() && (survey.takes_layouts || self.program.is_shimmed());
        if !went_by_the_rules && may_be_planted && self.shows_layouts_transposed(&survey, rng)? {
            self.plants_transposed = true;
            self.confirm_planting(&mut survey, rng)?;
            if let Some((how @ Misaimed::Swapped, _)) = &mut survey.misaimed {
                *how = Misaimed::DrawnSwapped;
            }
        }
        Ok(survey)
    }

    fn first_game(&mut self, rng: &mut Rng) -> Result<Record> {
        let mut stage = self.allowance.stage(4, 0.0);
        loop {
            let mut live = self.start(self.blind(self.home(), rng.word()))?;
            if !live.record.has_board() && live.goes_on() {
                live.play(&Move::open(Pos::new(1, 1)))?;
            }
            let record = { live }.record;
            let asked_yes_or_no =
                record.own_questions.iter().any(|asked| matches!(classify(asked), Prompt::YesNo(_)));
            // Without a first board, only a move can show one, and that move may be unlucky.
            let may_differ = asked_yes_or_no || record.turns.len() > 1;
            if record.has_board() || !may_differ || !stage.admits(&self.allowance) {
                return Ok(record);
            }
            self.contrary ^= asked_yes_or_no;
            self.move_prompts.clear();
        }
    }

    fn calibrate(&mut self, survey: &mut Survey, rng: &mut Rng) -> Result<()> {
        let stated = self.assignment.dialogue.clone();
        let failed = match self.trial(12, rng)? {
            Trial::Works | Trial::Unproven(None) => return Ok(()),
            Trial::Swapped(record) => {
                let swap = |line: &String| {
                    line.replace("{row}", "\0").replace("{col}", "{row}").replace('\0', "{col}")
                };
                self.speak(Dialogue { templates: stated.templates.iter().map(swap).collect(), ..stated });
                survey.misaimed = Some((Misaimed::Swapped, record));
                return Ok(());
            }
            Trial::Unproven(Some(record)) => record,
        };
        let mut stage = self.allowance.stage(4, 3.0);
        let labels =
            (survey.first.labels.0.unwrap_or(stated.rows), survey.first.labels.1.unwrap_or(stated.cols));
        for form in other_forms(&stated, labels) {
            if !stage.admits(&self.allowance) {
                break;
            }
            let against_labels = (form.rows, form.cols) != labels;
            self.speak(form);
            if matches!(self.trial(8, rng)?, Trial::Works) {
                match against_labels {
                    true => survey.misaimed = Some((Misaimed::CountsFromOne, failed)),
                    false => survey.other_form = Some(failed),
                }
                return Ok(());
            }
        }
        self.speak(stated);
        Ok(())
    }

    fn speak(&mut self, dialogue: Dialogue) {
        self.spoken.dialogue = dialogue;
        self.move_prompts.clear();
    }

    /// Looks for a move that opens its own cell and no other, which only the right form of move can do.
    fn trial(&mut self, games: usize, rng: &mut Rng) -> Result<Trial> {
        let (mut failed, mut failures) = (None, 0);
        let mut stage = self.allowance.stage(games, 0.0);
        while failures < 6 && stage.admits(&self.allowance) {
            let mut live = self.start(self.blind(self.home(), rng.word()))?;
            // A board that is misread may hide its cells again, so the moves are counted.
            while live.goes_on() && live.record.turns.len() <= live.record.dims.area() {
                let before = live.record.board();
                let is_hidden = |pos: Pos| before.dims().contains(pos) && before[pos] == Cell::Hidden;
                let telling = |pos: &Pos| pos.row != pos.col && is_hidden(pos.transposed());
                let Some(pos) = rng.pick(&before.all(Cell::Hidden).filter(telling).collect::<Vec<_>>())
                else {
                    break;
                };
                live.play(&Move::open(pos))?;
                let after = live.record.board();
                match after.differences(&before).collect::<Vec<_>>()[..] {
                    [only] if only == pos => return Ok(Trial::Works),
                    [only] if only == pos.transposed() => return Ok(Trial::Swapped({ live }.record)),
                    _ if after[pos] != Cell::Hidden || live.last().0.then == Then::Ends => {}
                    _ => {
                        failures += 1;
                        failed.get_or_insert_with(|| live.record.clone());
                        break;
                    }
                }
            }
        }
        Ok(Trial::Unproven(failed))
    }

    fn takes_sizes(&mut self, rng: &mut Rng) -> Result<bool> {
        if self.assignment.dialogue.asks_size() || self.program.is_resizable() {
            return Ok(true);
        }
        let sizes = self.assignment.sizes().into_iter().flatten().map(Dims::square);
        let Some(other) = sizes.filter(|&dims| dims != self.home()).min_by_key(|dims| dims.rows.abs_diff(6))
        else {
            return Ok(false);
        };
        let record = self.start(self.blind(other, rng.word()))?.record;
        Ok(record.dims == other && (record.has_board() || record.turns[0].then != Then::AsksMove))
    }

    fn roomy_dims(&self, survey: &Survey) -> Dims {
        if self.home().area() >= 16 || !survey.takes_sizes { self.home() } else { self.assignment.dims() }
    }

    /// Plants the top row and plays at the foot of the left column. The number, the loss and the mines
    /// that are shown each have a vote, since one of them alone may be swapped by mistake.
    fn shows_layouts_transposed(&mut self, survey: &Survey, rng: &mut Rng) -> Result<bool> {
        let dims = self.roomy_dims(survey);
        if dims.rows != dims.cols || dims.rows < 3 {
            return Ok(false);
        }
        let layout = Layout::from_fn(dims, |pos| pos.row == 0);
        let (beside, foot) = (Pos::new(dims.rows - 1, 1), Pos::new(dims.rows - 1, 0));
        let mut live = self.start(self.planted(layout.clone(), rng.word()))?;
        for pos in [beside, foot, Pos::new(0, 0)] {
            if live.goes_on() && live.record.dims == dims {
                live.play(&Move::open(pos))?;
            }
        }
        let (turns, board) = (&live.record.turns, live.last().0.board.as_ref());
        let votes = [
            turns
                .get(1)
                .and_then(|turn| turn.board.as_ref())
                .is_some_and(|board| matches!(board[beside], Cell::Open(1..))),
            turns.get(2).is_some_and(Turn::says_lost),
            board.is_some_and(|board| board.all(Cell::Mine).eq(layout.transposed().all(true))),
        ];
        Ok(votes.into_iter().filter(|&vote| vote).count() >= 2)
    }

    /// Returns whether the games that it played were without fault.
    fn confirm_planting(&mut self, survey: &mut Survey, rng: &mut Rng) -> Result<bool> {
        let (dims, assignment) = (self.roomy_dims(survey), self.assignment);
        let mut is_faultless = true;
        let mines = match self.assignment.mines(self.assignment.setup(dims)) {
            count @ Mines::Count(_) => count,
            _ => Mines::Count(dims.area() / 3),
        };
        let mut bits = 0.0;
        let mut stage = self.allowance.stage(10, 0.0);
        while bits > -6.0 && bits < CONVINCING && stage.admits(&self.allowance) {
            let layout = mines.place(dims, rng);
            let mut cells: Vec<Pos> = dims.positions().collect();
            rng.shuffle(&mut cells);
            let numbers = cells.iter().filter(|&&pos| !layout[pos] && layout.adjacent_mines(pos) > 0);
            let moves: Vec<Pos> = numbers
                .take((dims.area() / 3).min(6))
                .chain(cells.iter().find(|&&pos| layout[pos]))
                .copied()
                .collect();
            let mut live = self.start(self.planted(layout.clone(), rng.word()))?;
            for pos in moves {
                if live.goes_on() && live.record.dims == dims {
                    live.play(&Move::open(pos))?;
                    bits += evidence(live.last().0, pos, &layout);
                }
            }
            if live.record.planted().is_none() {
                survey.refusal = { live }.record.refusal;
                return Ok(is_faultless);
            }
            is_faultless &= live.record.judge(assignment).findings.is_empty();
        }
        survey.takes_layouts = bits >= CONVINCING;
        Ok(is_faultless)
    }
}

/// How much one move says for the layout having been taken. A faulty program gets the numbers or the
/// loss wrong, seldom both, so either can convince alone.
fn evidence(turn: &Turn, pos: Pos, layout: &Layout) -> f64 {
    let dims = layout.dims();
    if let Some(board) = turn.board.as_ref().filter(|board| board.count(Cell::Mine) > 0) {
        let shown = board.count(Cell::Mine);
        let all_planted = |turned: bool| {
            board
                .all(Cell::Mine)
                .map(|pos| if turned { pos.transposed() } else { pos })
                .all(|pos| dims.contains(pos) && layout[pos])
        };
        if shown > 1 && (all_planted(false) || all_planted(true)) {
            return shown as f64 * (dims.area() as f64 / layout.count(true) as f64).log2();
        }
    }
    match (layout[pos], turn.board.as_ref().map(|board| board[pos])) {
        _ if turn.then == Then::Breaks => 0.0,
        (true, _) if turn.is_last() => 2.0,
        (false, Some(Cell::Open(shown))) if shown == layout.adjacent_mines(pos) => {
            if shown > 1 {
                2.0
            } else {
                1.0
            }
        }
        (false, Some(Cell::Open(_))) => -0.5,
        _ => -3.0,
    }
}

fn other_forms(stated: &Dialogue, labels: (Naming, Naming)) -> Vec<Dialogue> {
    let mut templates = vec![stated.templates.clone()];
    if !stated.templates.concat().contains("{action}") {
        let mut usual: Vec<&[&str]> = vec![&["{row},{col}"], &["{row} {col}"], &["{row}", "{col}"]];
        if labels.0.is_letters() != labels.1.is_letters() {
            usual.push(if labels.0.is_letters() { &["{row}{col}"] } else { &["{col}{row}"] });
        }
        templates.extend(usual.into_iter().map(|lines| lines.iter().map(|&line| line.to_owned()).collect()));
    }
    let form = |templates: Vec<String>, (rows, cols)| Dialogue { templates, rows, cols, ..stated.clone() };
    let mut forms: Vec<Dialogue> = templates.into_iter().map(|lines| form(lines, labels)).collect();
    if labels == (Naming::Zero, Naming::Zero) {
        forms.push(form(stated.templates.clone(), (Naming::One, Naming::One)));
    }
    forms.retain(|form| form != stated);
    forms.dedup();
    forms
}
