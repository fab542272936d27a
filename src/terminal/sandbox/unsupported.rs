//! Systems with no sandbox. The warden still polls the limits, and `Protections` says what is missing.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use super::{Policy, Support};

pub struct Entrance;
pub struct PendingGate;
pub enum Gate {}

pub(super) fn support() -> Support {
    Support::default()
}

pub fn prepare(policy: &Policy) -> anyhow::Result<(Entrance, PendingGate)> {
    let Policy { scratch: _scratch, readable: _readable, terminal: _terminal, shield_first_process: _shield } =
        policy;
    Ok((Entrance, PendingGate))
}

impl Entrance {
    pub fn enter(self) -> io::Result<()> {
        Ok(())
    }
}

impl PendingGate {
    pub fn open(self) -> Option<Gate> {
        None
    }
}

impl Gate {
    pub fn answer(&self, _: &Path, _: impl Fn(bool) -> bool) -> bool {
        match *self {}
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match *self {}
    }
}
