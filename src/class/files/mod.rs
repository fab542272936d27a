//! Reads folders and zip archives alike, and unpacks one student's files within limits.

mod archive;
mod entry;
mod listing;
mod unpack;

pub use archive::{Capacity, open as open_archive};
pub use entry::{Entry, Kind};
pub use listing::{Listing, Part, is_system_litter};
pub use unpack::Unpacked;

/// Why a student's files cannot be graded. Each text is a sentence for the student and the instructor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Unreadable(String),
    /// Unsafe, or past a limit.
    Refused(String),
    /// The grader's own trouble, such as a full disk.
    Ours(String),
}

impl Problem {
    fn unreadable(path: &str, cause: impl std::fmt::Display) -> Self {
        Self::Unreadable(format!("{path} cannot be read: {cause}."))
    }

    pub fn message(&self) -> &str {
        let (Self::Unreadable(message) | Self::Refused(message) | Self::Ours(message)) = self;
        message
    }
}
