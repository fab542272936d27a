//! A queue of work that several threads take from.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result};

use crate::terminal::claim_core;

/// As much as the main thread has, so that `grade` can do whatever `check` can.
const STACK_BYTES: usize = 8 << 20;

/// The results are in the order of `items`. After an `Err`, nothing new is started.
pub fn map<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    let count = jobs.min(items.len());
    let take_turns = &|worker: usize| {
        claim_core(worker, count);
        let mut done = Vec::new();
        loop {
            let place = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(place) else { return anyhow::Ok(done) };
            let result = work(item).inspect_err(|_| next.store(items.len(), Ordering::Relaxed))?;
            done.push((place, result));
        }
    };
    let mut results = Vec::with_capacity(items.len());
    thread::scope(|scope| {
        let start = |worker| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || take_turns(worker))
        };
        let workers: Result<Vec<_>, _> = (0..count).map(start).collect();
        for worker in workers.context("cannot start that many workers; lower --jobs")? {
            results.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        anyhow::Ok(())
    })?;
    results.sort_by_key(|(place, _)| *place);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
