//! Plays and judges games on cells alone. Knows nothing of terminals, screens or points.

mod finding;
mod history;
mod infer;
mod judge;
pub mod layouts;
pub mod odds;
mod player;
pub mod solver;
pub mod wrong_rules;

pub use finding::{Fault, Finding, Topic};
pub use history::{Case, Claim, Intent, Then, Turn, last_board};
pub use judge::{Judgement, judge};
pub use player::{Flagging, Habits, Plan, Player};
