//! Which checks an assignment has, with their titles and points.

use super::Assignment;
use crate::game::Flags;

/// The checks that need no more than a terminal, in the order of a report.
pub(super) const FIXED: [(&str, &str); 18] = [
    ("game.start", "a hidden board comes first"),
    ("game.count", "opened cells show the right numbers"),
    ("game.cascade", "a move opens just the cells that it should"),
    ("game.repeat", "a move on an open cell does nothing"),
    ("game.first", "the first move is safe"),
    ("game.flag", "flags go where they are put"),
    ("game.pairs", "one line plays several cells"),
    ("game.loss", "a mine ends the game"),
    ("game.win", "the win comes exactly when it is due"),
    ("game.retry", "another game is offered"),
    ("game.size", "every board size works"),
    ("game.mines", "mines are placed at random, as often as stated"),
    ("input.opening", "a bad answer repeats the question"),
    ("input.malformed", "bad input repeats the prompt"),
    ("input.range", "moves off the board change nothing"),
    ("format.board", "the board looks as specified"),
    ("format.prompt", "the prompt reads as specified"),
    ("format.messages", "the closing messages read as specified"),
];

/// A check that is in force.
#[derive(Clone, Debug)]
pub struct Listed {
    pub id: String,
    pub title: String,
    pub points: f64,
    pub hidden: bool,
}

impl Assignment {
    pub fn listed_checks(&self) -> Vec<Listed> {
        let matches = |patterns: &[String], id: &str| patterns.iter().any(|pattern| selects(pattern, id));
        let in_force = |id: &str| self.applies(id) && !matches(&self.checks.off, id);
        let listed = self.every_check().into_iter().filter(|(id, _)| in_force(id)).map(|(id, title)| {
            let family = id.split('.').next().unwrap_or_default();
            let points = self.points.get(&id).or(self.points.get(family)).copied().unwrap_or(0.0);
            Listed { hidden: matches(&self.checks.hidden, &id), id, title, points }
        });
        listed.collect()
    }

    /// Ids and titles, also of the checks that these rules have no use for.
    pub(super) fn every_check(&self) -> Vec<(String, String)> {
        let name = |role| self.program.name_of(role);
        let functions = &self.program.functions;
        let mut all: Vec<_> = functions
            .iter()
            .map(|role| (format!("fn.{role}"), format!("{}() works alone", name(role))))
            .collect();
        if functions.iter().any(|role| role == "reveal") {
            all.push(("fn.recursive".into(), format!("{}() is recursive", name("reveal"))));
        }
        all.extend(FIXED.map(|(id, title)| (id.to_owned(), title.to_owned())));
        let runs = self.transcripts.iter().map(|run| &run.name);
        all.extend(runs.map(|run| (format!("transcript.{run}"), format!("the recorded run {run}"))));
        all
    }

    fn applies(&self, id: &str) -> bool {
        match id {
            "game.first" => self.rules.safe_first,
            "game.flag" => self.rules.flags != Flags::None,
            "game.pairs" => self.dialogue.pairs,
            "game.retry" => !self.dialogue.retry.is_empty(),
            "game.size" => self.sizes().is_some(),
            "input.opening" => self.dialogue.questions.iter().any(|question| question.about().is_some()),
            "format.prompt" => !self.dialogue.prompt.is_empty(),
            _ => true,
        }
    }
}

/// A pattern is an id, or a family as `game`, `game.` or `game.*`.
pub(super) fn selects(pattern: &str, id: &str) -> bool {
    pattern == id || id.split('.').next() == Some(pattern.trim_end_matches(['*', '.']))
}
