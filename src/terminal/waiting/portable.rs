//! Guesses that a program waits from its last line and from how long it has been quiet.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::terminal::{Patience, screen};

/// After a prompt that is known, and left open. An answer that comes too early merely waits in the terminal.
const AFTER_KNOWN_OPEN_PROMPT: Duration = Duration::from_micros(500);

/// After any other line at which the program has waited before.
const AFTER_KNOWN_PROMPT: Duration = Duration::from_millis(4);

/// After a line left open, as prompts are.
const AFTER_OPEN_LINE: Duration = Duration::from_millis(250);

/// After anything else, which is as likely to be a pause for effect.
const OTHERWISE: Duration = Duration::from_millis(1200);

const LONGEST_PROMPT: usize = 512;

/// The lines at which a program has waited, in any of its runs.
#[derive(Clone, Debug, Default)]
pub struct KnownPrompts(Arc<Mutex<Vec<String>>>);

pub struct Prompts {
    known: KnownPrompts,
    /// The length of the output, and when it was first seen at that length.
    last_seen: Option<(usize, Instant)>,
}

impl Prompts {
    pub fn new(known: KnownPrompts) -> Self {
        Self { known, last_seen: None }
    }

    pub fn waits(&mut self, output: &[u8], still: Duration, patience: Patience) -> bool {
        let seen = self.last_seen.filter(|&(length, _)| length == output.len());
        let since = self.last_seen.insert(seen.unwrap_or((output.len(), Instant::now()))).1;
        let waits =
            since.elapsed() >= AFTER_KNOWN_OPEN_PROMPT && self.is_quiet_enough(output, still, patience);
        if waits {
            self.last_seen = None;
        }
        waits
    }

    fn is_quiet_enough(&self, output: &[u8], still: Duration, patience: Patience) -> bool {
        let mut known = self.known.0.lock().unwrap_or_else(PoisonError::into_inner);
        let tail = &output[output.len().saturating_sub(LONGEST_PROMPT)..];
        let mut lines = tail.rsplit(|&byte| byte == b'\n').map(screen::without_escapes).enumerate();
        // A prompt may count the turns.
        let last = lines
            .find(|(_, line)| !line.trim().is_empty())
            .map(|(index, line)| (index, line.replace(|symbol: char| symbol.is_ascii_digit(), "")));
        let quiet = match &last {
            Some((index, line)) if known.contains(line) => return *index == 0 || still >= AFTER_KNOWN_PROMPT,
            Some((0, _)) => AFTER_OPEN_LINE,
            _ => OTHERWISE,
        };
        let waits = still >= quiet.min(patience.idle / 4 * 3);
        if waits {
            known.extend(last.map(|(_, line)| line).filter(|line| !line.trim().is_empty()));
        }
        waits
    }
}
