//! Confines a program without root or namespaces: Landlock for files, seccomp for the rest.

#[cfg(target_os = "linux")]
mod bpf;
#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod files;
#[cfg(target_os = "linux")]
mod gate;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod os;
mod protections;

use std::ffi::OsString;
use std::os::fd::OwnedFd;
use std::path::Path;

#[cfg(target_os = "linux")]
pub(super) use calls::may_hold;
#[cfg(target_os = "linux")]
pub(super) use gate::restore_execute_bits;
pub(super) use os::{Entrance, Gate, PendingGate, prepare};
pub use protections::Protections;

/// What one program may reach, besides the system's own files.
pub(super) struct Policy<'a> {
    pub scratch: &'a Path,
    pub readable: &'a [OsString],
    pub terminal: Option<&'a OwnedFd>,
    /// Keep its descendants from signalling it, as a fork server needs.
    pub shield_first_process: bool,
}

/// What the running kernel offers.
#[derive(Clone, Copy, Debug, Default)]
struct Support {
    /// Landlock's ABI version; 0 without Landlock.
    landlock: u32,
    seccomp: bool,
    /// Whether seccomp can hold a call until the warden has answered.
    gate: bool,
}

/// The first Landlock ABI that keeps signals inside the sandbox.
const SIGNAL_SCOPE_ABI: u32 = 6;
