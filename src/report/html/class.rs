//! The instructor's page: who needs a look, how the class did, and every student.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::report::class::{ClassResult, Row};

const BINS: usize = 10;
const MOST_MISTAKES: usize = 8;

pub fn class_page(class: &ClassResult) -> Result<String> {
    let context = context! {
        heading => Serde(&class.heading),
        shard => Serde(&class.shard),
        gradebook => Serde(&class.import),
        mean => class.mean(),
        median => class.median(),
        to_review => class.to_review().into_iter().map(row).collect::<Vec<_>>(),
        rows => class.rows.iter().map(row).collect::<Vec<_>>(),
        bins => distribution(class),
        mistakes => commonest_mistakes(class),
        checks => failure_rates(class),
    };
    super::render("class.html", context)
}

fn row(row: &Row) -> Value {
    context! {
        student => &row.student,
        id => &row.id,
        page => row.page(),
        score => row.score,
        status => row.outcome.label(),
        late => row.late,
        failed => row.failed.len(),
        review => Serde(&row.review),
        mistakes => row.mistakes.join(", "),
    }
}

/// Each bin holds its lower bound, and the last holds full marks too.
fn distribution(class: &ClassResult) -> Vec<Value> {
    let max_score = class.heading.max_score;
    let mut counts = [0; BINS];
    for score in class.scores() {
        counts[((score * BINS as f64 / max_score) as usize).min(BINS - 1)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0);
    let bound = |bin: usize| max_score * bin as f64 / BINS as f64;
    let bin = |(bin, count)| context!(low => bound(bin), high => bound(bin + 1), count, height => percent(count, tallest));
    counts.into_iter().enumerate().map(bin).collect()
}

fn commonest_mistakes(class: &ClassResult) -> Vec<Value> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for mistake in class.rows.iter().flat_map(|row| &row.mistakes) {
        *counts.entry(mistake).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let most = counts.first().map_or(0, |&(_, count)| count);
    let mistake = |(name, count)| context!(name, count, width => percent(count, most));
    counts.into_iter().take(MOST_MISTAKES).map(mistake).collect()
}

/// Among the programs that each check was applied to.
fn failure_rates(class: &ClassResult) -> Vec<Value> {
    let rate = |(id, title): &(String, String)| {
        let failed = class.rows.iter().filter(|row| row.failed.contains(id)).count();
        let judged = failed + class.rows.iter().filter(|row| row.passed.contains(id)).count();
        context!(id, title, failed, judged, rate => percent(failed, judged))
    };
    class.heading.checks.iter().map(rate).collect()
}

/// Never 0 for a part that is not.
fn percent(part: usize, whole: usize) -> usize {
    ((part * 100 + whole / 2) / whole.max(1)).max(part.min(1))
}
