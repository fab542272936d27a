//! Games that leave the beaten path: bad input, and bad answers to opening questions.

use anyhow::Result;

use super::blame::blame;
use super::campaign::Campaign;
use crate::assignment::{Asks, Assignment, Defect, Parsed, Partial};
use crate::driver::{Live, Request};
use crate::game::{Action, Cell, Dims, Move, Pos, Rng};
use crate::reader::{has_a_word, same_wording};
use crate::referee::{Fault, Finding, Habits, Intent, Plan, Then, Topic};

/// Two games with this many miss every mine about once in 5,000 gradings, at odds of 1 in 10.
const MOST_SUSPECTS: usize = 40;
/// Past the usual buffers. A line editor redraws a much longer line too slowly.
const LONG_LINE: usize = 1100;
const SMALL_SIDE: usize = 4;

impl Campaign<'_, '_> {
    pub fn bad_input_games(&mut self) -> Result<()> {
        let rng = &mut self.rng("bad input");
        let usual = if self.has_one_line_moves() { 2 } else { 3 };
        self.bad_input_round(&Intent::OffBoard, self.arena, usual, rng)?;
        // Bounds that suit the usual size may be wrong for another.
        let small = Dims::square(SMALL_SIDE);
        if self.survey.takes_sizes
            && self.assignment.allows(small)
            && small != self.arena
            && blame(&self.played)
                .keys()
                .all(|topic| !matches!(topic, Topic::Start | Topic::Size | Topic::Range))
        {
            self.bad_input_round(&Intent::OffBoard, small, 1, rng)?;
        }
        self.bad_input_round(&Intent::Malformed, self.arena, usual, rng)
    }

    fn has_one_line_moves(&self) -> bool {
        self.driver.spoken.dialogue.templates.len() == 1
    }

    /// Bad input comes on an untouched board, where any effect shows, and then between a good move and a mine.
    fn bad_input_round(&mut self, intent: &Intent, dims: Dims, games: usize, rng: &mut Rng) -> Result<()> {
        let topic = if *intent == Intent::OffBoard { Topic::Range } else { Topic::Malformed };
        let one_line = self.has_one_line_moves();
        let mut stage = self.driver.allowance.stage(12, 0.0);
        let mut completed = 0;
        while completed < games && stage.admits(&self.driver.allowance) {
            let request = self.any_game(dims, rng);
            let plan = if completed == 1 { Plan::LoseAfter(1) } else { Plan::WinByNumbers };
            let mut player = self.player(&request, plan, Habits::default(), rng);
            let mut live = self.driver.start(request)?;
            if live.record.dims != dims {
                break;
            }
            live.play_on(&mut player, usize::from(completed > 0 || !one_line))?;
            let board = live.record.board();
            // With several prompts, a move that is cut short is completed on an open cell.
            let targets: Vec<Pos> =
                board.iter().filter(|&(_, cell)| cell.is_open() != one_line).map(|(pos, _)| pos).collect();
            let Some(target) = rng.pick(&targets).filter(|_| live.goes_on()) else { continue };
            let mut suspects: Vec<Pos> = match live.record.planted() {
                Some(layout) => layout.all(true).take(2).collect(),
                None => board.all(Cell::Hidden).collect(),
            };
            rng.shuffle(&mut suspects);
            suspects.truncate(MOST_SUSPECTS);
            let silent = probe(&mut live, intent, target, &suspects)?;
            live.play_on(&mut player, if completed == 0 { 30 } else { 2 })?;
            let record = { live }.record;
            let findings = &mut self.keep(record, Some(topic)).judgement.findings;
            findings.extend(silent.map(|turn| Finding::new(topic, Fault::NoPrompt, turn)));
            completed += if findings.iter().any(|finding| finding.topic == topic) { games } else { 1 };
        }
        Ok(())
    }

    pub fn bad_answer_games(&mut self) -> Result<()> {
        if self.assignment.listed_checks().iter().all(|check| check.id != Topic::Opening.id()) {
            return Ok(());
        }
        let mut stage = self.driver.allowance.stage(4, 2.0);
        for (index, question) in self.assignment.dialogue.questions.iter().enumerate() {
            let answers: &[&str] = match question.about() {
                None => &[],
                Some(Asks::Level) => &["abc", ""],
                Some(_) => &["abc", "", "-1"],
            };
            for &answer in answers.iter().filter(|_| stage.admits(&self.driver.allowance)).collect::<Vec<_>>()
            {
                let request = Request {
                    bad_answer: Some((index, answer.to_owned())),
                    ..self.driver.blind(self.arena, 0)
                };
                let record = self.driver.start(request)?.record;
                let asks_again = record.screens[0]
                    .prompt
                    .as_ref()
                    .is_some_and(|prompt| record.questions.iter().any(|asked| same_wording(asked, prompt)));
                let fault =
                    if record.turns[0].then == Then::Breaks { Fault::Breaks } else { Fault::BadInputActs };
                let judgement = &mut self.keep(record, Some(Topic::Opening)).judgement;
                judgement.findings =
                    Vec::from_iter((!asks_again).then(|| Finding::new(Topic::Opening, fault, 0)));
                judgement.tried = [Topic::Opening].into();
            }
        }
        Ok(())
    }
}

