//! Arguments and exit status.

use std::process::ExitCode;

/// Runs the `minegrade` command with the process's arguments.
pub fn minegrade() -> ExitCode {
    crate::terminal::enter_warden_if_asked();
    ExitCode::from(2)
}
