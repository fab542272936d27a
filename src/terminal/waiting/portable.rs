//! Guesses that a program waits from its last line and from how long it has been quiet.

use std::time::Duration;

use crate::terminal::{Patience, screen};

/// After a line at which the program has waited before.
const AFTER_KNOWN_PROMPT: Duration = Duration::from_millis(4);

/// After a line left open, as prompts are.
const AFTER_OPEN_LINE: Duration = Duration::from_millis(250);

/// After anything else, which is as likely to be a pause for effect.
const OTHERWISE: Duration = Duration::from_millis(1200);

const LONGEST_PROMPT: usize = 512;

#[derive(Default)]
pub struct Prompts {
    known: Vec<String>,
}

impl Prompts {
    pub fn waits(&mut self, output: &[u8], still: Duration, patience: Patience) -> bool {
        if still < AFTER_KNOWN_PROMPT {
            return false;
        }
        let tail = &output[output.len().saturating_sub(LONGEST_PROMPT)..];
        let mut lines = tail.rsplit(|&byte| byte == b'\n').map(screen::without_escapes).enumerate();
        let last = lines.find(|(_, line)| !line.trim().is_empty());
        let quiet = match &last {
            Some((_, line)) if self.known.contains(line) => return true,
            Some((0, _)) => AFTER_OPEN_LINE,
            _ => OTHERWISE,
        };
        let waits = still >= quiet.min(patience.idle / 4 * 3);
        if waits {
            self.known.extend(last.map(|(_, line)| line));
        }
        waits
    }
}
