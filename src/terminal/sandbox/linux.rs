//! Puts the parts of the Linux sandbox together, as far as the kernel has them.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use landlock::RulesetCreated;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

pub use super::gate::Gate;
use super::{Policy, SIGNAL_SCOPE_ABI, Support, bpf, calls, files, gate};
use crate::terminal::wire;

pub(super) fn support() -> Support {
    static SUPPORT: LazyLock<Support> = LazyLock::new(|| {
        // Only trying tells, as a container may hold the one listener allowed. A filter ends with its thread.
        let trial = std::thread::spawn(|| {
            let _ = set_no_new_privs(true);
            gate::supported() && bpf::install_with_listener(&bpf::program(&[])).is_ok()
        });
        Support { landlock: files::abi(), seccomp: bpf::available(), gate: trial.join().unwrap_or(false) }
    });
    *SUPPORT
}

/// The half of a sandbox that the forked child applies to itself.
pub struct Entrance {
    ruleset: Option<RulesetCreated>,
    shield_first_process: bool,
    to_warden: UnixStream,
}

/// The warden's half.
pub struct PendingGate(UnixStream);

pub fn prepare(policy: &Policy) -> Result<(Entrance, PendingGate)> {
    let ruleset = (files::abi() > 0).then(|| files::ruleset(policy)).transpose();
    let ruleset = ruleset.context("cannot set up Landlock")?;
    let (to_warden, from_child) = UnixStream::pair()?;
    let entrance = Entrance { ruleset, shield_first_process: policy.shield_first_process, to_warden };
    Ok((entrance, PendingGate(from_child)))
}

impl Entrance {
    /// A protection that the kernel has but that cannot be applied is an error, never a weaker sandbox.
    pub fn enter(self) -> io::Result<()> {
        // With this set, not even root gets its capabilities back by `exec`.
        set_no_new_privs(true)?;
        let none = CapabilitySet::empty();
        set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
        if let Some(ruleset) = self.ruleset {
            ruleset.restrict_self().map_err(io::Error::other)?;
        }
        if !bpf::available() {
            return Ok(());
        }
        let mut needs = calls::Needs {
            pid: std::process::id(),
            shielded: self.shield_first_process,
            signals_scoped: files::abi() >= SIGNAL_SCOPE_ABI,
            gated: gate::supported(),
        };
        if needs.gated
            && let Ok(listener) = bpf::install_with_listener(&bpf::program(&calls::rules(&needs)))
        {
            return wire::send(&self.to_warden, &[], &[listener.as_fd()]);
        }
        needs.gated = false;
        bpf::install(&bpf::program(&calls::rules(&needs)))
    }
}

impl PendingGate {
    /// Call this once the child has run `exec` and the `Entrance` has been dropped.
    pub fn open(self) -> Option<Gate> {
        wire::receive(&self.0).ok()?.1.pop().map(Gate::new)
    }
}
