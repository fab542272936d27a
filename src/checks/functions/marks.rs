//! Turns what was found out about a function into its share of the points.

use super::arguments::{is_stated, spelt};
use super::cases::Duty;
use super::exam::Examined;
use super::makers;
use super::role::Role;
use crate::checks::hints::{HARD_CODED, named};
use crate::checks::verdict::Verdict;
use crate::submission::calls::{Binding, Signature, Slot};

/// The share that a function earns which works, but not quite as stated.
const OTHERWISE_THAN_STATED: f64 = 0.75;
/// The share that a function earns which is wrong only off the board.
const UNGUARDED: f64 = 0.5;

/// The program's function for one role.
pub struct Subject {
    pub expected: String,
    pub name: String,
    pub signature: Signature,
}

pub fn missing(name: &str) -> Verdict {
    let advice = "The assignment requires a function of this name. Check its spelling.";
    Verdict::fail(format!("There is no function {name}().")).hinting(named("a function is missing", advice))
}

impl Subject {
    /// For a function of which the grader knows only the name.
    pub fn present(&self) -> Verdict {
        self.working(Vec::new(), format!("{}() is defined.", self.name))
    }

    pub fn maker(&self, judged: makers::Judged) -> Verdict {
        match judged {
            Err(verdict) => *verdict,
            Ok(mut quirks) => {
                if self.signature.required > 0 {
                    quirks.insert(0, "should take no arguments".into());
                }
                self.working(quirks, "It makes the right grid.".into())
            }
        }
    }

    pub fn examined(&self, role: Role, examined: Option<&Examined>, stand_ins: &[Binding]) -> Verdict {
        let stated = spelt(role.slots(), None);
        let Some(Examined { binding, reviews, leans }) = examined else {
            let own = self.signature.parameters.join(", ");
            return Verdict::fail(format!(
                "{}({own:.200}) cannot be called as {}({stated}).",
                self.name, self.expected
            ));
        };
        let mut quirks = Vec::new();
        if !is_stated(role, &binding.order) {
            let own = if binding.order.is_empty() {
                "no arguments".into()
            } else {
                format!("({})", spelt(&binding.order, None))
            };
            quirks.push(format!("takes {own} instead of ({stated})"));
        } else if binding.shared {
            let grid = if role.slots().contains(&Slot::Mines) { "grid" } else { "board" };
            quirks.push(format!("uses the game's own {grid} instead of the one that it is given"));
        }
        quirks.extend(reviews.iter().find_map(|review| review.quirk).map(str::to_owned));
        // The second size makes the best example.
        let by_clarity = reviews.iter().skip(1).take(1).chain(reviews);
        let Some((duty, verdict)) =
            by_clarity.filter_map(|review| review.wrong.as_ref()).min_by_key(|(duty, _)| duty)
        else {
            let helpers: Vec<_> = stand_ins.iter().map(|helper| format!("{}()", helper.function)).collect();
            let calls: usize =
                reviews.iter().flat_map(|review| &review.outcomes).map(|outcome| outcome.values.len()).sum();
            let given =
                if *leans { format!(", given a right {}", helpers.join(" and ")) } else { String::new() };
            return self.working(quirks, format!("Right in {calls} calls{given}."));
        };
        let (credit, verdict) = match duty {
            Duty::Main if reviews[0].does_main_duty() => {
                (UNGUARDED, verdict.clone().hinting(named(HARD_CODED.0, HARD_CODED.1)))
            }
            Duty::Main => (0.0, verdict.clone()),
            Duty::OffBoard => (UNGUARDED, verdict.clone()),
            Duty::OnMine => (OTHERWISE_THAN_STATED, verdict.clone()),
        };
        let renamed =
            (self.name != self.expected).then(|| format!("\nIt should also be named {}().", self.expected));
        Verdict { credit, message: verdict.message.clone() + &renamed.unwrap_or_default(), ..verdict }
    }

    fn working(&self, mut quirks: Vec<String>, praise: String) -> Verdict {
        if self.signature.is_method {
            quirks.insert(0, "is a method instead of a plain function".into());
        }
        let is_renamed = self.name != self.expected;
        if is_renamed {
            quirks.insert(0, format!("should be named {}()", self.expected));
        }
        if quirks.is_empty() {
            return Verdict::pass(praise);
        }
        let message = format!("{}() works, but it {}.", self.name, quirks.join(", and it "));
        let mistake =
            if is_renamed { "a function is renamed" } else { "a function differs from its description" };
        Verdict { credit: OTHERWISE_THAN_STATED, mistake: Some(mistake.to_owned()), ..Verdict::fail(message) }
    }
}

/// A reveal that works must be seen to recurse. A broken one may not get that far, so its source counts.
pub fn recursion(name: &str, exists: bool, examined: Option<&Examined>, in_source: bool) -> Verdict {
    let reviews = || examined.iter().flat_map(|examined| &examined.reviews);
    let works = examined.is_some() && reviews().all(|review| review.does_main_duty());
    let seen = reviews().flat_map(|review| &review.outcomes).any(|outcome| outcome.recursed);
    match () {
        () if !exists => Verdict::blocked("fn.reveal", &missing(name)),
        () if in_source && (seen || !works) => Verdict::pass(format!("{name}() is recursive.")),
        () => Verdict::fail(format!("{name}() never calls itself, directly or through a helper.")).hinting(named(
            "reveal is not recursive",
            "The assignment asks for recursion: each neighbour of a blank cell is revealed by a call of its own.",
        )),
    }
}
