//! What a program did in answer to one line.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// The output as the terminal delivered it (lines end in `\r\n`), without the echo of our line.
    pub bytes: Vec<u8>,
    /// What a person saw, free of control characters. Never empty: the last element is the line
    /// that the cursor is on.
    pub lines: Vec<String>,
    pub state: State,
    /// Processor time plus idle time.
    pub spent: Duration,
}

/// Where a reply left the program. In every state but `Waiting`, it is no longer running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Waiting,
    Exited(i32),
    /// Ended by this signal.
    Killed(i32),
    Spinning,
    Asleep,
    Flooding,
    OverLimit(Resource),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resource {
    Memory,
    Processes,
    FileSize,
}

impl State {
    pub(super) fn from_wait_status(raw: i32) -> Self {
        let status = ExitStatus::from_raw(raw);
        match (status.code(), status.signal()) {
            (Some(code), _) => Self::Exited(code),
            (_, Some(libc::SIGXFSZ)) => Self::OverLimit(Resource::FileSize),
            (_, Some(libc::SIGXCPU)) => Self::Spinning,
            (_, signal) => Self::Killed(signal.unwrap_or(libc::SIGKILL)),
        }
    }

    /// A phrase that completes "The program ...".
    pub fn describe(&self) -> String {
        match *self {
            Self::Waiting => "was waiting for input",
            Self::Exited(0) => "ended",
            Self::Exited(code) => return format!("ended with an error (exit status {code})"),
            Self::Killed(libc::SIGSEGV) => {
                "crashed with a segmentation fault (a bad pointer or index, or endless recursion)"
            }
            Self::Killed(libc::SIGBUS) => "crashed with a bus error (a bad memory access)",
            Self::Killed(libc::SIGFPE) => "crashed with an arithmetic error (such as dividing by zero)",
            Self::Killed(libc::SIGILL | libc::SIGTRAP) => "crashed on an illegal instruction",
            Self::Killed(libc::SIGABRT) => "aborted (a failed assertion or an uncaught exception)",
            Self::Killed(signal) => {
                return match signal_hook::low_level::signal_name(signal) {
                    Some(name) => format!("was ended by signal {signal} ({name})"),
                    None => format!("was ended by signal {signal}"),
                };
            }
            Self::Spinning => "kept computing without asking for input",
            Self::Asleep => "stopped responding without asking for input",
            Self::Flooding => "kept printing without asking for input",
            Self::OverLimit(Resource::Memory) => "used more memory than is allowed",
            Self::OverLimit(Resource::Processes) => "started more processes or threads than are allowed",
            Self::OverLimit(Resource::FileSize) => "wrote more to files than is allowed",
        }
        .to_owned()
    }
}
