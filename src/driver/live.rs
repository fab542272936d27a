//! One game in progress.

use anyhow::Result;

use super::opening::{Answer, Opening};
use super::record::clock_second;
use super::{Driver, Record, Request, Screen, Shown, Trouble};
use crate::game::{Action, Board, Cell, Loss, Move};
use crate::reader::{
    Context, Prompt, Reader, Said, classify, has_a_word, last_prompt, same_wording, verdict,
};
use crate::referee::{Claim, Intent, Player, Then, Turn};
use crate::submission::{Notes, read_notes};
use crate::terminal::{Reply, Session, State};

/// More opening questions than this are a loop.
const MOST_OWN_QUESTIONS: usize = 8;
/// Only the end of a longer reply is read.
const MOST_LINES: usize = 1000;

pub struct Live<'d, 'a> {
    pub driver: &'d mut Driver<'a>,
    pub record: Record,
    session: Session,
    reader: Option<Reader>,
    /// The words of the opening screen. A banner that comes back is no verdict.
    standing: Vec<String>,
    note_bytes: Vec<u8>,
    notes: Notes,
    pending: Pending,
}

/// What has passed since the last turn.
struct Pending {
    screen: Screen,
    lines: Vec<String>,
    /// Where the newest reply begins in `lines`.
    newest: usize,
    state: State,
}

impl Pending {
    fn prompt(&self) -> &str {
        last_prompt(&self.lines[self.newest..])
    }
}

impl<'d, 'a> Live<'d, 'a> {
    pub(super) fn begin(
        driver: &'d mut Driver<'a>,
        mut session: Session,
        request: Request,
        launched: u64,
    ) -> Result<Self> {
        let reply = session.settle(driver.allowance.patience(true))?;
        if driver.program.is_shimmed() && session.is_cold() {
            driver.allowance.excuse_start_up();
        }
        let pending = Pending { screen: Screen::default(), lines: Vec::new(), newest: 0, state: reply.state };
        let record = new_record(request, launched);
        let (note_bytes, notes) = Default::default();
        let mut live =
            Self { driver, record, session, reader: None, standing: Vec::new(), note_bytes, notes, pending };
        live.take(reply, true);
        live.open()?;
        Ok(live)
    }

    pub fn last(&self) -> (&Turn, &Screen) {
        let last = self.record.turns.len() - 1;
        (&self.record.turns[last], &self.record.screens[last])
    }

    pub fn goes_on(&self) -> bool {
        !self.last().0.is_last() && !self.driver.allowance.is_used_up()
    }

    pub fn play(&mut self, chosen: &Move) -> Result<()> {
        let lines = self.driver.spoken.type_move(self.record.dims, chosen);
        for (index, line) in lines.iter().enumerate() {
            let prompt = self.pending.prompt().to_owned();
            let was_refused =
                self.driver.has_distinct_prompts() && self.driver.line_asked_for(&prompt) != Some(index);
            if index > 0 && (was_refused || self.pending.state != State::Waiting) {
                break;
            }
            if index == self.driver.move_prompts.len() {
                self.driver.move_prompts.push(prompt);
            }
            self.type_line(line, false)?;
        }
        self.conclude(Intent::Play(chosen.clone()))
    }

    /// Lets the player move until the game ends, or for at most `moves` moves.
    pub fn play_on(&mut self, player: &mut Player, moves: usize) -> Result<()> {
        for _ in 0..moves {
            let Some(chosen) = self.goes_on().then(|| player.next(&self.record.board())).flatten() else {
                break;
            };
            self.play(&chosen)?;
        }
        Ok(())
    }

    /// Types lines as they are.
    pub fn type_all(&mut self, intent: Intent, lines: &[String]) -> Result<()> {
        lines.iter().try_for_each(|line| self.type_line(line, false))?;
        self.conclude(intent)
    }

