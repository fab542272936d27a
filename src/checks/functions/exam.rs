//! Examines one function: finds out how it is called, then tries it at each size.

use anyhow::Result;

use super::arguments::{guesses, takes};
use super::cases::{Duty, cases};
use super::judging::{Judge, Review};
use super::role::Role;
use crate::assignment::Assignment;
use crate::game::{Dims, Rng};
use crate::submission::Python;
use crate::submission::calls::{Binding, Case, Ink, Signature, Slot};

/// Each costs a timeout, and another way of calling seldom cures it.
const MOST_HANGS: usize = 2;

pub struct Exam<'a> {
    pub python: &'a mut Python,
    pub assignment: &'a Assignment,
    /// The program's usual size comes first.
    pub sizes: Vec<Dims>,
    pub seed: u64,
    /// The symbols to try, the program's own first.
    pub inks: Vec<Ink>,
    /// For the helpers that have failed their own checks.
    pub stand_ins: Vec<Binding>,
}

pub struct Examined {
    pub binding: Binding,
    /// In the order of the sizes, up to one at which the function got stuck.
    pub reviews: Vec<Review>,
    /// It is right only with the stand-ins.
    pub leans: bool,
}

impl Examined {
    pub fn is_right(&self) -> bool {
        self.reviews.iter().all(|review| review.wrong.is_none())
    }

    /// Higher is better.
    fn merit(&self) -> (bool, bool, usize) {
        let main = self.reviews.iter().all(Review::does_main_duty);
        (self.is_right(), main, self.reviews.iter().map(|review| review.right).sum())
    }
}

impl Exam<'_> {
    /// `None` if its parameters could not be made sense of.
    pub fn examine(&mut self, role: Role, function: &str, signature: &Signature) -> Result<Option<Examined>> {
        let alone = self.find_binding(role, function, signature, &[])?;
        if self.stand_ins.is_empty() || alone.as_ref().is_none_or(Examined::is_right) {
            return Ok(alone);
        }
        let helped = self.find_binding(role, function, signature, &self.stand_ins.clone())?;
        let helped = helped.map(|helped| Examined { leans: true, ..helped });
        Ok(helped.into_iter().chain(alone).max_by_key(Examined::merit))
    }

    fn find_binding(
        &mut self,
        role: Role,
        function: &str,
        signature: &Signature,
        stand_ins: &[Binding],
    ) -> Result<Option<Examined>> {
        let bind = |order: &[Slot], shared: bool, ink: &Ink| {
            let lacks_grid = role
                .slots()
                .iter()
                .any(|slot| matches!(slot, Slot::Board | Slot::Mines) && !order.contains(slot));
            Binding {
                role: role.name(),
                function: function.to_owned(),
                order: order.to_vec(),
                shared: shared || lacks_grid,
                ink: ink.clone(),
            }
        };
        let mut bindings = Vec::new();
        if takes(signature, role.slots().len()) {
            bindings.extend(self.inks.iter().map(|ink| bind(role.slots(), false, ink)));
            bindings.push(bind(role.slots(), true, &self.inks[0]));
        }
        bindings.extend(guesses(role, signature).iter().map(|order| bind(order, false, &self.inks[0])));
        let (mut best, mut hangs): (Option<(Binding, Review)>, _) = (None, 0);
        for binding in bindings {
            let review = self.review(role, &binding, stand_ins, self.sizes[0])?;
            hangs += usize::from(review.is_stuck());
            let works = review.does_main_duty();
            // A wrong way of calling gets a case or two right by accident.
            if works || best.as_ref().is_none_or(|(_, best)| review.right > 2 * best.right + 1) {
                best = Some((binding, review));
            }
            if works || hangs == MOST_HANGS {
                break;
            }
        }
        let Some((binding, first)) = best else { return Ok(None) };
        let mut reviews = vec![first];
        for index in 1..self.sizes.len() {
            if !reviews.iter().any(Review::is_stuck) {
                reviews.push(self.review(role, &binding, stand_ins, self.sizes[index])?);
            }
        }
        Ok(Some(Examined { binding, reviews, leans: false }))
    }

    fn review(&mut self, role: Role, binding: &Binding, stand_ins: &[Binding], dims: Dims) -> Result<Review> {
        let cases: Vec<(Duty, Case)> = cases(role, dims, &mut Rng::stream(self.seed, role.name()));
        let inputs: Vec<&Case> = cases.iter().map(|(_, case)| case).collect();
        let outcomes = self.python.call(binding, stand_ins, &inputs, self.seed)?;
        Ok(Judge { role, binding, assignment: self.assignment }.review(&cases, outcomes))
    }
}
