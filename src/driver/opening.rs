//! Answers what a program asks before it plays.

use crate::assignment::{Assignment, Setup};
use crate::reader::{Prompt, classify, last_prompt, same_wording};

pub(super) enum Answer {
    /// To the assignment's question with this index.
    Stated(usize, String),
    /// To a question of the program's own.
    Own(String),
    /// It is waiting for a move.
    Ready,
}

pub(super) struct Opening<'a> {
    pub assignment: &'a Assignment,
    pub setup: Setup,
    pub contrary: bool,
    pub answered: usize,
    pub own_questions: &'a [String],
    pub has_board: bool,
}

/// The part of a prompt that shares a line with the answer.
pub fn last_line(prompt: &str) -> &str {
    prompt.trim_end().lines().last().unwrap_or_default().trim()
}

impl Opening<'_> {
    pub fn answer(&self, lines: &[String]) -> Answer {
        let dialogue = &self.assignment.dialogue;
        let prompt = last_prompt(lines);
        let kind = classify(prompt);
        if let Some(question) = dialogue.questions.get(self.answered) {
            let is_another = kind == Prompt::PressEnter || (self.has_board && kind == Prompt::Move);
            if !is_another || same_wording(prompt, last_line(&question.ask)) {
                return Answer::Stated(self.answered, question.answer_for(self.setup));
            }
        }
        let times_asked = self.own_questions.iter().filter(|asked| same_wording(asked, prompt)).count();
        let in_turn = |answers: &[&str]| {
            answers.get(times_asked).map_or(Answer::Ready, |text| Answer::Own((*text).to_owned()))
        };
        let is_menu = lines.iter().any(|line| {
            ["1.", "1)", "[1]", "(1)", "1 -", "1-", "1:"]
                .iter()
                .any(|mark| line.trim_start().starts_with(mark))
        });
        let asks_level =
            ["difficulty", "level", "mode"].iter().any(|word| prompt.to_lowercase().contains(word));
        match kind {
            _ if same_wording(prompt, last_line(&dialogue.prompt_for(0))) => Answer::Ready,
            Prompt::PressEnter => in_turn(&[""; 4]),
            Prompt::YesNo(yes) if yes == self.contrary => in_turn(&["n", "no", "N"]),
            Prompt::YesNo(_) => in_turn(&["y", "yes", "Y"]),
            Prompt::Name => in_turn(&["Player"]),
            Prompt::Move => Answer::Ready,
            _ if self.has_board => Answer::Ready,
            Prompt::Size => {
                in_turn(&[&self.setup.dims.rows.to_string(), &self.assignment.dims().rows.to_string(), "5"])
            }
            Prompt::Mines if prompt.to_lowercase().contains("chance") => in_turn(&["10"]),
            Prompt::Mines => in_turn(&[&(self.setup.dims.area() / 10).max(1).to_string()]),
            Prompt::Again => in_turn(&["y", "1"]),
            Prompt::Other if is_menu || asks_level => in_turn(&["1", "easy", "e"]),
            Prompt::Other => Answer::Ready,
        }
    }
}