    /// Types a spoilt move. A program may object at once or after the last line, so each prompt that
    /// comes again gets its line of the `harmless` move, until the first prompt is back.
    pub fn type_spoilt(&mut self, intent: Intent, spoilt: &[String], harmless: &[String]) -> Result<()> {
        let mut unsent: Vec<Option<&String>> = spoilt.iter().map(Some).collect();
        let mut line = 0;
        for _ in 0..2 * spoilt.len() {
            self.type_line(unsent[line].take().unwrap_or(&harmless[line]), false)?;
            match self.driver.line_asked_for(self.pending.prompt()) {
                Some(next @ 1..) if self.pending.state == State::Waiting => line = next,
                _ => break,
            }
        }
        self.conclude(intent)
    }

    /// Answers the question about another game. Returns the finished game, and begins a new record.
    pub fn answer_retry(&mut self, answer: &str) -> Result<Record> {
        let request = Request { layout: None, ..self.record.request.clone() };
        let finished = std::mem::replace(&mut self.record, new_record(request, clock_second()));
        self.reader = None;
        self.pending.lines = vec![self.pending.prompt().to_owned() + " "];
        self.pending.newest = 0;
        self.driver.games += usize::from(answer == self.driver.assignment.dialogue.yes);
        self.type_line(answer, true)?;
        self.open()?;
        Ok(finished)
    }

    fn type_line(&mut self, line: &str, starting: bool) -> Result<()> {
        if self.pending.state != State::Waiting {
            return Ok(());
        }
        let reply = self.session.type_line(line.as_bytes(), self.driver.allowance.patience(starting))?;
        let prompt = self.pending.prompt().to_owned();
        let pending = &mut self.pending;
        if pending.screen.typed.is_empty() && !(starting && self.record.turns.is_empty()) {
            pending.lines.clear();
        } else if let Some(prompt_line) = pending.lines.last_mut() {
            prompt_line.extend(line.chars().take(60));
        }
        pending.screen.asked.push(prompt);
        pending.screen.typed.push(line.to_owned());
        self.take(reply, starting);
        Ok(())
    }

    fn take(&mut self, mut reply: Reply, starting: bool) {
        self.driver.allowance.charge(&reply, starting);
        self.pending.newest = self.pending.lines.len();
        self.pending.lines.extend(reply.lines.drain(reply.lines.len().saturating_sub(MOST_LINES)..));
        self.pending.state = reply.state;
        let fresh = self.session.take_notes();
        if !fresh.is_empty() && self.note_bytes.len() < 1 << 16 {
            self.note_bytes.extend(fresh);
            self.notes = read_notes(&self.note_bytes);
            self.record.refusal = self.notes.refused.clone();
            self.record.has_restless_mines = self.notes.restless;
        }
    }

    fn open(&mut self) -> Result<()> {
        loop {
            let newest = &self.pending.lines[self.pending.newest..];
            let usual = self.driver.assignment.board.hidden;
            let reader = self.driver.learn(newest, self.record.request.setup.dims, false);
            self.reader = reader.filter(|reader| reader.may_begin_game(usual)).or(self.reader.take());
            if self.pending.state != State::Waiting || self.record.own_questions.len() >= MOST_OWN_QUESTIONS {
                break;
            }
            let opening = Opening {
                assignment: self.driver.assignment,
                setup: self.record.request.setup,
                contrary: self.driver.contrary,
                answered: self.record.questions.len(),
                own_questions: &self.record.own_questions,
                has_board: self.reader.is_some(),
            };
            let prompt = self.pending.prompt().to_owned();
            match opening.answer(newest) {
                Answer::Ready => break,
                Answer::Own(text) => {
                    self.record.own_questions.push(prompt);
                    self.type_line(&text, true)?;
                }
                Answer::Stated(index, text) => {
                    self.record.questions.push(prompt);
                    let bad = self.record.request.bad_answer.clone().filter(|(at, _)| *at == index);
                    self.type_line(bad.as_ref().map_or(&text, |(_, bad)| bad), true)?;
                    if bad.is_some() {
                        break;
                    }
                }
            }
        }
        self.conclude(Intent::Start)
    }

