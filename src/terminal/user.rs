//! Gives up root for good, for this process and all that it starts.

use std::io;

use anyhow::{Context, Result, ensure};

/// Takes `id` as both user and group. Files that are open stay open.
pub fn become_user(id: u32) -> Result<()> {
    ensure!(rustix::process::geteuid().is_root(), "only root can become user {id}");
    // SAFETY: the list of groups is empty, so its pointer is not read; the other calls take only numbers.
    // Unlike the bare system calls, these change every thread.
    let failed = unsafe {
        libc::setgroups(0, std::ptr::null()) != 0 || libc::setgid(id) != 0 || libc::setuid(id) != 0
    };
    if failed {
        return Err(io::Error::last_os_error()).with_context(|| format!("cannot become user {id}"));
    }
    // Programs run as the same user, and must reach neither this process's memory nor its output.
    #[cfg(target_os = "linux")]
    rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)?;
    Ok(())
}
