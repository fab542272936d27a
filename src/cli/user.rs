//! Gives up root for good, for this process and all that it starts.

use anyhow::Result;

/// Takes `id` as both user and group. Call it before any thread is started.
#[cfg(target_os = "linux")]
pub fn become_user(id: u32) -> Result<()> {
    use anyhow::{Context, ensure};
    use rustix::process::{DumpableBehavior, Gid, Uid, geteuid, set_dumpable_behavior};
    use rustix::thread::{set_thread_gid, set_thread_groups, set_thread_uid};

    ensure!(geteuid().is_root(), "only root can become user {id}");
    let threads = std::fs::read_dir("/proc/self/task").map_or(1, Iterator::count);
    ensure!(threads == 1, "another thread is running, and would stay root");
    // Settled now, as it tries this process's own files in /proc, which are about to close to it.
    crate::terminal::Waiting::default();
    set_thread_groups(&[])
        .and_then(|()| set_thread_gid(Gid::from_raw(id)))
        .and_then(|()| set_thread_uid(Uid::from_raw(id)))
        // Programs run as the same user, and must reach neither this process's memory nor its output.
        .and_then(|()| set_dumpable_behavior(DumpableBehavior::NotDumpable))
        .with_context(|| format!("cannot become user {id}"))
}

#[cfg(not(target_os = "linux"))]
pub fn become_user(_: u32) -> Result<()> {
    anyhow::bail!("this needs Linux")
}