    /// Reads what has passed, and records it as a turn.
    fn conclude(&mut self, intent: Intent) -> Result<()> {
        let starting = intent == Intent::Start;
        for _ in 0..2 {
            let prompt = self.pending.prompt();
            if !starting
                && self.driver.line_asked_for(prompt).is_none()
                && classify(prompt) == Prompt::PressEnter
            {
                self.type_line("", false)?;
            }
        }
        let (state, prompt) = (self.pending.state, self.pending.prompt().to_owned());
        let mut screen = std::mem::take(&mut self.pending.screen);
        let lines = self.pending.lines.clone();
        screen.trouble = Trouble::of(state, &lines, self.notes.crash.as_ref());
        screen.prompt = (state == State::Waiting).then(|| prompt.clone());
        screen.news = self.news(&lines, starting);
        // A traceback quotes source lines, and with them any message that they print.
        let spoken = screen.news.iter().take_while(|line| !line.starts_with("Traceback"));
        let mut said = verdict(spoken.map(String::as_str), &self.driver.assignment.dialogue);

        if self.reader.is_none() && !starting {
            self.reader = self.driver.learn(&lines, self.record.request.setup.dims, true);
            self.standing
                .extend(screen.news.iter().filter(|_| state == State::Waiting && !said.plainly).cloned());
        }
        let asks_move = state == State::Waiting
            && (self.driver.line_asked_for(&prompt).is_some() || (starting && !self.is_won_at_once(&prompt)));
        let over =
            !starting && (state != State::Waiting || said.plainly || (!asks_move && (said.win || said.loss)));
        let context = match &intent {
            _ if over && (self.record.request.has_only_mines() || (said.loss && !said.win)) => Context::Lost,
            _ if over || starting => Context::Ended,
            Intent::Play(chosen) if chosen.action == Action::Flag => Context::Flagged,
            _ => Context::Opened,
        };
        let board = self.read_board(lines, over, context, &mut screen).filter(|board| {
            // A move made before the first board may lie outside it.
            !matches!(&intent, Intent::Play(chosen) if !chosen.cells.iter().all(|&pos| board.dims().contains(pos)))
        });
        let board = self.with_minefield(board.as_ref(), &intent, context).or(board);
        said.anything |= !asks_move && !starting && self.has_picture(&screen);
        let mut turn = Turn { intent, board, claim: Claim::Silent, then: Then::AsksMove };
        let offers_another = matches!(classify_if(!asks_move, &prompt), Prompt::Again | Prompt::YesNo(_))
            && prompt.contains(['?', '/']);
        if screen.trouble.is_some() {
            turn.then = Then::Breaks;
        } else if state != State::Waiting
            || (!asks_move && (over || starting || offers_another || turn.shows_hit()))
            || (over && self.has_restarted(&screen))
        {
            turn.then = Then::Ends;
        }
        if turn.then != Then::AsksMove || (said.plainly && !starting) {
            turn.claim = claim(said);
        }
        // Once the game is over, the mines are no secret.
        self.record.shows_minefield &= !starting || turn.then == Then::AsksMove;
        self.record.turns.push(turn);
        self.record.screens.push(screen);
        self.record.seconds.1 = clock_second();
        Ok(())
    }

    fn news(&mut self, lines: &[String], starting: bool) -> Vec<String> {
        let dialogue = &self.driver.assignment.dialogue;
        let is_message = |line: &str| {
            [&dialogue.win, &dialogue.loss].iter().any(|message| line.contains(message.as_str()))
        };
        let worded = lines.iter().filter(|line| has_a_word(line) || is_message(line));
        let known = || self.standing.iter().chain(&self.driver.move_prompts);
        let fresh: Vec<&String> =
            worded.filter(|line| starting || !known().any(|standing| same_wording(standing, line))).collect();
        let news: Vec<String> = fresh[fresh.len().saturating_sub(60)..]
            .iter()
            .map(|line| line.trim().chars().take(200).collect())
            .collect();
        if starting {
            self.standing = news.clone();
        }
        news
    }

