//! Keeps a worker and its programs on one core. They take turns, and waking another core for each is slow.

/// Only if each core that we may use gets exactly one of the workers; otherwise the system does better.
#[cfg(target_os = "linux")]
pub fn claim_core(worker: usize, workers: usize) {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    let Ok(allowed) = sched_getaffinity(None) else { return };
    let cores: Vec<usize> = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
    if cores.len() == workers {
        let mut own = CpuSet::new();
        own.set(cores[worker]);
        let _ = sched_setaffinity(None, &own);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn claim_core(_: usize, _: usize) {}
