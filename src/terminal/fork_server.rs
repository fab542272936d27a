//! Starts an interpreter once inside the sandbox, and has it fork a fresh child for each game.
//!
//! # Protocol
//!
//! The server starts with a Unix stream socket on descriptor 3, and `/dev/null` on 0 to 2. Numbers
//! are 4 bytes, little-endian. For each game:
//!
//! 1. The grader sends the length of the request and then the request. Two descriptors come with
//!    the first byte, by `SCM_RIGHTS`: the terminal, and the write end of the notes pipe.
//! 2. The server forks. The child calls `setsid`, makes the terminal its controlling terminal and
//!    its descriptors 0 to 2, puts the notes pipe on 3, and closes the rest.
//! 3. The server closes its copies of both descriptors and sends the child's pid.
//! 4. The server waits for the child and sends its raw wait status.
//!
//! No state may pass between games, so a server is retired once its scratch folder has changed or
//! a game has left a process behind. The server itself must therefore write no files.

use std::io::Read;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process, kill_process_group, test_kill_process_group};

use super::pty::Pty;
use super::session::{Host, Notes};
use super::warden::{Role, Warden};
use super::{Launch, Session, State, processes, wire};

/// A server runs no submitted code, so only a broken one on an overloaded machine takes this long.
const SERVER_TIMEOUT: Duration = Duration::from_secs(30);

/// The server ends when this and the session of its last game have both been dropped.
pub struct ForkServer {
    server: Arc<Server>,
    launch: Launch,
}

struct Server {
    socket: UnixStream,
    warden: Mutex<Warden>,
}

impl ForkServer {
    pub fn start(launch: &Launch) -> Result<Self> {
        let (socket, theirs) = UnixStream::pair().context("cannot open a socket to the fork server")?;
        socket.set_read_timeout(Some(SERVER_TIMEOUT))?;
        socket.set_write_timeout(Some(SERVER_TIMEOUT))?;
        let warden = Mutex::new(Warden::start(launch, Role::Server, theirs.as_fd(), None)?);
        let server = Arc::new(Server { socket, warden });
        Ok(Self { server, launch: launch.clone() })
    }

    /// Starts a game. `None` if the server is dead or tainted, or its last session is still held.
    pub fn fork(&mut self, request: &[u8]) -> Result<Option<Session>> {
        if Arc::strong_count(&self.server) > 1 || self.server.warden().stopped() {
            return Ok(None);
        }
        let pty = Pty::open()?;
        let (notes, notes_writer) = Notes::open()?;
        let sent = wire::send(&self.server.socket, request, &[pty.slave(), notes_writer.as_fd()]);
        let answer = sent.ok().and_then(|()| self.server.read_number());
        let Some(pid) = answer.filter(|&pid| pid > 1).and_then(Pid::from_raw) else {
            self.server.warden().stop();
            return Ok(None);
        };
        let game = Game { server: Arc::clone(&self.server), pid, reaped: false, stopped: false };
        Ok(Some(Session::new(Host::Forked(game), pty, notes, &self.launch, true)))
    }
}

impl Server {
    fn warden(&self) -> MutexGuard<'_, Warden> {
        self.warden.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read_number(&self) -> Option<i32> {
        let mut bytes = [0; 4];
        (&self.socket).read_exact(&mut bytes).ok().map(|()| i32::from_le_bytes(bytes))
    }
}

/// One child of a server.
pub(super) struct Game {
    server: Arc<Server>,
    pid: Pid,
    reaped: bool,
    stopped: bool,
}

impl Game {
    pub fn pid(&self) -> Pid {
        self.pid
    }

    pub fn end_signal(&self) -> BorrowedFd<'_> {
        self.server.socket.as_fd()
    }

    pub fn outcome(&mut self) -> State {
        self.reaped = true;
        let status = self.server.read_number();
        let mut warden = self.server.warden();
        match status {
            Some(status) => warden.explain(State::from_wait_status(status)),
            // The server is gone too, as it is when the warden enforces a limit.
            None => {
                warden.stop();
                match warden.outcome() {
                    State::OverLimit(resource) => State::OverLimit(resource),
                    _ => State::Killed(libc::SIGKILL),
                }
            }
        }
    }

    pub fn stop(&mut self) {
        if std::mem::replace(&mut self.stopped, true) {
            return;
        }
        let mut warden = self.server.warden();
        // The pid came from inside the sandbox, so it is checked before it is signalled.
        if !self.reaped && processes::children(warden.program()).contains(&self.pid) {
            let _ = kill_process_group(self.pid, Signal::KILL);
            let _ = kill_process(self.pid, Signal::KILL);
        }
        let answered = self.reaped || self.server.read_number().is_some();
        // Where orphans do not pass to the warden, only the game's process group shows them.
        let orphans = !cfg!(target_os = "linux") && test_kill_process_group(self.pid).is_ok();
        if orphans {
            let _ = kill_process_group(self.pid, Signal::KILL);
        }
        if !answered || orphans || !warden.as_it_began() {
            warden.stop();
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.stop();
    }
}