    fn read_board(
        &mut self,
        lines: Vec<String>,
        over: bool,
        context: Context,
        screen: &mut Screen,
    ) -> Option<Board> {
        self.reader.iter_mut().for_each(|reader| reader.blank_width = self.driver.blank_width);
        let Some((reader, sighting)) = self
            .reader
            .as_mut()
            .and_then(|reader| reader.sight(&lines, over).map(|sighting| (reader, sighting)))
        else {
            screen.shown = Shown::bounded(lines, None);
            return None;
        };
        if !self.record.has_board() {
            self.record.dims = reader.dims();
            self.record.hidden = Some(reader.symbols.hidden);
            self.record.labels = (reader.row_naming, reader.col_naming);
            self.record.shows_minefield = !over && reader.shows_minefield(&lines, &sighting.lines);
        }
        self.driver.blank_width = sighting.blank_width.or(self.driver.blank_width);
        let board = reader.symbols.read(&sighting.glyphs, context);
        screen.shown = Shown::bounded(lines, Some(sighting));
        Some(board)
    }

    /// A loss may show where the mines are in a grid of their own, instead of on the board.
    fn with_minefield(&self, board: Option<&Board>, intent: &Intent, context: Context) -> Option<Board> {
        let shown = board.map_or(0, |board| board.count(Cell::Mine));
        let Intent::Play(chosen) = intent else { return None };
        if context != Context::Lost || shown > 1 || self.driver.assignment.game_rules().loss != Loss::Mines {
            return None;
        }
        let board = board.cloned().unwrap_or_else(|| self.record.board());
        let mines = self
            .reader
            .as_ref()?
            .minefield(&self.pending.lines)
            .filter(|mines| mines.dims() == board.dims())?;
        let has_the_hit = chosen.cells.iter().any(|&pos| mines.dims().contains(pos) && mines[pos]);
        (has_the_hit && mines.count(true) > shown)
            .then(|| Board::from_fn(board.dims(), |pos| if mines[pos] { Cell::Mine } else { board[pos] }))
    }

    /// A board of nothing but mines may be won before the first move, and another question follows.
    fn is_won_at_once(&self, prompt: &str) -> bool {
        let request = &self.record.request;
        let may_be_full =
            request.has_only_mines() || (request.layout.is_none() && request.setup.dims.area() <= 9);
        may_be_full
            && self.reader.is_some()
            && !self.driver.move_prompts.is_empty()
            && classify(prompt) != Prompt::Move
    }

    /// Whether something without words, such as a banner drawn in strokes, stands beside the board.
    fn has_picture(&self, screen: &Screen) -> bool {
        let earlier = || self.record.screens.iter().take(2).flat_map(|screen| &screen.shown.lines);
        let is_row = |line: &str| self.reader.as_ref().is_some_and(|reader| reader.may_be_row(line));
        let mut lines = screen.shown.lines.iter().filter(|line| !line.trim().is_empty() && !has_a_word(line));
        lines.any(|line| !is_row(line) && !earlier().any(|seen| same_wording(seen, line)))
    }

    /// Whether a new game has begun unasked.
    fn has_restarted(&self, screen: &Screen) -> bool {
        let newest = self.reader.as_ref().and_then(|reader| reader.newest(&self.pending.lines));
        newest.is_some_and(|board| board.count(Cell::Hidden) == board.dims().area())
            && !screen.typed.is_empty()
    }
}

/// Spares the usual turn the cost of classifying a prompt that is known already.
fn classify_if(unknown: bool, prompt: &str) -> Prompt {
    if unknown { classify(prompt) } else { Prompt::Move }
}

fn claim(said: Said) -> Claim {
    match (said.win, said.loss) {
        (true, true) => Claim::Both,
        (true, false) => Claim::Win,
        (false, true) => Claim::Loss,
        (false, false) if said.anything => Claim::Unclear,
        (false, false) => Claim::Silent,
    }
}

fn new_record(request: Request, launched: u64) -> Record {
    Record {
        dims: request.setup.dims,
        request,
        turns: Vec::new(),
        screens: Vec::new(),
        questions: Vec::new(),
        own_questions: Vec::new(),
        labels: (None, None),
        hidden: None,
        shows_minefield: false,
        refusal: None,
        has_restless_mines: false,
        seconds: (launched, launched),
    }
}
