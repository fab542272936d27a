//! Recorded games: the file format, what a file says happened, and replaying it on a program.

mod format;
mod replay;
mod script;
mod solve;
mod write;

pub use format::{Exchange, Transcript};
pub use replay::{Replay, replay};
pub use script::Script;
pub use write::reference_run;