/// Types every bad move of one kind, until one has an effect. Returns a turn that got no reply at all.
fn probe(live: &mut Live, intent: &Intent, target: Pos, suspects: &[Pos]) -> Result<Option<usize>> {
    let (spoken, dims) = (live.driver.spoken.clone(), live.record.dims);
    let harmless = spoken.type_move(dims, &Move::open(target));
    // Above an empty prompt stands the board's last row.
    let screen = live.last().1;
    let prompts = screen.prompt.as_deref().is_some_and(has_a_word)
        || screen.shown.lines.last().is_some_and(|line| !line.is_empty());
    let before = live.record.board();
    // At separate prompts, the good lines of a spoilt move may be kept and played.
    let stays_harmless = |lines: &[String]| {
        let is_kept = |index: usize| {
            spoken.read_line(dims, index, &lines[index], &mut Partial::default()) == Parsed::Accepted
        };
        (0..lines.len()).all(|index| lines[index] == harmless[index] || !is_kept(index))
    };
    for lines in bad_moves(&spoken, dims, target)
        .into_iter()
        .chain(wrapping_moves(&spoken, dims, suspects))
        .filter(|lines| kind_of(&spoken, dims, lines).as_ref() == Some(intent) && stays_harmless(lines))
    {
        live.type_spoilt(intent.clone(), &lines, &harmless)?;
        // Reading with scanf skips blank lines without a word, which is no fault.
        let silent = live.last().1.shown.lines.concat().is_empty()
            && prompts
            && lines.concat().contains(char::is_alphanumeric);
        if !live.goes_on()
            || live.record.board() != before
            || !live.driver.has_distinct_prompts() && lines.len() > 1
        {
            break;
        } else if silent {
            return Ok(Some(live.record.turns.len() - 1));
        }
    }
    Ok(None)
}

/// What the reference makes of these lines; `None` for a good move.
fn kind_of(spoken: &Assignment, dims: Dims, lines: &[String]) -> Option<Intent> {
    let mut partial = Partial::default();
    lines.iter().enumerate().find_map(|(index, line)| {
        match spoken.read_line(dims, index, line, &mut partial) {
            Parsed::Accepted => None,
            Parsed::OffBoard => Some(Intent::OffBoard),
            Parsed::Malformed => Some(Intent::Malformed),
        }
    })
}

/// Bad moves near the target, the easiest to understand first.
fn bad_moves(spoken: &Assignment, dims: Dims, target: Pos) -> Vec<Vec<String>> {
    let dialogue = &spoken.dialogue;
    let (row, col) = (spoken.row_name(dims, target.row), spoken.col_name(target.col));
    let with = |row: &str, col: &str| spoken.type_names(&[(row.to_owned(), col.to_owned())], Action::Open);
    let good = with(&row, &col);
    let mut moves = vec![with("a", "b"), with(&row, "b"), with("a", &col), with("one", "two")];
    for (line, template) in dialogue.templates.iter().enumerate() {
        let mut texts = vec![String::new(), "   ".to_owned(), "abc".to_owned(), "z".repeat(LONG_LINE)];
        if template.contains("{row}") && template.contains("{col}") {
            let separator = if template.contains(',') { "," } else { " " };
            texts.extend([row.clone(), format!("{row}x{col}")]);
            texts.extend((!spoken.tolerates(Defect::OddPair)).then(|| format!("{}{separator}1", good[line])));
        }
        moves.extend(texts.into_iter().map(|text| [&good[..line], &[text], &good[line + 1..]].concat()));
    }
    moves.extend([with(&format!("{row}.5"), &col), with("", ""), with("é", "ü")]);
    moves.extend((!dialogue.pairs).then(|| [with(&row, ""), with("", &col)]).into_iter().flatten());
    for (naming, count, is_row) in [(dialogue.rows, dims.rows, true), (dialogue.cols, dims.cols, false)] {
        let count = count as i64;
        let mut names = vec![naming.name(-1), naming.name(count)];
        if !naming.is_letters() {
            names.extend([
                naming.name(count.max(10) + 2),
                "110".to_owned(),
                naming.name(-count),
                "9".repeat(20),
            ]);
        }
        moves.extend(names.iter().map(|name| if is_row { with(name, &col) } else { with(&row, name) }));
    }
    moves.extend(
        [-1, dims.rows.max(dims.cols).max(10) as i64 + 2]
            .map(|index| with(&dialogue.rows.name(index), &dialogue.cols.name(index))),
    );
    moves
}

/// Negative moves that Python would take for these cells. Only the test for a mine may be unguarded.
fn wrapping_moves(spoken: &Assignment, dims: Dims, cells: &[Pos]) -> Vec<Vec<String>> {
    let wrapped = |name: String, count: usize| Some((name.parse::<i64>().ok()? - count as i64).to_string());
    let lines = |(index, pos): (usize, &Pos)| {
        let (row, col) = (spoken.row_name(dims, pos.row), spoken.col_name(pos.col));
        let names =
            if index % 2 == 0 { (wrapped(row, dims.rows)?, col) } else { (row, wrapped(col, dims.cols)?) };
        Some(spoken.type_names(&[names], Action::Open))
    };
    cells.iter().enumerate().filter_map(lines).collect()
}
