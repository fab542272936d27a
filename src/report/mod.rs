//! The result of a grading, and one file for each output format. Renderers hold no grading logic.

mod escape;
mod result;
pub mod text;

pub use escape::printable;
pub use result::{Check, Evidence, Protection, Report, Status, Step};
